{{- if and .Values.nodes.enabled (include "rollwatch.openshift" .) }}
{{- $name := (include "rollwatch.components" . | fromYaml).node }}
{{- $rule := dict
  "apiGroups" (list "security.openshift.io") "resources" (list "securitycontextconstraints")
  "resourceNames" (list .Values.nodes.scc) "verbs" (list "use") }}
{{- include "rollwatch.boundRole" (dict "root" . "name" $name "namespace" .Release.Namespace "account" $name "rules" (list $rule | toYaml)) }}
{{- end }}
