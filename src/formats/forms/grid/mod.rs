//! A sudoku written a row a line, in any frame. Several may follow each other, with or without gaps.

mod stack;

use self::stack::{Ending, Stack};
use super::context::Context;
use super::form::{Form, Gathering, Rivals, Taken};
use super::{comment, one_line};
use crate::formats::line::{Line, OwnedLine, is_comment};
use crate::grid::without_comment;
use crate::sudoku::text::{Part, is_date_or_time, part};

pub(super) const FORM: Form = Form {
    recognise: |line, context| part(line).filter(|&part| !is_label(line, part, context)).map(|_| line),
    start: |_, _, _| Some(Box::<Stack>::default()),
    interrupts: false,
};

/// Digits that number, count or date the puzzles below them.
fn is_label(line: &str, part: Part, context: &Context) -> bool {
    let (Part::Cells(width), text) = (part, without_comment(line).trim()) else { return false };
    let is_row = matches!(width, 4 | 6) && text.bytes().all(|digit| usize::from(digit.wrapping_sub(b'0')) <= width);
    let is_number = width <= 7 && text.bytes().all(|byte| byte.is_ascii_digit()) && !is_row;
    is_date_or_time(text) || (context.is_next_number(text) || !context.is_in_list()) && (width < 4 || is_number)
}

impl Gathering for Stack {
    fn push(&mut self, line: Line<'_>, rivals: Rivals, context: &mut Context) -> Taken {
        let text = without_comment(line.text).trim();
        let found = if is_comment(line.text.trim()) {
            comment::start(line, line.text.trim(), context);
            Some(Part::Gap)
        } else {
            part(line.text).or_else(|| self.row_of_regions(text))
        };
        // A row of the grid's own width is nothing else, unless it could be a whole puzzle.
        let fits =
            matches!(found, Some(Part::Cells(width)) if self.has_width(width) && (width < 16 || width < text.len()));
        if !fits && found != Some(Part::Gap) && rivals.claim(line.text, context) {
            if context.records.count == 0 && one_line::find(line.text).is_some() {
                self.drop_heading();
            }
            return Taken::No;
        }
        let Some(found) = found else { return Taken::No };
        let heads_next_grid = match found {
            _ if !self.has_cells() => is_label(line.text, found, context),
            Part::Cells(..8) => text.parse::<u32>().is_ok() && self.has_whole_grids(),
            _ => false,
        };
        if heads_next_grid {
            return Taken::No;
        }
        if let Part::Cells(width) = found {
            context.end_list();
            if width >= 8 {
                self.drop_heading();
            }
        }
        self.add(found, line.into(), context);
        if self.has_rows() { Taken::Yes } else { Taken::Last }
    }

    fn pause(&mut self, context: &mut Context) -> bool {
        self.settle(Ending::Open, context);
        !self.has_rows()
    }

    fn finish(mut self: Box<Self>, context: &mut Context) -> Vec<OwnedLine> {
        self.settle(Ending::Closed, context);
        Vec::new()
    }
}
