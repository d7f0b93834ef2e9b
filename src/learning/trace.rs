//! Propagation by hand, with the cause and the reason of every narrowing.

use std::ops::Deref;

use super::fact::{Fact, to_nogood};
use super::reasons::Reasons;
use crate::compile::{Problem, first_fixpoint};
use crate::engine::{Cause, Conflict, Domain, Halt, Literal, Past, Store, Time, Var};
use crate::model::ConstraintId;
use crate::search::{Nogood, Parameters, StopReason, Stopped, Stopwatch, Timer};

/// A store that you narrow by hand, and that can say why each value went. It reads as a [`Store`].
///
/// It shows the propagators that search runs. To apply one technique at a time, use a [`Stepper`](crate::Stepper).
///
/// ```
/// use dwindle::{Literal, Model, Solver};
///
/// let mut model = Model::new();
/// let (x, y) = (model.var(1..=9), model.var(1..=9));
/// let rule = model.require(x.at_most(y)).id();
///
/// let mut trace = Solver::new(&model)?.search().trace();
/// trace.suppose(Literal::greater_than(x, 6))?;
/// let last = trace.narrowing(trace.narrowing_count() - 1);
/// assert_eq!((last.var(), last.cause(), last.removed()), (y, Some(rule), &(1..=6).into()));
/// assert_eq!(trace.reason(1, &[3].into()).to_string(), "not (x0 in {4..=9} and x1 in {3})");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Trace {
    problem: Problem,
    reasons: Reasons,
    timer: Timer,
    /// Set at a dead end, to the propagator that met it, if one did.
    dead_end: Option<Option<usize>>,
}

/// One narrowing in a [`Trace`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Narrowing {
    var: Var,
    cause: Option<ConstraintId>,
    removed: Domain,
}

impl Narrowing {
    /// The variable, which is plain. It may be a Boolean that the solver added.
    pub fn var(&self) -> Var {
        self.var
    }

    /// The constraint that did it, unless it was assumed or supposed.
    pub fn cause(&self) -> Option<ConstraintId> {
        self.cause
    }

    /// The values that went.
    pub fn removed(&self) -> &Domain {
        &self.removed
    }
}

impl Trace {
    /// Propagates a problem that no search has touched, and the assumptions.
    pub(crate) fn over(mut problem: Problem, parameters: &Parameters) -> Result<Self, Stopped> {
        problem.engine.store.keep_log();
        let mut trace = Self {
            problem,
            reasons: Reasons::default(),
            timer: Timer::new(&parameters.limits, Stopwatch::start()),
            dead_end: None,
        };
        trace.reasons.are_checked = true;
        trace.timer.poll().map_err(Stopped::new)?;
        let Problem { engine, metadata, is_consistent, .. } = &mut trace.problem;
        let outcome = match is_consistent {
            Some(false) => Err(Halt::Failed(None)),
            _ => first_fixpoint(engine, |run, _| trace.timer.tick_for(metadata.costs[run.propagator])),
        };
        if trace.conclude(outcome)? {
            trace.propagate(|store| parameters.assume(&[], store))?;
        }
        Ok(trace)
    }

    /// Takes a literal to be so, propagates, and tells whether that may still leave a solution.
    ///
    /// # Errors
    /// If a limit is reached first. Then [retract](Self::retract) the literal.
    ///
    /// # Panics
    /// At a dead end, or if the variable belongs to another model.
    #[track_caller]
    pub fn suppose(&mut self, literal: Literal) -> Result<bool, Stopped> {
        assert!(self.dead_end.is_none(), "nothing more can be supposed at a dead end");
        literal.var().assert_belongs_to(&self.problem.metadata.vars);
        self.problem.engine.store.open_level();
        self.propagate(|store| literal.enforce(store))
    }

    /// Undoes the latest supposition and all that followed from it, and tells whether there was one.
    pub fn retract(&mut self) -> bool {
        let Some(level) = self.level().checked_sub(1) else { return false };
        self.problem.engine.store.backtrack_to(level);
        self.reasons.granted = self.reasons.granted.min(self.log().now());
        self.dead_end = None;
        true
    }

