//! OpenShift Routes. The inline private key has no field here, so the decoder skips it.

use serde::Deserialize;

use super::{
    Facts, Input, Kind, Outcome,
    holder::{Holder, Value},
};
use crate::cert::Usage;

pub const KIND: Kind = Kind {
    namespaced: true,
    optional: true,
    holds_certificates: true,
    ..Kind::new("Route", "routes", "route.openshift.io/v1", reduce)
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Route {
    spec: Spec,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Spec {
    tls: Tls,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tls {
    certificate: String,
    #[serde(rename = "caCertificate")]
    ca: String,
    #[serde(rename = "destinationCACertificate")]
    destination_ca: String,
}

fn reduce(input: &Input) -> Outcome {
    let tls = input.body::<Route>()?.spec.tls;
    let fields = [
        ("certificate", Usage::Presented, tls.certificate),
        ("caCertificate", Usage::Trusted, tls.ca),
        ("destinationCACertificate", Usage::Trusted, tls.destination_ca),
    ];
    let values: Vec<_> = fields
        .into_iter()
        .filter_map(|(key, usage, text)| {
            Some(Value { key: key.into(), usage, contents: input.parser.read_pem(text.as_bytes())? })
        })
        .collect();
    Ok((!values.is_empty()).then(|| Facts::Holder(Holder::with_meta(values, input.meta))))
}
