//! Finding the puzzles in a JSON value. Every other key goes with them, unread.

use super::tree::Value;
use crate::formats::record::named;
use crate::formats::records::Settings;
use crate::formats::{Line, Record, fpuzzles, limits, plain, value, whole};
use crate::grid::MAX_LATIN_SIDE;

/// The keys whose lists of numbers are no clues: a size, and a player's own work.
const NO_CLUES: [&str; 6] = ["size", "dimensions", "saved", "state", "current", "progress"];

/// At least one record, if only an unreadable one.
pub(super) fn puzzles(value: &Value<'_>, settings: &Settings) -> Vec<Record> {
    at_least_one(search(value, settings), value)
}

fn at_least_one(found: Vec<Record>, value: &Value<'_>) -> Vec<Record> {
    if found.is_empty() { vec![Record::failed(value.place.error("this JSON value holds no puzzle"))] } else { found }
}

fn search(value: &Value<'_>, settings: &Settings) -> Vec<Record> {
    let in_text = |text| Vec::from_iter(value::puzzle(Line { text, ..value.place }, settings));
    match (value.items(), value.entries()) {
        (Some(items), _)
            if items.len() >= 16
                && let Some(cells) = row(items) =>
        {
            Vec::from_iter(value::puzzle(Line { text: &cells, ..value.place }, settings))
        }
        (Some(items), _) => grid(items, settings).unwrap_or_else(|| list(items, settings)),
        (_, Some(entries)) => object(value, entries.iter().collect(), settings),
        _ => value.string().map(in_text).unwrap_or_default(),
    }
}

/// A list of cells, as a row of text.
fn row(items: &[Value<'_>]) -> Option<String> {
    let is_cell = |item: &Value<'_>| !item.text().starts_with(['[', '{']) && item.text().len() <= 8;
    // What would end a field or a row must not, once the cells are joined.
    let cells = items.iter().map(|item| item.text().replace([';', '#', '\n'], "?"));
    items.iter().all(is_cell).then(|| Vec::from_iter(cells).join(";"))
}

/// The records of a list, if most of its items are rows.
fn grid(items: &[Value<'_>], settings: &Settings) -> Option<Vec<Record>> {
    let text = |item: &Value<'_>| item.items().map_or_else(|| item.string().map(String::from), row);
    let texts: Vec<String> = items.iter().map(text).collect::<Option<_>>()?;
    let rows = Vec::from_iter(items.iter().zip(&texts).map(|(item, text)| Line { text, ..item.place }));
    let is_row =
        |row: &&Line<'_>| plain::is_grid_line(**row, settings) && row.text.matches(';').count() < MAX_LATIN_SIDE;
    (rows.len() >= 3 && 2 * rows.iter().filter(is_row).count() > rows.len()).then(|| plain::read_rows(&rows, settings))
}

/// Either this is a list of puzzles, where each item is owed a record, or it is none.
fn list(items: &[Value<'_>], settings: &Settings) -> Vec<Record> {
    let found = Vec::from_iter(items.iter().map(|item| search(item, settings)));
    if found.iter().all(Vec::is_empty) {
        return Vec::new();
    }
    found.into_iter().zip(items).flat_map(|(records, item)| at_least_one(records, item)).collect()
}

fn object(object: &Value<'_>, mut entries: Vec<&Value<'_>>, settings: &Settings) -> Vec<Record> {
    // f-puzzles and SudokuPad have an object for each cell.
    let has_objects = |key| object.get(key).is_some_and(|grid| grid.place.text.replace('\n', "").starts_with("[[{"));
    let refuse = |cause| vec![Record::failed(object.place.error(cause))];
    if has_objects("grid") {
        return vec![fpuzzles::read(object, settings)];
    } else if has_objects("cells") {
        return refuse(whole::SCL_REFUSAL);
    } else if ["variables", "constraints", "solve"].iter().all(|key| object.get(key).is_some()) {
        return refuse(
            "this is JSON FlatZinc, which is no grid puzzle: flatten the model to a .fzn file, and run fzn-dwindle",
        );
    }
    let kind = object.get("kind").and_then(|name| settings.find(name.string()?)).filter(|_| settings.kind.is_none());
    entries.retain(|entry| !value::names_solution(&entry.key) && (entry.key != "kind" || kind.is_none()));
    let settings = &settings.with_kind(settings.kind.or(kind));
    // `clues` is as often their number.
    let named = entries.iter().position(|entry| value::names_puzzle(&entry.key) && entry.place.text.len() > 8);
    let mut records = match named {
        Some(named) => puzzles(entries.remove(named), settings),
        None => search_entries(&mut entries, settings),
    };
    entries.into_iter().for_each(|entry| attach(&mut records, &entry.key, entry, settings));
    records
}

/// Takes out the entries that hold puzzles. A lone bad one beside good ones stays: it is likelier their regions.
fn search_entries(entries: &mut Vec<&Value<'_>>, settings: &Settings) -> Vec<Record> {
    let found = Vec::from_iter(entries.drain(..).map(|entry| (entry, search(entry, settings))));
    let has_good = found.iter().flat_map(|(_, own)| own).any(Record::is_ok);
    let mut records = Vec::new();
    for (entry, mut own) in found {
        if own.is_empty() || has_good && matches!(&own[..], [only] if !only.is_ok()) {
            entries.push(entry);
        } else {
            own.iter_mut().for_each(|record| record.leave(Line { text: &entry.key, ..entry.place }));
            records.append(&mut own);
        }
    }
    records
}

/// Attaches an entry to the puzzles beside it.
fn attach(records: &mut [Record], key: &str, entry: &Value<'_>, settings: &Settings) {
    if records.is_empty() || value::names_solution(key) || entry.is_empty() {
        return;
    }
    let place = Line { text: entry.text(), ..entry.place };
    let has_numbers = || place.text.split('"').step_by(2).any(|part| part.contains(char::is_numeric));
    if let Some(entries) = entry.entries() {
        entries.iter().for_each(|inner| attach(records, &format!("{key}.{}", inner.key), inner, settings));
    } else if NO_CLUES.iter().any(|known| known.eq_ignore_ascii_case(key)) {
        records.iter_mut().for_each(|record| record.leave(Line { text: &named(key, place.text), ..place }));
    } else if let Some(others) = entry.items().map(|_| search(entry, settings))
        && (has_numbers() || !others.is_empty())
    {
        let is_same = |record: &Record| matches!(&others[..], [other] if value::is_same_game(record, other));
        records.iter_mut().filter(|record| !is_same(record)).for_each(|record| value::spoil(record, key, place));
    } else {
        // A record lists only so much, so the rest is not worth its time.
        for record in records.iter_mut().filter(|record| record.unread().len() < limits::UNREAD) {
            value::attach(record, key, place, settings);
        }
    }
}
