//! The lazy answers of a search.

use std::fmt;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use super::run::Run;
use super::{Limited, Limiting, Solution, Statistics, Stopped, Unlimited};

/// The solutions of a search, from [`Search::solutions`](crate::Search::solutions).
///
/// Under limits each item is a `Result`, and a search that is stopped ends with one `Err`.
#[must_use = "solutions are found only as they are asked for"]
pub struct Solutions<'a, L = Unlimited> {
    run: Run<'a>,
    has_ended: bool,
    limiting: PhantomData<L>,
}

impl<'a, L> Solutions<'a, L> {
    pub(super) fn new(run: Run<'a>) -> Self {
        Self { run, has_ended: false, limiting: PhantomData }
    }

    /// The cost of the search so far. Other threads report theirs as they finish.
    pub fn statistics(&self) -> &Statistics {
        self.run.statistics()
    }
}

impl Solutions<'_, Limited> {
    /// The number of solutions left. This hides [`Iterator::count`], which could not tell a
    /// stopped search from a complete one.
    ///
    /// # Errors
    /// If a limit is reached first.
    pub fn count(self) -> Result<u64, Stopped> {
        self.run.count_rest()
    }
}

impl<L: Limiting> Iterator for Solutions<'_, L> {
    type Item = L::Answer<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let next = self.run.next_solution().transpose();
        self.run.note_time();
        self.has_ended = !matches!(next, Some(Ok(_)));
        next.map(L::answer)
    }
}

impl<L: Limiting> FusedIterator for Solutions<'_, L> {}

impl<L> fmt::Debug for Solutions<'_, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solutions").field(self.statistics()).finish()
    }
}

/// Ever better solutions, from [`Search::minimize`](crate::Search::minimize) or
/// [`maximize`](crate::Search::maximize). Without limits, the last is optimal.
///
/// Under limits each item is a `Result`, and a search that is stopped ends with one `Err`.
///
/// ```
/// use dwindle::{Limits, Model, Solver};
///
/// let mut model = Model::new();
/// let (x, y) = (model.var(0..=9), model.var(0..=9));
/// model.require(x.greater_than(2 * y));
///
/// let mut solver = Solver::new(&model)?;
/// let mut improvements = solver.search().limit(Limits::new().failures(1000)).maximize(y);
/// let best = improvements.by_ref().flatten().last().expect("there is one");
/// assert_eq!(best.value(y), 4);
/// assert!(improvements.is_optimal());
/// # Ok::<(), dwindle::ModelError>(())
/// ```
#[must_use = "solutions are found only as they are asked for"]
#[derive(Debug)]
pub struct Improvements<'a, L = Unlimited>(Solutions<'a, L>);

impl<'a, L> Improvements<'a, L> {
    pub(super) fn new(solutions: Solutions<'a, L>) -> Self {
        Self(solutions)
    }

    /// Whether the search has ended, and proved that the last solution is the best.
    pub fn is_optimal(&self) -> bool {
        self.0.run.is_complete() && self.statistics().solutions() > 0
    }

    /// The cost of the search so far. Other threads report theirs as they finish.
    pub fn statistics(&self) -> &Statistics {
        self.0.statistics()
    }
}

impl<L: Limiting> Iterator for Improvements<'_, L> {
    type Item = L::Answer<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl<L: Limiting> FusedIterator for Improvements<'_, L> {}
