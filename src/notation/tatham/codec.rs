//! The three run-length codes that the games share, each with its reader and its writer.

use std::collections::HashMap;
use std::str::FromStr;

use crate::grid::{Cell, Grid, PuzzleError};

/// Fails unless as many of `what` (a plural) were found as expected.
pub fn expect_count(what: &str, expected: usize, found: usize) -> Result<(), PuzzleError> {
    if found == expected {
        Ok(())
    } else {
        Err(PuzzleError::other(format!("expected {expected} {what}, found {found}")))
    }
}

/// Removes the digits at the front of the text, and returns them.
pub fn take_digits<'a>(text: &mut &'a str) -> &'a str {
    let digits;
    (digits, *text) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    digits
}

/// Removes the first character of the text, and returns it.
pub fn take_symbol(text: &mut &str) -> Option<char> {
    let mut symbols = text.chars();
    let first = symbols.next();
    *text = symbols.as_str();
    first
}

/// Reads text that is all digits.
pub fn number<T: FromStr>(digits: &str) -> Result<T, PuzzleError> {
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if !is_number {
        return Err(PuzzleError::other(format!("expected a number, found \"{digits:.20}\"")));
    }
    digits.parse().map_err(|_| PuzzleError::other(format!("the number {digits:.24} is too large")))
}

/// The error for a character that has no meaning in some part of an ID.
pub fn unexpected(symbol: char, place: &str) -> PuzzleError {
    PuzzleError::other(format!("unexpected {symbol:?} in the {place}"))
}

/// 1 for `a` or `A`, up to 26.
pub fn letter_value(symbol: char) -> Option<usize> {
    symbol.is_ascii_alphabetic().then(|| symbol.to_ascii_lowercase() as usize - 'a' as usize + 1)
}

fn letter(value: usize) -> char {
    char::from(b'a' + value as u8 - 1)
}

/// A square of numbers. A letter is 1 to 26 blanks, and `_` parts two numbers.
pub fn read_numbers(mut text: &str, size: usize) -> Result<Grid<Option<i32>>, PuzzleError> {
    let mut numbers = Grid::filled(size, size, None);
    let mut position = 0;
    loop {
        let digits = take_digits(&mut text);
        if !digits.is_empty() {
            if let Some(place) = numbers.get_mut((position / size, position % size)) {
                *place = Some(number(digits)?);
            }
            position += 1;
        }
        match take_symbol(&mut text) {
            None => return expect_count("cells", size * size, position).map(|()| numbers),
            Some('_') => {}
            Some(symbol) => position += letter_value(symbol).ok_or_else(|| unexpected(symbol, "grid"))?,
        }
    }
}

/// Writes what [`read_numbers`] reads.
pub fn write_numbers(numbers: &Grid<Option<i32>>) -> String {
    let values: Vec<_> = numbers.values().copied().collect();
    let write_run = |run: &[Option<i32>]| match run[0] {
        None => run.chunks(26).map(|blanks| letter(blanks.len())).collect(),
        Some(_) => Vec::from_iter(run.iter().flatten().map(i32::to_string)).join("_"),
    };
    values.chunk_by(|a, b| a.is_some() == b.is_some()).map(write_run).collect()
}

/// Zeros and ones. `a` to `y` is 0 to 24 blanks and then a digit, 1 if the letter is a capital; `z` is 25 blanks.
///
/// The last letter places a digit just past the end, which Pattern may leave out if the last cell has one.
pub fn read_bits(
    text: &str,
    (rows, columns): (usize, usize),
    may_stop_short: bool,
) -> Result<Grid<Option<i32>>, PuzzleError> {
    let mut bits = Grid::filled(rows, columns, None);
    let mut position = 0;
    for symbol in text.chars() {
        let value = letter_value(symbol).ok_or_else(|| unexpected(symbol, "givens"))?;
        position += value - 1;
        if value < 26 {
            if let Some(place) = bits.get_mut((position / columns, position % columns)) {
                *place = Some(symbol.is_ascii_uppercase().into());
            }
            position += 1;
        }
    }
    if !(may_stop_short && position == rows * columns) {
        expect_count("cells", rows * columns, position.saturating_sub(1))?;
    }
    Ok(bits)
}

