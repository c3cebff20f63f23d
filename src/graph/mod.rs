//! Every relation between objects and certificates, with nothing dropped and nothing judged.
//!
//! ```text
//!   Ingress, Gateway, Route, hook, probe          cert-manager Certificate
//!                   | uses                                | writes
//!                   v                                     v
//!                location  (object, value, part) <--------'
//!                   | holds
//!                   v
//!              certificate  -- signed -->  certificate
//! ```
//!
//! One location copies another when both hold the same certificate, so that relation is `holds` read backwards.

mod edges;
mod holds;
mod location;
mod runs;
mod signs;
mod uses;

use std::{ops::Range, sync::Arc};

pub use edges::Edges;
pub use location::Location;
pub use signs::Descendants;
pub use uses::{MOST_SERVERS, User};

use crate::{
    cert::Cert,
    kinds::{Id, Kind, Object, Scope},
    store::Store,
};

#[derive(Default)]
pub struct Graph {
    /// The platform's come first, and those of one namespace are next to each other.
    locations: Vec<Location>,
    namespaces: runs::Runs,
    /// How many locations are the platform's.
    platform: u32,
    /// Each once, by fingerprint.
    certs: Vec<Arc<Cert>>,
    /// How each fingerprint starts, so that a search need not visit the certificates.
    starts: Vec<u64>,
    holds: holds::Holds,
    signs: signs::Signs,
    uses: uses::Uses,
}

/// The locations whose word counts for an object: the platform's, and those of one namespace.
pub type Near = [Range<u32>; 2];

impl Graph {
    pub fn new<'a>(store: &'a Store) -> Self {
        let mut holders: Vec<_> = store.objects().filter(|object| !object.values().is_empty()).collect();
        // Two probes of one address differ only in their server name.
        let first_key = |object: &&'a Arc<Object>| object.values().first().map(|value| &value.key);
        holders.sort_by(|a, b| rank(a).cmp(&rank(b)).then_with(|| first_key(a).cmp(&first_key(b))));
        let locations = holders.into_iter().flat_map(Location::all_of).zip(0..);
        let mut graph = Self::default();
        for (mut location, index) in locations {
            location.index = index;
            graph.locations.push(location);
        }
        graph.locations.shrink_to_fit();
        graph.namespaces = graph.locations.iter().map(|location| &location.id().namespace).collect();
        graph.platform = graph.locations.partition_point(|location| location.object.scope == Scope::Platform) as u32;
        (graph.starts, graph.certs) = holds::distinct_certs(&graph.locations);
        graph.holds = holds::Holds::new(&graph);
        graph.signs = signs::Signs::new(&graph);
        graph.uses = uses::Uses::new(&graph, store);
        graph
    }

    pub fn locations(&self) -> &[Location] {
        &self.locations
    }

    pub fn location(&self, index: u32) -> &Location {
        &self.locations[index as usize]
    }

    pub fn certs(&self) -> &[Arc<Cert>] {
        &self.certs
    }

    /// A certificate's position among `certs`, or one past the end if it is not there.
    pub fn number_of(&self, cert: &Cert) -> u32 {
        let start = holds::start_of(cert);
        let from = self.starts.partition_point(|&other| other < start);
        let mut alike = (from..self.certs.len()).take_while(|&number| self.starts[number] == start);
        alike.find(|&number| *self.certs[number] == *cert).unwrap_or(self.certs.len()) as u32
    }

    pub fn locations_of(&self, id: &Id) -> &[Location] {
        let in_namespace = self.in_namespace(&id.namespace);
        let wanted = (id.kind, &*id.name);
        let start = in_namespace.partition_point(|location| (location.id().kind, &*location.id().name) < wanted);
        let length = in_namespace[start..].partition_point(|location| location.id() == id);
        &in_namespace[start..start + length]
    }

    pub fn in_namespace(&self, namespace: &str) -> &[Location] {
        &self.locations[self.namespaces.of(namespace)]
    }

    /// What another tenant holds is never near, so that it cannot change this namespace's verdicts.
    pub fn near(&self, namespace: &str) -> Near {
        let Range { start, end } = self.namespaces.of(namespace);
        [0..self.platform, self.platform.max(start as u32)..self.platform.max(end as u32)]
    }

    pub fn everywhere(&self) -> Near {
        [0..self.locations.len() as u32, 0..0]
    }
}

fn rank(object: &Object) -> (Scope, &str, Kind, &str) {
    (object.scope, &object.id.namespace, object.id.kind, &object.id.name)
}
