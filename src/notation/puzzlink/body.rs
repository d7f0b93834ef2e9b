//! A cursor over the body of a link, and the same as it is being written.

use std::fmt::{self, Display};

use crate::grid::read::latin_side;
use crate::grid::{Adjacency, Cell, Grid, PuzzleError, check_size};

/// One of the editor's codes for a list of items, in both directions. It works a run at a time: one item, or
/// several blanks.
#[derive(Debug)]
pub struct Codec<T> {
    read: fn(&mut Body, &mut Vec<T>) -> Result<(), PuzzleError>,
    write: fn(&[T]) -> Option<(String, usize)>,
    /// How far the last run may reach beyond the list.
    padding: usize,
}

impl<T> Codec<T> {
    /// A code of your own. `read` adds the next run to a list. `write` gives the first run of some items and how many
    /// it covers, or `None` if the code cannot hold the first.
    pub const fn new(
        read: fn(&mut Body, &mut Vec<T>) -> Result<(), PuzzleError>,
        write: fn(&[T]) -> Option<(String, usize)>,
    ) -> Self {
        Self { read, write, padding: 0 }
    }

    pub(super) const fn padded(self, padding: usize) -> Self {
        Self { padding, ..self }
    }
}

/// What a link to puzz.link has after the name of its kind: `[FLAGS/]COLUMNS/ROWS/BODY`.
///
/// Each `read_` method goes on from where the last one stopped, and has a `with_` method that writes the same.
/// Those give `None` for what the code cannot hold.
///
/// ```
/// use dwindle::grid::Grid;
/// use dwindle::notation::{Body, Codec};
///
/// let numbers: Grid<Option<i32>> = Body::parse("3/1/h-10")?.read_grid(Codec::HEX)?;
/// assert_eq!(numbers.row(0).to_vec(), [None, None, Some(16)]);
/// assert_eq!(Body::of_grid(Codec::HEX, &numbers).unwrap().to_string(), "3/1/h-10");
/// # Ok::<(), dwindle::grid::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Body {
    size: (usize, usize),
    /// Those that have not been taken.
    flags: String,
    text: String,
    /// How many bytes of the text have been read.
    position: usize,
}

/// Reading.
impl Body {
    /// Reads up to the start of the body.
    pub fn parse(mut text: &str) -> Result<Self, PuzzleError> {
        let mut field = || {
            let field;
            (field, text) = text.split_once('/').unwrap_or((text, ""));
            field
        };
        let (mut flags, mut columns) = (String::new(), field());
        while columns.starts_with(|symbol: char| !symbol.is_ascii_digit()) {
            flags += columns;
            columns = field();
        }
        let (Ok(columns), Ok(rows)) = (columns.parse(), field().parse()) else {
            return Err(PuzzleError::other("the link lacks the numbers of columns and rows"));
        };
        check_size(rows, columns)?;
        // The editor adds a slash after a last character that a chat program would leave out of the link.
        Ok(Self { flags, text: text.strip_suffix('/').unwrap_or(text).into(), ..Self::new((rows, columns)) })
    }

    /// The numbers of rows and of columns.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// The size of a Latin square.
    pub fn latin_size(&self) -> Result<usize, PuzzleError> {
        latin_side(self.size.0, self.size.1)
    }

    /// Whether the link has this flag before its size. It is thereby read.
    pub fn take_flag(&mut self, flag: char) -> bool {
        self.flags.find(flag).map(|place| self.flags.remove(place)).is_some()
    }

    /// The next character, without reading it.
    pub fn peek(&self) -> Option<char> {
        self.text[self.position..].chars().next()
    }

    /// Reads one character.
    pub fn read_symbol(&mut self) -> Result<char, PuzzleError> {
        let symbol = self.peek().ok_or_else(|| PuzzleError::other("the link is cut short"))?;
        self.position += symbol.len_utf8();
        Ok(symbol)
    }

    /// Reads a number of so many digits, which the editor writes in lower case.
    pub fn read_digits(&mut self, count: usize, base: u32) -> Result<i32, PuzzleError> {
        (0..count).try_fold(0, |number: i32, _| {
            let symbol = self.read_symbol()?;
            let digit = symbol.to_digit(base).filter(|_| !symbol.is_ascii_uppercase());
            let digit = digit
                .ok_or_else(|| PuzzleError::other(format!("{symbol:?} has no meaning at its place in the link")))?;
            Ok(number.saturating_mul(base as i32).saturating_add(digit as i32))
        })
    }

    /// Reads a decimal number, and the slash after it if the link goes on.
    pub fn read_field(&mut self) -> Result<usize, PuzzleError> {
        let mut field = String::from(self.read_symbol()?);
        while let Some(symbol) = self.read_symbol().ok().filter(|&symbol| symbol != '/') {
            field.push(symbol);
        }
        field.parse().map_err(|_| PuzzleError::other(format!("expected a number, not \"{field:.20}\"")))
    }

    /// Reads so many items, each as an `Option<i32>`, an `i32` or whatever else it converts to.
    pub fn read_list<T, U: TryFrom<T>>(&mut self, codec: Codec<T>, count: usize) -> Result<Vec<U>, PuzzleError> {
        let mut list = Vec::new();
        while list.len() < count {
            (codec.read)(self, &mut list)?;
        }
        if list.len() > count + codec.padding {
            return Err(PuzzleError::other(format!("expected {count} places in the link, found {}", list.len())));
        }
        let convert = |(place, item)| {
            U::try_from(item).map_err(|_| PuzzleError::other(format!("place {place} of the link needs a number")))
        };
        (1..=count).zip(list).map(convert).collect()
    }

