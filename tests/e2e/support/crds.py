"""Small stand-ins for the CRDs of OpenShift, cert-manager and the Gateway API: the right names, and any content."""

from collections.abc import Sequence

from support.objects import MACHINE_CONFIG, Object, resource


def crd(
    group: str,
    kind: str,
    scope: str = "Cluster",
    *,
    status: bool = True,
    plural: str = "",
    versions: Sequence[str] = ("v1",),
) -> Object:
    """The first of `versions` is the one that is stored."""
    plural = plural or f"{kind.lower()}s"
    version = {
        "served": True,
        "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}},
        "subresources": {"status": {}} if status else {},
    }
    served = [version | {"name": name, "storage": name == versions[0]} for name in versions]
    spec = {"group": group, "scope": scope, "names": {"kind": kind, "plural": plural}, "versions": served}
    # The API server takes a CRD in one of Kubernetes' own groups only with this annotation.
    notes = {"api-approved.kubernetes.io": "unapproved, a stand-in"} if group.endswith(".k8s.io") else {}
    head = resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", f"{plural}.{group}", annotations=notes)
    return head | {"spec": spec}


def converted(group: str, client_config: Object) -> Object:
    """The kind Widget, which is stored as v1 and which a webhook converts to and from v2."""
    widgets = crd(group, "Widget", versions=["v1", "v2"])
    webhook = {"conversionReviewVersions": ["v1"], "clientConfig": client_config}
    widgets["spec"]["conversion"] = {"strategy": "Webhook", "webhook": webhook}
    return widgets


POOLS = crd(MACHINE_CONFIG, "MachineConfigPool")
ALL = [
    POOLS,
    crd(MACHINE_CONFIG, "ControllerConfig"),
    crd(MACHINE_CONFIG, "KubeletConfig"),
    crd(MACHINE_CONFIG, "ContainerRuntimeConfig"),
    crd(MACHINE_CONFIG, "MachineConfig", status=False),
    crd("route.openshift.io", "Route", "Namespaced"),
    crd("cert-manager.io", "Certificate", "Namespaced"),
    crd("gateway.networking.k8s.io", "Gateway", "Namespaced"),
    crd("operator.openshift.io", "IngressController", "Namespaced"),
    crd("config.openshift.io", "APIServer"),
]
