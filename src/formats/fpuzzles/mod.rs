//! Variant sudoku from f-puzzles: JSON, perhaps compressed into a link.

mod clues;
mod item;
mod link;
#[cfg(test)]
mod tests;
mod write;

use std::collections::HashSet;

use self::item::{Item, list, parsed};
use super::json::tree::Value;
use super::record::named;
use super::records::Settings;
use super::{AnyPuzzle, Line, Record, SavedGame, rules};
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
/// A setter's colours may stand for a rule, as a drawing may.
const CELL_COLOURS: &[&str] = &["c", "cArray"];
const PLAYERS_MARKS: &[&str] = &["highlight", "highlightArray", "centerPencilMarks", "cornerPencilMarks", "candidates"];

/// The region of each cell that is in one.
type Regions = Grid<Option<i32>>;

/// Whether the text is a link to a puzzle, or the compressed part of one.
pub(super) fn is_link(text: &str) -> bool {
    link::payload(text).is_some()
        || text.starts_with("http") && ["f-puzzles.com/?", "sudokupad.app/"].iter().any(|site| text.contains(site))
}

pub(super) fn read_link(line: Line<'_>, settings: &Settings) -> Record {
    let json = link::expand(line).map(|json| json.replace(['\n', '\r'], " "));
    let record = json.and_then(|json| Ok(read(&Value::parse(Line { text: &json, ..line })?, settings)));
    record.unwrap_or_else(Record::failed)
}

/// What an object holds beside its puzzle.
#[derive(Default)]
struct Rest {
    /// Its prose, its drawings and its colours, by name.
    unread: Vec<(String, String)>,
    /// The values that are not marked as given. They are a player's, unless the setter forgot the mark.
    entries: Vec<(Cell, i32)>,
}

pub(super) fn read(json: &Value<'_>, settings: &Settings) -> Record {
    let mut rest = Rest::default();
    let mut record = settings.admit(json.place, read_json(json, &mut rest).map(AnyPuzzle::new));
    if !rest.entries.is_empty()
        && let Ok(puzzle) = record.puzzle()
    {
        let entries = Vec::from_iter(rest.entries.iter().map(|(cell, value)| format!("{cell}={value}")));
        rest.unread.push(("values that are not given".into(), entries.join(" ")));
        record.extras().saved_game = Some(SavedGame::with_entries(puzzle, rest.entries));
    }
    for (name, text) in rest.unread {
        if name == "title" {
            record.set_title(&text);
        }
        record.leave(Line { text: &named(&name, &text), ..json.place });
    }
    record
}

fn read_json(json: &Value<'_>, rest: &mut Rest) -> Result<Variant, TextError> {
    let line = json.place;
    let puzzle = Item::new("the puzzle", json)?;
    let (mut variant, regions) = read_grid(line, puzzle, rest)?;
    let size = variant.board().size();
    // The order of the keys must not matter.
    let mut keys = Vec::from_iter(puzzle.fields().map(|field| field.key.as_str()));
    keys.sort_unstable();
    let mut rules = Vec::new();
    let mut unread_keys = Vec::new();
    let mut drawings = Vec::new();
    let mut places = HashSet::new();
    for key in keys {
        match descriptions().find(|rule| rule.key == key && !key.is_empty()) {
            Some(rule) if rule.layout == Layout::Board => {
                if puzzle.switch(key)? {
                    rules.push((rule.make)(Parts::default()));
                }
            }
            rule if rule.is_some() || key == "xv" => {
                for clue in puzzle.items(key)? {
                    let found = rule.map_or_else(|| clues::read_xv(clue), |rule| clues::read(clue, rule, size))?;
                    if found.is_empty() {
                        unread_keys.push(key);
                    } else {
                        places.extend(place_of(clue.json));
                    }
                    rules.extend(found);
                }
            }
            _ if DRAWINGS.contains(&key) => drawings.extend(json.get(key)),
            _ if PROSE.contains(&key) => unread_keys.push(key),
            _ if NOT_RULES.contains(&key) || ["size", "grid", "negative"].contains(&key) => {}
            _ => return Err(line.unknown(key)),
        }
    }
    drawings.retain(|list| list.items().is_none_or(|items| !items.iter().all(|item| depicts_a_clue(item, &places))));
    unread_keys.dedup();
    let fields = unread_keys.into_iter().filter_map(|key| json.get(key)).chain(drawings);
    rest.unread.extend(fields.map(|field| (field.key.clone(), field.text().into())));
    rules.extend(read_negatives(puzzle, &rules)?);
    set_regions(&mut variant, &regions, &mut rules).map_err(|error| line.error(error))?;
    rules::add(&mut variant, rules.into_iter().map(|rule| (line, rule)))?;
    Ok(variant)
}

