# Generated from deploy/chart by deploy/generate.py. Do not edit.
apiVersion: v1
kind: Namespace
metadata:
  name: rollwatch
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: rollwatch
  namespace: rollwatch
  labels:
    app.kubernetes.io/instance: rollwatch
    app.kubernetes.io/name: rollwatch
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: rollwatch
      app.kubernetes.io/instance: rollwatch
  policyTypes:
  - Ingress
  ingress:
  - ports:
    - port: 9846
      protocol: TCP
    from:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: openshift-user-workload-monitoring
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: rollwatch-scraper
  namespace: rollwatch
  labels:
    app.kubernetes.io/instance: rollwatch
    app.kubernetes.io/name: rollwatch
automountServiceAccountToken: false
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: rollwatch
  namespace: rollwatch
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/instance: rollwatch
    app.kubernetes.io/name: rollwatch
automountServiceAccountToken: false
---
apiVersion: v1
kind: Secret
metadata:
  name: rollwatch-scraper
  namespace: rollwatch
  labels:
    app.kubernetes.io/instance: rollwatch
    app.kubernetes.io/name: rollwatch
  annotations:
    kubernetes.io/service-account.name: rollwatch-scraper
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: dashboard-rollwatch
  namespace: openshift-config-managed
  labels:
    app.kubernetes.io/instance: rollwatch
    app.kubernetes.io/name: rollwatch
    console.openshift.io/dashboard: 'true'
