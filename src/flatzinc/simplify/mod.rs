//! Recovers what flattening hides. No step changes the solutions, or the order of an annotated search's.

mod definitions;
mod patterns;
mod views;

pub(super) use definitions::Definitions;
pub(super) use patterns::{merge_counts, recover_counts};
pub(super) use views::Views;
