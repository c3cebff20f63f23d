"""Certificates made to order: `issue("shop", issuer=authority("ca"), ends=days(3))`."""

import ipaddress
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.serialization import pkcs12
from cryptography.x509.oid import NameOID

LOOPBACK = ("127.0.0.1", "localhost")

Key = ec.EllipticCurvePrivateKey | rsa.RSAPrivateKey | ed25519.Ed25519PrivateKey


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def days(count: float) -> datetime:
    """That many days from now; negative is the past."""
    return now() + timedelta(seconds=round(count * 86400))


def rfc3339(time: datetime) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ")


def key_pem(key: Key, *, pkcs8: bool = False) -> str:
    """By default PKCS#1 for RSA and SEC1 for EC. Ed25519 has only PKCS#8."""
    formats = serialization.PrivateFormat
    form = formats.PKCS8 if pkcs8 or isinstance(key, ed25519.Ed25519PrivateKey) else formats.TraditionalOpenSSL
    return key.private_bytes(serialization.Encoding.PEM, form, serialization.NoEncryption()).decode()


@dataclass(frozen=True)
class Identity:
    """A certificate and its private key."""

    certificate: x509.Certificate
    key: Key

    @property
    def pem(self) -> str:
        return self.certificate.public_bytes(serialization.Encoding.PEM).decode()

    @property
    def key_pem(self) -> str:
        return key_pem(self.key)

    @property
    def sha256(self) -> str:
        """As in the report."""
        return self.certificate.fingerprint(hashes.SHA256()).hex()

    @property
    def fingerprint(self) -> str:
        """As in the `fingerprint` label."""
        return self.sha256[:16]

    @property
    def not_after(self) -> datetime:
        return self.certificate.not_valid_after_utc

    def pkcs12(self, password: str) -> bytes:
        encryption = serialization.BestAvailableEncryption(password.encode())
        return pkcs12.serialize_key_and_certificates(b"identity", self.key, self.certificate, None, encryption)

    def write(self, folder: Path, stem: str) -> tuple[Path, Path]:
        """Writes STEM.crt and STEM.key, and returns their paths."""
        certificate, key = folder / f"{stem}.crt", folder / f"{stem}.key"
        certificate.write_text(self.pem)
        key.write_text(self.key_pem)
        return certificate, key


def issue(
    common_name: str,
    *,
    issuer: Identity | None = None,
    starts: datetime | None = None,
    ends: datetime | None = None,
    groups: Sequence[str] = (),
    hosts: Sequence[str] = (),
    is_ca: bool = False,
    key: Key | None = None,
    key_ids: bool = True,
    forbids: Sequence[str] = (),
) -> Identity:
    """By default self-signed, and valid from 100 days ago for 365 more. `groups` are the subject's organizations."""
    key = key or ec.generate_private_key(ec.SECP256R1())
    subject = _name(common_name, groups)
    signing_key = issuer.key if issuer else key
    builder = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(issuer.certificate.subject if issuer else subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(starts or days(-100))
        .not_valid_after(ends or days(365))
        .add_extension(x509.BasicConstraints(ca=is_ca, path_length=None), critical=True)
        .add_extension(_key_usage(is_ca), critical=True)
    )
    if key_ids:
        own = x509.SubjectKeyIdentifier.from_public_key(key.public_key())
        issuers = x509.AuthorityKeyIdentifier.from_issuer_public_key(signing_key.public_key())
        builder = builder.add_extension(own, critical=False).add_extension(issuers, critical=False)
    if forbids:
        builder = builder.add_extension(x509.NameConstraints(None, list(map(x509.DNSName, forbids))), critical=True)
    if hosts:
        builder = builder.add_extension(_alternative_names(hosts), critical=False)
    digest = None if isinstance(signing_key, ed25519.Ed25519PrivateKey) else hashes.SHA256()
    return Identity(builder.sign(signing_key, digest), key)


def pem(*members: Identity) -> str:
    """A chain or a bundle."""
    return "".join(member.pem for member in members)


def authority(common_name: str, *, starts: datetime | None = None, ends: datetime | None = None) -> Identity:
    """A root CA, by default with ten years left."""
    return issue(common_name, starts=starts, ends=ends or days(3650), is_ca=True)


def signing_request(common_name: str, *, groups: Sequence[str] = (), hosts: Sequence[str] = ()) -> str:
    """A PKCS#10 request, as PEM."""
    builder = x509.CertificateSigningRequestBuilder().subject_name(_name(common_name, groups))
    if hosts:
        builder = builder.add_extension(_alternative_names(hosts), critical=False)
    request = builder.sign(ec.generate_private_key(ec.SECP256R1()), hashes.SHA256())
    return request.public_bytes(serialization.Encoding.PEM).decode()


def _name(common_name: str, groups: Sequence[str]) -> x509.Name:
    organizations = [x509.NameAttribute(NameOID.ORGANIZATION_NAME, group) for group in groups]
    return x509.Name([*organizations, x509.NameAttribute(NameOID.COMMON_NAME, common_name)])


def _alternative_names(hosts: Sequence[str]) -> x509.SubjectAlternativeName:
    def general_name(host: str) -> x509.GeneralName:
        try:
            return x509.IPAddress(ipaddress.ip_address(host))
        except ValueError:
            return x509.DNSName(host)

    return x509.SubjectAlternativeName(map(general_name, hosts))


def _key_usage(is_ca: bool) -> x509.KeyUsage:
    return x509.KeyUsage(
        digital_signature=True,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        key_cert_sign=is_ca,
        crl_sign=is_ca,
        encipher_only=False,
        decipher_only=False,
    )
