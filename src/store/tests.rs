use std::collections::BTreeMap;

use proptest::prelude::*;

use super::*;
use crate::{kinds::holder::Holder, testing::seeded};

fn object(name: u8, is_discovered: bool) -> Object {
    Object::global(Kind::Secret, &name.to_string(), Facts::Holder(Holder { is_discovered, ..Holder::default() }))
}

fn problem(hint: Hint) -> Problem {
    Problem { part: String::new(), reason: "down".into(), hint }
}

fn contents(store: &Store) -> Vec<Arc<Object>> {
    store.objects().cloned().collect()
}

#[test]
fn a_failure_is_stale_only_after_a_success_and_keeps_the_objects() {
    let mut store = Store::default();
    let feed = store.add_feed(Kind::Secret.into(), State::Syncing);
    assert!(!store.is_settled());
    store.fail(feed, problem(Hint::Reach));
    assert_eq!((store.state(Kind::Secret), store.is_settled()), (State::Failed, true));
    store.replace(feed, [object(1, false)]);
    store.succeed(feed, Time::from_unix(7), true);
    for (hint, state) in [(Hint::Reach, State::Stale), (Hint::Grant("list"), State::Forbidden)] {
        store.fail(feed, problem(hint));
        assert_eq!(
            (store.state(Kind::Secret), store.objects().count(), store.feed(feed).known_until),
            (state, 1, Some(Time::from_unix(7)))
        );
    }
}

#[test]
fn a_reading_that_ends_as_the_last_one_did_asks_for_no_new_inventory() {
    for state in [State::Synced, State::Absent, State::Disabled] {
        let mut store = Store::default();
        let feed = store.add_feed(Kind::Connection.into(), state);
        let before = store.certificate_epoch();
        store.succeed_as(feed, state, Time::from_unix(7), false);
        assert_eq!(
            (store.certificate_epoch(), store.feed(feed).state, store.feed(feed).last_success),
            (before, state, Some(Time::from_unix(7)))
        );
    }
}

#[test]
fn a_source_is_as_bad_as_its_worst_feed() {
    let mut store = Store::default();
    store.add_feed(Kind::Secret.into(), State::Synced);
    store.add_feed(Kind::Secret.into(), State::Forbidden);
    assert_eq!((store.state(Kind::Secret), store.sources().count()), (State::Forbidden, 1));
}

proptest! {
    #![proptest_config(seeded())]
    /// Each step changes the cluster, and either its event arrives or it is missed and a relist follows.
    #[test]
    fn any_order_of_events_and_relists_ends_as_one_fresh_list(
        steps in prop::collection::vec((0..6_u8, any::<Option<bool>>(), any::<bool>()), 0..40),
    ) {
        let listing = |cluster: &BTreeMap<u8, bool>| cluster.iter().map(|(&name, &value)| object(name, value)).collect::<Vec<_>>();
        let (mut store, mut cluster) = (Store::default(), BTreeMap::new());
        let feed = store.add_feed(Kind::Secret.into(), State::Synced);
        let mut fresh = store.clone();
        for (name, value, is_missed) in steps {
            let before = store.clone();
            match value {
                Some(value) => cluster.insert(name, value),
                None => cluster.remove(&name),
            };
            if is_missed {
                store.replace(feed, listing(&cluster));
            } else {
                store.apply(feed, &object(name, false).id, value.map(|value| object(name, value)));
            }
            prop_assert_eq!(before.certificate_epoch() == store.certificate_epoch(), contents(&before) == contents(&store));
        }
        fresh.replace(feed, listing(&cluster));
        prop_assert_eq!(contents(&store), contents(&fresh));
    }
}
