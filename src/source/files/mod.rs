//! Certificates and kubeconfigs on disk.

mod find;
mod root;

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

pub use root::Root;

use super::{Pace, SharedStore, Task};
use crate::{
    cert::{Cert, Contents, Fault, Part, Unlock, Usage, is_whole_kubeconfig},
    kinds::{
        FILE, Facts, Id, Object, Reducer,
        holder::{Holder, TLS_KEY, Value},
    },
    platform::holders,
    store::{Hint, Problem, State},
};

pub const SOURCE: &str = "files";
/// A network mount can hang a read for good.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Files {
    pub root: Root,
    pub reducer: Arc<Reducer>,
}

pub fn feed(files: Files, paths: Vec<PathBuf>, store: &SharedStore, pace: Pace) -> Task {
    let (feed, store) = (store.lock().add_feed(SOURCE, State::Syncing), store.clone());
    Box::pin(async move {
        loop {
            let (files, paths) = (files.clone(), paths.clone());
            let mut reading = tokio::task::spawn_blocking(move || files.read_all(&paths));
            let result = loop {
                match tokio::time::timeout(PATIENCE, &mut reading).await {
                    Ok(result) => break result,
                    Err(_) => store.update(feed, |it| it.fail(feed, problem(Path::new(""), "reading hangs"))),
                }
                if matches!(pace, Pace::Once) {
                    return;
                }
            };
            let (objects, problems) =
                result.unwrap_or_else(|_| (Vec::new(), vec![problem(Path::new(""), "reading failed")]));
            store.lock().replace(feed, objects);
            store.finish(feed, problems, false);
            if !pace.again().await {
                return;
            }
        }
    })
}

impl Files {
    /// The CAs of a PEM file, a keystore, or a kubeconfig's clusters.
    pub fn anchors(&self, path: &Path) -> io::Result<Vec<Arc<Cert>>> {
        let contents = self.contents(path)?.unwrap_or_default();
        let parts = contents.parts.iter().filter(|it| !it.path.starts_with("users/"));
        let anchors: Vec<_> = parts.flat_map(|it| it.certs.clone()).collect();
        if anchors.is_empty() { Err(io::Error::other("it holds no CA certificate")) } else { Ok(anchors) }
    }

    fn read_all(&self, paths: &[PathBuf]) -> (Vec<Object>, Vec<Problem>) {
        let (mut objects, mut problems) = (Vec::new(), Vec::new());
        for path in paths {
            // With a root, a relative path starts there too.
            let path = if self.root.0.is_some() { Path::new("/").join(path) } else { path.clone() };
            let path: PathBuf = path.components().collect();
            if let Err(error) = self.read_named(&path, &mut objects, &mut problems) {
                problems.push(problem(&path, error));
            }
        }
        (objects, problems)
    }

    fn read_named(&self, path: &Path, objects: &mut Vec<Object>, problems: &mut Vec<Problem>) -> io::Result<()> {
        let mut found = match self.root.resolve(path) {
            Ok(real) if real.is_dir() => find::in_folder(&self.root, path),
            Ok(_) => {
                match self.contents(path)? {
                    Some(contents) => objects.push(object(path, contents, false)),
                    None if is_whole_kubeconfig(&self.root.read(path)?) => {}
                    None => return Err(io::Error::other("it holds no certificate")),
                }
                return Ok(());
            }
            Err(_) if find::is_glob(path) => find::matching(&self.root, path)?,
            Err(error) => return Err(error),
        };
        for file in found.files {
            match self.contents(&file) {
                Ok(contents) => objects.extend(contents.map(|it| object(&file, it, self.is_superseded(&file)))),
                // Sockets, large binaries and files that have just gone are normal in a folder.
                Err(error)
                    if matches!(
                        error.kind(),
                        io::ErrorKind::Unsupported | io::ErrorKind::FileTooLarge | io::ErrorKind::NotFound
                    ) => {}
                Err(error) => found.errors.push((file, error)),
            }
        }
        problems.extend(found.errors.into_iter().map(|(path, error)| problem(&path, error)));
        Ok(())
    }

    /// With a kubeconfig's references followed.
    fn contents(&self, path: &Path) -> io::Result<Option<Arc<Contents>>> {
        let contents = self.own_contents(path)?;
        let Some(config) = contents.as_ref().filter(|it| it.parts.iter().any(|part| part.file.is_some())) else {
            return Ok(contents);
        };
        let follow = |part: &Part| {
            let reference = part.file.as_ref().filter(|_| !holders::is_static_pod_file(&path.to_string_lossy()));
            let Some(reference) = reference else { return part.clone() };
            let target = self.own_contents(&path.with_file_name("").join(reference)).ok().flatten();
            let found = target.as_ref().and_then(|it| it.parts.first()).filter(|it| it.path.is_empty());
            let (certs, fault) =
                found.map_or((Vec::new(), Some(Fault::MissingFile)), |it| (it.certs.clone(), it.fault));
            Part { certs, fault, ..part.clone() }
        };
        Ok(Some(Arc::new(Contents { parts: config.parts.iter().map(follow).collect(), form: config.form })))
    }

    fn own_contents(&self, path: &Path) -> io::Result<Option<Arc<Contents>>> {
        let mut unlock = Unlock::new(self.reducer.passwords.iter().map(String::as_str), true);
        Ok(self.reducer.parser.read(&self.root.read(path)?, &mut unlock).unwrap_or_default())
    }

    fn is_superseded(&self, path: &Path) -> bool {
        let link = path.file_name().and_then(|it| holders::current_link_of(it.to_str()?));
        holders::is_revision_file(&path.to_string_lossy())
            || holders::is_kubeadm_backup(&path.to_string_lossy())
            || link.is_some_and(|it| self.root.resolve(&path.with_file_name(it)).is_ok())
    }
}

pub fn object(path: &Path, contents: Arc<Contents>, retired: bool) -> Object {
    let usage = if path.ends_with(TLS_KEY) { Usage::Presented } else { Usage::Unknown };
    let holder = Holder { retired, ..Holder::of(vec![Value { key: "".into(), usage, contents }]) };
    Object::plain(Id::new(FILE, "", &path.to_string_lossy()), Facts::Holder(holder))
}

fn problem(path: &Path, reason: impl ToString) -> Problem {
    Problem { part: path.display().to_string(), reason: reason.to_string(), hint: Hint::FindFile }
}
