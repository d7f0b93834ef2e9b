//! Recovers what flattening hides. No step changes the solutions, or the order of an annotated search's.

mod definitions;
mod patterns;
mod views;

pub(super) use definitions::Definitions;
pub(super) use patterns::{merge_counts, merge_resources, recover_counts, recover_exact_quotients};
pub(super) use views::Views;
