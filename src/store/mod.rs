//! What is known now, and how well: every source's objects and state. Live and saved input both end here.

mod feed;
mod lookup;
mod shared;
mod source;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

pub use feed::{ById, Feed, Hint, Problem, State};
pub use lookup::Lookup;
pub use shared::SharedStore;
pub use source::Source;

use crate::{
    base::time::Time,
    kinds::{Facts, Filter, Id, Kind, Object},
};

#[derive(Clone, Copy, Debug)]
pub struct FeedId(usize);

type ByNamespace = BTreeMap<Box<str>, Vec<usize>>;

/// A clone is a snapshot, and costs a pointer for each feed.
#[derive(Clone, Debug, Default)]
pub struct Store {
    /// Those of one source are next to each other.
    feeds: Vec<Feed>,
    /// The feeds of each source, by the namespace that they are confined to. Empty stands for none.
    index: Arc<BTreeMap<Source, ByNamespace>>,
    /// Moves when the graph or the inventory would come out differently.
    certificate_epoch: u64,
    /// What was left unread on purpose.
    pub filter: Arc<Filter>,
}

impl Store {
    pub fn add_feed(&mut self, source: Source, state: State) -> FeedId {
        self.add_feed_in(source, "", state)
    }

    pub fn add_feed_in(&mut self, source: Source, namespace: &str, state: State) -> FeedId {
        Arc::make_mut(&mut self.index)
            .entry(source)
            .or_default()
            .entry(namespace.into())
            .or_default()
            .push(self.feeds.len());
        let (problems, objects) = Default::default();
        self.feeds.push(Feed {
            source,
            state,
            problems,
            has_backlog: false,
            last_success: None,
            known_until: None,
            sync_duration: None,
            requests: 0,
            errors: 0,
            objects,
        });
        FeedId(self.feeds.len() - 1)
    }

    /// Swaps in a complete listing. Until then the old objects stay, so a relist loses no series.
    pub fn replace(&mut self, feed: FeedId, objects: impl IntoIterator<Item = impl Into<Arc<Object>>>) {
        let old = &self.feeds[feed.0].objects;
        let kept = |object: Arc<Object>| {
            old.get(&object.id).filter(|known| known.0 == object).cloned().unwrap_or(ById(object))
        };
        // Built at once, its nodes are full.
        let new: BTreeSet<_> = objects.into_iter().map(Into::into).map(kept).collect();
        let differs = |a: &BTreeSet<ById>, b: &BTreeSet<ById>| {
            a.iter().any(|ById(one)| moves_certificates(Some(one), b.get(&one.id).map(|other| &*other.0)))
        };
        self.certificate_epoch += u64::from(differs(old, &new) || differs(&new, old));
        self.feeds[feed.0].objects = new.into();
    }

    /// Adds, changes or, given nothing, removes one object.
    pub fn apply(&mut self, feed: FeedId, id: &Id, object: Option<Object>) {
        let objects = &mut self.feeds[feed.0].objects;
        let old = objects.get(id).map(|known| &*known.0);
        if old == object.as_ref() {
            return;
        }
        self.certificate_epoch += u64::from(moves_certificates(old, object.as_ref()));
        match object {
            Some(object) => drop(Arc::make_mut(objects).replace(ById(object.into()))),
            None => drop(Arc::make_mut(objects).remove(id)),
        }
    }

    fn set_state(&mut self, feed: FeedId, state: State, problems: Vec<Problem>) {
        let feed = &mut self.feeds[feed.0];
        self.certificate_epoch += u64::from(feed.state != state);
        (feed.state, feed.problems) = (state, problems);
    }

    /// `is_followed` says that later changes will arrive as they happen, or that there will be none.
    pub fn succeed(&mut self, feed: FeedId, now: Time, is_followed: bool) {
        self.succeed_as(feed, State::Synced, now, is_followed);
    }

    /// For a reading that can also find that there is nothing to read.
    pub fn succeed_as(&mut self, feed: FeedId, state: State, now: Time, is_followed: bool) {
        self.set_state(feed, state, Vec::new());
        let feed = &mut self.feeds[feed.0];
        (feed.last_success, feed.known_until) = (Some(now), (!is_followed).then_some(now));
    }

    /// Keeps the objects: what was last known is worth more than silence.
    pub fn fail(&mut self, id: FeedId, problem: Problem) {
        let feed = &mut self.feeds[id.0];
        feed.known_until = feed.last_success;
        let state = match problem.hint {
            Hint::Grant(_) => State::Forbidden,
            // An absent kind that stops answering has still never been read.
            _ if feed.last_success.is_some() => State::Stale,
            _ => State::Failed,
        };
        self.set_state(id, state, vec![problem]);
    }

