"""The limits on documents, values, files and series: below each is read, and past it is refused."""

import json
import os
import shutil

import pytest
import yaml
from cryptography.hazmat.primitives.serialization import Encoding

from support.certs import days, issue
from support.limits import CA, CAPPED, HOLDER, HOLDER_YAML, MIB, assert_read, assert_refused, dump
from support.metrics import Metrics
from support.objects import config_map, secret, tls_secret
from support.rollwatch import check, run

WEB = issue("web")


def as_json(extra):
    """HOLDER with one more field, given as text that is both JSON and YAML."""
    return f'{json.dumps(HOLDER)[:-1]}, "extra": {extra}}}\n'


def as_yaml(extra):
    return f"{HOLDER_YAML}extra: {extra}\n"


each_syntax = pytest.mark.parametrize("write", [as_json, as_yaml])


@each_syntax
def test_an_object_may_have_16_mib(write):
    assert_read(dump(write(f'"{"a" * 15 * MIB}"')))
    assert_refused(dump(write(f'"{"a" * 17 * MIB}"')), "16 MiB")


@each_syntax
def test_a_refused_or_broken_document_hides_no_later_one(write):
    later, filler = json.dumps(tls_secret("shop", "web", WEB)), f'"{"a" * 17 * MIB}"'
    for extra, reason in ((filler, "16 MiB"), (f"[}}, {filler}]", "line ")):
        result = dump(f"{write(extra)}---\n{later}")
        assert_refused(result, reason)
        assert [it["sha256"] for it in result[1]["certificates"]] == [WEB.sha256]


@pytest.mark.parametrize("write", [json.dumps, lambda it: yaml.dump(it, Dumper=yaml.CSafeDumper)], ids=["json", "yaml"])
def test_a_list_may_be_larger_than_any_object(write):
    items = [config_map("shop", f"filler-{number}", {"text": "a" * MIB}) for number in range(40)]
    assert_read(dump(write({"apiVersion": "v1", "items": [*items, HOLDER], "kind": "List"})))


@each_syntax
def test_an_object_of_tiny_values_cannot_exhaust_memory(write):
    def values(count):
        return write("[" + ",".join(['{"":0}'] * count) + "]")

    # The largest CRDs have tens of thousands.
    assert_read(dump(values(100_000)))
    assert_refused(dump(values(2_000_000)), "limit")


@each_syntax
def test_nesting_may_go_128_levels_deep(write):
    assert_read(dump(write("[" * 120 + "]" * 120)))
    for depth in (130, 1_000_000):
        assert_refused(dump(write("[" * depth + "]" * depth)), "128 levels")


def test_a_script_may_alias_one_bundle_into_every_object():
    data = {"ca.crt": CA.pem}
    text = yaml.safe_dump([config_map("shop", f"copy-{number}", {}) | {"data": data} for number in range(2000)])
    assert text.count("*id001") == 1999
    assert_read(dump(text))


DOUBLINGS = "".join(f"level{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
EXPANSIONS = {
    "aliases of aliases": f"level0: &a0 a\n{DOUBLINGS}",
    "too many aliases": f"one: &a a\nmany: [{'*a,' * 60_000}]\n",
    "aliases of a long text": f"one: &a {'a' * 200_000}\nmany: [{'*a,' * 40_000}]\n",
}


@pytest.mark.parametrize("expansion", EXPANSIONS)
def test_aliases_cannot_expand_without_bound(expansion):
    assert_refused(dump(HOLDER_YAML + EXPANSIONS[expansion]), "limit")


def test_nor_can_they_in_a_tenants_kubeconfig():
    user = f"{{name: {'a' * 200_000}, user: {{client-certificate: a}}}}"
    config = f"kind: Config\none: &a {user}\nusers: [{'*a,' * 40_000}]\n"
    result = dump(json.dumps(secret("shop", "config", {"config": config})))
    assert_refused(result, "kubeconfig", as_finding=("CertificateUnreadable", "warning"))


@pytest.mark.parametrize("encoding", [Encoding.PEM, Encoding.DER], ids=["PEM", "DER"])
def test_a_value_may_hold_5000_certificates(encoding):
    def judge(count):
        return dump(json.dumps(secret("shop", "many", {"ca.crt": CA.certificate.public_bytes(encoding) * count})))

    assert_read(judge(5000))
    assert_refused(judge(5001), "5,000", as_finding=("CertificateUnreadable", "warning"))


def test_a_file_may_have_8_mib(tmp_path):
    def judge(size):
        (tmp_path / "ca.pem").write_text(CA.pem.rjust(size))
        return check("--no-cluster", "--file", tmp_path / "ca.pem", launcher=CAPPED)

    assert_read(judge(8 * MIB))
    assert_refused(judge(8 * MIB + 1), "8 MiB")


def test_a_folder_may_have_100_000_entries(tmp_path):
    folder = tmp_path / "pki"
    folder.mkdir()
    (folder / "ca.pem").write_text(CA.pem)
    # Links are far quicker to make than files, and one file may have only so many.
    for number in range(99_999):
        if number % 1000:
            os.link(folder / str(number - number % 1000), folder / str(number))
        else:
            (folder / str(number)).touch()
    assert_read(check("--no-cluster", "--file", folder, launcher=CAPPED))
    (folder / "one-more").touch()
    assert_refused(check("--no-cluster", "--file", folder, launcher=CAPPED), "100,000")
    shutil.rmtree(folder)


def test_a_workload_namespace_keeps_its_findings_and_soonest_series_and_the_platform_keeps_all():
    certificates = [issue("web", ends=days(left)) for left in (-1, *range(200, 220))]
    secrets = [
        tls_secret(namespace, it.fingerprint, it) for namespace in ("shop", "kube-system") for it in certificates
    ]

    def scrape(*options):
        arguments = ("check", "--output", "prometheus", "--from", "-", *options)
        return Metrics(run(*arguments, stdin=json.dumps(secrets), launcher=CAPPED).stdout)

    def series(metrics, namespace):
        own = (it for it in metrics.samples if it.labels.get("object_namespace") == namespace)
        return {it.series for it in own if it.name != "rollwatch_dropped_series"}

    whole, cut = scrape(), scrape("--namespace-series-limit", "10")
    assert whole.select("rollwatch_dropped_series") == []
    assert series(cut, "kube-system") == series(whole, "kube-system")
    assert len(series(cut, "shop")) <= 10
    assert cut.value("rollwatch_dropped_series") == len(series(whole, "shop") - series(cut, "shop"))
    assert cut.value("rollwatch_finding", object_namespace="shop", check="CertificateExpired") == 1
    kept = cut.label_values("rollwatch_certificate_expires_in_seconds", "fingerprint", object_namespace="shop")
    assert kept == {it.fingerprint for it in certificates[:3]}
