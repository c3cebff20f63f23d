"""The limit on PKCS#12 key derivation, whose cost a tenant chooses."""

import json
import os
import subprocess

import pytest

from support.limits import CA, assert_read, assert_refused, dump
from support.objects import secret


def der(tag, *parts):
    body = b"".join(parts)
    length = len(body).to_bytes((len(body).bit_length() + 7) // 8 or 1)
    return bytes([tag]) + (length if len(body) < 128 else bytes([128 + len(length)]) + length) + body


def integer(value):
    return der(2, value.to_bytes(value.bit_length() // 8 + 1))


def oid(hexadecimal):
    return der(6, bytes.fromhex(hexadecimal))


def pbes2(derivation, *parameters):
    aes_256 = der(0x30, oid("60864801650304012a"), der(4, bytes(16)))
    function = der(0x30, oid(derivation), der(0x30, der(4, bytes(8)), *map(integer, parameters)))
    return der(0x30, oid("2a864886f70d01050d"), der(0x30, function, aes_256))


def pbkdf2(rounds):
    return pbes2("2a864886f70d01050c", rounds)


def triple_des(rounds):
    return der(0x30, oid("2a864886f70d010c0103"), der(0x30, der(4, bytes(8)), integer(rounds)))


def costly_store(*ciphers):
    """A PKCS#12 store that asks for work which no tool could do to write it. No password opens it."""
    data, encrypted = oid("2a864886f70d010701"), oid("2a864886f70d010706")
    contents = (der(0x30, integer(0), der(0x30, data, cipher, der(0x80, os.urandom(32)))) for cipher in ciphers)
    sections = der(0x30, *(der(0x30, encrypted, der(0xA0, content)) for content in contents))
    return der(0x30, integer(3), der(0x30, data, der(0xA0, der(4, sections))))


LOCKED = ("CertificateUnreadable", "info")


def test_a_keystore_may_ask_for_two_million_rounds(tmp_path):
    (tmp_path / "ca.pem").write_text(CA.pem)
    command = ["openssl", "pkcs12", "-export", "-nokeys", "-nomac", "-certpbe", "AES-256-CBC", "-passout", "pass:"]
    store = subprocess.run([*command, "-in", tmp_path / "ca.pem", "-iter", "2000000"], check=True, capture_output=True)
    assert_read(dump(json.dumps(secret("shop", "store", {"store": store.stdout}))))


COSTLY = {
    "one round too many": pbkdf2(2_000_001),
    "the most that can be parsed": pbkdf2(99_000_000),
    "billions": pbkdf2(2**31 - 1),
    "billions in the older scheme": triple_des(2**31 - 1),
    "scrypt": pbes2("2b06010401da47040b", 2**20, 8, 1),
}


@pytest.mark.parametrize("cipher", COSTLY)
def test_a_costlier_keystore_stays_locked(cipher):
    result = dump(json.dumps(secret("shop", "store", {"store": costly_store(COSTLY[cipher])})))
    assert_refused(result, "stays locked", as_finding=LOCKED)


def test_the_rounds_are_shared_by_all_of_an_objects_stores_and_sections():
    stores = {f"store-{number}": costly_store(*[pbkdf2(1_500_000)] * 20) for number in range(50)}
    _, report = dump(json.dumps(secret("shop", "stores", stores)))
    assert [(it["check"], it["level"]) for it in report["findings"]] == [LOCKED] * 50
    assert sum("limit" in it["message"] for it in report["findings"]) >= 49
