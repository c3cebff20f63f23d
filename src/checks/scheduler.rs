//! A scheduler that has stopped. Monitoring's own pods are then Pending too.

use super::{
    Finding, Level, Policy,
    expiry::{ending, has_expired},
    finding::control_plane_logs,
};
use crate::{
    clock::{MINUTE, Seconds, relative, stamp},
    kinds::{CONFIG_MAP, Facts, lease, pod},
    platform::{SCHEDULER, signers::SCHEDULER_CLIENT},
    text::count,
    view::View,
};

/// Longer than a handover or a single node's reboot. The record's own duration drops to a second on a clean release.
const SILENCE: Seconds = 5 * MINUTE;

pub(super) fn stalled(view: &View, _: &Policy) -> Vec<Finding> {
    // An upgrade leaves the ConfigMap lock behind, so it proves nothing when a Lease may have replaced it.
    let may_use_lease = view.store.state(lease::KIND.source).is_blind()
        || view.nodes.values().any(|it| it.node.kubelet_minor >= Some(26));
    let records =
        view.facts().filter_map(|(id, facts)| if let Facts::Leader(it) = facts { Some((id, it)) } else { None });
    let newest =
        records.filter(|(id, _)| id.kind != CONFIG_MAP.name || !may_use_lease).max_by_key(|(_, it)| it.renewed);
    let Some((id, leader)) = newest else { return Vec::new() };
    let source = if id.kind == CONFIG_MAP.name { CONFIG_MAP.source } else { lease::KIND.source };
    if view.as_of(source) - leader.renewed <= SILENCE {
        return Vec::new();
    }
    let by = if leader.holder.is_empty() { String::new() } else { format!(" by {}", leader.holder) };
    let mut message = format!(
        "last renewed {} ({}){by}; {}",
        relative(leader.renewed, view.at),
        stamp(leader.renewed),
        waiting_pods(view)
    );
    let client = view.tls_certificate(SCHEDULER_CLIENT).map(|(_, cert)| cert).filter(|it| has_expired(it, view));
    if let Some(cert) = client {
        message += &format!("; its client certificate {}", ending(cert, view));
    }
    let logs = control_plane_logs(&*id.namespace == SCHEDULER, "kube-scheduler");
    let finding = Finding::new(Level::Critical, id, message)
        .step("Read its log. Unauthorized means that its client certificate has expired", logs);
    vec![match client {
        Some(cert) => finding.signed_by(view, cert),
        None => finding,
    }]
}

fn waiting_pods(view: &View) -> String {
    if !view.sees(pod::KIND.source) {
        return "pods were not read".into();
    }
    let is_waiting =
        |facts: &Facts| matches!(facts, Facts::Pod(pod::Pod::Unscheduled { created }) if view.at - created > SILENCE);
    format!("{} that no scheduler has seen", count(view.facts().filter(|(_, it)| is_waiting(it)).count(), "pod"))
}
