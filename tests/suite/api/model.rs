//! Models, constraints and the options that compile them.

use std::borrow::Borrow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Not, Sub, SubAssign};

use dwindle::{
    Automaton, Condition, ConstraintId, Domain, Expr, Fault, Method, Model, ModelError, Options, Posted, Propagator,
    Strength, Var,
};

variants!(Method: Backtrack, Singles, Auto, ..);
const _: &[Method] = Method::ALL;
implements!(Method => Clone + Copy + Debug + Default + Display + Eq + Hash + PartialEq + Send + Sync);

implements!(Options => Clone + Debug + Default + Eq + PartialEq + Send + Sync);
methods! { Options;
    fn new() -> Options;
    fn method(it: Options, method: Method) -> Options;
    fn all_different(it: Options, strength: Strength) -> Options;
    fn every_all_different(it: Options, strength: Strength) -> Options;
    fn implied(it: Options, implied: bool) -> Options;
    fn fuse(it: Options, fuse: bool) -> Options;
    fn vectorize(it: Options, vectorize: bool) -> Options;
}

implements!(Automaton => Clone + Debug + Send + Sync);
methods! { Automaton;
    fn new(
        start: usize,
        transitions: impl IntoIterator<Item = (usize, i32, usize)>,
        accepting: impl IntoIterator<Item = usize>,
    ) -> Automaton;
}

implements!(Condition => Clone + Debug + From<bool> + Not<Output = Condition> + Send + Sync);

implements!(ConstraintId => Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + Send + Sync);
methods! { ConstraintId;
    fn index(it: ConstraintId) -> usize;
}

