//! What is asked of a generator, and the sizes at which it settles for less.

use super::symmetry::Symmetry;
use crate::grid::Clues;
use crate::grid::difficulty::Ratings;
use crate::{Options, Strength, TieBreak, VarChoice};

/// In a grid of more cells than this, proving that every clue is needed can take days.
const LARGE: usize = 256;
/// The same, where the clues to take away include constraints, which leave the grid far emptier.
pub(super) const LARGE_WITH_CONSTRAINTS: usize = 100;

pub(super) const FEWEST_VALUES: VarChoice = VarChoice::Mrv(TieBreak::First);

/// Options that owe nothing to how the defaults are tuned, or to the strengths that a puzzle chose for speed.
pub(super) fn exactly(strength: Strength) -> Options {
    Options::new().every_all_different(strength).implied(false)
}

pub(super) fn is_large(clues: &Clues) -> bool {
    clues.cells.values().count() > LARGE
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Settings {
    pub(super) ratings: Option<Ratings>,
    pub(super) symmetry: Symmetry,
    pub(super) min_clues: usize,
    pub(super) keep_constraints: bool,
}
