//! Who signed whom, by name and key identifier.

use std::{collections::HashMap, sync::Arc};

use crate::cert::Cert;

#[derive(Default)]
pub struct Lineage {
    by_key: HashMap<(u64, Option<u64>), Arc<Cert>>,
    by_name: HashMap<u64, Arc<Cert>>,
}

impl Lineage {
    pub fn add(&mut self, cert: &Arc<Cert>) {
        if !cert.is_ca {
            return;
        }
        // A root wins over its cross-signed twin, which would lead in a circle.
        let known = self.by_key.entry((cert.subject.digest, cert.key_id)).or_insert_with(|| cert.clone());
        if cert.is_self_issued() && !known.is_self_issued() {
            *known = cert.clone();
        }
        self.by_name.entry(cert.subject.digest).or_insert_with(|| cert.clone());
    }

    /// The name of the topmost signer in sight. A leaf whose signer is nowhere still names it.
    pub fn top_signer<'a>(&'a self, cert: &'a Cert) -> &'a str {
        const DEEPEST: usize = 10;
        let chain = std::iter::successors(Some(cert), |it| self.signer(it));
        let top = chain.take(DEEPEST).last().unwrap_or(cert);
        if top.is_ca || top.issuer.short().is_empty() { top.title() } else { top.issuer.short() }
    }

    fn signer(&self, cert: &Cert) -> Option<&Cert> {
        let name = cert.issuer.digest;
        let found = match cert.issuer_key_id {
            _ if cert.is_self_issued() => None,
            Some(key) => self.by_key.get(&(name, Some(key))).or_else(|| self.by_key.get(&(name, None))),
            None => self.by_name.get(&name),
        };
        found.map(|it| &**it)
    }
}
