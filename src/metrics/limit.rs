//! The limit on the series that one tenant can cause.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::{Options, compat, facts};
use crate::{
    cert::Crl,
    checks::{Finding, Verdict},
    graph::Location,
    inventory::Tracked,
    kinds::{Object, Scope},
    view::View,
};

/// Of the workloads' findings, the worst this many get their words. Nobody reads more, and each is a long series.
const MOST_DESCRIBED: usize = 1000;

/// What fits: in each namespace the worst findings first, then the certificates that expire soonest.
pub struct Admitted<'a> {
    pub findings: Vec<&'a Finding>,
    pub tracked: Vec<&'a Tracked>,
    pub revocation_lists: Vec<(&'a Location, &'a Crl)>,
    /// The findings whose facts fit in the room that is left. An alert fires without them, so none counts as dropped.
    pub described: Vec<&'a Finding>,
    /// The holders that get the series of x509-certificate-exporter, which have a limit of their own.
    pub compatible: Vec<&'a [Location]>,
    /// How many series were left out, by namespace.
    pub dropped: BTreeMap<&'a str, usize>,
}

struct Room<'a> {
    limit: usize,
    written: HashMap<&'a str, usize>,
    dropped: BTreeMap<&'a str, usize>,
}

impl<'a> Admitted<'a> {
    pub fn new(view: &View<'a>, verdict: &'a Verdict, options: Options) -> Self {
        let [mut room, mut their_room] = [(); 2].map(|()| Room::new(options.namespace_series_limit));
        let findings: Vec<_> = verdict.findings.iter().filter(|finding| room.admits(finding.object(), 1)).collect();
        let tracked = view
            .inventory
            .tracked()
            .filter(|tracked| room.admits(&tracked.location.object, 3 + usize::from(tracked.renewal.due.is_some())))
            .collect();
        let revocation_lists = view
            .inventory
            .revocation_lists()
            .unique_by(|(location, _)| (location.id(), location.key()))
            .filter(|(location, _)| room.admits(&location.object, 1))
            .collect();
        let mut dropped = room.dropped.clone();
        let mut workloads = 0..MOST_DESCRIBED;
        let described = findings.iter().copied().filter(|finding| {
            room.admits(finding.object(), facts::count(finding))
                && (finding.object().scope == Scope::Platform || workloads.next().is_some())
        });
        let described = described.collect();
        let compatible = options.is_compatible.then(|| compat::holders(view)).into_iter().flatten();
        let compatible = compatible
            .filter(|holder| {
                holder.first().is_some_and(|first| their_room.admits(&first.object, compat::count(holder)))
            })
            .collect();
        their_room.dropped.into_iter().for_each(|(namespace, count)| *dropped.entry(namespace).or_default() += count);
        Self { findings, tracked, revocation_lists, described, compatible, dropped }
    }
}

impl<'a> Room<'a> {
    fn new(limit: usize) -> Self {
        Self { limit, written: HashMap::new(), dropped: BTreeMap::new() }
    }

    fn admits(&mut self, object: &'a Object, series: usize) -> bool {
        if object.scope == Scope::Platform {
            return true;
        }
        let namespace = &*object.id.namespace;
        let written = self.written.entry(namespace).or_default();
        let fits = *written + series <= self.limit && !self.dropped.contains_key(namespace);
        *(if fits { written } else { self.dropped.entry(namespace).or_default() }) += series;
        fits
    }
}
