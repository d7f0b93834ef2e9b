//! What the game IDs of Simon Tatham's puzzle collection share: `PARAMETERS:DESCRIPTION`, and a few codes.

mod codec;
mod id;

pub(super) use codec::*;
pub(super) use id::{Id, is_id};
