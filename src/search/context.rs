//! One search's settings, counts and observers, and the steps that every strategy is made of.

use super::brancher::Failure;
use super::clock::Stopwatch;
use super::limits::StopReason;
use super::observer::Observer;
use super::parameters::Parameters;
use super::statistics::Statistics;
use super::timer::Timer;
use crate::compile::{Metadata, Problem, first_fixpoint};
use crate::engine::{Cause, Conflict, Halt, Literal, Propagation, Store, Time};

/// What a node costs besides its propagators.
const TICKS_PER_NODE: usize = 64;

/// Observers need only the latest entries of the log, so it begins again at this length.
const LONGEST_OBSERVED_LOG: Time = 1 << 20;

pub(crate) struct Context<'a> {
    pub(crate) parameters: Parameters,
    pub(crate) statistics: Statistics,
    pub(crate) timer: Timer,
    pub(crate) observers: Vec<&'a mut dyn Observer>,
}

/// What propagating came to: a fixpoint, a dead end, or a limit.
pub(crate) type Propagated<'a> = Result<Option<Failure<'a>>, StopReason>;

impl Context<'_> {
    pub(crate) fn new(parameters: Parameters, metadata: &Metadata, stopwatch: Stopwatch) -> Self {
        let timer = Timer::new(&parameters.limits, stopwatch);
        Self { parameters, statistics: Statistics::new(&metadata.kinds), timer, observers: Vec::new() }
    }

    #[inline]
    pub(crate) fn tell(&mut self, mut news: impl FnMut(&mut dyn Observer)) {
        self.observers.iter_mut().for_each(|observer| news(&mut **observer));
    }

    /// Propagates the model, if no earlier search has, and tells whether it may have a solution.
    pub(crate) fn propagate_root(&mut self, problem: &mut Problem) -> Result<bool, StopReason> {
        self.timer.poll()?;
        let Problem { engine, metadata, is_consistent, .. } = problem;
        let outcome = match is_consistent {
            Some(true) => Ok(()),
            Some(false) => Err(Halt::Failed(None)),
            None => first_fixpoint(engine, |propagation, store| self.count_propagation(metadata, propagation, store)),
        };
        let survives = *is_consistent.insert(self.conclude(outcome, metadata, &engine.store, None)?.is_none());
        if survives {
            self.record_bound(&engine.store);
        }
        Ok(survives)
    }

    /// The store must hold every solution that is better than the best, in any subproblem.
    pub(crate) fn record_bound(&self, store: &Store) {
        if let Some(objective) = &self.parameters.objective {
            objective.record_bound(store);
        }
    }

    /// Takes the assumptions and a subproblem as given, and propagates.
    pub(crate) fn assume<'p>(&mut self, problem: &'p mut Problem, subproblem: &[Literal]) -> Propagated<'p> {
        self.propagate(problem, None, |parameters, store| parameters.assume(subproblem, store))
    }

    /// Prunes the store, asks for better than the best so far, and propagates. A failure is put down to `latest`.
    #[inline]
    pub(crate) fn propagate<'p>(
        &mut self,
        problem: &'p mut Problem,
        latest: Option<Literal>,
        prune: impl FnOnce(&Parameters, &mut Store) -> Result<(), Conflict>,
    ) -> Propagated<'p> {
        let Problem { engine, metadata, .. } = problem;
        engine.store.blame(Cause::Search);
        let propagate = || {
            prune(&self.parameters, &mut engine.store)?;
            self.count_node().map_err(Halt::Stopped)?;
            self.parameters.demand_better(&mut engine.store)?;
            engine.fixpoint(|propagation, store| self.count_propagation(metadata, propagation, store))
        };
        let outcome = propagate();
        self.conclude(outcome, metadata, &engine.store, latest)
    }

    /// Counts the work of a node, besides its propagators.
    #[inline]
    pub(crate) fn count_node(&mut self) -> Result<(), StopReason> {
        self.timer.tick(TICKS_PER_NODE)
    }

    fn conclude<'p>(
        &mut self,
        outcome: Result<(), Halt<StopReason>>,
        metadata: &'p Metadata,
        store: &Store,
        latest: Option<Literal>,
    ) -> Propagated<'p> {
        match outcome {
            Ok(()) => Ok(None),
            Err(Halt::Stopped(reason)) => Err(reason),
            Err(Halt::Failed(propagator)) => Ok(Some(self.count_failure(metadata, store, propagator, latest))),
        }
    }

    #[inline]
    pub(crate) fn count_propagation(
        &mut self,
        metadata: &Metadata,
        propagation: Propagation,
        store: &mut Store,
    ) -> Result<(), StopReason> {
        let cost = metadata.costs[propagation.propagator];
        let counts = &mut self.statistics.by_kind[usize::from(cost.kind)];
        counts.propagations += 1;
        counts.prunings += propagation.prunings;
        if !self.observers.is_empty() {
            self.tell_narrowings(metadata, propagation, store);
        }
        self.timer.tick_for(cost)
    }

    #[cold]
    fn tell_narrowings(&mut self, metadata: &Metadata, propagation: Propagation, store: &mut Store) {
        let cause = metadata.origins[propagation.propagator].constraint;
        let log = store.log();
        let times = log.now() - propagation.prunings as Time..log.now();
        let mut narrowed: Vec<u32> = times.map(|time| log.entry(time).var).collect();
        narrowed.sort_unstable();
        narrowed.dedup();
        for &var in narrowed.iter().filter_map(|&index| metadata.model.vars.get(index as usize)) {
            self.tell(|observer| observer.on_narrowing(var, cause, store));
        }
        if log.now() > LONGEST_OBSERVED_LOG && metadata.options.learning != Some(true) {
            store.keep_log();
        }
    }

    /// Counts a decision that is taken with `depth` of them open already, if the limits allow another.
    #[inline]
    pub(crate) fn count_decision(&mut self, decision: Literal, depth: usize) -> Result<(), StopReason> {
        self.count_unobserved_decision(depth + 1)?;
        self.tell(|observer| observer.on_decision(decision, depth));
        Ok(())
    }

    /// The same, for one that leaves `depth` of them open and that nobody is told of.
    #[inline]
    pub(crate) fn count_unobserved_decision(&mut self, depth: usize) -> Result<(), StopReason> {
        if self.parameters.limits.decisions.is_some_and(|most| self.statistics.decisions >= most) {
            return Err(StopReason::Decisions);
        }
        self.statistics.nodes += 1;
        self.statistics.decisions += 1;
        self.statistics.depth = self.statistics.depth.max(depth);
        Ok(())
    }

    #[inline]
    pub(crate) fn count_refutation(&mut self, refutation: Literal, depth: usize) {
        self.statistics.nodes += 1;
        self.tell(|observer| observer.on_refutation(refutation, depth));
    }

    /// Counts a dead end that this propagator found, if one did.
    pub(crate) fn count_failure<'p>(
        &mut self,
        metadata: &'p Metadata,
        store: &Store,
        propagator: Option<usize>,
        latest: Option<Literal>,
    ) -> Failure<'p> {
        let origin = propagator.map(|propagator| metadata.culprit(propagator, store));
        let failure = Failure {
            constraint: origin.map(|origin| origin.constraint),
            scope: origin.map_or(&[], |origin| &origin.scope),
            added: origin.map_or(&[], |origin| &origin.added),
            decision: latest,
        };
        self.statistics.failures += 1;
        self.tell(|observer| observer.on_failure(&failure));
        failure
    }

    /// To be asked before going on from a dead end.
    #[inline]
    pub(crate) fn check_failures(&self) -> Result<(), StopReason> {
        match self.parameters.limits.failures {
            Some(most) if self.statistics.failures >= most.max(1) => Err(StopReason::Failures),
            _ => Ok(()),
        }
    }

    pub(crate) fn count_restart(&mut self) {
        self.statistics.restarts += 1;
        self.tell(|observer| observer.on_restart());
    }
}
