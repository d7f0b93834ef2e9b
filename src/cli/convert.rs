//! `dwindle convert`

use super::answer::ask_each;
use super::args::{Convert, Form, Output};
use super::input::Job;
use super::reply::Reply;
use super::session::Session;
use crate::formats::AnyPuzzle;
use crate::grid::PuzzleError;
use crate::sudoku::Variant;

pub(crate) fn run(args: &Convert, session: &Session) {
    let (output, end) = if args.to == Form::Text { (Output::Grid, "\n\n") } else { (Output::Line, "\n") };
    ask_each((&args.input, &args.effort, output), session, |_, puzzle, job| {
        let kind = puzzle.kind();
        let Some(text) = written(puzzle, args.to) else {
            return Err(PuzzleError::other(format_args!("this {kind} cannot be written in that form")).into());
        };
        let is_link_for_text = args.to == Form::Text && text.starts_with("https://");
        let mut reply = rewritten(text + end, job);
        if is_link_for_text {
            reply = reply.saying(job.about(format_args!("this {kind} can be written only as a link")));
        }
        Ok(reply)
    });
}

/// The reply that is a puzzle in another form. No verdict shows whether doubts matter, so only a title is dropped in
/// silence.
pub(crate) fn rewritten(text: String, job: &Job<'_>) -> Reply {
    Reply { keeps_quiet: job.has_only_a_title_unread() && !job.record.is_kind_assumed(), ..Reply::done(text) }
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