implements!(Expr => Clone + Debug + Default + From<Var> + From<i32> + From<i64> + Mul<i32, Output = Expr>);
implements!(Expr => Neg<Output = Expr> + Send + Sync);
implements!(for['r] Expr => From<&'r Expr> + From<&'r Var>);
implements!(for[T: Into<Expr>] Expr => Add<T, Output = Expr> + AddAssign<T> + Sub<T, Output = Expr> + SubAssign<T>);
implements!(for[T: Into<Expr>] Expr => Sum<T>);
implements!(i32 => Add<Expr, Output = Expr> + Mul<Expr, Output = Expr> + Sub<Expr, Output = Expr>);
methods! { Expr;
    fn equals(it: Expr, other: impl Into<Expr>) -> Condition;
    fn differs_from(it: Expr, other: impl Into<Expr>) -> Condition;
    fn at_most(it: Expr, other: impl Into<Expr>) -> Condition;
    fn at_least(it: Expr, other: impl Into<Expr>) -> Condition;
    fn less_than(it: Expr, other: impl Into<Expr>) -> Condition;
    fn greater_than(it: Expr, other: impl Into<Expr>) -> Condition;
    fn term(coefficient: i64, var: Var) -> Expr;
}

variants! { Fault:
    ForeignVariable(Var), ViewOutOfRange(Var), ExpressionOutOfRange, Overflow, UnsupportedStrength(Strength),
    RaggedTable { row: usize, found: usize, expected: usize, .. }, MissingNode { node: usize, nodes: usize, .. }, ..
}
implements!(Fault => Clone + Debug + Display + Eq + PartialEq + Send + Sync + std::error::Error);

implements!(Model => Clone + Debug + Default + Send + Sync);
methods! { Model;
    fn abs(it: &mut Model, x: Var, result: Var) -> Posted<'_>;
    fn all_different(it: &mut Model, vars: impl IntoIterator<Item: Borrow<Var>>) -> Posted<'_>;
    fn all_different_except(it: &mut Model, vars: impl IntoIterator<Item: Borrow<Var>>, exempt: i32) -> Posted<'_>;
    fn product(it: &mut Model, x: Var, y: Var, result: Var) -> Posted<'_>;
    fn quotient(it: &mut Model, x: Var, y: Var, result: Var) -> Posted<'_>;
    fn remainder(it: &mut Model, x: Var, y: Var, result: Var) -> Posted<'_>;
    fn power(it: &mut Model, x: Var, y: Var, result: Var) -> Posted<'_>;
    fn cardinality(
        it: &mut Model,
        vars: impl IntoIterator<Item: Borrow<Var>>,
        totals: impl IntoIterator<Item = (i32, Var)>,
    ) -> Posted<'_>;
    fn circuit(it: &mut Model, next: impl IntoIterator<Item: Borrow<Var>>) -> Posted<'_>;
    fn subcircuit(it: &mut Model, next: impl IntoIterator<Item: Borrow<Var>>) -> Posted<'_>;
    fn cumulative(
        it: &mut Model,
        tasks: impl IntoIterator<Item = (Var, impl Into<Expr>, impl Into<Expr>)>,
        capacity: impl Into<Expr>,
    ) -> Posted<'_>;
    fn disjunctive(it: &mut Model, tasks: impl IntoIterator<Item = (Var, impl Into<Expr>)>) -> Posted<'_>;
    fn connected(
        it: &mut Model,
        chosen: impl IntoIterator<Item: Borrow<Var>>,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Posted<'_>;
    fn count(it: &mut Model, vars: impl IntoIterator<Item: Borrow<Var>>, value: i32, total: Var) -> Posted<'_>;
    fn element(it: &mut Model, index: Var, values: impl IntoIterator<Item: Borrow<i32>>, result: Var) -> Posted<'_>;
    fn element_var(it: &mut Model, index: Var, vars: impl IntoIterator<Item: Borrow<Var>>, result: Var) -> Posted<'_>;
    fn min(it: &mut Model, vars: impl IntoIterator<Item: Borrow<Var>>, result: Var) -> Posted<'_>;
    fn max(it: &mut Model, vars: impl IntoIterator<Item: Borrow<Var>>, result: Var) -> Posted<'_>;
    fn inverse(
        it: &mut Model,
        forward: impl IntoIterator<Item: Borrow<Var>>,
        backward: impl IntoIterator<Item: Borrow<Var>>,
    ) -> Posted<'_>;
    fn lex_less(
        it: &mut Model,
        left: impl IntoIterator<Item: Borrow<Var>>,
        right: impl IntoIterator<Item: Borrow<Var>>,
    ) -> Posted<'_>;
    fn lex_at_most(
        it: &mut Model,
        left: impl IntoIterator<Item: Borrow<Var>>,
        right: impl IntoIterator<Item: Borrow<Var>>,
    ) -> Posted<'_>;
    fn define(it: &mut Model, expr: impl Into<Expr>) -> Var;
    fn require(it: &mut Model, condition: Condition) -> Posted<'_>;
    fn clause(it: &mut Model, conditions: impl IntoIterator<Item = Condition>) -> Posted<'_>;
    fn implies(it: &mut Model, premise: Condition, conclusion: Condition) -> Posted<'_>;
    fn iff(it: &mut Model, left: Condition, right: Condition) -> Posted<'_>;
    fn reify(it: &mut Model, condition: Condition) -> Var;
    fn predicate['it](
        it: &'it mut Model,
        vars: impl IntoIterator<Item: Borrow<Var>>,
        holds: impl Fn(&[i32]) -> bool + Send + Sync + 'static,
    ) -> Posted<'it>;
    fn regular['it](
        it: &'it mut Model,
        vars: impl IntoIterator<Item: Borrow<Var>>,
        automaton: &Automaton,
    ) -> Posted<'it>;
    fn table(
        it: &mut Model,
        vars: impl IntoIterator<Item: Borrow<Var>>,
        rows: impl IntoIterator<Item: AsRef<[i32]>>,
    ) -> Posted<'_>;
    fn forbid(
        it: &mut Model,
        vars: impl IntoIterator<Item: Borrow<Var>>,
        rows: impl IntoIterator<Item: AsRef<[i32]>>,
    ) -> Posted<'_>;
    fn new() -> Model;
    fn var(it: &mut Model, domain: impl Into<Domain>) -> Var;
    fn vars(it: &mut Model, count: usize, domain: impl Into<Domain>) -> Vec<Var>;
    fn constant(it: &mut Model, value: i32) -> Var;
    fn bool(it: &mut Model) -> Var;
    fn bools(it: &mut Model, count: usize) -> Vec<Var>;
    fn post(it: &mut Model, propagator: impl Propagator + Clone) -> Posted<'_>;
    fn variables(it: &Model) -> &[Var];
    fn domain(it: &Model, var: Var) -> Domain;
    fn constraints(it: &Model) -> impl ExactSizeIterator<Item = ConstraintId> + use<>;
    fn constraint_name(it: &Model, id: ConstraintId) -> Option<&str>;
    fn constraint_kind(it: &Model, id: ConstraintId) -> &'static str;
    fn constraint_label(it: &Model, id: ConstraintId) -> String;
    fn scope(it: &Model, id: ConstraintId) -> Vec<Var>;
    fn filtered(it: &Model, keep: impl FnMut(ConstraintId) -> bool) -> Model;
}

implements!(ModelError => Clone + Debug + Display + Eq + PartialEq + Send + Sync + std::error::Error);
methods! { ModelError;
    fn constraint(it: &ModelError) -> ConstraintId;
    fn fault(it: &ModelError) -> &Fault;
}

implements!(for['a] Posted<'a> => Debug + Send + Sync);
methods! { Posted<'_>;
    fn implied(it: Posted<'_>) -> Posted<'_>;
    fn named(it: Posted<'_>, name: impl Display) -> Posted<'_>;
    fn strength(it: Posted<'_>, strength: Strength) -> Posted<'_>;
    fn id(it: &Posted<'_>) -> ConstraintId;
}

variants!(Strength: Singleton, HiddenSingles, Bounds, Domain, ..);
implements!(Strength => Clone + Copy + Debug + Display + Eq + Hash + PartialEq + Send + Sync);

methods! { Model;
    fn combination(
        it: &mut Model,
        vars: impl IntoIterator<Item: Borrow<Var>>,
        sets: impl IntoIterator<Item: Into<Domain>>,
    ) -> Posted<'_>;
}

variants!(Fault: UnfitForCombination, ..);
