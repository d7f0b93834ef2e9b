//! One description of how a puzzle looks, for the terminal and for print.

mod canvas;
mod contents;
mod figures;
mod legend;
mod marks;
mod pen;
mod sheet;
mod square;
mod svg;
mod text;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::hash::Hash;

pub(super) use canvas::harmless;
use marks::Strands;
pub use marks::{Badge, Colour, Mark, Ruling, Stroke};
pub use pen::escape;
use square::{Content, Square};

use super::{Border, Borders, Candidates, Cell, Direction, Grid, Link, Links, Place, Side};

/// How a puzzle looks. It displays as text, and also renders with terminal colours or as SVG.
///
/// Say once what there is to see. Marks add up, so a black cell can also have an arrow and a ring. What text cannot
/// draw, such as a thermometer, it lists below the grid.
/// Text of any origin stays text in every rendering. Like indexing a [`Grid`], drawing on a cell that
/// the picture does not have panics.
///
/// ```
/// use dwindle::grid::{Cell, Mark, Picture};
///
/// let mut picture = Picture::new(2, 2);
/// picture.given(Cell::new(0, 0), 1);
/// picture.between(Cell::new(1, 1), Cell::new(1, 0), Mark::Less);
/// assert_eq!(picture.to_string(), "\
/// ┌───────┐
/// │ 1   . │
/// │       │
/// │ . > . │
/// └───────┘
/// ");
/// assert!(picture.to_svg().starts_with("<svg"));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Picture {
    squares: Grid<Square>,
    title: Option<String>,
    /// The value of the first symbol, and the symbols.
    alphabet: (i32, Vec<char>),
    cages: Vec<(Vec<Cell>, String)>,
    outside: BTreeMap<(Side, usize), Vec<String>>,
    diagonal_clues: Vec<(Cell, Direction, String)>,
    /// On the side that two cells share.
    marks: Vec<(Cell, Cell, Mark)>,
    corners: Vec<(Cell, String)>,
    lines: Vec<(String, Vec<Cell>, Stroke)>,
    /// What is drawn on links and borders.
    strands: BTreeMap<Place, Strands>,
    ruling: Ruling,
    notes: Vec<String>,
}

impl Picture {
    /// An empty rectangle.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self::shaped_like(&Grid::filled(rows, columns, ()))
    }

    /// An empty grid of the same shape as this one. Its holes are left undrawn.
    pub fn shaped_like<T>(grid: &Grid<T>) -> Self {
        Self { squares: grid.map(|_| Square::default()), ..Self::default() }
    }

    /// Chooses what marks out the cells.
    pub fn ruling(&mut self, ruling: Ruling) {
        self.ruling = ruling;
    }

    /// A heading above the grid.
    pub fn title(&mut self, title: impl Display) {
        self.title = Some(title.to_string());
    }

    /// A line below the grid, for a rule that nothing drawn shows.
    pub fn note(&mut self, note: impl Display) {
        self.notes.push(note.to_string());
    }

    /// Writes `first` and the values after it as these symbols. Other values stay numbers.
    pub fn alphabet(&mut self, first: i32, symbols: impl IntoIterator<Item = char>) {
        self.alphabet = (first, symbols.into_iter().collect());
    }
}

/// What a cell holds. Several things stand side by side.
impl Picture {
    /// A value that is part of the puzzle.
    pub fn given(&mut self, cell: Cell, value: i32) {
        self.squares[cell].add(Content::Given(value));
    }

    /// Every value that is part of the puzzle.
    pub fn givens(&mut self, givens: &Grid<Option<i32>>) {
        givens.filled_cells().for_each(|(cell, &value)| self.given(cell, value));
    }

    /// A number in each cell of this grid, or a `?` where it has none. Its holes are the cells with no clue.
    pub fn clues(&mut self, clues: &Grid<Option<i32>>) {
        self.givens(clues);
        clues.only(Option::is_none).cells().for_each(|cell| self.sign(cell, '?'));
    }

    /// A short text that is part of the puzzle, such as several numbers.
    pub fn text(&mut self, cell: Cell, text: impl Display) {
        self.squares[cell].add(Content::Text(text.to_string()));
    }

    /// A clue that is no value, such as `?`.
    pub fn sign(&mut self, cell: Cell, sign: char) {
        self.text(cell, sign);
    }

    /// A black cell.
    pub fn black(&mut self, cell: Cell) {
        self.squares[cell].is_black = true;
    }

    /// A black cell with a number on it.
    pub fn black_with(&mut self, cell: Cell, clue: i32) {
        self.black(cell);
        self.given(cell, clue);
    }

    /// A star.
    pub fn star(&mut self, cell: Cell) {
        self.squares[cell].add(Content::Star);
    }

    /// A lamp.
    pub fn lamp(&mut self, cell: Cell) {
        self.squares[cell].add(Content::Lamp);
    }

