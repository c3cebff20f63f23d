//! `--probe-fronts`: asks an ingress controller for each front's hosts. Only the admin's address is dialled; a tenant
//! chooses nothing but the name that is asked for.

use std::{
    io,
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::{StreamExt, stream};
use itertools::Itertools;
use rustls::pki_types::DnsName;
use tokio::time::{sleep, sleep_until};

use super::handshake::{served_chain, within};
use crate::{
    base::text::count,
    kinds::{
        Facts, Kind, Object, Reducer,
        front::name_to_ask,
        uses::{Answers, Use},
    },
    source::{Pace, Task},
    store::{FeedId, Hint, Problem, SharedStore, Source, State, Store},
};

const BETWEEN_HANDSHAKES: Duration = Duration::from_millis(50);
const AT_ONCE: usize = 8;
/// A pass over as many takes eight minutes.
const MOST_HOSTS: usize = 10_000;
/// After as many in a row that get no answer, the address is taken to be down.
const MOST_SILENT: usize = 16;
/// A first pass over more is said to be unfinished, instead of holding up `/readyz`.
const AWAITED_HOSTS: usize = 200;

pub fn feed(address: String, reducer: Arc<Reducer>, store: &SharedStore, pace: Pace, patience: Duration) -> Task {
    let (feed, store) = (store.lock().add_feed(Source::PROBES, State::Syncing), store.clone());
    Box::pin(async move {
        let is_waiting = |store: &Store| {
            store.feeds().iter().any(|feed| feed.source != Source::PROBES && feed.state == State::Syncing)
        };
        while is_waiting(&store.lock()) {
            sleep(Duration::from_millis(100)).await;
        }
        loop {
            pass(&address, &reducer, &store, feed, patience).await;
            if !pace.again().await {
                return;
            }
        }
    })
}

async fn pass(address: &str, reducer: &Reducer, store: &SharedStore, feed: FeedId, patience: Duration) {
    let problem = |part: String, reason: String| Problem { part, reason, hint: Hint::Connect };
    let (began, mut hosts) = (Instant::now(), hosts_of(&store.snapshot()));
    let mut problems = Vec::new();
    if hosts.len() > MOST_HOSTS {
        problems.push(problem(address.into(), format!("the hosts past the limit of {MOST_HOSTS} were not asked for")));
        hosts.truncate(MOST_HOSTS);
    }
    if hosts.len() > AWAITED_HOSTS && store.lock().feed(feed).state == State::Syncing {
        store.update(feed, |store| {
            store.fail(feed, problem(address.into(), "not every host has been asked for yet".into()))
        });
    }
    let ask = |(turn, host): (u32, Box<str>)| async move {
        sleep_until((began + BETWEEN_HANDSHAKES * turn).into()).await;
        let answer = within(patience, served_chain(address, &host)).await;
        (host, answer)
    };
    let total = hosts.len();
    let mut asked = stream::iter((0..).zip(hosts)).map(ask).buffered(AT_ONCE);
    let (mut answers, mut silent, mut in_a_row) = (Answers::new(), None, 0);
    while let Some((host, answer)) = asked.next().await.filter(|_| in_a_row < MOST_SILENT) {
        let served = match answer {
            Ok(chain) => reducer.parser.read_chain(chain).certs().next().cloned(),
            // Some controllers refuse a name for which they have no certificate.
            Err(error) if is_alert(&error) => None,
            Err(error) => {
                silent.get_or_insert((host, error));
                in_a_row += 1;
                continue;
            }
        };
        answers.insert(host, served);
        in_a_row = 0;
    }
    problems.extend(silent.map(|(host, error)| {
        let reason = format!("no TLS handshake, so {} not seen: {error}", count(total - answers.len(), "host"));
        problem(format!("{address},sni={host}"), reason)
    }));
    store.lock().replace(feed, [Object::global(Kind::Endpoint, address, Facts::Answers(answers.into()))]);
    store.finish(feed, began, problems, false);
}

fn is_alert(error: &io::Error) -> bool {
    matches!(error.get_ref().and_then(|cause| cause.downcast_ref()), Some(rustls::Error::AlertReceived(_)))
}

/// Each namespace's first host comes before any's second, so that no tenant can push the others past the limit.
fn hosts_of(store: &Store) -> Vec<Box<str>> {
    let of_object = |object: &Object| -> Vec<String> {
        let of_front = |how: &Use| match how {
            Use::Front(front) if !front.looks_elsewhere => {
                front.hosts.iter().filter_map(|host| name_to_ask(host, front.needs_wildcard)).collect()
            }
            _ => Vec::new(),
        };
        match &object.facts {
            Facts::Attached(route) => route.hosts.iter().filter_map(|host| name_to_ask(host, false)).collect(),
            _ => object.uses().iter().flat_map(of_front).collect(),
        }
    };
    let named =
        store.objects().flat_map(|object| of_object(object).into_iter().map(|host| (&object.id.namespace, host)));
    let ranked =
        named.into_group_map().into_values().flat_map(|hosts| hosts.into_iter().take(MOST_HOSTS + 1).enumerate());
    let hosts = ranked.sorted().map(|(_, host)| host).unique();
    hosts.filter(|host| DnsName::try_from(&**host).is_ok()).map(Into::into).collect()
}