    /// Has later reasons take all that has happened so far for [granted](crate::Reason::granted), as a search does
    /// before its first decision. They may then cite other facts, but must still be true by themselves.
    pub fn grant(&mut self) {
        self.reasons.granted = self.log().now();
    }

    /// Whether propagation has failed. If a variable was declared without values, there is no domain to read.
    pub fn is_dead_end(&self) -> bool {
        self.dead_end.is_some()
    }

    /// How many narrowings led here. They are numbered from 0.
    pub fn narrowing_count(&self) -> usize {
        self.log().now() as usize - 1
    }

    /// One of them.
    ///
    /// # Panics
    /// If there is none of that number; so do the other methods that take one.
    pub fn narrowing(&self, number: usize) -> Narrowing {
        let entry = self.log().entry(number as Time + 1);
        let metadata = &self.problem.metadata;
        let var = metadata.vars[entry.var as usize];
        let cause = match entry.cause {
            Cause::Propagator(propagator) => Some(metadata.origins[propagator as usize].constraint),
            _ => None,
        };
        let removed = self.after(number).domain(var).intersection(&self.after(number + 1).domain(var).complement());
        Narrowing { var, cause, removed }
    }

    /// The domains after this many narrowings.
    pub fn after(&self, narrowings: usize) -> Past<'_> {
        assert!(narrowings <= self.narrowing_count(), "there have been only {} narrowings", self.narrowing_count());
        self.past(narrowings as Time + 1)
    }

    /// Why a narrowing's variable cannot take these values, which were all gone after it: a nogood
    /// of that, and of facts that held before it.
    ///
    /// # Panics
    /// If one of the values was left, or the narrowing has no [cause](Narrowing::cause).
    #[track_caller]
    pub fn reason(&mut self, number: usize, values: &Domain) -> Nogood {
        let time = number as Time + 1;
        let var = self.narrowing(number).var;
        let Cause::Propagator(propagator) = self.log().entry(time).cause else { panic!("it was assumed or supposed") };
        assert!(
            self.after(number + 1).domain(var).intersection(values).is_empty(),
            "{var} had not lost all of {values}"
        );
        let mut facts = Vec::new();
        for fact in Fact::of_losing(var.index(), values, self) {
            self.reasons.of_pruning(&mut self.problem.engine, propagator, time, fact, &mut facts);
        }
        let premises = to_nogood(&facts, self, &self.problem.metadata.vars);
        Nogood::new(premises.facts().iter().cloned().chain([(var, values.clone())]))
    }

    /// At a dead end that a constraint met: which, and the facts that it cannot hold with.
    pub fn dead_end_reason(&mut self) -> Option<(ConstraintId, Nogood)> {
        let (propagator, mut facts) = (self.dead_end??, Vec::new());
        self.reasons.of_failure(&mut self.problem.engine, propagator, &mut facts);
        let metadata = &self.problem.metadata;
        Some((metadata.origins[propagator].constraint, to_nogood(&facts, self, &metadata.vars)))
    }

    fn propagate(&mut self, prune: impl FnOnce(&mut Store) -> Result<(), Conflict>) -> Result<bool, Stopped> {
        let Problem { engine, metadata, .. } = &mut self.problem;
        engine.store.blame(Cause::Search);
        let outcome = self.timer.poll().map_err(Halt::Stopped).and_then(|()| {
            prune(&mut engine.store)?;
            engine.fixpoint(|run, _| self.timer.tick_for(metadata.costs[run.propagator]))
        });
        self.conclude(outcome)
    }

    /// Notes a dead end, and tells whether there is none.
    fn conclude(&mut self, outcome: Result<(), Halt<StopReason>>) -> Result<bool, Stopped> {
        match outcome {
            Ok(()) => {}
            Err(Halt::Failed(propagator)) => self.dead_end = Some(propagator),
            Err(Halt::Stopped(reason)) => return Err(Stopped::new(reason)),
        }
        Ok(self.dead_end.is_none())
    }
}

impl Deref for Trace {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.problem.engine.store
    }
}
