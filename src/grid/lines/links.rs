//! Something on each link between a grid's cells.

use std::iter::successors;
use std::ops::Index;

use super::places::Link;
use crate::grid::{Cell, Direction, Grid};
use crate::{Condition, Model, Var};

/// What explanations call the values of a line's Boolean.
pub(super) const LINE: &[&str] = &["empty", "a line"];

/// A value for each link between two cells. A cell has at most one link in each of the four directions.
///
/// ```
/// use dwindle::grid::{Grid, Links};
/// use dwindle::{Model, Solver};
///
/// let mut model = Model::new();
/// let links = Links::bools(&mut model, &Grid::filled(4, 4, ()));
/// for &visited in links.single_loop(&mut model).values() {
///     model.require(visited.is_true());
/// }
/// assert_eq!(Solver::new(&model)?.search().count(), 6);
/// # Ok::<(), dwindle::ModelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Links<T> {
    list: Vec<(Link, T)>,
    /// By cell, in the order of `Direction::ORTHOGONAL`: where its links are in the list.
    places: Grid<[Option<u32>; 4]>,
}

impl<T> Links<T> {
    /// The links between neighbours, each with what `value` returns for it. A hole has none.
    pub fn from_fn<U>(grid: &Grid<U>, value: impl FnMut(Link) -> T) -> Self {
        Self::within(1, grid, value)
    }

    /// The links from each cell to the next in its row and in its column, over any holes between.
    pub fn over_holes<U>(grid: &Grid<U>, value: impl FnMut(Link) -> T) -> Self {
        Self::within(grid.height().max(grid.width()), grid, value)
    }

    fn within<U>(longest: usize, grid: &Grid<U>, value: impl FnMut(Link) -> T) -> Self {
        let link = |cell: Cell, direction| {
            let mut ahead = successors(cell.step(direction), |next| next.step(direction)).take(longest);
            Link::new(cell, ahead.find(|&next| grid.contains(next))?)
        };
        let links = grid.cells().flat_map(|cell| [link(cell, Direction::Right), link(cell, Direction::Down)]);
        Self::of(grid, links.flatten(), value)
    }

    /// These links, each with what `value` returns for it.
    pub(super) fn of<U>(grid: &Grid<U>, links: impl Iterator<Item = Link>, mut value: impl FnMut(Link) -> T) -> Self {
        let list: Vec<(Link, T)> = links.map(|link| (link, value(link))).collect();
        let mut places = grid.map(|_| [None; 4]);
        for (place, (link, _)) in (0..).zip(&list) {
            let onwards = onwards(*link);
            for (cell, direction) in link.cells().into_iter().zip([onwards, onwards.opposite()]) {
                places[cell][slot(direction).expect("a link is not diagonal")] = Some(place);
            }
        }
        Self { list, places }
    }

    /// Every link with its value.
    pub fn iter(&self) -> impl Iterator<Item = (Link, &T)> {
        self.list.iter().map(|(link, value)| (*link, value))
    }

    /// What a link holds, if the grid has it.
    pub fn get(&self, link: Link) -> Option<&T> {
        self.entry(link.cells()[0], onwards(link)).filter(|(own, _)| *own == link).map(|(_, value)| value)
    }

    /// What the link holds that leaves a cell in one direction, if there is one.
    pub fn towards(&self, cell: Cell, direction: Direction) -> Option<&T> {
        self.entry(cell, direction).map(|(_, value)| value)
    }

    /// What the links of a cell hold, clockwise from the one that goes up.
    pub fn at(&self, cell: Cell) -> impl Iterator<Item = &T> {
        Direction::ORTHOGONAL.into_iter().filter_map(move |direction| self.towards(cell, direction))
    }

    /// Each pair of links that cross over a hole.
    pub fn crossings(&self) -> impl Iterator<Item = (Link, Link)> {
        let mut earlier = Grid::filled(self.places.height(), self.places.width(), None);
        let passes = self.iter().flat_map(|(link, _)| link.between().map(move |cell| (cell, link)));
        passes.filter_map(move |(cell, link)| Some((earlier[cell].replace(link)?, link)))
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.places.cells()
    }

    pub(super) fn shape(&self) -> Grid<()> {
        self.places.map(|_| ())
    }

    fn entry(&self, cell: Cell, direction: Direction) -> Option<&(Link, T)> {
        Some(&self.list[self.places.get(cell)?[slot(direction)?]? as usize])
    }
}

fn slot(direction: Direction) -> Option<usize> {
    Direction::ORTHOGONAL.iter().position(|&own| own == direction)
}

/// The direction from a link's first cell to its second.
fn onwards(link: Link) -> Direction {
    if link.is_upright() { Direction::Down } else { Direction::Right }
}

/// Panics if the grid does not have the link.
impl<T> Index<Link> for Links<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, link: Link) -> &T {
        let Some(value) = self.get(link) else { panic!("{link} is not in the grid") };
        value
    }
}

impl Links<Var> {
    /// A new Boolean for each link between neighbours, true for a line, and named for explanations.
    pub fn bools<U>(model: &mut Model, grid: &Grid<U>) -> Self {
        Self::from_fn(grid, |link| {
            let line = model.bool();
            model.name_var(line, link, LINE);
            line
        })
    }

    /// A line leaves a cell in this direction. That is false where there is no link.
    pub fn leaves(&self, cell: Cell, direction: Direction) -> Condition {
        self.towards(cell, direction).map_or(false.into(), |line| line.is_true())
    }

    /// The graph whose nodes are the cells, in reading order, for [`Model::single_path`] and its kin.
    pub fn edges(&self) -> impl Iterator<Item = (usize, usize, Var)> {
        let node = self.places.nodes();
        self.iter().map(move |(link, &var)| (node[link.cells()[0]], node[link.cells()[1]], var))
    }
}

/// For a puzzle's checker.
impl Links<bool> {
    /// The sets of cells that lines join, each led by its first cell. A cell without lines is a set by itself.
    pub fn areas(&self) -> impl Iterator<Item = Vec<Cell>> {
        let numbers = self.places.flood(&|cell| {
            let links = Direction::ORTHOGONAL.into_iter().filter_map(|direction| self.entry(cell, direction));
            links.filter(|(_, is_line)| *is_line).flat_map(|(link, _)| link.cells()).collect()
        });
        self.places.regions(&numbers).map(|area| area.cells().to_vec())
    }
}
