//! Times and durations as whole seconds. Certificates reach the year 9999, which most time types do not.

use time::{OffsetDateTime, format_description::well_known::Rfc3339};

/// Seconds since the Unix epoch.
pub type Time = i64;
pub type Seconds = i64;

pub const MINUTE: Seconds = 60;
pub const HOUR: Seconds = 60 * MINUTE;
pub const DAY: Seconds = 24 * HOUR;
pub const YEAR: Seconds = 365 * DAY;

/// The one reading of the wall clock. Pure code is handed its time.
pub fn now() -> Time {
    OffsetDateTime::now_utc().unix_timestamp()
}

pub fn parse_time(text: &str) -> Result<Time, &'static str> {
    OffsetDateTime::parse(text.trim(), &Rfc3339)
        .map(OffsetDateTime::unix_timestamp)
        .map_err(|_| "write an RFC 3339 time with its zone, such as 2027-03-01T00:00:00Z")
}

pub fn parse_duration(text: &str) -> Result<Seconds, &'static str> {
    let duration = humantime::parse_duration(text.trim())
        .map_err(|_| "write a number and a unit (s, m, h, d or w), such as 90m, 30d or 1h30m")?;
    match Seconds::try_from(duration.as_secs()) {
        Ok(_) if duration.subsec_nanos() > 0 => Err("write a whole number of seconds"),
        Ok(seconds) if seconds <= 100 * YEAR => Ok(seconds),
        _ => Err("write a duration of at most 100 years"),
    }
}

/// RFC 3339 in UTC, or nothing for a time outside the years 0 to 9999.
pub fn stamp(time: Time) -> String {
    OffsetDateTime::from_unix_timestamp(time).ok().and_then(|it| it.format(&Rfc3339).ok()).unwrap_or_default()
}

/// The day alone, as in `2027-03-01`.
pub fn date(time: Time) -> String {
    stamp(time).chars().take(10).collect()
}

/// A length of time as a person would say it, rounded down.
pub fn span(seconds: Seconds) -> String {
    let seconds = seconds.saturating_abs();
    let (unit, name) = [(YEAR, "year"), (DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")]
        .into_iter()
        .find(|(unit, _)| seconds >= 2 * unit)
        .unwrap_or((1, "second"));
    crate::text::count(seconds / unit, name)
}

/// `9 days ago` or `in 9 days`.
pub fn relative(time: Time, now: Time) -> String {
    if time <= now { format!("{} ago", span(now - time)) } else { format!("in {}", span(time - now)) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn durations_need_a_unit_and_have_a_ceiling() {
        for (text, seconds) in [("30d", 30 * DAY), (" 1h30m ", 90 * MINUTE), ("360h0m0s", 15 * DAY), ("2w", 14 * DAY)] {
            assert_eq!(parse_duration(text), Ok(seconds));
        }
        for text in ["30", "", "-1d", "30x", "500ms", "101years"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_keep_their_zone() {
        assert_eq!(parse_time("1970-01-01T02:00:00.5+02:00"), Ok(0));
        assert!(parse_time("2027-03-01").is_err());
        assert_eq!(stamp(253_402_300_799), "9999-12-31T23:59:59Z");
    }

    #[test]
    fn spans_read_naturally() {
        assert_eq!(relative(0, 9 * DAY + HOUR), "9 days ago");
        assert_eq!(relative(36 * HOUR, 0), "in 36 hours");
        assert_eq!(span(1), "1 second");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]
        #[test]
        fn a_stamp_parses_back(time in 0..=253_402_300_799_i64) {
            prop_assert_eq!(parse_time(&stamp(time)), Ok(time));
        }
    }
}