data:
  rollwatch-console.json: |
    {
      "uid": "rollwatch-console",
      "title": "rollwatch / Cluster",
      "tags": [
        "rollwatch"
      ],
      "schemaVersion": 22,
      "panels": [
        {
          "id": 1,
          "gridPos": {
            "x": 0,
            "y": 0,
            "w": 24,
            "h": 1
          },
          "type": "row",
          "title": "Right now",
          "showTitle": true,
          "collapsed": false,
          "panels": []
        },
        {
          "id": 2,
          "gridPos": {
            "x": 0,
            "y": 1,
            "w": 6,
            "h": 4
          },
          "type": "singlestat",
          "title": "Is anything wrong?",
          "targets": [
            {
              "refId": "A",
              "expr": "min((0 * group by (cluster) (rollwatch_findings{check!=\"SourceUnavailable\", level=\"critical\"} > 0)) or (1 * group by (cluster) (rollwatch_findings{check!=\"SourceUnavailable\", level=\"warning\"} > 0)) or (2 * group by (cluster) ((label_replace(label_replace(group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info)), \"source\", \"exporter\", \"\", \"\"), \"state\", \"not reporting\", \"\", \"\")) or ((group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\"} == 1)) or (label_replace(label_replace(max by (cluster) (rollwatch_source_state{state=\"synced\"}) == 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"nothing read\", \"\", \"\")) or (label_replace(label_replace(max by (cluster) (rollwatch_dropped_series) > 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"series dropped\", \"\", \"\"))))) or (3 * group by (cluster) (rollwatch_build_info)))"
            }
          ],
          "valueMaps": [
            {
              "op": "=",
              "value": "null",
              "text": "Unknown"
            },
            {
              "op": "=",
              "value": "0",
              "text": "Critical"
            },
            {
              "op": "=",
              "value": "1",
              "text": "Warning"
            },
            {
              "op": "=",
              "value": "2",
              "text": "Unknown"
            },
            {
              "op": "=",
              "value": "3",
              "text": "Healthy"
            }
          ],
          "options": {
            "fieldOptions": {
              "thresholds": [
                {
                  "value": -0.5,
                  "color": "red"
                },
                {
                  "value": 0.5,
                  "color": "yellow"
                },
                {
                  "value": 1.5,
                  "color": "orange"
                },
                {
                  "value": 2.5,
                  "color": "green"
                }
              ]
            }
          },
          "span": 3
        },
        {
          "id": 3,
          "gridPos": {
            "x": 6,
            "y": 1,
            "w": 6,
            "h": 4
          },
          "type": "singlestat",
          "title": "Could it see everything?",
          "targets": [
            {
              "refId": "A",
              "expr": "min((0 * group by (cluster) (group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info)))) or (1 * group by (cluster) ((group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\"} == 1)) or (label_replace(label_replace(max by (cluster) (rollwatch_source_state{state=\"synced\"}) == 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"nothing read\", \"\", \"\")) or (label_replace(label_replace(max by (cluster) (rollwatch_dropped_series) > 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"series dropped\", \"\", \"\")))) or (2 * group by (cluster) (group by (cluster, source, state) (rollwatch_source_state{state=~\"disabled\", source!=\"namespaces\"} == 1))) or (3 * group by (cluster) (rollwatch_build_info)))"
            }
          ],
          "valueMaps": [
            {
              "op": "=",
              "value": "null",
              "text": "Unknown"
            },
            {
              "op": "=",
              "value": "0",
              "text": "No: exporter down"
            },
            {
              "op": "=",
              "value": "1",
              "text": "No: blind spots"
            },
            {
              "op": "=",
              "value": "2",
              "text": "All but disabled sources"
            },
            {
              "op": "=",
              "value": "3",
              "text": "Yes"
            }
          ],
          "options": {
            "fieldOptions": {
              "thresholds": [
                {
                  "value": -0.5,
                  "color": "red"
                },
                {
                  "value": 0.5,
                  "color": "orange"
                },
                {
                  "value": 1.5,
                  "color": "blue"
                },
                {
                  "value": 2.5,
                  "color": "green"
                }
              ]
            }
          },
          "span": 3
        },
        {
          "id": 4,
          "gridPos": {
            "x": 12,
            "y": 1,
            "w": 6,
            "h": 4
          },
          "type": "singlestat",
          "title": "Critical findings",
          "targets": [
            {
              "refId": "A",
              "expr": "sum(max by (cluster, check, level, node) (rollwatch_findings{level=\"critical\"})) > 0 or 0 * absent((label_replace(label_replace(group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info)), \"source\", \"exporter\", \"\", \"\"), \"state\", \"not reporting\", \"\", \"\")) or ((group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\"} == 1)) or (label_replace(label_replace(max by (cluster) (rollwatch_source_state{state=\"synced\"}) == 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"nothing read\", \"\", \"\")) or (label_replace(label_replace(max by (cluster) (rollwatch_dropped_series) > 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"series dropped\", \"\", \"\")))) or vector(-1)"
            }
          ],
          "valueMaps": [
            {
              "op": "=",
              "value": "null",
              "text": "Unknown"
            },
            {
              "op": "=",
              "value": "-1",
              "text": "Unknown"
            }
          ],
          "options": {
            "fieldOptions": {
              "thresholds": [
                {
                  "value": -1.5,
                  "color": "orange"
                },
                {
                  "value": -0.5,
                  "color": "green"
                },
                {
                  "value": 0.5,
                  "color": "red"
                }
              ]
            }
          },
          "span": 3
        },
        {
          "id": 5,
          "gridPos": {
            "x": 18,
            "y": 1,
            "w": 6,
            "h": 4
          },
          "type": "singlestat",
          "title": "Warnings",
          "targets": [
            {
              "refId": "A",
              "expr": "sum(max by (cluster, check, level, node) (rollwatch_findings{level=\"warning\"})) > 0 or 0 * absent((label_replace(label_replace(group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info)), \"source\", \"exporter\", \"\", \"\"), \"state\", \"not reporting\", \"\", \"\")) or ((group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\"} == 1)) or (label_replace(label_replace(max by (cluster) (rollwatch_source_state{state=\"synced\"}) == 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"nothing read\", \"\", \"\")) or (label_replace(label_replace(max by (cluster) (rollwatch_dropped_series) > 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"series dropped\", \"\", \"\")))) or vector(-1)"
            }
          ],
          "valueMaps": [
            {
              "op": "=",
              "value": "null",
              "text": "Unknown"
            },
            {
              "op": "=",
              "value": "-1",
              "text": "Unknown"
            }
          ],
          "options": {
            "fieldOptions": {
              "thresholds": [
                {
                  "value": -1.5,
                  "color": "orange"
                },
                {
                  "value": -0.5,
                  "color": "green"
                },
                {
                  "value": 0.5,
                  "color": "yellow"
                }
              ]
            }
          },
          "span": 3
        },
        {
          "id": 6,
          "gridPos": {
            "x": 0,
            "y": 5,
            "w": 24,
            "h": 6
          },
          "type": "table",
          "title": "Blind spots",
          "targets": [
            {
              "refId": "A",
              "expr": "(((label_replace(label_replace(group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info)), \"source\", \"exporter\", \"\", \"\"), \"state\", \"not reporting\", \"\", \"\")) or ((group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\"} == 1)) or (label_replace(label_replace(max by (cluster) (rollwatch_source_state{state=\"synced\"}) == 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"nothing read\", \"\", \"\")) or (label_replace(label_replace(max by (cluster) (rollwatch_dropped_series) > 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"series dropped\", \"\", \"\")))) or (group by (cluster, source, state) (rollwatch_source_state{state=~\"disabled\", source!=\"namespaces\"} == 1))) or on () label_replace(vector(NaN) and on () (rollwatch_build_info), \"source\", \"None\", \"\", \"\") or on () label_replace(vector(NaN), \"source\", \"Unknown: see Blind spots\", \"\", \"\")"
            }
          ],
          "styles": [
            {
              "pattern": "source",
              "alias": "Source",
              "type": "string"
            },
            {
              "pattern": "state",
              "alias": "State",
              "type": "string"
            },
            {
              "pattern": "node",
              "alias": "Node",
              "type": "string"
            }
          ],
          "span": 12
        },
        {
          "id": 7,
          "gridPos": {
            "x": 0,
            "y": 11,
            "w": 24,
            "h": 1
          },
          "type": "row",
          "title": "Findings",
          "showTitle": true,
          "collapsed": false,
          "panels": []
        },
        {
          "id": 8,
          "gridPos": {
            "x": 0,
            "y": 12,
            "w": 24,
            "h": 11
          },
          "type": "table",
          "title": "Open findings",
          "targets": [
            {
              "refId": "A",
              "expr": "(count_values without () (\"rank\", bottomk(500, (1 * max by (cluster, level, check, scope, kind, object_namespace, object_name, key, node) (rollwatch_finding{level=\"critical\"})) or (2 * max by (cluster, level, check, scope, kind, object_namespace, object_name, key, node) (rollwatch_finding{level=\"warning\"})) or (3 * max by (cluster, level, check, scope, kind, object_namespace, object_name, key, node) (rollwatch_finding{level=\"info\"}))))) or on () label_replace(vector(NaN) and on () (absent((label_replace(label_replace(group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info)), \"source\", \"exporter\", \"\", \"\"), \"state\", \"not reporting\", \"\", \"\")) or ((group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\"} == 1)) or (label_replace(label_replace(max by (cluster) (rollwatch_source_state{state=\"synced\"}) == 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"nothing read\", \"\", \"\")) or (label_replace(label_replace(max by (cluster) (rollwatch_dropped_series) > 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"series dropped\", \"\", \"\"))))), \"check\", \"No findings\", \"\", \"\") or on () label_replace(vector(NaN), \"check\", \"Unknown: see Blind spots\", \"\", \"\")"
            }
          ],
          "styles": [
            {
              "pattern": "rank",
              "alias": "Priority",
              "type": "number"
            },
            {
              "pattern": "level",
              "alias": "Level",
              "type": "string"
            },
            {
              "pattern": "check",
              "alias": "Check",
              "type": "string"
            },
            {
              "pattern": "scope",
              "alias": "Scope",
              "type": "string"
            },
            {
              "pattern": "kind",
              "alias": "Kind",
              "type": "string"
            },
            {
              "pattern": "object_namespace",
              "alias": "Namespace",
              "type": "string"
            },
            {
              "pattern": "object_name",
              "alias": "Name",
              "type": "string"
            },
            {
              "pattern": "key",
              "alias": "Key",
              "type": "string"
            },
            {
              "pattern": "node",
              "alias": "Node",
              "type": "string"
            }
          ],
          "span": 12
        },
        {
          "id": 9,
          "gridPos": {
            "x": 0,
            "y": 23,
            "w": 12,
            "h": 9
          },
          "type": "graph",
          "title": "Findings by level",
          "targets": [
            {
              "refId": "A",
              "expr": "sum by (level) (max by (cluster, check, level, node) (rollwatch_findings))",
              "legendFormat": "{{level}}"
            }
          ],
          "legend": {
            "show": true
          },
          "yaxes": [
            {
              "format": "short"
            }
          ],
          "span": 6
        },
        {
          "id": 10,
          "gridPos": {
            "x": 12,
            "y": 23,
            "w": 12,
            "h": 9
          },
          "type": "graph",
          "title": "Findings by check",
          "targets": [
            {
              "refId": "A",
              "expr": "sum by (check) (max by (cluster, check, level, node) (rollwatch_findings) > 0) or on () label_replace(0 * absent((label_replace(label_replace(group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info)), \"source\", \"exporter\", \"\", \"\"), \"state\", \"not reporting\", \"\", \"\")) or ((group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\"} == 1)) or (label_replace(label_replace(max by (cluster) (rollwatch_source_state{state=\"synced\"}) == 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"nothing read\", \"\", \"\")) or (label_replace(label_replace(max by (cluster) (rollwatch_dropped_series) > 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"series dropped\", \"\", \"\")))), \"check\", \"none\", \"\", \"\")",
              "legendFormat": "{{check}}"
            }
          ],
          "legend": {
            "show": true
          },
          "yaxes": [
            {
              "format": "short"
            }
          ],
          "span": 6
        },
        {
          "id": 11,
          "gridPos": {
            "x": 0,
            "y": 32,
            "w": 24,
            "h": 1
          },
          "type": "row",
          "title": "Certificates",
          "showTitle": true,
          "collapsed": false,
          "panels": []
        },
        {
          "id": 12,
          "gridPos": {
            "x": 0,
            "y": 33,
            "w": 24,
            "h": 9
          },
          "type": "table",
          "title": "What expires next",
          "targets": [
            {
              "refId": "A",
              "expr": "(count_values without () (\"rank\", round((bottomk(100, min by (cluster, kind, object_namespace, object_name, key, subject_cn, rotator, fingerprint, node) (rollwatch_certificate_expires_in_seconds{role!=\"ca\"}))) / 86400, 0.1))) or on () label_replace(vector(NaN) and on () (absent((label_replace(label_replace(group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info)), \"source\", \"exporter\", \"\", \"\"), \"state\", \"not reporting\", \"\", \"\")) or ((group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\"} == 1)) or (label_replace(label_replace(max by (cluster) (rollwatch_source_state{state=\"synced\"}) == 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"nothing read\", \"\", \"\")) or (label_replace(label_replace(max by (cluster) (rollwatch_dropped_series) > 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"series dropped\", \"\", \"\"))))), \"object_name\", \"None\", \"\", \"\") or on () label_replace(vector(NaN), \"object_name\", \"Unknown: see Blind spots\", \"\", \"\")"
            }
          ],
          "styles": [
            {
              "pattern": "rank",
              "alias": "Time left (days)",
              "type": "number"
            },
            {
              "pattern": "kind",
              "alias": "Kind",
              "type": "string"
            },
            {
              "pattern": "object_namespace",
              "alias": "Namespace",
              "type": "string"
            },
            {
              "pattern": "object_name",
              "alias": "Name",
              "type": "string"
            },
            {
              "pattern": "key",
              "alias": "Key",
              "type": "string"
            },
            {
              "pattern": "subject_cn",
              "alias": "Subject",
              "type": "string"
            },
            {
              "pattern": "rotator",
              "alias": "Renewed by",
              "type": "string"
            },
            {
              "pattern": "node",
              "alias": "Node",
              "type": "string"
            },
            {
              "pattern": "fingerprint",
              "alias": "Fingerprint",
              "type": "string"
            }
          ],
          "span": 12
        },
        {
          "id": 13,
          "gridPos": {
            "x": 0,
            "y": 42,
            "w": 24,
            "h": 9
          },
          "type": "table",
          "title": "Renew by hand",
          "targets": [
            {
              "refId": "A",
              "expr": "(count_values without () (\"rank\", round((bottomk(100, min by (cluster, kind, object_namespace, object_name, key, subject_cn, rotator, fingerprint, node) (rollwatch_certificate_expires_in_seconds{role!=\"ca\", rotator=\"none\"}))) / 86400, 0.1))) or on () label_replace(vector(NaN) and on () (absent((label_replace(label_replace(group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info)), \"source\", \"exporter\", \"\", \"\"), \"state\", \"not reporting\", \"\", \"\")) or ((group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\"} == 1)) or (label_replace(label_replace(max by (cluster) (rollwatch_source_state{state=\"synced\"}) == 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"nothing read\", \"\", \"\")) or (label_replace(label_replace(max by (cluster) (rollwatch_dropped_series) > 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"series dropped\", \"\", \"\"))))), \"object_name\", \"None\", \"\", \"\") or on () label_replace(vector(NaN), \"object_name\", \"Unknown: see Blind spots\", \"\", \"\")"
            }
          ],
          "styles": [
            {
              "pattern": "rank",
              "alias": "Time left (days)",
              "type": "number"
            },
            {
              "pattern": "kind",
              "alias": "Kind",
              "type": "string"
            },
            {
              "pattern": "object_namespace",
              "alias": "Namespace",
              "type": "string"
            },
            {
              "pattern": "object_name",
              "alias": "Name",
              "type": "string"
            },
            {
              "pattern": "key",
              "alias": "Key",
              "type": "string"
            },
            {
              "pattern": "subject_cn",
              "alias": "Subject",
              "type": "string"
            },
            {
              "pattern": "rotator",
              "alias": "Renewed by",
              "type": "string"
            },
            {
              "pattern": "node",
              "alias": "Node",
              "type": "string"
            },
            {
              "pattern": "fingerprint",
              "alias": "Fingerprint",
              "type": "string"
            }
          ],
          "span": 12
        },
        {
          "id": 14,
          "gridPos": {
            "x": 0,
            "y": 51,
            "w": 24,
            "h": 9
          },
          "type": "table",
          "title": "Automatic renewals",
          "targets": [
            {
              "refId": "A",
              "expr": "(count_values without () (\"rank\", round((bottomk(100, min by (cluster, kind, object_namespace, object_name, key, subject_cn, rotator, fingerprint, node) (rollwatch_certificate_renewal_due_timestamp_seconds) - time())) / 86400, 0.1))) or on () label_replace(vector(NaN) and on () (absent((label_replace(label_replace(group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info)), \"source\", \"exporter\", \"\", \"\"), \"state\", \"not reporting\", \"\", \"\")) or ((group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\"} == 1)) or (label_replace(label_replace(max by (cluster) (rollwatch_source_state{state=\"synced\"}) == 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"nothing read\", \"\", \"\")) or (label_replace(label_replace(max by (cluster) (rollwatch_dropped_series) > 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"series dropped\", \"\", \"\"))))), \"object_name\", \"None\", \"\", \"\") or on () label_replace(vector(NaN), \"object_name\", \"Unknown: see Blind spots\", \"\", \"\")"
            }
          ],
          "styles": [
            {
              "pattern": "rank",
              "alias": "Due in (days)",
              "type": "number"
            },
            {
              "pattern": "kind",
              "alias": "Kind",
              "type": "string"
            },
            {
              "pattern": "object_namespace",
              "alias": "Namespace",
              "type": "string"
            },
            {
              "pattern": "object_name",
              "alias": "Name",
              "type": "string"
            },
            {
              "pattern": "key",
              "alias": "Key",
              "type": "string"
            },
            {
              "pattern": "subject_cn",
              "alias": "Subject",
              "type": "string"
            },
            {
              "pattern": "rotator",
              "alias": "Renewed by",
              "type": "string"
            },
            {
              "pattern": "node",
              "alias": "Node",
              "type": "string"
            },
            {
              "pattern": "fingerprint",
              "alias": "Fingerprint",
              "type": "string"
            }
          ],
          "span": 12
        },
        {
          "id": 15,
          "gridPos": {
            "x": 0,
            "y": 60,
            "w": 24,
            "h": 9
          },
          "type": "table",
          "title": "Files and endpoints",
          "targets": [
            {
              "refId": "A",
              "expr": "(count_values without () (\"rank\", round((bottomk(100, min by (cluster, kind, object_namespace, object_name, key, subject_cn, rotator, fingerprint, node) (rollwatch_certificate_expires_in_seconds{kind=~\"File|Endpoint\"}))) / 86400, 0.1))) or on () label_replace(vector(NaN) and on () (absent((label_replace(label_replace(group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info)), \"source\", \"exporter\", \"\", \"\"), \"state\", \"not reporting\", \"\", \"\")) or ((group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\"} == 1)) or (label_replace(label_replace(max by (cluster) (rollwatch_source_state{state=\"synced\"}) == 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"nothing read\", \"\", \"\")) or (label_replace(label_replace(max by (cluster) (rollwatch_dropped_series) > 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"series dropped\", \"\", \"\"))))), \"object_name\", \"None\", \"\", \"\") or on () label_replace(vector(NaN), \"object_name\", \"Unknown: see Blind spots\", \"\", \"\")"
            }
          ],
          "styles": [
            {
              "pattern": "rank",
              "alias": "Time left (days)",
              "type": "number"
            },
            {
              "pattern": "kind",
              "alias": "Kind",
              "type": "string"
            },
            {
              "pattern": "object_namespace",
              "alias": "Namespace",
              "type": "string"
            },
            {
              "pattern": "object_name",
              "alias": "Name",
              "type": "string"
            },
            {
              "pattern": "key",
              "alias": "Key",
              "type": "string"
            },
            {
              "pattern": "subject_cn",
              "alias": "Subject",
              "type": "string"
            },
            {
              "pattern": "rotator",
              "alias": "Renewed by",
              "type": "string"
            },
            {
              "pattern": "node",
              "alias": "Node",
              "type": "string"
            },
            {
              "pattern": "fingerprint",
              "alias": "Fingerprint",
              "type": "string"
            }
          ],
          "span": 12
        },
        {
          "id": 16,
          "gridPos": {
            "x": 0,
            "y": 69,
            "w": 24,
            "h": 9
          },
          "type": "table",
          "title": "CAs in bundles and chains",
          "targets": [
            {
              "refId": "A",
              "expr": "(count_values without () (\"rank\", round((bottomk(100, min by (cluster, kind, object_namespace, object_name, key, subject_cn, rotator, fingerprint, node) (rollwatch_certificate_expires_in_seconds{role=\"ca\"}))) / 86400, 0.1))) or on () label_replace(vector(NaN) and on () (absent((label_replace(label_replace(group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info)), \"source\", \"exporter\", \"\", \"\"), \"state\", \"not reporting\", \"\", \"\")) or ((group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\"} == 1)) or (label_replace(label_replace(max by (cluster) (rollwatch_source_state{state=\"synced\"}) == 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"nothing read\", \"\", \"\")) or (label_replace(label_replace(max by (cluster) (rollwatch_dropped_series) > 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"series dropped\", \"\", \"\"))))), \"object_name\", \"None\", \"\", \"\") or on () label_replace(vector(NaN), \"object_name\", \"Unknown: see Blind spots\", \"\", \"\")"
            }
          ],
          "styles": [
            {
              "pattern": "rank",
              "alias": "Time left (days)",
              "type": "number"
            },
            {
              "pattern": "kind",
              "alias": "Kind",
              "type": "string"
            },
            {
              "pattern": "object_namespace",
              "alias": "Namespace",
              "type": "string"
            },
            {
              "pattern": "object_name",
              "alias": "Name",
              "type": "string"
            },
            {
              "pattern": "key",
              "alias": "Key",
              "type": "string"
            },
            {
              "pattern": "subject_cn",
              "alias": "Subject",
              "type": "string"
            },
            {
              "pattern": "rotator",
              "alias": "Renewed by",
              "type": "string"
            },
            {
              "pattern": "node",
              "alias": "Node",
              "type": "string"
            },
            {
              "pattern": "fingerprint",
              "alias": "Fingerprint",
              "type": "string"
            }
          ],
          "span": 12
        },
        {
          "id": 17,
          "gridPos": {
            "x": 0,
            "y": 78,
            "w": 12,
            "h": 9
          },
          "type": "table",
          "title": "Who renews them",
          "targets": [
            {
              "refId": "A",
              "expr": "(count by (rotator) (min by (cluster, kind, object_namespace, object_name, key, subject_cn, rotator, fingerprint, node) (rollwatch_certificate_expires_in_seconds{role!=\"ca\"}))) or on () label_replace(vector(NaN) and on () (absent((label_replace(label_replace(group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info)), \"source\", \"exporter\", \"\", \"\"), \"state\", \"not reporting\", \"\", \"\")) or ((group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\"} == 1)) or (label_replace(label_replace(max by (cluster) (rollwatch_source_state{state=\"synced\"}) == 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"nothing read\", \"\", \"\")) or (label_replace(label_replace(max by (cluster) (rollwatch_dropped_series) > 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"series dropped\", \"\", \"\"))))), \"rotator\", \"None\", \"\", \"\") or on () label_replace(vector(NaN), \"rotator\", \"Unknown: see Blind spots\", \"\", \"\")"
            },
            {
              "refId": "B",
              "expr": "round((min by (rotator) (min by (cluster, kind, object_namespace, object_name, key, subject_cn, rotator, fingerprint, node) (rollwatch_certificate_expires_in_seconds{role!=\"ca\"}))) / 86400, 0.1)"
            }
          ],
          "styles": [
            {
              "pattern": "rotator",
              "alias": "Renewed by",
              "type": "string"
            },
            {
              "pattern": "Value #A",
              "alias": "Certificates",
              "type": "number"
            },
            {
              "pattern": "Value #B",
              "alias": "First expiry (days)",
              "type": "number"
            }
          ],
          "span": 6
        },
        {
          "id": 18,
          "gridPos": {
            "x": 12,
            "y": 78,
            "w": 12,
            "h": 9
          },
          "type": "table",
          "title": "Where they live",
          "targets": [
            {
              "refId": "A",
              "expr": "(count by (kind) (min by (cluster, kind, object_namespace, object_name, key, subject_cn, rotator, fingerprint, node) (rollwatch_certificate_expires_in_seconds))) or on () label_replace(vector(NaN) and on () (absent((label_replace(label_replace(group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info)), \"source\", \"exporter\", \"\", \"\"), \"state\", \"not reporting\", \"\", \"\")) or ((group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\"} == 1)) or (label_replace(label_replace(max by (cluster) (rollwatch_source_state{state=\"synced\"}) == 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"nothing read\", \"\", \"\")) or (label_replace(label_replace(max by (cluster) (rollwatch_dropped_series) > 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"series dropped\", \"\", \"\"))))), \"kind\", \"None\", \"\", \"\") or on () label_replace(vector(NaN), \"kind\", \"Unknown: see Blind spots\", \"\", \"\")"
            },
            {
              "refId": "B",
              "expr": "round((min by (kind) (min by (cluster, kind, object_namespace, object_name, key, subject_cn, rotator, fingerprint, node) (rollwatch_certificate_expires_in_seconds))) / 86400, 0.1)"
            }
          ],
          "styles": [
            {
              "pattern": "kind",
              "alias": "Kind",
              "type": "string"
            },
            {
              "pattern": "Value #A",
              "alias": "Certificates",
              "type": "number"
            },
            {
              "pattern": "Value #B",
              "alias": "First expiry (days)",
              "type": "number"
            }
          ],
          "span": 6
        },
        {
          "id": 19,
          "gridPos": {
            "x": 0,
            "y": 87,
            "w": 24,
            "h": 1
          },
          "type": "row",
          "title": "Certificate signing requests",
          "showTitle": true,
          "collapsed": false,
          "panels": []
        },
        {
          "id": 20,
          "gridPos": {
            "x": 0,
            "y": 88,
            "w": 8,
            "h": 9
          },
          "type": "graph",
          "title": "Requests by state",
          "targets": [
            {
              "refId": "A",
              "expr": "sum by (state) (max by (cluster, signer, state) (rollwatch_csrs))",
              "legendFormat": "{{state}}"
            }
          ],
          "legend": {
            "show": true
          },
          "yaxes": [
            {
              "format": "short"
            }
          ],
          "span": 4
        },
        {
          "id": 21,
          "gridPos": {
            "x": 8,
            "y": 88,
            "w": 8,
            "h": 9
          },
          "type": "table",
          "title": "Oldest pending request",
          "targets": [
            {
              "refId": "A",
              "expr": "(round((max by (cluster, signer) (rollwatch_csr_oldest_pending_age_seconds) > 0) / 60, 0.1)) or on () label_replace(vector(NaN) and on () (rollwatch_source_state{state=~\"synced|absent\", source=~\"certificatesigningrequests\"} == 1 unless on () ((group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info))) or (group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\", source=~\"certificatesigningrequests\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\", source=~\"certificatesigningrequests\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\", source=~\"certificatesigningrequests\"} == 1)) or (group by (cluster, source, state) (rollwatch_source_state{state=~\"disabled\", source!=\"namespaces\", source=~\"certificatesigningrequests\"} == 1)))), \"signer\", \"None pending\", \"\", \"\") or on () label_replace(vector(NaN), \"signer\", \"Unknown: see Blind spots\", \"\", \"\")"
            }
          ],
          "styles": [
            {
              "pattern": "signer",
              "alias": "Signer",
              "type": "string"
            },
            {
              "pattern": "Value #A",
              "alias": "Waiting (minutes)",
              "type": "number"
            }
          ],
          "span": 4
        },
        {
          "id": 22,
          "gridPos": {
            "x": 16,
            "y": 88,
            "w": 8,
            "h": 9
          },
          "type": "table",
          "title": "Nodes with pending requests",
          "targets": [
            {
              "refId": "A",
              "expr": "(max by (cluster, node, signer) (rollwatch_node_pending_csrs) > 0) or on () label_replace(vector(NaN) and on () (rollwatch_source_state{state=~\"synced|absent\", source=~\"certificatesigningrequests\"} == 1 unless on () ((group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info))) or (group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\", source=~\"certificatesigningrequests\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\", source=~\"certificatesigningrequests\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\", source=~\"certificatesigningrequests\"} == 1)) or (group by (cluster, source, state) (rollwatch_source_state{state=~\"disabled\", source!=\"namespaces\", source=~\"certificatesigningrequests\"} == 1)))), \"node\", \"None pending\", \"\", \"\") or on () label_replace(vector(NaN), \"node\", \"Unknown: see Blind spots\", \"\", \"\")"
            }
          ],
          "styles": [
            {
              "pattern": "node",
              "alias": "Node",
              "type": "string"
            },
            {
              "pattern": "signer",
              "alias": "Signer",
              "type": "string"
            },
            {
              "pattern": "Value #A",
              "alias": "Pending",
              "type": "number"
            }
          ],
          "span": 4
        },
        {
          "id": 23,
          "gridPos": {
            "x": 0,
            "y": 97,
            "w": 24,
            "h": 1
          },
          "type": "row",
          "title": "Rollout by pool",
          "showTitle": true,
          "collapsed": false,
          "panels": []
        },
        {
          "id": 24,
          "gridPos": {
            "x": 0,
            "y": 98,
            "w": 12,
            "h": 9
          },
          "type": "table",
          "title": "Pools",
          "targets": [
            {
              "refId": "A",
              "expr": "(max by (cluster, pool) (rollwatch_pool_machines)) or on () label_replace(vector(NaN) and on () (rollwatch_source_state{state=~\"synced|absent\", source=~\"machineconfigpools\"} == 1 unless on () ((group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info))) or (group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\", source=~\"machineconfigpools\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\", source=~\"machineconfigpools\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\", source=~\"machineconfigpools\"} == 1)) or (group by (cluster, source, state) (rollwatch_source_state{state=~\"disabled\", source!=\"namespaces\", source=~\"machineconfigpools\"} == 1)))), \"pool\", \"No pools\", \"\", \"\") or on () label_replace(vector(NaN), \"pool\", \"Unknown: see Blind spots\", \"\", \"\")"
            },
            {
              "refId": "B",
              "expr": "min by (cluster, pool) (rollwatch_pool_updated_machines)"
            },
            {
              "refId": "C",
              "expr": "min by (cluster, pool) (rollwatch_pool_ready_machines)"
            },
            {
              "refId": "D",
              "expr": "max by (cluster, pool) (rollwatch_pool_unavailable_machines)"
            },
            {
              "refId": "E",
              "expr": "max by (cluster, pool) (rollwatch_pool_degraded_machines)"
            }
          ],
          "styles": [
            {
              "pattern": "pool",
              "alias": "Pool",
              "type": "string"
            },
            {
              "pattern": "Value #A",
              "alias": "Machines",
              "type": "number"
            },
            {
              "pattern": "Value #B",
              "alias": "Updated",
              "type": "number"
            },
            {
              "pattern": "Value #C",
              "alias": "Ready",
              "type": "number"
            },
            {
              "pattern": "Value #D",
              "alias": "Unavailable",
              "type": "number"
            },
            {
              "pattern": "Value #E",
              "alias": "Degraded",
              "type": "number"
            }
          ],
          "span": 6
        },
        {
          "id": 25,
          "gridPos": {
            "x": 12,
            "y": 98,
            "w": 12,
            "h": 9
          },
          "type": "graph",
          "title": "Machines left to update",
          "targets": [
            {
              "refId": "A",
              "expr": "(max by (cluster, pool) (rollwatch_pool_machines) - min by (cluster, pool) (rollwatch_pool_updated_machines)) or on () label_replace(vector(0) and on () (rollwatch_source_state{state=~\"synced|absent\", source=~\"machineconfigpools\"} == 1 unless on () ((group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info))) or (group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\", source=~\"machineconfigpools\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\", source=~\"machineconfigpools\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\", source=~\"machineconfigpools\"} == 1)) or (group by (cluster, source, state) (rollwatch_source_state{state=~\"disabled\", source!=\"namespaces\", source=~\"machineconfigpools\"} == 1)))), \"pool\", \"no pools\", \"\", \"\")",
              "legendFormat": "{{pool}}"
            }
          ],
          "legend": {
            "show": true
          },
          "yaxes": [
            {
              "format": "short"
            }
          ],
          "span": 6
        },
        {
          "id": 26,
          "gridPos": {
            "x": 0,
            "y": 107,
            "w": 12,
            "h": 9
          },
          "type": "table",
          "title": "Degraded, paused or inconsistent pools",
          "targets": [
            {
              "refId": "A",
              "expr": "((max by (cluster, pool, condition) (rollwatch_pool_condition{condition=~\".*Degraded\"}) == 1) or (label_replace(max by (cluster, pool, reason) (rollwatch_pool_status_inconsistency) == 1, \"condition\", \"Inconsistent\", \"\", \"\")) or (label_replace(max by (cluster, pool) (rollwatch_pool_paused) == 1, \"condition\", \"Paused\", \"\", \"\"))) or on () label_replace(vector(NaN) and on () (rollwatch_source_state{state=~\"synced|absent\", source=~\"machineconfigpools\"} == 1 unless on () ((group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info))) or (group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\", source=~\"machineconfigpools\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\", source=~\"machineconfigpools\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\", source=~\"machineconfigpools\"} == 1)) or (group by (cluster, source, state) (rollwatch_source_state{state=~\"disabled\", source!=\"namespaces\", source=~\"machineconfigpools\"} == 1)))), \"pool\", \"None\", \"\", \"\") or on () label_replace(vector(NaN), \"pool\", \"Unknown: see Blind spots\", \"\", \"\")"
            }
          ],
          "styles": [
            {
              "pattern": "pool",
              "alias": "Pool",
              "type": "string"
            },
            {
              "pattern": "condition",
              "alias": "Condition",
              "type": "string"
            },
            {
              "pattern": "reason",
              "alias": "Reason",
              "type": "string"
            }
          ],
          "span": 6
        },
        {
          "id": 27,
          "gridPos": {
            "x": 12,
            "y": 107,
            "w": 12,
            "h": 9
          },
          "type": "table",
          "title": "Nodes off target",
          "targets": [
            {
              "refId": "A",
              "expr": "(max by (cluster, pool, node, state) (rollwatch_node_config_state) unless (max by (cluster, pool, node, state) (rollwatch_node_config_state{state=\"Done\"}) and on (cluster, node) min by (cluster, node) (rollwatch_node_config_current) == 1)) or on () label_replace(vector(NaN) and on () (rollwatch_source_state{state=~\"synced|absent\", source=~\"machineconfigpools|nodes\"} == 1 unless on () ((group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info))) or (group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\", source=~\"machineconfigpools|nodes\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\", source=~\"machineconfigpools|nodes\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\", source=~\"machineconfigpools|nodes\"} == 1)) or (group by (cluster, source, state) (rollwatch_source_state{state=~\"disabled\", source!=\"namespaces\", source=~\"machineconfigpools|nodes\"} == 1)))), \"pool\", \"None\", \"\", \"\") or on () label_replace(vector(NaN), \"pool\", \"Unknown: see Blind spots\", \"\", \"\")"
            }
          ],
          "styles": [
            {
              "pattern": "pool",
              "alias": "Pool",
              "type": "string"
            },
            {
              "pattern": "node",
              "alias": "Node",
              "type": "string"
            },
            {
              "pattern": "state",
              "alias": "State",
              "type": "string"
            }
          ],
          "span": 6
        },
        {
          "id": 28,
          "gridPos": {
            "x": 0,
            "y": 116,
            "w": 24,
            "h": 1
          },
          "type": "row",
          "title": "Exporter",
          "showTitle": true,
          "collapsed": false,
          "panels": []
        },
        {
          "id": 29,
          "gridPos": {
            "x": 0,
            "y": 117,
            "w": 12,
            "h": 9
          },
          "type": "table",
          "title": "Sources",
          "targets": [
            {
              "refId": "A",
              "expr": "(max by (cluster, source, state, node) (rollwatch_source_state) == 1) or on () label_replace(vector(NaN) and on () (absent((label_replace(label_replace(group by (cluster, node) (max by (cluster, node, job) (up{job=~\".*rollwatch.*\"}) == 0 or group by (cluster) ((last_over_time(rollwatch_source_state{source=\"secrets\", state=\"synced\"}[1d]) or rollwatch_build_info{node!=\"\"}) unless on (cluster) rollwatch_source_state{source=\"secrets\", state=\"synced\"}) or on () absent(rollwatch_build_info)), \"source\", \"exporter\", \"\", \"\"), \"state\", \"not reporting\", \"\", \"\")) or ((group by (cluster, node, source, state) (rollwatch_source_state{state=~\"syncing|stale|failed|forbidden\"} == 1 unless on (cluster, node, source) rollwatch_source_state{state=~\"synced\"} == 1 unless on (cluster, source) rollwatch_source_state{state=~\"synced\", source!~\"files|probes\"} == 1)) or (label_replace(label_replace(max by (cluster) (rollwatch_source_state{state=\"synced\"}) == 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"nothing read\", \"\", \"\")) or (label_replace(label_replace(max by (cluster) (rollwatch_dropped_series) > 0, \"source\", \"exporter\", \"\", \"\"), \"state\", \"series dropped\", \"\", \"\"))))), \"source\", \"None\", \"\", \"\") or on () label_replace(vector(NaN), \"source\", \"Unknown: see Blind spots\", \"\", \"\")"
            }
          ],
          "styles": [
            {
              "pattern": "source",
              "alias": "Source",
              "type": "string"
            },
            {
              "pattern": "state",
              "alias": "State",
              "type": "string"
            },
            {
              "pattern": "node",
              "alias": "Node",
              "type": "string"
            }
          ],
          "span": 6
        },
        {
          "id": 30,
          "gridPos": {
            "x": 12,
            "y": 117,
            "w": 12,
            "h": 9
          },
          "type": "graph",
          "title": "Memory",
          "targets": [
            {
              "refId": "A",
              "expr": "max by (cluster, job) (process_resident_memory_bytes and on (cluster, job, instance) rollwatch_build_info)",
              "legendFormat": "{{job}}"
            }
          ],
          "legend": {
            "show": true
          },
          "yaxes": [
            {
              "format": "bytes"
            }
          ],
          "span": 6
        }
      ]
    }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: rollwatch
  labels:
    app.kubernetes.io/instance: rollwatch
    app.kubernetes.io/name: rollwatch
