//! One look at what is known: the store's snapshot, judged. `serve` and `check` both go through here.

use std::sync::{Arc, Mutex, PoisonError};

use crate::{
    checks::{self, Policy, Verdict},
    clock::Time,
    store::Store,
    view::{Inventory, Moment, View},
};

pub struct Look {
    /// What was read: a context, an address or paths.
    pub cluster: String,
    pub policy: Arc<Policy>,
    pub verdict: Verdict,
    /// How often the certificate joins have been made so far.
    pub inventory_builds: u64,
    store: Store,
    inventory: Arc<Inventory>,
    moment: Moment,
}

impl Look {
    pub fn view(&self) -> View<'_> {
        View::new(&self.store, &self.inventory, self.moment)
    }
}

pub struct Judge {
    pub cluster: String,
    pub policy: Arc<Policy>,
    pub trust_store_size: usize,
    /// `--at`, or a must-gather's start.
    pub at: Option<Time>,
    /// A must-gather's end.
    pub capture_end: Option<Time>,
    pub memo: Mutex<Memo>,
}

#[derive(Default)]
pub struct Memo {
    inventory: Option<(u64, Arc<Inventory>)>,
    builds: u64,
}

impl Judge {
    pub fn look(&self, store: Store, wall: Time) -> Look {
        let at = self.at.unwrap_or(wall);
        let moment = Moment { at, latest: self.capture_end.map_or(at, |end| end.max(at)), wall };
        let (inventory, inventory_builds) = self.inventory(&store);
        let verdict = checks::judge(&View::new(&store, &inventory, moment), &self.policy);
        Look {
            cluster: self.cluster.clone(),
            policy: self.policy.clone(),
            verdict,
            inventory_builds,
            store,
            inventory,
            moment,
        }
    }

    fn inventory(&self, store: &Store) -> (Arc<Inventory>, u64) {
        let mut memo = self.memo.lock().unwrap_or_else(PoisonError::into_inner);
        let epoch = store.certificate_epoch();
        // Dropping an outdated one first keeps two from being in memory at once.
        let current = memo.inventory.take().filter(|(built_at, _)| *built_at == epoch).map(|(_, it)| it);
        memo.builds += u64::from(current.is_none());
        let inventory = current.unwrap_or_else(|| Inventory::new(store, self.trust_store_size).into());
        memo.inventory = Some((epoch, inventory.clone()));
        (inventory, memo.builds)
    }
}
