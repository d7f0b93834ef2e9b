//! Futoshiki, with inequalities or in its adjacent mode.

use super::cells::{is_blank, positive};
use super::description::{Description, GameId, Likeness, Maker, PlainGrid};
use crate::formats::sheet::Sheet;
use crate::formats::tatham::{Id, letter_value, number, take_digits, unexpected};
use crate::formats::{AnyPuzzle, ReadError};
use crate::grid::{Cell, Direction, Grid};
use crate::puzzles::Futoshiki;

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| 2 * rows - 1, likeness, read: read_grid }),
    game_id: Some(GameId { game: "unequal", read: read_id }),
    write_line: |puzzle| if let AnyPuzzle::Futoshiki(puzzle) = puzzle { Some(write_id(puzzle)) } else { None },
    generator: Some(Maker {
        usual_size: 6,
        make: |size, generator, index| Futoshiki::generate(size, generator, index).map(AnyPuzzle::Futoshiki),
    }),
    ..Description::NOTHING
};

const DIRECTIONS: [(char, Direction); 4] =
    [('U', Direction::Up), ('R', Direction::Right), ('D', Direction::Down), ('L', Direction::Left)];

fn likeness(sheet: &Sheet<'_>) -> Likeness {
    let has_signs = sheet.body().iter().any(|line| line.text.contains(['<', '>', '^']));
    Likeness::Marked.when(has_signs || sheet.has_flag("adjacent"))
}

/// Rows of cells with signs among them, and between each two a row of the signs that point up and down.
fn read_grid(sheet: &mut Sheet<'_>) -> Result<AnyPuzzle, ReadError> {
    let size = sheet.latin_size()?;
    let is_adjacent = sheet.take_flag("adjacent");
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
        for (column, given) in sheet.parse_cells(cells, positive)?.into_iter().enumerate() {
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
    puzzle.map(AnyPuzzle::Futoshiki).map_err(|error| sheet.header().bad_puzzle(error))
}

fn vertical_sign(text: &str) -> Result<Option<char>, &'static str> {
    match text {
        "^" | "∧" => Ok(Some('^')),
        "v" | "V" | "∨" => Ok(Some('v')),
        "|" => Ok(Some('|')),
        _ if is_blank(text) => Ok(None),
        _ => Err("expected a sign between two rows (^ or v), or - for none"),
    }
}

/// Each cell's value, and letters for the neighbours that it is greater than, or adjacent to.
fn read_id(id: &Id<'_>) -> Result<AnyPuzzle, ReadError> {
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
        return Futoshiki::new(givens, signs).map(AnyPuzzle::Futoshiki).map_err(|error| line.bad_puzzle(error));
    }
    signs.sort_unstable();
    if let Some((other, cell)) = signs.iter().find(|&&(a, b)| signs.binary_search(&(b, a)).is_err()) {
        return Err(
            line.bad_puzzle(format_args!("{cell} is marked as adjacent to {other}, but not the other way round"))
        );
    }
    Futoshiki::adjacent(givens, signs).map(AnyPuzzle::Futoshiki).map_err(|error| line.bad_puzzle(error))
}

fn write_id(puzzle: &Futoshiki) -> String {
    let mut marked = puzzle.givens().map(|_| Vec::new());
    for (less, greater) in puzzle.signs() {
        marked[greater].push(Some(less));
        if puzzle.is_adjacent() {
            marked[less].push(Some(greater));
        }
    }
    let mut id = format!("{}{}:", marked.height(), if puzzle.is_adjacent() { "a" } else { "" });
    for (cell, given) in puzzle.givens().iter() {
        id += &given.unwrap_or(0).to_string();
        let signs = DIRECTIONS.iter().filter(|&&(_, direction)| marked[cell].contains(&cell.step(direction)));
        id.extend(signs.map(|&(letter, _)| letter).chain([',']));
    }
    id
}
