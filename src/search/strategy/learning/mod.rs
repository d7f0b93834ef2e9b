//! Search that learns: propagate, and at a dead end derive a nogood and jump back to where it first applies.
//!
//! | File | Job |
//! |---|---|
//! | `strategy` | A learner and its core, as a strategy |
//! | `learner` | The loop |
//! | `analysis` | From a conflict to a nogood |
//! | `nogoods` | Keeping nogoods, propagating them, and forgetting them |
//! | `activity`, `heap` | Deciding on what the latest conflicts were about |

mod activity;
mod analysis;
mod heap;
mod learner;
mod nogoods;
mod strategy;

pub(super) use learner::MOST_BLOCKED;
pub(super) use strategy::Learning;