    /// A black or a white pearl.
    pub fn pearl(&mut self, cell: Cell, is_black: bool) {
        self.squares[cell].add(Content::Pearl { is_black });
    }

    /// A number with an arrow.
    pub fn arrow(&mut self, cell: Cell, direction: Direction, clue: i32) {
        self.squares[cell].add(Content::Arrow(direction, clue));
    }

    /// A dark cell, split diagonally, with clues for the runs below it and to its right.
    pub fn sums(&mut self, cell: Cell, down: Option<i32>, across: Option<i32>) {
        self.squares[cell].add(Content::Sums { down, across });
    }
}

/// How far a puzzle is solved. A cell's value, star or lamp and its candidates are two states of one thing, so each
/// takes the place of the other. Clues stay.
impl Picture {
    /// Writes a solution, if there is one, in the cells that are not black and have no given.
    pub fn solution(&mut self, solution: Option<&Grid<i32>>) {
        solution.into_iter().flat_map(Grid::iter).for_each(|(cell, &value)| self.entry(cell.into(), value));
    }

    /// Blackens the cells in which a solution, if there is one, is not 0.
    pub fn shading(&mut self, solution: Option<&Grid<i32>>) {
        let shaded = solution.into_iter().flat_map(Grid::iter).filter(|&(_, &value)| value != 0);
        shaded.for_each(|(cell, _)| self.black(cell));
    }

    /// What a player has entered: a value in a cell, so many lines on a link or a border, or a cross for none.
    #[track_caller]
    pub fn entry(&mut self, place: Place, value: i32) {
        let Place::Cell(cell) = place else {
            let count = usize::try_from(value).unwrap_or(0);
            return self.draw_line(place, Strands { count, may_have_more: false });
        };
        let square = &mut self.squares[cell];
        if !square.is_dark() && !square.holds(|content| matches!(content, Content::Given(_))) {
            square.erase_answer();
            square.add(Content::Solved(value));
        }
    }

    /// The values that a cell may take, written small.
    pub fn candidates(&mut self, cell: Cell, values: impl IntoIterator<Item = i32>) {
        self.squares[cell].erase_answer();
        self.squares[cell].add(Content::Candidates(values.into_iter().collect()));
    }

    /// Turns the picture of one solution into that of them all, given their [candidates](super::PuzzleSolver::candidates).
    /// Where they differ, a cell shows its values, and a line or a wall is dotted.
    pub fn differences(&mut self, candidates: impl Into<Candidates>) {
        let candidates = candidates.into();
        for (cell, _) in candidates.iter().filter(|(_, values)| values.size() > 1) {
            self.squares[cell].erase_answer();
            self.squares[cell].is_black = false;
        }
        for (place, values) in candidates.places().filter(|(_, values)| values.size() > 1) {
            if let Place::Cell(cell) = place {
                self.candidates(cell, values.values());
            } else {
                let count = values.min().and_then(|least| least.try_into().ok()).unwrap_or(0);
                self.draw_line(place, Strands { count, may_have_more: true });
            }
        }
    }
}

/// What is drawn around, behind and between the cells' contents.
impl Picture {
    /// Thick borders between cells whose ids differ. A cell is in one region, so this divides its cells afresh.
    pub fn regions<Id: Eq + Hash>(&mut self, ids: &Grid<Id>) {
        for (number, region) in (1..).zip(ids.regions(ids)) {
            for &cell in region.cells() {
                self.squares[cell].region = number;
            }
        }
    }

    /// Thick borders around boxes of so many rows and columns.
    ///
    /// # Panics
    /// If either is 0.
    pub fn boxes(&mut self, rows: usize, columns: usize) {
        let box_of = |cell: Cell, _| Some((cell.row() / rows, cell.column() / columns));
        self.regions(&self.squares.filter_map(box_of));
    }

    /// Small text in a cell's top left corner.
    pub fn label(&mut self, cell: Cell, label: impl Display) {
        let own = &mut self.squares[cell].label;
        *own = if own.is_empty() { label.to_string() } else { format!("{own} {label}") };
    }

    /// A dashed outline around some cells, with a label (which may be empty) in the first.
    pub fn cage(&mut self, cells: &[Cell], label: impl Display) {
        let mut cells = self.own(cells);
        cells.sort_unstable();
        cells.dedup();
        if cells.iter().all(|&cell| self.squares[cell].cage.is_none()) {
            cells.iter().for_each(|&cell| self.squares[cell].cage = Some(self.cages.len()));
        }
        if !cells.is_empty() {
            self.cages.push((cells, label.to_string()));
        }
    }

    /// A shape behind a cell's content.
    pub fn badge(&mut self, cell: Cell, badge: Badge) {
        square::add_once(&mut self.squares[cell].badges, badge);
    }

