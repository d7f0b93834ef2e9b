//! An f-puzzles or SudokuPad link, or the compressed part of one.

use super::form::StringForm;
use crate::formats::{AnyPuzzle, fpuzzles};

pub(super) const FORM: StringForm =
    StringForm { recognise: fpuzzles::is_link, read: |line, _| fpuzzles::read_link(line).map(AnyPuzzle::Variant) };
