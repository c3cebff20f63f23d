apiVersion: v2
name: rollwatch
description: Prometheus exporter for certificate rotation and config rollout on OpenShift and Kubernetes
type: application
# Both versions follow Cargo.toml: deploy/generate.py writes them.
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.21.0-0"
keywords: [prometheus, certificates, openshift]
