//! Recording the search tree, and writing it as Graphviz DOT.

use std::fmt::Write;

use super::answers::Solution;
use super::brancher::Failure;
use super::nogood::Nogood;
use super::observer::Observer;
use crate::engine::{Literal, Var};
use crate::model::{ConstraintId, Model};

/// An [`Observer`] that records the search tree, up to a stated number of nodes.
///
/// Decisions are solid edges and refutations and backjumps dashed. A red leaf names the constraint that failed,
/// and a green one is a solution. Each restart begins a new tree. Nodes beyond the limit are
/// counted, and shown as one box under the node that they hang from.
///
/// ```
/// use dwindle::{Model, SearchTree, Solver};
///
/// let mut model = Model::new();
/// let (x, y) = (model.var(1..=2), model.var(1..=2));
/// model.require(x.differs_from(y));
///
/// let mut tree = SearchTree::new(100);
/// Solver::new(&model)?.search().observe(&mut tree).count();
/// assert!(tree.to_dot(&model).contains(r#"label="x0 = 1""#));
///
/// let dot = tree.to_dot_with(&model, |var| ["Ann", "Bob"][var.index()].into(), |_, day| format!("day {day}"));
/// assert!(dot.contains(r#"label="Ann = day 1""#));
/// # Ok::<(), dwindle::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SearchTree {
    most_nodes: usize,
    nodes: Vec<Vertex>,
    /// Where search is, unless it has met a dead end or a solution, or not begun.
    current: Option<Whereabouts>,
    /// By depth: where each open decision was taken.
    open: Vec<Whereabouts>,
    left_out: u64,
    restarts: u64,
    solutions: u64,
}

#[derive(Clone, Copy, Debug)]
enum Whereabouts {
    Recorded(usize),
    /// Beyond the limit: below this recorded node, or in a tree of which none is recorded.
    Below(Option<usize>),
}

#[derive(Clone, Debug)]
struct Vertex {
    entry: Arrival,
    outcome: Option<Outcome>,
    left_out: u64,
}

#[derive(Clone, Copy, Debug)]
enum Arrival {
    Start,
    Restart(u64),
    Step { parent: usize, literal: Literal, is_refutation: bool },
    Backjump { parent: usize },
}

#[derive(Clone, Copy, Debug)]
enum Outcome {
    Failure(Option<ConstraintId>),
    Solution(u64),
}

impl SearchTree {
    /// A recorder that keeps the first `most_nodes` nodes. Graphviz copes with a few thousand.
    pub fn new(most_nodes: usize) -> Self {
        Self { most_nodes, nodes: Vec::new(), current: None, open: Vec::new(), left_out: 0, restarts: 0, solutions: 0 }
    }

    /// Whether some nodes were left out.
    pub fn is_truncated(&self) -> bool {
        self.left_out > 0
    }

    /// The tree as DOT. `model` is the one that was searched, and supplies the names of constraints, variables
    /// and values.
    ///
    /// # Panics
    /// If a constraint that failed is not one of `model`'s.
    pub fn to_dot(&self, model: &Model) -> String {
        self.to_dot_with(
            model,
            |var| model.var_name(var).map_or_else(|| var.to_string(), str::to_owned),
            |var, value| model.value_name(var, value).map_or_else(|| value.to_string(), str::to_owned),
        )
    }

