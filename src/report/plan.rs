//! `plan` as text and JSON.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;
use strum::VariantArray;

use super::{
    SCHEMA_VERSION,
    json::{self, Certificate, Holder},
    summary::place,
    table,
    text::{BOLD, DIM, colour, wrapped, write_basis},
};
use crate::{
    clock::{relative, span, stamp},
    plan::{Plan, Repair},
    text::printable,
    view::View,
};

const UNSEEN_KUBELETS: &str = "Kubelets keep their own certificates on the nodes, where the API cannot see them. \
    Each may have as little as a tenth of its lifetime left (3 days on OpenShift), \
    so expect to approve CSRs after any longer shutdown.";

pub fn write_text(out: &mut impl Write, cluster: &str, view: &View, plan: &Plan) -> io::Result<()> {
    writeln!(out, "{BOLD}Off for {}, restarting at {}{BOLD:#}", span(plan.restart - view.at), stamp(plan.restart))?;
    write_basis(out, cluster, view)?;
    match &plan.limit {
        Some(limit) => {
            let end = limit.cert.not_after;
            let style = colour(if end < plan.restart { "warning" } else { "healthy" });
            writeln!(
                out,
                "\n{style}Latest restart that needs no repair: {} ({}){style:#}",
                stamp(end),
                relative(end, view.at)
            )?;
            writeln!(out, "  set by {}", printable(&place(limit.slot.id(), &limit.slot.key())))?;
        }
        None => writeln!(out, "\nNo platform certificate in sight limits the restart.")?,
    }
    for &repair in Repair::VARIANTS {
        let rows = plan.expired.iter().filter(|(it, _)| *it == repair);
        let rows = rows.map(|(_, it)| [stamp(it.cert.not_after), place(it.slot.id(), &it.slot.key())]).collect_vec();
        let (title, advice) = describe(repair, view.cli());
        if rows.is_empty() {
            writeln!(out, "\n{BOLD}{title}:{BOLD:#} none")?;
        } else {
            writeln!(out, "\n{BOLD}{title}:{BOLD:#} {}\n{DIM}{}{DIM:#}", rows.len(), wrapped(&advice, "", ""))?;
            table::write(out, ["EXPIRES", "HOLDER"], &rows)?;
        }
    }
    writeln!(out, "\n{DIM}{}{DIM:#}", wrapped(UNSEEN_KUBELETS, "", ""))
}

fn describe(repair: Repair, cli: &str) -> (&'static str, String) {
    match repair {
        Repair::NeedsPerson => (
            "Needs a person",
            "Renew these before the shutdown. `rollwatch check --all --at RESTART` gives the commands.".into(),
        ),
        Repair::NeedsCsrApproval => (
            "Needs CSRs approved",
            format!(
                "Nodes stay NotReady until their requests are approved. \
                After the restart, read each one in `{cli} get csr` first."
            ),
        ),
        Repair::MendsItself => ("Mends itself", "Their rotators replace these once the control plane is up.".into()),
    }
}

pub fn write_json(out: &mut impl Write, cluster: &str, view: &View, plan: &Plan) -> io::Result<()> {
    #[derive(Serialize)]
    struct Row<'a> {
        repair: &'static str,
        #[serde(flatten)]
        holder: Holder<'a>,
        #[serde(flatten)]
        certificate: Certificate<'a>,
    }
    let expired = plan.expired.iter().map(|(repair, it)| Row {
        repair: repair.into(),
        holder: it.slot.into(),
        certificate: it.cert.into(),
    });
    let document = serde_json::json!({
        "schema_version": SCHEMA_VERSION,
        "at": stamp(view.at),
        "cluster": cluster,
        "sources": json::sources(view),
        "restart": stamp(plan.restart),
        "latest_restart": plan.limit.as_ref().map(|it| stamp(it.cert.not_after)).unwrap_or_default(),
        "latest_restart_set_by": plan.limit.as_ref().map(|it| it.slot.id().to_string()).unwrap_or_default(),
        "expired": expired.collect_vec(),
    });
    json::line(out, &document)
}
