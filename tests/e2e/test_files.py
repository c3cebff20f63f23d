"""Files that change under `serve`, and keystores written by real tools."""

import shutil
import subprocess

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.serialization import NoEncryption, PrivateFormat, pkcs12

from support.certs import authority, days, issue
from support.rollwatch import check

NOT_AFTER = "rollwatch_certificate_not_after_timestamp_seconds"
PASSWORD = "open sésame"

CA = authority("ca")
OLD = issue("web", issuer=CA)
NEW = issue("web", issuer=CA, ends=days(700))


def series(metrics):
    return {(it.labels["object_name"], it.labels["fingerprint"]) for it in metrics.select(NOT_AFTER)}


def swap(link, target):
    """In one step, as the kubelet does."""
    link.with_name("..next").symlink_to(target)
    link.with_name("..next").replace(link)


@pytest.fixture
def host(tmp_path):
    (tmp_path / "host/pki").mkdir(parents=True)
    return tmp_path / "host"


@pytest.fixture
def watch(serve, host):
    return lambda path: serve("--no-cluster", "--interval", "1s", "--file-root", host, "--file", path)


@pytest.mark.parametrize("path", ["/pki/kubelet-client-current.pem", "/pki"])
def test_the_kubelet_swaps_its_link(host, watch, path):
    current = "/pki/kubelet-client-current.pem"

    def rotate(identity, day):
        name = f"pki/kubelet-client-{day}-00-00-00.pem"
        (host / name).write_text(identity.pem + identity.key_pem)
        swap(host / current[1:], f"/{name}")

    rotate(OLD, "2030-01-01")
    exporter = watch(path)
    assert series(exporter.metrics()) == {(current, OLD.fingerprint)}
    rotate(NEW, "2030-02-01")
    exporter.wait_for(lambda it: series(it) == {(current, NEW.fingerprint)}, "the new certificate alone")


def test_a_secret_volume_is_updated(host, watch):
    for revision, identity in (("..1", OLD), ("..2", NEW)):
        (host / "pki" / revision).mkdir()
        identity.write(host / "pki" / revision, "tls")
    swap(host / "pki/..data", "..1")
    (host / "pki/tls.crt").symlink_to("..data/tls.crt")
    exporter = watch("/pki")
    assert series(exporter.metrics()) == {("/pki/tls.crt", OLD.fingerprint)}
    swap(host / "pki/..data", "..2")
    shutil.rmtree(host / "pki/..1")
    exporter.wait_for(lambda it: series(it) == {("/pki/tls.crt", NEW.fingerprint)}, "the new certificate alone")


def test_a_glob_finds_files_that_come_and_drops_those_that_go(host, watch):
    exporter = watch("/pki/*.crt")
    assert exporter.metrics().states() == {"files": "failed"}
    first, _ = OLD.write(host / "pki", "first")
    assert series(exporter.wait_for_state("files", "synced")) == {("/pki/first.crt", OLD.fingerprint)}
    NEW.write(host / "pki", "second")
    first.unlink()
    exporter.wait_for(lambda it: series(it) == {("/pki/second.crt", NEW.fingerprint)}, "the second file alone")


def test_a_named_file_that_goes_is_reported_until_it_is_back(host, watch):
    path, _ = OLD.write(host / "pki", "web")
    exporter = watch("/pki/web.crt")
    path.unlink()
    gone = exporter.wait_for_state("files", "failed")
    assert gone.value("rollwatch_finding", check="SourceUnavailable", key="/pki/web.crt") == 1
    NEW.write(host / "pki", "web")
    assert series(exporter.wait_for_state("files", "synced")) == {("/pki/web.crt", NEW.fingerprint)}


def read_store(folder, store, *passwords):
    """The certificates seen in a store, and the levels of the findings."""
    (folder / "store").write_bytes(store)
    options = []
    for number, password in enumerate(passwords):
        (folder / f"password-{number}").write_text(password + "\n", encoding="utf-8")
        options += ["--pkcs12-password-file", folder / f"password-{number}"]
    _, report = check("--no-cluster", "--file", folder / "store", *options)
    return {it["sha256"] for it in report["certificates"]}, [(it["check"], it["level"]) for it in report["findings"]]


def assert_needs_its_password(folder, store):
    assert read_store(folder, store, "wrong") == (set(), [("CertificateUnreadable", "info")])
    assert read_store(folder, store, "wrong", PASSWORD) == ({NEW.sha256, CA.sha256}, [])


def openssl_store(folder, password, options):
    (folder / "all.pem").write_text(NEW.key_pem + NEW.pem + CA.pem)
    command = ["openssl", "pkcs12", "-export", "-in", folder / "all.pem", "-passout", f"pass:{password}"]
    return subprocess.run([*command, *options.split()], check=True, capture_output=True).stdout


@pytest.mark.parametrize(
    "options",
    [
        "",
        "-legacy",
        "-legacy -descert",
        "-legacy -certpbe PBE-SHA1-RC2-128",
        "-certpbe AES-128-CBC",
        "-nokeys",
        "-noiter",
    ],
)
def test_openssls_stores_open_with_their_password(tmp_path, options):
    assert_needs_its_password(tmp_path, openssl_store(tmp_path, PASSWORD, options))


@pytest.mark.parametrize(("password", "options"), [("", ""), ("", "-legacy"), (PASSWORD, "-certpbe NONE -nomac")])
def test_openssls_open_stores_need_none(tmp_path, password, options):
    assert read_store(tmp_path, openssl_store(tmp_path, password, options)) == ({NEW.sha256, CA.sha256}, [])


def test_a_cipher_that_is_not_supported_counts_as_a_lock(tmp_path):
    store = openssl_store(tmp_path, PASSWORD, "-legacy -certpbe PBE-SHA1-RC4-128")
    assert read_store(tmp_path, store, PASSWORD) == (set(), [("CertificateUnreadable", "info")])


@pytest.mark.parametrize("cipher", [pkcs12.PBES.PBESv2SHA256AndAES256CBC, pkcs12.PBES.PBESv1SHA1And3KeyTripleDESCBC])
def test_cryptographys_stores_open_with_their_password(tmp_path, cipher):
    builder = PrivateFormat.PKCS12.encryption_builder().key_cert_algorithm(cipher).hmac_hash(hashes.SHA1())
    encryption = builder.build(PASSWORD.encode())
    store = pkcs12.serialize_key_and_certificates(b"web", NEW.key, NEW.certificate, [CA.certificate], encryption)
    assert_needs_its_password(tmp_path, store)


def test_a_java_truststore_with_no_password_is_read(tmp_path):
    store = pkcs12.serialize_java_truststore([pkcs12.PKCS12Certificate(CA.certificate, b"ca")], NoEncryption())
    assert read_store(tmp_path, store) == ({CA.sha256}, [])
