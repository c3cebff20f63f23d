//! Where objects come from, under the names that options, metrics and reports use.

use crate::kinds::{self, Kind, Resource};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    Of(Kind),
    /// The reading of saved files as such. Their objects go to the source of their kind.
    Dump,
}

impl Source {
    pub const FILES: Self = Self::Of(Kind::File);
    pub const PROBES: Self = Self::Of(Kind::Endpoint);

    /// Those that `--disable-source` takes.
    pub fn selectable() -> impl Iterator<Item = Self> {
        let resources = kinds::known().chain(crate::knowledge::built_in_kinds());
        resources.map(|resource| resource.kind.into()).chain([Kind::Connection.into(), Self::FILES, Self::PROBES])
    }

    /// What it reads from the API server, if it reads from that.
    pub fn resource(self) -> Option<&'static Resource> {
        if let Self::Of(kind) = self { kind.resource() } else { None }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Dump => "dump",
            Self::FILES => "files",
            Self::PROBES => "probes",
            Self::Of(Kind::Connection) => "connection",
            Self::Of(kind) => kind.resource().map_or("", Resource::source),
        }
    }
}

impl From<Kind> for Source {
    fn from(kind: Kind) -> Self {
        Self::Of(kind)
    }
}
