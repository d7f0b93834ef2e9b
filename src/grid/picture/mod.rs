//! One description of how a puzzle looks, for the terminal and for print.

mod canvas;
mod figures;
mod legend;
mod marks;
mod pen;
mod sheet;
mod strands;
mod svg;
mod text;
mod walls;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::hash::Hash;

pub(super) use canvas::harmless;
pub use marks::{Badge, Colour, Mark, Ruling, Stroke};

use super::{Border, Borders, Cell, Direction, Grid, Link, Links, Side};
use crate::Domain;

/// How a puzzle looks. It displays as text, and also renders with terminal colours or as SVG.
///
/// Say once what there is to see. What text cannot draw, such as a thermometer, it lists below the grid.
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
#[derive(Clone, Debug)]
pub struct Picture {
    squares: Grid<Square>,
    title: Option<String>,
    /// The value of the first symbol, and the symbols.
    alphabet: (i32, Vec<char>),
    cages: Vec<(Vec<Cell>, String)>,
    outside: BTreeMap<(Side, usize), Vec<String>>,
    diagonal_clues: Vec<(Cell, Direction, String)>,
    marks: Vec<(Cell, Cell, Mark)>,
    corners: Vec<(Cell, String)>,
    lines: Vec<(String, Vec<Cell>, Stroke)>,
    /// How many strands each has.
    links: BTreeMap<Link, usize>,
    borders: BTreeSet<Border>,
    ruling: Ruling,
    notes: Vec<String>,
}

/// All that is drawn within one cell.
#[derive(Clone, Debug, Default)]
struct Square {
    content: Content,
    region: usize,
    label: String,
    badge: Option<Badge>,
    tint: Option<Colour>,
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Content {
    #[default]
    Blank,
    Given(i32),
    Solved(i32),
    Candidates(Vec<i32>),
    Black,
    OnBlack(i32),
    Star,
    Sign(char),
    Pearl {
        is_black: bool,
    },
    Arrow(Direction, i32),
    Sums {
        down: Option<i32>,
        across: Option<i32>,
    },
}

impl Content {
    fn is_dark(&self) -> bool {
        matches!(self, Self::Black | Self::OnBlack(_) | Self::Sums { .. })
    }
}

impl Picture {
    /// An empty rectangle.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self::shaped_like(&Grid::filled(rows, columns, ()))
    }

    /// An empty grid of the same shape as this one. Its holes are left undrawn.
    pub fn shaped_like<T>(grid: &Grid<T>) -> Self {
        Self {
            squares: grid.map(|_| Square::default()),
            title: None,
            alphabet: (0, Vec::new()),
            cages: Vec::new(),
            outside: BTreeMap::new(),
            diagonal_clues: Vec::new(),
            marks: Vec::new(),
            corners: Vec::new(),
            lines: Vec::new(),
            links: BTreeMap::new(),
            borders: BTreeSet::new(),
            ruling: Ruling::Usual,
            notes: Vec::new(),
        }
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

/// What a cell holds. Each of these replaces what it held before, except [`solution`](Self::solution).
impl Picture {
    /// A value that is part of the puzzle.
    pub fn given(&mut self, cell: Cell, value: i32) {
        self.squares[cell].content = Content::Given(value);
    }

    /// Every value that is part of the puzzle.
    pub fn givens(&mut self, givens: &Grid<Option<i32>>) {
        for (cell, given) in givens.iter() {
            if let Some(value) = *given {
                self.given(cell, value);
            }
        }
    }

    /// Fills the cells that are blank or hold candidates from a solution, if there is one.
    pub fn solution(&mut self, solution: Option<&Grid<i32>>) {
        for (cell, &value) in solution.into_iter().flat_map(Grid::iter) {
            let content = &mut self.squares[cell].content;
            if matches!(content, Content::Blank | Content::Candidates(_)) {
                *content = Content::Solved(value);
            }
        }
    }

    /// The values that a cell may take, written small.
    pub fn candidates(&mut self, cell: Cell, values: impl IntoIterator<Item = i32>) {
        self.squares[cell].content = Content::Candidates(values.into_iter().collect());
    }

    /// Shows the [candidates](super::PuzzleSolver::candidates) of each cell that has several.
    pub fn differences(&mut self, candidates: &Grid<Domain>) {
        for (cell, values) in candidates.iter().filter(|(_, values)| values.size() > 1) {
            self.candidates(cell, values.values());
        }
    }

    /// A black cell.
    pub fn black(&mut self, cell: Cell) {
        self.squares[cell].content = Content::Black;
    }

    /// A black cell with a number on it.
    pub fn black_with(&mut self, cell: Cell, clue: i32) {
        self.squares[cell].content = Content::OnBlack(clue);
    }

    /// A star.
    pub fn star(&mut self, cell: Cell) {
        self.squares[cell].content = Content::Star;
    }

    /// A clue that is no value, such as `?`.
    pub fn sign(&mut self, cell: Cell, sign: char) {
        self.squares[cell].content = Content::Sign(sign);
    }

    /// A black or a white pearl.
    pub fn pearl(&mut self, cell: Cell, is_black: bool) {
        self.squares[cell].content = Content::Pearl { is_black };
    }

    /// A number with an arrow.
    pub fn arrow(&mut self, cell: Cell, direction: Direction, clue: i32) {
        self.squares[cell].content = Content::Arrow(direction, clue);
    }

    /// A dark cell, split diagonally, with clues for the runs below it and to its right.
    pub fn sums(&mut self, cell: Cell, down: Option<i32>, across: Option<i32>) {
        self.squares[cell].content = Content::Sums { down, across };
    }
}

/// What is drawn around, behind and between the cells' contents.
impl Picture {
    /// Thick borders between cells whose ids differ.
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
        self.squares[cell].label = label.to_string();
    }

    /// A dashed outline around some cells, with a label (which may be empty) in the first.
    pub fn cage(&mut self, cells: &[Cell], label: impl Display) {
        let mut cells = self.own(cells);
        cells.sort_unstable();
        cells.dedup();
        if !cells.is_empty() {
            self.cages.push((cells, label.to_string()));
        }
    }

    /// A shape behind a cell's content.
    pub fn badge(&mut self, cell: Cell, badge: Badge) {
        self.squares[cell].badge = Some(badge);
    }

    /// A pale background for a cell.
    pub fn tint(&mut self, cell: Cell, colour: Colour) {
        self.squares[cell].tint = Some(colour);
    }

    /// A mark between two cells. Unless they share a side, it is listed below the grid.
    pub fn between(&mut self, first: Cell, second: Cell, mark: Mark) {
        self.own(&[first, second]);
        self.marks.push((first, second, mark));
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
        self.own(&link.cells());
        self.links.insert(link, strands);
        if strands == 0 {
            self.links.remove(&link);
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
            let (first, second) = border.cells();
            let is_own = first.into_iter().chain([second]).any(|cell| self.squares.contains(cell));
            assert!(is_own, "{border} is not in the grid");
            self.borders.insert(border);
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

    /// Copies cells, so that a stray one panics where it is drawn rather than where it is rendered.
    fn own(&self, cells: &[Cell]) -> Vec<Cell> {
        self.squares.at(cells).cells().to_vec()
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

    /// The most clues that any line has on one side.
    fn depth(&self, side: Side) -> usize {
        let stacks = self.outside.range((side, 0)..=(side, usize::MAX));
        stacks.map(|(_, clues)| clues.len()).max().unwrap_or(0)
    }
}
