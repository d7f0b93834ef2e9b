//! The solver that users hold, and the questions that they can ask it. This is the only folder that knows all the
//! layers: `choice` picks the passes and the strategy.

mod candidates;
mod choice;
mod conflict;
mod each;
mod iterators;
#[cfg(feature = "parallel")]
mod parallel;
mod portfolio;
mod run;
mod search;
mod series;
mod state;
#[cfg(test)]
mod tests;
mod turns;

pub use conflict::Suspect;
pub use each::Searches;
pub use iterators::{Improvements, Solutions};
pub use search::Search;
pub use state::Solver;
