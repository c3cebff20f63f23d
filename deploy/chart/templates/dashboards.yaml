{{- $name := include "rollwatch.name" . }}
{{- if .Values.dashboards.grafana }}
---
apiVersion: v1
kind: ConfigMap
{{ include "rollwatch.metadata" (dict "root" . "name" (printf "%s-dashboard" $name) "namespace" .Release.Namespace "labels" (dict "grafana_dashboard" "1")) }}
data:
  {{- (.Files.Glob "files/generated/rollwatch.json").AsConfig | nindent 2 }}
{{- end }}
{{- if and .Values.dashboards.console (include "rollwatch.openshift" .) }}
---
apiVersion: v1
kind: ConfigMap
{{ include "rollwatch.metadata" (dict "root" . "name" (printf "dashboard-%s" $name) "namespace" "openshift-config-managed" "labels" (dict "console.openshift.io/dashboard" "true")) }}
data:
  {{- (.Files.Glob "files/generated/rollwatch-console.json").AsConfig | nindent 2 }}
{{- end }}
