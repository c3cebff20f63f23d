//! What could not be read, said out loud, so that silence can be trusted.

use std::sync::Arc;

use super::{Advice, Finding, Level, Policy, catalogue::EXPIRED, ignore::is_ignored};
use crate::{
    cert::Fault,
    graph::Location,
    inventory::Standing,
    kinds::{
        Facts, Kind, Object,
        holder::{CLIENT, SERVER},
        uses::Use,
    },
    remedy::sight,
    store::{Feed, Hint, Problem},
    view::View,
};

pub(super) fn unreadable_certificates(view: &View, _: &Policy) -> Vec<Finding> {
    let finding = |location: &Location| {
        let is_served = || view.graph.users_of(location).any(|user| !matches!(user.how(), Use::Probe(_)));
        let of_key = location.value().fault_if_served.filter(|_| is_served());
        let fault = location.fault().filter(|&fault| fault != Fault::MalformedKey).or(of_key).or(location.fault())?;
        match view.inventory.placement(location).standing {
            Standing::Retired => return None,
            Standing::TrustStore if fault != Fault::TooMany => return None,
            _ => {}
        }
        // A key may be in a form that we do not know, and a server may not read the revocation list at all.
        let is_doubtful = fault.is_lock() || matches!(fault, Fault::MalformedKey | Fault::MalformedCrl);
        let words =
            move |_: &View, location: &Location| Advice::new(fault.to_string(), sight::unreadable(location, fault));
        Some(Finding::at(if is_doubtful { Level::Info } else { Level::Warning }, location, words))
    };
    view.graph.locations().iter().filter_map(finding).collect()
}

pub(super) fn unreadable_objects(view: &View, _: &Policy) -> Vec<Finding> {
    let undecodable = view.store.objects().filter(|object| object.is_unread()).map(|object| {
        Finding::deferred(Level::Warning, object, "", |_, finding| {
            let message = match (finding.id().kind, &finding.object().facts) {
                (kind, Facts::Oversized(limit)) => format!("this {kind} is over the limit of {limit}"),
                (kind, _) => format!("a field of this {kind} has the wrong type or an invalid time"),
            } + ", so nothing in it was checked";
            Advice::new(message, [sight::undecodable(finding.id())])
        })
    });
    let mut findings: Vec<_> = undecodable.collect();
    for endpoint in view.store.of_kind(Kind::Endpoint) {
        let [Use::Probe(served)] = endpoint.uses() else { continue };
        findings.extend(
            served.secret.iter().chain(&served.bundles).filter(|tie| view.graph.locations_of(tie).is_empty()).map(
                |tie| {
                    let message = format!(
                        "tied to {tie}, which is not in sight or holds no certificate, so the two were not compared"
                    );
                    Finding::new(Level::Info, endpoint, Advice::new(message, [sight::unseen_tie(tie)]))
                },
            ),
        );
    }
    findings
}

pub(super) fn malformed_annotations(view: &View, _: &Policy) -> Vec<Finding> {
    let findings_of = |object: &Arc<Object>, &(name, advice): &(&'static str, &'static str)| {
        Finding::deferred(Level::Info, object, name, move |_, finding| {
            let message = format!("the annotation {name} does not parse and is not applied: {advice}");
            Advice::new(message, [sight::rewrite_annotation(finding.id(), name)])
        })
    };
    let noted = view.store.objects().filter_map(|object| Some((object, object.notes.as_ref()?)));
    noted.flat_map(|(object, notes)| notes.malformed.iter().map(move |mistake| findings_of(object, mistake))).collect()
}

pub(super) fn unavailable_sources(view: &View, policy: &Policy) -> Vec<Finding> {
    let finding = |feed: &Feed, problem: &Problem| {
        let (state, reason): (&str, _) = (feed.state.into(), &problem.reason);
        let last_read = feed.last_success.map(|time| format!("; last read at {time}"));
        let advice = Advice::new(
            format!("{state}: {reason}{}", last_read.unwrap_or_default()),
            [sight::unavailable(feed.source, problem)],
        );
        let source = Object::global(Kind::Source, feed.source.name(), Facts::Bare).into();
        Finding::new(Level::Warning, &source, advice).at_key(&problem.part).caused_by(reason)
    };
    // An expired certificate of the connection is one critical finding, and explains every source that fails for it.
    let has_expired = |key: &str| {
        let mut own = view
            .store
            .of_kind(Kind::Connection)
            .flat_map(|connection| connection.values())
            .filter(|value| &*value.key == key);
        own.any(|value| value.contents.certs().next().is_some_and(|cert| cert.has_expired(view.moment.wall)))
    };
    let is_reported = |connection: &Arc<Object>| {
        !is_ignored(connection, view, policy) && !policy.disabled.iter().any(|name| name == EXPIRED)
    };
    let explained = [(Hint::Reach, has_expired(SERVER)), (Hint::LogIn, has_expired(CLIENT))];
    let is_explained = |problem: &Problem| {
        explained.contains(&(problem.hint, true)) && view.store.of_kind(Kind::Connection).all(is_reported)
    };
    let unexplained = view.store.problems().filter(|(_, problem)| !is_explained(problem));
    unexplained.map(|(feed, problem)| finding(feed, problem)).collect()
}
