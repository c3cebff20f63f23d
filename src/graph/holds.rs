//! Which locations hold a certificate.

use std::{
    collections::{HashMap, HashSet},
    ptr::from_ref,
    sync::Arc,
};

use itertools::Itertools;

use super::{Edges, Graph, Location, Near};
use crate::cert::{Cert, Part};

/// A part with more certificates than this is entered once, however many locations have it.
const LONGEST_ENTERED_EACH_TIME: usize = 4;

#[derive(Default)]
pub(super) struct Holds {
    /// From a certificate to a location.
    direct: Edges<u32, u32>,
    /// From a certificate to the first location of a long part, and from there to all locations of that part.
    members: Edges<u32, u32>,
    copies: Edges<u32, u32>,
}

/// By fingerprint, with the start of each.
pub(super) fn distinct_certs(locations: &[Location]) -> (Vec<u64>, Vec<Arc<Cert>>) {
    let mut long_parts = HashSet::new();
    let is_new = |part: &&Part| part.certs.len() <= LONGEST_ENTERED_EACH_TIME || long_parts.insert(from_ref(*part));
    let certs = locations.iter().map(Location::part).filter(is_new).flat_map(|part| &part.certs);
    let mut certs = certs.map(|cert| (start_of(cert), cert)).collect_vec();
    certs.sort_unstable_by_key(|&(start, cert)| (start, &cert.sha256));
    certs.dedup();
    certs.into_iter().map(|(start, cert)| (start, cert.clone())).unzip()
}

pub(super) fn start_of(cert: &Cert) -> u64 {
    u64::from_be_bytes(std::array::from_fn(|position| cert.sha256[position]))
}

impl Holds {
    pub(super) fn new(graph: &Graph) -> Self {
        let (mut direct, mut members, mut copies) = (Vec::new(), Vec::new(), Vec::new());
        // The parser hands out one allocation for equal values, so the address tells which parts are the same.
        let mut first_locations: HashMap<*const Part, u32> = HashMap::new();
        for location in graph.locations() {
            let edges = || location.certs().iter().map(|cert| (graph.number_of(cert), location.index));
            if location.certs().len() <= LONGEST_ENTERED_EACH_TIME {
                direct.extend(edges());
                continue;
            }
            let first = *first_locations.entry(location.part()).or_insert(location.index);
            if first == location.index {
                members.extend(edges());
            }
            copies.push((first, location.index));
        }
        let [direct, members, copies] = [direct, members, copies].map(Edges::from_iter);
        Self { direct, members, copies }
    }
}

impl Graph {
    /// The platform's first, then by namespace and name.
    pub fn holders(&self, cert: &Cert) -> impl Iterator<Item = &Location> + use<'_> {
        let (Holds { direct, members, copies }, number) = (&self.holds, self.number_of(cert));
        let shared = members.from(number).map(|first| copies.from(first)).kmerge();
        direct.from(number).merge(shared).map(|index| self.location(index))
    }

    /// The platform's first, and otherwise in no order.
    pub fn holders_near(&self, cert: &Cert, near: Near) -> impl Iterator<Item = &Location> + use<'_> {
        let (Holds { direct, members, copies }, number) = (&self.holds, self.number_of(cert));
        let within = move |range: std::ops::Range<u32>| {
            let own = direct.within(number, range.clone());
            own.chain(members.from(number).flat_map(move |first| copies.within(first, range.clone())))
        };
        near.into_iter().flat_map(within).map(|index| self.location(index))
    }
}
