//! Whether a served chain was signed by given anchors. Dates and host names are judged elsewhere.

use std::sync::Arc;

use x509_parser::{oid_registry::OID_KEY_TYPE_EC_PUBLIC_KEY, prelude::*, public_key::PublicKey};

use super::Cert;

/// Real chains have at most four. The cut bounds the signatures that an endpoint can make us check.
const LONGEST_CHAIN: usize = 10;

/// `chain` is DER with the leaf first, and the rest in any order.
pub fn is_trusted(chain: &[Vec<u8>], anchors: &[Arc<Cert>]) -> bool {
    let mut unused: Vec<_> =
        chain.iter().take(LONGEST_CHAIN).filter_map(|der| Some((der.as_slice(), Cert::parse(der)?))).collect();
    let mut reached: Vec<_> = unused.drain(..unused.len().min(1)).collect();
    while let Some((der, cert)) = reached.pop() {
        if anchors.iter().any(|anchor| anchor.sha256 == cert.sha256 || signed(der, &cert, anchor)) {
            return true;
        }
        reached.extend(unused.extract_if(.., |(_, signer)| signed(der, &cert, signer)));
    }
    false
}

/// Where the signature cannot be checked, the name and key identifier decide: unknown is not untrusted.
fn signed(der: &[u8], cert: &Cert, signer: &Cert) -> bool {
    if cert.issuer.digest != signer.subject.digest {
        return false;
    }
    let (Ok((_, x509)), Ok((_, key))) =
        (X509Certificate::from_der(der), SubjectPublicKeyInfo::from_der(&signer.public_key))
    else {
        return false;
    };
    match x509.verify_signature(Some(&key)) {
        Ok(()) => true,
        Err(X509Error::SignatureVerificationError) if is_checkable(&key) => false,
        Err(_) => cert.is_issued_by(signer),
    }
}

/// The library reports a bad signature, not an unsupported one, for RSA under 2,048 bits and for P-521.
fn is_checkable(key: &SubjectPublicKeyInfo) -> bool {
    match key.parsed() {
        Ok(PublicKey::RSA(rsa)) => (2048..=8192).contains(&rsa.key_size()),
        Ok(parsed) if key.algorithm.algorithm == OID_KEY_TYPE_EC_PUBLIC_KEY => parsed.key_size() <= 384,
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{source::demo::mint::Minted, testing::authority};

    fn trusted(chain: &[&Minted], anchor: &Minted) -> bool {
        let chain: Vec<_> = chain.iter().map(|it| it.der.clone()).collect();
        is_trusted(&chain, &[Arc::new(Cert::parse(&anchor.der).unwrap())])
    }

    #[test]
    fn a_chain_must_lead_from_the_leaf_to_an_anchor() {
        let (root, other) = (authority("root"), authority("other"));
        let middle = root.issue_signer("middle", 0..9);
        let leaf = middle.issue("leaf", 0..9);
        assert!(trusted(&[&leaf, &other, &middle], &root));
        assert!(trusted(&[&leaf], &middle) && trusted(&[&leaf], &leaf));
        assert!(!trusted(&[&leaf], &root));
        assert!(!trusted(&[&leaf, &middle, &other], &other), "sending the anchor proves nothing");
    }

    #[test]
    fn a_name_and_key_identifier_are_not_a_signature() {
        let root = authority("root");
        let mut forged = root.issue("leaf", 0..9);
        *forged.der.last_mut().unwrap() ^= 1;
        assert!(!trusted(&[&forged], &root));
        assert!(!trusted(&[&Minted::root("root", 5..99).issue("leaf", 5..9)], &root));
    }
}