rules:
- apiGroups:
  - cert-manager.io
  resources:
  - certificates
  verbs:
  - list
  - watch
- apiGroups:
  - ''
  resources:
  - configmaps
  verbs:
  - list
  - watch
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - kube-scheduler
  resources:
  - leases
  verbs:
  - list
  - watch
- apiGroups:
  - ''
  resources:
  - pods
  verbs:
  - list
  - watch
- apiGroups:
  - route.openshift.io
  resources:
  - routes
  verbs:
  - list
  - watch
- apiGroups:
  - ''
  resources:
  - secrets
  verbs:
  - list
  - watch
- apiGroups:
  - apiregistration.k8s.io
  resources:
  - apiservices
  verbs:
  - list
  - watch
- apiGroups:
  - certificates.k8s.io
  resources:
  - certificatesigningrequests
  verbs:
  - list
  - watch
- apiGroups:
  - machineconfiguration.openshift.io
  resources:
  - containerruntimeconfigs
  verbs:
  - list
  - watch
- apiGroups:
  - machineconfiguration.openshift.io
  resources:
  - controllerconfigs
  verbs:
  - list
  - watch
- apiGroups:
  - apiextensions.k8s.io
  resources:
  - customresourcedefinitions
  verbs:
  - list
  - watch
- apiGroups:
  - machineconfiguration.openshift.io
  resources:
  - kubeletconfigs
  verbs:
  - list
  - watch
