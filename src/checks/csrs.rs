//! Certificate requests that nobody approves, or nobody signs.

use std::collections::BTreeMap;

use super::{
    Finding, Level, Policy,
    finding::{command, control_plane_logs},
};
use crate::{
    clock::{MINUTE, Seconds, Time, relative, span},
    kinds::{
        Id,
        csr::{Csr, KIND, State},
        node,
    },
    text::{count, quoted},
    view::View,
};

/// A kubelet that is still waiting files a new request every 15 minutes.
const STILL_ASKING: Seconds = 20 * MINUTE;

struct Request<'a> {
    id: &'a Id,
    csr: &'a Csr,
    created: Time,
}

pub(super) fn pending(view: &View, policy: &Policy) -> Vec<Finding> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &(id, csr) in &view.csrs {
        if let (Some(node), Some(created)) = (&csr.node, csr.created) {
            groups.entry((&**node, &*csr.signer)).or_default().push(Request { id, csr, created });
        }
    }
    groups.iter().filter_map(|((node, _), requests)| stuck(view, policy, node, requests)).collect()
}

/// Pending requests outlive a repair by a day, so "any pending" would page for that day.
fn stuck(view: &View, policy: &Policy, name: &str, requests: &[Request]) -> Option<Finding> {
    let (now, node) = (view.as_of(KIND.source), view.node(name));
    let issued = requests.iter().filter(|it| it.csr.state == State::Issued).max_by_key(|it| it.created);
    let waiting = || {
        requests
            .iter()
            .filter(|it| it.csr.state == State::Pending && issued.is_none_or(|last| it.created > last.created))
    };
    let (oldest, newest) = (waiting().min_by_key(|it| it.created)?, waiting().max_by_key(|it| it.created)?);
    // A kubelet renews with as little as a tenth left, so short certificates leave no time for the usual wait.
    let patience =
        issued.and_then(|it| it.csr.lifetime).map_or(policy.pending_after, |it| policy.pending_after.min(it / 10));
    let down_since = node.and_then(|it| it.not_ready_since).filter(|since| *since <= newest.created + STILL_ASKING);
    if now - oldest.created < patience || (now - newest.created >= STILL_ASKING && down_since.is_none()) {
        return None;
    }
    let is_locked_out = node.is_some() && waiting().any(|it| it.csr.is_bootstrap);
    let mut message = format!(
        "{} to {} pending, the oldest for {} and the newest for {}",
        count(waiting().count(), "request"),
        newest.csr.signer,
        span(now - oldest.created),
        span(now - newest.created)
    );
    if is_locked_out {
        message += "; its kubelet has lost its client certificate, \
            and nothing approves a bootstrap request for a Node that exists";
    } else if node.is_none() && view.sees(node::KIND.source) {
        message += "; no Node has this name yet";
    }
    if let Some(since) = down_since {
        message += &format!("; it stopped being Ready {}", relative(since, view.at));
    }
    let (cli, target) = (view.cli(), quoted(&format!("csr/{}", newest.id.name)));
    let approve = format!("{} certificate approve {target}", if cli == "oc" { "oc adm" } else { cli });
    let level = if is_locked_out { Level::Critical } else { Level::Warning };
    Some(
        Finding::new(level, &Id::new(node::KIND.name, "", name), message)
            .step(
                "Check that the requester, subject and addresses belong to this node",
                format!("{cli} describe {target}"),
            )
            .step("Only then approve it. A serving request follows a client one", approve),
    )
}

pub(super) fn not_issued(view: &View, policy: &Policy) -> Vec<Finding> {
    let now = view.as_of(KIND.source);
    let finding = |&(id, csr): &(&Id, &Csr)| {
        let approved = csr.approved.filter(|it| csr.state == State::Approved && now - it >= policy.pending_after)?;
        let message = format!("approved {}, but {} has not issued it", relative(approved, view.at), csr.signer);
        let finding = Finding::new(Level::Warning, id, message).caused_by(&csr.signer);
        if csr.signer.starts_with("kubernetes.io/") {
            let logs = control_plane_logs(view.cli() == "oc", "kube-controller-manager");
            return Some(finding.step("The controller manager signs these. Read its log", logs));
        }
        let deployments = format!("{} get deployments -A", view.cli());
        Some(
            finding
                .step("Find the controller of this signer, which is not running or lacks rights", deployments)
                .step("If it is gone for good, remove the request", command(view, "delete", id)),
        )
    };
    view.csrs.iter().filter_map(finding).collect()
}
