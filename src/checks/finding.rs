//! What a check reports: what is wrong, why, and what to type next.

use itertools::Itertools;

use crate::{
    cert::{Cert, Sha256},
    kinds::Id,
    text::quoted,
    view::{Slot, View},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    Info,
    Warning,
    Critical,
}

#[derive(Clone, Debug)]
pub struct Finding {
    /// Filled in from the catalogue.
    pub check: &'static str,
    pub level: Level,
    pub id: Id,
    pub key: String,
    pub message: String,
    pub steps: Vec<Step>,
    pub cause: String,
    /// This is the cause itself, not one of its effects.
    pub is_origin: bool,
    /// The certificate that it is about, if any.
    pub certificate: Option<Sha256>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Fixed text, so that nothing from the cluster can stand outside quotes.
    pub why: &'static str,
    pub command: String,
}

impl Finding {
    pub fn new(level: Level, id: &Id, message: String) -> Self {
        let (key, steps, cause) = Default::default();
        Self { check: "", level, id: id.clone(), key, message, steps, cause, is_origin: false, certificate: None }
    }

    /// About one certificate in one holder, caused by its topmost signer.
    pub fn about(view: &View, level: Level, slot: &Slot, cert: &Cert, message: String) -> Self {
        Self::new(level, slot.id(), message).at_key(&slot.key()).signed_by(view, cert)
    }

    pub fn at_key(self, key: &str) -> Self {
        Self { key: key.into(), ..self }
    }

    pub fn caused_by(self, cause: &str) -> Self {
        Self { cause: cause.into(), is_origin: cause == &*self.id.name, ..self }
    }

    pub fn signed_by(self, view: &View, cert: &Cert) -> Self {
        let cause = view.inventory.lineage.top_signer(cert);
        Self { cause: cause.into(), is_origin: cause == cert.title(), certificate: Some(cert.sha256), ..self }
    }

    pub fn step(self, why: &'static str, command: String) -> Self {
        self.steps([Step { why, command }])
    }

    pub fn steps(mut self, steps: impl IntoIterator<Item = Step>) -> Self {
        self.steps.extend(steps);
        self
    }

    /// The steps as a shell script.
    pub fn remedy(&self) -> String {
        self.steps.iter().map(|Step { why, command }| format!("# {why}\n{command}")).join("\n")
    }
}

/// `oc -n NAMESPACE VERB kind/NAME`. With its kind in front, no name can be taken for an option.
pub fn command(view: &View, verb: &str, id: &Id) -> String {
    let namespace = if id.namespace.is_empty() { String::new() } else { format!(" -n {}", quoted(&id.namespace)) };
    format!("{}{namespace} {verb} {}", view.cli(), quoted(&format!("{}/{}", id.kind.to_lowercase(), id.name)))
}

pub fn logs_of((namespace, deployment): crate::platform::Place) -> String {
    format!("oc -n {namespace} logs deployment/{deployment} --tail=50")
}

pub fn control_plane_logs(is_openshift: bool, component: &str) -> String {
    // On OpenShift the scheduler's pods alone carry their namespace's name in this label.
    let app = if component == "kube-scheduler" { "openshift-kube-scheduler" } else { component };
    if is_openshift {
        format!("oc -n openshift-{component} logs -l app={app} -c {component} --tail=50")
    } else {
        format!("kubectl -n kube-system logs -l component={component} --tail=50")
    }
}

/// `oc VERB` on the machine-config-daemon of one node.
pub fn on_daemon(verb: &str, node: &str) -> String {
    let pods =
        format!("-l k8s-app=machine-config-daemon --field-selector {}", quoted(&format!("spec.nodeName={node}")));
    let oc = format!("oc -n {}", crate::platform::MACHINE_CONFIG);
    format!("{oc} {verb} $({oc} get pods -o name {pods})")
}

pub fn on_node(node: &str, command: &str) -> String {
    format!("oc debug {} -- chroot /host {command}", quoted(&format!("node/{node}")))
}

pub fn daemon_log(node: &str) -> Step {
    Step {
        why: "Read the log of the daemon on that node",
        command: on_daemon("logs -c machine-config-daemon --tail=50", node),
    }
}
