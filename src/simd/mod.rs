//! Bit-parallel propagation and search, for models whose all-different groups overlap. A model gets these by its
//! structure, so a Latin square of your own is as fast as the built-in ones.
//!
//! | Read | For |
//! |---|---|
//! | `fusion`, `bitboards` | Many groups as one propagator, with one node spread over a vector |
//! | `bitboard_search` | A short search of a model that is nothing else |
//! | `lockstep`, `lockstep_search` | Sixteen nodes side by side, of one search or of many |
//! | `vector` | The CPU's vector instructions, and their portable twins |

mod bitboard_search;
mod bitboards;
mod fusion;
mod lockstep;
mod lockstep_search;
mod vector;

pub(crate) use bitboard_search::{BitboardSearch, failure_budget};
pub(crate) use fusion::{Fused, Fusion};
pub(crate) use lockstep::{Help, Nodes, Tables, TreeBatch, TreeLimit};
pub(crate) use lockstep_search::LockstepSearch;
