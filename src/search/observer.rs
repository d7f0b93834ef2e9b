//! Watching a search.

use super::{Failure, Solution};
use crate::engine::{Literal, Store, Var};
use crate::model::ConstraintId;

/// Hears of each step of a search. Attach one with [`Search::observe`](crate::Search::observe).
///
/// The search tree is binary: each [`on_decision`](Self::on_decision) is followed, once all below it is
/// explored, by its [`on_refutation`](Self::on_refutation).
///
/// ```
/// use dwindle::{ConstraintId, Failure, Model, Observer, Solver};
///
/// struct Culprits(Vec<ConstraintId>);
///
/// impl Observer for Culprits {
///     fn on_failure(&mut self, failure: &Failure<'_>) {
///         self.0.extend(failure.constraint());
///     }
/// }
///
/// let mut model = Model::new();
/// let pigeons = model.vars(3, 1..=2);
/// let holes = model.all_different(&pigeons).id();
/// let mut culprits = Culprits(Vec::new());
/// Solver::new(&model)?.search().observe(&mut culprits).count();
/// assert_eq!(culprits.0, [holes]);
/// # Ok::<(), dwindle::ModelError>(())
/// ```
#[allow(unused_variables)]
pub trait Observer: Send {
    /// Search guesses `literal`, with `depth` decisions already open. The variable may be a
    /// Boolean that the solver added to stand for one condition of a clause.
    fn on_decision(&mut self, literal: Literal, depth: usize) {}

    /// Search is back at `depth`, and takes `literal`, the opposite of its decision there.
    fn on_refutation(&mut self, literal: Literal, depth: usize) {}

    /// A constraint removed values of `var`. The store shows what is left.
    fn on_narrowing(&mut self, var: Var, cause: ConstraintId, store: &Store) {}

    /// A dead end.
    fn on_failure(&mut self, failure: &Failure<'_>) {}

    /// A solution.
    fn on_solution(&mut self, solution: &Solution) {}

    /// Search drops its open decisions and begins again at depth 0.
    fn on_restart(&mut self) {}
}
