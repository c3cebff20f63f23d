//! The answer to a scrape. Most of it is the certificates' dates, which are compressed again only when they change.

use std::{
    hash::RandomState,
    io::{self, Write},
    sync::{Arc, Mutex, PoisonError},
};

use super::{Exporter, gzip::Opening, process, stream::Answer};
use crate::{
    evaluation::Evaluation,
    metrics::{Series, Vitals},
};

/// Their dates take about 1 MiB. With more certificates, memory is dearer than CPU.
const MOST_CERTIFICATES: usize = 10_000;

#[derive(Default)]
pub struct KeptDates {
    hasher: RandomState,
    latest: Mutex<Option<(u64, Arc<Opening>)>>,
}

impl KeptDates {
    fn of(&self, series: &Series) -> io::Result<Arc<Opening>> {
        let version = series.dates_version(&self.hasher);
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let dates = match latest.take().filter(|(kept, _)| *kept == version) {
            Some((_, dates)) => dates,
            None => Opening::of(|out| series.write_dates(out))?.into(),
        };
        *latest = Some((version, dates.clone()));
        Ok(dates)
    }
}

pub struct Scrape {
    exporter: Arc<Exporter>,
    evaluations: Vec<Arc<Evaluation>>,
    vitals: Vitals,
}

impl Scrape {
    pub fn take(exporter: Arc<Exporter>) -> Option<Self> {
        let evaluations = exporter.judge.evaluate()?;
        let vitals = Vitals {
            answers_by_code: exporter.answers_by_code.lock().unwrap_or_else(PoisonError::into_inner).clone(),
            reload_succeeded: exporter.credentials.is_current(),
            process: process::figures(),
        };
        Some(Self { exporter, evaluations, vitals })
    }

    fn series(&self) -> Series<'_> {
        Series::new(&self.evaluations, self.exporter.metrics, Some(&self.vitals))
    }
}

impl Answer for Scrape {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.series().write(out)
    }

    fn write_gzip(&self, out: &mut dyn Write) -> io::Result<()> {
        let series = self.series();
        if series.certificates() > MOST_CERTIFICATES {
            return Opening::default().write_with(out, |out| series.write(out));
        }
        self.exporter.dates.of(&series)?.write_with(out, |out| series.write_rest(out))
    }
}

#[cfg(test)]
mod tests {
    use flate2::read::GzDecoder;
    use serde_json::{Value, json};

    use super::*;
    use crate::{
        base::time::Time,
        evaluation::{Evaluator, Setting},
        kinds::{Kind, RESOURCES, Reducer},
        metrics::Options,
        source::demo::mint::Minted,
        store::{State, Store},
        testing::{encoded, life},
    };

    const YEAR: i64 = 365 * 86_400;

    fn secret(name: &str, years: i64) -> Value {
        let pem = Minted::root("ca", life(0..99 * YEAR)).issue(name, life(0..years * YEAR)).pem;
        json!({"metadata": {"namespace": "shop", "name": name}, "data": {"tls.crt": encoded(&pem)}})
    }

    #[test]
    fn dates_are_kept_until_anything_in_them_changes() {
        let reducer = Reducer { namespace_labels: vec!["team".into()], ..Reducer::default() };
        let (mut store, evaluator, kept) = (Store::default(), Evaluator::new(Setting::default()), KeptDates::default());
        let feeds = [Kind::Secret, Kind::Namespace].map(|kind| (kind, store.add_feed(kind.into(), State::Synced)));
        let [secrets, namespaces] = feeds;
        let team = |team: &str| json!({"metadata": {"name": "shop", "labels": {"team": team}}});
        let mut last = (Arc::default(), String::new());
        for (step, change, seconds, is_the_same) in [
            ("the first", Some((secrets, secret("a", 1))), 0, false),
            ("time passes", None, 60, true),
            ("a new Secret", Some((secrets, secret("b", 3))), 60, false),
            ("a renewal", Some((secrets, secret("a", 2))), 60, false),
            ("a label", Some((namespaces, team("red"))), 60, false),
            ("another label", Some((namespaces, team("blue"))), 60, false),
            ("more time passes", None, YEAR, true),
            ("a finding takes the room of a certificate", None, 2 * YEAR + 1, false),
            (
                "an emptied Secret",
                Some((secrets, json!({"metadata": secret("a", 2)["metadata"]}))),
                2 * YEAR + 1,
                false,
            ),
        ] {
            if let Some(((kind, feed), json)) = change {
                let resource = RESOURCES.iter().find(|resource| resource.kind == kind).unwrap();
                let reduced = reducer.reduce(resource, json.to_string().as_bytes());
                store.apply(feed, &reduced.id, reduced.object);
            }
            let evaluations = [evaluator.evaluate(|| store.clone(), Time::from_unix(seconds))];
            let series = Series::new(&evaluations, Options { namespace_series_limit: 6, is_compatible: false }, None);
            let (dates, mut packed, mut plain) = (kept.of(&series).unwrap(), Vec::new(), Vec::new());
            dates.write_with(&mut packed, |_| Ok(())).unwrap();
            series.write_dates(&mut plain).unwrap();
            let text = io::read_to_string(GzDecoder::new(&packed[..])).unwrap();
            assert_eq!(text.as_bytes(), plain, "{step}");
            assert_eq!((Arc::ptr_eq(&dates, &last.0), text == last.1), (is_the_same, is_the_same), "{step}");
            last = (dates, text);
        }
    }
}
