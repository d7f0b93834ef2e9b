//! The parts of a grid that rules speak of: rows, boxes, regions, neighbours, rays.

use std::borrow::Borrow;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::hash::Hash;
use std::{iter, vec};

use super::{Adjacency, Cell, Direction, Grid, Side};

/// Some cells of a grid, in order, with a name such as "row 3". Iterating gives their values.
///
/// ```
/// use dwindle::grid::Grid;
///
/// let grid = Grid::from_fn(4, 4, |cell| cell.row() * 4 + cell.column());
/// let last = grid.boxes(2, 2).last().unwrap();
/// assert_eq!(last.name(), "box 4");
/// assert_eq!(last.cells()[0].to_string(), "r3c3");
/// assert_eq!(last.iter().sum::<usize>(), 10 + 11 + 14 + 15);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group<'a, T> {
    name: String,
    cells: Vec<Cell>,
    values: Vec<&'a T>,
}

impl<'a, T> Group<'a, T> {
    pub(super) fn new(name: String, members: impl IntoIterator<Item = (Cell, &'a T)>) -> Self {
        let (cells, values) = members.into_iter().unzip();
        Self { name, cells, values }
    }

    /// What a person would call it, counting from 1.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cells.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Its cells' values.
    pub fn iter(&self) -> vec::IntoIter<&'a T> {
        self.values.clone().into_iter()
    }

    /// A copy of its cells' values.
    pub fn to_vec(&self) -> Vec<T>
    where
        T: Clone,
    {
        self.iter().cloned().collect()
    }

    /// Its cells, sorted into a group for each value, such as "the 3s in row 1".
    pub fn by_value(&self) -> impl Iterator<Item = Self> + use<'a, T>
    where
        T: Ord + Display,
    {
        let mut alike: BTreeMap<&T, Vec<(Cell, &T)>> = BTreeMap::new();
        for (&cell, value) in self.cells.iter().zip(self) {
            alike.entry(value).or_default().push((cell, value));
        }
        let name = self.name.clone();
        alike.into_iter().map(move |(value, members)| Self::new(format!("the {value}s in {name}"), members))
    }

    /// The number of cells.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether it has no cells.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }
}

impl<'a, T> IntoIterator for Group<'a, T> {
    type Item = &'a T;
    type IntoIter = vec::IntoIter<&'a T>;

    fn into_iter(self) -> Self::IntoIter {
        self.values.into_iter()
    }
}

impl<'a, T> IntoIterator for &Group<'a, T> {
    type Item = &'a T;
    type IntoIter = vec::IntoIter<&'a T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Geometry. Holes, and cells outside the grid, are left out of every group but [`at`](Self::at). An iterator passes
/// over a group that is all holes, so that no rule is posted on nothing.
impl<T> Grid<T> {
    /// A copy with holes everywhere but in one rectangle, such as one of a samurai's five sudokus. Cells keep their
    /// places, and so their names, but [`boxes`](Self::boxes) and [`diagonals`](Self::diagonals) are the rectangle's own.
    ///
    /// ```
    /// use dwindle::grid::{Cell, Grid};
    ///
    /// let middle = Grid::filled(21, 21, 0).within(Cell::new(6, 6), 9, 9);
    /// assert_eq!(middle.lines().count(), 18);
    /// assert_eq!(middle.rows().next().unwrap().name(), "row 7");
    /// ```
    #[must_use]
    pub fn within(&self, top_left: Cell, rows: usize, columns: usize) -> Self
    where
        T: Clone,
    {
        let spans = |first: usize, length: usize, at: usize| at.checked_sub(first).is_some_and(|past| past < length);
        let mut grid = self.filter_map(|cell, value| {
            let is_inside = spans(top_left.row(), rows, cell.row()) && spans(top_left.column(), columns, cell.column());
            is_inside.then(|| value.clone())
        });
        let below = self.height().saturating_sub(top_left.row());
        let beside = self.width().saturating_sub(top_left.column());
        grid.part = Some((top_left, rows.min(below), columns.min(beside)));
        grid
    }

    /// These cells, in this order. It is named by listing them.
    ///
    /// # Panics
    /// If one is a hole or outside the grid: see [`check_cells`](Self::check_cells).
    #[track_caller]
    pub fn at(&self, cells: impl IntoIterator<Item: Borrow<Cell>>) -> Group<'_, T> {
        let cells: Vec<Cell> = cells.into_iter().map(|cell| *cell.borrow()).collect();
        let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
        Group { name: names.join(" "), values: cells.iter().map(|&cell| &self[cell]).collect(), cells }
    }

