//! A sudoku on one line, among a hash, a rating, a solution or the other columns of a table with no heading.

use super::context::{Context, List};
use super::form::{Form, Started};
use super::sudoku::{self, leading};
use crate::formats::line::Line;
use crate::formats::record::Body;
use crate::formats::{Cause, csv, harmless};
use crate::grid::{MAX_LATIN_SIDE, without_comment};
use crate::sudoku::text::{self, CLASSIC_CELLS as CELLS, Part, is_blank, spreadsheet_damage};

/// A line that starts with a clean 9x9, as nearly all lines of a large file do.
pub(super) const CLASSIC: Form = Form { recognise: |line, _| leading(line), start: start_classic, interrupts: true };

pub(super) const FORM: Form =
    Form { recognise: |line, context| find(line).or_else(|| next_tiny(line, context)), start, interrupts: true };

/// More cells than any row has, with separators.
pub(super) const SEPARATED: Form = Form {
    recognise: |line, _| {
        let is_long = line.len() > MAX_LATIN_SIDE
            && matches!(text::part(line), Some(Part::Cells(width)) if width > MAX_LATIN_SIDE);
        is_long.then_some(line)
    },
    start: |line, _, context| {
        context.add_to_list(line, sudoku::of_cells(Line { text: &text::plainly(line.text), ..line }));
        None
    },
    interrupts: true,
};

/// What is left of a puzzle in the middle of a list. It keeps its place there.
pub(super) const SCRAP: Form = Form {
    recognise: |line, context| (is_empty_row(line, context) || scrap(line, context).is_some()).then_some(line),
    start: |line, text, context| {
        context.refuse_line(line, Cause::Malformed(scrap(text, context)?));
        None
    },
    interrupts: false,
};

/// Whether a line has a sudoku that no row of a grid could be taken for.
pub(super) fn is_in(line: &str) -> bool {
    text::find_field(line).is_some_and(|field| field.len() >= CELLS)
}

/// The first field that looks like a puzzle, or like a spreadsheet's wreck of one.
pub(super) fn find(line: &str) -> Option<&str> {
    let wreck = line.contains('+').then(|| text::fields(line).find(|field| text::is_scientific(field))).flatten();
    text::find_field(line).into_iter().chain(wreck).min_by_key(|field| field.as_ptr())
}

/// In a list of tiny sudokus, the next line is another, and not a row of a large one.
fn next_tiny<'a>(line: &'a str, context: &Context) -> Option<&'a str> {
    let text = line.trim().split([' ', '\t', ',', ';']).next()?;
    (context.list.is_some_and(|list| list.length == text.len()) && text::could_be_tiny(text)).then_some(text)
}

#[inline]
fn start_classic(line: Line<'_>, puzzle: &str, context: &mut Context) -> Started {
    let Ok(cells) = line.text.as_bytes().try_into() else { return start(line, puzzle, context) };
    context.list = Some(List { length: CELLS, ..List::default() });
    context.records.add(line.number, Body::Classic(cells));
    None
}

fn start(line: Line<'_>, puzzle: &str, context: &mut Context) -> Started {
    let (before, rest) = line.text.split_at(puzzle.as_ptr().addr() - line.text.as_ptr().addr());
    let after = without_comment(&rest[puzzle.len()..]).trim_end_matches(['\t', ' ']);
    let column = if before.is_empty() { 0 } else { csv::fields(before).len().saturating_sub(1) };
    let is_table = column > 0 || after.contains(csv::is_separator);
    let this = List { length: puzzle.len(), column, is_table };
    let last = context.list.unwrap_or(this);
    // A solution is the usual neighbour, and keeps the puzzle's givens.
    let is_solution =
        |other: &str| other.bytes().zip(puzzle.bytes()).all(|(own, given)| own == given || is_blank(given.into()));
    let others = Some(after).filter(|after| after.len() > puzzle.len()).into_iter().flat_map(text::fields);
    let other = others.into_iter().find(|other| other.len() == puzzle.len() && !is_solution(other) && !is_mask(other));
    let fault = if let Some(damage) = spreadsheet_damage(line.text, puzzle) {
        Some(Cause::SpreadsheetDamage(damage))
    } else if other
        .is_some_and(|other| text::is_region_map(other.as_bytes()) || !other.chars().all(text::is_digit_or_blank))
    {
        Some(Cause::UnknownRule("regions".into()))
    } else if column > last.column && last.is_table && !puzzle.contains(is_blank) {
        Some(Cause::Malformed(format!("column {} holds no puzzle", last.column + 1)))
    } else {
        // Seven by seven has no boxes: this is the start of something longer.
        (this.length == 49 && last.length > 49).then_some(Cause::WrongCount {
            what: "cells",
            expected: last.length,
            found: 49,
        })
    };
    context.list = Some(if fault.is_none() { this } else { last });
    if let Some(cause) = fault {
        context.records.fail(line.error(cause));
        return None;
    }
    if other.is_some_and(|other| other.contains(is_blank)) {
        context.records.note_skipped(line);
    }
    context.records.add(line.number, sudoku::of_symbols(Line { text: puzzle, ..line }));
    for remark in [before, after] {
        context.records.doubt_last(harmless::of_remark(line, remark));
    }
    None
}

/// Zeros and ones that say which cells are given.
fn is_mask(field: &str) -> bool {
    field.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

fn is_empty_row(line: &str, context: &Context) -> bool {
    // A row of nothing but tabs may be the first of a grid.
    context.list.is_some_and(|list| list.is_table) && csv::is_empty(line) && !line.trim().is_empty()
}

fn scrap(line: &str, context: &Context) -> Option<String> {
    let (list, text) = (context.list?, without_comment(line).trim());
    match text::part(line) {
        Some(Part::Cells(9)) => None,
        _ if list.is_table && text.contains(csv::is_separator) => {
            let has_digit = text.contains(|symbol: char| symbol.is_ascii_digit());
            has_digit.then(|| format!("column {} holds no puzzle", list.column + 1))
        }
        Some(Part::Cells(width)) if context.is_in_list() && width == text.len() => {
            let is_scrap =
                !context.is_next_number(text) && !text::is_date_or_time(text) && ![4, 6, 16, 25].contains(&width);
            is_scrap.then(|| format!("these {width} characters are too few for a puzzle"))
        }
        _ => None,
    }
}
