//! Patterns among pencil marks: those of every puzzle whose cells must differ, and the means to add more.

mod digits;
mod finding;
mod intersections;
mod marks;
mod singles;
mod subsets;

pub use digits::Digits;
pub use finding::{Finding, Pattern};
pub use marks::{PencilMarks, Unit};

/// The patterns that every puzzle has, with Sudoku Explainer's ratings.
pub(super) fn basic() -> Vec<Pattern> {
    vec![
        Pattern::new(1.0, singles::full_house),
        Pattern::new(1.2, singles::hidden_single),
        Pattern::new(1.7, intersections::direct),
        Pattern::new(2.0, subsets::direct_hidden::<2>),
        Pattern::new(2.5, subsets::direct_hidden::<3>),
        Pattern::new(2.6, intersections::locked_candidates),
        Pattern::new(3.0, subsets::naked::<2>),
        Pattern::new(3.2, subsets::fish::<2>),
        Pattern::new(3.4, subsets::hidden::<2>),
        Pattern::new(3.6, subsets::naked::<3>),
        Pattern::new(3.8, subsets::fish::<3>),
        Pattern::new(4.0, subsets::hidden::<3>),
        Pattern::new(5.0, subsets::naked::<4>),
        Pattern::new(5.2, subsets::fish::<4>),
        Pattern::new(5.4, subsets::hidden::<4>),
    ]
}
