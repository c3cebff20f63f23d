//! cert-manager's Certificate objects, called issuances here to keep them apart from X.509 certificates.

use serde::Deserialize;

use super::{Facts, Input, Kind, Outcome, meta::Stamp};
use crate::clock::Time;

pub const KIND: Kind =
    Kind { namespaced: true, optional: true, ..Kind::new("Certificate", "certificates", "cert-manager.io/v1", reduce) };

#[derive(Debug, PartialEq)]
pub struct Issuance {
    pub secret: String,
    pub renewal: Option<Time>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Certificate {
    spec: Fields,
    status: Fields,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Fields {
    secret_name: String,
    renewal_time: Stamp,
}

fn reduce(input: &Input) -> Outcome {
    let Certificate { spec, status } = input.body()?;
    Ok(Some(Facts::Issuance(Issuance { secret: spec.secret_name, renewal: status.renewal_time.0 }.into())))
}
