//! `--file-root`: a host's files under a mount, which no path may leave.

use serde_json::json;

use crate::{fixtures::*, scratch::Scratch};

/// `outside.crt` is beside the root, and must never be seen.
fn host() -> Scratch {
    Scratch::new().file("host/var/pki/web.pem", WEB.pem()).file("outside.crt", API.pem())
}

fn read(scratch: &Scratch, path: &str) -> Report {
    scratch.check(&["--no-cluster", "--file-root", "host", "--file", path])
}

#[test]
fn labels_show_the_hosts_own_path() {
    for path in ["/var/pki/web.pem", "var/pki/web.pem", "/var", "/", "/var/*/*.pem"] {
        read(&host(), path).assert_healthy(&[(&WEB, "/var/pki/web.pem", "")]);
    }
}

fn resolves_inside(target: &str) {
    let scratch = host().link("host/etc/pki", "/var/pki").link("host/etc/current.pem", target);
    read(&scratch, "/etc/current.pem").assert_healthy(&[(&WEB, "/etc/current.pem", "")]);
}

cases!(links, resolves_inside, {
    absolute: "/var/pki/web.pem",
    relative: "../var/pki/web.pem",
    through_a_linked_folder: "pki/web.pem",
    up_from_a_linked_folder: "pki/../pki/web.pem",
    above_the_top: "../../../../var/pki/web.pem",
});

#[test]
fn a_kubeconfigs_references_resolve_inside() {
    let users = [("absolute", "/var/pki/current.pem"), ("relative", "../var/pki/web.pem")];
    let users = users.map(|(name, path)| (name, json!({"client-certificate": path})));
    let config = kubeconfig(json!({"certificate-authority": "ca.crt"}), &users);
    let scratch = (host().file("host/etc/k", yaml(&config)).file("host/etc/ca.crt", CA.pem()))
        .link("host/var/pki/current.pem", "/var/pki/web.pem");
    read(&scratch, "/etc/k").assert_healthy(&[
        (&WEB, "/etc/k", "users/absolute"),
        (&WEB, "/etc/k", "users/relative"),
        (&CA, "/etc/k", "clusters/prod"),
    ]);
}

#[test]
fn no_path_link_or_reference_leads_out() {
    let scratch = host();
    let outside = scratch.path("outside.crt").display().to_string();
    let scratch = (scratch.link("host/absolute", &outside).link("host/relative", "../outside.crt"))
        .link("host/up", "..")
        .link("host/var/top", "/");
    let ways = ["/../outside.crt", "/absolute", "/relative", "/up/outside.crt", "/var/top/../outside.crt", &outside];
    for path in ways.into_iter().chain(["/../*.crt", "/up/*.crt"]) {
        let report = read(&scratch, path);
        report.assert_held(&[]);
        report.failure("files", path);
    }
    read(&scratch, "/").assert_healthy(&[(&WEB, "/var/pki/web.pem", "")]);

    ways.into_iter().fold(scratch, |scratch, path| {
        let scratch = scratch.file("host/k", yaml(&kubeconfig(json!({"certificate-authority": path}), &[])));
        let report = read(&scratch, "/k");
        report.assert_held(&[]);
        report.unreadable("warning", "/k", "clusters/prod");
        scratch
    });
}

#[test]
fn links_in_a_circle_fail_when_named_and_are_passed_over_in_a_folder() {
    let scratch = host().link("host/var/a", "/var/b").link("host/var/b", "/var/a");
    assert_says(read(&scratch, "/var/a").failure("files", "/var/a"), "links");
    read(&scratch, "/var").assert_healthy(&[(&WEB, "/var/pki/web.pem", "")]);
}

#[test]
fn a_root_that_is_not_mounted_is_a_failure() {
    read(&Scratch::new(), "/var/pki").failure("files", "/var/pki");
}

#[test]
fn a_static_pods_kubeconfig_may_refer_to_paths_of_its_own_container() {
    let path = "host/etc/kubernetes/static-pod-resources/kube-apiserver-certs/configmaps/node-kubeconfig/kubeconfig";
    let config = kubeconfig(json!({"certificate-authority": "/etc/kubernetes/static-pod-certs/ca.crt"}), &[]);
    read(&host().file(path, yaml(&config)), "/").assert_healthy(&[(&WEB, "/var/pki/web.pem", "")]);
}
