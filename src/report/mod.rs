//! A look for people and programs: text, JSON, tables and the page.

pub mod json;
pub mod list;
pub mod page;
pub mod plan;
mod summary;
mod table;
pub mod text;

use std::collections::HashMap;

use crate::{
    cert::Cert,
    view::{Slot, View},
};

const SCHEMA_VERSION: u32 = 1;

/// Every distinct certificate with all its holders, trust stores and retired ones too, soonest first.
fn holdings<'a>(view: &View<'a>, slots: &'a [Slot]) -> Vec<(&'a Cert, Vec<&'a Slot>)> {
    let mut by_fingerprint: HashMap<_, (&Cert, Vec<&Slot>)> = HashMap::with_capacity(view.inventory.tracked.len());
    for slot in slots {
        for cert in slot.certs() {
            let (_, holders) = by_fingerprint.entry(&cert.sha256).or_insert_with(|| (cert, Vec::new()));
            if holders.last().is_none_or(|last| last.id() != slot.id() || last.key() != slot.key()) {
                holders.push(slot);
            }
        }
    }
    let mut all: Vec<_> = by_fingerprint.into_values().collect();
    all.sort_unstable_by_key(|(cert, _)| (cert.not_after, cert.sha256));
    all
}

fn all_slots(view: &View) -> Vec<Slot> {
    let mut slots: Vec<_> = view.store.objects().flat_map(Slot::all_of).collect();
    slots.sort_by(|a, b| a.id().cmp(b.id()));
    slots
}