    /// As [`to_dot`](Self::to_dot), with names of your own for the model's variables and their
    /// values. A decision on a view is shown on the variable that it views.
    pub fn to_dot_with(
        &self,
        model: &Model,
        var_name: impl Fn(Var) -> String,
        value_name: impl Fn(Var, i32) -> String,
    ) -> String {
        let describe = |literal: Literal| {
            let var = literal.var().base();
            match i32::try_from(literal.var().to_base(literal.value())) {
                Ok(value) if var.belongs_to(model.variables()) => {
                    format!("{} {} {}", var_name(var), literal.comparison(), value_name(var, value))
                }
                _ => literal.to_string(),
            }
        };
        let mut dot = String::from(PREAMBLE);
        let mut line = |text: String| writeln!(dot, "  {text};").expect("a string takes any text");
        for (id, vertex) in self.nodes.iter().enumerate() {
            line(format!("n{id} [{}]", vertex.attributes(model)));
            if let Arrival::Step { parent, literal, is_refutation } = vertex.entry {
                let style = if is_refutation { ", style=dashed" } else { "" };
                line(format!("n{parent} -> n{id} [label={}{style}]", quoted(&describe(literal))));
            } else if let Arrival::Backjump { parent } = vertex.entry {
                line(format!("n{parent} -> n{id} [label=nogood, style=dashed]"));
            }
        }
        for (id, Vertex { left_out, .. }) in self.nodes.iter().enumerate().filter(|(_, vertex)| vertex.left_out > 0) {
            line(format!("more{id} [label=\"{left_out} more\", style=dotted]"));
            line(format!("n{id} -> more{id} [style=dotted]"));
        }
        if self.is_truncated() {
            let (shown, all) = (self.nodes.len(), self.nodes.len() as u64 + self.left_out);
            line(format!("label=\"Truncated: the first {shown} of {all} nodes\""));
        }
        dot + "}\n"
    }

    /// Adds a node, or counts it under `anchor` if there is no room.
    fn add(&mut self, entry: Option<Arrival>, anchor: Option<usize>) -> Whereabouts {
        if self.nodes.len() < self.most_nodes
            && let Some(entry) = entry
        {
            self.nodes.push(Vertex { entry, outcome: None, left_out: 0 });
            return Whereabouts::Recorded(self.nodes.len() - 1);
        }
        self.left_out += 1;
        if let Some(anchor) = anchor {
            self.nodes[anchor].left_out += 1;
        }
        Whereabouts::Below(anchor)
    }

    /// Leaves the current node. A search, or a part of a shard, begins unannounced.
    fn leave(&mut self) -> Whereabouts {
        self.current.take().unwrap_or_else(|| self.add(Some(Arrival::Start), None))
    }

    fn step(&mut self, from: Whereabouts, literal: Literal, is_refutation: bool) {
        self.current = Some(match from {
            Whereabouts::Recorded(parent) => {
                self.add(Some(Arrival::Step { parent, literal, is_refutation }), Some(parent))
            }
            Whereabouts::Below(anchor) => self.add(None, anchor),
        });
    }

    fn close(&mut self, outcome: Outcome) {
        if let Whereabouts::Recorded(id) = self.leave() {
            self.nodes[id].outcome = Some(outcome);
        }
    }
}

impl Observer for SearchTree {
    fn on_decision(&mut self, literal: Literal, depth: usize) {
        let from = self.leave();
        self.open.truncate(depth);
        self.open.push(from);
        self.step(from, literal, false);
    }

    fn on_refutation(&mut self, literal: Literal, depth: usize) {
        let from = self.open.get(depth).copied().unwrap_or(Whereabouts::Below(None));
        self.step(from, literal, true);
    }

    fn on_failure(&mut self, failure: &Failure<'_>) {
        self.close(Outcome::Failure(failure.constraint()));
    }

    fn on_nogood(&mut self, _nogood: &Nogood, depth: usize) {
        self.current = Some(match self.open.get(depth).copied().unwrap_or(Whereabouts::Below(None)) {
            Whereabouts::Recorded(parent) => self.add(Some(Arrival::Backjump { parent }), Some(parent)),
            Whereabouts::Below(anchor) => self.add(None, anchor),
        });
    }

    fn on_solution(&mut self, _solution: &Solution) {
        self.solutions += 1;
        self.close(Outcome::Solution(self.solutions));
    }

    fn on_restart(&mut self) {
        self.restarts += 1;
        self.current = Some(self.add(Some(Arrival::Restart(self.restarts)), None));
    }
}

