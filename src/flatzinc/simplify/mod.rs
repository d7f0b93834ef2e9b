//! Recovers what flattening hides. No step changes the solutions, or the order of an annotated search's.

mod definitions;
mod views;

pub(super) use definitions::Definitions;
pub(super) use views::Views;
