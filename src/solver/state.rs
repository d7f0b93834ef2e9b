//! A compiled model, ready for any number of searches.

use std::sync::{Arc, OnceLock};

use crate::compile::Problem;
use crate::engine::Reversible;
use crate::model::Model;
use crate::search::{Parameters, Statistics};
use crate::simd::{Fused, Tables};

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
    pub(super) problem: Problem,
    /// Those of the next search.
    pub(super) parameters: Parameters,
    /// Those of the latest search.
    pub(super) statistics: Statistics,
    /// What passes have left for their strategies.
    pub(super) fused: Option<Arc<Fused>>,
    pub(super) assigned_last: Option<Reversible>,
    /// The same model without fusing, compiled for the first search that needs it, on whichever thread.
    pub(super) unfused: Arc<OnceLock<Problem>>,
}

impl Solver {
    /// The model, as it was when compiled.
    pub fn model(&self) -> &Model {
        &self.problem.metadata.model
    }

    /// The cost of the latest search.
    pub fn statistics(&self) -> &Statistics {
        &self.statistics
    }

    /// The model for lockstep, if it suits.
    pub(crate) fn lockstep_tables(&self) -> Option<&Arc<Tables>> {
        let metadata = &self.problem.metadata;
        self.fused.as_ref().filter(|fused| fused.suits_lockstep(metadata)).map(|fused| fused.tables(metadata))
    }
}
