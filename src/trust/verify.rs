//! The one verifier. It follows Go's `crypto/x509`, since Go calls hooks and serves most hosts.
//!
//! rustls-webpki cannot stand in: it refuses a CA or a self-signed certificate as a server's own, and ignores an
//! anchor's dates, key usage and path length. Dates are left to the caller, so that a result holds at any time.

use std::{fmt, sync::Arc};

use crate::cert::{Cert, Constraints};

/// As in Go.
const MOST_SIGNATURES: usize = 100;
/// Of a name with a name constraint. OpenSSL stops at about as many, and rustls and older Go at a quarter.
const MOST_COMPARISONS: usize = 1_000_000;

/// The CAs above a certificate, nearest first. It is empty if the certificate is itself an anchor.
pub type Path = Box<[Arc<Cert>]>;
pub type Verified = Result<Vec<Path>, Refusal>;

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Purpose {
    Server,
    Any,
}

#[derive(Clone)]
pub enum Refusal {
    /// No anchor is above it.
    Unknown,
    Broken(Arc<Cert>, Rule),
    OverBudget,
    TooManyConstraints,
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum Rule {
    #[strum(to_string = "has an extended key usage without serverAuth")]
    NotForServers,
    #[strum(to_string = "may not sign certificates")]
    NotAnAuthority,
    #[strum(to_string = "is signed with SHA-1 or MD5")]
    WeakSignature,
    #[strum(to_string = "has a critical extension that Go does not know")]
    CriticalExtension,
    #[strum(to_string = "has name constraints that forbid a name under it")]
    NameConstraint,
    #[strum(to_string = "allows fewer CAs under it than there are")]
    PathLength,
    #[strum(to_string = "has a form that Go does not parse")]
    Unparsable,
    #[strum(to_string = "is out of date")]
    OutOfDate,
}

struct Search<'a> {
    sent: &'a [Arc<Cert>],
    anchors: &'a [Arc<Cert>],
    purpose: Purpose,
    signatures: usize,
    comparisons: usize,
    paths: Vec<Path>,
    refusal: Refusal,
}

/// Every way from a certificate, through what is sent with it, to an anchor.
pub fn verify(leaf: &Arc<Cert>, sent: &[Arc<Cert>], anchors: &[Arc<Cert>], purpose: Purpose) -> Verified {
    if let Some(rule) = broken_by(leaf, purpose) {
        return Err(Refusal::Broken(leaf.clone(), rule));
    } else if anchors.contains(leaf) {
        return Ok(vec![Path::default()]);
    }
    let mut search =
        Search { sent, anchors, purpose, signatures: 0, comparisons: 0, paths: Vec::new(), refusal: Refusal::Unknown };
    search.climb(&mut vec![leaf.clone()]);
    match search.paths.is_empty() {
        false => Ok(search.paths),
        true if search.signatures > MOST_SIGNATURES => Err(Refusal::OverBudget),
        true if search.comparisons > MOST_COMPARISONS => Err(Refusal::TooManyConstraints),
        true => Err(search.refusal),
    }
}

/// Why no path holds, given which CAs are in date.
pub fn refusal_by_date(verified: &Verified, is_in_date: impl Fn(&Arc<Cert>) -> bool) -> Option<Refusal> {
    let paths = match verified {
        Ok(paths) => paths,
        Err(refusal) => return Some(refusal.clone()),
    };
    let lapsed: Option<Vec<_>> = paths.iter().map(|path| path.iter().find(|cert| !is_in_date(cert))).collect();
    Some(Refusal::Broken((*lapsed?.first()?).clone(), Rule::OutOfDate))
}

impl Search<'_> {
    fn climb(&mut self, chain: &mut Vec<Arc<Cert>>) {
        let Some(below) = chain.last().cloned() else { return };
        let candidates = self.anchors.iter().map(|cert| (cert, true)).chain(self.sent.iter().map(|cert| (cert, false)));
        for (signer, is_anchor) in candidates.filter(|(cert, _)| cert.subject.digest == below.issuer.digest) {
            if chain.iter().any(|member| member.stands_for(signer) && member.dns_names().eq(signer.dns_names())) {
                continue;
            }
            self.signatures += 1;
            if self.signatures > MOST_SIGNATURES {
                return;
            } else if !below.is_signed_by(signer) {
                continue;
            }
            self.comparisons += signer.limits.names.as_ref().map_or(0, |constraints| constraints.comparisons(chain));
            if self.comparisons > MOST_COMPARISONS {
                return;
            } else if below.has_weak_signature() {
                self.refusal = Refusal::Broken(below.clone(), Rule::WeakSignature);
            } else if let Some(rule) =
                broken_by(signer, self.purpose).or_else(|| broken_above(chain, signer, is_anchor))
            {
                self.refusal = Refusal::Broken(signer.clone(), rule);
            } else if is_anchor {
                self.paths.push(chain[1..].iter().chain([signer]).cloned().collect());
            } else {
                chain.push(signer.clone());
                self.climb(chain);
                chain.pop();
            }
        }
    }
}

