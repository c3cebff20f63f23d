//! One run of certificates in its place: an object, a key, and a part of that value.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use crate::{
    cert::{Cert, Contents, Form, Part, Usage},
    kinds::{Id, Object, holder::Value},
    platform::Scope,
};

#[derive(Clone)]
pub struct Slot {
    pub object: Arc<Object>,
    contents: Arc<Contents>,
    value: usize,
    part: usize,
}

impl Slot {
    pub fn all_of(object: &Arc<Object>) -> impl Iterator<Item = Self> {
        let values = object.holder().into_iter().flat_map(|holder| holder.values.iter().enumerate());
        values.flat_map(move |(value, Value { contents, .. })| {
            (0..contents.parts.len()).map(move |part| Self {
                object: object.clone(),
                contents: contents.clone(),
                value,
                part,
            })
        })
    }

    pub fn id(&self) -> &Id {
        &self.object.id
    }

    pub fn part(&self) -> &Part {
        &self.contents.parts[self.part]
    }

    pub fn form(&self) -> Form {
        self.contents.form
    }

    pub fn certs(&self) -> &[Arc<Cert>] {
        &self.part().certs
    }

    /// The object's own key, without a kubeconfig's user or cluster.
    pub fn data_key(&self) -> &str {
        self.value().map_or("", |it| &it.key)
    }

    pub fn key(&self) -> Cow<'_, str> {
        match (self.data_key(), &*self.part().path) {
            (key, "") | ("", key) => key.into(),
            (key, path) => format!("{key}/{path}").into(),
        }
    }

    pub fn is_managed(&self) -> bool {
        self.object.holder().is_some_and(|it| it.managed)
    }

    pub(super) fn usage(&self) -> Usage {
        match self.part().usage {
            Usage::Unknown => self.value().map_or(Usage::Unknown, |it| it.usage),
            stated => stated,
        }
    }

    pub fn last_to_expire(&self) -> Option<&Arc<Cert>> {
        self.certs().iter().max_by_key(|it| it.not_after)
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

    fn value(&self) -> Option<&Value> {
        self.object.holder()?.values.get(self.value)
    }
}

/// The holders of one identical bundle, which get one finding between them.
pub struct Twins {
    pub first: Slot,
    /// Other tenants' copies, for when the first tenant accepts the finding. Copies of the platform's are not listed.
    pub others: Vec<Slot>,
}

impl Twins {
    pub(super) fn among<'a>(slots: impl Iterator<Item = &'a Slot>) -> Vec<Self> {
        let (mut all, mut places) = (Vec::<Self>::new(), HashMap::new());
        for slot in slots {
            let members: BTreeSet<_> = slot.certs().iter().map(|it| &it.sha256).collect();
            let place = *places.entry(members).or_insert(all.len());
            match all.get_mut(place) {
                None => all.push(Self { first: slot.clone(), others: Vec::new() }),
                Some(twins) if twins.first.id().scope() == Scope::Workload => twins.others.push(slot.clone()),
                Some(_) => {}
            }
        }
        all
    }
}
