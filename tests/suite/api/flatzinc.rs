//! FlatZinc.

use std::fmt::{Debug, Display};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use dwindle::flatzinc::{Cause, Error, Goal, Instance, Runner, install};
use dwindle::{Cancel, Model, ModelError, Search, Solution, Solver, Var};

variants! { Cause:
    Syntax, Unfinished, AfterSolve, Float, SetVariable, OutOfRange(i128), ForcedOutOfRange, Undeclared(String),
    Redeclared(String), UnknownConstraint { name: String, arity: usize, .. }, Expected(&'static str), ..
}
implements!(Cause => Clone + Debug + Display + Eq + PartialEq + Send + Sync + std::error::Error);

variants! { Error:
    Item { line: usize, item: String, cause: Cause, .. }, NoSolveItem, Model(ModelError), Io(std::io::Error), ..
}
implements!(Error => Debug + Display + From<ModelError> + From<std::io::Error> + Send + Sync + std::error::Error);

variants!(Goal: Satisfy, Minimize(Var), Maximize(Var));
implements!(Goal => Clone + Copy + Debug + Eq + PartialEq + Send + Sync);

implements!(Instance => Clone + Debug + FromStr<Err = Error> + Send + Sync);
methods! { Instance;
    fn read(input: impl Read) -> Result<Instance, Error>;
    fn model(it: &Instance) -> &Model;
    fn goal(it: &Instance) -> Goal;
    fn variable(it: &Instance, name: &str) -> Option<Var>;
    fn array['it](it: &'it Instance, name: &str) -> Option<&'it [Var]>;
    fn variables(it: &Instance) -> Vec<(&str, Var)>;
    fn outputs(it: &Instance) -> Vec<Var>;
    fn annotated_search['a](it: &Instance, solver: &'a mut Solver) -> Search<'a>;
    fn format(it: &Instance, solution: &Solution) -> String;
    fn warnings(it: &Instance) -> impl Iterator<Item = &str>;
}

function! {
    fn install(executable: &Path, directory: Option<&Path>) -> std::io::Result<PathBuf>;
}

implements!(Runner => Clone + Debug + Default + Send + Sync);
methods! { Runner;
    fn new() -> Runner;
    fn all_solutions(it: Runner, all_solutions: bool) -> Runner;
    fn intermediate(it: Runner, intermediate: bool) -> Runner;
    fn solutions(it: Runner, solutions: u64) -> Runner;
    fn free_search(it: Runner, free_search: bool) -> Runner;
    fn statistics(it: Runner, statistics: bool) -> Runner;
    fn verbose(it: Runner, verbose: bool) -> Runner;
    #[cfg(feature = "parallel")]
    fn threads(it: Runner, threads: usize) -> Runner;
    fn seed(it: Runner, seed: u64) -> Runner;
    fn time(it: Runner, time: Duration) -> Runner;
    fn cancel(it: Runner, cancel: &Cancel) -> Runner;
    fn run(
        it: &Runner,
        input: impl Read + Send + 'static,
        output: impl Write + Send,
        log: impl Write,
    ) -> Result<(), Error>;
}
