//! No key, token or password reaches any output, whether its input is whole or broken.

use serde_json::json;

use crate::{
    fixtures::*,
    scratch::Scratch,
    support::{rfc3339, run::finish},
};

const TOKEN: &str = "sha256~swordfish-swordfish";

const OUTPUTS: [&[&str]; 9] = [
    &["check", "--all"],
    &["check", "-o", "json", "--log-format", "json"],
    &["check", "-o", "prometheus"],
    &["check", "-o", "html"],
    &["list"],
    &["list", "-o", "json"],
    &["list", "-o", "csv"],
    &["plan", "--shutdown", "900d"],
    &["plan", "--shutdown", "900d", "-o", "json"],
];

/// Each output must name `seen`, which shows that the input was read.
fn assert_discreet(scratch: &Scratch, sources: &[&str], seen: &str) {
    let key = WEB.key_pem();
    // The second line holds the end of the private number.
    let secrets = ["swordfish", &encoded(TOKEN)[..24], key.lines().nth(2).unwrap(), &encoded(&key)[100..140]];
    for args in OUTPUTS {
        let mut command = scratch.command();
        command.args(args).args(sources).args(["--at", &rfc3339(NOW)]).env("RUST_LOG", "trace");
        let output = finish(&mut command, b"");
        let said = output.stdout + &output.stderr;
        assert_says(&said, seen);
        for secret in secrets {
            assert!(!said.contains(secret), "{args:?} shows {secret}:\n{said}");
        }
    }
}

fn config() -> String {
    let user = json!({
        "client-certificate-data": encoded(WEB.pem()), "client-key-data": encoded(WEB.key_pem()),
        "token": TOKEN, "password": TOKEN,
    });
    yaml(&kubeconfig(json!({}), &[("admin", user)]))
}

#[test]
fn objects_and_files() {
    let holder = (tls("shop/holder", &WEB).data("token", TOKEN).data("kubeconfig", config()))
        .data("store", pkcs12(TOKEN))
        .data("locked", pkcs12("swordfish"))
        .data("corrupt", format!("{}contexts: [{TOKEN}\n", config()))
        .data("mislabelled", WEB.key_pem().replace("PRIVATE KEY", "CERTIFICATE"))
        .annotate("rollwatch/pkcs12-password-key", "token");
    let applied = holder.to_string();
    let route = object("route.openshift.io/v1", "Route", "shop/route")
        .set("/spec/tls", json!({"certificate": WEB.pem() + &WEB.key_pem(), "key": WEB.key_pem()}));
    let objects = [
        holder.annotate("kubectl.kubernetes.io/last-applied-configuration", &applied),
        route,
        object("v1", "Secret", "shop/misshapen").set("/data", TOKEN),
    ];
    let scratch = (Scratch::new().file("saved", yaml(&list(&objects))).file("password", TOKEN))
        .file("pki/both.pem", WEB.key_pem() + &WEB.pem())
        .file("pki/kubeconfig", config())
        .file("pki/store", pkcs12(TOKEN));
    assert_discreet(&scratch, &["--from", "saved", "--file", "pki", "--pkcs12-password-file", "password"], "holder");
}

fn is_named_and_not_quoted(content: String) {
    assert_discreet(&Scratch::new().file("mistaken", content), &["--from", "mistaken"], "mistaken");
}

cases!(broken_dumps, is_named_and_not_quoted, {
    cut_json: format!(r#"{{"kind": "Secret", "data": {{"token": "{}"#, encoded(TOKEN)),
    bad_yaml: format!("kind: Secret\nstringData:\n  token: {TOKEN}: {TOKEN}\n"),
    an_unknown_alias: format!("kind: Secret\nstringData:\n  token: *{TOKEN}\n"),
    a_described_token: format!("Name:  builder\n\nData\n====\ntoken:  {TOKEN}\n"),
    a_key: WEB.key_pem(),
    a_corrupt_tar: format!("{:<257}ustar{}", TOKEN.repeat(9), TOKEN.repeat(40)),
});

fn is_refused_and_not_quoted(content: String) {
    assert_discreet(&Scratch::new().file("mistaken", content), &["--kubeconfig", "mistaken"], "mistaken");
}

cases!(its_own_kubeconfig, is_refused_and_not_quoted, {
    bad_yaml: config().replace("token: ", "token: ["),
    of_the_wrong_shape: format!("kind: Config\nusers: {TOKEN}\n"),
    a_token_file_instead: TOKEN.into(),
    with_no_context: config(),
});
