"""The exporter only reads, reads no more than it needs, and repeats nothing secret."""

import pytest

from support import faults, objects
from support.certs import issue
from support.rollwatch import QUICK, run
from support.scene import populate, secret_names

MARKER = "hunter2-hunter2-hunter2-"
ENCODED = objects.b64(MARKER).encode()
PAGES = ("/metrics", "/api/v1/report", "/")
TRACE = {"RUST_LOG": "trace"}


@pytest.mark.parametrize("sync", ["watch", "poll"])
def test_a_scrape_causes_no_api_request(cluster, proxy, serve, sync):
    populate(cluster.api)
    exporter = serve("--kubeconfig", proxy.kubeconfig, "--sync", sync, "--interval", "1h", "--api-timeout", "1h")
    before = len(proxy.requests)
    for path in 10 * (*PAGES, "/healthz", "/readyz"):
        assert exporter.get(path).ok

    # A source is ready once listed, so its one watch may still have been on its way.
    since = proxy.requests[before:]
    assert before > 0
    assert all(request.is_watch for request in since)
    assert len({request.collection for request in since}) == len(since)


def test_only_get_requests_are_sent(cluster, proxy, serve):
    populate(cluster.api)
    options = ["--kubeconfig", proxy.kubeconfig, "--namespace-label", "team"]
    for command in (["check"], ["list"], ["plan", "--shutdown", "14d"]):
        assert "expired" in run(*command, *options).stdout
    exporter = serve(*options, *QUICK)
    proxy.user = "nobody"
    proxy.drop_connections()
    exporter.wait_for_state("secrets", "forbidden")
    assert {request.method for request in proxy.requests} == {"GET"}


@pytest.mark.parametrize("options", [[], ["--sync=poll"], ["--namespace=shop"], ["--exclude-namespace=bank"]], ids=str)
def test_helm_releases_are_never_fetched(cluster, proxy, serve, options):
    def release(version):
        return objects.secret("shop", f"sh.helm.release.v1.web.v{version}", {"release": "x"}, "helm.sh/release.v1")

    cluster.api.apply(release(1))
    exporter = serve("--kubeconfig", proxy.kubeconfig, *options, *QUICK)
    cluster.api.apply(release(2), objects.tls_secret("shop", "ordinary", issue("ordinary")))
    exporter.wait_for(secret_names, "the Secret after the release")

    fetched = b"".join(proxy.sent)
    assert b"ordinary" in fetched
    assert b"sh.helm.release" not in fetched


DAMAGE = {
    "none": lambda line: line,
    "a-value-of-the-wrong-type": lambda line: line.replace(b'"data":{', b'"data":"%b","was":{' % ENCODED),
    "broken-metadata": lambda line: line.replace(b'"metadata":{', b'"metadata":"%b","was":{' % ENCODED),
    "not-base64": lambda line: line.replace(ENCODED, MARKER.encode()),
    "not-json": lambda line: line.replace(b'"' + ENCODED, ENCODED),
    "no-end": lambda line: line[:-10] + b"\n",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_secret_values_are_never_repeated(cluster, proxy, serve, damage):
    identity = issue("web")
    data = {
        "password": MARKER,
        "tls.crt": identity.pem,
        "tls.key": identity.key_pem,
        "broken.crt": f"-----BEGIN CERTIFICATE-----\n{MARKER}\n-----END CERTIFICATE-----\n",
        "kubeconfig": f"apiVersion: v1\nkind: Config\nclusters: []\nusers: {MARKER}\n",
    }
    cluster.api.apply(objects.secret("shop", "listed", data))
    exporter = serve("--kubeconfig", proxy.kubeconfig, *QUICK, env=TRACE)

    # The damage meets the exporter in a watch, and `check` in a list.
    proxy.inject(faults.only(lambda request: request.resource == "secrets", lambda it: it.forward(DAMAGE[damage])))
    cluster.api.apply(objects.secret("shop", "watched", data))
    exporter.wait_until(lambda: b'"watched"' in b"".join(proxy.sent), "the second Secret to be sent")
    outputs = {path: exporter.get(path).text for path in PAGES}
    for output in ("text", "json", "prometheus", "html"):
        done = run("check", "--kubeconfig", proxy.kubeconfig, "--output", output, *QUICK, env=TRACE)
        outputs[output] = done.stdout + done.stderr
        assert done.stdout
    proxy.heal()
    proxy.drop_connections()
    cluster.api.apply(objects.secret("shop", "last", data))
    exporter.wait_for(lambda metrics: "last" in secret_names(metrics), "everything before it to be handled")
    outputs["log"] = exporter.log()
    assert "DEBUG" in outputs["log"], "RUST_LOG had no effect"

    as_rust_prints_bytes = str(list(MARKER.encode()))[1:-1]
    key = [identity.key_pem.splitlines()[1], objects.b64(identity.key_pem)[60:120]]
    for secret in (MARKER, ENCODED.decode(), as_rust_prints_bytes, *key, "first-token"):
        assert [name for name, text in outputs.items() if secret in text] == []
