//! Propagation by hand, with the cause and the reason of every narrowing.

use std::ops::Deref;
use std::time::Instant;

use super::builder::Search;
use super::context::Context;
use super::core::Core;
use super::limits::{Limiting, StopReason, Stopped};
use super::meter::Meter;
use super::nogood::{Nogood, spelt};
use super::overseer::Overseer;
use super::solver::Solver;
use crate::engine::{Cause, Domain, Literal, Past, Store, Time, Var};
use crate::model::ConstraintId;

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
    /// For the model, the settings and the statistics.
    solver: Solver,
    core: Core,
    meter: Meter,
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

impl<L: Limiting> Search<'_, L> {
    /// Propagates the model and the assumptions, and keeps every step of that. The limits on time go on to
    /// apply to the trace; the other settings do not apply.
    pub fn trace(mut self) -> L::Answer<Trace> {
        let (mut solver, meter) = (self.solver().clone(), Meter::new(Instant::now()));
        let mut core = solver.source.unfused();
        solver.statistics.reset(&core.layout.kinds);
        core.engine.store.keep_log();
        let log = core.engine.store.log_mut();
        (log.longest, log.checks_reasons) = (Time::MAX, true);
        let mut trace = Trace { solver, core, meter, dead_end: None };
        let begun = trace.attempt(|cx| Ok(cx.propagate_root()? && cx.give(&[])?.is_none()));
        L::answer(begun.map(|_| trace))
    }
}

impl Trace {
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
        literal.var().assert_belongs_to(&self.core.layout.vars);
        self.core.engine.store.open_level();
        self.attempt(|cx| Ok(cx.take(literal)?.is_none()))
    }

    /// Undoes the latest supposition and all that followed from it, and tells whether there was one.
    pub fn retract(&mut self) -> bool {
        let Some(level) = self.level().checked_sub(1) else { return false };
        self.core.engine.store.backtrack_to(level);
        let log = self.core.engine.store.log_mut();
        log.granted = log.granted.min(log.now());
        self.dead_end = None;
        true
    }

    /// Has later reasons take all that has happened so far for [granted](crate::Reason::granted), as a search does
    /// before its first decision. They may then cite other facts, but must still be true by themselves.
    pub fn grant(&mut self) {
        let log = self.core.engine.store.log_mut();
        log.granted = log.now();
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
        let (entry, layout) = (self.log().entry(number as Time + 1), &self.core.layout);
        let var = layout.vars[entry.var as usize];
        let cause = match entry.cause {
            Cause::Propagator(propagator) => Some(layout.origins[propagator as usize].constraint),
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
        let (time, var) = (number as Time + 1, self.narrowing(number).var);
        let Cause::Propagator(propagator) = self.log().entry(time).cause else { panic!("it was assumed or supposed") };
        assert!(
            self.after(number + 1).domain(var).intersection(values).is_empty(),
            "{var} had not lost all of {values}"
        );
        let mut facts = Vec::new();
        for fact in self.facts_of_losing(var.index(), values) {
            self.core.engine.explain(propagator, time, fact, &mut facts);
        }
        Nogood::new(spelt(&facts, self, &self.core.layout.vars).chain([(var, values.clone())]))
    }

    /// At a dead end that a constraint met: which, and the facts that it cannot hold with.
    pub fn dead_end_reason(&mut self) -> Option<(ConstraintId, Nogood)> {
        let (propagator, mut facts) = (self.dead_end??, Vec::new());
        self.core.engine.explain_failure(propagator, &mut facts);
        let layout = &self.core.layout;
        Some((layout.origins[propagator].constraint, Nogood::new(spelt(&facts, self, &layout.vars))))
    }

    fn attempt(&mut self, step: impl FnOnce(&mut Context<'_>) -> Result<bool, StopReason>) -> Result<bool, Stopped> {
        let (Solver { source, plan, statistics, .. }, Core { engine, layout, root, .. }) =
            (&mut self.solver, &mut self.core);
        let overseer = Overseer { statistics, observer: None, meter: &mut self.meter, plan, source, layout };
        let is_alive = step(&mut Context { engine, root, overseer }).map_err(|reason| Stopped::new(reason, 0))?;
        if !is_alive {
            self.dead_end = Some(match self.log().cause {
                Cause::Propagator(propagator) => Some(propagator as usize),
                _ => None,
            });
        }
        Ok(is_alive)
    }
}

impl Deref for Trace {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.core.engine.store
    }
}
