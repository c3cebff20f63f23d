{{/* How a workload serves: TLS and credentials. */}}

{{- define "rollwatch.tls" -}}
{{- if or .Values.web.tlsSecret (include "rollwatch.openshift" .) }}true{{ end -}}
{{- end }}

{{- define "rollwatch.tokenSecret" -}}
{{- if .Values.web.tokenSecret -}}
{{ .Values.web.tokenSecret }}
{{- else if include "rollwatch.openshift" . -}}
{{ include "rollwatch.name" . }}-scraper
{{- end -}}
{{- end }}

{{/* The arguments, volumes and mounts for it. Takes root and the workload's name. */}}
{{- define "rollwatch.web" -}}
{{- $web := .root.Values.web }}
{{- $args := list "--web.listen-address=:9846" }}
{{- $volumes := list }}
{{- if include "rollwatch.tls" .root }}
  {{- $args = concat $args (list "--web.tls-cert-file=/etc/rollwatch/tls/tls.crt" "--web.tls-key-file=/etc/rollwatch/tls/tls.key") }}
  {{- $volumes = append $volumes (dict "name" "tls" "secret" (dict "secretName" ($web.tlsSecret | default (printf "%s-tls" .name)))) }}
{{- end }}
{{- with include "rollwatch.tokenSecret" .root }}
  {{- $args = append $args "--web.bearer-token-file=/etc/rollwatch/token/token" }}
  {{- /* Naming the key holds the pod back until the cluster has filled it. */}}
  {{- $volumes = append $volumes (dict "name" "token" "secret" (dict "secretName" . "items" (list (dict "key" "token" "path" "token")))) }}
{{- end }}
{{- with $web.clientCAConfigMap }}
  {{- if not (include "rollwatch.tls" $.root) }}{{ fail "web.clientCAConfigMap needs web.tlsSecret" }}{{ end }}
  {{- $args = append $args "--web.client-ca-file=/etc/rollwatch/client-ca/ca.crt" }}
  {{- $volumes = append $volumes (dict "name" "client-ca" "configMap" (dict "name" .)) }}
{{- end }}
{{- range $web.clientNames }}
  {{- if not $web.clientCAConfigMap }}{{ fail "web.clientNames needs web.clientCAConfigMap" }}{{ end }}
  {{- $args = append $args (printf "--web.client-name=%s" .) }}
{{- end }}
{{- $mounts := list }}
{{- range $volumes }}
  {{- $mounts = append $mounts (dict "name" .name "mountPath" (printf "/etc/rollwatch/%s" .name) "readOnly" true) }}
{{- end }}
{{- dict "args" $args "volumes" $volumes "mounts" $mounts | toYaml }}
{{- end }}
