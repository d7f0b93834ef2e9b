//! Constraints on graphs, and the walks that they share.

mod areas;
mod bfs;
mod choices;
mod connected;
mod cuts;
mod cycle;
mod graph;
mod reach;
#[cfg(test)]
mod tests;
mod truth;
