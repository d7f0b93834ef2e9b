//! A compiled model, as a search holds it.

use std::sync::{Arc, OnceLock};

use super::lockstep::Chart;
use crate::compile::{Compiled, Layout, Options, compile};
use crate::engine::Engine;
use crate::model::{Model, ModelError};

/// What a search changes, and puts back.
#[derive(Clone, Debug)]
pub(super) struct Core {
    pub(super) engine: Engine,
    pub(super) layout: Arc<Layout>,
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
    pub(super) fn new(engine: Engine, layout: Arc<Layout>, root: Root) -> Self {
        Self { lasting_words: engine.store.words_allocated(), engine, layout, root }
    }

    /// Undoes whatever the last search left, however it ended.
    pub(super) fn reset(&mut self) {
        self.engine.store.backtrack_to(0);
        self.engine.store.free_words_from(self.lasting_words);
    }
}

/// What cores are compiled from.
#[derive(Clone, Debug)]
pub(super) struct Source {
    pub(super) model: Model,
    pub(super) options: Options,
    /// Compiled for the first search that needs it, on whichever thread.
    unfused: Arc<OnceLock<Core>>,
    /// Likewise.
    chart: Arc<OnceLock<Arc<Chart>>>,
}

impl Source {
    pub(super) fn new(model: Model, options: Options) -> Self {
        Self { model, options, unfused: Arc::default(), chart: Arc::default() }
    }

    pub(super) fn compile(&self) -> Result<Core, ModelError> {
        compile(&self.model, &self.options).map(core)
    }

    /// The model for lockstep, given its layout, which must [suit](Chart::suits).
    pub(super) fn chart(&self, layout: &Layout) -> &Arc<Chart> {
        self.chart.get_or_init(|| Chart::new(&self.model, layout, &self.options).into())
    }

    /// A core that has not propagated yet, and in which every narrowing has one constraint for its cause.
    pub(super) fn unfused(&self) -> Core {
        let unfused = || compile(&self.model, &self.options.clone().fuse(false)).expect("it has compiled before");
        self.unfused.get_or_init(|| core(unfused())).clone()
    }
}

fn core(Compiled { engine, layout }: Compiled) -> Core {
    let root = if layout.has_empty_domain { Root::Refuted } else { Root::Pending };
    Core::new(engine, layout, root)
}
