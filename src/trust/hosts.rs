//! The hosts of each front that none of its certificates fits.

use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
    sync::Arc,
};

use itertools::Itertools;

use crate::{
    cert::{Cert, Names},
    graph::{Graph, User},
    kinds::{
        Facts, Id, Kind, Object,
        front::{Attachment, Front, Hosts},
        ingress::Controller,
    },
    store::Store,
};

pub struct Uncovered {
    /// The front, or the HTTPRoute that gives a listener these hosts.
    pub about: Arc<Object>,
    pub user: User,
    pub hosts: Hosts,
}

/// Remembers the names of certificates that have many, while the fronts of one namespace are judged.
#[derive(Default)]
struct Index(HashMap<*const Cert, Rc<Names>>);

pub fn fronts(graph: &Graph) -> impl Iterator<Item = (&User, &Front)> {
    graph.users().iter().filter_map(|user| Some((user, user.front()?)))
}

/// The leaf of each location that a front uses. If it does not come first, KeyMismatch says so.
pub fn leaves<'a>(graph: &'a Graph, user: &User) -> impl Iterator<Item = &'a Cert> + Clone + use<'a> {
    let leaves = graph
        .used_by(user)
        .filter_map(|location| location.certs().iter().find(|cert| !cert.is_ca).or(location.certs().first()));
    leaves.map(|cert| &**cert)
}

/// How the controller of a front finds certificates.
pub fn controller(store: &Store, user: &User, front: &Front) -> Controller {
    if front.looks_elsewhere {
        return Controller::LooksElsewhere;
    } else if user.object.id.kind != Kind::Ingress {
        return if front.is_pooled { Controller::Pools } else { Controller::Plain };
    }
    let name = if front.class.is_empty() { default_class(store).unwrap_or_default() } else { &front.class };
    match store.get(&Id::new(Kind::IngressClass, "", name)).present().map(|class| &class.facts) {
        Some(Facts::IngressClass { controller, .. }) => *controller,
        _ => Controller::by_class_name(name),
    }
}

pub fn default_class(store: &Store) -> Option<&str> {
    let mut classes = store.of_kind(Kind::IngressClass);
    classes
        .find(|class| matches!(class.facts, Facts::IngressClass { is_default: true, .. }))
        .map(|class| &*class.id.name)
}

pub(super) fn uncovered(graph: &Graph, store: &Store) -> Vec<Uncovered> {
    let defaults =
        Names::of(fronts(graph).filter(|(_, front)| front.is_default).flat_map(|(user, _)| leaves(graph, user)));
    let mut by_namespace = fronts(graph).collect_vec();
    by_namespace.sort_by_key(|(user, _)| &user.object.id.namespace);
    let (mut found, mut by_name) = (Vec::new(), None);
    for neighbours in by_namespace.chunk_by(|(a, _), (b, _)| a.object.id.namespace == b.object.id.namespace) {
        let (mut index, mut pool) = (Index::default(), None);
        for &(user, front) in neighbours.iter().filter(|(user, front)| is_all_in_sight(graph, store, user, front)) {
            let mut hosts = index.without_certificate(graph, user, front, front.hosts.iter());
            if !hosts.is_empty() && controller(store, user, front) == Controller::Pools {
                let served = neighbours.iter().flat_map(|(user, _)| leaves(graph, user)).unique_by(|cert| &cert.sha256);
                let pool = pool.get_or_insert_with(|| Names::of(served));
                hosts.retain(|host| !pool.fit(host, true) && !defaults.fit(host, true));
            }
            // Its controller may read a Secret of that name in another namespace.
            if !hosts.is_empty() && front.is_lenient {
                let by_name = by_name.get_or_insert_with(|| names_by_secret_name(graph));
                let namesakes = || front.secrets.iter().filter_map(|secret| by_name.get(&*secret.name));
                hosts.retain(|host| !namesakes().any(|names| names.fit(host, true)));
            }
            if !hosts.is_empty() {
                found.push(Uncovered {
                    about: user.object.clone(),
                    user: user.clone(),
                    hosts: hosts.into_iter().collect(),
                });
            }
        }
    }
    let mut index = Index::default();
    for (route, user, front, hosts) in attached(graph, store) {
        // The listener has a finding of its own for its own host.
        let hosts = hosts.into_iter().filter(|host| front.hosts.iter().all(|own| own != *host));
        let hosts = index.without_certificate(graph, user, front, hosts);
        if !hosts.is_empty() && is_all_in_sight(graph, store, user, front) {
            found.push(Uncovered { about: route.clone(), user: user.clone(), hosts: hosts.into_iter().collect() });
        }
    }
    found
}

