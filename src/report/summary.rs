//! What the text report and the page both say first: the tally, what was read, and the findings by cause.

use std::{borrow::Cow, cmp::Reverse, collections::HashSet};

use itertools::Itertools;

use crate::{
    base::text::{count, some_of},
    checks::{BlindSpot, Extent, Finding, Level, Verdict, Word},
    evaluation::{Setting, causes::Causes},
    kinds::{Id, Kind},
    store::{Feed, Hint, Problem, State},
    view::View,
};

/// Findings with one cause, the one to read first at the front.
pub struct Group<'a> {
    /// Empty for findings that stand alone, which are grouped by check.
    pub cause: Cow<'a, str>,
    pub findings: Vec<&'a Finding>,
}

/// What follows the verdict's word: how many findings there are, and why not all was checked.
pub fn tally(verdict: &Verdict) -> String {
    let coverage = &verdict.coverage;
    let levels = verdict.findings.iter().map(|finding| finding.level).dedup_with_count();
    let mut parts = levels.map(|(count, level)| format!("{count} {}", <&str>::from(level))).collect_vec();
    if parts.is_empty() {
        parts
            .push(if coverage.extent == Extent::Whole { "no findings" } else { "no findings in what was read" }.into());
    }
    parts.extend((!verdict.ignored.is_empty()).then(|| format!("{} ignored", verdict.ignored.len())));
    let why = match verdict.word() {
        Word::Unknown | Word::PartlyChecked => format!("; {}", coverage.reason),
        _ => String::new(),
    };
    let is_said = coverage.unopened.is_empty() || why.ends_with(&coverage.unopened);
    parts.join(", ") + &why + &if is_said { String::new() } else { format!("; not opened: {}", coverage.unopened) }
}

pub fn meaning(spot: &BlindSpot) -> &'static str {
    match spot.state {
        State::Stale => "Shown as last read",
        _ if spot.has_some => "Seen only in part",
        _ => "Not seen",
    }
}

/// Counts only what was seen.
pub fn what_was_read(view: &View) -> String {
    let numbers = view.inventory.tracked().map(|tracked| view.graph.number_of(&tracked.cert));
    let certificates = numbers.sorted_unstable().dedup().count();
    let counts = [
        (certificates > 0 || view.sees(Kind::Secret), certificates, "live certificate"),
        (view.sees(Kind::Node), view.nodes.len(), "node"),
        (view.sees(Kind::MachineConfigPool), view.pools.len(), "pool"),
        (view.sees(Kind::Csr), view.csrs().count(), "CSR"),
    ];
    let seen = counts.iter().filter(|(is_seen, ..)| *is_seen).map(|(_, number, noun)| count(number, noun)).join(", ");
    if seen.is_empty() { "no certificates, nodes, pools or CSRs".into() } else { seen }
}

/// The options that left something out, as they would be typed. Empty if there are none.
pub fn filters(setting: &Setting) -> String {
    setting
        .policy
        .filters
        .iter()
        .map(|filter| format!("--{} {}", filter.option, some_of(&filter.values, 20)))
        .join("; ")
}

/// In the order of their ranks, which alerts have too, but for a lost API server.
pub fn groups<'a>(view: &View<'a>, findings: &'a [Finding]) -> Vec<Group<'a>> {
    let causes = Causes::of_findings(view.graph, findings);
    let ranks = causes.ranks(findings);
    let ranked = findings.iter().sorted_by_cached_key(|finding| ranks.of(&causes, finding));
    let groups = ranked.chunk_by(|finding| ranks.of(&causes, finding).0);
    let group = |findings: Vec<&'a Finding>| Group {
        cause: findings.first().map(|first| causes.of_finding(first)).unwrap_or_default(),
        findings,
    };
    let mut groups = groups.into_iter().map(|(_, findings)| group(findings.collect())).collect_vec();
    // Without the API server every other finding is old news, and no command can run.
    let lost = lost_feeds(view).map(|(_, problem)| &*problem.reason).collect::<HashSet<_>>();
    groups.sort_by_key(|group| !lost.contains(&*group.cause));
    groups
}

/// The feeds of a cluster that no longer answers, or no longer lets us in.
fn lost_feeds<'a>(view: &View<'a>) -> impl Iterator<Item = (&'a Feed, &'a Problem)> + use<'a> {
    let of_cluster = view.store.problems().filter(|(feed, _)| feed.source.resource().is_some());
    of_cluster.filter(|(_, problem)| matches!(problem.hint, Hint::Reach | Hint::LogIn))
}

/// Says so if what is shown is from before the API server was lost.
pub fn lost_cluster(view: &View) -> Option<String> {
    loss(view).map(|(sentence, reason)| format!("{sentence}: {reason}"))
}

fn loss<'a>(view: &View<'a>) -> Option<(String, &'a str)> {
    let last_reads = lost_feeds(view).filter_map(|(feed, why)| Some((feed.known_until.or(feed.last_success)?, why)));
    let (last_read, problem) = last_reads.min_by_key(|(time, _)| *time)?;
    let is_partly =
        view.store.feeds().iter().any(|feed| feed.state == State::Synced && feed.source.resource().is_some());
    let what = if is_partly { "Part of the cluster" } else { "The API server" };
    Some((format!("{what} was last read {}, at {last_read}", last_read.seen_from(view.moment.wall)), &problem.reason))
}

impl Group<'_> {
    pub fn level(&self) -> Level {
        self.findings.first().map_or(Level::Info, |finding| finding.level)
    }

    /// Its worst effect, in a sentence: what has stopped before a date, and what has happened before what will.
    pub fn headline(&self, view: &View) -> String {
        let now = view.at;
        if let Some((sentence, _)) = loss(view).filter(|(_, reason)| *reason == self.cause) {
            return sentence;
        }
        let is_past = |finding: &Finding| finding.timing.is_some_and(|timing| timing.time() <= now);
        let order = |finding: &&&Finding| (Reverse(finding.level), finding.location().is_some(), !is_past(finding));
        self.findings.iter().min_by_key(order).map(|worst| worst.headline(now)).unwrap_or_default()
    }

    pub fn title(&self) -> &str {
        if self.cause.is_empty() { self.findings.first().map_or("", |finding| finding.check) } else { &self.cause }
    }
}

/// `Secret shop/web (tls.crt)`.
pub fn place(id: &Id, key: &str) -> String {
    if key.is_empty() { id.to_string() } else { format!("{id} ({key})") }
}
