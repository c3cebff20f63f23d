//! What an endpoint serves, against what it should serve and who should trust it.

use super::{Finding, Level, Policy, SETTLING, expiry::ending, renew::show_served};
use crate::{
    clock::relative,
    text::quoted,
    view::{Slot, Tracked, View},
};

pub(super) fn stale(view: &View, _: &Policy) -> Vec<Finding> {
    // From the store, because two probes of one address can be tied to different Secrets.
    let finding = |slot: Slot| {
        let (id, served) = (slot.object.holder()?.served.as_ref()?.secret.as_ref()?, slot.certs().first()?);
        let secret = view.store.get(id)?.holder()?;
        let is_held = |it: &&Tracked| it.slot.id() == id;
        let wanted =
            secret.tls_certificate().or_else(|| view.inventory.identities().find(is_held).map(|it| &it.cert))?;
        if !served.is_older_than(wanted) || view.as_of("probes") - wanted.not_before <= SETTLING {
            return None;
        }
        let message = format!(
            "{id} was renewed {}, but this still serves the certificate that {}",
            relative(wanted.not_before, view.at),
            ending(served, view)
        );
        let filter = "'.items[] | select(any(.spec.volumes[]?; .secret.secretName == $name)) | .metadata.name'";
        let users = format!(
            "{} -n {} get pods -o json | jq -r --arg name {} {filter}",
            view.cli(),
            quoted(&id.namespace),
            quoted(&id.name)
        );
        Some(
            Finding::about(view, Level::Warning, &slot, served, message)
                .step("Find the pods that mount it, and restart them. That disrupts their connections", users)
                .step("Then confirm", show_served(&slot.id().name, slot.data_key())),
        )
    };
    view.store
        .objects()
        .filter(|it| it.id.kind == crate::kinds::ENDPOINT)
        .flat_map(Slot::all_of)
        .filter_map(finding)
        .collect()
}

pub(super) fn untrusted(view: &View, _: &Policy) -> Vec<Finding> {
    let endpoints = view.inventory.untrusted.chunk_by(|(a, _), (b, _)| a.id() == b.id() && a.key() == b.key());
    let finding = |doubts: &[(Slot, String)]| {
        let (slot, _) = doubts.first()?;
        let (cert, by) =
            (slot.certs().first()?, doubts.iter().map(|(_, by)| by.as_str()).collect::<Vec<_>>().join(" or "));
        let message =
            format!("serves {}, signed by {}, which no CA in {by} vouches for", cert.title(), cert.issuer.short());
        let finding = Finding::about(view, Level::Critical, slot, cert, message).step(
            "See who signed it. If that CA is the right one, it must be added there",
            show_served(&slot.id().name, slot.data_key()),
        );
        let current = "oc -n openshift-config-managed extract configmap/kube-apiserver-server-ca --to=-";
        Some(if slot.id().name.starts_with("api-int.") {
            finding.step("These are the CAs that every node should have", current.into())
        } else {
            finding
        })
    };
    endpoints.filter_map(finding).collect()
}
