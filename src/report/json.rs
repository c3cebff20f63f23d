//! `check --output json` and `/api/v1/report`. Fields may be added; none is ever renamed or removed.

use std::{borrow::Cow, collections::BTreeMap, io};

use serde::{Serialize, Serializer};

use super::{SCHEMA_VERSION, all_slots, holdings};
use crate::{
    cert::Cert,
    checks,
    clock::stamp,
    kinds::Id,
    look::Look,
    view::{Slot, View},
};

#[derive(Serialize)]
struct Report<'a> {
    schema_version: u32,
    at: String,
    cluster: &'a str,
    sources: Vec<Source>,
    findings: Vec<Finding<'a>>,
    ignored: Vec<Finding<'a>>,
    certificates: Vec<Holding<'a>>,
}

#[derive(Serialize)]
pub(super) struct Source {
    name: &'static str,
    state: &'static str,
}

#[derive(Serialize)]
struct Finding<'a> {
    check: &'static str,
    level: &'static str,
    scope: &'static str,
    #[serde(flatten)]
    holder: Holder<'a>,
    message: &'a str,
    remedy: String,
    cause: &'a str,
    labels: BTreeMap<&'a str, &'a str>,
}

#[derive(Serialize)]
struct Holding<'a> {
    #[serde(flatten)]
    certificate: Certificate<'a>,
    #[serde(serialize_with = "as_holders")]
    holders: Vec<&'a Slot>,
}

#[derive(Serialize)]
pub(super) struct Certificate<'a> {
    sha256: String,
    subject: &'a str,
    issuer: &'a str,
    serial: &'a str,
    dns_names: &'a [Box<str>],
    not_before: String,
    not_after: String,
}

#[derive(Serialize)]
pub(super) struct Holder<'a> {
    kind: &'static str,
    namespace: &'a str,
    name: &'a str,
    key: Cow<'a, str>,
}

pub fn write(out: impl io::Write, look: &Look) -> io::Result<()> {
    let view = &look.view();
    let slots = all_slots(view);
    let report = Report {
        schema_version: SCHEMA_VERSION,
        at: stamp(view.at),
        cluster: &look.cluster,
        sources: sources(view),
        findings: look.verdict.findings.iter().map(|it| Finding::new(view, it)).collect(),
        ignored: look.verdict.ignored.iter().map(|it| Finding::new(view, it)).collect(),
        certificates: holdings(view, &slots)
            .into_iter()
            .map(|(cert, holders)| Holding { certificate: cert.into(), holders })
            .collect(),
    };
    line(out, &report)
}

pub(super) fn line(mut out: impl io::Write, document: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut out, document)?;
    writeln!(out)
}

pub(super) fn sources(view: &View) -> Vec<Source> {
    view.store.sources().map(|it| Source { name: it.name(), state: it.state().into() }).collect()
}

fn as_holders<S: Serializer>(slots: &[&Slot], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(slots.iter().map(|&slot| Holder::from(slot)))
}

impl<'a> Finding<'a> {
    fn new(view: &View<'a>, it: &'a checks::Finding) -> Self {
        Self {
            check: it.check,
            level: it.level.into(),
            scope: it.id.scope().into(),
            holder: Holder::new(&it.id, it.key.as_str().into()),
            message: &it.message,
            remedy: it.remedy(),
            cause: &it.cause,
            labels: view.copied_labels(&it.id, view.notes(&it.id)),
        }
    }
}

impl<'a> Holder<'a> {
    fn new(id: &'a Id, key: Cow<'a, str>) -> Self {
        Self { kind: id.kind, namespace: &id.namespace, name: &id.name, key }
    }
}

impl<'a> From<&'a Slot> for Holder<'a> {
    fn from(slot: &'a Slot) -> Self {
        Self::new(slot.id(), slot.key())
    }
}

impl<'a> From<&'a Cert> for Certificate<'a> {
    fn from(cert: &'a Cert) -> Self {
        Self {
            sha256: hex::encode(cert.sha256),
            subject: &cert.subject.text,
            issuer: &cert.issuer.text,
            serial: &cert.serial,
            dns_names: &cert.dns_names,
            not_before: stamp(cert.not_before),
            not_after: stamp(cert.not_after),
        }
    }
}
