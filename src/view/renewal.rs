//! Who renews each identity, and when.

use std::{collections::HashMap, sync::Arc};

use super::Slot;
use crate::{
    cert::{Cert, Sha256},
    clock::Time,
    kinds::{Facts, Object, holder::TLS_KEY, issuance},
    platform::{Scope, holders::PROFILING_CERT, rotators::Rotator, signers::source_of},
    store::Store,
};

#[derive(Clone, Default)]
pub struct Renewal {
    pub rotator: Rotator,
    pub due: Option<Time>,
    /// What to act on, if not the holder: a cert-manager Certificate, or the Secret that this one copies.
    pub origin: Option<Arc<Object>>,
}

/// A renewal for each identity, in order.
pub fn resolve(store: &Store, identities: &[(Slot, Arc<Cert>)]) -> Vec<Renewal> {
    let issuances: HashMap<_, _> = store
        .objects()
        .filter_map(|object| match &object.facts {
            Facts::Issuance(it) => Some(((&*object.id.namespace, &*it.secret), (object, it.renewal))),
            _ => None,
        })
        .collect();
    let sees_issuances = store.state(issuance::KIND.source).is_seen();
    let own = |(slot, cert): &(Slot, Arc<Cert>)| {
        let (id, is_tls) = (slot.id(), slot.data_key() == TLS_KEY && slot.id().kind == crate::kinds::SECRET.name);
        if let Some(&(object, renewal)) = issuances.get(&(&*id.namespace, &*id.name)).filter(|_| is_tls) {
            // Just after a renewal, the status still describes the certificate before.
            let due = renewal.filter(|it| (cert.not_before..=cert.not_after).contains(it));
            return Renewal { rotator: Rotator::CertManager, due, origin: Some(object.clone()) };
        }
        let rotator = match slot.object.holder().filter(|_| is_tls).map(|it| it.rotator) {
            _ if id.is_at(PROFILING_CERT) => return Renewal { rotator: Rotator::Olm, ..Renewal::default() },
            // The annotation outlives a deleted Certificate, and then nothing renews the Secret.
            Some(Rotator::CertManager) if sees_issuances => Rotator::None,
            // Old releases leave the annotations off a copy, and one that lags no longer equals its source.
            Some(Rotator::None) if source_of(&id.namespace, &id.name).is_some() => Rotator::LibraryGo,
            Some(Rotator::None) | None => Rotator::by_name(cert),
            Some(claimed) => claimed,
        };
        Renewal { rotator, due: rotator.due(cert), origin: None }
    };
    let mut renewals: Vec<_> = identities.iter().map(own).collect();
    share_with_copies(identities, &mut renewals);
    renewals
}

/// A copy takes its source's rotator. No tenant's annotation speaks for a platform certificate.
fn share_with_copies(identities: &[(Slot, Arc<Cert>)], renewals: &mut [Renewal]) {
    let mut sources: HashMap<(&Sha256, bool), Renewal> = HashMap::new();
    let is_platform = |slot: &Slot| slot.id().scope() == Scope::Platform;
    for ((slot, cert), renewal) in identities.iter().zip(&*renewals).filter(|(_, it)| it.rotator != Rotator::None) {
        let origin = renewal.origin.clone().or_else(|| Some(slot.object.clone()));
        sources.entry((&cert.sha256, is_platform(slot))).or_insert(Renewal { origin, ..renewal.clone() });
    }
    for ((slot, cert), renewal) in identities.iter().zip(renewals).filter(|(_, it)| it.rotator == Rotator::None) {
        let source = sources.get(&(&cert.sha256, true)).or_else(|| sources.get(&(&cert.sha256, is_platform(slot))));
        *renewal = source.cloned().unwrap_or_default();
    }
}
