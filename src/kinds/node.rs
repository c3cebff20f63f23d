//! Nodes. Heartbeat times are left out, so a heartbeat changes no fact.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    Facts, Input, Kind, Outcome,
    meta::{Condition, Stamp},
};
use crate::clock::Time;

pub const KIND: Kind = Kind::new("Node", "nodes", "v1", reduce);

#[derive(Debug, PartialEq)]
pub struct Node {
    pub labels: BTreeMap<Box<str>, Box<str>>,
    pub is_ready: bool,
    pub not_ready_since: Option<Time>,
    /// The machine config operator's test: uncordoned, Ready, and with disk and network.
    pub is_healthy: bool,
    pub is_cordoned: bool,
    pub cordoned_since: Option<Time>,
    pub kubelet_minor: Option<u32>,
    pub current: String,
    pub desired: String,
    pub current_image: String,
    pub desired_image: String,
    pub state: String,
    pub reason: String,
    pub synced_version: String,
}

impl Node {
    /// The machine config operator leaves these alone.
    pub fn is_windows(&self) -> bool {
        self.labels.get("kubernetes.io/os").is_some_and(|it| &**it == "windows")
    }

    pub fn is_degraded(&self) -> bool {
        matches!(&*self.state, "Degraded" | "Unreconcilable")
    }

    pub fn is_at_desired(&self) -> bool {
        self.current == self.desired && self.current_image == self.desired_image
    }

    pub fn is_done(&self) -> bool {
        !self.current.is_empty() && self.is_at_desired() && self.state == "Done"
    }

    /// A node that failed mid-update is degraded, which the operator does not count as unavailable.
    pub fn is_unavailable(&self) -> bool {
        let is_failing = self.is_degraded() && self.current != self.desired;
        !self.is_healthy || !(self.is_done() || is_failing)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Body {
    spec: Spec,
    status: Status,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Spec {
    unschedulable: bool,
    taints: Vec<Taint>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Taint {
    key: String,
    time_added: Stamp,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    conditions: Vec<Condition>,
    node_info: Info,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Info {
    kubelet_version: String,
}

fn reduce(input: &Input) -> Outcome {
    let Body { spec, status } = input.body()?;
    let condition = |kind| Condition::find(&status.conditions, kind);
    let not_ready = condition("Ready").filter(|it| !it.is_true());
    let has_pressure =
        ["DiskPressure", "NetworkUnavailable"].into_iter().filter_map(condition).any(|it| !it.is_false());
    let cordon = spec.taints.iter().find(|it| it.key == "node.kubernetes.io/unschedulable");
    let note =
        |name| input.meta.annotation(&format!("machineconfiguration.openshift.io/{name}")).unwrap_or_default().into();
    let node = Node {
        labels: input.meta.labels.iter().map(|(name, value)| ((*name.0).into(), (*value.0).into())).collect(),
        is_ready: condition("Ready").is_some_and(Condition::is_true),
        not_ready_since: not_ready.and_then(Condition::since),
        is_healthy: !spec.unschedulable && not_ready.is_none() && !has_pressure,
        is_cordoned: spec.unschedulable,
        cordoned_since: cordon.and_then(|it| it.time_added.0),
        kubelet_minor: status.node_info.kubelet_version.split('.').nth(1).and_then(|it| it.parse().ok()),
        current: note("currentConfig"),
        desired: note("desiredConfig"),
        current_image: note("currentImage"),
        desired_image: note("desiredImage"),
        state: note("state"),
        reason: note("reason"),
        synced_version: note("lastSyncedControllerConfigResourceVersion"),
    };
    Ok(Some(Facts::Node(node.into())))
}
