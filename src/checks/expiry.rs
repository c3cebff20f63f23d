//! Certificates and the calendar. Thresholds are shares of the lifetime as well as days, because a healthy cluster
//! always has certificates with under 30 days left.

use super::{
    Finding, Level, Policy, SETTLING,
    finding::logs_of,
    ignore::spokesman,
    renew::{self, edit},
};
use crate::{
    cert::Cert,
    clock::{DAY, Time, relative, span, stamp},
    platform::{
        holders::PROFILING_CERT,
        is_operators,
        rotators::grace,
        signers::{operator_of, source_of},
    },
    view::{Slot, Tracked, View},
};

/// Something whose end breaks its holder.
pub struct Deadline<'a> {
    pub slot: &'a Slot,
    pub cert: &'a Cert,
    pub subject: Subject<'a>,
}

pub enum Subject<'a> {
    Identity(&'a Tracked),
    ChainLink { replaced_by: Option<Time> },
    Bundle,
}

pub fn deadlines<'a>(view: &View<'a>, policy: &Policy) -> impl Iterator<Item = Deadline<'a>> {
    let identities = judged(view).map(|it| Deadline { slot: &it.slot, cert: &it.cert, subject: Subject::Identity(it) });
    let links = view.inventory.chain_links.iter().map(|it| Deadline {
        slot: &it.slot,
        cert: &it.cert,
        subject: Subject::ChainLink { replaced_by: it.replaced_by },
    });
    let bundles = view.inventory.bundles.iter().map(|(twins, cert)| Deadline {
        slot: spokesman(twins, view, policy),
        cert,
        subject: Subject::Bundle,
    });
    identities.chain(links).chain(bundles)
}

pub(super) fn expired(view: &View, policy: &Policy) -> Vec<Finding> {
    deadlines(view, policy)
        .filter(|it| has_expired(it.cert, view))
        .map(|it| it.finding(view, Level::Critical))
        .collect()
}

pub(super) fn expiring(view: &View, policy: &Policy) -> Vec<Finding> {
    let is_left_to_rotator = |it: &Deadline| match it.subject {
        Subject::Identity(identity) => identity.renewal.due.is_some(),
        Subject::ChainLink { replaced_by } => replaced_by.is_some_and(|due| due < it.cert.not_after),
        // A signer is replaced just as its bundles start to count as expiring, and takes minutes to reach them. Any
        // member counts, since a successor can end before the signer that it replaced.
        Subject::Bundle => {
            let is_fresh = |cert: &Cert| view.at <= cert.after_percent(80) + grace(cert) + SETTLING;
            is_operators(&it.slot.id().namespace) && it.slot.certs().iter().any(|cert| is_fresh(cert))
        }
    };
    deadlines(view, policy)
        .filter(|it| {
            is_near_end(it.slot, it.cert, view, policy) && !has_expired(it.cert, view) && !is_left_to_rotator(it)
        })
        .map(|it| it.finding(view, urgency(it.cert, view, policy)))
        .collect()
}

pub(super) fn overdue(view: &View, policy: &Policy) -> Vec<Finding> {
    let finding = |it: &Tracked| {
        let due = it.renewal.due.filter(|due| view.at > due + grace(&it.cert) && !has_expired(&it.cert, view))?;
        let (title, rotator): (_, &str) = (it.cert.title(), it.renewal.rotator.into());
        let message = format!(
            "{title} was due for renewal by {rotator} {}, and {}",
            relative(due, view.at),
            ending(&it.cert, view)
        );
        Some(
            Finding::about(view, urgency(&it.cert, view, policy), &it.slot, &it.cert, message)
                .steps(renew::identity(view, it)),
        )
    };
    // The controller manager's copy of the CSR signer is five minutes late on purpose.
    let is_being_copied = |it: &&Tracked| {
        let source =
            source_of(&it.slot.id().namespace, &it.slot.id().name).and_then(|place| view.tls_certificate(place));
        source.is_some_and(|(_, source)| it.cert.is_older_than(source) && view.at - source.not_before <= SETTLING)
    };
    judged(view).filter(|it| !is_being_copied(it)).filter_map(finding).collect()
}