/// The rules for every member, the anchor too.
fn broken_by(cert: &Cert, purpose: Purpose) -> Option<Rule> {
    let limits = &cert.limits;
    let rules = [
        (limits.oddity.is_some(), Rule::Unparsable),
        (limits.has_unknown_critical, Rule::CriticalExtension),
        (limits.is_not_for_servers && purpose == Purpose::Server, Rule::NotForServers),
    ];
    rules.into_iter().find_map(|(is_broken, rule)| is_broken.then_some(rule))
}

fn broken_above(chain: &[Arc<Cert>], signer: &Cert, is_anchor: bool) -> Option<Rule> {
    let limits = &signer.limits;
    let is_authority = if limits.is_version_1 { is_anchor } else { signer.is_ca };
    if !is_authority || limits.may_not_sign {
        Some(Rule::NotAnAuthority)
    } else if limits.path_length.is_some_and(|most| chain.len() - 1 > most.into()) {
        Some(Rule::PathLength)
    } else {
        let forbids = |constraints: &Constraints| chain.iter().any(|cert| !constraints.allow(cert));
        limits.names.as_deref().is_some_and(forbids).then_some(Rule::NameConstraint)
    }
}

impl Constraints {
    fn comparisons(&self, chain: &[Arc<Cert>]) -> usize {
        let Self { permitted, excluded } = self;
        let (domains, networks) =
            (permitted.domains.len() + excluded.domains.len(), permitted.networks.len() + excluded.networks.len());
        // Even with nothing to compare it to, each name is visited.
        let of =
            |cert: &Arc<Cert>| cert.dns_names().count() * domains.max(1) + cert.ip_addresses.len() * networks.max(1);
        chain.iter().map(of).sum()
    }

    fn allow(&self, cert: &Cert) -> bool {
        let Self { permitted, excluded } = self;
        let allows_name = |name: &str| {
            let name = name.to_ascii_lowercase();
            // A wildcard stands for the excluded host too.
            let may_be = |domain: &str| name.strip_prefix("*.") == domain.split_once('.').map(|(_, parent)| parent);
            (permitted.domains.is_empty() || permitted.domains.iter().any(|domain| is_under(&name, domain)))
                && !excluded
                    .domains
                    .iter()
                    .any(|domain| is_under(&name, domain) || (name.starts_with('*') && may_be(domain)))
        };
        let allows_address = |address| {
            (permitted.networks.is_empty() || permitted.networks.iter().any(|network| network.contains(address)))
                && !excluded.networks.iter().any(|network| network.contains(address))
        };
        cert.dns_names().all(allows_name) && cert.ip_addresses.iter().all(allows_address)
    }
}

/// With a leading dot, the domain itself does not count.
fn is_under(name: &str, domain: &str) -> bool {
    name.strip_suffix(domain)
        .is_some_and(|rest| domain.is_empty() || domain.starts_with('.') || rest.is_empty() || rest.ends_with('.'))
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unknown => out.write_str("no CA there signed it"),
            Self::Broken(cert, rule) => write!(out, "{} {rule}", cert.title()),
            Self::OverBudget => write!(out, "it takes more than Go's limit of {MOST_SIGNATURES} signature checks"),
            Self::TooManyConstraints => {
                write!(out, "it takes more than the limit of {MOST_COMPARISONS} comparisons with name constraints")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        source::demo::mint::Minted,
        testing::{authority, life},
    };

    fn parsed(certs: &[&Minted]) -> Vec<Arc<Cert>> {
        certs.iter().map(|cert| Arc::new(Cert::parse(&cert.der).unwrap())).collect()
    }

    fn verified(chain: &[&Minted], anchors: &[&Minted]) -> Verified {
        let chain = parsed(chain);
        verify(&chain[0], &chain[1..], &parsed(anchors), Purpose::Server)
    }

    #[test]
    fn a_chain_must_lead_from_the_leaf_to_an_anchor() {
        let (root, other) = (authority("root"), authority("other"));
        let middle = root.issue_signer("middle", life(0..9));
        let leaf = middle.issue("hook.a.svc", life(0..9));
        assert!(verified(&[&leaf, &other, &middle], &[&root]).is_ok());
        assert!(verified(&[&leaf], &[&middle]).is_ok() && verified(&[&leaf], &[&leaf]).is_ok());
        assert!(verified(&[&leaf], &[&root]).is_err());
        assert!(verified(&[&leaf, &middle, &other], &[&other]).is_err(), "sending the anchor proves nothing");
    }

    #[test]
    fn a_name_and_key_identifier_are_not_a_signature() {
        let root = authority("root");
        let mut forged = root.issue("hook.a.svc", life(0..9));
        *forged.der.last_mut().unwrap() ^= 1;
        assert!(verified(&[&forged], &[&root]).is_err());
    }

    #[test]
    fn a_budget_that_runs_out_is_a_refusal() {
        let namesakes: Vec<_> = (0..=101).map(|start| Minted::root("root", life(start..999))).collect();
        let (leaf, anchors) = (namesakes[101].issue("hook.a.svc", life(0..9)), Vec::from_iter(&namesakes));
        assert!(matches!(verified(&[&leaf], &anchors), Err(Refusal::OverBudget)));
        assert!(verified(&[&leaf], &anchors[2..]).is_ok());
    }
}
