//! Pools and the config of their nodes.

use std::fmt;

use itertools::Itertools;

use super::{catalogue::*, writer::Writer};
use crate::{
    checks::pool_status::contradictions,
    kinds::pool::Status,
    text::distinct_label,
    view::{Member, View},
};

type Count = fn(&Status) -> Option<u32>;

const COUNTS: [(&Metric, Count); 5] = [
    (POOL_MACHINES, |it| it.machine_count),
    (POOL_READY, |it| it.ready_machine_count),
    (POOL_UPDATED, |it| it.updated_machine_count),
    (POOL_UNAVAILABLE, |it| it.unavailable_machine_count),
    (POOL_DEGRADED, |it| it.degraded_machine_count),
];

pub fn write(out: &mut Writer, view: &View) -> fmt::Result {
    let pools = || view.pools.iter().map(|it| (&*it.id.name, it.pool));
    for (metric, count) in COUNTS {
        out.family(metric, pools().filter_map(|(name, pool)| Some(([distinct_label(name)], count(&pool.status)?))))?;
    }
    out.family(POOL_PAUSED, pools().map(|(name, pool)| ([distinct_label(name)], i32::from(pool.spec.paused))))?;
    let conditions = pools().flat_map(|(name, pool)| {
        let kinds = pool.status.conditions.iter().map(|it| &*it.kind).sorted().dedup();
        kinds.map(move |kind| ([name, kind].map(distinct_label), i32::from(pool.holding(kind).is_some())))
    });
    out.family(POOL_CONDITION, conditions)?;

    let judged = view.pools.iter().map(|it| (&*it.id.name, contradictions(view, it))).collect_vec();
    out.family(
        POOL_CONSISTENT,
        judged.iter().map(|(name, found)| ([distinct_label(name)], i32::from(found.is_empty()))),
    )?;
    let reasons =
        judged.iter().flat_map(|(name, found)| found.iter().map(move |it| ([*name, it.reason].map(distinct_label), 1)));
    out.family(POOL_INCONSISTENCY, reasons)?;

    let managed = view.nodes.values().filter(|it| !it.node.state.is_empty());
    out.family(NODE_STATE, managed.map(|it| ([&*it.id.name, pool_of(it), &it.node.state].map(distinct_label), 1)))?;
    let targeted = view.nodes.values().filter_map(|it| Some((it, i32::from(it.is_at_target()?))));
    out.family(NODE_CURRENT, targeted.map(|(it, value)| ([&*it.id.name, pool_of(it)].map(distinct_label), value)))
}

fn pool_of<'a>(member: &Member<'a>) -> &'a str {
    member.pool.map_or("", |(id, _)| &id.name)
}
