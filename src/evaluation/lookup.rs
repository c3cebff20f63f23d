//! What in the graph answers to a target.

use std::sync::Arc;

use itertools::Itertools;

use super::target::{Target, host_of};
use crate::{
    cert::Cert,
    checks::{Finding, Verdict},
    graph::{Location, User},
    kinds::{Facts, Id, Kind, Object, uses::Use},
    view::View,
};

/// The certificates that a target stands for, and the objects that it names.
pub struct Matches<'a> {
    pub certs: Vec<&'a Cert>,
    pub objects: Vec<&'a Id>,
}

/// The hosts that an object serves, calls or probes in one of its uses.
pub fn hosts_of(object: &Object, how: &Use) -> Vec<String> {
    match how {
        Use::Front(front) => front.hosts.iter().map(String::from).collect(),
        Use::Call(call) => vec![call.host()],
        Use::Probe(_) => {
            let server_names = object.values().iter().map(|value| value.key.to_string());
            host_of(&object.id.name).into_iter().chain(server_names).filter(|name| !name.is_empty()).collect()
        }
    }
}

impl Target {
    pub fn find<'a>(&self, view: &View<'a>, verdict: &'a Verdict) -> Matches<'a> {
        let subjects =
            || view.store.objects().chain(verdict.findings.iter().chain(&verdict.ignored).map(Finding::object));
        let named = subjects().filter(|object| self.names(&object.id) || self.is_host_of(object)).collect_vec();
        let mut certs = named.iter().flat_map(|object| self.certs_of(view, object)).collect_vec();
        let all = || view.graph.certs().iter().map(|cert| &**cert);
        certs.extend(all().filter(|cert| self.fits(cert)));
        let mut objects = named.into_iter().map(|object| &object.id).collect_vec();
        if certs.is_empty() && objects.is_empty() {
            // A bare name, or a cause as `check` prints it.
            let (name, mark) =
                self.text.strip_suffix(')').and_then(|text| text.rsplit_once(" (")).unwrap_or((&self.text, ""));
            certs.extend(all().filter(|cert| {
                cert.title() == self.text || (cert.title() == name && cert.fingerprint().starts_with(mark))
            }));
            for object in subjects().filter(|object| *object.id.name == self.text) {
                certs.extend(self.certs_of(view, object));
                objects.push(&object.id);
            }
        }
        // What is in use comes before retired copies and members of trust stores.
        let is_idle = |cert: &&Cert| view.inventory.identities_near(cert, view.graph.everywhere()).next().is_none();
        Matches {
            certs: certs.into_iter().unique_by(|cert| &cert.sha256).sorted_by_cached_key(is_idle).collect(),
            objects,
        }
    }

    fn is_host_of(&self, object: &Object) -> bool {
        self.host.is_some() && object.uses().iter().any(|how| self.is_served_by(object, how))
    }

    fn is_served_by(&self, object: &Object, how: &Use) -> bool {
        self.host.as_ref().is_some_and(|host| hosts_of(object, how).iter().any(|name| host.eq_ignore_ascii_case(name)))
    }

    /// What an object presents, what it uses, and only failing those what it trusts.
    fn certs_of<'a>(&self, view: &View<'a>, object: &Arc<Object>) -> Vec<&'a Cert> {
        let secret = match &object.facts {
            Facts::Issuance(issuance) => Some(Id::new(Kind::Secret, &object.id.namespace, &issuance.secret)),
            _ => None,
        };
        let own = view.graph.locations_of(secret.as_ref().unwrap_or(&object.id));
        let is_asked = |user: &&User| !self.is_host_of(object) || self.is_served_by(object, user.how());
        let used = view.graph.uses_of(&object.id).iter().filter(is_asked).flat_map(|user| view.graph.used_by(user));
        let presented = own.iter().chain(used).filter_map(|location| view.inventory.identity_at(location));
        let presented = presented.map(|identity| &*identity.cert).collect_vec();
        if presented.is_empty() {
            own.iter().flat_map(Location::certs).map(|cert| &**cert).collect()
        } else {
            presented
        }
    }
}

impl<'a> Matches<'a> {
    pub fn locations(&self, view: &View<'a>) -> impl Iterator<Item = &'a Location> {
        self.objects.iter().unique().flat_map(|id| view.graph.locations_of(id))
    }

    /// Those about a matching certificate, about a named object, and about what uses either.
    pub fn findings(&self, view: &View<'a>, findings: &'a [Finding]) -> Vec<&'a Finding> {
        let users = self.certs.iter().flat_map(|cert| view.inventory.users_of(cert)).map(|user| &user.object.id);
        let ids: std::collections::HashSet<_> = self.objects.iter().copied().chain(users).collect();
        let certs: std::collections::HashSet<_> = self.certs.iter().map(|cert| &cert.sha256).collect();
        let is_related = |finding: &&Finding| {
            ids.contains(finding.id())
                || finding.copies.iter().any(|copy| ids.contains(copy.id()))
                || finding.certificate.as_ref().is_some_and(|cert| certs.contains(&cert.sha256))
        };
        findings.iter().filter(is_related).collect()
    }
}
