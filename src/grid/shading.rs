//! The rules that most shading puzzles share, on a grid of Booleans or of conditions.

use super::{Adjacency, Cell, Direction, Grid, Group};
use crate::{Condition, Expr, Model, Posted, Var};

/// Each speaks of the *true* cells. For the others, negate the grid first: `shaded.map(|cell| !cell)`.
///
/// ```
/// use dwindle::grid::{Adjacency, Grid};
/// use dwindle::{Model, Solver};
///
/// let mut model = Model::new();
/// let shaded = Grid::from_fn(2, 2, |_| model.bool());
/// model.require(shaded.apart(Adjacency::Orthogonal)).named("keeping shaded cells apart");
/// shaded.map(|cell| !cell).connected(&mut model).named("keeping white cells connected");
/// assert_eq!(Solver::new(&model)?.search().count(), 5);
/// # Ok::<(), dwindle::ModelError>(())
/// ```
impl<T: Clone + Into<Condition>> Grid<T> {
    /// No two true cells are neighbours.
    pub fn apart(&self, adjacency: Adjacency) -> Condition {
        Condition::all(self.pairs(adjacency).map(|(a, b)| !self.truth(a) | !self.truth(b)))
    }

    /// No block of two rows and two columns is all true.
    pub fn no_2x2(&self) -> Condition {
        Condition::all(self.windows(2, 2).map(|block| !Condition::all(block.iter().cloned())))
    }

    /// Posts that the true cells are connected through their sides. There may be none.
    pub fn connected<'m>(&self, model: &'m mut Model) -> Posted<'m> {
        model.connected(self.values().cloned(), self.edges(Adjacency::Orthogonal))
    }

    /// Posts that true cells join each true cell to the edge of the grid. The side of a hole is an edge too.
    pub fn connected_to_edge<'m>(&self, model: &'m mut Model) -> Posted<'m> {
        let outside = self.cells().count();
        let is_on_edge = |cell| self.neighbours(cell, Adjacency::Orthogonal).len() < 4;
        let ways_out = (0..).zip(self.cells()).filter(|&(_, cell)| is_on_edge(cell)).map(|(node, _)| (node, outside));
        let nodes = self.cells().map(|cell| self.truth(cell)).chain([true.into()]);
        model.connected(nodes, self.edges(Adjacency::Orthogonal).chain(ways_out))
    }

    /// How many cells are seen from a cell along its row and its column, itself included. A true cell, a hole or the
    /// edge ends the view. Whether the cell itself is true makes no difference.
    pub fn view_from(&self, model: &mut Model, cell: Cell) -> Expr {
        let lengths = Direction::ORTHOGONAL.map(|direction| self.beyond(cell, direction).leading_false(model));
        lengths.iter().sum::<Expr>() + 1
    }

    fn truth(&self, cell: Cell) -> Condition {
        self[cell].clone().into()
    }
}

impl<T: Clone + Into<Condition>> Group<'_, T> {
    /// How many of its cells are true.
    pub fn count_true(&self) -> Expr {
        Condition::count(self.iter().cloned())
    }

    /// How many of its cells are false.
    pub fn count_false(&self) -> Expr {
        self.iter().map(|cell| !cell.clone().into()).sum()
    }

    /// A new variable for the number of its cells that are false before the first that is true.
    pub fn leading_false(&self, model: &mut Model) -> Var {
        let length = model.var(0..=self.len() as i32);
        let cells = (0..).zip(self.iter().cloned().map(T::into));
        let steps = cells.map(|(at, cell): (i32, Condition)| {
            (length.at_most(at) | !cell.clone()) & (length.differs_from(at) | cell)
        });
        model.require(Condition::all(steps)).named(format_args!("the view over {}", self.name()));
        length
    }
}
