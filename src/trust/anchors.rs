//! Identities against the roots that are kept for them: a probe's ties, a mesh's anchors, an owner's CA.

use std::{collections::HashMap, sync::Arc};

use itertools::Itertools;

use super::{Known, Purpose, Verified};
use crate::{
    cert::Cert,
    graph::Location,
    inventory::{Inventory, Standing, Tracked},
    kinds::{Id, uses::Use, writer::Writer},
    platforms::{self, Cluster},
    store::Store,
};

pub struct Anchored {
    pub location: Location,
    /// What holds the roots, as a person would call it.
    pub holder: String,
    pub roots: Vec<Arc<Cert>>,
    pub outcome: Verified,
}

/// The CAs that each owner's objects hold, by their subjects.
type Owned<'a> = HashMap<(&'a str, (&'a str, &'a str, &'a str), u64), Vec<(&'a Id, &'a Arc<Cert>)>>;

pub(super) fn verify_all(inventory: &Inventory, store: &Store, known: &mut Known) -> Vec<Anchored> {
    let (cluster, owned) = (Cluster { store, graph: &inventory.graph }, owned_authorities(inventory));
    let mut anchored = Vec::new();
    for identity in inventory.identities() {
        let (sets, purpose) = match identity.location.object.uses() {
            [Use::Probe(served)] => {
                let in_cluster =
                    |id: &Id| Some((id.to_string(), store.get(id).present()?.holder()?.certs().cloned().collect()));
                (
                    served.files.iter().cloned().chain(served.bundles.iter().filter_map(in_cluster)).collect(),
                    Purpose::Server,
                )
            }
            _ => (Vec::from_iter(declared(cluster, identity).or_else(|| of_owner(&owned, identity))), Purpose::Any),
        };
        anchored.extend(sets.into_iter().map(|(holder, roots): (String, Vec<_>)| {
            // A holder's other values may have the rest of its chain, as Istio's cert-chain.pem does.
            let sent = identity.location.object.values().iter().filter(|_| purpose == Purpose::Any).take(8);
            let sent = sent.flat_map(|value| value.contents.certs()).take(32).chain(identity.location.certs());
            let sent = sent.unique_by(|cert| cert.sha256).cloned().collect_vec();
            let outcome = known.verify(&identity.cert, &sent, &roots, purpose);
            Anchored { location: identity.location.clone(), holder, roots, outcome }
        }));
    }
    // Only a probe's are asked about again once they hold.
    anchored.retain(|checked| checked.outcome.is_err() || !checked.location.object.uses().is_empty());
    anchored
}

fn declared(cluster: Cluster, identity: &Tracked) -> Option<(String, Vec<Arc<Cert>>)> {
    let (id, key) = platforms::ask(|platform| platform.anchors(identity.case(cluster)))?;
    let roots = cluster.graph.locations_of(&id).iter().find(|location| location.data_key() == key)?.certs();
    (!roots.is_empty()).then(|| (format!("{id} ({key})"), roots.into()))
}

fn owner_of(location: &Location) -> Option<(&str, &str, &str)> {
    location.object.writer().and_then(Writer::as_owner)
}

fn owned_authorities(inventory: &Inventory) -> Owned<'_> {
    let is_live =
        |location: &&Location| matches!(inventory.placement(location).standing, Standing::Identity | Standing::Bundle);
    let mut owned = Owned::new();
    for location in inventory.graph.locations().iter().filter(is_live) {
        let Some(owner) = owner_of(location) else { continue };
        // What a leaf sends with it is not what its clients trust.
        let is_chain = location.certs().first().is_some_and(|first| !first.is_ca);
        for cert in location.certs().iter().filter(|cert| cert.is_ca && !is_chain) {
            owned
                .entry((&location.id().namespace, owner, cert.subject.digest))
                .or_default()
                .push((location.id(), cert));
        }
    }
    owned
}

/// An owner that keeps a CA of the issuer's name has made the leaf, and may have replaced that CA since.
fn of_owner(owned: &Owned, leaf: &Tracked) -> Option<(String, Vec<Arc<Cert>>)> {
    let owner = owner_of(&leaf.location).filter(|_| !leaf.cert.is_ca)?;
    let held = owned.get(&(&*leaf.location.id().namespace, owner, leaf.cert.issuer.digest))?;
    if held.iter().take(100).any(|(_, root)| leaf.cert.is_issued_by(root)) {
        return None;
    }
    Some((held.first()?.0.to_string(), held.iter().take(101).map(|(_, cert)| (*cert).clone()).collect()))
}
