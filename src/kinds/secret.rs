//! Secrets. Their values are decoded, searched for certificates, and dropped.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    EVERYTHING, Facts, Input, Kind, Outcome, Query,
    holder::{Holder, TLS_KEY, Value, field_bytes},
    meta::{Text, TextMap},
};
use crate::{
    cert::Usage,
    platform::rotators::{ANNOTATIONS, OLM_CA_KEY, Rotator, SERVICE_CA_SIGNER},
};

pub const KIND: Kind = Kind {
    namespaced: true,
    holds_certificates: true,
    queries: &[Query { fields: "type!=helm.sh/release.v1", ..EVERYTHING }],
    ..Kind::new("Secret", "secrets", "v1", reduce)
};

const PASSWORD_KEY_ANNOTATION: &str = "rollwatch/pkcs12-password-key";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Secret<'a> {
    #[serde(borrow, rename = "type")]
    kind: Text<'a>,
    data: TextMap<'a>,
    string_data: TextMap<'a>,
}

fn reduce(input: &Input) -> Outcome {
    let Secret { kind, data, string_data } = input.body()?;
    if kind.0 == "helm.sh/release.v1" {
        return Ok(None);
    }
    // As in the API server, `stringData` wins.
    let decoded = data.iter().map(|(key, text)| (&*key.0, field_bytes(&text.0)));
    let data: BTreeMap<_, _> =
        decoded.chain(string_data.iter().map(|(key, text)| (&*key.0, text.0.as_bytes().into()))).collect();
    let password =
        input.meta.annotation(PASSWORD_KEY_ANNOTATION).and_then(|key| str::from_utf8(data.get(key.trim())?).ok());
    let mut unlock = input.unlock(password.map(|it| it.trim_end_matches(['\r', '\n'])));
    let mut values = Vec::new();
    for (&key, bytes) in &data {
        let contents = match (key == TLS_KEY).then(|| input.parser.read_pem(bytes)).flatten() {
            None => input.parser.read(bytes, &mut unlock)?,
            found => found,
        };
        let usage = if key == OLM_CA_KEY { Usage::Trusted } else { Usage::Unknown };
        values.extend(contents.map(|contents| Value::keyed(key, usage, contents)));
    }
    if values.is_empty() {
        return Ok(None);
    }
    let rotator = if (&*input.meta.namespace.0, &*input.meta.name.0) == SERVICE_CA_SIGNER {
        Rotator::ServiceCa
    } else if data.contains_key(OLM_CA_KEY) {
        Rotator::Olm
    } else {
        ANNOTATIONS.iter().find(|(name, _)| input.meta.annotation(name).is_some()).map_or(Rotator::None, |it| it.1)
    };
    let mut holder = Holder { rotator, ..Holder::with_meta(values, input.meta) };
    holder.managed |= kind.0 == "kubernetes.io/service-account-token";
    Ok(Some(Facts::Holder(holder)))
}
