//! Which pool owns which node, by the machine config operator's own rule.

use std::collections::BTreeMap;

use crate::kinds::{Id, node::Node, pool::Pool};

#[derive(Clone)]
pub struct Member<'a> {
    pub id: &'a Id,
    pub node: &'a Node,
    pub pool: Option<(&'a Id, &'a Pool)>,
    /// The custom pools that match it. With two, none takes it.
    pub custom_pools: Vec<&'a str>,
}

/// A pool and its nodes.
pub struct Rollout<'a> {
    pub id: &'a Id,
    pub pool: &'a Pool,
    pub members: Vec<Member<'a>>,
}

impl Member<'_> {
    /// Unknown for a node with no pool, no config yet, or a pool with nothing rendered.
    pub fn is_at_target(&self) -> Option<bool> {
        let target = self.pool?.1.target()?;
        (!self.node.current.is_empty()).then(|| self.node.current == target)
    }
}

impl<'a> Rollout<'a> {
    pub fn degraded_node(&self) -> Option<&'a str> {
        self.members.iter().find(|it| it.node.is_degraded()).map(|it| &*it.id.name)
    }

    pub fn count(&self, holds: impl Fn(&Member) -> bool) -> usize {
        self.members.iter().filter(|it| holds(it)).count()
    }
}

pub fn assign<'a>(
    nodes: &[(&'a Id, &'a Node)],
    pools: &[(&'a Id, &'a Pool)],
) -> (BTreeMap<&'a str, Member<'a>>, Vec<Rollout<'a>>) {
    let mut rollouts: Vec<_> = pools.iter().map(|&(id, pool)| Rollout { id, pool, members: Vec::new() }).collect();
    let mut members = BTreeMap::new();
    for &(id, node) in nodes {
        let label = |name: &str| node.labels.get(name).map(|it| &**it);
        let selects = |pool: &Pool| !pool.spec.node_selector.is_empty() && pool.spec.node_selector.matches(label);
        let is_windows = node.is_windows();
        let matching: Vec<_> =
            pools.iter().filter(|(_, pool)| !is_windows && selects(pool)).map(|(id, _)| &*id.name).collect();
        let custom_pools: Vec<_> = matching.iter().copied().filter(|it| !matches!(*it, "master" | "worker")).collect();
        let owner = match custom_pools[..] {
            [_, _, ..] => None,
            _ if matching.contains(&"master") => Some("master"),
            [only] => Some(only),
            [] => matching.first().copied(),
        };
        let rollout = rollouts.iter_mut().find(|it| Some(&*it.id.name) == owner);
        let member = Member { id, node, pool: rollout.as_ref().map(|it| (it.id, it.pool)), custom_pools };
        if let Some(rollout) = rollout {
            rollout.members.push(member.clone());
        }
        members.insert(&*id.name, member);
    }
    (members, rollouts)
}
