//! Folders of saved objects, and must-gathers with all else that they hold.

use crate::{fixtures::*, scratch::Scratch, support::rfc3339};

fn gather() -> Scratch {
    Scratch::new()
        .file("gather/image/namespaces/shop/core/secrets.yaml", yaml(&list(&[web()])))
        .file("gather/image/namespaces/shop/core/configmaps/trust.json", trust().to_string())
}

fn is_passed_over<C: AsRef<[u8]>>((name, content): (&str, C)) {
    gather().file(&format!("gather/image/{name}"), content).dump("gather").assert_healthy(&both());
}

fn decoy() -> String {
    yaml(&tls("shop/decoy", &API))
}

cases!(other_files, is_passed_over, {
    a_log_that_quotes_an_object: ("namespaces/shop/pods/web/logs/current.log", decoy()),
    a_rotated_log: ("namespaces/shop/pods/web/logs/0.log.20300101-000000", decoy()),
    a_table: ("nodes/overview.txt", "NAME     STATUS\nnode-1   Ready\n"),
    a_page: ("event-filter.html", "<html><script>var kind = {\"apiVersion\": 1</script>"),
    other_json: ("etcd_info/member_list.json", r#"{"header": {"revision": 1}, "members": []}"#),
    other_yaml: ("values.yaml", "replicas: 2\nimage: [unclosed\n"),
    a_readme_with_an_example: ("README.md", "# Shop\n\nApply this:\n\n```yaml\napiVersion: v1\nkind: Secret\n```\n"),
    binary_named_as_yaml: ("core.yaml", API.der.clone()),
    an_empty_file: ("namespaces/shop/core/pods.yaml", ""),
    a_timestamp_that_is_none: ("timestamp", "soon\n"),
    another_groups_secret: ("a.yaml", decoy().replace("apiVersion: v1", "apiVersion: secrets.example.com/v1")),
    another_groups_route: (
        "namespaces/shop/serving.knative.dev/routes.yaml",
        yaml(&object("serving.knative.dev/v1", "Route", "shop/r").set("/spec/tls/certificate", API.pem())),
    ),
    another_groups_node: (
        "cluster-scoped-resources/config.openshift.io/nodes/cluster.yaml",
        yaml(&object("config.openshift.io/v1", "Node", "cluster").set("/status", "of another shape")),
    ),
});

fn is_read(name: &str) {
    let report = gather().file(&format!("gather/{name}"), decoy()).dump("gather");
    report.assert_healthy(&[&both()[..], &[(&API, "decoy", "tls.crt")]].concat());
}

cases!(misleading_names, is_read, {
    no_extension: "secrets",
    yaml_named_as_json: "secrets.json",
    named_after_another_kind: "nodes.yaml",
    a_namespace_called_logs: "namespaces/logs/core/secrets.yaml",
    an_object_named_like_a_log: "secrets/audit.log.yaml",
    hidden_with_spaces_and_accents: ".saved/Zoë's copy (2).YML",
});

#[test]
fn links_that_loop_or_dangle_and_pipes_hide_nothing() {
    let scratch = gather().link("gather/loop", ".").link("gather/gone.yaml", "nowhere").fifo("gather/pipe.yaml");
    scratch.dump("gather").assert_healthy(&both());
}

#[test]
fn a_broken_file_is_named_and_hides_no_other() {
    let report = gather().file("gather/cut.yaml", "apiVersion: v1\nkind: \"Sec").dump("gather");
    report.assert_held(&both());
    assert_says(report.failure("dump", "gather/cut.yaml"), "line 2");
}

#[test]
fn a_folder_with_no_objects_is_a_failure() {
    let report = Scratch::new().file("notes/today.txt", "nothing\n").dump("notes");
    assert_says(report.failure("dump", "notes"), "no file in it holds Kubernetes objects");
}

#[test]
fn a_must_gather_is_judged_at_its_earliest_timestamp_unless_told_otherwise() {
    let scratch = gather()
        .file(
            "gather/timestamp",
            "2030-01-01 02:00:05.25 +0200 EET m=+0.1\r\n2030-01-01 02:09:00.5 +0200 EET m=+535\r\n",
        )
        .file("gather/image/timestamp", "2030-01-01 00:01:00.000000001 +0000 UTC m=+0.2\n");
    let report = scratch.run(&["check", "-o", "json", "--from", "gather"]).report();
    assert_eq!(report.json["at"], "2030-01-01T00:00:05Z");
    report.assert_healthy(&both());
    assert_eq!(scratch.dump("gather").json["at"], rfc3339(NOW));
}
