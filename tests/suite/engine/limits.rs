//! A limit stops a search, and never looks like its end.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use dwindle::{
    Branch, Cancel, Conflict, Limits, Method, Model, Options, Propagator, Reason, Solver, StopReason, Store, Var,
};

use super::{queens, solver};

#[test]
fn each_limit_stops_where_it_says_and_leaves_the_solver_whole() {
    let cancelled = Cancel::new();
    cancelled.cancel();
    for &method in Method::ALL {
        let mut solver = Solver::with_options(&queens(8).0, Options::new().method(method)).unwrap();
        let mut stop = |limits| {
            let stopped = solver.search().limit(limits).count().unwrap_err();
            assert_eq!(stopped.solutions(), solver.statistics().solutions());
            (stopped.reason(), solver.statistics().clone())
        };
        assert_eq!(stop(Limits::new().time(Duration::ZERO)).0, StopReason::Time);
        assert_eq!(stop(Limits::new().cancel(&cancelled)).0, StopReason::Cancelled);
        for most in [0, 1, 50] {
            let (reason, statistics) = stop(Limits::new().decisions(most));
            assert_eq!((reason, statistics.decisions()), (StopReason::Decisions, most));
            let (reason, statistics) = stop(Limits::new().failures(most));
            assert_eq!((reason, statistics.failures()), (StopReason::Failures, most.max(1)));
            let (reason, statistics) = stop(Limits::new().solutions(most));
            assert_eq!((reason, statistics.solutions()), (StopReason::Solutions, most));
        }
        let ample = Limits::new().time(Duration::MAX).decisions(u64::MAX).failures(u64::MAX).solutions(93);
        assert_eq!(solver.search().limit(ample).count(), Ok(92));
    }
}

#[test]
fn a_stopped_iterator_ends_with_one_error_and_proves_nothing() {
    let (model, queens) = queens(8);
    let mut solver = solver(&model);
    let items: Vec<bool> =
        solver.search().limit(Limits::new().solutions(2)).solutions().map(|item| item.is_ok()).collect();
    assert_eq!(items, [true, true, false]);
    assert!(solver.search().limit(Limits::new().solutions(1)).verdict().is_err());
    assert!(solver.search().limit(Limits::new().solutions(5)).solutions().count().is_err());

    let mut improvements = solver.search().limit(Limits::new().solutions(1)).maximize(queens[0]);
    assert_eq!(improvements.by_ref().flatten().count(), 1);
    assert!(!improvements.is_optimal());
}

/// Cancels the search from inside a propagation, once `x` has risen to 1000.
#[derive(Clone)]
struct Tripwire(Var, Cancel);

impl Propagator for Tripwire {
    fn scope(&self) -> Vec<Var> {
        vec![self.0]
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        assert!(store.min(self.0) < 100_000, "the cancel was not noticed");
        if store.min(self.0) >= 1000 {
            self.1.cancel();
        }
        Ok(())
    }

    fn cost(&self) -> dwindle::Cost {
        dwindle::Cost::Low
    }
}

fn cycle() -> (Model, Var) {
    let mut model = Model::new();
    let (x, y) = (model.var(0..=2_000_000_000), model.var(0..=2_000_000_000));
    // No cycle of plain differences, which would be a conflict at once.
    model.require((2 * x).less_than(3 * y));
    model.require((3 * y).less_than(2 * x));
    (model, x)
}

#[test]
fn a_cancel_and_a_time_limit_are_noticed_inside_a_slow_propagation() {
    let ((mut model, x), cancel) = (cycle(), Cancel::new());
    let briefly = Limits::new().time(Duration::from_millis(2));
    assert_eq!(solver(&model).search().limit(briefly.clone()).first().unwrap_err().reason(), StopReason::Time);
    assert_eq!(solver(&model).search().limit(briefly).propagate().unwrap_err().reason(), StopReason::Time);
    model.post(Tripwire(x, cancel.clone()));
    let stopped = solver(&model).search().limit(Limits::new().cancel(&cancel)).count().unwrap_err();
    assert_eq!(stopped.reason(), StopReason::Cancelled);
}

#[cfg(feature = "parallel")]
#[test]
fn threads_stop_too() {
    let mut endless = Model::new();
    endless.bools(60);
    let mut endless = solver(&endless);
    for most in [0, 1, 1000] {
        let stopped = endless.search().threads(3).limit(Limits::new().solutions(most)).count().unwrap_err();
        assert_eq!((stopped.reason(), stopped.solutions()), (StopReason::Solutions, most));
    }
    assert_eq!(endless.search().threads(3).solutions().take(5).count(), 5);
    for solver in [&mut endless, &mut solver(&cycle().0)] {
        let stopped = solver.search().threads(3).limit(Limits::new().time(Duration::from_millis(5))).count();
        assert_eq!(stopped.unwrap_err().reason(), StopReason::Time);
    }
}

#[test]
fn a_large_group_pauses_so_that_limits_are_checked() {
    let mut model = Model::new();
    let mut vars: Vec<_> = (0..999).map(|value| model.constant(value)).collect();
    vars.push(model.var(0..1000));
    model.all_different(&vars).strength(dwindle::Strength::Singleton);
    let mut solver = Solver::new(&model).unwrap();
    let domains = solver.search().propagate().unwrap();
    assert_eq!(domains.get(vars[999]).value(), Some(999));
    assert!(solver.statistics().propagations() > 10, "a million removals took only a few runs");
}

/// `x < y`, which cancels the search when it is first asked for a reason, and counts how often it is.
#[derive(Clone)]
struct CancellingLess(Var, Var, Cancel, Arc<AtomicUsize>);

impl Propagator for CancellingLess {
    fn scope(&self) -> Vec<Var> {
        vec![self.0, self.1]
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        store.set_min(self.1, store.min(self.0) + 1)
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        self.2.cancel();
        self.3.fetch_add(1, Ordering::Relaxed);
        let least = reason.min(self.0);
        reason.cite_min(self.0, least);
        reason.cite_max(self.1, least);
        reason.max(self.1) <= least
    }
}

#[test]
fn a_cancel_is_noticed_while_a_conflict_is_analysed() {
    let (mut model, cancel, reasons) = (Model::new(), Cancel::new(), Arc::default());
    let (gate, x, y) = (model.bool(), model.var(0..20_000), model.var(0..=20_000));
    model.post(CancellingLess(x, y, cancel.clone(), Arc::clone(&reasons)));
    model.clause([gate.is_true(), y.less_than(x)]);
    let mut solver = Solver::with_options(&model, Options::new().learning(true)).unwrap();
    let stopped = solver.search().branch(Branch::on([gate])).limit(Limits::new().cancel(&cancel)).first();
    assert_eq!(stopped.unwrap_err().reason(), StopReason::Cancelled);
    // The bounds crept for 10,000 rounds, each of which has a reason.
    assert!((1..500).contains(&reasons.load(Ordering::Relaxed)), "{reasons:?}");
}
