//! From text to a [`Program`], in one pass.

mod builtins;
mod declarations;
mod globals;
mod items;
mod solve;
mod values;

use std::io::Read;

use flatzinc::constraints::constraint_item;
use flatzinc::parameters::declarations::par_decl_item;
use flatzinc::solve_items::solve_item;
use flatzinc::variables::declarations::var_decl_item;

use super::program::Program;
use super::{Cause, Error};
use items::Items;

pub(super) fn read(input: impl Read) -> Result<Program, Error> {
    let mut items = Items::new(input);
    let mut program = Program::default();
    let mut has_goal = false;
    while let Some((line, item)) = items.next()? {
        let outcome = if has_goal { Err(Cause::AfterSolve) } else { program.add_item(item, line) };
        has_goal = item.starts_with("solve ");
        outcome.map_err(|cause| items.blame(cause))?;
    }
    if has_goal { Ok(program) } else { Err(Error::NoSolveItem) }
}

impl Program {
    fn add_item(&mut self, item: &str, line: usize) -> Result<(), Cause> {
        // The crate's own errors are slow to build, and tell a user nothing.
        type Silent = ();
        let text = &mut { item };
        let starts_type = |start: &str| match item.split_once("] of ") {
            Some((_, entry_type)) => entry_type.starts_with(start),
            None => item.starts_with(start),
        };
        if item.starts_with("constraint ") {
            self.add_constraint(constraint_item::<Silent>(text).or(Err(Cause::Syntax))?, line)
        } else if item.starts_with("solve ") {
            self.set_goal(solve_item::<Silent>(text).or(Err(Cause::Syntax))?)
        } else if starts_type("var set ") {
            Err(Cause::SetVariable)
        } else if starts_type("var ") {
            self.declare_variable(var_decl_item::<Silent>(text).or(Err(Cause::Syntax))?, line)
        } else {
            self.declare_parameter(par_decl_item::<Silent>(text).or(Err(Cause::Syntax))?)
        }
    }
}
