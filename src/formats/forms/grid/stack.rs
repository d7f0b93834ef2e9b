//! Dividing a stack of rows into grids, so that a lost or spare row spoils only its own.
//!
//! Gaps and borders cut the rows into groups. A group is a whole grid, several grids, or a band of
//! one. Rows are never borrowed across a gap unless the counts show that they belong together.

use crate::formats::forms::context::Context;
use crate::formats::forms::{plain_grid, sudoku};
use crate::formats::line::{Line, OwnedLine};
use crate::formats::record::Body;
use crate::formats::{Cause, ReadError, csv, harmless, limits};
use crate::sudoku::Shape;
use crate::sudoku::text::{
    Part, SMALLEST_SIDE, are_regions, could_be_tiny, labels_columns, names, part, plainly, read_separated,
    separated_cells,
};

/// Past so many lines or bytes with no gap, grids are cut off the top without waiting for the end.
const MOST_LINES: usize = 4096;

/// The lines of grids that have not yet become records.
#[derive(Default)]
pub(super) struct Stack {
    lines: Vec<(Part, OwnedLine)>,
    bytes: usize,
    has_cells: bool,
}

/// How sure it is that no further row belongs to the last group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// More rows may follow, after a gap or at once.
    Open,
    /// The grid is over.
    Closed,
}

impl Stack {
    pub(super) fn has_cells(&self) -> bool {
        self.has_cells
    }

    /// Whether it holds anything but borders and gaps.
    pub(super) fn has_rows(&self) -> bool {
        self.has_cells || self.lines.iter().any(|(part, _)| matches!(part, Part::Strokes(..)))
    }

    /// Whether the rows so far make whole grids, wider than any number that might head the next.
    pub(super) fn has_whole_grids(&self) -> bool {
        self.side().is_some_and(|side| side >= 8 && self.rows_of_unfinished_grid(side) == 0)
    }

    fn rows_of_unfinished_grid(&self, side: usize) -> usize {
        self.groups(side).concat().len() % side
    }