/// The lines or the cells of a clue or a drawing, as they are written.
fn place_of(item: &Value<'_>) -> Option<String> {
    Some(item.get("lines").or(item.get("cells"))?.text().split_whitespace().collect())
}

/// Editors also draw the rules that f-puzzles itself cannot, and flag those drawings. The rule may yet be missing.
fn depicts_a_clue(drawing: &Value<'_>, places: &HashSet<String>) -> bool {
    let flag = drawing.get("isNewConstraint").or(drawing.get("fromConstraint"));
    flag.is_some_and(|flag| flag.text() != "false") && place_of(drawing).is_some_and(|place| places.contains(&place))
}

/// The cells that are in no region are as good as one, if they are as many. Otherwise the rest are extra regions.
fn set_regions(variant: &mut Variant, ids: &Regions, rules: &mut Vec<Rule>) -> Result<(), PuzzleError> {
    let size = ids.height();
    let outside = ids.values().filter(|id| id.is_none()).count();
    let needs_regions = |rule: &&Rule| rule.described().0.needs_regions;
    if outside > 0
        && let Some(rule) = rules.iter().find(needs_regions)
    {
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
fn read_grid(line: Line<'_>, puzzle: Item<'_>, rest: &mut Rest) -> Result<(Variant, Regions), TextError> {
    let size = puzzle.required("size", "a number of rows", parsed)?;
    line.within_limit("rows", MAX_LATIN_SIDE, size)?;
    let shape = Shape::of_size(size).map_err(|error| line.error(error))?;
    let rows = puzzle.required("grid", "a list of rows", |grid| list(grid, Value::items))?;
    line.expect_count("rows", size, rows.len())?;
    rows.iter().try_for_each(|row| line.expect_count("cells in a row", size, row.len()))?;

    let mut board = Board::blank(shape);
    let boxes = Grid::from_fn(size, size, |cell| Some(shape.box_of(cell) as i32));
    let (mut regions, mut coloured) = (boxes.clone(), Vec::new());
    for (cell, json) in boxes.cells().zip(rows.into_iter().flatten()) {
        let name = cell.to_string();
        let item = Item::new(&name, json)?;
        item.allow_only(&[CELL_FIELDS, CELL_COLOURS, PLAYERS_MARKS])?;
        let is_colour =
            |field: &Value<'_>| CELL_COLOURS.contains(&&*field.key) && !["#FFFFFF", "0"].contains(&field.text());
        if item.fields().any(is_colour) {
            coloured.push(name.clone());
        }
        let mut allowed = item.numbers("givenPencilMarks")?;
        if item.switch("given")? {
            allowed = item.number("value")?.map_or(allowed, |given| vec![given]);
        } else if let Ok(Some(entry @ 1..)) = item.number("value") {
            rest.entries.push((cell, entry));
        }
        if !allowed.is_empty() {
            board.set_candidates(cell, allowed).map_err(|error| line.error(error))?;
        }
        if json.get("region").is_some_and(|region| region.place.text == "null") {
            regions[cell] = None;
        } else if let Some(region) = item.number("region")? {
            regions[cell] = Some(region);
        }
        if item.number("_region")?.is_some_and(|copy| copy >= 0 && regions[cell] != Some(copy)) {
            return Err(item.expected("_region", "the same as its region"));
        }
    }
    if !coloured.is_empty() {
        rest.unread.push(("coloured cells".into(), coloured.join(" ")));
    }
    Ok((Variant::new(board), regions))
}

fn read_negatives(puzzle: Item<'_>, rules: &[Rule]) -> Result<Vec<Rule>, TextError> {
    let names = puzzle.optional("negative", "a list of names", |value| list(value, Value::string))?.unwrap_or_default();
    if let Some(name) = names.iter().find(|name| !["ratio", "xv"].contains(name)) {
        return Err(puzzle.json.place.unknown(format_args!("negative {name}")));
    }
    // Every ratio that some dot shows is marked wherever it holds.
    let shown = |rule: &Rule| if let Rule::Ratio { times, .. } = rule { Some(*times) } else { None };
    let mut ratios = Vec::from_iter(rules.iter().filter_map(shown));
    if ratios.is_empty() {
        ratios.push(2);
    }
    ratios.sort_unstable();
    ratios.dedup();
    let ratios = ratios.into_iter().map(Rule::NegativeRatio).filter(|_| names.contains(&"ratio"));
    Ok(ratios.chain(names.contains(&"xv").then_some(Rule::NegativeXv)).collect())
}
