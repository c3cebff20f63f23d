//! Holders that are not what they seem: frozen, injected, or renewed by nobody.

use super::{CONFIG, CONFIG_MANAGED, ETCD, Place, Scope, signers};

/// Frozen at install time. Its first CA expires after a day.
pub const INSTALL_SNAPSHOT: Place = (CONFIG, "initial-kube-apiserver-server-ca");
/// Rewritten by a CronJob that an admin may turn off, and used for profiling only.
pub const PROFILING_CERT: Place = ("openshift-operator-lifecycle-manager", "pprof-cert");
/// The ingress operator makes these when they are absent, and never renews them.
pub const INGRESS_CA: Place = ("openshift-ingress-operator", "router-ca");
pub const INGRESS_DEFAULT: Place = ("openshift-ingress", "router-certs-default");

/// On the Secrets of an etcd member that has left, until they are deleted three days later.
pub const REMOVED_MEMBER_ANNOTATION: &str = "openshift.io/ceo-delete-grace-start";

/// Labels and annotations on a bundle that a controller fills, so that no admin can edit it.
pub const MANAGED_MARKS: &[&str] = &[
    "auth.openshift.io/managed-certificate-type",
    "openshift.io/owning-component",
    "config.openshift.io/inject-trusted-cabundle",
    "service.beta.openshift.io/inject-cabundle",
    "service.alpha.openshift.io/inject-cabundle",
    "kubernetes.io/service-account.name",
    "cert-manager.io/certificate-name",
];
pub const INJECTED_CONFIG_MAPS: [&str; 2] = ["kube-root-ca.crt", "openshift-service-ca.crt"];

/// The owner of every revision copy. A numeric suffix alone proves nothing: `etcd-peer-master-0` is live.
pub fn is_revision_owner(kind: &str, name: &str) -> bool {
    kind == "ConfigMap" && name.strip_prefix("revision-status-").is_some_and(is_number)
}

/// The node that one of etcd's per-member Secrets belongs to.
pub fn etcd_member<'a>(namespace: &str, name: &'a str) -> Option<&'a str> {
    let prefixes = ["etcd-serving-metrics-", "etcd-serving-", "etcd-peer-"];
    prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)).filter(|_| namespace == ETCD)
}

/// A node's copy of a revision, as in `static-pod-resources/etcd-pod-7/secrets/...`.
pub fn is_revision_file(path: &str) -> bool {
    let folder = path.split_once("/static-pod-resources/").and_then(|(_, rest)| rest.split_once('/'));
    folder.and_then(|(folder, _)| folder.rsplit_once("-pod-")).is_some_and(|(_, revision)| is_number(revision))
}

/// Where kubeadm moves the certificates that it has replaced.
pub fn is_kubeadm_backup(path: &str) -> bool {
    path.contains("/pki/expired/")
}

/// What `kubeadm certs renew all` writes again.
pub fn is_renewed_by_kubeadm(path: &str) -> bool {
    const KUBECONFIGS: [&str; 4] = ["admin.conf", "super-admin.conf", "controller-manager.conf", "scheduler.conf"];
    path.contains("/kubernetes/pki/") || path.rsplit('/').next().is_some_and(|name| KUBECONFIGS.contains(&name))
}

/// A static pod's file, whose references mean something only inside that pod.
pub fn is_static_pod_file(path: &str) -> bool {
    path.contains("/static-pod-resources/")
}

/// The link that supersedes a file such as `kubelet-client-2027-03-01-10-00-00.pem`. The kubelet never deletes those.
pub fn current_link_of(file_name: &str) -> Option<String> {
    const DATE: usize = "2027-03-01-10-00-00".len();
    let stem = file_name.strip_suffix(".pem")?;
    let (prefix, date) = stem.split_at_checked(stem.len().checked_sub(DATE)?)?;
    date.split('-').all(is_number).then(|| format!("{prefix}current.pem"))
}

/// Orders the holders of one CA, so that its labels do not move as tenants come and go.
pub fn steadiness(namespace: &str, name: &str) -> u8 {
    match namespace {
        _ if signers::is_known_bundle(namespace, name) => 0,
        CONFIG_MANAGED => 1,
        CONFIG => 2,
        "" => 4,
        _ if Scope::of(namespace) == Scope::Platform => 3,
        _ => 5,
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kubeadm_renews_its_own_files_alone() {
        for (path, expected) in [
            ("/etc/kubernetes/pki/etcd/peer.crt", true),
            ("/etc/kubernetes/scheduler.conf", true),
            ("/etc/kubernetes/kubelet.conf", false),
            ("/etc/openvpn/client.conf", false),
        ] {
            assert_eq!(is_renewed_by_kubeadm(path), expected, "{path}");
        }
    }

    #[test]
    fn a_number_alone_retires_nothing() {
        assert!(is_revision_owner("ConfigMap", "revision-status-7"));
        assert!(!is_revision_owner("ConfigMap", "revision-status-x") && !is_revision_owner("Pod", "revision-status-7"));
        assert!(is_revision_file("/etc/kubernetes/static-pod-resources/etcd-pod-7/secrets/a.crt"));
        assert!(!is_revision_file("/etc/kubernetes/static-pod-resources/etcd-certs/secrets/web-pod-7/a.crt"));
        assert_eq!(current_link_of("kubelet-client-2027-03-01-10-00-00.pem").unwrap(), "kubelet-client-current.pem");
        assert_eq!(current_link_of("kubelet-client-current.pem"), None);
    }
}
