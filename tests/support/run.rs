//! Runs the real binary, away from any cluster and any options in the environment.

use std::{
    collections::BTreeSet,
    io::Write,
    process::{Command, Stdio},
    thread,
};

use serde_json::Value;

use super::{objects::list, rfc3339, samples::Samples};

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("no JSON ({error}): {self:?}"))
    }

    pub fn report(&self) -> Report {
        Report { status: self.status, json: self.json() }
    }

    pub fn samples(&self) -> Samples {
        assert!(self.stdout.starts_with("# "), "no metrics: {self:?}");
        Samples::parse(&self.stdout)
    }
}

/// The binary with an empty environment and a kubeconfig that names no cluster.
pub fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rollwatch"));
    command.env_clear().env("KUBECONFIG", "/dev/null");
    // Lets a coverage run see the binary.
    command.envs(std::env::var_os("LLVM_PROFILE_FILE").map(|path| ("LLVM_PROFILE_FILE", path)));
    command
}

pub fn run(args: &[&str], stdin: impl AsRef<[u8]>) -> Output {
    finish(command().args(args), stdin.as_ref())
}

pub fn finish(command: &mut Command, stdin: &[u8]) -> Output {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // The write fails when the program leaves without reading, which its status then tells.
        scope.spawn(move || pipe.write_all(stdin));
        child.wait_with_output().unwrap()
    });
    Output {
        status: output.status.code().unwrap_or_else(|| panic!("ended by a signal: {output:?}")),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs a command, given first in `args`, on these objects as of a time.
pub fn run_on(objects: &[Value], at: i64, args: &[&str]) -> Output {
    run(&[args, &["--from", "-", "--at", &rfc3339(at)]].concat(), list(objects).to_string())
}

pub fn report(objects: &[Value], at: i64, options: &[&str]) -> Report {
    run_on(objects, at, &[&["check", "--output", "json"], options].concat()).report()
}

pub fn metrics(objects: &[Value], at: i64, options: &[&str]) -> Samples {
    run_on(objects, at, &[&["check", "--output", "prometheus"], options].concat()).samples()
}

/// A finding's check, level and name.
pub type Found<'a> = (&'a str, &'a str, &'a str);

#[derive(Debug)]
pub struct Report {
    pub status: i32,
    pub json: Value,
}

impl Report {
    /// One of the report's lists: `findings`, `ignored`, `certificates` or `sources`.
    pub fn items(&self, list: &str) -> &[Value] {
        self.json[list].as_array().unwrap()
    }

    pub fn findings(&self) -> BTreeSet<Found<'_>> {
        self.items("findings").iter().map(summary).collect()
    }

    pub fn ignored(&self) -> BTreeSet<Found<'_>> {
        self.items("ignored").iter().map(summary).collect()
    }

    /// The only finding of a check about a name.
    #[track_caller]
    pub fn finding(&self, check: &str, name: &str) -> &Value {
        let all = self.items("findings");
        match all.iter().filter(|found| found["check"] == check && found["name"] == name).collect::<Vec<_>>()[..] {
            [only] => only,
            _ => panic!("not one {check} about {name} in {all:#?}"),
        }
    }

    #[track_caller]
    pub fn source_state(&self, name: &str) -> &str {
        text(self.items("sources").iter().find(|source| source["name"] == name).unwrap(), "state")
    }

    /// Asserts that these are all the findings, in any order.
    #[track_caller]
    pub fn assert_findings(&self, expected: &[Found]) {
        let all = self.items("findings");
        let (mut found, mut expected) = (all.iter().map(summary).collect::<Vec<_>>(), expected.to_vec());
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected, "{all:#?}");
    }
}

#[track_caller]
pub fn text<'a>(item: &'a Value, field: &str) -> &'a str {
    item[field].as_str().unwrap_or_else(|| panic!("no text {field} in {item}"))
}

pub fn summary(finding: &Value) -> Found<'_> {
    (text(finding, "check"), text(finding, "level"), text(finding, "name"))
}
