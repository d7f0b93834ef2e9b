//! The contract between search and a heuristic.

use std::fmt;
use std::ops::Deref;

use super::Rng;
use crate::compile::Layout;
use crate::engine::{Literal, Reversible, Setup, Store, Var};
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

    /// A search begins: forget what was learnt, and allocate reversible state.
    fn on_start(&mut self, node: &mut Node<'_>) {}

    /// Search has met a dead end.
    fn on_failure(&mut self, failure: &Failure<'_>) {}

    /// Search has found a solution, which the store shows.
    fn on_solution(&mut self, store: &Store) {}

    /// Search is about to begin again from the top.
    fn on_restart(&mut self) {}
}

/// A node of the search tree. It reads as a [`Store`], and cannot narrow a domain.
#[derive(Debug)]
pub struct Node<'a> {
    pub(super) store: &'a mut Store,
    pub(super) rng: &'a mut Rng,
    pub(super) layout: &'a Layout,
}

impl Node<'_> {
    /// The search's random numbers; see [`Search::seed`](crate::Search::seed).
    pub fn rng(&mut self) -> &mut Rng {
        self.rng
    }

    /// How many of the model's constraints a variable is in.
    pub fn degree(&self, var: Var) -> usize {
        self.layout.degrees[var.index()] as usize
    }

    /// Allocates an integer that backtracking restores. Do so in [`Brancher::on_start`].
    pub fn reversible(&mut self, initial: i64) -> Reversible {
        Setup(self.store).reversible(initial)
    }

    /// Writes a reversible integer; [`Store::get`] reads it.
    pub fn set(&mut self, integer: Reversible, value: i64) {
        self.store.set(integer, value);
    }
}

impl Deref for Node<'_> {
    type Target = Store;

    fn deref(&self) -> &Store {
        self.store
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

/// A brancher that can be copied behind a pointer, for each thread of a search.
pub(super) trait AnyBrancher: Brancher {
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
