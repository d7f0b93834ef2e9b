//! A random search that notes what propagation leaves at its nodes.

use std::sync::mpsc::Sender;

use crate::{Brancher, Comparison, Domain, Failure, Literal, Node, Reversible, Rng, Store, Var};

/// The first nodes are all noted. After them only those near the top are, to keep a check quick.
const EARLY_NODES: usize = 12;
const NEAR_THE_TOP: usize = 2;

pub(super) struct Visit {
    pub(super) path: Vec<Literal>,
    /// By variable, or `None` where propagation failed.
    pub(super) left: Option<Vec<Domain>>,
}

impl Visit {
    /// Whether an assignment to the variables lies below this node.
    pub(super) fn leads_to(&self, values: &[i32]) -> bool {
        self.path.iter().all(|&literal| holds(literal, values[literal.var().index()]))
    }
}

fn holds(literal: Literal, value: i32) -> bool {
    match literal.comparison() {
        Comparison::Equal => value == literal.value(),
        Comparison::NotEqual => value != literal.value(),
        Comparison::AtMost => value <= literal.value(),
        Comparison::GreaterThan => value > literal.value(),
    }
}

/// A literal of any kind that is neither true nor false, unless every variable is fixed.
pub(super) fn random_literal(store: &Store, vars: &[Var], rng: &mut Rng) -> Option<Literal> {
    let open: Vec<Var> = vars.iter().copied().filter(|&var| !store.is_fixed(var)).collect();
    let var = *open.get(rng.below(open.len() as u64) as usize)?;
    let splits = rng.below(3) == 0;
    let rank = rng.below(store.size(var) - u64::from(splits));
    let value = store.nth_value(var, rank).expect("the rank is below the size");
    let literal = if splits { Literal::at_most(var, value) } else { Literal::equal(var, value) };
    Some(if rng.below(2) == 0 { literal } else { !literal })
}

/// Sends the nodes that it notes. It is a brancher because an observer would change the propagators.
#[derive(Clone)]
pub(super) struct Diver {
    vars: Vec<Var>,
    visits: Sender<Visit>,
    nodes: usize,
    path: Vec<Literal>,
    /// How much of the path backtracking has left standing.
    standing: Reversible,
}

impl Diver {
    pub(super) fn new(vars: &[Var], visits: Sender<Visit>) -> Self {
        Self { vars: vars.to_vec(), visits, nodes: 0, path: Vec::new(), standing: Reversible::default() }
    }

    fn note(&mut self, left: impl FnOnce(&[Var]) -> Option<Vec<Domain>>) {
        self.nodes += 1;
        if self.nodes <= EARLY_NODES || self.path.len() <= NEAR_THE_TOP {
            let visit = Visit { path: self.path.clone(), left: left(&self.vars) };
            self.visits.send(visit).expect("the trial outlives its search");
        }
    }
}

impl Brancher for Diver {
    fn on_start(&mut self, node: &mut Node<'_>) {
        self.standing = node.reversible(0);
    }

    fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
        self.path.truncate(node.get(self.standing) as usize);
        if let Some(latest) = self.path.last_mut().filter(|latest| !holds(**latest, node.min(latest.var()))) {
            *latest = !*latest;
        }
        self.note(|vars| Some(vars.iter().map(|&var| node.domain(var)).collect()));

        let mut rng = node.rng().clone();
        let literal = random_literal(node, &self.vars, &mut rng)?;
        *node.rng() = rng;
        self.path.push(literal);
        node.set(self.standing, self.path.len() as i64);
        Some(literal)
    }

    fn on_failure(&mut self, failure: &Failure<'_>) {
        let Some(latest) = failure.decision() else { return };
        // Otherwise the decision was the engine's, on a variable that the constraint added.
        if let Some(at) = self.path.iter().position(|&literal| literal == latest || literal == !latest) {
            self.path.truncate(at);
            self.path.push(latest);
            self.note(|_| None);
        }
    }
}
