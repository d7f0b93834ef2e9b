//! Reasoning one inference at a time, with a proof of whatever follows.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::time::Instant;

use super::context::Context;
use super::core::{Core, Source};
use super::limits::{Limits, Stopped};
use super::meter::Meter;
use super::nogood::{Nogood, spelt};
use super::overseer::Overseer;
use super::plan::Plan;
use super::statistics::Statistics;
use crate::compile::{Inference, Options};
use crate::engine::{Cause, Domain, Fact, Store, Time, Var};
use crate::model::{Model, ModelError};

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
pub struct Stepper {
    source: Source,
    core: Core,
    plan: Plan,
    statistics: Statistics,
    meter: Meter,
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
    /// Compiles a model. Of the limits, the time and the cancel handle apply. If a variable was declared without
    /// values, there are no inferences and no domains to read.
    ///
    /// # Errors
    /// If a constraint was posted with bad data.
    pub fn new(model: &Model, limits: Limits) -> Result<Self, ModelError> {
        let (meter, source) = (Meter::new(Instant::now()), Source::new(model.clone(), Options::stepwise()));
        let (mut core, mut statistics) = (source.compile()?, Statistics::default());
        statistics.reset(&core.layout.kinds);
        core.engine.mute();
        core.engine.store.keep_log();
        core.engine.store.log_mut().longest = Time::MAX;
        let plan = Plan { limits, ..Plan::default() };
        Ok(Self { source, core, plan, statistics, meter, trials: Vec::new(), nogoods: Vec::new(), dead_end: None })
    }

    /// All that can be applied, by number.
    pub fn inferences(&self) -> &[Inference] {
        &self.core.layout.inferences
    }

    /// How much has been done so far, in units of about one domain read. It is the same on every machine.
    pub fn work(&self) -> u64 {
        self.meter.work
    }

    /// Counts work that was done outside the stepper, so that the limits cover it too.
    ///
    /// # Errors
    /// If a limit is reached.
    pub fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        self.meter.spend(work, &self.plan).map_err(|reason| Stopped::new(reason, 0))
    }

    /// Begins a trial.
    ///
    /// # Panics
    /// At a dead end.
    #[track_caller]
    pub fn open(&mut self) {
        assert!(self.dead_end.is_none(), "no trial can begin at a dead end");
        self.trials.push((self.log().now(), self.nogoods.len()));
        self.core.engine.store.open_level();
    }

    /// Undoes the latest trial, if one is open.
    pub fn close(&mut self) {
        if let Some((_, nogoods)) = self.trials.pop() {
            self.core.engine.store.backtrack_to(self.trials.len());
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
            nogood.extend(self.facts_of_losing(var.index(), &values.shifted(-var.offset())));
            self.nogoods.push(nogood);
        }
        let store = &mut self.core.engine.store;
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
        let Self { source, core: Core { engine, layout, root, .. }, plan, statistics, meter, .. } = self;
        let overseer = Overseer { statistics, observer: None, meter, plan, source, layout };
        engine.store.wake(inference);
        let stepped = Context { engine, root, overseer }.step(None, |_| Ok(()));
        let has_failed = stepped.map_err(|reason| Stopped::new(reason, 0))?.is_some();
        self.dead_end = has_failed.then_some(inference);
        Ok(!has_failed)
    }

    /// The plain variable of each narrowing in the latest trial, but for the first `skipped` narrowings.
    pub fn narrowed(&self, skipped: usize) -> impl ExactSizeIterator<Item = Var> + '_ {
        let times = (self.start() as usize).saturating_add(skipped)..self.log().now() as usize;
        times.map(|time| self.core.layout.vars[self.log().entry(time as Time).var as usize])
    }

    /// How the latest trial came to leave each of these variables only these values.
    ///
    /// # Panics
    /// If it has not.
    #[track_caller]
    pub fn prove(&mut self, facts: &[(Var, Domain)]) -> Proof {
        // With nothing taken for granted, reasons cite as little as they can.
        self.core.engine.store.log_mut().granted = 1;
        self.trace_back(self.facts(facts), Vec::new())
    }

    /// How the latest trial came to a dead end, if it has.
    pub fn prove_dead_end(&mut self) -> Option<Proof> {
        let (inference, mut cited) = (self.dead_end?, Vec::new());
        // Reasons then prefer what was known before the trial, which keeps the proof short.
        self.core.engine.store.log_mut().granted = self.start();
        self.core.engine.explain_failure(inference, &mut cited);
        let last = Deduction { inference: Some(inference), premises: self.spell(&cited), loss: None };
        Some(self.trace_back(cited, vec![last]))
    }

    /// Replaces the latest of the cited facts by its reason, until all are older than the trial.
    fn trace_back(&mut self, mut cited: Vec<Fact>, mut deductions: Vec<Deduction>) -> Proof {
        let (mut premises, mut due) = (Vec::new(), BTreeMap::<Time, Vec<Fact>>::new());
        loop {
            for fact in cited.drain(..) {
                let since = self.since(fact);
                let facts = if since < self.start() { &mut premises } else { due.entry(since).or_default() };
                match facts
                    .last_mut()
                    .filter(|last| last.var() == fact.var())
                    .and_then(|last| Some((last.and(fact)?, last)))
                {
                    Some((both, last)) => *last = both,
                    None => facts.push(fact),
                }
            }
            let Some((time, facts)) = due.pop_last() else { break };
            deductions.push(self.deduction(time, &facts, &mut cited));
        }
        deductions.reverse();
        Proof { premises: self.spell(&premises), deductions }
    }

    /// The narrowing at `time`, as far as it made these facts true. Its reason goes in `cited`.
    fn deduction(&mut self, time: Time, facts: &[Fact], cited: &mut Vec<Fact>) -> Deduction {
        let (entry, engine) = (*self.log().entry(time), &mut self.core.engine);
        let inference = match entry.cause {
            Cause::Propagator(inference) => {
                facts.iter().for_each(|&fact| engine.explain(inference, time, fact, cited));
                Some(inference as usize)
            }
            Cause::Nogood(nogood) => {
                let nogood = &self.nogoods[nogood as usize];
                facts.iter().for_each(|&fact| engine.store.explain_by(nogood, time, fact, cited));
                None
            }
            Cause::Search | Cause::Forgotten => unreachable!("within a trial, every narrowing has a reason"),
        };
        let var = self.core.layout.vars[entry.var as usize];
        let lost = self.past(time).domain(var).intersection(&self.spell(facts).facts()[0].1.complement());
        Deduction { inference, premises: self.spell(cited), loss: Some((var, lost)) }
    }

    fn start(&self) -> Time {
        self.trials.last().map_or(self.log().now(), |&(start, _)| start)
    }

    #[track_caller]
    fn facts(&self, facts: &[(Var, Domain)]) -> Vec<Fact> {
        let lost = |(var, values): &(Var, Domain)| {
            self.facts_of_losing(var.index(), &values.shifted(-var.offset()).complement())
        };
        let facts: Vec<Fact> = facts.iter().flat_map(lost).collect();
        assert!(facts.iter().all(|&fact| self.holds(fact)), "a fact was cited that does not hold");
        facts
    }

    fn spell(&self, facts: &[Fact]) -> Nogood {
        Nogood::new(spelt(facts, self, &self.core.layout.vars))
    }
}

impl Deref for Stepper {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.core.engine.store
    }
}
