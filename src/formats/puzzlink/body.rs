//! The codecs of a link's body. Each reads from where the last one stopped, and knows how much it needs.

use std::str::Chars;

use crate::formats::{Line, ReadError};
use crate::grid::{Adjacency, Cell, Direction, Grid, Links, MAX_LATIN_SIDE, PuzzleError};

/// What the editor has in a place for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Blank,
    /// A `?`.
    Unknown,
    Number(i32),
}

impl Entry {
    /// For a puzzle in which a `?` says nothing.
    pub(crate) fn number(self) -> Option<i32> {
        self.clue().flatten()
    }

    /// For a puzzle in which it is a clue of any value.
    pub(crate) fn clue(self) -> Option<Option<i32>> {
        match self {
            Self::Blank => None,
            Self::Unknown => Some(None),
            Self::Number(number) => Some(Some(number)),
        }
    }
}

pub(crate) struct Body<'a> {
    pub(crate) line: Line<'a>,
    /// Rows and columns.
    pub(crate) size: (usize, usize),
    unread: Chars<'a>,
}

/// Reading characters.
impl<'a> Body<'a> {
    pub(super) fn new(line: Line<'a>, size: (usize, usize), text: &'a str) -> Self {
        Self { line, size, unread: text.chars() }
    }

    pub(crate) fn is_read(&self) -> bool {
        self.unread.as_str().is_empty()
    }

    pub(crate) fn finish(self) -> Result<(), ReadError> {
        match self.unread.as_str() {
            "" => Ok(()),
            rest => Err(self.line.malformed(format_args!("the link goes on after its puzzle, with {rest:.20?}"))),
        }
    }

    pub(crate) fn symbol(&mut self) -> Result<char, ReadError> {
        self.unread.next().ok_or_else(|| self.line.malformed("the link is cut short"))
    }

    pub(crate) fn stray(&self, symbol: char) -> ReadError {
        self.line.malformed(format_args!("{symbol:?} has no meaning at its place in the link"))
    }

    pub(crate) fn refuse(&self, error: PuzzleError) -> ReadError {
        self.line.bad_puzzle(error)
    }

    /// The value of a digit, which the editor writes in lower case.
    pub(crate) fn value(&self, symbol: char, base: u32) -> Result<usize, ReadError> {
        let value = symbol.to_digit(base).filter(|_| !symbol.is_ascii_uppercase());
        value.map(|value| value as usize).ok_or_else(|| self.stray(symbol))
    }

    fn digits(&mut self, count: usize, base: u32) -> Result<i32, ReadError> {
        (0..count).try_fold(0, |number, _| {
            let symbol = self.symbol()?;
            Ok(number * base as i32 + self.value(symbol, base)? as i32)
        })
    }

    /// A decimal number, and the slash after it.
    pub(crate) fn field(&mut self) -> Result<usize, ReadError> {
        let field = self.unread.as_str().split_once('/');
        let (number, rest) = field.ok_or_else(|| self.line.malformed("the link is cut short"))?;
        self.unread = rest.chars();
        number.parse().map_err(|_| self.line.malformed(format_args!("expected a number, not {number:.20?}")))
    }
}

