//! Lines written cell by cell, as a solution must be. A cell's *exits* add up the ways that lines leave it:
//! up 1, right 2, down 4 and left 8.

use super::links::Links;
use crate::grid::{Cell, Direction, Grid, Violation};
use crate::{Domain, Model, Var};

fn ways() -> impl Iterator<Item = (Direction, i32)> {
    Direction::ORTHOGONAL.into_iter().zip([1, 2, 4, 8])
}

impl Links<Var> {
    /// A new variable for each cell, to read a solution from: the sum of the ways that lines leave it, where up is 1,
    /// right is 2, down is 4 and left is 8. It also posts that the number of lines at a cell is one of `degrees`.
    ///
    /// The lines are [declared instead of](Self::declare_instead_of) these variables.
    pub fn exits(&self, model: &mut Model, degrees: impl Fn(Cell) -> Domain) -> Grid<Var> {
        let exits = self.shape().filter_map(|cell, ()| {
            let (lines, bits): (Vec<Var>, Vec<i32>) =
                ways().filter_map(|(direction, bit)| Some((*self.towards(cell, direction)?, bit))).unzip();
            let (all, degrees) = (bits.iter().sum::<i32>(), degrees(cell));
            let sums = (0..=all).filter(|sum| sum & !all == 0 && degrees.contains(sum.count_ones() as i32));
            let exits = model.var(sums.clone().collect::<Domain>());
            let rows =
                sums.map(|sum| bits.iter().map(|bit| i32::from(sum & bit != 0)).chain([sum]).collect::<Vec<_>>());
            model.table(lines.iter().chain([&exits]), rows).named(format_args!("the lines at {cell}"));
            Some(exits)
        });
        self.declare_instead_of(model, &exits);
        exits
    }
}

impl Links<bool> {
    /// The lines that a solution's [`exits`](Links::exits) describe, if each cell agrees with its neighbours.
    pub fn from_exits(exits: &Grid<i32>) -> Result<Self, Violation> {
        let lines = Self::leaving_forwards(exits);
        for (cell, &claimed) in exits.iter() {
            let found = ways().filter(|&(direction, _)| lines.towards(cell, direction) == Some(&true));
            let rule = "a line that leaves a cell enters the next";
            Violation::unless(found.map(|(_, bit)| bit).sum::<i32>() == claimed, rule, &[cell])?;
        }
        Ok(lines)
    }

    /// The lines that leave a cell to the right or downwards.
    pub(in crate::grid) fn leaving_forwards(exits: &Grid<i32>) -> Self {
        Self::from_fn(exits, |link| exits[link.cells()[0]] & if link.is_upright() { 4 } else { 2 } != 0)
    }

    /// A picture of a cell's [`exits`](Links::exits), such as `└`, for [`Puzzle::value_name`](crate::grid::Puzzle::value_name).
    pub fn exits_name(exits: i32) -> String {
        let symbol = usize::try_from(exits).ok().and_then(|exits| "·╵╶└╷│┌├╴┘─┴┐┤┬┼".chars().nth(exits));
        if exits == 0 { "empty".to_owned() } else { symbol.map_or_else(|| exits.to_string(), String::from) }
    }
}
