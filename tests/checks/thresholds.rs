//! Moving the expiry thresholds, for all certificates or for one.

use crate::prelude::*;

#[test]
fn the_options_move_the_days_and_keep_the_share() {
    let mut table = Table::of("CertificateExpiring", "web");
    table.options(&["--warn-before", "60d", "--critical-before", "2w"]);
    for (remaining, level) in [(60 * DAY, None), (60 * DAY - 1, WARNING), (14 * DAY, WARNING), (14 * DAY - 1, CRITICAL)]
    {
        table.row(remaining, &[yearly("shop/web", remaining)], level);
    }
    table.row("a fifth of 30 days left", &[tls("shop/web", &Cert::leaf("web", left(6 * DAY, 30 * DAY)))], None);
    table.options(&["--warn-before", "2d", "--critical-before", "12h"]);
    for (remaining, level) in [(2 * DAY, None), (2 * DAY - 1, WARNING), (12 * HOUR - 1, CRITICAL)] {
        table.row(remaining, &[yearly("shop/web", remaining)], level);
    }
}

#[test]
fn the_annotation_is_absolute_and_for_its_object_alone() {
    let annotated = |remaining, lifetime, lead| {
        let cert = Cert::leaf("web", left(remaining, lifetime));
        [tls("shop/web", &cert).annotate("rollwatch/warn-before", lead), yearly("shop/other", 31 * DAY)]
    };
    let mut table = Table::of("CertificateExpiring", "web");
    table.row("at the lead", &annotated(60 * DAY, 90 * DAY, "60d"), None);
    table.row("with two thirds left", &annotated(60 * DAY - 1, 90 * DAY, "60d"), WARNING);
    table.row("a shorter lead", &annotated(10 * DAY, YEAR, "10d"), None);
    table.row("within the shorter lead", &annotated(10 * DAY - 1, YEAR, "10d"), WARNING);
    table.row("critical as ever", &annotated(7 * DAY - 1, YEAR, "60d"), CRITICAL);
    table.all("expired as ever", &annotated(-1, YEAR, "0s"), &[("CertificateExpired", "critical", "web")]);
}

#[test]
fn the_annotation_also_times_a_bundles_members() {
    let members = [&lasting_root("lasting"), &Cert::root("corp", left(80 * DAY, 5 * YEAR))];
    let annotated = |lead| [ca_bundle("shop/cas", &members).annotate("rollwatch/warn-before", lead)];
    let mut table = Table::of("BundleMemberExpiring", "cas");
    table.row("80 days", &annotated("80d"), None);
    table.row("81 days", &annotated("81d"), WARNING);
}

#[test]
fn a_variable_sets_an_option_and_a_flag_wins_over_it() {
    let input = list(&[yearly("shop/web", 50 * DAY)]).to_string();
    for (flags, status) in [(&[][..], 1), (&["--warn-before", "40d"], 0)] {
        let mut check = command();
        check.args(["check", "--from", "-", "--at", &rfc3339(NOW)]).args(flags).env("ROLLWATCH_WARN_BEFORE", "60d");
        assert_eq!(finish(&mut check, input.as_bytes()).status, status, "{flags:?}");
    }
}
