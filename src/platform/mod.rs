//! What OpenShift and cert-manager do, as tables. A new signer is one row in `signers`.

pub mod holders;
pub mod rotators;
pub mod signers;

/// A namespace and a name.
pub type Place = (&'static str, &'static str);

pub const APISERVER: &str = "openshift-kube-apiserver";
pub const APISERVER_OPERATOR: &str = "openshift-kube-apiserver-operator";
pub const CONFIG: &str = "openshift-config";
pub const CONFIG_MANAGED: &str = "openshift-config-managed";
pub const CONTROLLER_MANAGER: &str = "openshift-kube-controller-manager";
pub const CONTROLLER_MANAGER_OPERATOR: &str = "openshift-kube-controller-manager-operator";
pub const ETCD: &str = "openshift-etcd";
pub const MACHINE_CONFIG: &str = "openshift-machine-config-operator";
pub const SCHEDULER: &str = "openshift-kube-scheduler";

/// Where the scheduler keeps its leader record, on OpenShift and elsewhere. Other locks there keep renewing.
pub const SCHEDULER_LOCK_NAMESPACES: [&str; 2] = [SCHEDULER, "kube-system"];
pub const SCHEDULER_LOCK: &str = "kube-scheduler";

pub const DAEMON: &str = "machine-config-daemon";
pub const CONTROLLER_CONFIG: &str = "machine-config-controller";

pub const KUBELET_SIGNERS: [&str; 2] = ["kubernetes.io/kube-apiserver-client-kubelet", "kubernetes.io/kubelet-serving"];
pub const NODE_NAME_PREFIX: &str = "system:node:";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Scope {
    Platform,
    Workload,
}

impl Scope {
    /// Whatever has no namespace belongs to the platform: nodes, pools, files and endpoints.
    pub fn of(namespace: &str) -> Self {
        let is_platform = namespace.is_empty() || namespace.starts_with("kube-") || is_openshift(namespace);
        if is_platform { Self::Platform } else { Self::Workload }
    }
}

pub fn is_openshift(namespace: &str) -> bool {
    namespace == "openshift" || namespace.starts_with("openshift-")
}

/// Operators write what is in these. `openshift-config` is where an admin does.
pub fn is_operators(namespace: &str) -> bool {
    namespace == "kube-system" || (is_openshift(namespace) && namespace != CONFIG)
}

pub fn is_scheduler_lock(namespace: &str, name: &str) -> bool {
    name == SCHEDULER_LOCK && SCHEDULER_LOCK_NAMESPACES.contains(&namespace)
}

/// A kubelet that asks under one of these names has no valid client certificate left.
pub fn is_bootstrapper(user: &str) -> bool {
    user == "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper"
        || user.starts_with("system:bootstrap:")
}
