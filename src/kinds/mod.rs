//! One Kubernetes object to its facts. A new kind is one file here and one line in `KINDS`.

mod api_service;
mod config_map;
mod controller_config;
mod crd;
pub mod csr;
mod facts;
pub mod holder;
pub mod issuance;
pub mod lease;
mod machine_config;
mod meta;
mod namespace;
pub mod node;
pub mod pod;
pub mod pool;
mod reducer;
mod route;
pub mod runtime_config;
mod secret;
mod webhook;

pub use facts::{Facts, Id, Notes, Object};
pub use reducer::{Filter, Reduced, Reducer};

use reducer::{Input, Outcome};

pub const SECRET: &Kind = &secret::KIND;
pub const CONFIG_MAP: &Kind = &config_map::KIND;
pub const ROUTE: &Kind = &route::KIND;
pub const NAMESPACE: &Kind = &namespace::KIND;

pub const KINDS: &[&Kind] = &[
    SECRET,
    CONFIG_MAP,
    ROUTE,
    &webhook::VALIDATING,
    &webhook::MUTATING,
    &api_service::KIND,
    &crd::KIND,
    &issuance::KIND,
    &csr::KIND,
    &node::KIND,
    &pool::KIND,
    &controller_config::KIND,
    &runtime_config::KUBELET,
    &runtime_config::CONTAINER_RUNTIME,
    &machine_config::KIND,
    &lease::KIND,
    &pod::KIND,
    NAMESPACE,
];

/// The kinds of holders that are not Kubernetes objects.
pub const FILE: &str = "File";
pub const ENDPOINT: &str = "Endpoint";

const MACHINE_CONFIG_API: &str = "machineconfiguration.openshift.io/v1";

#[derive(Debug)]
pub struct Kind {
    pub name: &'static str,
    /// The lowercase plural, which names the resource and the source.
    pub source: &'static str,
    pub api_version: &'static str,
    pub namespaced: bool,
    /// A cluster may lack it and be healthy.
    pub optional: bool,
    pub holds_certificates: bool,
    /// Ask the API server to leave out everything but the metadata.
    pub metadata_only: bool,
    pub queries: &'static [Query],
    reduce: fn(&Input) -> Outcome,
}

/// The part of a kind that is worth asking a cluster for.
#[derive(Debug)]
pub struct Query {
    pub namespace: Option<&'static str>,
    pub labels: &'static str,
    pub fields: &'static str,
}

const EVERYTHING: Query = Query { namespace: None, labels: "", fields: "" };

impl Kind {
    /// A built-in, cluster-scoped kind that is read whole.
    const fn new(
        name: &'static str,
        source: &'static str,
        api_version: &'static str,
        reduce: fn(&Input) -> Outcome,
    ) -> Self {
        let (namespaced, optional, holds_certificates, metadata_only) = (false, false, false, false);
        Self {
            name,
            source,
            api_version,
            namespaced,
            optional,
            holds_certificates,
            metadata_only,
            queries: &[EVERYTHING],
            reduce,
        }
    }

    /// Kind names repeat across groups: Knative has a Route and a Certificate too.
    pub fn find(api_version: &str, name: &str) -> Option<&'static Self> {
        let group = |api_version| str::split_once(api_version, '/').map_or("", |(group, _)| group);
        // OpenShift templates still say `apiVersion: v1` for a Route.
        let is_of_group = |kind: &Self| [group(kind.api_version), ""].contains(&group(api_version));
        KINDS.iter().copied().find(|kind| kind.name.eq_ignore_ascii_case(name) && is_of_group(kind))
    }
}
