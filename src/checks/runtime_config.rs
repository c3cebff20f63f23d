//! A KubeletConfig or ContainerRuntimeConfig that says Success and is not on the nodes. Success only means that its
//! MachineConfig was written.

use super::{
    Finding, Level, Policy, SETTLING,
    finding::command,
    rollout::{cause, first_look, quote, stalled_since},
};
use crate::{
    kinds::{Facts, Id, node, runtime_config::RuntimeConfig},
    text::count,
    view::{Rollout, View},
};

/// A MachineConfig's name, and the pool that it is labelled for, if that is known.
type Generated<'a> = (&'a str, &'a str);

pub(super) fn not_applied(view: &View, policy: &Policy) -> Vec<Finding> {
    let stopped: Vec<_> = view
        .pools
        .iter()
        .filter(|it| it.pool.degradations().next().is_some() || stalled_since(view, policy, it).is_some())
        .collect();
    let finding = |(id, facts): (&Id, &Facts)| {
        let Facts::RuntimeConfig(config) = facts else { return None };
        if let Some(words) = &config.failure {
            let message = format!(
                "the operator refused it, and from 4.14 its pools take no new config meanwhile{}",
                quote(words)
            );
            return Some(Finding::new(Level::Warning, id, message).step(
                "Mend it. Once it is accepted, the nodes of its pools reboot in turn",
                command(view, "edit", id),
            ));
        }
        stopped.iter().find_map(|rollout| {
            let (name, _) = generated(view, id, config).find(|&it| is_on_its_way(rollout, config, it))?;
            let state = if rollout.pool.degradations().next().is_some() { "degraded" } else { "stalled" };
            let message = format!(
                "{} in pool {} have it ({name}), and the pool is {state}",
                reach(view, rollout, name),
                rollout.id.name
            );
            Some(Finding::new(Level::Warning, id, message).caused_by(cause(rollout)).steps([first_look(rollout)]))
        })
    };
    view.facts().filter_map(finding).collect()
}

/// By owner reference, and by finalizer for when MachineConfigs are not in sight.
fn generated<'a>(view: &View<'a>, id: &'a Id, config: &'a RuntimeConfig) -> impl Iterator<Item = Generated<'a>> {
    let owned = view.facts().filter_map(move |(child, facts)| match facts {
        Facts::Generated { owner, pool } if **owner == *id => Some((&*child.name, &**pool)),
        _ => None,
    });
    owned.chain(config.finalizers.iter().map(|name| (name.as_str(), "")))
}

fn is_on_its_way(Rollout { id, pool, .. }: &Rollout, config: &RuntimeConfig, (name, role): Generated) -> bool {
    // A custom pool inherits the worker's MachineConfigs, so the label alone does not tell.
    if role != &*id.name && !pool.spec.configuration.includes(name) {
        return false;
    }
    // An edit keeps the MachineConfig's name, so only its time ties it to this rollout.
    let began = pool.holding("Updating").filter(|_| pool.has_config_waiting()).and_then(|it| it.since());
    !pool.status.configuration.includes(name)
        || began.zip(config.written).is_some_and(|(began, written)| written >= began - SETTLING)
}

fn reach(view: &View, rollout: &Rollout, name: &str) -> String {
    let status = &rollout.pool.status;
    let (at_target, total) = if view.sees(node::KIND.source) {
        (rollout.count(|it| it.is_at_target() == Some(true)), rollout.members.len())
    } else if let (Some(updated), Some(machines)) = (status.updated_machine_count, status.machine_count) {
        (updated as usize, machines as usize)
    } else {
        return "not all nodes".into();
    };
    format!(
        "{} of {}",
        if rollout.pool.spec.configuration.includes(name) { at_target } else { 0 },
        count(total, "node")
    )
}
