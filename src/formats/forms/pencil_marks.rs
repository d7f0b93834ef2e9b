//! The 729 characters of pencil marks, wrapped over several lines.
//!
//! Nine lines of 81 look like nine puzzles, and 81 lines of nine like nine grids. But in pencil marks
//! every digit stands in its own place among its cell's nine, which a sudoku's could not without clashing.

use super::context::Context;
use super::form::{Form, Gathering, Rivals, Taken};
use super::sudoku;
use crate::formats::line::{Line, OwnedLine};
use crate::formats::record::Body;
use crate::sudoku::text::{PENCIL_MARKS, is_blank};

pub(super) const FORM: Form = Form {
    // A line as long as a whole 4x4, 5x5 or 6x6 is not kept waiting.
    recognise: |line, _| {
        marks(line, 0).filter(|marks| matches!(marks.len(), 9 | 27..=35 | 37..PENCIL_MARKS)).map(|_| line)
    },
    start: |_, _, _| Some(Box::<Wrapped>::default()),
    interrupts: false,
};

const BAND: usize = PENCIL_MARKS / 3;

/// The marks on a line, if it could continue so many.
#[inline]
fn marks(line: &str, before: usize) -> Option<String> {
    // A cell has a candidate, so this settles it for nearly every sudoku.
    if before == 0 && line.as_bytes().first_chunk() == Some(b".........") {
        return None;
    }
    let symbols = line.bytes().filter(|byte| !matches!(byte, b' ' | b'\t' | b'|'));
    let is_in_place = |(byte, place): (u8, usize)| {
        byte == b'.' || byte == b'1' + (place % 9) as u8 || byte.is_ascii() && is_blank(byte.into())
    };
    if !symbols.clone().zip(before..).all(is_in_place) {
        return None;
    }
    let marks: String = symbols.map(char::from).collect();
    let has_candidates = |cell: &[u8]| cell.iter().any(|byte| matches!(byte, b'1'..=b'9'));
    let is_cut_at_a_cell = before.is_multiple_of(9);
    let fits = !is_cut_at_a_cell || marks.as_bytes().chunks_exact(9).all(has_candidates);
    (fits && before + marks.len() <= PENCIL_MARKS).then_some(marks)
}

/// Lines that are held back until it is clear whether they are pencil marks.
#[derive(Default)]
struct Wrapped {
    lines: Vec<OwnedLine>,
    marks: String,
}

impl Gathering for Wrapped {
    fn push(&mut self, line: Line<'_>, _: Rivals, _: &mut Context) -> Taken {
        // A gap or a border may part two bands. Anywhere else it ends the puzzle.
        let is_border = line.text.bytes().all(|byte| b" \t|+-=".contains(&byte));
        let is_between_bands = self.marks.len().is_multiple_of(BAND) && self.lines.len() < PENCIL_MARKS;
        let more = if is_border { is_between_bands.then(String::new) } else { marks(line.text, self.marks.len()) };
        let Some(more) = more else { return Taken::No };
        self.marks += &more;
        self.lines.push(line.into());
        if self.marks.len() == PENCIL_MARKS { Taken::Last } else { Taken::Yes }
    }

    fn finish(self: Box<Self>, context: &mut Context) -> Vec<OwnedLine> {
        if self.marks.len() <= PENCIL_MARKS / 2 {
            return self.lines;
        }
        let line = Line { number: self.lines[0].number, text: &self.marks };
        let count = line.expect_count("characters of pencil marks", PENCIL_MARKS, self.marks.len());
        context.add_to_list(line, count.map_or_else(Body::unreadable, |()| sudoku::of_symbols(line)));
        Vec::new()
    }
}
