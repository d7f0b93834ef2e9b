//! What a user's own code meets when it goes wrong, or looks closely.

use std::panic::{AssertUnwindSafe, catch_unwind};

use dwindle::{
    Branch, Brancher, Conflict, Failure, Limits, Literal, Model, Node, Observer, Propagator, StopReason, Store,
    Suspect, Var,
};

use super::solver;

fn panics<T>(work: impl FnOnce() -> T) -> bool {
    catch_unwind(AssertUnwindSafe(work)).is_err()
}

/// Declares the first variable, and panics when the second is 3.
#[derive(Clone)]
struct Fragile(Var, Var);

impl Propagator for Fragile {
    fn scope(&self) -> Vec<Var> {
        vec![self.0]
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        assert_ne!(store.value(self.1), Some(3));
        Ok(())
    }
}

#[test]
fn a_search_that_has_panicked_is_never_complete() {
    let mut model = Model::new();
    let x = model.var(0..=9);
    model.post(Fragile(x, x));
    let mut solver = solver(&model);
    let mut improvements = solver.search().maximize(x);
    assert!(panics(|| improvements.by_ref().count()));
    assert!(panics(|| improvements.next()) && !improvements.is_optimal());
    drop(improvements);
    assert_eq!(solver.search().assume_not(x, 3).count(), 9);
}

#[test]
fn what_belongs_to_a_diverged_clone_is_a_panic() {
    let mut model = Model::new();
    let x = model.var(0..3);
    let mut other = model.clone();
    let (foreign_id, foreign_var) = (other.require(x.equals(1)).id(), other.var(0..3));
    model.require(x.equals(9));
    model.var(0..3);
    assert!(panics(|| model.constraint_kind(foreign_id)));
    assert!(panics(|| solver(&model).search().conflict(&[Suspect::constraints("other", [foreign_id])])));

    let mut model = model.filtered(|_| false);
    model.post(Fragile(x, foreign_var));
    assert_eq!(panics(|| solver(&model).search().count()), cfg!(debug_assertions));
}

#[test]
fn a_branch_on_a_view_that_wraps_is_a_panic() {
    let mut model = Model::new();
    let x = model.var([0, i32::MAX]);
    assert!(panics(|| solver(&model).search().branch(Branch::on([x + 1])).first()));
}

#[derive(Default)]
struct Blamed(Vec<Var>);

impl Observer for Blamed {
    fn on_failure(&mut self, failure: &Failure<'_>) {
        self.0.extend(failure.scope());
    }
}

#[derive(Clone)]
struct ExpectsDegree(Var, usize);

impl Brancher for ExpectsDegree {
    fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
        assert_eq!(node.degree(self.0), self.1);
        None
    }
}

#[test]
fn failures_and_degrees_speak_of_the_model_and_not_of_the_compiler() {
    let mut model = Model::new();
    let x = model.vars(3, 0..3);
    for (a, b) in [(x[0], x[1]), (x[0], x[2]), (x[1], x[2])] {
        model.clause([(a + 2).at_most(b), (b + 2).at_most(a), (a + b).equals(77)]);
    }
    let mut blamed = Blamed::default();
    assert_eq!(solver(&model).search().branch(ExpectsDegree(x[0], 2)).observe(&mut blamed).count(), 0);
    assert!(!blamed.0.is_empty() && blamed.0.iter().all(|var| x.contains(var)), "{:?}", blamed.0);
}

#[test]
fn a_stopped_optimisation_is_not_an_impossible_one() {
    let mut model = Model::new();
    let pigeons = model.vars(5, 0..4);
    for (number, &pigeon) in pigeons.iter().enumerate() {
        pigeons[..number].iter().for_each(|&other| _ = model.require(pigeon.differs_from(other)));
    }
    let mut solver = solver(&model);
    for (failures, reason) in [(3, Some(StopReason::Failures)), (3000, None)] {
        let limits = Limits::new().failures(failures);
        let mut improvements = solver.search().limit(limits.clone()).minimize(pigeons[0]);
        assert_eq!(improvements.by_ref().flatten().last(), None);
        assert_eq!(improvements.stopped().map(|stopped| stopped.reason()), reason);
        drop(improvements);
        assert_eq!(solver.search().limit(limits).minimize(pigeons[0]).count().ok(), reason.is_none().then_some(0));
    }
}

#[test]
fn the_searches_of_a_query_share_a_limit_on_failures() {
    let mut model = Model::new();
    let vars = model.vars(30, 0..=2);
    // Each can only be 2, which it takes a failure to find out.
    for &var in &vars {
        let (a, b) = (model.bool(), model.bool());
        [(var, a), (var, b), (a, b)].into_iter().for_each(|(x, y)| _ = model.require(x.differs_from(y)));
    }
    let mut solver = solver(&model);
    let stopped = solver.search().limit(Limits::new().failures(2)).candidates(&vars).unwrap_err();
    assert_eq!((stopped.reason(), solver.statistics().failures()), (StopReason::Failures, 2));
}

#[test]
fn shards_divide_a_wide_domain_evenly() {
    let mut model = Model::new();
    model.var(0..40_000);
    let counts: Vec<u64> = (1..=4).map(|shard| solver(&model).search().shard(shard, 4).count()).collect();
    assert!(counts.iter().sum::<u64>() == 40_000 && counts.iter().all(|&count| count > 9000), "{counts:?}");
}
