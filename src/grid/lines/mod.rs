//! Where lines are drawn: along the borders of cells, or on links between their middles.

mod borders;
mod declaration;
mod exits;
mod links;
mod loops;
mod places;
mod tiling;

pub use borders::Borders;
pub(super) use declaration::Declaration;
pub use links::Links;
pub use places::{Border, Corner, Link, Place};
