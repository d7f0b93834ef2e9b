//! Watching a search.

use super::answers::Solution;
use super::brancher::Failure;
use super::nogood::Nogood;
use crate::engine::{Literal, Store, Var};
use crate::model::ConstraintId;

/// Hears of each step of a search. Attach one with [`Search::observe`](crate::Search::observe).
///
/// The search tree is binary: each [`on_decision`](Self::on_decision) is followed, once all below it is
/// explored, by its [`on_refutation`](Self::on_refutation). A search that is told to
/// [learn](crate::Options::learning) mostly follows a failure with [`on_nogood`](Self::on_nogood) instead.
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

    /// Search has learnt a nogood from the latest failure. It jumps back to where `depth` decisions are open,
    /// and there all but one of the facts hold, so it rules that one out.
    fn on_nogood(&mut self, nogood: &Nogood, depth: usize) {}

    /// A solution.
    fn on_solution(&mut self, solution: &Solution) {}

    /// Search drops its open decisions and begins again at depth 0.
    fn on_restart(&mut self) {}
}
