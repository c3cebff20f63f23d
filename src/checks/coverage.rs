//! How much of a cluster was seen. The exit status, the text, the page and `rollwatch_verdict` all go by this one answer.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Policy;
use crate::{
    base::text::{count, some_of},
    inventory::Standing,
    kinds::{Id, Kind, Presence, Resource},
    store::{Feeds, Source, State},
    view::View,
};

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Extent {
    /// All that this cluster has was read and checked.
    Whole,
    /// Something was left out, by an option or by a dump, or could not be opened.
    Partial,
    /// A source that was asked for gives no current answer, or nothing was read. Silence then means nothing.
    Blind,
}

pub struct Coverage {
    pub extent: Extent,
    /// One short line on why it is not whole.
    pub reason: String,
    /// The worst first.
    pub blind_spots: Vec<BlindSpot>,
    /// What was there and could not be opened, as in `2 locked keystores`.
    pub unopened: String,
}

/// Sources that are hidden in the same way.
pub struct BlindSpot {
    pub state: State,
    /// Some of their objects are known all the same.
    pub has_some: bool,
    pub sources: Vec<&'static str>,
}

impl Coverage {
    pub fn of(view: &View, policy: &Policy) -> Self {
        let (blind_spots, unopened) = (BlindSpot::among(view, view.store.sources()), unopened(view));
        let has_read_anything = view.store.objects().next().is_some()
            || view.store.sources().any(|feeds| feeds.state().is_seen() && feeds.source().resource().is_some());
        // What is ignored was checked, and the tally counts it.
        let narrowing = policy.filters.iter().find(|filter| filter.leaves_unchecked);
        let (extent, reason) = match (blind_spots.first(), narrowing) {
            (Some(spot), _) if spot.state >= State::Stale => (Extent::Blind, spot.summary()),
            _ if !has_read_anything => (Extent::Blind, "nothing was read".into()),
            (_, Some(filter)) => (Extent::Partial, format!("--{} leaves some out", filter.option)),
            (Some(spot), _) => (Extent::Partial, spot.summary()),
            _ if !unopened.is_empty() => (Extent::Partial, format!("not opened: {unopened}")),
            _ => (Extent::Whole, String::new()),
        };
        Self { extent, reason, blind_spots, unopened }
    }

    pub fn is_blind(&self) -> bool {
        self.extent == Extent::Blind
    }
}

impl BlindSpot {
    pub fn of_kinds(view: &View, kinds: &[Kind]) -> Vec<Self> {
        Self::among(view, view.store.sources().filter(|feeds| kinds.iter().any(|&kind| feeds.source() == kind.into())))
    }

    fn among<'a>(view: &View, sources: impl Iterator<Item = Feeds<'a>>) -> Vec<Self> {
        let has_some = |feeds: Feeds| feeds.0.iter().any(|feed| feed.objects().next().is_some());
        let hidden = sources.filter(|&feeds| may_hide_something(view, feeds));
        let groups = hidden.map(|feeds| ((feeds.state(), has_some(feeds)), feeds.source().name())).into_group_map();
        let sorted = groups.into_iter().sorted_by_key(|(way, _)| Reverse(*way));
        sorted.map(|((state, has_some), sources)| Self { state, has_some, sources }).collect()
    }

    /// As a reader knows them, to whom "certificates" are all that rollwatch reads.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let issuances = Source::from(Kind::Issuance).name();
        self.sources.iter().map(move |&name| if name == issuances { "certificates.cert-manager.io" } else { name })
    }

    fn summary(&self) -> String {
        let how = if self.state == State::Absent { "not in the dump" } else { self.state.into() };
        format!("{how}: {}", some_of(self.names(), 3))
    }
}

fn may_hide_something(view: &View, feeds: Feeds) -> bool {
    let Source::Of(kind) = feeds.source() else { return feeds.state() != State::Synced };
    match (feeds.state(), kind.resource().map(|resource| resource.presence)) {
        (State::Synced, _) => false,
        // Namespaces only supply labels.
        (State::Disabled, _) if kind == Kind::Namespace => false,
        (State::Absent | State::Disabled, Some(Presence::Distribution)) => view.inventory.distribution.has_own_kinds,
        (State::Absent, Some(Presence::Rare)) => {
            let crd =
                Id::new(Kind::CustomResourceDefinition, "", &kind.resource().map(Resource::crd).unwrap_or_default());
            view.store.is_dump() && view.store.get(&crd).present().is_some()
        }
        // It only tells which findings about Ingresses are false.
        (State::Disabled, _) if kind == Kind::IngressClass => false,
        // A live cluster has said that it has none. A dump may just have left them out.
        (State::Absent, _) => view.store.is_dump(),
        _ => true,
    }
}

fn unopened(view: &View) -> String {
    let empty =
        view.graph.locations().iter().filter(|location| view.inventory.placement(location).standing == Standing::Empty);
    let (locked, broken): (Vec<_>, Vec<_>) =
        empty.filter_map(|location| location.part().fault).partition(|fault| fault.is_lock());
    let undecodable = view.store.objects().filter(|object| object.is_unread()).count();
    let counts =
        [(locked.len(), "locked keystore"), (broken.len(), "unreadable value"), (undecodable, "unreadable object")];
    counts.into_iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(number, noun)).join(", ")
}
