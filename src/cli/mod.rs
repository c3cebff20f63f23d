//! The command line. A test checks that docs/options.md matches it.

pub mod options;
mod values;

use std::{net::SocketAddr, path::PathBuf, sync::Arc};

use clap::{Args, Parser, Subcommand, ValueEnum, builder::BoolishValueParser};
pub use options::Options;

use crate::{base::time::Span, checks::Level, evaluation::target::Target};

const EXAMPLES: &str = "\
Examples:
  rollwatch check                            Judge the cluster of the current context
  rollwatch check --demo                     See what trouble looks like, with no cluster
  rollwatch check --from must-gather.tar.gz  Judge a support archive at its own time
  rollwatch list --expires-within 60d        What ends soon, and who renews it
  rollwatch explain shop.example.com         What serves a host, and what goes with it
  rollwatch plan --shutdown 14d              What a shutdown would break
  rollwatch plan --upgrade                   What would stop an upgrade
  rollwatch serve                            Export metrics on 127.0.0.1:9846";

const CHECK_HELP: &str = "\
Exit status: 0 healthy, 1 warning, 2 critical, 3 could not see or wrong usage.

Examples:
  rollwatch check --context prod
  oc get secrets,configmaps -A -o yaml | rollwatch check --from -
  rollwatch check --from must-gather.tar.gz --output html > report.html
  rollwatch check --no-cluster --file /etc/kubernetes/pki --probe localhost:6443";

const EXPLAIN_HELP: &str = "\
Exit status: 0 if something matches, otherwise 3. Nothing is dialled: the target is looked up in the sources.

Examples:
  rollwatch explain Secret/shop/web-tls
  rollwatch explain https://shop.example.com/cart
  rollwatch explain 3F:A1:C2:D4
  rollwatch explain --demo api-int.demo.example";

