//! `dwindle convert`

use super::answer::ask_each;
use super::args::{Convert, Form, Output};
use super::reply::{Reply, Status};
use super::session::Session;
use crate::formats::AnyPuzzle;
use crate::sudoku::Variant;

pub(crate) fn run(args: &Convert, session: &Session) {
    let (output, end) = if args.to == Form::Text { (Output::Grid, "\n\n") } else { (Output::Line, "\n") };
    ask_each((&args.input, &args.effort, output), session, |_, puzzle, job| {
        Ok(match written(puzzle, args.to) {
            Some(text) => Reply { is_sure: job.has_only_a_title_unread(), ..Reply::done(text + end) },
            None => Reply::new(Status::Invalid, output.invalid().into())
                .saying(job.about(format_args!("this {} cannot be written in that form", puzzle.kind()))),
        })
    });
}

/// The puzzle in a form that reads back. A line will do for text, and a link for a line.
pub(crate) fn written(puzzle: &AnyPuzzle, form: Form) -> Option<String> {
    match form {
        Form::Text => as_variant(puzzle).and_then(|variant| variant.to_text()).or_else(|| written(puzzle, Form::Line)),
        Form::Line => puzzle.to_line().or_else(|| written(puzzle, Form::Link)),
        Form::Link => as_variant(puzzle).map_or_else(|| puzzle.to_link(), |variant| variant.to_fpuzzles_link()),
    }
}

pub(crate) fn as_variant(puzzle: &AnyPuzzle) -> Option<Variant> {
    match puzzle {
        AnyPuzzle::Sudoku(board) => Some(Variant::new(board.clone())),
        _ => puzzle.downcast_ref().cloned(),
    }
}
