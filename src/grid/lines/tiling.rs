//! Cutting a grid into pieces that are chosen from a list.

use std::collections::{BTreeMap, BTreeSet};

use super::{Border, Borders};
use crate::grid::{Adjacency, Cell, Direction, Grid, Group};
use crate::{Expr, Model, Var};

impl Borders<Var> {
    /// Posts that some of the `tiles` cover each cell of a grid exactly once, and returns the [walls](Self::walls)
    /// between those. A tile is a group and a Boolean that is true if it is used.
    ///
    /// ```
    /// use dwindle::grid::{Borders, Grid, Polyomino};
    /// use dwindle::{Model, Solver};
    ///
    /// let (mut model, board) = (Model::new(), Grid::filled(4, 4, ()));
    /// let dominoes = Polyomino::rectangle(1, 2).orientations();
    /// let places = dominoes.iter().flat_map(|domino| board.placements(domino));
    /// let tiles: Vec<_> = places.map(|place| (place, model.bool())).collect();
    /// Borders::tiling(&mut model, &board, tiles);
    /// assert_eq!(Solver::new(&model)?.search().count(), 36);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    ///
    /// # Panics
    /// If a tile has a cell that the grid does not.
    pub fn tiling<'a, U, T: 'a>(
        model: &mut Model,
        grid: &Grid<U>,
        tiles: impl IntoIterator<Item = (Group<'a, T>, Var)>,
    ) -> Self {
        let mut covering = grid.map(|_| Vec::new());
        let mut spanning: BTreeMap<Border, Expr> = BTreeMap::new();
        for (tile, is_used) in tiles {
            let cells: BTreeSet<Cell> = tile.cells().iter().copied().collect();
            for &cell in &cells {
                covering[cell].push(is_used);
                for direction in [Direction::Right, Direction::Down] {
                    let next = cell.step(direction).filter(|next| cells.contains(next));
                    if let Some(border) = next.and_then(|next| Border::between(cell, next)) {
                        *spanning.entry(border).or_default() += is_used;
                    }
                }
            }
        }
        for (cell, tiles) in covering.iter() {
            model.require(tiles.iter().sum::<Expr>().equals(1)).named(format_args!("covering {cell} once"));
        }
        let walls = Self::walls(model, grid);
        for border in grid.pairs(Adjacency::Orthogonal).filter_map(|(a, b)| Border::between(a, b)) {
            let spans = spanning.remove(&border).unwrap_or_default();
            model.require((spans + walls[border]).equals(1)).named("the outlines of the pieces");
        }
        walls
    }
}
