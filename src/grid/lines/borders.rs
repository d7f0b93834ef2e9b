//! Something on each border of a grid's cells.

use std::ops::Index;

use super::links::{LINE, Links};
use super::places::{Border, Corner};
use crate::grid::{Cell, Grid, Side};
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
    pub(super) shape: Grid<()>,
    /// A border is a link in the grid of corners.
    pub(super) links: Links<T>,
}

impl<T> Borders<T> {
    /// The borders of a grid's cells, each with what `value` returns for it.
    pub fn from_fn<U>(grid: &Grid<U>, mut value: impl FnMut(Border) -> T) -> Self {
        let has_a_cell = |corner| Corner(corner).cells().any(|cell| grid.contains(cell));
        let corners = Grid::with_holes(grid.height() + 1, grid.width() + 1, |corner| has_a_cell(corner).then_some(()));
        let borders = corners.cells().flat_map(|cell| [Side::Top, Side::Left].map(|side| Border::new(cell, side)));
        let own = borders.filter(|border| border.sides(grid).iter().any(Option::is_some));
        let links = Links::of(&corners, own.map(|border| border.0), |link| value(Border(link)));
        Self { shape: grid.map(|_| ()), links }
    }

    /// Every border with its value.
    pub fn iter(&self) -> impl Iterator<Item = (Border, &T)> {
        self.links.iter().map(|(link, value)| (Border(link), value))
    }

    /// What a border holds, if the grid has it.
    pub fn get(&self, border: Border) -> Option<&T> {
        self.links.get(border.0)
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
        self.links.cells().map(Corner)
    }

    /// What the two to four borders hold that meet at a corner.
    pub fn at(&self, corner: Corner) -> impl Iterator<Item = &T> {
        self.links.at(corner.0)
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
        Self::from_fn(grid, |border| match border.sides(grid) {
            [Some(_), Some(_)] => {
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
}

/// For a puzzle's checker, and for its picture.
impl Borders<bool> {
    /// Lines between the cells whose values differ. What is not in the grid counts as `outside`.
    pub fn parting<U: PartialEq>(grid: &Grid<U>, outside: &U) -> Self {
        Self::from_fn(grid, |border| {
            let [first, second] = border.sides(grid);
            first.unwrap_or(outside) != second.unwrap_or(outside)
        })
    }
}
