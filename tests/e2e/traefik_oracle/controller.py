"""A real Traefik on loopback, the kinds that it needs to start, and a client that verifies what it serves."""

import os
import shutil
import socket
import ssl
from pathlib import Path

from support import crds
from support.certs import Identity
from support.objects import Object, resource
from support.process import Process, free_port
from support.tools import TOOLS, tool

GATEWAY_API = "gateway.networking.k8s.io"

# The client's verdicts. Its refusals are in OpenSSL's words.
ACCEPTED = "accepted"
DEFAULT_SERVED = "Traefik's default certificate"
SELF_SIGNED = "self-signed certificate"
EXPIRED = "certificate has expired"
NOT_YET_VALID = "certificate is not yet valid"
NO_ISSUER = "unable to get local issuer certificate"
WRONG_NAME = "Hostname mismatch"
WRONG_PURPOSE = "certificate purpose"


def crd(group: str, kind: str, *versions: str, scope: str = "Namespaced") -> Object:
    """It fills in no defaults, so an object must spell out those of the real one."""
    plural = f"{kind.lower()}s".replace("policys", "policies").replace("classs", "classes")
    return crds.crd(group, kind, scope, plural=plural, versions=versions)


OWN_KINDS = [
    *("IngressRoute", "IngressRouteTCP", "IngressRouteUDP", "Middleware", "MiddlewareTCP"),
    *("ServersTransport", "ServersTransportTCP", "TLSOption", "TLSStore", "TraefikService"),
]
CRDS = [
    crd(GATEWAY_API, "GatewayClass", "v1", scope="Cluster"),
    crd(GATEWAY_API, "ReferenceGrant", "v1beta1", "v1"),
    *(crd(GATEWAY_API, kind, "v1") for kind in ("Gateway", "HTTPRoute", "GRPCRoute", "TLSRoute", "BackendTLSPolicy")),
    *(crd("traefik.io", kind, "v1alpha1") for kind in OWN_KINDS),
]
CLASSES = [
    resource(f"{group}/v1", kind, name) | {"spec": {field: controller}}
    for group, kind, name, field, controller in [
        ("networking.k8s.io", "IngressClass", "traefik", "controller", "traefik.io/ingress-controller"),
        ("networking.k8s.io", "IngressClass", "nginx", "controller", "k8s.io/ingress-nginx"),
        (GATEWAY_API, "GatewayClass", "traefik", "controllerName", "traefik.io/gateway-controller"),
        (GATEWAY_API, "GatewayClass", "envoy", "controllerName", "gateway.envoyproxy.io/gatewayclass-controller"),
    ]
]


class Traefik(Process):
    """Serves TLS at `address`, for the cluster of `kubeconfig`."""

    def __init__(self, folder: Path, kubeconfig: Path, port: int) -> None:
        self.port = port
        self.address = f"127.0.0.1:{port}"
        command = [
            shutil.which("traefik", path=f"{TOOLS}:{os.environ['PATH']}") or tool("traefik"),
            "--global.checkNewVersion=false",
            "--global.sendAnonymousUsage=false",
            f"--entryPoints.web.address=127.0.0.1:{free_port()}",
            f"--entryPoints.websecure.address={self.address}",
            "--entryPoints.websecure.http.tls=true",
            "--providers.providersThrottleDuration=100ms",
            "--providers.kubernetesIngress.allowEmptyServices=true",
            "--providers.kubernetesCRD.allowEmptyServices=true",
            "--providers.kubernetesCRD.allowExternalNameServices=true",
            "--providers.kubernetesGateway=true",
            "--log.noColor=true",
        ]
        super().__init__(command, folder / "traefik.log", env={"KUBECONFIG": str(kubeconfig)})

    def verdict(self, host: str, root: Identity) -> str:
        """What a client that trusts `root` makes of a host."""
        client = ssl.create_default_context(cadata=root.pem)
        # Browsers and Go ignore the common name.
        client.hostname_checks_common_name = False
        try:
            self._handshake(client, host)
        except ssl.SSLCertVerificationError as error:
            client.check_hostname, client.verify_mode = False, ssl.CERT_NONE
            return DEFAULT_SERVED if b"TRAEFIK DEFAULT CERT" in self._handshake(client, host) else error.verify_message
        except OSError as error:
            return str(error)
        return ACCEPTED

    def _handshake(self, client: ssl.SSLContext, host: str) -> bytes:
        with (
            socket.create_connection(("127.0.0.1", self.port), timeout=10) as plain,
            client.wrap_socket(plain, server_hostname=host) as connection,
        ):
            return connection.getpeercert(binary_form=True)
