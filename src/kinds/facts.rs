//! What is left of an object once it has been read.

use std::fmt;

use super::{
    csr::Csr, holder::Holder, issuance::Issuance, lease::Leader, node::Node, pod::Pod, pool::Pool,
    runtime_config::RuntimeConfig,
};
use crate::{
    clock::{Seconds, Time},
    platform::{Place, Scope},
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    pub kind: &'static str,
    pub namespace: Box<str>,
    pub name: Box<str>,
}

#[derive(Debug, PartialEq)]
pub struct Object {
    pub id: Id,
    pub notes: Option<Box<Notes>>,
    pub facts: Facts,
}

/// What users have written on an object for rollwatch. Few objects have any.
#[derive(Debug, Default, PartialEq)]
pub struct Notes {
    /// Copied labels, under their metric label names.
    pub labels: Vec<(String, String)>,
    pub ignore_until: Option<Time>,
    pub warn_before: Option<Seconds>,
    /// Annotations that do not parse, each with what to write instead.
    pub malformed: Vec<(&'static str, &'static str)>,
}

#[derive(Debug, PartialEq)]
pub enum Facts {
    Holder(Holder),
    Issuance(Box<Issuance>),
    Csr(Box<Csr>),
    Node(Box<Node>),
    Pool(Box<Pool>),
    RuntimeConfig(Box<RuntimeConfig>),
    /// A MachineConfig that was generated from the named KubeletConfig or ContainerRuntimeConfig.
    Generated {
        owner: Box<Id>,
        pool: Box<str>,
    },
    ControllerConfig {
        version: Box<str>,
    },
    Leader(Leader),
    Pod(Pod),
    /// Kept for its notes.
    Namespace,
    Undecodable,
}

impl Id {
    pub fn new(kind: &'static str, namespace: &str, name: &str) -> Self {
        Self { kind, namespace: namespace.into(), name: name.into() }
    }

    pub fn is_at(&self, (namespace, name): Place) -> bool {
        &*self.name == name && &*self.namespace == namespace
    }

    pub fn scope(&self) -> Scope {
        Scope::of(&self.namespace)
    }

    /// `namespace/name`, or the name alone.
    pub fn path(&self) -> String {
        if self.namespace.is_empty() { self.name.to_string() } else { format!("{}/{}", self.namespace, self.name) }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.kind, self.path())
    }
}

impl Object {
    pub fn plain(id: Id, facts: Facts) -> Self {
        Self { id, notes: None, facts }
    }

    pub fn holder(&self) -> Option<&Holder> {
        if let Facts::Holder(holder) = &self.facts { Some(holder) } else { None }
    }
}
