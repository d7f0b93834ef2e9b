//! The addresses of puzz.link and of the other hosts of its editor: `https://puzz.link/p?KIND/COLUMNS/ROWS/BODY`.

mod address;
mod body;
mod write;

pub(super) use address::{Address, is_address};
pub(super) use body::{Body, Entry};
pub(super) use write::{address, write_small_numbers, write_triples};
