//! Reasoning one inference at a time, with a proof of whatever follows.

use std::collections::BTreeMap;
use std::ops::Deref;

use super::fact::{Fact, push_joining, to_nogood};
use super::reasons::Reasons;
use crate::compile::{Inference, Problem};
use crate::engine::{Cause, Domain, Halt, Store, Time, Var};
use crate::search::{Nogood, Stopped, Timer};

/// What applying an inference costs besides its propagator.
const TICKS_PER_STEP: usize = 64;

/// A model in which nothing propagates until you say what. It reads as a [`Store`].
///
/// It has every [`Technique`](crate::Technique) side by side, whatever strengths were chosen, so that you can look for
/// the easiest or the shortest way to a conclusion. A *trial* is all that happens from [`open`](Self::open) to
/// [`close`](Self::close), which undoes it. Trials nest. To see what search itself would do, use a
/// [`Trace`](crate::Trace).
///
/// ```
/// use dwindle::{Limits, Model, Stepper};
///
/// let mut model = Model::new();
/// let (x, y) = (model.var(1..=9), model.var(1..=9));
/// model.require(x.at_most(y));
///
/// let mut stepper = Stepper::new(&model, Limits::new())?;
/// stepper.restrict(x, &(7..=9).into(), &[]);
/// stepper.open();
/// assert!(stepper.apply(0)? && stepper.min(y) == 7);
/// let proof = stepper.prove(&[(y, (4..=9).into())]);
/// assert_eq!(proof.premises(), [(x, (4..=9).into())]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[doc(alias = "probe")]
pub struct Stepper {
    problem: Problem,
    inferences: Vec<Inference>,
    reasons: Reasons,
    timer: Timer,
    /// When each open trial began, and how many nogoods there were.
    trials: Vec<(Time, usize)>,
    /// The reasons for the restrictions of the open trials.
    nogoods: Vec<Vec<Fact>>,
    /// The inference that has failed.
    dead_end: Option<usize>,
}

/// The deductions of a trial that a conclusion needs, and no others.
#[derive(Clone, Debug)]
pub struct Proof {
    premises: Nogood,
    deductions: Vec<Deduction>,
}

/// One link of a [`Proof`].
#[derive(Clone, Debug)]
pub struct Deduction {
    inference: Option<usize>,
    premises: Nogood,
    loss: Option<(Var, Domain)>,
}

impl Proof {
    /// What it takes from before the trial: that each of these plain variables has one of these values.
    pub fn premises(&self) -> &[(Var, Domain)] {
        self.premises.facts()
    }

    /// The deductions, each after those that it rests on.
    pub fn deductions(&self) -> &[Deduction] {
        &self.deductions
    }
}

impl Deduction {
    /// The number of the inference that made it, unless it is a [restriction](Stepper::restrict).
    pub fn inference(&self) -> Option<usize> {
        self.inference
    }

    /// What it follows from: that each of these plain variables has one of these values.
    pub fn premises(&self) -> &[(Var, Domain)] {
        self.premises.facts()
    }

    /// A plain variable and the values that it loses, or `None` if the premises cannot all hold.
    pub fn removed(&self) -> Option<(Var, &Domain)> {
        self.loss.as_ref().map(|(var, values)| (*var, values))
    }
}

impl Stepper {
    pub(crate) fn over(mut problem: Problem, timer: Timer) -> Self {
        problem.engine.store.queue.unsubscribe(|_| true);
        problem.engine.store.keep_log();
        let inferences = problem.inferences();
        let reasons = Reasons::default();
        Self { problem, inferences, reasons, timer, trials: Vec::new(), nogoods: Vec::new(), dead_end: None }
    }

    /// All that can be applied, by number.
    pub fn inferences(&self) -> &[Inference] {
        &self.inferences
    }

    /// How much has been done so far, in units of about one domain read. It is the same on every machine.
    pub fn work(&self) -> u64 {
        self.timer.ticks
    }

