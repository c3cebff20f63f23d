//! Steps for a certificate that is in date and still not accepted.

use itertools::Itertools;

use super::{Command, Step, inspect, replace};
use crate::{
    cert::{Cert, Form},
    graph::{Graph, Location},
    kinds::{Id, Kind, uses::Use},
};

/// Saves one CA as ca.pem. Nothing where its holder is not PEM, or is out of a command's reach.
pub fn save_authority(holder: &Location, authority: &Cert) -> Option<Step> {
    let position = holder.certs().iter().position(|member| **member == *authority)?;
    let id = holder.id();
    let from = |filter| Command::query(id).words("-r --arg key").text(holder.data_key()).literal(filter);
    let text = match id.kind {
        _ if !matches!(holder.form(), Form::Pem | Form::PemWithKey) => return None,
        Kind::Secret => from(".data[$key] | @base64d"),
        Kind::ConfigMap => from(".data[$key] // (.binaryData[$key] | @base64d)"),
        Kind::Route => from(".spec.tls[$key]"),
        Kind::File => Command::local("cat --").text(&*id.name),
        _ => return None,
    };
    let nth = Command::local("awk -v")
        .option("n", (position + 1).to_string())
        .literal("/BEGIN CERTIFICATE/ { seen++ } seen == n");
    // openssl writes the certificate alone, even if a key follows it.
    Some(Step::reading("Save that CA as ca.pem", text.pipe(nth).pipe(Command::local("openssl x509 -out ca.pem"))))
}

/// Runs a command only if ca.pem is the expected CA. Its holder may have changed since it was judged.
pub fn if_saved(authority: Option<&Cert>, command: Command) -> Command {
    let Some(authority) = authority else { return command };
    let print = Command::local("openssl x509 -in ca.pem -noout -fingerprint -sha256");
    print.pipe(finds_fingerprint(authority)).and(command)
}

/// Succeeds if its input has the certificate's fingerprint, as openssl prints that.
pub(super) fn finds_fingerprint(cert: &Cert) -> Command {
    Command::local("grep -q").text(cert.sha256[..8].iter().map(|byte| format!("{byte:02X}")).join(":"))
}

