//! All-different, at four strengths.

mod bounds;
mod forward;
mod hall;
mod hidden;
mod matching;
mod overlap;
mod singleton;

use std::borrow::Borrow;

use crate::engine::{AnyPropagator, Reversible, Var};
use crate::model::{Body, Model, Posted, Strength, collect_vars};
use bounds::HallIntervals;
use forward::Forward;
pub(super) use hall::explain_clash;
use hidden::HiddenSingles;
use matching::Matching;
pub(crate) use overlap::{Overlap, Wing};
use singleton::Singleton;

impl Model {
    /// The variables take different values.
    ///
    /// Choose any [`Strength`] with [`Posted::strength`]. The default is hidden singles in a
    /// *house*, a group that has no more values than variables, and singleton strength elsewhere;
    /// the solver may add reasoning across groups. Every strength includes singleton strength.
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

/// The propagators of one group, in which no variable appears twice with the same offset. Forward checking
/// says where it notes the variable that it assigned last.
pub(crate) fn propagators(
    vars: &[Var],
    exempt: Option<i32>,
    strength: Strength,
    assigned_last: Option<Reversible>,
) -> Vec<Box<dyn AnyPropagator>> {
    let singleton: Box<dyn AnyPropagator> = match assigned_last {
        Some(assigned_last) => Box::new(Forward { vars: vars.to_vec(), exempt, assigned_last }),
        None => Box::new(Singleton::new(vars, exempt)),
    };
    match strength {
        Strength::Singleton => vec![singleton],
        Strength::HiddenSingles => vec![singleton, Box::new(HiddenSingles::new(vars, exempt))],
        Strength::Bounds => vec![singleton, Box::new(HallIntervals::new(vars, exempt))],
        Strength::Domain => vec![singleton, Box::new(Matching::new(vars, exempt))],
    }
}

/// What raises a group to domain strength, when its fixed values are already taken care of.
pub(crate) fn matching(vars: &[Var]) -> Box<dyn AnyPropagator> {
    Box::new(Matching::new(vars, None))
}

#[cfg(test)]
mod tests;
