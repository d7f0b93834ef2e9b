//! The solver that MiniZinc runs.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::Parser;
use dwindle::Cancel;
use dwindle::flatzinc::{self, Error, Runner};
use signal_hook::consts::{SIGINT, SIGTERM};

/// Solves a FlatZinc file. After `fzn-dwindle --install`, run `minizinc --solver dwindle model.mzn`.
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
    /// Ignore the search annotations, and use the default search
    #[arg(short, long)]
    free_search: bool,
    /// Print statistics
    #[arg(short, long)]
    statistics: bool,
    /// Log to standard error
    #[arg(short, long)]
    verbose: bool,
    /// Search on N threads; 0 means one for each core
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
    let outcome = match &arguments.file {
        Some(file) => solve(file, &arguments),
        None => install(arguments.install.flatten().as_deref()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            let file = arguments.file.map(|file| format!("{}: ", file.display())).unwrap_or_default();
            // If even this cannot be written, the exit status must do.
            let _ = writeln!(io::stderr(), "error: {file}{error}");
            ExitCode::from(2)
        }
    }
}

fn solve(file: &Path, arguments: &Arguments) -> Result<(), Error> {
    let mut runner = Runner::new()
        .all_solutions(arguments.all_solutions)
        .intermediate(arguments.intermediate)
        .free_search(arguments.free_search)
        .statistics(arguments.statistics)
        .verbose(arguments.verbose)
        .threads(arguments.parallel.into())
        .seed(arguments.random_seed as u64)
        .cancel(&cancel_on_signals()?);
    if let Some(solutions) = arguments.num_solutions {
        runner = runner.solutions(solutions);
    }
    // MiniZinc takes its own time off the limit, which can leave less than none.
    if arguments.time_limit != 0 {
        runner = runner.time(Duration::from_millis(arguments.time_limit.try_into().unwrap_or(0)));
    }
    if file == "-" {
        runner.run(io::stdin(), io::stdout(), io::stderr())
    } else {
        runner.run(File::open(file)?, io::stdout(), io::stderr())
    }
}

fn cancel_on_signals() -> io::Result<Cancel> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, flag.clone())?;
    }
    Ok(flag.into())
}

fn install(directory: Option<&Path>) -> Result<(), Error> {
    let path = flatzinc::install(&std::env::current_exe()?, directory)?;
    let solver = if directory.is_some() { path.display().to_string() } else { "dwindle".into() };
    Ok(writeln!(io::stdout(), "Wrote {}. Now run: minizinc --solver {solver} model.mzn", path.display())?)
}
