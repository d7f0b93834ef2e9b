//! A grid in a frame of lines, as `dwindle draw` prints it.
//!
//! Only a sudoku's boxes and givens can be read from one. A drawing that shows anything else is refused as a whole,
//! and any other is left to the form for grids.

use super::context::{Above, Context};
use super::form::{Block, Form, Gathering, Rivals, Taken};
use crate::formats::ReadError;
use crate::formats::line::{Line, OwnedLine};
use crate::sudoku::Shape;

pub(super) const FORM: Form = Form {
    recognise: |line, context| {
        (line.trim_start().starts_with(is_top) && context.above != Above::Labels).then_some(line)
    },
    start: |_, _, context| Some(Box::new(Drawing { has_clues: context.above == Above::Numbers, ..Drawing::default() })),
    interrupts: true,
};

#[derive(Default)]
struct Drawing {
    block: Block,
    /// Whether numbers stand above or below the frame.
    has_clues: bool,
    is_closed: bool,
}

impl Gathering for Drawing {
    fn push(&mut self, line: Line<'_>, _: Rivals, _: &mut Context) -> Taken {
        if self.is_closed {
            let is_clues = matches!(Above::Text.after(line.text), Above::Numbers | Above::Labels);
            self.has_clues |= is_clues;
            return if is_clues { Taken::Yes } else { Taken::No };
        }
        if !line.text.contains(is_stroke) || !self.block.lines.is_empty() && line.text.trim_start().starts_with(is_top)
        {
            return Taken::No;
        }
        self.block.add(line);
        self.is_closed = line.text.trim_start().starts_with(is_bottom);
        Taken::Yes
    }

    fn pause(&mut self, _: &mut Context) -> bool {
        self.is_closed
    }

    fn finish(self: Box<Self>, context: &mut Context) -> Vec<OwnedLine> {
        let Some(error) = self.block.too_large.clone().or_else(|| self.fault(context)) else { return self.block.lines };
        context.end_list();
        context.records.fail(error);
        Vec::new()
    }
}

impl Drawing {
    fn fault(&self, context: &Context) -> Option<ReadError> {
        let refuse = |line: &Line<'_>, what: &str| {
            line.malformed(format_args!(
                "this drawing shows {what}: give the puzzle in the form that it was drawn from"
            ))
        };
        let lines = self.block.borrow();
        let (borders, rows): (Vec<Line<'_>>, Vec<_>) =
            lines.iter().partition(|line| line.text.trim_start().starts_with(is_border));
        let rows: Vec<_> = rows.into_iter().filter(|row| boxes(row.text).iter().any(|&cells| cells > 0)).collect();
        let widths = boxes(rows.first()?.text);
        let is_framed = |row: &Line<'_>| row.text.trim().starts_with(is_stroke) && row.text.trim().ends_with(is_stroke);
        if self.has_clues || !rows.iter().all(is_framed) {
            return Some(refuse(&lines[0], "clues outside the grid"));
        }
        let is_plain =
            |border: &&Line<'_>| border.text.trim().chars().all(|symbol| is_stroke(symbol) && !"│┃┅┇".contains(symbol));
        let odd_row = rows.iter().find(|row| boxes(row.text) != widths || row.text.contains(['┅', '┇']));
        if let Some(line) = odd_row.or(borders.iter().find(|border| !is_plain(border))) {
            return Some(refuse(line, "cages, regions or marks, and no boxes"));
        }
        // A board of prime size has its rows for boxes.
        let has_rows_for_boxes = Shape::of_size(rows.len()).is_ok_and(|shape| shape.box_height() == 1);
        let shows_boxes = borders.len() > 2 && (widths.len() > 1 || has_rows_for_boxes);
        let wanted = context.records.wanted;
        (!shows_boxes && wanted.kind.is_none() && wanted.boxes.is_none()).then(|| refuse(&lines[0], "no boxes"))
    }
}

fn is_stroke(symbol: char) -> bool {
    matches!(symbol, '\u{2500}'..='\u{257f}')
}

fn is_top(corner: char) -> bool {
    matches!(corner, '┌'..='┏')
}

fn is_bottom(corner: char) -> bool {
    matches!(corner, '└'..='┗')
}

fn is_border(start: char) -> bool {
    is_top(start) || is_bottom(start) || matches!(start, '├'..='┣')
}

/// How many words lie between each bar of a row and the next.
fn boxes(row: &str) -> Vec<usize> {
    row.trim().trim_matches(is_stroke).split(is_stroke).map(|part| part.split_whitespace().count()).collect()
}
