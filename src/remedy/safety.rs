//! The rules for steps that write. Every step passes through [`made_safe`] before anyone reads it.

use itertools::Itertools;

use super::{Command, Step, inspect, trust::finds_fingerprint};
use crate::{
    cert::Form,
    kinds::{Id, Kind, Object, holder::TLS_CERT, typed, writer::Writer},
    store::Store,
};

/// Puts other steps in the place of each that would change what has a writer or is immutable.
pub fn made_safe(store: &Store, steps: Vec<Step>) -> Vec<Step> {
    let instead = |step: Step| {
        let Some(target) = overwritten(store, &step) else { return vec![step] };
        match target.writer() {
            Some(writer) => vec![lead_to(&target.id, writer)],
            None if target.holder().is_some_and(|holder| holder.is_immutable) => on_a_copy(&target.id, step),
            None => vec![step],
        }
    };
    steps.into_iter().flat_map(instead).map(|step| pinned(store, step)).dedup().collect()
}

/// A step may be pasted long after it was written, or twice. It deletes only the certificate that was judged.
fn pinned(store: &Store, mut step: Step) -> Step {
    let still_holds = |id: &Id| {
        let values = store.get(id).present().filter(|_| id.kind == Kind::Secret)?.values();
        let in_pem = values.iter().filter(|value| matches!(value.contents.form, Form::Pem | Form::PemWithKey));
        let firsts = in_pem.filter_map(|value| Some((&*value.key, value.contents.certs().next()?)));
        let (key, cert) = firsts.max_by_key(|(key, cert)| (*key == TLS_CERT, !cert.is_ca))?;
        let pem = Command::query(id).words("-r --arg key").text(key).literal(".data[$key] | @base64d");
        Some(pem.pipe(Command::local("openssl x509 -noout -fingerprint -sha256")).pipe(finds_fingerprint(cert)))
    };
    match step.command.take_deleted().as_ref().and_then(still_holds) {
        Some(guard) => Step { command: guard.and(step.command), ..step },
        None => step,
    }
}

/// The object that a step changes.
pub fn overwritten<'a>(store: &'a Store, step: &Step) -> Option<&'a Object> {
    Some(store.get(step.command.target()?).present()?)
}

pub fn lead_to(id: &Id, writer: &Writer) -> Step {
    match writer {
        Writer::Replicator { source, .. } => {
            Step::reading("An edit of this copy would be undone. Mend its source", inspect::explain_object(source))
        }
        Writer::Pusher => Step::reading(
            "An edit of this copy would be undone. Mend its source: the one of this name that has an annotation replicate-to",
            Command::client("get -A")
                .text(id.kind.name().to_lowercase())
                .option("--field-selector=metadata.name", &*id.name),
        ),
        Writer::Owner { group, kind, name } => Step::reading(
            "Its owner would undo an edit. Read the status and events of that, and mend it there",
            Command::within(&id.namespace, "describe --").text(typed(group, kind, name)),
        ),
        Writer::ArgoCd { application } => Step::reading(
            "Argo CD would undo an edit. Mend it in the source of its Application",
            Command::client("get applications.argoproj.io -A -o wide --field-selector")
                // An Application outside Argo CD's own namespace is tracked as NAMESPACE_NAME.
                .text(format!("metadata.name={}", application.rsplit('_').next().unwrap_or_default())),
        ),
        Writer::Flux { kind, group, namespace, name } => Step::reading(
            "Flux would undo an edit. Mend it in the source that this names",
            Command::within(namespace, "describe --").text(typed(group, kind, name)),
        ),
        Writer::Helm { namespace, release } => Step::reading(
            "The next upgrade would undo an edit. Mend the values of its release, and upgrade it to the chart version that it has",
            Command::aimed_by("helm history", "--kube-context")
                .words("-n")
                .text(&**namespace)
                .words("--")
                .text(&**release),
        ),
        Writer::Manager { .. } => Step::reading(
            "What manages it would undo an edit, so mend it there. To see what wrote it last",
            inspect::writers(id),
        ),
    }
}

/// Prints the lines that would tell rollwatch when a controller renews.
pub fn declare_schedule(writer: &Writer) -> Option<Step> {
    let (name, test) = match writer {
        Writer::Owner { group, kind, .. } => (kind, serde_json::json!({"owner": {"group": group, "kind": kind}})),
        Writer::Manager { label, name } if writer.may_renew() => (name, serde_json::json!({"labels": {*label: name}})),
        _ => return None,
    };
    let name = name.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let lines = Command::local("printf").literal(r"%s\n").words("rotators:").text(format!("- name: {name}"));
    Some(Step::reading(
        "If that renews it in time, say when in a file for --knowledge, and its end raises nothing until then. For example",
        lines.text(format!("  match: {test}")).literal("  renews: {before_end: 5d}"),
    ))
}

/// An immutable object can only be deleted, and pods that start meanwhile would fail. So the change goes into a copy.
fn on_a_copy(id: &Id, step: Step) -> Vec<Step> {
    let copy = Id { name: format!("{}-new", id.name).into(), ..id.clone() };
    let renamed = r#"del(.immutable, .metadata.annotations["kubectl.kubernetes.io/last-applied-configuration"]) | .metadata |= {name: $name, namespace, labels, annotations}"#;
    let create = Command::query(id).words("--arg name").text(&*copy.name).literal(renamed);
    let users = if id.kind == Kind::Secret { inspect::pods_mounting(id) } else { Command::on("describe", id) };
    // In one line, so that another object of that name is never changed.
    let command = create.pipe(Command::client("create -f -")).and(step.command.clone().retargeted(&copy));
    vec![
        Step::reading(
            "It is immutable, so the next step changes a copy of it. See that nothing has the name of that",
            Command::on("get", &copy).words("--ignore-not-found"),
        ),
        Step { command, ..step },
        Step::reading("Then point whatever uses the old one at the copy", users),
    ]
}
