//! Constraints on graphs, and the walks that they share.

mod areas;
mod choices;
mod connected;
mod cuts;
mod cycle;
mod flood;
mod graph;
mod reach;
#[cfg(test)]
mod tests;
mod truth;
