//! Plain text, in which each puzzle is `PROSE* (WHOLE | HEADER? ROW+) RULE*`.
//!
//! Each line has a [`Shape`] of its own. A whole puzzle is a record at once. A grid's record is held until an empty
//! line or the next puzzle, for the rules and the prose below it.

mod block;
mod header;
mod shape;
mod sheet;
mod stack;

use self::block::Block;
use self::header::Header;
pub(super) use self::shape::is_list_of_numbers;
use self::shape::{Shape, could_be_title, split_remark};
use super::line::Kept;
use super::records::{Records, Settings, Syntax};
use super::{AnyPuzzle, Kind, Line, Record, Unread, rules, whole};
use crate::grid::TextError;
use crate::grid::read::row::{is_frame, likely_cells, words};
use crate::sudoku::Variant;
use crate::sudoku::text::line::{could_be_tiny, read_field};

#[derive(Default)]
pub(super) struct Plain {
    block: Option<Block>,
    held: Option<Held>,
    /// A rule with no cells, such as `anti-king`, is a title if a puzzle follows it, and otherwise this error.
    stray_rule: Option<TextError>,
    /// Whether the last puzzle was a 4x4 or a 5x5 on one line. The next such line is then another, and not a row.
    is_after_tiny: bool,
    /// Whether even a whole puzzle waits for rules, since the text is all there.
    is_patient: bool,
}

/// The widths at which a grid with no size is likelier to end than to have a word in its last cell.
const USUAL_WIDTHS: [usize; 6] = [4, 6, 9, 12, 16, 25];

const MISPLACED_RULE: &str =
    "a rule goes straight below its grid; after an empty line or a one-line sudoku, it needs --puzzle variant";

struct Held {
    record: Record,
    rules: Kept,
}

