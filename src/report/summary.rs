//! What the text report and the page both say first: the verdict, the blind spots, and the findings by cause.

use std::collections::HashMap;

use itertools::Itertools;

use crate::{
    checks::{self, Finding, Level, Verdict},
    kinds::{Id, csr, node, pool},
    store::State,
    text::count,
    view::View,
};

pub struct Headline {
    /// `critical`, `warning`, `unknown` or `healthy`, as the exit status has it.
    pub word: &'static str,
    pub tally: String,
}

/// Findings with one cause, the one to read first at the front.
pub struct Group<'a> {
    /// Empty for findings that stand alone, which are grouped by check.
    pub cause: &'a str,
    pub findings: Vec<&'a Finding>,
}

pub fn headline(view: &View, verdict: &Verdict) -> Headline {
    let is_unsure = checks::is_blind(view) || view.store.sources().any(|it| it.state() >= State::Stale);
    let word = match verdict.worst() {
        Some(level @ (Level::Critical | Level::Warning)) => level.into(),
        _ if is_unsure => "unknown",
        _ => "healthy",
    };
    let levels = verdict.findings.iter().map(|it| it.level).dedup_with_count();
    let mut parts = levels.map(|(count, level)| format!("{count} {}", <&str>::from(level))).collect_vec();
    if parts.is_empty() {
        parts.push(if is_unsure { "nothing was read" } else { "no findings" }.into());
    }
    parts.extend((!verdict.ignored.is_empty()).then(|| format!("{} ignored", verdict.ignored.len())));
    Headline { word, tally: parts.join(", ") }
}

/// Counts only what was seen.
pub fn what_was_read(view: &View) -> String {
    let certificates = view.inventory.tracked.iter().map(|it| &it.cert.sha256).unique().count();
    let counts = [
        (certificates > 0 || view.sees(crate::kinds::SECRET.source), certificates, "live certificate"),
        (view.sees(node::KIND.source), view.nodes.len(), "node"),
        (view.sees(pool::KIND.source), view.pools.len(), "pool"),
        (view.sees(csr::KIND.source), view.csrs.len(), "CSR"),
    ];
    let seen = counts.iter().filter(|(is_seen, ..)| *is_seen).map(|(_, number, noun)| count(number, noun)).join(", ");
    if seen.is_empty() { "no certificates, nodes, pools or CSRs".into() } else { seen }
}

/// The sources that are not synced, by state, the worst first.
pub fn unseen(view: &View) -> Vec<(&'static str, Vec<&'static str>)> {
    // Namespaces only supply labels, so leaving them unread hides nothing.
    let is_unneeded = |name, state| name == crate::kinds::NAMESPACE.source && state == State::Disabled;
    let sources = view.store.sources().map(|it| (it.state(), it.name()));
    let sources = sources.filter(|&(state, name)| state != State::Synced && !is_unneeded(name, state));
    let by_state = sources.into_group_map().into_iter().sorted_by_key(|(state, _)| std::cmp::Reverse(*state));
    by_state.map(|(state, names)| (state.into(), names)).collect()
}

/// `findings` is the worst first, and so are the groups.
pub fn groups(findings: &[Finding]) -> Vec<Group<'_>> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for finding in findings {
        let key = (&*finding.cause, if finding.cause.is_empty() { finding.check } else { "" });
        let place = *places.entry(key).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Group { cause: &finding.cause, findings: Vec::new() });
        }
        groups[place].findings.push(finding);
    }
    for group in &mut groups {
        group.findings.sort_by_key(|it| (std::cmp::Reverse(it.level), !it.is_origin, it.check));
    }
    groups
}

impl Group<'_> {
    pub fn level(&self) -> Level {
        self.findings.first().map_or(Level::Info, |it| it.level)
    }

    pub fn title(&self) -> &str {
        if self.cause.is_empty() { self.findings.first().map_or("", |it| it.check) } else { self.cause }
    }
}

/// `Secret shop/web (tls.crt)`.
pub fn place(id: &Id, key: &str) -> String {
    if key.is_empty() { id.to_string() } else { format!("{id} ({key})") }
}
