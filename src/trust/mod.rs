//! Whether clients accept what is served. None of it depends on the time, so it is worked out with the inventory, and
//! a scrape only looks at the results. The next inventory verifies only the chains and hosts that have changed.

mod anchors;
mod calls;
mod coverage;
pub mod hosts;
mod served;
mod verify;

use std::sync::Arc;

pub use anchors::Anchored;
pub use calls::{Called, bundle_of};
pub use coverage::Uncovered;
pub use served::{Flaw, missing_intermediate, namesake};
pub use verify::{Purpose, Refusal, Rule, Verified, refusal_by_date, verify};

use crate::{
    base::recall::Recall, cert::Cert, graph::Location, inventory::Inventory, kinds::front::Hosts, store::Store,
};

#[derive(Default)]
pub struct Trust {
    /// Each hook, in the order of the graph's users.
    pub calls: Vec<Called>,
    /// Each identity that is tied to roots, once for each set of them, in the order of their locations.
    pub anchored: Vec<Anchored>,
    pub flaws: Vec<(Location, Flaw)>,
    pub uncovered: Vec<Uncovered>,
}

/// What earlier inventories of one cluster have worked out.
#[derive(Default)]
pub struct Known {
    paths: Recall<Verified>,
    refusals: Recall<Option<Refusal>>,
    unfit_hosts: Recall<Hosts>,
}

impl Trust {
    pub fn new(inventory: &Inventory, store: &Store, known: &mut Known) -> Self {
        let (calls, anchored) = (calls::verify_all(inventory, known), anchors::verify_all(inventory, store, known));
        let flaws = served::flaws(inventory, &calls, &anchored, known);
        let uncovered = coverage::uncovered(&inventory.graph, store, known);
        known.sweep();
        Self { calls, anchored, flaws, uncovered }
    }
}

impl Known {
    /// How many chains and lists of hosts have been checked so far.
    pub fn verifications(&self) -> u64 {
        self.paths.misses + self.refusals.misses + self.unfit_hosts.misses
    }

    fn verify(&mut self, leaf: &Arc<Cert>, sent: &[Arc<Cert>], anchors: &[Arc<Cert>], purpose: Purpose) -> Verified {
        self.paths
            .get((leaf, sent, anchors, purpose), |(leaf, sent, anchors, purpose)| verify(leaf, sent, anchors, purpose))
    }

    fn sweep(&mut self) {
        self.paths.sweep();
        self.refusals.sweep();
        self.unfit_hosts.sweep();
    }
}
