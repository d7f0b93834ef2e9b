//! A compiled model: what a search changes, and puts back.

use std::sync::Arc;

use super::inference::{Inference, Technique};
use super::metadata::{Metadata, Origin};
use crate::engine::{Engine, Store, Var};

/// Level 0 of the store holds what is true of the model, and this level what lasts for one search.
pub(crate) const SEARCH_LEVEL: usize = 1;

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) engine: Engine,
    pub(crate) metadata: Arc<Metadata>,
    /// Whether the model survived its first fixpoint. That is left to the first search, so that limits apply to it.
    pub(crate) is_consistent: Option<bool>,
    /// The reversible words that belong to propagators. Those after them last for one search.
    lasting_words: usize,
}

impl Problem {
    pub(super) fn new(engine: Engine, metadata: Metadata) -> Self {
        Self { lasting_words: engine.store.words_allocated(), engine, metadata: metadata.into(), is_consistent: None }
    }

    /// Some variable was declared without values, so there is no store to speak of.
    pub(super) fn without_solutions(metadata: Metadata) -> Self {
        Self { is_consistent: Some(false), ..Self::new(Engine::new(Store::new(&[])), metadata) }
    }

    /// Undoes whatever the last search left, however it ended.
    pub(crate) fn reset(&mut self) {
        self.engine.store.backtrack_to(0);
        self.engine.store.free_words_from(self.lasting_words);
    }

    /// Opens the [`SEARCH_LEVEL`] afresh.
    pub(crate) fn begin_search(&mut self) {
        self.reset();
        self.engine.store.open_level();
    }

    /// The values of the model's variables, at a solution.
    pub(crate) fn values(&self) -> Vec<i32> {
        self.engine.store.values_of(&self.metadata.model.vars)
    }

    /// What each propagator stands for.
    pub(crate) fn inferences(&self) -> Vec<Inference> {
        let inference = |(scope, origin): (Vec<Var>, &Origin)| {
            let alone = || (Technique::Alone, vec![origin.constraint]);
            let (mut technique, constraints) = origin.derivation.as_deref().cloned().unwrap_or_else(alone);
            if technique != Technique::DerivedSum && self.metadata.model.constraint(origin.constraint).is_implied {
                technique = Technique::Implied;
            }
            Inference { technique, constraints, scope }
        };
        self.engine
            .propagators
            .iter()
            .map(|propagator| propagator.inputs())
            .zip(&self.metadata.origins)
            .map(inference)
            .collect()
    }
}