pub(super) fn bundle_member(view: &View, policy: &Policy) -> Vec<Finding> {
    let mut findings = Vec::new();
    for slot in view.inventory.admin_bundles.iter().map(|it| spokesman(it, view, policy)) {
        let is_ending = |cert: &Cert| is_near_end(slot, cert, view, policy);
        // When the last member is ending too, the finding about the whole bundle says it better.
        if !slot.certs().iter().any(|it| is_ending(it)) || slot.last_to_expire().is_some_and(|it| is_ending(it)) {
            continue;
        }
        for cert in slot.unsucceeded().filter(|it| is_ending(it) && !view.inventory.has_due_time(it)) {
            let level = if view.at - cert.not_after >= 7 * DAY { Level::Info } else { Level::Warning };
            let message = format!("{} {}, and this bundle has no successor to it", cert.title(), ending(cert, view));
            let steps = edit(
                view,
                slot,
                "Save the bundle with its successor added, or without it if nothing uses it, as new.pem, then",
            );
            findings.push(Finding::about(view, level, slot, cert, message).steps(steps));
        }
    }
    findings
}

pub(super) fn not_yet_valid(view: &View, _: &Policy) -> Vec<Finding> {
    let finding = |it: &Tracked| {
        let start = it.cert.not_before;
        let message = format!(
            "{} is not valid until {}, {}: a clock is wrong",
            it.cert.title(),
            stamp(start),
            relative(start, view.at)
        );
        let compare = format!(
            "date -u; {} -n kube-node-lease get leases -o custom-columns=NODE:.metadata.name,CLOCK:.spec.renewTime",
            view.cli()
        );
        Finding::about(view, Level::Warning, &it.slot, &it.cert, message)
            .step("Compare this clock with that of each node", compare)
    };
    judged(view).filter(|it| it.cert.not_before > view.moment.latest + SETTLING).map(finding).collect()
}

pub(super) fn rotation_approaching(view: &View, _: &Policy) -> Vec<Finding> {
    let finding = |it: &Tracked| {
        let due = it.renewal.due.filter(|due| (due - 30 * DAY..=due + grace(&it.cert)).contains(&view.at))?;
        let (title, life) = (it.cert.title(), span(it.cert.lifetime()));
        let message =
            format!("{title} lasts {life} and is due for rotation {} ({})", relative(due, view.at), stamp(due));
        let finding = Finding::about(view, Level::Info, &it.slot, &it.cert, message);
        let operator = operator_of(&it.slot.id().namespace, &it.slot.id().name);
        let health = operator
            .map_or_else(|| format!("{} get nodes", view.cli()), |it| format!("oc get nodes,mcp; {}", logs_of(it)));
        Some(finding.step("Have every node up on that day: one that is down can miss the new CA", health))
    };
    judged(view).filter(|it| it.is_long_signer()).filter_map(finding).collect()
}

impl Deadline<'_> {
    fn finding(&self, view: &View, level: Level) -> Finding {
        let Self { slot, cert, subject } = self;
        let (title, ending) = (cert.title(), ending(cert, view));
        let (message, steps) = match subject {
            Subject::Identity(identity) => (format!("{title} {ending}"), renew::identity(view, identity)),
            Subject::ChainLink { .. } => (
                format!("{title}, which is in this chain, {ending}, before the certificate that it vouches for"),
                edit(view, slot, "Save the certificate with the current chain of its issuer as new.pem, then"),
            ),
            Subject::Bundle if slot.certs().len() == 1 => {
                (format!("{title}, the only CA here, {ending}"), renew::bundle(view, slot))
            }
            Subject::Bundle => (
                format!("{title}, the last of the {} CAs here, {ending}", slot.certs().len()),
                renew::bundle(view, slot),
            ),
        };
        let finding = Finding::about(view, level, slot, cert, message).steps(steps);
        Finding { is_origin: finding.is_origin && matches!(subject, Subject::Identity(_)), ..finding }
    }
}

fn judged<'a>(view: &View<'a>) -> impl Iterator<Item = &'a Tracked> + use<'a> {
    view.inventory.identities().filter(|it| !it.slot.id().is_at(PROFILING_CERT))
}

/// A certificate is still valid in the second of its notAfter.
pub(super) fn has_expired(cert: &Cert, view: &View) -> bool {
    view.at > cert.not_after
}

fn is_near_end(slot: &Slot, cert: &Cert, view: &View, policy: &Policy) -> bool {
    let own = slot.object.notes.as_ref().and_then(|it| it.warn_before);
    cert.not_after - view.at < own.unwrap_or(policy.warn_before.min(cert.lifetime() / 5))
}

fn urgency(cert: &Cert, view: &View, policy: &Policy) -> Level {
    if cert.not_after - view.at < policy.critical_before.min(cert.lifetime() / 10) {
        Level::Critical
    } else {
        Level::Warning
    }
}

pub(super) fn ending(cert: &Cert, view: &View) -> String {
    let verb = if has_expired(cert, view) { "expired" } else { "expires" };
    format!("{verb} {} ({})", relative(cert.not_after, view.at), stamp(cert.not_after))
}
