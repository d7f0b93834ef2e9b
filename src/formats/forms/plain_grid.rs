//! A plain grid: a line `ROWS COLUMNS`, then blocks of cells. Its kind says how to read them.

use std::borrow::Cow;

use super::context::Context;
use super::form::{Block, Form, Gathering, Rivals, Started, Taken};
use super::sudoku;
use crate::formats::line::{Line, OwnedLine, is_comment};
use crate::formats::sheet::Header;
use crate::formats::wanted::Wanted;
use crate::formats::{AnyPuzzle, Cause, Kind, ReadError, csv, plain};
use crate::grid::{MAX_SIDE, Side, without_comment};
use crate::sudoku::Board;
use crate::sudoku::text::separated_cells;

pub(super) const FORM: Form = Form { recognise, start, interrupts: true };

/// The lines of clues that a skyscrapers has above its givens.
const SIDES: usize = Side::ALL.len();

/// `9 9` is a header, where `534 678 912` is a row of a sudoku.
fn recognise<'a>(line: &'a str, context: &Context) -> Option<&'a str> {
    let text = without_comment(line);
    let header = Header::parse(text)?;
    let words: Vec<_> = csv::words(text).collect();
    if could_be_title(text) || header.kind.is_some() {
        return Some(text);
    }
    if !is_header(text) {
        return None;
    }
    let is_short = |word: &&str| word.parse::<u16>().is_err() || word.len() <= 2 && !word.starts_with('0');
    // As the start of a sudoku's row, two equal numbers would clash.
    let is_square = header.rows == header.columns && !words[0].starts_with('0') && words[2..].iter().all(is_short);
    let is_4x4_row =
        words.len() == 2 && words.iter().all(|word| word.len() == 2 && word.chars().all(|digit| digit <= '4'));
    let fields = separated_cells(line);
    let is_size = match context.records.wanted.kind {
        Some(Kind::Sudoku) | None if is_4x4_row || fields.is_some() => {
            // A spreadsheet pads a header at its end. Padded to the width of a larger sudoku, it is a row of that.
            let fields = fields.unwrap_or_default();
            let has_gap = fields.iter().skip_while(|field| !field.is_empty()).any(|field| !field.is_empty());
            let fits = fields.len() <= header.rows.saturating_add(1) || ![9, 10, 16, 25].contains(&fields.len());
            is_square && !has_gap && fits && header.rows >= 3
        }
        Some(Kind::Sudoku) | None => {
            is_square || words.iter().all(is_short) && (words.len() == 2 || !has_unknown_word(&header))
        }
        Some(_) => true,
    };
    is_size.then_some(text)
}

/// Whether some text is two numbers, and at most one more number or word.
fn is_header(text: &str) -> bool {
    let is_option =
        |word: &&str| word.parse::<usize>().is_ok() || word.len() > 2 && word.chars().all(char::is_alphabetic);
    Header::parse(text).is_some_and(|header| header.options.len() <= 1 && header.options.iter().all(is_option))
}

fn has_unknown_word(header: &Header<'_>) -> bool {
    header.options.iter().any(|word| word.parse::<usize>().is_err() && !word.eq_ignore_ascii_case("unique"))
}

/// Like `9x9`, which heads sudokus of any form too.
fn could_be_title(header: &str) -> bool {
    header
        .trim_start_matches([' ', '\t', ',', ';', '"'])
        .trim_start_matches(|symbol: char| symbol.is_ascii_digit())
        .starts_with(['x', 'X', '×'])
}

fn start(_: Line<'_>, text: &str, context: &mut Context) -> Started {
    let (header, wanted) = (Header::parse(text)?, context.records.wanted.kind);
    let named = header.kind.or(wanted);
    let is_on_trial = could_be_title(text);
    // What follows is read as any sudoku is, in a frame or not.
    if named == Some(Kind::Sudoku) && header.options.is_empty() && !is_on_trial {
        return None;
    }
    let is_named = named.is_some_and(|kind| !matches!(kind, Kind::Sudoku | Kind::Variant));
    let trial = is_on_trial.then(Vec::new);
    Some(Box::new(Grid { block: Block::default(), rows: header.rows, columns: header.columns, is_named, trial }))
}

