//! Results of earlier work, by a digest of what each rests on. So a result cannot outlast its inputs, and nothing has
//! to say when it is out of date.

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, Hash, RandomState},
    mem,
    sync::LazyLock,
};

/// With a secret key, so that nobody can choose two inputs that share one.
pub fn digest(inputs: impl Hash) -> u64 {
    static KEYED: LazyLock<RandomState> = LazyLock::new(RandomState::new);
    KEYED.hash_one(inputs)
}

pub struct Recall<T> {
    /// Each with whether it has been asked for since the last sweep. A hash table would double as they come and go.
    results: BTreeMap<u64, (T, bool)>,
    /// How often a result had to be worked out.
    pub misses: u64,
}

impl<T> Default for Recall<T> {
    fn default() -> Self {
        Self { results: BTreeMap::new(), misses: 0 }
    }
}

impl<T: Clone> Recall<T> {
    /// `work` is no closure, so it sees nothing that the digest leaves out.
    pub fn get<Inputs: Hash>(&mut self, inputs: Inputs, work: fn(Inputs) -> T) -> T {
        let (result, is_asked) = self.results.entry(digest(&inputs)).or_insert_with(|| {
            self.misses += 1;
            (work(inputs), true)
        });
        *is_asked = true;
        result.clone()
    }

    /// Forgets what has not been asked for since the last sweep.
    pub fn sweep(&mut self) {
        self.results.retain(|_, (_, is_asked)| mem::take(is_asked));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_done_once_for_as_long_as_it_is_asked_for() {
        let mut recall = Recall::default();
        let mut round = |words: &[&str]| {
            let lengths: Vec<_> = words.iter().map(|word| recall.get(*word, str::len)).collect();
            recall.sweep();
            (lengths, recall.misses, recall.results.len())
        };
        assert_eq!(round(&["a", "bb", "a"]), (vec![1, 2, 1], 2, 2));
        assert_eq!(round(&["bb", "ccc"]), (vec![2, 3], 3, 2));
        assert_eq!(round(&["a"]), (vec![1], 4, 1));
    }
}
