//! `explain` as text and JSON.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::{
    dossier::Dossier,
    holders,
    schema::{self, Certificate, Head, Holder},
    text::{BOLD, DIM, Remedies, wrapped, write_basis, write_divider},
};
use crate::{
    base::text::{count, printable, some_of},
    cert::Cert,
    checks::{Finding, ending},
    evaluation::{Evaluation, causes::Causes, lookup::Matches, target::Target},
    graph::Location,
    view::View,
};

/// What fits a screen. The JSON has everything.
const MOST_CERTIFICATES: usize = 3;
const MOST_LINES: usize = 5;
const MOST_FINDINGS: usize = 4;

/// What one cluster has to say to a target.
pub struct Answer<'a> {
    evaluation: &'a Evaluation,
    view: &'a View<'a>,
    matches: Matches<'a>,
    findings: Vec<&'a Finding>,
    ignored: Vec<&'a Finding>,
}

impl<'a> Answer<'a> {
    pub fn new(evaluation: &'a Evaluation, view: &'a View<'a>, target: &Target) -> Self {
        let (verdict, matches) = (&evaluation.verdict, target.find(view, &evaluation.verdict));
        let [findings, ignored] =
            [&verdict.findings, &verdict.ignored].map(|findings| matches.findings(view, findings));
        Self { evaluation, view, matches, findings, ignored }
    }

    pub fn is_empty(&self) -> bool {
        self.matches.certs.is_empty()
            && self.matches.objects.is_empty()
            && self.findings.is_empty()
            && self.ignored.is_empty()
    }
}

pub fn write_text(out: &mut dyn Write, answers: &[Answer]) -> io::Result<()> {
    let is_fleet = answers.len() > 1;
    for Answer { evaluation, view, matches, findings, ignored } in answers.iter().filter(|answer| !answer.is_empty()) {
        if is_fleet {
            write_divider(out, evaluation)?;
        }
        let descendants = view.graph.descendants();
        for cert in matches.certs.iter().take(MOST_CERTIFICATES) {
            write_dossier(out, view, &Dossier::new(view, &descendants, cert))?;
        }
        if let Some(others) = matches.certs.get(MOST_CERTIFICATES..).filter(|others| !others.is_empty()) {
            let names =
                some_of(others.iter().map(|cert| format!("{} ({})", cert.title(), cert.fingerprint())), MOST_LINES);
            writeln!(out, "{}\n", wrapped(&format!("Also: {}", printable(&names)), "", "  "))?;
        }
        if matches.certs.is_empty() && findings.is_empty() {
            for id in matches.objects.iter().unique().take(MOST_LINES) {
                writeln!(out, "{BOLD}{}{BOLD:#} was read, and nothing is wrong with it", printable(&id.to_string()))?;
            }
            for location in matches.locations(view).take(MOST_LINES) {
                write_field(out, "Value", [format!("{}: {}", location.key(), reason_for(view, location))])?;
            }
        }
        let accepted = if ignored.is_empty() { String::new() } else { format!(", and {} ignored", ignored.len()) };
        writeln!(
            out,
            "{BOLD}{}{accepted}{BOLD:#}",
            if findings.is_empty() { "No findings".into() } else { count(findings.len(), "finding") }
        )?;
        Remedies::new(evaluation.shell()).write(out, view, &findings[..findings.len().min(MOST_FINDINGS)])?;
        if findings.len() > MOST_FINDINGS {
            writeln!(out, "  and {} more, which --output json gives", findings.len() - MOST_FINDINGS)?;
        }
        writeln!(out)?;
        write_basis(out, evaluation, view)?;
    }
    Ok(())
}

fn write_dossier(out: &mut dyn Write, view: &View, dossier: &Dossier) -> io::Result<()> {
    let cert = dossier.cert;
    writeln!(out, "{BOLD}{}{BOLD:#} {}", printable(cert.title()), ending(cert, view.at))?;
    let names = some_of(cert.dns_names().map(String::from).chain(cert.ip_addresses.iter().map(ToString::to_string)), 6);
    let key =
        format!("{} {}, signed with {}", <&str>::from(cert.key.algorithm), cert.key.bits, cert.signature_algorithm);
    let signed = some_of(dossier.issued.iter().map(|cert| cert.title()), 4);
    write_field(out, "SHA-256", [hex::encode(cert.sha256)])?;
    write_field(out, "Names", [names])?;
    write_field(out, "Key", [key])?;
    write_field(out, "Role", [dossier.role(view)])?;
    write_field(out, "Renewed by", dossier.renewal(view))?;
    write_field(out, "Chain", tree(view, dossier))?;
    write_field(out, "Held in", capped(dossier.holder_lines(view)))?;
    let is_leaf = !cert.is_ca && dossier.users.is_empty();
    let unknown = is_leaf.then(|| "nothing that rollwatch reads; a pod may mount it".to_owned());
    write_field(out, "Used by", capped(dossier.user_lines().chain(unknown)))?;
    write_field(out, "Signed", [signed])?;
    write_field(out, "Breaks too", capped(dossier.dependent_lines(view)))?;
    writeln!(out)
}

