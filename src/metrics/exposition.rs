//! Prometheus's text format. It is written here because a library's encoder, which looks at each label by itself, took
//! a fifth of a scrape, and lets control characters through to a terminal.

use std::{
    fmt::Debug,
    io::{self, Write},
};

use super::catalogue::Metric;
use crate::base::text::is_hidden;

pub const CONTENT_TYPE: &str = "text/plain; version=0.0.4; charset=utf-8";

/// A sample's value. It is written in its `Debug` form, in which a float keeps its decimal point.
pub trait Number: Debug {}
impl Number for i32 {}
impl Number for i64 {}
impl Number for u32 {}
impl Number for u64 {}
impl Number for usize {}
impl Number for f64 {}

pub struct Exposition<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
}

impl<'a> Exposition<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, line: Vec::new() }
    }

    pub fn describe(&mut self, Metric { name, help, kind, .. }: &Metric) -> io::Result<()> {
        writeln!(self.out, "# HELP {name} {help}\n# TYPE {name} {kind}")
    }

    pub fn sample(&mut self, name: &str, labels: &[(&str, &str)], value: &dyn Number) -> io::Result<()> {
        self.start_line(name, labels, |line, text| line.extend_from_slice(text.as_bytes()));
        // Hardly any line needs an escape, and one look at the whole of it tells.
        if !is_plain(&self.line, 2 * labels.len()) {
            self.start_line(name, labels, escape);
        }
        writeln!(self.line, " {value:?}")?;
        self.out.write_all(&self.line)
    }

    fn start_line(&mut self, name: &str, labels: &[(&str, &str)], write_value: impl Fn(&mut Vec<u8>, &str)) {
        let line = &mut self.line;
        line.clear();
        line.extend_from_slice(name.as_bytes());
        for (position, (name, value)) in labels.iter().enumerate() {
            line.push(if position == 0 { b'{' } else { b',' });
            line.extend_from_slice(name.as_bytes());
            line.extend_from_slice(b"=\"");
            write_value(line, value);
            line.push(b'"');
        }
        if !labels.is_empty() {
            line.push(b'}');
        }
    }
}

fn is_plain(line: &[u8], quotes: usize) -> bool {
    // Without an early exit, the compiler tests many bytes at once.
    line.iter().fold(true, |is_plain, &byte| is_plain & matches!(byte, b' '..=b'~') & (byte != b'\\'))
        && memchr::memchr_iter(b'"', line).count() == quotes
}

fn escape(line: &mut Vec<u8>, text: &str) {
    for letter in text.chars() {
        match letter {
            '\\' | '"' | '\n' => line.extend(letter.escape_default().map(|ascii| ascii as u8)),
            // The format has no escape for these, so the label itself gets their spelling.
            _ if is_hidden(letter) => line.extend(format!("\\{}", letter.escape_default()).bytes()),
            _ => line.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}

#[cfg(test)]
mod tests {
    use prometheus_client::{
        encoding::prometheus_text,
        metrics::{family::Family, gauge::Gauge},
        registry::Registry,
    };
    use proptest::prelude::*;

    use super::*;
    use crate::{
        base::text::printable,
        metrics::catalogue::{ALL, MetricType},
        testing::seeded,
    };

    fn by_the_library(labels: Vec<(&'static str, String)>, value: i64) -> String {
        let (mut registry, family, mut text) = (Registry::default(), Family::<_, Gauge>::default(), String::new());
        family.get_or_create(&labels).set(value);
        registry.register("name", "Help", family);
        prometheus_text::encode(&mut text, &registry).unwrap();
        text
    }

    #[test]
    fn no_help_needs_an_escape() {
        assert!(ALL.iter().all(|metric| !metric.help.contains(['\\', '\n'])));
    }

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn it_is_what_prometheus_client_writes_once_hidden_characters_are_spelled_out(
            values in prop::collection::vec("[a-z]{0,40}[\"\\\\\n\t\r\u{1b}\u{7f}\u{9b}\u{202e}é,={}]{0,2}", 0..4),
            value: i64,
        ) {
            let labels: Vec<_> = ["a", "b", "c"].into_iter().zip(values.iter().map(String::as_str)).collect();
            let mut written = Vec::new();
            let mut out = Exposition::new(&mut written);
            out.describe(&Metric { name: "name", kind: MetricType::Gauge, labels: &[], help: "Help." }).unwrap();
            out.sample("name", &labels, &value).unwrap();

            let spelled_out = |text: &str| text.split('\n').map(printable).collect::<Vec<_>>().join("\n");
            let expected = by_the_library(labels.iter().map(|&(name, text)| (name, spelled_out(text))).collect(), value);
            prop_assert_eq!(String::from_utf8(written).unwrap(), expected);
            prop_assert_eq!(CONTENT_TYPE, prometheus_text::CONTENT_TYPE);
        }
    }
}
