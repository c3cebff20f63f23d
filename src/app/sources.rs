//! Sets up the sources and the judge that the options ask for.

use std::{fs, path::PathBuf, sync::Arc};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::{
    checks::Policy,
    cli::options::{Options, Sources},
    clock,
    kinds::{Filter, Reducer},
    look::Judge,
    source::{
        Pace, SharedStore, Task,
        cluster::{self, Connection},
        demo, dump,
        files::{self, Files, Root},
        probe,
    },
    store::State,
};

pub struct Started {
    pub store: SharedStore,
    pub judge: Judge,
    /// They fill the store once they run. Saved objects are in it already.
    pub tasks: Vec<Task>,
}

pub async fn start(options: &Options, pace: Pace) -> Result<Started> {
    let Options { sources, reading, judging, .. } = options;
    check_combination(sources)?;
    let (store, reducer) = (SharedStore::default(), Arc::new(reducer(options)?));
    let (mut tasks, mut captured) = (Vec::new(), None);
    let cluster = if sources.demo {
        demo::fill(&store, &reducer, judging.at.unwrap_or_else(clock::now));
        "demo".into()
    } else if !sources.from.is_empty() {
        let (paths, store, reducer) = (sources.from.clone(), store.clone(), reducer.clone());
        captured = tokio::task::spawn_blocking(move || dump::fill(&store, &reducer, &paths)).await?;
        sources
            .from
            .iter()
            .map(|it| if it.as_os_str() == "-" { "standard input".into() } else { it.to_string_lossy() })
            .join(", ")
    } else if sources.no_cluster {
        "files and probes".into()
    } else {
        let connection = Arc::new(Connection::open(sources.kubeconfig.clone(), sources.context.clone()).await?);
        tasks = cluster::feeds(&connection, &store, &reducer, pace, reading.api_timeout);
        connection.name().into()
    };

    let is_read = |source, is_named: bool| {
        if is_named && reducer.filter.disables(source) {
            store.lock().add_feed(source, State::Disabled);
        }
        is_named && !reducer.filter.disables(source)
    };
    let files = Files { root: Root(sources.file_root.clone()), reducer: reducer.clone() };
    if is_read(files::SOURCE, !sources.file.is_empty()) {
        tasks.push(files::feed(files.clone(), sources.file.clone(), &store, pace));
    }
    if is_read(probe::SOURCE, !sources.probe.is_empty()) {
        tasks.extend(
            sources.probe.iter().map(|it| probe::feed(it.clone(), files.clone(), &store, pace, reading.probe_timeout)),
        );
    }

    let policy = Policy {
        warn_before: judging.warn_before,
        critical_before: judging.critical_before,
        pending_after: judging.pending_after,
        stall_after: judging.stall_after,
        disabled: judging.disable_check.clone(),
        ignore: judging.ignore.clone(),
    };
    let (at, capture_end) = (judging.at.or(captured.map(|it| it.0)), captured.map(|it| it.1));
    let judge = Judge {
        cluster,
        policy: policy.into(),
        trust_store_size: judging.trust_store_size as usize,
        at,
        capture_end,
        memo: Default::default(),
    };
    Ok(Started { store, judge, tasks })
}

/// Here and not in clap, which would take `ROLLWATCH_DEMO=false` for a conflict.
fn check_combination(sources: &Sources) -> Result<()> {
    let (is_live, has_local) = (
        sources.kubeconfig.is_some() || sources.context.is_some(),
        !sources.file.is_empty() || !sources.probe.is_empty(),
    );
    let chosen = [
        (sources.demo, "--demo"),
        (!sources.from.is_empty(), "--from"),
        (sources.no_cluster, "--no-cluster"),
        (is_live, "--kubeconfig or --context"),
    ];
    let chosen = chosen.iter().filter(|it| it.0).map(|it| it.1).collect_vec();
    ensure!(chosen.len() < 2, "{} each say what to read; give one of them", chosen.join(" and "));
    ensure!(!sources.no_cluster || has_local, "--no-cluster leaves nothing to read; add --file or --probe");
    ensure!(!sources.demo || !has_local, "--demo has its own files and endpoint; for yours, give --no-cluster instead");
    Ok(())
}

fn reducer(Options { sources, reading, output, .. }: &Options) -> Result<Reducer> {
    let filter = Filter {
        namespaces: reading.namespace.iter().unique().cloned().collect(),
        excluded: globset::GlobSet::new(&reading.exclude_namespace)?,
        selector: reading.selector.clone(),
        disabled: reading.disable_source.clone(),
    };
    let names = |names: &[String]| names.iter().map(|it| it.trim().to_owned()).collect();
    Ok(Reducer {
        parser: Default::default(),
        filter,
        object_labels: names(&output.object_label),
        namespace_labels: names(&output.namespace_label),
        passwords: sources.pkcs12_password_file.iter().map(password).try_collect()?,
    })
}

fn password(path: &PathBuf) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read the password file {}", path.display()))?;
    Ok(crate::text::decode(&bytes).trim_end_matches(['\r', '\n']).into())
}
