//! One question, asked of many searches.
//!
//! Where the model suits lockstep, the searches share its lanes. A search that has one lane to itself takes the same steps
//! in any company, and so does a whole tree however many lanes it has. The lanes answer only from one of those, and any
//! other search is run alone. So an answer and its statistics never depend on the searches around it.

use std::collections::VecDeque;
use std::fmt;
use std::iter::{self, Fuse};
use std::time::Duration;

use super::search::Search;
use super::state::Solver;
use crate::search::{Limiting, Limits, Solution, Statistics, Stopwatch, Verdict};
use crate::simd::{Help, Nodes, TreeBatch, TreeLimit, failure_budget};

/// How many cases may wait for an earlier one. This bounds memory.
const MOST_WAITING: usize = 256;

/// A search in the lanes is charged the average time of a visit. A sample gives that, and spares reading the clock.
const ITERATIONS_PER_TIMING: u64 = 16;

impl Solver {
    /// Begins to describe a search for each of many cases, which one question is then put to.
    ///
    /// The answers come in order, and are those that the searches would give one by one. On a model of
    /// all-different groups over at most 16 values they come several times as fast. Limits apply to each search
    /// separately, though it may take other steps than it would alone.
    ///
    /// `describe` may be called twice for a case, and must say the same each time. Cases are taken up to 256
    /// ahead of their answers, so they should not be slow to arrive.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let seats = model.vars(4, 1..=4);
    /// model.all_different(&seats);
    ///
    /// let mut solver = Solver::new(&model)?;
    /// let searches = solver.each(0..=2, |search, &most| search.assume_in(seats[0], 1..=most));
    /// for (most, count, _statistics) in searches.counts() {
    ///     assert_eq!(count, 6 * most as u64);
    /// }
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn each<I: IntoIterator, F, L: Limiting>(&mut self, cases: I, describe: F) -> Searches<'_, I::IntoIter, F>
    where
        F: for<'s> FnMut(Search<'s>, &I::Item) -> Search<'s, L>,
    {
        let lanes = self.lockstep_tables().map(|tables| SharedLanes::new(TreeBatch::new(tables)));
        Searches { solver: self, cases: cases.into_iter().fuse(), describe, waiting: VecDeque::new(), shared: lanes }
    }
}

/// A search for each of many cases, from [`Solver::each`].
///
/// Each question gives an iterator of the cases, with the answer and the cost of each.
#[must_use = "searches do nothing until they are asked a question"]
pub struct Searches<'a, I: Iterator, F> {
    solver: &'a mut Solver,
    cases: Fuse<I>,
    describe: F,
    /// The cases that have been taken and not answered. Those that have a tree in the batch have their limits.
    waiting: VecDeque<(I::Item, Option<Limits>)>,
    shared: Option<SharedLanes>,
}

impl<I: Iterator, F, L: Limiting> Searches<'_, I, F>
where
    F: for<'s> FnMut(Search<'s>, &I::Item) -> Search<'s, L>,
{
    /// The [`first`](Search::first) solution of each.
    pub fn firsts(self) -> impl Iterator<Item = (I::Item, L::Answer<Option<Solution>>, Statistics)> {
        self.answers(Question::First, |_, [first, _]| first, |search| search.first())
    }

    /// The [`verdict`](Search::verdict) of each. Of several solutions, the two that it shows may be others than a
    /// search alone would find, but they do not depend on the other cases.
    pub fn verdicts(self) -> impl Iterator<Item = (I::Item, L::Answer<Verdict>, Statistics)> {
        let verdict = |_, solutions: FirstTwo| match solutions {
            [Some(first), Some(second)] => Verdict::Several(first, second),
            [only, _] => only.map_or(Verdict::None, Verdict::Unique),
        };
        self.answers(Question::Verdict, verdict, |search| search.verdict())
    }

    /// The [`count`](Search::count) of each.
    pub fn counts(self) -> impl Iterator<Item = (I::Item, L::Answer<u64>, Statistics)> {
        self.answers(Question::Count, |count, _| count, |search| search.count())
    }

    /// Whether each has a solution. Where most have several, that is far quicker than [`firsts`](Self::firsts).
    pub fn solvable(self) -> impl Iterator<Item = (I::Item, L::Answer<bool>, Statistics)> {
        self.answers(Question::Existence, |count, _| count > 0, |search| search.solvable())
    }

    /// `conclude` makes an answer from the count of solutions, and the first two if they are wanted.
    fn answers<T>(
        mut self,
        question: Question,
        conclude: impl Fn(u64, FirstTwo) -> T,
        ask_alone: impl Fn(Search<'_, L>) -> L::Answer<T>,
    ) -> impl Iterator<Item = (I::Item, L::Answer<T>, Statistics)> {
        iter::from_fn(move || {
            let (case, searched) = self.next_case(question)?;
            let answer = match searched {
                Some(found) => L::answer(Ok(conclude(self.solver.statistics.solutions, found))),
                None => ask_alone((self.describe)(self.solver.search(), &case)),
            };
            Some((case, answer, self.solver.statistics.clone()))
        })
    }

    /// The next case. If the lanes have searched it, the solver has its statistics, and with it come its first
    /// solutions.
    fn next_case(&mut self, question: Question) -> Option<(I::Item, Option<FirstTwo>)> {
        let Self { solver, cases, describe, waiting, shared } = self;
        let Some(shared) = shared else { return Some((cases.next()?, None)) };
        loop {
            match waiting.front() {
                Some((_, None)) => break,
                Some(_) if shared.batch.oldest().is_over() => break,
                _ => {}
            }
            if shared.batch.has_free_lane()
                && waiting.len() < MOST_WAITING
                && let Some(case) = cases.next()
            {
                let limits = shared.add(describe(solver.search(), &case), question);
                waiting.push_back((case, limits));
            } else if waiting.is_empty() {
                return None;
            } else {
                shared.iterate();
            }
        }
        let (case, limits) = waiting.pop_front()?;
        let Some(limits) = limits else { return Some((case, None)) };
        let searched = shared.collect(&limits, solver, question);
        shared.batch.remove_oldest();
        Some((case, searched))
    }
}

impl<I: Iterator, F> fmt::Debug for Searches<'_, I, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searches").finish_non_exhaustive()
    }
}

