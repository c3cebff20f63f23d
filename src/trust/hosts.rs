//! The fronts of a cluster: their hosts, their certificates and their controllers.

use std::sync::Arc;

use itertools::Itertools;

use crate::{
    cert::Cert,
    graph::{Graph, User},
    kinds::{
        Facts, Id, Kind, Object,
        front::{Attachment, Front},
        ingress::Controller,
    },
    store::Store,
};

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
