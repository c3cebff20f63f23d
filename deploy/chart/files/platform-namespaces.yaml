# What the platform-namespaces profile reads. A Role needs its namespace to exist, so only those of every cluster are here.
kubernetes:
  - kube-public
  - kube-system
# The holders of signers, of what they sign and of their bundles. Most others hold only the service CA's leaves.
openshift:
  - kube-system
  - openshift-apiserver
  - openshift-authentication
  - openshift-config
  - openshift-config-managed
  - openshift-etcd
  - openshift-etcd-operator
  - openshift-ingress
  - openshift-ingress-operator
  - openshift-kube-apiserver
  - openshift-kube-apiserver-operator
  - openshift-kube-controller-manager
  - openshift-kube-controller-manager-operator
  - openshift-kube-scheduler
  - openshift-machine-config-operator
  - openshift-monitoring
  - openshift-oauth-apiserver
  - openshift-operator-lifecycle-manager
  - openshift-service-ca
