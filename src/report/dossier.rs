//! Everything that goes with one certificate, in words. `explain` and the page both show it.

use std::sync::Arc;

use itertools::Itertools;

use super::{holders, summary::place};
use crate::{
    base::text::some_of,
    cert::Cert,
    graph::{Descendants, User},
    inventory::{Standing, Tracked},
    kinds::uses::Use,
    view::View,
};

pub struct Dossier<'a> {
    pub cert: &'a Cert,
    /// Nearest first.
    pub issuers: Vec<&'a Arc<Cert>>,
    /// Where it is the identity or, for a CA without its key, where it has its series.
    pub tracked: Option<&'a Tracked>,
    pub users: Vec<&'a User>,
    pub issued: Vec<&'a Arc<Cert>>,
}

impl<'a> Dossier<'a> {
    pub fn new(view: &View<'a>, descendants: &Descendants<'a>, cert: &'a Cert) -> Self {
        let users = view.inventory.users_of(cert).unique_by(|user| &user.object.id).collect();
        Self {
            cert,
            issuers: view.graph.issuers(cert),
            tracked: view.inventory.home_of(cert),
            users,
            issued: descendants.of(cert).collect(),
        }
    }

    /// What it is, and why we think so.
    pub fn role(&self, view: &View) -> String {
        let Some(location) =
            self.tracked.map(|tracked| &tracked.location).or_else(|| view.graph.holders(self.cert).next())
        else {
            return String::new();
        };
        let placement = view.inventory.placement(location);
        match self.tracked {
            Some(tracked)
                if view.inventory.identity_at(location).is_some_and(|identity| *identity.cert == *self.cert) =>
            {
                format!("{}: {}", <&str>::from(tracked.role), placement.reason)
            }
            Some(_) if placement.standing == Standing::Identity => {
                "ca: it is sent in a chain, and its key is not in sight".into()
            }
            Some(_) => format!("ca: {}", placement.reason),
            None => format!("not judged: {}", placement.reason),
        }
    }

    /// Who renews it and when, and why we think so.
    pub fn renewal(&self, view: &View) -> Option<String> {
        let renewal = &self.tracked?.renewal;
        let who = match self.tracked?.location.object.writer() {
            _ if renewal.rule.is_superseded() => "nothing, and nothing needs to".into(),
            _ if renewal.rule.is_automatic() => renewal.rule.rotator.into(),
            Some(writer) if writer.may_renew() && !renewal.rule.is_claimed => {
                format!("perhaps {writer}, which writes it")
            }
            Some(writer) => format!("a person, through {writer}"),
            None => "nothing, so a person must".into(),
        };
        let when =
            renewal.due.map(|due| format!(", due {} ({})", due.seen_from(view.at), due.date())).unwrap_or_default();
        let keeper = view.inventory.bundle_at(&self.tracked?.location).and_then(|bundle| bundle.keeper);
        let bundle = keeper.map(|keeper| format!(". As for its bundle, {}", keeper.reason)).unwrap_or_default();
        Some(format!("{who}{when}: {}{bundle}", renewal.rule.reason))
    }

    /// A line for each holder, except that those which differ only in their namespace share one.
    pub fn holder_lines(&self, view: &View) -> impl Iterator<Item = String> + use<> {
        let all = holders(view.graph, self.cert)
            .map(|location| ((location.id().kind, &*location.id().name, location.key()), location));
        let groups = all.into_group_map().into_values().sorted_by_key(|group| group.first().map(|first| first.index));
        let lines = groups.filter_map(|group| {
            let first = group.first()?;
            let standing = view.inventory.placement(first).standing;
            let note = if matches!(standing, Standing::Retired | Standing::TrustStore) {
                format!(", {}", <&str>::from(standing))
            } else {
                String::new()
            };
            Some(match &group[..] {
                [_] => format!("{}{note}", place(first.id(), &first.key())),
                _ => {
                    let namespaces = some_of(group.iter().map(|location| &location.id().namespace), 2);
                    format!("{} {} ({}) in {namespaces}{note}", first.id().kind, first.id().name, first.key())
                }
            })
        });
        lines.collect_vec().into_iter()
    }

    pub fn user_lines(&self) -> impl Iterator<Item = String> {
        self.users.iter().map(|user| describe(user))
    }

    /// What serves with a certificate under it, and so stops when this one does.
    pub fn dependent_lines(&self, view: &View<'a>) -> impl Iterator<Item = String> {
        let inventory = view.inventory;
        let users = self.issued.iter().flat_map(move |cert| inventory.users_of(cert));
        users.unique_by(|user| &user.object.id).map(describe)
    }
}

fn describe(user: &User) -> String {
    match user.how() {
        Use::Front(front) if !front.hosts.is_empty() => {
            format!("{}, for {}", user.object.id, some_of(front.hosts.iter(), 3))
        }
        Use::Call(call) => format!("{}, which calls {}", user.object.id, call.host()),
        _ => user.object.id.to_string(),
    }
}
