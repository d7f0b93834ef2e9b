//! One search on several threads, which share out its subproblems or the members of its portfolio.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::run::{Found, Held, Run};
use crate::search::{Cancel, Context, Statistics, StopReason};

/// How far the threads may run ahead of whoever takes their solutions.
const BACKLOG: usize = 1024;
/// More would gain nothing, and each costs a copy of the solver and its share of the subproblems.
const MOST_THREADS_A_CORE: usize = 4;

enum Report {
    Found(Found),
    Finished(thread::Result<Result<(), StopReason>>, Statistics),
}

pub(super) struct Workers {
    pool: ThreadPool,
    /// Present once the threads are at work.
    reports: Option<Receiver<Report>>,
    abandoned: Cancel,
    /// The cost of the best solution passed on.
    best_cost: i64,
    stop: Option<StopReason>,
    /// Each thread searches the whole problem, so the first to finish ends the search.
    is_side_by_side: bool,
    is_complete: bool,
}

impl Workers {
    /// The threads for a search, if it calls for several and the system grants them.
    pub(super) fn new(Context { parameters, observers, .. }: &Context<'_>) -> Option<Box<Self>> {
        let asked = parameters.threads?;
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = if asked == 0 { cores } else { asked.min(MOST_THREADS_A_CORE * cores) };
        let follows_steps =
            !observers.is_empty() || parameters.limits.decisions.or(parameters.limits.failures).is_some();
        if threads == 1 || follows_steps {
            return None;
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().ok()?;
        Some(Box::new(Self {
            pool,
            reports: None,
            abandoned: Cancel::new(),
            best_cost: i64::MAX,
            stop: None,
            is_side_by_side: false,
            is_complete: false,
        }))
    }

    fn start(&mut self, run: &mut Run<'_>, wants_values: bool) -> Result<(), StopReason> {
        let threads = self.pool.current_num_threads();
        let stopwatch = run.cx.timer.stopwatch;
        self.is_side_by_side = run.solver.runs_side_by_side(&run.branchers, &run.cx);
        if !self.is_side_by_side {
            run.split(threads, |_| true)?;
        }
        let (sender, reports) = mpsc::sync_channel(BACKLOG);
        self.reports = Some(reports);
        for thread in 0..threads {
            let original = run.solver.clone();
            let mut parameters = run.cx.parameters.clone();
            let branchers = run.branchers.clone();
            if self.is_side_by_side {
                parameters.thread = Some((thread, threads));
                parameters.seed = parameters.seed.wrapping_add(thread as u64);
            }
            let (sender, abandoned) = (sender.clone(), self.abandoned.clone());
            self.pool.spawn(move || {
                // Copied again here, so that no two threads write to the same cache line.
                let mut solver = original.clone();
                solver.parameters = parameters;
                let mut run = Run::new(Held::Borrowed(&mut solver), branchers.clone(), Vec::new(), stopwatch);
                run.cx.timer.abandoned = Some(abandoned);
                let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(&mut run, wants_values, &sender)));
                drop(sender.send(Report::Finished(outcome, std::mem::take(&mut run.cx.statistics))));
            });
        }
        Ok(())
    }

    /// The next finding of any thread. The first call decides whether they report values.
    pub(super) fn find(&mut self, run: &mut Run<'_>, wants_values: bool) -> Result<Option<Found>, StopReason> {
        if self.reports.is_none() {
            self.start(run, wants_values)?;
        }
        for report in self.reports.iter().flatten() {
            match (report, &run.cx.parameters.objective) {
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
                    run.cx.statistics += &statistics;
                    match outcome.unwrap_or_else(|panic| panic::resume_unwind(panic)) {
                        Ok(()) if self.is_side_by_side => {
                            self.is_complete = true;
                            self.abandoned.cancel();
                        }
                        outcome => self.stop = self.stop.or(outcome.err()),
                    }
                }
            }
        }
        match self.stop {
            Some(reason) if !self.is_complete => Err(reason),
            _ => Ok(None),
        }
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

fn work(run: &mut Run<'_>, wants_values: bool, reports: &SyncSender<Report>) -> Result<(), StopReason> {
    // A count is reported at the end, or sooner if it may have reached its limit.
    let batch = run.cx.parameters.limits.solutions.map_or(u64::MAX, |most| most / 256);
    let send = |found| drop(reports.send(Report::Found(found)));
    let mut count = 0;
    loop {
        match run.find(wants_values) {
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
