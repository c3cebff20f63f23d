//! Writes one family at a time, for every cluster, naming label values from the catalogue.

use std::{borrow::Cow, collections::BTreeMap, io, mem};

use super::{
    Scrape,
    catalogue::Metric,
    exposition::{Exposition, Number},
};
use crate::base::text::distinct_label;

pub struct Writer<'a, 'out> {
    out: Exposition<'out>,
    scrapes: &'a [Scrape<'a>],
}

/// Label values in the catalogue's order, then labels copied from Kubernetes.
pub trait Labels {
    fn values(&self) -> &[Cow<'_, str>];

    fn add_copied<'a>(&'a self, _pairs: &mut Vec<(&'a str, &'a str)>) {}
}

pub const NO_LABELS: [Cow<str>; 0] = [];

impl<const N: usize> Labels for [Cow<'_, str>; N] {
    fn values(&self) -> &[Cow<'_, str>] {
        self
    }
}

impl<L: Labels> Labels for (L, BTreeMap<&str, &str>) {
    fn values(&self) -> &[Cow<'_, str>] {
        self.0.values()
    }

    fn add_copied<'a>(&'a self, pairs: &mut Vec<(&'a str, &'a str)>) {
        pairs.extend(self.1.iter().map(|(name, value)| (*name, *value)));
    }
}

impl<'a, 'out> Writer<'a, 'out> {
    pub fn new(out: &'out mut dyn io::Write, scrapes: &'a [Scrape<'a>]) -> Self {
        Self { out: Exposition::new(out), scrapes }
    }

    /// A family of what is known of clusters. With several of them, each series says which it is of.
    pub fn family<L: Labels, V: Number, Samples: IntoIterator<Item = (L, V)>>(
        &mut self,
        metric: &Metric,
        samples_of: impl Fn(&'a Scrape<'a>) -> Samples,
    ) -> io::Result<()> {
        let (scrapes, mut family) = (self.scrapes, Family { out: &mut self.out, metric, is_begun: false });
        for scrape in scrapes {
            let cluster = (scrapes.len() > 1).then(|| distinct_label(&scrape.evaluation.setting.cluster));
            for (labels, value) in samples_of(scrape) {
                family.add(&labels, cluster.as_deref(), &value)?;
            }
        }
        Ok(())
    }

    /// A family about the exporter itself.
    pub fn own<L: Labels, V: Number>(
        &mut self,
        metric: &Metric,
        samples: impl IntoIterator<Item = (L, V)>,
    ) -> io::Result<()> {
        let mut family = Family { out: &mut self.out, metric, is_begun: false };
        samples.into_iter().try_for_each(|(labels, value)| family.add(&labels, None, &value))
    }
}

/// A family without samples is left out whole.
struct Family<'a, 'out> {
    out: &'a mut Exposition<'out>,
    metric: &'a Metric,
    is_begun: bool,
}

impl Family<'_, '_> {
    fn add(&mut self, labels: &dyn Labels, cluster: Option<&str>, value: &dyn Number) -> io::Result<()> {
        if !mem::replace(&mut self.is_begun, true) {
            self.out.describe(self.metric)?;
        }
        let values = labels.values().iter().map(|value| &**value);
        let mut pairs: Vec<_> = self.metric.labels.iter().copied().zip(values).collect();
        labels.add_copied(&mut pairs);
        pairs.extend(cluster.map(|name| ("cluster", name)));
        self.out.sample(self.metric.name, &pairs, value)
    }
}

/// The label value of a variant.
pub fn word(variant: impl Into<&'static str>) -> Cow<'static, str> {
    variant.into().into()
}
