//! Evaluations as Prometheus text. Series are made from the evaluation alone, so a deleted object leaves nothing behind.

pub mod catalogue;
mod certificates;
pub mod compat;
mod csrs;
mod facts;
mod health;
mod limit;
mod machines;
mod writer;

use std::{collections::BTreeMap, fmt, io, sync::Arc};

pub use prometheus_client::encoding::prometheus_text::CONTENT_TYPE;
use prometheus_client::{
    collector::Collector,
    encoding::{DescriptorEncoder, prometheus_text},
    registry::Registry,
};
use writer::Writer;

use crate::{evaluation::Evaluation, view::View};

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub namespace_series_limit: usize,
    /// Also write the series of x509-certificate-exporter.
    pub is_compatible: bool,
}

/// What only a running exporter has to say about itself.
pub struct Vitals {
    pub answers_by_code: BTreeMap<u16, u64>,
    pub signature_checks: u64,
    pub reload_succeeded: Option<bool>,
    pub process: Vec<(&'static catalogue::Metric, f64)>,
}

/// One cluster's part of a scrape.
struct Scrape<'a> {
    evaluation: &'a Evaluation,
    view: View<'a>,
    admitted: limit::Admitted<'a>,
}

/// A whole scrape. It is written as it is made, and gives the same bytes each time.
pub struct Series(Registry);

struct Snapshot {
    evaluations: Vec<Arc<Evaluation>>,
    options: Options,
    vitals: Option<Vitals>,
}

impl Series {
    pub fn new(evaluations: Vec<Arc<Evaluation>>, options: Options, vitals: Option<Vitals>) -> Self {
        let mut registry = Registry::default();
        registry.register_collector(Box::new(Snapshot { evaluations, options, vitals }));
        Self(registry)
    }

    pub fn write(&self, out: &mut dyn io::Write) -> io::Result<()> {
        write!(out, "{}", fmt::from_fn(|out| prometheus_text::encode(out, &self.0)))
    }
}

impl Collector for Snapshot {
    fn encode(&self, out: DescriptorEncoder) -> fmt::Result {
        let scrapes = self.evaluations.iter().map(|evaluation| {
            let view = evaluation.view();
            let admitted = limit::Admitted::new(&view, &evaluation.verdict, self.options);
            Scrape { evaluation, view, admitted }
        });
        let out = &mut Writer { out, scrapes: &scrapes.collect::<Vec<_>>() };
        certificates::write(out)?;
        facts::write(out)?;
        if self.options.is_compatible {
            compat::write(out)?;
        }
        csrs::write(out)?;
        machines::write(out)?;
        health::write(out)?;
        self.vitals.as_ref().map_or(Ok(()), |vitals| health::write_vitals(out, vitals))
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Snapshot")
    }
}