    /// A pale background for a cell. Several share it in stripes.
    pub fn tint(&mut self, cell: Cell, colour: Colour) {
        square::add_once(&mut self.squares[cell].tints, colour);
    }

    /// A mark between two cells. Unless they share a side, it is listed below the grid.
    pub fn between(&mut self, first: Cell, second: Cell, mark: Mark) {
        self.own(&[first, second]);
        match Border::between(first, second) {
            Some(_) => self.marks.push((first, second, mark)),
            None => self.note(mark.in_words(first, second)),
        }
    }

    /// Text in a ring on a cell's bottom right corner, where four cells meet.
    pub fn corner(&mut self, cell: Cell, text: impl Display) {
        self.own(&[cell]);
        self.corners.push((cell, text.to_string()));
    }

    /// A line through the middles of cells. `name` says what it means, as "thermometer" does.
    pub fn line(&mut self, name: impl Display, cells: &[Cell], stroke: Stroke) {
        if !cells.is_empty() {
            self.lines.push((name.to_string(), self.own(cells), stroke));
        }
    }

    /// A line of a solution, or several side by side, from the middle of one cell to that of another.
    pub fn link(&mut self, link: Link, strands: usize) {
        if strands > 0 {
            self.draw_line(link.into(), Strands { count: strands, may_have_more: false });
        }
    }

    /// The lines of a solution, if there is one, that has each cell's [exits](Links::exits).
    pub fn exits(&mut self, solution: Option<&Grid<i32>>) {
        let lines = solution.map(Links::leaving_forwards);
        lines.iter().flat_map(Links::iter).for_each(|(link, &is_line)| self.link(link, is_line.into()));
    }

    /// The lines of a solution along borders.
    ///
    /// # Panics
    /// If the picture has no cell on either side of one.
    #[track_caller]
    pub fn borders(&mut self, lines: &Borders<bool>) {
        for (border, _) in lines.iter().filter(|&(_, &is_line)| is_line) {
            self.draw_line(border.into(), Strands { count: 1, may_have_more: false });
        }
    }

    /// Clues beside a row or column, from left to right or from top to bottom.
    ///
    /// # Panics
    /// If the picture has no such row or column.
    #[track_caller]
    pub fn outside(&mut self, side: Side, index: usize, clues: impl IntoIterator<Item: Display>) {
        let lines = match side {
            Side::Top | Side::Bottom => self.squares.width(),
            Side::Left | Side::Right => self.squares.height(),
        };
        assert!(index < lines, "the {side} has no place {index}");
        let stack = self.outside.entry((side, index)).or_default();
        stack.extend(clues.into_iter().map(|clue| clue.to_string()));
    }

    /// A clue outside the grid, with an arrow at the diagonal that starts on `first` and runs in `direction`.
    pub fn diagonal_clue(&mut self, first: Cell, direction: Direction, clue: impl Display) {
        self.own(&[first]);
        self.diagonal_clues.push((first, direction, clue.to_string()));
    }

    #[track_caller]
    fn draw_line(&mut self, place: Place, strands: Strands) {
        let has = |cell| self.squares.contains(cell);
        let is_own = match place {
            Place::Link(link) => link.cells().into_iter().all(has),
            Place::Border(border) => border.sides(&self.squares).iter().any(Option::is_some),
            Place::Cell(_) => false,
        };
        assert!(is_own, "{place} is not in the grid");
        self.strands.insert(place, strands);
    }

    /// Copies cells, so that a stray one panics where it is drawn rather than where it is rendered.
    fn own(&self, cells: &[Cell]) -> Vec<Cell> {
        for &cell in cells.iter() {
            _ = &self.squares[cell];
        }
        cells.to_vec()
    }
}

/// For the renderers.
impl Picture {
    fn symbol(&self, value: i32) -> String {
        let (first, symbols) = &self.alphabet;
        let index = usize::try_from(i64::from(value) - i64::from(*first)).ok();
        let symbol = index.and_then(|index| symbols.get(index));
        symbol.map_or_else(|| value.to_string(), char::to_string)
    }

    /// The ends of a link or a border, given where each cell has its middle and its top left corner.
    fn ends<T>(place: Place, middle: impl Fn(Cell) -> T, corner: impl Fn(Cell) -> T) -> [T; 2] {
        match place {
            Place::Cell(cell) => [cell; 2].map(middle),
            Place::Link(link) => link.cells().map(middle),
            Place::Border(border) => border.0.cells().map(corner),
        }
    }

    /// The squares on either side of each border.
    fn sides(&self) -> Borders<[Option<&Square>; 2]> {
        Borders::from_fn(&self.squares, |border| border.sides(&self.squares))
    }

    /// The most clues that any line has on one side.
    fn depth(&self, side: Side) -> usize {
        let stacks = self.outside.range((side, 0)..=(side, usize::MAX));
        stacks.map(|(_, clues)| clues.len()).max().unwrap_or(0)
    }
}
