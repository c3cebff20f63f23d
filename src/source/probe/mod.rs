//! What endpoints really serve.

mod handshake;
mod target;

use std::{sync::Arc, time::Duration};

pub use target::Target;

use super::{Pace, SharedStore, Task, files::Files};
use crate::{
    cert::{Parser, Usage},
    kinds::{
        ENDPOINT, Facts, Id, Object,
        holder::{Holder, Served, Value},
    },
    store::{Hint, Problem, State},
};

pub const SOURCE: &str = "probes";

/// Each probe is a feed of its own, so a slow or dead endpoint delays and hides no other.
pub fn feed(target: Target, files: Files, store: &SharedStore, pace: Pace, timeout: Duration) -> Task {
    let (feed, store) = (store.lock().add_feed(SOURCE, State::Syncing), store.clone());
    Box::pin(async move {
        loop {
            match tokio::time::timeout(timeout, probe(&target, &files)).await {
                Ok(Ok((endpoint, problems))) => {
                    store.lock().replace(feed, [endpoint]);
                    store.finish(feed, problems, false);
                }
                failed => {
                    let reason =
                        failed.ok().and_then(Result::err).map_or("no answer in time".into(), |it| it.to_string());
                    let part = if target.sni.is_empty() {
                        target.address.clone()
                    } else {
                        format!("{},sni={}", target.address, target.sni)
                    };
                    store.update(feed, |it| {
                        it.fail(
                            feed,
                            Problem { part, reason: format!("no TLS handshake: {reason}"), hint: Hint::Connect },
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
    let chain = handshake::served_chain(target).await?;
    let (target, files) = (target.clone(), files.clone());
    let tie = move || {
        let mut served = Served { chain, secret: target.secret, bundles: target.bundles, files: Vec::new() };
        let mut problems = Vec::new();
        for path in &target.ca_files {
            let name = path.display().to_string();
            match files.anchors(path) {
                Ok(anchors) => served.files.push((name, anchors)),
                Err(error) => problems.push(Problem { part: name, reason: error.to_string(), hint: Hint::FindFile }),
            }
        }
        (object(&files.reducer.parser, &target.address, &target.sni, served), problems)
    };
    Ok(tokio::task::spawn_blocking(tie).await?)
}

pub fn object(parser: &Parser, address: &str, sni: &str, served: Served) -> Object {
    let value =
        Value { key: sni.into(), usage: Usage::Presented, contents: Arc::new(parser.read_chain(served.chain.clone())) };
    Object::plain(
        Id::new(ENDPOINT, "", address),
        Facts::Holder(Holder { served: Some(served.into()), ..Holder::of(vec![value]) }),
    )
}
