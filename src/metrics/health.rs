//! The totals that answer "is anything wrong, and could it see everything?", and the exporter's own counters.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use strum::VariantArray;

use super::{
    Scrape, Vitals,
    catalogue::*,
    writer::{NO_LABELS, Writer, word},
};
use crate::{
    base::text::distinct_label,
    store::{Feed, State},
};

pub fn write(out: &mut Writer) -> fmt::Result {
    out.family(VERDICT, |scrape| {
        let verdict = &scrape.evaluation.verdict;
        [([word(verdict.word()), word(verdict.coverage.extent), (*verdict.coverage.reason).into()], 1)]
    })?;
    out.family(FINDINGS, |scrape| {
        let verdict = &scrape.evaluation.verdict;
        let zeros =
            verdict.complete.iter().flat_map(|check| check.levels.iter().map(|&level| ((check.name, level), 0)));
        let mut counts: BTreeMap<_, _> = zeros.collect();
        verdict.findings.iter().for_each(|finding| *counts.entry((finding.check, finding.level)).or_default() += 1);
        counts.into_iter().map(|((check, level), count)| ([check.into(), word(level)], count))
    })?;
    out.family(IGNORED, |scrape| [(NO_LABELS, scrape.evaluation.verdict.ignored.len())])?;
    out.family(FILTER, |scrape| {
        let filters = scrape.evaluation.setting.policy.filters.iter();
        filters.map(|filter| ([word(filter.option), distinct_label(&filter.values.join(",")).into_owned().into()], 1))
    })?;
    out.family(SOURCE_STATE, |scrape| {
        scrape.view.store.sources().flat_map(|feeds| {
            let (name, current) = (feeds.source().name(), feeds.state());
            State::VARIANTS.iter().map(move |&state| ([word(name), word(state)], i32::from(state == current)))
        })
    })?;
    out.family(SOURCE_SUCCESS, |scrape| {
        scrape
            .view
            .store
            .sources()
            .filter_map(|feeds| Some(([word(feeds.source().name())], feeds.last_success()?.unix())))
    })?;
    out.own(BUILD_INFO, [([word(env!("CARGO_PKG_VERSION"))], 1_u32)])
}

pub fn write_vitals(out: &mut Writer, vitals: &Vitals) -> fmt::Result {
    out.family(SYNC_DURATION, |scrape| {
        scrape.view.store.sources().filter_map(|feeds| {
            let longest = feeds.0.iter().filter_map(|feed| feed.sync_duration).max()?;
            Some(([word(feeds.source().name())], longest.as_secs_f64()))
        })
    })?;
    out.counter_family(API_REQUESTS, |scrape| totals(scrape, |feed| feed.requests))?;
    out.counter_family(API_ERRORS, |scrape| totals(scrape, |feed| feed.errors))?;
    out.own(HTTP_REQUESTS, vitals.answers_by_code.iter().map(|(code, count)| ([Cow::from(code.to_string())], *count)))?;
    out.counter_family(INVENTORY_BUILDS, |scrape| [(NO_LABELS, scrape.evaluation.inventory_builds)])?;
    out.counter_family(VERIFICATIONS, |scrape| [(NO_LABELS, scrape.evaluation.verifications)])?;
    out.own(SIGNATURES, [(NO_LABELS, vitals.signature_checks)])?;
    out.own(WEB_RELOAD, vitals.reload_succeeded.map(|succeeded| (NO_LABELS, u32::from(succeeded))))?;
    vitals.process.iter().try_for_each(|(metric, value)| out.own(metric, [(NO_LABELS, *value)]))
}

fn totals<'a>(
    scrape: &Scrape<'a>,
    count: fn(&Feed) -> u64,
) -> impl Iterator<Item = ([Cow<'static, str>; 1], u64)> + use<'a> {
    let asked = scrape.view.store.sources().filter(|feeds| feeds.0.iter().any(|feed| feed.requests > 0));
    asked.map(move |feeds| ([word(feeds.source().name())], feeds.0.iter().map(count).sum()))
}
