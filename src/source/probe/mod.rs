//! What endpoints really serve.

pub mod fronts;
pub mod handshake;
mod target;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

pub use target::Target;

use super::{Pace, SharedStore, Task, files::Files};
use crate::{
    cert::Usage,
    kinds::{
        Kind, Object, Reducer,
        holder::{Holder, Value},
        uses::{Served, Use},
    },
    store::{Hint, Problem, Source, State},
};

/// Each probe is a feed of its own, so a slow or dead endpoint delays and hides no other.
pub fn feed(target: Target, files: Files, store: &SharedStore, pace: Pace, timeout: Duration) -> Task {
    let (feed, store) = (store.lock().add_feed(Source::PROBES, State::Syncing), store.clone());
    Box::pin(async move {
        loop {
            let began = Instant::now();
            match handshake::within(timeout, probe(&target, &files)).await {
                Ok((endpoint, problems)) => {
                    store.lock().replace(feed, [endpoint]);
                    store.finish(feed, began, problems, false);
                }
                Err(error) => {
                    let part = if target.sni.is_empty() {
                        target.address.clone()
                    } else {
                        format!("{},sni={}", target.address, target.sni)
                    };
                    store.update(feed, |store| {
                        store.fail(
                            feed,
                            Problem { part, reason: format!("no TLS handshake: {error}"), hint: Hint::Connect },
                        )
                    });
                }
            }
            if !pace.again().await {
                return;
            }
        }
    })
}

/// A CA file that cannot be read is a problem, and the endpoint's dates are still known.
async fn probe(target: &Target, files: &Files) -> std::io::Result<(Object, Vec<Problem>)> {
    let chain = handshake::served_chain(&target.address, &target.server_name.to_str()).await?;
    let (target, files) = (target.clone(), files.clone());
    let tie = move || {
        let mut served = Served {
            host: target.server_name.to_str().into(),
            secret: target.secret,
            bundles: target.bundles,
            files: Vec::new(),
        };
        let mut problems = Vec::new();
        for path in &target.ca_files {
            let name = path.display().to_string();
            match files.anchors(path) {
                Ok(anchors) => served.files.push((name, anchors)),
                Err(error) => problems.push(Problem { part: name, reason: error.to_string(), hint: Hint::FindFile }),
            }
        }
        (object(&files.reducer, &target.address, &target.sni, chain, served), problems)
    };
    Ok(tokio::task::spawn_blocking(tie).await?)
}

pub fn object(reducer: &Reducer, address: &str, sni: &str, chain: Vec<Vec<u8>>, served: Served) -> Object {
    let value = Value::new(sni, Usage::Presented, Arc::new(reducer.parser.read_chain(chain)));
    reducer.local(
        Kind::Endpoint,
        address,
        Holder { uses: [Use::Probe(served.into())].into(), ..Holder::of(vec![value]) },
    )
}
