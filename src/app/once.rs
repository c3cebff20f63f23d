//! The commands that look once and print: `check`, `list` and `plan`.

use std::{
    io::{self, BufWriter, Write},
    sync::Arc,
};

use anyhow::{Context, Result};
use tracing_subscriber::filter::LevelFilter;

use super::{UNKNOWN, logs, sources};
use crate::{
    checks::{self, Level, SOURCE_UNAVAILABLE},
    cli::{Check, CheckFormat, List, ListFormat, Options, Plan, PlanFormat},
    clock,
    look::Look,
    metrics, report,
    source::Pace,
    text::printable,
};

pub async fn check(Check { output, all, options }: Check) -> Result<u8> {
    let look = Arc::new(look(&options).await?);
    print(matches!(output, CheckFormat::Text), |mut out| match output {
        CheckFormat::Text => report::text::write(&mut out, &look, all),
        CheckFormat::Json => report::json::write(out, &look),
        CheckFormat::Html => out.write_all(report::page::render(&look, false).map_err(io::Error::other)?.as_bytes()),
        CheckFormat::Prometheus => out.write_all(
            metrics::render(look.clone(), options.output.namespace_series_limit, None)
                .map_err(io::Error::other)?
                .as_bytes(),
        ),
    })?;
    let sight = if matches!(output, CheckFormat::Text) { sight(&look) } else { warn_of_blind_spots(&look) };
    Ok(match look.verdict.worst() {
        Some(Level::Critical) => 2,
        Some(Level::Warning) => 1,
        Some(Level::Info) | None => sight,
    })
}

pub async fn list(List { output, expires_within, options }: List) -> Result<u8> {
    let look = look(&options).await?;
    let view = look.view();
    let rows = report::list::select(&view, expires_within);
    print(matches!(output, ListFormat::Text), |mut out| match output {
        ListFormat::Text => report::list::write_text(&mut out, &view, rows),
        ListFormat::Json => report::list::write_json(&mut out, &look.cluster, &view, rows),
        ListFormat::Csv => report::list::write_csv(&mut out, rows),
    })?;
    Ok(warn_of_blind_spots(&look))
}

pub async fn plan(Plan { output, shutdown, options }: Plan) -> Result<u8> {
    let look = look(&options).await?;
    let view = look.view();
    let plan = crate::plan::plan(&view, &look.policy, shutdown);
    print(matches!(output, PlanFormat::Text), |mut out| match output {
        PlanFormat::Text => report::plan::write_text(&mut out, &look.cluster, &view, &plan),
        PlanFormat::Json => report::plan::write_json(&mut out, &look.cluster, &view, &plan),
    })?;
    Ok(warn_of_blind_spots(&look))
}

/// Styles reach only a terminal that wants them; data is never filtered. A reader that has had enough is no error.
pub fn print(is_styled: bool, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let stdout: Box<dyn Write> =
        if is_styled { Box::new(anstream::stdout().lock()) } else { Box::new(io::stdout().lock()) };
    let mut out = BufWriter::with_capacity(64 << 10, stdout);
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}

async fn look(options: &Options) -> Result<Look> {
    logs::start(options.output.log_format, LevelFilter::ERROR);
    let started = sources::start(options, Pace::Once).await?;
    tokio::task::JoinSet::from_iter(started.tasks).join_all().await;
    Ok(started.judge.look(started.store.snapshot(), clock::now()))
}

fn sight(look: &Look) -> u8 {
    if checks::is_blind(&look.view()) { UNKNOWN } else { 0 }
}

/// For outputs that a person may never read, or that have no place for it.
fn warn_of_blind_spots(look: &Look) -> u8 {
    let unavailable = look.verdict.findings.iter().filter(|it| it.check == SOURCE_UNAVAILABLE);
    let mut lines: Vec<_> =
        unavailable.map(|it| format!("{}: {}", format!("{} {}", it.id.name, it.key).trim_end(), it.message)).collect();
    let status = sight(look);
    if lines.is_empty() && status == UNKNOWN {
        lines.push("not everything could be read; `rollwatch check` says what".into());
    }
    lines.iter().for_each(|line| _ = writeln!(io::stderr(), "rollwatch: {}", printable(line)));
    status
}
