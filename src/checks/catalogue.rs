//! Every check, once. `--disable-check`, the zero-filled counts and docs/checks.md all follow from this table.

use super::{
    Finding,
    Level::{self, Critical, Info, Warning},
    Policy, csrs, endpoints, expiry, pool_status, propagation, rollout, runtime_config, scheduler, visibility,
};
use crate::view::View;

pub const SOURCE_UNAVAILABLE: &str = "SourceUnavailable";

pub struct Check {
    pub name: &'static str,
    pub levels: &'static [Level],
    /// Groups of sources. Of each group one must have been read, and none may be closed to us.
    pub needs: &'static [&'static [&'static str]],
    /// Read only by the test that holds the docs to this table.
    #[cfg_attr(not(test), expect(dead_code))]
    pub holds_when: &'static str,
    pub(super) run: fn(&View, &Policy) -> Vec<Finding>,
}

impl Check {
    pub(super) fn sees_enough(&self, view: &View) -> bool {
        let has_read_anything = self.name == SOURCE_UNAVAILABLE || view.store.sources().any(|it| it.state().is_seen());
        has_read_anything
            && self.needs.iter().all(|group| {
                let states = || group.iter().map(|source| view.store.state(source));
                states().any(|it| it.is_seen()) && !states().any(|it| it.is_blind())
            })
    }
}

pub const HOLDERS: &[&str] = &[
    "secrets",
    "configmaps",
    "routes",
    "validatingwebhookconfigurations",
    "mutatingwebhookconfigurations",
    "apiservices",
    "customresourcedefinitions",
    "files",
    "probes",
];
const SECRETS: &[&str] = &["secrets"];
const CSRS: &[&str] = &["certificatesigningrequests"];
const POOLS: &[&str] = &["machineconfigpools"];
const NODES: &[&str] = &["nodes"];
const PROBES: &[&str] = &["probes"];

pub const CATALOGUE: &[Check] = &[
    Check {
        name: "CertificateExpired",
        levels: &[Critical],
        needs: &[HOLDERS],
        holds_when: "An identity has expired; or a CA in its chain that ends first and has no successor there; or every member of a bundle.",
        run: expiry::expired,
    },
    Check {
        name: "CertificateExpiring",
        levels: &[Warning, Critical],
        needs: &[HOLDERS],
        holds_when: "The same have less left than `--warn-before` and 20% of their lifetime; critical under `--critical-before` and 10%. Never an identity with a due time.",
        run: expiry::expiring,
    },
    Check {
        name: "CertificateRotationOverdue",
        levels: &[Warning, Critical],
        needs: &[HOLDERS],
        holds_when: "An identity is past its rotator's due time by 2% of its lifetime, or by an hour if that is less. Critical as for CertificateExpiring.",
        run: expiry::overdue,
    },
    Check {
        name: "BundleMemberExpiring",
        levels: &[Info, Warning],
        needs: &[HOLDERS],
        holds_when: "One member of a bundle that an admin keeps is expiring and has no successor. Info once it has been expired for 7 days.",
        run: expiry::bundle_member,
    },
    Check {
        name: "CertificateNotYetValid",
        levels: &[Warning],
        needs: &[HOLDERS],
        holds_when: "An identity starts more than 10 minutes from now, so a clock is wrong.",
        run: expiry::not_yet_valid,
    },
    Check {
        name: "CertificateUnreadable",
        levels: &[Info, Warning],
        needs: &[HOLDERS],
        holds_when: "A certificate, keystore or kubeconfig does not parse. Info for a locked keystore. Keys, empty values and placeholders do not count.",
        run: visibility::unreadable_certificates,
    },
    Check {
        name: "CertificateCopyStale",
        levels: &[Warning, Critical],
        needs: &[SECRETS],
        holds_when: "A platform copy is older than its source, which was issued over 10 minutes ago. Critical once the copy has expired.",
        run: propagation::stale_copies,
    },
    Check {
        name: "SignerRotationApproaching",
        levels: &[Info],
        needs: &[SECRETS],
        holds_when: "A signer of 5 years or more is due within 30 days: the rotation that few clusters have been through.",
        run: expiry::rotation_approaching,
    },
    Check {
        name: "SignerMissingFromBundle",
        levels: &[Warning, Critical],
        needs: &[SECRETS, &["configmaps"]],
        holds_when: "A signer issued over 10 minutes ago is not in a bundle that must carry it. Critical once it has signed a live identity.",
        run: propagation::missing_signers,
    },
    Check {
        name: "DaemonPredatesSigner",
        levels: &[Warning],
        needs: &[SECRETS, &["pods"]],
        holds_when: "The load balancer signer was rotated after this node's machine-config-daemon container started.",
        run: propagation::old_daemons,
    },
    Check {
        name: "NodeCertificateSyncStale",
        levels: &[Info, Warning],
        needs: &[NODES, &["controllerconfigs"]],
        holds_when: "A Ready, idle node last synced another ControllerConfig version than the current one. Info when every node lags.",
        run: propagation::unsynced_nodes,
    },
    Check {
        name: "NodeCSRPending",
        levels: &[Warning, Critical],
        needs: &[CSRS],
        holds_when: "A kubelet's requests have been pending for `--pending-after`, or a tenth of its last certificate's lifetime if that is less, and it is still asking or went NotReady while it asked. Critical for a bootstrap request of a Node that exists.",
        run: csrs::pending,
    },
    Check {
        name: "CSRNotIssued",
        levels: &[Warning],
        needs: &[CSRS],
        holds_when: "A request was approved `--pending-after` ago and is neither issued nor failed.",
        run: csrs::not_issued,
    },
    Check {
        name: "SchedulerStalled",
        levels: &[Critical],
        needs: &[&["leases"]],
        holds_when: "The scheduler's newest leader record is over 5 minutes old. Its ConfigMap lock counts only on releases that use one.",
        run: scheduler::stalled,
    },
    Check {
        name: "PoolStatusInconsistent",
        levels: &[Info, Warning],
        needs: &[POOLS],
        holds_when: "A pool's counts, conditions or config names contradict each other. Info for a stale message, or a difference from a recount of its Nodes.",
        run: pool_status::inconsistent,
    },
    Check {
        name: "PoolDegraded",
        levels: &[Warning],
        needs: &[POOLS],
        holds_when: "Any of a pool's conditions that end in Degraded is True.",
        run: rollout::degraded_pools,
    },
    Check {
        name: "NodeConfigDegraded",
        levels: &[Warning],
        needs: &[NODES],
        holds_when: "A node's machine config state is Degraded or Unreconcilable.",
        run: rollout::degraded_nodes,
    },
    Check {
        name: "PoolRolloutStalled",
        levels: &[Warning],
        needs: &[POOLS, NODES],
        holds_when: "An unpaused pool has nodes off target, has been Updating for `--stall-after`, and no node is at work. A node that has been cordoned for that long is not at work.",
        run: rollout::stalled,
    },
    Check {
        name: "PoolPausedBehind",
        levels: &[Info],
        needs: &[POOLS],
        holds_when: "A pool is paused with a config waiting.",
        run: rollout::paused,
    },
    Check {
        name: "NodeInNoPool",
        levels: &[Warning],
        needs: &[POOLS, NODES],
        holds_when: "A node matches two custom pools, so no pool updates it.",
        run: rollout::in_no_pool,
    },
    Check {
        name: "KubeletConfigNotApplied",
        levels: &[Warning],
        needs: &[&["kubeletconfigs", "containerruntimeconfigs"], POOLS],
        holds_when: "A KubeletConfig's or ContainerRuntimeConfig's last condition is a failure; or its pool is degraded or stalled before its MachineConfig has reached every node.",
        run: runtime_config::not_applied,
    },
    Check {
        name: "ServedCertificateStale",
        levels: &[Warning],
        needs: &[PROBES, SECRETS],
        holds_when: "An endpoint serves an older certificate than the Secret it is tied to, which was issued over 10 minutes ago.",
        run: endpoints::stale,
    },
    Check {
        name: "EndpointUntrusted",
        levels: &[Critical],
        needs: &[PROBES],
        holds_when: "What an endpoint serves was not signed by the CA file, kubeconfig or bundle that it is tied to.",
        run: endpoints::untrusted,
    },
    Check {
        name: "ObjectUnreadable",
        levels: &[Info, Warning],
        needs: &[],
        holds_when: "An object does not decode as its kind. Info when the Secret or ConfigMap that a probe is tied to is not in sight.",
        run: visibility::unreadable_objects,
    },
    Check {
        name: "AnnotationMalformed",
        levels: &[Info],
        needs: &[],
        holds_when: "A `rollwatch/` annotation does not parse, so it is not applied.",
        run: visibility::malformed_annotations,
    },
    Check {
        name: SOURCE_UNAVAILABLE,
        levels: &[Warning],
        needs: &[],
        holds_when: "A source, path or probe is forbidden, stale or failed.",
        run: visibility::unavailable_sources,
    },
];
