//! Sorts certificates by what someone must do about them. It does not depend on the time, so it is rebuilt only
//! when a holder changes.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use itertools::Itertools;

pub use super::renewal::Renewal;
use super::{Slot, Twins, lineage::Lineage, renewal};
use crate::{
    cert::{Cert, Fault, Sha256, Usage, trust},
    clock::{MINUTE, Time, YEAR},
    kinds::{FILE, Facts, Id, Object},
    platform::{
        self, Scope, holders,
        rotators::{OLM_CA_KEY, Rotator},
        signers,
    },
    store::Store,
};

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Leaf,
    Signer,
    Ca,
}

/// A certificate in one holder.
pub struct Tracked {
    pub slot: Slot,
    pub cert: Arc<Cert>,
    pub role: Role,
    pub renewal: Renewal,
}

impl Tracked {
    /// Few clusters are old enough to have been through its rotation.
    pub fn is_long_signer(&self) -> bool {
        self.role == Role::Signer && self.cert.lifetime() >= 5 * YEAR
    }
}

/// A CA that ends before the identity in whose chain it stands.
pub struct ChainLink {
    pub slot: Slot,
    pub cert: Arc<Cert>,
    /// When the identity, and with it the chain, is due to be replaced.
    pub replaced_by: Option<Time>,
}

#[derive(Default)]
pub struct Inventory {
    /// What gets series, soonest first: each identity in each holder, and every other certificate once.
    pub tracked: Vec<Tracked>,
    pub chain_links: Vec<ChainLink>,
    /// Each distinct bundle that no identity speaks for, with its last member to expire.
    pub bundles: Vec<(Twins, Arc<Cert>)>,
    /// Each distinct bundle that an admin edits by hand.
    pub admin_bundles: Vec<Twins>,
    pub unreadable: Vec<(Slot, Fault)>,
    /// Each endpoint, with a file or ConfigMap that should trust it and does not.
    pub untrusted: Vec<(Slot, String)>,
    pub lineage: Lineage,
    pub is_openshift: bool,
    /// Each live identity, and whether a rotator has a due time for it.
    identities: HashMap<Sha256, bool>,
}

impl Inventory {
    pub fn new(store: &Store, trust_store_size: usize) -> Self {
        let mut this = Self {
            is_openshift: store.objects().any(|it| platform::is_openshift(&it.id.namespace)),
            ..Self::default()
        };
        let (mut identities, mut bundles) = (Vec::new(), Vec::new());
        for slot in live_slots(store) {
            let is_trust_store = slot.certs().len() >= trust_store_size;
            if let Some(fault) = slot.part().fault.filter(|&fault| !is_trust_store || fault == Fault::TooMany) {
                this.unreadable.push((slot.clone(), fault));
            }
            let Some(first) = slot.certs().first().cloned() else { continue };
            match slot.usage() {
                Usage::Presented => identities.push((slot, first)),
                _ if is_trust_store => {}
                Usage::Unknown if !first.is_ca => identities.push((slot, first)),
                Usage::Unknown if let Some(leaf) = reversed_leaf(&slot) => identities.push((slot, leaf)),
                _ => bundles.push(slot),
            }
        }
        let renewals = renewal::resolve(store, &identities);
        for ((slot, cert), renewal) in identities.into_iter().zip(renewals) {
            *this.identities.entry(cert.sha256).or_default() |= renewal.due.is_some();
            this.untrusted.extend(distrusting(store, &slot.object).into_iter().map(|by| (slot.clone(), by)));
            let role = if cert.is_ca { Role::Signer } else { Role::Leaf };
            this.tracked.push(Tracked { slot, cert, role, renewal });
        }
        let olm_cas =
            bundles.iter().filter(|it| it.data_key() == OLM_CA_KEY).flat_map(Slot::certs).map(|it| it.sha256).collect();
        let chains =
            this.tracked.iter().filter(|it| (2..trust_store_size).contains(&it.slot.certs().len())).collect_vec();
        this.chain_links = chains.iter().flat_map(|it| this.links_of(it)).collect();
        let chains = chains.into_iter().map(|it| it.slot.clone()).collect_vec();
        this.sort_bundles(&bundles, &olm_cas);
        this.track_authorities(bundles, chains, &olm_cas);
        this.tracked.iter().for_each(|it| this.lineage.add(&it.cert));
        this.tracked.sort_by_key(|it| it.cert.not_after);
        // Two probes, or two aliases in one keystore, can show one certificate in one place.
        this.tracked = this
            .tracked
            .into_iter()
            .unique_by(|it| (it.slot.id().clone(), it.slot.key().into_owned(), it.cert.sha256))
            .collect();
        this
    }

    pub fn identities(&self) -> impl Iterator<Item = &Tracked> {
        self.tracked.iter().filter(|it| it.role != Role::Ca)
    }

