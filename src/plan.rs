//! What expires while a cluster is off, and what each of those takes to mend.

use crate::{
    checks::{
        Policy,
        expiry::{Deadline, Subject, deadlines},
    },
    clock::{Seconds, Time, YEAR},
    platform::{self, Scope, rotators::Rotator, signers::KUBELET_ISSUERS},
    view::View,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Repair {
    NeedsPerson,
    NeedsCsrApproval,
    MendsItself,
}

pub struct Plan<'a> {
    pub restart: Time,
    /// The first platform certificate whose end takes more than waiting.
    pub limit: Option<Deadline<'a>>,
    /// What will have expired by the restart, soonest first.
    pub expired: Vec<(Repair, Deadline<'a>)>,
}

pub fn plan<'a>(view: &View<'a>, policy: &Policy, shutdown: Seconds) -> Plan<'a> {
    let restart = view.at + shutdown;
    let sorted = || {
        let mut all: Vec<_> = deadlines(view, policy).map(|it| (repair(&it), it)).collect();
        all.sort_by_key(|(_, it)| it.cert.not_after);
        all.into_iter()
    };
    let limit = sorted().find(|(repair, it)| *repair != Repair::MendsItself && it.slot.id().scope() == Scope::Platform);
    Plan {
        restart,
        limit: limit.map(|(_, it)| it),
        expired: sorted().take_while(|(_, it)| it.cert.not_after < restart).collect(),
    }
}

fn repair(deadline: &Deadline) -> Repair {
    let id = deadline.slot.id();
    let identity = match deadline.subject {
        Subject::Identity(identity) => identity,
        Subject::ChainLink { replaced_by: Some(_) } => return Repair::MendsItself,
        // An operator fills its bundle again, unless the CA is one of the installer's that nobody replaces.
        Subject::Bundle if platform::is_operators(&id.namespace) && deadline.cert.lifetime() < 5 * YEAR => {
            return Repair::MendsItself;
        }
        Subject::ChainLink { .. } | Subject::Bundle => return Repair::NeedsPerson,
    };
    let origin = identity.renewal.origin.as_ref().map_or(id, |it| &it.id);
    match identity.renewal.rotator {
        Rotator::Kubelet => Repair::NeedsCsrApproval,
        Rotator::LibraryGo if KUBELET_ISSUERS.contains(&&*id.name) => Repair::NeedsCsrApproval,
        // Without etcd no operator runs to renew anything, and nodes that were off have not seen a new serving CA.
        Rotator::LibraryGo if identity.is_long_signer() || &*origin.namespace == platform::ETCD => Repair::NeedsPerson,
        Rotator::None => Repair::NeedsPerson,
        Rotator::LibraryGo | Rotator::Csr | Rotator::ServiceCa | Rotator::Olm | Rotator::CertManager => {
            Repair::MendsItself
        }
    }
}
