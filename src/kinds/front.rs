//! Hosts that are served with some certificates: by an Ingress, a Gateway's listener, a Route and the like.

use itertools::Itertools;

use super::{Id, meta::Condition};
use crate::base::text::{cut, printable};

/// A thousand is more than an ingress controller copes with in one object, and each costs memory.
pub const MOST_SECRETS: usize = 1_000;

#[derive(Debug, Default, PartialEq)]
pub struct Front {
    /// The listener's name, or empty where the object has one front.
    pub name: Box<str>,
    pub hosts: Hosts,
    pub secrets: Box<[Id]>,
    /// An Ingress's class.
    pub class: Box<str>,
    /// A listener's.
    pub port: u16,
    /// It has its certificate itself, as a Route may.
    pub is_inline: bool,
    /// Its controller's word that it will not serve it.
    pub refusal: Option<Box<Condition>>,
    /// Some of its certificates come from where we cannot look, so a host without one proves nothing.
    pub has_others: bool,
    /// Its controller takes certificates from another namespace or cluster, or ends no TLS.
    pub looks_elsewhere: bool,
    /// A Secret that is not in its namespace may be in its controller's, and one that is may have other keys than `tls.crt`.
    pub is_lenient: bool,
    /// Its controller says that it may not use a Secret of another namespace.
    pub lacks_grant: bool,
    /// Hosts come and go under its wildcard, so a certificate for only some of them does not do.
    pub needs_wildcard: bool,
    /// Its controller picks by name among all the certificates that it has.
    pub is_pooled: bool,
    /// Its certificates serve for the pooled fronts of every namespace.
    pub is_default: bool,
}

/// One a line, which takes far less room than a list.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Hosts(Box<str>);

/// The hosts that an HTTPRoute gives to listeners.
#[derive(Debug, PartialEq)]
pub struct Attachment {
    pub hosts: Hosts,
    pub parents: Box<[Parent]>,
}

#[derive(Debug, PartialEq)]
pub struct Parent {
    pub id: Id,
    pub section: Box<str>,
    pub port: u16,
}

impl Hosts {
    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.split_terminator('\n')
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// As a tenant wrote them, each once. None may be longer than 253 bytes.
impl<'a> FromIterator<&'a str> for Hosts {
    fn from_iter<All: IntoIterator<Item = &'a str>>(hosts: All) -> Self {
        let hosts = hosts.into_iter().filter(|host| !host.is_empty()).unique();
        Self(hosts.map(|host| printable(cut(host, 256))).join("\n").into())
    }
}

impl Front {
    /// How exactly a listener's own host fits one of a route's. Nothing if it does not take it.
    pub fn closeness(&self, host: &str) -> Option<usize> {
        match self.hosts.iter().next() {
            None => Some(0),
            Some(own) if own == host => Some(usize::MAX),
            Some(own) => own.strip_prefix('*').filter(|domain| host.ends_with(domain)).map(str::len),
        }
    }
}

impl Parent {
    pub fn selects(&self, listener: &Front) -> bool {
        (self.section.is_empty() || self.section == listener.name) && (self.port == 0 || self.port == listener.port)
    }
}

/// The name that shows what is served for a host. For a wildcard there is one only if all under it must be covered.
pub fn name_to_ask(host: &str, needs_wildcard: bool) -> Option<String> {
    match host.strip_prefix("*.") {
        Some(domain) => needs_wildcard.then(|| format!("rollwatch-probe.{domain}")),
        None => Some(host.into()),
    }
}
