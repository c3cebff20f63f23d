"""The DaemonSet's rendered arguments and mounts, against the files of each kind of node."""

import socketserver
import ssl
import threading
from contextlib import suppress

import pytest

from support import hosts
from support.certs import LOOPBACK, authority, issue
from support.chart import find, pod_spec, render
from support.pod import SCRAPE_TOKEN, filled_by_openshift, scrape_job, start_arguments

PLATFORM = {"openshift": "openshift-user-workload", "kubeadm": "kubernetes"}
EXPIRY = "rollwatch_certificate_expires_in_seconds"


@pytest.fixture
def host(tmp_path):
    return hosts.Host(tmp_path / "node", authority("api-server-ca"))


@pytest.fixture
def api_server(host, tmp_path, cleanup):
    """HOST:PORT of a TLS server whose certificate the node's CA signed."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*issue("api-int", issuer=host.ca, hosts=LOOPBACK).write(tmp_path, "api-int"))

    class Handshake(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError):  # A probe may hang up at any moment.
                context.wrap_socket(self.request, server_side=True).close()

    server = cleanup.enter_context(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handshake))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    cleanup.callback(server.shutdown)
    return f"127.0.0.1:{server.server_address[1]}"


@pytest.fixture
def start(host, serve, tmp_path):
    """Runs a preset's DaemonSet on `host`. Gives the exporter, and the job that its ServiceMonitor amounts to."""

    def run(layout, **nodes):
        items = render(platform=PLATFORM[layout], nodes={"enabled": True, **nodes}, monitoring={"operator": True})
        service_ca = authority("service-ca")
        contents = filled_by_openshift(items, service_ca)
        arguments = start_arguments(find(items, "DaemonSet"), tmp_path / "pod", contents, host.root)
        ca_file = service_ca.write(tmp_path, "service-ca")[0] if layout == "openshift" else None
        exporter = serve(*arguments, ca_file=ca_file)
        exporter.http.headers["Authorization"] = f"Bearer {SCRAPE_TOKEN}"
        return exporter, scrape_job(find(items, "ServiceMonitor", "rollwatch-node"), tmp_path, contents)

    return run


@pytest.mark.parametrize("control_plane", [False, True], ids=["worker", "control-plane"])
@pytest.mark.parametrize("preset", PLATFORM)
def test_a_healthy_node_is_seen_whole_and_has_no_findings(host, api_server, start, tmp_path, preset, control_plane):
    watched = getattr(hosts, preset)(host, control_plane)
    exporter, _ = start(preset, apiServer=api_server)

    metrics = exporter.metrics()
    assert metrics.states() == {"files": "synced", "probes": "synced"}
    assert exporter.report()["findings"] == []
    assert watched <= metrics.label_values(EXPIRY, "object_name", kind="File")
    assert metrics.select(EXPIRY, kind="Endpoint", object_name=api_server, subject_cn="api-int")
    assert not (tmp_path / "pod/host" / hosts.POD_SECRET.lstrip("/")).exists()


@pytest.mark.parametrize(
    ("preset", "kubeconfig"),
    [
        ("openshift", "/etc/kubernetes/kubeconfig"),
        ("openshift", "/var/lib/kubelet/kubeconfig"),
        ("kubeadm", "/etc/kubernetes/kubelet.conf"),
    ],
)
def test_one_kubeconfig_with_the_old_ca_is_a_finding_that_names_its_node(
    host, api_server, start, prometheus, preset, kubeconfig
):
    getattr(hosts, preset)(host, False)
    host.kubeconfig(kubeconfig, {"token": "any"}, authority("the-old-ca"))
    exporter, job = start(preset, apiServer=api_server)

    discovered = {"targets": [exporter.address], "labels": {"__meta_kubernetes_pod_node_name": "node-0"}}
    (finding,) = prometheus(job=job | {"static_configs": [discovered]}).wait_for("rollwatch_finding")
    expected = {"check": "EndpointUntrusted", "object_name": api_server, "node": "node-0"}
    assert expected.items() <= finding.labels.items()


def test_files_of_your_own(host, start):
    path = host.pair("/opt/tls/agent")
    exporter, _ = start("kubeadm", preset="none", extraFolders=["/opt/tls"], extraFiles=["/opt/tls/*.crt"])
    assert exporter.metrics().label_values(EXPIRY, "object_name") == {path}


@pytest.mark.parametrize("platform", PLATFORM.values())
def test_the_pod_can_only_read(platform):
    spec = pod_spec(find(render(platform=platform, nodes={"enabled": True}), "DaemonSet"))
    (container,) = spec["containers"]
    assert {mount["readOnly"] for mount in container["volumeMounts"]} == {True}
    assert {volume["hostPath"]["type"] for volume in spec["volumes"] if "hostPath" in volume} == {"Directory"}
    assert container["securityContext"] == {
        "allowPrivilegeEscalation": False,
        "readOnlyRootFilesystem": True,
        "capabilities": {"drop": ["ALL"]},
    }
    assert spec["automountServiceAccountToken"] is False
    assert not spec.keys() & {"hostNetwork", "hostPID", "hostIPC"}
