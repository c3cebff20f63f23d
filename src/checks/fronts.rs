//! Hosts, the Secrets that an Ingress, Gateway, Route or the like names for them, and its controller's word on it.

use itertools::Itertools;

use super::{Advice, Finding, Level, Policy, endpoints, issuances::PATIENCE, quote, wire};
use crate::{
    base::text::some_of,
    cert::Cert,
    graph::User,
    kinds::{Facts, Id, Kind, front::Front, ingress::Controller},
    remedy::{
        Command, Step, inspect, replace,
        trust::{create_secret, reissue_for_host, see_grants},
    },
    store::Lookup,
    trust::{Uncovered, hosts},
    view::View,
};

/// Why a front gets no certificate from a Secret that it names.
#[derive(Clone, Copy, PartialEq)]
enum Lack {
    Absent,
    /// Some controllers make the Secret first, and fill it when the certificate has been issued.
    Unfilled,
    Misnamed,
}

pub(super) fn host_not_covered(view: &View, _: &Policy) -> Vec<Finding> {
    let finding = |(position, uncovered): (usize, &Uncovered)| {
        let front =
            uncovered.user.front().filter(|front| !front.secrets.iter().any(|secret| is_pending(view, secret)))?;
        let words = move |view: &View, _: &Finding| host_words(view, &view.inventory.trust.uncovered[position]);
        Some(Finding::deferred(Level::Warning, &uncovered.about, &front.name, words))
    };
    let from_objects = view.inventory.trust.uncovered.iter().enumerate().filter_map(finding);
    // What the objects explain needs no second finding from the wire.
    let is_unexplained = |finding: &Finding| {
        let mut named = view.graph.fronts_of(finding.id()).filter(|(_, front)| *front.name == finding.key());
        !named.any(|(user, front)| is_lacking(view, user, front))
    };
    let from_wire = wire::without_certificate(view).into_iter().filter(is_unexplained);
    from_objects.chain(from_wire).chain(endpoints::misnamed(view)).collect()
}

pub(super) fn secret_missing(view: &View, _: &Policy) -> Vec<Finding> {
    let lacking = hosts::fronts(view.graph).filter(|(user, front)| is_lacking(view, user, front));
    lacking.map(|(user, front)| deferred(user, front, secret_words)).collect()
}

pub(super) fn refused(view: &View, _: &Policy) -> Vec<Finding> {
    let finding = |(user, front): (&User, &Front)| {
        let refusal = front.refusal.as_ref()?;
        let is_explained = is_lacking(view, user, front) || front.secrets.iter().any(|secret| is_pending(view, secret));
        (!is_explained).then(|| deferred(user, front, refusal_words).lasting_since(refusal.since()))
    };
    hosts::fronts(view.graph).filter_map(finding).collect()
}

fn deferred(user: &User, front: &Front, words: fn(&View, &User, &Front) -> Advice) -> Finding {
    let kept = user.clone();
    Finding::deferred(Level::Warning, &user.object, &front.name, move |view, _| match kept.front() {
        Some(front) => words(view, &kept, front),
        None => Advice::new(String::new(), []),
    })
}

fn is_lacking(view: &View, user: &User, front: &Front) -> bool {
    let is_served = || view.graph.used_by(user).filter(|served| served.is_tls_secret()).count() >= front.secrets.len();
    front.lacks_grant || (!is_served() && lacks(view, user, front).next().is_some())
}

fn lacks<'a>(view: &'a View, user: &User, front: &'a Front) -> impl Iterator<Item = (&'a Id, Lack)> {
    let controller = hosts::controller(view.store, user, front);
    let is_judged = !front.is_lenient && controller != Controller::LooksElsewhere;
    let lack = move |secret: &Id| match view.store.get(secret) {
        Lookup::Absent => Some(Lack::Absent),
        Lookup::Present(object) => match &object.facts {
            Facts::Vacant { since } => (view.as_of_object(object) - *since > PATIENCE).then_some(Lack::Unfilled),
            // HAProxy's controller takes rsa.crt and the like as well.
            _ if view
                .graph
                .served_from(secret)
                .is_some_and(|served| ["rsa.crt", "ecdsa.crt"].contains(&served.data_key())) =>
            {
                None
            }
            _ => object.lacks_tls_crt().then_some(Lack::Misnamed),
        },
        Lookup::Unseen => None,
    };
    let secrets = front.secrets.iter().filter(move |secret| is_judged && !is_pending(view, secret));
    secrets.filter_map(move |secret| Some((secret, lack(secret)?)))
}

