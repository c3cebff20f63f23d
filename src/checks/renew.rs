//! The commands that replace a certificate, by who renews it.

use super::{
    Step,
    finding::{command, logs_of},
};
use crate::{
    cert::Form,
    kinds::{CONFIG_MAP, ENDPOINT, FILE, Id, ROUTE, SECRET, holder::TLS_KEY, issuance},
    platform::{
        self,
        holders::{INGRESS_CA, INGRESS_DEFAULT, is_renewed_by_kubeadm},
        rotators::{LIBRARY_GO_ANNOTATION, Rotator},
        signers::{KUBELET_ISSUERS, operator_of, source_of},
    },
    text::quoted,
    view::{Role, Slot, Tracked, View},
};

fn step(why: &'static str, command: String) -> Step {
    Step { why, command }
}

pub fn identity(view: &View, tracked: &Tracked) -> Vec<Step> {
    let Tracked { slot, renewal, role, .. } = tracked;
    let holder = slot.id();
    let source =
        source_of(&holder.namespace, &holder.name).map(|(namespace, name)| Id::new(holder.kind, namespace, name));
    let id = source.as_ref().or(renewal.origin.as_ref().map(|it| &it.id)).unwrap_or(holder);
    let (is_signer, delete) = (*role == Role::Signer, || command(view, "delete", id));
    let renewed = source.as_ref().filter(|it| {
        view.store
            .get(it)
            .and_then(|it| it.holder()?.tls_certificate())
            .is_some_and(|it| tracked.cert.is_older_than(it))
    });
    if let Some(source) = renewed {
        return copy(view, source, holder);
    }
    match renewal.rotator {
        Rotator::Kubelet => {
            vec![list_requests(view, "The kubelet renews by a CSR. Find its newest, and check it before approving it")]
        }
        Rotator::CertManager => cert_manager(view, id),
        _ if id.kind != SECRET.name => by_hand(view, slot),
        Rotator::LibraryGo if KUBELET_ISSUERS.contains(&&*id.name) && view.at > tracked.cert.not_after => {
            let requests = list_requests(
                view,
                "Every kubelet certificate ended with it. Check the newest CSR of each node, then approve it",
            );
            [requests].into_iter().chain(library_go(view, id, is_signer)).collect()
        }
        Rotator::LibraryGo => library_go(view, id, is_signer),
        Rotator::Csr => vec![
            step(
                "Its operator renews by a CSR. See whether one is pending",
                "oc get csr --field-selector spec.signerName=kubernetes.io/kube-apiserver-client".into(),
            ),
            step("If none is, have the operator ask again", delete()),
        ],
        Rotator::ServiceCa if is_signer => vec![
            step(
                "See why the operator has not rotated it",
                logs_of(("openshift-service-ca-operator", "service-ca-operator")),
            ),
            step("Last resort. Disrupts every service certificate until its pods are restarted", delete()),
        ],
        Rotator::ServiceCa => {
            vec![step("The service CA issues a new one at once. Then restart the pods that use it", delete())]
        }
        Rotator::Olm => {
            vec![step("OLM issues a new one and restarts the operator, which interrupts its webhooks", delete())]
        }
        Rotator::None if id.is_at(INGRESS_CA) || id.is_at(INGRESS_DEFAULT) => ingress(),
        Rotator::None => by_hand(view, slot),
    }
}

/// For a copy whose source has been renewed.
pub fn copy(view: &View, source: &Id, copy: &Id) -> Vec<Step> {
    let data = format!("{} -o json | jq '{{data}}'", command(view, "get", source));
    vec![
        ask_operator(copy, "See why its operator has not copied it. It may be Pending itself"),
        step("Copy it by hand. The pod picks it up within five minutes", patched(view, copy, &data)),
    ]
}

fn list_requests(view: &View, why: &'static str) -> Step {
    step(why, format!("{} get csr --sort-by=.metadata.creationTimestamp", view.cli()))
}

pub fn bundle(view: &View, slot: &Slot) -> Vec<Step> {
    let id = slot.id();
    if view.inventory.is_openshift && platform::is_operators(&id.namespace) {
        vec![ask_operator(id, "An operator fills this bundle once its signer is renewed. See why it has not")]
    } else {
        edit(view, slot, "Save the current CA of its issuer as new.pem, then")
    }
}

pub fn ask_operator(id: &Id, why: &'static str) -> Step {
    step(why, operator_of(&id.namespace, &id.name).map_or("oc get clusteroperators".into(), logs_of))
}

