{{- $name := include "rollwatch.name" . }}
{{- $namespaces := (include "rollwatch.profile" . | fromYaml).namespaces }}
{{- $scopes := empty $namespaces | ternary (list "namespaced" "cluster") (list "cluster") }}
{{- $rules := include "rollwatch.rules" (dict "root" . "scopes" $scopes) }}
{{- include "rollwatch.boundRole" (dict "root" . "name" $name "account" $name "rules" $rules) }}
{{- $rules = include "rollwatch.rules" (dict "root" . "scopes" (list "namespaced")) }}
{{- range $namespaces }}
{{- include "rollwatch.boundRole" (dict "root" $ "name" $name "namespace" . "account" $name "rules" $rules) }}
{{- end }}
