//! Reads Prometheus's text format.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub name: String,
    pub labels: BTreeMap<String, String>,
    pub value: f64,
}

impl Sample {
    /// Empty when the label is missing, as in PromQL.
    pub fn label(&self, name: &str) -> &str {
        self.labels.get(name).map_or("", String::as_str)
    }

    fn parse(line: &str) -> Option<Self> {
        let (series, value) = line.rsplit_once(' ')?;
        let (name, mut rest) = series.split_once('{').unwrap_or((series, "}"));
        let mut labels = BTreeMap::new();
        while rest != "}" {
            let (label, quoted) = rest.split_once("=\"")?;
            let (text, after) = unquote(quoted)?;
            assert!(labels.insert(label.into(), text).is_none(), "a label is repeated in {line}");
            rest = after.trim_start_matches(',');
        }
        Some(Self { name: name.into(), labels, value: value.parse().ok()? })
    }
}

/// The text up to the closing quote, and what follows it.
fn unquote(quoted: &str) -> Option<(String, &str)> {
    let (mut text, mut rest) = (String::new(), quoted.chars());
    loop {
        text.push(match rest.next()? {
            '"' => return Some((text, rest.as_str())),
            '\\' => match rest.next()? {
                'n' => '\n',
                escaped @ ('\\' | '"') => escaped,
                _ => return None,
            },
            plain => plain,
        });
    }
}

#[derive(Debug)]
pub struct Samples(pub Vec<Sample>);

impl Samples {
    /// Panics on a malformed line or a repeated series, which would fail a scrape.
    pub fn parse(text: &str) -> Self {
        let lines = text.split('\n').filter(|line| !line.is_empty() && !line.starts_with('#'));
        let all: Vec<_> = lines.map(|line| Sample::parse(line).unwrap_or_else(|| panic!("bad line {line}"))).collect();
        let mut seen = BTreeSet::new();
        for sample in &all {
            assert!(seen.insert((&sample.name, &sample.labels)), "repeated series {sample:?}");
        }
        Self(all)
    }

    /// The samples of a metric that have these labels.
    pub fn select(&self, name: &str, labels: &[(&str, &str)]) -> Vec<&Sample> {
        let has_labels = |sample: &Sample| labels.iter().all(|(label, value)| sample.label(label) == *value);
        self.0.iter().filter(|sample| sample.name == name && has_labels(sample)).collect()
    }

    #[track_caller]
    pub fn one(&self, name: &str, labels: &[(&str, &str)]) -> &Sample {
        match self.select(name, labels)[..] {
            [only] => only,
            _ => panic!("not one {name} with {labels:?} in {:#?}", self.select(name, &[])),
        }
    }

    /// The whole-number value of the one matching sample, or `None` if there is none.
    #[track_caller]
    pub fn value(&self, name: &str, labels: &[(&str, &str)]) -> Option<i64> {
        self.select(name, labels).first()?;
        let value = self.one(name, labels).value;
        assert_eq!(value.fract(), 0.0, "{name} is no whole number");
        Some(value as i64)
    }
}
