//! What a person has to do: which steps were given already, and what nothing else will renew.

use std::collections::HashSet;

use itertools::Itertools;

use crate::{
    checks::{Policy, ignore::is_ignored},
    inventory::Tracked,
    platforms::Concern,
    remedy::{Impact, Shell, Step},
    view::View,
};

/// The commands that a report has given so far, so that it gives each once.
pub struct Given<'a> {
    pub shell: Shell<'a>,
    scripts: HashSet<blake3::Hash>,
}

impl<'a> Given<'a> {
    pub fn new(shell: Shell<'a>) -> Self {
        Self { shell, scripts: HashSet::new() }
    }

    /// Whether each step of a remedy is a repeat. One that changes something, or has to do with a file, is so only
    /// if the whole remedy is, since its place among the others matters.
    pub fn repeats(&mut self, steps: &[Step]) -> Vec<bool> {
        let is_whole_repeat = !self.scripts.insert(blake3::hash(self.shell.script(steps).as_bytes()));
        let has_files = steps.iter().any(|step| !step.needs.is_empty());
        let is_repeat = |step: &Step| {
            let line = self.shell.line(step);
            let is_only_a_look = step.impact == Impact::Reads && !has_files && !line.contains('>');
            is_whole_repeat || (is_only_a_look && !self.scripts.insert(blake3::hash(line.as_bytes())))
        };
        steps.iter().map(is_repeat).collect()
    }
}

/// Each certificate whose end matters, where it is at home, the soonest first.
pub fn by_end<'a>(view: &View<'a>, policy: &Policy) -> impl Iterator<Item = &'a Tracked> {
    let matters = |tracked: &&Tracked| {
        let rule = tracked.renewal.rule;
        rule.concern != Concern::None && !rule.is_superseded() && !is_ignored(&tracked.location.object, view, policy)
    };
    let distinct = view.inventory.soonest_first().unique_by(|tracked| view.graph.number_of(&tracked.cert));
    distinct.filter_map(|tracked| view.inventory.home_of(&tracked.cert)).filter(matters)
}
