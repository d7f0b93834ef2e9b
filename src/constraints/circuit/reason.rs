//! Why there is no round trip: it would enter a *trap*, a set of nodes with no successor outside, before it is complete.

use fixedbitset::FixedBitSet;

use crate::engine::{Past, Reason, Var};

/// A search for a trap from each of more nodes than this would take too long.
const MOST_STARTS: usize = 64;

struct Trap {
    /// The trip visits the first.
    nodes: Vec<i32>,
    /// It visits this one too, which is not among them.
    outsider: usize,
}

/// Cites the smallest trap that the supposed node, or else any, leads to.
pub(super) fn explain_trap(reason: &mut Reason<'_>, next: &[Var], may_skip: bool) -> bool {
    let (past, granted) = (reason.past(), reason.granted());
    let is_visited = |domains: Past<'_>, node: usize| !may_skip || !domains.contains(next[node], node as i64);
    // To cite that a node is visited costs nothing if that is granted.
    let mut visited: Vec<usize> = (0..next.len()).filter(|&node| is_visited(past, node)).collect();
    visited.sort_by_key(|&node| !is_visited(granted, node));
    let smaller = |best: Option<Trap>, start: usize| {
        let most = best.as_ref().map_or(next.len(), |trap| trap.nodes.len()) - 1;
        trap_from(past, next, start, most, &visited).or(best)
    };
    let supposed = visited.iter().find(|&&node| Some(next[node].index()) == reason.supposed());
    let trap = supposed
        .and_then(|&start| smaller(None, start))
        .or_else(|| visited.iter().copied().take(MOST_STARTS).fold(None, smaller));
    let Some(Trap { mut nodes, outsider }) = trap else { return false };
    if may_skip {
        let insider = visited.iter().find(|&&node| is_visited(granted, node) && nodes.contains(&(node as i32)));
        for node in [insider.map_or(nodes[0] as usize, |&node| node), outsider] {
            reason.cite_removed(next[node], node as i64);
        }
    }
    nodes.sort_unstable();
    for &node in &nodes {
        let var = next[node as usize];
        if past.is_fixed(var) && reason.is_wide(var) {
            reason.cite_domain(var);
            continue;
        }
        let ends = nodes.iter().copied().chain([next.len() as i32]);
        let starts = [0].into_iter().chain(nodes.iter().map(|node| node + 1));
        for (start, end) in starts.zip(ends) {
            reason.cite_removed_range(var, start, end - 1);
        }
    }
    true
}

/// The nodes that `start` leads to, if they are at most so many, and lack one that is visited.
fn trap_from(past: Past<'_>, next: &[Var], start: usize, most: usize, visited: &[usize]) -> Option<Trap> {
    let successors =
        |var: Var| past.ranges(var).flat_map(|run| 0.max(*run.start())..=(next.len() as i32 - 1).min(*run.end()));
    let mut is_reached = FixedBitSet::with_capacity(next.len());
    let mut nodes = vec![start as i32];
    let mut done = 0;
    is_reached.insert(start);
    while nodes.len() <= most
        && let Some(&node) = nodes.get(done)
    {
        nodes.extend(successors(next[node as usize]).filter(|&node| !is_reached.put(node as usize)));
        done += 1;
    }
    let outsider = *visited.iter().find(|&&node| !is_reached.contains(node))?;
    (nodes.len() <= most).then_some(Trap { nodes, outsider })
}
