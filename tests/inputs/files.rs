//! `--file`: files, folders and globs.

use std::{ffi::OsStr, fs, os::unix::ffi::OsStrExt, os::unix::net::UnixListener};

use crate::{fixtures::*, scratch::Scratch, support::rfc3339};

fn pki() -> Scratch {
    Scratch::new()
        .file("pki/ca.crt", CA.pem())
        .file("pki/ca.key", CA.key_pem())
        .file("pki/web.pem", WEB.pem())
        .file("pki/etcd/api.crt", API.pem())
}

fn in_pki(names: &[&'static str]) -> Vec<Held<'static>> {
    let all = [(&*CA, "pki/ca.crt", ""), (&*WEB, "pki/web.pem", ""), (&*API, "pki/etcd/api.crt", "")];
    all.into_iter().filter(|(cert, ..)| names.contains(&&*cert.name)).collect()
}

fn finds((path, names): (&str, &[&'static str])) {
    pki().files(path).assert_healthy(&in_pki(names));
}

cases!(paths, finds, {
    a_file: ("pki/web.pem", &["web"]),
    a_folder: ("pki", &["ca", "web", "api"]),
    a_folder_with_a_slash: ("pki/", &["ca", "web", "api"]),
    a_star_stays_in_its_folder: ("pki/*.crt", &["ca"]),
    a_star_for_a_folder: ("pki/*/api.crt", &["api"]),
    two_stars: ("**/*.crt", &["ca", "api"]),
    alternatives: ("pki/*.{crt,pem}", &["ca", "web"]),
    a_glob_that_matches_a_key_too: ("pki/ca.*", &["ca"]),
    a_glob_that_matches_a_folder: ("pki/et?d", &["api"]),
});

fn fails_and_hides_nothing((path, reason): (&str, &str)) {
    let scratch = pki().fifo("pipe").link("dangling", "gone").link("loop", "loop").file("empty", "");
    fs::File::create(scratch.path("huge")).unwrap().set_len(1 << 30).unwrap();
    let report = scratch.check(&["--no-cluster", "--file", path, "--file", "pki/web.pem"]);
    report.assert_held(&in_pki(&["web"]));
    assert_says(report.failure("files", path), reason);
}

cases!(named, fails_and_hides_nothing, {
    missing: ("pki/gone.crt", "No such file"),
    a_dangling_link: ("dangling", "No such file"),
    a_link_to_itself: ("loop", "links"),
    a_glob_with_no_match: ("pki/*.cer", "matches no file"),
    a_malformed_glob: ("pki/[ab", "unclosed"),
    a_key: ("pki/ca.key", "no certificate"),
    empty: ("empty", "no certificate"),
    a_pipe: ("pipe", "not a regular file"),
    a_device: ("/dev/zero", "not a regular file"),
    oversized: ("huge", "8 MiB"),
});

#[test]
fn a_glob_in_a_missing_folder_names_the_folder() {
    assert_says(pki().files("gone/*.crt").failure("files", "gone"), "No such file");
}

#[test]
fn kubeadms_folder_of_expired_certificates_is_retired() {
    let old = CA.issue("old", NOW - YEAR..NOW - DAY);
    let (backup, current) = ("kubernetes/pki/expired/web.crt", "kubernetes/pki/web.crt");
    let scratch = Scratch::new().file(backup, old.pem()).file(current, WEB.pem());
    scratch.files("kubernetes").assert_healthy(&[(&old, backup, ""), (&WEB, current, "")]);
    scratch.files(backup).assert_findings(&[("CertificateExpired", "critical", backup)]);
}

#[test]
fn a_folder_may_hold_anything_else() {
    let scratch = (pki().fifo("pki/pipe.crt").file("pki/empty.crt", "").file("pki/ca.srl", "01\n"))
        .link("pki/dangling.crt", "gone")
        .link("pki/self", "self")
        .link("pki/etcd/up", "..")
        .link("pki/same", "etcd");
    let _socket = UnixListener::bind(scratch.path("pki/socket")).unwrap();
    fs::File::create(scratch.path("pki/huge.db")).unwrap().set_len(1 << 30).unwrap();
    scratch.files("pki").assert_healthy(&in_pki(&["ca", "web", "api"]));
}

#[test]
fn a_broken_file_in_a_folder_is_named() {
    let report = pki().file("pki/cut.crt", &WEB.pem()[..150]).files("pki");
    report.assert_held(&in_pki(&["ca", "web", "api"]));
    report.unreadable("warning", "pki/cut.crt", "");
}

#[test]
fn a_chain_in_reverse_is_judged_by_its_leaf() {
    let old = CA.issue("old", NOW - YEAR..NOW - DAY);
    let report = Scratch::new().file("chain", bundle([&*CA, &old])).files("chain");
    report.assert_findings(&[("CertificateExpired", "critical", "chain")]);
    assert_says(text(report.finding("CertificateExpired", "chain"), "message"), "old expired");
}

#[test]
fn a_folder_with_no_certificate_is_not_healthy() {
    assert_eq!(Scratch::new().file("pki/ca.key", CA.key_pem()).files("pki").status, 3);
}

#[test]
fn paths_that_overlap_give_one_holder() {
    let report = pki().check(&["--no-cluster", "--file", "pki", "--file", "pki/*.crt", "--file", "pki/./ca.crt"]);
    report.assert_healthy(&in_pki(&["ca", "web", "api"]));
}

#[test]
fn a_name_may_look_like_a_glob_or_not_be_utf_8() {
    let scratch = Scratch::new().file("odd/*.shop [1], new.crt", WEB.pem());
    fs::write(scratch.path("odd/x").with_file_name(OsStr::from_bytes(b"Zo\xeb")), API.pem()).unwrap();
    let starred = (&*WEB, "odd/*.shop [1], new.crt", "");
    scratch.files(starred.1).assert_healthy(&[starred]);
    scratch.files("odd").assert_healthy(&[starred, (&API, "odd/Zo\u{fffd}", "")]);
}

#[test]
fn a_secret_volume_is_read_once_and_by_its_lasting_names() {
    let volume = Scratch::new()
        .file("tls/..2029_12_01/tls.crt", API.pem())
        .file("tls/..2029_12_30/tls.crt", WEB.pem())
        .file("tls/..2029_12_30/trust/ca.crt", CA.pem())
        .link("tls/..data", "..2029_12_30")
        .link("tls/tls.crt", "..data/tls.crt")
        .link("tls/trust", "..data/trust");
    for path in ["tls", "tls/*", "tls/**/*.crt"] {
        volume.files(path).assert_healthy(&[(&WEB, "tls/tls.crt", ""), (&CA, "tls/trust/ca.crt", "")]);
    }
}

#[test]
fn the_kubelets_dated_files_are_retired_beside_their_current_link() {
    let (old, new) = ("pki/kubelet-client-2029-01-01-00-00-00.pem", "pki/kubelet-client-2029-12-30-00-00-00.pem");
    let expired = CA.issue("system:node:a", NOW - YEAR..NOW - DAY);
    let scratch = Scratch::new().file(old, expired.pem()).file(new, WEB.pem() + &WEB.key_pem());
    scratch.files("pki").assert_findings(&[("CertificateExpired", "critical", old)]);

    let current = "pki/kubelet-client-current.pem";
    let scratch = scratch.link(current, &new[4..]);
    scratch.files("pki").assert_healthy(&[(&expired, old, ""), (&WEB, new, ""), (&WEB, current, "")]);
    let output = scratch.run(&["check", "-o", "prometheus", "--no-cluster", "--file", "pki", "--at", &rfc3339(NOW)]);
    assert_eq!(output.samples().one(NOT_AFTER, &[]).label("object_name"), current);
}

#[test]
fn a_kubeconfig_with_only_a_token_is_not_a_failure() {
    let config = "apiVersion: v1\nkind: Config\nclusters:\n- cluster: {server: a}\nusers:\n- user: {token: t}\n";
    let report = pki().file("config", config).check(&["--no-cluster", "--file", "config", "--file", "pki/web.pem"]);
    report.assert_healthy(&in_pki(&["web"]));
}
