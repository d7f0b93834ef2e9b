//! A line that is all comment.

use super::context::Context;
use super::form::{Form, Started};
use crate::formats::line::{Line, is_comment};
use crate::formats::strings;
use crate::sudoku::text::find_field;

pub(super) const FORM: Form =
    Form { recognise: |line, _| Some(line.trim()).filter(|text| is_comment(text)), start, interrupts: false };

pub(super) fn start(line: Line<'_>, text: &str, context: &mut Context) -> Started {
    // `#12` may number a puzzle as well as hide one.
    let is_numbered = text.strip_prefix('#').is_some_and(|rest| rest.starts_with(|digit: char| digit.is_ascii_digit()));
    if is_numbered && (text.len() > 81 && find_field(text).is_some() || strings::after_label(text).is_some()) {
        context.records.note_skipped(line);
    }
    None
}
