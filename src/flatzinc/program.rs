//! A FlatZinc file as plain data, which can be rewritten before it becomes a model.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::heuristics::Heuristic;
use crate::{Domain, Restarts, Strength};

/// A variable of a [`Program`]. A constant is a variable with one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Id(u32);

impl Id {
    pub(super) fn new(index: usize) -> Self {
        Self(u32::try_from(index).expect("a file has fewer than 2^32 variables"))
    }
}

impl<T> Index<Id> for [T] {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self[id.0 as usize]
    }
}

impl<T> Index<Id> for Vec<T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self.as_slice()[id]
    }
}

impl<T> IndexMut<Id> for Vec<T> {
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self[id.0 as usize]
    }
}

#[derive(Debug, Default)]
pub(super) struct Program {
    pub(super) variables: Vec<Variable>,
    pub(super) constraints: Vec<Constraint>,
    /// The variables declared as `var int`, whose domains start as all of `i32`.
    pub(super) unbounded: Vec<Unbounded>,
    pub(super) symbols: HashMap<Box<str>, Value>,
    pub(super) outputs: Vec<Output>,
    /// The objective, and whether to maximise it.
    pub(super) objective: Option<(Id, bool)>,
    pub(super) phases: Vec<Phase>,
    /// The values of the warm starts that have no place among the phases.
    pub(super) hints: Vec<(Id, i32)>,
    /// From `relax_and_reconstruct`: the variables, and the percentage of them to keep.
    pub(super) neighbourhoods: Option<(Arc<[Id]>, u64)>,
    pub(super) restarts: Option<Restarts>,
    pub(super) warnings: Vec<String>,
    constants: HashMap<i32, Id>,
}

impl Program {
    pub(super) fn add_variable(&mut self, domain: Domain, is_introduced: bool) -> Id {
        self.variables.push(Variable { domain, is_introduced });
        Id::new(self.variables.len() - 1)
    }

    pub(super) fn constant(&mut self, value: i32) -> Id {
        if let Some(&id) = self.constants.get(&value) {
            return id;
        }
        let id = self.add_variable(value.into(), true);
        self.constants.insert(value, id);
        id
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        (0..self.variables.len()).map(Id::new)
    }

    pub(super) fn domain(&self, id: Id) -> &Domain {
        &self.variables[id].domain
    }

    pub(super) fn narrow(&mut self, id: Id, allowed: &Domain) {
        self.variables[id].domain = self.domain(id).intersection(allowed);
    }

    pub(super) fn printed(&self) -> impl Iterator<Item = Id> {
        self.outputs.iter().flat_map(|output| output.ids.iter().copied())
    }

    pub(super) fn searched(&self) -> impl Iterator<Item = Id> {
        self.phases.iter().flat_map(|phase| phase.ids.iter().copied())
    }

    /// The variables that the output, the search annotations and the objective name.
    pub(super) fn visible(&self) -> impl Iterator<Item = Id> {
        let hinted = self.hints.iter().chain(self.phases.iter().flat_map(|phase| &phase.hints)).map(|&(id, _)| id);
        let relaxed = self.neighbourhoods.iter().flat_map(|(ids, _)| ids.iter().copied());
        self.printed().chain(self.searched()).chain(hinted).chain(relaxed).chain(self.objective.map(|(id, _)| id))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub(super) domain: Domain,
    /// Flattening made it, so it may go if nothing needs it.
    pub(super) is_introduced: bool,
}

#[derive(Debug)]
pub(super) struct Unbounded {
    pub(super) id: Id,
    pub(super) name: Box<str>,
    pub(super) line: usize,
}

/// What a name or an argument stands for. Booleans are 0 and 1.
#[derive(Clone, Debug)]
pub(super) enum Value {
    Int(i64),
    Var(Id),
    Ints(Arc<[i64]>),
    Vars(Arc<[Id]>),
    Set(Arc<Domain>),
    Sets,
    Floats,
}

#[derive(Debug)]
pub(super) struct Output {
    pub(super) name: Box<str>,
    pub(super) ids: Arc<[Id]>,
    pub(super) is_bool: bool,
    /// The first and last index in each dimension; none for a scalar.
    pub(super) dimensions: Vec<(i128, i128)>,
}

/// One `int_search` or `bool_search`.
#[derive(Debug)]
pub(super) struct Phase {
    pub(super) ids: Arc<[Id]>,
    pub(super) variable: Heuristic,
    pub(super) value: Heuristic,
    /// Before another variable is chosen.
    pub(super) tries_every_value: bool,
    /// The values of the warm starts that come next.
    pub(super) hints: Vec<(Id, i32)>,
}

#[derive(Clone, Debug)]
pub(super) struct Constraint {
    pub(super) rule: Rule,
    pub(super) strength: Option<Strength>,
    pub(super) line: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Rule {
    Holds(Test),
    /// The test holds exactly when the Boolean is true.
    Iff(Id, Test),
    /// The test holds if the Boolean is true.
    If(Id, Test),
    /// A function's result comes last.
    Global(Global, Vec<Id>),
}

impl Rule {
    pub(super) fn ids(&self) -> Vec<Id> {
        match self {
            Self::Holds(test) => test.ids(),
            Self::Iff(control, test) | Self::If(control, test) => [test.ids(), vec![*control]].concat(),
            Self::Global(_, ids) => ids.clone(),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Test {
    Linear(Linear),
    Member(Id, Arc<Domain>),
    Any(Vec<Signed>),
    All(Vec<Signed>),
}

impl Test {
    pub(super) fn ids(&self) -> Vec<Id> {
        match self {
            Self::Linear(linear) => linear.terms.iter().map(|&(_, id)| id).collect(),
            Self::Member(id, _) => vec![*id],
            Self::Any(literals) | Self::All(literals) => literals.iter().map(|literal| literal.id).collect(),
        }
    }
}

/// `terms relation bound`.
#[derive(Clone, Debug)]
pub(super) struct Linear {
    pub(super) terms: Vec<(i64, Id)>,
    pub(super) relation: Relation,
    pub(super) bound: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Equal,
    NotEqual,
    AtMost,
}

/// A Boolean or its negation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Signed {
    pub(super) id: Id,
    pub(super) is_positive: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Global {
    Abs,
    Product,
    Quotient,
    Remainder,
    Power,
    Min,
    Max,
    /// The index, from 1, and the result.
    Element(Arc<[i64]>),
    /// The index, from 1, the entries, and the result.
    ElementVar,
    /// How many of the others take this value.
    Count(i32),
    /// An odd number of the Booleans are true.
    Odd,
    AllDifferent(Option<i32>),
    /// The rows, end to end.
    Table(Arc<[i64]>),
    Regular(Box<crate::Automaton>),
    /// The variables, then a total for each of these values.
    Cardinality(Arc<[i64]>),
    /// Two sequences, of which the first has length `split`.
    Lex {
        split: usize,
        is_strict: bool,
    },
    /// Two arrays, of which the first has length `split`, and the first index of each.
    Inverse {
        split: usize,
        firsts: [i32; 2],
    },
    /// The number of the first node.
    Circuit(i32),
    Subcircuit(i32),
    /// The starts, the durations, the demands, and the capacity.
    Cumulative,
    /// The starts, then the durations.
    Disjunctive,
}