const PREAMBLE: &str = r##"digraph search {
  graph [fontname="Helvetica", labelloc=t, ordering=out, nodesep=0.2, ranksep=0.25];
  node [fontname="Helvetica", fontsize=10, shape=box, style="rounded,filled", fillcolor="#eeeeee", height=0.25];
  edge [fontname="Helvetica", fontsize=10, arrowhead=none];
"##;

impl Vertex {
    fn attributes(&self, model: &Model) -> String {
        let (text, colour) = match (self.outcome, self.entry) {
            (Some(Outcome::Solution(number)), _) => (format!("solution {number}"), "#b7e4c7"),
            (Some(Outcome::Failure(Some(cause))), _) => (model.constraint_label(cause), "#f8c8c8"),
            (Some(Outcome::Failure(None)), _) => ("bound or assumption".to_owned(), "#f8c8c8"),
            (None, Arrival::Start) => return "label=start".to_owned(),
            (None, Arrival::Restart(number)) => return format!("label=\"restart {number}\""),
            (None, Arrival::Step { .. } | Arrival::Backjump { .. }) => {
                return "shape=point, height=0.08, fillcolor=black".to_owned();
            }
        };
        format!("label={}, fillcolor=\"{colour}\"", quoted(&text))
    }
}

/// A DOT string that shows exactly this text. Graphviz reads backslashes and entities in labels.
fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '&' => quoted.push_str("&amp;"),
            '\n' => quoted.push_str("\\n"),
            '\u{FFFE}' | '\u{FFFF}' => quoted.push(char::REPLACEMENT_CHARACTER),
            _ if character.is_control() => quoted.push(char::REPLACEMENT_CHARACTER),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use super::SearchTree;
    use crate::{Branch, Model, Restarts, Solver, Statistics, Strength};

    fn pigeons(holes: i32, most_nodes: usize, restarts: Restarts, name: &str) -> (String, Statistics) {
        let mut model = Model::new();
        let pigeons = model.vars(4, 0..holes);
        model.all_different(&pigeons).strength(Strength::Singleton).named(name);
        let (mut solver, mut tree) = (Solver::new(&model).unwrap(), SearchTree::new(most_nodes));
        solver.search().branch(Branch::on(&pigeons)).restarts(restarts).observe(&mut tree).count();
        (tree.to_dot(&model), solver.statistics().clone())
    }

    #[test]
    fn every_decision_failure_solution_and_restart_is_drawn() {
        for (holes, restarts) in [(3, Restarts::never()), (3, Restarts::luby(1)), (4, Restarts::never())] {
            let (dot, statistics) = pigeons(holes, 1000, restarts, "holes");
            let count = |text: &str| dot.matches(text).count() as u64;
            assert_eq!(count("->") - count("dashed"), statistics.decisions());
            assert_eq!(count("\"holes\""), statistics.failures());
            assert_eq!(count("\"solution "), statistics.solutions());
            assert_eq!(count("\"restart "), statistics.restarts());
            assert_eq!((count("start"), count("Truncated")), (1 + statistics.restarts(), 0));
        }
    }

    #[test]
    fn what_is_left_out_is_counted_where_it_hangs() {
        let (dot, _) = pigeons(4, 5, Restarts::never(), "holes");
        assert!(dot.contains("the first 5 of 47 nodes"), "{dot}");
        assert!(dot.contains("more0 [label=\"35 more\"") && dot.contains("more1 [label=\"7 more\""), "{dot}");
        assert!(pigeons(4, 0, Restarts::never(), "holes").0.contains("the first 0 of 47 nodes"));
    }

    #[test]
    fn a_name_stays_text() {
        let (dot, _) = pigeons(3, 10, Restarts::never(), "\"]; \\N &lt;\n\u{1b}");
        assert!(dot.contains("label=\"\\\"]; \\\\N &amp;lt;\\n\u{FFFD}\""), "{dot}");
    }
}