    /// Counts work that was done outside the stepper, so that the limits cover it too.
    ///
    /// # Errors
    /// If a limit is reached.
    pub fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        self.timer.tick(work).map_err(Stopped::new)
    }

    /// Begins a trial.
    ///
    /// # Panics
    /// At a dead end.
    #[track_caller]
    pub fn open(&mut self) {
        assert!(self.dead_end.is_none(), "no trial can begin at a dead end");
        self.trials.push((self.log().now(), self.nogoods.len()));
        self.problem.engine.store.open_level();
    }

    /// Undoes the latest trial, if one is open.
    pub fn close(&mut self) {
        if let Some((_, nogoods)) = self.trials.pop() {
            self.problem.engine.store.backtrack_to(self.trials.len());
            self.nogoods.truncate(nogoods);
            self.dead_end = None;
        }
    }

    /// Keeps only these values of a variable. Proofs will give the facts `because` as the reason, so a supposition
    /// has none.
    ///
    /// # Panics
    /// If that leaves no value, or one of the facts does not hold.
    #[track_caller]
    pub fn restrict(&mut self, var: Var, values: &Domain, because: &[(Var, Domain)]) {
        let mut nogood = self.facts(because);
        if !self.trials.is_empty() {
            nogood.extend(Fact::of_losing(var.index(), &values.shifted(-var.offset()), self));
            self.nogoods.push(nogood);
        }
        let store = &mut self.problem.engine.store;
        store.blame(self.nogoods.len().checked_sub(1).map_or(Cause::Search, |last| Cause::Nogood(last as u32)));
        store.restrict(var, values).expect("a restriction must leave a value");
    }

    /// Runs one inference once, and tells whether that may still leave a solution. If not, this is a dead end.
    ///
    /// # Errors
    /// If a limit is reached.
    ///
    /// # Panics
    /// At a dead end, or if there is no inference of that number.
    #[track_caller]
    pub fn apply(&mut self, inference: usize) -> Result<bool, Stopped> {
        assert!(self.dead_end.is_none(), "nothing can be applied at a dead end");
        self.spend(TICKS_PER_STEP)?;
        let Problem { engine, metadata, .. } = &mut self.problem;
        engine.store.queue.schedule_all_changed(inference);
        let has_failed = match engine.fixpoint(|run, _| self.timer.tick_for(metadata.costs[run.propagator])) {
            Err(Halt::Stopped(reason)) => return Err(Stopped::new(reason)),
            outcome => outcome.is_err(),
        };
        self.dead_end = has_failed.then_some(inference);
        Ok(!has_failed)
    }

    /// The plain variable of each narrowing in the latest trial, but for the first `skipped` narrowings.
    pub fn narrowed(&self, skipped: usize) -> impl ExactSizeIterator<Item = Var> + '_ {
        let times = (self.start() as usize).saturating_add(skipped)..self.log().now() as usize;
        times.map(|time| self.problem.metadata.vars[self.log().entry(time as Time).var as usize])
    }

    /// How the latest trial came to leave each of these variables only these values.
    ///
    /// # Panics
    /// If it has not.
    #[track_caller]
    pub fn prove(&mut self, facts: &[(Var, Domain)]) -> Proof {
        // With nothing taken for granted, reasons cite as little as they can.
        self.reasons.granted = 1;
        self.trace_back(self.facts(facts), Vec::new())
    }

    /// How the latest trial came to a dead end, if it has.
    pub fn prove_dead_end(&mut self) -> Option<Proof> {
        let (inference, mut cited) = (self.dead_end?, Vec::new());
        // Reasons then prefer what was known before the trial, which keeps the proof short.
        self.reasons.granted = self.start();
        self.reasons.of_failure(&mut self.problem.engine, inference, &mut cited);
        let last = Deduction { inference: Some(inference), premises: self.nogood_of(&cited), loss: None };
        Some(self.trace_back(cited, vec![last]))
    }

    /// Replaces the latest of the cited facts by its reason, until all are older than the trial.
    fn trace_back(&mut self, mut cited: Vec<Fact>, mut deductions: Vec<Deduction>) -> Proof {
        let (mut premises, mut due) = (Vec::new(), BTreeMap::<Time, Vec<Fact>>::new());
        loop {
            for fact in cited.drain(..) {
                let since = fact.since(self);
                let facts = if since < self.start() { &mut premises } else { due.entry(since).or_default() };
                push_joining(facts, 0, fact);
            }
            let Some((time, facts)) = due.pop_last() else { break };
            deductions.push(self.deduction(time, &facts, &mut cited));
        }
        deductions.reverse();
        Proof { premises: self.nogood_of(&premises), deductions }
    }

    /// The narrowing at `time`, as far as it made these facts true. Its reason goes in `cited`.
    fn deduction(&mut self, time: Time, facts: &[Fact], cited: &mut Vec<Fact>) -> Deduction {
        let entry = *self.log().entry(time);
        let engine = &mut self.problem.engine;
        let inference = match entry.cause {
            Cause::Propagator(inference) => {
                facts.iter().for_each(|&fact| self.reasons.of_pruning(engine, inference, time, fact, cited));
                Some(inference as usize)
            }
            Cause::Nogood(nogood) => {
                let nogood = &self.nogoods[nogood as usize];
                facts.iter().for_each(|&fact| Reasons::of_nogood(&engine.store, nogood, time, fact, cited));
                None
            }
            Cause::Search | Cause::Forgotten => unreachable!("within a trial, every narrowing has a reason"),
        };
        let var = self.problem.metadata.vars[entry.var as usize];
        let lost = self.past(time).domain(var).intersection(&self.nogood_of(facts).facts()[0].1.complement());
        Deduction { inference, premises: self.nogood_of(cited), loss: Some((var, lost)) }
    }

    fn start(&self) -> Time {
        self.trials.last().map_or(self.log().now(), |&(start, _)| start)
    }

    #[track_caller]
    fn facts(&self, facts: &[(Var, Domain)]) -> Vec<Fact> {
        let lost = |(var, values): &(Var, Domain)| {
            Fact::of_losing(var.index(), &values.shifted(-var.offset()).complement(), self)
        };
        let facts: Vec<Fact> = facts.iter().flat_map(lost).collect();
        assert!(facts.iter().all(|&fact| fact.holds(self)), "a fact was cited that does not hold");
        facts
    }

    fn nogood_of(&self, facts: &[Fact]) -> Nogood {
        to_nogood(facts, self, &self.problem.metadata.vars)
    }
}

impl Deref for Stepper {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.problem.engine.store
    }
}
