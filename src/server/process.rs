//! The usual `process_*` figures, which the metrics library leaves to its users.

use crate::metrics::catalogue::Metric;

#[cfg(target_os = "linux")]
pub fn figures() -> Vec<(&'static Metric, f64)> {
    use procfs::process::{LimitValue, Process};

    use crate::metrics::catalogue::{CPU, MAX_FDS, OPEN_FDS, RESIDENT, STARTED, VIRTUAL};

    let Ok(process) = Process::myself() else { return Vec::new() };
    let (stat, ticks) = (process.stat().ok(), procfs::ticks_per_second() as f64);
    let stat = stat.as_ref();
    let limit = process.limits().ok().map(|it| it.max_open_files.soft_limit);
    let figures = [
        (CPU, stat.map(|it| (it.utime + it.stime) as f64 / ticks)),
        (RESIDENT, stat.map(|it| (it.rss * procfs::page_size()) as f64)),
        (VIRTUAL, stat.map(|it| it.vsize as f64)),
        (STARTED, stat.zip(procfs::boot_time_secs().ok()).map(|(it, boot)| boot as f64 + it.starttime as f64 / ticks)),
        (OPEN_FDS, process.fd_count().ok().map(|it| it as f64)),
        (MAX_FDS, limit.and_then(|it| if let LimitValue::Value(most) = it { Some(most as f64) } else { None })),
    ];
    figures.into_iter().filter_map(|(metric, value)| Some((metric, value?))).collect()
}

#[cfg(not(target_os = "linux"))]
pub fn figures() -> Vec<(&'static Metric, f64)> {
    Vec::new()
}
