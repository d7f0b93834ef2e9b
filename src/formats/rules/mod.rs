//! A variant sudoku's rules, typed one a line below its grid.
//!
//! A line is the rule's name, its number and its cells, in any order and with any of `:,;` between. `r1c1-r1c5` is a
//! run of cells.

mod cells;
pub(super) mod file;
mod write;

use std::collections::HashMap;
use std::sync::LazyLock;

use self::cells::JUMP;
use super::{AnyPuzzle, Line, limits};
use crate::grid::read::row::without_comment;
use crate::grid::{Cell, Direction, Side, TextError};
use crate::sudoku::variant::description::{Description, Layout, Number};
use crate::sudoku::variant::parts::Parts;
use crate::sudoku::variant::rules::descriptions;
use crate::sudoku::{Rule, Variant};

const DIAGONALS: [(&str, &str, Direction); 4] = [
    ("up-left", "↖", Direction::UpLeft),
    ("up-right", "↗", Direction::UpRight),
    ("down-left", "↙", Direction::DownLeft),
    ("down-right", "↘", Direction::DownRight),
];

/// The rules that each [`squashed`] name stands for. Only "diagonals" stands for two.
static NAMED: LazyLock<HashMap<String, Vec<&Description>>> = LazyLock::new(|| {
    let mut named = HashMap::<_, Vec<&Description>>::new();
    for rule in descriptions() {
        for name in [rule.name, rule.key].iter().chain(rule.aliases).filter(|name| !name.is_empty()) {
            let rules = named.entry(squashed(name)).or_default();
            if rules.last().is_none_or(|last| last.name != rule.name) {
                rules.push(rule);
            }
        }
    }
    named
});

