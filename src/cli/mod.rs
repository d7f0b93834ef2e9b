//! The `dwindle` command: arguments in, answers out. The work is the library's.

mod answer;
mod args;
mod candidates;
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

use args::{Arguments, Command};
use reply::Reply;
use session::Session;

/// Runs the command with the process's arguments, and ends the process.
pub fn main() -> ! {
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
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "dwindle", &mut script);
            session.print(vec![Reply::done(String::from_utf8_lossy(&script).into_owned())]);
        }
    }
    session.finish()
}
