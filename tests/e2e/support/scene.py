"""A small cluster with known trouble in it, and an exporter that is held to the truth at every scrape."""

import time
from collections import Counter
from collections.abc import Callable

from support import objects
from support.api import Api
from support.certs import days, issue
from support.metrics import Metrics
from support.proxy import Proxy
from support.rollwatch import Exporter

SOURCES = ("secrets", "certificatesigningrequests", "machineconfigpools", "nodes")
SECRETS = {"expired", *(f"kept-{number}" for number in range(6))}
NOT_AFTER = "rollwatch_certificate_not_after_timestamp_seconds"


def populate(api: Api) -> None:
    """Seven certificates, one of them expired; a pending CSR; a pool of one node."""
    for name in sorted(SECRETS):
        api.apply(objects.tls_secret("shop", name, issue(name, ends=days(-1 if name == "expired" else 365))))
    api.apply(objects.node("worker-0"), objects.pool("worker", 1))
    api.apply(objects.kubelet_csr("waiting", "worker-0"), user="system:node:worker-0")


def secret_names(metrics: Metrics) -> set[str]:
    return metrics.label_values(NOT_AFTER, "object_name", kind="Secret")


class Scene:
    """Watches an exporter of a `populate`d cluster. Each wait fails if it exits, loses a series or shows a false 0."""

    def __init__(self, exporter: Exporter, proxy: Proxy) -> None:
        self.exporter = exporter
        self.proxy = proxy
        self.api = proxy.cluster.api
        exporter.wait_for(lambda metrics: _all_are(metrics, "synced", SOURCES), "the first sync")

    def wait_for(self, condition: Callable[[Metrics], object], what: str) -> Metrics:
        def truthful_and_met(metrics: Metrics) -> object:
            _assert_truthful(metrics)
            return condition(metrics)

        return self.exporter.wait_for(truthful_and_met, what)

    def wait_for_state(self, state: str, *sources: str) -> Metrics:
        sources = sources or SOURCES
        return self.wait_for(lambda metrics: _all_are(metrics, state, sources), f"{sources} to be {state}")

    def assert_calm(self, seconds: float = 3) -> None:
        """No busy loop: for a while, nothing is asked for more than about five times a second."""
        requests, connections, start = len(self.proxy.requests), len(self.proxy.connections), time.monotonic()
        metrics = self.wait_for(lambda _: time.monotonic() > start + seconds, "time to pass")
        counts = Counter(request.collection for request in self.proxy.requests[requests:])
        connections = len(self.proxy.connections) - connections
        allowed = 5 * (time.monotonic() - start + 1)
        assert max(counts.values(), default=0) <= allowed, f"a busy loop: {counts.most_common(3)}"
        assert connections <= allowed * len(metrics.states()), f"a busy loop: {connections} connections"

    def assert_blind(self, state: str, *sources: str) -> Metrics:
        """The sources come to read `state`, say so in a finding, and are retried calmly."""
        self.wait_for_state(state, *sources)
        self.assert_calm()
        metrics = self.exporter.metrics()
        sources = sources or SOURCES
        assert _all_are(metrics, state, sources), f"the fault goes on, yet: {metrics.states()}"
        assert set(sources) <= metrics.label_values("rollwatch_finding", "object_name", check="SourceUnavailable")
        return metrics

    def add_secret(self, name: str) -> None:
        self.api.apply(objects.tls_secret("shop", name, issue(name)))

    def assert_recovers(self) -> Metrics:
        """Everything is in sync again, and a new object is seen."""
        self.add_secret("afterwards")
        return self.wait_for(
            lambda metrics: (
                "afterwards" in secret_names(metrics)
                and _all_are(metrics, "synced", SOURCES)
                and not metrics.select("rollwatch_finding", check="SourceUnavailable")
            ),
            "recovery",
        )


def _all_are(metrics: Metrics, state: str, sources: tuple[str, ...]) -> bool:
    states = metrics.states()
    return all(states[source] == state for source in sources)


def _assert_truthful(metrics: Metrics) -> None:
    seen = {
        "secrets": secret_names(metrics) & SECRETS,
        "pending": metrics.value("rollwatch_csrs", signer=objects.KUBELET_CLIENT_SIGNER, state="pending"),
        "machines": metrics.value("rollwatch_pool_machines", pool="worker"),
        "node": metrics.value("rollwatch_node_config_current", node="worker-0"),
        "finding": metrics.value("rollwatch_finding", check="CertificateExpired", object_name="expired"),
        "count": metrics.value("rollwatch_findings", check="CertificateExpired", level="critical"),
    }
    truth = {"secrets": SECRETS, "pending": 1, "machines": 1, "node": 1, "finding": 1, "count": 1}
    assert seen == truth, f"expected {truth}, but saw {seen} with {metrics.states()}"
