{{- range $component, $name := include "rollwatch.components" . | fromYaml }}
---
apiVersion: v1
kind: ServiceAccount
{{ include "rollwatch.metadata" (dict "root" $ "name" $name "namespace" $.Release.Namespace "component" $component) }}
automountServiceAccountToken: false
{{- end }}
