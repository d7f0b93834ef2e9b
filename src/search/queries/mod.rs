//! Questions that take many searches to answer.

mod budget;
mod candidates;
mod conflict;
mod series;

pub use budget::Budget;
pub use conflict::Suspect;
