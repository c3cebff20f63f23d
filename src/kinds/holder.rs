//! The facts of anything that holds certificates: an object, a file or an endpoint.

use std::sync::Arc;

use super::{Facts, Id, Input, meta::Meta};
use crate::{
    cert::{Cert, Contents, Usage, unbase64},
    platform::{holders, rotators::Rotator},
};

pub const TLS_KEY: &str = "tls.crt";

#[derive(Debug, Default, PartialEq)]
pub struct Holder {
    pub values: Box<[Value]>,
    /// Who, by the object's own metadata, renews its `tls.crt`.
    pub rotator: Rotator,
    /// A frozen copy that nothing uses.
    pub retired: bool,
    /// A controller writes it, so an admin's edit would not last.
    pub managed: bool,
    pub served: Option<Box<Served>>,
}

#[derive(Debug, PartialEq)]
pub struct Value {
    pub key: Box<str>,
    /// Applies to the parts that do not say for themselves.
    pub usage: Usage,
    pub contents: Arc<Contents>,
}

/// What an endpoint served, and what it was tied to.
#[derive(Debug, Default, PartialEq)]
pub struct Served {
    pub chain: Vec<Vec<u8>>,
    pub secret: Option<Id>,
    pub bundles: Vec<Id>,
    /// Each file that should trust it, with the CAs in that file.
    pub files: Vec<(String, Vec<Arc<Cert>>)>,
}

impl Holder {
    pub fn of(values: Vec<Value>) -> Self {
        Self { values: values.into(), ..Self::default() }
    }

    pub(super) fn with_meta(values: Vec<Value>, meta: &Meta) -> Self {
        let is_revision = meta.owner_references.iter().any(|it| holders::is_revision_owner(&it.kind.0, &it.name.0));
        Self {
            retired: is_revision || meta.annotation(holders::REMOVED_MEMBER_ANNOTATION).is_some(),
            managed: holders::MANAGED_MARKS.iter().any(|mark| meta.label(mark).or(meta.annotation(mark)).is_some()),
            ..Self::of(values)
        }
    }

    pub fn certs(&self) -> impl Iterator<Item = &Arc<Cert>> {
        self.values.iter().flat_map(|value| value.contents.certs())
    }

    /// The first certificate of `tls.crt`.
    pub fn tls_certificate(&self) -> Option<&Arc<Cert>> {
        self.values.iter().find(|it| &*it.key == TLS_KEY)?.contents.certs().next()
    }
}

impl Value {
    /// `tls.crt` is served or signed with wherever it stands. Other keys take their holder's usage.
    pub fn keyed(key: &str, otherwise: Usage, contents: Arc<Contents>) -> Self {
        Self { key: key.into(), usage: if key == TLS_KEY { Usage::Presented } else { otherwise }, contents }
    }
}

/// The bytes of a base64 field. A hand-written manifest often has plain PEM there.
pub(super) fn field_bytes(text: &str) -> Vec<u8> {
    unbase64(text).unwrap_or_else(|| text.into())
}

/// Facts for the kinds that carry PEM in `caBundle` fields, each given with its key.
pub(super) fn ca_bundles<'a>(input: &Input, bundles: impl IntoIterator<Item = (&'a str, &'a str)>) -> Option<Facts> {
    let read = |(key, text): (&str, &str)| {
        let contents = input.parser.read_pem(&field_bytes(text))?;
        Some(Value { key: key.into(), usage: Usage::Trusted, contents })
    };
    let values: Vec<_> = bundles.into_iter().filter_map(read).collect();
    (!values.is_empty()).then(|| Facts::Holder(Holder::with_meta(values, input.meta)))
}

/// The field that webhooks, APIServices and CRDs share.
#[derive(Default, serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Trust {
    pub ca_bundle: String,
}
