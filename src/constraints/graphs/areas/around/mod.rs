//! An area of a given size around each of some centres.

mod reasons;

use std::sync::Arc;

use crate::constraints::graphs::bfs::{Bfs, Distances};
use crate::constraints::graphs::cuts::{Counts, Cut, Cuts};
use crate::constraints::graphs::graph::{Graph, Labels};
use crate::constraints::support::{all_ones, set_bit};
use crate::engine::{Conflict, Cost, Domain, Propagator, Reason, Reversible, ReversibleWords, Setup, Store, Var};

pub(super) const KIND: &str = "areas around";

/// The survey returns after reaching so many nodes, so that limits are checked.
const MOST_SURVEYED_IN_A_RUN: usize = 1 << 20;

/// Areas count from 0 here, and area `i` is owner `i + 1`. Its *members* are the nodes fixed to it, and its *room* is
/// the nodes that still may be. A run reviews only the areas whose members, room or size have changed.
#[derive(Clone)]
pub(super) struct Around {
    graph: Arc<Graph>,
    centres: Arc<[usize]>,
    /// The owner of each node, then the size of each area.
    vars: Arc<Labels>,
    /// How many areas have had their first room measured.
    surveyed: Reversible,
    /// By node: the areas in whose room it was when last looked at.
    rooms: Vec<ReversibleWords>,
    /// Where to start looking for a reason. By node, the area that last took it; and the area and the node in hand.
    takers: Vec<usize>,
    latest: (usize, usize),
    /// Scratch: the areas to review, each with a node that it may have lost touch with.
    due: Vec<(usize, usize)>,
    bfs: Bfs,
    distances: [Distances; 2],
    cuts: Cuts,
}

fn owner(area: usize) -> i32 {
    area as i32 + 1
}

impl Around {
    pub(super) fn new(graph: Graph, centres: Vec<usize>, vars: Vec<Var>) -> Self {
        let nodes = graph.nodes();
        let (surveyed, rooms, latest, due) = Default::default();
        let bfs = Bfs::new(nodes);
        let distances = [nodes; 2].map(Distances::new);
        let cuts = Cuts::new(nodes);
        let graph = graph.into();
        let centres = centres.into();
        let vars = Labels::new(vars).into();
        let takers = vec![0; nodes];
        Self { graph, centres, vars, surveyed, rooms, takers, latest, due, bfs, distances, cuts }
    }

    fn size(&self, area: usize) -> Var {
        self.vars[self.graph.nodes() + area]
    }

    /// The area that an owner stands for.
    fn area(&self, owner: i32) -> Option<usize> {
        usize::try_from(owner.checked_sub(1)?).ok().filter(|&area| area < self.centres.len())
    }

    /// Finds the areas within reach of each node, to narrow it once rather than for each area that is not.
    fn survey(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let mut reached = 0;
        for area in store.get(self.surveyed) as usize..self.centres.len() {
            if reached > MOST_SURVEYED_IN_A_RUN {
                store.set(self.surveyed, area as i64);
                return Ok(());
            }
            self.latest = (area, self.centres[area]);
            store.assign(self.vars[self.centres[area]], owner(area))?;
            let budget = store.max(self.size(area)).max(1) as usize - 1;
            let toll = |node| store.contains(self.vars[node], owner(area)).then_some(true);
            self.distances[0].measure(&self.graph, self.centres[area], budget, toll);
            for &node in self.distances[0].reached.nodes() {
                set_bit(store.words_mut(self.rooms[node]), area);
            }
            reached += self.distances[0].reached.len();
        }
        for (node, &room) in self.rooms.iter().enumerate() {
            self.latest.1 = node;
            let owners: Domain = [0].into_iter().chain(all_ones(store.words(room)).map(owner)).collect();
            store.restrict(self.vars[node], &owners)?;
        }
        store.set(self.surveyed, FINISHED);
        Ok(())
    }

