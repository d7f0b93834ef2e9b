//! Solving a file as MiniZinc expects of a solver.

use std::io::{self, Read, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::printer::Printer;
use super::unbounded::{CutOff, Verdict};
use super::{Error, Goal, Instance};
use crate::{Cancel, Limits, Options, Solution, Solver, Stopped, Stopwatch};

/// How often the time and the cancel handle are looked at while a file loads.
const POLL: Duration = Duration::from_millis(20);

/// What `fzn-dwindle` does: MiniZinc's standard flags, output format and status lines.
///
/// ```
/// use dwindle::flatzinc::Runner;
///
/// let file = "var 1..2: x :: output_var; solve :: int_search([x], input_order, indomain_max) satisfy;";
/// let mut output = Vec::new();
/// Runner::new().all_solutions(true).run(file.as_bytes(), &mut output, std::io::stderr())?;
/// assert_eq!(output, b"x = 2;\n----------\nx = 1;\n----------\n==========\n");
/// # Ok::<(), dwindle::flatzinc::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Runner {
    all_solutions: bool,
    intermediate: bool,
    solutions: Option<u64>,
    free_search: bool,
    learning: Option<bool>,
    statistics: bool,
    verbose: bool,
    #[cfg(feature = "parallel")]
    threads: Option<usize>,
    seed: u64,
    time: Option<Duration>,
    cancel: Cancel,
}

/// How a search ended.
struct Outcome {
    last: Option<Solution>,
    found: u64,
    is_complete: bool,
    /// When optimising: what no solution can beat.
    bound: Option<i64>,
}

impl Runner {
    /// Prints one solution, or the best, by the annotated search.
    pub fn new() -> Self {
        Self::default()
    }

    /// `-a`: prints every solution, or every improving one.
    pub fn all_solutions(self, all_solutions: bool) -> Self {
        Self { all_solutions, ..self }
    }

    /// `-i`: when optimising, prints every improving solution.
    pub fn intermediate(self, intermediate: bool) -> Self {
        Self { intermediate, ..self }
    }

    /// `-n`: prints solutions, or improving ones, up to this many. 0 means all.
    pub fn solutions(self, solutions: u64) -> Self {
        Self { solutions: Some(solutions), ..self }
    }

    /// `-f`: lets the solver's own heuristics take turns with the search annotations.
    pub fn free_search(self, free_search: bool) -> Self {
        Self { free_search, ..self }
    }

    /// `--learning`: has all of the search [learn](crate::Options::learning), or none of it.
    pub fn learning(self, learning: bool) -> Self {
        Self { learning: Some(learning), ..self }
    }

    /// `-s`: prints statistics after the answer.
    pub fn statistics(self, statistics: bool) -> Self {
        Self { statistics, ..self }
    }

    /// `-v`: logs the size of the model and the cost of the search.
    pub fn verbose(self, verbose: bool) -> Self {
        Self { verbose, ..self }
    }

