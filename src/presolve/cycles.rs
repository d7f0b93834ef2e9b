//! Finding a cycle of differences, such as `x < y < x`, round which bounds would creep one step at a time.
//!
//! A *node* is a variable or its negation. An inequality `a + b + rest <= bound` says that `-b >= a + gain`, where the
//! gain is the least value of the rest less the bound: an edge from `a` to `-b`. A cycle of edges whose gains add up to
//! more than 0 is a conflict, whatever the domains of its nodes. Bellman and Ford's algorithm finds one.
//!
//! The propagator removes nothing, and looks only after bounds have moved so often that the look costs little beside
//! that. Creeping would end in the same failure, so no fixpoint changes.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use crate::compile::{Compiler, Inequality, Pass};
use crate::constraints::support::Domains;
use crate::engine::{Conflict, Cost, Event, Literal, Propagator, Reason, Reversible, Store, Var};
use crate::model::{ConstraintId, Term, kinds};

/// It looks once the bounds that have moved have, between them, this many times as many edges as the graph.
const MOVES_PER_EDGE: usize = 32;

/// A look follows each edge this many times on average, which takes it several times round any cycle.
const VISITS_PER_EDGE: usize = 8;

/// It must come after lowering.
pub(crate) struct DifferenceCycles;

impl Pass for DifferenceCycles {
    fn run(&mut self, compiler: &mut Compiler<'_>) {
        let inequalities = std::mem::take(&mut compiler.inequalities);
        let graph = Graph::new(inequalities, |var| compiler.is_wide(var));
        if graph.inequalities.len() > 1 && graph.edge_count > 0 {
            let (moves, culprit) = (compiler.setup().reversible(0), compiler.setup().reversible(0));
            let constraints = graph.constraints.clone();
            compiler.emit_for_all(&constraints, culprit, Box::new(CycleFinder { graph: graph.into(), moves, culprit }));
        }
    }
}

struct Graph {
    inequalities: Vec<Inequality>,
    /// Those that the inequalities come from, ascending.
    constraints: Vec<ConstraintId>,
    /// Node `2 * i` is variable `i` of these, and the next is its negation.
    vars: Vec<Var>,
    /// By node: those that leave it.
    edges: Vec<Vec<Edge>>,
    edge_count: usize,
}

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    inequality: u32,
}

fn least_value(domains: &impl Domains, Term { coefficient, var }: Term) -> i128 {
    let (min, max) = domains.bounds(var);
    i128::from(coefficient) * i128::from(if coefficient > 0 { min } else { max })
}

impl Graph {
    fn new(inequalities: Vec<Inequality>, is_wide: impl Fn(Var) -> bool) -> Self {
        let mut numbers = HashMap::new();
        let mut vars = Vec::new();
        let mut edges = Vec::<Vec<Edge>>::new();
        for (inequality, Inequality { terms, .. }) in (0..).zip(&inequalities) {
            let mut nodes = Vec::new();
            for term in terms.iter().filter(|term| term.coefficient.abs() == 1 && is_wide(term.var)) {
                let number = *numbers.entry(term.var).or_insert_with(|| {
                    vars.push(term.var);
                    vars.len() as u32 - 1
                });
                nodes.push(2 * number + u32::from(term.coefficient < 0));
            }
            edges.resize(2 * vars.len(), Vec::new());
            for &from in &nodes {
                let others = nodes.iter().filter(|&&other| other != from);
                edges[from as usize].extend(others.map(|other| Edge { from, to: other ^ 1, inequality }));
            }
        }
        let mut constraints: Vec<ConstraintId> = inequalities.iter().map(|inequality| inequality.id).collect();
        constraints.sort_unstable();
        constraints.dedup();
        Self { edge_count: edges.iter().map(Vec::len).sum(), inequalities, constraints, vars, edges }
    }

    fn term(&self, node: u32) -> Term {
        Term { coefficient: if node.is_multiple_of(2) { 1 } else { -1 }, var: self.vars[node as usize / 2] }
    }

    /// The terms of an edge's inequality, but for the two that the edge joins.
    fn rest(&self, edge: Edge) -> impl Iterator<Item = Term> {
        let ends = [edge.from, edge.to].map(|node| self.term(node).var);
        self.inequalities[edge.inequality as usize].terms.iter().copied().filter(move |term| !ends.contains(&term.var))
    }

