//! Rollouts that are degraded, stalled or paused.

use crate::prelude::*;

#[test]
fn any_degraded_condition_that_is_true_degrades_the_pool() {
    let with = |kind, status| [pool("worker", &[], DAY).condition(kind, status, HOUR)];
    let mut table = Table::of("PoolDegraded", "worker").among_others();
    for kind in ["Degraded", "NodeDegraded", "RenderDegraded", "PinnedImageSetsDegraded", "NovelDegraded"] {
        table.row(kind, &with(kind, "True"), WARNING);
        table.row(kind, &with(kind, "False"), None);
    }
    table.row("Unknown", &with("Degraded", "Unknown"), None);
    table.row("another condition", &with("Building", "True"), None);
}

#[test]
fn a_degraded_node_is_named_with_its_reason() {
    let mut table = Table::of("NodeConfigDegraded", "a");
    for (state, level) in [("Degraded", WARNING), ("Unreconcilable", WARNING), ("Working", None), ("Done", None)] {
        table.row(state, &[worker("a", OLD).moving(state).daemon("reason", "left over")], level);
    }
    table.row("drift", &[worker("a", NEW).daemon("state", "Degraded")], WARNING);
    let report = report(&[worker("a", OLD).moving("Degraded").daemon("reason", "content mismatch")], NOW, &[]);
    assert_mentions(text(report.finding("NodeConfigDegraded", "a"), "message"), &["content mismatch"]);
}

#[test]
fn a_pools_findings_follow_from_its_degraded_node() {
    let report = report(&workers(&[worker("a", OLD), worker("b", OLD).moving("Degraded")], DAY), NOW, &[]);
    report.assert_findings(&[
        ("NodeConfigDegraded", "warning", "b"),
        ("PoolDegraded", "warning", "worker"),
        ("PoolRolloutStalled", "warning", "worker"),
    ]);
    assert!(report.items("findings").iter().all(|finding| finding["cause"] == "b"), "{report:#?}");
}

#[test]
fn a_rollout_stalls_after_ninety_minutes() {
    let waiting = [worker("a", NEW), worker("b", OLD)];
    let mut table = Table::of("PoolRolloutStalled", "worker");
    table.row("a second short", &workers(&waiting, 90 * MINUTE - 1), None);
    table.row("on time", &workers(&waiting, 90 * MINUTE), WARNING);
    table.options(&["--stall-after", "4h"]);
    table.row("under the option", &workers(&waiting, 4 * HOUR - 1), None);
    table.row("at the option", &workers(&waiting, 4 * HOUR), WARNING);
    let draining = [worker("a", OLD).moving("Working").cordoned(3 * HOUR)];
    table.row("the option also times the cordon", &workers(&draining, DAY), None);
}

#[test]
fn a_rollout_with_a_node_at_work_has_not_stalled() {
    let working = || worker("a", OLD).moving("Working");
    let mut table = Table::of("PoolRolloutStalled", "worker").among_others();
    for (case, node, level) in [
        ("working", working(), None),
        ("just picked", worker("a", OLD).moving("Done"), None),
        ("rebooting", working().cordoned(HOUR).condition("Ready", "Unknown", 20 * MINUTE), None),
        ("draining for 90 minutes", working().cordoned(90 * MINUTE), None),
        ("draining for longer", working().cordoned(90 * MINUTE + 1), WARNING),
        ("cordoned at an unknown time", working().set("/spec/unschedulable", true), None),
        ("degraded", worker("a", OLD).moving("Degraded"), WARNING),
        ("unreconcilable", worker("a", OLD).moving("Unreconcilable"), WARNING),
        ("an admin's cordon uses up the budget", worker("a", OLD).cordoned(MINUTE), WARNING),
    ] {
        table.row(case, &workers(&[node, worker("b", OLD)], DAY), level);
    }
    let elsewhere = [node("m", "master", OLD).moving("Working")];
    let objects = [workers(&[worker("b", OLD)], DAY), vec![pool("master", &elsewhere, DAY)], elsewhere.into()].concat();
    table.row("at work in another pool", &objects, WARNING);
}

#[test]
fn updating_without_a_rollout_has_not_stalled() {
    let mut table = Table::default();
    table.all("cordoned for maintenance", &workers(&[worker("a", NEW).cordoned(DAY)], DAY), &[]);
    table.all("not Ready", &workers(&[worker("a", NEW).condition("Ready", "Unknown", DAY)], DAY), &[]);
    table.all("empty", &[pool("worker", &[], DAY)], &[]);
    table.all("the nodes unseen", &[pool("worker", &[worker("a", OLD)], DAY)], &[]);
}

#[test]
fn a_paused_pool_is_mentioned_only_with_a_config_waiting() {
    let at = |config| workers(&[worker("a", config)], 30 * DAY);
    let mut table = Table::of("PoolPausedBehind", "worker");
    table.row("behind", &first_changed(&at(OLD), paused), INFO);
    table.row("still Updating, as before 4.7", &first_changed(&at(OLD), |pool| pool.set("/spec/paused", true)), INFO);
    table.row("up to date", &first_changed(&at(NEW), paused), None);
}
