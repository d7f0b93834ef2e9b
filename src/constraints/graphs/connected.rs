//! Connected: the chosen nodes of a graph hang together, or its chosen edges join all its nodes.

use std::sync::Arc;

use super::bfs::Bfs;
use super::choices::Choices;
use super::cuts::{Counts, Cut, Cuts};
use super::graph::Graph;
use super::truth::cite_truth;
use crate::constraints::support::ReversibleSet;
use crate::engine::{Conflict, Cost, Propagator, Reason, Setup, Store, Var};
use crate::model::{Condition, Model, Posted};

const KIND: &str = "connected";

impl Model {
    /// The chosen nodes of a graph are connected: a path of chosen nodes joins any two of them.
    ///
    /// Node `i` is chosen when `chosen[i]`, a Boolean or any other condition, is true. Choosing none is allowed.
    /// Edges have no direction, and one that names a missing node is a [`Fault`](crate::Fault).
    ///
    /// Domain strength, if no variable appears twice: nodes out of reach are dropped, and nodes
    /// that the chosen ones cannot do without are chosen.
    ///
    /// A run usually looks only near the change, and at worst at the whole graph.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let path = model.bools(4);
    /// model.connected(&path, [(0, 1), (1, 2), (2, 3)]);
    /// let mut solver = Solver::new(&model)?;
    /// assert_eq!(solver.search().assume(path[0], 1).assume(path[3], 1).count(), 1);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn connected(
        &mut self,
        chosen: impl IntoIterator<Item: Into<Condition>>,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Posted<'_> {
        let choices = Choices::of_conditions(self, chosen);
        match Graph::new(choices.vars().len(), edges) {
            Ok(graph) => self.post(Connected::new(graph, choices)),
            Err(fault) => self.reject(KIND, fault),
        }
    }

    /// The chosen edges connect all the nodes `0..nodes`. An edge is its two ends, and a variable that is not 0 if it
    /// is chosen.
    ///
    /// Domain strength, if no variable appears twice: the only way to some of the nodes is chosen.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let triangle = [(0, 1), (1, 2), (2, 0)].map(|(a, b)| (a, b, model.bool()));
    /// model.connected_by(3, triangle);
    /// assert_eq!(Solver::new(&model)?.search().count(), 4);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn connected_by(&mut self, nodes: usize, edges: impl IntoIterator<Item = (usize, usize, Var)>) -> Posted<'_> {
        let edges = Vec::from_iter(edges);
        match Graph::subdivided(nodes, &edges) {
            Ok(graph) => self.post(Connected::new(graph, Choices::new(edges.iter().map(|&(.., var)| var).collect()))),
            Err(fault) => self.reject(KIND, fault),
        }
    }
}

/// After a run, every node that is not dropped can reach the chosen ones, and no open node parts any two of those.
///
/// Whatever spoils that must part two *suspects*: the nodes that have been chosen since, the neighbours of those
/// dropped since, and one *anchor* that was chosen already. So a run looks at a window around the changes, and widens
/// it only while the suspects seem to be parted and the graph goes on beyond it on both sides.
#[derive(Clone)]
pub(super) struct Connected {
    graph: Arc<Graph>,
    /// Those of the first nodes. The other nodes are always chosen.
    vars: Arc<Choices>,
    /// The nodes that were chosen when a run ended.
    settled: ReversibleSet,
    window: Bfs,
    cuts: Cuts,

    is_implied: bool,
}

/// A window starts with so many nodes for each suspect, and grows by this factor.
const WIDENING: usize = 4;
const LEAST_WINDOW: usize = 32;

impl Connected {
    pub(super) fn new(graph: Graph, vars: Choices) -> Self {
        let (window, cuts) = (Bfs::new(graph.nodes()), Cuts::new(graph.nodes()));
        Self {
            graph: graph.into(),
            vars: vars.into(),
            settled: ReversibleSet::default(),
            window,
            cuts,
            is_implied: false,
        }
    }

    pub(super) fn implied(self) -> Self {
        Self { is_implied: true, ..self }
    }

    /// Starts the window with the suspects other than the anchor.
    fn find_suspects(&mut self, store: &mut Store) {
        self.window.start([]);
        while let Some(node) = store.next_changed() {
            if self.vars.is_dropped(store, node) {
                for next in self.graph.neighbours(node).filter(|&next| !self.vars.is_dropped(store, next)) {
                    self.window.add(next);
                }
            } else if self.vars.is_chosen(store, node) {
                self.window.add(node);
            }
        }
    }

