//! Where each namespace stands in a list that has those of one namespace next to each other.

use std::{collections::HashMap, ops::Range};

use compact_str::CompactString;
use itertools::Itertools;

#[derive(Default)]
pub(super) struct Runs(HashMap<CompactString, Range<usize>>);

impl Runs {
    /// Empty for a namespace that is not in the list.
    pub(super) fn of(&self, namespace: &str) -> Range<usize> {
        self.0.get(namespace).cloned().unwrap_or_default()
    }
}

impl<'a> FromIterator<&'a CompactString> for Runs {
    fn from_iter<All: IntoIterator<Item = &'a CompactString>>(namespaces: All) -> Self {
        let mut end = 0;
        let runs = namespaces.into_iter().dedup_with_count().map(|(length, namespace)| {
            end += length;
            (namespace.clone(), end - length..end)
        });
        Self(runs.collect())
    }
}
