//! The solver that MiniZinc runs.

#[path = "../cli/process.rs"]
mod process;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use clap::Parser;
use dwindle::flatzinc::{self, Error, Runner};
use dwindle::{Cancel, Stopwatch};
use signal_hook::consts::{SIGABRT, SIGINT, SIGTERM};

const FAILURE: u8 = 2;

/// Solves a FlatZinc file. After `fzn-dwindle --install`, run `minizinc --solver dwindle model.mzn`.
///
/// The exit status is 2 after an error. If the output is blocked when a time limit or a signal stops the run, the command
/// gives up a second later, with status 2, or 128 plus the signal's number.
#[derive(Parser)]
#[command(name = "fzn-dwindle", version, arg_required_else_help = true, args_override_self = true)]
struct Arguments {
    /// The FlatZinc file, or - for standard input
    #[arg(required_unless_present = "install")]
    file: Option<PathBuf>,
    /// Print every solution, or every improving one
    #[arg(short, long)]
    all_solutions: bool,
    /// Stop after N solutions; 0 means all
    #[arg(short, long, value_name = "N")]
    num_solutions: Option<u64>,
    /// When optimising, print every improving solution
    #[arg(short, long)]
    intermediate: bool,
    /// Let the default search take turns with the search annotation
    #[arg(short, long)]
    free_search: bool,
    /// Learn from every failure (on), from none (off), or for as much of the time as that pays (auto)
    #[arg(long, value_name = "WHEN", default_value = "auto", value_parser = ["auto", "on", "off"])]
    learning: String,
    /// Print statistics
    #[arg(short, long)]
    statistics: bool,
    /// Log to standard error
    #[arg(short, long)]
    verbose: bool,
    /// Search on N threads, so that solutions come in no fixed order; 0 means one for each core
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    parallel: u16,
    /// Seed the random choices
    #[arg(short, long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    random_seed: i128,
    /// Stop after this many milliseconds; 0 means never
    #[arg(short, long, value_name = "MS", default_value_t = 0, allow_negative_numbers = true)]
    time_limit: i64,
    /// Register the solver with MiniZinc: for this user, or in DIR
    #[arg(long, value_name = "DIR", exclusive = true)]
    install: Option<Option<PathBuf>>,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let output = Arc::new(Output::default());
    let outcome = match &arguments.file {
        Some(file) => solve(file, &arguments, &output),
        None => install(arguments.install.flatten().as_deref()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            let place = match arguments.file {
                _ if output.has_failed.load(Relaxed) => "cannot write the answers: ".into(),
                Some(file) => format!("{}: ", file.display()),
                None => String::new(),
            };
            // If even this cannot be written, the exit status must do.
            let _ = writeln!(io::stderr(), "error: {}", dwindle::grid::printable(&format!("{place}{error}")));
            ExitCode::from(FAILURE)
        }
    }
}

fn solve(file: &Path, arguments: &Arguments, output: &Arc<Output>) -> Result<(), Error> {
    // MiniZinc takes its own time off the limit, which can leave less than none.
    let time = (arguments.time_limit != 0).then(|| Duration::from_millis(arguments.time_limit.try_into().unwrap_or(0)));
    let mut runner = Runner::new()
        .all_solutions(arguments.all_solutions)
        .intermediate(arguments.intermediate)
        .free_search(arguments.free_search)
        .statistics(arguments.statistics)
        .verbose(arguments.verbose)
        .threads(arguments.parallel.into())
        .seed(arguments.random_seed as u64)
        .cancel(&watch(time, Arc::clone(output))?);
    if arguments.learning != "auto" {
        runner = runner.learning(arguments.learning == "on");
    }
    if let Some(solutions) = arguments.num_solutions {
        runner = runner.solutions(solutions);
    }
    if let Some(time) = time {
        runner = runner.time(time);
    }
    // An allocation that fails says so and aborts. That is an error like any other, and no crash.
    signal_hook::flag::register_conditional_shutdown(SIGABRT, FAILURE.into(), Arc::new(AtomicBool::new(true)))?;
    if file == "-" {
        runner.run(io::stdin(), &**output, Log)
    } else {
        runner.run(Input { path: file.into(), file: None }, &**output, Log)
    }
}

/// A file that is opened by its first read, and so within the time limit. Opening a named pipe can block for ever.
struct Input {
    path: PathBuf,
    file: Option<File>,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file.read(buffer),
            None => self.file.insert(File::open(&self.path)?).read(buffer),
        }
    }
}

/// A handle that a signal cancels. If the run does not end then, or waits on a full pipe past its time, it is ended.
fn watch(time: Option<Duration>, output: Arc<Output>) -> io::Result<Cancel> {
    let (cancelled, received) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&cancelled))?;
        signal_hook::flag::register_usize(signal, Arc::clone(&received), signal as usize)?;
    }
    let (started, last_seen) = (Stopwatch::start(), AtomicUsize::new(0));
    process::end_when(move || {
        let steps = output.steps.load(Relaxed);
        let is_blocked = last_seen.swap(steps, Relaxed) == steps && steps % 2 == 1;
        match received.load(Relaxed) {
            0 => (is_blocked && time.is_some_and(|time| started.elapsed() > time)).then_some(FAILURE),
            // As a shell reports a command that a signal ended.
            signal => Some(128 + signal as u8),
        }
    })?;
    Ok(cancelled.into())
}

/// Standard output, and how writing to it goes.
#[derive(Default)]
struct Output {
    /// One more at the start of each write and at its end, so it is odd during one.
    steps: AtomicUsize,
    has_failed: AtomicBool,
}

impl Output {
    fn watched<T>(&self, write: impl FnOnce(&mut io::Stdout) -> io::Result<T>) -> io::Result<T> {
        self.steps.fetch_add(1, Relaxed);
        let outcome = write(&mut io::stdout());
        self.steps.fetch_add(1, Relaxed);
        outcome.inspect_err(|_| self.has_failed.store(true, Relaxed))
    }
}

impl Write for &Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.watched(|out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.watched(Write::flush)
    }
}

/// Standard error, for warnings that quote the file.
struct Log;

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stderr()
            .write_all(dwindle::grid::printable(&String::from_utf8_lossy(bytes)).as_bytes())
            .map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn install(directory: Option<&Path>) -> Result<(), Error> {
    let path = flatzinc::install(&std::env::current_exe()?, directory)?;
    let solver = if directory.is_some() { path.display().to_string() } else { "dwindle".into() };
    Ok(writeln!(io::stdout(), "Wrote {}. Now run: minizinc --solver {solver} model.mzn", path.display())?)
}
