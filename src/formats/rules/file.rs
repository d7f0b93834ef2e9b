//! A file that holds the rules of a variant, to make puzzles under.

use super::{add_typed, is_typed_rule};
use crate::formats::line::{Kept, is_comment};
use crate::formats::lines::Lines;
use crate::formats::{AnyPuzzle, Encoding, Kind, Reader, Record};
use crate::grid::TextError;
use crate::sudoku::{Board, Shape, Variant};

/// Reads one sudoku in any form, or else typed rules with no grid above them, which then get a blank one of this shape.
///
/// # Errors
/// If the text is too long, has no rules, or has several puzzles. Any other fault is the record's own.
pub fn read_rules(bytes: &[u8], shape: Shape) -> Result<Record, TextError> {
    let mut source = Lines::new(bytes, Encoding::default());
    let mut kept = Kept::default();
    while source.read_block(&mut |line| kept.push(line))? {}
    kept.within_limit()?;
    let lines = Vec::from_iter(kept.iter().filter(|line| !line.text.trim().is_empty() && !is_comment(line.text)));
    let first = *lines.first().ok_or_else(|| TextError::new(1, "there are no rules"))?;
    let is_bare = first.text.trim_start().starts_with(char::is_alphabetic) && is_typed_rule(first.text);
    let mut records = Reader::new(bytes).kind(Kind::of::<Variant>());
    match records.next().filter(|record| record.is_ok() || !is_bare) {
        None => Ok(Record::new(first.number, add_typed(AnyPuzzle::Sudoku(Board::blank(shape)), &lines))),
        Some(mut record) => match records.next() {
            Some(second) if record.is_ok() => second
                .puzzle()
                .and(Err(TextError::new(second.line(), "expected one puzzle's rules, but here is another"))),
            _ => {
                records.unread().iter().for_each(|text| record.leave(text.as_line()));
                Ok(record)
            }
        },
    }
}
