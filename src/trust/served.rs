//! What is wrong with a served chain whatever roots its clients have.

use std::sync::Arc;

use super::{Anchored, Called, Known, Purpose, Refusal, Rule, verify};
use crate::{
    cert::{Cert, ancestry},
    graph::{Graph, Location, User},
    inventory::{Inventory, Tracked},
    kinds::{Kind, uses::Use},
};

#[derive(Clone)]
pub enum Flaw {
    WithoutIntermediate,
    /// OpenShift's router verifies a Route's certificate against `caCertificate` alone, if that is given.
    NotUnderRoutesChain,
    Refused(Refusal),
}

pub(super) fn flaws(
    inventory: &Inventory,
    calls: &[Called],
    anchored: &[Anchored],
    known: &mut Known,
) -> Vec<(Location, Flaw)> {
    let graph = &inventory.graph;
    let is_trusted_as_it_is = |identity: &Tracked, user: &User| match user.how() {
        Use::Front(_) => graph
            .appended_by(user)
            .is_some_and(|chain| chain.certs().iter().any(|member| identity.cert.is_issued_by(member))),
        Use::Call(_) => calls
            .binary_search_by_key(&user.index, |called| called.user.index)
            .is_ok_and(|found| calls[found].servers.iter().any(|(_, outcome)| outcome.is_ok())),
        Use::Probe(_) => {
            let own = |checked: &&Anchored| Arc::ptr_eq(&checked.location.object, &user.object);
            // A kubelet sends no chain, and its one client, the API server, has the intermediate in its bundle.
            (identity.location.id().kind == Kind::Endpoint && identity.renewal.rule.is_automatic())
                || anchored.iter().filter(own).map(|checked| checked.outcome.is_ok()).min() == Some(true)
        }
    };
    let mut flaw = |identity: &Tracked| {
        let (location, leaf) = (&identity.location, &identity.cert);
        graph.users_of(location).next()?;
        let is_alone = !leaf.is_ca
            && !leaf.is_self_issued()
            && !location.certs().iter().skip(1).any(|member| leaf.is_issued_by(member));
        let needs_more = || {
            leaf.limits.is_public
                || missing_intermediate(graph, location, leaf).is_some()
                || namesake(graph, location, leaf).is_some()
        };
        let signs_it = |member: &Arc<Cert>| member == leaf || leaf.is_issued_by(member);
        if is_alone && needs_more() && !graph.users_of(location).all(|user| is_trusted_as_it_is(identity, user)) {
            Some(Flaw::WithoutIntermediate)
        } else if graph
            .appended_to(location)
            .any(|chain| !chain.certs().is_empty() && !chain.certs().iter().any(signs_it))
        {
            Some(Flaw::NotUnderRoutesChain)
        } else {
            graph
                .is_fronted(location)
                .then(|| known.refusals.get((leaf, location.certs()), refusal))?
                .map(Flaw::Refused)
        }
    };
    inventory
        .identities()
        .iter()
        .filter_map(|identity| flaw(identity).map(|flaw| (identity.location.clone(), flaw)))
        .collect()
}

/// Takes the top of what is sent for trusted, since the clients' roots are not known.
fn refusal((leaf, sent): (&Arc<Cert>, &[Arc<Cert>])) -> Option<Refusal> {
    if leaf.has_weak_signature() && !leaf.is_self_issued() {
        return Some(Refusal::Broken(leaf.clone(), Rule::WeakSignature));
    }
    // A public CA's chain is sound, and clients take their own way up it, past old cross-certificates.
    let sent = if leaf.limits.is_public { std::slice::from_ref(leaf) } else { sent };
    let top = ancestry(leaf, sent.iter()).pop()?;
    let anchors: Vec<_> = sent.iter().filter(|cert| ***cert == *top || cert.is_self_issued()).cloned().collect();
    // What does not load is CertificateUnreadable's to report.
    let breaks_a_rule = |refusal: &Refusal| !matches!(refusal, Refusal::Unknown | Refusal::Broken(_, Rule::Unparsable));
    verify(leaf, sent, &anchors, Purpose::Server).err().filter(breaks_a_rule)
}

/// Nothing if the issuer is unknown, or is a root, which clients are expected to have.
pub fn missing_intermediate<'a>(graph: &'a Graph, location: &Location, leaf: &'a Cert) -> Option<&'a Arc<Cert>> {
    let signers: Vec<_> = graph.signers_near(leaf, graph.near(&location.id().namespace)).collect();
    let is_root = signers.iter().any(|signer| signer.is_self_issued());
    signers.into_iter().max_by_key(|signer| signer.not_after).filter(|_| !is_root)
}

/// Last year's intermediate.
pub fn namesake<'a>(graph: &'a Graph, location: &'a Location, leaf: &Cert) -> Option<&'a Arc<Cert>> {
    let appended = graph.appended_to(location).flat_map(Location::certs);
    let mut sent = location.certs().iter().skip(1).chain(appended);
    sent.find(|member| member.subject.digest == leaf.issuer.digest && !leaf.is_issued_by(member))
}
