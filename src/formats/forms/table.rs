//! A row of a table that has a heading. The heading says which field is the puzzle, and what the others are.

use super::context::{Above, Context, List};
use super::form::{Block, Form, Gathering, Rivals, Started, Taken};
use super::heading::{Heading, Role, fields};
use super::{one_line, sudoku};
use crate::formats::harmless::{self, Doubt};
use crate::formats::line::{Line, OwnedLine, is_comment};
use crate::formats::record::Body;
use crate::formats::{Cause, csv, strings};
use crate::grid::without_comment;
use crate::sudoku::text::{is_scientific, spreadsheet_damage};

pub(super) const FORM: Form = Form { recognise, start, interrupts: true };

#[inline]
fn recognise<'a>(line: &'a str, context: &Context) -> Option<&'a str> {
    let heading = context.heading.as_ref()?;
    let is_quick = heading.is_simple && sudoku::leading(line).is_some() && !line.contains('"');
    if is_quick || !line.contains(heading.separator) || is_comment(line.trim()) {
        return None;
    }
    if is_border(line) || csv::is_unclosed(line) {
        return Some(line);
    }
    // A game ID has commas of its own. Only a rule among the columns is reason enough to refuse such a row.
    let is_bare_id =
        heading.separator == ',' && !line.contains('"') && line.contains(':') && strings::find(line).is_some();
    let fields = fields(line, heading.separator);
    let is_split_wrongly = is_bare_id || fields.len() > heading.names.len();
    // With no trace of a puzzle, only its shape shows that a line is a row, and not the start of something else.
    let has_trace = || fields.iter().any(|field| field.len() >= 16 || is_scientific(field)) && !is_words(line);
    let has_shape = fields.len() == heading.names.len() && heading.is_certain && context.above != Above::Gap;
    let has_cells = || line.len() > 36 || without_comment(line).contains(|symbol: char| symbol.is_ascii_digit());
    let is_row = has_shape && has_cells() || has_trace();
    (is_row && (!is_split_wrongly || heading.roles.contains(&Role::Rule)) && Heading::parse(line).is_none())
        .then_some(line)
}

/// Whether a line is mostly letters, in words too short for a puzzle.
fn is_words(line: &str) -> bool {
    line.split([' ', '\t', ',', ';']).all(|word| word.len() < 16)
        && 2 * line.matches(char::is_alphabetic).count() > line.len()
}

/// The line under a heading in Markdown.
fn is_border(line: &str) -> bool {
    line.bytes().all(|byte| b"|-: ".contains(&byte))
}

fn start(line: Line<'_>, text: &str, context: &mut Context) -> Started {
    if csv::is_unclosed(text) {
        return Some(Box::new(LongRow { block: Block::default(), is_in_quotes: false }));
    }
    if !is_border(text) {
        add_row(line, context);
    }
    None
}

fn add_row(line: Line<'_>, context: &mut Context) {
    let Some(heading) = &context.heading else { return };
    let fields = fields(line.text, heading.separator);
    let name = |column: usize| heading.names.get(column).map_or("", String::as_str);
    let role = |column: usize| heading.roles.get(column).copied().unwrap_or(Role::Other);
    let usual = (0..fields.len()).filter(|&column| matches!(role(column), Role::Metadata | Role::Other));
    // With no column named for it, the puzzle may be under `killer`, or under a title that only reads like `answer`.
    let is_unnamed = heading.puzzle.is_none() || fields.len() != heading.names.len();
    let unusual = (0..fields.len()).filter(|&column| match role(column) {
        Role::Rule => heading.puzzle.is_none(),
        Role::Solution => is_unnamed && fields[column].contains(['.', '0']),
        _ => false,
    });
    // Whatever is as long as a puzzle in the puzzle's own column is meant as one.
    let named = heading.puzzle.filter(|&column| fields.get(column).is_some_and(|field| field.trim().len() >= 16));
    let mut columns = named.into_iter().chain(usual.chain(unusual).filter(|_| named.is_none()));
    let found = columns.find_map(|column| {
        let text = fields[column].trim();
        let wreck = spreadsheet_damage(line.text, text).map(|damage| line.error(Cause::SpreadsheetDamage(damage)));
        Some((column, wreck.map(Body::unreadable).or_else(|| sudoku::in_value(Line { text, ..line }))?))
    });
    let Some((puzzle, body)) = found else {
        let wreck = line.text.split([',', ';', '\t']).find_map(|field| spreadsheet_damage(line.text, field));
        let missing = || match heading.puzzle {
            Some(column) => Cause::Malformed(format!("column {} holds no puzzle", column + 1)),
            None => Cause::Malformed("no column of this row holds a puzzle".into()),
        };
        let cause = wreck.map_or_else(missing, Cause::SpreadsheetDamage);
        return context.refuse_line(line, cause);
    };
    let others = fields.iter().enumerate().filter(|&(column, _)| column != puzzle && !heading.is_idle(column));
    let mut doubts: Vec<Doubt> =
        others.filter_map(|(column, field)| harmless::of_field(line, name(column), field)).collect();
    if named.is_none() {
        doubts.extend(harmless::of_name(line, name(puzzle)));
    }
    context.list = Some(List { length: fields[puzzle].len(), column: puzzle, is_table: true });
    context.records.add(line.number, body);
    doubts.into_iter().for_each(|doubt| context.records.doubt_last(Some(doubt)));
}

/// A row with line breaks inside its quotes.
struct LongRow {
    block: Block,
    is_in_quotes: bool,
}

impl Gathering for LongRow {
    fn push(&mut self, line: Line<'_>, _: Rivals, _: &mut Context) -> Taken {
        // A quote that never closes must not swallow the table.
        if self.is_in_quotes && (self.block.too_large.is_some() || one_line::is_in(line.text)) {
            return Taken::No;
        }
        self.block.add(line);
        self.is_in_quotes ^= line.text.matches('"').count() % 2 == 1;
        if self.is_in_quotes { Taken::Yes } else { Taken::Last }
    }

    fn finish(self: Box<Self>, context: &mut Context) -> Vec<OwnedLine> {
        let lines = self.block.borrow();
        let text = lines.iter().map(|line| line.text).collect::<Vec<_>>().join("\n");
        match self.is_in_quotes {
            true => context.records.fail(lines[0].malformed("a quote in this row does not close")),
            false => add_row(Line { text: &text, ..lines[0] }, context),
        }
        Vec::new()
    }
}
