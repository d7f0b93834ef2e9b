//! The contract between search and a heuristic.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard};

use fixedbitset::FixedBitSet;

use super::rng::Rng;
use super::timer::Timer;
use crate::compile::Metadata;
use crate::engine::{Cause, Engine, Halt, Literal, Reversible, Setup, Store, Var};
use crate::model::ConstraintId;

/// Chooses what to guess when propagation stalls. Use one with [`Search::branch`](crate::Search::branch).
///
/// [`Branch`](crate::Branch) has the usual heuristics.
///
/// ```
/// use dwindle::{Brancher, Literal, Model, Node, Solver, Var};
///
/// /// The last open variable takes its greatest value.
/// #[derive(Clone)]
/// struct Backwards(Vec<Var>);
///
/// impl Brancher for Backwards {
///     fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
///         let &var = self.0.iter().rfind(|&&var| !node.is_fixed(var))?;
///         Some(Literal::equal(var, node.max(var)))
///     }
/// }
///
/// let mut model = Model::new();
/// let xs = model.vars(3, 1..=3);
/// model.all_different(&xs);
/// let first = Solver::new(&model)?.search().branch(Backwards(xs.clone())).first();
/// assert_eq!(first.expect("there is one").values(&xs), [1, 2, 3]);
/// # Ok::<(), dwindle::ModelError>(())
/// ```
#[allow(unused_variables)]
pub trait Brancher: Send + 'static {
    /// The literal to try first; its opposite is tried next. `None` passes the node on to the
    /// next brancher, and after the last the engine finishes the variables that are left.
    ///
    /// Search panics if the literal is on another model's variable, or already true or false.
    fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal>;

    /// A search begins: forget the last one, and allocate reversible state.
    fn on_start(&mut self, node: &mut Node<'_>) {}

    /// Search has met a dead end.
    fn on_failure(&mut self, failure: &Failure<'_>) {}

    /// Search has found a solution, which the store shows.
    fn on_solution(&mut self, store: &Store) {}

    /// Search is about to begin again from the top.
    fn on_restart(&mut self) {}
}

/// A search is given its branchers for good. To read what one has found out, give it a handle, and keep a clone.
/// Threads would share it too.
impl<B: Brancher> Brancher for Arc<Mutex<B>> {
    fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
        locked(self).choose(node)
    }

    fn on_start(&mut self, node: &mut Node<'_>) {
        locked(self).on_start(node);
    }

    fn on_failure(&mut self, failure: &Failure<'_>) {
        locked(self).on_failure(failure);
    }

    fn on_solution(&mut self, store: &Store) {
        locked(self).on_solution(store);
    }

    fn on_restart(&mut self) {
        locked(self).on_restart();
    }
}

fn locked<B>(brancher: &Mutex<B>) -> MutexGuard<'_, B> {
    brancher.lock().expect("the brancher has not panicked")
}

/// A node of the search tree. It reads as a [`Store`], and cannot narrow a domain for good.
#[derive(Debug)]
pub struct Node<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) timer: &'a mut Timer,
    pub(super) rng: &'a mut Rng,
    pub(super) metadata: &'a Metadata,
    /// Where search assigns even the variables that have one value left: those that it has assigned.
    pub(super) assigned: Option<&'a FixedBitSet>,
}

