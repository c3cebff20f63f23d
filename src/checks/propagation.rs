//! A renewal that stops on its way: from source to copy, from signer to bundles, from bundles to nodes.

use super::{
    Finding, Level, Policy, SETTLING,
    expiry::{ending, has_expired},
    finding::{daemon_log, on_daemon, on_node},
    renew::{self, ask_operator},
};
use crate::{
    clock::{relative, stamp},
    kinds::{CONFIG_MAP, Facts, Id, SECRET, holder::TLS_KEY, node, pod::Pod},
    platform::signers::{COPIES, Copy, LOAD_BALANCER_SIGNER, SIGNERS, is_rotated},
    view::View,
};

pub(super) fn stale_copies(view: &View, _: &Policy) -> Vec<Finding> {
    let finding = |pair: &Copy| {
        let ((source_id, source), (id, copy)) = (view.tls_certificate(pair.source)?, view.tls_certificate(pair.copy)?);
        if !copy.is_older_than(source) || view.as_of(SECRET.source) - source.not_before <= SETTLING {
            return None;
        }
        let level = if has_expired(copy, view) { Level::Critical } else { Level::Warning };
        let renewed = relative(source.not_before, view.at);
        let message =
            format!("renewed {renewed} at the source, {}; this copy {}", source_id.path(), ending(copy, view));
        let finding = Finding::new(level, id, message).at_key(TLS_KEY).signed_by(view, copy);
        Some(Finding { is_origin: true, ..finding }.steps(renew::copy(view, source_id, id)))
    };
    COPIES.iter().filter_map(finding).collect()
}

pub(super) fn missing_signers(view: &View, _: &Policy) -> Vec<Finding> {
    let mut findings = Vec::new();
    for signer in SIGNERS {
        let Some((signer_id, cert)) = view.tls_certificate(signer.secret) else { continue };
        if view.as_of(CONFIG_MAP.source) - cert.not_before <= SETTLING {
            continue;
        }
        let bundles = signer.bundles().filter_map(|place| view.holder(CONFIG_MAP.name, place));
        // The first bundle that lacks it is where it stopped.
        for (place, (id, bundle)) in
            bundles.filter(|(_, it)| !it.certs().any(|it| it.sha256 == cert.sha256)).enumerate()
        {
            let signed =
                view.inventory.identities().find(|it| it.cert.sha256 != cert.sha256 && it.cert.is_issued_by(cert));
            let (level, effect) = match signed {
                Some(it) => (
                    Level::Critical,
                    format!("it has already signed {}, which this bundle does not trust", it.slot.id().path()),
                ),
                None => (Level::Warning, "it has signed nothing yet".into()),
            };
            let message = format!(
                "lacks the signer {}, issued {}; {effect}",
                signer_id.path(),
                relative(cert.not_before, view.at)
            );
            let key = bundle.values.first().map_or("ca-bundle.crt", |it| &it.key);
            let finding = Finding::new(level, id, message).at_key(key).signed_by(view, cert);
            let mut finding =
                finding.steps([ask_operator(id, "See why the operator that writes this bundle has not added it")]);
            if let Some((namespace, deployment)) = crate::platform::signers::operator_of(&id.namespace, &id.name) {
                let restart = format!("oc -n {namespace} rollout restart deployment/{deployment}");
                finding = finding
                    .step("Have it sync again. The new bundle may restart kubelets or control plane pods", restart);
            }
            findings.push(Finding { is_origin: place == 0, ..finding });
        }
    }
    findings
}

pub(super) fn old_daemons(view: &View, _: &Policy) -> Vec<Finding> {
    let signer = view.tls_certificate(LOAD_BALANCER_SIGNER).filter(|(_, it)| is_rotated(&it.subject.common));
    let Some((_, signer)) = signer else { return Vec::new() };
    let finding = |(_, facts): (&Id, &Facts)| {
        let Facts::Pod(Pod::Daemon { node, started }) = facts else { return None };
        (*started < signer.not_before).then(|| {
            let message = format!(
                "its machine-config-daemon started {}, before the load balancer signer was rotated {} ({}), \
                so it may trust only the old CA",
                relative(*started, view.at),
                relative(signer.not_before, view.at),
                stamp(signer.not_before)
            );
            let finding =
                Finding::new(Level::Warning, &Id::new(node::KIND.name, "", node), message).signed_by(view, signer);
            Finding { is_origin: false, ..finding }.step(
                "Once every bundle has the signer, restart the daemon. This interrupts an update in progress",
                on_daemon("delete", node),
            )
        })
    };
    view.facts().filter_map(finding).collect()
}

pub(super) fn unsynced_nodes(view: &View, _: &Policy) -> Vec<Finding> {
    let current = view
        .facts()
        .find_map(|(_, it)| if let Facts::ControllerConfig { version } = it { Some(&**version) } else { None });
    let Some(current) = current else { return Vec::new() };
    let reporting = || view.nodes.values().filter(|it| !it.node.synced_version.is_empty() && !it.node.is_windows());
    // Versions are opaque, so only equality means anything.
    let level = if reporting().any(|it| it.node.synced_version == current) { Level::Warning } else { Level::Info };
    let lagging = reporting().filter(|it| it.node.is_ready && it.node.is_done() && it.node.synced_version != current);
    lagging
        .map(|it| {
            let (name, synced) = (&*it.id.name, &it.node.synced_version);
            let message = format!(
                "its daemon last synced certificates from ControllerConfig version {synced}; \
                the current one is {current}"
            );
            let try_it = on_node(name, "oc --kubeconfig /var/lib/kubelet/kubeconfig get --raw /version");
            Finding::new(level, it.id, message)
                .steps([daemon_log(name)])
                .step("On x509 errors, see whether the kubeconfig on disk works", try_it)
                .step("If it does, only the running daemon is behind. Restart it", on_daemon("delete", name))
        })
        .collect()
}
