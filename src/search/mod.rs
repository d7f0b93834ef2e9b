//! Solvers, branchers and depth-first search.
