use crate::formats::{AnyPuzzle, Kind, Line, ReadError};

/// A form in which a whole puzzle is one string that tells what it is, such as a link.
#[derive(Debug)]
pub(crate) struct StringForm {
    /// Whether a word is meant as one, even if it is damaged. The word comes without quotes or brackets.
    pub(super) recognise: fn(&str) -> bool,
    /// Reads it, given the kind that the user named, if any. A puzzle of another kind is refused by the caller.
    pub(crate) read: fn(Line<'_>, Option<Kind>) -> Result<AnyPuzzle, ReadError>,
}
