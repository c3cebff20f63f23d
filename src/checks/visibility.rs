//! What could not be read, said out loud, so that silence can be trusted.

use super::{Finding, Level, Policy, finding::command, renew};
use crate::{
    cert::Fault,
    clock::relative,
    kinds::{ENDPOINT, Facts, Id, SECRET},
    store::{Feed, Hint, Problem},
    text::quoted,
    view::{Slot, View},
};

pub(super) fn unreadable_certificates(view: &View, _: &Policy) -> Vec<Finding> {
    let finding = |(slot, fault): &(Slot, Fault)| {
        let (id, level) = (slot.id(), if fault.is_lock() { Level::Info } else { Level::Warning });
        let finding = Finding::new(level, id, fault.to_string()).at_key(&slot.key());
        match fault {
            Fault::Locked if id.kind == SECRET.name => finding.step(
                "If this Secret also holds the password, name its key",
                format!("{} rollwatch/pkcs12-password-key=KEY", command(view, "annotate", id)),
            ),
            Fault::Locked => {
                finding.step("Give its password in a file", "rollwatch check --pkcs12-password-file FILE".into())
            }
            Fault::TooCostly | Fault::Unsupported => finding.step(
                "Export its certificates as PEM, and keep them beside it",
                "keytool -list -rfc -keystore STORE > certificates.pem".into(),
            ),
            _ => finding.steps(renew::edit(
                view,
                slot,
                "Whatever reads this may refuse it too. Save a whole copy as new.pem, then",
            )),
        }
    };
    view.inventory.unreadable.iter().map(finding).collect()
}

pub(super) fn unreadable_objects(view: &View, _: &Policy) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (id, facts) in view.facts() {
        match facts {
            Facts::Undecodable => {
                let message = format!(
                    "a field of this {} has the wrong type or an invalid time, so nothing in it was checked",
                    id.kind
                );
                let validate =
                    format!("{} -o json | {} apply --dry-run=server -f -", command(view, "get", id), view.cli());
                findings.push(
                    Finding::new(Level::Warning, id, message)
                        .step("Have the API server name the field. This changes nothing", validate),
                );
            }
            Facts::Holder(holder) if id.kind == ENDPOINT => {
                let ties = holder.served.iter().flat_map(|it| it.secret.iter().chain(&it.bundles));
                findings.extend(ties.filter(|tie| view.store.get(tie).is_none()).map(|tie| {
                    let message = format!(
                        "tied to {tie}, which is not in sight or holds no certificate, so the two were not compared"
                    );
                    Finding::new(Level::Info, id, message)
                        .step("Check the name, and that rollwatch reads it", command(view, "get", tie))
                }));
            }
            _ => {}
        }
    }
    findings
}

pub(super) fn malformed_annotations(view: &View, _: &Policy) -> Vec<Finding> {
    let objects = view.store.objects();
    let mistakes =
        objects.flat_map(|it| it.notes.iter().flat_map(|notes| &notes.malformed).map(|mistake| (&it.id, mistake)));
    mistakes
        .map(|(id, (name, advice))| {
            Finding::new(Level::Info, id, format!("the annotation {name} does not parse and is not applied: {advice}"))
                .at_key(name)
                .step("Write it again", format!("{} --overwrite {name}=VALUE", command(view, "annotate", id)))
        })
        .collect()
}

pub(super) fn unavailable_sources(view: &View, _: &Policy) -> Vec<Finding> {
    let finding = |feed: &Feed, Problem { part, reason, hint }: &Problem| {
        let state: &str = feed.state.into();
        let last_read =
            feed.last_success.map(|it| format!("; last read {}", relative(it, view.moment.wall))).unwrap_or_default();
        let finding =
            Finding::new(Level::Warning, &Id::new("Source", "", feed.source), format!("{state}: {reason}{last_read}"));
        let (finding, cli) = (finding.at_key(part).caused_by(reason), view.cli());
        match hint {
            Hint::Grant(verb) => {
                let scope = if part.is_empty() { "-A".into() } else { format!("-n {}", quoted(part)) };
                finding.step(
                    "Confirm as the same user, then grant list and watch, or leave it out with --disable-source",
                    format!("{cli} auth can-i {verb} {} {scope}", feed.source),
                )
            }
            Hint::LogIn => finding.step(
                "Log in again, or renew the credentials in the kubeconfig. Then confirm",
                format!("{cli} auth whoami"),
            ),
            Hint::Reach => finding
                .step("See whether the API server answers from here", format!("{cli} get --raw '/readyz?verbose'")),
            Hint::SaveAgain => finding.step(
                "Save the objects again, unedited. For example",
                format!("{cli} get secrets,configmaps,nodes,csr -A -o yaml > objects.yaml"),
            ),
            Hint::FindFile => finding.step(
                "Check the path and its permissions as the same user, under --file-root if that is given",
                format!("ls -ldL -- {}", quoted(part)),
            ),
            Hint::Connect => {
                let (address, server_name) = part.split_once(",sni=").unwrap_or((part, ""));
                finding.step("Try the same handshake from here", renew::show_served(address, server_name))
            }
        }
    };
    view.store.feeds().iter().flat_map(|feed| feed.problems.iter().map(move |problem| finding(feed, problem))).collect()
}
