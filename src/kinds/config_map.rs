//! ConfigMaps: CA bundles, and the scheduler's leader record on releases before Leases.

use std::borrow::Cow;

use serde::Deserialize;

use super::{
    Facts, Input, Kind, Outcome,
    holder::{Holder, Value, field_bytes},
    lease::Leader,
    meta::TextMap,
};
use crate::{
    cert::Usage,
    platform::{self, holders, signers},
};

pub const KIND: Kind =
    Kind { namespaced: true, holds_certificates: true, ..Kind::new("ConfigMap", "configmaps", "v1", reduce) };

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ConfigMap<'a> {
    #[serde(borrow)]
    data: TextMap<'a>,
    binary_data: TextMap<'a>,
}

fn reduce(input: &Input) -> Outcome {
    let (namespace, name) = (&*input.meta.namespace.0, &*input.meta.name.0);
    let record = input.meta.annotation("control-plane.alpha.kubernetes.io/leader");
    if let Some(record) = record.filter(|_| platform::is_scheduler_lock(namespace, name)) {
        return Ok(Leader::from_annotation(record).map(Facts::Leader));
    }
    let ConfigMap { data, binary_data } = input.body()?;
    let (mut values, mut unlock) = (Vec::new(), input.unlock(None));
    let texts = data.iter().map(|(key, text)| (key, Cow::from(text.0.as_bytes())));
    for (key, bytes) in texts.chain(binary_data.iter().map(|(key, text)| (key, field_bytes(&text.0).into()))) {
        values.extend(input.parser.read(&bytes, &mut unlock)?.map(|it| Value::keyed(&key.0, Usage::Trusted, it)));
    }
    // An emptied bundle is the worst case of a missing signer, so it is kept.
    if values.is_empty() && !signers::is_known_bundle(namespace, name) {
        return Ok(None);
    }
    let mut holder = Holder::with_meta(values, input.meta);
    holder.retired |= (namespace, name) == holders::INSTALL_SNAPSHOT;
    holder.managed |= holders::INJECTED_CONFIG_MAPS.contains(&name);
    Ok(Some(Facts::Holder(holder)))
}
