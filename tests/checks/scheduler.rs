//! A scheduler that no longer renews its lock.

use crate::prelude::*;

fn node_at(version: &str) -> Value {
    worker(version, NEW).set("/status/nodeInfo/kubeletVersion", version)
}

#[test]
fn a_lock_over_five_minutes_old_is_critical() {
    let mut table = Table::of("SchedulerStalled", "kube-scheduler");
    for (age, level) in [(-HOUR, None), (5 * MINUTE, None), (5 * MINUTE + 1, CRITICAL)] {
        table.row("OpenShift's Lease", &[scheduler_lease(age)], level);
        table.row("Kubernetes' Lease", &[lease("kube-system/kube-scheduler", age)], level);
        table.row("the ConfigMap", &[scheduler_configmap(age), node_at("v1.19.0+d59ce34")], level);
    }
}

#[test]
fn the_newer_record_decides() {
    let both = |lease, configmap| [scheduler_lease(lease), scheduler_configmap(configmap), node_at("v1.24.6")];
    let mut table = Table::of("SchedulerStalled", "kube-scheduler");
    table.row("a leftover ConfigMap", &both(10, YEAR), None);
    table.row("a leftover Lease", &both(YEAR, 10), None);
    for (objects, kind) in [(both(HOUR, DAY), "Lease"), (both(DAY, HOUR), "ConfigMap")] {
        assert_eq!(report(&objects, NOW, &[]).finding("SchedulerStalled", "kube-scheduler")["kind"], kind);
    }
}

#[test]
fn the_configmap_is_ignored_once_any_kubelet_is_1_26() {
    let mut table = Table::of("SchedulerStalled", "kube-scheduler");
    for (version, level) in
        [("v1.9.1", CRITICAL), ("v1.25.16+f1b5f6c", CRITICAL), ("v1.26.0", None), ("v1.100.2", None)]
    {
        table.row(version, &[scheduler_configmap(DAY), node_at("v1.25.0"), node_at(version)], level);
    }
}

#[test]
fn other_leases_say_nothing_about_the_scheduler() {
    let neighbour = |age| lease(&id(SCHEDULER, "cert-recovery-controller-lock"), age);
    let released = scheduler_lease(MINUTE).set("/spec/holderIdentity", "").set("/spec/leaseDurationSeconds", 1);
    let mut table = Table::of("SchedulerStalled", "kube-scheduler");
    table.row("a neighbour renews", &[scheduler_lease(HOUR), neighbour(1)], CRITICAL);
    table.row("a neighbour stopped", &[scheduler_lease(1), neighbour(HOUR)], None);
    table.row("no lock, as with a hosted control plane", &[neighbour(HOUR), worker("a", NEW)], None);
    table.row("a tenant's namesake", &[lease("shop/kube-scheduler", HOUR)], None);
    table.row("a handover", &[released], None);
}

#[test]
fn the_message_counts_only_pods_that_no_scheduler_has_seen() {
    let pod = |name| {
        let pod = object("v1", "Pod", &id("shop", name)).created(NOW - HOUR);
        pod.set("/spec/schedulerName", "default-scheduler").set("/status/phase", "Pending")
    };
    let objects = [
        scheduler_lease(HOUR),
        pod("unseen-1"),
        pod("unseen-2"),
        pod("young").created(NOW - MINUTE),
        pod("placed").set("/spec/nodeName", "a"),
        pod("unschedulable").condition("PodScheduled", "False", HOUR),
        pod("gated").set("/spec/schedulingGates", json!([{"name": "quota"}])),
        pod("deleted").set("/metadata/deletionTimestamp", rfc3339(NOW)),
        pod("batch").set("/spec/schedulerName", "volcano"),
    ];
    let stalled = report(&objects, NOW, &[]);
    assert_mentions(text(stalled.finding("SchedulerStalled", "kube-scheduler"), "message"), &[" 2 pods"]);
    report(&first_changed(&objects, |_| scheduler_lease(1)), NOW, &[]).assert_findings(&[]);
}
