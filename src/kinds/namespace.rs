//! Namespaces, read only for `--namespace-label`.

use super::{Facts, Kind};

pub const KIND: Kind =
    Kind { metadata_only: true, ..Kind::new("Namespace", "namespaces", "v1", |_| Ok(Some(Facts::Namespace))) };
