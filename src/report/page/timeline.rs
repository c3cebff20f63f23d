//! Certificates by signer on one axis. Lifetimes run from minutes to decades, so the axis is logarithmic each way
//! from now.

use std::{cmp::Reverse, collections::HashMap};

use itertools::Itertools;

use crate::{
    cert::Cert,
    checks::{Level, Verdict},
    clock::{DAY, HOUR, Seconds, YEAR, date, relative, stamp},
    report::{holdings, summary::place},
    view::{Slot, Tracked, View},
};

/// Where now stands, in percent. The style sheet draws its line there too.
const NOW: f64 = 35.0;
const REACH: Seconds = 20 * YEAR;
const TICKS: [(Seconds, &str); 8] = [
    (-YEAR, "−1y"),
    (-30 * DAY, "−30d"),
    (-DAY, "−1d"),
    (0, "now"),
    (DAY, "1d"),
    (30 * DAY, "30d"),
    (YEAR, "1y"),
    (10 * YEAR, "10y"),
];
/// Groups start open until this many rows show.
const ROWS_AT_FIRST: usize = 60;

pub struct Timeline<'a> {
    pub ticks: Vec<(f64, &'static str)>,
    pub signers: Vec<Signer<'a>>,
    pub total: usize,
}

pub struct Signer<'a> {
    pub name: &'a str,
    pub tone: &'static str,
    pub next: String,
    pub is_open: bool,
    pub rows: Vec<Row<'a>>,
}

pub struct Row<'a> {
    pub cert: &'a Cert,
    pub level: Option<Level>,
    pub tone: &'static str,
    pub is_signer: bool,
    pub home: String,
    pub left: String,
    pub start: f64,
    pub end: f64,
    pub due: Option<f64>,
    pub facts: String,
    pub holder_count: usize,
    /// One text node, because a CA can have thousands of holders.
    pub holders: String,
}

impl<'a> Timeline<'a> {
    pub fn new(view: &View<'a>, verdict: &Verdict, slots: &'a [Slot]) -> Self {
        // The worst come first, and a later entry replaces an earlier one.
        let levels: HashMap<_, _> =
            verdict.findings.iter().rev().filter_map(|it| Some((it.certificate?, it.level))).collect();
        let tracked: HashMap<_, _> = view.inventory.tracked.iter().rev().map(|it| (&it.cert.sha256, it)).collect();
        let (mut live, mut dormant, all) = (HashMap::<_, Vec<_>>::new(), Vec::new(), holdings(view, slots));
        for (cert, holders) in &all {
            let tracked = tracked.get(&cert.sha256).copied();
            let rows = match tracked {
                Some(_) => live.entry(view.inventory.lineage.top_signer(cert)).or_default(),
                None => &mut dormant,
            };
            rows.push(Row::new(view, cert, holders, tracked, levels.get(&cert.sha256).copied()));
        }
        let worst = |rows: &[Row]| rows.iter().map(|it| it.level).max().flatten();
        let order = |(name, rows): &(&'a str, Vec<Row>)| {
            (Reverse(worst(rows)), rows.first().map(|it| it.cert.not_after), *name)
        };
        let mut shown = 0;
        let signers = live.into_iter().sorted_by_cached_key(order).map(|(name, mut rows)| {
            let next = rows.iter().map(|it| it.cert.not_after).find(|end| *end >= view.at);
            let next = next.map_or("all expired".into(), |end| format!("next expiry {}", relative(end, view.at)));
            shown += rows.len();
            rows.sort_by_key(|it| !it.is_signer);
            Signer { name, tone: tone(worst(&rows)), next, is_open: shown <= ROWS_AT_FIRST, rows }
        });
        let mut signers = signers.collect_vec();
        if !dormant.is_empty() {
            signers.push(Signer {
                name: "Trust stores and retired copies",
                tone: "dormant",
                next: "not judged".into(),
                is_open: false,
                rows: dormant,
            });
        }
        Self {
            ticks: TICKS.iter().map(|&(offset, label)| (position(offset), label)).collect(),
            signers,
            total: all.len(),
        }
    }
}

impl<'a> Row<'a> {
    fn new(view: &View, cert: &'a Cert, holders: &[&Slot], tracked: Option<&Tracked>, level: Option<Level>) -> Self {
        let (due, is_past) = (tracked.and_then(|it| it.renewal.due), view.at > cert.not_after);
        let rotator = tracked.map_or("", |it| it.renewal.rotator.into());
        let facts = [
            ("Subject", cert.subject.text.to_string()),
            ("Issuer", cert.issuer.text.to_string()),
            ("DNS names", cert.dns_names.join(", ")),
            ("Issued", stamp(cert.not_before)),
            ("Renewal due", due.map(stamp).unwrap_or_default()),
            ("Expires", stamp(cert.not_after)),
            ("Rotator", rotator.into()),
            ("Serial", cert.serial.to_string()),
            ("SHA-256", hex::encode(cert.sha256)),
        ];
        let home = tracked.map(|it| &it.slot).or(holders.first().copied());
        Self {
            cert,
            level,
            tone: if level.is_none() && (is_past || tracked.is_none()) { "dormant" } else { tone(level) },
            is_signer: cert.is_ca,
            home: home.map(|it| it.id().path()).unwrap_or_default(),
            left: if cert.not_after - view.at > REACH {
                date(cert.not_after)
            } else {
                relative(cert.not_after, view.at)
            },
            start: position(cert.not_before - view.at),
            end: position(cert.not_after - view.at),
            due: due.map(|it| position(it - view.at)),
            facts: facts
                .iter()
                .filter(|(_, value)| !value.is_empty())
                .map(|(name, value)| format!("{name:12}{value}"))
                .join("\n"),
            holder_count: holders.len(),
            holders: holders.iter().map(|it| place(it.id(), &it.key())).join("\n"),
        }
    }

    /// A bar is never too thin to see.
    pub fn width(&self) -> f64 {
        (self.end - self.start).max(0.6)
    }
}

fn tone(level: Option<Level>) -> &'static str {
    level.map_or("healthy", Into::into)
}

/// Percent of the axis's width, for a time this far from now.
fn position(offset: Seconds) -> f64 {
    let scale = |seconds: Seconds| (seconds as f64 / HOUR as f64).ln_1p();
    let share = (scale(offset.saturating_abs()) / scale(REACH)).min(1.0);
    if offset < 0 { NOW * (1.0 - share) } else { NOW + (100.0 - NOW) * share }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_axis_keeps_order_and_stays_inside() {
        let positions = [-900 * YEAR, -DAY, -1, 0, 1, DAY, 8000 * YEAR].map(position);
        assert!(positions.is_sorted_by(|a, b| a < b));
        assert_eq!([positions[0], positions[3], positions[6]], [0.0, NOW, 100.0]);
    }
}