/// Puts the file new.pem in a slot's place, where that loses nothing.
pub fn edit(view: &View, slot: &Slot, why: &'static str) -> Vec<Step> {
    let (id, is_pem) = (slot.id(), slot.form() == Form::Pem);
    let jq = |filter: &str| format!("jq -Rs --arg key {} '{filter}'", quoted(slot.data_key()));
    let set = |filter: &str, file: &str| needing(&[file], patched(view, id, &format!("{} {file}", jq(filter))));
    let rebuild = |replace: String| {
        let owners = "-o jsonpath='{.metadata.ownerReferences}{.metadata.labels}'";
        vec![
            step(
                "This value is more than PEM certificates. If a controller writes it, mend it there. To see what does",
                format!("{} {owners}", command(view, "get", id)),
            ),
            step("Otherwise save it whole, mended and in its own format, as new.value, then", replace),
        ]
    };
    let encoded = |field: &str| {
        let joined = jq(&format!(r#"{{{field}: {{($key): (split("\n") | add)}}}}"#));
        needing(&["new.value"], patched(view, id, &format!("base64 < new.value | {joined}")))
    };
    let only = match id.kind {
        FILE if is_pem => step(why, needing(&["new.pem"], format!("cp --backup -- new.pem {}", quoted(&id.name)))),
        FILE => step(
            "Have whatever wrote this file issue it again. To see who and when",
            format!("ls -lL -- {}", quoted(&id.name)),
        ),
        ENDPOINT => step(
            "Give the server a new certificate and reload it. Then confirm",
            show_served(&id.name, slot.data_key()),
        ),
        kind if kind == SECRET.name && is_pem => step(why, set("{data: {($key): @base64}}", "new.pem")),
        kind if kind == SECRET.name => return rebuild(encoded("data")),
        kind if kind == CONFIG_MAP.name => match slot.form() {
            Form::Pem => step(why, set("{data: {($key): .}}", "new.pem")),
            Form::Text => return rebuild(set("{data: {($key): .}}", "new.value")),
            Form::Binary => return rebuild(encoded("binaryData")),
        },
        kind if kind == ROUTE.name => step(why, set("{spec: {tls: {($key): .}}}", "new.pem")),
        _ => step(
            "Replace its caBundle with the current CA in base64, or mend what injects it",
            command(view, "edit", id),
        ),
    };
    vec![only]
}

/// A remedy may be pasted before its files are there, and would then empty or remove the value.
fn needing(files: &[&str], command: String) -> String {
    files.iter().map(|file| format!("test -s {file} && ")).chain([command]).collect()
}

/// Through a pipe, so that no key in the patch stands in a process list.
fn patched(view: &View, id: &Id, writer: &str) -> String {
    format!("{writer} | {} --type=merge --patch-file /dev/stdin", command(view, "patch", id))
}

pub fn show_served(address: &str, server_name: &str) -> String {
    let name = if server_name.is_empty() { String::new() } else { format!(" -servername {}", quoted(server_name)) };
    format!(
        "openssl s_client -connect {}{name} </dev/null | openssl x509 -noout -subject -issuer -dates",
        quoted(address)
    )
}

fn library_go(view: &View, id: &Id, is_signer: bool) -> Vec<Step> {
    let why = if is_signer {
        "Force a new signer. Disrupts the control plane, and clients fail until they have the new CA"
    } else {
        "Force a new certificate. The pods that use it may roll out again"
    };
    let patch = format!(
        r#"{} -p '{{"metadata":{{"annotations":{{"{LIBRARY_GO_ANNOTATION}":null}}}}}}'"#,
        command(view, "patch", id)
    );
    vec![
        ask_operator(id, "See why its operator has not renewed it. After a shutdown, allow it 15 minutes"),
        step(why, patch),
    ]
}

fn cert_manager(view: &View, id: &Id) -> Vec<Step> {
    let namespace = quoted(&id.namespace);
    if id.kind != issuance::KIND.name {
        let list = format!("{} -n {namespace} get certificates,certificaterequests -o wide", view.cli());
        return vec![step("Find the Certificate that writes this Secret, and why it is not Ready", list)];
    }
    let name = quoted(&id.name);
    vec![
        step("See where the order is stuck", format!("cmctl status certificate -n {namespace} -- {name}")),
        step("Once that is mended, renew without waiting", format!("cmctl renew -n {namespace} -- {name}")),
    ]
}

fn ingress() -> Vec<Step> {
    let ((operator, ca), (router, default)) = (INGRESS_CA, INGRESS_DEFAULT);
    let restart = format!("oc -n {operator} delete pod -l name=ingress-operator");
    vec![
        step(
            "Nothing renews the default ingress CA. Have a new one made",
            format!("oc -n {operator} delete secret/{ca} && {restart}"),
        ),
        step(
            "Then a new wildcard certificate. Disrupts clients that trust only the old CA",
            format!("oc -n {router} delete secret/{default}"),
        ),
    ]
}

fn by_hand(view: &View, slot: &Slot) -> Vec<Step> {
    let id = slot.id();
    let with_key = |filter: &str| {
        let writer = format!("jq -n --rawfile crt new.crt --rawfile key new.key '{filter}'");
        let replace = needing(&["new.crt", "new.key"], patched(view, id, &writer));
        vec![step("Nothing renews this. Get new.crt and new.key from its issuer, then", replace)]
    };
    match id.kind {
        FILE if is_renewed_by_kubeadm(&id.name) => vec![step(
            "On a kubeadm node. Then restart its control plane pods, which disrupts it briefly",
            "kubeadm certs renew all".into(),
        )],
        kind if kind == SECRET.name && slot.data_key() == TLS_KEY => {
            with_key(r#"{data: {"tls.crt": ($crt | @base64), "tls.key": ($key | @base64)}}"#)
        }
        kind if kind == ROUTE.name => with_key("{spec: {tls: {certificate: $crt, key: $key}}}"),
        _ => edit(
            view,
            slot,
            "Nothing renews this. Get new.pem from its issuer, replace its private key if that changed, then",
        ),
    }
}
