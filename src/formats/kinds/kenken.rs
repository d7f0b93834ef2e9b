//! KenKen. As a plain grid it is each cage's clue in one of its cells, then the cages.

use super::cells::{cages, is_blank, region_id};
use super::description::{Description, GameId, Likeness, Maker, PlainGrid};
use crate::formats::sheet::Sheet;
use crate::formats::tatham::{Dialect, Id, number, read_blocks, take_digits, take_symbol, unexpected, write_blocks};
use crate::formats::{AnyPuzzle, ReadError};
use crate::grid::{Grid, PuzzleError};
use crate::puzzles::{KenKen, Operation};

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| 2 * rows, likeness, read: read_grid }),
    game_id: Some(GameId { game: "keen", read: read_id }),
    write_line: |puzzle| if let AnyPuzzle::KenKen(puzzle) = puzzle { Some(write_id(puzzle)) } else { None },
    generator: Some(Maker {
        usual_size: 6,
        make: |size, generator, index| KenKen::generate(size, generator, index).map(AnyPuzzle::KenKen),
    }),
    ..Description::NOTHING
};

const OPERATIONS: [(char, Operation); 4] =
    [('a', Operation::Add), ('s', Operation::Subtract), ('m', Operation::Multiply), ('d', Operation::Divide)];

fn likeness(sheet: &Sheet<'_>) -> Likeness {
    Likeness::Marked.when(sheet.first_words().any(|word| matches!(cage_clue(word), Ok(Some((Some(_), _))))))
}

fn read_grid(sheet: &mut Sheet<'_>) -> Result<AnyPuzzle, ReadError> {
    let size = sheet.latin_size()?;
    let (clues, ids) = (sheet.block(cage_clue)?, sheet.block(region_id)?);
    let cage = |cage| match cage? {
        (cells, (Some(operation), target)) => Ok((cells, operation, target)),
        (cells, (None, target)) if Vec::len(&cells) == 1 => Ok((cells, Operation::Add, target)),
        (cells, (None, target)) => Err(PuzzleError::at(cells[0], format!("the cage's clue {target} has no operation"))),
    };
    let cages: Result<Vec<_>, PuzzleError> = cages(&clues, &ids).map(cage).collect();
    cages.and_then(|cages| KenKen::new(size, cages)).map(AnyPuzzle::KenKen).map_err(|error| sheet.locate(0, &error))
}

/// A target, with its operation unless it is bare.
type CageClue = (Option<Operation>, u64);

fn cage_clue(text: &str) -> Result<Option<CageClue>, &'static str> {
    const EXPECTED: &str = "expected a clue such as 7+, 3-, 24* or 2/, or - for a blank";
    if is_blank(text) || text == "0" {
        return Ok(None);
    }
    let (target, sign) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let operation = match sign {
        "" => None,
        "+" => Some(Operation::Add),
        "-" => Some(Operation::Subtract),
        "*" | "x" | "X" | "×" | "·" => Some(Operation::Multiply),
        "/" | "÷" | ":" => Some(Operation::Divide),
        _ => return Err(EXPECTED),
    };
    let target =
        target.parse().map_err(|_| if target.is_empty() { EXPECTED } else { "expected a target below 2^64" })?;
    Ok(Some((operation, target)))
}

/// Cages, then a letter and a target for each.
fn read_id(id: &Id<'_>) -> Result<AnyPuzzle, ReadError> {
    let (line, size) = (id.line, id.latin_size("")?);
    let (blocks, mut text) =
        id.description.split_once(',').ok_or_else(|| line.malformed("the ID ends before the cages' clues"))?;
    let blocks = read_blocks(line, blocks, size, Dialect::Keen)?;
    let mut clues = Vec::new();
    while let Some(symbol) = take_symbol(&mut text) {
        let known = OPERATIONS.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(&symbol));
        let &(_, operation) = known.ok_or_else(|| unexpected(line, symbol, "clues"))?;
        clues.push((operation, number(line, take_digits(&mut text))?));
    }
    let cages: Vec<_> = blocks.regions(&blocks).map(|cage| cage.cells().to_vec()).collect();
    line.expect_count("clues", cages.len(), clues.len())?;
    let cages = cages.into_iter().zip(clues).map(|(cells, (operation, target))| (cells, operation, target));
    KenKen::new(size, cages).map(AnyPuzzle::KenKen).map_err(|error| line.bad_puzzle(error))
}

/// The cages must each be in one piece, as generated ones are.
fn write_id(puzzle: &KenKen) -> String {
    let mut ids = Grid::filled(puzzle.size(), puzzle.size(), 0);
    let mut clues = String::new();
    for (id, (cells, operation, target)) in puzzle.cages().enumerate() {
        cells.iter().for_each(|&cell| ids[cell] = id);
        clues.extend(OPERATIONS.iter().filter(|&&(_, known)| known == operation).map(|(letter, _)| letter));
        clues += &target.to_string();
    }
    format!("{}:{},{clues}", puzzle.size(), write_blocks(&ids))
}
