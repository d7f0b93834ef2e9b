//! What there is to say about a kind of puzzle.

use crate::formats::puzzlink::Body;
use crate::formats::sheet::Sheet;
use crate::formats::tatham::Id;
use crate::formats::{AnyPuzzle, ReadError};
use crate::grid::{GenerateError, Generator};

/// A kind's readers, its writer and its generator. Start from [`Description::NOTHING`].
pub(crate) struct Description {
    pub(crate) plain_grid: Option<PlainGrid>,
    pub(crate) game_id: Option<GameId>,
    pub(crate) puzzlink: Option<Puzzlink>,
    /// Writes a puzzle of this kind as one line that reads back.
    pub(crate) write_line: fn(&AnyPuzzle) -> Option<String>,
    pub(crate) generator: Option<Maker>,
}

impl Description {
    pub(super) const NOTHING: Self =
        Self { plain_grid: None, game_id: None, puzzlink: None, write_line: |_| None, generator: None };
}

/// The blocks of cells under a line `ROWS COLUMNS`.
pub(crate) struct PlainGrid {
    /// How many lines follow the first, for so many rows.
    pub(crate) lines: fn(usize) -> usize,
    pub(crate) likeness: fn(&Sheet<'_>) -> Likeness,
    /// Whatever it leaves of the sheet, be it a line or a word after the size, is refused.
    pub(crate) read: fn(&mut Sheet<'_>) -> Result<AnyPuzzle, ReadError>,
}

/// How much a plain grid that does not name its kind looks like one.
///
/// Every kind that is not ruled out is tried, and exactly one must succeed. Beyond that, likeness picks
/// only which error to report and how many lines to wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    /// It is read as this kind only by name. That is for a kind which nearly any grid of numbers would fit.
    RuledOut,
    Unlikely,
    /// It has the right length.
    Possible,
    /// Its values are typical, and no sudoku's.
    Likely,
    /// It has a symbol or a word that only this kind has.
    Marked,
}

impl Likeness {
    /// This likeness, on some evidence.
    pub(super) fn when(self, evidence: bool) -> Self {
        if evidence { self } else { Self::Unlikely }
    }
}

/// The IDs of a game in Simon Tatham's collection.
pub(crate) struct GameId {
    /// The game's name, as in the address of its web page.
    pub(crate) game: &'static str,
    pub(crate) read: fn(&Id<'_>) -> Result<AnyPuzzle, ReadError>,
}

/// The links to puzz.link.
pub(crate) struct Puzzlink {
    /// What a link may call the kind.
    pub(crate) names: &'static [&'static str],
    /// The flags that change only how the puzzle looks.
    pub(crate) harmless_flags: &'static str,
    /// Whatever it leaves of the body is refused.
    pub(crate) read: fn(&mut Body<'_>) -> Result<AnyPuzzle, ReadError>,
}

pub(crate) struct Maker {
    /// Cells in a row, unless the user says otherwise.
    pub(crate) usual_size: usize,
    /// From the size, and the puzzle's index.
    pub(crate) make: fn(usize, &mut Generator, u64) -> Result<AnyPuzzle, GenerateError>,
}
