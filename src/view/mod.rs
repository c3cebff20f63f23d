//! The joins that checks, metrics and reports share, for one snapshot at one time.

pub mod inventory;
mod lineage;
pub mod pools;
mod renewal;
mod slot;

use std::collections::BTreeMap;

pub use inventory::{Inventory, Role, Tracked};
pub use pools::{Member, Rollout};
pub use slot::{Slot, Twins};

use crate::{
    cert::Cert,
    clock::Time,
    kinds::{Facts, Id, Notes, Object, SECRET, csr::Csr, holder::Holder, node::Node},
    platform::Place,
    store::Store,
};

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// The time to judge at.
    pub at: Time,
    /// The latest time at which an object can have been saved. A must-gather takes minutes.
    pub latest: Time,
    pub wall: Time,
}

pub struct View<'a> {
    pub store: &'a Store,
    pub inventory: &'a Inventory,
    pub at: Time,
    pub moment: Moment,
    pub nodes: BTreeMap<&'a str, Member<'a>>,
    pub pools: Vec<Rollout<'a>>,
    pub csrs: Vec<(&'a Id, &'a Csr)>,
    namespaces: BTreeMap<&'a str, &'a Notes>,
}

impl<'a> View<'a> {
    pub fn new(store: &'a Store, inventory: &'a Inventory, moment: Moment) -> Self {
        let (mut nodes, mut pools, mut csrs, mut namespaces) = (Vec::new(), Vec::new(), Vec::new(), BTreeMap::new());
        for Object { id, notes, facts } in store.objects().map(|it| &**it) {
            match facts {
                Facts::Node(node) => nodes.push((id, &**node)),
                Facts::Pool(pool) => pools.push((id, &**pool)),
                Facts::Csr(csr) => csrs.push((id, &**csr)),
                Facts::Namespace => namespaces.extend(notes.as_deref().map(|it| (&*id.name, it))),
                _ => {}
            }
        }
        let (nodes, pools) = pools::assign(&nodes, &pools);
        Self { store, inventory, at: moment.at, moment, nodes, pools, csrs, namespaces }
    }

    pub fn sees(&self, source: &str) -> bool {
        self.store.state(source).is_seen()
    }

    /// The time to judge a source's heartbeats at. While we cannot hear them, they have not stopped.
    pub fn as_of(&self, source: &str) -> Time {
        let known_until =
            self.store.feeds().iter().filter(|it| it.source == source).filter_map(|it| it.known_until).min();
        self.at - known_until.map_or(0, |until| (self.moment.wall - until).max(0))
    }

    pub fn facts(&self) -> impl Iterator<Item = (&'a Id, &'a Facts)> + use<'a> {
        self.store.objects().map(|it| (&it.id, &it.facts))
    }

    pub fn node(&self, name: &str) -> Option<&'a Node> {
        self.nodes.get(name).map(|it| it.node)
    }

    pub fn holder(&self, kind: &'static str, (namespace, name): Place) -> Option<(&'a Id, &'a Holder)> {
        let object = self.store.get(&Id::new(kind, namespace, name))?;
        Some((&object.id, object.holder()?))
    }

    pub fn tls_certificate(&self, secret: Place) -> Option<(&'a Id, &'a Cert)> {
        let (id, holder) = self.holder(SECRET.name, secret)?;
        Some((id, holder.tls_certificate()?))
    }

    pub fn notes(&self, id: &Id) -> Option<&'a Notes> {
        self.store.get(id)?.notes.as_deref()
    }

    /// The labels copied from an object and its namespace. The object's own win.
    pub fn copied_labels(&self, id: &Id, own: Option<&'a Notes>) -> BTreeMap<&'a str, &'a str> {
        let notes = self.namespaces.get(&*id.namespace).copied().into_iter().chain(own);
        notes.flat_map(|it| &it.labels).map(|(name, value)| (name.as_str(), value.as_str())).collect()
    }

    /// The client that this cluster's admins have at hand.
    pub fn cli(&self) -> &'static str {
        if self.inventory.is_openshift || !self.pools.is_empty() { "oc" } else { "kubectl" }
    }
}