/// Appends ca.pem to the chain that is served from a location.
pub fn send_intermediate(location: &Location, intermediate: Option<&Cert>) -> Vec<Step> {
    let id = location.id();
    let append =
        |filter| Command::query(id).words("-e --rawfile ca ca.pem --arg key").text(location.data_key()).literal(filter);
    let patch = match id.kind {
        Kind::Secret if location.form() == Form::Pem => {
            append(r#"{data: {($key): (.data[$key] | @base64d | rtrimstr("\n") + "\n" + $ca | @base64)}}"#)
        }
        // The router sends this after the certificate, and verifies the certificate against it alone.
        Kind::Route => Command::query(id)
            .words("-e --rawfile ca ca.pem")
            .literal(r#"{spec: {tls: {caCertificate: ($ca + (.spec.tls.caCertificate // ""))}}}"#),
        _ => return replace::value(location, "Save the certificate and then its intermediate as new.pem, then"),
    };
    let why = "With the intermediate in ca.pem, append it. If a controller writes this, mend it there as well";
    vec![Step::writing(why, if_saved(intermediate, patch.merged_into(id))).needing(&["ca.pem"])]
}

/// Adds ca.pem to a hook's `caBundle`. The old CAs stay, since another replica may still serve under one of them.
pub fn trust_authority(user: &Id, key: &str, authority: Option<&Cert>) -> Step {
    let filter = match user.kind {
        Kind::ApiService => r#"{spec: {caBundle: (.spec.caBundle | add_ca)}}"#,
        Kind::CustomResourceDefinition => {
            r#"{spec: {conversion: {webhook: {clientConfig: {caBundle: (.spec.conversion.webhook.clientConfig.caBundle | add_ca)}}}}}"#
        }
        // A merge patch replaces the whole list, so the version makes it fail if the object has changed meanwhile.
        _ => {
            r#"(.webhooks[] | select(.name == $key) | .clientConfig.caBundle) |= add_ca | {metadata: {resourceVersion: .metadata.resourceVersion}, webhooks}"#
        }
    };
    let program = format!(r#"def add_ca: (. // "" | @base64d) + ([10] | implode) + $ca | @base64; {filter}"#);
    let patch =
        Command::query(user).words("-e --rawfile ca ca.pem --arg key").text(key).text(program).merged_into(user);
    Step::writing("With the CA of the serving certificate in ca.pem, add it to the bundle", if_saved(authority, patch))
        .needing(&["ca.pem"])
}

/// A hook calls with the CAs that it has, so a new certificate goes in only once each of them verifies it.
pub fn keeping_hooks(graph: &Graph, location: &Location, mut steps: Vec<Step>) -> Vec<Step> {
    /// With more, the guard would no longer be a line that a person can read.
    const MOST_HOOKS: usize = 8;
    let calls = graph.users_of(location).filter_map(|user| match user.how() {
        Use::Call(call) => Some((&user.object.id, &*call.key)),
        _ => None,
    });
    let calls = calls.take(MOST_HOOKS + 1).collect_vec();
    if calls.len() > MOST_HOOKS {
        let why = "Many hooks pin this. Add the CA of the new certificate to the caBundle of each before you replace it. To see them";
        return vec![Step::reading(why, inspect::explain_object(location.id()))];
    }
    for step in steps.iter_mut().filter(|step| step.command.target().is_some()) {
        let Some(&file) = step.needs.first().filter(|file| ["new.crt", "new.pem"].contains(file)) else { continue };
        let verifies = |&(hook, key): &(&Id, &str)| {
            let bundle =
                Command::query(hook).words("-r --arg key").text(key).text(format!("{} | @base64d", bundle_path(hook)));
            let verify =
                Command::local("openssl verify -no-CApath -no-CAstore -partial_chain -CAfile /dev/stdin -untrusted");
            bundle.pipe(verify.words(file).words(file))
        };
        step.command = calls.iter().rev().fold(step.command.clone(), |rest, call| verifies(call).and(rest));
    }
    let why = "Its caBundle must verify the new certificate first. Unless it does, save the CA of that as ca.pem, or the certificate itself if it is self-signed, and add it";
    calls.iter().map(|(hook, key)| Step { why, ..trust_authority(hook, key, None) }).chain(steps).collect()
}

/// For jq, with the hook's name in `$key`.
fn bundle_path(hook: &Id) -> &'static str {
    match hook.kind {
        Kind::ApiService => ".spec.caBundle",
        Kind::CustomResourceDefinition => ".spec.conversion.webhook.clientConfig.caBundle",
        _ => ".webhooks[] | select(.name == $key) | .clientConfig.caBundle",
    }
}

pub fn reissue_for_host(user: &Id) -> Step {
    Step::reading(
        "Have the certificate issued again with this host among its DNS names, or correct the host or Secret here",
        Command::on("describe", user),
    )
}

pub fn create_secret(secret: &Id) -> Vec<Step> {
    let list = Command::within(&secret.namespace, "get secrets --field-selector type=kubernetes.io/tls");
    // `create` takes no name after `--`. One that could pass for an option is not valid, so the reference is wrong.
    let create = (!secret.name.starts_with('-')).then(|| {
        let command = Command::within(&secret.namespace, "create secret tls").text(&*secret.name);
        let why = "If not, save its certificate and chain as new.crt and its key as new.key, then";
        Step::writing(why, command.words("--cert=new.crt --key=new.key")).needing(replace::PAIR)
    });
    [Step::reading("See whether it has another name", list)].into_iter().chain(create).collect()
}

/// Only the Secret's owner can say who may use its key, so nothing is granted here.
pub fn see_grants(secret: &Id) -> Step {
    Step::reading(
        "Ask the owner of the Secret for a ReferenceGrant to Gateways of this namespace. These are there now",
        Command::within(&secret.namespace, "get referencegrants.gateway.networking.k8s.io -o yaml"),
    )
}

pub fn restart_server(secret: &Id, endpoint: &Location) -> [Step; 2] {
    [
        Step::reading(
            "Find the pods that mount it, and restart them. For an ingress controller, read its log for why it refused the Secret",
            inspect::pods_mounting(secret),
        ),
        Step::reading("Then confirm", inspect::served(&endpoint.id().name, endpoint.data_key())),
    ]
}

pub fn see_signer(endpoint: &Location) -> Step {
    Step::reading(
        "See who signed it. If that CA is the right one, it must be added there",
        inspect::served(&endpoint.id().name, endpoint.data_key()),
    )
}

pub fn retry_issuance(issuance: &Id, is_ca: bool) -> [Step; 2] {
    let cmctl =
        |verb| Command::aimed("cmctl", verb).words("-n").text(&*issuance.namespace).words("--").text(&*issuance.name);
    [
        Step::reading("See where the order is stuck", cmctl("status certificate")),
        if is_ca {
            Step::disrupting(
                "Once that is mended, renew it. A CA may get a new key: its clients must then trust both, and its leaves be renewed",
                cmctl("renew"),
            )
        } else {
            Step::writing("Once that is mended, renew without waiting", cmctl("renew"))
        },
    ]
}
