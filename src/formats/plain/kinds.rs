//! The blocks of each kind of plain grid, and what their cells hold.

use std::hash::Hash;

use super::sheet::{Extra, Sheet};
use crate::formats::ReadError;
use crate::grid::{Cell, Grid, PuzzleError, Side};
use crate::puzzles::{Binairo, Futoshiki, Kakuro, KakuroCell, KenKen, Operation, Skyscrapers, StarBattle};
use crate::sudoku::{Board, Rule, Shape, Variant};

pub(super) fn sudoku(sheet: &mut Sheet<'_>) -> Result<Board, ReadError> {
    let shape = usual_shape(sheet)?;
    board(shape, &sheet.block(positive)?).map_err(|error| sheet.locate(0, &error))
}

pub(super) fn jigsaw(sheet: &mut Sheet<'_>) -> Result<Variant, ReadError> {
    let size = sheet.latin_size()?;
    let shape = Shape::new(1, size).map_err(|error| sheet.header().bad_puzzle(error))?;
    let mut variant = Variant::new(board(shape, &sheet.block(positive)?).map_err(|error| sheet.locate(0, &error))?);
    variant.set_regions(&sheet.block(region_id)?).map_err(|error| sheet.locate(size, &error))?;
    Ok(variant)
}

pub(super) fn killer(sheet: &mut Sheet<'_>) -> Result<Variant, ReadError> {
    let mut variant = Variant::new(Board::blank(usual_shape(sheet)?));
    let (sums, ids) = (sheet.block(positive)?, sheet.block(region_id)?);
    add_cages(&mut variant, &sums, &ids).map_err(|error| sheet.locate(0, &error))?;
    Ok(variant)
}

pub(super) fn kenken(sheet: &mut Sheet<'_>) -> Result<KenKen, ReadError> {
    let size = sheet.latin_size()?;
    let (clues, ids) = (sheet.block(cage_clue)?, sheet.block(region_id)?);
    let cage = |cage| match cage? {
        (cells, (Some(operation), target)) => Ok((cells, operation, target)),
        (cells, (None, target)) if Vec::len(&cells) == 1 => Ok((cells, Operation::Add, target)),
        (cells, (None, target)) => Err(PuzzleError::at(cells[0], format!("the cage's clue {target} has no operation"))),
    };
    let cages: Result<Vec<_>, PuzzleError> = cages(&clues, &ids).map(cage).collect();
    cages.and_then(|cages| KenKen::new(size, cages)).map_err(|error| sheet.locate(0, &error))
}

pub(super) fn skyscrapers(sheet: &mut Sheet<'_>) -> Result<Skyscrapers, ReadError> {
    let size = sheet.latin_size()?;
    let mut views = Vec::new();
    for side in Side::ALL {
        let (line, clues) = sheet.row(positive)?;
        views.extend((0..).zip(clues).filter_map(|(index, seen)| Some((side, index, seen? as usize))));
        // Trying each side's clues as they come puts an error on their own line.
        Skyscrapers::new(Grid::filled(size, size, None), views.clone()).map_err(|error| line.bad_puzzle(error))?;
    }
    Skyscrapers::new(sheet.block(positive)?, views).map_err(|error| sheet.locate(Side::ALL.len(), &error))
}

/// Rows of cells with signs among them, and between each two a row of the signs that point up and down.
pub(super) fn futoshiki(sheet: &mut Sheet<'_>) -> Result<Futoshiki, ReadError> {
    let size = sheet.latin_size()?;
    let is_adjacent = sheet.extra() == Some(Extra::Adjacent);
    let (mut givens, mut signs) = (Grid::filled(size, size, None), Vec::new());
    for row in 0..size {
        // Each sign's line and symbol, and the cells before and after it.
        let mut found = Vec::new();
        if row > 0 {
            let (line, symbols) = sheet.row(vertical_sign)?;
            let place = |(column, symbol): (usize, Option<char>)| {
                Some((line, symbol?, Cell::new(row - 1, column), Cell::new(row, column)))
            };
            found.extend(symbols.into_iter().enumerate().filter_map(place));
        }
        let line = sheet.line()?;
        let mut cells = Vec::new();
        for piece in line.text.split_inclusive(['<', '>', '|']) {
            let (words, before) = (piece.trim_end_matches(['<', '>', '|']), cells.len());
            cells.extend(words.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()));
            if let Some(symbol) = piece[words.len()..].chars().next() {
                if cells.len() == before || cells.len() == size {
                    return Err(line.malformed(format_args!("a {symbol} is not between two cells")));
                }
                found.push((line, symbol, Cell::new(row, cells.len() - 1), Cell::new(row, cells.len())));
            }
        }
        for (column, given) in sheet.parse_row(line, cells, positive)?.into_iter().enumerate() {
            givens[(row, column)] = given;
        }
        givens.check_range(1..=size as i32).map_err(|error| line.bad_puzzle(error))?;
        for (line, symbol, before, after) in found {
            if is_adjacent != (symbol == '|') {
                return Err(
                    line.malformed("a puzzle has bars if its first line ends in \"adjacent\", and < > ^ v if not")
                );
            }
            signs.push(if matches!(symbol, '<' | '^') { (before, after) } else { (after, before) });
        }
    }
    let puzzle = if is_adjacent { Futoshiki::adjacent(givens, signs) } else { Futoshiki::new(givens, signs) };
    puzzle.map_err(|error| sheet.header().bad_puzzle(error))
}

