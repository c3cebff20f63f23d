//! A dump that cannot be read is named, fails the check, and hides nothing that can be.

use serde_json::json;

use crate::{
    fixtures::*,
    scratch::{Scratch, saved},
};

fn is_refused_with_advice(content: impl AsRef<[u8]>) {
    let output = Scratch::new().file("saved", content).run(&["check", "--from", "saved"]);
    assert_eq!(output.status, 3);
    let said = (output.stdout + &output.stderr).split_whitespace().collect::<Vec<_>>().join(" ");
    assert_says(&said, "saved");
    assert_says(&said, "-o yaml");
}

cases!(not_objects, is_refused_with_advice, {
    a_table: "NAMESPACE   NAME   TYPE                DATA   AGE\nshop        web    kubernetes.io/tls   2      41d\n",
    a_table_from_powershell: utf16("NAME     CONFIG\r\nworker   rendered-worker-1\r\n", u16::to_le_bytes),
    a_table_from_the_api: json!({"apiVersion": "meta.k8s.io/v1", "kind": "Table", "rows": []}).to_string(),
    a_described_secret: "Name:         web\nNamespace:    shop\n\nData\n====\ntls.crt:  1180 bytes\n",
    a_described_pool: "Name:         worker\nKind:         MachineConfigPool\nSpec:\n  Paused:  false\n",
    names_only: "secret/web\nconfigmap/trust\n",
    an_error_from_kubectl: "error: You must be logged in to the server (Unauthorized)\n",
    a_login_page: "<!doctype html>\n<title>Log in</title>\n",
    other_json: r#"{"tls.crt": "abc"}"#,
    a_certificate: WEB.pem(),
    binary: WEB.der.clone(),
    nothing: "",
});

fn is_placed((content, place): (&str, &str)) {
    let report = saved(content);
    assert_says(report.failure("dump", "saved"), place);
    assert!(!report.json.to_string().contains("c3dvcmRmaXNo"), "{}", report.json);
}

cases!(mistakes, is_placed, {
    cut_json: ("{\"kind\": \"Secret\", \"data\": {\n\"pin\": \"c3dvcmRmaXNo", "line 2, column 20"),
    a_trailing_comma: ("{\"kind\": \"Secret\", \"data\": {\n\"pin\": \"c3dvcmRmaXNo\",}}", "line 2, column 23"),
    an_unclosed_quote: ("kind: Secret\ndata:\n  pin: \"c3dvcmRmaXNo", "line 3, column "),
    an_unknown_alias: ("kind: Secret\ndata:\n  pin: *c3dvcmRmaXNo\n", "line 3, column 8"),
    in_a_later_document: ("kind: Other\n---\n\n---\nkind: Secret\ndata:\n  pin: *c3dvcmRmaXNo\n", "line 7, column 8"),
});

fn hides_nothing(content: String) {
    let report = saved(content);
    report.assert_held(&both());
    assert_says(report.failure("dump", "saved"), "line ");
}

cases!(one_broken_document, hides_nothing, {
    between_yaml: format!("{}---\nkind: Secret\ndata: [\n---\n{}", yaml(&web()), yaml(&trust())),
    first_of_all: format!("kind: Secret\ndata: \"open\n---\n{}", listing()),
    between_json_lines: format!("{}\n{{\"kind\": Secret}}\n{}\n", web(), trust()),
    an_error_after_json: format!("{}\nError from server (Forbidden): nodes is forbidden\n", list(&[web(), trust()])),
    an_error_after_yaml: listing() + "Error from server (Forbidden): nodes is forbidden: User cannot list\n",
});

#[test]
fn a_list_cut_anywhere_never_passes_for_whole() {
    for whole in [listing(), format!("{:#}", list(&[web(), trust()]))] {
        for length in (40..whole.rfind("List").unwrap()).step_by(97) {
            let report = saved(&whole[..length]);
            assert_eq!(report.source_state("dump"), "failed", "cut at {length}");
            assert_says(text(report.finding("SourceUnavailable", "dump"), "message"), "cut short");
        }
    }
}

#[test]
fn a_list_cut_between_items_keeps_those_before() {
    let whole = listing();
    let report = saved(&whole[..whole.rfind("- apiVersion").unwrap()]);
    report.assert_held(&[(&WEB, "web", "tls.crt")]);
    assert_says(report.failure("dump", "saved"), "cut short");
}

fn is_incomplete(content: String) {
    let report = saved(content);
    report.assert_held(&[(&WEB, "web", "tls.crt")]);
    report.failure("dump", "saved");
}

cases!(part_of_an_answer, is_incomplete, {
    the_first_page_alone: list(&[web()]).set("/kind", "SecretList").set("/metadata/continue", "next").to_string(),
    a_saved_refusal: format!("{}\n{}", web(), json!({"apiVersion": "v1", "kind": "Status", "status": "Failure"})),
});

#[test]
fn an_object_of_the_wrong_shape_is_named_and_hides_no_other() {
    let report = saved(yaml(&list(&[web(), object("v1", "Secret", "shop/odd").set("/data", json!([1])), trust()])));
    report.assert_held(&both());
    report.assert_findings(&[("ObjectUnreadable", "warning", "odd")]);
}

#[test]
fn a_missing_path_hides_no_other() {
    let report = Scratch::new().file("here", listing()).check(&["--from", "gone", "--from", "here"]);
    report.assert_held(&both());
    assert_says(report.failure("dump", "gone"), "No such file");
}

#[test]
fn a_real_finding_outranks_a_broken_file() {
    let expired = tls("shop/old", &CA.issue("old", NOW - YEAR..NOW - DAY));
    let report = saved(yaml(&expired) + "---\nkind: [\n");
    report.assert_findings(&[("CertificateExpired", "critical", "old"), ("SourceUnavailable", "warning", "dump")]);
    assert_eq!(report.status, 2);
}

#[test]
fn nothing_to_judge_is_not_healthy() {
    for items in [vec![], vec![object("apps/v1", "Deployment", "shop/web")]] {
        assert_eq!(saved(yaml(&list(&items))).status, 3);
    }
}
