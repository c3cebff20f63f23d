//! APIServices: the CA by which the API server trusts an aggregated one.

use serde::Deserialize;

use super::{
    Input, Kind, Outcome,
    holder::{Trust, ca_bundles},
};

pub const KIND: Kind =
    Kind { holds_certificates: true, ..Kind::new("APIService", "apiservices", "apiregistration.k8s.io/v1", reduce) };

#[derive(Default, Deserialize)]
#[serde(default)]
struct ApiService {
    spec: Trust,
}

fn reduce(input: &Input) -> Outcome {
    Ok(ca_bundles(input, [("caBundle", &*input.body::<ApiService>()?.spec.ca_bundle)]))
}