    /// `-p`: searches on this many threads; 0 means one for each core.
    #[cfg(feature = "parallel")]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// `-r`: seeds the random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// `-t`: stops after this long, reading included.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops when this handle is cancelled, as a time limit would.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    /// Reads a file, solves it, and writes the answer to `output` and any warnings to `log`.
    ///
    /// The file is read and compiled on a thread of its own. If the run is stopped before that is
    /// done, the thread is left to finish by itself.
    ///
    /// # Errors
    /// If the file is refused, or reading or writing fails.
    pub fn run(
        &self,
        input: impl Read + Send + 'static,
        mut output: impl Write + Send,
        mut log: impl Write,
    ) -> Result<(), Error> {
        let started = Stopwatch::start();
        let Some((instance, mut solver)) = self.load(input, started)? else {
            return Ok(writeln!(output, "{}", status(false, false))?);
        };
        let (model, loading) = (instance.model(), started.elapsed());
        instance.program.warnings.iter().try_for_each(|warning| writeln!(log, "warning: {warning}"))?;
        if self.verbose {
            let (variables, constraints) = (model.variables().len(), model.constraints().len());
            writeln!(log, "variables {variables}, constraints {constraints}, loaded in {loading:.1?}")?;
        }
        Printer::during(output, |printer| {
            let Outcome { last, found, mut is_complete, bound } =
                self.solve(&instance, &mut solver, started, printer)?;
            if is_complete && let Some(cut_off) = &instance.cut_off {
                let verdict = objective(&instance, last.as_ref()).map_or(Verdict::Solutions(found), Verdict::Optimum);
                if let Some(doubt) = self.doubt(cut_off, verdict, &solver, started)? {
                    writeln!(log, "warning: there is no final status, since {doubt}")?;
                    is_complete = false;
                }
            }
            if is_complete || last.is_none() {
                printer.print(&format!("{}\n", status(is_complete, last.is_some())))?;
            }
            if self.statistics {
                // Like a status, a bound may not hold beyond the values that were searched.
                let bound = bound.filter(|_| is_complete || instance.cut_off.is_none());
                printer.print(&statistics(&instance, &solver, last.as_ref(), bound, loading))?;
            }
            Ok(())
        })?;
        if self.verbose {
            writeln!(log, "{}", solver.statistics())?;
        }
        // Freeing a large model takes seconds, which a time limit does not leave.
        thread::Builder::new().spawn(move || drop((instance, solver)))?;
        Ok(())
    }

    /// `None` if the run is stopped first.
    fn load(&self, input: impl Read + Send + 'static, started: Stopwatch) -> Result<Option<(Instance, Solver)>, Error> {
        let options = self.learning.map_or(Options::new(), |learning| Options::new().learning(learning));
        self.unless_stopped(started, move || {
            let instance = Instance::read(input)?;
            let solver = Solver::with_options(instance.model(), options)?;
            Ok((instance, solver))
        })
    }

    /// Why the verdict of a complete search may not hold beyond 32 bits, unless it is shown to.
    fn doubt(
        &self,
        cut_off: &Arc<CutOff>,
        verdict: Verdict,
        solver: &Solver,
        started: Stopwatch,
    ) -> Result<Option<String>, Error> {
        // No search settles every such question, so the check gets effort in proportion to the search.
        let limits = self.limits(started).failures(10 * solver.statistics().failures() + 10_000);
        let checked = Arc::clone(cut_off);
        let doubt = self.unless_stopped(started, move || Ok(checked.doubt(verdict, limits)?))?;
        Ok(doubt.unwrap_or_else(|| Some(cut_off.warning.clone())))
    }

    /// Does work that looks at no limit, and may block for ever, on a thread that can be left behind.
    fn unless_stopped<T: Send + 'static>(
        &self,
        started: Stopwatch,
        work: impl FnOnce() -> Result<T, Error> + Send + 'static,
    ) -> Result<Option<T>, Error> {
        let (sender, receiver) = mpsc::channel();
        let worker = thread::Builder::new().spawn(move || drop(sender.send(work())))?;
        loop {
            match receiver.recv_timeout(POLL) {
                Ok(done) => return done.map(Some),
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(worker.join().expect_err("only a panic keeps it from answering"))
                }
                Err(_) if self.cancel.is_cancelled() || self.time.is_some_and(|time| started.elapsed() >= time) => {
                    return Ok(None);
                }
                Err(_) => {}
            }
        }
    }

    /// The cancel handle, and the time that is left.
    fn limits(&self, started: Stopwatch) -> Limits {
        let limits = self.time.map_or(Limits::new(), |time| Limits::new().time(time));
        limits.after(started.elapsed()).cancel(&self.cancel)
    }

    fn solve(
        &self,
        instance: &Instance,
        solver: &mut Solver,
        started: Stopwatch,
        printer: &Printer<impl Write + Send>,
    ) -> io::Result<Outcome> {
        let is_satisfaction = instance.goal() == Goal::Satisfy;
        let usual = if is_satisfaction && !self.all_solutions { 1 } else { 0 };
        let most = self.solutions.unwrap_or(usual);
        let limits = self.limits(started).solutions(if most == 0 { u64::MAX } else { most });

        let search = if self.free_search { instance.free_search(solver) } else { instance.annotated_search(solver) };
        #[cfg(feature = "parallel")]
        let search = search.threads(self.threads.unwrap_or(1));
        let search = search.seed(self.seed).limit(limits);
        let shows_each = is_satisfaction || self.all_solutions || self.intermediate || self.solutions.is_some();
        let mut improvements = match instance.goal() {
            // One solution cannot repeat, and the default search is best when free to choose.
            Goal::Satisfy if most == 1 => return report(search.solutions(), shows_each, instance, printer),
            Goal::Satisfy => {
                return report(search.distinct_on(instance.outputs()).solutions(), shows_each, instance, printer);
            }
            Goal::Minimize(objective) => search.minimize(objective),
            Goal::Maximize(objective) => search.maximize(objective),
        };
        let outcome = report(improvements.by_ref(), shows_each, instance, printer)?;
        Ok(Outcome { bound: improvements.bound(), ..outcome })
    }
}

