//! A served certificate that is sent without its intermediate.

use std::sync::Arc;

use super::{Advice, Finding, Level, Policy, endpoints::anchors, hooks};
use crate::{
    cert::{Cert, trust},
    graph::{Location, User},
    inventory::Tracked,
    kinds::{Kind, uses::Use},
    remedy::trust::{save_authority, send_intermediate},
    view::View,
};

pub(super) fn broken(view: &View, _: &Policy) -> Vec<Finding> {
    let mut served: Vec<_> = view.graph.users().iter().flat_map(|user| view.graph.used_by(user)).collect();
    served.sort_unstable_by_key(|location| location.index);
    served.dedup_by_key(|location| location.index);
    let finding = |identity: &Tracked| {
        let (location, leaf) = (&identity.location, &identity.cert);
        let is_broken = !leaf.is_ca
            && !leaf.is_self_issued()
            && !location.certs().iter().skip(1).any(|member| leaf.is_issued_by(member))
            && (missing_intermediate(view, location, leaf).is_some() || namesake(view, location, leaf).is_some())
            && !is_trusted_as_it_is(view, identity);
        is_broken.then(|| Finding::about(Level::Warning, location, leaf, words).standing_alone())
    };
    served.into_iter().filter_map(|location| view.inventory.identity_at(location)).filter_map(finding).collect()
}

/// Nothing if the issuer is unknown, or is a root, which clients are expected to have.
fn missing_intermediate<'a>(view: &View<'a>, location: &Location, leaf: &'a Cert) -> Option<&'a Arc<Cert>> {
    let signers: Vec<_> = view.graph.signers_near(leaf, view.graph.near(&location.id().namespace)).collect();
    let is_root = signers.iter().any(|signer| signer.is_self_issued());
    signers.into_iter().max_by_key(|signer| signer.not_after).filter(|_| !is_root)
}

/// Last year's intermediate.
fn namesake<'a>(view: &View<'a>, location: &'a Location, leaf: &Cert) -> Option<&'a Arc<Cert>> {
    let appended = view.graph.appended_to(location).flat_map(Location::certs);
    let mut sent = location.certs().iter().skip(1).chain(appended);
    sent.find(|member| member.subject.digest == leaf.issuer.digest && !leaf.is_issued_by(member))
}

fn is_trusted_as_it_is(view: &View, identity: &Tracked) -> bool {
    let verifies = |user: &User| match user.how() {
        Use::Front(_) => {
            let appended = view.graph.appended_by(user).map_or(&[][..], Location::certs);
            appended.iter().any(|member| identity.cert.is_issued_by(member))
        }
        Use::Call(call) => hooks::is_verified(view, user, call),
        Use::Probe(served) => {
            let mut bundles = anchors(view, served).peekable();
            // A kubelet sends no chain, and its one client, the API server, has the intermediate in its bundle.
            let is_internal = identity.location.id().kind == Kind::Endpoint && identity.renewal.rule.is_automatic();
            is_internal
                || (bundles.peek().is_some() && bundles.all(|(_, anchors)| trust::is_trusted(&served.chain, &anchors)))
        }
    };
    view.graph.users_of(&identity.location).all(verifies)
}

fn words(view: &View, location: &Location, leaf: &Cert) -> Advice {
    let near = view.graph.near(&location.id().namespace);
    let intermediate = missing_intermediate(view, location, leaf);
    let holder = intermediate.and_then(|cert| {
        view.graph.holders_near(cert, near).find_map(|holder| Some((holder, save_authority(holder, cert)?)))
    });
    let mut message = format!("{} is served without its intermediate {}", leaf.title(), leaf.issuer.short());
    if namesake(view, location, leaf).is_some() {
        message += "; the one of that name in this chain has another key";
    }
    if let Some((holder, _)) = &holder {
        message += &format!("; {} has it", holder.id());
    }
    let is_saved = holder.is_some();
    let append = send_intermediate(location, intermediate.filter(|_| is_saved).map(|cert| &**cert));
    Advice::new(message, holder.map(|(_, save)| save).into_iter().chain(append))
}
