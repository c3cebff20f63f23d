{{- if and .Values.alerts.enabled (include "rollwatch.operator" .) }}
{{- $rules := .Files.Get "files/generated/rules.yaml" }}
{{- with .Values.alerts.runbookBaseUrl }}
  {{- $rules = replace "https://example.com/rollwatch/docs/runbooks" (trimSuffix "/" .) $rules }}
{{- end }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "rollwatch.metadata" (dict "root" . "name" (include "rollwatch.name" .) "namespace" .Release.Namespace "labels" .Values.monitoring.labels) }}
spec:
  {{- $rules | nindent 2 }}
{{- end }}
