//! The totals that answer "is anything wrong, and could it see everything?", and the exporter's own counters.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use strum::VariantArray;

use super::{
    Vitals,
    catalogue::*,
    writer::{Writer, word},
};
use crate::{
    checks::Verdict,
    store::{Feed, State},
    view::View,
};

pub fn write(out: &mut Writer, view: &View, verdict: &Verdict) -> fmt::Result {
    let zeros = verdict.complete.iter().flat_map(|check| check.levels.iter().map(|&level| ((check.name, level), 0)));
    let mut counts: BTreeMap<_, _> = zeros.collect();
    for finding in &verdict.findings {
        *counts.entry((finding.check, finding.level)).or_default() += 1;
    }
    out.family(FINDINGS, counts.into_iter().map(|((check, level), count)| ([check.into(), word(level)], count)))?;
    out.single(IGNORED, Some(verdict.ignored.len()))?;

    let states = view.store.sources().flat_map(|source| {
        State::VARIANTS
            .iter()
            .map(move |&state| ([source.name().into(), word(state)], i32::from(state == source.state())))
    });
    out.family(SOURCE_STATE, states)?;
    out.family(SOURCE_SUCCESS, view.store.sources().filter_map(|it| Some(([word(it.name())], it.last_success()?))))?;
    out.family(BUILD_INFO, [([word(env!("CARGO_PKG_VERSION"))], 1)])
}

pub fn write_vitals(out: &mut Writer, view: &View, vitals: &Vitals, inventory_builds: u64) -> fmt::Result {
    let totals = |count: fn(&Feed) -> u64| {
        let asked = view.store.sources().filter(|source| source.0.iter().any(|it| it.requests > 0));
        asked.map(move |source| ([word(source.name())], source.0.iter().map(count).sum::<u64>()))
    };
    out.family(API_REQUESTS, totals(|it| it.requests))?;
    out.family(API_ERRORS, totals(|it| it.errors))?;
    out.family(
        HTTP_REQUESTS,
        vitals.answers_by_code.iter().map(|(code, count)| ([Cow::from(code.to_string())], *count)),
    )?;
    out.single(INVENTORY_BUILDS, Some(inventory_builds))?;
    out.single(WEB_RELOAD, vitals.reload_succeeded.map(i32::from))?;
    vitals.process.iter().try_for_each(|(metric, value)| out.single(metric, Some(*value)))
}