    /// One row, from the left.
    ///
    /// # Panics
    /// If the grid has no such row; so do [`column`](Self::column) and [`seen_from`](Self::seen_from).
    #[track_caller]
    pub fn row(&self, row: usize) -> Group<'_, T> {
        assert!(row < self.height(), "a grid of {} rows has none with index {row}", self.height());
        let cells = (0..self.width()).map(|column| Cell::new(row, column));
        self.group(format!("row {}", row + 1), cells)
    }

    /// One column, from the top.
    #[track_caller]
    pub fn column(&self, column: usize) -> Group<'_, T> {
        assert!(column < self.width(), "a grid of {} columns has none with index {column}", self.width());
        let cells = (0..self.height()).map(|row| Cell::new(row, column));
        self.group(format!("column {}", column + 1), cells)
    }

    /// Every row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = Group<'_, T>> {
        (0..self.height()).map(|row| self.row(row)).filter(|row| !row.is_empty())
    }

    /// Every column, from the left.
    pub fn columns(&self) -> impl Iterator<Item = Group<'_, T>> {
        (0..self.width()).map(|column| self.column(column)).filter(|column| !column.is_empty())
    }

    /// Every row, then every column.
    pub fn lines(&self) -> impl Iterator<Item = Group<'_, T>> {
        self.rows().chain(self.columns())
    }

    /// The stretches into which holes cut the rows, and then those of the columns. One may be a single cell.
    pub fn runs(&self) -> impl Iterator<Item = Group<'_, T>> {
        [("across", Direction::Right), ("down", Direction::Down)].into_iter().flat_map(move |(way, onwards)| {
            let is_first =
                move |cell: &Cell| !cell.step(onwards.opposite()).is_some_and(|before| self.contains(before));
            let run = move |first| Group { name: format!("the run {way} from {first}"), ..self.ray(first, onwards) };
            self.cells().filter(is_first).map(run)
        })
    }

    /// The diagonal that falls from the top left corner, and the one that rises from the bottom left.
    pub fn diagonals(&self) -> [Group<'_, T>; 2] {
        let (corner, rows, _) = self.frame();
        let cell = move |(down, right): (usize, usize)| Cell::new(corner.row() + down, corner.column() + right);
        let of_part = self.part.map_or_else(String::new, |_| format!(" of the part at {corner}"));
        [
            self.group(format!("the falling diagonal{of_part}"), (0..rows).zip(0..).map(cell)),
            self.group(format!("the rising diagonal{of_part}"), (0..rows).rev().zip(0..).map(cell)),
        ]
    }

    /// The boxes of so many rows and columns that tile the grid, in reading order.
    ///
    /// # Panics
    /// If either is 0.
    pub fn boxes(&self, rows: usize, columns: usize) -> impl Iterator<Item = Group<'_, T>> {
        let (first, height, width) = self.frame();
        let across = width.div_ceil(columns);
        let corners = (0..height.div_ceil(rows) * across).map(move |index| {
            Cell::new(first.row() + index / across * rows, first.column() + index % across * columns)
        });
        let boxes = corners
            .map(move |corner| self.group(format!("the box at {corner}"), self.rectangle(corner, rows, columns)));
        // Several parts would each have a box 1.
        (1..).zip(boxes.filter(|group| !group.is_empty())).map(|(number, group)| match self.part {
            None => Group { name: format!("box {number}"), ..group },
            Some(_) => group,
        })
    }

    /// Every block of so many rows and columns that fits in the grid and has no hole, overlapping, in reading order.
    pub fn windows(&self, rows: usize, columns: usize) -> impl Iterator<Item = Group<'_, T>> {
        let down = (self.height() + 1).saturating_sub(rows);
        let across = (self.width() + 1).saturating_sub(columns);
        let windows = self.rectangle(Cell::new(0, 0), down, across).map(move |corner| {
            let cells = self.rectangle(corner, rows, columns);
            self.group(format!("the {rows}x{columns} block at {corner}"), cells)
        });
        windows.filter(move |window| !window.is_empty() && window.len() == rows * columns)
    }

    /// The sets of cells that share an id in `ids`, in the order of their first cells.
    pub fn regions<Id: Eq + Hash>(&self, ids: &Grid<Id>) -> impl Iterator<Item = Group<'_, T>> + use<'_, T, Id> {
        let mut regions: Vec<Vec<Cell>> = Vec::new();
        for (cell, &number) in self.filter_map(|cell, _| ids.get(cell)).region_numbers().iter() {
            regions.resize_with(regions.len().max(number + 1), Vec::new);
            regions[number].push(cell);
        }
        (1..).zip(regions).map(|(number, cells)| self.group(format!("region {number}"), cells))
    }

    /// This grid of ids with its regions numbered from 0, in the order of their first cells.
    pub fn region_numbers(&self) -> Grid<usize>
    where
        T: Eq + Hash,
    {
        let mut numbers = HashMap::new();
        self.map(|id| {
            let next = numbers.len();
            *numbers.entry(id).or_insert(next)
        })
    }

    /// The sets of cells that are joined by way of neighbours. There is just one if the grid is connected.
    pub fn areas(&self, adjacency: Adjacency) -> impl Iterator<Item = Group<'_, T>> {
        self.regions(&self.flood(&|cell| around(cell, adjacency).collect()))
    }

    /// The rooms between walls, numbered from 0 in the order of their first cells. `is_wall` is asked about cells that
    /// share a side, with the earlier one first.
    ///
    /// ```
    /// use dwindle::grid::Grid;
    ///
    /// let letters = Grid::from_rows(["aba", "abb"].map(str::chars))?;
    /// assert_eq!(letters.rooms(|a, b| letters[a] != letters[b]), Grid::from_rows([[0, 1, 2], [0, 1, 1]])?);
    /// # Ok::<(), dwindle::grid::PuzzleError>(())
    /// ```
    pub fn rooms(&self, is_wall: impl Fn(Cell, Cell) -> bool) -> Grid<usize> {
        let is_open = |a: Cell, b: Cell| self.contains(b) && !is_wall(a.min(b), a.max(b));
        self.flood(&|cell| around(cell, Adjacency::Orthogonal).filter(|&next| is_open(cell, next)).collect())
    }

    /// Numbers the sets of cells that can be reached from each other, given the cells that are joined to each.
    pub(super) fn flood(&self, joined: &dyn Fn(Cell) -> Vec<Cell>) -> Grid<usize> {
        let mut firsts = self.map(|_| None);
        for first in self.cells() {
            let mut reached = vec![first];
            while let Some(cell) = reached.pop() {
                if let Some(own @ None) = firsts.get_mut(cell) {
                    *own = Some(first);
                    reached.extend(joined(cell));
                }
            }
        }
        firsts.region_numbers()
    }

    /// A cell's neighbours, in reading order.
    pub fn neighbours(&self, cell: Cell, adjacency: Adjacency) -> Group<'_, T> {
        self.group(format!("the neighbours of {cell}"), around(cell, adjacency))
    }

    /// Every pair of neighbours, once, with the earlier cell first.
    pub fn pairs(&self, adjacency: Adjacency) -> impl Iterator<Item = (Cell, Cell)> {
        self.cells()
            .flat_map(move |cell| around(cell, adjacency).map(move |other| (cell, other)))
            .filter(|&(cell, other)| cell < other && self.contains(other))
    }

    /// [`pairs`](Self::pairs) as positions in [`values`](Self::values): the edges of the grid's graph.
    pub fn edges(&self, adjacency: Adjacency) -> impl Iterator<Item = (usize, usize)> {
        let node = self.nodes();
        self.pairs(adjacency).map(move |(a, b)| (node[a], node[b]))
    }

    /// Each cell's position in [`values`](Self::values): its node in the grid's graph.
    pub fn nodes(&self) -> Grid<usize> {
        let mut positions = 0..;
        self.filter_map(|_, _| positions.next())
    }

    /// The cells past `start` in one direction, up to the edge or the first hole. `start` itself is left out, and may
    /// be a hole.
    pub fn beyond(&self, start: Cell, direction: Direction) -> Group<'_, T> {
        let cells = iter::successors(start.step(direction), |cell| cell.step(direction));
        self.group(
            format!("the cells {} from {start}", direction.name()),
            cells.take_while(|&cell| self.contains(cell)),
        )
    }

    /// The cells from `start`, **itself included**, in one direction up to the edge or the first hole. To leave it out,
    /// use [`beyond`](Self::beyond).
    pub fn ray(&self, start: Cell, direction: Direction) -> Group<'_, T> {
        let cells = iter::successors(Some(start), |cell| cell.step(direction));
        self.group(format!("the ray from {start}"), cells.take_while(|&cell| self.contains(cell)))
    }

    /// A row or column as it is seen from outside one edge, nearest cell first.
    #[track_caller]
    pub fn seen_from(&self, side: Side, index: usize) -> Group<'_, T> {
        let mut line = match side {
            Side::Top | Side::Bottom => self.column(index),
            Side::Left | Side::Right => self.row(index),
        };
        if matches!(side, Side::Bottom | Side::Right) {
            line.cells.reverse();
            line.values.reverse();
        }
        line.name = format!("{} from the {side}", line.name);
        line
    }

    /// The top left corner, rows and columns of the whole grid, or of the part that it was cut down to.
    fn frame(&self) -> (Cell, usize, usize) {
        self.part.unwrap_or((Cell::new(0, 0), self.height(), self.width()))
    }

    fn rectangle(&self, corner: Cell, rows: usize, columns: usize) -> impl Iterator<Item = Cell> + use<T> {
        let bottom = self.height().min(corner.row().saturating_add(rows));
        let right = self.width().min(corner.column().saturating_add(columns));
        (corner.row()..bottom).flat_map(move |row| (corner.column()..right).map(move |column| Cell::new(row, column)))
    }

    fn group(&self, name: String, cells: impl IntoIterator<Item = Cell>) -> Group<'_, T> {
        Group::new(name, cells.into_iter().filter_map(|cell| Some((cell, self.get(cell)?))))
    }
}

fn around(cell: Cell, adjacency: Adjacency) -> impl Iterator<Item = Cell> {
    let offsets = adjacency.offsets().iter();
    offsets.filter_map(move |&(down, right)| cell.offset(down, right))
}