    /// For a kind that is `absent` after all.
    pub fn clear(&mut self, feed: FeedId) {
        self.replace(feed, None::<Object>);
        self.set_state(feed, State::Absent, Vec::new());
        self.feeds[feed.0].last_success = None;
    }

    /// Says that a kind's objects are as they were at that time, so that a heartbeat is not missed since.
    pub fn date(&mut self, kind: Kind, saved: Time) {
        self.feeds.iter_mut().filter(|feed| feed.source == kind.into()).for_each(|feed| feed.known_until = Some(saved));
    }

    pub fn set_backlog(&mut self, feed: FeedId, has_backlog: bool) {
        self.feeds[feed.0].has_backlog = has_backlog;
    }

    pub fn time_sync(&mut self, feed: FeedId, duration: Duration) {
        self.feeds[feed.0].sync_duration = Some(duration);
    }

    pub fn count_request(&mut self, feed: FeedId) {
        self.feeds[feed.0].requests += 1;
    }

    pub fn count_error(&mut self, feed: FeedId) {
        self.feeds[feed.0].errors += 1;
    }

    pub fn feed(&self, feed: FeedId) -> &Feed {
        &self.feeds[feed.0]
    }

    pub fn feeds(&self) -> &[Feed] {
        &self.feeds
    }

    pub fn problems(&self) -> impl Iterator<Item = (&Feed, &Problem)> {
        self.feeds.iter().flat_map(|feed| feed.problems.iter().map(move |problem| (feed, problem)))
    }

    pub fn sources(&self) -> impl Iterator<Item = Feeds<'_>> {
        self.feeds.chunk_by(|a, b| a.source == b.source).map(Feeds)
    }

    /// A source that was never set up is as good as disabled.
    pub fn state(&self, source: impl Into<Source>) -> State {
        self.feeds_of(source.into()).map(|feed| feed.state).max().unwrap_or(State::Disabled)
    }

    pub fn feeds_of(&self, source: Source) -> impl Iterator<Item = &Feed> {
        self.index.get(&source).into_iter().flat_map(BTreeMap::values).flatten().map(|&position| &self.feeds[position])
    }

    /// The feeds that would bring an object of this kind and namespace.
    pub fn feeds_for(&self, kind: Kind, namespace: &str) -> impl Iterator<Item = &Feed> + use<'_> {
        let by_namespace = self.index.get(&kind.into());
        let lists = ["", namespace].map(|namespace| by_namespace.and_then(|feeds| feeds.get(namespace)));
        let count = if namespace.is_empty() { 1 } else { 2 };
        lists.into_iter().take(count).flatten().flatten().map(|&position| &self.feeds[position])
    }

    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.feeds.iter().flat_map(Feed::objects)
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Arc<Object>> {
        self.feeds_of(kind.into()).flat_map(Feed::objects)
    }

    pub fn certificate_epoch(&self) -> u64 {
        self.certificate_epoch
    }

    /// Every feed has had its first answer, even a refusal.
    pub fn is_settled(&self) -> bool {
        self.feeds.iter().all(|feed| feed.state != State::Syncing)
    }
}

/// All feeds of one source.
#[derive(Clone, Copy)]
pub struct Feeds<'a>(pub &'a [Feed]);

impl Feeds<'_> {
    pub fn source(self) -> Source {
        self.0.first().map_or(Source::Dump, |feed| feed.source)
    }

    /// As it is reported. One with a backlog is not current, although it knows which objects there are.
    pub fn state(self) -> State {
        let state = |feed: &Feed| if feed.has_backlog { feed.state.max(State::Stale) } else { feed.state };
        self.0.iter().map(state).max().unwrap_or(State::Disabled)
    }

    /// Of the feed that is furthest behind.
    pub fn last_success(self) -> Option<Time> {
        self.0.iter().filter_map(|feed| feed.last_success).min()
    }
}

/// Nodes matter to the inventory only by existing, and Leases not at all.
fn moves_certificates(old: Option<&Object>, new: Option<&Object>) -> bool {
    let matters = |object: &Object| match object.facts {
        Facts::Holder(_) | Facts::Issuance(_) | Facts::ControllerConfig(_) => true,
        Facts::Attached(_) | Facts::IngressClass { .. } => true,
        Facts::Node(_) | Facts::Pool(_) | Facts::Bare | Facts::Opaque | Facts::Vacant { .. } => {
            old.is_none() || new.is_none()
        }
        _ => false,
    };
    old.into_iter().chain(new).any(matters) && old != new
}

#[cfg(test)]
mod tests;
