//! KubeletConfigs and ContainerRuntimeConfigs, which the operator turns into MachineConfigs in the same way.

use serde::Deserialize;

use super::{Facts, Input, Kind, MACHINE_CONFIG_API, Outcome, meta::Condition};
use crate::clock::Time;

pub const KUBELET: Kind =
    Kind { optional: true, ..Kind::new("KubeletConfig", "kubeletconfigs", MACHINE_CONFIG_API, reduce) };
pub const CONTAINER_RUNTIME: Kind =
    Kind { name: "ContainerRuntimeConfig", source: "containerruntimeconfigs", ..KUBELET };

#[derive(Debug, PartialEq)]
pub struct RuntimeConfig {
    /// The operator's words, if its last attempt failed.
    pub failure: Option<String>,
    /// When the operator last wrote its MachineConfig.
    pub written: Option<Time>,
    /// The operator names each MachineConfig that it generated here too.
    pub finalizers: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Body {
    status: Status,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Status {
    conditions: Vec<Condition>,
}

fn reduce(input: &Input) -> Outcome {
    // The list is a history, and only its last entry is current. `Failure` is False up to 4.21 and True from 4.22.
    let last = input.body::<Body>()?.status.conditions.pop();
    let has_failed = |it: &&Condition| it.kind == "Failure" || (it.kind == "Accepted" && it.is_false());
    let config = RuntimeConfig {
        failure: last.as_ref().filter(has_failed).map(|it| it.text().into()),
        written: last.and_then(|it| it.since()),
        finalizers: input.meta.finalizers.iter().map(|it| it.0.to_string()).collect(),
    };
    Ok(Some(Facts::RuntimeConfig(config.into())))
}
