//! The one door through which live and saved objects become facts.

use std::panic::{AssertUnwindSafe, catch_unwind};

use globset::GlobSet;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::{Facts, Id, Kind, NAMESPACE, Notes, Object, meta::Meta};
use crate::{
    cert::{Costly, Parser, Unlock},
    clock,
    selector::TypedSelector,
};

const IGNORE_UNTIL: &str = "rollwatch/ignore-until";
const WARN_BEFORE: &str = "rollwatch/warn-before";

#[derive(Default)]
pub struct Reducer {
    pub parser: Parser,
    pub filter: Filter,
    pub object_labels: Vec<String>,
    pub namespace_labels: Vec<String>,
    pub passwords: Vec<String>,
}

/// What the user has asked to leave unread.
#[derive(Default)]
pub struct Filter {
    pub namespaces: Vec<String>,
    pub excluded: GlobSet,
    pub selector: Option<TypedSelector>,
    pub disabled: Vec<String>,
}

pub struct Reduced {
    pub id: Id,
    pub version: String,
    /// Nothing if the object holds nothing of interest.
    pub object: Option<Object>,
}

/// What a kind's own file works from.
pub(super) struct Input<'a> {
    pub meta: &'a Meta<'a>,
    pub parser: &'a Parser,
    json: &'a [u8],
    passwords: &'a [String],
    may_block: bool,
}

pub(super) type Outcome = Result<Option<Facts>, Stop>;

pub(super) enum Stop {
    /// The decoder's own message is dropped, because it can quote a value.
    Undecodable,
    Costly,
}

impl From<Costly> for Stop {
    fn from(_: Costly) -> Self {
        Self::Costly
    }
}

impl<'a> Input<'a> {
    pub fn body<T: Deserialize<'a>>(&self) -> Result<T, Stop> {
        serde_json::from_slice(self.json).map_err(|_| Stop::Undecodable)
    }

    pub fn unlock<'b>(&'b self, own_password: Option<&'b str>) -> Unlock<'b> {
        Unlock::new(own_password.into_iter().chain(self.passwords.iter().map(String::as_str)), self.may_block)
    }
}

impl Filter {
    pub fn admits_namespace(&self, namespace: &str) -> bool {
        (self.namespaces.is_empty() || self.namespaces.iter().any(|it| it == namespace))
            && (self.excluded.is_empty() || !self.excluded.is_match(namespace))
    }

    pub fn disables(&self, source: &str) -> bool {
        self.disabled.iter().any(|it| it == source)
    }
}

impl Reducer {
    pub fn reads(&self, kind: &Kind) -> bool {
        !self.filter.disables(kind.source) && (kind.name != NAMESPACE.name || !self.namespace_labels.is_empty())
    }

    /// For threads that may block.
    pub fn reduce(&self, kind: &Kind, json: &[u8]) -> Reduced {
        self.attempt(kind, json, true).unwrap_or_else(|Costly| undecodable(kind, &Value::Null))
    }

    /// For async threads: declines an object whose keystore would need opening.
    pub fn reduce_quickly(&self, kind: &Kind, json: &[u8]) -> Result<Reduced, Costly> {
        self.attempt(kind, json, false)
    }

    fn attempt(&self, kind: &Kind, json: &[u8], may_block: bool) -> Result<Reduced, Costly> {
        let mut result = self.decode(kind, json, may_block);
        let mut value = Value::Null;
        if matches!(result, Err(Stop::Undecodable)) {
            // To Kubernetes a null is the same as a missing field, wherever it stands.
            value = serde_json::from_slice(json).unwrap_or_default();
            drop_nulls(&mut value);
            result = self.decode(kind, value.to_string().as_bytes(), may_block);
        }
        match result {
            Ok(reduced) => Ok(reduced),
            Err(Stop::Costly) => Err(Costly),
            Err(Stop::Undecodable) => Ok(undecodable(kind, &value)),
        }
    }

    fn decode(&self, kind: &Kind, json: &[u8], may_block: bool) -> Result<Reduced, Stop> {
        let meta = Meta::of(json).ok_or(Stop::Undecodable)?;
        let id = identify(kind, &meta.namespace.0, &meta.name.0);
        let selector = self.filter.selector.as_ref().filter(|_| kind.holds_certificates);
        let is_wanted = (!kind.namespaced || self.filter.admits_namespace(&id.namespace))
            && selector.is_none_or(|it| it.selector.matches(|name| meta.label(name)));
        let input = Input { meta: &meta, parser: &self.parser, json, passwords: &self.passwords, may_block };
        // A tenant chooses these bytes. Should they make a library panic, that costs one object, not the source.
        let reduce = || catch_unwind(AssertUnwindSafe(|| (kind.reduce)(&input))).unwrap_or(Err(Stop::Undecodable));
        let facts = if is_wanted { reduce()? } else { None };
        let object = facts.map(|facts| Object { id: id.clone(), notes: self.notes(kind, &meta), facts });
        Ok(Reduced { id, version: meta.resource_version.0.into_owned(), object })
    }

    fn notes(&self, kind: &Kind, meta: &Meta) -> Option<Box<Notes>> {
        let wanted = if kind.name == NAMESPACE.name { &self.namespace_labels } else { &self.object_labels };
        let copy = |name: &String| Some((metric_label(name), meta.label(name).filter(|it| !it.is_empty())?.to_owned()));
        let mut malformed = Vec::new();
        let mut read = |name, parse: fn(&str) -> Result<i64, &'static str>| {
            parse(meta.annotation(name)?).map_err(|advice| malformed.push((name, advice))).ok()
        };
        let (ignore_until, warn_before) =
            (read(IGNORE_UNTIL, clock::parse_time), read(WARN_BEFORE, clock::parse_duration));
        let labels = wanted.iter().filter_map(copy).unique_by(|(name, _)| name.clone()).collect();
        let notes = Notes { labels, ignore_until, warn_before, malformed };
        (notes != Notes::default()).then(|| notes.into())
    }
}

/// A manifest without a namespace would be applied to `default`.
fn identify(kind: &Kind, namespace: &str, name: &str) -> Id {
    let namespace = match (kind.namespaced, namespace) {
        (false, _) => "",
        (true, "") => "default",
        (true, named) => named,
    };
    Id::new(kind.name, namespace, name)
}

fn undecodable(kind: &Kind, value: &Value) -> Reduced {
    let field = |name| value["metadata"][name].as_str().unwrap_or_default();
    let id = identify(kind, field("namespace"), field("name"));
    Reduced {
        id: id.clone(),
        version: field("resourceVersion").into(),
        object: Some(Object::plain(id, Facts::Undecodable)),
    }
}

fn drop_nulls(value: &mut Value) {
    let keep = |child: &mut Value| {
        drop_nulls(child);
        !child.is_null()
    };
    match value {
        Value::Object(fields) => fields.retain(|_, child| keep(child)),
        Value::Array(items) => items.retain_mut(keep),
        _ => {}
    }
}

fn metric_label(name: &str) -> String {
    format!("label_{}", name.replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
}
