# An alert outlasts a gap in what the exporter sees, and no gap makes one up.
# Rules run each minute, so `minutes` counts how long each finding's alert fired.
rule_files: [../rules.yaml]
evaluation_interval: 1m
tests:
  - name: the pod is gone for eight minutes and its successor syncs for seven; a page and a hold carry on
    interval: 1m
    input_series:
      - {series: 'rollwatch_source_state{pod="a", instance="a", source="secrets", state="syncing"}', values: 0x9 stale}
      - {series: 'rollwatch_source_state{pod="b", instance="b", source="secrets", state="syncing"}', values: _x18 1x6 0x30}
      - {series: 'rollwatch_source_state{pod="b", instance="b", source="nodes", state="syncing"}', values: _x18 0x37}
      - {series: 'rollwatch_finding{pod="a", instance="a", check="CertificateExpired", level="critical", scope="platform"}', values: 1x9 stale}
      - {series: 'rollwatch_finding{pod="b", instance="b", check="CertificateExpired", level="critical", scope="platform"}', values: _x25 1x24 stale}
      - {series: 'rollwatch_finding{pod="a", instance="a", check="NodeCertificateSyncStale", level="warning"}', values: 1x9 stale}
      - {series: 'rollwatch_finding{pod="b", instance="b", check="NodeCertificateSyncStale", level="warning"}', values: _x25 1x24 stale}
    promql_expr_test:
      - expr: &minutes sum by (check, cluster, node) (count_over_time(ALERTS{alertstate="firing", check!=""}[1d]))
        eval_time: 49m
        exp_samples:
          - {labels: '{check="CertificateExpired"}', value: 50}
          - {labels: '{check="NodeCertificateSyncStale"}', value: 20}
      - {expr: &active 'count by (check, cluster, node) (ALERTS{check!=""})', eval_time: 52m, exp_samples: []}

  - name: a certificate that expires while the pod moves is never without an alert
    interval: 1m
    input_series:
      - {series: 'rollwatch_source_state{pod="a", source="secrets", state="syncing"}', values: 0x9 stale}
      - {series: 'rollwatch_source_state{pod="b", source="secrets", state="syncing"}', values: _x18 1 0x30}
      - {series: 'rollwatch_finding{pod="a", check="CertificateExpiring", level="critical", scope="platform"}', values: 1x9 stale}
      - {series: 'rollwatch_finding{pod="b", check="CertificateExpired", level="critical", scope="platform"}', values: _x19 1x30}
    promql_expr_test:
      - expr: *minutes
        eval_time: 39m
        exp_samples:
          - {labels: '{check="CertificateExpiring"}', value: 40}
          - {labels: '{check="CertificateExpired"}', value: 21}

  - name: a certificate renewed while the pod moves resolves once the new pod has synced
    interval: 1m
    input_series:
      - {series: 'rollwatch_source_state{pod="a", source="secrets", state="syncing"}', values: 0x9 stale}
      - {series: 'rollwatch_source_state{pod="b", source="secrets", state="syncing"}', values: _x18 1x2 0x30}
      - {series: 'rollwatch_finding{pod="a", check="CertificateExpired", level="critical", scope="platform"}', values: 1x9 stale}
    promql_expr_test:
      - {expr: *active, eval_time: 20m, exp_samples: &expired [{labels: '{check="CertificateExpired"}', value: 1}]}
      - {expr: *active, eval_time: 23m, exp_samples: []}

  - name: a restart does not revive what was mended before it
    interval: 1m
    input_series:
      - {series: 'rollwatch_source_state{pod="a", source="secrets", state="syncing"}', values: 0x19 stale}
      - {series: 'rollwatch_source_state{pod="b", source="secrets", state="syncing"}', values: _x28 1x2 0x30}
      - {series: 'rollwatch_finding{pod="a", check="CertificateExpired", level="critical", scope="platform"}', values: 1x9 stale}
    promql_expr_test:
      - {expr: *active, eval_time: 9m, exp_samples: *expired}
      - {expr: 'count_over_time(ALERTS{check!=""}[30m])', eval_time: 43m, exp_samples: []}

  - name: failed scrapes reset no hold and resolve nothing
    interval: 1m
    input_series:
      - {series: 'rollwatch_source_state{source="nodes", state="syncing"}', values: 0x3 stale 0x9 stale _x5 0x20}
      - {series: 'rollwatch_finding{check="PoolDegraded", level="warning"}', values: 1x3 stale 1x9 stale _x5 1x20}
    promql_expr_test:
      - {expr: *minutes, eval_time: 39m, exp_samples: [{labels: '{check="PoolDegraded"}', value: 30}]}

  - name: a finding that ends before its hold never fires
    interval: 1m
    input_series:
      - {series: 'rollwatch_source_state{source="nodes", state="syncing"}', values: '0x60'}
      - {series: 'rollwatch_finding{check="PoolDegraded", level="warning"}', values: 1x6 stale}
      - {series: 'rollwatch_finding{check="NodeCertificateSyncStale", level="info"}', values: 1x26 stale}
    promql_expr_test:
      - {expr: *minutes, eval_time: 60m, exp_samples: []}

  - name: two replicas make one alert, and one that never syncs does not keep it from resolving
    interval: 1m
    input_series:
      - {series: 'rollwatch_source_state{pod="a", source="secrets", state="syncing"}', values: 0x9 stale}
      - {series: 'rollwatch_source_state{pod="b", source="secrets", state="syncing"}', values: '0x40'}
      - {series: 'rollwatch_source_state{pod="c", source="secrets", state="syncing"}', values: _x10 1x30}
      - {series: 'rollwatch_finding{pod="a", check="CertificateExpired", level="critical", scope="platform"}', values: 1x9 stale}
      - {series: 'rollwatch_finding{pod="b", check="CertificateExpired", level="critical", scope="platform"}', values: 1x29 stale}
    promql_expr_test:
      - {expr: *minutes, eval_time: 29m, exp_samples: [{labels: '{check="CertificateExpired"}', value: 30}]}
      - {expr: *active, eval_time: 32m, exp_samples: []}

  - name: a new pod that cannot reach the API keeps the alert for an hour
    interval: 1m
    input_series:
      - {series: 'rollwatch_source_state{pod="a", source="secrets", state="failed"}', values: 0x9 stale}
      - {series: 'rollwatch_source_state{pod="b", source="secrets", state="failed"}', values: _x10 1x70}
      - {series: 'rollwatch_finding{pod="a", check="CertificateExpired", level="critical", scope="platform"}', values: 1x9 stale}
    promql_expr_test:
      - {expr: *minutes, eval_time: 68m, exp_samples: [{labels: '{check="CertificateExpired"}', value: 69}]}
      - {expr: *active, eval_time: 70m, exp_samples: []}

  - name: a failing probe prolongs an endpoint's alert, but not a Secret's or a file's
    interval: 1m
    input_series:
      - {series: 'rollwatch_source_state{source="secrets", state="failed"}', values: '0x30'}
      - {series: 'rollwatch_source_state{source="routes", state="forbidden"}', values: 1x30}
      - {series: 'rollwatch_source_state{source="files", state="failed"}', values: '0x30'}
      - {series: 'rollwatch_source_state{source="probes", state="failed"}', values: 1x30}
      - {series: 'rollwatch_finding{kind="Secret", check="CertificateExpiring", level="warning"}', values: 1x9 stale}
      - {series: 'rollwatch_finding{kind="File", check="CertificateExpiring", level="warning"}', values: 1x9 stale}
      - {series: 'rollwatch_finding{kind="Endpoint", check="ServedCertificateStale", level="warning"}', values: 1x9 stale}
    promql_expr_test:
      - {expr: *active, eval_time: 12m, exp_samples: [{labels: '{check="ServedCertificateStale"}', value: 1}]}

  - name: a healthy node or cluster does not vouch for one that is unseen
    interval: 1m
    input_series:
      - {series: 'rollwatch_source_state{node="gone", source="files", state="failed"}', values: 0x9 stale}
      - {series: 'rollwatch_source_state{node="failing", source="files", state="failed"}', values: 0x9 1x20}
      - {series: 'rollwatch_source_state{node="renewed", source="files", state="failed"}', values: '0x30'}
      - {series: 'rollwatch_source_state{cluster="gone", source="secrets", state="failed"}', values: 0x9 stale}
      - {series: 'rollwatch_source_state{cluster="renewed", source="secrets", state="failed"}', values: '0x30'}
      - {series: 'rollwatch_finding{node="gone", kind="File", check="CertificateExpiring", level="warning"}', values: 1x9 stale}
      - {series: 'rollwatch_finding{node="failing", kind="File", check="CertificateExpiring", level="warning"}', values: 1x9 stale}
      - {series: 'rollwatch_finding{node="renewed", kind="File", check="CertificateExpiring", level="warning"}', values: 1x9 stale}
      - {series: 'rollwatch_finding{cluster="gone", kind="Secret", check="CertificateExpiring", level="warning"}', values: 1x9 stale}
      - {series: 'rollwatch_finding{cluster="renewed", kind="Secret", check="CertificateExpiring", level="warning"}', values: 1x9 stale}
    promql_expr_test:
      - expr: *active
        eval_time: 30m
        exp_samples:
          - {labels: '{check="CertificateExpiring", node="gone"}', value: 1}
          - {labels: '{check="CertificateExpiring", node="failing"}', value: 1}
          - {labels: '{check="CertificateExpiring", cluster="gone"}', value: 1}
