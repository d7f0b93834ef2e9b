//! Plain grids, for typing a puzzle in from paper: a line `ROWS COLUMNS`, then blocks of cells.

mod kinds;
mod sheet;

pub(super) use kinds::{add_cages, board};
use sheet::{Extra, Header, Sheet};

use super::{AnyPuzzle, Cause, Kind, Line, ReadError, csv};

/// Whether the text is the first line of a plain grid.
pub(super) fn is_header(text: &str) -> bool {
    Header::parse(text).is_some()
}

/// Whether these lines, from the header on, are as many as the puzzle has.
pub(super) fn is_complete(lines: &[Line<'_>], kind: Option<Kind>) -> bool {
    let Ok(sheet) = Sheet::new(lines) else { return false };
    match kind.filter(|&kind| kind != Kind::Variant).unwrap_or_else(|| likeliest(&sheet)) {
        // Another block would make it a jigsaw or a killer.
        Kind::Sudoku if kind.is_none() => false,
        kind => sheet.body().len() >= body_length(kind, sheet.rows()),
    }
}

/// Reads a grid as this kind of puzzle, or as the only kind that it can be.
pub(super) fn read(lines: &[Line<'_>], kind: Option<Kind>) -> Result<AnyPuzzle, ReadError> {
    read_rows(lines, kind).or_else(|error| {
        // A spreadsheet's empty row is a row of blanks, unless it only parts the blocks.
        let written: Vec<_> = lines.iter().copied().filter(|line| !csv::is_empty(line.text)).collect();
        read_rows(&written, kind).map_err(|_| error)
    })
}

fn read_rows(lines: &[Line<'_>], kind: Option<Kind>) -> Result<AnyPuzzle, ReadError> {
    let sheet = Sheet::new(lines)?;
    let kinds = match kind {
        Some(Kind::Variant) => &[Kind::Killer, Kind::Jigsaw],
        Some(kind) => return read_as(sheet, kind),
        None if sheet.is_only_regions() => return read_as(sheet, Kind::StarBattle),
        None => Kind::ALL,
    };
    let fitting =
        kinds.iter().filter(|&&kind| kind != Kind::Variant && body_length(kind, sheet.rows()) == sheet.body().len());
    let mut readings: Vec<_> = fitting.filter_map(|&kind| Some((kind, read_as(sheet.clone(), kind).ok()?))).collect();
    if readings.len() > 1 {
        return Err(sheet.header().error(Cause::Ambiguous(readings.into_iter().map(|(kind, _)| kind).collect())));
    }
    let likeliest = Some(likeliest(&sheet)).filter(|kind| kinds.contains(kind)).unwrap_or(Kind::Jigsaw);
    readings.pop().map_or_else(|| read_as(sheet, likeliest), |(_, puzzle)| Ok(puzzle))
}

fn read_as(mut sheet: Sheet<'_>, kind: Kind) -> Result<AnyPuzzle, ReadError> {
    let is_extra_known = matches!(
        (kind, sheet.extra()),
        (_, None)
            | (Kind::StarBattle, Some(Extra::Stars(_)))
            | (Kind::Binairo, Some(Extra::Unique))
            | (Kind::Futoshiki, Some(Extra::Adjacent))
    );
    if !is_extra_known {
        return Err(sheet
            .header()
            .malformed(format_args!("the first line of a {kind} has something extra after its size")));
    }
    let puzzle = match kind {
        Kind::Sudoku => AnyPuzzle::Sudoku(kinds::sudoku(&mut sheet)?),
        Kind::Killer => AnyPuzzle::Variant(kinds::killer(&mut sheet)?),
        Kind::Jigsaw | Kind::Variant => AnyPuzzle::Variant(kinds::jigsaw(&mut sheet)?),
        Kind::KenKen => AnyPuzzle::KenKen(kinds::kenken(&mut sheet)?),
        Kind::Futoshiki => AnyPuzzle::Futoshiki(kinds::futoshiki(&mut sheet)?),
        Kind::Skyscrapers => AnyPuzzle::Skyscrapers(kinds::skyscrapers(&mut sheet)?),
        Kind::Kakuro => AnyPuzzle::Kakuro(kinds::kakuro(&mut sheet)?),
        Kind::Binairo => AnyPuzzle::Binairo(kinds::binairo(&mut sheet)?),
        Kind::StarBattle => AnyPuzzle::StarBattle(kinds::star_battle(&mut sheet)?),
        Kind::Nonogram => return Err(sheet.header().malformed("a nonogram is read from a .non file or a game ID")),
    };
    sheet.finish().map(|()| puzzle)
}

/// The lines after the header.
fn body_length(kind: Kind, rows: usize) -> usize {
    match kind {
        Kind::Killer | Kind::Jigsaw | Kind::Variant | Kind::KenKen => 2 * rows,
        Kind::Futoshiki => 2 * rows - 1,
        Kind::Skyscrapers => 4 + rows,
        Kind::Sudoku | Kind::Kakuro | Kind::Nonogram | Kind::Binairo | Kind::StarBattle => rows,
    }
}

/// What a grid looks most like. It picks which error to report and when to stop waiting, never what to solve.
fn likeliest(sheet: &Sheet<'_>) -> Kind {
    let (rows, length) = (sheet.rows(), sheet.body().len());
    let first_block = &sheet.body()[..length.min(rows)];
    let words = || first_block.iter().flat_map(|line| line.text.split([' ', '\t', ',', ';']));
    let numbers = || words().filter_map(|word| word.parse::<usize>().ok());
    match sheet.extra() {
        Some(Extra::Stars(_)) => Kind::StarBattle,
        Some(Extra::Unique) => Kind::Binairo,
        Some(Extra::Adjacent) => Kind::Futoshiki,
        None if sheet.body().iter().any(|line| line.text.contains(['<', '>', '^'])) => Kind::Futoshiki,
        None if words().any(|word| matches!(kinds::cage_clue(word), Ok(Some((Some(_), _))))) => Kind::KenKen,
        None if first_block.iter().any(|line| sheet.has_kakuro_sum(line.text)) => Kind::Kakuro,
        None if numbers().any(|number| number == 0)
            && numbers().any(|number| number == 1)
            && numbers().all(|number| number < 2) =>
        {
            Kind::Binairo
        }
        None if numbers().any(|number| number > rows) => Kind::Killer,
        None if length <= rows => Kind::Sudoku,
        // A row of region ids has no blank.
        None if length <= rows + 4 && sheet.body()[rows].text.contains(['-', '.']) => Kind::Skyscrapers,
        None => Kind::Jigsaw,
    }
}
