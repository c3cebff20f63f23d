# One entry for each of rollwatch's checks. generate.py makes the alert RollwatchCHECK, with a rule for each severity.
#   severities  the finding's level is the severity, but critical is warning outside the platform
#   any_level   the one severity covers every level
#   for         the hold, for checks that have no timestamp to go by
#   worse       checks that replace this one as things get worse; the alert keeps firing while they hold
#   problem     ends a sentence that starts with the object

CertificateExpired:
  severities: [critical, warning]
  summary: A certificate has expired.
  problem: has expired, or depends on a CA that has. Clients that verify it fail.

CertificateExpiring:
  severities: [critical, warning]
  worse: [CertificateExpired]
  summary: A certificate needs renewing.
  problem: is near its end, or past it. Renew it.

CertificateRotationOverdue:
  severities: [critical, warning]
  worse: [CertificateExpired]
  summary: A certificate was not rotated when it was due.
  problem: should have been replaced by now. Whatever rotates it has not done so.

BundleMemberExpiring:
  severities: [warning, info]
  worse: [CertificateExpiring, CertificateExpired]
  summary: A CA in a bundle is running out with no successor.
  problem: holds a CA that is near its end, or past it, and no newer one with the same subject.

CertificateNotYetValid:
  severities: [warning]
  summary: A certificate is not valid yet.
  problem: starts in the future. A clock is probably wrong.

CertificateUnreadable:
  severities: [warning, info]
  summary: A certificate cannot be read.
  problem: is corrupt or is a locked keystore, so its expiry is not watched.

CertificateCopyStale:
  severities: [critical, warning]
  summary: A copy of a platform certificate is older than its source.
  problem: was not updated when its source was reissued. Its user fails when the copy expires.

SignerRotationApproaching:
  severities: [info]
  worse: [CertificateRotationOverdue, CertificateExpired]
  summary: A long-lived signer is due for rotation.
  problem: is due for a rotation that this cluster has probably never been through.

SignerMissingFromBundle:
  severities: [critical, warning]
  summary: A trust bundle lacks a current signer.
  problem: lacks a signer that it must carry. Its users reject what that signer issues.

DaemonPredatesSigner:
  severities: [warning]
  summary: A machine-config-daemon is older than the load balancer signer.
  problem: runs a machine-config-daemon that started before the signer was rotated, and may not trust api-int.

NodeCertificateSyncStale:
  severities: [warning]
  any_level: true # Every node lags just after a change, but not for half an hour.
  for: 30m
  summary: A node is not syncing its certificates.
  problem: has not synced the current ControllerConfig. Its machine-config-daemon may be cut off from the API.

NodeCSRPending:
  severities: [critical, warning]
  summary: A kubelet's certificate requests are not being approved.
  problem: is waiting for a certificate. The kubelet is cut off once the one it has expires.

CSRNotIssued:
  severities: [warning]
  summary: An approved certificate request has not been signed.
  problem: was approved, but its signer has neither issued nor failed it.

SchedulerStalled:
  severities: [critical]
  summary: The scheduler has stopped.
  problem: is no longer renewed by any scheduler. New pods stay Pending, monitoring included.

PoolStatusInconsistent:
  severities: [warning, info]
  for: 30m
  summary: A machine config pool's status contradicts itself.
  problem: has a status that contradicts itself or its nodes. Do not rely on it to judge a rollout.

PoolDegraded:
  severities: [warning]
  for: 10m
  summary: A machine config pool is degraded.
  problem: is degraded. Configuration changes and upgrades may not reach its nodes.

NodeConfigDegraded:
  severities: [warning]
  for: 10m
  summary: A node cannot apply its machine config.
  problem: is Degraded or Unreconcilable, which can halt its pool's rollout.

PoolRolloutStalled:
  severities: [warning]
  summary: A machine config rollout has stalled.
  problem: has nodes that are off target, and none that is making progress.

PoolPausedBehind:
  severities: [info]
  for: 1h
  summary: A paused pool has a config waiting.
  problem: is paused, and its nodes lack the newest configuration.

NodeInNoPool:
  severities: [warning]
  for: 10m
  summary: No machine config pool manages a node.
  problem: matches two custom pools, so neither updates it.

KubeletConfigNotApplied:
  severities: [warning]
  for: 10m
  summary: A kubelet or container runtime setting has not reached its nodes.
  problem: has failed, or is held up by its pool.

ServedCertificateStale:
  severities: [warning]
  worse: [CertificateExpired, EndpointUntrusted]
  summary: An endpoint still serves an old certificate.
  problem: serves an older certificate than its Secret holds.

EndpointUntrusted:
  severities: [critical]
  for: 5m
  summary: An endpoint serves a certificate that its clients do not trust.
  problem: serves a certificate that was not signed by the CA, bundle or kubeconfig it is tied to.

SourceUnavailable:
  severities: [warning]
  for: 10m
  summary: rollwatch cannot read one of its sources.
  problem: is forbidden, stale or failing. Problems in it will go unnoticed.

AnnotationMalformed:
  severities: [info]
  summary: A rollwatch annotation does not parse.
  problem: has a rollwatch/ annotation that does not parse and is not applied.

ObjectUnreadable:
  severities: [warning, info]
  for: 10m
  summary: An object cannot be checked.
  problem: does not decode, or is a probe tied to an object that was not seen.
