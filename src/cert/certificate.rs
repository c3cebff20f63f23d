//! The facts of one X.509 certificate.

use std::{
    borrow::Cow,
    hash::{Hash, Hasher},
    iter::once,
    net::IpAddr,
    num::NonZeroU64,
    ops::Range,
    sync::{Arc, OnceLock},
};

use itertools::Itertools;
use x509_parser::{
    asn1_rs::Tag,
    objects::{oid_registry, oid2abbrev},
    prelude::*,
};

use super::{
    Limits, Sha256, digest,
    key::PublicKey,
    limits::address_of,
    sha256,
    signature::{self, Signed},
};
use crate::base::{
    text::{cut, printable},
    time::{Span, Time},
};

/// Real names are far shorter. The cut keeps one tenant from filling every report.
const NAME_BYTES: usize = 1024;
/// DNS allows 253.
const DNS_NAME_BYTES: usize = 256;

#[derive(Debug)]
pub struct Cert {
    /// The only thing that identifies a certificate: names and serials repeat.
    pub sha256: Sha256,
    pub subject: Name,
    pub issuer: Arc<Name>,
    /// The serial and then each DNS name, one a line, which takes far less room than a list.
    lines: Box<str>,
    pub ip_addresses: Box<[IpAddr]>,
    pub not_before: Time,
    pub not_after: Time,
    pub is_ca: bool,
    pub key: PublicKey,
    pub signature_algorithm: Cow<'static, str>,
    pub key_id: Option<NonZeroU64>,
    pub issuer_key_id: Option<NonZeroU64>,
    pub limits: Limits,
    /// Of its DER.
    pub(super) length: u32,
    /// The whole public key, kept for CAs only, to check signatures with.
    pub(super) key_info: Box<[u8]>,
    /// Kept only where a verdict rests on the signature, since it doubles the size.
    signed: OnceLock<Box<Signed>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    /// The whole name, which is the first `length` bytes, and the common name after it unless that is a part of it.
    words: Box<str>,
    length: u16,
    common: Range<u16>,
    /// Of the raw bytes, since two names can display alike.
    pub digest: u64,
}

impl PartialEq for Cert {
    fn eq(&self, other: &Self) -> bool {
        self.sha256 == other.sha256
    }
}

/// Of all that a verdict on it can rest on. Once its signature is kept, that decides instead of key identifiers.
impl Hash for Cert {
    fn hash<State: Hasher>(&self, state: &mut State) {
        (self.sha256, self.signed.get().is_some()).hash(state);
    }
}

impl Cert {
    /// Bytes after the certificate are not part of it.
    pub fn parse(der: &[u8]) -> Option<Self> {
        let (rest, x509) = X509Certificate::from_der(der).ok()?;
        let der = &der[..der.len() - rest.len()];
        let (subject, issuer) = (Name::new(x509.subject()), Name::new(x509.issuer()));
        // Version 1 has no extensions, and old roots are still trusted in that form.
        let is_ca = x509.is_ca() || (x509.version() == X509Version::V1 && subject.digest == issuer.digest);
        let mut cert = Self {
            sha256: sha256(der),
            subject,
            issuer: issuer.into(),
            lines: serial(x509.raw_serial()),
            ip_addresses: Box::default(),
            not_before: Time::from_unix(x509.validity().not_before.timestamp()),
            not_after: Time::from_unix(x509.validity().not_after.timestamp()),
            is_ca,
            key: PublicKey::new(x509.public_key()),
            signature_algorithm: signature::algorithm_name(&x509.signature_algorithm.algorithm),
            key_id: None,
            issuer_key_id: None,
            key_info: if is_ca { x509.public_key().raw.into() } else { Box::default() },
            limits: Limits::of(&x509),
            length: der.len().try_into().ok()?,
            signed: OnceLock::new(),
        };
        for extension in x509.extensions() {
            match extension.parsed_extension() {
                ParsedExtension::SubjectKeyIdentifier(id) => cert.key_id = NonZeroU64::new(digest(id.0)),
                ParsedExtension::AuthorityKeyIdentifier(id) => {
                    cert.issuer_key_id =
                        id.key_identifier.as_ref().and_then(|key_id| NonZeroU64::new(digest(key_id.0)));
                }
                ParsedExtension::SubjectAlternativeName(names) => {
                    let dns_names = names.general_names.iter().filter_map(dns_name);
                    cert.lines = once(cert.serial().into()).chain(dns_names).join("\n").into();
                    cert.ip_addresses = names.general_names.iter().filter_map(ip_address).collect();
                }
                _ => {}
            }
        }
        // A tool that names the key of a signer without an identifier uses the SHA-1 of that key.
        if is_ca && cert.key_id.is_none() {
            let own = cert.issuer_key_id.filter(|_| cert.issuer.digest == cert.subject.digest);
            let usual = || digest(&<sha1::Sha1 as sha1::Digest>::digest(&x509.public_key().subject_public_key.data));
            cert.key_id = own.or_else(|| NonZeroU64::new(usual()));
        }
        let is_intermediate = is_ca && !cert.is_self_issued();
        let is_server_without_key_id = cert.issuer_key_id.is_none() && cert.dns_names().next().is_some();
        if is_intermediate || is_server_without_key_id || cert.dns_names().any(|name| name.ends_with(".svc")) {
            cert.keep_signature(der.into());
        }
        Some(cert)
    }

