//! Something on each link between a grid's cells.

use std::iter::successors;
use std::ops::Index;
use std::sync::Arc;

use super::colours::{CHANGE, Inside, colours};
use super::places::Link;
use crate::grid::{Cell, Direction, Grid, Violation};
use crate::{Condition, Model, Var};

/// What explanations call the values of a line's Boolean.
pub(super) const LINE: &[&str] = &["empty", "a line"];

/// What a loop leaves with the model for the clues: whether each cell is on it.
pub(in crate::grid) struct OnLoop(pub(in crate::grid) Arc<Grid<Var>>);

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

    fn within<U>(longest: usize, grid: &Grid<U>, mut value: impl FnMut(Link) -> T) -> Self {
        let link = |cell: Cell, direction| {
            let mut ahead = successors(cell.step(direction), |next| next.step(direction)).take(longest);
            Link::new(cell, ahead.find(|&next| grid.contains(next))?)
        };
        let links = grid.cells().flat_map(|cell| [link(cell, Direction::Right), link(cell, Direction::Down)]);
        Self::of(grid, links.flatten().map(|link| (link, value(link))))
    }

    pub(super) fn of<U>(grid: &Grid<U>, list: impl Iterator<Item = (Link, T)>) -> Self {
        let (list, mut places): (Vec<_>, _) = (list.collect(), grid.map(|_| [None; 4]));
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

    /// Posts that the lines form one loop, and returns a Boolean for each cell that is true on it.
    pub fn single_loop(&self, model: &mut Model) -> Grid<Var> {
        let visited = self.places.map(|_| model.bool());
        model.single_loop(visited.values(), self.edges()).named("the loop");
        model.stash(OnLoop(visited.clone().into()));
        // Search learns much from which corners are inside the loop.
        if self.are_planar() {
            self.colour_corners(model, true);
        }
        visited
    }

    /// A Boolean for each place of the grid's rectangle, holes included, that is true inside the loop. Where the loop
    /// passes through a cell, it speaks of that cell's top left corner.
    ///
    /// ```
    /// use dwindle::grid::{Grid, Links};
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let lines = Links::bools(&mut model, &Grid::filled(3, 3, ()));
    /// let (on_loop, inside) = (lines.single_loop(&mut model), lines.inside(&mut model));
    /// model.require(inside[(1, 1)] & !on_loop[(1, 1)]);
    /// assert_eq!(Solver::new(&model)?.search().count(), 1);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    ///
    /// # Panics
    /// If a link passes over a hole, since a loop that may cross itself has no inside.
    #[track_caller]
    pub fn inside(&self, model: &mut Model) -> Grid<Var> {
        assert!(self.are_planar(), "a loop on links that pass over holes has no inside");
        let corners = self.colour_corners(model, false);
        let inside = Grid::from_fn(self.places.height(), self.places.width(), |cell| corners[cell]);
        model.stash(Inside(inside.clone().into()));
        inside
    }

    fn are_planar(&self) -> bool {
        self.iter().all(|(link, _)| link.between().next().is_none())
    }

    /// The faces of a drawing with links are the cells' corners. The loop and its inside share their colours.
    fn colour_corners(&self, model: &mut Model, is_implied: bool) -> Grid<Var> {
        struct Coloured(Links<Var>, Grid<Var>);

        let corners = Grid::filled(self.places.height() + 1, self.places.width() + 1, ());
        let line = |first: Cell, second: Cell| {
            self.towards(first, if first.row() == second.row() { Direction::Up } else { Direction::Left })
        };
        let inside = match model.stashed::<Coloured>().filter(|earlier| earlier.0 == *self) {
            Some(earlier) => earlier.1.clone(),
            None => colours(model, &corners, |first, second| line(first, second).is_some()),
        };
        for (link, &line) in self.iter() {
            let first = link.cells()[1];
            let second = first.step(if link.is_upright() { Direction::Right } else { Direction::Down });
            let colours = [inside[first], inside[second.expect("it is a step forwards")]];
            let parting =
                model.table([colours[0], colours[1], line], CHANGE).named("the loop parting inside from outside");
            if is_implied {
                parting.implied();
            }
        }
        model.stash(Coloured(self.clone(), inside.clone()));
        inside
    }
}

/// For a puzzle's checker.
impl Links<bool> {
    /// Verifies that the lines form one loop.
    pub fn verify_single_loop(&self) -> Result<(), Violation> {
        self.fault_of_loop().map_or(Ok(()), |(cell, rule)| Err(Violation::new(rule, cell.as_slice())))
    }

    /// The sets of cells that lines join, each led by its first cell. A cell without lines is a set by itself.
    pub fn areas(&self) -> impl Iterator<Item = Vec<Cell>> {
        let mut is_new = self.places.map(|_| true);
        self.cells().filter_map(move |first| {
            let (mut area, mut due) = (Vec::new(), vec![first]);
            while let Some(cell) = due.pop() {
                if std::mem::take(&mut is_new[cell]) {
                    area.push(cell);
                    let links = Direction::ORTHOGONAL.into_iter().filter_map(|direction| self.entry(cell, direction));
                    due.extend(links.filter(|(_, is_line)| *is_line).flat_map(|(link, _)| link.cells()));
                }
            }
            (!area.is_empty()).then_some(area)
        })
    }

    /// Where the lines fail to be one loop, and the rule that they break.
    pub(super) fn fault_of_loop(&self) -> Option<(Option<Cell>, &'static str)> {
        let lines = |cell| self.at(cell).filter(|&&is_line| is_line).count();
        if let Some(cell) = self.cells().find(|&cell| !matches!(lines(cell), 0 | 2)) {
            return Some((Some(cell), "the loop does not end, branch or touch itself"));
        }
        let mut loops = self.areas().filter(|area| area.len() > 1);
        match (loops.next(), loops.next()) {
            (None, _) => Some((None, "there is a loop")),
            (_, second) => second.map(|second| (Some(second[0]), "there is only one loop")),
        }
    }
}
