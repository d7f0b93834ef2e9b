//! The most that the readers accept. Anything larger is refused with
//! [`Cause::TooLarge`](super::Cause::TooLarge).

/// Rows or columns of a sudoku, or of any other puzzle that is a Latin square.
pub const LATIN_SIDE: usize = 64;

/// Rows or columns of any other grid.
pub const SIDE: usize = 256;

/// Bytes in a line.
pub const LINE_BYTES: usize = 1 << 20;

/// Bytes in one puzzle that spans lines, or in a compressed link once it is expanded.
pub const RECORD_BYTES: usize = 4 << 20;

/// Lists and objects inside one another, in JSON.
pub const NESTING: usize = 32;
