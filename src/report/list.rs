//! `list`: the certificates that have series, soonest first.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    sync::Arc,
};

use itertools::Itertools;
use serde::Serialize;

use super::{
    schema::{self, Certificate, Head, Holder},
    summary::place,
    table,
};
use crate::{
    base::{
        text::{cell, printable},
        time::Span,
    },
    evaluation::Evaluation,
    inventory::Tracked,
    platforms::Rule,
    view::View,
};

const COLUMNS: [&str; 20] = [
    "not_after",
    "not_before",
    "renewal_due",
    "role",
    "rotator",
    "scope",
    "kind",
    "namespace",
    "name",
    "key",
    "subject_cn",
    "issuer_cn",
    "dns_names",
    "sha256",
    "key_algorithm",
    "key_bits",
    "signature_algorithm",
    "ip_addresses",
    "serial",
    "writer",
];

/// Which rows to give.
pub struct Wanted {
    pub within: Option<Span>,
    /// Empty for any.
    pub rotators: Vec<String>,
}

impl Wanted {
    /// So that a misspelt rotator does not read as nothing to renew.
    pub fn unmatched(&self, evaluations: &[Arc<Evaluation>]) -> Option<String> {
        if self.rotators.is_empty() {
            return None;
        }
        let of = |evaluation: &Arc<Evaluation>| {
            evaluation.view().inventory.tracked().map(|tracked| tracked.renewal.rule.rotator).unique().collect_vec()
        };
        let present: BTreeSet<_> = evaluations.iter().flat_map(of).chain([Rule::BY_HAND.rotator]).collect();
        let name = printable(self.rotators.iter().find(|name| !present.contains(name.as_str()))?);
        Some(format!("no certificate has the rotator {name}; try {}", present.iter().join(", ")))
    }
}

fn select<'a>(view: &View<'a>, wanted: &'a Wanted) -> impl Iterator<Item = &'a Tracked> + use<'a> {
    let at = view.at;
    view.inventory
        .soonest_first()
        .take_while(move |tracked| wanted.within.is_none_or(|within| tracked.cert.not_after - at <= within))
        .filter(|tracked| {
            wanted.rotators.is_empty() || wanted.rotators.iter().any(|name| name == tracked.renewal.rule.rotator)
        })
}

struct Row<'a> {
    cluster: &'a str,
    left: Span,
    tracked: &'a Tracked,
    labels: BTreeMap<&'a str, &'a str>,
}

/// The rows of all clusters together.
fn merged<'a>(evaluations: &'a [Arc<Evaluation>], wanted: &'a Wanted) -> impl Iterator<Item = Row<'a>> {
    let rows = evaluations.iter().map(move |evaluation| {
        let view = evaluation.view();
        let at = view.at;
        select(&view, wanted).map(move |tracked| {
            let labels = view.copied_labels(&tracked.location.object);
            Row { cluster: &evaluation.setting.cluster, left: tracked.cert.not_after - at, tracked, labels }
        })
    });
    rows.kmerge_by(|a, b| a.tracked.cert.not_after < b.tracked.cert.not_after)
}

/// A column for each copied label that some row has.
fn label_names<'a>(rows: &[Row<'a>]) -> Vec<&'a str> {
    rows.iter().flat_map(|row| row.labels.keys().copied()).sorted().dedup().collect()
}

