//! Something on each border of a grid's cells.

use std::ops::Index;

use super::colours::{CHANGE, Inside, colours};
use super::links::{LINE, Links};
use super::places::{Border, Corner, Link};
use crate::grid::{Cell, Direction, Grid, Side, Violation};
use crate::{Model, Var};

/// A value for each side of each cell, those on the grid's edge included.
///
/// ```
/// use dwindle::grid::{Borders, Grid};
/// use dwindle::{Model, Solver};
///
/// let mut model = Model::new();
/// let borders = Borders::bools(&mut model, &Grid::filled(2, 2, ()));
/// borders.single_loop(&mut model);
/// assert_eq!(Solver::new(&model)?.search().count(), 13);
/// # Ok::<(), dwindle::ModelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Borders<T> {
    shape: Grid<()>,
    /// A border is a link in the grid of corners.
    links: Links<T>,
}

fn link(border: Border) -> Link {
    let [start, end] = border.corners();
    Link::new(start.cell(), end.cell()).expect("a border is straight")
}

fn border(link: Link) -> Border {
    Border::new(link.cells()[0], if link.is_upright() { Side::Left } else { Side::Top })
}

impl<T> Borders<T> {
    /// The borders of a grid's cells, each with what `value` returns for it.
    pub fn from_fn<U>(grid: &Grid<U>, mut value: impl FnMut(Border) -> T) -> Self {
        let mut borders: Vec<Border> =
            grid.cells().flat_map(|cell| Side::ALL.map(|side| Border::new(cell, side))).collect();
        borders.sort_unstable();
        borders.dedup();
        let is_corner = |corner: Cell| {
            let mut cells =
                [(0, 0), (0, -1), (-1, 0), (-1, -1)].into_iter().filter_map(|(up, left)| corner.offset(up, left));
            cells.any(|cell| grid.contains(cell)).then_some(())
        };
        let corners = Grid::with_holes(grid.height() + 1, grid.width() + 1, is_corner);
        let links = Links::of(&corners, borders.into_iter().map(|border| (link(border), value(border))));
        Self { shape: grid.map(|_| ()), links }
    }

    /// Every border with its value.
    pub fn iter(&self) -> impl Iterator<Item = (Border, &T)> {
        self.links.iter().map(|(link, value)| (border(link), value))
    }

    /// What a border holds, if the grid has it.
    pub fn get(&self, border: Border) -> Option<&T> {
        self.links.get(link(border))
    }

    /// What the border between two cells holds, if they are neighbours and the grid has it.
    pub fn between(&self, a: Cell, b: Cell) -> Option<&T> {
        self.get(Border::between(a, b)?)
    }

    /// What the borders of a cell hold, in the order of [`Side::ALL`].
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = &T> {
        Side::ALL.into_iter().filter_map(move |side| self.get(Border::new(cell, side)))
    }

    /// Every corner of a cell, in reading order.
    pub fn corners(&self) -> impl Iterator<Item = Corner> {
        self.links.cells().map(|cell| Corner::new(cell.row(), cell.column()))
    }

    /// What the two to four borders hold that meet at a corner.
    pub fn at(&self, corner: Corner) -> impl Iterator<Item = &T> {
        self.links.at(corner.cell())
    }

    pub(in crate::grid) fn shape(&self) -> &Grid<()> {
        &self.shape
    }
}

/// Panics if the grid does not have the border.
impl<T> Index<Border> for Borders<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, border: Border) -> &T {
        let Some(value) = self.get(border) else { panic!("{border} is not in the grid") };
        value
    }
}

impl Borders<Var> {
    /// A new Boolean for each border, true for a line, and named for explanations.
    pub fn bools<U>(model: &mut Model, grid: &Grid<U>) -> Self {
        Self::from_fn(grid, |border| {
            let line = model.bool();
            model.name_var(line, border, LINE);
            line
        })
    }

    /// A new Boolean for each border between two cells, true for a wall, and named for explanations. The borders
    /// around the grid and its holes are walls already.
    pub fn walls<U>(model: &mut Model, grid: &Grid<U>) -> Self {
        let frame = model.constant(1);
        Self::from_fn(grid, |border| match border.cells() {
            (Some(first), second) if grid.contains(first) && grid.contains(second) => {
                let wall = model.bool();
                model.name_var(wall, border, &["open", "a wall"]);
                wall
            }
            _ => frame,
        })
    }

    /// The graph whose nodes are the [corners](Self::corners), in that order, for [`Model::single_path`] and its kin.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize, Var)> {
        self.links.edges()
    }

    /// Posts that the lines form one loop, and returns a Boolean for each cell that is true inside it.
    pub fn single_loop(&self, model: &mut Model) -> Grid<Var> {
        let visited = model.bools(self.corners().count());
        model.single_loop(&visited, self.edges()).named("the loop");

        // The faces are the cells, with a margin around them.
        let faces = Grid::filled(self.shape.height() + 2, self.shape.width() + 2, ());
        let face = |cell: Cell| Cell::new(cell.row() + 1, cell.column() + 1);
        let is_cell = |face: Cell| face.offset(-1, -1).is_some_and(|cell| self.shape.contains(cell));
        let inside = colours(model, &faces, |a, b| is_cell(a) || is_cell(b));
        for (link, &line) in self.links.iter() {
            let after = face(link.cells()[0]);
            let before = after.step(if link.is_upright() { Direction::Left } else { Direction::Up });
            let before = before.expect("there is a margin");
            model.table([inside[before], inside[after], line], CHANGE).named("the loop parting inside from outside");
        }
        let inside = self.shape.filter_map(|cell, ()| Some(inside[face(cell)]));
        model.stash(Inside(inside.clone().into()));
        inside
    }
}

/// For a puzzle's checker, and for its picture.
impl Borders<bool> {
    /// Lines between the cells whose values differ. What is not in the grid counts as `outside`.
    pub fn parting<U: PartialEq>(grid: &Grid<U>, outside: &U) -> Self {
        let value = |cell: Option<Cell>| cell.and_then(|cell| grid.get(cell)).unwrap_or(outside);
        Self::from_fn(grid, |border| value(border.cells().0) != value(Some(border.cells().1)))
    }

    /// Verifies that the lines form one loop.
    pub fn verify_single_loop(&self) -> Result<(), Violation> {
        let Some((corner, rule)) = self.links.fault_of_loop() else { return Ok(()) };
        let around = |corner: Cell| [(-1, -1), (-1, 0), (0, -1), (0, 0)].map(|(up, left)| corner.offset(up, left));
        let cells = corner.into_iter().flat_map(around).flatten().filter(|&cell| self.shape.contains(cell));
        Err(Violation::new(rule, &cells.collect::<Vec<_>>()))
    }
}
