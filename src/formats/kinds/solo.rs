//! What the kinds of sudoku share: Solo's game IDs, and boards and cages made from grids.

use std::hash::Hash;

use super::cells::cages;
use super::description::GameId;
use crate::formats::sheet::Sheet;
use crate::formats::tatham::{Dialect, Id, read_blocks, read_numbers};
use crate::formats::{AnyPuzzle, ReadError};
use crate::grid::{Grid, MAX_LATIN_SIDE, PuzzleError};
use crate::sudoku::{Board, Rule, Shape, Variant};

pub(super) const GAME_ID: Option<GameId> = Some(GameId { game: "solo", read: read_id });

/// Givens; then regions, if it is a jigsaw; then cages and their sums, if it is a killer.
fn read_id(id: &Id<'_>) -> Result<AnyPuzzle, ReadError> {
    let line = id.line;
    id.allow_flags("jxka")?;
    let (box_rows, box_columns) = (id.first, id.second.unwrap_or(if id.has_flag('j') { 1 } else { id.first }));
    let size = box_rows * box_columns;
    line.within_limit("rows", MAX_LATIN_SIDE, size)?;
    let (is_jigsaw, is_killer) = (id.has_flag('j') || box_columns == 1, id.has_flag('k'));
    let parts: Vec<&str> = id.description.split(',').collect();
    line.expect_count("parts between commas", 1 + usize::from(is_jigsaw) + 2 * usize::from(is_killer), parts.len())?;

    let shape = if is_jigsaw { Shape::new(1, size) } else { Shape::new(box_rows, box_columns) };
    let shape = shape.map_err(|error| line.bad_puzzle(error))?;
    let board = board(shape, &read_numbers(line, parts[0], size)?).map_err(|error| line.bad_puzzle(error))?;
    if !(is_jigsaw || is_killer || id.has_flag('x')) {
        return Ok(AnyPuzzle::Sudoku(board));
    }
    let mut variant = Variant::new(board);
    if is_jigsaw {
        let regions = read_blocks(line, parts[1], size, Dialect::Solo)?;
        variant.set_regions(&regions).map_err(|error| line.bad_puzzle(error))?;
    }
    if id.has_flag('x') {
        for diagonal in [Rule::FallingDiagonal, Rule::RisingDiagonal] {
            variant.add(diagonal).map_err(|error| line.bad_puzzle(error))?;
        }
    }
    if let [.., cages, sums] = parts[..]
        && is_killer
    {
        let (cages, sums) = (read_blocks(line, cages, size, Dialect::Solo)?, read_numbers(line, sums, size)?);
        add_cages(&mut variant, &sums, &cages).map_err(|error| line.bad_puzzle(error))?;
    }
    Ok(AnyPuzzle::Variant(variant))
}

/// A sudoku with these givens.
pub(super) fn board(shape: Shape, givens: &Grid<Option<i32>>) -> Result<Board, PuzzleError> {
    givens.check_range(1..=shape.size() as i32)?;
    Board::from_values(shape, givens.values().map(|given| given.unwrap_or(0)))
        .map_err(|error| PuzzleError::Other(error.to_string()))
}

/// Adds killer cages, each of which has its sum in one of its cells.
pub(super) fn add_cages<Id: Eq + Hash>(
    variant: &mut Variant,
    sums: &Grid<Option<i32>>,
    ids: &Grid<Id>,
) -> Result<(), PuzzleError> {
    cages(sums, ids)
        .try_for_each(|cage| cage.and_then(|(cells, sum)| variant.add(Rule::Cage { cells, sum: Some(sum) })))
}

pub(super) fn usual_shape(sheet: &Sheet<'_>) -> Result<Shape, ReadError> {
    Shape::of_size(sheet.latin_size()?).map_err(|error| sheet.header().bad_puzzle(error))
}
