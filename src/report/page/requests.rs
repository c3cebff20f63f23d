//! CSRs by node and signer. A row stands out only if a finding is about it: a request that is pending is no fault yet.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
};

use askama::Template;
use itertools::Itertools;

use super::{cluster::Cluster, findings::Findings, link::Link, tone::Tone};
use crate::{
    base::time::Time,
    checks::{BlindSpot, Finding, Level, NODE_CSR_PENDING},
    kinds::Kind,
    machines::{checks::requests::pending_by_signer, kinds::csr::State},
};

#[derive(Template)]
#[template(path = "requests.html")]
pub struct Requests<'a> {
    cluster: &'a Cluster<'a>,
    findings: &'a Findings<'a>,
    rows: Vec<Row<'a>>,
    left_out: usize,
}

#[derive(Default)]
struct Row<'a> {
    /// Empty for requests that are for no node.
    node: &'a str,
    signer: &'a str,
    by_state: BTreeMap<State, usize>,
    oldest_pending: Option<Time>,
    worst: Option<Fault<'a>>,
}

/// A level, with the finding if that is about this row. A node has one finding, whichever of its signers are stuck.
type Fault<'a> = (Level, Option<&'a Finding>);

impl<'a> Requests<'a> {
    pub fn new(cluster: &'a Cluster<'a>, findings: &'a Findings<'a>) -> Self {
        let about_requests =
            cluster.evaluation.verdict.findings.iter().filter(|finding| finding.id().kind == Kind::Csr);
        // The worst come first, and the last one wins.
        let by_name: HashMap<_, _> = about_requests.rev().map(|finding| (finding.id(), finding)).collect();
        let mut rows: BTreeMap<_, Row> = BTreeMap::new();
        for (object, csr) in cluster.view.csrs() {
            let (node, signer) = (csr.node.as_deref().unwrap_or_default(), &*csr.signer);
            let row = rows.entry((node, signer)).or_insert_with(|| Row { node, signer, ..Row::default() });
            *row.by_state.entry(csr.state).or_default() += 1;
            let is_pending = csr.state == State::Pending;
            row.oldest_pending = row.oldest_pending.into_iter().chain(csr.created.filter(|_| is_pending)).min();
            row.note(by_name.get(&object.id).map(|&finding| (finding.level, Some(finding))));
        }
        for (node, signer, fault) in stuck_queues(cluster) {
            rows.entry((node, signer)).and_modify(|row| row.note(Some(fault)));
        }
        let order = |row: &Row| (Reverse(row.tone()), row.oldest_pending.is_none(), row.node.is_empty());
        let mut rows = rows.into_values().sorted_by_key(order).collect_vec();
        let left_out = rows.drain(cluster.room.request_rows.min(rows.len())..).len();
        Self { cluster, findings, rows, left_out }
    }

    fn blind_spots(&self) -> Vec<BlindSpot> {
        BlindSpot::of_kinds(&self.cluster.view, &[Kind::Csr])
    }

    fn anchor(&self, row: &Row) -> String {
        self.cluster.anchors.named("requests", &[row.node, row.signer])
    }

    fn links(&self, row: &Row) -> Vec<Link> {
        row.worst.iter().filter_map(|(_, finding)| *finding).map(|finding| self.findings.short_link(finding)).collect()
    }

    /// `5 pending (the oldest for 64 minutes), 1 issued`.
    fn tally(&self, row: &Row) -> String {
        let part = |(&state, number): (&State, &usize)| {
            let oldest = row.oldest_pending.filter(|_| state == State::Pending);
            let wait = oldest.map(|created| format!(" (the oldest for {})", self.cluster.view.at - created));
            format!("{number} {}{}", <&str>::from(state), wait.unwrap_or_default())
        };
        row.by_state.iter().map(part).join(", ")
    }
}

impl<'a> Row<'a> {
    fn note(&mut self, fault: Option<Fault<'a>>) {
        self.worst = fault.into_iter().chain(self.worst).max_by_key(|(level, _)| *level);
    }

    fn tone(&self) -> Tone {
        self.worst.map_or(Tone::Dormant, |(level, _)| level.into())
    }
}

/// Each node and signer that is stuck, unless the node's finding is ignored.
fn stuck_queues<'a>(cluster: &'a Cluster<'a>) -> Vec<(&'a str, &'a str, Fault<'a>)> {
    let reported = cluster.evaluation.verdict.findings.iter().filter(|finding| finding.check == NODE_CSR_PENDING);
    let reported: HashMap<_, _> = reported.map(|finding| (finding.identifier(), finding)).collect();
    if reported.is_empty() {
        return Vec::new();
    }
    let queues = pending_by_signer(&cluster.view, &cluster.evaluation.setting.policy).into_iter();
    let with_finding = queues.sorted_by_key(|(_, own)| Reverse(own.level)).filter_map(|(signer, mut own)| {
        own.check = NODE_CSR_PENDING;
        Some((signer, own.level, *reported.get(&own.identifier())?))
    });
    let mut taken = HashSet::new();
    let fault = |(signer, level, finding): (_, _, &'a Finding)| {
        (&*finding.id().name, signer, (level, taken.insert(finding.identifier()).then_some(finding)))
    };
    with_finding.map(fault).collect()
}
