//! A search under way, on this thread or on several.

use std::time::Instant;

use super::brancher::AnyBrancher;
use super::dfs::Dfs;
#[cfg(feature = "parallel")]
use super::parallel::{self, Workers};
use super::{Observer, Solution, Solver, Statistics, StopReason, Stopped, split};

pub(super) struct Run<'a> {
    driver: Driver<'a>,
    started: Instant,
    most_solutions: u64,
    /// Once the search is over: whether it was complete.
    end: Option<Result<(), StopReason>>,
}

#[allow(clippy::large_enum_variant, reason = "the large one is the usual one")]
enum Driver<'a> {
    Serial(Dfs<'a>),
    #[cfg(feature = "parallel")]
    Parallel(Workers<'a>),
}

/// What a driver found next.
pub(super) enum Found {
    Solution(Solution),
    /// This many solutions, whose values nobody wants.
    Count(u64),
}

impl<'a> Run<'a> {
    pub(super) fn begin(
        solver: &'a mut Solver,
        branchers: Vec<Box<dyn AnyBrancher>>,
        observer: Option<&'a mut dyn Observer>,
        #[cfg_attr(not(feature = "parallel"), expect(unused_variables))] wants_values: bool,
    ) -> Self {
        let (started, most_solutions) = (Instant::now(), solver.plan.limits.solutions.unwrap_or(u64::MAX));
        solver.prepare(observer.is_some());
        let end = split::take_shard(solver, &branchers, started).err().map(Err);
        #[cfg(feature = "parallel")]
        if let Some(pool) = parallel::pool_for(&solver.plan).filter(|_| observer.is_none() && end.is_none()) {
            let workers = Workers::start(pool, solver, &branchers, started, wants_values);
            return Self { driver: Driver::Parallel(workers), started, most_solutions, end };
        }
        Self { driver: Driver::Serial(solver.dfs(branchers, observer, started)), started, most_solutions, end }
    }

    pub(super) fn next_solution(&mut self) -> Result<Option<Solution>, Stopped> {
        let found = self.advance(true);
        self.statistics_mut().time = self.started.elapsed();
        Ok(match found? {
            Some(Found::Solution(solution)) => Some(solution),
            Some(Found::Count(_)) => unreachable!("the run was begun to give values"),
            None => None,
        })
    }

    pub(super) fn count_rest(&mut self) -> Result<u64, Stopped> {
        let before = self.statistics().solutions;
        let outcome = std::iter::from_fn(|| self.advance(false).transpose()).try_for_each(|found| found.map(drop));
        self.statistics_mut().time = self.started.elapsed();
        outcome.map(|()| self.statistics().solutions - before)
    }

    pub(super) fn is_complete(&self) -> bool {
        self.end == Some(Ok(()))
    }

    fn advance(&mut self, wants_values: bool) -> Result<Option<Found>, Stopped> {
        let solutions = self.statistics().solutions;
        let next = match self.end {
            Some(end) => end.map(|()| None),
            None if solutions >= self.most_solutions => Err(StopReason::Solutions),
            None => match &mut self.driver {
                Driver::Serial(dfs) => find(dfs, wants_values),
                #[cfg(feature = "parallel")]
                Driver::Parallel(workers) => workers.find(),
            },
        };
        let new = match &next {
            Ok(Some(Found::Solution(_))) => 1,
            Ok(Some(Found::Count(count))) => *count,
            Ok(None) | Err(_) => {
                self.end = Some(next.as_ref().map(drop).map_err(|&reason| reason));
                0
            }
        };
        self.statistics_mut().solutions = self.most_solutions.min(solutions + new);
        next.map_err(|reason| Stopped { reason, solutions })
    }

    pub(super) fn statistics(&self) -> &Statistics {
        match &self.driver {
            Driver::Serial(dfs) => dfs.watch.statistics,
            #[cfg(feature = "parallel")]
            Driver::Parallel(workers) => workers.statistics,
        }
    }

    fn statistics_mut(&mut self) -> &mut Statistics {
        match &mut self.driver {
            Driver::Serial(dfs) => dfs.watch.statistics,
            #[cfg(feature = "parallel")]
            Driver::Parallel(workers) => workers.statistics,
        }
    }
}

pub(super) fn find(dfs: &mut Dfs<'_>, wants_values: bool) -> Result<Option<Found>, StopReason> {
    if !dfs.advance()? {
        return Ok(None);
    } else if !wants_values && dfs.watch.observer.is_none() {
        return Ok(Some(Found::Count(1)));
    }
    let solution = dfs.solution();
    dfs.watch.tell(|observer| observer.solution(&solution));
    Ok(Some(Found::Solution(solution)))
}