    /// Unless its condition is not known to hold.
    fn gain(&self, edge: Edge, domains: &impl Domains) -> Option<i128> {
        let Inequality { condition, bound, .. } = self.inequalities[edge.inequality as usize];
        let is_in_force = condition.is_none_or(|condition| domains.holds(condition));
        is_in_force.then(|| self.rest(edge).map(|term| least_value(domains, term)).sum::<i128>() - bound)
    }

    /// Raises the nodes' least values along the edges for a while. Any cycle of the edges that raised them last has a gain.
    fn positive_cycle(&self, domains: &impl Domains) -> Option<Vec<Edge>> {
        let nodes = 0..self.edges.len() as u32;
        let mut least: Vec<i128> = nodes.clone().map(|node| least_value(domains, self.term(node))).collect();
        let (mut raised_by, mut is_queued) = (vec![None; least.len()], vec![true; least.len()]);
        let (mut queue, mut visits) = (VecDeque::from_iter(nodes), 0);
        while let Some(node) = queue.pop_front().filter(|_| visits < VISITS_PER_EDGE * self.edge_count) {
            is_queued[node as usize] = false;
            visits += self.edges[node as usize].len();
            for &edge in &self.edges[node as usize] {
                let to = edge.to as usize;
                let raised = self.gain(edge, domains).map(|gain| least[node as usize] + gain);
                if let Some(raised) = raised.filter(|&raised| raised > least[to]) {
                    (least[to], raised_by[to]) = (raised, Some(edge));
                    if !std::mem::replace(&mut is_queued[to], true) {
                        queue.push_back(edge.to);
                    }
                }
            }
        }
        cycle_among(&raised_by)
    }
}

/// A cycle, where each node has at most one edge into it.
fn cycle_among(entering: &[Option<Edge>]) -> Option<Vec<Edge>> {
    let back_from = |node: usize| std::iter::successors(entering[node], |edge| entering[edge.from as usize]);
    let mut reached_from = vec![None; entering.len()];
    for start in 0..entering.len() {
        for edge in back_from(start) {
            match reached_from[edge.to as usize] {
                None => reached_from[edge.to as usize] = Some(start),
                Some(earlier) if earlier != start => break,
                Some(_) => {
                    let others = back_from(edge.from as usize).take_while(|other| other.to != edge.to);
                    return Some([edge].into_iter().chain(others).collect());
                }
            }
        }
    }
    None
}

#[derive(Clone)]
struct CycleFinder {
    graph: Arc<Graph>,
    /// The edges of the bounds that have moved since its last look, on the way to this node.
    moves: Reversible,
    /// After a failure: the position of one of the cycle's constraints.
    culprit: Reversible,
}

impl Propagator for CycleFinder {
    fn scope(&self) -> Vec<Var> {
        let mut others = Vec::new();
        for Inequality { condition, terms, .. } in &self.graph.inequalities {
            others.extend(terms.iter().map(|term| term.var).chain(condition.map(Literal::var)));
        }
        others.sort_unstable();
        others.dedup();
        [&self.graph.vars[..], &others].concat()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let mut moves = store.get(self.moves) as usize;
        while let Some(position) = store.next_changed() {
            moves +=
                self.graph.edges.get(2 * position..2 * position + 2).into_iter().flatten().map(Vec::len).sum::<usize>();
        }
        let is_due = moves >= MOVES_PER_EDGE * self.graph.edge_count;
        store.set(self.moves, if is_due { 0 } else { moves as i64 });
        let Some(cycle) = is_due.then(|| self.graph.positive_cycle(store)).flatten() else { return Ok(()) };
        let constraint = self.graph.inequalities[cycle[0].inequality as usize].id;
        store.set(self.culprit, self.graph.constraints.partition_point(|&other| other < constraint) as i64);
        store.fail()
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let Some(cycle) = self.graph.positive_cycle(&reason.past()) else { return false };
        for edge in cycle {
            if let Some(literal) = self.graph.inequalities[edge.inequality as usize].condition {
                reason.cite(literal);
            }
            for Term { coefficient, var } in self.graph.rest(edge) {
                if coefficient > 0 {
                    reason.cite_min(var, reason.min(var))
                } else {
                    reason.cite_max(var, reason.max(var))
                }
            }
        }
        true
    }