    pub fn has_due_time(&self, cert: &Cert) -> bool {
        self.identities.get(&cert.sha256) == Some(&true)
    }

    fn is_identity(&self, cert: &Cert) -> bool {
        self.identities.contains_key(&cert.sha256)
    }

    fn links_of(&self, identity: &Tracked) -> Vec<ChainLink> {
        // library-go cuts a leaf to its signer's remaining life, and overshoots by the moment that signing takes.
        let ends_first = |cert: &Cert| cert.not_after + MINUTE < identity.cert.not_after;
        let links = identity.slot.unsucceeded().filter(|cert| ends_first(cert) && !self.is_identity(cert));
        links
            .map(|cert| ChainLink {
                slot: identity.slot.clone(),
                cert: cert.clone(),
                replaced_by: identity.renewal.due,
            })
            .collect()
    }

    fn sort_bundles(&mut self, slots: &[Slot], olm_cas: &HashSet<Sha256>) {
        let slots = slots.iter().filter(|it| !it.id().is_at(holders::PROFILING_CERT));
        for twins in Twins::among(slots.clone()) {
            let slot = &twins.first;
            let is_covered = slot.certs().iter().any(|it| self.is_identity(it) || olm_cas.contains(&it.sha256));
            let last = slot.last_to_expire().filter(|_| !is_covered);
            self.bundles.extend(last.cloned().map(|last| (twins, last)));
        }
        let is_admins = |slot: &&Slot| {
            let is_in_reach = &*slot.id().namespace == platform::CONFIG || slot.id().scope() == Scope::Workload;
            is_in_reach && !slot.is_managed() && slot.data_key() != OLM_CA_KEY && slot.certs().len() > 1
        };
        self.admin_bundles = Twins::among(slots.filter(is_admins));
    }

    fn track_authorities(&mut self, bundles: Vec<Slot>, chains: Vec<Slot>, olm_cas: &HashSet<Sha256>) {
        let mut seen = HashSet::new();
        for slot in bundles.into_iter().chain(chains).sorted_by_cached_key(|it| steadiness(it.id())) {
            for cert in slot.certs() {
                if self.is_identity(cert) || !seen.insert(cert.sha256) {
                    continue;
                }
                // A superseded signer runs out by design, and is not on anyone's list to renew by hand.
                let is_superseded = signers::is_rotated(&cert.subject.common)
                    && signers::is_known_bundle(&slot.id().namespace, &slot.id().name);
                let rotator = match () {
                    () if olm_cas.contains(&cert.sha256) => Rotator::Olm,
                    () if is_superseded => Rotator::LibraryGo,
                    () => Rotator::None,
                };
                let renewal = Renewal { rotator, ..Renewal::default() };
                self.tracked.push(Tracked { slot: slot.clone(), cert: cert.clone(), role: Role::Ca, renewal });
            }
        }
    }
}

/// Some issuers deliver a file with the root first. In a Secret that shape is a CA bundle with a router's leaf in it.
fn reversed_leaf(slot: &Slot) -> Option<Arc<Cert>> {
    let [above @ .., signer, leaf] = slot.certs() else { return None };
    let is_chain = !leaf.is_ca && leaf.is_issued_by(signer) && above.iter().all(|it| it.is_ca);
    (is_chain && slot.id().kind == FILE).then(|| leaf.clone())
}

fn steadiness(id: &Id) -> u8 {
    holders::steadiness(&id.namespace, &id.name)
}

/// The slots of all holders but the retired ones, the steadiest first.
fn live_slots(store: &Store) -> impl Iterator<Item = Slot> {
    let nodes: HashSet<_> =
        store.objects().filter(|it| matches!(it.facts, Facts::Node(_))).map(|it| &*it.id.name).collect();
    let has_node =
        move |object: &Object| holders::etcd_member(&object.id.namespace, &object.id.name).map(|it| nodes.contains(it));
    // Only where the Nodes in sight are this etcd's does a missing one mean a removed one.
    let knows_members = store.objects().any(|it| has_node(it) == Some(true));
    let is_live = move |object: &&Arc<Object>| {
        object.holder().is_some_and(|it| !it.retired) && !(knows_members && has_node(object) == Some(false))
    };
    store.objects().filter(is_live).sorted_by_cached_key(|it| (steadiness(&it.id), &it.id)).flat_map(Slot::all_of)
}

fn distrusting(store: &Store, endpoint: &Object) -> Vec<String> {
    let Some(served) = endpoint.holder().and_then(|it| it.served.as_ref()) else { return Vec::new() };
    let bundles = served
        .bundles
        .iter()
        .filter_map(|id| Some((id.to_string(), store.get(id)?.holder()?.certs().cloned().collect())));
    let anchors = served.files.iter().cloned().chain(bundles);
    anchors.filter(|(_, anchors)| !trust::is_trusted(&served.chain, anchors)).map(|(name, _)| name).collect()
}
