//! Directed graphs whose edges are read from domains, and their strongly connected components.

use super::{refill, set_bit};
use crate::engine::{Store, Var, ones};

/// The owner of a slot that has none.
pub(crate) const NOBODY: u32 = u32::MAX;

/// Each node is a variable, and its edges lead to *slots*, which stand for its values. An edge goes
/// on to the node that owns the slot, if one does.
#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    /// The edges of each node in turn. Empty words are left out.
    pub(crate) edges: Vec<Edges>,
    /// By node: where its edges lie.
    spans: Vec<(u32, u32)>,
    /// By slot.
    pub(crate) owners: Vec<u32>,
}

/// Edges to the slots `64 * word + i`, for the bits `i` of `bits`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edges {
    pub(crate) word: usize,
    pub(crate) bits: u64,
}

impl Graph {
    pub(crate) fn clear(&mut self) {
        self.edges.clear();
        self.spans.clear();
    }

    /// Adds a node whose value `v` has the slot `v - origin`. No value is below `origin`.
    #[inline]
    pub(crate) fn add_node(&mut self, store: &Store, var: Var, origin: i32) {
        let start = self.edges.len() as u32;
        let mut next = Some(store.min(var));
        while let Some(value) = next {
            let slot = value.abs_diff(origin);
            let base = value - (slot % 64) as i32;
            self.edges.push(Edges { word: slot as usize / 64, bits: store.bits(var, base) });
            let beyond = i64::from(base) + 64;
            next = if beyond > store.max(var).into() { None } else { store.value_from(var, beyond) };
        }
        self.spans.push((start, self.edges.len() as u32));
    }

    /// The same, for a node with these values. It has a word of edges for each.
    pub(crate) fn add_node_with(&mut self, values: impl Iterator<Item = i32>, origin: i32) {
        let start = self.edges.len() as u32;
        let slots = values.map(|value| value.abs_diff(origin) as usize);
        self.edges.extend(slots.map(|slot| Edges { word: slot / 64, bits: 1 << (slot % 64) }));
        self.spans.push((start, self.edges.len() as u32));
    }

    /// Where the edges of `node` lie in [`edges`](Self::edges).
    #[inline]
    pub(crate) fn span(&self, node: usize) -> std::ops::Range<usize> {
        self.spans[node].0 as usize..self.spans[node].1 as usize
    }
}

/// Tarjan's algorithm, a word of edges at a time and without recursion.
///
/// It finds the *closed* components: those from which no path leads to a slot without an owner.
#[derive(Clone, Debug, Default)]
pub(crate) struct Components {
    /// The slots of the closed components found so far.
    pub(crate) closed: Vec<u64>,
    /// The slots that have an owner and have not been reached.
    unvisited: Vec<u64>,
    /// The slots reached and not closed.
    stack: Vec<u32>,
    /// By slot: its height in the stack, or once it is left, the lowest height that it leads to.
    lows: Vec<u32>,
    path: Vec<Visit>,
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    slot: usize,
    /// The first word of edges that may lead somewhere new.
    cursor: usize,
}

impl Components {
    /// Calls `found` with the slots of each closed component, and with those closed before it,
    /// which include all that it leads to. `slots` has the one slot that each node owns.
    pub(crate) fn search(&mut self, graph: &Graph, slots: &[u32], mut found: impl FnMut(&[u32], &[u64])) {
        let words = graph.owners.len().div_ceil(64);
        refill(&mut self.closed, words, 0);
        if words == 1 {
            return self.search_one_word(graph, slots, found);
        }
        refill(&mut self.unvisited, words, 0);
        slots.iter().for_each(|&slot| set_bit(&mut self.unvisited, slot as usize));
        // A slot without an owner counts as lying below the stack, so what reaches it never closes.
        refill(&mut self.lows, graph.owners.len(), 0);
        self.stack.clear();

        for word in 0..words {
            while let Some(bit) = ones(self.unvisited[word]).next() {
                self.enter(graph, word * 64 + bit);
                while let Some(visit) = self.path.last_mut() {
                    let slot = visit.slot;
                    let span = graph.span(graph.owners[visit.slot] as usize);
                    let fresh = graph.edges[visit.cursor..span.end].iter().find_map(|edges| {
                        let bit = ones(edges.bits & self.unvisited[edges.word]).next();
                        visit.cursor += usize::from(bit.is_none());
                        bit.map(|bit| edges.word * 64 + bit)
                    });
                    match fresh {
                        Some(next) => self.enter(graph, next),
                        None => self.leave(slot, &graph.edges[span], &mut found),
                    }
                }
            }
        }
    }

    /// Where all slots fit one word, whole sets can be swept forwards and backwards instead.
    fn search_one_word(&mut self, graph: &Graph, slots: &[u32], mut found: impl FnMut(&[u32], &[u64])) {
        let (mut successors, mut owned) = ([0; 64], 0);
        for (&slot, edges) in slots.iter().zip(&graph.edges) {
            successors[slot as usize] = edges.bits;
            owned |= 1 << slot;
        }
        let mut remaining = owned & !leading_to(&successors, !owned, owned);
        // No edge leaves `region` but for the components that are closed already.
        let mut region = remaining;
        while region != 0 {
            let pivot = region & region.wrapping_neg();
            let below = reached_from(&successors, pivot, region);
            let component = leading_to(&successors, pivot, below);
            region = below & !component;
            if region == 0 {
                self.stack.clear();
                self.stack.extend(ones(component).map(|slot| slot as u32));
                found(&self.stack, &self.closed);
                self.closed[0] |= component;
                remaining &= !component;
                region = remaining;
            }
        }
    }

    #[inline]
    fn enter(&mut self, graph: &Graph, slot: usize) {
        self.unvisited[slot / 64] &= !(1 << (slot % 64));
        self.stack.push(slot as u32);
        self.lows[slot] = self.stack.len() as u32;
        self.path.push(Visit { slot, cursor: graph.span(graph.owners[slot] as usize).start });
    }

    #[inline]
    fn leave(&mut self, slot: usize, edges: &[Edges], found: &mut impl FnMut(&[u32], &[u64])) {
        self.path.pop();
        let height = self.lows[slot];
        let mut low = height;
        for edges in edges {
            for bit in ones(edges.bits & !self.closed[edges.word]) {
                low = low.min(self.lows[edges.word * 64 + bit]);
            }
        }
        self.lows[slot] = low;
        if low == height {
            let first = height as usize - 1;
            found(&self.stack[first..], &self.closed);
            self.stack.drain(first..).for_each(|member| set_bit(&mut self.closed, member as usize));
        }
    }
}

/// `start`, and the slots that it reaches by paths `within` a set.
#[inline]
fn reached_from(successors: &[u64; 64], start: u64, within: u64) -> u64 {
    let (mut reached, mut frontier) = (start, start);
    while frontier != 0 && reached != within {
        frontier = ones(frontier).fold(0, |next, slot| next | successors[slot]) & within & !reached;
        reached |= frontier;
    }
    reached
}

/// `goal`, and the slots that reach it by paths `within` a set.
#[inline]
fn leading_to(successors: &[u64; 64], mut goal: u64, within: u64) -> u64 {
    loop {
        let grown =
            ones(within & !goal).fold(goal, |goal, slot| goal | u64::from(successors[slot] & goal != 0) << slot);
        if grown == goal {
            return goal;
        }
        goal = grown;
    }
}