    /// Reads an item for each cell.
    pub fn read_grid<T, U: TryFrom<T>>(&mut self, codec: Codec<T>) -> Result<Grid<U>, PuzzleError> {
        let (rows, columns) = self.size;
        let mut items = self.read_list(codec, rows * columns)?.into_iter();
        Ok(Grid::with_holes(rows, columns, |_| items.next()))
    }

    /// Reads the pairs of neighbours that have a wall between them.
    pub fn read_walls(&mut self) -> Result<Vec<(Cell, Cell)>, PuzzleError> {
        let mut walls = Vec::new();
        for pairs in self.neighbours() {
            let bits: Vec<i32> = self.read_list(BITS, pairs.len())?;
            walls.extend(pairs.into_iter().zip(bits).filter(|&(_, bit)| bit == 1).map(|(pair, _)| pair));
        }
        walls.sort_unstable();
        Ok(walls)
    }

    /// Reads walls that enclose [rooms](Grid::rooms).
    pub fn read_rooms(&mut self) -> Result<Grid<usize>, PuzzleError> {
        let walls = self.read_walls()?;
        let rooms = Grid::filled(self.size.0, self.size.1, ()).rooms(|a, b| walls.binary_search(&(a, b)).is_ok());
        match walls.into_iter().find(|&(a, b)| rooms[a] == rooms[b]) {
            Some((cell, _)) => Err(PuzzleError::at(cell, "a wall has the same room on both sides")),
            None => Ok(rooms),
        }
    }

    /// Refuses a flag that was not taken, since it changes the rules, and anything that is left of the body.
    pub fn finish(self) -> Result<(), PuzzleError> {
        match (self.flags.as_str(), &self.text[self.position..]) {
            ("", "") => Ok(()),
            ("", rest) => Err(PuzzleError::other(format!("the link goes on after its puzzle, with \"{rest:.20}\""))),
            (flags, _) => Err(PuzzleError::other(format!("the link's flag \"{flags:.40}\" is an unknown rule"))),
        }
    }

    /// The pairs side by side, and the pairs one above the other.
    fn neighbours(&self) -> [Vec<(Cell, Cell)>; 2] {
        let cells = Grid::filled(self.size.0, self.size.1, ());
        let (beside, above) = cells.pairs(Adjacency::Orthogonal).partition(|(a, b)| a.row() == b.row());
        [beside, above]
    }
}

/// Writing.
impl Body {
    /// An empty body for so many rows and columns.
    pub fn new(size: (usize, usize)) -> Self {
        Self { size, flags: String::new(), text: String::new(), position: 0 }
    }

    /// A body that starts with a grid, and has its size.
    pub fn of_grid<T: Default, U: Copy + Into<T>>(codec: Codec<T>, grid: &Grid<U>) -> Option<Self> {
        Self::new(grid.size()).with_grid(codec, grid)
    }

    /// Adds a decimal number and a slash.
    #[must_use]
    pub fn with_field(mut self, number: usize) -> Self {
        self.text += &format!("{number}/");
        self
    }

    /// Adds some items.
    pub fn with_list<T>(mut self, codec: Codec<T>, items: impl IntoIterator<Item: Into<T>>) -> Option<Self> {
        let items: Vec<T> = items.into_iter().map(Into::into).collect();
        let mut rest = &items[..];
        while !rest.is_empty() {
            let (run, count) = (codec.write)(rest)?;
            self.text += &run;
            rest = &rest[count.clamp(1, rest.len())..];
        }
        Some(self)
    }

    /// Adds an item for each cell. A hole is written as a blank.
    pub fn with_grid<T: Default, U: Copy + Into<T>>(self, codec: Codec<T>, grid: &Grid<U>) -> Option<Self> {
        let whole = Grid::filled(grid.height(), grid.width(), ());
        self.with_list(codec, whole.cells().map(|cell| grid.get(cell).map_or_else(T::default, |&item| item.into())))
    }

    /// Adds a wall between any two neighbours for which `is_wall` holds.
    pub fn with_walls(self, is_wall: impl Fn(Cell, Cell) -> bool) -> Option<Self> {
        let bits = |pairs: Vec<(Cell, Cell)>| pairs.into_iter().map(|(a, b)| i32::from(is_wall(a, b)));
        self.neighbours().into_iter().try_fold(self, |body, pairs| body.with_list(BITS, bits(pairs)))
    }

    /// Adds the walls around rooms, each of which must be in one piece.
    pub fn with_rooms<Id: Eq + std::hash::Hash>(self, ids: &Grid<Id>) -> Option<Self> {
        let is_wall = |a, b| ids[a] != ids[b];
        self.with_walls(is_wall).filter(|_| ids.rooms(is_wall) == ids.region_numbers())
    }
}

impl Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slash =
            if self.text.ends_with(|last: char| !last.is_ascii_alphanumeric() && last != '/') { "/" } else { "" };
        write!(f, "{}/{}/{}{slash}", self.size.1, self.size.0, self.text)
    }
}

const BITS: Codec<i32> = packed::<2, 5>();

/// Values below `BASE`, `EACH` to a character, the first the most significant.
pub(super) const fn packed<const BASE: i32, const EACH: u32>() -> Codec<i32> {
    let read = |body: &mut Body, list: &mut Vec<i32>| {
        let packed = body.read_digits(1, BASE.pow(EACH) as u32)?;
        list.extend((0..EACH).rev().map(|place| packed / BASE.pow(place) % BASE));
        Ok(())
    };
    let write = |values: &[i32]| {
        let digit = |place| Some(values.get(place).copied().unwrap_or(0)).filter(|value| (0..BASE).contains(value));
        let packed = (0..EACH as usize).try_fold(0, |packed, place| Some(packed * BASE + digit(place)?))?;
        Some((char::from_digit(packed as u32, 36)?.into(), EACH as usize))
    };
    Codec::new(read, write).padded(EACH as usize - 1)
}
