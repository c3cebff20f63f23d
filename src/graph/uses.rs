//! Which objects use a location, and which Certificate writes it.

use std::{cmp::Reverse, collections::HashMap, sync::Arc};

use itertools::Itertools;

use super::{Edges, Graph, Location, runs::Runs};
use crate::{
    cert::Usage,
    kinds::{Facts, Id, Kind, Object, front::Front, holder::TLS_CERT, issuance::Issuance, route, uses::Use},
    store::Store,
};

/// Of the Secrets that have one Service's name, only this many of the newest are taken to serve it.
pub const MOST_SERVERS: usize = 16;

/// One use by one object.
#[derive(Clone)]
pub struct User {
    pub object: Arc<Object>,
    pub index: u32,
    position: u32,
}

#[derive(Default)]
pub(super) struct Uses {
    users: Vec<User>,
    /// From a user to a location, and back.
    used: Edges<u32, u32>,
    used_by: Edges<u32, u32>,
    /// By the namespace and name of the Secret that each writes.
    issuances: Vec<Arc<Object>>,
    issuance_namespaces: Runs,
}

impl User {
    pub fn how(&self) -> &Use {
        &self.object.uses()[self.position as usize]
    }

    pub fn front(&self) -> Option<&Front> {
        if let Use::Front(front) = self.how() { Some(front) } else { None }
    }
}

impl Uses {
    pub(super) fn new(graph: &Graph, store: &Store) -> Self {
        let mut objects: Vec<_> = store.objects().filter(|object| !object.uses().is_empty()).collect();
        objects.sort_by_key(|object| &object.id);
        let all = objects
            .into_iter()
            .flat_map(|object| object.uses().iter().zip(0..).map(move |(_, position)| (object, position)));
        let users: Vec<_> =
            all.zip(0..).map(|((object, position), index)| User { object: object.clone(), index, position }).collect();

        let mut by_namespace = HashMap::new();
        let mut edges = Vec::new();
        for user in &users {
            let own =
                || graph.locations_of(&user.object.id).iter().filter(|own| Arc::ptr_eq(&own.object, &user.object));
            let mut add = |location: &Location| edges.push((user.index, location.index));
            match user.how() {
                Use::Front(front) => {
                    // A reference that its controller has refused uses nothing of another namespace's.
                    let may_use =
                        |secret: &&Id| front.refusal.is_none() || secret.namespace == user.object.id.namespace;
                    front
                        .secrets
                        .iter()
                        .filter(may_use)
                        .filter_map(|secret| graph.served_from(secret))
                        .for_each(&mut add);
                    if front.is_inline {
                        own().filter(|location| location.data_key() == route::CERTIFICATE).for_each(add);
                    }
                }
                Use::Call(call) => {
                    let servers =
                        by_namespace.entry(&call.namespace).or_insert_with(|| servers_in(graph, &call.namespace));
                    servers.get(&call.host().to_ascii_lowercase()).into_iter().flatten().copied().for_each(add);
                }
                Use::Probe(served) => {
                    own().chain(served.secret.as_ref().and_then(|secret| graph.served_from(secret))).for_each(add)
                }
            }
        }
        let mut issuances: Vec<_> =
            store.of_kind(Kind::Issuance).filter(|object| target(object).is_some()).cloned().collect();
        issuances.sort_by(|a, b| (&a.id.namespace, target(a), &a.id).cmp(&(&b.id.namespace, target(b), &b.id)));
        let used_by = edges.iter().map(|&(user, location)| (location, user)).collect();
        let issuance_namespaces = issuances.iter().map(|object| &object.id.namespace).collect();
        Self { users, used: edges.into_iter().collect(), used_by, issuances, issuance_namespaces }
    }
}

/// By the exact name: a wildcard for a whole namespace says nothing of which Service it serves.
fn servers_in<'a>(graph: &'a Graph, namespace: &str) -> HashMap<String, Vec<&'a Location>> {
    let has_key = |location: &Location| location.usage() == Usage::Presented || location.value().key_beside.is_some();
    let secrets =
        graph.in_namespace(namespace).iter().filter(|location| location.id().kind == Kind::Secret && has_key(location));
    let named = secrets.flat_map(|location| {
        // If the leaf does not come first, KeyMismatch says so.
        let names = location.certs().first().into_iter().flat_map(|cert| cert.dns_names()).map(str::to_ascii_lowercase);
        names.filter(|name| name.ends_with(".svc")).unique().map(move |name| (name, location))
    });
    let mut servers = named.into_group_map();
    for locations in servers.values_mut() {
        locations.sort_by_key(|location| Reverse(location.certs().first().map(|cert| cert.not_before)));
        locations.truncate(MOST_SERVERS);
    }
    servers
}

/// The name of the Secret that a Certificate writes.
fn target(object: &Object) -> Option<&str> {
    if let Facts::Issuance(issuance) = &object.facts { Some(&issuance.secret) } else { None }
}

impl Graph {
    pub fn users(&self) -> &[User] {
        &self.uses.users
    }

    pub fn uses_of(&self, id: &Id) -> &[User] {
        let rest = &self.uses.users[self.uses.users.partition_point(|user| user.object.id < *id)..];
        &rest[..rest.partition_point(|user| user.object.id == *id)]
    }

    pub fn fronts_of(&self, id: &Id) -> impl Iterator<Item = (&User, &Front)> + use<'_> {
        self.uses_of(id).iter().filter_map(|user| Some((user, user.front()?)))
    }

    pub fn is_fronted(&self, location: &Location) -> bool {
        self.users_of(location).any(|user| user.front().is_some())
    }

    pub fn users_of(&self, location: &Location) -> impl Iterator<Item = &User> + use<'_> {
        self.uses.used_by.from(location.index).map(|index| &self.uses.users[index as usize])
    }

    pub fn used_by(&self, user: &User) -> impl Iterator<Item = &Location> + Clone + use<'_> {
        self.uses.used.from(user.index).map(|index| self.location(index))
    }

    /// The chain that a Route sends after its certificate, whether that is inline or in a Secret.
    pub fn appended_by(&self, user: &User) -> Option<&Location> {
        let route = Some(&user.object.id).filter(|id| id.kind == Kind::Route)?;
        self.locations_of(route).iter().find(|location| location.data_key() == route::CHAIN)
    }

    /// The chains that Routes send after the certificates of this location.
    pub fn appended_to(&self, location: &Location) -> impl Iterator<Item = &Location> {
        self.users_of(location).filter_map(|user| self.appended_by(user))
    }

    /// What a server that is given this Secret presents: its `tls.crt`, or else a certificate that has its key there.
    pub fn served_from(&self, secret: &Id) -> Option<&Location> {
        let locations = self.locations_of(secret);
        let locations = || locations.iter();
        let is_leaf = |location: &&Location| location.certs().first().is_some_and(|cert| !cert.is_ca);
        locations()
            .find(|location| location.data_key() == TLS_CERT)
            .or_else(|| locations().find(|location| location.value().key_beside.is_some()))
            .or_else(|| locations().find(is_leaf))
    }

    /// The cert-manager Certificate that writes a Secret, whether or not that exists yet.
    pub fn issuance_of(&self, secret: &Id) -> Option<(&Id, &Issuance)> {
        let issuances = &self.uses.issuances[self.uses.issuance_namespaces.of(&secret.namespace)];
        let wanted = Some(&*secret.name);
        let object = issuances.get(issuances.partition_point(|object| target(object) < wanted))?;
        match &object.facts {
            Facts::Issuance(issuance) if target(object) == wanted => Some((&object.id, issuance)),
            _ => None,
        }
    }
}
