//! Certificate signing requests by signer, state and node.

use std::{collections::BTreeMap, fmt};

use strum::VariantArray;

use super::{
    catalogue::*,
    writer::{Writer, word},
};
use crate::{
    kinds::csr::{KIND, State},
    platform::KUBELET_SIGNERS,
    text::distinct_label,
    view::View,
};

pub fn write(out: &mut Writer, view: &View) -> fmt::Result {
    let (mut counts, mut oldest, mut by_node) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    if view.sees(KIND.source) {
        counts.extend(itertools::iproduct!(KUBELET_SIGNERS, State::VARIANTS.iter().copied()).map(|key| (key, 0)));
    }
    for (_, csr) in &view.csrs {
        *counts.entry((&*csr.signer, csr.state)).or_default() += 1;
        if csr.state != State::Pending {
            continue;
        }
        if let Some(created) = csr.created {
            oldest.entry(&*csr.signer).and_modify(|it| *it = created.min(*it)).or_insert(created);
        }
        // The requester chooses the name, so only real Nodes become labels.
        if let Some(node) = csr.node.as_deref().filter(|it| view.node(it).is_some()) {
            *by_node.entry((node, &*csr.signer)).or_insert(0) += 1;
        }
    }
    out.family(
        CSRS,
        counts.into_iter().map(|((signer, state), count)| ([distinct_label(signer), word(state)], count)),
    )?;
    out.family(
        OLDEST_PENDING,
        oldest.into_iter().map(|(signer, created)| ([distinct_label(signer)], (view.at - created).max(0))),
    )?;
    out.family(
        NODE_PENDING,
        by_node.into_iter().map(|((node, signer), count)| ([node, signer].map(distinct_label), count)),
    )
}
