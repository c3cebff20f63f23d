//! Where a run of certificates stands: an object, one of its values, and one part of that value.

use std::{borrow::Cow, collections::HashMap, sync::Arc};

use crate::{
    cert::{Cert, Fault, Form, Part, Usage},
    kinds::{
        Id, Kind, Object,
        holder::{TLS_CERT, Value},
    },
};

#[derive(Clone, Debug)]
pub struct Location {
    pub object: Arc<Object>,
    /// Its position in the graph, by which every relation refers to it.
    pub index: u32,
    value: u32,
    part: u32,
    /// Few have one, and a scrape would otherwise visit every part to see that.
    has_path: bool,
}

impl Location {
    /// Only the graph makes these, so `value` and `part` always point at something.
    pub(super) fn all_of(object: &Arc<Object>) -> impl Iterator<Item = Self> {
        object.values().iter().zip(0..).flat_map(move |(found, value)| {
            let has_paths = found.contents.parts.iter().map(|part| !part.path.is_empty());
            has_paths.zip(0..).map(move |(has_path, part)| Self {
                object: object.clone(),
                index: 0,
                value,
                part,
                has_path,
            })
        })
    }

    pub fn id(&self) -> &Id {
        &self.object.id
    }

    pub fn value(&self) -> &Value {
        &self.object.values()[self.value as usize]
    }

    pub fn part(&self) -> &Part {
        &self.value().contents.parts[self.part as usize]
    }

    pub fn certs(&self) -> &[Arc<Cert>] {
        &self.part().certs
    }

    pub fn form(&self) -> Form {
        self.value().contents.form
    }

    /// The value's key, without a kubeconfig's user or cluster.
    pub fn data_key(&self) -> &str {
        &self.value().key
    }

    pub fn key(&self) -> Cow<'_, str> {
        match (self.data_key(), if self.has_path { &*self.part().path } else { "" }) {
            (key, "") | ("", key) => key.into(),
            (key, path) => format!("{key}/{path}").into(),
        }
    }

    pub fn usage(&self) -> Usage {
        match self.part().usage {
            Usage::Unknown => self.value().usage,
            stated => stated,
        }
    }

    pub fn fault(&self) -> Option<Fault> {
        self.part().fault.or(self.value().fault.filter(|_| self.part == 0))
    }

    /// Whether this is a Secret's `tls.crt`, which is what its labels and annotations speak of.
    pub fn is_tls_secret(&self) -> bool {
        self.id().kind == Kind::Secret && self.data_key() == TLS_CERT
    }

    /// The path, if this is a file.
    pub fn file(&self) -> Option<&str> {
        (self.id().kind == Kind::File).then_some(&self.id().name)
    }

    pub fn holds(&self, cert: &Cert) -> bool {
        self.certs().iter().any(|member| **member == *cert)
    }

    pub fn last_to_expire(&self) -> Option<&Arc<Cert>> {
        self.certs().iter().max_by_key(|cert| cert.not_after)
    }

    /// The certificates that no later one of the same subject here replaces.
    pub fn unsucceeded(&self) -> impl Iterator<Item = &Arc<Cert>> {
        let mut ends = HashMap::new();
        for cert in self.certs() {
            let end = ends.entry(cert.subject.digest).or_insert(cert.not_after);
            *end = cert.not_after.max(*end);
        }
        self.certs().iter().filter(move |cert| ends.get(&cert.subject.digest) == Some(&cert.not_after))
    }
}
