//! Which bundles must carry each signer, and which Secrets are copies of others.

use super::*;

pub struct Signer {
    pub secret: Place,
    /// ConfigMaps, in the order in which a new signer reaches them.
    pub bundles: &'static [&'static [Place]],
}

pub struct Copy {
    pub source: Place,
    pub copy: Place,
}

pub const LOAD_BALANCER_SIGNER: Place = (APISERVER_OPERATOR, "loadbalancer-serving-signer");
pub const SCHEDULER_CLIENT: Place = (SCHEDULER, "kube-scheduler-client-cert-key");
/// Every kubelet certificate ends when the signer that issued it does, at the latest.
pub const KUBELET_ISSUERS: [&str; 2] = ["csr-signer", "csr-signer-signer"];

const OVN: &str = "openshift-ovn-kubernetes";
const NODE_IDENTITY: &str = "openshift-network-node-identity";

const SERVER: &[Place] =
    &[(APISERVER, "kube-apiserver-server-ca"), (CONFIG_MANAGED, "kube-apiserver-server-ca"), NODES];
const NODES: Place = (MACHINE_CONFIG, "kubeconfig-data");
const CLIENT: &[Place] = &[(APISERVER, "client-ca"), (CONFIG_MANAGED, "kube-apiserver-client-ca")];
const CSR: &[Place] = &[
    (CONTROLLER_MANAGER_OPERATOR, "csr-controller-ca"),
    (CONFIG_MANAGED, "csr-controller-ca"),
    (CONFIG_MANAGED, "kubelet-serving-ca"),
    (APISERVER, "kubelet-serving-ca"),
];
const AGGREGATOR: &[Place] =
    &[(CONFIG_MANAGED, "kube-apiserver-aggregator-client-ca"), (APISERVER, "aggregator-client-ca")];

/// A signer's Secret, its own bundle in the same namespace, and the shared bundles that follow.
macro_rules! signer {
    ($namespace:expr, $secret:literal, $own:literal $(, $shared:expr)*) => {
        Signer { secret: ($namespace, $secret), bundles: &[&[($namespace, $own)] $(, $shared)*] }
    };
}

pub const SIGNERS: &[Signer] = &[
    signer!(APISERVER_OPERATOR, "loadbalancer-serving-signer", "loadbalancer-serving-ca", SERVER),
    signer!(APISERVER_OPERATOR, "localhost-serving-signer", "localhost-serving-ca", SERVER),
    signer!(APISERVER_OPERATOR, "service-network-serving-signer", "service-network-serving-ca", SERVER),
    signer!(APISERVER_OPERATOR, "localhost-recovery-serving-signer", "localhost-recovery-serving-ca", SERVER),
    Signer { secret: (APISERVER_OPERATOR, "aggregator-client-signer"), bundles: &[AGGREGATOR] },
    signer!(APISERVER_OPERATOR, "kube-apiserver-to-kubelet-signer", "kube-apiserver-to-kubelet-client-ca", CLIENT),
    signer!(APISERVER_OPERATOR, "kube-control-plane-signer", "kube-control-plane-signer-ca", CLIENT),
    signer!(APISERVER_OPERATOR, "node-system-admin-signer", "node-system-admin-ca", CLIENT),
    signer!(CONTROLLER_MANAGER_OPERATOR, "csr-signer-signer", "csr-controller-signer-ca", CSR, CLIENT),
    signer!(CONTROLLER_MANAGER_OPERATOR, "csr-signer", "csr-signer-ca", CSR, CLIENT),
    signer!(ETCD, "etcd-signer", "etcd-ca-bundle"),
    signer!(ETCD, "etcd-metric-signer", "etcd-metrics-ca-bundle"),
    signer!(MACHINE_CONFIG, "machine-config-server-ca", "machine-config-server-ca"),
    signer!(OVN, "ovn-ca", "ovn-ca"),
    signer!(OVN, "signer-ca", "signer-ca"),
    signer!(NODE_IDENTITY, "network-node-identity-ca", "network-node-identity-ca"),
];

pub const COPIES: &[Copy] = &[
    Copy { source: (CONFIG_MANAGED, "kube-scheduler-client-cert-key"), copy: SCHEDULER_CLIENT },
    Copy {
        source: (CONFIG_MANAGED, "kube-controller-manager-client-cert-key"),
        copy: (CONTROLLER_MANAGER, "kube-controller-manager-client-cert-key"),
    },
    Copy { source: (CONTROLLER_MANAGER_OPERATOR, "csr-signer"), copy: (CONTROLLER_MANAGER, "csr-signer") },
];

/// The operator that writes each namespace's certificates and bundles: its namespace and Deployment.
const OPERATORS: &[(&[&str], Place)] = &[
    (&[APISERVER, APISERVER_OPERATOR, CONFIG_MANAGED], (APISERVER_OPERATOR, "kube-apiserver-operator")),
    (
        &[CONTROLLER_MANAGER, CONTROLLER_MANAGER_OPERATOR],
        (CONTROLLER_MANAGER_OPERATOR, "kube-controller-manager-operator"),
    ),
    (&[SCHEDULER], ("openshift-kube-scheduler-operator", "openshift-kube-scheduler-operator")),
    (&[ETCD], ("openshift-etcd-operator", "etcd-operator")),
    (&[MACHINE_CONFIG], (MACHINE_CONFIG, "machine-config-operator")),
    (&[OVN, NODE_IDENTITY], ("openshift-network-operator", "network-operator")),
];

impl Signer {
    pub fn bundles(&self) -> impl Iterator<Item = Place> {
        self.bundles.iter().copied().flatten().copied()
    }
}

pub fn is_known_bundle(namespace: &str, name: &str) -> bool {
    is_openshift(namespace) && SIGNERS.iter().flat_map(Signer::bundles).any(|it| it == (namespace, name))
}

pub fn source_of(namespace: &str, name: &str) -> Option<Place> {
    COPIES.iter().find(|it| it.copy == (namespace, name)).map(|it| it.source)
}

pub fn operator_of(namespace: &str, name: &str) -> Option<Place> {
    // The one object in the shared namespace that the API server's operator does not write.
    let namespace =
        if (namespace, name) == (CONFIG_MANAGED, "csr-controller-ca") { CONTROLLER_MANAGER } else { namespace };
    OPERATORS.iter().find(|(namespaces, _)| namespaces.contains(&namespace)).map(|(_, operator)| *operator)
}

/// library-go ends the name of a signer that it issued with `@` and the time. The installer's have no such ending.
pub fn is_rotated(common_name: &str) -> bool {
    common_name.rsplit_once('@').is_some_and(|(_, time)| !time.is_empty() && time.bytes().all(|it| it.is_ascii_digit()))
}
