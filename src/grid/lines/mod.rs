//! Where lines are drawn: along the borders of cells, or on links between their middles.

mod borders;
mod colours;
mod declaration;
mod exits;
mod links;
mod places;
mod tiling;

pub use borders::Borders;
pub(super) use colours::Inside;
pub(super) use declaration::Declaration;
pub use links::Links;
pub(super) use links::OnLoop;
pub use places::{Border, Corner, Link, Place};
