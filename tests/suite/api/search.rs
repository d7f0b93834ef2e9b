//! Solvers, searches and their answers.

use std::borrow::Borrow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::{AddAssign, Deref};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use dwindle::{
    Branch, Brancher, Budget, Cancel, ConstraintId, Domain, Domains, Failure, Improvements, Limited, Limiting, Limits,
    Literal, Model, ModelError, Node, Observer, Options, Restarts, Reversible, Rng, Search, SearchTree, Solution,
    Solutions, Solver, Statistics, StopReason, Stopped, Store, Suspect, TieBreak, Unlimited, ValueChoice, Var,
    VarChoice, Verdict,
};

implements!(Branch => Brancher + Clone + Debug + Send + Sync);
methods! { Branch;
    fn on(vars: impl IntoIterator<Item: Borrow<Var>>) -> Branch;
    fn variable(it: Branch, variable: VarChoice) -> Branch;
    fn value(it: Branch, value: ValueChoice) -> Branch;
    fn variable_by(it: Branch, key: impl Fn(&Node<'_>, Var) -> f64 + Send + Sync + 'static) -> Branch;
    fn value_by(it: Branch, decide: impl Fn(&mut Node<'_>, Var) -> Literal + Send + Sync + 'static) -> Branch;
}

implementable! { Brancher;
    required {
        fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal>;
    }
    provided {
        fn on_start(&mut self, node: &mut Node<'_>);
        fn on_failure(&mut self, failure: &Failure<'_>);
        fn on_solution(&mut self, store: &Store);
        fn on_restart(&mut self);
    }
}

implements!(Budget => Clone + Debug + Send + Sync);
methods! { Budget;
    fn new(limits: Limits) -> Budget;
    fn at_most_failures(it: Budget, failures: u64) -> Budget;
    fn remaining(it: &Budget) -> Limits;
    fn charge(it: &mut Budget, statistics: &Statistics);
    fn spent(it: &Budget) -> &Statistics;
}

implements!(Cancel => Clone + Debug + Default + From<Arc<AtomicBool>> + Send + Sync);
methods! { Cancel;
    fn new() -> Cancel;
    fn cancel(it: &Cancel);
    fn is_cancelled(it: &Cancel) -> bool;
}

implements!(Domains => Clone + Debug + Eq + PartialEq + Send + Sync);
methods! { Domains;
    fn get(it: &Domains, var: Var) -> Domain;
}

implements!(for['a] Failure<'a> => Debug + Send + Sync);
methods! { Failure<'_>;
    fn constraint(it: &Failure<'_>) -> Option<ConstraintId>;
    fn scope['it](it: &'it Failure<'_>) -> &'it [Var];
    fn decision(it: &Failure<'_>) -> Option<Literal>;
}

implements!(for['a, L: Debug] Improvements<'a, L> => Debug);
implements!(for[L: Limiting] Improvements<'_, L> => FusedIterator + Iterator<Item = L::Answer<Solution>>);
implements!(for[L: Send] Improvements<'_, L> => Send);
methods! { Improvements<'_, Limited>;
    fn count(it: Improvements<'_, Limited>) -> Result<u64, Stopped>;
    fn stopped(it: &Improvements<'_, Limited>) -> Option<Stopped>;
}
methods! { Improvements<'a, L>;
    fn is_optimal['a, L](it: &Improvements<'a, L>) -> bool;
    fn statistics['it, 'a, L](it: &'it Improvements<'a, L>) -> &'it Statistics;
}

implements!(Limited => Clone + Copy + Debug + Limiting + Send + Sync);

const _: fn(<Unlimited as Limiting>::Answer<u64>) -> u64 = |answer| answer;
const _: fn(<Limited as Limiting>::Answer<u64>) -> Result<u64, Stopped> = |answer| answer;

implements!(Limits => Clone + Debug + Default + Send + Sync);
methods! { Limits;
    fn new() -> Limits;
    fn time(it: Limits, time: Duration) -> Limits;
    fn decisions(it: Limits, decisions: u64) -> Limits;
    fn failures(it: Limits, failures: u64) -> Limits;
    fn solutions(it: Limits, solutions: u64) -> Limits;
    fn cancel(it: Limits, cancel: &Cancel) -> Limits;
}

implements!(for['a] Node<'a> => Debug + Send + Sync);
implements!(Node<'_> => Deref<Target = Store>);
methods! { Node<'_>;
    fn rng['it](it: &'it mut Node<'_>) -> &'it mut Rng;
    fn degree(it: &Node<'_>, var: Var) -> usize;
    fn reversible(it: &mut Node<'_>, initial: i64) -> Reversible;
    fn set(it: &mut Node<'_>, integer: Reversible, value: i64);
}

implementable! { Observer;
    required {}
    provided {
        fn on_decision(&mut self, literal: Literal, depth: usize);
        fn on_refutation(&mut self, literal: Literal, depth: usize);
        fn on_narrowing(&mut self, var: Var, cause: ConstraintId, store: &Store);
        fn on_failure(&mut self, failure: &Failure<'_>);
        fn on_solution(&mut self, solution: &Solution);
        fn on_nogood(&mut self, nogood: &dwindle::Nogood, depth: usize);
        fn on_restart(&mut self);
    }
}

implements!(Restarts => Clone + Copy + Debug + PartialEq + Send + Sync);
methods! { Restarts;
    fn never() -> Restarts;
    fn luby(unit: u64) -> Restarts;
    fn geometric(first: u64, factor: f64) -> Restarts;
    fn linear(step: u64) -> Restarts;
}

implements!(Rng => Clone + Debug + Send + Sync);
methods! { Rng;
    fn new(seed: u64) -> Rng;
    fn next_u64(it: &mut Rng) -> u64;
    fn below(it: &mut Rng, bound: u64) -> u64;
    fn fraction(it: &mut Rng) -> f64;
    fn shuffle[T](it: &mut Rng, items: &mut [T]);
}

implements!(for[L] Search<'_, L> => Debug);
methods! { Search<'a>;
    fn limit['a](it: Search<'a>, limits: Limits) -> Search<'a, Limited>;
}
methods! { Search<'a, L>;
    fn assume['a, L: Limiting](it: Search<'a, L>, var: Var, value: i32) -> Search<'a, L>;
    fn assume_not['a, L: Limiting](it: Search<'a, L>, var: Var, value: i32) -> Search<'a, L>;
    fn assume_in['a, L: Limiting](it: Search<'a, L>, var: Var, values: impl Into<Domain>) -> Search<'a, L>;
    fn distinct_on['a, L: Limiting](it: Search<'a, L>, vars: impl IntoIterator<Item: Borrow<Var>>) -> Search<'a, L>;
    fn branch['a, L: Limiting](it: Search<'a, L>, brancher: impl Brancher + Clone) -> Search<'a, L>;
    fn restarts['a, L: Limiting](it: Search<'a, L>, restarts: Restarts) -> Search<'a, L>;
    fn seed['a, L: Limiting](it: Search<'a, L>, seed: u64) -> Search<'a, L>;
    fn observe['a, L: Limiting](it: Search<'a, L>, observer: &'a mut dyn Observer) -> Search<'a, L>;
    #[cfg(feature = "parallel")]
    fn threads['a, L: Limiting](it: Search<'a, L>, threads: usize) -> Search<'a, L>;
    fn shard['a, L: Limiting](it: Search<'a, L>, number: usize, total: usize) -> Search<'a, L>;
    fn solutions['a, L: Limiting](it: Search<'a, L>) -> Solutions<'a, L>;
    fn first['a, L: Limiting](it: Search<'a, L>) -> L::Answer<Option<Solution>>;
    fn count['a, L: Limiting](it: Search<'a, L>) -> L::Answer<u64>;
    fn verdict['a, L: Limiting](it: Search<'a, L>) -> L::Answer<Verdict>;
    fn minimize['a, L: Limiting](it: Search<'a, L>, objective: Var) -> Improvements<'a, L>;
    fn maximize['a, L: Limiting](it: Search<'a, L>, objective: Var) -> Improvements<'a, L>;
    fn propagate['a, L: Limiting](it: Search<'a, L>) -> L::Answer<Option<Domains>>;
}
methods! { Search<'_, L>;
    fn candidates[L: Limiting](
        it: Search<'_, L>,
        vars: impl IntoIterator<Item: Borrow<Var>>,
    ) -> L::Answer<Option<Vec<Domain>>>;
    fn conflict[L: Limiting](it: Search<'_, L>, suspects: &[Suspect]) -> L::Answer<Option<Vec<usize>>>;
}

implements!(SearchTree => Clone + Debug + Observer + Send + Sync);
methods! { SearchTree;
    fn new(most_nodes: usize) -> SearchTree;
    fn is_truncated(it: &SearchTree) -> bool;
    fn to_dot(it: &SearchTree, model: &Model) -> String;
    fn to_dot_with(
        it: &SearchTree,
        model: &Model,
        var_name: impl Fn(Var) -> String,
        value_name: impl Fn(Var, i32) -> String,
    ) -> String;
}

implements!(Solution => Clone + Debug + Eq + PartialEq + Send + Sync);
methods! { Solution;
    fn value(it: &Solution, var: Var) -> i32;
    fn values(it: &Solution, vars: impl IntoIterator<Item: Borrow<Var>>) -> Vec<i32>;
}

implements!(for[L: Limiting] Solutions<'_, L> => FusedIterator + Iterator<Item = L::Answer<Solution>>);
implements!(for[L] Solutions<'_, L> => Debug);
implements!(for[L: Send] Solutions<'_, L> => Send);
implements!(for[L: Send] Search<'_, L> => Send);
methods! { Solutions<'a, L>;
    fn statistics['it, 'a, L](it: &'it Solutions<'a, L>) -> &'it Statistics;
}
methods! { Solutions<'_, Limited>;
    fn count(it: Solutions<'_, Limited>) -> Result<u64, Stopped>;
    fn stopped(it: &Solutions<'_, Limited>) -> Option<Stopped>;
}

implements!(Solver => Clone + Debug + Send + Sync);
methods! { Solver;
    fn new(model: &Model) -> Result<Solver, ModelError>;
    fn with_options(model: &Model, options: Options) -> Result<Solver, ModelError>;
    fn search(it: &mut Solver) -> Search<'_>;
    fn into_search(it: Solver) -> Search<'static>;
    fn model(it: &Solver) -> &Model;
    fn statistics(it: &Solver) -> &Statistics;
}

implements!(Statistics => Clone + Debug + Default + Display + Eq + PartialEq + Send + Sync);
implements!(for['r] Statistics => AddAssign<&'r Statistics>);
methods! { Statistics;
    fn decisions(it: &Statistics) -> u64;
    fn failures(it: &Statistics) -> u64;
    fn solutions(it: &Statistics) -> u64;
    fn restarts(it: &Statistics) -> u64;
    fn depth(it: &Statistics) -> usize;
    fn time(it: &Statistics) -> Duration;
    fn propagations(it: &Statistics) -> u64;
    fn propagations_by_kind(it: &Statistics) -> impl Iterator<Item = (&'static str, u64)> + '_;
}

variants!(StopReason: Time, Decisions, Failures, Solutions, Cancelled, ..);
implements!(StopReason => Clone + Copy + Debug + Display + Eq + Hash + PartialEq + Send + Sync);

implements!(Stopped => Clone + Debug + Display + Eq + PartialEq + Send + Sync + std::error::Error);
methods! { Stopped;
    fn reason(it: &Stopped) -> StopReason;
    fn solutions(it: &Stopped) -> u64;
}

implements!(Suspect => Clone + Debug + Eq + PartialEq + Send + Sync);
methods! { Suspect;
    fn assumption(name: impl Display, var: Var, values: impl Into<Domain>) -> Suspect;
    fn constraints(name: impl Display, ids: impl IntoIterator<Item = ConstraintId>) -> Suspect;
    fn named_constraints(model: &Model) -> Vec<Suspect>;
    fn name(it: &Suspect) -> &str;
}

variants!(TieBreak: First, Degree, WeightedDegree, Random, ..);
implements!(TieBreak => Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Sync);

implements!(Unlimited => Clone + Copy + Debug + Limiting + Send + Sync);

variants! { ValueChoice:
    Min, Max, Split, ReverseSplit, Random, SavedPhase, Auto, ..
}
implements!(ValueChoice => Clone + Copy + Debug + Eq + Hash + Send + Sync);

variants!(VarChoice: InputOrder, Mrv(TieBreak), DomWdeg, ConflictScore, Random, ..);
implements!(VarChoice => Clone + Copy + Debug + Eq + Hash + Send + Sync);

variants!(Verdict: None, Unique(Solution), Several(Solution, Solution));
implements!(for[S: Send] Verdict<S> => Send);
implements!(for[S: Sync] Verdict<S> => Sync);
implements!(for[S: Clone] Verdict<S> => Clone);
implements!(for[S: Debug] Verdict<S> => Debug);
implements!(for[S: PartialEq] Verdict<S> => PartialEq);
implements!(for[S: Eq] Verdict<S> => Eq);
methods! { Verdict<S>;
    fn first[S](it: &Verdict<S>) -> Option<&S>;
    fn is_unique[S](it: &Verdict<S>) -> bool;
    fn map[S, T](it: Verdict<S>, convert: impl FnMut(S) -> T) -> Verdict<T>;
}

type Answered<T> = (u8, T, Statistics);

#[allow(dead_code)]
fn many_searches(solver: &mut Solver) {
    fn plain<'a>(search: Search<'a>, _: &u8) -> Search<'a> {
        search
    }
    let searches: dwindle::Searches<'_, _, _> = solver.each([0], plain);
    let _: &dyn Debug = &searches;
    let _: Option<Answered<Option<Solution>>> = searches.firsts().next();
    let _: Option<Answered<Verdict>> = solver.each([0], plain).verdicts().next();
    let _: Option<Answered<Result<u64, Stopped>>> =
        solver.each([0], |search, _| search.limit(Limits::new())).counts().next();
}

fn asks_whether_each_is_solvable(solver: &mut dwindle::Solver) -> Option<(u8, bool, Statistics)> {
    solver.each([0], |search, _| search).solvable().next()
}

methods! { Search<'_>;
    fn assume_all['a](it: Search<'a>, values: impl IntoIterator<Item = (Var, i32)>) -> Search<'a>;
}

methods! { Solution;
    fn as_slice(it: &Solution) -> &[i32];
}