    /// Makes due the areas that a node has left, and the one that it has joined.
    fn note_change(&mut self, store: &mut Store, node: usize) {
        let (var, first) = (self.vars[node], self.due.len());
        let left = all_ones(store.words(self.rooms[node])).filter(|&area| !store.contains(var, owner(area)));
        self.due.extend(left.map(|area| (area, node)));
        self.due[first..].iter().for_each(|&(area, _)| leave(store, self.rooms[node], area));
        self.due.extend(store.value(var).and_then(|owner| self.area(owner)).map(|area| (area, node)));
    }

    /// The search holds the centre, and every other node from which a part of the room may have to be found.
    fn review(&mut self, store: &mut Store, area: usize) -> Result<(), Conflict> {
        let graph = &*self.graph;
        let vars = &*self.vars;
        let size = self.size(area);
        let centre = self.centres[area];
        let room = self.bfs.fill(graph, |next| store.contains(vars[next], owner(area)));
        // Nodes may share a variable, so a node of the room may be fixed to another owner before the run is over.
        let is_member = |store: &Store, node: usize| store.value(vars[node]) == Some(owner(area));
        let members = room.nodes().iter().filter(|&&node| is_member(store, node)).count();
        self.latest = (area, centre);
        store.set_min(size, members as i64)?;

        // A node is out of reach if the way to it takes more new members than the area lacks.
        let toll = |node| room.has(node).then(|| !is_member(store, node));
        self.distances[0].measure(graph, centre, store.max(size) as usize - members, toll);
        let reach = &self.distances[0].reached;
        for &node in room.nodes().iter().filter(|&&node| !reach.has(node)) {
            self.latest.1 = node;
            store.remove(vars[node], owner(area))?;
            leave(store, self.rooms[node], area);
        }
        store.set_max(size, reach.len() as i64)?;

        // A node is needed if a member lies behind it, or too much of the room does.
        let spare = reach.len() as u32 - store.min(size) as u32;
        let counts = |node| Counts { nodes: 1, marked: is_member(store, node).into(), frontier: 0 };
        let is_needed = |cut: &Cut| cut.behind.marked > 0 || cut.behind.nodes >= spare;
        self.cuts.start().search(graph, centre, |next| reach.has(next), counts, is_needed);
        for &Cut { node, .. } in &self.cuts.found {
            self.takers[node] = area;
            store.assign(vars[node], owner(area))?;
        }
        Ok(())
    }
}

/// In place of the number of areas surveyed.
const FINISHED: i64 = i64::MAX;

fn leave(store: &mut Store, rooms: ReversibleWords, area: usize) {
    store.words_mut(rooms)[area / 64] &= !(1 << (area % 64));
}

impl Propagator for Around {
    fn scope(&self) -> Vec<Var> {
        self.vars.vars.clone()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        let none = vec![0; self.centres.len().div_ceil(64)];
        self.rooms = (0..self.graph.nodes()).map(|_| setup.reversible_words(&none)).collect();
        self.surveyed = setup.reversible(0);
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.due.clear();
        if store.get(self.surveyed) != FINISHED {
            // What has changed stays on record for the next run, which comes after the cheaper propagators.
            self.survey(store)?;
            store.run_again();
            return Ok(());
        }
        while let Some(position) = store.next_changed() {
            match position.checked_sub(self.graph.nodes()) {
                Some(area) => self.due.push((area, self.centres[area])),
                None => self.note_change(store, position),
            }
        }
        let mut due = std::mem::take(&mut self.due);
        due.sort_unstable();
        for changes in due.chunk_by(|a, b| a.0 == b.0) {
            let area = changes[0].0;
            let around = changes.iter().flat_map(|&(_, node)| self.graph.neighbours(node).chain([node]));
            let in_room = around.filter(|&node| store.contains(self.vars[node], owner(area)));
            self.bfs.start([self.centres[area]].into_iter().chain(in_room));
            self.review(store, area)?;
        }
        self.due = due;
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        self.find_reason(reason)
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn kind(&self) -> &'static str {
        KIND
    }
}