/// CertificateNotReady speaks if a failure lasts. A Certificate that never gets a status has no controller at work.
fn is_pending(view: &View, secret: &Id) -> bool {
    view.graph.issuance_of(secret).is_some_and(|(_, issuance)| {
        let is_new = issuance.created.is_none_or(|created| view.as_of(Kind::Issuance) - created <= PATIENCE);
        !issuance.is_ready && (issuance.failure.is_some() || is_new)
    })
}

fn host_words(view: &View, Uncovered { about, user, hosts }: &Uncovered) -> Advice {
    let names = hosts::leaves(view.graph, user).flat_map(Cert::dns_names).unique().collect_vec();
    let has =
        if names.is_empty() { "no DNS name, and clients ignore the common name".into() } else { some_of(names, 3) };
    let holders = some_of(view.graph.used_by(user).map(|location| location.id()), 3);
    let message = format!("no certificate fits {}: {holders} has {has}", some_of(hosts.iter(), 3));
    // Only a Secret that serves nothing else is replaced, so that no other host loses its name.
    let only = view.graph.used_by(user).exactly_one().ok().filter(|only| view.graph.users_of(only).count() == 1);
    let only =
        only.filter(|only| view.inventory.identity_at(only).is_some_and(|identity| !identity.renewal.rule.is_claimed));
    let why = "If the hosts are right, get new.crt for all of them, with its chain, and new.key, then";
    let replacement =
        only.filter(|only| only.id().namespace == about.id.namespace).and_then(|only| replace::pair(only, why));
    Advice::new(message, [reissue_for_host(&about.id)].into_iter().chain(replacement.into_iter().flatten()))
}

fn secret_words(view: &View, user: &User, front: &Front) -> Advice {
    const EFFECT: &str = "so its hosts get another certificate or none";
    if front.lacks_grant {
        let foreign = || front.secrets.iter().filter(|secret| secret.namespace != user.object.id.namespace);
        let message = format!("no ReferenceGrant lets it use {}, {EFFECT}", some_of(foreign(), 3));
        return Advice::new(message, foreign().take(1).map(see_grants));
    }
    let Some((first, lack)) = lacks(view, user, front).next() else { return Advice::new(String::new(), []) };
    let secrets = some_of(lacks(view, user, front).filter(|(_, other)| *other == lack).map(|(secret, _)| secret), 3);
    match lack {
        Lack::Absent => Advice::new(format!("{secrets} does not exist, {EFFECT}"), create_secret(first)),
        Lack::Unfilled => {
            let step =
                Step::reading("See what should have filled it, and read the log of that", inspect::writers(first));
            Advice::new(format!("the tls.crt of {secrets} is empty, {EFFECT}"), [step])
        }
        Lack::Misnamed => {
            let why =
                "If this is the right Secret, save its certificate and chain as new.crt and its key as new.key, then";
            let look = Step::reading("See which keys it has", Command::on("describe", first));
            Advice::new(format!("{secrets} has no tls.crt, {EFFECT}"), [look, replace::tls_pair(first, why)])
        }
    }
}

fn refusal_words(_: &View, user: &User, front: &Front) -> Advice {
    let (reason, said) =
        front.refusal.as_ref().map(|refusal| (&*refusal.reason, quote(&refusal.message))).unwrap_or_default();
    let reason = if reason.is_empty() { String::new() } else { format!(" ({reason})") };
    let status = Command::on("get", &user.object.id).words("-o").literal("jsonpath={.status}");
    Advice::new(
        format!("its controller refuses it{reason}{said}"),
        [Step::reading("Mend what its controller names, and confirm that the status has changed", status)],
    )
}