    pub(super) fn keep_signature(&self, der: Vec<u8>) {
        self.signed.get_or_init(|| Signed::new(der).into());
    }

    /// By its signature where that is kept and can be checked, and otherwise by key identifiers.
    pub fn is_signed_by(&self, signer: &Self) -> bool {
        self.signed.get().and_then(|signed| signed.is_by(signer)).unwrap_or_else(|| self.is_issued_by(signer))
    }

    /// How much there is to search for a host.
    pub fn bytes_of_names(&self) -> usize {
        self.lines.len()
    }

    /// The common name that a PEM signing request asks for.
    pub fn requested_name(pem: &[u8]) -> Option<Box<str>> {
        let (_, block) = parse_x509_pem(pem).ok()?;
        let (_, request) = X509CertificationRequest::from_der(&block.contents).ok()?;
        Some(Name::new(&request.certification_request_info.subject).common().into())
    }

    pub fn dns_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.lines.split_terminator('\n').skip(1)
    }

    pub fn serial(&self) -> &str {
        self.lines.split('\n').next().unwrap_or_default()
    }

    /// Never zero, whatever the dates say.
    pub fn lifetime(&self) -> Span {
        (self.not_after - self.not_before).max(Span::seconds(1))
    }

    pub fn after_percent(&self, percent: i64) -> Time {
        self.not_before + self.lifetime() * percent / 100
    }

    /// A certificate is still valid in the second of its notAfter.
    pub fn has_expired(&self, at: Time) -> bool {
        at > self.not_after
    }

    /// By the signer's key, since a CA often keeps its name when its key changes.
    pub fn is_issued_by(&self, signer: &Self) -> bool {
        self.issuer.digest == signer.subject.digest
            && match (self.issuer_key_id.zip(signer.key_id), self.signed.get()) {
                (Some((wanted, has)), _) => wanted == has,
                (None, Some(signed)) => signed.is_by(signer).unwrap_or(true),
                // Go gives a root no authority key identifier, so a namesake must not pass for its signer.
                (None, None) if self.issuer_key_id.is_none() && self.issuer.digest == self.subject.digest => {
                    self.key.digest == signer.key.digest
                }
                (None, None) => true,
            }
    }

    /// The same subject and key, and so as good a signer of whatever the other signed.
    pub fn stands_for(&self, other: &Self) -> bool {
        (self.subject.digest, self.key.digest) == (other.subject.digest, other.key.digest)
    }

    pub fn is_self_issued(&self) -> bool {
        self.is_issued_by(self)
    }

    pub fn is_older_than(&self, other: &Self) -> bool {
        (self.not_before, self.not_after) < (other.not_before, other.not_after)
    }

    /// What a person calls it. Some certificates have no subject at all.
    pub fn title(&self) -> &str {
        let names = [self.subject.short(), self.dns_names().next().unwrap_or_default()];
        names.into_iter().find(|name| !name.is_empty()).unwrap_or("(no name)")
    }

    pub fn fingerprint(&self) -> String {
        hex::encode(&self.sha256[..8])
    }
}

impl Name {
    pub(super) fn new(name: &X509Name) -> Self {
        let parts = name.iter_attributes().map(|attribute| {
            let oid = attribute.attr_type();
            let key = oid2abbrev(oid, oid_registry()).map_or_else(|_| oid.to_id_string(), str::to_owned);
            format!("{key}={}", decode(attribute).replace('\\', "\\\\").replace(',', "\\,"))
        });
        // RFC 4514 writes the last attribute first, and Go takes the last common name.
        let text = parts.collect_vec().iter().rev().join(",");
        let common = name.iter_common_name().last().map(decode).unwrap_or_default();
        let (text, common) = (cut(&text, NAME_BYTES), cut(&common, NAME_BYTES));
        let found = text.find(common);
        let (start, rest) = (found.unwrap_or(text.len()) as u16, if found.is_some() { "" } else { common });
        Self {
            words: [text, rest].concat().into(),
            length: text.len() as u16,
            common: start..start + common.len() as u16,
            digest: digest(name.as_raw()),
        }
    }

