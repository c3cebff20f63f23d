//! A machine config that stops on its way to the nodes.

use itertools::Itertools;

use super::{
    Finding, Level, Policy, Step,
    finding::{command, daemon_log, logs_of, on_node},
};
use crate::{
    clock::{Time, span},
    kinds::node,
    platform::MACHINE_CONFIG,
    text::{count, cut, quoted, some_of},
    view::{Member, Rollout, View},
};

/// The operator's own messages can list every node.
const QUOTE_BYTES: usize = 400;

pub(super) fn degraded_pools(view: &View, _: &Policy) -> Vec<Finding> {
    let finding = |rollout: &Rollout| {
        let conditions = rollout.pool.degradations().collect_vec();
        let since =
            conditions.iter().filter_map(|it| it.since()).min().map(|it| format!(" for {}", span(view.at - it)));
        let words = conditions.iter().map(|it| it.text()).max_by_key(|it| it.len())?;
        let kinds = conditions.iter().map(|it| &it.kind).join(" and ");
        let message = format!("{kinds}{}{}", since.unwrap_or_default(), quote(words));
        Some(Finding::new(Level::Warning, rollout.id, message).caused_by(cause(rollout)).steps([first_look(rollout)]))
    };
    view.pools.iter().filter_map(finding).collect()
}

pub(super) fn degraded_nodes(view: &View, _: &Policy) -> Vec<Finding> {
    let finding = |Member { id, node, .. }: &Member| {
        let goal = if node.current == node.desired {
            format!("at {}", node.current)
        } else {
            format!("on its way to {}", node.desired)
        };
        let finding = Finding::new(Level::Warning, id, format!("{} {goal}{}", node.state, quote(&node.reason)));
        let is_drain = node.reason.contains("drain");
        let finding =
            finding.caused_by(&id.name).steps([if is_drain { controller_log() } else { daemon_log(&id.name) }]);
        if node.state == "Unreconcilable" {
            finding.step(
                "Find the MachineConfig that cannot be applied, and mend or delete it",
                "oc get mc --sort-by=.metadata.creationTimestamp".into(),
            )
        } else if is_drain {
            finding.step(
                "Find the budget that allows no disruption, and so blocks the drain",
                "oc get poddisruptionbudgets -A".into(),
            )
        } else {
            let force = on_node(&id.name, "touch /run/machine-config-daemon-force");
            finding.step(
                "If a file was changed on disk, have the daemon write it again. This drains and reboots the node",
                force,
            )
        }
    };
    view.nodes.values().filter(|it| it.node.is_degraded()).map(finding).collect()
}

/// When the rollout began, if it has stopped. A large pool is Updating for hours, so that alone proves nothing.
pub(super) fn stalled_since(view: &View, policy: &Policy, rollout: &Rollout) -> Option<Time> {
    let now = view.as_of(node::KIND.source);
    let since = rollout.pool.holding("Updating")?.since().filter(|it| now - it >= policy.stall_after)?;
    let is_at_work = |Member { node, .. }: &Member| {
        let is_stuck = node.is_degraded() || node.cordoned_since.is_some_and(|it| now - it > policy.stall_after);
        !is_stuck && (node.state == "Working" || !node.is_at_desired())
    };
    let is_behind = rollout.members.iter().any(|it| it.is_at_target() == Some(false));
    (!rollout.pool.spec.paused && is_behind && !rollout.members.iter().any(is_at_work)).then_some(since)
}

pub(super) fn stalled(view: &View, policy: &Policy) -> Vec<Finding> {
    let finding = |rollout: &Rollout| {
        let since = stalled_since(view, policy, rollout)?;
        let (done, target) = (rollout.count(|it| it.is_at_target() == Some(true)), rollout.pool.target()?);
        let total = count(rollout.members.len(), "node");
        let mut message =
            format!("Updating for {}, with {done} of {total} at {target} and none at work", span(view.at - since));
        let blockers = rollout.members.iter().filter_map(|it| Some((it, obstacle(it)?))).collect_vec();
        if !blockers.is_empty() {
            message += &format!(
                "; held up by {}",
                some_of(blockers.iter().map(|(it, why)| format!("{} ({why})", it.id.name)), 3)
            );
        }
        let finding = Finding::new(Level::Warning, rollout.id, message).caused_by(cause(rollout));
        Some(match blockers.first() {
            Some((it, "cordoned")) if it.node.is_done() => finding.step(
                "One cordoned node halts its pool. If its maintenance is over, end it. The rollout then reboots nodes",
                command(view, "adm uncordon", it.id),
            ),
            Some((it, _)) => finding.steps([daemon_log(&it.id.name), controller_log()]),
            None => finding.steps([controller_log()]),
        })
    };
    view.pools.iter().filter_map(finding).collect()
}

pub(super) fn paused(view: &View, _: &Policy) -> Vec<Finding> {
    let finding = |Rollout { id, pool, .. }: &Rollout| {
        let message =
            format!("paused at {}, with {} waiting", pool.status.configuration.name, pool.spec.configuration.name);
        let resume = format!(r#"{} --type=merge -p '{{"spec":{{"paused":false}}}}'"#, command(view, "patch", id));
        Finding::new(Level::Info, id, message)
            .step("Resume it when you are ready. This drains and reboots its nodes in turn", resume)
    };
    view.pools.iter().filter(|it| it.pool.spec.paused && it.pool.has_config_waiting()).map(finding).collect()
}

pub(super) fn in_no_pool(view: &View, _: &Policy) -> Vec<Finding> {
    let finding = |it: &Member| {
        let [.., _, last] = it.custom_pools[..] else { return None };
        let message =
            format!("matches the custom pools {}, so none of them updates or counts it", it.custom_pools.join(" and "));
        let unlabel =
            format!("{} {}", command(view, "label", it.id), quoted(&format!("node-role.kubernetes.io/{last}-")));
        Some(
            Finding::new(Level::Warning, it.id, message)
                .step("Leave it one pool, for example so. It may then drain and reboot", unlabel),
        )
    };
    view.nodes.values().filter_map(finding).collect()
}

/// A pool's degraded node or, failing that, the pool.
pub(super) fn cause<'a>(rollout: &Rollout<'a>) -> &'a str {
    rollout.degraded_node().unwrap_or(&rollout.id.name)
}

pub(super) fn first_look(rollout: &Rollout) -> Step {
    rollout.degraded_node().map_or_else(controller_log, daemon_log)
}

pub(super) fn quote(words: &str) -> String {
    match cut(words.trim(), QUOTE_BYTES) {
        "" => String::new(),
        shown => format!(": {shown}{}", if shown.len() < words.trim().len() { "…" } else { "" }),
    }
}

fn controller_log() -> Step {
    Step {
        why: "Read the log of the controller, which renders configs and drains nodes",
        command: logs_of((MACHINE_CONFIG, "machine-config-controller")),
    }
}

fn obstacle(Member { node, .. }: &Member) -> Option<&'static str> {
    let states = [
        (node.is_degraded(), "degraded"),
        (node.not_ready_since.is_some(), "not Ready"),
        (node.is_cordoned, "cordoned"),
        (!node.is_healthy, "unhealthy"),
    ];
    states.into_iter().find_map(|(holds, name)| holds.then_some(name))
}