- apiGroups:
  - machineconfiguration.openshift.io
  resources:
  - machineconfigpools
  verbs:
  - list
  - watch
- apiGroups:
  - machineconfiguration.openshift.io
  resources:
  - machineconfigs
  verbs:
  - list
  - watch
- apiGroups:
  - admissionregistration.k8s.io
  resources:
  - mutatingwebhookconfigurations
  verbs:
  - list
  - watch
- apiGroups:
  - ''
  resources:
  - nodes
  verbs:
  - list
  - watch
- apiGroups:
  - admissionregistration.k8s.io
  resources:
  - validatingwebhookconfigurations
  verbs:
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: rollwatch
  labels:
    app.kubernetes.io/instance: rollwatch
    app.kubernetes.io/name: rollwatch
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: rollwatch
subjects:
- kind: ServiceAccount
  name: rollwatch
  namespace: rollwatch
---
apiVersion: v1
kind: Service
metadata:
  name: rollwatch
  namespace: rollwatch
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/instance: rollwatch
    app.kubernetes.io/name: rollwatch
  annotations:
    service.beta.openshift.io/serving-cert-secret-name: rollwatch-tls
spec:
  selector:
    app.kubernetes.io/name: rollwatch
    app.kubernetes.io/instance: rollwatch
    app.kubernetes.io/component: exporter
  ports:
  - name: metrics
    port: 9846
    targetPort: metrics
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rollwatch
  namespace: rollwatch
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/instance: rollwatch
    app.kubernetes.io/name: rollwatch
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: rollwatch
      app.kubernetes.io/instance: rollwatch
      app.kubernetes.io/component: exporter
  template:
    metadata:
      labels:
        app.kubernetes.io/component: exporter
        app.kubernetes.io/instance: rollwatch
        app.kubernetes.io/name: rollwatch
    spec:
      serviceAccountName: rollwatch
      automountServiceAccountToken: true
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
      - name: rollwatch
        image: registry.example.com/rollwatch:0.1.0
        imagePullPolicy: IfNotPresent
        args:
        - serve
        - --web.listen-address=:9846
        - --web.tls-cert-file=/etc/rollwatch/tls/tls.crt
        - --web.tls-key-file=/etc/rollwatch/tls/tls.key
        - --web.bearer-token-file=/etc/rollwatch/token/token
        ports:
        - name: metrics
          containerPort: 9846
        livenessProbe:
          httpGet:
            path: /healthz
            port: metrics
            scheme: HTTPS
          periodSeconds: 30
          timeoutSeconds: 5
        readinessProbe:
          httpGet:
            path: /readyz
            port: metrics
            scheme: HTTPS
          periodSeconds: 10
          timeoutSeconds: 5
        resources:
          limits:
            memory: 128Mi
          requests:
            cpu: 5m
            memory: 40Mi
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop:
            - ALL
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/rollwatch/tls
          name: tls
          readOnly: true
        - mountPath: /etc/rollwatch/token
          name: token
          readOnly: true
      volumes:
      - name: tls
        secret:
          secretName: rollwatch-tls
      - name: token
        secret:
          items:
          - key: token
            path: token
          secretName: rollwatch-scraper
      nodeSelector:
        kubernetes.io/os: linux
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: rollwatch
  namespace: rollwatch
  labels:
    app.kubernetes.io/instance: rollwatch
    app.kubernetes.io/name: rollwatch