fn read(lines: &[Line<'_>], wanted: Wanted) -> Result<AnyPuzzle, ReadError> {
    match plain::read(lines, wanted.kind)? {
        AnyPuzzle::Sudoku(board) => sudoku::checked(board, lines, wanted),
        other => Ok(other),
    }
}

/// Reads a sudoku's givens, and the block of regions below them.
pub(super) fn read_jigsaw(lines: &[Line<'_>], wanted: Wanted) -> Result<AnyPuzzle, ReadError> {
    let header = format!("{0} {0}", lines.len() / 2);
    read(&[&[Line { text: &header, ..lines[0] }], lines].concat(), wanted)
}

struct Grid {
    block: Block,
    rows: usize,
    columns: usize,
    /// Whether it is said to be more than a sudoku's givens.
    is_named: bool,
    /// The lines as they came, until the first block shows that the header is no title.
    trial: Option<Vec<OwnedLine>>,
}

impl Grid {
    fn rows_read(&self) -> usize {
        self.block.lines.iter().skip(1).filter(|line| !line.text.is_empty()).count()
    }

    fn is_whole(&self, context: &Context) -> bool {
        self.block.lines.len() < 8 * MAX_SIDE && plain::is_complete(&self.block.borrow(), context.records.wanted.kind)
    }

    /// Whether the lines are a skyscrapers' clues and givens. At 4x4 they are as many as two sudokus have.
    fn is_skyscrapers(&self, wanted: Wanted) -> bool {
        let lines = self.block.borrow();
        let blocks: Vec<_> = lines[1..].split(|line| line.text.is_empty()).filter(|block| !block.is_empty()).collect();
        (blocks.len() == 1 || blocks.len() == 2 && blocks[0].len() == SIDES)
            && self.rows_read() == self.rows.saturating_add(SIDES)
            && matches!(plain::read(&lines, wanted.kind), Ok(AnyPuzzle::Skyscrapers(_)))
            && !blocks.concat().chunks(SIDES).all(is_small_sudoku)
    }

    fn ends_before(&self, line: Line<'_>, text: &str, rivals: Rivals, context: &Context) -> bool {
        let is_after_gap = self.block.ends_in_gap();
        let is_like_a_row = words(text).count() == self.columns && sudoku::leading(text).is_none();
        let is_header = is_header(text);
        if is_header && !is_like_a_row && self.trial.is_some() {
            return true;
        }
        if is_header && is_after_gap {
            // A narrow grid's rows look like headers, but a gap before a row comes only between blocks.
            let has_sides = context.records.wanted.kind == Some(Kind::Skyscrapers) && self.rows_read() == SIDES;
            let is_between_blocks = self.rows_read().is_multiple_of(self.rows) || has_sides;
            let is_square = words(text).next() == words(text).nth(1);
            if !is_like_a_row || is_square && !is_between_blocks {
                return true;
            }
        }
        let is_packed_row =
            text.len() == self.columns || words(text).count() > 2 && text.split_whitespace().all(|word| word.len() < 4);
        if !is_like_a_row && !is_packed_row && rivals.claim(line.text, context) {
            return true;
        }
        let has_word = text.split(|symbol: char| !symbol.is_alphabetic()).any(|word| word.len() > 1);
        let is_rule = text.len() != self.columns && text.bytes().all(|byte| b"-=".contains(&byte));
        let is_prose = !is_like_a_row && (has_word || is_rule);
        (is_after_gap || is_header || is_prose) && self.is_whole(context)
    }
}

impl Gathering for Grid {
    fn push(&mut self, line: Line<'_>, rivals: Rivals, context: &mut Context) -> Taken {
        let text = if is_comment(line.text.trim()) { "" } else { without_comment(line.text) };
        let unquoted = unquote(text);
        // In a spreadsheet's rows, a tab at either end stands for an empty cell.
        let has_tabs = self.block.lines.first().is_some_and(|header| header.text.contains('\t')) && text.contains('\t');
        let text = if has_tabs { unquoted.trim_matches(' ') } else { unquoted.trim() };
        if !text.is_empty() && !self.block.lines.is_empty() && self.ends_before(line, text, rivals, context) {
            return Taken::No;
        }
        if !(text.is_empty() && self.block.ends_in_gap()) {
            self.block.add(Line { text, ..line });
        }
        let Some(trial) = &mut self.trial else { return Taken::Yes };
        trial.push(line.into());
        let (is_long, read) = (trial.len() > 2 * MAX_SIDE, self.rows_read());
        let has_words =
            text.split(|symbol: char| !symbol.is_alphabetic()).any(|word| word.len() > 2) && text.len() != self.columns;
        if read > 0 && has_words || is_long {
            return Taken::Last;
        }
        if read > 0 && self.is_named || read == self.rows && plain::is_no_sudoku(&self.block.borrow()) {
            self.trial = None;
        }
        // Only the clues of a skyscrapers would make it longer.
        if self.trial.is_some() && read > self.rows.saturating_add(SIDES) { Taken::Last } else { Taken::Yes }
    }

    fn pause(&mut self, context: &mut Context) -> bool {
        self.trial.is_some() && self.rows_read() >= self.rows || self.is_whole(context)
    }

    fn finish(self: Box<Self>, context: &mut Context) -> Vec<OwnedLine> {
        let is_skyscrapers = self.trial.is_some() && self.is_skyscrapers(context.records.wanted);
        if let Some(lines) = self.trial.filter(|_| !is_skyscrapers) {
            return lines;
        }
        context.end_list();
        if is_skyscrapers && self.rows == SIDES {
            let kinds = vec![Kind::Sudoku, Kind::Skyscrapers];
            context.records.fail(self.block.borrow()[0].error(Cause::Ambiguous(kinds)));
        } else {
            self.block.finish(read, &mut context.records);
        }
        Vec::new()
    }
}

/// Whether some rows are a 4x4 sudoku with no clash, and with the four givens that one solution takes.
fn is_small_sudoku(rows: &[Line<'_>]) -> bool {
    let givens = |board: &Board| board.to_line().matches(|symbol| symbol != '.').count();
    let board = sudoku::read_grid(rows, Wanted::default());
    matches!(board, Ok(AnyPuzzle::Sudoku(board)) if board.clash().is_none() && givens(&board) >= 4)
}

/// Takes off a spreadsheet's quotes. A comma inside them is a kakuro clue's, which may be a backslash instead.
fn unquote(text: &str) -> Cow<'_, str> {
    if !text.contains('"') {
        return text.into();
    }
    let cell = |field: &Cow<'_, str>| {
        // A whole row in one field keeps its commas.
        let commas = if field.contains(' ') { "," } else { "\\" };
        field.replace('"', "").replace(',', commas)
    };
    let cells: Vec<_> = csv::fields(text.trim_matches(' ')).iter().map(cell).collect();
    cells.join(&csv::separator(text).map(String::from).unwrap_or_default()).into()
}

/// The words of a header or a row, however a spreadsheet has separated them.
fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let has_spaces = text.trim().contains(' ');
    text.split(move |symbol| " \t;\"".contains(symbol) || symbol == ',' && !has_spaces).filter(|word| !word.is_empty())
}
