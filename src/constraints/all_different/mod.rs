//! All-different, at four strengths.

mod bounds;
mod hall;
mod hidden;
mod matching;

use std::borrow::Borrow;

use crate::engine::{AnyPropagator, Var};
use crate::model::{Body, Model, Posted, Strength, collect_vars};
use bounds::HallIntervals;
use hidden::HiddenSingles;
use matching::Matching;

impl Model {
    /// The variables take different values.
    ///
    /// Choose any [`Strength`] with [`Posted::strength`]. The default is hidden singles in a
    /// *house*, a group that has no more values than variables, and singleton strength elsewhere;
    /// the solver may add reasoning across groups. Every strength includes singleton strength.
    ///
    /// Among *n* variables, singleton strength costs *n* for each that is fixed, and hidden singles *n* for each 64
    /// values. Bounds strength uses Hall intervals, in about *n* log *n*. Domain strength uses Régin's matching, in up
    /// to *n*² for each match that is lost.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let queens = model.vars(8, 0..8);
    /// model.all_different(&queens);
    /// model.all_different(queens.iter().zip(0..).map(|(&q, i)| q + i));
    /// model.all_different(queens.iter().zip(0..).map(|(&q, i)| q - i));
    /// assert_eq!(Solver::new(&model)?.search().count(), 92);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn all_different(&mut self, vars: impl IntoIterator<Item: Borrow<Var>>) -> Posted<'_> {
        self.add(Body::AllDifferent { vars: collect_vars(vars), exempt: None })
    }

    /// As [`all_different`](Self::all_different), but any number of variables may take `exempt`.
    pub fn all_different_except(&mut self, vars: impl IntoIterator<Item: Borrow<Var>>, exempt: i32) -> Posted<'_> {
        self.add(Body::AllDifferent { vars: collect_vars(vars), exempt: Some(exempt) })
    }
}

/// What raises a group to a strength, beside the engine's own propagator, which every strength includes.
/// No variable may appear twice with the same offset.
pub(crate) fn stronger(vars: &[Var], exempt: Option<i32>, strength: Strength) -> Option<Box<dyn AnyPropagator>> {
    match strength {
        Strength::Singleton => None,
        Strength::HiddenSingles => Some(Box::new(HiddenSingles::new(vars, exempt))),
        Strength::Bounds => Some(Box::new(HallIntervals::new(vars, exempt))),
        Strength::Domain => Some(Box::new(Matching::new(vars, exempt))),
    }
}

#[cfg(test)]
mod tests;
