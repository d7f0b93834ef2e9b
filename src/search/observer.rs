//! Watching a search.

use super::Solution;
use crate::engine::{Literal, Store, Var};
use crate::model::ConstraintId;

/// Hears of each step of a search. Attach one with [`Search::observe`](crate::Search::observe).
///
/// The search tree is binary: each [`decision`](Self::decision) is followed, once all below it is
/// explored, by its [`refutation`](Self::refutation).
///
/// ```
/// use dwindle::{ConstraintId, Model, Observer, Solver};
///
/// struct Culprits(Vec<ConstraintId>);
///
/// impl Observer for Culprits {
///     fn failure(&mut self, cause: Option<ConstraintId>) {
///         self.0.extend(cause);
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
pub trait Observer {
    /// Search guesses `literal`, with `depth` decisions already open. The variable may be a
    /// Boolean that the solver added to stand for one condition of a clause.
    fn decision(&mut self, literal: Literal, depth: usize) {}

    /// Search is back at `depth`, and takes `literal`, the opposite of its decision there.
    fn refutation(&mut self, literal: Literal, depth: usize) {}

    /// A constraint removed values of `var`. The store shows what is left.
    fn narrowing(&mut self, var: Var, cause: ConstraintId, store: &Store) {}

    /// A dead end. No constraint is to blame if an assumption or the objective's bound is.
    fn failure(&mut self, cause: Option<ConstraintId>) {}

    /// A solution.
    fn solution(&mut self, solution: &Solution) {}

    /// Search drops its open decisions and begins again at depth 0.
    fn restart(&mut self) {}
}
