//! The most that the readers accept. Anything larger is refused, as is a grid beyond
//! [`MAX_SIDE`](crate::grid::MAX_SIDE) or [`MAX_LATIN_SIDE`](crate::grid::MAX_LATIN_SIDE). A later release may raise
//! any of them.

/// Bytes in a line.
pub const LINE_BYTES: usize = 1 << 20;

/// Bytes in one puzzle that spans lines, or in a compressed link once it is expanded.
pub const RECORD_BYTES: usize = 4 << 20;

/// Cells under the rules of one variant sudoku, counted once for each rule. A rule that covers the board counts for
/// all its cells, and so does a clue beside a row or column. A little killer or an indexer counts for a row.
pub const RULE_CELLS: usize = 1 << 15;

/// Lists and objects inside one another, in JSON.
pub const NESTING: usize = 32;

/// Pieces of unread text that one record lists. Each is cut to its first 200 characters.
pub const UNREAD: usize = 100;