/// The most particular rule that applies to a location.
fn reason_for(view: &View, location: &Location) -> &'static str {
    let of_identity = view.inventory.identity_at(location).map(|identity| identity.renewal.rule.reason);
    let of_bundle = || Some(view.inventory.bundle_at(location)?.keeper?.reason);
    of_identity.or_else(of_bundle).unwrap_or(view.inventory.placement(location).reason)
}

/// From the top down.
fn tree(view: &View, dossier: &Dossier) -> Vec<String> {
    let top = dossier.issuers.last().map_or(dossier.cert, |top| top);
    let unseen = (!top.is_self_issued()).then(|| format!("{}, not in sight", top.issuer.short()));
    let line = |cert: &Cert| {
        format!(
            "{}, {} {}",
            cert.title(),
            if cert.has_expired(view.at) { "expired" } else { "until" },
            cert.not_after.date()
        )
    };
    let names =
        unseen.into_iter().chain(dossier.issuers.iter().rev().map(|issuer| line(issuer))).chain([line(dossier.cert)]);
    names
        .enumerate()
        .map(|(depth, name)| if depth == 0 { name } else { format!("{}└─ {name}", "   ".repeat(depth - 1)) })
        .collect()
}

fn capped(mut lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut shown = lines.by_ref().take(MOST_LINES).collect_vec();
    shown.extend(Some(lines.count()).filter(|more| *more > 0).map(|more| format!("and {more} more")));
    shown
}

/// A field without a value is left out.
fn write_field(out: &mut dyn Write, name: &str, lines: impl IntoIterator<Item = String>) -> io::Result<()> {
    const INDENT: &str = "              ";
    for (position, line) in lines.into_iter().filter(|line| !line.is_empty()).enumerate() {
        let text = wrapped(&printable(&line), INDENT, INDENT);
        writeln!(
            out,
            "  {DIM}{:12}{DIM:#}{}",
            if position == 0 { name } else { "" },
            text.strip_prefix(INDENT).unwrap_or(&text)
        )?;
    }
    Ok(())
}

pub fn write_json(out: &mut dyn Write, answers: &[Answer]) -> io::Result<()> {
    #[derive(Serialize)]
    struct Document<'a> {
        #[serde(flatten)]
        head: Head<'a>,
        certificates: Vec<Entry<'a>>,
        /// Those of the objects that were named.
        values: Vec<Value<'a>>,
        findings: Vec<schema::Finding<'a>>,
        ignored: Vec<schema::Finding<'a>>,
    }
    #[derive(Serialize)]
    struct Entry<'a> {
        #[serde(flatten)]
        certificate: Certificate<'a>,
        holders: Vec<Holder<'a>>,
        role: &'static str,
        rotator: &'static str,
        renewal_due: String,
        renewal_reason: &'static str,
        issuers: Vec<String>,
        issued: Vec<String>,
        used_by: Vec<User<'a>>,
    }
    #[derive(Serialize)]
    struct Value<'a> {
        #[serde(flatten)]
        holder: Holder<'a>,
        standing: &'static str,
        reason: &'static str,
        writer: String,
    }
    #[derive(Serialize)]
    struct User<'a> {
        kind: &'static str,
        namespace: &'a str,
        name: &'a str,
    }
    let documents = answers.iter().map(|Answer { evaluation, view, matches, findings, ignored }| {
        let descendants = view.graph.descendants();
        let entries = matches.certs.iter().map(|&cert| {
            let Dossier { issuers, tracked, users, issued, .. } = Dossier::new(view, &descendants, cert);
            let [issuers, issued] =
                [issuers, issued].map(|certs| certs.iter().map(|cert| hex::encode(cert.sha256)).collect());
            let ids = users.into_iter().map(|user| &user.object.id);
            Entry {
                certificate: cert.into(),
                holders: holders(view.graph, cert).map(Holder::from).collect(),
                role: tracked.map_or("", |tracked| tracked.role.into()),
                rotator: tracked.map_or("", |tracked| tracked.renewal.rule.rotator),
                renewal_due: tracked.and_then(|tracked| tracked.renewal.due).iter().join(""),
                renewal_reason: tracked.map_or("", |tracked| tracked.renewal.rule.reason),
                used_by: ids
                    .map(|id| User { kind: id.kind.name(), namespace: &id.namespace, name: &id.name })
                    .collect(),
                issuers,
                issued,
            }
        });
        let causes =
            Causes::of_findings(view.graph, evaluation.verdict.findings.iter().chain(&evaluation.verdict.ignored));
        let [findings, ignored] = [findings, ignored]
            .map(|list| list.iter().map(|finding| schema::Finding::new(evaluation, view, &causes, finding)).collect());
        let values = matches.locations(view).map(|location| Value {
            holder: location.into(),
            standing: view.inventory.placement(location).standing.into(),
            reason: reason_for(view, location),
            writer: location.object.writer().iter().join(""),
        });
        Document {
            head: Head::new(evaluation, view),
            certificates: entries.collect(),
            values: values.collect(),
            findings,
            ignored,
        }
    });
    schema::write_all(out, &documents.collect_vec())
}
