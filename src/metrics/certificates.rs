//! The series that tenants can multiply, certificates and findings, and the limit on them.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use itertools::Itertools;

use super::{
    catalogue::*,
    writer::{Writer, word},
};
use crate::{
    checks::{Finding, Verdict},
    kinds::Id,
    platform::Scope,
    text::{distinct_label, label},
    view::{Tracked, View},
};

pub fn write(out: &mut Writer, view: &View, verdict: &Verdict, limit: usize) -> fmt::Result {
    // The worst findings come first, then the certificates that expire soonest.
    let mut room = Room { limit, namespaces: BTreeMap::new() };
    let findings = verdict.findings.iter().filter(|it| room.admits(&it.id, 1));
    let findings =
        findings.map(|it| (finding_labels(it), view.copied_labels(&it.id, view.notes(&it.id)))).collect_vec();
    let tracked =
        view.inventory.tracked.iter().filter(|it| room.admits(it.slot.id(), 3 + usize::from(it.renewal.due.is_some())));
    let rows = tracked
        .map(|it| (it, (certificate_labels(it), view.copied_labels(it.slot.id(), it.slot.object.notes.as_deref()))))
        .collect_vec();

    out.family(EXPIRES_IN, rows.iter().map(|(it, labels)| (labels, it.cert.not_after - view.at)))?;
    out.family(NOT_AFTER, rows.iter().map(|(it, labels)| (labels, it.cert.not_after)))?;
    out.family(NOT_BEFORE, rows.iter().map(|(it, labels)| (labels, it.cert.not_before)))?;
    out.family(RENEWAL_DUE, rows.iter().filter_map(|(it, labels)| Some((labels, it.renewal.due?))))?;
    out.family(FINDING, findings.iter().map(|labels| (labels, 1)))?;
    let dropped = room.namespaces.iter().filter(|(_, it)| it.dropped > 0);
    out.family(DROPPED, dropped.map(|(namespace, it)| ([distinct_label(namespace)], it.dropped)))
}

struct Room<'a> {
    limit: usize,
    namespaces: BTreeMap<&'a str, Tally>,
}

#[derive(Default)]
struct Tally {
    written: usize,
    dropped: usize,
}

impl<'a> Room<'a> {
    fn admits(&mut self, id: &'a Id, series: usize) -> bool {
        if id.scope() == Scope::Platform {
            return true;
        }
        let tally = self.namespaces.entry(&id.namespace).or_default();
        let fits = tally.dropped == 0 && tally.written + series <= self.limit;
        *(if fits { &mut tally.written } else { &mut tally.dropped }) += series;
        fits
    }
}

fn certificate_labels(Tracked { slot, cert, role, renewal }: &Tracked) -> [Cow<'_, str>; 10] {
    let key = match slot.key() {
        Cow::Borrowed(key) => distinct_label(key),
        Cow::Owned(key) => distinct_label(&key).into_owned().into(),
    };
    let [scope, kind, namespace, name] = place(slot.id());
    let (subject, issuer) = (label(&cert.subject.common).into(), label(&cert.issuer.common).into());
    [scope, kind, namespace, name, key, subject, issuer, cert.fingerprint().into(), word(role), word(renewal.rotator)]
}

fn finding_labels(finding: &Finding) -> [Cow<'_, str>; 7] {
    let [scope, kind, namespace, name] = place(&finding.id);
    [finding.check.into(), word(finding.level), scope, kind, namespace, name, distinct_label(&finding.key)]
}

fn place(id: &Id) -> [Cow<'_, str>; 4] {
    [word(id.scope()), id.kind.into(), distinct_label(&id.namespace), distinct_label(&id.name)]
}