/// The letters of a name, in lower case.
fn squashed(name: &str) -> String {
    name.chars().filter(|symbol| symbol.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// Whether a line is meant as a rule, well written or not. One that names several cells is, whatever its name.
pub(super) fn is_typed_rule(text: &str) -> bool {
    let cells = text.split(|symbol: char| !symbol.is_alphanumeric()).filter(|word| word.parse::<Cell>().is_ok());
    cells.count() > 1 || Typed::parse(text).is_some()
}

/// Whether a typed rule names a cell, a row or a column.
pub(super) fn has_place(text: &str) -> bool {
    Typed::parse(text).is_none_or(|typed| typed.rules[0].layout != Layout::Board)
}

/// Adds to a sudoku the rules that are typed on these lines.
pub(super) fn add_typed(puzzle: AnyPuzzle, lines: &[Line<'_>]) -> Result<AnyPuzzle, TextError> {
    let Some(first) = lines.first() else { return Ok(puzzle) };
    let mut variant = match puzzle {
        AnyPuzzle::Sudoku(board) => Variant::new(board),
        AnyPuzzle::Variant(variant) => variant,
        other => return Err(first.error(format_args!("this is a rule of sudoku, under a {}", other.kind()))),
    };
    let mut rules = Vec::new();
    for &line in lines {
        let typed = Typed::parse(line.text).ok_or_else(|| line.unknown(line.text.trim()))?;
        for rule in &typed.rules {
            let found = typed.rules_of(rule, variant.board().size()).ok_or_else(|| {
                line.error(format_args!("\"{:.60}\" is not like {:?}", line.text.trim(), example(rule)))
            })?;
            if let Some(fault) = found.first().and_then(|rule| typed.fault_in_cells(rule)) {
                return Err(line.error(fault));
            }
            rules.extend(found.into_iter().map(|rule| (line, rule)));
        }
    }
    add(&mut variant, rules)?;
    Ok(AnyPuzzle::Variant(variant))
}

/// Adds rules from any form, each with its line, up to the limit on their size.
pub(super) fn add<'a>(
    variant: &mut Variant,
    rules: impl IntoIterator<Item = (Line<'a>, Rule)>,
) -> Result<(), TextError> {
    let size = variant.board().size();
    let mut cells: usize = variant.added_rules().iter().map(|rule| reach(rule, size)).sum();
    for (line, rule) in rules {
        cells += reach(&rule, size);
        line.within_limit("cells under a variant's rules", limits::RULE_CELLS, cells)?;
        variant.add(rule).map_err(|error| line.error(error))?;
    }
    Ok(())
}

/// How many cells a rule counts for. Its model is about as large.
fn reach(rule: &Rule, size: usize) -> usize {
    let (description, parts) = rule.described();
    match description.layout {
        Layout::Board | Layout::Outside => size * size,
        layout if layout == Layout::Diagonal || description.spans_a_house => size,
        _ => parts.cells.len() + parts.others.len(),
    }
}

/// A line, cut into what a rule is made of.
#[derive(Default)]
struct Typed {
    rules: Vec<&'static Description>,
    parts: Parts,
    /// The row or column after a side, counted from 1.
    index: Option<usize>,
    has_arrow: bool,
    /// The ends of each run that is in no row or column.
    slants: Vec<[Cell; 2]>,
    /// Whether the next cell need not touch the one before.
    is_jumping: bool,
    /// The cells that are jumped to.
    landings: Vec<Cell>,
    /// Whether something was repeated, or is not understood.
    is_garbled: bool,
}

impl Typed {
    fn parse(text: &str) -> Option<Self> {
        let text = without_comment(text).trim().trim_matches([',', ';', '"']);
        if let Some(typed) = descriptions().find_map(|rule| Self::of_sentence(rule, text)) {
            return Some(typed);
        }
        let (mut typed, mut name) = (Self::default(), String::new());
        for word in text.trim_end_matches('.').split([' ', '\t', ':', ',', ';', '"']).filter(|word| !word.is_empty()) {
            if !typed.take(word) {
                let is_name = word.chars().all(|symbol| symbol.is_alphabetic() || "-_+".contains(symbol));
                if is_name && word.contains(char::is_alphabetic) { name += word } else { typed.is_garbled = true }
            }
        }
        // Only its sign tells f-puzzles' key for one diagonal from the other.
        typed.rules = match descriptions().find(|rule| !name.is_empty() && rule.key.eq_ignore_ascii_case(&name)) {
            Some(rule) => vec![rule],
            None => NAMED.get(&squashed(&name))?.clone(),
        };
        // Without its place, a name is a title: "Arrow 12". So is a name with a number that it cannot have.
        let is_rule = match typed.rules[0] {
            Description { layout: Layout::Board, number: Number::None, .. } => {
                typed.parts.numbers.is_empty() && !typed.is_garbled
            }
            Description { layout: Layout::Board, .. } => true,
            _ => !typed.parts.cells.is_empty() || typed.index.is_some(),
        };
        is_rule.then_some(typed)
    }

    /// What a drawing says of a rule that covers the board.
    fn of_sentence(rule: &'static Description, text: &str) -> Option<Self> {
        let numbers = match rule.sentence.split_once("{}") {
            Some((before, after)) => Some(text.strip_prefix(before)?.strip_suffix(after)?.parse().ok()?),
            None if !text.is_empty() && rule.sentence == text => None,
            None => return None,
        };
        Some(Self { rules: vec![rule], parts: Parts::default().with(numbers), ..Self::default() })
    }

    /// Takes a word that is no part of the name.
    fn take(&mut self, word: &str) -> bool {
        let parts = &mut self.parts;
        let is = |name: &str| name.eq_ignore_ascii_case(word);
        if let Some(corners) = cells::corners(word) {
            self.take_cells(&corners);
        } else if is(JUMP) {
            self.is_jumping = true;
        } else if let (Some(_), None, Ok(index)) = (parts.side, self.index, word.parse()) {
            self.index = Some(index);
        } else if let Ok(number) = word.parse() {
            parts.numbers.push(number);
        } else if let Some(side) = Side::ALL.into_iter().find(|side| is(side_name(*side))) {
            self.is_garbled |= parts.side.replace(side).is_some();
        } else if let Some(&(.., direction)) = DIAGONALS.iter().find(|(name, arrow, _)| is(name) || is(arrow)) {
            self.is_garbled |= parts.direction.replace(direction).is_some();
        } else if is("->") || is("→") {
            self.is_garbled |= std::mem::replace(&mut self.has_arrow, true);
        } else {
            return false;
        }
        true
    }

    fn take_cells(&mut self, corners: &[Cell]) {
        let list = if self.has_arrow { &mut self.parts.others } else { &mut self.parts.cells };
        let is_jump = std::mem::take(&mut self.is_jumping);
        if is_jump {
            self.landings.push(corners[0]);
        }
        // A run may start where the last one ended.
        if corners.len() == 1 || is_jump || list.last() != Some(&corners[0]) {
            list.push(corners[0]);
        }
        for &[from, to] in corners.array_windows() {
            if from.row() != to.row() && from.column() != to.column() {
                self.slants.push([from, to]);
            }
            // Past the limit the rule is refused, however long it is.
            if list.len() <= limits::RULE_CELLS {
                list.extend(cells::run(from, to).into_iter().flatten());
            }
        }
    }

    /// What is likely to be a slip: a run that is not straight, or a line with a gap.
    fn fault_in_cells(&self, rule: &Rule) -> Option<String> {
        let (Description { layout, name, .. }, parts) = rule.described();
        // Where cells are not on a line, two opposite corners could as well mean a block.
        let is_line = matches!(layout, Layout::Line | Layout::SetOnLine | Layout::Arrow);
        if let Some([from, to]) = self.slants.iter().find(|&&[from, to]| !is_line || cells::run(from, to).is_none()) {
            let ways = if is_line { "a row, a column or a diagonal" } else { "a row or a column" };
            return Some(format!("the run {from}-{to} must follow {ways}"));
        }
        let [from, to] = cells::gaps(*layout, &parts).into_iter().find(|[_, to]| !self.landings.contains(to))?;
        Some(format!(
            "{from} and {to} do not touch on the {name}: write {from}-{to} for the cells between, \
             or {from} {JUMP} {to} for a jump"
        ))
    }

    /// `None` unless the line has just what the rule calls for.
    fn rules_of(&self, rule: &Description, size: usize) -> Option<Vec<Rule>> {
        let Parts { cells, others, numbers, side, direction } = &self.parts;
        let numbers = match (rule.number, &numbers[..]) {
            (Number::Usually(usual), []) => vec![usual(size)],
            (Number::None | Number::OptionalClue, []) | (Number::Values, _) => numbers.clone(),
            (Number::Clue | Number::OptionalClue | Number::Usually(_), [_]) => numbers.clone(),
            _ => return None,
        };
        let has_strays = side.is_some() != (rule.layout == Layout::Outside)
            || direction.is_some() != (rule.layout == Layout::Diagonal)
            || self.has_arrow && !matches!(rule.layout, Layout::Arrow | Layout::Copy);
        let places = match (rule.layout, &cells[..]) {
            _ if self.is_garbled || has_strays => return None,
            (Layout::Board, []) | (Layout::Pair, [_, _]) | (Layout::Set | Layout::SetOnLine | Layout::Line, _) => {
                vec![Parts::on(cells)]
            }
            (Layout::Cell, _) => cells.chunks(1).map(Parts::on).collect(),
            (Layout::Arrow | Layout::Copy, _) if self.has_arrow => vec![Parts::on(cells).and(others)],
            (Layout::Arrow, [bulb, shaft @ ..]) => vec![Parts::on(&[*bulb]).and(shaft)],
            (Layout::Outside, []) => vec![Parts::outside((*side)?, self.index?.checked_sub(1)?)],
            (Layout::Diagonal, &[start]) => vec![Parts::diagonal(start, (*direction)?)],
            _ => return None,
        };
        Some(places.into_iter().map(|parts| (rule.make)(parts.with(numbers.iter().copied()))).collect())
    }
}

fn side_name(side: Side) -> &'static str {
    match side {
        Side::Top => "top",
        Side::Bottom => "bottom",
        Side::Left => "left",
        Side::Right => "right",
    }
}

fn example(rule: &Description) -> String {
    let number = match rule.number {
        Number::None => "",
        Number::Values => " 1 2",
        _ => " 3",
    };
    let place = match rule.layout {
        Layout::Board => "",
        Layout::Cell => ": r1c1",
        Layout::Pair => ": r1c1 r1c2",
        Layout::Set | Layout::SetOnLine | Layout::Line => ": r1c1 r1c2 r2c2",
        Layout::Arrow => ": r1c1 -> r1c2 r2c2",
        Layout::Copy => ": r1c1 r1c2 -> r3c3 r3c4",
        Layout::Outside => ": left 2",
        Layout::Diagonal => ": r1c2 down-right",
    };
    format!("{}{number}{place}", rule.name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sudoku::{Board, Shape};

    #[test]
    fn every_rule_can_be_typed_as_its_example_shows() {
        for rule in descriptions() {
            let text = example(rule);
            let blank = AnyPuzzle::Sudoku(Board::blank(Shape::CLASSIC));
            let Ok(AnyPuzzle::Variant(variant)) = add_typed(blank, &[Line { number: 1, text: &text }]) else {
                panic!("{text}");
            };
            assert!(matches!(variant.added_rules(), [only] if only.described().0.name == rule.name), "{text}");
        }
    }
}
