//! `list`: the certificates that have series, soonest first.

use std::io::{self, Write};

use serde::Serialize;

use super::{
    SCHEMA_VERSION,
    json::{self, Certificate, Holder},
    summary::place,
    table,
};
use crate::{
    clock::{Seconds, date, span, stamp},
    text::cell,
    view::{Tracked, View},
};

pub fn select<'a>(view: &View<'a>, within: Option<Seconds>) -> &'a [Tracked] {
    let tracked = &view.inventory.tracked;
    &tracked[..tracked.partition_point(|it| within.is_none_or(|within| it.cert.not_after - view.at <= within))]
}

pub fn write_text(out: &mut impl Write, view: &View, rows: &[Tracked]) -> io::Result<()> {
    let row = |Tracked { slot, cert, role, renewal }: &Tracked| {
        let left = if view.at > cert.not_after { "expired".into() } else { span(cert.not_after - view.at) };
        let (role, rotator): (&str, &str) = (role.into(), renewal.rotator.into());
        [date(cert.not_after), left, role.into(), rotator.into(), cert.title().into(), place(slot.id(), &slot.key())]
    };
    table::write(
        out,
        ["EXPIRES", "LEFT", "ROLE", "ROTATOR", "SUBJECT", "HOLDER"],
        &rows.iter().map(row).collect::<Vec<_>>(),
    )
}

pub fn write_csv(out: &mut impl Write, rows: &[Tracked]) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record([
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
    ])?;
    for Tracked { slot, cert, role, renewal } in rows {
        let (id, due) = (slot.id(), renewal.due.map(stamp).unwrap_or_default());
        let cells: [&str; 14] = [
            &stamp(cert.not_after),
            &stamp(cert.not_before),
            &due,
            role.into(),
            renewal.rotator.into(),
            id.scope().into(),
            id.kind,
            &id.namespace,
            &id.name,
            &slot.key(),
            &cert.subject.common,
            &cert.issuer.common,
            &cert.dns_names.join(" "),
            &hex::encode(cert.sha256),
        ];
        csv.write_record(cells.map(cell))?;
    }
    // Through a buffer, because the CSV writer would hide a closed pipe inside its own error.
    out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

pub fn write_json(out: &mut impl Write, cluster: &str, view: &View, rows: &[Tracked]) -> io::Result<()> {
    #[derive(Serialize)]
    struct List<'a> {
        schema_version: u32,
        at: String,
        cluster: &'a str,
        sources: Vec<json::Source>,
        certificates: Vec<Row<'a>>,
    }
    #[derive(Serialize)]
    struct Row<'a> {
        #[serde(flatten)]
        certificate: Certificate<'a>,
        #[serde(flatten)]
        holder: Holder<'a>,
        scope: &'static str,
        role: &'static str,
        rotator: &'static str,
        renewal_due: String,
    }
    let certificates = rows.iter().map(|Tracked { slot, cert, role, renewal }| Row {
        certificate: cert.as_ref().into(),
        holder: slot.into(),
        scope: slot.id().scope().into(),
        role: role.into(),
        rotator: renewal.rotator.into(),
        renewal_due: renewal.due.map(stamp).unwrap_or_default(),
    });
    let (at, sources) = (stamp(view.at), json::sources(view));
    json::line(
        out,
        &List { schema_version: SCHEMA_VERSION, at, cluster, sources, certificates: certificates.collect() },
    )
}
