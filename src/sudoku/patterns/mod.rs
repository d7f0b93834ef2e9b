//! The techniques that sudoku solvers know by name, beyond those that every puzzle has.
//!
//! The ratings are those of Sudoku Explainer, as its successor Sukaku Explainer gives them.

mod chains;
mod uniqueness;
mod wings;

use crate::grid::Pattern;

/// Wings, chains and uniqueness patterns, for [`Puzzle::patterns`](crate::grid::Puzzle::patterns).
/// They suit any puzzle whose cells must differ in rows, columns or regions.
pub fn patterns() -> Vec<Pattern> {
    vec![
        Pattern::new(4.0, chains::short_x_chain::<2>),
        Pattern::new(4.2, wings::wing::<2>),
        Pattern::new(4.5, uniqueness::unique_loop),
        Pattern::new(5.4, chains::short_x_chain::<4>),
        Pattern::new(5.5, wings::wing::<3>),
        Pattern::new(5.6, uniqueness::bug),
        Pattern::new(6.3, wings::wing::<4>),
        Pattern::new(6.6, wings::wing::<5>),
        Pattern::new(6.6, chains::x_chain),
        Pattern::new(6.6, chains::xy_chain),
        Pattern::new(7.0, chains::any_chain),
    ]
}
