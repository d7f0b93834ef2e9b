//! Plain grids, for typing a puzzle in from paper: a line `ROWS COLUMNS`, then blocks of cells.

use super::kinds::{Likeness, PlainGrid};
use super::sheet::Sheet;
use super::{AnyPuzzle, Cause, Kind, Line, ReadError, csv};

/// Whether these lines, from the header on, start with a block that no sudoku has.
pub(super) fn is_no_sudoku(lines: &[Line<'_>]) -> bool {
    let Ok(sheet) = Sheet::new(lines) else { return false };
    let likeliest = likeliest(&sheet, &candidates(&sheet, None));
    likeliest.is_some_and(|(kind, grid)| kind != Kind::Sudoku && (grid.likeness)(&sheet) >= Likeness::Likely)
}

/// Whether these lines, from the header on, are as many as the puzzle has.
pub(super) fn is_complete(lines: &[Line<'_>], wanted: Option<Kind>) -> bool {
    let Ok(sheet) = Sheet::new(lines) else { return false };
    let kinds = candidates(&sheet, wanted);
    match likeliest(&sheet, &kinds) {
        // Another block would make it a jigsaw or a killer.
        Some((Kind::Sudoku, _)) if kinds.len() > 1 => false,
        Some((_, grid)) => sheet.body().len() >= (grid.lines)(sheet.rows()),
        None => sheet.body().len() >= sheet.rows(),
    }
}

/// Reads a grid as the kind that is named, or as the only kind that it can be.
pub(super) fn read(lines: &[Line<'_>], wanted: Option<Kind>) -> Result<AnyPuzzle, ReadError> {
    read_rows(lines, wanted).or_else(|error| {
        // A spreadsheet's empty row is a row of blanks, unless it only parts the blocks.
        let written: Vec<_> = lines.iter().copied().filter(|line| !csv::is_empty(line.text)).collect();
        read_rows(&written, wanted).map_err(|_| error)
    })
}

type Candidate = (Kind, &'static PlainGrid);

fn read_rows(lines: &[Line<'_>], wanted: Option<Kind>) -> Result<AnyPuzzle, ReadError> {
    let sheet = Sheet::new(lines)?;
    let kinds = candidates(&sheet, wanted);
    let fitting = kinds.iter().filter(|(_, grid)| (grid.lines)(sheet.rows()) == sheet.body().len());
    let mut readings: Vec<_> = fitting.filter_map(|&(kind, grid)| Some((kind, read_as(&sheet, grid).ok()?))).collect();
    if readings.len() > 1 {
        return Err(sheet.header().error(Cause::Ambiguous(readings.into_iter().map(|(kind, _)| kind).collect())));
    }
    match (readings.pop(), likeliest(&sheet, &kinds)) {
        (Some((_, puzzle)), _) => Ok(puzzle),
        (None, Some((_, grid))) => read_as(&sheet, grid),
        (None, None) => Err(sheet.header().malformed("this kind of puzzle has no plain grid")),
    }
}

fn read_as(sheet: &Sheet<'_>, grid: &PlainGrid) -> Result<AnyPuzzle, ReadError> {
    let mut sheet = sheet.clone();
    let puzzle = (grid.read)(&mut sheet)?;
    sheet.finish().map(|()| puzzle)
}

/// The kinds that a sheet may be read as.
fn candidates(sheet: &Sheet<'_>, wanted: Option<Kind>) -> Vec<Candidate> {
    let named = sheet.kind().or(wanted);
    let is_candidate = |&(kind, grid): &Candidate| match named {
        Some(Kind::Variant) => kind.is_sudoku(),
        Some(named) => kind == named,
        None => (grid.likeness)(sheet) > Likeness::RuledOut,
    };
    let with_grid = |&kind: &Kind| Some((kind, kind.description().plain_grid.as_ref()?));
    Kind::ALL.iter().filter_map(with_grid).filter(is_candidate).collect()
}

/// The first of the kinds that a sheet looks most like.
fn likeliest(sheet: &Sheet<'_>, kinds: &[Candidate]) -> Option<Candidate> {
    kinds.iter().rev().max_by_key(|(_, grid)| (grid.likeness)(sheet)).copied()
}
