//! A compiled model, ready for any number of searches.

use std::sync::Arc;

use super::context::Context;
use super::core::{Core, Source};
use super::lockstep::Chart;
use super::meter::Meter;
use super::observer::Observer;
use super::overseer::Overseer;
use super::plan::Plan;
use super::statistics::Statistics;
use crate::compile::Options;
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
    pub(super) source: Source,
    pub(super) plan: Plan,
    pub(super) statistics: Statistics,
    core: Core,
    /// Takes the place of `core` while an observer is attached.
    observed: Option<Box<Core>>,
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
        let source = Source::new(model.clone(), options);
        Ok(Self {
            core: source.compile()?,
            source,
            plan: Plan::default(),
            statistics: Statistics::default(),
            observed: None,
        })
    }

    /// The model, as it was when compiled.
    pub fn model(&self) -> &Model {
        &self.source.model
    }

    /// The cost of the latest search.
    pub fn statistics(&self) -> &Statistics {
        &self.statistics
    }

    /// The model for lockstep, if it suits.
    pub(super) fn chart(&self) -> Option<&Arc<Chart>> {
        Chart::suits(&self.core.layout).then(|| self.source.chart(&self.core.layout))
    }

    /// Readies the statistics, and a core that an observer can follow from its first propagation.
    pub(super) fn prepare(&mut self, is_observed: bool) {
        self.observed = is_observed.then(|| {
            let mut core = self.source.unfused();
            core.engine.store.keep_log();
            Box::new(core)
        });
        self.fresh_statistics();
        self.reset();
    }

    pub(super) fn fresh_statistics(&mut self) -> &mut Statistics {
        self.statistics.reset(&self.core.layout.kinds);
        &mut self.statistics
    }

    pub(super) fn reset(&mut self) {
        self.observed.as_deref_mut().unwrap_or(&mut self.core).reset();
    }

    pub(super) fn context<'a>(
        &'a mut self,
        meter: &'a mut Meter,
        observer: Option<&'a mut dyn Observer>,
    ) -> Context<'a> {
        let Core { engine, layout, root, .. } = self.observed.as_deref_mut().unwrap_or(&mut self.core);
        let (plan, source, statistics) = (&self.plan, &self.source, &mut self.statistics);
        Context { engine, root, overseer: Overseer { statistics, observer, meter, plan, source, layout } }
    }
}