#[derive(Parser)]
#[command(name = "rollwatch", version, about, after_help = EXAMPLES, max_term_width = 120, propagate_version = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Export metrics, a JSON report and a page over HTTP
    #[command(
        after_help = "Examples:\n  rollwatch serve --demo\n  rollwatch serve --web.listen-address :9846 --namespace-label team"
    )]
    Serve(Serve),
    /// Look once, report what is wrong, and say so in the exit status
    #[command(after_help = CHECK_HELP)]
    Check(Check),
    /// List the certificates, soonest to expire first
    #[command(
        after_help = "Examples:\n  rollwatch list --expires-within 60d\n  rollwatch list --output csv > certificates.csv"
    )]
    List(List),
    /// Say what a certificate is, who renews, holds and uses it, and what breaks with it
    #[command(after_help = EXPLAIN_HELP)]
    Explain(Explain),
    /// Say what a shutdown would take to mend, or what would stop an upgrade
    #[command(after_help = "Examples:\n  rollwatch plan --shutdown 14d\n  rollwatch plan --upgrade")]
    Plan(Plan),
    /// Print the runbook of an alert or a check
    #[command(after_help = "Example:\n  rollwatch runbook NodeCSRPending")]
    Runbook {
        /// Its name, with or without Rollwatch in front. Without one, what all runbooks share
        check: Option<String>,
    },
    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(rollwatch completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Serve {
    /// Where to listen; :9846 is every address
    #[arg(long = "web.listen-address", env = "ROLLWATCH_WEB_LISTEN_ADDRESS", value_name = "ADDRESS", default_value = "127.0.0.1:9846", value_parser = values::listen_address)]
    pub listen_address: Arc<[SocketAddr]>,
    /// Serve HTTPS with this PEM certificate chain; read again each interval
    #[arg(
        long = "web.tls-cert-file",
        env = "ROLLWATCH_WEB_TLS_CERT_FILE",
        value_name = "PATH",
        requires = "tls_key_file"
    )]
    pub tls_cert_file: Option<PathBuf>,
    /// The certificate's PEM private key
    #[arg(
        long = "web.tls-key-file",
        env = "ROLLWATCH_WEB_TLS_KEY_FILE",
        value_name = "PATH",
        requires = "tls_cert_file"
    )]
    pub tls_key_file: Option<PathBuf>,
    /// Require a client certificate signed by one of these CAs, or the token
    #[arg(
        long = "web.client-ca-file",
        env = "ROLLWATCH_WEB_CLIENT_CA_FILE",
        value_name = "PATH",
        requires = "tls_cert_file"
    )]
    pub client_ca_file: Option<PathBuf>,
    /// Accept only client certificates with this common name; repeatable
    #[arg(
        long = "web.client-name",
        env = "ROLLWATCH_WEB_CLIENT_NAME",
        value_name = "NAME",
        requires = "client_ca_file"
    )]
    pub client_names: Vec<String>,
    /// Require the bearer token in this file, or a client certificate
    #[arg(long = "web.bearer-token-file", env = "ROLLWATCH_WEB_BEARER_TOKEN_FILE", value_name = "PATH")]
    pub bearer_token_file: Option<PathBuf>,
    /// Serve metrics and health alone, without the page and the JSON report
    #[arg(long = "web.disable-report", env = "ROLLWATCH_WEB_DISABLE_REPORT", value_parser = BoolishValueParser::new())]
    pub disable_report: bool,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Check {
    /// How to write the report
    #[arg(short, long, env = "ROLLWATCH_OUTPUT", value_name = "FORMAT", default_value = "text")]
    pub output: CheckFormat,
    /// In text, give every finding in full instead of the first of each cause
    #[arg(long, env = "ROLLWATCH_ALL", value_parser = BoolishValueParser::new())]
    pub all: bool,
    /// Exit 0 for findings under this level, and never 0 while a source cannot be read
    #[arg(long, env = "ROLLWATCH_FAIL_ON", value_name = "LEVEL")]
    pub fail_on: Option<Level>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct List {
    /// How to write the list
    #[arg(short, long, env = "ROLLWATCH_OUTPUT", value_name = "FORMAT", default_value = "text")]
    pub output: ListFormat,
    /// Only what has expired or will within this time
    #[arg(long, env = "ROLLWATCH_EXPIRES_WITHIN", value_name = "DURATION")]
    pub expires_within: Option<Span>,
    /// Only what this rotator renews; none is what a person must; repeatable, or with commas
    #[arg(long, env = "ROLLWATCH_ROTATOR", value_name = "NAME", value_delimiter = ',')]
    pub rotator: Vec<String>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Explain {
    /// KIND/NAMESPACE/NAME, kubectl's forms in quotes, a file's path, a fingerprint or its start, a serial, a subject, a host, an IP address or a URL
    pub target: Target,
    /// How to write the answer
    #[arg(short, long, env = "ROLLWATCH_OUTPUT", value_name = "FORMAT", default_value = "text")]
    pub output: TextOrJson,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Plan {
    /// How to write the plan
    #[arg(short, long, env = "ROLLWATCH_OUTPUT", value_name = "FORMAT", default_value = "text")]
    pub output: TextOrJson,
    /// How long the cluster will be off, from now or from --at
    #[arg(long, env = "ROLLWATCH_SHUTDOWN", value_name = "DURATION")]
    pub shutdown: Option<Span>,
    /// Instead of a shutdown: name what would stop the next rollout, and exit 1 if anything would
    #[arg(long, env = "ROLLWATCH_UPGRADE", value_parser = BoolishValueParser::new())]
    pub upgrade: bool,
    /// With --shutdown, exit 1 if anything will need this much, or more, after the restart
    #[arg(long, env = "ROLLWATCH_FAIL_ON", value_name = "REPAIR")]
    pub fail_on: Option<Need>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CheckFormat {
    Text,
    Json,
    Prometheus,
    Html,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ListFormat {
    Text,
    Json,
    Csv,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Need {
    NeedsCsrApproval,
    NeedsPerson,
}
