//! Each metric's name, labels and help, once. A test holds docs/metrics.md to this table.

pub use prometheus_client::metrics::MetricType;

pub struct Metric {
    pub name: &'static str,
    pub kind: MetricType,
    pub labels: &'static [&'static str],
    pub help: &'static str,
}

macro_rules! catalogue {
    ($($constant:ident: $kind:ident = $name:literal $labels:expr, $help:literal;)*) => {
        $(pub const $constant: &Metric = &Metric { name: $name, kind: MetricType::$kind, labels: &$labels, help: $help };)*
        #[cfg(test)]
        pub const ALL: &[&Metric] = &[$($constant),*];
    };
}

const CERTIFICATE: [&str; 10] = [
    "scope",
    "kind",
    "object_namespace",
    "object_name",
    "key",
    "subject_cn",
    "issuer_cn",
    "fingerprint",
    "role",
    "rotator",
];

const FINDING_NAME: [&str; 5] = ["check", "kind", "object_namespace", "object_name", "key"];

catalogue! {
    EXPIRES_IN: Gauge = "rollwatch_certificate_expires_in_seconds" CERTIFICATE, "Seconds until the certificate expires; negative once it has.";
    NOT_AFTER: Gauge = "rollwatch_certificate_not_after_timestamp_seconds" CERTIFICATE, "When the certificate expires.";
    NOT_BEFORE: Gauge = "rollwatch_certificate_not_before_timestamp_seconds" CERTIFICATE, "When the certificate was issued.";
    RENEWAL_DUE: Gauge = "rollwatch_certificate_renewal_due_timestamp_seconds" CERTIFICATE, "When its rotator renews it at the latest, where that is known.";
    CRL_NEXT_UPDATE: Gauge = "rollwatch_crl_next_update_timestamp_seconds" ["scope", "kind", "object_namespace", "object_name", "key", "issuer_cn"], "When the revocation list goes stale; of several in one value, the first.";
    CSRS: Gauge = "rollwatch_csrs" ["signer", "state"], "Certificate signing requests: pending, approved (not yet issued), issued, denied or failed.";
    OLDEST_PENDING: Gauge = "rollwatch_csr_oldest_pending_age_seconds" ["signer"], "Age of the oldest pending request.";
    NODE_PENDING: Gauge = "rollwatch_node_pending_csrs" ["node", "signer"], "Pending requests of the kubelet and agents of a Node that exists.";
    POOL_MACHINES: Gauge = "rollwatch_pool_machines" ["pool"], "Machines in the pool, by its status.";
    POOL_READY: Gauge = "rollwatch_pool_ready_machines" ["pool"], "Machines that are updated and healthy, by the pool's status.";
    POOL_UPDATED: Gauge = "rollwatch_pool_updated_machines" ["pool"], "Machines at the target config, by the pool's status.";
    POOL_UNAVAILABLE: Gauge = "rollwatch_pool_unavailable_machines" ["pool"], "Machines that are unhealthy or updating, by the pool's status.";
    POOL_DEGRADED: Gauge = "rollwatch_pool_degraded_machines" ["pool"], "Machines that failed to apply a config, by the pool's status.";
    POOL_PAUSED: Gauge = "rollwatch_pool_paused" ["pool"], "1 if the pool is paused.";
    POOL_CONDITION: Gauge = "rollwatch_pool_condition" ["pool", "condition"], "1 if the condition is True, otherwise 0.";
    POOL_CONSISTENT: Gauge = "rollwatch_pool_status_consistent" ["pool"], "0 if the pool's status contradicts itself or its nodes, otherwise 1.";
    POOL_INCONSISTENCY: Gauge = "rollwatch_pool_status_inconsistency" ["pool", "reason"], "1 for each contradiction: counts, updated_condition, degraded_condition, config_name, stale_message or recount.";
    NODE_STATE: Gauge = "rollwatch_node_config_state" ["node", "pool", "state"], "1 for the node's machine config state.";
    NODE_CURRENT: Gauge = "rollwatch_node_config_current" ["node", "pool"], "1 if the node is at its pool's target config, otherwise 0.";
    FINDING: Gauge = "rollwatch_finding" ["check", "level", "scope", "kind", "object_namespace", "object_name", "key"], "1 while the finding holds.";
    FINDING_INFO: Gauge = "rollwatch_finding_info" ["check", "kind", "object_namespace", "object_name", "key", "subject", "date", "rotator", "cause", "origin", "blocker", "command", "message", "rank"], "1, with what an alert says of a finding. What is not known is empty.";
    FINDING_EXPIRES_IN: Gauge = "rollwatch_finding_expires_in_seconds" FINDING_NAME, "Seconds until the finding's certificate expires or its revocation list goes stale.";
    FINDING_AGE: Gauge = "rollwatch_finding_age_seconds" FINDING_NAME, "How long the fault has lasted, where the cluster records its start.";
    VERDICT: Gauge = "rollwatch_verdict" ["verdict", "coverage", "reason"], "1, with the verdict of `check`, how much was seen, and why that was not all.";
    FINDINGS: Gauge = "rollwatch_findings" ["check", "level"], "Findings that hold; 0 only for a check that saw all it needs.";
    IGNORED: Gauge = "rollwatch_ignored_findings" [], "Findings that hold and are ignored.";
    FILTER: Gauge = "rollwatch_filter_info" ["option", "value"], "1 for each option that leaves something unread or unreported.";
    DROPPED: Gauge = "rollwatch_dropped_series" ["object_namespace"], "Series left out because a workload namespace is past its limit.";
    SOURCE_STATE: Gauge = "rollwatch_source_state" ["source", "state"], "1 for the source's current state, 0 for the rest.";
    SOURCE_SUCCESS: Gauge = "rollwatch_source_last_success_timestamp_seconds" ["source"], "When the source last answered in full.";
    SYNC_DURATION: Gauge = "rollwatch_source_sync_duration_seconds" ["source"], "How long the source's last full reading took; of several lists or probes, the longest.";
    API_REQUESTS: Counter = "rollwatch_api_requests_total" ["source"], "Requests to the API server.";
    API_ERRORS: Counter = "rollwatch_api_errors_total" ["source"], "Lists and watches that failed.";
    HTTP_REQUESTS: Counter = "rollwatch_http_requests_total" ["code"], "Requests that the exporter has answered.";
    INVENTORY_BUILDS: Counter = "rollwatch_inventory_builds_total" [], "Times that the graph and the inventory were built.";
    VERIFICATIONS: Counter = "rollwatch_verifications_total" [], "Chains and lists of hosts that were checked. A change adds only those that it touches.";
    SIGNATURES: Counter = "rollwatch_signature_checks_total" [], "Signatures that were checked. It stands still while the cluster does.";
    WEB_RELOAD: Gauge = "rollwatch_web_reload_successful" [], "0 while a TLS or token file does not load and the previous one is in use.";
    BUILD_INFO: Gauge = "rollwatch_build_info" ["version"], "1, with the exporter's version.";
    CPU: Counter = "process_cpu_seconds_total" [], "User and system CPU time.";
    RESIDENT: Gauge = "process_resident_memory_bytes" [], "Resident memory.";
    VIRTUAL: Gauge = "process_virtual_memory_bytes" [], "Virtual memory.";
    STARTED: Gauge = "process_start_time_seconds" [], "When the process started.";
    OPEN_FDS: Gauge = "process_open_fds" [], "Open file descriptors.";
    MAX_FDS: Gauge = "process_max_fds" [], "The limit on open file descriptors.";
}
