//! A look as Prometheus text. Series are made afresh for each scrape, so a deleted object leaves nothing behind.

pub mod catalogue;
mod certificates;
mod csrs;
mod health;
mod machines;
mod writer;

use std::{collections::BTreeMap, fmt, sync::Arc};

pub use prometheus_client::encoding::prometheus_text::CONTENT_TYPE;
use prometheus_client::{collector::Collector, encoding::DescriptorEncoder, registry::Registry};
use writer::Writer;

use crate::look::Look;

/// What only a running exporter has to say about itself.
#[derive(Default)]
pub struct Vitals {
    pub answers_by_code: BTreeMap<u16, u64>,
    pub reload_succeeded: Option<bool>,
    pub process: Vec<(&'static catalogue::Metric, f64)>,
}

pub fn render(look: Arc<Look>, namespace_series_limit: usize, vitals: Option<Vitals>) -> Result<String, fmt::Error> {
    let mut registry = Registry::default();
    registry.register_collector(Box::new(Scrape { look, namespace_series_limit, vitals }));
    let mut text = String::new();
    prometheus_client::encoding::prometheus_text::encode(&mut text, &registry)?;
    Ok(text)
}

struct Scrape {
    look: Arc<Look>,
    namespace_series_limit: usize,
    vitals: Option<Vitals>,
}

impl fmt::Debug for Scrape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Scrape")
    }
}

impl Collector for Scrape {
    fn encode(&self, encoder: DescriptorEncoder) -> fmt::Result {
        let (out, view) = (&mut Writer(encoder), &self.look.view());
        certificates::write(out, view, &self.look.verdict, self.namespace_series_limit)?;
        csrs::write(out, view)?;
        machines::write(out, view)?;
        health::write(out, view, &self.look.verdict)?;
        self.vitals
            .as_ref()
            .map_or(Ok(()), |vitals| health::write_vitals(out, view, vitals, self.look.inventory_builds))
    }
}
