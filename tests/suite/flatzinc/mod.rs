//! FlatZinc: the library, the command, and MiniZinc driving it.

#[cfg(feature = "cli")]
mod command;
mod differential;
#[cfg(feature = "cli")]
mod globals;
mod loading;
mod meaning;
#[cfg(feature = "cli")]
mod minizinc;
#[cfg(feature = "cli")]
mod newest;
mod searching;
mod unbounded;

use std::io::Cursor;

use dwindle::flatzinc::Runner;

/// The output and the log of a run.
fn run(runner: Runner, file: &str) -> (String, String) {
    let (mut output, mut log) = (Vec::new(), Vec::new());
    runner.run(Cursor::new(file.to_owned()), &mut output, &mut log).unwrap_or_else(|error| panic!("{error}\n{file}"));
    (String::from_utf8(output).unwrap(), String::from_utf8(log).unwrap())
}

/// Each solution without its spaces, and whatever follows the last.
fn split(output: &str) -> (Vec<String>, String) {
    let mut blocks: Vec<String> = output.split("----------").map(|block| block.replace([' ', '\n'], "")).collect();
    let status = blocks.pop().unwrap();
    (blocks, status)
}

fn all_solutions(file: &str) -> (Vec<String>, String) {
    split(&run(Runner::new().all_solutions(true), file).0)
}

const COMPLETE: &str = "==========";
const UNSATISFIABLE: &str = "=====UNSATISFIABLE=====";
const UNKNOWN: &str = "=====UNKNOWN=====";
