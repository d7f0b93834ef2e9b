//! Depth-first search of a binary tree: make a decision such as `x = 3` and propagate; once all below it has been
//! searched, backtrack and take its refutation, `x != 3`.
//!
//! Each open decision has a level of the store, and a refutation is undone with the decision before it. The stack is
//! explicit, so that search can hand over a solution and go on later.

use super::{Engine, Halt, Literal, Propagation, Store};

/// Which of a node's two branches search takes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Decision,
    Refutation,
}

/// The engine's brancher: it chooses the decisions. The other methods let it count, watch and stop the search.
/// `tests/engine_alone.rs` has the simplest one.
#[allow(unused_variables)]
pub(crate) trait Guide {
    type Stop;

    /// A literal to try, or `None` if every variable is fixed.
    fn choose(&mut self, engine: &mut Engine) -> Result<Option<Literal>, Self::Stop>;

    /// Search has enforced a literal below `depth` open decisions, and is about to propagate.
    fn on_branch(
        &mut self,
        side: Side,
        literal: Literal,
        depth: usize,
        store: &mut Store,
    ) -> Result<(), Halt<Self::Stop>> {
        Ok(())
    }

    /// A propagator has run.
    fn on_propagation(&mut self, propagation: Propagation, store: &mut Store) -> Result<(), Self::Stop> {
        Ok(())
    }

    /// The branch on `literal` is a dead end, which this propagator found, if one did.
    fn on_failure(&mut self, literal: Literal, propagator: Option<usize>, store: &Store) {}
}

#[derive(Default)]
pub(crate) struct DepthFirst {
    /// The open decisions, oldest first.
    pub(crate) decisions: Vec<Literal>,
    /// Search is at a dead end or a solution, so its next step is back.
    pub(crate) is_at_leaf: bool,
}

impl DepthFirst {
    /// Moves on to the next solution, which the store then shows, and tells whether there is one.
    /// Before the first call, the store must be at a fixpoint.
    #[inline]
    pub(crate) fn next_solution<G: Guide>(&mut self, engine: &mut Engine, guide: &mut G) -> Result<bool, G::Stop> {
        loop {
            if self.is_at_leaf {
                let Some(decision) = self.backtrack(&mut engine.store) else { return Ok(false) };
                self.branch(Side::Refutation, !decision, engine, guide)?;
            } else if let Some(decision) = guide.choose(engine)? {
                engine.store.open_level();
                self.branch(Side::Decision, decision, engine, guide)?;
                self.decisions.push(decision);
            } else {
                self.is_at_leaf = true;
                return Ok(true);
            }
        }
    }

    /// Undoes the latest open decision, and all that followed from it.
    #[inline]
    pub(crate) fn backtrack(&mut self, store: &mut Store) -> Option<Literal> {
        let decision = self.decisions.pop()?;
        store.backtrack_to(store.level() - 1);
        Some(decision)
    }

    /// Enforces a literal, and propagates to a fixpoint or a dead end.
    #[inline]
    fn branch<G: Guide>(
        &mut self,
        side: Side,
        literal: Literal,
        engine: &mut Engine,
        guide: &mut G,
    ) -> Result<(), G::Stop> {
        let mut propagate = || {
            literal.enforce(&mut engine.store)?;
            guide.on_branch(side, literal, self.decisions.len(), &mut engine.store)?;
            engine.fixpoint(|propagation, store| guide.on_propagation(propagation, store))
        };
        self.is_at_leaf = match propagate() {
            Ok(()) => false,
            Err(Halt::Failed(propagator)) => {
                guide.on_failure(literal, propagator, &engine.store);
                true
            }
            Err(Halt::Stopped(stop)) => return Err(stop),
        };
        Ok(())
    }
}
