//! The ways in which a search can proceed. Each can be read alone, after `contract`.
//!
//! | Strategy | Serves |
//! |---|---|
//! | `depth_first` | A chosen brancher or method. `forward` turns it into forward checking |
//! | `quiet` | The default search, at first, on a model that is one network |
//! | `lockstep` | The same, if its values fit sixteen bits: `quiet`, and then sixteen nodes at once |
//! | `learning` | A search that is told to learn |
//! | `alternation` | The default search: depth first and learning take turns |

mod alternation;
mod choice;
mod contract;
mod depth_first;
mod forward;
mod learning;
mod lockstep;
mod quiet;
mod shares;
#[cfg(test)]
mod tests;

pub(super) use choice::{depth_first, fast_start, general};
pub(super) use contract::{Outcome, Strategy};
pub(super) use depth_first::DepthFirst;
pub(super) use quiet::patience;
