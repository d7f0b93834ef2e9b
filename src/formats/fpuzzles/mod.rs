//! Variant sudoku from f-puzzles: JSON, perhaps compressed into a link.

mod clues;
mod item;
mod link;
#[cfg(test)]
mod tests;
mod write;

use std::collections::BTreeSet;

use serde_json::Value;

use self::item::{Item, list, number};
use super::json::strict;
use super::records::Settings;
use super::{AnyPuzzle, Line, Record, rules};
use crate::grid::{Cell, Grid, MAX_LATIN_SIDE, PuzzleError, TextError};
use crate::sudoku::variant::description::Layout;
use crate::sudoku::variant::parts::Parts;
use crate::sudoku::variant::rules::descriptions;
use crate::sudoku::{Board, Rule, Shape, Variant};

const DRAWINGS: &[&str] = &["line", "cage", "circle", "rectangle", "text"];
const PROSE: &[&str] = &["title", "author", "ruleset"];
const NOT_RULES: &[&str] =
    &["solution", "highlightConflicts", "disabledlogic", "truecandidatesoptions", "fogofwar", "foglight"];
const CELL_FIELDS: &[&str] = &["value", "given", "givenPencilMarks", "region", "_region"];
const CELL_STYLE: &[&str] =
    &["c", "cArray", "highlight", "highlightArray", "centerPencilMarks", "cornerPencilMarks", "candidates"];

/// Whether the text is a link to a puzzle, or the compressed part of one.
pub(super) fn is_link(text: &str) -> bool {
    link::payload(text).is_some()
        || text.starts_with("http") && ["f-puzzles.com/?", "sudokupad.app/"].iter().any(|site| text.contains(site))
}

pub(super) fn read_link(line: Line<'_>, settings: &Settings) -> Record {
    let json = link::expand(line).map(|json| json.replace(['\n', '\r'], " "));
    let json = json.and_then(|json| strict::parse(Line { text: &json, ..line }).map(drop).map(|()| json));
    json.map_or_else(Record::failed, |json| read(Line { text: &json, ..line }, settings))
}

/// Reads an object of valid JSON. Its prose and its drawings are left unread.
pub(super) fn read(line: Line<'_>, settings: &Settings) -> Record {
    let json = serde_json::from_str(line.text).map_err(|error| line.error(format_args!("bad JSON: {error}")));
    let (json, mut unread): (Result<Value, _>, _) = (json, Vec::new());
    let variant = json.as_ref().map_err(Clone::clone).and_then(|json| read_json(line, json, &mut unread));
    let mut record = settings.admit(line, variant.map(AnyPuzzle::new));
    for key in unread {
        let value = json.as_ref().map_or(&Value::Null, |json| &json[&key]);
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        if key == "title" {
            record.set_title(&text);
        }
        record.leave(Line { text: &format!("{key}: {text}"), ..line });
    }
    record
}

fn read_json(line: Line<'_>, json: &Value, unread: &mut Vec<String>) -> Result<Variant, TextError> {
    let puzzle = Item::new(line, "the puzzle", json)?;
    let (mut variant, regions) = read_grid(line, puzzle)?;
    let size = variant.board().size();
    let has_clues = descriptions().any(|rule| rule.layout != Layout::Board && !puzzle.is_empty(rule.key));
    let mut rules = Vec::new();
    for key in puzzle.keys().filter(|key| !puzzle.is_empty(key)) {
        let mut is_unread = false;
        match descriptions().find(|rule| rule.key == key && !key.is_empty()) {
            Some(rule) if rule.layout == Layout::Board => {
                if puzzle.switch(key)? {
                    rules.push((rule.make)(Parts::default()));
                }
            }
            rule if rule.is_some() || key == "xv" => {
                for clue in puzzle.items(key)? {
                    let found = rule.map_or_else(|| clues::read_xv(clue), |rule| clues::read(clue, rule, size))?;
                    is_unread |= found.is_empty();
                    rules.extend(found);
                }
            }
            _ if DRAWINGS.contains(&key) => {
                // Editors also draw the rules that f-puzzles itself cannot, and flag those drawings.
                let depicts_a_rule = |item: &Item<'_>| {
                    item.get("isNewConstraint").or(item.get("fromConstraint")).is_some_and(|flag| flag != false)
                };
                is_unread = !(has_clues && puzzle.items(key)?.iter().all(depicts_a_rule));
            }
            _ if PROSE.contains(&key) => is_unread = true,
            _ if NOT_RULES.contains(&key) || ["size", "grid", "negative"].contains(&key) => {}
            _ => return Err(puzzle.unknown(key)),
        }
        if is_unread {
            unread.push(key.into());
        }
    }
    rules.extend(read_negatives(puzzle, &rules)?);
    set_regions(&mut variant, &regions, &mut rules).map_err(|error| line.error(error))?;
    rules::add(&mut variant, rules.into_iter().map(|rule| (line, rule)))?;
    Ok(variant)
}

/// The cells that are in no region are as good as one, if they are as many. Otherwise the rest are extra regions.
fn set_regions(variant: &mut Variant, ids: &Grid<Option<i32>>, rules: &mut Vec<Rule>) -> Result<(), PuzzleError> {
    let (size, outside) = (ids.height(), ids.values().filter(|id| id.is_none()).count());
    let needs_regions = |rule: &&Rule| rule.described().0.needs_regions;
    if let Some(rule) = rules.iter().find(needs_regions).filter(|_| outside > 0) {
        return Err(PuzzleError::Other(format!("{rule} needs every cell to be in a region")));
    }
    if outside == 0 || outside == size {
        return variant.set_regions(ids);
    }
    for region in ids.regions(ids).filter(|region| ids[region.cells()[0]].is_some()) {
        if region.len() != size {
            return Err(PuzzleError::RegionSize { cell: region.cells()[0], found: region.len(), expected: size });
        }
        rules.push(Rule::ExtraRegion(region.cells().to_vec()));
    }
    variant.set_regions(&Grid::from_fn(size, size, Cell::row))
}

/// The givens, and each cell's region.
fn read_grid(line: Line<'_>, puzzle: Item<'_>) -> Result<(Variant, Grid<Option<i32>>), TextError> {
    let size = puzzle.required("size", "a number of rows", |value| usize::try_from(number(value)?).ok())?;
    line.within_limit("rows", MAX_LATIN_SIDE, size)?;
    let shape = Shape::of_size(size).map_err(|error| line.error(error))?;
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
            board.set_candidates(cell, allowed).map_err(|error| line.error(error))?;
        }
        if item.is_null("region") {
            regions[cell] = None;
        } else if let Some(region) = item.number("region")? {
            regions[cell] = Some(region);
        }
        if item.number("_region")?.is_some_and(|copy| copy >= 0 && regions[cell] != Some(copy)) {
            return Err(item.expected("_region", "the same as its region"));
        }
    }
    Ok((Variant::new(board), regions))
}

fn read_negatives(puzzle: Item<'_>, rules: &[Rule]) -> Result<Vec<Rule>, TextError> {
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
