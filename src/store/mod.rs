//! What is known now, and how well: every source's objects and state. Live and saved input both end here.

use std::{borrow::Borrow, cmp::Ordering, collections::BTreeSet, sync::Arc};

use crate::{
    clock::Time,
    kinds::{Facts, Id, Object},
};

/// Ordered so that the worst of a source's feeds is the source's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum State {
    Disabled,
    Absent,
    Synced,
    Stale,
    Syncing,
    Forbidden,
    Failed,
}

impl State {
    /// Its objects are known, if not up to date, so a count of them means something.
    pub fn is_seen(self) -> bool {
        matches!(self, Self::Synced | Self::Stale)
    }

    /// It may hold objects that we know nothing of.
    pub fn is_blind(self) -> bool {
        self >= Self::Syncing
    }
}

/// Something that a feed could not read.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// The path, probe or namespace, if it is not the whole source.
    pub part: String,
    pub reason: String,
    pub hint: Hint,
}

/// What would mend a problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    Grant(&'static str),
    LogIn,
    Reach,
    SaveAgain,
    FindFile,
    Connect,
}

/// One list and its watch, or one pass over a dump, files or a probe. A source has one feed or several.
#[derive(Clone, Debug)]
pub struct Feed {
    pub source: &'static str,
    pub state: State,
    pub problems: Vec<Problem>,
    pub last_success: Option<Time>,
    /// The wall time up to which its objects are known, when changes since then would not have reached us.
    pub known_until: Option<Time>,
    pub requests: u64,
    pub errors: u64,
    objects: Arc<BTreeSet<ById>>,
}

#[derive(Clone, Copy, Debug)]
pub struct FeedId(usize);

/// A clone is a snapshot, and costs a pointer for each feed.
#[derive(Clone, Debug, Default)]
pub struct Store {
    feeds: Vec<Feed>,
    /// Moves when the certificate joins would come out differently.
    certificate_epoch: u64,
}

impl Store {
    pub fn add_feed(&mut self, source: &'static str, state: State) -> FeedId {
        let (problems, objects) = Default::default();
        self.feeds.push(Feed {
            source,
            state,
            problems,
            last_success: None,
            known_until: None,
            requests: 0,
            errors: 0,
            objects,
        });
        FeedId(self.feeds.len() - 1)
    }

    /// Swaps in a complete listing. Until then the old objects stay, so a relist loses no series.
    pub fn replace(&mut self, feed: FeedId, objects: impl IntoIterator<Item = Object>) {
        let old = &self.feeds[feed.0].objects;
        let mut new = BTreeSet::new();
        for object in objects {
            let unchanged = old.get(&object.id).filter(|it| *it.0 == object).cloned();
            new.replace(unchanged.unwrap_or_else(|| ById(object.into())));
        }
        let differs = |a: &BTreeSet<ById>, b: &BTreeSet<ById>| {
            a.iter().any(|it| moves_certificates(Some(&it.0), b.get(&it.0.id).map(|other| &*other.0)))
        };
        self.certificate_epoch += u64::from(differs(old, &new) || differs(&new, old));
        self.feeds[feed.0].objects = new.into();
    }

    /// Adds, changes or, given nothing, removes one object.
    pub fn apply(&mut self, feed: FeedId, id: &Id, object: Option<Object>) {
        let objects = &mut self.feeds[feed.0].objects;
        let old = objects.get(id).map(|it| &*it.0);
        if old == object.as_ref() {
            return;
        }
        self.certificate_epoch += u64::from(moves_certificates(old, object.as_ref()));
        match object {
            Some(object) => drop(Arc::make_mut(objects).replace(ById(object.into()))),
            None => drop(Arc::make_mut(objects).remove(id)),
        }
    }

    pub fn set_state(&mut self, feed: FeedId, state: State, problems: Vec<Problem>) {
        let feed = &mut self.feeds[feed.0];
        self.certificate_epoch += u64::from(feed.state.is_seen() != state.is_seen());
        (feed.state, feed.problems) = (state, problems);
    }

    /// `is_followed` says that later changes will arrive as they happen, or that there will be none.
    pub fn succeed(&mut self, feed: FeedId, now: Time, is_followed: bool) {
        self.set_state(feed, State::Synced, Vec::new());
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

    /// For a kind that is `absent` or `disabled` after all.
    pub fn clear(&mut self, feed: FeedId, state: State) {
        self.replace(feed, []);
        self.set_state(feed, state, Vec::new());
        self.feeds[feed.0].last_success = None;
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

    /// The feeds of each source, which were added next to each other.
    pub fn sources(&self) -> impl Iterator<Item = Source<'_>> {
        self.feeds.chunk_by(|a, b| a.source == b.source).map(Source)
    }

    /// A source that was never set up is as good as disabled.
    pub fn state(&self, source: &str) -> State {
        self.sources().find(|it| it.name() == source).map_or(State::Disabled, |it| it.state())
    }

    pub fn objects(&self) -> impl Iterator<Item = &Arc<Object>> {
        self.feeds.iter().flat_map(|feed| feed.objects.iter().map(|it| &it.0))
    }

    pub fn get(&self, id: &Id) -> Option<&Arc<Object>> {
        self.feeds.iter().find_map(|feed| feed.objects.get(id)).map(|it| &it.0)
    }

    pub fn certificate_epoch(&self) -> u64 {
        self.certificate_epoch
    }

    /// Every feed has had its first answer, even a refusal.
    pub fn is_settled(&self) -> bool {
        self.feeds.iter().all(|it| it.state != State::Syncing)
    }
}

#[derive(Clone, Copy)]
pub struct Source<'a>(pub &'a [Feed]);

impl Source<'_> {
    pub fn name(self) -> &'static str {
        self.0.first().map_or("", |it| it.source)
    }

    pub fn state(self) -> State {
        self.0.iter().map(|it| it.state).max().unwrap_or(State::Disabled)
    }

    /// Of the feed that is furthest behind.
    pub fn last_success(self) -> Option<Time> {
        self.0.iter().filter_map(|it| it.last_success).min()
    }
}

/// Nodes matter to the certificate joins only by existing, and Leases not at all.
fn moves_certificates(old: Option<&Object>, new: Option<&Object>) -> bool {
    let matters = |object: &Object| match object.facts {
        Facts::Holder(_) | Facts::Issuance(_) => true,
        Facts::Node(_) => old.is_none() || new.is_none(),
        _ => false,
    };
    old.into_iter().chain(new).any(matters) && old != new
}

#[derive(Clone, Debug)]
struct ById(Arc<Object>);

impl Borrow<Id> for ById {
    fn borrow(&self) -> &Id {
        &self.0.id
    }
}

impl Ord for ById {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.id.cmp(&other.0.id)
    }
}

impl PartialOrd for ById {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ById {
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id
    }
}

impl Eq for ById {}

#[cfg(test)]
mod tests;
