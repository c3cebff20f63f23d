//! What each location is for, and who renews what it holds, each with the reason. It does not depend on the time, so
//! it is built again only when a holder changes.

mod authorities;
mod chains;
mod gaps;
mod renewal;
mod roles;
mod superseded;

use std::sync::Arc;

pub use chains::ChainLink;
pub use gaps::Gap;
use itertools::Itertools;
pub use renewal::Renewal;
pub use roles::{Placement, Standing};

use crate::{
    base::time::Span,
    cert::{Cert, Crl},
    graph::{Edges, Graph, Location, Near, User},
    kinds::{Object, Scope},
    platforms::{self, Case, Cluster, Distribution, Keeper},
    store::Store,
    trust::{Known, Trust},
};

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Leaf,
    /// A CA with its key.
    Signer,
    /// A CA that is seen only in bundles and chains.
    Ca,
}

/// A certificate in one location.
pub struct Tracked {
    pub location: Location,
    pub cert: Arc<Cert>,
    pub role: Role,
    pub renewal: Renewal,
}

/// CAs that something trusts.
pub struct Bundle {
    pub location: Location,
    pub last_to_expire: Arc<Cert>,
    /// Nothing for a bundle that a person keeps.
    pub keeper: Option<&'static Keeper>,
}

pub struct Inventory {
    pub graph: Graph,
    pub distribution: &'static Distribution,
    pub chain_links: Vec<ChainLink>,
    pub bundles: Vec<Bundle>,
    pub gaps: Vec<Gap>,
    pub trust: Trust,
    /// One for each location of the graph.
    placements: Vec<Placement>,
    /// In the order of their locations.
    identities: Vec<Tracked>,
    /// For each location, how many identities come before it.
    identities_before: Vec<u32>,
    /// From a certificate's number to the locations where it is the identity.
    identity_locations: Edges<u32, u32>,
    /// From a CA's number to the locations of the identities that rely on it past its end.
    dependents: Edges<u32, u32>,
    /// From the location of a Secret that its front has left to that of the newer one.
    superseded: Vec<(u32, u32)>,
    /// By fingerprint.
    authorities: Vec<Tracked>,
    /// Positions among the identities and then the authorities: by namespace, and there the soonest to expire first.
    series: Vec<u32>,
}

impl Inventory {
    pub fn new(store: &Store, trust_store_size: usize, known: &mut Known) -> Self {
        let graph = Graph::new(store);
        let cluster = Cluster { store, graph: &graph };
        let (mut placements, mut identities, mut bundles) =
            (Vec::with_capacity(graph.locations().len()), Vec::new(), Vec::new());
        let mut identities_before = Vec::with_capacity(graph.locations().len());
        for location in graph.locations() {
            identities_before.push(identities.len() as u32);
            let (placement, identity) = roles::place(cluster, location, trust_store_size);
            identities.extend(identity.map(|cert| Tracked {
                location: location.clone(),
                role: if cert.is_ca { Role::Signer } else { Role::Leaf },
                renewal: Renewal::own(Case { cluster, location, cert }),
                cert: cert.clone(),
            }));
            if let Some(last) = location.last_to_expire().filter(|_| placement.standing == Standing::Bundle) {
                let keeper = platforms::ask(|platform| platform.keeps(cluster, &location.object, location.data_key()));
                bundles.push(Bundle { location: location.clone(), last_to_expire: last.clone(), keeper });
            }
            placements.push(placement);
        }
        identities.shrink_to_fit();
        let mut inventory = Self {
            distribution: platforms::distribution(cluster),
            identity_locations: identities
                .iter()
                .map(|identity| (graph.number_of(&identity.cert), identity.location.index))
                .collect(),
            graph,
            bundles,
            placements,
            identities,
            identities_before,
            chain_links: Vec::new(),
            dependents: Edges::default(),
            gaps: Vec::new(),
            trust: Trust::default(),
            superseded: Vec::new(),
            authorities: Vec::new(),
            series: Vec::new(),
        };
        renewal::follow_copies(&mut inventory, store);
        inventory.chain_links = chains::links(&inventory, trust_store_size);
        inventory.dependents = chains::dependents(&inventory);
        superseded::mark(&mut inventory);
        inventory.gaps = gaps::find(&inventory, store);
        inventory.authorities = authorities::track(&inventory, store, trust_store_size);
        inventory.trust = Trust::new(&inventory, store, known);
        inventory.series = inventory.order_series();
        inventory
    }

    pub fn placement(&self, location: &Location) -> Placement {
        self.placements[location.index as usize]
    }

    pub fn identities(&self) -> &[Tracked] {
        &self.identities
    }

    pub fn identity_at(&self, location: &Location) -> Option<&Tracked> {
        self.identity_with_index(location.index)
    }

    pub fn bundle_at(&self, location: &Location) -> Option<&Bundle> {
        self.bundles.get(self.bundles.binary_search_by_key(&location.index, |bundle| bundle.location.index).ok()?)
    }