/// For each name that a lenient front gives, the hosts of all Secrets that have it.
fn names_by_secret_name(graph: &Graph) -> HashMap<&str, Names> {
    let lenient = fronts(graph).filter(|(_, front)| front.is_lenient);
    let wanted: HashSet<_> = lenient.flat_map(|(_, front)| &front.secrets).map(|secret| &*secret.name).collect();
    let held = graph
        .locations()
        .iter()
        .filter(|location| location.id().kind == Kind::Secret && wanted.contains(&*location.id().name));
    let leaves =
        held.filter_map(|location| Some((&*location.id().name, &**location.certs().first()?))).into_group_map();
    leaves.into_iter().map(|(name, certs)| (name, Names::of(certs.into_iter()))).collect()
}

/// Each HTTPRoute with each listener that ends TLS for some of its hosts.
pub fn attached<'a>(
    graph: &'a Graph,
    store: &'a Store,
) -> impl Iterator<Item = (&'a Arc<Object>, &'a User, &'a Front, Vec<&'a str>)> {
    let routes = store.of_kind(Kind::HttpRoute).filter_map(|route| match &route.facts {
        Facts::Attached(attachment) => Some((route, &**attachment)),
        _ => None,
    });
    routes.flat_map(move |(route, Attachment { hosts, parents })| {
        parents.iter().flat_map(move |parent| {
            let listeners = graph.fronts_of(&parent.id).filter(|(_, front)| parent.selects(front)).collect_vec();
            // The listener with the most exact name takes a host.
            let taker = |host: &str| listeners.iter().position_max_by_key(|(_, front)| front.closeness(host));
            let taken = hosts
                .iter()
                .filter_map(|host| Some((taker(host).filter(|&at| listeners[at].1.closeness(host).is_some())?, host)));
            let groups = taken.into_group_map().into_iter().sorted();
            groups.map(|(at, hosts)| (route, listeners[at].0, listeners[at].1, hosts)).collect_vec()
        })
    })
}

/// With one of its certificates out of sight, that one may be the one that fits.
fn is_all_in_sight(graph: &Graph, store: &Store, user: &User, front: &Front) -> bool {
    let named = front.secrets.len() + usize::from(front.is_inline);
    !front.has_others
        && leaves(graph, user).count() >= named.max(1)
        && controller(store, user, front) != Controller::LooksElsewhere
}

impl Index {
    fn without_certificate<'a>(
        &mut self,
        graph: &Graph,
        user: &User,
        front: &Front,
        hosts: impl Iterator<Item = &'a str>,
    ) -> Vec<&'a str> {
        let (certs, mut hosts) = (leaves(graph, user).collect_vec(), hosts.collect_vec());
        // Whichever is less work: one set of all their names, or a look into each one's.
        let sets =
            if certs.iter().map(|cert| cert.bytes_of_names()).sum::<usize>() <= 256.max(hosts.len() * certs.len()) {
                vec![Rc::new(Names::of(certs.into_iter()))]
            } else {
                let set =
                    |cert: &Cert| Rc::clone(self.0.entry(cert).or_insert_with(|| Names::of([cert].into_iter()).into()));
                certs.into_iter().map(set).collect()
            };
        hosts.retain(|host| !sets.iter().any(|names| names.fit(host, !front.needs_wildcard)));
        hosts
    }
}
