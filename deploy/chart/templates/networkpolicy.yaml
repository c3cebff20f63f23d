{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $prometheusNamespace := get (dict
  "kubernetes" "monitoring"
  "openshift-user-workload" "openshift-user-workload-monitoring"
  "openshift-platform" "openshift-monitoring") .Values.platform }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "rollwatch.metadata" (dict "root" . "name" (include "rollwatch.name" .) "namespace" .Release.Namespace) }}
spec:
  podSelector:
    matchLabels:
      {{- include "rollwatch.labels" . | nindent 6 }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  ingress:
    - ports:
        - {port: 9846, protocol: TCP}
      from:
        {{- with $policy.from }}
        {{- toYaml . | nindent 8 }}
        {{- else }}
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: {{ $prometheusNamespace }}
        {{- end }}
  {{- with $policy.egress }}
  egress:
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
