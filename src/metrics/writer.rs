//! Writes one family at a time, naming label values from the catalogue.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use prometheus_client::{
    encoding::{DescriptorEncoder, EncodeGaugeValue, EncodeLabel, EncodeLabelSet, LabelSetEncoder},
    metrics::MetricType,
};

use super::catalogue::Metric;
use crate::text::label;

pub struct Writer<'a>(pub DescriptorEncoder<'a>);

/// Label values in the catalogue's order, then labels copied from Kubernetes.
pub trait Labels {
    fn values(&self) -> impl Iterator<Item = &str>;

    fn copied(&self) -> impl Iterator<Item = (&str, &str)> {
        std::iter::empty()
    }
}

impl<const N: usize> Labels for [Cow<'_, str>; N] {
    fn values(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|it| &**it)
    }
}

impl<L: Labels> Labels for &(L, BTreeMap<&str, &str>) {
    fn values(&self) -> impl Iterator<Item = &str> {
        self.0.values()
    }

    fn copied(&self) -> impl Iterator<Item = (&str, &str)> {
        self.1.iter().map(|(name, value)| (*name, label(value)))
    }
}

impl Writer<'_> {
    /// A family without samples is left out whole.
    pub fn family<L: Labels, V: EncodeGaugeValue>(
        &mut self,
        metric: &Metric,
        samples: impl IntoIterator<Item = (L, V)>,
    ) -> fmt::Result {
        let mut samples = samples.into_iter().peekable();
        if samples.peek().is_none() {
            return Ok(());
        }
        // In this format a counter differs from a gauge by its TYPE line alone.
        let (name, kind) =
            metric.name.strip_suffix("_total").map_or((metric.name, MetricType::Gauge), |it| (it, MetricType::Counter));
        let mut family = self.0.encode_descriptor(name, metric.help, None, kind)?;
        samples
            .try_for_each(|(labels, value)| family.encode_family(&Named(metric.labels, labels))?.encode_gauge(&value))
    }

    pub fn single(&mut self, metric: &Metric, value: Option<impl EncodeGaugeValue>) -> fmt::Result {
        self.family(metric, value.map(|it| ([] as [Cow<str>; 0], it)))
    }
}

struct Named<L>(&'static [&'static str], L);

impl<L: Labels> EncodeLabelSet for Named<L> {
    fn encode(&self, encoder: &mut LabelSetEncoder) -> fmt::Result {
        let own = self.0.iter().copied().zip(self.1.values());
        own.chain(self.1.copied()).try_for_each(|pair| pair.encode(encoder.encode_label()))
    }
}

/// The label value of a variant.
pub fn word(variant: impl Into<&'static str>) -> Cow<'static, str> {
    variant.into().into()
}
