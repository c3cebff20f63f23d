//! Admission webhooks. Each hook's `caBundle` is a value, keyed by the hook's name.

use serde::Deserialize;

use super::{
    Input, Kind, Outcome,
    holder::{Trust, ca_bundles},
};

const API: &str = "admissionregistration.k8s.io/v1";

pub const VALIDATING: Kind = Kind {
    holds_certificates: true,
    ..Kind::new("ValidatingWebhookConfiguration", "validatingwebhookconfigurations", API, reduce)
};
pub const MUTATING: Kind =
    Kind { name: "MutatingWebhookConfiguration", source: "mutatingwebhookconfigurations", ..VALIDATING };

#[derive(Default, Deserialize)]
#[serde(default)]
struct Configuration {
    webhooks: Vec<Hook>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Hook {
    name: String,
    client_config: Trust,
}

fn reduce(input: &Input) -> Outcome {
    let Configuration { webhooks } = input.body()?;
    Ok(ca_bundles(input, webhooks.iter().map(|hook| (&*hook.name, &*hook.client_config.ca_bundle))))
}
