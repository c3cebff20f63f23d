//! The hosts of each front that none of its certificates fits.

use std::{
    cell::{LazyCell, OnceCell},
    collections::{HashMap, HashSet},
    hash::{Hash, Hasher},
    rc::Rc,
    sync::Arc,
};

use itertools::Itertools;

use super::{
    Known,
    hosts::{attached, controller, fronts, leaves},
};
use crate::{
    base::recall::digest,
    cert::{Cert, Names},
    graph::{Graph, User},
    kinds::{
        Kind, Object,
        front::{Front, Hosts},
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

/// Certificates that hosts are looked up in. Their names are gathered only if an answer is not known yet.
struct Pool<'a> {
    certs: Vec<&'a Cert>,
    digest: u64,
    names: OnceCell<Names>,
}

/// The pools of certificates that have many names, which the fronts of one namespace share.
#[derive(Default)]
struct Shared<'a>(HashMap<*const Cert, Rc<Pool<'a>>>);

pub(super) fn uncovered(graph: &Graph, store: &Store, known: &mut Known) -> Vec<Uncovered> {
    let defaults = fronts(graph).filter(|(_, front)| front.is_default);
    let defaults = LazyCell::new(|| Pool::of(defaults.flat_map(|(user, _)| leaves(graph, user))));
    let by_name = LazyCell::new(|| pools_by_secret_name(graph));
    let mut by_namespace = fronts(graph).collect_vec();
    by_namespace.sort_by_key(|(user, _)| &user.object.id.namespace);
    let mut found = Vec::new();
    let mut note = |about: &Arc<Object>, user: &User, hosts: Hosts| {
        found.extend((!hosts.is_empty()).then(|| Uncovered { about: about.clone(), user: user.clone(), hosts }));
    };
    for neighbours in by_namespace.chunk_by(|(a, _), (b, _)| a.object.id.namespace == b.object.id.namespace) {
        let served = neighbours.iter().flat_map(|(user, _)| leaves(graph, user));
        let (served, mut shared) =
            (LazyCell::new(|| Pool::of(served.unique_by(|cert| &cert.sha256))), Shared::default());
        for &(user, front) in neighbours.iter().filter(|(user, front)| is_all_in_sight(graph, store, user, front)) {
            let mut hosts = unfit(known, &front.hosts, &shared.pools(graph, user, &front.hosts), !front.needs_wildcard);
            if !hosts.is_empty() && controller(store, user, front) == Controller::Pools {
                hosts = unfit(known, &hosts, &[Rc::clone(&served), Rc::clone(&defaults)], true);
            }
            // Its controller may read a Secret of that name in another namespace.
            if !hosts.is_empty() && front.is_lenient {
                let namesakes = front.secrets.iter().filter_map(|secret| by_name.get(&*secret.name).cloned());
                hosts = unfit(known, &hosts, &namesakes.collect_vec(), true);
            }
            note(&user.object, user, hosts);
        }
    }
    let mut shared = Shared::default();
    for (route, user, front, hosts) in attached(graph, store) {
        if is_all_in_sight(graph, store, user, front) {
            // The listener has a finding of its own for its own host.
            let hosts = hosts.into_iter().filter(|host| front.hosts.iter().all(|own| own != *host)).collect();
            note(route, user, unfit(known, &hosts, &shared.pools(graph, user, &hosts), !front.needs_wildcard));
        }
    }
    found
}

fn unfit(known: &mut Known, hosts: &Hosts, pools: &[Rc<Pool>], may_be_partial: bool) -> Hosts {
    known.unfit_hosts.get((hosts, pools, may_be_partial), |(hosts, pools, may_be_partial)| {
        hosts.iter().filter(|host| !pools.iter().any(|pool| pool.names().fit(host, may_be_partial))).collect()
    })
}

/// For each name that a lenient front gives, the leaves of all Secrets that have it.
fn pools_by_secret_name(graph: &Graph) -> HashMap<&str, Rc<Pool<'_>>> {
    let lenient = fronts(graph).filter(|(_, front)| front.is_lenient);
    let wanted: HashSet<_> = lenient.flat_map(|(_, front)| &front.secrets).map(|secret| &*secret.name).collect();
    let held = graph
        .locations()
        .iter()
        .filter(|location| location.id().kind == Kind::Secret && wanted.contains(&*location.id().name));
    let leaves =
        held.filter_map(|location| Some((&*location.id().name, &**location.certs().first()?))).into_group_map();
    leaves.into_iter().map(|(name, certs)| (name, Pool::of(certs))).collect()
}

/// With one of its certificates out of sight, that one may be the one that fits.
fn is_all_in_sight(graph: &Graph, store: &Store, user: &User, front: &Front) -> bool {
    let named = front.secrets.len() + usize::from(front.is_inline);
    !front.has_others
        && leaves(graph, user).count() >= named.max(1)
        && controller(store, user, front) != Controller::LooksElsewhere
}

impl<'a> Pool<'a> {
    fn of(certs: impl IntoIterator<Item = &'a Cert>) -> Rc<Self> {
        let certs = Vec::from_iter(certs);
        Self { digest: digest(&certs), certs, names: OnceCell::new() }.into()
    }

    fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::of(self.certs.iter().copied()))
    }
}

/// Thousands of fronts may draw on one pool of thousands.
impl Hash for Pool<'_> {
    fn hash<State: Hasher>(&self, state: &mut State) {
        self.digest.hash(state);
    }
}

impl<'a> Shared<'a> {
    /// A front's own certificates, in whichever is less work: one pool of them all, or each in a pool that others share.
    fn pools(&mut self, graph: &'a Graph, user: &User, hosts: &Hosts) -> Vec<Rc<Pool<'a>>> {
        let certs = leaves(graph, user).collect_vec();
        let bytes: usize = certs.iter().map(|cert| cert.bytes_of_names()).sum();
        if bytes <= 256 || bytes <= hosts.iter().count() * certs.len() {
            return vec![Pool::of(certs)];
        }
        certs.into_iter().map(|cert| self.0.entry(cert).or_insert_with(|| Pool::of([cert])).clone()).collect()
    }
}