    fn wakes_on(&self, position: usize) -> Event {
        if position < self.graph.vars.len() { Event::Bounds } else { Event::Never }
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn kind(&self) -> &'static str {
        kinds::LINEAR
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::Check;
    use crate::{Expr, Limits, Model, Options, Solver, Var};

    #[test]
    fn a_cycle_over_billions_fails_in_a_few_steps() {
        for length in [2, 3, 50] {
            let mut model = Model::new();
            let vars = model.vars(length, 0..2_000_000_000);
            (0..length).for_each(|at| _ = model.require(vars[at].less_than(vars[(at + 1) % length])));
            let mut solver = Solver::new(&model).unwrap();
            assert_eq!(solver.search().first(), None);
            assert!(solver.statistics().propagations() < 20_000, "{}", solver.statistics());
        }
    }

    #[test]
    fn an_order_against_a_precedence_is_given_up_at_once() {
        for (is_a_resource, learns) in [(false, false), (false, true), (true, false), (true, true)] {
            let mut model = Model::new();
            let (a, b) = (model.var(0..1_000_000_000), model.var(0..1_000_000_000));
            match is_a_resource {
                true => model.disjunctive([(a, 2), (b, 3)]),
                false => model.clause([(a + 2).at_most(b), (b + 3).at_most(a)]),
            };
            model.require((a + 1).at_most(b));
            let mut solver = Solver::with_options(&model, Options::new().learning(learns)).unwrap();
            assert_eq!(
                solver.search().limit(Limits::new().failures(99)).minimize(b).flatten().last().unwrap().value(b),
                2
            );
            assert!(solver.statistics().propagations() < 2_000, "{}", solver.statistics());
        }
    }

    #[test]
    fn a_cycle_may_pass_through_an_element_or_a_maximum() {
        for is_element in [false, true] {
            let mut model = Model::new();
            let (times, last) = (model.vars(2, 0..2_000_000_000), model.var(0..2_000_000_000));
            let index = model.constant(1);
            if is_element {
                model.element_var(index, &times, last)
            } else {
                model.max(&times, last)
            };
            model.require(last.less_than(times[1]));
            let mut solver = Solver::new(&model).unwrap();
            assert_eq!(solver.search().first(), None);
            assert!(solver.statistics().propagations() < 2_000, "{}", solver.statistics());
        }
    }

    #[test]
    fn a_cycle_may_pass_through_a_sum_of_differences() {
        let mut model = Model::new();
        let (starts, ends) = (model.vars(2, 0..1_000_000_000), model.vars(2, 0..1_000_000_000));
        let total = model.var(0..1_000_000_000);
        model.require((ends[0] - starts[0] + ends[1] - starts[1]).equals(total));
        model.require((starts[0] + 60).at_most(ends[0]));
        let mut solver = Solver::new(&model).unwrap();
        let search = solver.search().assume(starts[1], 0).assume(ends[1], 50).assume_in(total, ..110);
        assert_eq!(search.first(), None);
        assert!(solver.statistics().propagations() < 2_000, "{}", solver.statistics());
    }

    /// Two wide helper variables are tied by differences, which the scope switches on and lengthens.
    #[test]
    fn cycles_and_their_reasons_agree_with_brute_force() {
        let post = |model: &mut Model, scope: &[Var], gaps: &Vec<i64>| {
            let times = model.vars(2, 0..300);
            for (at, &gap) in gaps.iter().enumerate() {
                let end = Expr::from(gap) + times[at % 2] + scope[4];
                model.implies(scope[at].at_least(1), end.at_most(times[1 - at % 2]));
            }
        };
        let holds = |values: &[i32], gaps: &Vec<i64>| {
            let gains = |side: usize| {
                [side, side + 2].into_iter().filter(|&at| values[at] >= 1).map(|at| gaps[at] + i64::from(values[4]))
            };
            gains(0).all(|there| gains(1).all(|back| there + back <= 0))
        };
        let check = Check::with_data(5..=5, |draw| draw.list(4..=4, |draw| draw.below(4) as i64 - 2), post, holds);
        check.within(|_, _| 0..=1).cases(48).run().unwrap();
    }
}
