//! The lazy answers of a search.

use std::fmt;
use std::iter::FusedIterator;
use std::marker::PhantomData;

#[cfg(feature = "parallel")]
use super::parallel::Workers;
use super::run::{Found, Run};
use crate::search::{Limited, Limiting, Solution, Statistics, StopReason, Stopped, Unlimited};

/// The solutions of a search, from [`Search::solutions`](crate::Search::solutions).
///
/// Under limits each item is a `Result`, and a search that is stopped ends with one `Err`.
/// Once a propagator, a brancher or an observer has panicked, so does every later call for a solution.
#[must_use = "solutions are found only as they are asked for"]
pub struct Solutions<'a, L = Unlimited> {
    run: Run<'a>,
    #[cfg(feature = "parallel")]
    workers: Option<Box<Workers>>,
    /// Once the search is over: whether it was complete.
    end: Option<Result<(), StopReason>>,
    /// Still set after a panic, which leaves the search in no state to go on or to be called complete.
    is_under_way: bool,
    has_ended: bool,
    limiting: PhantomData<L>,
}

impl<'a, L> Solutions<'a, L> {
    pub(super) fn new(mut run: Run<'a>) -> Self {
        let shard = run.cx.parameters.shard;
        let split = shard.map(|(index, total)| run.split(total, |position| position % total == index));
        Self {
            #[cfg(feature = "parallel")]
            workers: Workers::new(&run.cx),
            run,
            end: split.filter(Result::is_err),
            is_under_way: false,
            has_ended: false,
            limiting: PhantomData,
        }
    }

    /// The cost of the search so far. Other threads report theirs as they finish.
    pub fn statistics(&self) -> &Statistics {
        &self.run.cx.statistics
    }

    pub(super) fn next_solution(&mut self) -> Result<Option<Solution>, Stopped> {
        Ok(match self.advance(true)? {
            Some(Found::Solution(solution)) => Some(solution),
            Some(Found::Count(_)) => unreachable!("counting uses up the search"),
            None => None,
        })
    }

    pub(super) fn count_rest(mut self) -> Result<u64, Stopped> {
        let before = self.statistics().solutions;
        while self.advance(false)?.is_some() {}
        Ok(self.statistics().solutions - before)
    }

    fn advance(&mut self, wants_values: bool) -> Result<Option<Found>, Stopped> {
        let solutions = self.statistics().solutions;
        let most = self.run.cx.parameters.limits.solutions.unwrap_or(u64::MAX);
        let next = match self.end {
            Some(end) => end.map(|()| None),
            None if solutions >= most => Err(StopReason::Solutions),
            None => {
                assert!(!self.is_under_way, "a search cannot go on after a panic");
                self.is_under_way = true;
                let found = self.find_on_any_thread(wants_values);
                self.is_under_way = false;
                found
            }
        };
        match &next {
            Ok(Some(Found::Solution(_))) => self.run.cx.statistics.solutions += 1,
            Ok(Some(Found::Count(count))) => self.run.cx.statistics.solutions = most.min(solutions + count),
            Ok(None) => self.end = Some(Ok(())),
            Err(reason) => self.end = Some(Err(*reason)),
        }
        next.map_err(|reason| Stopped::new(reason).with_solutions(solutions))
    }

    fn find_on_any_thread(&mut self, wants_values: bool) -> Result<Option<Found>, StopReason> {
        #[cfg(feature = "parallel")]
        if let Some(workers) = &mut self.workers {
            return workers.find(&mut self.run, wants_values);
        }
        self.run.find(wants_values)
    }
}

#[cfg(feature = "parallel")]
impl<L> Drop for Solutions<'_, L> {
    fn drop(&mut self) {
        if let Some(workers) = self.workers.take() {
            workers.finish(&mut self.run.cx.statistics);
        }
    }
}

impl Solutions<'_, Limited> {
    /// The number of solutions left. This hides [`Iterator::count`], which could not tell a
    /// stopped search from a complete one.
    ///
    /// # Errors
    /// If a limit is reached first.
    pub fn count(self) -> Result<u64, Stopped> {
        self.count_rest()
    }

    /// The limit that ended the search, if one has.
    pub fn stopped(&self) -> Option<Stopped> {
        self.end?.err().map(|reason| Stopped::new(reason).with_solutions(self.statistics().solutions))
    }
}

impl<L: Limiting> Iterator for Solutions<'_, L> {
    type Item = L::Answer<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let next = self.next_solution().transpose();
        self.run.cx.statistics.time = self.run.cx.timer.stopwatch.elapsed();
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
pub struct Improvements<'a, L = Unlimited> {
    solutions: Solutions<'a, L>,
    /// That of the objective, if it is a view.
    offset: i64,
}

impl<'a, L> Improvements<'a, L> {
    pub(super) fn new(solutions: Solutions<'a, L>, offset: i64) -> Self {
        Self { solutions, offset }
    }

    /// The best bound that search has proved: no solution has a better objective than this. It is `None` if search
    /// was stopped before it had one, or has shown that there is no solution.
    pub fn bound(&self) -> Option<i64> {
        let objective = self.solutions.run.cx.parameters.objective.as_ref()?;
        Some(objective.bound(self.solutions.end == Some(Ok(())))?.saturating_add(self.offset))
    }

    /// Whether the search has ended, and proved that the last solution is the best under its
    /// assumptions, and within its [shard](crate::Search::shard) if it has one.
    pub fn is_optimal(&self) -> bool {
        self.solutions.end == Some(Ok(())) && self.statistics().solutions() > 0
    }

    /// The cost of the search so far. Other threads report theirs as they finish.
    pub fn statistics(&self) -> &Statistics {
        self.solutions.statistics()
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
        self.solutions.stopped()
    }
}

impl<L: Limiting> Iterator for Improvements<'_, L> {
    type Item = L::Answer<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        self.solutions.next()
    }
}

impl<L: Limiting> FusedIterator for Improvements<'_, L> {}
