//! `dwindle canonical`

use super::answer::ask_each;
use super::args::{Canonical, Output};
use super::convert::rewritten;
use super::session::Session;
use crate::grid::PuzzleError;
use crate::sudoku::Board;

pub(crate) fn run(args: &Canonical, session: &Session) {
    ask_each((&args.input, &args.effort, Output::Line), session, |_, puzzle, job| {
        let unfit = || PuzzleError::other("only a classic 9x9 sudoku without pencil marks has a canonical form");
        let form = puzzle.downcast_ref().and_then(Board::canonical).ok_or_else(unfit)?;
        Ok(rewritten(form.to_line() + "\n", job))
    });
}
