"""What a tenant can make rollwatch do, counted in signatures, verifications and builds. The benchmark has the times."""

import json
import random

import pytest
from cryptography.hazmat.primitives.asymmetric import rsa

from support import objects, shapes
from support.certs import authority, days, issue
from support.limits import dump
from support.rollwatch import Exporter
from support.scene import NOT_AFTER, secret_names

SIGNATURES, BUILDS = "rollwatch_signature_checks_total", "rollwatch_inventory_builds_total"
VERIFICATIONS = "rollwatch_verifications_total"


def work(metrics):
    return metrics.value(SIGNATURES), metrics.value(VERIFICATIONS), metrics.value(BUILDS)


def findings(metrics):
    found = (sample.labels for sample in metrics.select("rollwatch_finding"))
    return sorted((labels["check"], labels["kind"], labels["object_name"]) for labels in found)


@pytest.mark.parametrize(
    "shape",
    [
        shapes.namesake_cas,
        shapes.cas_with_one_key,
        shapes.hooks_of_one_namespace,
        shapes.hooks_by_secrets_of_one_service,
    ],
)
def test_signatures_grow_no_faster_than_objects_and_a_scrape_checks_none(serve, tmp_path, shape):
    (tmp_path / "dump.json").write_text(json.dumps(list(shape(200))))
    exporter = serve("--from", tmp_path / "dump.json")
    first = work(exporter.metrics())
    assert first[0] <= 3 * 200
    assert work(exporter.metrics()) == first


def test_a_change_costs_the_signature_of_what_changed(cluster, serve):
    signer = issue("ca", is_ca=True, ends=days(999), key=rsa.generate_private_key(65537, 2048))

    def served(number):
        leaf = issue("hook", issuer=signer, hosts=[f"hook-{number}.shop.svc"])
        return [objects.tls_secret("shop", f"hook-{number}", leaf), shapes.hook(number, f"hook-{number}", signer.pem)]

    cluster.api.apply(*(item for number in range(20) for item in reversed(served(number))), served(20)[1])
    exporter = serve("--kubeconfig", cluster.kubeconfig)
    before = exporter.metrics().value(SIGNATURES)
    assert before >= 20
    cluster.api.apply(served(20)[0])
    after = exporter.wait_for(lambda metrics: "hook-20" in secret_names(metrics), "the new Secret")
    assert (after.value(SIGNATURES), after.select("rollwatch_finding")) == (before + 1, [])


def test_a_change_verifies_only_the_chain_and_hosts_that_it_touches(cluster, serve):
    signer = authority("ca")

    def secret(name, host):
        return objects.tls_secret("shop", name, issue(name, issuer=signer, hosts=[host]), signer)

    for number in range(10):
        host = f"web-{number}.example.com"
        cluster.api.apply(
            secret(f"web-{number}", host), objects.ingress("shop", f"web-{number}", host, f"web-{number}")
        )
        cluster.api.apply(secret(f"hook-{number}", f"hook-{number}.shop.svc"))
        cluster.api.apply(shapes.hook(number, f"hook-{number}", signer.pem))
    exporter = serve("--kubeconfig", cluster.kubeconfig)
    assert exporter.metrics().value(VERIFICATIONS) >= 30

    def cost_of(name, host):
        before, leaf = exporter.metrics().value(VERIFICATIONS), issue(name, issuer=signer, hosts=[host])
        cluster.api.apply(objects.tls_secret("shop", name, leaf, signer))
        after = exporter.wait_for(lambda metrics: metrics.select(NOT_AFTER, fingerprint=leaf.fingerprint), name)
        return after.value(VERIFICATIONS) - before, [check for check, *_ in findings(after)]

    assert cost_of("unused", "unused.example.com") == (0, [])
    assert cost_of("hook-3", "hook-3.shop.svc") == (1, [])
    assert cost_of("web-3", "web-3.example.com") == (2, [])
    assert cost_of("web-3", "other.example.com") == (2, ["HostNotCovered"])
    assert cost_of("unused", "unused.example.com") == (0, ["HostNotCovered"])
    assert cost_of("web-3", "web-3.example.com") == (2, [])


def test_after_any_changes_it_finds_what_a_fresh_start_does(cluster, serve, tmp_path):
    pick, names = random.Random(9846).choice, ["a", "b", "c"]
    signers = [authority("ca"), authority("ca"), issue("ca", is_ca=True, ends=days(999), forbids=["shop.svc"])]

    def any_change():
        name, signer, hosts = pick(names), pick(signers), [f"{pick(names)}.shop.svc" for _ in range(2)]
        chain = pick([(), (signer,), (signer,), (pick(signers),)])
        return pick(
            [
                objects.tls_secret("shop", name, issue(name, issuer=signer, hosts=hosts), *chain),
                objects.ingress("shop", name, hosts[0], pick(names)),
                shapes.hook(names.index(name), pick(names), signer.pem),
            ]
        )

    cluster.api.apply(objects.namespace("shop"))
    running, seen = serve("--kubeconfig", cluster.kubeconfig), set()
    for _ in range(15):
        cluster.api.apply(any_change(), any_change(), any_change())
        with Exporter(tmp_path, "--kubeconfig", cluster.kubeconfig) as fresh:
            fresh.wait_until_ready()
            expected = findings(fresh.metrics())
        running.wait_for(lambda metrics, expected=expected: findings(metrics) == expected, str(expected))
        seen |= {check for check, *_ in expected}
    assert seen >= {"HostNotCovered", "CABundleMismatch", "CertificateRefused"}


@pytest.mark.parametrize(("count", "messages"), [(1000, 0), (1001, 1)])
def test_comparisons_with_name_constraints_have_a_limit_that_the_finding_names(count, messages):
    _, report = dump(json.dumps(list(shapes.names_by_constraints(count))))
    assert ["limit of 1000000 comparisons" in finding["message"] for finding in report["findings"]] == [True] * messages


def test_each_of_many_namesakes_is_a_cause_of_its_own():
    _, report = dump(json.dumps(list(shapes.namesake_cas(200))))
    assert len({finding["cause"] for finding in report["findings"]}) == 200


@pytest.mark.parametrize("shape", [shapes.hosts_of_one_ingress, shapes.certificates_beside_one_key])
def test_the_largest_objects_are_read_within_the_caps(shape):
    status, report = dump(json.dumps(list(shape(shapes.SHAPES[shape]))))
    assert (status, report["findings"]) == (0, [])


def test_a_front_with_too_many_secrets_is_a_finding_that_names_the_limit():
    gateway = objects.gateway("shop", "edge", "example.com", "web")
    gateway["spec"]["listeners"][0]["tls"]["certificateRefs"] = [{"name": f"web-{number}"} for number in range(1001)]
    _, report = dump(json.dumps([gateway]))
    assert [(it["check"], "1,000 Secrets" in it["message"]) for it in report["findings"]] == [
        ("ObjectUnreadable", True)
    ]


def test_more_watches_than_the_usual_limit_on_files_allows(cluster, tmp_path, serve):
    names = [f"team-{number}" for number in range(12)]
    cluster.api.apply(*map(objects.namespace, names))
    options = ("--kubeconfig", cluster.kubeconfig, "--namespace", ",".join(names))
    exporter = serve(*options, launcher=("prlimit", "--nofile=64:4096"))
    assert set(exporter.metrics().states().values()) <= {"synced", "absent", "disabled"}
