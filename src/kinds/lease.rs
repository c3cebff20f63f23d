//! The scheduler's leader Lease.

use serde::Deserialize;

use super::{Facts, Input, Kind, Outcome, Query, meta::Stamp};
use crate::{
    clock::Time,
    platform::{SCHEDULER_LOCK_NAMESPACES, is_scheduler_lock},
};

pub const KIND: Kind = Kind {
    namespaced: true,
    queries: &[lock_in(SCHEDULER_LOCK_NAMESPACES[0]), lock_in(SCHEDULER_LOCK_NAMESPACES[1])],
    ..Kind::new("Lease", "leases", "coordination.k8s.io/v1", reduce)
};

const fn lock_in(namespace: &'static str) -> Query {
    Query { namespace: Some(namespace), labels: "", fields: "metadata.name=kube-scheduler" }
}

#[derive(Debug, PartialEq)]
pub struct Leader {
    pub renewed: Time,
    pub holder: Box<str>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Lease {
    spec: Record,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Record {
    holder_identity: String,
    renew_time: Stamp,
}

impl Leader {
    /// The same record, as a ConfigMap lock keeps it.
    pub(super) fn from_annotation(json: &str) -> Option<Self> {
        Self::new(serde_json::from_str(json).ok()?)
    }

    fn new(record: Record) -> Option<Self> {
        Some(Self { renewed: record.renew_time.0?, holder: record.holder_identity.into() })
    }
}

fn reduce(input: &Input) -> Outcome {
    if !is_scheduler_lock(&input.meta.namespace.0, &input.meta.name.0) {
        return Ok(None);
    }
    Ok(Leader::new(input.body::<Lease>()?.spec).map(Facts::Leader))
}