/// Writes what [`read_bits`] reads.
pub fn write_bits(bits: &Grid<Option<i32>>) -> String {
    let (mut text, mut blanks) = (String::new(), 0);
    for bit in bits.values().chain([&Some(0)]) {
        match bit {
            None if blanks == 24 => text.push('z'),
            None => {
                blanks += 1;
                continue;
            }
            Some(0) => text.push(letter(blanks + 1)),
            Some(_) => text.push(letter(blanks + 1).to_ascii_uppercase()),
        }
        blanks = 0;
    }
    text
}

/// What a symbol of a block structure stands for: so many open borders, and whether a wall follows.
type Stretch = (usize, bool);

/// The games' writers and readers disagree on `y` and `z`. The total length shows which was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Sudoku.
    Solo,
    /// KenKen, in which a symbol may have a count.
    Keen,
}

const WRITTEN_Y_AND_Z: [Stretch; 2] = [(25, true), (25, false)];

impl Dialect {
    fn read_y_and_z(self) -> [Stretch; 2] {
        match self {
            Self::Solo => [(25, true), (26, false)],
            Self::Keen => [(25, false), (26, true)],
        }
    }
}

/// The borders inside a square: those within rows, row by row, then those within columns, column by column.
fn borders(size: usize) -> impl Iterator<Item = (Cell, Cell)> {
    let places = (0..size).flat_map(move |line| (1..size).map(move |place| (line, place)));
    let in_rows = places.clone().map(|(row, column)| (Cell::new(row, column - 1), Cell::new(row, column)));
    in_rows.chain(places.map(|(column, row)| (Cell::new(row - 1, column), Cell::new(row, column))))
}

/// Regions or cages, as [rooms](Grid::rooms).
pub fn read_blocks(text: &str, size: usize, dialect: Dialect) -> Result<Grid<usize>, PuzzleError> {
    let walls_if = |y_and_z| read_walls(text, 2 * size * (size - 1), dialect, y_and_z);
    let walls = walls_if(WRITTEN_Y_AND_Z).or_else(|error| walls_if(dialect.read_y_and_z()).map_err(|_| error))?;
    let walls: HashMap<(Cell, Cell), bool> = borders(size).zip(walls).collect();
    Ok(Grid::filled(size, size, ()).rooms(|a, b| walls[&(a, b)]))
}

/// Whether each border is a wall. The text ends with one more, which is imaginary.
fn read_walls(mut text: &str, count: usize, dialect: Dialect, y_and_z: [Stretch; 2]) -> Result<Vec<bool>, PuzzleError> {
    let (mut walls, mut found) = (Vec::new(), 0_usize);
    while let Some(symbol) = take_symbol(&mut text) {
        let (open, has_wall) = match letter_value(symbol) {
            None if symbol == '_' => (0, true),
            None => return Err(unexpected(symbol, "borders")),
            Some(value @ 25..) => y_and_z[value - 25],
            Some(value) => (value, true),
        };
        let digits = if dialect == Dialect::Keen { take_digits(&mut text) } else { "" };
        let times = if digits.is_empty() { 1 } else { number(digits)? };
        let stretch = std::iter::repeat_n(false, open).chain(has_wall.then_some(true));
        found = found.saturating_add((open + usize::from(has_wall)).saturating_mul(times));
        if found <= count + 1 {
            for _ in 0..times {
                walls.extend(stretch.clone());
            }
        }
    }
    expect_count("borders between cells", count, found.saturating_sub(1))?;
    if walls.pop() == Some(true) { Ok(walls) } else { Err(PuzzleError::other("the borders do not end in a wall")) }
}

/// Writes what [`read_blocks`] reads.
pub fn write_blocks(ids: &Grid<usize>, dialect: Dialect) -> String {
    let (mut symbols, mut open) = (Vec::new(), 0);
    for is_wall in borders(ids.height()).map(|(a, b)| ids[a] != ids[b]).chain([true]) {
        if is_wall {
            symbols.push(if open == 0 { '_' } else { letter(open) });
            open = 0;
        } else if open == 25 {
            symbols.push('z');
            open = 1;
        } else {
            open += 1;
        }
    }
    let write_run = |run: &[char]| {
        if run.len() < 3 || dialect == Dialect::Solo {
            run.iter().collect()
        } else {
            format!("{}{}", run[0], run.len())
        }
    };
    symbols.chunk_by(char::eq).map(write_run).collect()
}
