//! A Prometheus exporter and one-shot checker for certificate rotation and config rollout.
//!
//! The product's interface is its command line, routes, metrics and JSON. The library offers [`main`] alone.

mod app;
mod cert;
mod checks;
mod cli;
mod clock;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod kinds;
mod look;
mod metrics;
mod plan;
mod platform;
mod report;
mod selector;
mod server;
mod source;
mod store;
#[cfg(test)]
mod testing;
mod text;
mod tls;
mod view;
mod yaml;

/// Runs the command that the process's arguments name, and gives its exit status.
pub fn main() -> std::process::ExitCode {
    app::main()
}
