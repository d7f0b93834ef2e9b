//! The 729 characters of pencil marks, wrapped over several lines.
//!
//! Nine lines of 81 look like nine puzzles, and 81 lines of nine like nine grids. But in pencil marks
//! every digit stands in its own place among its cell's nine, which a sudoku's could not without clashing.

use crate::formats::line::{Line, OwnedLine};
use crate::sudoku::text::{PENCIL_MARKS, is_blank};

const BAND: usize = PENCIL_MARKS / 3;

/// Lines that are held back until it is clear whether they are pencil marks.
#[derive(Default)]
pub(crate) struct Wrapped {
    lines: Vec<OwnedLine>,
    marks: String,
}

/// What the lines that were held back turned out to be.
pub(crate) enum Held {
    /// Pencil marks, whole or not, and their first line.
    Marks(u64, String),
    /// Too few to tell, so they are to be read as any others.
    Lines(Vec<OwnedLine>),
}

impl Wrapped {
    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.marks.len() == PENCIL_MARKS
    }

    /// Takes a line if it could start or continue pencil marks.
    pub(crate) fn push(&mut self, line: Line<'_>) -> bool {
        // A gap or a border may part two bands. Anywhere else it ends the puzzle.
        if line.text.bytes().all(|byte| b" \t|+-=".contains(&byte)) {
            let is_taken = !self.is_empty() && self.marks.len().is_multiple_of(BAND) && self.lines.len() < PENCIL_MARKS;
            self.lines.extend(is_taken.then(|| line.into()));
            return is_taken;
        }
        let symbols = line.text.bytes().filter(|byte| !b" \t|".contains(byte));
        let is_in_place =
            |(byte, place): (u8, usize)| byte == b'1' + (place % 9) as u8 || byte.is_ascii() && is_blank(byte.into());
        if !symbols.clone().zip(self.marks.len()..).all(is_in_place) {
            return false;
        }
        let marks: String = symbols.map(char::from).collect();
        let has_candidates = |cell: &[u8]| cell.iter().any(|byte| matches!(byte, b'1'..=b'9'));
        // A line as long as a whole 4x4, 5x5 or 6x6 is not kept waiting.
        let can_start = matches!(marks.len(), 9 | 27..PENCIL_MARKS) && marks.len() != 36;
        let is_cut_at_a_cell = self.marks.len().is_multiple_of(9);
        let fits = (can_start || !self.is_empty())
            && (!is_cut_at_a_cell || marks.as_bytes().chunks_exact(9).all(has_candidates))
            && self.marks.len() + marks.len() <= PENCIL_MARKS;
        if fits {
            self.marks.push_str(&marks);
            self.lines.push(line.into());
        }
        fits
    }

    pub(crate) fn finish(self) -> Held {
        match self.lines.first() {
            Some(first) if self.marks.len() > PENCIL_MARKS / 2 => Held::Marks(first.number, self.marks),
            _ => Held::Lines(self.lines),
        }
    }
}
