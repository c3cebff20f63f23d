{{- /*
The password that Prometheus presents. The cluster fills it in, so nothing in the rendering is random.
Its ServiceAccount is bound to no role: the exporter's own token must never travel with a scrape.
*/}}
{{- if and (include "rollwatch.openshift" .) (not .Values.web.tokenSecret) }}
{{- $name := include "rollwatch.tokenSecret" . }}
apiVersion: v1
kind: ServiceAccount
{{ include "rollwatch.metadata" (dict "root" . "name" $name "namespace" .Release.Namespace) }}
automountServiceAccountToken: false
---
apiVersion: v1
kind: Secret
{{ include "rollwatch.metadata" (dict "root" . "name" $name "namespace" .Release.Namespace "annotations" (dict "kubernetes.io/service-account.name" $name)) }}
type: kubernetes.io/service-account-token
{{- end }}