/// The codecs.
impl Body<'_> {
    /// So many places, filled by runs: `run` reads one from its first character, and adds it to the list.
    pub(crate) fn runs<T>(
        &mut self,
        places: usize,
        mut run: impl FnMut(&mut Self, char, &mut Vec<T>) -> Result<(), ReadError>,
    ) -> Result<Vec<T>, ReadError> {
        let mut list = Vec::new();
        while list.len() < places {
            let symbol = self.symbol()?;
            run(self, symbol, &mut list)?;
        }
        self.line.expect_count("places in the link", places, list.len())?;
        Ok(list)
    }

    /// The size of a puzzle that is a Latin square.
    pub(crate) fn latin_size(&self) -> Result<usize, ReadError> {
        self.line.expect_count("columns in a square", self.size.0, self.size.1)?;
        self.line.within_limit("rows", MAX_LATIN_SIDE, self.size.0).map(|()| self.size.0)
    }

    pub(crate) fn cells(&self) -> usize {
        self.size.0 * self.size.1
    }

    /// A list with a place for each cell, as a grid.
    pub(crate) fn grid<T: Copy>(&self, list: &[T]) -> Grid<T> {
        Grid::from_fn(self.size.0, self.size.1, |cell| list[cell.row() * self.size.1 + cell.column()])
    }

    /// Hexadecimal numbers, with a sign before those of several digits. `g` to `z` are 1 to 20 blanks.
    pub(crate) fn numbers(&mut self, places: usize) -> Result<Vec<Entry>, ReadError> {
        self.runs(places, |body, symbol, list| {
            match symbol {
                'g'..='z' => list.extend(vec![Entry::Blank; body.value(symbol, 36)? - 15]),
                '.' => list.push(Entry::Unknown),
                '-' => list.push(Entry::Number(body.digits(2, 16)?)),
                '+' => list.push(Entry::Number(body.digits(3, 16)?)),
                '=' => list.push(Entry::Number(body.digits(3, 16)? + 4096)),
                '%' | '@' => list.push(Entry::Number(body.digits(3, 16)? + 8192)),
                '*' => list.push(Entry::Number(body.digits(4, 16)? + 12240)),
                _ => list.push(Entry::Number(body.value(symbol, 16)? as i32)),
            }
            Ok(())
        })
    }

    /// [`numbers`](Self::numbers), one for each cell.
    pub(crate) fn number_grid(&mut self) -> Result<Grid<Entry>, ReadError> {
        let numbers = self.numbers(self.cells())?;
        Ok(self.grid(&numbers))
    }

    /// Numbers up to 4. Five is added for each of up to two blanks that follow, which may lie beyond the grid.
    pub(crate) fn small_numbers(&mut self) -> Result<Grid<Option<i32>>, ReadError> {
        let places = self.cells();
        let numbers = self.runs(places, |body, symbol, list| {
            match symbol {
                'g'..='z' => list.extend(vec![None; body.value(symbol, 36)? - 15]),
                '.' => list.push(None),
                _ => {
                    let value = body.value(symbol, 15)?;
                    list.push(Some(value as i32 % 5));
                    list.resize(places.min(list.len() + value / 5), None);
                }
            }
            Ok(())
        })?;
        Ok(self.grid(&numbers))
    }

    /// A direction and a number in each cell that has a clue. `a` to `z` are 1 to 26 blanks.
    pub(crate) fn arrows(&mut self) -> Result<Grid<(Option<Direction>, Entry)>, ReadError> {
        const WAYS: [Option<Direction>; 5] =
            [None, Some(Direction::Up), Some(Direction::Down), Some(Direction::Left), Some(Direction::Right)];
        let arrows = self.runs(self.cells(), |body, symbol, list| {
            let (way, digits) = match symbol {
                'a'..='z' => {
                    list.extend(vec![(None, Entry::Blank); body.value(symbol, 36)? - 9]);
                    return Ok(());
                }
                '-' => (body.digits(1, 5)? as usize, 3),
                _ => body.value(symbol, 10).map(|value| (value % 5, 1 + value / 5))?,
            };
            let is_unknown = digits == 1 && body.unread.as_str().starts_with('.');
            let entry = if is_unknown {
                body.symbol().map(|_| Entry::Unknown)
            } else {
                body.digits(digits, 16).map(Entry::Number)
            };
            list.push((WAYS[way], entry?));
            Ok(())
        })?;
        Ok(self.grid(&arrows))
    }

    /// Values below `base`, so many to a character, the first the most significant. The last is padded.
    fn packed(&mut self, places: usize, base: i32, each: u32) -> Result<Vec<i32>, ReadError> {
        let mut values = Vec::new();
        while values.len() < places {
            let packed = self.digits(1, base.pow(each) as u32)?;
            values.extend((0..each).rev().map(|place| packed / base.pow(place) % base));
        }
        Ok(values)
    }

    /// A 0, 1 or 2 in each cell.
    pub(crate) fn triples(&mut self) -> Result<Grid<i32>, ReadError> {
        let values = self.packed(self.cells(), 3, 3)?;
        Ok(self.grid(&values))
    }

    /// A bit for each wall to the right of a cell, then for each wall below one. Gives each cell the first of its room.
    pub(crate) fn rooms(&mut self) -> Result<Grid<Cell>, ReadError> {
        let (rows, columns) = self.size;
        let (beside, below) = (self.packed(rows * (columns - 1), 2, 5)?, self.packed((rows - 1) * columns, 2, 5)?);
        let is_wall = |first: Cell, second: Cell| match first.row() == second.row() {
            true => beside[first.row() * (columns - 1) + first.column()] == 1,
            false => below[first.row() * columns + first.column()] == 1,
        };
        let mut rooms = Grid::filled(rows, columns, None);
        let doors = Links::from_fn(&rooms, |link| !is_wall(link.cells()[0], link.cells()[1]));
        for room in doors.areas() {
            room.iter().for_each(|&cell| rooms[cell] = Some(room[0]));
        }
        if let Some((cell, _)) =
            rooms.pairs(Adjacency::Orthogonal).find(|&(a, b)| is_wall(a, b) && rooms[a] == rooms[b])
        {
            return Err(self.refuse(PuzzleError::at(cell, "a wall has the same room on both sides")));
        }
        Ok(rooms.filter_map(|_, &first| first))
    }
}
