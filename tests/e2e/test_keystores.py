"""Keystores and bundles written by real tools."""

import subprocess

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, pkcs7, pkcs12

from support.certs import authority, days, issue
from support.rollwatch import check

PASSWORD = "open sésame"

CA = authority("ca")
WEB = issue("web", issuer=CA)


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
    assert read_store(folder, store, "wrong", PASSWORD) == ({WEB.sha256, CA.sha256}, [])


def openssl_store(folder, password, options):
    (folder / "all.pem").write_text(WEB.key_pem + WEB.pem + CA.pem)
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
    assert read_store(tmp_path, openssl_store(tmp_path, password, options)) == ({WEB.sha256, CA.sha256}, [])


def test_a_cipher_that_is_not_supported_counts_as_a_lock(tmp_path):
    store = openssl_store(tmp_path, PASSWORD, "-legacy -certpbe PBE-SHA1-RC4-128")
    assert read_store(tmp_path, store, PASSWORD) == (set(), [("CertificateUnreadable", "info")])


@pytest.mark.parametrize("cipher", [pkcs12.PBES.PBESv2SHA256AndAES256CBC, pkcs12.PBES.PBESv1SHA1And3KeyTripleDESCBC])
def test_cryptographys_stores_open_with_their_password(tmp_path, cipher):
    builder = PrivateFormat.PKCS12.encryption_builder().key_cert_algorithm(cipher).hmac_hash(hashes.SHA1())
    encryption = builder.build(PASSWORD.encode())
    store = pkcs12.serialize_key_and_certificates(b"web", WEB.key, WEB.certificate, [CA.certificate], encryption)
    assert_needs_its_password(tmp_path, store)


def test_a_java_truststore_with_no_password_is_read(tmp_path):
    store = pkcs12.serialize_java_truststore([pkcs12.PKCS12Certificate(CA.certificate, b"ca")], NoEncryption())
    assert read_store(tmp_path, store) == ({CA.sha256}, [])


def openssl_bundle(folder, form, *members):
    (folder / "chain.pem").write_text("".join(it.pem for it in members))
    command = ["openssl", "crl2pkcs7", "-nocrl", "-certfile", folder / "chain.pem", "-outform", form]
    return subprocess.run(command, check=True, capture_output=True).stdout


@pytest.mark.parametrize("form", ["DER", "PEM", "Windows"])
def test_a_pkcs7_bundle_is_judged_by_its_leaf(tmp_path, form):
    expired = issue("web", issuer=CA, ends=days(-1))
    store = openssl_bundle(tmp_path, "DER" if form == "DER" else "PEM", CA, expired)
    if form == "Windows":
        store = store.replace(b" PKCS7-", b" CERTIFICATE-").replace(b"\n", b"\r\n")
    assert read_store(tmp_path, store) == ({expired.sha256, CA.sha256}, [("CertificateExpired", "critical")])


@pytest.mark.parametrize("form", ["DER", "PEM"])
def test_a_cut_pkcs7_bundle_is_unreadable(tmp_path, form):
    store = openssl_bundle(tmp_path, form, WEB, CA)[:600]
    assert read_store(tmp_path, store) == (set(), [("CertificateUnreadable", "warning")])


@pytest.mark.parametrize("form", ["DER", "PEM"])
def test_a_signed_or_encrypted_document_is_no_bundle(tmp_path, form):
    signer = issue("licensor", ends=days(-1))
    builder = pkcs7.PKCS7SignatureBuilder().set_data(b"a licence")
    signed = builder.add_signer(signer.certificate, signer.key, hashes.SHA256()).sign(getattr(Encoding, form), [])
    seal = ["openssl", "cms", "-EncryptedData_encrypt", "-aes128", "-secretkey", "00" * 16, "-outform", form]
    sealed = subprocess.run(seal, input=b"a licence", check=True, capture_output=True).stdout
    (tmp_path / "signed").write_bytes(signed)
    (tmp_path / "sealed").write_bytes(sealed.replace(b" CMS-", b" PKCS7-"))
    WEB.write(tmp_path, "web")
    status, report = check("--no-cluster", "--file", tmp_path)
    assert (status, [it["sha256"] for it in report["certificates"]]) == (0, [WEB.sha256])
