//! The only judge: pure functions from a view to findings. A new check is one function and one row of `CATALOGUE`.

mod catalogue;
mod csrs;
mod endpoints;
pub mod expiry;
mod finding;
pub mod ignore;
pub mod pool_status;
mod propagation;
mod renew;
mod rollout;
mod runtime_config;
mod scheduler;
mod visibility;

#[cfg(test)]
pub use catalogue::HOLDERS;
pub use catalogue::{CATALOGUE, Check, SOURCE_UNAVAILABLE};
pub use finding::{Finding, Level, Step};
use itertools::Itertools;

use crate::{
    clock::{MINUTE, Seconds},
    store::State,
    view::View,
};

/// How long a change may take to reach its copies, and how far clocks may differ.
const SETTLING: Seconds = 10 * MINUTE;

#[derive(Clone, Debug)]
pub struct Policy {
    pub warn_before: Seconds,
    pub critical_before: Seconds,
    pub pending_after: Seconds,
    pub stall_after: Seconds,
    pub disabled: Vec<String>,
    pub ignore: Vec<ignore::Pattern>,
}

/// Everything that the checks have to say, the worst first.
pub struct Verdict {
    pub findings: Vec<Finding>,
    pub ignored: Vec<Finding>,
    /// The checks that saw all they need, so that no finding means healthy.
    pub complete: Vec<&'static Check>,
}

pub fn judge(view: &View, policy: &Policy) -> Verdict {
    let enabled = CATALOGUE.iter().filter(|check| !policy.disabled.iter().any(|it| it == check.name));
    let all = enabled
        .clone()
        .flat_map(|check| (check.run)(view, policy).into_iter().map(|it| Finding { check: check.name, ..it }));
    let mut all = all.collect_vec();
    // One finding for a check, object and key, at its worst level. Both sorts are stable.
    all.sort_by(|a, b| (a.check, &a.id, &a.key, b.level).cmp(&(b.check, &b.id, &b.key, a.level)));
    all.dedup_by(|a, b| (a.check, &a.id, &a.key) == (b.check, &b.id, &b.key));
    all.sort_by_key(|it| (std::cmp::Reverse(it.level), it.id.scope()));
    let (ignored, findings) = all.into_iter().partition(|it| ignore::is_ignored(&it.id, view, policy));
    Verdict { findings, ignored, complete: enabled.filter(|check| check.sees_enough(view)).collect() }
}

impl Verdict {
    /// The worst finding about the cluster itself, rather than about our sight of it.
    pub fn worst(&self) -> Option<Level> {
        self.findings.iter().filter(|it| it.check != SOURCE_UNAVAILABLE).map(|it| it.level).max()
    }
}

/// Whether silence would mean nothing: a source is closed to us, or no object was read at all.
pub fn is_blind(view: &View) -> bool {
    let states = || view.store.sources().map(|it| (it.name(), it.state()));
    let has_read_a_kind =
        states().any(|(name, state)| state.is_seen() && crate::kinds::KINDS.iter().any(|it| it.source == name));
    states().any(|(_, state)| matches!(state, State::Forbidden | State::Failed))
        || !(has_read_a_kind || view.facts().next().is_some())
}