/// Prints each solution, or else only the last.
fn report(
    solutions: impl Iterator<Item = Result<Solution, Stopped>>,
    shows_each: bool,
    instance: &Instance,
    printer: &Printer<impl Write + Send>,
) -> io::Result<Outcome> {
    let mut text = String::new();
    let mut show = |solution: &Solution| {
        text.clear();
        instance.template.fill(solution, &mut text);
        text.push_str("----------\n");
        printer.print(&text)
    };
    let mut outcome = Outcome { last: None, found: 0, is_complete: true, bound: None };
    for found in solutions {
        outcome.found += u64::from(found.is_ok());
        match found {
            Ok(solution) if shows_each => show(outcome.last.insert(solution))?,
            Ok(solution) => outcome.last = Some(solution),
            Err(_) => outcome.is_complete = false,
        }
    }
    if let Some(last) = &outcome.last
        && !shows_each
    {
        show(last)?;
    }
    Ok(outcome)
}

fn status(is_complete: bool, has_solution: bool) -> &'static str {
    match (is_complete, has_solution) {
        (true, true) => "==========",
        (true, false) => "=====UNSATISFIABLE=====",
        (false, _) => "=====UNKNOWN=====",
    }
}

fn objective(instance: &Instance, last: Option<&Solution>) -> Option<i32> {
    match instance.goal() {
        Goal::Minimize(objective) | Goal::Maximize(objective) => Some(last?.value(objective)),
        Goal::Satisfy => None,
    }
}

fn statistics(
    instance: &Instance,
    solver: &Solver,
    last: Option<&Solution>,
    bound: Option<i64>,
    loading: Duration,
) -> String {
    let (model, cost) = (instance.model(), solver.statistics());
    let seconds = |time: Duration| format!("{:.6}", time.as_secs_f64());
    let mut figures = vec![
        ("initTime", seconds(loading)),
        ("solveTime", seconds(cost.time())),
        ("solutions", cost.solutions().to_string()),
        ("variables", model.variables().len().to_string()),
        ("constraints", model.constraints().len().to_string()),
        ("propagations", cost.propagations().to_string()),
        ("nodes", cost.nodes().to_string()),
        ("failures", cost.failures().to_string()),
        ("restarts", cost.restarts().to_string()),
        ("nogoods", cost.nogoods().to_string()),
        ("backjumps", cost.backjumps().to_string()),
        ("peakDepth", cost.depth().to_string()),
    ];
    figures.extend(objective(instance, last).map(|best| ("objective", best.to_string())));
    figures.extend(bound.map(|bound| ("objectiveBound", bound.to_string())));
    let lines = figures.iter().map(|(name, figure)| format!("%%%mzn-stat: {name}={figure}\n"));
    lines.chain(["%%%mzn-stat-end\n".into()]).collect()
}