    pub fn text(&self) -> &str {
        &self.words[..self.length.into()]
    }

    pub fn common(&self) -> &str {
        &self.words[self.common.start.into()..self.common.end.into()]
    }

    /// Each type with its value, in the certificate's order.
    pub fn attributes(&self) -> Vec<(&str, String)> {
        let (mut found, mut rest) = (Vec::new(), self.text());
        while let Some((kind, escaped)) = rest.split_once('=') {
            let (mut letters, mut value) = (escaped.chars(), String::new());
            while let Some(letter) = letters.next().filter(|&letter| letter != ',') {
                value.extend(if letter == '\\' { letters.next() } else { Some(letter) });
            }
            found.push((kind, value));
            rest = letters.as_str();
        }
        found.reverse();
        found
    }

    pub fn short(&self) -> &str {
        if self.common.is_empty() { self.text() } else { self.common() }
    }
}

/// The library reads only the ASCII-compatible string types.
fn decode(attribute: &AttributeTypeAndValue) -> String {
    let bytes = attribute.as_slice();
    match attribute.attr_value().tag() {
        Tag::BmpString => encoding_rs::UTF_16BE.decode_without_bom_handling(bytes).0.into_owned(),
        Tag::T61String => encoding_rs::mem::decode_latin1(bytes).into_owned(),
        Tag::UniversalString => {
            bytes.as_chunks().0.iter().filter_map(|unit| char::from_u32(u32::from_be_bytes(*unit))).collect()
        }
        _ => String::from_utf8_lossy(bytes).into_owned(),
    }
}

/// Hex, without the zero byte that only keeps the number positive.
fn serial(raw: &[u8]) -> Box<str> {
    let digits = if let [0, rest @ ..] = raw
        && !rest.is_empty()
    {
        rest
    } else {
        raw
    };
    hex::encode(&digits[..digits.len().min(64)]).into()
}

fn dns_name<'a>(name: &GeneralName<'a>) -> Option<Cow<'a, str>> {
    let GeneralName::DNSName(name) = name else { return None };
    Some(printable(cut(name, DNS_NAME_BYTES)))
}

fn ip_address(name: &GeneralName) -> Option<IpAddr> {
    let GeneralName::IPAddress(bytes) = *name else { return None };
    address_of(bytes)
}

#[cfg(test)]
mod tests {
    use rcgen::{
        CertificateParams, DnType, DnValue, KeyPair,
        string::{BmpString, TeletexString, UniversalString},
    };

    use super::*;

    fn named(value: DnValue) -> Vec<u8> {
        let mut params = CertificateParams::new(["a.example".to_owned()]).unwrap();
        params.distinguished_name = rcgen::DistinguishedName::new();
        params.distinguished_name.push(DnType::OrganizationName, "A, Inc.");
        params.distinguished_name.push(DnType::CommonName, value);
        params.self_signed(&KeyPair::generate().unwrap()).unwrap().der().to_vec()
    }

    #[test]
    fn every_string_type_gives_the_same_name() {
        let mut latin1 = named(DnValue::TeletexString(TeletexString::try_from("Zo~").unwrap()));
        for at in memchr::memmem::find_iter(&latin1.clone(), b"Zo~") {
            latin1[at + 2] = 0xeb;
        }
        let bmp = named(DnValue::BmpString(BmpString::try_from("Zoë").unwrap()));
        let universal = named(DnValue::UniversalString(UniversalString::try_from("Zoë").unwrap()));
        for der in [named("Zoë".into()), latin1, bmp, universal] {
            let cert = Cert::parse(&der).unwrap();
            assert_eq!((cert.subject.text(), cert.title()), ("CN=Zoë,O=A\\, Inc.", "Zoë"));
            assert_eq!(cert.subject.attributes(), [("O", "A, Inc.".into()), ("CN", "Zoë".into())]);
            assert_eq!(cert.dns_names().collect_vec(), ["a.example"]);
        }
    }

    #[test]
    fn trailing_bytes_do_not_change_the_fingerprint() {
        let der = named("a".into());
        assert_eq!(Cert::parse(&[&der[..], b"trust settings"].concat()).unwrap().sha256, sha256(&der));
    }

    #[test]
    fn serials_read_as_openssl_prints_them() {
        assert_eq!([serial(&[0, 0x80, 1]), serial(&[0])], ["8001".into(), "00".into()]);
    }
}