impl Node<'_> {
    /// Whether there is nothing left to decide about a variable.
    ///
    /// As a rule that means that it has one value left. [`Method::Backtrack`](crate::Method::Backtrack) and
    /// [`Chronological`](crate::Method::Chronological) must still assign such a variable, so there it is not fixed until
    /// a brancher has chosen it, by any literal.
    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        self.engine.store.is_fixed(var) && self.assigned.is_none_or(|assigned| assigned.contains(var.index()))
    }

    /// The search's random numbers; see [`Search::seed`](crate::Search::seed).
    pub fn rng(&mut self) -> &mut Rng {
        self.rng
    }

    /// How many of the model's constraints a variable is in.
    pub fn degree(&self, var: Var) -> usize {
        self.metadata.degrees[var.index()] as usize
    }

    /// Allocates an integer that backtracking restores. Do so in [`Brancher::on_start`].
    pub fn reversible(&mut self, initial: i64) -> Reversible {
        Setup(&mut self.engine.store).reversible(initial)
    }

    /// Writes a reversible integer; [`Store::get`] reads it.
    pub fn set(&mut self, integer: Reversible, value: i64) {
        self.engine.store.set(integer, value);
    }

    /// Tries a literal out: propagates it, shows the result to `look`, and undoes it all. `None` means
    /// that it fails. Observers and statistics hear nothing of this, and if the search is out of time,
    /// `look` sees what had been removed by then.
    ///
    /// ```
    /// use dwindle::{Brancher, Literal, Model, Node, Solver, Var};
    ///
    /// /// Shaving: guesses against a least value that would fail at once.
    /// #[derive(Clone)]
    /// struct Shave(Var);
    ///
    /// impl Brancher for Shave {
    ///     fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
    ///         let least = Literal::equal(self.0, node.min(self.0));
    ///         (!node.is_fixed(self.0) && node.probe(least, |_| ()).is_none()).then_some(!least)
    ///     }
    /// }
    ///
    /// let mut model = Model::new();
    /// let xs = [model.var(1..=3), model.var(1..=2), model.var(1..=2)];
    /// for (a, b) in [(0, 1), (0, 2), (1, 2)] {
    ///     model.require(xs[a].differs_from(xs[b]));
    /// }
    /// let mut solver = Solver::new(&model)?;
    /// assert!(solver.search().branch(Shave(xs[0])).first().is_some());
    /// assert_eq!(solver.statistics().failures(), 0);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    #[track_caller]
    pub fn probe<T>(&mut self, literal: Literal, look: impl FnOnce(&Store) -> T) -> Option<T> {
        literal.var().assert_belongs_to(&self.metadata.vars);
        let (level, store) = (self.engine.store.level(), &mut self.engine.store);
        store.open_level();
        store.blame(Cause::Search);
        let fails = literal.enforce(store).is_err() || {
            let outcome = self.engine.fixpoint(|run, _| self.timer.tick_for(self.metadata.costs[run.propagator]));
            matches!(outcome, Err(Halt::Failed(_)))
        };
        let seen = (!fails).then(|| look(&self.engine.store));
        self.engine.store.backtrack_to(level);
        seen
    }
}

impl Deref for Node<'_> {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.engine.store
    }
}

/// A dead end, as a [`Brancher`] or an [`Observer`](crate::Observer) hears of it.
#[derive(Debug)]
pub struct Failure<'a> {
    pub(super) constraint: Option<ConstraintId>,
    pub(super) scope: &'a [Var],
    /// The Booleans that the compiler added, if the propagator has any.
    pub(super) added: &'a [Var],
    pub(super) decision: Option<Literal>,
}

impl Failure<'_> {
    /// The constraint that failed, unless an assumption or the objective's bound did.
    pub fn constraint(&self) -> Option<ConstraintId> {
        self.constraint
    }

    /// The model's variables that had a part in it: those of the constraint, or of a piece of it, or of
    /// one that the solver derived from it.
    pub fn scope(&self) -> &[Var] {
        self.scope
    }

    /// The decision or refutation that led here. The default search may decide on a Boolean that the
    /// solver added to stand for one condition of a clause.
    pub fn decision(&self) -> Option<Literal> {
        self.decision
    }
}

/// Each is asked when those before it have nothing to choose.
pub(crate) type Branchers = Vec<Box<dyn AnyBrancher>>;

/// A brancher that can be copied behind a pointer, for each thread of a search.
pub(crate) trait AnyBrancher: Brancher {
    fn boxed_clone(&self) -> Box<dyn AnyBrancher>;
}

impl<B: Brancher + Clone> AnyBrancher for B {
    fn boxed_clone(&self) -> Box<dyn AnyBrancher> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn AnyBrancher> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

impl fmt::Debug for dyn AnyBrancher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Brancher")
    }
}
