{{- range $component, $name := include "rollwatch.components" . | fromYaml }}
{{- $annotations := dict }}
{{- if and (include "rollwatch.openshift" $) (not $.Values.web.tlsSecret) }}
  {{- $annotations = dict "service.beta.openshift.io/serving-cert-secret-name" (printf "%s-tls" $name) }}
{{- end }}
---
apiVersion: v1
kind: Service
{{ include "rollwatch.metadata" (dict "root" $ "name" $name "namespace" $.Release.Namespace "component" $component "annotations" $annotations) }}
spec:
  {{- if eq $component "node" }}
  clusterIP: None
  {{- end }}
  selector:
    {{- include "rollwatch.selector" (dict "root" $ "component" $component) | nindent 4 }}
  ports:
    - name: metrics
      port: 9846
      targetPort: metrics
{{- end }}
