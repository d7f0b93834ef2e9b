//! Each game's description.

use super::codec::{Dialect, letter_value, number, read_bits, read_blocks, read_numbers};
use super::codec::{take_digits, take_symbol, unexpected};
use super::id::Id;
use crate::formats::{AnyPuzzle, ReadError, plain};
use crate::grid::{Cell, Direction, Grid, MAX_LATIN_SIDE, Side};
use crate::puzzles::{Binairo, Futoshiki, KenKen, Nonogram, Operation, Skyscrapers};
use crate::sudoku::{Rule, Shape, Variant};

pub(super) const OPERATIONS: [(char, Operation); 4] =
    [('a', Operation::Add), ('s', Operation::Subtract), ('m', Operation::Multiply), ('d', Operation::Divide)];

pub(super) const DIRECTIONS: [(char, Direction); 4] =
    [('U', Direction::Up), ('R', Direction::Right), ('D', Direction::Down), ('L', Direction::Left)];

/// Givens; then regions, if it is a jigsaw; then cages and their sums, if it is a killer.
pub(super) fn solo(id: &Id<'_>) -> Result<AnyPuzzle, ReadError> {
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
    let board = plain::board(shape, &read_numbers(line, parts[0], size)?).map_err(|error| line.bad_puzzle(error))?;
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
        plain::add_cages(&mut variant, &sums, &cages).map_err(|error| line.bad_puzzle(error))?;
    }
    Ok(AnyPuzzle::Variant(variant))
}

/// Cages, then a letter and a target for each.
pub(super) fn keen(id: &Id<'_>) -> Result<KenKen, ReadError> {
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
    KenKen::new(size, cages).map_err(|error| line.bad_puzzle(error))
}

/// The clues at the top, bottom, left and right; then any givens.
pub(super) fn towers(id: &Id<'_>) -> Result<Skyscrapers, ReadError> {
    let (line, size) = (id.line, id.latin_size("")?);
    let (fields, givens) = fields_and_givens(id, 4 * size)?;
    let mut views = Vec::new();
    for (place, field) in fields.into_iter().enumerate().filter(|(_, field)| !field.is_empty()) {
        views.push((Side::ALL[place / size], place % size, number(line, field)?));
    }
    let givens = givens.map_or_else(|| Ok(Grid::filled(size, size, None)), |text| read_numbers(line, text, size))?;
    Skyscrapers::new(givens, views).map_err(|error| line.bad_puzzle(error))
}

/// Each cell's value, and letters for the neighbours that it is greater than, or adjacent to.
pub(super) fn unequal(id: &Id<'_>) -> Result<Futoshiki, ReadError> {
    let (line, size) = (id.line, id.latin_size("a")?);
    let (mut givens, mut signs) = (Grid::filled(size, size, None), Vec::new());
    let mut position = 0;
    for mut field in id.description.split_terminator(',') {
        while let Some(blanks) = field.chars().next().and_then(letter_value) {
            (position, field) = (position + blanks, &field[1..]);
        }
        let cell = Cell::new(position / size, position % size);
        position += 1;
        let Some(given) = givens.get_mut(cell) else { continue };
        *given = Some(number(line, take_digits(&mut field))?).filter(|&value| value != 0);
        for symbol in field.chars() {
            let known = DIRECTIONS.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(&symbol));
            let &(_, direction) = known.ok_or_else(|| unexpected(line, symbol, "signs"))?;
            let neighbour = cell.step(direction).filter(|&neighbour| givens.contains(neighbour));
            signs.push((
                neighbour.ok_or_else(|| line.bad_puzzle(format_args!("{cell} has a sign that points off the grid")))?,
                cell,
            ));
        }
    }
    line.expect_count("cells", size * size, position)?;
    if !id.has_flag('a') {
        return Futoshiki::new(givens, signs).map_err(|error| line.bad_puzzle(error));
    }
    signs.sort_unstable();
    if let Some((other, cell)) = signs.iter().find(|&&(a, b)| signs.binary_search(&(b, a)).is_err()) {
        return Err(
            line.bad_puzzle(format_args!("{cell} is marked as adjacent to {other}, but not the other way round"))
        );
    }
    Futoshiki::adjacent(givens, signs).map_err(|error| line.bad_puzzle(error))
}

/// The runs of each column, then of each row; then any givens.
pub(super) fn pattern(id: &Id<'_>) -> Result<Nonogram, ReadError> {
    let (line, (height, width)) = (id.line, id.rectangle("")?);
    let (fields, givens) = fields_and_givens(id, width + height)?;
    let runs = |field: &str| match field {
        "" | "0" => Ok(Vec::new()),
        _ => field.split('.').map(|run| number(line, run)).collect(),
    };
    let mut columns: Vec<_> = fields.into_iter().map(runs).collect::<Result<_, _>>()?;
    let puzzle = Nonogram::new(columns.split_off(width), columns).map_err(|error| line.bad_puzzle(error))?;
    let Some(givens) = givens else { return Ok(puzzle) };
    puzzle.with_givens(read_bits(line, givens, (height, width), true)?).map_err(|error| line.bad_puzzle(error))
}

pub(super) fn unruly(id: &Id<'_>) -> Result<Binairo, ReadError> {
    let givens = read_bits(id.line, &id.description, id.rectangle("u")?, false)?;
    let puzzle = Binairo::new(givens).map_err(|error| id.line.bad_puzzle(error))?;
    Ok(if id.has_flag('u') { puzzle.with_unique_lines() } else { puzzle })
}

/// So many fields between slashes, and what follows a comma if there is one.
fn fields_and_givens<'a>(id: &'a Id<'_>, count: usize) -> Result<(Vec<&'a str>, Option<&'a str>), ReadError> {
    let mut parts = id.description.splitn(2, ',');
    let fields: Vec<_> = parts.next().unwrap_or_default().split('/').collect();
    id.line.expect_count("clues between slashes", count, fields.len())?;
    Ok((fields, parts.next()))
}
