{{- /* Unlike the user-workload Prometheus, the platform's may discover targets only where it is let in. */}}
{{- if eq .Values.platform "openshift-platform" }}
{{- $read := list "get" "list" "watch" }}
{{- $rules := list
  (dict "apiGroups" (list "") "resources" (list "services" "endpoints" "pods") "verbs" $read)
  (dict "apiGroups" (list "discovery.k8s.io") "resources" (list "endpointslices") "verbs" $read) }}
{{- include "rollwatch.boundRole" (dict
  "root" . "name" (printf "%s-discovery" (include "rollwatch.name" .)) "namespace" .Release.Namespace
  "account" "prometheus-k8s" "accountNamespace" "openshift-monitoring" "rules" (toYaml $rules)) }}
{{- end }}
