//! Refuses the forms whose readers are not written yet.

use super::{AnyPuzzle, Kind, Line, ReadError};

fn refuse(line: Line<'_>) -> Result<AnyPuzzle, ReadError> {
    Err(line.malformed("this form cannot be read yet"))
}

pub(super) mod tatham {
    use super::*;
    pub(crate) fn is_id(_: &str) -> bool {
        false
    }
    pub(in crate::formats) fn read(line: Line<'_>, _: Option<Kind>) -> Result<AnyPuzzle, ReadError> {
        refuse(line)
    }
}

pub(super) mod plain {
    use super::*;
    pub(crate) fn is_header(_: &str) -> bool {
        false
    }
    pub(in crate::formats) fn is_complete(_: &[Line<'_>], _: Option<Kind>) -> bool {
        false
    }
    pub(in crate::formats) fn read(lines: &[Line<'_>], _: Option<Kind>) -> Result<AnyPuzzle, ReadError> {
        refuse(lines[0])
    }
}

pub(super) mod nonogram {
    use super::*;
    pub(crate) fn starts(_: &str) -> bool {
        false
    }
    pub(in crate::formats) fn read(lines: &[Line<'_>]) -> Result<AnyPuzzle, ReadError> {
        refuse(lines[0])
    }
}
