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
          kubernetes.io/metadata.name: monitoring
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
        ports:
        - name: metrics
          containerPort: 9846
        livenessProbe:
          httpGet:
            path: /healthz
            port: metrics
            scheme: HTTP
          periodSeconds: 30
          timeoutSeconds: 5
        readinessProbe:
          httpGet:
            path: /readyz
            port: metrics
            scheme: HTTP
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