spec:
  groups:
  - name: rollwatch
    interval: 30s
    rules:
    - record: rollwatch:source:unread
      expr: |
        min without (instance, pod, prometheus_replica, pod_template_hash, controller_revision_hash, pod_template_generation) (
          max without (state) (max_over_time(rollwatch_source_state{state=~"syncing|stale|failed"}[2m]))
        )
    - record: rollwatch:finding:held
      expr: |
        max without (instance, pod, prometheus_replica, pod_template_hash, controller_revision_hash, pod_template_generation) (max_over_time(rollwatch_finding[2m]))
        or
        max without (instance, pod, prometheus_replica, pod_template_hash, controller_revision_hash, pod_template_generation) (max_over_time(rollwatch_finding[1h]))
        and on (cluster, namespace, job, node, kind, object_namespace, object_name, key, check, level) (
          rollwatch:finding:held
            unless on (cluster, namespace, job, node) rollwatch:source:unread
          or rollwatch:finding:held{kind="File"}
            and on (cluster, namespace, job, node) rollwatch:source:unread{source="files"} == 1
          or rollwatch:finding:held{kind="Endpoint"}
            and on (cluster, namespace, job, node) rollwatch:source:unread{source="probes"} == 1
          or rollwatch:finding:held{kind!~"File|Endpoint"}
            and on (cluster, namespace, job, node) rollwatch:source:unread{source!~"files|probes"} == 1
        )
    - record: rollwatch:exporter:scraped
      expr: |
        max without (instance, pod, prometheus_replica, pod_template_hash, controller_revision_hash, pod_template_generation, version) (
          label_replace(max_over_time(rollwatch_build_info[5m]), "node", "all", "node", ".+")
        )
    - alert: RollwatchCertificateExpired
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="CertificateExpired", level="critical", scope="platform"}
        )
      labels:
        severity: critical
        check: CertificateExpired
      annotations:
        summary: A certificate has expired.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} has expired, or depends on a CA that has. Clients that verify it fail.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchCertificateExpired.md
    - alert: RollwatchCertificateExpired
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="CertificateExpired", level="warning"}
          or rollwatch:finding:held{check="CertificateExpired", level="critical", scope!="platform"}
          or rollwatch:finding:held{check="CertificateExpired", level=~"warning|critical"}
            and on (cluster, namespace, job, node, kind, object_namespace, object_name, key)
            ALERTS{alertname="RollwatchCertificateExpired", severity="warning"}
        )
      labels:
        severity: warning
        check: CertificateExpired
      annotations:
        summary: A certificate has expired.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} has expired, or depends on a CA that has. Clients that verify it fail.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchCertificateExpired.md
    - alert: RollwatchCertificateExpiring
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="CertificateExpiring", level="critical", scope="platform"}
          or rollwatch:finding:held{check=~"CertificateExpiring|CertificateExpired", level="critical", scope="platform"}
            and on (cluster, namespace, job, node, kind, object_namespace, object_name, key)
            ALERTS{alertname="RollwatchCertificateExpiring", severity="critical"}
        )
      labels:
        severity: critical
        check: CertificateExpiring
      annotations:
        summary: A certificate needs renewing.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} is near its end, or past it. Renew it.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchCertificateExpiring.md
    - alert: RollwatchCertificateExpiring
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="CertificateExpiring", level="warning"}
          or rollwatch:finding:held{check="CertificateExpiring", level="critical", scope!="platform"}
          or rollwatch:finding:held{check=~"CertificateExpiring|CertificateExpired", level=~"warning|critical"}
            and on (cluster, namespace, job, node, kind, object_namespace, object_name, key)
            ALERTS{alertname="RollwatchCertificateExpiring", severity="warning"}
        )
      labels:
        severity: warning
        check: CertificateExpiring
      annotations:
        summary: A certificate needs renewing.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} is near its end, or past it. Renew it.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchCertificateExpiring.md
    - alert: RollwatchCertificateRotationOverdue
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="CertificateRotationOverdue", level="critical", scope="platform"}
          or rollwatch:finding:held{check=~"CertificateRotationOverdue|CertificateExpired", level="critical", scope="platform"}
            and on (cluster, namespace, job, node, kind, object_namespace, object_name, key)
            ALERTS{alertname="RollwatchCertificateRotationOverdue", severity="critical"}
        )
      labels:
        severity: critical
        check: CertificateRotationOverdue
      annotations:
        summary: A certificate was not rotated when it was due.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} should have been replaced by now. Whatever rotates it has not done so.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchCertificateRotationOverdue.md
    - alert: RollwatchCertificateRotationOverdue
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="CertificateRotationOverdue", level="warning"}
          or rollwatch:finding:held{check="CertificateRotationOverdue", level="critical", scope!="platform"}
          or rollwatch:finding:held{check=~"CertificateRotationOverdue|CertificateExpired", level=~"warning|critical"}
            and on (cluster, namespace, job, node, kind, object_namespace, object_name, key)
            ALERTS{alertname="RollwatchCertificateRotationOverdue", severity="warning"}
        )
      labels:
        severity: warning
        check: CertificateRotationOverdue
      annotations:
        summary: A certificate was not rotated when it was due.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} should have been replaced by now. Whatever rotates it has not done so.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchCertificateRotationOverdue.md
    - alert: RollwatchBundleMemberExpiring
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="BundleMemberExpiring", level="warning"}
          or rollwatch:finding:held{check=~"BundleMemberExpiring|CertificateExpiring|CertificateExpired", level=~"warning|critical"}
            and on (cluster, namespace, job, node, kind, object_namespace, object_name, key)
            ALERTS{alertname="RollwatchBundleMemberExpiring", severity="warning"}
        )
      labels:
        severity: warning
        check: BundleMemberExpiring
      annotations:
        summary: A CA in a bundle is running out with no successor.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} holds a CA that is near its end, or past it, and no newer one with the same subject.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchBundleMemberExpiring.md
    - alert: RollwatchBundleMemberExpiring
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="BundleMemberExpiring", level="info"}
          or rollwatch:finding:held{check=~"BundleMemberExpiring|CertificateExpiring|CertificateExpired"}
            and on (cluster, namespace, job, node, kind, object_namespace, object_name, key)
            ALERTS{alertname="RollwatchBundleMemberExpiring", severity="info"}
        )
      labels:
        severity: info
        check: BundleMemberExpiring
      annotations:
        summary: A CA in a bundle is running out with no successor.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} holds a CA that is near its end, or past it, and no newer one with the same subject.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchBundleMemberExpiring.md
    - alert: RollwatchCertificateNotYetValid
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="CertificateNotYetValid", level="warning"}
        )
      labels:
        severity: warning
        check: CertificateNotYetValid
      annotations:
        summary: A certificate is not valid yet.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} starts in the future. A clock is probably wrong.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchCertificateNotYetValid.md
    - alert: RollwatchCertificateUnreadable
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="CertificateUnreadable", level="warning"}
        )
      labels:
        severity: warning
        check: CertificateUnreadable
      annotations:
        summary: A certificate cannot be read.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} is corrupt or is a locked keystore, so its expiry is not watched.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchCertificateUnreadable.md
    - alert: RollwatchCertificateUnreadable
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="CertificateUnreadable", level="info"}
          or rollwatch:finding:held{check="CertificateUnreadable"}
            and on (cluster, namespace, job, node, kind, object_namespace, object_name, key)
            ALERTS{alertname="RollwatchCertificateUnreadable", severity="info"}
        )
      labels:
        severity: info
        check: CertificateUnreadable
      annotations:
        summary: A certificate cannot be read.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} is corrupt or is a locked keystore, so its expiry is not watched.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchCertificateUnreadable.md
    - alert: RollwatchCertificateCopyStale
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="CertificateCopyStale", level="critical", scope="platform"}
        )
      labels:
        severity: critical
        check: CertificateCopyStale
      annotations:
        summary: A copy of a platform certificate is older than its source.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} was not updated when its source was reissued. Its user fails when the copy expires.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchCertificateCopyStale.md
    - alert: RollwatchCertificateCopyStale
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="CertificateCopyStale", level="warning"}
          or rollwatch:finding:held{check="CertificateCopyStale", level="critical", scope!="platform"}
          or rollwatch:finding:held{check="CertificateCopyStale", level=~"warning|critical"}
            and on (cluster, namespace, job, node, kind, object_namespace, object_name, key)
            ALERTS{alertname="RollwatchCertificateCopyStale", severity="warning"}
        )
      labels:
        severity: warning
        check: CertificateCopyStale
      annotations:
        summary: A copy of a platform certificate is older than its source.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} was not updated when its source was reissued. Its user fails when the copy expires.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchCertificateCopyStale.md
    - alert: RollwatchSignerRotationApproaching
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="SignerRotationApproaching", level="info"}
          or rollwatch:finding:held{check=~"SignerRotationApproaching|CertificateRotationOverdue|CertificateExpired"}
            and on (cluster, namespace, job, node, kind, object_namespace, object_name, key)
            ALERTS{alertname="RollwatchSignerRotationApproaching", severity="info"}
        )
      labels:
        severity: info
        check: SignerRotationApproaching
      annotations:
        summary: A long-lived signer is due for rotation.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} is due for a rotation that this cluster has probably never been through.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchSignerRotationApproaching.md
    - alert: RollwatchSignerMissingFromBundle
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="SignerMissingFromBundle", level="critical", scope="platform"}
        )
      labels:
        severity: critical
        check: SignerMissingFromBundle
      annotations:
        summary: A trust bundle lacks a current signer.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} lacks a signer that it must carry. Its users reject what that signer issues.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchSignerMissingFromBundle.md
    - alert: RollwatchSignerMissingFromBundle
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="SignerMissingFromBundle", level="warning"}
          or rollwatch:finding:held{check="SignerMissingFromBundle", level="critical", scope!="platform"}
          or rollwatch:finding:held{check="SignerMissingFromBundle", level=~"warning|critical"}
            and on (cluster, namespace, job, node, kind, object_namespace, object_name, key)
            ALERTS{alertname="RollwatchSignerMissingFromBundle", severity="warning"}
        )
      labels:
        severity: warning
        check: SignerMissingFromBundle
      annotations:
        summary: A trust bundle lacks a current signer.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} lacks a signer that it must carry. Its users reject what that signer issues.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchSignerMissingFromBundle.md
    - alert: RollwatchDaemonPredatesSigner
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="DaemonPredatesSigner", level="warning"}
        )
      labels:
        severity: warning
        check: DaemonPredatesSigner
      annotations:
        summary: A machine-config-daemon is older than the load balancer signer.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} runs a machine-config-daemon that started before the signer was rotated, and may not trust api-int.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchDaemonPredatesSigner.md
    - alert: RollwatchNodeCertificateSyncStale
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="NodeCertificateSyncStale"}
        )
      for: 30m
      labels:
        severity: warning
        check: NodeCertificateSyncStale
      annotations:
        summary: A node is not syncing its certificates.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} has not synced the current ControllerConfig. Its machine-config-daemon may be cut off from the API.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchNodeCertificateSyncStale.md
    - alert: RollwatchNodeCSRPending
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="NodeCSRPending", level="critical", scope="platform"}
        )
      labels:
        severity: critical
        check: NodeCSRPending
      annotations:
        summary: A kubelet's certificate requests are not being approved.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} is waiting for a certificate. The kubelet is cut off once the one it has expires.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchNodeCSRPending.md
    - alert: RollwatchNodeCSRPending
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="NodeCSRPending", level="warning"}
          or rollwatch:finding:held{check="NodeCSRPending", level="critical", scope!="platform"}
          or rollwatch:finding:held{check="NodeCSRPending", level=~"warning|critical"}
            and on (cluster, namespace, job, node, kind, object_namespace, object_name, key)
            ALERTS{alertname="RollwatchNodeCSRPending", severity="warning"}
        )
      labels:
        severity: warning
        check: NodeCSRPending
      annotations:
        summary: A kubelet's certificate requests are not being approved.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} is waiting for a certificate. The kubelet is cut off once the one it has expires.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchNodeCSRPending.md
    - alert: RollwatchCSRNotIssued
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="CSRNotIssued", level="warning"}
        )
      labels:
        severity: warning
        check: CSRNotIssued
      annotations:
        summary: An approved certificate request has not been signed.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} was approved, but its signer has neither issued nor failed it.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchCSRNotIssued.md
    - alert: RollwatchSchedulerStalled
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="SchedulerStalled", level="critical", scope="platform"}
        )
      labels:
        severity: critical
        check: SchedulerStalled
      annotations:
        summary: The scheduler has stopped.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} is no longer renewed by any scheduler. New pods stay Pending, monitoring included.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchSchedulerStalled.md
    - alert: RollwatchPoolStatusInconsistent
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="PoolStatusInconsistent", level="warning"}
        )
      for: 30m
      labels:
        severity: warning
        check: PoolStatusInconsistent
      annotations:
        summary: A machine config pool's status contradicts itself.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} has a status that contradicts itself or its nodes. Do not rely on it to judge a rollout.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchPoolStatusInconsistent.md
    - alert: RollwatchPoolStatusInconsistent
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="PoolStatusInconsistent", level="info"}
          or rollwatch:finding:held{check="PoolStatusInconsistent"}
            and on (cluster, namespace, job, node, kind, object_namespace, object_name, key)
            ALERTS{alertname="RollwatchPoolStatusInconsistent", severity="info"}
        )
      for: 30m
      labels:
        severity: info
        check: PoolStatusInconsistent
      annotations:
        summary: A machine config pool's status contradicts itself.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} has a status that contradicts itself or its nodes. Do not rely on it to judge a rollout.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchPoolStatusInconsistent.md
    - alert: RollwatchPoolDegraded
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="PoolDegraded", level="warning"}
        )
      for: 10m
      labels:
        severity: warning
        check: PoolDegraded
      annotations:
        summary: A machine config pool is degraded.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} is degraded. Configuration changes and upgrades may not reach its nodes.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchPoolDegraded.md
    - alert: RollwatchNodeConfigDegraded
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="NodeConfigDegraded", level="warning"}
        )
      for: 10m
      labels:
        severity: warning
        check: NodeConfigDegraded
      annotations:
        summary: A node cannot apply its machine config.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} is Degraded or Unreconcilable, which can halt its pool''s rollout.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchNodeConfigDegraded.md
    - alert: RollwatchPoolRolloutStalled
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="PoolRolloutStalled", level="warning"}
        )
      labels:
        severity: warning
        check: PoolRolloutStalled
      annotations:
        summary: A machine config rollout has stalled.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} has nodes that are off target, and none that is making progress.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchPoolRolloutStalled.md
    - alert: RollwatchPoolPausedBehind
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="PoolPausedBehind", level="info"}
        )
      for: 1h
      labels:
        severity: info
        check: PoolPausedBehind
      annotations:
        summary: A paused pool has a config waiting.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} is paused, and its nodes lack the newest configuration.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchPoolPausedBehind.md
    - alert: RollwatchNodeInNoPool
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="NodeInNoPool", level="warning"}
        )
      for: 10m
      labels:
        severity: warning
        check: NodeInNoPool
      annotations:
        summary: No machine config pool manages a node.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} matches two custom pools, so neither updates it.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchNodeInNoPool.md
    - alert: RollwatchKubeletConfigNotApplied
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="KubeletConfigNotApplied", level="warning"}
        )
      for: 10m
      labels:
        severity: warning
        check: KubeletConfigNotApplied
      annotations:
        summary: A kubelet or container runtime setting has not reached its nodes.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} has failed, or is held up by its pool.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchKubeletConfigNotApplied.md
    - alert: RollwatchServedCertificateStale
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="ServedCertificateStale", level="warning"}
          or rollwatch:finding:held{check=~"ServedCertificateStale|CertificateExpired|EndpointUntrusted", level=~"warning|critical"}
            and on (cluster, namespace, job, node, kind, object_namespace, object_name, key)
            ALERTS{alertname="RollwatchServedCertificateStale", severity="warning"}
        )
      labels:
        severity: warning
        check: ServedCertificateStale
      annotations:
        summary: An endpoint still serves an old certificate.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} serves an older certificate than its Secret holds.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchServedCertificateStale.md
    - alert: RollwatchEndpointUntrusted
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="EndpointUntrusted", level="critical", scope="platform"}
        )
      for: 5m
      labels:
        severity: critical
        check: EndpointUntrusted
      annotations:
        summary: An endpoint serves a certificate that its clients do not trust.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} serves a certificate that was not signed by the CA, bundle or kubeconfig it is tied to.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchEndpointUntrusted.md
    - alert: RollwatchSourceUnavailable
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="SourceUnavailable", level="warning"}
        )
      for: 10m
      labels:
        severity: warning
        check: SourceUnavailable
      annotations:
        summary: rollwatch cannot read one of its sources.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} is forbidden, stale or failing. Problems in it will go unnoticed.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchSourceUnavailable.md
    - alert: RollwatchAnnotationMalformed
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="AnnotationMalformed", level="info"}
        )
      labels:
        severity: info
        check: AnnotationMalformed
      annotations:
        summary: A rollwatch annotation does not parse.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} has a rollwatch/ annotation that does not parse and is not applied.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchAnnotationMalformed.md
    - alert: RollwatchObjectUnreadable
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="ObjectUnreadable", level="warning"}
        )
      for: 10m
      labels:
        severity: warning
        check: ObjectUnreadable
      annotations:
        summary: An object cannot be checked.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} does not decode, or is a probe tied to an object that was not seen.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchObjectUnreadable.md
    - alert: RollwatchObjectUnreadable
      expr: |
        max without (check, level) (
          rollwatch:finding:held{check="ObjectUnreadable", level="info"}
          or rollwatch:finding:held{check="ObjectUnreadable"}
            and on (cluster, namespace, job, node, kind, object_namespace, object_name, key)
            ALERTS{alertname="RollwatchObjectUnreadable", severity="info"}
        )
      for: 10m
      labels:
        severity: info
        check: ObjectUnreadable
      annotations:
        summary: An object cannot be checked.
        description: '{{ $labels.kind }} {{ with $labels.object_namespace }}{{ . }}/{{ end }}{{ $labels.object_name }}{{ with $labels.key }} ({{ . }}){{ end }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} does not decode, or is a probe tied to an object that was not seen.'
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchObjectUnreadable.md
    - alert: RollwatchAbsent
      expr: |
        max_over_time(rollwatch:exporter:scraped[1d]) unless rollwatch:exporter:scraped
        or
        absent_over_time(rollwatch:exporter:scraped[23h])
      for: 5m
      labels:
        severity: warning
      annotations:
        summary: No metrics are arriving from rollwatch.
        description: Nothing has been scraped from rollwatch{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }}. New certificate and rollout problems will go unnoticed.
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchAbsent.md
    - alert: RollwatchDown
      expr: |
        max without (instance, pod, prometheus_replica, pod_template_hash, controller_revision_hash, pod_template_generation) (max_over_time(up{job=~".*rollwatch.*"}[5m])) == 0
      for: 10m
      labels:
        severity: warning
      annotations:
        summary: Every scrape of rollwatch fails.
        description: Prometheus has found rollwatch{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }}, but cannot scrape any replica of job {{ $labels.job }}.
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchDown.md
    - alert: RollwatchBlind
      expr: |
        max without (instance, pod, prometheus_replica, pod_template_hash, controller_revision_hash, pod_template_generation, source, state) (
          max_over_time(rollwatch_source_state{state="synced", source!~"files|probes"}[10m])
        ) == 0
        or
        min without (source) (
          max without (instance, pod, prometheus_replica, pod_template_hash, controller_revision_hash, pod_template_generation, state) (max_over_time(rollwatch_source_state{state!="syncing"}[10m]))
        ) == 0
      for: 5m
      labels:
        severity: warning
      annotations:
        summary: rollwatch is running but cannot see the cluster.
        description: rollwatch{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} can read nothing from the API server, or never finishes its first read of a source.
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchBlind.md
    - alert: RollwatchSeriesDropped
      expr: |
        max without (instance, pod, prometheus_replica, pod_template_hash, controller_revision_hash, pod_template_generation) (max_over_time(rollwatch_dropped_series[10m])) > 0
      for: 15m
      labels:
        severity: warning
      annotations:
        summary: A namespace has more series than rollwatch exports.
        description: Namespace {{ $labels.object_namespace }}{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} is past --namespace-series-limit. What is left out cannot be graphed or alerted on.
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchSeriesDropped.md
    - alert: RollwatchWebReloadFailed
      expr: |
        min without (instance, pod, prometheus_replica, pod_template_hash, controller_revision_hash, pod_template_generation) (min_over_time(rollwatch_web_reload_successful[10m])) == 0
      for: 15m
      labels:
        severity: warning
      annotations:
        summary: rollwatch cannot reload its TLS or credential files.
        description: rollwatch{{ with $labels.node }} on node {{ . }}{{ end }}{{ with $labels.cluster }} in cluster {{ . }}{{ end }} still serves with the previous certificate, client CA and token. Scrapes will fail once those are out of date.
        runbook_url: https://example.com/rollwatch/docs/runbooks/RollwatchWebReloadFailed.md
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: rollwatch
  namespace: rollwatch
  labels:
    app.kubernetes.io/component: exporter
    app.kubernetes.io/instance: rollwatch
    app.kubernetes.io/name: rollwatch
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: rollwatch
      app.kubernetes.io/instance: rollwatch
      app.kubernetes.io/component: exporter
  endpoints:
  - port: metrics
    interval: 30s
    scheme: https
    tlsConfig:
      ca:
        configMap:
          key: service-ca.crt
          name: openshift-service-ca.crt
      serverName: rollwatch.rollwatch.svc
    authorization:
      credentials:
        name: rollwatch-scraper
        key: token
