{{- if include "rollwatch.operator" . }}
{{- $monitoring := .Values.monitoring }}
{{- /* References, never file paths: user-workload monitoring rejects those. OpenShift puts this ConfigMap in every namespace. */}}
{{- $ca := dict "configMap" (dict "name" "openshift-service-ca.crt" "key" "service-ca.crt") }}
{{- with .Values.web.tlsSecret }}{{ $ca = dict "secret" (dict "name" . "key" "ca.crt") }}{{ end }}
{{- range $component, $name := include "rollwatch.components" . | fromYaml }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
{{ include "rollwatch.metadata" (dict "root" $ "name" $name "namespace" $.Release.Namespace "component" $component "labels" $monitoring.labels) }}
spec:
  selector:
    matchLabels:
      {{- include "rollwatch.selector" (dict "root" $ "component" $component) | nindent 6 }}
  endpoints:
    - port: metrics
      interval: {{ $monitoring.interval }}
      {{- if include "rollwatch.tls" $ }}
      {{- $tls := dict "ca" $ca "serverName" (printf "%s.%s.svc" $name $.Release.Namespace) }}
      {{- range $field, $value := $monitoring.tlsConfig }}{{ $tls = set $tls $field $value }}{{ end }}
      scheme: https
      tlsConfig:
        {{- toYaml $tls | nindent 8 }}
      {{- end }}
      {{- with include "rollwatch.tokenSecret" $ }}
      authorization:
        credentials: {name: {{ quote . }}, key: token}
      {{- end }}
      {{- $relabelings := $monitoring.relabelings }}
      {{- if eq $component "node" }}
      {{- $relabelings = prepend $relabelings (dict "action" "replace" "sourceLabels" (list "__meta_kubernetes_pod_node_name") "targetLabel" "node") }}
      {{- end }}
      {{- with $relabelings }}
      relabelings:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with $monitoring.metricRelabelings }}
      metricRelabelings:
        {{- toYaml . | nindent 8 }}
      {{- end }}
{{- end }}
{{- end }}