    /// Acts on what the window shows, and tells whether that is all there is to find.
    fn judge(&mut self, store: &mut Store, anchor: usize, suspects: usize, chosen: u32) -> Result<bool, Conflict> {
        let vars = &*self.vars;
        let window = &self.window;
        let cuts = &mut self.cuts;
        // Suspects are counted where nodes would be.
        let counts = |store: &Store, node| Counts {
            nodes: (window.place(node) < suspects).into(),
            marked: vars.is_chosen(store, node).into(),
            frontier: window.is_on_frontier(node).into(),
        };
        let is_inside = |node| window.has(node);
        let parts_suspects = |cut: &Cut| cut.behind.nodes > 0 && !vars.is_chosen(store, cut.node);
        let whole = cuts.start().search(&self.graph, anchor, is_inside, |node| counts(store, node), parts_suspects);

        for &suspect in &window.nodes()[..suspects] {
            let earlier = cuts.visited.len();
            if cuts.visited.has(suspect) {
                continue;
            }
            let part = cuts.search(&self.graph, suspect, is_inside, |node| counts(store, node), |_| false);
            if part.frontier > 0 {
                return Ok(false);
            }
            for &node in &cuts.visited.nodes()[earlier..] {
                vars.decide(store, node, false)?;
            }
        }
        let before = |store: &Store, cut: &Cut| whole - cut.behind - counts(store, cut.node);
        if cuts.found.iter().any(|cut| cut.behind.frontier > 0 && before(store, cut).frontier > 0) {
            return Ok(false);
        }
        cuts.found.retain(|cut| {
            let before = before(store, cut);
            cut.behind.frontier == 0 && cut.behind.marked > 0 || before.frontier == 0 && before.marked < chosen
        });
        for cut in &cuts.found {
            vars.decide(store, cut.node, true)?;
            self.settled.insert(store, cut.node);
        }
        Ok(true)
    }
}

impl Propagator for Connected {
    fn scope(&self) -> Vec<Var> {
        self.vars.vars().to_vec()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.settled = ReversibleSet::new(setup, self.graph.nodes());
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.find_suspects(store);
        let vars = Arc::clone(&self.vars);
        if self.settled.len(store) == 0 {
            let nodes = 0..self.graph.nodes();
            let Some(first) = nodes.clone().find(|&node| vars.is_chosen(store, node)) else { return Ok(()) };
            self.window.start(nodes.filter(|&node| !vars.is_dropped(store, node)));
            self.settled.insert(store, first);
        }
        let suspects = self.window.len();
        let is_new = |&&node: &&usize| vars.is_chosen(store, node) && !self.settled.contains(store, node);
        let new: Vec<usize> = self.window.nodes().iter().filter(is_new).copied().collect();
        let chosen = (self.settled.len(store) + new.len()) as u32;
        let mut enough = LEAST_WINDOW.max(WIDENING * suspects);
        loop {
            let is_whole = self.window.expand(&self.graph, enough, |next| !vars.is_dropped(store, next));
            let anchor = self.window.nodes().iter().copied().find(|&node| self.settled.contains(store, node));
            if anchor.map_or(Ok(is_whole), |anchor| self.judge(store, anchor, suspects, chosen))? {
                break;
            }
            enough *= WIDENING;
        }
        for node in new {
            self.settled.insert(store, node);
        }
        Ok(())
    }

    /// Two chosen nodes, and a cut between them from which no node can be left out.
    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let graph = &*self.graph;
        let vars = &*self.vars;
        let past = reason.past();
        let granted = reason.granted();
        let (near, far) = (&mut self.window, &mut self.cuts.visited);
        let Some(component) = small_component(graph, vars, reason, near) else { return false };
        let cheapest = |nodes: &mut dyn Iterator<Item = usize>| {
            let mut chosen = nodes.filter(|&node| vars.is_chosen(&past, node)).peekable();
            let first = chosen.peek().copied();
            chosen.find(|&node| vars.is_chosen(&granted, node)).or(first)
        };
        let size = near.start([component]).fill(graph, |next| !vars.is_dropped(&past, next)).len();
        let inside = cheapest(&mut near.nodes().iter().copied());
        let Some(outside) = cheapest(&mut (0..graph.nodes()).filter(|&node| !near.has(node))) else { return false };
        // Of the dropped nodes around the component, only those that face the other chosen node are needed.
        far.start(near.exits(graph));
        for &node in far.nodes().iter() {
            near.add(node);
        }
        far.start([outside]).fill(graph, |next| !near.has(next));
        let cut = near.nodes()[size..].iter().copied().filter(|&node| graph.neighbours(node).any(|next| far.has(next)));
        for &var in cut.chain(inside).chain([outside]).filter_map(|node| vars.vars().get(node)) {
            cite_truth(reason, var);
        }
        true
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn is_redundant(&self) -> bool {
        self.is_implied
    }

    fn kind(&self) -> &'static str {
        KIND
    }
}

/// A node of a small part that dropped nodes cut off, and that has a chosen node. It is next to the supposed one, if
/// there is one.
fn small_component(graph: &Graph, vars: &Choices, reason: &Reason<'_>, bfs: &mut Bfs) -> Option<usize> {
    let past = reason.past();
    let mut seeds: Vec<usize> = match vars.supposed(reason) {
        Some(node) => graph.neighbours(node).chain([node]).filter(|&node| !vars.is_dropped(&past, node)).collect(),
        None => {
            bfs.start([]);
            let is_first_of_its_part = |&node: &usize| {
                let is_first = vars.is_chosen(&past, node) && bfs.add(node);
                bfs.fill(graph, |next| !vars.is_dropped(&past, next));
                is_first
            };
            (0..graph.nodes()).filter(is_first_of_its_part).collect()
        }
    };
    let mut enough = LEAST_WINDOW;
    while !seeds.is_empty() {
        for place in (0..seeds.len()).rev() {
            if bfs.start([seeds[place]]).expand(graph, enough, |next| !vars.is_dropped(&past, next)) {
                let seed = seeds.swap_remove(place);
                if bfs.nodes().iter().any(|&node| vars.is_chosen(&past, node)) {
                    return Some(seed);
                }
            }
        }
        enough *= WIDENING;
    }
    None
}
