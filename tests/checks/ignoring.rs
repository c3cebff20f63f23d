//! Findings that are known and accepted.

use crate::prelude::*;

const EXPIRED: Found = ("CertificateExpired", "critical", "web");

#[test]
fn an_ignored_finding_leaves_the_status_and_the_metrics_but_is_listed() {
    let (objects, options) = ([yearly("shop/web", -DAY)], ["--ignore", "Secret/shop/web"]);
    let report = report(&objects, NOW, &options);
    report.assert_findings(&[]);
    assert_eq!((report.status, report.ignored()), (0, [EXPIRED].into()));
    let samples = metrics(&objects, NOW, &options);
    assert_eq!(samples.value("rollwatch_finding", &[]), None);
    assert_eq!(samples.value("rollwatch_findings", &[("check", "CertificateExpired")]), Some(0));
    assert_eq!(samples.value("rollwatch_ignored_findings", &[]), Some(1));
    assert_eq!(samples.value(NOT_AFTER, &[]), Some(NOW - DAY));
}

#[test]
fn every_part_of_a_pattern_must_match() {
    let objects = [yearly("shop/web", -DAY), worker("a", NEW).daemon("state", "Degraded")];
    let degraded = ("NodeConfigDegraded", "warning", "a");
    let mut table = Table::default();
    for (pattern, left) in [
        ("Secret/sh*/w?b", &[degraded][..]),
        ("*/shop/*", &[degraded]),
        ("Node//a", &[EXPIRED]),
        ("Node/*/a", &[EXPIRED]),
        ("*/*/*", &[]),
        ("ConfigMap/shop/web", &[EXPIRED, degraded]),
        ("Secret/sho/web", &[EXPIRED, degraded]),
        ("Secret/shop/we", &[EXPIRED, degraded]),
        ("Secret//web", &[EXPIRED, degraded]),
    ] {
        table.options(&["--ignore", pattern]).all(pattern, &objects, left);
    }
    table.options(&["--ignore", "Node//a", "--ignore", "Secret/*/*"]).all("repeated", &objects, &[]);
}

#[test]
fn ignore_until_ends_at_its_time() {
    let until = |object: Value, time: &str| [object.annotate("rollwatch/ignore-until", time)];
    let mut table = Table::of("CertificateExpired", "web");
    for (time, level) in [
        ("2030-01-01T00:00:01Z", None),
        ("2030-01-01T00:00:00Z", CRITICAL),
        ("2029-12-31T19:00:01-05:00", None),
        ("2030-01-01T01:59:59+02:00", CRITICAL),
    ] {
        table.row(time, &until(yearly("shop/web", -DAY), time), level);
    }
    for object in [
        yearly("shop/web", -DAY),
        worker("a", NEW).daemon("state", "Degraded"),
        pool("worker", &[], DAY).condition("PinnedImageSetsDegraded", "True", HOUR),
        runtime_config("KubeletConfig", "pods", &[("Failure", "False")]),
        scheduler_lease(HOUR),
    ] {
        let report = report(&until(object, &rfc3339(NOW + DAY)), NOW, &[]);
        assert_eq!((report.status, report.ignored().len()), (0, 1), "{report:#?}");
    }
}

#[test]
fn one_tenants_acceptance_does_not_silence_anothers_identical_bundle() {
    let expired = Cert::root("corp", left(-DAY, YEAR));
    let [first, second] = ["a/first", "b/second"].map(|id| ca_bundle(id, &[&expired]));
    let accepted = first.clone().annotate("rollwatch/ignore-until", &rfc3339(NOW + DAY));
    let mut table = Table::of("CertificateExpired", "second");
    table.row("by annotation", &[accepted, second.clone()], CRITICAL);
    table.options(&["--ignore", "*/a/*"]).row("by option", &[first, second], CRITICAL);
}

#[test]
fn a_malformed_annotation_is_reported_and_silences_nothing() {
    let mut table = Table::default();
    let expected = [("AnnotationMalformed", "info", "web"), ("CertificateExpiring", "warning", "web")];
    for (name, value) in [
        ("rollwatch/ignore-until", "forever"),
        ("rollwatch/ignore-until", "true"),
        ("rollwatch/ignore-until", ""),
        ("rollwatch/ignore-until", "2031-02-30T00:00:00Z"),
        ("rollwatch/warn-before", "soon"),
        ("rollwatch/warn-before", "-5d"),
        ("rollwatch/warn-before", "5"),
        ("rollwatch/warn-before", "99999999999999999999d"),
    ] {
        table.all(format!("{name}={value}"), &[yearly("shop/web", 20 * DAY).annotate(name, value)], &expected);
    }
}

#[test]
fn a_disabled_check_has_no_findings_and_no_count() {
    let objects = [yearly("shop/web", -DAY), yearly("shop/api", 20 * DAY), scheduler_lease(HOUR)];
    let options = ["--disable-check", "CertificateExpired,SchedulerStalled"];
    let report = report(&objects, NOW, &options);
    report.assert_findings(&[("CertificateExpiring", "warning", "api")]);
    assert_eq!((report.status, report.ignored().len()), (1, 0));
    let samples = metrics(&objects, NOW, &options);
    assert_eq!(samples.value("rollwatch_findings", &[("check", "CertificateExpired")]), None);
}

#[test]
fn a_mistaken_option_is_a_usage_error_and_no_verdict() {
    for [option, value] in [
        ["--ignore", "Secret/web"],
        ["--ignore", "Secret/shop/["],
        ["--disable-check", "CertificateExpird"],
        ["--warn-before", "soon"],
        ["--stall-after", "90"],
    ] {
        let output = run_on(&[yearly("shop/web", -DAY)], NOW, &["check", option, value]);
        assert_eq!((output.status, &*output.stdout), (3, ""), "{option} {value}");
        assert_mentions(&output.stderr, &[option]);
    }
}
