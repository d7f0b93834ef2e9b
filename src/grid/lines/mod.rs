//! Where lines are drawn: along the borders of cells, or on links between their middles.

mod borders;
mod colours;
mod exits;
mod links;
mod places;
mod tiling;

pub use borders::Borders;
pub use links::Links;
pub use places::{Border, Corner, Link, Place};
