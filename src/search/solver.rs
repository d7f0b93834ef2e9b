//! A compiled model, ready for any number of searches.

use std::sync::Arc;
use std::time::Instant;

use super::brancher::AnyBrancher;
use super::branching::Branching;
use super::dfs::{Dfs, Progress};
use super::plan::Plan;
use super::run::Held;
use super::watch::Watch;
use super::{Observer, Search, Statistics};
use crate::compile::{Compiled, Layout, Options, compile};
use crate::engine::{Engine, Literal};
use crate::model::{Model, ModelError};

/// A model compiled into propagators. Compile once, then [`search`](Self::search) as often as
/// you like: no search leaves a trace on the next.
///
/// ```
/// use dwindle::{Model, Solver};
///
/// let mut model = Model::new();
/// let podium = model.vars(3, 1..=3);
/// model.all_different(&podium);
///
/// let mut solver = Solver::new(&model)?;
/// assert_eq!(solver.search().assume(podium[0], 2).count(), 2);
/// assert_eq!(solver.search().count(), 6);
/// # Ok::<(), dwindle::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    pub(super) model: Model,
    pub(super) options: Options,
    pub(super) plan: Plan,
    pub(super) statistics: Statistics,
    core: Core,
    /// Takes the place of `core` while an observer is attached.
    observed: Option<Box<Core>>,
    /// What each such search starts from, compiled for the first of them.
    unfused: Option<Arc<Core>>,
}

#[derive(Clone, Debug)]
struct Core {
    machine: Machine,
    layout: Arc<Layout>,
}

/// What a search changes, and puts back.
#[derive(Clone, Debug)]
pub(super) struct Machine {
    pub(super) engine: Engine,
    /// The open decisions, oldest first.
    pub(super) decisions: Vec<Literal>,
    pub(super) root: Root,
    /// The reversible words that belong to propagators. Those after them last for one search.
    lasting_words: usize,
}

/// The first propagation belongs to the first search, so that limits apply to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Root {
    Pending,
    Ready,
    Refuted,
}

impl Core {
    fn new(model: &Model, options: &Options) -> Result<Self, ModelError> {
        let Compiled { engine, layout } = compile(model, options)?;
        let root = if layout.has_empty_domain { Root::Refuted } else { Root::Pending };
        let lasting_words = engine.store.words_allocated();
        Ok(Self { machine: Machine { engine, decisions: Vec::new(), root, lasting_words }, layout })
    }
}

impl Solver {
    /// Compiles a model with the default options.
    ///
    /// # Errors
    /// If a constraint was posted with bad data.
    pub fn new(model: &Model) -> Result<Self, ModelError> {
        Self::with_options(model, Options::default())
    }

    /// Compiles a model.
    ///
    /// # Errors
    /// If a constraint was posted with bad data.
    pub fn with_options(model: &Model, options: Options) -> Result<Self, ModelError> {
        let core = Core::new(model, &options)?;
        let (plan, statistics) = (Plan::default(), Statistics::default());
        Ok(Self { model: model.clone(), options, plan, statistics, core, observed: None, unfused: None })
    }

    /// Begins to describe a search.
    pub fn search(&mut self) -> Search<'_> {
        Search::new(Held::Borrowed(self))
    }

    /// As [`search`](Self::search), but the search owns the solver, so a function can return its
    /// solutions.
    pub fn into_search(self) -> Search<'static> {
        Search::new(Held::Owned(Box::new(self)))
    }

    /// The model, as it was when compiled.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The cost of the latest search.
    pub fn statistics(&self) -> &Statistics {
        &self.statistics
    }

    /// Readies the statistics, and a core that an observer can follow from its first propagation.
    pub(super) fn prepare(&mut self, is_observed: bool) {
        self.observed = is_observed.then(|| {
            let compile = || Core::new(&self.model, &self.options.clone().fuse(false)).expect("it has compiled before");
            let mut core = Core::clone(self.unfused.get_or_insert_with(|| compile().into()));
            core.machine.engine.store.record_narrowings();
            Box::new(core)
        });
        self.statistics.reset(&self.observed.as_deref().unwrap_or(&self.core).layout.kinds);
    }

    /// Undoes whatever the last search left, however it ended, and begins one of the plan.
    pub(super) fn begin(&mut self, branchers: Vec<Box<dyn AnyBrancher>>, started: Instant) -> Progress {
        let machine = &mut self.observed.as_deref_mut().unwrap_or(&mut self.core).machine;
        machine.decisions.clear();
        machine.engine.store.backtrack_to(0);
        machine.engine.store.free_words_from(machine.lasting_words);
        Progress::new(Branching::new(branchers, &self.plan, self.options.method), started)
    }

    pub(super) fn dfs<'a>(&'a mut self, progress: &'a mut Progress, observer: Option<&'a mut dyn Observer>) -> Dfs<'a> {
        let Core { machine, layout } = self.observed.as_deref_mut().unwrap_or(&mut self.core);
        let (plan, statistics, model_vars) = (&self.plan, &mut self.statistics, &self.model.vars);
        let Progress { clock, branching, place } = progress;
        Dfs { machine, branching, place, watch: Watch { statistics, observer, plan, layout, model_vars, clock } }
    }
}
