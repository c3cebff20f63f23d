//! The forms in which a platform answers.

use std::sync::Arc;

use crate::{
    base::time::{Span, Time},
    cert::Cert,
    graph::{Graph, Location},
    kinds::{Id, Kind, Object, Place},
    knowledge::Schedule,
    remedy::{Command, Step, replace},
    store::{Lookup, Store},
};

/// How long a change may take to reach its copies, and how far clocks may differ.
pub const SETTLING: Span = Span::minutes(10);

/// How long after its due time a rotator may still be at work.
pub fn grace(cert: &Cert) -> Span {
    (cert.lifetime() / 50).min(Span::hours(1))
}

/// Everything that is in sight.
#[derive(Clone, Copy)]
pub struct Cluster<'a> {
    pub store: &'a Store,
    pub graph: &'a Graph,
}

/// One certificate in one location.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub cluster: Cluster<'a>,
    pub location: &'a Location,
    pub cert: &'a Cert,
}

/// How one sort of identity is renewed.
pub struct Rule {
    /// The `rotator` label. `none` means that a person has to act.
    pub rotator: &'static str,
    /// Why we think that the rule applies, for `explain`.
    pub reason: &'static str,
    /// The latest moment at which a healthy rotator renews.
    pub due: &'static (dyn Fn(Case) -> Option<Time> + Sync),
    pub repair: fn(Case) -> Repair,
    /// Its rotator acts only at a start, so an expired certificate does not show that it has stopped.
    pub renews_at_start: bool,
    /// Its node is cut off without it, so it is mended before what runs there.
    pub connects_a_node: bool,
    pub concern: Concern,
    /// They are given the time of judging.
    pub steps: &'static (dyn Fn(Case, Time) -> Vec<Step> + Sync),
    /// Some platform has its own way of renewing, whether or not a person has to start it.
    pub is_claimed: bool,
}

/// What it takes to mend a certificate that expires while the cluster is off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Repair {
    NeedsPerson,
    NeedsCsrApproval,
    MendsItself,
}

/// How much a certificate's end matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Concern {
    #[default]
    Full,
    /// Worth a finding, and never a critical one.
    Slight,
    None,
}

/// What writes one sort of bundle.
pub struct Keeper {
    pub reason: &'static str,
    /// When a member is replaced at the latest, for a bundle that is filled again as its CAs are.
    pub refills: Option<Schedule>,
    /// How long a new signer may take to arrive.
    pub patience: Span,
    /// One writer puts the same bundle in every namespace, so its faults are reported once.
    pub is_everywhere: bool,
    /// It was asked to fill a hook's `caBundle`, so an empty or wrong one is certainly a fault.
    pub injects: bool,
    pub concern: Concern,
    pub steps: &'static BundleSteps,
}

/// They are given the holder and its key.
type BundleSteps = dyn Fn(Cluster, &Id, &str) -> Vec<Step> + Sync;

/// The identity that another is meant to equal.
pub struct Original {
    pub secret: Id,
    /// For a copy that has fallen behind. They are given the copy and the original.
    pub catch_up: fn(&Id, &Id) -> Vec<Step>,
}

/// What differs between whole clusters.
pub struct Distribution {
    /// The client that its admins have at hand, and that client's words for approving a CSR.
    pub client: &'static str,
    pub approve: &'static str,
    /// Whether it serves the kinds that only a distribution has.
    pub has_own_kinds: bool,
    /// The log of `kube-scheduler` or `kube-controller-manager`.
    pub component_log: fn(&'static str) -> Command,
    /// The CA by which nodes trust the API server, if it has been rotated and a daemon there loads it only once.
    pub rotated_node_signer: for<'a> fn(Cluster<'a>) -> Option<&'a Arc<Cert>>,
    /// What brings back the named node once its kubelet's client certificate has ended.
    pub revive_kubelet: fn(&str) -> Vec<Step>,
    /// The earlier generations of the CSR signer. The certificates that one issued to kubelets end with it.
    pub former_kubelet_signers: for<'a> fn(Cluster<'a>) -> Vec<&'a Arc<Cert>>,
    pub scheduler_client: Option<Place>,
    /// A further step for an endpoint, given by its address, that is not trusted.
    pub for_untrusted: fn(&str) -> Option<Step>,
}

impl Rule {
    /// The base of the other rules.
    pub const BY_HAND: Self = Self {
        rotator: "none",
        reason: "no known rotator has marked it, and no Certificate writes it",
        due: &|_| None,
        repair: |_| Repair::NeedsPerson,
        renews_at_start: false,
        connects_a_node: false,
        concern: Concern::Full,
        steps: &|identity, _| replace::identity(identity.cluster.graph, identity.location, identity.cert),
        is_claimed: true,
    };

    /// The `rotator` label of what has been replaced: nothing will renew it, and nobody needs to.
    pub const SUPERSEDED: &str = "superseded";

    pub const UNCLAIMED: Self = Self { is_claimed: false, ..Self::BY_HAND };

    /// The base of the rules for a rotator that runs again after a shutdown.
    pub(super) const AUTOMATIC: Self = Self { repair: |_| Repair::MendsItself, ..Self::BY_HAND };

    pub fn is_automatic(&self) -> bool {
        self.rotator != Self::BY_HAND.rotator
    }

    pub fn is_superseded(&self) -> bool {
        self.rotator == Self::SUPERSEDED
    }
}

impl Keeper {
    /// The base of the other keepers.
    pub(super) const PLAIN: Self = Self {
        reason: "",
        refills: None,
        patience: SETTLING,
        is_everywhere: false,
        injects: false,
        concern: Concern::Full,
        steps: &|_, _, _| Vec::new(),
    };

    /// A signer is replaced just as its bundles would start to count as expiring, and takes minutes to reach them.
    pub fn refills_by(&self, member: &Cert) -> Option<Time> {
        Some(self.refills?.due(member) + grace(member) + SETTLING)
    }
}

impl<'a> Cluster<'a> {
    pub fn get(self, kind: Kind, place: (&str, &str)) -> Lookup<&'a Arc<Object>> {
        self.store.get(&Id::at(kind, place))
    }

    /// False for what is unseen too, so nothing may be concluded from that.
    pub fn has(self, kind: Kind, place: (&str, &str)) -> bool {
        self.get(kind, place).present().is_some()
    }

    /// A Secret's own certificate.
    pub fn certificate_of(self, secret: (&str, &str)) -> Option<&'a Arc<Cert>> {
        self.graph.served_from(&Id::at(Kind::Secret, secret))?.certs().first()
    }

    pub fn holds_authority(self, secret: &Id) -> bool {
        self.certificate_of(secret.place()).is_some_and(|cert| cert.is_ca)
    }

    /// The first certificate of each value of each Secret in a namespace.
    pub fn secrets_in(self, namespace: &str) -> impl Iterator<Item = (&'a Location, &'a Arc<Cert>)> + use<'a> {
        let secrets = self.graph.in_namespace(namespace).iter().filter(|location| location.id().kind == Kind::Secret);
        secrets.filter_map(|location| Some((location, location.certs().first()?)))
    }
}

impl<'a> Case<'a> {
    pub fn id(self) -> &'a Id {
        self.location.id()
    }

    pub fn object(self) -> &'a Object {
        &self.location.object
    }
}
