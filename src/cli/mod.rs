//! The `dwindle` command, for any list of kinds.

mod answer;
mod args;
mod book;
mod candidates;
mod canonical;
mod convert;
mod count;
mod draw;
mod explain;
mod generate;
mod hint;
mod input;
mod process;
mod rate;
mod reply;
mod session;
mod solve;

use clap::{CommandFactory, Parser};

use crate::puzzles::Kinds;
use args::{Arguments, Command};
use reply::Reply;
use session::Session;

/// Runs the command for these kinds of puzzle, with the arguments of the process, and ends the process.
///
/// ```no_run
/// use dwindle::puzzles::{Kinds, Masyu};
///
/// dwindle::cli::main(Kinds::new().with::<Masyu>())
/// ```
pub fn main(kinds: Kinds) -> ! {
    args::KINDS.get_or_init(|| kinds);
    let command = Arguments::parse().command;
    let session = Session::start(command.output());
    match command {
        Command::Solve(args) => solve::run(&args, &session),
        Command::Count(args) => count::run(&args, &session),
        Command::Generate(args) => generate::run(&args, &session),
        Command::Explain(args) => explain::run(&args, &session),
        Command::Rate(args) => rate::run(&args, &session),
        Command::Hint(args) => hint::run(&args, &session),
        Command::Candidates(args) => candidates::run(&args, &session),
        Command::Draw(args) => draw::run(&args, &session),
        Command::Convert(args) => convert::run(&args, &session),
        Command::Canonical(args) => canonical::run(&args, &session),
        Command::Book(args) => book::run(&args, &session),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), program_name(), &mut script);
            session.print(vec![Reply::done(String::from_utf8_lossy(&script).into_owned())]);
        }
    }
    session.finish()
}

/// The name that the program was started by.
fn program_name() -> String {
    let path = std::path::PathBuf::from(std::env::args_os().next().unwrap_or_default());
    path.file_stem().map_or("dwindle".into(), |name| name.to_string_lossy().into_owned())
}
