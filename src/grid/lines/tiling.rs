//! Cutting a grid into pieces that are chosen from a list.

use super::Borders;
use crate::grid::{Adjacency, Grid, Group};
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
        // The tiles over each cell, by their places in the list.
        let mut covering = grid.map(|_| Vec::new());
        for (number, (tile, is_used)) in tiles.into_iter().enumerate() {
            for &cell in tile.cells() {
                if covering[cell].last() != Some(&(number, is_used)) {
                    covering[cell].push((number, is_used));
                }
            }
        }
        for (cell, tiles) in covering.iter() {
            let used: Expr = tiles.iter().map(|&(_, is_used)| is_used).sum();
            model.require(used.equals(1)).named(format_args!("covering {cell} once"));
        }
        let walls = Self::walls(model, grid);
        for (a, b) in grid.pairs(Adjacency::Orthogonal) {
            let over_both = covering[a].iter().filter(|tile| covering[b].binary_search(tile).is_ok());
            let spans: Expr = over_both.map(|&(_, is_used)| is_used).sum();
            let wall = *walls.between(a, b).expect("they are neighbours");
            model.require((spans + wall).equals(1)).named("the outlines of the pieces");
        }
        walls
    }
}
