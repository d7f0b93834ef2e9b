//! Areas whose nodes all hold their size.

use std::sync::Arc;

use crate::constraints::graphs::bfs::Bfs;
use crate::constraints::graphs::cuts::{Counts, Cuts};
use crate::constraints::graphs::graph::{Graph, Labels};
use crate::engine::{Conflict, Cost, Domain, Literal, Propagator, Reason, Store, Var};

pub(super) const KIND: &str = "areas";

/// How many open nodes around a change are searched for the pieces that it may hem in.
const LOOKOUT: usize = 16;

/// A *piece* is a connected set of nodes that are fixed to one size. Its *room* is all that it can reach through nodes
/// that may have that size. A run reviews the pieces and the open nodes near each change.
#[derive(Clone)]
pub(super) struct SizedAreas {
    graph: Arc<Graph>,
    sizes: Arc<Labels>,
    /// The node under review, which is where to start looking for the cause of a failure.
    latest: usize,
    due: Bfs,
    done: Bfs,
    bfs: Bfs,
    cuts: Cuts,
}

impl SizedAreas {
    pub(super) fn new(graph: Graph, sizes: Vec<Var>) -> Self {
        let [due, done, bfs] = [graph.nodes(); 3].map(Bfs::new);
        let (cuts, sizes) = (Cuts::new(graph.nodes()), Labels::new(sizes).into());
        Self { graph: graph.into(), sizes, latest: 0, due, done, bfs, cuts }
    }

    /// Makes due what a change to a node may bear on.
    fn look_around(&mut self, store: &Store, changed: usize) {
        let (sizes, due) = (&*self.sizes, &mut self.due);
        for node in self.graph.neighbours(changed).chain([changed]) {
            due.add(node);
        }
        self.bfs.start([changed]).expand(&self.graph, LOOKOUT, |next| {
            let size = store.value(sizes[next]);
            if size.is_some_and(|size| !store.contains(sizes[changed], size)) {
                due.add(next);
            }
            size.is_none()
        });
    }

    fn review_piece(&mut self, store: &mut Store, node: usize, size: i32) -> Result<(), Conflict> {
        let graph = &*self.graph;
        let sizes = &*self.sizes;
        let wanted = size.max(0) as usize;
        let bfs = self.bfs.start([node]);
        let count = bfs.fill(graph, |next| store.value(sizes[next]) == Some(size)).len();
        for &member in bfs.nodes().iter() {
            self.done.add(member);
        }
        if count > wanted {
            return store.fail();
        }
        // A neighbour cannot join if that, with any other pieces that it touches, would make too many.
        let neighbours = self.cuts.visited.start(bfs.exits(graph));
        for &next in neighbours.nodes() {
            let is_member = |store: &Store, node: usize| store.value(sizes[node]) == Some(size);
            let touches_another = || graph.neighbours(next).any(|beyond| !bfs.has(beyond) && is_member(store, beyond));
            if !store.contains(sizes[next], size) || count < wanted && !touches_another() {
                continue;
            }
            bfs.add(next);
            bfs.expand(graph, wanted + 1, |beyond| is_member(store, beyond));
            if bfs.len() > wanted {
                store.remove(sizes[next], size)?;
            }
            bfs.go_back_to(count);
        }
        if count == wanted { Ok(()) } else { self.grow(store, node, size) }
    }

    /// Gives the piece that the search holds each node without which it would lack room.
    fn grow(&mut self, store: &mut Store, node: usize, size: i32) -> Result<(), Conflict> {
        let graph = &*self.graph;
        let sizes = &*self.sizes;
        let wanted = size as usize;
        let room = self.bfs.go_back_to(self.bfs.len());
        room.expand(graph, 2 * wanted + 4, |next| store.contains(sizes[next], size));
        if room.len() < wanted {
            return store.fail();
        }
        let counts = |node| Counts { nodes: 1, marked: 0, frontier: room.is_on_frontier(node).into() };
        let whole = self.cuts.start().search(graph, node, |next| room.has(next), counts, |_| true);
        for cut in &self.cuts.found {
            let left = whole - cut.behind - counts(cut.node);
            if left.frontier == 0 && (left.nodes as usize) < wanted {
                store.assign(sizes[cut.node], size)?;
            }
        }
        Ok(())
    }

