//! Searching the parts of a split search on several threads.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::brancher::AnyBrancher;
use super::limits::{Cancel, StopReason};
use super::plan::Plan;
use super::solver::Solver;
use super::split;
use super::statistics::Statistics;
use super::walk::{Found, Progress};

/// How far the threads may run ahead of whoever takes their solutions.
const BACKLOG: usize = 1024;
/// More would gain nothing, and each costs a copy of the solver and its share of the parts.
const MOST_THREADS_A_CORE: usize = 4;

/// The threads for a plan, if it calls for several and the system grants them.
pub(super) fn pool_for(plan: &Plan, is_observed: bool) -> Option<ThreadPool> {
    let (asked, cores) = (plan.threads?, thread::available_parallelism().map_or(1, usize::from));
    let threads = if asked == 0 { cores } else { asked.min(MOST_THREADS_A_CORE * cores) };
    let follows_steps = is_observed || plan.limits.decisions.or(plan.limits.failures).is_some();
    (threads > 1 && !follows_steps).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())?
}

enum Report {
    Found(Found),
    Finished(thread::Result<Result<(), StopReason>>, Statistics),
}

pub(super) struct Workers {
    pool: ThreadPool,
    branchers: Vec<Box<dyn AnyBrancher>>,
    started: Instant,
    /// Present once the threads are at work.
    reports: Option<Receiver<Report>>,
    abandoned: Cancel,
    /// The cost of the best solution passed on.
    best_cost: i64,
    stop: Option<StopReason>,
}

impl Workers {
    pub(super) fn new(pool: ThreadPool, branchers: &[Box<dyn AnyBrancher>], started: Instant) -> Box<Self> {
        let (branchers, abandoned) = (branchers.to_vec(), Cancel::new());
        Box::new(Self { pool, branchers, started, reports: None, abandoned, best_cost: i64::MAX, stop: None })
    }

    fn start(&mut self, solver: &mut Solver, wants_values: bool) -> Result<(), StopReason> {
        let (threads, started) = (self.pool.current_num_threads(), self.started);
        split::split(solver, &self.branchers, started, threads, |_| true)?;
        solver.plan.abandoned = Some(self.abandoned.clone());
        let (sender, reports) = mpsc::sync_channel(BACKLOG);
        self.reports = Some(reports);
        for _ in 0..threads {
            let (original, branchers, sender) = (solver.clone(), self.branchers.clone(), sender.clone());
            self.pool.spawn(move || {
                // Copied again here, so that no two threads write to the same cache line.
                let mut solver = original.clone();
                solver.prepare(false);
                let work = || work(&mut solver, branchers.clone(), started, wants_values, &sender);
                let outcome = panic::catch_unwind(AssertUnwindSafe(work));
                drop(sender.send(Report::Finished(outcome, solver.statistics)));
            });
        }
        Ok(())
    }

    /// The next finding of any thread. The first call decides whether they report values.
    pub(super) fn find(&mut self, solver: &mut Solver, wants_values: bool) -> Result<Option<Found>, StopReason> {
        if self.reports.is_none() {
            self.start(solver, wants_values)?;
        }
        for report in self.reports.iter().flatten() {
            match (report, &solver.plan.objective) {
                (Report::Found(Found::Solution(solution)), Some(objective)) => {
                    // Two threads can each beat the same bound, and report in either order.
                    let cost = objective.cost(solution.value(objective.var));
                    if cost < self.best_cost {
                        self.best_cost = cost;
                        return Ok(Some(Found::Solution(solution)));
                    }
                }
                (Report::Found(found), _) => return Ok(Some(found)),
                (Report::Finished(outcome, statistics), _) => {
                    solver.statistics += &statistics;
                    self.stop = self.stop.or(outcome.unwrap_or_else(|panic| panic::resume_unwind(panic)).err());
                }
            }
        }
        self.stop.map_or(Ok(None), Err)
    }

    /// Stops the threads, and waits for their statistics.
    pub(super) fn finish(self, total: &mut Statistics) {
        self.abandoned.cancel();
        for report in self.reports.into_iter().flatten() {
            if let Report::Finished(_, statistics) = report {
                *total += &statistics;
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
    let Progress { mut meter, mut walk } = Progress::new(branchers, started);
    let (mut cx, mut count) = (solver.context(&mut meter, None), 0);
    loop {
        match walk.find(&mut cx, wants_values) {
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
