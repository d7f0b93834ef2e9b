//! `dwindle canonical`

use super::answer::ask_each;
use super::args::{Canonical, Output};
use super::reply::{Reply, Status};
use super::session::Session;
use crate::sudoku::Board;

pub(crate) fn run(args: &Canonical, session: &Session) {
    ask_each((&args.input, &args.effort, Output::Line), session, |_, puzzle, job| {
        Ok(match puzzle.downcast_ref().and_then(Board::canonical) {
            Some(form) => Reply { is_sure: job.has_only_a_title_unread(), ..Reply::done(form.to_line() + "\n") },
            None => Reply::new(Status::Invalid, Output::Line.invalid().into())
                .saying(job.about("only a classic 9x9 sudoku without pencil marks has a canonical form")),
        })
    });
}
