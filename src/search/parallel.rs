//! Searching the parts of a split search on several threads.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::brancher::AnyBrancher;
use super::plan::{Objective, Plan};
use super::run::{Found, find};
use super::{Cancel, Solver, Statistics, StopReason, split};

/// How far the threads may run ahead of whoever takes their solutions.
const BACKLOG: usize = 1024;
const MOST_THREADS: usize = 1024;

/// The threads for a plan, if it calls for several and the system grants them.
pub(super) fn pool_for(plan: &Plan) -> Option<ThreadPool> {
    let threads = match plan.threads? {
        0 => thread::available_parallelism().ok()?.get(),
        threads => threads.min(MOST_THREADS),
    };
    let counts_steps = plan.limits.decisions.or(plan.limits.failures).is_some();
    (threads > 1 && !counts_steps).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())?
}

enum Report {
    Found(Found),
    Finished(thread::Result<Result<(), StopReason>>, Statistics),
}

pub(super) struct Workers<'a> {
    pub(super) statistics: &'a mut Statistics,
    reports: Receiver<Report>,
    abandoned: Cancel,
    /// The objective, and the cost of the best solution passed on.
    best: Option<(Objective, i64)>,
    stop: Option<StopReason>,
    _pool: ThreadPool,
}

impl<'a> Workers<'a> {
    pub(super) fn start(
        pool: ThreadPool,
        solver: &'a mut Solver,
        branchers: &[Box<dyn AnyBrancher>],
        started: Instant,
        wants_values: bool,
    ) -> Self {
        let (threads, abandoned) = (pool.current_num_threads(), Cancel::new());
        let stop = split::split(solver, branchers, started, threads, |_| true).err();
        solver.plan.abandoned = Some(abandoned.clone());
        let (sender, reports) = mpsc::sync_channel(BACKLOG);
        for _ in (0..threads).filter(|_| stop.is_none()) {
            let (original, branchers, sender) = (solver.clone(), branchers.to_vec(), sender.clone());
            pool.spawn(move || {
                // Copied again here, so that no two threads write to the same cache line.
                let mut solver = original.clone();
                solver.prepare(false);
                let work = || work(&mut solver, branchers.clone(), started, wants_values, &sender);
                let outcome = panic::catch_unwind(AssertUnwindSafe(work));
                drop(sender.send(Report::Finished(outcome, solver.statistics)));
            });
        }
        let best = solver.plan.objective.clone().map(|objective| (objective, i64::MAX));
        Self { statistics: &mut solver.statistics, reports, abandoned, best, stop, _pool: pool }
    }

    pub(super) fn find(&mut self) -> Result<Option<Found>, StopReason> {
        while let Ok(report) = self.reports.recv() {
            match report {
                Report::Found(found) if self.is_improvement(&found) => return Ok(Some(found)),
                Report::Found(_) => {}
                Report::Finished(outcome, statistics) => {
                    *self.statistics += &statistics;
                    self.stop = self.stop.or(outcome.unwrap_or_else(|panic| panic::resume_unwind(panic)).err());
                }
            }
        }
        self.stop.map_or(Ok(None), Err)
    }

    /// Two threads can each beat the same bound, and report in either order.
    fn is_improvement(&mut self, found: &Found) -> bool {
        let (Some((objective, best)), Found::Solution(solution)) = (&mut self.best, found) else { return true };
        let cost = objective.cost(solution.value(objective.var));
        cost < std::mem::replace(best, cost.min(*best))
    }
}

impl Drop for Workers<'_> {
    fn drop(&mut self) {
        self.abandoned.cancel();
        for report in &self.reports {
            if let Report::Finished(_, statistics) = report {
                *self.statistics += &statistics;
            }
        }
    }
}

fn work(
    solver: &mut Solver,
    branchers: Vec<Box<dyn AnyBrancher>>,
    started: Instant,
    wants_values: bool,
    reports: &SyncSender<Report>,
) -> Result<(), StopReason> {
    // A count is reported at the end, or sooner if it may have reached its limit.
    let batch = solver.plan.limits.solutions.map_or(u64::MAX, |most| most / 256);
    let send = |found| drop(reports.send(Report::Found(found)));
    let (mut dfs, mut count) = (solver.dfs(branchers, None, started), 0);
    loop {
        match find(&mut dfs, wants_values) {
            Ok(Some(Found::Count(more))) if count < batch => count += more,
            Ok(Some(Found::Count(more))) => send(Found::Count(std::mem::take(&mut count) + more)),
            Ok(Some(solution)) => send(solution),
            end => {
                if count > 0 {
                    send(Found::Count(count));
                }
                return end.map(drop);
            }
        }
    }
}