pub fn write_text(out: &mut dyn Write, evaluations: &[Arc<Evaluation>], wanted: &Wanted) -> io::Result<()> {
    let is_fleet = evaluations.len() > 1;
    let rows = merged(evaluations, wanted).collect_vec();
    let (names, has_writers) =
        (label_names(&rows), rows.iter().any(|row| row.tracked.location.object.writer().is_some()));
    let row = |Row { cluster, left, tracked: Tracked { location, cert, role, renewal }, labels }: &Row| {
        let left = if *left < Span::ZERO { "expired".into() } else { left.to_string() };
        let cells =
            [cert.not_after.date(), left, <&str>::from(role).into(), renewal.rule.rotator.into(), cert.title().into()];
        let labels = names.iter().map(|name| labels.get(name).copied().unwrap_or_default().into());
        let writer = has_writers.then(|| location.object.writer().iter().join(""));
        let start = is_fleet.then(|| cluster.to_string()).into_iter().chain(cells);
        start.chain([place(location.id(), &location.key())]).chain(labels).chain(writer).collect()
    };
    let own =
        ["CLUSTER", "EXPIRES", "LEFT", "ROLE", "ROTATOR", "SUBJECT", "HOLDER"].into_iter().skip(usize::from(!is_fleet));
    let headings = names.iter().map(|name| name.trim_start_matches("label_").to_uppercase()).collect_vec();
    let header = own.chain(headings.iter().map(|name| &**name)).chain(has_writers.then_some("WRITER")).collect_vec();
    table::write(out, &header, &rows.iter().map(row).collect_vec())
}

pub fn write_csv(out: &mut dyn Write, evaluations: &[Arc<Evaluation>], wanted: &Wanted) -> io::Result<()> {
    let is_fleet = evaluations.len() > 1;
    let mut csv = csv::Writer::from_writer(Vec::new());
    let rows = merged(evaluations, wanted).collect_vec();
    let names = label_names(&rows);
    csv.write_record(COLUMNS.into_iter().chain(names.iter().copied()).chain(is_fleet.then_some("cluster")))?;
    for Row { cluster, tracked: Tracked { location, cert, role, renewal }, labels, .. } in rows {
        let id = location.id();
        let cells: [&str; COLUMNS.len()] = [
            &cert.not_after.to_string(),
            &cert.not_before.to_string(),
            &renewal.due.iter().join(""),
            role.into(),
            renewal.rule.rotator,
            location.object.scope.into(),
            id.kind.name(),
            &id.namespace,
            &id.name,
            &location.key(),
            cert.subject.common(),
            cert.issuer.common(),
            &cert.dns_names().join(" "),
            &hex::encode(cert.sha256),
            cert.key.algorithm.into(),
            &cert.key.bits.to_string(),
            &cert.signature_algorithm,
            &cert.ip_addresses.iter().join(" "),
            cert.serial(),
            &location.object.writer().iter().join(""),
        ];
        let labels = names.iter().map(|name| labels.get(name).copied().unwrap_or_default());
        csv.write_record(cells.into_iter().chain(labels).chain(is_fleet.then_some(cluster)).map(cell))?;
    }
    // Through a buffer, because the CSV writer would hide a closed pipe inside its own error.
    out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

pub fn write_json(out: &mut dyn Write, evaluations: &[Arc<Evaluation>], wanted: &Wanted) -> io::Result<()> {
    #[derive(Serialize)]
    struct List<'a> {
        #[serde(flatten)]
        head: Head<'a>,
        certificates: Vec<Entry<'a>>,
    }
    #[derive(Serialize)]
    struct Entry<'a> {
        #[serde(flatten)]
        certificate: Certificate<'a>,
        #[serde(flatten)]
        holder: Holder<'a>,
        scope: &'static str,
        role: &'static str,
        rotator: &'static str,
        renewal_due: String,
        writer: String,
        labels: BTreeMap<&'a str, &'a str>,
    }
    let lists = evaluations.iter().map(|evaluation| {
        let view = evaluation.view();
        let rows = select(&view, wanted).map(|Tracked { location, cert, role, renewal }| Entry {
            certificate: cert.as_ref().into(),
            holder: location.into(),
            scope: location.object.scope.into(),
            role: role.into(),
            rotator: renewal.rule.rotator,
            renewal_due: renewal.due.iter().join(""),
            writer: location.object.writer().iter().join(""),
            labels: view.copied_labels(&location.object),
        });
        List { certificates: rows.collect(), head: Head::new(evaluation, &view) }
    });
    schema::write_all(out, &lists.collect_vec())
}
