//! The ControllerConfig, by metadata alone: its spec holds a pull secret, and its certificates are copies.

use super::{Facts, Input, Kind, MACHINE_CONFIG_API, Outcome};
use crate::platform::CONTROLLER_CONFIG;

pub const KIND: Kind = Kind {
    optional: true,
    metadata_only: true,
    ..Kind::new("ControllerConfig", "controllerconfigs", MACHINE_CONFIG_API, reduce)
};

fn reduce(input: &Input) -> Outcome {
    let version = &*input.meta.resource_version.0;
    let is_the_one = input.meta.name.0 == CONTROLLER_CONFIG && !version.is_empty();
    Ok(is_the_one.then(|| Facts::ControllerConfig { version: version.into() }))
}
