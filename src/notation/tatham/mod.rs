//! The game IDs of Simon Tatham's puzzle collection, `PARAMETERS:DESCRIPTION`, and the codes that its games share.

mod codec;
mod id;

pub use codec::{
    Dialect, expect_count, letter_value, number, read_bits, read_blocks, read_numbers, take_digits, take_symbol,
    unexpected, write_bits, write_blocks, write_numbers,
};
pub use id::GameId;
