//! Remembers a value, by a digest, for as long as anything else holds it. So it cannot outgrow what is in use.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError, Weak},
};

type Digest = [u8; 32];
/// Half of a digest, which nobody can match for another's value either.
type Start = [u8; 16];

fn start(digest: &Digest) -> Start {
    std::array::from_fn(|position| digest[position])
}

pub struct Memo<T: ?Sized>(Mutex<Entries<T>>);

struct Entries<T: ?Sized> {
    /// A hash table would double as entries come and go, even while their number stays.
    by_digest: BTreeMap<Start, Weak<T>>,
    puts_until_sweep: usize,
}

impl<T: ?Sized> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::new(Entries { by_digest: BTreeMap::new(), puts_until_sweep: 0 }))
    }
}

impl<T: ?Sized> Memo<T> {
    pub fn get(&self, key: &Digest) -> Option<Arc<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).by_digest.get(&start(key))?.upgrade()
    }

    pub fn put(&self, key: Digest, value: impl Into<Arc<T>>) -> Arc<T> {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // A dead entry keeps its value's own bytes, so few may wait. A fixed share keeps the sweeps linear in total.
        entries.puts_until_sweep = entries.puts_until_sweep.checked_sub(1).unwrap_or_else(|| {
            entries.by_digest.retain(|_, entry| entry.strong_count() > 0);
            entries.by_digest.len() / 8
        });
        let value = value.into();
        entries.by_digest.insert(start(&key), Arc::downgrade(&value));
        value
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;

    #[test]
    fn however_often_values_are_replaced_it_keeps_few_more_than_are_held() {
        for held in [0, 1, 900, 1000] {
            let (memo, mut values) = (Memo::<u32>::default(), VecDeque::new());
            let key = |number: u32| Digest::from(blake3::hash(&number.to_be_bytes()));
            for number in 0..10_000 {
                values.push_front(memo.put(key(number), number));
                values.truncate(held);
                assert!(memo.0.lock().unwrap().by_digest.len() <= held + held / 8 + 1);
            }
            assert!(values.iter().all(|value| memo.get(&key(**value)).as_ref() == Some(value)));
        }
    }
}
