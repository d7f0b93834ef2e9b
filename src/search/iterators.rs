//! The lazy answers of a search.

use std::fmt;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use super::run::Run;
use super::{Limited, Limiting, Solution, Statistics, Stopped, Unlimited};

/// The solutions of a search, from [`Search::solutions`](crate::Search::solutions).
///
/// Under limits each item is a `Result`, and a search that is stopped ends with one `Err`.
/// Once a propagator, a brancher or an observer has panicked, so does every later call for a solution.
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

    /// The limit that ended the search, if one has.
    pub fn stopped(&self) -> Option<Stopped> {
        self.run.stopped()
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
/// match (improvements.by_ref().flatten().last(), improvements.stopped()) {
///     (Some(optimum), None) => assert_eq!(optimum.value(y), 4),
///     (Some(best), Some(why)) => println!("{} so far, but {why}", best.value(y)),
///     (None, Some(why)) => println!("nothing yet, but {why}"),
///     (None, None) => println!("there is no solution"),
/// }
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

    /// Whether the search has ended, and proved that the last solution is the best under its
    /// assumptions, and within its [shard](crate::Search::shard) if it has one.
    pub fn is_optimal(&self) -> bool {
        self.0.run.is_complete() && self.statistics().solutions() > 0
    }

    /// The cost of the search so far. Other threads report theirs as they finish.
    pub fn statistics(&self) -> &Statistics {
        self.0.statistics()
    }
}

impl Improvements<'_, Limited> {
    /// The number of improvements left; see [`Solutions::count`].
    ///
    /// # Errors
    /// If a limit is reached first.
    pub fn count(mut self) -> Result<u64, Stopped> {
        self.try_fold(0, |count, found| found.map(|_| count + 1))
    }

    /// The limit that ended the search, if one has. Without one, a search that ends with no solution has none.
    pub fn stopped(&self) -> Option<Stopped> {
        self.0.stopped()
    }
}

impl<L: Limiting> Iterator for Improvements<'_, L> {
    type Item = L::Answer<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl<L: Limiting> FusedIterator for Improvements<'_, L> {}
