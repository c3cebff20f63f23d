//! Ingresses: hosts, and the Secrets that they are served with. Their IngressClass says who serves them.

use std::collections::HashSet;

use serde::Deserialize;

use super::{Facts, Input, Kind, Outcome, Presence, Resource, front::Front, meta::Text, uses::bounded};

const API: &str = "networking.k8s.io/v1";

pub const RESOURCE: Resource = Resource {
    namespaced: true,
    // Before Kubernetes 1.19 it was not served at this version.
    presence: Presence::AddOn,
    ..Resource::new(Kind::Ingress, "ingresses", API, reduce)
};
pub const CLASS: Resource =
    Resource { presence: Presence::Rare, ..Resource::new(Kind::IngressClass, "ingressclasses", API, reduce_class) };

/// How a controller finds the certificate for a host.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Controller {
    /// Among those that the host's own front names.
    Plain,
    /// By name, among those of all its fronts.
    Pools,
    /// In its gateway's namespace, as Istio does, or in a store of its own, as AWS does.
    LooksElsewhere,
}

const CONTROLLERS_THAT_LOOK_ELSEWHERE: [&str; 4] =
    ["istio.io/ingress-controller", "ingress.k8s.aws/alb", "eks.amazonaws.com/alb", "tailscale.com/ts-ingress"];
const ANNOTATIONS_THAT_LOOK_ELSEWHERE: [&str; 3] = [
    "projectcontour.io/tls-cert-namespace",
    "alb.ingress.kubernetes.io/certificate-arn",
    "ingress.gcp.kubernetes.io/pre-shared-cert",
];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Body<'a> {
    #[serde(borrow)]
    spec: Spec<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec<'a> {
    ingress_class_name: String,
    #[serde(borrow)]
    tls: Vec<Entry<'a>>,
    rules: Vec<Rule<'a>>,
    /// An IngressClass's.
    controller: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry<'a> {
    #[serde(borrow)]
    hosts: Box<[Text<'a>]>,
    secret_name: Text<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Rule<'a> {
    #[serde(borrow)]
    host: Text<'a>,
}

impl Controller {
    /// For a class that is not in sight.
    pub fn by_class_name(name: &str) -> Self {
        match name.split('-').next() {
            Some("istio" | "alb" | "tailscale") => Self::LooksElsewhere,
            _ if pools(name) => Self::Pools,
            _ => Self::Plain,
        }
    }
}

/// By the name of a class or of its controller.
fn pools(name: &str) -> bool {
    name.contains("traefik") || name.contains("haproxy")
}

fn reduce_class(input: &Input) -> Outcome {
    let name = input.body::<Body>()?.spec.controller;
    let controller = match &*name {
        name if CONTROLLERS_THAT_LOOK_ELSEWHERE.contains(&name) => Controller::LooksElsewhere,
        name if pools(name) => Controller::Pools,
        _ => Controller::Plain,
    };
    let is_default = input.meta.annotation("ingressclass.kubernetes.io/is-default-class") == Some("true");
    Ok(Some(Facts::IngressClass { controller, is_default }))
}

fn reduce(input: &Input) -> Outcome {
    let (Spec { ingress_class_name, tls, rules, .. }, meta) = (input.body::<Body>()?.spec, input.meta);
    let names = || tls.iter().map(|entry| &*entry.secret_name.0).filter(|name| !name.is_empty());
    let looks_elsewhere = ANNOTATIONS_THAT_LOOK_ELSEWHERE.iter().any(|name| meta.annotation(name).is_some())
        || meta.annotations.iter().any(|(name, value)| is_passed_through(&name.0, &value.0))
        || names().any(|name| name.contains('/'));
    let class = bounded(meta.annotation("kubernetes.io/ingress.class").unwrap_or(&ingress_class_name));
    // An entry without a Secret is served with the controller's own certificate, and one without hosts is for all rules.
    let listed = |has_secret: bool| {
        let entries = tls.iter().filter(move |entry| entry.secret_name.0.is_empty() != has_secret);
        entries.flat_map(|entry| &entry.hosts).map(|host| &*host.0)
    };
    let by_default: HashSet<_> = listed(false).collect();
    let are_all_by_default = tls.iter().any(|entry| entry.secret_name.0.is_empty() && entry.hosts.is_empty());
    let (ruled_by_default, ruled): (Vec<_>, Vec<_>) =
        rules.iter().map(|rule| &*rule.host.0).partition(|host| are_all_by_default || by_default.contains(host));
    // Controllers choose among all of an Ingress's certificates by name, so it is one front.
    let with_secrets = Front {
        hosts: listed(true).chain(ruled).collect(),
        secrets: input.secrets(names().map(|name| (&*input.id.namespace, name)))?,
        class: class.clone(),
        looks_elsewhere,
        ..Front::default()
    };
    let hosts = listed(false).chain(ruled_by_default).collect();
    let without = Front { hosts, class, looks_elsewhere, has_others: true, ..Front::default() };
    let fronts =
        [(!with_secrets.secrets.is_empty()).then_some(with_secrets), (!without.hosts.is_empty()).then_some(without)];
    Ok(input.fronts(Vec::new(), fronts.into_iter().flatten()))
}

/// The pods end TLS themselves, and the controller never reads the Secret.
fn is_passed_through(annotation: &str, value: &str) -> bool {
    (annotation.ends_with("/ssl-passthrough") && value.eq_ignore_ascii_case("true"))
        || (annotation, value) == ("route.openshift.io/termination", "passthrough")
}
