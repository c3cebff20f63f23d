//! What the page knows of each certificate, for the lists that show it.

use std::cmp::Reverse;

use super::{
    axis,
    cluster::Cluster,
    findings::{Findings, certificates_of},
    holders::Shared,
    tone::Tone,
};
use crate::{
    cert::Cert,
    checks::{self, Finding, Level, Timing, ignore::is_ignored},
    graph::{Descendants, Edges},
    inventory::Tracked,
    platforms::Concern,
};

pub struct Entries<'a> {
    pub cluster: &'a Cluster<'a>,
    pub findings: &'a Findings<'a>,
    pub descendants: Descendants<'a>,
    pub holders: Shared<'a>,
    /// From a certificate's number to positions among the findings and then the ignored ones.
    concerns: Edges<u32, u32>,
}

/// What it takes to place a certificate. Its words are written only if it is shown.
pub struct Entry<'a> {
    pub cert: &'a Cert,
    /// Nothing for one that is only in trust stores and retired holders.
    pub home: Option<&'a Tracked>,
    /// Its worst finding that is not ignored.
    pub worst: Option<&'a Finding>,
    pub tone: Tone,
    pub is_ignored: bool,
    pub is_superseded: bool,
    pub is_overdue: bool,
    /// A finding on the page leads to it.
    pub is_linked: bool,
}

impl<'a> Entries<'a> {
    pub fn new(cluster: &'a Cluster<'a>, findings: &'a Findings<'a>) -> Self {
        let (view, verdict) = (&cluster.view, &cluster.evaluation.verdict);
        let concerns = verdict.findings.iter().chain(&verdict.ignored).zip(0..).flat_map(|(finding, position)| {
            certificates_of(view, finding).map(move |cert| (view.graph.number_of(cert), position))
        });
        let (descendants, holders) = (view.graph.descendants(), Shared::new(cluster));
        Self { cluster, findings, descendants, holders, concerns: concerns.collect() }
    }

    /// `expires in 9 days`, or with the date for what is far off.
    pub fn ending(&self, cert: &Cert) -> String {
        let (end, at) = (cert.not_after, self.cluster.view.at);
        let when = if end - at > axis::REACH { end.date() } else { end.seen_from(at) };
        format!("{} {when}", if cert.has_expired(at) { "expired" } else { "expires" })
    }

    /// The worst first, and each with whether it is ignored.
    pub fn findings_of(&self, cert: &Cert) -> impl Iterator<Item = (&'a Finding, bool)> + use<'a, '_> {
        let verdict = &self.cluster.evaluation.verdict;
        self.concerns.from(self.cluster.view.graph.number_of(cert)).filter_map(|position| {
            match (position as usize).checked_sub(verdict.findings.len()) {
                None => Some((verdict.findings.get(position as usize)?, false)),
                Some(position) => Some((verdict.ignored.get(position)?, true)),
            }
        })
    }

    pub fn entry(&self, cert: &'a Cert) -> Entry<'a> {
        let (view, policy) = (&self.cluster.view, &self.cluster.evaluation.setting.policy);
        let home = view.inventory.home_of(cert);
        // A fault of what uses it, such as a host that it lacks, does not make the certificate a bad one.
        let own = || self.findings_of(cert).filter(|(finding, _)| finding.certificate.is_some());
        let worst = own().find(|(_, is_ignored)| !is_ignored).map(|(finding, _)| finding);
        let is_ignored = worst.is_none()
            && (own().next().is_some() || home.is_some_and(|home| is_ignored(&home.location.object, view, policy)));
        let is_overdue =
            home.is_some_and(|home| home.renewal.rule.concern != Concern::None && checks::is_overdue(view, home));
        let is_superseded = home.is_some_and(|home| home.renewal.rule.is_superseded());
        let is_unjudged = is_ignored || is_superseded || is_overdue || home.is_none() || cert.has_expired(view.at);
        Entry {
            cert,
            home,
            worst,
            tone: worst.map_or(if is_unjudged { Tone::Dormant } else { Tone::Healthy }, |worst| worst.level.into()),
            is_ignored,
            is_superseded,
            is_overdue,
            is_linked: self.findings_of(cert).any(|(finding, _)| self.findings.is_shown(finding)),
        }
    }
}

impl<'a> Entry<'a> {
    pub fn level(&self) -> Option<Level> {
        self.worst.map(|finding| finding.level)
    }

    pub fn ends_too_soon(&self) -> bool {
        self.worst.is_some_and(|finding| matches!(finding.timing, Some(Timing::Ends(_))))
    }

    /// Roots, other CAs, and then the most urgent.
    pub fn order(&self) -> impl Ord + use<'a> {
        let (cert, is_root) = (self.cert, self.cert.is_ca && self.cert.subject.digest == self.cert.issuer.digest);
        (!is_root, !cert.is_ca, Reverse(self.level()), cert.not_after, cert.title(), &cert.sha256)
    }
}
