//! One snapshot of the store, judged. `serve` and the one-shot commands all go through here.

pub mod causes;
mod fleet;
pub mod lookup;
pub mod plan;
pub mod target;

use std::sync::{Arc, Mutex, PoisonError, Weak};

pub use fleet::Fleet;

use crate::{
    base::time::{Span, Time},
    checks::{self, Policy, Verdict},
    inventory::Inventory,
    machines::Outages,
    remedy::Shell,
    store::Store,
    trust::Known,
    view::{Moment, View},
};

/// While one response is still being sent, others this much later get the same evaluation and need no memory of their own.
const SHARED_FOR: Span = Span::seconds(5);

/// What the user asked for, for one cluster.
#[derive(Default)]
pub struct Setting {
    /// What is read: a context, an address or paths.
    pub cluster: String,
    /// `--context` and `--kubeconfig`, which every suggested command repeats.
    pub context: Option<String>,
    pub kubeconfig: Option<String>,
    /// `--file-root`, unless the environment gives it: a command without it then runs in the pod and on the host alike.
    pub file_root: Option<String>,
    pub policy: Policy,
    pub trust_store_size: usize,
    /// `--at`, or a must-gather's start.
    pub at: Option<Time>,
    /// A must-gather's end.
    pub capture_end: Option<Time>,
}

pub struct Evaluation {
    pub setting: Arc<Setting>,
    pub verdict: Verdict,
    /// How often the graph and the inventory have been built so far.
    pub inventory_builds: u64,
    /// How many chains and lists of hosts those builds had to check.
    pub verifications: u64,
    store: Store,
    inventory: Arc<Inventory>,
    outages: Outages,
    moment: Moment,
}

impl Evaluation {
    pub fn view(&self) -> View<'_> {
        View::new(&self.store, &self.inventory, &self.outages, self.moment)
    }

    pub fn shell(&self) -> Shell<'_> {
        let Setting { context, kubeconfig, .. } = &*self.setting;
        Shell {
            client: self.inventory.distribution.client,
            context: context.as_deref(),
            kubeconfig: kubeconfig.as_deref(),
        }
    }
}

pub struct Evaluator {
    pub setting: Arc<Setting>,
    memo: Mutex<Memo>,
}

#[derive(Default)]
struct Memo {
    /// With the store's certificate epoch when it was built.
    inventory: Option<(u64, Arc<Inventory>)>,
    builds: u64,
    known: Known,
    outages: Outages,
    latest: Weak<Evaluation>,
}

impl Evaluator {
    pub fn new(setting: Setting) -> Self {
        Self { setting: setting.into(), memo: Mutex::default() }
    }

    /// `snapshot` is called only if no recent evaluation is in use.
    pub fn evaluate(&self, snapshot: impl FnOnce() -> Store, wall: Time) -> Arc<Evaluation> {
        let mut memo = self.memo.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(recent) =
            memo.latest.upgrade().filter(|latest| (Span::ZERO..SHARED_FOR).contains(&(wall - latest.moment.wall)))
        {
            return recent;
        }
        let (store, setting) = (snapshot(), self.setting.clone());
        let at = setting.at.unwrap_or(wall);
        let moment = Moment { at, latest: setting.capture_end.map_or(at, |end| end.max(at)), wall };
        let inventory = memo.inventory_of(&store, setting.trust_store_size);
        memo.outages.update(&store);
        let outages = memo.outages.clone();
        let verdict = checks::judge(&View::new(&store, &inventory, &outages, moment), &setting.policy);
        let (inventory_builds, verifications) = (memo.builds, memo.known.verifications());
        let evaluation = Arc::new(Evaluation {
            setting,
            verdict,
            inventory_builds,
            verifications,
            store,
            inventory,
            outages,
            moment,
        });
        memo.latest = Arc::downgrade(&evaluation);
        evaluation
    }
}

impl Memo {
    fn inventory_of(&mut self, store: &Store, trust_store_size: usize) -> Arc<Inventory> {
        let epoch = store.certificate_epoch();
        // Dropping an outdated one first keeps two from being in memory at once.
        let current = self.inventory.take().filter(|(built_at, _)| *built_at == epoch).map(|(_, inventory)| inventory);
        self.builds += u64::from(current.is_none());
        let inventory = current.unwrap_or_else(|| Inventory::new(store, trust_store_size, &mut self.known).into());
        self.inventory = Some((epoch, inventory.clone()));
        inventory
    }
}