pub(super) fn kakuro(sheet: &mut Sheet<'_>) -> Result<Kakuro, ReadError> {
    let layout = sheet.block(kakuro_cell)?;
    if !layout.values().any(|cell| matches!(cell, KakuroCell::Sums { .. })) {
        return Err(sheet.header().bad_puzzle("the kakuro has no sums"));
    }
    Kakuro::new(layout).map_err(|error| sheet.locate(0, &error))
}

pub(super) fn binairo(sheet: &mut Sheet<'_>) -> Result<Binairo, ReadError> {
    let puzzle = Binairo::new(sheet.block(number)?).map_err(|error| sheet.locate(0, &error))?;
    Ok(if sheet.extra() == Some(Extra::Unique) { puzzle.with_unique_lines() } else { puzzle })
}

pub(super) fn star_battle(sheet: &mut Sheet<'_>) -> Result<StarBattle, ReadError> {
    let Some(Extra::Stars(stars)) = sheet.extra() else {
        return Err(sheet.header().malformed("a star battle's first line needs a third number: the stars in each row"));
    };
    StarBattle::new(&sheet.block(region_id)?, stars).map_err(|error| sheet.locate(0, &error))
}

/// A sudoku with these givens.
pub(in crate::formats) fn board(shape: Shape, givens: &Grid<Option<i32>>) -> Result<Board, PuzzleError> {
    givens.check_range(1..=shape.size() as i32)?;
    Board::from_values(shape, givens.values().map(|given| given.unwrap_or(0)))
        .map_err(|error| PuzzleError::Other(error.to_string()))
}

/// Adds killer cages, each of which has its sum in one of its cells.
pub(in crate::formats) fn add_cages<Id: Eq + Hash>(
    variant: &mut Variant,
    sums: &Grid<Option<i32>>,
    ids: &Grid<Id>,
) -> Result<(), PuzzleError> {
    cages(sums, ids)
        .try_for_each(|cage| cage.and_then(|(cells, sum)| variant.add(Rule::Cage { cells, sum: Some(sum) })))
}

/// Each cage's cells, and the one clue among them.
fn cages<T: Copy, Id: Eq + Hash>(
    clues: &Grid<Option<T>>,
    ids: &Grid<Id>,
) -> impl Iterator<Item = Result<(Vec<Cell>, T), PuzzleError>> {
    clues.regions(ids).map(|cage| {
        let mut found = cage.cells().iter().filter_map(|&cell| Some((cell, clues[cell]?)));
        match (found.next(), found.next()) {
            (Some((_, clue)), None) => Ok((cage.cells().to_vec(), clue)),
            (Some((first, _)), Some((second, _))) => Err(PuzzleError::TwoClues(first, second)),
            (None, _) => Err(PuzzleError::MissingClue(cage.cells()[0])),
        }
    })
}

fn usual_shape(sheet: &Sheet<'_>) -> Result<Shape, ReadError> {
    Shape::of_size(sheet.latin_size()?).map_err(|error| sheet.header().bad_puzzle(error))
}

fn is_blank(text: &str) -> bool {
    matches!(text, "" | "-" | "." | "_" | "–" | "—" | "·")
}

fn number(text: &str) -> Result<Option<i32>, &'static str> {
    match text.parse() {
        Ok(number @ 0..) => Ok(Some(number)),
        _ if is_blank(text) => Ok(None),
        _ => Err("a number, or - for a blank"),
    }
}

/// Where values start at 1, a 0 is one more way to write a blank.
fn positive(text: &str) -> Result<Option<i32>, &'static str> {
    Ok(number(text)?.filter(|&number| number != 0))
}

fn region_id(text: &str) -> Result<&str, &'static str> {
    if is_blank(text) { Err("the name of its region") } else { Ok(text) }
}

/// A target, with its operation unless it is bare.
type CageClue = (Option<Operation>, u64);

pub(super) fn cage_clue(text: &str) -> Result<Option<CageClue>, &'static str> {
    const EXPECTED: &str = "a clue such as 7+, 3-, 24* or 2/, or - for a blank";
    if is_blank(text) || text == "0" {
        return Ok(None);
    }
    let (target, sign) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let operation = match sign {
        "" => None,
        "+" => Some(Operation::Add),
        "-" | "−" | "–" | "—" => Some(Operation::Subtract),
        "*" | "x" | "X" | "×" | "·" => Some(Operation::Multiply),
        "/" | "÷" | ":" => Some(Operation::Divide),
        _ => return Err(EXPECTED),
    };
    let target = target.parse().map_err(|_| if target.is_empty() { EXPECTED } else { "a target below 2^64" })?;
    Ok(Some((operation, target)))
}

fn vertical_sign(text: &str) -> Result<Option<char>, &'static str> {
    match text {
        "^" | "∧" => Ok(Some('^')),
        "v" | "V" | "∨" => Ok(Some('v')),
        "|" => Ok(Some('|')),
        _ if is_blank(text) => Ok(None),
        _ => Err("a sign between two rows (^ or v), or - for none"),
    }
}

fn kakuro_cell(text: &str) -> Result<KakuroCell, &'static str> {
    let cell = match text.split_once([',', '\\']) {
        Some((down, across)) => {
            positive(down).and_then(|down| Ok(KakuroCell::Sums { down, across: positive(across)? }))
        }
        None => number(text).map(|number| match number {
            None => KakuroCell::Black,
            Some(0) => KakuroCell::White,
            Some(digit) => KakuroCell::Given(digit),
        }),
    };
    cell.map_err(|_| "0 for a white cell, - for a black one, or DOWN,ACROSS")
}
