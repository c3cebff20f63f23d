//! The page: one self-contained file. The template escapes everything but our own style and script.

mod fleet;
mod timeline;

use std::sync::LazyLock;

use askama::Template;
use base64::{Engine, prelude::BASE64_STANDARD};

use super::summary::{self, Group, Headline};
use crate::{cert::sha256, checks::Finding, clock::stamp, look::Look};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// Only these exact bytes may run or style, and nothing may be fetched.
pub static POLICY: LazyLock<String> = LazyLock::new(|| {
    let [style, script] = [STYLE, SCRIPT].map(|it| BASE64_STANDARD.encode(sha256(it.as_bytes())));
    format!(
        "default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'; img-src data:; base-uri 'none'; form-action 'none'"
    )
});

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    cluster: &'a str,
    at: String,
    headline: Headline,
    read: String,
    unseen: Vec<(&'static str, Vec<&'static str>)>,
    groups: Vec<Group<'a>>,
    ignored: &'a [Finding],
    timeline: timeline::Timeline<'a>,
    pools: Result<Vec<fleet::Pool<'a>>, &'static str>,
    requests: Result<Vec<fleet::Requests<'a>>, &'static str>,
    is_served: bool,
}

pub fn render(look: &Look, is_served: bool) -> askama::Result<String> {
    let view = &look.view();
    let slots = super::all_slots(view);
    Page {
        cluster: &look.cluster,
        at: stamp(view.at),
        headline: summary::headline(view, &look.verdict),
        read: summary::what_was_read(view),
        unseen: summary::unseen(view),
        groups: summary::groups(&look.verdict.findings),
        ignored: &look.verdict.ignored,
        timeline: timeline::Timeline::new(view, &look.verdict, &slots),
        pools: fleet::pools(view),
        requests: fleet::requests(view),
        is_served,
    }
    .render()
}

fn word(variant: impl Into<&'static str>) -> &'static str {
    variant.into()
}