    /// A row of a jigsaw's regions under its givens, which would pass for prose anywhere else.
    pub(super) fn row_of_regions(&self, text: &str) -> Option<Part> {
        let side = self.side().filter(|&side| side >= SMALLEST_SIDE)?;
        let is_one_word = names(text).count() == 1;
        let ids: Vec<&str> = if is_one_word { text.split_inclusive(|_| true).collect() } else { names(text).collect() };
        let are_short = ids.iter().all(|id| id.len() <= 2 && id.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        // Unlike a title or a heading, the first row repeats its names. Those after it need not.
        let repeats = ids.windows(2).filter(|pair| pair[0] == pair[1]).count();
        let follows_one = || {
            let begun = self.rows_of_unfinished_grid(side);
            self.lines.iter().rev().take(begun).any(|(_, line)| part(&line.text).is_none())
        };
        let is_like_regions = || repeats >= if is_one_word { 2.max(side / 3) } else { 1 } || follows_one();
        (ids.len() == side && are_short && is_like_regions()).then_some(Part::Cells(side))
    }

    /// Forgets a lone row such as `2024`, once what follows shows it to be a heading and not part of a 4x4.
    pub(super) fn drop_heading(&mut self) {
        let is_number = |(width, text): (usize, &str)| width <= 6 && text.trim().parse::<u32>().is_ok();
        if self.sample().next().is_some_and(is_number) && self.sample().nth(1).is_none() {
            self.discard(self.lines.len());
        }
    }

    pub(super) fn add(&mut self, part: Part, line: OwnedLine, context: &mut Context) {
        // Under a table's heading, `|-|-|` is not a row of blanks.
        let part = match &self.lines[..] {
            [(Part::Cells(side), head)]
                if line.text.bytes().all(|byte| b"|-:".contains(&byte)) && is_table_heading(&head.text, *side) =>
            {
                Part::Rule
            }
            _ => part,
        };
        let mut since_cells =
            self.lines.iter().rev().map(|&(part, _)| part).take_while(|part| !matches!(part, Part::Cells(_)));
        match part {
            Part::Gap if matches!(self.lines.last(), None | Some((Part::Gap, _))) => return,
            // One grid's bottom border, then the next one's top.
            Part::Rule if since_cells.any(|part| part == Part::Rule) => return self.settle(Ending::Closed, context),
            _ => {}
        }
        self.has_cells |= matches!(part, Part::Cells(_));
        self.bytes += line.text.len();
        self.lines.push((part, line));
        if self.lines.len() > MOST_LINES || self.bytes > limits::RECORD_BYTES {
            self.relieve(context);
        } else if matches!(part, Part::Gap | Part::Rule) {
            self.settle(Ending::Open, context);
        }
    }

    /// Makes records of the grids that are certainly whole or certainly broken.
    pub(super) fn settle(&mut self, ending: Ending, context: &mut Context) {
        while let Some(side) = self.side() {
            let groups = self.groups(side);
            if let [head, body, ..] = &groups[..]
                && let &[head] = &head[..]
                && body.len() == side
                && is_table_heading(&self.lines[head].1.text, side)
            {
                self.discard(head + 1);
                continue;
            }
            let is_last_open =
                ending == Ending::Open && groups.last().and_then(|group| group.last()) == Some(&(self.lines.len() - 1));
            let Some(count) = groups_in_first_grid(&groups, side, ending, is_last_open) else { return };
            self.emit(&groups[..count].concat(), side, context);
        }
        if ending == Ending::Closed {
            self.discard(self.lines.len());
        }
    }

    fn relieve(&mut self, context: &mut Context) {
        let Some(side) = self.side() else { return self.discard(self.lines.len()) };
        let rows = self.groups(side).concat();
        match rows.len() / side * side {
            0 => self.settle(Ending::Closed, context),
            whole => self.emit(&rows[..whole], side, context),
        }
    }

    /// The first few rows of cells, with their widths.
    fn sample(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.lines.iter().filter_map(|(part, line)| match part {
            &Part::Cells(width) => Some((width, line.text.as_str())),
            _ => None,
        })
    }

    /// The fields in a row of the first grid, by a vote, so that a faulty first row is not believed.
    fn fields(&self) -> Option<usize> {
        let vote = |voters: usize| {
            let widths = self.sample().take(voters).map(|(width, _)| width);
            widths
                .clone()
                .max_by_key(|&width| (widths.clone().filter(|&other| other == width).count(), width == 9, width))
        };
        vote(if vote(4)? <= 4 { 4 } else { 6 })
    }

    /// Whether a line of this width is as wide as the rows, with or without their separator at the end.
    pub(super) fn has_width(&self, width: usize) -> bool {
        self.fields() == Some(width) || self.side() == Some(width)
    }

    /// The side of the first grid.
    fn side(&self) -> Option<usize> {
        let width = self.fields()?;
        // A separator at the end of each row makes one field too many.
        let ends_empty =
            |(_, text)| separated_cells(text).is_some_and(|fields| fields.last().is_some_and(|last| last.is_empty()));
        let has_spare =
            matches!(width, 5 | 7 | 10 | 13 | 17 | 26 | 37 | 50) && self.sample().take(width - 1).all(ends_empty);
        Some((width - usize::from(has_spare)).max(1))
    }

    /// The places of the rows, in groups of those that touch.
    fn groups(&self, side: usize) -> Vec<Vec<usize>> {
        let is_blank = |stroke: char| {
            self.sample().take(side).any(|(_, text)| text.contains(stroke) && !text.contains(['.', '0']))
        };
        let is_row = |&place: &usize| match self.lines[place].0 {
            Part::Cells(_) => true,
            Part::Strokes(stroke, count) => count == side && is_blank(stroke),
            Part::Rule | Part::Gap => false,
        };
        let rows: Vec<usize> = (0..self.lines.len()).filter(is_row).collect();
        rows.chunk_by(|&above, &below| above + 1 == below).map(Vec::from).collect()
    }

    /// Turns the rows at these places into records, and forgets everything up to the last of them.
    fn emit(&mut self, places: &[usize], side: usize, context: &mut Context) {
        let end = places.last().map_or(self.lines.len(), |last| last + 1);
        let mut rows: Vec<_> = places.iter().map(|&place| std::mem::take(&mut self.lines[place].1)).collect();
        self.discard(end);
        if !rows.len().is_multiple_of(side) || side < SMALLEST_SIDE {
            drop_empty_rows(&mut rows, side);
        }
        // Labels that count from 1 are as likely a row, with the spare one elsewhere.
        if rows.len() == side + 1 && labels_columns(&rows[0].text, side) && !rows[0].text.contains(&side.to_string()) {
            rows.remove(0);
        }
        let grids = (rows.len() + side / 2) / side;
        if rows.len() != side && 2 * rows.iter().filter(|row| could_be_tiny(&row.text)).count() > rows.len() {
            for row in rows {
                let cells = row.text.replace(' ', "");
                context.records.add(row.number, sudoku::of_symbols(Line { text: &cells, ..row.as_line() }));
            }
        } else if rows.len() != side && rows.iter().all(|row| is_small_board(&row.text)) {
            for row in rows {
                context.records.add(row.number, sudoku::of_cells(Line { text: &plainly(&row.text), ..row.as_line() }));
            }
        } else if rows.len().is_multiple_of(side) || grids <= 1 {
            let height = if grids > 1 { side } else { rows.len().max(1) };
            add_grids(&rows, height, context);
        } else {
            let (count, first) = (rows.len(), rows[0].number);
            let message = format!(
                "the {count} rows from line {first} do not divide into grids of {side}, and no gap shows which grid is at fault"
            );
            for row in rows.iter().step_by(side).take(grids) {
                context.records.fail(ReadError::new(row.number, Cause::Malformed(message.clone())));
            }
        }
    }

    fn discard(&mut self, count: usize) {
        self.lines.drain(..count);
        self.bytes = self.lines.iter().map(|(_, line)| line.text.len()).sum();
        self.has_cells = self.lines.iter().any(|(part, _)| matches!(part, Part::Cells(_)));
    }
}

/// Adds a record for each grid. One that is followed by regions is a jigsaw that lacks only its first line.
fn add_grids(rows: &[OwnedLine], height: usize, context: &mut Context) {
    let is_regions = |block: &&[OwnedLine]| are_regions(block.iter().map(|row| row.text.as_str()));
    // Over a 9x9, "Skyscrapers" is as likely the technique that it needs.
    let title = context.records.title.as_deref().filter(|_| height < 9 && context.records.wanted.kind.is_none());
    let doubt = rows.first().and_then(|first| harmless::of_name(first.as_line(), title?));
    let mut blocks = rows.chunks(height).peekable();
    while let Some(block) = blocks.next() {
        let first = block[0].as_line();
        if is_regions(&block) {
            // Givens below them are no plain sudoku either.
            blocks.next();
            context.refuse_block(height, first.malformed(sudoku::REGIONS));
        } else if let Some(regions) = blocks.next_if(is_regions) {
            context.records.add(first.number, Body::Lines(plain_grid::read_jigsaw, [block, regions].concat()));
        } else {
            context.records.add(first.number, Body::Lines(sudoku::read_grid, block.to_vec()));
            context.records.doubt_last(doubt.clone());
            context.note_grid(height);
        }
    }
}

/// A table in Markdown must have a heading, if only an empty one.
fn is_table_heading(row: &str, side: usize) -> bool {
    row.contains('|') && (labels_columns(row, side) || row.chars().all(|symbol| "| ".contains(symbol)))
}

/// How many groups make up the first grid, or a run of grids with no gaps. `None` while that is in doubt.
fn groups_in_first_grid(groups: &[Vec<usize>], side: usize, ending: Ending, is_last_open: bool) -> Option<usize> {
    let band = Shape::of_size(side).map_or(1, Shape::box_height);
    let mut rows = 0;
    for (before, group) in groups.iter().enumerate() {
        rows += group.len();
        if rows < side {
            continue;
        }
        let is_whole = rows == side || before == 0 && rows.is_multiple_of(side);
        if is_last_open && before + 1 == groups.len() {
            // Eight rows, a gap and one row are likelier a broken grid and the start of the next.
            return (is_whole && group.len() >= groups[0].len()).then_some(before + 1);
        }
        let is_spare_row_in_band = group.len() <= band + 1 && before < side / band;
        return Some(before + usize::from(is_whole || before == 0 || is_spare_row_in_band));
    }
    (ending == Ending::Closed).then_some(groups.len())
}

/// Whether a row's 16, 36 or 64 cells, say, have only the values of a 4x4, a 6x6 or an 8x8.
fn is_small_board(row: &str) -> bool {
    matches!(read_separated(&plainly(row)), Some(Ok(_)))
}

/// A spreadsheet writes an empty row as bare separators. Drops those that can only be outside a grid.
fn drop_empty_rows(rows: &mut Vec<OwnedLine>, side: usize) {
    let is_empty = |row: &OwnedLine| csv::is_empty(&row.text);
    if rows.iter().all(is_empty) {
        return rows.clear();
    }
    let [above, below] = [
        rows.iter().take_while(|row| is_empty(row)).count(),
        rows.iter().rev().take_while(|row| is_empty(row)).count(),
    ];
    let spare = rows.len().saturating_sub(side);
    if (above == 0 || below == 0) && (1..=above + below).contains(&spare) {
        rows.drain(if below == 0 { 0..spare } else { side..side + spare });
    } else if (rows.len() + 1).is_multiple_of(side + 1) && rows.iter().skip(side).step_by(side + 1).all(is_empty) {
        *rows = rows.chunks(side + 1).flat_map(|grid| &grid[..side]).cloned().collect();
    }
}
