//! The pieces that every JSON output shares. A field that is renamed or removed needs a changelog entry.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io::{self, Write},
    net::IpAddr,
};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::{
    base::{text::is_hidden, time::Time},
    cert::Cert,
    checks,
    evaluation::{Evaluation, causes::Causes},
    graph::Location,
    kinds::Id,
    view::View,
};

const SCHEMA_VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Head<'a> {
    schema_version: u32,
    at: Time,
    cluster: &'a str,
    verdict: &'static str,
    coverage: &'static str,
    sources: Vec<Source>,
    /// By the name of the option.
    filters: BTreeMap<&'a str, &'a [String]>,
}

#[derive(Serialize)]
struct Source {
    name: &'static str,
    state: &'static str,
}

#[derive(Serialize)]
pub struct Certificate<'a> {
    sha256: String,
    subject: &'a str,
    issuer: &'a str,
    serial: &'a str,
    dns_names: Vec<&'a str>,
    not_before: Time,
    not_after: Time,
    key_algorithm: &'static str,
    key_bits: u32,
    signature_algorithm: &'a str,
    ip_addresses: &'a [IpAddr],
}

#[derive(Serialize)]
pub struct Holder<'a> {
    kind: &'static str,
    namespace: &'a str,
    name: &'a str,
    key: Cow<'a, str>,
}

#[derive(Serialize)]
pub struct Finding<'a> {
    /// The same for as long as the check holds for this object and key.
    id: String,
    /// When it began, or for an expiry the end. Empty if that is not known.
    since: String,
    check: &'static str,
    level: &'static str,
    scope: &'static str,
    #[serde(flatten)]
    holder: Holder<'a>,
    message: String,
    remedy: String,
    cause: Cow<'a, str>,
    labels: BTreeMap<&'a str, &'a str>,
    /// The identical bundles that this finding stands for as well.
    copies: Vec<Holder<'a>>,
}

/// A list that is made as it is written, so that it is never in memory whole.
pub struct Streamed<Items>(pub Items);

impl<Items: Fn() -> List, List: IntoIterator<Item: Serialize>> Serialize for Streamed<Items> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0())
    }
}

/// One cluster's document as it is, or those of several in a list.
pub fn write_all<Document: Serialize>(out: &mut dyn Write, documents: &[Document]) -> io::Result<()> {
    #[derive(Serialize)]
    struct Fleet<'a, Document> {
        schema_version: u32,
        clusters: &'a [Document],
    }
    let mut json = serde_json::Serializer::with_formatter(&mut *out, ForTerminals);
    match documents {
        [only] => only.serialize(&mut json)?,
        clusters => Fleet { schema_version: SCHEMA_VERSION, clusters }.serialize(&mut json)?,
    }
    writeln!(out)
}

/// JSON escapes only the ASCII controls. This escapes the other characters that a terminal acts on as well.
struct ForTerminals;

impl Formatter for ForTerminals {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        let mut written = 0;
        for (position, hidden) in fragment.match_indices(is_hidden) {
            out.write_all(&fragment.as_bytes()[written..position])?;
            hidden.encode_utf16().try_for_each(|unit| write!(out, "\\u{unit:04x}"))?;
            written = position + hidden.len();
        }
        out.write_all(&fragment.as_bytes()[written..])
    }
}

impl<'a> Head<'a> {
    pub fn new(evaluation: &'a Evaluation, view: &View) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            at: view.at,
            cluster: &evaluation.setting.cluster,
            verdict: evaluation.verdict.word().into(),
            coverage: evaluation.verdict.coverage.extent.into(),
            sources: view
                .store
                .sources()
                .map(|feeds| Source { name: feeds.source().name(), state: feeds.state().into() })
                .collect(),
            filters: evaluation.setting.policy.filters.iter().map(|filter| (filter.option, &*filter.values)).collect(),
        }
    }
}

impl<'a> Finding<'a> {
    pub fn new(evaluation: &Evaluation, view: &'a View, causes: &Causes<'a>, finding: &'a checks::Finding) -> Self {
        let advice = finding.advice(view);
        Self {
            id: finding.identifier(),
            since: finding.timing.map(|timing| timing.time().to_string()).unwrap_or_default(),
            check: finding.check,
            level: finding.level.into(),
            scope: finding.object().scope.into(),
            holder: Holder::new(finding.id(), finding.key()),
            remedy: evaluation.shell().script(&advice.steps),
            message: advice.message,
            cause: causes.of_finding(finding),
            labels: view.copied_labels(finding.object()),
            copies: finding.copies.iter().map(Holder::from).collect(),
        }
    }
}

impl<'a> Holder<'a> {
    pub fn new(id: &'a Id, key: Cow<'a, str>) -> Self {
        Self { kind: id.kind.name(), namespace: &id.namespace, name: &id.name, key }
    }
}

impl<'a> From<&'a Location> for Holder<'a> {
    fn from(location: &'a Location) -> Self {
        Self::new(location.id(), location.key())
    }
}

impl<'a> From<&'a Cert> for Certificate<'a> {
    fn from(cert: &'a Cert) -> Self {
        Self {
            sha256: hex::encode(cert.sha256),
            subject: cert.subject.text(),
            issuer: cert.issuer.text(),
            serial: cert.serial(),
            dns_names: cert.dns_names().collect(),
            not_before: cert.not_before,
            not_after: cert.not_after,
            key_algorithm: cert.key.algorithm.into(),
            key_bits: cert.key.bits,
            signature_algorithm: &cert.signature_algorithm,
            ip_addresses: &cert.ip_addresses,
        }
    }
}
