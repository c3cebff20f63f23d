//! The report for a terminal. Styles are always written; the stream drops them where they do not belong.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::summary::{self, Group, place};
use crate::{
    checks::{Finding, Step},
    clock::stamp,
    look::Look,
    text::{count, printable, some_of},
    view::View,
};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();

/// Up to this many findings, each is given in full.
const FEW_FINDINGS: usize = 6;
/// Up to this many, one of each check in each cause is. Past it, one of each cause.
const MANY_FINDINGS: usize = 24;
const MOST_IN_BRIEF: usize = 10;

pub fn write(out: &mut impl Write, look: &Look, shows_all: bool) -> io::Result<()> {
    let (view, verdict) = (&look.view(), &look.verdict);
    let headline = summary::headline(view, verdict);
    let style = colour(headline.word);
    writeln!(out, "{style}{}{style:#}  {}", headline.word.to_uppercase(), headline.tally)?;
    write_basis(out, &look.cluster, view)?;

    let total = if shows_all { 0 } else { verdict.findings.len() };
    let (mut explained, mut in_brief, mut is_abridged) = (Vec::new(), Vec::new(), false);
    for group in summary::groups(&verdict.findings) {
        let leads = match total {
            _ if total <= FEW_FINDINGS => group.findings.clone(),
            _ if total <= MANY_FINDINGS => group.findings.iter().copied().unique_by(|it| it.check).collect(),
            _ => group.findings.iter().copied().take(1).collect(),
        };
        // A cause that is mended just as one above needs no more than its name.
        let ways = leads.iter().map(|it| (it.check, it.steps.iter().map(|step| step.why).collect_vec())).collect_vec();
        if total > FEW_FINDINGS && ways.iter().all(|it| explained.contains(it)) {
            in_brief.push(group);
            is_abridged = true;
            continue;
        }
        if in_brief.first().is_some_and(|it: &Group| it.level() > group.level()) {
            write_briefly(out, &std::mem::take(&mut in_brief))?;
        }
        explained.extend(ways.into_iter().filter(|_| total > FEW_FINDINGS));
        is_abridged |= leads.len() < group.findings.len();
        write_group(out, &group, &leads)?;
    }
    write_briefly(out, &in_brief)?;
    if !verdict.ignored.is_empty() {
        let ignored = verdict.ignored.iter().map(|it| format!("{} on {}", it.check, it.id));
        writeln!(
            out,
            "\n{DIM}Ignored: {}{DIM:#}",
            printable(&some_of(ignored, if shows_all { usize::MAX } else { 3 }))
        )?;
    }
    if is_abridged {
        writeln!(out, "\n{DIM}Add --all for every finding with its own commands.{DIM:#}")?;
    }
    Ok(())
}

/// What was judged, when, and what was not seen.
pub(super) fn write_basis(out: &mut impl Write, cluster: &str, view: &View) -> io::Result<()> {
    writeln!(out, "Judged {} as of {}: {}", printable(cluster), stamp(view.at), summary::what_was_read(view))?;
    for (state, names) in summary::unseen(view) {
        let line = format!("Not seen ({state}): {}", names.join(", "));
        writeln!(out, "{DIM}{}{DIM:#}", wrapped(&line, "", "  "))?;
    }
    Ok(())
}

fn write_group(out: &mut impl Write, group: &Group, leads: &[&Finding]) -> io::Result<()> {
    let style = colour(group.level().into());
    let title =
        if group.cause.is_empty() { group.title().into() } else { format!("Cause: {}", printable(group.cause)) };
    writeln!(out, "\n{style}{title}{style:#} {DIM}({}){DIM:#}", count(group.findings.len(), "finding"))?;
    let mut given: Vec<&Step> = Vec::new();
    for lead in leads {
        let (level, style): (&str, _) = (lead.level.into(), colour(lead.level.into()));
        writeln!(
            out,
            "  {style}{level}{style:#} {BOLD}{}{BOLD:#} {}",
            lead.check,
            printable(&place(&lead.id, &lead.key))
        )?;
        writeln!(out, "{}", wrapped(&printable(&lead.message), "    ", "    "))?;
        // A command is never wrapped, so that it can be copied, and not repeated straight after itself.
        for Step { why, command } in lead.steps.iter().filter(|it| !given.contains(it)) {
            writeln!(out, "    {DIM}# {why}{DIM:#}\n    {command}")?;
        }
        given = lead.steps.iter().collect();
    }
    if leads.len() == group.findings.len() {
        return Ok(());
    }
    let rest = group.findings.iter().filter(|it| !leads.iter().any(|lead| std::ptr::eq(*lead, **it)));
    for (check, findings) in rest.into_group_map_by(|it| it.check).into_iter().sorted_by_key(|(check, _)| *check) {
        let names = some_of(findings.iter().map(|it| &it.id.name).unique(), 3);
        writeln!(out, "{}", wrapped(&format!("and {} {check}: {}", findings.len(), printable(&names)), "  ", "    "))?;
    }
    Ok(())
}

fn write_briefly(out: &mut impl Write, groups: &[Group]) -> io::Result<()> {
    if !groups.is_empty() {
        writeln!(out, "\n{BOLD}Other causes, mended in the same ways{BOLD:#}")?;
    }
    for group in groups.iter().take(MOST_IN_BRIEF) {
        let (level, style): (&str, _) = (group.level().into(), colour(group.level().into()));
        let names = some_of(group.findings.iter().map(|it| &it.id.name).unique(), 1);
        let checks = group.findings.iter().map(|it| it.check).unique().join(", ");
        let cause = if [&*names, ""].contains(&group.cause) { String::new() } else { format!("{}: ", group.cause) };
        writeln!(out, "  {style}{level}{style:#} {}{checks} {}", printable(&cause), printable(&names))?;
    }
    if groups.len() > MOST_IN_BRIEF {
        writeln!(out, "  and {}", count(groups.len() - MOST_IN_BRIEF, "more cause"))?;
    }
    Ok(())
}

pub(super) fn wrapped(text: &str, first_indent: &str, indent: &str) -> String {
    let options = textwrap::Options::new(120).initial_indent(first_indent).subsequent_indent(indent);
    textwrap::fill(text, options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation))
}

pub(super) fn colour(word: &str) -> Style {
    let colour = match word {
        "critical" => AnsiColor::Red,
        "warning" => AnsiColor::Yellow,
        "healthy" => AnsiColor::Green,
        "info" => AnsiColor::Cyan,
        _ => AnsiColor::Magenta,
    };
    colour.on_default().bold()
}
