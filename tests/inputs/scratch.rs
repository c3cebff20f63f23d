//! A temporary folder to run the binary in, so that the paths in a report are short and known.

use std::{fs, os::unix::fs::symlink, path::PathBuf, process::Command};

use tempfile::TempDir;

use crate::support::{
    NOW, rfc3339,
    run::{Output, Report, command, finish},
};

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Makes the folders on the way.
    pub fn path(&self, name: &str) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn file(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn link(self, name: &str, target: &str) -> Self {
        symlink(target, self.path(name)).unwrap();
        self
    }

    /// Nothing ever writes to it, so opening it blocks for good.
    pub fn fifo(self, name: &str) -> Self {
        assert!(Command::new("mkfifo").arg(self.path(name)).status().unwrap().success());
        self
    }

    pub fn command(&self) -> Command {
        let mut command = command();
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, args: &[&str]) -> Output {
        finish(self.command().args(args), b"")
    }

    pub fn check(&self, args: &[&str]) -> Report {
        self.run(&[&["check", "--output", "json", "--at", &rfc3339(NOW)], args].concat()).report()
    }

    pub fn dump(&self, path: &str) -> Report {
        self.check(&["--from", path])
    }

    pub fn files(&self, path: &str) -> Report {
        self.check(&["--no-cluster", "--file", path])
    }
}

/// The report on a dump named `saved`. No extension gives its format away.
pub fn saved(content: impl AsRef<[u8]>) -> Report {
    Scratch::new().file("saved", content).dump("saved")
}