    /// Where a certificate is the identity, the platform's locations first.
    pub fn identities_near(&self, cert: &Cert, near: Near) -> impl Iterator<Item = &Tracked> + use<'_> {
        let number = self.graph.number_of(cert);
        let indexes = near.into_iter().flat_map(move |range| self.identity_locations.within(number, range));
        indexes.filter_map(|index| self.identity_with_index(index))
    }

    /// The identities of one namespace that only this CA vouches for, and that are not renewed before it ends.
    pub fn dependents_in(&self, namespace: &str, authority: &Cert) -> impl Iterator<Item = &Tracked> + use<'_> {
        let locations = self.graph.in_namespace(namespace);
        let start = locations.first().map_or(0, |first| first.index);
        let indexes = self.dependents.within(self.graph.number_of(authority), start..start + locations.len() as u32);
        indexes.filter_map(|index| self.identity_with_index(index))
    }

    pub fn links_at(&self, location: &Location) -> &[ChainLink] {
        let rest = &self.chain_links[self.chain_links.partition_point(|link| link.location.index < location.index)..];
        &rest[..rest.partition_point(|link| link.location.index == location.index)]
    }

    /// What gets series: each identity in each holder, and every other live CA once. In each namespace, the soonest to
    /// expire comes first.
    pub fn tracked(&self) -> impl Iterator<Item = &Tracked> + Clone {
        self.series.iter().map(|&position| self.tracked_at(position))
    }

    pub fn soonest_first(&self) -> impl Iterator<Item = &Tracked> {
        let by_end = |&&position: &&u32| (self.tracked_at(position).cert.not_after, position);
        self.series.iter().sorted_by_cached_key(by_end).map(|&position| self.tracked_at(position))
    }

    /// Where a certificate is renewed: the source among its identities, or else where it has its series as a CA.
    pub fn home_of(&self, cert: &Cert) -> Option<&Tracked> {
        let rank =
            |identity: &&Tracked| (identity.renewal.source.is_some(), identity.location.id().kind.is_on_the_wire());
        let as_authority = || {
            self.authorities.get(self.authorities.binary_search_by_key(&&cert.sha256, |known| &known.cert.sha256).ok()?)
        };
        self.identities_near(cert, self.graph.everywhere()).min_by_key(rank).or_else(as_authority)
    }

    /// What serves with a certificate.
    pub fn users_of(&self, cert: &Cert) -> impl Iterator<Item = &User> + use<'_> {
        self.identities_near(cert, self.graph.everywhere()).flat_map(|identity| self.graph.users_of(&identity.location))
    }

    /// The live ones.
    pub fn revocation_lists(&self) -> impl Iterator<Item = (&Location, &Crl)> {
        let lists =
            self.graph.locations().iter().filter_map(|location| Some((location, location.part().crl.as_deref()?)));
        lists.filter(|(location, _)| self.placement(location).standing != Standing::Retired)
    }

    fn identity_with_index(&self, index: u32) -> Option<&Tracked> {
        let next = self.identities.get(*self.identities_before.get(index as usize)? as usize);
        next.filter(|identity| identity.location.index == index)
    }

    fn tracked_at(&self, position: u32) -> &Tracked {
        let position = position as usize;
        self.identities.get(position).unwrap_or_else(|| &self.authorities[position - self.identities.len()])
    }

    fn order_series(&self) -> Vec<u32> {
        let mut series = Vec::new();
        let mut positions = 0..;
        for held in self.identities.chunk_by(|a, b| a.location.id() == b.location.id()) {
            let numbered = held.iter().zip(positions.by_ref());
            if held.len() == 1 {
                series.extend(numbered.map(|(_, position)| position));
            } else {
                // Two probes, or two aliases in one keystore, can show one certificate in one place.
                let distinct = numbered.unique_by(|(tracked, _)| (tracked.location.key(), &tracked.cert.sha256));
                series.extend(distinct.map(|(_, position)| position));
            }
        }
        series.extend(positions.take(self.authorities.len()));
        // Neighbours were read together and lie together in memory, which makes a large scrape much faster.
        series.sort_by_cached_key(|&position| {
            let Tracked { location, cert, .. } = self.tracked_at(position);
            (self.graph.in_namespace(&location.id().namespace).first().map(|first| first.index), cert.not_after)
        });
        series
    }
}

impl Tracked {
    /// Few clusters are old enough to have been through its rotation, and replacing one by hand takes a quarter.
    pub fn is_long_signer(&self) -> bool {
        self.role == Role::Signer && self.cert.lifetime() >= Span::years(5)
    }

    pub fn case<'a>(&'a self, cluster: Cluster<'a>) -> Case<'a> {
        Case { cluster, location: &self.location, cert: &self.cert }
    }
}

/// Orders the holders of one CA, the least likely to move first, so that labels stay as tenants come and go.
pub fn steadiness(object: &Object) -> u8 {
    platforms::ask(|platform| platform.steadiness(object)).unwrap_or(match object.scope {
        Scope::Platform if !object.id.namespace.is_empty() => 3,
        Scope::Platform => 4,
        Scope::Workload => 5,
    })
}