/// The records of some lines that are the whole of a text.
pub(super) fn read_all(lines: &[Line<'_>], settings: &Settings) -> Vec<Record> {
    let mut plain = Plain { is_patient: true, ..Plain::default() };
    let mut records = Records::new(settings.clone());
    lines.iter().for_each(|&line| plain.push(line, &mut records));
    plain.finish(&mut records);
    if let Some(last) = records.ready.back_mut() {
        records.above.iter().for_each(|text| last.leave(text.as_line()));
    }
    records.ready.into()
}

/// The records of some lines that are known to be rows.
pub(super) fn read_rows(rows: &[Line<'_>], settings: &Settings) -> Vec<Record> {
    let mut block = Block::default();
    rows.iter().for_each(|&row| block.add(row));
    block.read(settings)
}

/// Whether a line is a row of cells, or the size of a grid.
pub(super) fn is_grid_line(line: Line<'_>, settings: &Settings) -> bool {
    match Shape::of(line, settings) {
        Shape::Header(header) => header.is_certain,
        shape => matches!(shape, Shape::Row),
    }
}

impl Syntax for Plain {
    #[inline]
    fn push(&mut self, line: Line<'_>, records: &mut Records) {
        let is_idle = self.block.is_none()
            && self.held.is_none()
            && self.stray_rule.is_none()
            && !self.awaits_rules(&records.settings);
        if is_idle && records.settings.is_classic(line) && !starts_pencil_marks(line) {
            records.add(Record::classic(line));
        } else if let Some((row, remark)) = self.split_remark(line, &records.settings) {
            self.take(row, records);
            Unread::note(remark, &mut records.above);
        } else {
            self.take(line, records);
        }
    }

    fn finish(&mut self, records: &mut Records) {
        self.close(records);
        self.release(records);
        if let Some(error) = self.stray_rule.take() {
            records.add(Record::failed(error));
        }
    }
}

impl Plain {
    /// Whether a grid has begun.
    pub(super) fn has_cells(&self) -> bool {
        self.block.as_ref().is_some_and(|block| block.has_cells() || block.header.is_certain)
    }

    fn awaits_rules(&self, settings: &Settings) -> bool {
        self.is_patient || settings.kind == Some(Kind::of::<Variant>())
    }

    /// A row of a grid and the remark beside it, if the line is those.
    fn split_remark<'a>(&self, line: Line<'a>, settings: &Settings) -> Option<(Line<'a>, Line<'a>)> {
        let (size, above) = self.block.as_ref().map_or((None, None), |block| (block.header.size, block.width));
        let is_likely = |cells: &[&str]| match (size, above) {
            (Some((_, columns)), _) => cells.len() == columns,
            _ if !USUAL_WIDTHS.contains(&cells.len()) => false,
            // The rows above may have an empty field where this one has its remark.
            (None, Some(above)) => above == cells.len() || above == cells.len() + 1,
            // Unlike a heading or a title, a first row is empty or has numbers, and none that is too large.
            (None, None) => match cells.iter().filter_map(|cell| cell.parse::<usize>().ok()).max() {
                Some(largest) => largest <= cells.len(),
                None => cells.iter().all(|cell| !cell.contains(char::is_alphabetic)),
            },
        };
        split_remark(line, &is_likely).filter(|_| whole::find(line, settings).is_none())
    }

    fn take(&mut self, line: Line<'_>, records: &mut Records) {
        if let Some(record) = read_one_line(line, &records.settings) {
            self.close(records);
            return self.whole(record, false, records);
        }
        if let Some(block) = &mut self.block {
            if block.goes_on_with(line.text, &records.settings) {
                return block.add(line);
            }
            let shape = Shape::of(line, &block.header.settings(&records.settings));
            match &shape {
                Shape::Comment => return,
                Shape::Gap if !block.ends_at_gap(&records.settings) => return,
                Shape::Gap => {}
                Shape::Header(header) if !block.has_rows() && block.header.merge(header) => return,
                _ if block.takes(line, &shape, &records.settings) => return block.add(line),
                Shape::Prose if !block.has_rows() => return self.prose(line, records),
                _ => {}
            }
            self.close(records);
        }
        let settings = &records.settings;
        let is_tiny = could_be_tiny(line.text.trim());
        match Shape::of(line, settings) {
            Shape::Comment => {}
            Shape::Gap
                if self.awaits_rules(settings) && self.held.as_ref().is_some_and(|held| held.rules.len() == 0) => {}
            Shape::Gap => self.release(records),
            Shape::Prose => self.prose(line, records),
            Shape::Rule => self.rule(line, records),
            Shape::Header(header) => self.open(header, None, records),
            Shape::Row if is_tiny && self.is_after_tiny => {
                self.whole(settings.sudoku(line, read_field(line.text.trim())), true, records)
            }
            Shape::Row => self.open(Header::default(), Some(line), records),
            Shape::Whole(_) if starts_pencil_marks(line) => self.open(Header::default(), Some(line), records),
            Shape::Whole(record) => self.whole(record, is_tiny, records),
        }
    }

    /// Prose straight below a puzzle may be its footer or the next one's title, so it goes with both.
    fn prose(&mut self, line: Line<'_>, records: &mut Records) {
        if let Some(held) = &mut self.held {
            held.record.leave(line);
        }
        records.label(line);
    }

    fn rule(&mut self, line: Line<'_>, records: &mut Records) {
        let is_under_sudoku = |held: &Held| held.record.puzzle().is_ok_and(|puzzle| puzzle.kind().is_sudoku());
        let has_place = rules::has_place(line.text);
        match &mut self.held {
            Some(held) if has_place || held.rules.len() > 0 || is_under_sudoku(held) => held.rules.push(line),
            None if has_place => {
                self.hold(Record::failed(line.error(MISPLACED_RULE)), records);
                records.label(line);
            }
            held => {
                if held.is_none() {
                    self.stray_rule = Some(line.error(MISPLACED_RULE));
                }
                self.prose(line, records);
            }
        }
    }

    fn open(&mut self, header: Header, row: Option<Line<'_>>, records: &mut Records) {
        self.doubt_rule(records);
        let block = self.block.insert(Block::under(header));
        if let Some(row) = row {
            block.add(row);
        }
    }

    fn whole(&mut self, record: Record, is_tiny: bool, records: &mut Records) {
        self.doubt_rule(records);
        let is_bare_sudoku =
            self.awaits_rules(&records.settings) && matches!(record.puzzle(), Ok(AnyPuzzle::Sudoku(_)));
        self.hold(record, records);
        if !is_bare_sudoku {
            self.release(records);
        }
        self.is_after_tiny = is_tiny;
    }

    /// A lone rule such as `Diagonal` that touches the next puzzle may as well be its title.
    fn doubt_rule(&mut self, records: &mut Records) {
        let Some(held) = self.held.as_mut().filter(|_| records.settings.kind != Some(Kind::of::<Variant>())) else {
            return;
        };
        if held.rules.len() == 1 && !held.rules.iter().any(|rule| rules::has_place(rule.text)) {
            let cause = "this may be a rule of the puzzle above, or the title of the next; put an empty line between the two puzzles";
            for line in std::mem::take(&mut held.rules).iter() {
                held.record.refuse(line.error(cause));
                records.label(line);
            }
        }
    }

    /// Ends the grid under way.
    fn close(&mut self, records: &mut Records) {
        let Some(block) = self.block.take() else { return };
        let mut found = block.read(&records.settings);
        let rows = block.lines.to_vec();
        if found.is_empty() {
            let rows = rows.into_iter().filter(|row| !is_frame(row.text) && words(row.text).next().is_some());
            return block.header.lines.iter().chain(rows).for_each(|line| self.prose(line, records));
        }
        // Rows that are no puzzle, and narrower than the one that they touch, may be its clues.
        let is_clue = |row: &str| row.contains(char::is_alphabetic) && (could_be_title(row) || is_list_of_numbers(row));
        if let ([only], Some(held), Some(first)) = (&found[..], &mut self.held, rows.first())
            && !only.is_ok()
            && block.header.lines.len() == 0
            && (likely_cells(first.text).len() < stack::SMALLEST_SIDE || rows.iter().all(|row| is_clue(row.text)))
        {
            return held.record.refuse(first.error("these cells cannot be read, and may be clues of the puzzle above"));
        }
        // A remark goes with the grid beside it. The first grid has all other text.
        for record in found.iter_mut().skip(1).rev() {
            let start = record.line();
            for text in records.above.extract_if(.., |text| text.line() >= start) {
                record.leave(text.as_line());
            }
        }
        self.is_after_tiny = false;
        found.into_iter().for_each(|record| self.hold(record, records));
    }

    fn hold(&mut self, mut record: Record, records: &mut Records) {
        self.stray_rule = None;
        records.head(&mut record);
        self.release(records);
        self.held = Some(Held { record, rules: Kept::default() });
    }

    fn release(&mut self, records: &mut Records) {
        let Some(Held { mut record, rules }) = self.held.take() else { return };
        if rules.len() > 0 {
            record.update(|puzzle| rules.within_limit().and_then(|()| rules::add_typed(puzzle, &rules.to_vec())));
            record.extras().is_kind_assumed = false;
        }
        // What it has as a footer heads no other puzzle.
        records.above.retain(|text| !record.unread().contains(text));
        records.title.take_if(|_| records.above.is_empty());
        records.ready.push_back(record);
    }
}

/// Whether a line that could be a whole puzzle, or a damaged one, is the first of some wrapped pencil marks.
#[inline]
fn starts_pencil_marks(line: Line<'_>) -> bool {
    // This settles it for nearly every sudoku.
    let mut digits = line.text.bytes().zip(b'1'..=b'9').filter(|(byte, _)| matches!(byte, b'1'..=b'9')).peekable();
    digits.peek().is_some()
        && digits.all(|(byte, place)| byte == place)
        && stack::pencil_marks(&[line]).is_some_and(|marks| (37..729).contains(&marks.len()))
}

/// A grid on one line, as in `fillomino 2x2: 1 . / . 3`.
fn read_one_line(line: Line<'_>, settings: &Settings) -> Option<Record> {
    let (text, rows) = line.text.split_once(':').filter(|(_, rows)| rows.starts_with(' ') && rows.contains(" / "))?;
    let header =
        Header::parse(Line { text, ..line }, settings).filter(|header| header.kind.and(header.size).is_some())?;
    let mut block = Block::under(Header { is_certain: true, ..header });
    rows[1..].split(" / ").for_each(|text| block.add(Line { text, ..line }));
    block.read(settings).pop().map(|mut record| {
        record.extras().title = None;
        record
    })
}
