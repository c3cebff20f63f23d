//! The usual `process_*` figures.

use crate::metrics::catalogue::Metric;

#[cfg(target_os = "linux")]
pub fn figures() -> Vec<(&'static Metric, f64)> {
    use procfs::process::Process;
    use rustix::process::{Resource, getrlimit};

    use crate::metrics::catalogue::{CPU, MAX_FDS, OPEN_FDS, RESIDENT, STARTED, VIRTUAL};

    let Ok(process) = Process::myself() else { return Vec::new() };
    let (stat, ticks) = (process.stat().ok(), procfs::ticks_per_second() as f64);
    let stat = stat.as_ref();
    let figures = [
        (CPU, stat.map(|stat| (stat.utime + stat.stime) as f64 / ticks)),
        (RESIDENT, stat.map(|stat| (stat.rss * procfs::page_size()) as f64)),
        (VIRTUAL, stat.map(|stat| stat.vsize as f64)),
        (
            STARTED,
            stat.zip(procfs::boot_time_secs().ok()).map(|(stat, boot)| boot as f64 + stat.starttime as f64 / ticks),
        ),
        (OPEN_FDS, process.fd_count().ok().map(|count| count as f64)),
        (MAX_FDS, getrlimit(Resource::Nofile).current.map(|most| most as f64)),
    ];
    figures.into_iter().filter_map(|(metric, value)| Some((metric, value?))).collect()
}

#[cfg(not(target_os = "linux"))]
pub fn figures() -> Vec<(&'static Metric, f64)> {
    Vec::new()
}
