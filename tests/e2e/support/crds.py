"""Small stand-ins for OpenShift's and cert-manager's CRDs: the right names, and any content."""

from support.objects import MACHINE_CONFIG, Object, resource


def crd(group: str, kind: str, scope: str = "Cluster", *, status: bool = True) -> Object:
    plural = f"{kind.lower()}s"
    version = {
        "name": "v1",
        "served": True,
        "storage": True,
        "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}},
        "subresources": {"status": {}} if status else {},
    }
    spec = {"group": group, "scope": scope, "names": {"kind": kind, "plural": plural}, "versions": [version]}
    return resource("apiextensions.k8s.io/v1", "CustomResourceDefinition", f"{plural}.{group}") | {"spec": spec}


POOLS = crd(MACHINE_CONFIG, "MachineConfigPool")
ALL = [
    POOLS,
    crd(MACHINE_CONFIG, "ControllerConfig"),
    crd(MACHINE_CONFIG, "KubeletConfig"),
    crd(MACHINE_CONFIG, "ContainerRuntimeConfig"),
    crd(MACHINE_CONFIG, "MachineConfig", status=False),
    crd("route.openshift.io", "Route", "Namespaced"),
    crd("cert-manager.io", "Certificate", "Namespaced"),
]
