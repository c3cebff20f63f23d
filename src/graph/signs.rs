//! Which certificate signed which, by key.

use std::{
    cmp::Reverse,
    collections::HashSet,
    ops::Range,
    sync::{Arc, OnceLock},
};

use itertools::{Either, Itertools};

use super::{Edges, Graph, Near};
use crate::{base::time::Time, cert::Cert};

/// Real chains have at most four.
const DEEPEST: usize = 10;
/// Each CA of the right name may cost a signature check, and a tenant can make thousands of them.
const MOST_CANDIDATES: usize = 16;
/// Stands for a CA without a key identifier.
const NO_KEY_ID: u64 = 0;

/// A CA's holder and its number. In this order, the platform's CAs come before any tenant's.
type Candidate = (u32, u32);
/// A subject, with a key identifier or with any.
type Wanted = (u64, Option<u64>);

#[derive(Default)]
pub(super) struct Signs {
    /// Each CA at its first holder. Where many answer to one name, each is here at every holder, so that those of one
    /// namespace are found without passing the others.
    candidates: Edges<Wanted, Candidate>,
    crowded: HashSet<Wanted>,
    /// For each certificate, the number of the one above it, found when it is first asked for.
    above: Box<[OnceLock<u32>]>,
}

impl Signs {
    pub(super) fn new(graph: &Graph) -> Self {
        let authorities = graph.certs().iter().zip(0..).filter(|(cert, _)| cert.is_ca);
        let entries = authorities.flat_map(|(cert, number)| {
            [None, Some(cert.key_id.map_or(NO_KEY_ID, u64::from))].map(|key| ((cert.subject.digest, key), cert, number))
        });
        let counts = entries.clone().map(|(wanted, ..)| wanted).counts();
        let crowded: HashSet<_> =
            counts.into_iter().filter(|(_, count)| *count > MOST_CANDIDATES).map(|(wanted, _)| wanted).collect();
        let candidates = entries.flat_map(|(wanted, cert, number)| {
            let holders = graph.holders(cert).take(if crowded.contains(&wanted) { usize::MAX } else { 1 });
            holders.map(move |holder| (wanted, (holder.index, number)))
        });
        Self {
            candidates: candidates.collect(),
            crowded,
            above: graph.certs().iter().map(|_| OnceLock::new()).collect(),
        }
    }
}

impl Graph {
    /// The CAs held near that have the key which signed a certificate. A root is among its own.
    pub fn signers_near<'a>(&'a self, cert: &'a Cert, near: Near) -> impl Iterator<Item = &'a Arc<Cert>> {
        self.candidates(cert, near).filter(|signer| cert.is_issued_by(signer))
    }

    /// The date is asked first, so that a healthy cluster checks no signature for this.
    pub fn signers_ending_before<'a>(
        &'a self,
        cert: &'a Cert,
        near: Near,
        end: Time,
    ) -> impl Iterator<Item = &'a Arc<Cert>> {
        self.candidates(cert, near).filter(move |signer| signer.not_after < end && cert.is_issued_by(signer))
    }

    fn candidates<'a>(&'a self, cert: &'a Cert, near: Near) -> impl Iterator<Item = &'a Arc<Cert>> {
        let Signs { candidates, crowded, .. } = &self.signs;
        let keys = [cert.issuer_key_id.map(u64::from)].into_iter().chain(cert.issuer_key_id.map(|_| Some(NO_KEY_ID)));
        let numbers = keys.map(|key| (cert.issuer.digest, key)).flat_map(move |wanted| {
            let near = near.clone();
            if crowded.contains(&wanted) {
                let within = move |range: Range<u32>| candidates.within(wanted, (range.start, 0)..(range.end, 0));
                Either::Left(near.into_iter().rev().flat_map(within))
            } else {
                let is_near = move |&(_, number): &Candidate| {
                    self.holders_near(&self.certs[number as usize], near.clone()).next().is_some()
                };
                Either::Right(candidates.from(wanted).filter(is_near))
            }
        });
        numbers.map(|(_, number)| number).unique().take(MOST_CANDIDATES).map(|number| &self.certs[number as usize])
    }

    /// The CA that signed a certificate, looked for in its own holder, then near that, then anywhere.
    fn above<'a>(&'a self, cert: &'a Cert) -> Option<&'a Arc<Cert>> {
        let find = || {
            let nearer = || {
                let home = self.holders(cert).next()?.id();
                let own = self.locations_of(home);
                Some([[0..0, own.first()?.index..own.last()?.index + 1], self.near(&home.namespace)])
            };
            let signers = |near| self.signers_near(cert, near).filter(|signer| !signer.stands_for(cert));
            let is_crowded = self.signs.crowded.contains(&(cert.issuer.digest, None));
            let nearer = is_crowded.then(nearer).flatten().into_iter().flatten();
            // A root wins over its cross-signed twin, which could lead in a circle.
            let best = |near| signers(near).min_by_key(|signer| (!signer.is_self_issued(), Reverse(signer.not_after)));
            nearer.chain([self.everywhere()]).find_map(best).map(|signer| self.number_of(signer))
        };
        let number = self.signs.above.get(self.number_of(cert) as usize)?.get_or_init(|| find().unwrap_or(u32::MAX));
        self.certs.get(*number as usize)
    }

    /// One chain upwards, nearest first, through whatever is in sight.
    pub fn issuers<'a>(&'a self, cert: &'a Cert) -> Vec<&'a Arc<Cert>> {
        let mut chain: Vec<&Arc<Cert>> = Vec::new();
        let mut below = cert;
        while chain.len() < DEEPEST && !below.is_self_issued() {
            let is_new =
                |signer: &&Arc<Cert>| !signer.stands_for(cert) && !chain.iter().any(|seen| signer.stands_for(seen));
            let Some(signer) = self.above(below).filter(is_new) else { break };
            chain.push(signer);
            below = signer;
        }
        chain
    }

    /// The topmost CA in sight above a certificate, or failing that the certificate itself.
    pub fn top<'a>(&'a self, cert: &'a Cert) -> &'a Cert {
        self.issuers(cert).pop().map_or(cert, |top| top)
    }

    /// It looks at every certificate, so it is made only for the reports that need it.
    pub fn descendants(&self) -> Descendants<'_> {
        let above = |(cert, number)| self.issuers(cert).into_iter().map(move |issuer| (standing_for(issuer), number));
        Descendants { graph: self, edges: self.certs.iter().map(|cert| &**cert).zip(0..).flat_map(above).collect() }
    }
}

/// What is under each CA, at any depth.
pub struct Descendants<'a> {
    graph: &'a Graph,
    edges: Edges<(u64, u64), u32>,
}

impl<'a> Descendants<'a> {
    pub fn of(&self, signer: &Cert) -> impl Iterator<Item = &'a Arc<Cert>> + use<'a, '_> {
        self.edges.from(standing_for(signer)).map(|number| &self.graph.certs[number as usize])
    }
}

/// A CA that was renewed with the same key has signed what the one before did.
fn standing_for(signer: &Cert) -> (u64, u64) {
    (signer.subject.digest, signer.key.digest)
}
