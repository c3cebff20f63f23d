//! Evaluations as Prometheus text. Series are made from the evaluation alone, so a deleted object leaves nothing behind.

pub mod catalogue;
mod certificates;
pub mod compat;
mod csrs;
mod exposition;
mod facts;
mod health;
mod limit;
mod machines;
mod writer;

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, Hasher},
    io,
    sync::Arc,
};

pub use exposition::CONTENT_TYPE;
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
pub struct Series<'a> {
    scrapes: Vec<Scrape<'a>>,
    options: Options,
    vitals: Option<&'a Vitals>,
}

impl<'a> Series<'a> {
    pub fn new(evaluations: &'a [Arc<Evaluation>], options: Options, vitals: Option<&'a Vitals>) -> Self {
        let scrapes = evaluations.iter().map(|evaluation| {
            let view = evaluation.view();
            let admitted = limit::Admitted::new(&view, &evaluation.verdict, options);
            Scrape { evaluation, view, admitted }
        });
        Self { scrapes: scrapes.collect(), options, vitals }
    }

    pub fn certificates(&self) -> usize {
        self.scrapes.iter().map(|scrape| scrape.admitted.tracked.len()).sum()
    }

    pub fn write(&self, out: &mut dyn io::Write) -> io::Result<()> {
        self.write_dates(out)?;
        self.write_rest(out)
    }

    /// The certificates' series that do not move with the clock.
    pub fn write_dates(&self, out: &mut dyn io::Write) -> io::Result<()> {
        certificates::write_dates(&mut Writer::new(out, &self.scrapes))
    }

    /// Differs between two scrapes of one process whenever their dates do.
    pub fn dates_version(&self, hasher: &impl BuildHasher) -> u64 {
        let mut state = hasher.build_hasher();
        self.scrapes.iter().for_each(|scrape| certificates::hash_dates(scrape, &mut state));
        state.finish()
    }

    pub fn write_rest(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let out = &mut Writer::new(out, &self.scrapes);
        certificates::write(out)?;
        facts::write(out)?;
        if self.options.is_compatible {
            compat::write(out)?;
        }
        csrs::write(out)?;
        machines::write(out)?;
        health::write(out)?;
        self.vitals.map_or(Ok(()), |vitals| health::write_vitals(out, vitals))
    }
}
