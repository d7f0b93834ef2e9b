//! The constraints. Each has a file or a folder: how it is posted, its propagator, its tests.

pub(crate) mod all_different;
pub(crate) mod linear;
pub(crate) mod logic;
pub(crate) mod network;
