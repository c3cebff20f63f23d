//! The facts of one X.509 certificate.

use itertools::Itertools;
use x509_parser::{
    asn1_rs::Tag,
    objects::{oid_registry, oid2abbrev},
    prelude::*,
};

use super::{Sha256, sha256};
use crate::{
    clock::{Seconds, Time},
    text::cut,
};

/// Real names are far shorter. The cut keeps one tenant from filling every report.
const NAME_BYTES: usize = 1024;

#[derive(Debug, PartialEq)]
pub struct Cert {
    /// The only thing that identifies a certificate: names and serials repeat.
    pub sha256: Sha256,
    pub subject: Name,
    pub issuer: Name,
    pub serial: Box<str>,
    pub dns_names: Box<[Box<str>]>,
    pub not_before: Time,
    pub not_after: Time,
    pub is_ca: bool,
    pub key_id: Option<u64>,
    pub issuer_key_id: Option<u64>,
    /// Kept for CAs only, to check what an endpoint serves.
    pub(super) public_key: Box<[u8]>,
}

#[derive(Debug, PartialEq)]
pub struct Name {
    pub text: Box<str>,
    pub common: Box<str>,
    /// Of the raw bytes, since two names can display alike.
    pub digest: u64,
}

impl Cert {
    /// Bytes after the certificate are not part of it.
    pub fn parse(der: &[u8]) -> Option<Self> {
        let (rest, x509) = X509Certificate::from_der(der).ok()?;
        let (subject, issuer) = (Name::new(x509.subject()), Name::new(x509.issuer()));
        // Version 1 has no extensions, and old roots are still trusted in that form.
        let is_ca = x509.is_ca() || (x509.version() == X509Version::V1 && subject.digest == issuer.digest);
        let mut cert = Self {
            sha256: sha256(&der[..der.len() - rest.len()]),
            subject,
            issuer,
            serial: serial(x509.raw_serial()),
            dns_names: Box::default(),
            not_before: x509.validity().not_before.timestamp(),
            not_after: x509.validity().not_after.timestamp(),
            is_ca,
            key_id: None,
            issuer_key_id: None,
            public_key: if is_ca { x509.public_key().raw.into() } else { Box::default() },
        };
        for extension in x509.extensions() {
            match extension.parsed_extension() {
                ParsedExtension::SubjectKeyIdentifier(id) => cert.key_id = Some(digest(id.0)),
                ParsedExtension::AuthorityKeyIdentifier(id) => {
                    cert.issuer_key_id = id.key_identifier.as_ref().map(|it| digest(it.0));
                }
                ParsedExtension::SubjectAlternativeName(names) => {
                    let dns = |name: &GeneralName| {
                        if let GeneralName::DNSName(it) = name { Some((*it).into()) } else { None }
                    };
                    cert.dns_names = names.general_names.iter().filter_map(dns).collect();
                }
                _ => {}
            }
        }
        Some(cert)
    }

    /// The common name that a PEM signing request asks for.
    pub fn requested_name(pem: &[u8]) -> Option<Box<str>> {
        let (_, block) = parse_x509_pem(pem).ok()?;
        let (_, request) = X509CertificationRequest::from_der(&block.contents).ok()?;
        Some(Name::new(&request.certification_request_info.subject).common)
    }

    /// Never zero, whatever the dates say.
    pub fn lifetime(&self) -> Seconds {
        (self.not_after - self.not_before).max(1)
    }

    pub fn after_percent(&self, percent: i64) -> Time {
        self.not_before + self.lifetime() * percent / 100
    }

    /// By name and key identifier. The service CA keeps its name when its key changes.
    pub fn is_issued_by(&self, signer: &Self) -> bool {
        self.issuer.digest == signer.subject.digest
            && self.issuer_key_id.zip(signer.key_id).is_none_or(|(wanted, has)| wanted == has)
    }

    pub fn is_self_issued(&self) -> bool {
        self.is_issued_by(self)
    }

    pub fn is_older_than(&self, other: &Self) -> bool {
        (self.not_before, self.not_after) < (other.not_before, other.not_after)
    }

    /// What a person calls it. Some certificates have no subject at all.
    pub fn title(&self) -> &str {
        let names = [self.subject.short(), self.dns_names.first().map_or("", |it| it)];
        names.into_iter().find(|it| !it.is_empty()).unwrap_or("(no name)")
    }

    pub fn fingerprint(&self) -> String {
        hex::encode(&self.sha256[..8])
    }
}

impl Name {
    fn new(name: &X509Name) -> Self {
        let parts = name.iter_attributes().map(|attribute| {
            let oid = attribute.attr_type();
            let key = oid2abbrev(oid, oid_registry()).map_or_else(|_| oid.to_id_string(), str::to_owned);
            format!("{key}={}", decode(attribute).replace('\\', "\\\\").replace(',', "\\,"))
        });
        // RFC 4514 writes the last attribute first, and Go takes the last common name.
        let text = parts.collect_vec().iter().rev().join(",");
        let common = name.iter_common_name().last().map(decode).unwrap_or_default();
        Self {
            text: cut(&text, NAME_BYTES).into(),
            common: cut(&common, NAME_BYTES).into(),
            digest: digest(name.as_raw()),
        }
    }

    pub fn short(&self) -> &str {
        if self.common.is_empty() { &self.text } else { &self.common }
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

fn digest(bytes: &[u8]) -> u64 {
    sha256(bytes).first_chunk().map_or(0, |first| u64::from_be_bytes(*first))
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
            assert_eq!((&*cert.subject.text, cert.title()), ("CN=Zoë,O=A\\, Inc.", "Zoë"));
            assert_eq!(*cert.dns_names, ["a.example".into()]);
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