    /// An open node in a small component has an area that fits in the component, unless it joins a piece next to that.
    fn review_open(&mut self, store: &mut Store, node: usize) -> Result<(), Conflict> {
        let (graph, sizes) = (&*self.graph, &*self.sizes);
        let least = store.min(sizes[node]).max(1);
        let may_join = |var: Var| !store.is_fixed(var) && store.max(var) >= least;
        let component = self.bfs.start([node]);
        if !component.expand(graph, least as usize + LOOKOUT, |next| may_join(sizes[next])) {
            return Ok(());
        }
        let pieces = component.exits(graph).filter_map(|next| store.value(sizes[next])).map(|size| size..=size);
        store.restrict(sizes[node], &Domain::from_ranges(pieces.chain([1..=component.len() as i32])))
    }

    /// Cites why a node can have none of its values, if its piece is too large or its room too small.
    fn refute(&mut self, reason: &mut Reason<'_>, node: usize) -> bool {
        let graph = &*self.graph;
        let sizes = &*self.sizes;
        let past = reason.past();
        let (own, bfs) = (sizes[node], self.bfs.start([node]));
        let (least, size) = (past.min(own), past.value(own));
        if past.max(own) < 1 {
            reason.cite_max(own, 0);
            return true;
        }
        let wanted = least.max(1) as usize;
        if size.is_some() && !bfs.expand(graph, wanted + 1, |next| past.value(sizes[next]) == size) {
            bfs.nodes()[..=wanted].iter().for_each(|&member| reason.cite(Literal::equal(sizes[member], least)));
            return true;
        }
        let may_join = |var: Var| match (size, past.value(var)) {
            (Some(size), _) => past.contains(var, size),
            (None, Some(other)) => past.contains(own, other),
            (None, None) => past.max(var) >= least,
        };
        if !bfs.go_back_to(1).expand(graph, wanted, |next| may_join(sizes[next])) {
            return false;
        }
        let walls = || bfs.exits(graph).map(|next| sizes[next]);
        let granted = reason.granted();
        let is_given =
            |&var: &Var| reason.supposed() != Some(var.index()) && size.is_some() && granted.value(var) == size;
        // Any node of that size in the room would be as short of it, and one that is granted costs nothing to cite.
        let given = bfs.nodes().iter().map(|&node| sizes[node]).find(is_given);
        let too_large = walls().map(|wall| past.max(wall)).fold(bfs.len() as i32, i32::max).saturating_add(1);
        if given.is_none() && too_large <= least {
            // One reason then serves for every larger size, and search need not try each.
            walls().for_each(|wall| reason.cite_max(wall, too_large - 1));
            reason.cite_min(own, too_large);
            return true;
        }
        for wall in walls() {
            if size.is_some() {
                reason.cite_removed(wall, least);
            } else if past.max(wall) < least {
                reason.cite_max(wall, least - 1);
            } else {
                reason.cite_domain(wall);
                reason.cite_removed(own, past.min(wall));
            }
        }
        if size.is_some() {
            reason.cite(Literal::equal(given.unwrap_or(own), least));
        } else {
            reason.cite_min(own, least);
        }
        true
    }
}

impl Propagator for SizedAreas {
    fn scope(&self) -> Vec<Var> {
        self.sizes.vars.clone()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.due.start([]);
        self.done.start([]);
        while let Some(node) = store.next_changed() {
            self.latest = node;
            store.set_min(self.sizes[node], 1)?;
            store.set_max(self.sizes[node], self.graph.nodes() as i64)?;
            self.look_around(store, node);
        }
        for place in 0..self.due.len() {
            self.latest = self.due.nodes()[place];
            match store.value(self.sizes[self.latest]) {
                Some(_) if self.done.has(self.latest) => {}
                Some(size) => self.review_piece(store, self.latest, size)?,
                None => self.review_open(store, self.latest)?,
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let start = self.sizes.supposed(reason).unwrap_or(self.latest);
        if self.refute(reason, start) {
            return true;
        }
        // Otherwise it is a piece nearby that needs this node.
        self.due.start([start]);
        for place in 0.. {
            self.due.expand(&self.graph, place + 1, |_| true);
            let Some(&node) = self.due.nodes().get(place) else { break };
            let size = reason.value(self.sizes[node]);
            if size.is_some_and(|size| !reason.contains(self.sizes[start], size)) && self.refute(reason, node) {
                return true;
            }
        }
        false
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn kind(&self) -> &'static str {
        KIND
    }
}
