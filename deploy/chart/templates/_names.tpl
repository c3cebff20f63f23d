{{/* Short enough for a Service name with any suffix. It becomes the job label, which the rules match by "rollwatch". */}}
{{- define "rollwatch.name" -}}
{{- $release := .Release.Name | replace "." "-" | trunc 40 | trimSuffix "-" -}}
{{- contains "rollwatch" $release | ternary $release (printf "%s-rollwatch" $release) -}}
{{- end }}

{{- define "rollwatch.labels" -}}
app.kubernetes.io/name: rollwatch
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* The labels of one workload's pods and Service. Takes root and component. */}}
{{- define "rollwatch.selector" -}}
{{ include "rollwatch.labels" .root }}
app.kubernetes.io/component: {{ .component }}
{{- end }}

{{/* "true" or empty, as are the other conditions. */}}
{{- define "rollwatch.openshift" -}}
{{- if ne .Values.platform "kubernetes" }}true{{ end -}}
{{- end }}

{{- define "rollwatch.operator" -}}
{{- if or .Values.monitoring.operator (include "rollwatch.openshift" .) }}true{{ end -}}
{{- end }}

{{/* The enabled workloads, as a map of component to object name. */}}
{{- define "rollwatch.components" -}}
exporter: {{ include "rollwatch.name" . }}
{{- if .Values.nodes.enabled }}
node: {{ include "rollwatch.name" . }}-node
{{- end }}
{{- end }}

{{/* An object's metadata. Takes root and name, and optionally namespace, component, labels and annotations. */}}
{{- define "rollwatch.metadata" -}}
{{- $labels := merge (include "rollwatch.labels" .root | fromYaml) (.labels | default dict) }}
{{- with .component }}{{ $labels = set $labels "app.kubernetes.io/component" . }}{{ end -}}
metadata:
  name: {{ .name }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- toYaml $labels | nindent 4 }}
  {{- with .annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
