//! The certificates of a kubeconfig. Its tokens and keys have no field here, so they are never held.

use std::sync::LazyLock;

use memchr::memmem;
use serde::Deserialize;

use super::{Fault, RawPart, Usage, is_placeholder, pem, unbase64};

#[derive(Deserialize)]
struct Config {
    clusters: Option<Vec<Entry>>,
    users: Option<Vec<Entry>>,
}

#[derive(Deserialize)]
struct Entry {
    name: Option<String>,
    #[serde(rename = "cluster", alias = "user")]
    holder: Option<Holder>,
}

#[derive(Deserialize)]
struct Holder {
    #[serde(rename = "certificate-authority-data", alias = "client-certificate-data")]
    data: Option<String>,
    #[serde(rename = "certificate-authority", alias = "client-certificate")]
    file: Option<String>,
}

pub fn may_be_one(bytes: &[u8]) -> bool {
    // Every value is asked, and for most the first pass is the last.
    static CERTIFICATE: LazyLock<memmem::Finder> = LazyLock::new(|| memmem::Finder::new("certificate"));
    let has = |word: &str| memmem::find(bytes, word.as_bytes()).is_some();
    CERTIFICATE.find(bytes).is_some()
        && (has("certificate-authority") || has("client-certificate"))
        && (has("clusters") || has("users"))
}

/// A script or template that writes a kubeconfig does not parse as one, and is not broken either.
fn claims_to_be_one(text: &str) -> bool {
    const OPENINGS: [&str; 7] =
        ["apiVersion", "kind", "clusters", "users", "contexts", "current-context", "preferences"];
    let mut lines = text.lines().map(|line| line.trim_start_matches(['{', ' ', '"']).trim_end());
    let first = lines.find(|line| !line.is_empty() && !line.starts_with(['#', '-', '%']));
    let has_own_keys =
        ["kind: Config\n", "kind: Config\r", "\"Config\"", "\n- cluster:"].iter().any(|mark| text.contains(mark));
    first.is_some_and(|line| OPENINGS.iter().any(|opening| line.starts_with(opening)))
        && has_own_keys
        && !text.contains("{{")
        && !text.contains("${")
}

/// One that uses tokens and the system's CAs has no certificate, and nothing wrong with it.
pub fn is_whole_kubeconfig(bytes: &[u8]) -> bool {
    let text = crate::base::text::decode(bytes);
    claims_to_be_one(&text) && crate::base::yaml::parse_all::<Config>(&text).is_some()
}

/// Nothing if the text turns out to be some other document.
pub fn read(text: &str) -> Option<Vec<RawPart>> {
    let Some(configs) = crate::base::yaml::parse_all::<Config>(text) else {
        return claims_to_be_one(text).then(|| vec![RawPart::broken(Fault::CorruptKubeconfig)]);
    };
    let groups =
        |config: Config| [("users", Usage::Presented, config.users), ("clusters", Usage::Trusted, config.clusters)];
    let parts = configs.into_iter().flat_map(groups).flat_map(|(group, usage, entries)| {
        entries.into_iter().flatten().filter_map(move |entry| {
            let path = format!("{group}/{}", entry.name.unwrap_or_default());
            Some(RawPart { path, usage, ..entry.holder?.read() })
        })
    });
    Some(parts.collect::<Vec<_>>()).filter(|parts| !parts.is_empty())
}

impl Holder {
    /// Inline data wins over a file, as it does for kubectl.
    fn read(self) -> RawPart {
        let Some(data) = self.data.filter(|data| !data.trim().is_empty()) else {
            return RawPart { file: self.file.filter(|file| !file.is_empty()), ..RawPart::default() };
        };
        let decoded = unbase64(&data).unwrap_or_else(|| data.clone().into_bytes());
        let part = pem::read(&crate::base::text::decode(&decoded));
        if part == RawPart::default() && !is_placeholder(&data) { RawPart::broken(Fault::Malformed) } else { part }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{encoded, leaf};

    fn config(user: &str) -> String {
        format!(
            "# mine\napiVersion: v1\nkind: Config\nclusters:\nusers:\n- name: 7\n  user:\n    token: t\n    {user}\n"
        )
    }

    #[test]
    fn inline_data_wins_over_a_file() {
        let cert = leaf("admin");
        let text = config(&format!("client-certificate: a.crt\n    client-certificate-data: {}", encoded(&cert.pem)));
        assert!(may_be_one(text.as_bytes()));
        let expected =
            RawPart { path: "users/7".into(), usage: Usage::Presented, ders: vec![cert.der], ..RawPart::default() };
        assert_eq!(read(&text), Some(vec![expected]));
    }

    #[test]
    fn redacted_is_not_broken_but_junk_is() {
        for (data, fault) in
            [("DATA+OMITTED", None), ("REDACTED", None), ("''", None), ("anVuaw==", Some(Fault::Malformed))]
        {
            assert_eq!(read(&config(&format!("client-certificate-data: {data}"))).unwrap()[0].fault, fault, "{data}");
        }
    }

    #[test]
    fn only_a_kubeconfig_can_be_a_corrupt_one() {
        let broken = config("client-certificate: [");
        assert_eq!(read(&broken), Some(vec![RawPart::broken(Fault::CorruptKubeconfig)]));
        assert_eq!(read(&format!("#!/bin/sh\ncat <<EOF\n{broken}EOF")), None);
        assert_eq!(read("kind: Other\nusers: 3\nflag: --client-certificate"), None);
    }
}
