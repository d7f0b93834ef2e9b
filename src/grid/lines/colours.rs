//! Inside and outside: a loop in the plane parts the two, so the colour changes exactly where it is crossed.

use std::sync::Arc;

use crate::grid::{Adjacency, Cell, Grid};
use crate::{Model, Var};

/// What a loop leaves with the model for the clues: whether each cell is inside it.
pub(in crate::grid) struct Inside(pub(in crate::grid) Arc<Grid<Var>>);

/// Two colours and a line, which is there exactly if they differ.
pub(super) const CHANGE: [[i32; 3]; 4] = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]];

/// A Boolean for each face of a drawing, true inside a loop. The faces are a grid whose first is outside.
/// Neighbours between which no line `can_pass` have the same variable.
pub(super) fn colours(model: &mut Model, faces: &Grid<()>, can_pass: impl Fn(Cell, Cell) -> bool) -> Grid<Var> {
    let mut colours = faces.map(|()| None);
    for first in faces.cells() {
        if colours[first].is_some() {
            continue;
        }
        colours[first] = Some(if first == Cell::new(0, 0) { model.constant(0) } else { model.bool() });
        let mut reached = vec![first];
        while let Some(face) = reached.pop() {
            for next in Adjacency::Orthogonal.offsets().iter().filter_map(|&(down, right)| face.offset(down, right)) {
                if colours.get(next) == Some(&None) && !can_pass(face.min(next), face.max(next)) {
                    colours[next] = colours[first];
                    reached.push(next);
                }
            }
        }
    }
    colours.filter_map(|_, &colour| colour)
}
