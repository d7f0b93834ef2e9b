//! What follows from the rules, and what people use to solve large star battles. It changes no answer.
//!
//! The first few rows hold a known number of stars, which the regions that reach into them must supply between them.
//! So do the first few columns. And a small region can hold its stars in only a few ways.

use crate::grid::{Cell, Grid, Group};
use crate::{Expr, Model, Var};

/// The most that a region's cells times its placements may come to, for these to be listed.
const TABLE_ENTRIES: usize = 50_000;

/// Which row, or which column, a cell is in.
type Axis = fn(Cell) -> usize;

const AXES: [(&str, Axis); 2] = [("row", Cell::row), ("column", Cell::column)];

/// How many of a region's stars lie in the rows or columns up to and including `last`.
struct Tally {
    axis: Axis,
    last: usize,
    stars: Var,
}

pub(super) fn add(model: &mut Model, cells: &Grid<Var>, regions: &Grid<usize>, stars: i32) {
    let mut supplies = AXES.map(|_| vec![Expr::from(0); cells.height() - 1]);
    for region in cells.regions(regions) {
        let mut tallies = Vec::new();
        for ((_, axis), supplies) in AXES.into_iter().zip(&mut supplies) {
            let mut so_far = Expr::from(0);
            for (last, supply) in supplies.iter_mut().enumerate() {
                let mut in_line = region.cells().iter().filter(|&&cell| axis(cell) == last).peekable();
                if in_line.peek().is_some() {
                    let tally = model.var(0..=stars);
                    let total = so_far + in_line.map(|&cell| cells[cell]).sum::<Expr>();
                    model.require(total.equals(tally)).named(format!("the ways to fill {}", region.name()));
                    tallies.push(Tally { axis, last, stars: tally });
                    so_far = tally.into();
                }
                *supply += &so_far;
            }
        }
        list_placements(model, &region, &tallies, stars);
    }
    for ((line, _), supplies) in AXES.into_iter().zip(supplies) {
        for (lines, supply) in (1_i64..).zip(supplies) {
            let name = format!("the stars that the regions have up to {line} {lines}");
            model.require(supply.equals(lines * i64::from(stars))).named(name).implied();
        }
    }
}

/// A table of the ways to place a region's stars, with the tallies that each gives, unless there are too many.
fn list_placements(model: &mut Model, region: &Group<'_, Var>, tallies: &[Tally], stars: i32) {
    let Some(placements) = placements(region.cells(), stars) else { return };
    let row = |placed: &Vec<Cell>| -> Vec<i32> {
        let count = |tally: &Tally| placed.iter().filter(|&&cell| (tally.axis)(cell) <= tally.last).count() as i32;
        region.cells().iter().map(|cell| placed.contains(cell).into()).chain(tallies.iter().map(count)).collect()
    };
    let scope = region.iter().copied().chain(tallies.iter().map(|tally| tally.stars));
    model.table(scope, placements.iter().map(row)).named(format!("the ways to fill {}", region.name()));
}

fn placements(cells: &[Cell], stars: i32) -> Option<Vec<Vec<Cell>>> {
    let most = TABLE_ENTRIES / cells.len();
    let may_follow = |a: Cell, b: Cell| a < b && (a.row().abs_diff(b.row()) > 1 || a.column().abs_diff(b.column()) > 1);
    let mut placements = vec![Vec::new()];
    // More stars than cells leave no placement, however many more they are.
    for _ in (0..stars).take(cells.len() + 1) {
        let longer = placements.iter().flat_map(|placed: &Vec<Cell>| {
            let free = cells.iter().filter(|&&cell| placed.iter().all(|&star| may_follow(star, cell)));
            free.map(|&cell| [&placed[..], &[cell]].concat())
        });
        placements = longer.take(most + 1).collect();
        if placements.len() > most {
            return None;
        }
    }
    Some(placements)
}
