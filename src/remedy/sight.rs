//! Steps for what could not be read.

use super::{Command, Step, inspect, replace};
use crate::{
    cert::Fault,
    graph::Location,
    kinds::{Id, Kind},
    store::{Hint, Problem, Source},
};

pub fn unreadable(location: &Location, fault: Fault) -> Vec<Step> {
    let id = location.id();
    let only = match fault {
        Fault::Locked if id.kind == Kind::Secret => Step::writing(
            "If this Secret also holds the password, name its key",
            Command::on("annotate", id).words("rollwatch/pkcs12-password-key=KEY"),
        ),
        Fault::Locked => Step::reading(
            "Give its password in a file",
            Command::aimed("rollwatch check", "--pkcs12-password-file FILE"),
        ),
        Fault::TooCostly | Fault::Postponed | Fault::Unsupported => Step::reading(
            "Export its certificates as PEM, and keep them beside it",
            Command::local("keytool -list -rfc -keystore STORE > certificates.pem"),
        ),
        _ if fault.is_of_key() || (fault == Fault::NoCertificate && location.is_tls_secret()) => {
            let why = "Save the certificate with its chain as new.crt and a whole copy of its key as new.key, then";
            return replace::pair(location, why).unwrap_or_else(|| whole_copy(location));
        }
        _ => return whole_copy(location),
    };
    vec![only]
}

fn whole_copy(location: &Location) -> Vec<Step> {
    replace::value(location, "Whatever reads this may refuse it too. Save a whole copy as new.pem, then")
}

/// Not `apply --dry-run`, whose error can print a Secret's values.
pub fn undecodable(id: &Id) -> Step {
    Step::reading(
        "Compare its fields with what the API expects, and save it again unedited",
        Command::on("describe", id),
    )
}

pub fn unseen_tie(tie: &Id) -> Step {
    Step::reading("Check the name, and that rollwatch reads it", Command::on("get", tie))
}

pub fn rewrite_annotation(id: &Id, name: &'static str) -> Step {
    Step::writing("Write it again", Command::on("annotate", id).words("--overwrite").option(name, "VALUE"))
}

pub fn unavailable(source: Source, Problem { part, hint, .. }: &Problem) -> Step {
    match hint {
        Hint::Grant(verb) => {
            let resource = source.resource();
            let group = resource.map_or("", |resource| resource.group());
            let ask = Command::client("auth can-i").words(verb).text(
                format!("{}.{group}", resource.map_or(source.name(), |resource| resource.plural)).trim_end_matches('.'),
            );
            Step::reading(
                "Confirm as the same user, then grant list and watch, or leave it out with --disable-source",
                if part.is_empty() { ask.words("-A") } else { ask.words("-n").text(part) },
            )
        }
        Hint::LogIn => Step::reading(
            "Log in again, or renew the credentials in the kubeconfig. Then confirm",
            Command::client("auth whoami"),
        ),
        Hint::Reach => Step::reading(
            "See whether the API server answers from here",
            Command::client("get --raw").literal("/readyz?verbose"),
        ),
        Hint::SaveAgain => Step::reading(
            "Save the objects again, unedited, to a file that only you can read. For example",
            Command::local("umask 077")
                .and(Command::client("get secrets,configmaps,nodes,csr -A -o yaml > objects-again.yaml")),
        ),
        Hint::FindFile => Step::reading(
            "Check the path and its permissions as the same user, under --file-root if that is given",
            Command::local("ls -ldL --").text(part),
        ),
        Hint::FindNamespace => {
            Step::reading("Check its spelling against the namespaces that there are", Command::client("get namespaces"))
        }
        Hint::Connect => {
            let (address, server_name) = part.split_once(",sni=").unwrap_or((part, ""));
            Step::reading("Try the same handshake from here", inspect::served(address, server_name))
        }
    }
}
