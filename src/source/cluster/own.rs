//! The certificates of rollwatch's own connection. On a managed cluster, the API server's is in no Secret.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::time::{sleep, timeout};

use super::{Connection, connect::Link};
use crate::{
    base::time::Time,
    cert::Usage,
    kinds::{
        Kind, Object, Reducer,
        holder::{CLIENT, Holder, SERVER, Value},
    },
    source::{
        Pace, Task,
        probe::handshake::{served_chain, within},
    },
    store::{Hint, Problem, SharedStore, State},
};

/// An API server calls itself under this name, with a certificate that it made at its start.
const LOOPBACK: &str = "apiserver-loopback-client";
/// These change seldom, so this many intervals pass between handshakes.
const INTERVALS: u32 = 10;

pub fn feed(
    connection: Arc<Connection>,
    store: &SharedStore,
    reducer: Arc<Reducer>,
    pace: Pace,
    patience: Duration,
) -> Task {
    let (feed, store) = (store.lock().add_feed(Kind::Connection.into(), State::Syncing), store.clone());
    Box::pin(async move {
        loop {
            let began = Instant::now();
            let login = timeout(patience, connection.link()).await;
            let link = login.unwrap_or_else(|_| Err("the login does not finish in time".into()));
            let link = link.map_err(|reason| Problem { part: String::new(), reason, hint: Hint::LogIn });
            let seen = async { look(&*link?, &reducer, patience).await }.await;
            let intervals = if seen.is_ok() { INTERVALS } else { 1 };
            match seen {
                Ok((object, state)) => store.update(feed, |store| {
                    store.replace(feed, object);
                    store.time_sync(feed, began.elapsed());
                    store.succeed_as(feed, state, Time::now(), false);
                }),
                Err(problem) => store.update(feed, |store| store.fail(feed, problem)),
            }
            let (Pace::Every(interval) | Pace::Watch(interval)) = pace else { return };
            sleep(interval * intervals).await;
        }
    })
}

async fn look(link: &Link, reducer: &Reducer, patience: Duration) -> Result<(Option<Object>, State), Problem> {
    let client = link.client_certificate.as_ref().and_then(|pem| reducer.parser.read_pem(pem));
    let mut values = Vec::from_iter(client.map(|contents| Value::new(CLIENT, Usage::Presented, contents)));
    let state = match &link.tls {
        None => State::Absent,
        // The way to it leads through a proxy, and a handshake of our own would not.
        Some(_) if link.is_proxied => State::Disabled,
        Some((address, name)) => {
            let ask = |name| within(patience, served_chain(address, name));
            let (own, loopback) = tokio::join!(ask(name), ask(LOOPBACK));
            let own = own.map_err(|error| Problem {
                part: String::new(),
                reason: format!("the API server at {} cannot be reached: {error}", link.address),
                hint: Hint::Reach,
            })?;
            // Whatever ends TLS in front of the API server answers that name with its usual certificate.
            let loopback = loopback.ok().map(|chain| reducer.parser.read_chain(chain));
            let loopback = loopback.filter(|contents| {
                contents.certs().next().is_some_and(|cert| cert.subject.common().starts_with(LOOPBACK))
            });
            values.extend(loopback.map(|contents| Value::new("loopback", Usage::Presented, contents.into())));
            values.push(Value::new(SERVER, Usage::Presented, reducer.parser.read_chain(own).into()));
            State::Synced
        }
    };
    Ok(((!values.is_empty()).then(|| reducer.local(Kind::Connection, &link.address, Holder::of(values))), state))
}
