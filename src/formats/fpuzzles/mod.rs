//! Variant sudoku from f-puzzles: JSON, perhaps compressed into a link.

mod clues;
mod item;
mod link;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use serde_json::Value;

use self::item::{Item, list, number};
use super::json::Json;
use super::{Line, ReadError};
use crate::grid::{Grid, MAX_LATIN_SIDE};
use crate::sudoku::{Board, Rule, Shape, Variant};

const SWITCHES: [(&str, Rule); 6] = [
    ("diagonal+", Rule::RisingDiagonal),
    ("diagonal-", Rule::FallingDiagonal),
    ("antiknight", Rule::AntiKnight),
    ("antiking", Rule::AntiKing),
    ("disjointgroups", Rule::DisjointGroups),
    ("nonconsecutive", Rule::NonConsecutive),
];
const DRAWINGS: &[&str] = &["line", "cage", "circle", "rectangle", "text"];
const NOT_RULES: &[&str] =
    &["title", "author", "ruleset", "solution", "highlightConflicts", "disabledlogic", "truecandidatesoptions"];
const CLUE_STYLE: &[&str] = &["outlineC", "fontC", "baseC", "width"];
const CELL_FIELDS: &[&str] = &["value", "given", "givenPencilMarks", "region"];
const CELL_STYLE: &[&str] =
    &["c", "cArray", "highlight", "highlightArray", "centerPencilMarks", "cornerPencilMarks", "candidates"];

/// Whether the text is a link to a puzzle, or the compressed part of one.
pub(super) fn is_link(text: &str) -> bool {
    link::payload(text).is_some()
        || text.starts_with("http") && ["f-puzzles.com/?", "sudokupad.app/"].iter().any(|site| text.contains(site))
}

pub(super) fn read_link(line: Line<'_>) -> Result<Variant, ReadError> {
    let not_json = |error| line.malformed(format_args!("the link does not hold JSON: {error}"));
    let text = &link::expand(line)?;
    let json = serde_json::from_str(text).map_err(not_json)?;
    Json::check(Line { text, ..line })?;
    read_json(line, &json)
}

/// Whether JSON has a `grid` whose cells are objects.
pub(super) fn is_fpuzzles(json: &Value) -> bool {
    json["grid"][0][0].is_object()
}

/// Reads the JSON that starts on `line`.
pub(super) fn read_json(line: Line<'_>, json: &Value) -> Result<Variant, ReadError> {
    let puzzle = Item::new(line, "the puzzle", json)?;
    let mut variant = read_grid(line, puzzle)?;
    let mut rules = Vec::new();
    for key in puzzle.keys() {
        let mut is_drawn = false;
        if let Some((_, rule)) = SWITCHES.into_iter().find(|&(name, _)| name == key) {
            rules.extend(puzzle.switch(key)?.then_some(rule));
        } else if let Some((fields, read)) = clues::reader(key) {
            for clue in puzzle.items(key)? {
                clue.allow_only(&[fields, CLUE_STYLE])?;
                let found = read(clue, variant.board().size())?;
                is_drawn |= found.is_empty();
                rules.extend(found);
            }
        } else if DRAWINGS.contains(&key) {
            // Editors also draw the rules that f-puzzles itself cannot, and flag those drawings.
            let depicts_a_rule = |item: &Item<'_>| item.get("isNewConstraint").or(item.get("fromConstraint")).is_some();
            is_drawn = !puzzle.items(key)?.iter().all(depicts_a_rule);
        } else if !NOT_RULES.contains(&key) && !["size", "grid", "negative"].contains(&key) {
            return Err(puzzle.unknown(key));
        }
        if is_drawn {
            variant.note_decoration(key);
        }
    }
    let negatives = read_negatives(puzzle, &rules)?;
    rules
        .into_iter()
        .chain(negatives)
        .try_for_each(|rule| variant.add(rule))
        .map_err(|error| line.bad_puzzle(error))?;
    Ok(variant)
}

fn read_grid(line: Line<'_>, puzzle: Item<'_>) -> Result<Variant, ReadError> {
    let size = puzzle.required("size", "a number of rows", |value| usize::try_from(number(value)?).ok())?;
    line.within_limit("rows", MAX_LATIN_SIDE, size)?;
    let shape = Shape::of_size(size).map_err(|error| line.bad_puzzle(error))?;
    let rows = puzzle.required("grid", "a list of rows", |grid| list(grid, Value::as_array))?;
    line.expect_count("rows", size, rows.len())?;
    rows.iter().try_for_each(|row| line.expect_count("cells in a row", size, row.len()))?;

    let mut board = Board::blank(shape);
    let boxes = Grid::from_fn(size, size, |cell| Some(shape.box_of(cell) as i32));
    let mut regions = boxes.clone();
    for (cell, json) in boxes.cells().zip(rows.into_iter().flatten()) {
        let name = cell.to_string();
        let item = Item::new(line, &name, json)?;
        item.allow_only(&[CELL_FIELDS, CELL_STYLE])?;
        // A value that is not given is the player's own.
        let given = if item.switch("given")? { item.number("value")? } else { None };
        let allowed = given.map_or_else(|| item.numbers("givenPencilMarks"), |value| Ok(vec![value]))?;
        if !allowed.is_empty() {
            board.set_candidates(cell, allowed).map_err(|error| line.bad_puzzle(error))?;
        }
        if item.is_null("region") {
            regions[cell] = None;
        } else if let Some(region) = item.number("region")? {
            regions[cell] = Some(region);
        }
    }
    let mut variant = Variant::new(board);
    if regions.values().all(Option::is_none) {
        regions = Grid::from_fn(size, size, |cell| Some(cell.row() as i32));
    }
    variant.set_regions(&regions).map_err(|error| line.bad_puzzle(error))?;
    Ok(variant)
}

fn read_negatives(puzzle: Item<'_>, rules: &[Rule]) -> Result<Vec<Rule>, ReadError> {
    let names = puzzle.optional("negative", "a list of names", |value| list(value, Value::as_str))?;
    let mut negatives = Vec::new();
    for name in names.into_iter().flatten().collect::<BTreeSet<_>>() {
        match name {
            "xv" => negatives.push(Rule::NegativeXv),
            // Every ratio that some dot shows is marked wherever it holds.
            "ratio" => {
                let shown = |rule: &Rule| if let Rule::Ratio { times, .. } = rule { Some(*times) } else { None };
                let ratios: BTreeSet<i32> = rules.iter().filter_map(shown).collect();
                negatives.extend(ratios.is_empty().then_some(2).into_iter().chain(ratios).map(Rule::NegativeRatio));
            }
            _ => return Err(puzzle.unknown(format_args!("negative {name}"))),
        }
    }
    Ok(negatives)
}
