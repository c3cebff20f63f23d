//! Secrets that nothing serves any more, because their front has moved to a newer one.

use std::collections::HashMap;

use itertools::Itertools;

use super::Inventory;
use crate::{
    platforms::Rule,
    remedy::{Step, inspect},
};

const LEFT_BEHIND: Rule = Rule {
    rotator: Rule::SUPERSEDED,
    reason: "no front uses it, and one serves the same hosts from a newer Secret",
    steps: &|identity, _| {
        let why = "If no pod mounts it either, it needs removing and not renewing. These mount it";
        vec![Step::reading(why, inspect::pods_mounting(identity.id()))]
    },
    ..Rule::BY_HAND
};

pub(super) fn mark(inventory: &mut Inventory) {
    inventory.superseded = find(inventory);
    for (old, _) in &inventory.superseded {
        if let Ok(position) = inventory.identities.binary_search_by_key(old, |identity| identity.location.index) {
            inventory.identities[position].renewal.rule = &LEFT_BEHIND;
        }
    }
}

/// Pairs of locations, the old one first, in its order.
fn find(inventory: &Inventory) -> Vec<(u32, u32)> {
    let graph = &inventory.graph;
    let leaves =
        inventory.identities.iter().filter(|identity| identity.location.is_tls_secret() && !identity.cert.is_ca);
    let mut pairs = Vec::new();
    for (_, leaves) in &leaves.chunk_by(|identity| &identity.location.id().namespace) {
        let (used, unused): (Vec<_>, Vec<_>) = leaves.partition(|leaf| graph.users_of(&leaf.location).next().is_some());
        let served = used.into_iter().filter(|_| !unused.is_empty()).filter(|leaf| graph.is_fronted(&leaf.location));
        let by_name: HashMap<_, _> =
            served.flat_map(|leaf| leaf.cert.dns_names().map(move |name| (name, leaf))).collect();
        // What still has a rotator is in use for all that we know.
        for old in unused.into_iter().filter(|old| !old.renewal.rule.is_claimed) {
            let newer = old.cert.dns_names().map(|name| Some(by_name.get(name)?.location.index)).all_equal_value();
            let newer = newer.ok().flatten().and_then(|index| inventory.identity_with_index(index));
            let newer = newer.filter(|newer| newer.cert.not_after > old.cert.not_after);
            pairs.extend(newer.map(|newer| (old.location.index, newer.location.index)));
        }
    }
    pairs
}
