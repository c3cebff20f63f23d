//! CRDs: the CA of a conversion webhook. The schemas are skipped without being built.

use serde::Deserialize;
use serde_json::Value;

use super::{Input, Kind, Outcome, holder::ca_bundles};

pub const KIND: Kind = Kind {
    holds_certificates: true,
    ..Kind::new("CustomResourceDefinition", "customresourcedefinitions", "apiextensions.k8s.io/v1", reduce)
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definition {
    spec: Spec,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Spec {
    conversion: Value,
}

fn reduce(input: &Input) -> Outcome {
    let conversion = input.body::<Definition>()?.spec.conversion;
    let places = ["/webhook/clientConfig/caBundle", "/webhookClientConfig/caBundle"];
    Ok(ca_bundles(input, places.iter().find_map(|it| Some(("caBundle", conversion.pointer(it)?.as_str()?)))))
}
