//! Each hook's `caBundle`, against the Secrets that may serve its Service.

use std::{collections::HashMap, sync::Arc};

use super::{Known, Purpose, Verified};
use crate::{
    cert::Cert,
    graph::User,
    inventory::Inventory,
    kinds::uses::{Call, Use},
};

pub struct Called {
    pub user: User,
    /// The location of each Secret, with the outcome. Hooks of one Service and bundle share the list.
    pub servers: Arc<[(u32, Verified)]>,
}

pub fn bundle_of<'a>(user: &'a User, call: &Call) -> &'a [Arc<Cert>] {
    let values = user.object.values();
    let value = values.binary_search_by(|value| (*value.key).cmp(&call.key)).ok().and_then(|found| values.get(found));
    value.and_then(|value| value.contents.parts.first()).map_or(&[], |part| &part.certs)
}

pub(super) fn verify_all(inventory: &Inventory, known: &mut Known) -> Vec<Called> {
    let (graph, mut shared) = (&inventory.graph, HashMap::new());
    let called = |user: &User| {
        let Use::Call(call) = user.how() else { return None };
        let bundle = bundle_of(user, call);
        // The parser hands out one allocation for equal values.
        let servers = shared.entry((call.host(), bundle.as_ptr())).or_insert_with(|| {
            let servers = graph.used_by(user).filter_map(|location| inventory.identity_at(location));
            servers
                .map(|server| {
                    (
                        server.location.index,
                        known.verify(&server.cert, server.location.certs(), bundle, Purpose::Server),
                    )
                })
                .collect()
        });
        Some(Called { user: user.clone(), servers: Arc::clone(servers) })
    };
    graph.users().iter().filter_map(called).collect()
}