type FirstTwo = [Option<Solution>; 2];

/// What the lanes are to find out about a tree.
#[derive(Clone, Copy, PartialEq)]
enum Question {
    Existence,
    First,
    Verdict,
    Count,
}

/// The lanes, and what they have cost so far.
struct SharedLanes {
    batch: TreeBatch,
    /// Room for the next tree's root.
    root: Nodes,
    iterations: u64,
    /// Of the iterations that were timed.
    time: Duration,
    visits: u64,
}

impl SharedLanes {
    fn new(batch: TreeBatch) -> Self {
        Self { batch, root: Vec::new(), iterations: 0, time: Duration::ZERO, visits: 0 }
    }

    /// Gives a search a tree and returns its limits, unless it has settings that the lanes cannot follow.
    fn add<L: Limiting>(&mut self, mut search: Search<'_, L>, question: Question) -> Option<Limits> {
        if !search.has_only_assumptions() {
            return None;
        }
        let parameters = &mut search.solver().parameters;
        let tables = self.batch.tables();
        tables.write_root(parameters, &mut self.root);
        let limits = std::mem::take(&mut parameters.limits);
        let within = |most: u64, limit: Option<u64>| most.min(limit.unwrap_or(u64::MAX));
        let decisions = within(failure_budget(tables.vars()), limits.decisions);
        let (most_solutions, help) = match question {
            Question::Existence => (0, Help::Never),
            Question::First => (1, Help::Always),
            Question::Verdict => (1, Help::IfFinished),
            Question::Count => (u64::MAX, Help::Always),
        };
        self.batch.add(&self.root, TreeLimit { decisions, solutions: within(most_solutions, limits.solutions), help });
        Some(limits)
    }

    fn iterate(&mut self) {
        let stopwatch = self.iterations.is_multiple_of(ITERATIONS_PER_TIMING).then(Stopwatch::start);
        let visits = self.batch.iterate();
        self.iterations += 1;
        if let Some(stopwatch) = stopwatch {
            self.visits += visits;
            self.time += stopwatch.elapsed();
        }
    }

    /// Writes the oldest tree's statistics and returns its first solutions, if they are wanted; unless the tree was
    /// given up or met a limit.
    fn collect(&mut self, limits: &Limits, solver: &mut Solver, question: Question) -> Option<FirstTwo> {
        let (counts, is_given_up) = (self.batch.oldest().counts, self.batch.oldest().is_given_up());
        solver.statistics = Statistics::new(&solver.problem.metadata.kinds);
        let statistics = &mut solver.statistics;
        (statistics.decisions, statistics.failures) = (counts.decisions, counts.failures);
        statistics.nodes = counts.decisions + counts.refutations;
        (statistics.solutions, statistics.depth) = (counts.solutions, counts.depth);
        statistics.by_kind[0].propagations = counts.visits;
        statistics.time = Duration::from_nanos(1 + self.time.as_nanos() as u64 / self.visits * counts.visits);
        let is_answered = match question {
            _ if !is_given_up => true,
            Question::Existence => counts.solutions > 0,
            Question::Verdict => counts.solutions > 1,
            Question::First | Question::Count => false,
        };
        if !is_answered || limits.are_reached_by(statistics) {
            return None;
        }
        let shown = if matches!(question, Question::First | Question::Verdict) { counts.solutions as usize } else { 0 };
        let solution =
            |number| Solution { vars: solver.model().vars.clone(), values: self.batch.values_of_oldest(number) };
        Some([0, 1].map(|number| (number < shown).then(|| solution(number))))
    }
}
