//! Who renews a certificate, and when each of them is due to.

use super::{NODE_NAME_PREFIX, Place};
use crate::{
    cert::Cert,
    clock::{DAY, HOUR, Seconds, Time},
};

pub const SERVICE_CA_SIGNER: Place = ("openshift-service-ca", "signing-key");
/// Holds OLM's CA certificate, despite its name. OLM replaces it together with the leaf.
pub const OLM_CA_KEY: &str = "olmCAKey";
pub const LIBRARY_GO_ANNOTATION: &str = "auth.openshift.io/certificate-not-after";

/// Annotations by which a Secret says who issued its `tls.crt`.
pub const ANNOTATIONS: &[(&str, Rotator)] = &[
    (LIBRARY_GO_ANNOTATION, Rotator::LibraryGo),
    ("olmcahash", Rotator::Olm),
    ("service.beta.openshift.io/originating-service-name", Rotator::ServiceCa),
    ("service.alpha.openshift.io/originating-service-name", Rotator::ServiceCa),
    ("service.beta.openshift.io/expiry", Rotator::ServiceCa),
    ("cert-manager.io/certificate-name", Rotator::CertManager),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Rotator {
    LibraryGo,
    Csr,
    Kubelet,
    ServiceCa,
    Olm,
    CertManager,
    #[default]
    None,
}

impl Rotator {
    /// The rotators that the certificate itself gives away.
    pub fn by_name(cert: &Cert) -> Self {
        let (name, issuer) = (&*cert.subject.common, &*cert.issuer.common);
        // The installer's `kubelet-signer` signs CSRs until the first `csr-signer` takes over.
        let is_from_csr = issuer.starts_with("kube-csr-signer") || issuer == "kubelet-signer";
        if name.starts_with(NODE_NAME_PREFIX) {
            Self::Kubelet
        } else if name.starts_with("system:serviceaccount:openshift-") && is_from_csr {
            Self::Csr
        } else {
            Self::None
        }
    }

    /// The latest moment at which a healthy rotator renews. cert-manager states its own.
    pub fn due(self, cert: &Cert) -> Option<Time> {
        const SERVICE_CA_OVERLAP: Seconds = 395 * DAY;
        // A development lifetime shorter than the fixed lead would be due before it began.
        let before_end = |lead| if cert.lifetime() > lead { cert.not_after - lead } else { cert.after_percent(80) };
        match self {
            Self::LibraryGo | Self::Csr => Some(cert.after_percent(80)),
            Self::Kubelet => Some(cert.after_percent(90)),
            Self::ServiceCa if cert.is_ca => Some(before_end(SERVICE_CA_OVERLAP)),
            Self::Olm => Some(before_end(DAY)),
            Self::ServiceCa | Self::CertManager | Self::None => None,
        }
    }
}

/// How long after its due time a rotator may still be at work.
pub fn grace(cert: &Cert) -> Seconds {
    (cert.lifetime() / 50).min(HOUR)
}
