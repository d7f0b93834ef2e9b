//! The constraints. Each has a file or a folder: how it is posted, its propagator, its tests.

mod abs;
pub(crate) mod all_different;
mod arithmetic;
mod cardinality;
mod circuit;
mod count;
pub(crate) mod distinct_sum;
mod element;
mod extremum;
mod graphs;
mod inverse;
mod lex;
pub(crate) mod linear;
pub(crate) mod logic;
mod predicate;
mod regular;
pub(crate) mod scheduling;
pub(crate) mod support;
mod table;

pub use regular::Automaton;
