//! A compiled model, ready for any number of searches.

use std::sync::Arc;
use std::time::Instant;

use super::brancher::AnyBrancher;
use super::branching::Branching;
use super::dfs::Dfs;
use super::plan::Plan;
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
        Ok(Self { machine: Machine { engine, decisions: Vec::new(), root }, layout })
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
        Ok(Self { model: model.clone(), options, plan, statistics, core, observed: None })
    }

    /// Begins to describe a search.
    pub fn search(&mut self) -> Search<'_> {
        self.plan.reset();
        Search::new(self)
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
            let unfused = self.options.clone().fuse(false);
            let mut core = Core::new(&self.model, &unfused).expect("the model has compiled before");
            core.machine.engine.store.record_narrowings();
            Box::new(core)
        });
        self.statistics.reset(&self.observed.as_deref().unwrap_or(&self.core).layout.kinds);
    }

    pub(super) fn dfs<'a>(
        &'a mut self,
        branchers: Vec<Box<dyn AnyBrancher>>,
        observer: Option<&'a mut dyn Observer>,
        started: Instant,
    ) -> Dfs<'a> {
        let Core { machine, layout } = self.observed.as_deref_mut().unwrap_or(&mut self.core);
        let (plan, statistics, model_vars) = (&self.plan, &mut self.statistics, &self.model.vars);
        let watch = Watch { statistics, observer, plan, layout, model_vars, started, work_until_poll: 0 };
        Dfs::new(machine, Branching::new(branchers, plan, layout, self.options.method), watch)
    }
}
