//! Kubeconfigs, in Secrets, ConfigMaps and files.

use serde_json::{Value, json};

use crate::{fixtures::*, scratch::Scratch};

fn trusting(pem: &str) -> Value {
    json!({"certificate-authority-data": encoded(pem)})
}

fn presenting(pem: &str) -> Value {
    json!({"client-certificate-data": encoded(pem), "client-key-data": encoded(WEB.key_pem())})
}

fn admin() -> Value {
    kubeconfig(trusting(&CA.pem()), &[("admin", presenting(&WEB.pem()))])
}

fn admin_after(user: Value) -> String {
    yaml(&kubeconfig(trusting(&CA.pem()), &[("other", user), ("admin", presenting(&WEB.pem()))]))
}

fn is_read_everywhere(config: String) {
    let objects = list(&[secret("shop/holder", "value", &config), configmap("shop/map", "k", &config)]);
    let scratch = Scratch::new().file("saved", objects.to_string()).file("admin.conf", config);
    scratch.check(&["--from", "saved", "--file", "admin.conf"]).assert_healthy(&[
        (&WEB, "holder", "value/users/admin"),
        (&CA, "holder", "value/clusters/prod"),
        (&WEB, "map", "k/users/admin"),
        (&CA, "map", "k/clusters/prod"),
        (&WEB, "admin.conf", "users/admin"),
        (&CA, "admin.conf", "clusters/prod"),
    ]);
}

/// Every key in quotes, as Terraform's `yamlencode` writes.
fn quoted_keys(text: &str) -> String {
    let quote = |line: &str| {
        let (key, value) = line.split_once(':').unwrap();
        let name = key.trim_start_matches([' ', '-']);
        format!("{}\"{name}\":{value}\n", &key[..key.len() - name.len()])
    };
    text.lines().map(quote).collect()
}

cases!(forms, is_read_everywhere, {
    as_yaml: yaml(&admin()),
    as_json: format!("{:#}", admin()),
    from_notepad: format!("\u{feff}{}", crlf(&yaml(&admin()))),
    after_a_comment_and_a_marker: format!("# managed by hand\n---\n{}", yaml(&admin())),
    after_a_directive: format!("%YAML 1.1\n---\n{}", yaml(&admin())),
    before_a_last_marker: yaml(&admin()) + "---\n",
    with_quoted_keys: quoted_keys(&yaml(&admin())),
    with_extensions_first: format!("extensions: []\n{}", yaml(&admin())),
    with_no_kind: yaml(&admin().without("/kind").without("/apiVersion")),
    with_null_contexts: yaml(&admin().set("/contexts", Value::Null)),
    after_a_user_with_a_token: admin_after(json!({"token": "t"})),
    after_a_user_with_a_plugin: admin_after(json!({"exec": {"command": "false", "env": null}})),
    after_an_empty_user: admin_after(json!({})),
    after_a_null_user: admin_after(Value::Null),
    after_a_user_as_config_view_shows_it: admin_after(json!({"client-certificate-data": "DATA+OMITTED"})),
    with_inline_data_over_a_file: yaml(&kubeconfig(
        trusting(&CA.pem()).set("/certificate-authority", "gone.crt"),
        &[("admin", presenting(&WEB.pem()))],
    )),
});

#[test]
fn an_entry_may_hold_a_chain_or_a_bundle() {
    let next = Cert::root("next", NOW - DAY..NOW + 9 * YEAR);
    let config = kubeconfig(trusting(&bundle([&*CA, &next])), &[("admin", presenting(&bundle([&*WEB, &*CA])))]);
    let (user, cluster) = ("k/users/admin", "k/clusters/prod");
    let held = [(&*WEB, "holder", user), (&CA, "holder", user), (&CA, "holder", cluster), (&next, "holder", cluster)];
    in_secret("k", yaml(&config)).assert_healthy(&held);
}

#[test]
fn users_of_one_name_or_one_certificate_repeat_no_series() {
    let users = [("a", &WEB), ("a", &WEB), ("a", &API), ("system:admin/api:6443", &WEB)];
    let config = kubeconfig(json!({}), &users.map(|(name, cert)| (name, presenting(&cert.pem()))));
    let samples = metrics(&[secret("shop/holder", "k", yaml(&config))], NOW, &[]);
    let count = |key| samples.select(NOT_AFTER, &[("key", key)]).len();
    assert_eq!((count("k/users/a"), count("k/users/system:admin/api:6443")), (2, 1));
}

#[test]
fn a_broken_entry_is_named_and_hides_no_other() {
    let report = in_secret("k", admin_after(presenting(&API.pem()[..150])));
    report.assert_held(&[(&WEB, "holder", "k/users/admin"), (&CA, "holder", "k/clusters/prod")]);
    report.unreadable("warning", "holder", "k/users/other");
}

#[test]
fn a_corrupt_kubeconfig_is_one_finding() {
    assert_says(in_secret("k", yaml(&admin()) + "contexts: [\n").unreadable("warning", "holder", "k"), "kubeconfig");
}

#[test]
fn a_file_refers_to_files_from_its_own_folder() {
    let scratch = Scratch::new().file("pki/ca.crt", CA.pem()).file("home/web.pem", WEB.key_pem() + &WEB.pem());
    let cluster = json!({"certificate-authority": scratch.path("pki/ca.crt")});
    let users = [("near", "./web.pem"), ("far", "../home/web.pem"), ("lost", "gone.pem")];
    let config = kubeconfig(cluster, &users.map(|(name, path)| (name, json!({"client-certificate": path}))));
    let report = scratch.file("home/k", yaml(&config)).files("home/k");
    report.assert_held(&[
        (&CA, "home/k", "clusters/prod"),
        (&WEB, "home/k", "users/near"),
        (&WEB, "home/k", "users/far"),
    ]);
    report.unreadable("warning", "home/k", "users/lost");
}

#[test]
fn a_file_that_refers_to_itself_or_a_pipe_is_unreadable_and_no_hang() {
    for path in ["k", "pipe"] {
        let config = yaml(&kubeconfig(json!({"certificate-authority": path}), &[]));
        Scratch::new().fifo("pipe").file("k", config).files("k").unreadable("warning", "k", "clusters/prod");
    }
}

#[test]
fn an_object_cannot_make_it_read_a_file_or_run_a_plugin() {
    let scratch = Scratch::new().file("ca.crt", CA.pem());
    let plugin = json!({"exec": {"command": "/bin/sh", "args": ["-c", ": > ran"]}});
    let users = [("plugin", plugin), ("admin", presenting(&WEB.pem()))];
    let config = kubeconfig(json!({"certificate-authority": scratch.path("ca.crt")}), &users);
    let scratch = scratch.file("saved", secret("shop/holder", "k", yaml(&config)).to_string());
    scratch.dump("saved").assert_healthy(&[(&WEB, "holder", "k/users/admin")]);
    assert!(!scratch.path("ran").exists());
}
