//! What the black-box tests share: certificates, Kubernetes objects, and a runner for the real binary.
//!
//! Times are Unix seconds, and most tests judge at [`NOW`].

// Each test crate uses its own part of this module.
#![allow(dead_code)]

pub mod cert;
pub mod objects;
pub mod run;
pub mod samples;

use time::{OffsetDateTime, format_description::well_known::Rfc3339};

pub const MINUTE: i64 = 60;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;
pub const YEAR: i64 = 365 * DAY;

/// 2030-01-01T00:00:00Z.
pub const NOW: i64 = 1_893_456_000;

pub fn datetime(at: i64) -> OffsetDateTime {
    OffsetDateTime::from_unix_timestamp(at).unwrap()
}

pub fn rfc3339(at: i64) -> String {
    datetime(at).format(&Rfc3339).unwrap()
}
