//! Finding the puzzles in a JSON value. Every other key goes with them, unread.

use serde_json::value::RawValue;

use super::strict::{entries, items, string};
use crate::formats::records::Settings;
use crate::formats::{Line, Record, fpuzzles, limits, plain, value};
use crate::grid::MAX_LATIN_SIDE;

/// The keys whose lists of numbers are no clues: a size, and a player's own work.
const NO_CLUES: [&str; 6] = ["size", "dimensions", "saved", "state", "current", "progress"];

/// At least one record, if only an unreadable one.
pub(super) fn puzzles(document: Line<'_>, value: &RawValue, settings: &Settings) -> Vec<Record> {
    Finder { document, counted: (0, document.number) }.expect(value, settings)
}

struct Finder<'a> {
    document: Line<'a>,
    /// A position in the document and its line, so that line breaks are counted once.
    counted: (usize, u64),
}

impl Finder<'_> {
    /// A value as a line, which is the one that it starts on.
    fn line<'v>(&mut self, value: &'v RawValue) -> Line<'v> {
        let position = value.get().as_ptr().addr() - self.document.text.as_ptr().addr();
        let (from, line) = self.counted;
        let breaks = self.document.text[from.min(position)..from.max(position)].matches('\n').count() as u64;
        self.counted = (position, if position < from { line - breaks } else { line + breaks });
        Line { number: self.counted.1, text: value.get() }
    }

    fn expect(&mut self, value: &RawValue, settings: &Settings) -> Vec<Record> {
        let records = self.search(value, settings);
        if records.is_empty() { vec![self.nothing(value)] } else { records }
    }

    fn nothing(&mut self, value: &RawValue) -> Record {
        Record::failed(self.line(value).error("this JSON value holds no puzzle"))
    }

    fn search(&mut self, value: &RawValue, settings: &Settings) -> Vec<Record> {
        let line = self.line(value);
        if let Some(items) = items(value) {
            self.list(value, &items, settings)
        } else if let Some(entries) = entries(value) {
            self.object(line, entries, settings)
        } else {
            Vec::from_iter(string(value).and_then(|text| value::puzzle(Line { text: &text, ..line }, settings)))
        }
    }

    fn list(&mut self, list: &RawValue, items: &[&RawValue], settings: &Settings) -> Vec<Record> {
        if let Some(text) = row(list).filter(|_| items.len() >= 16) {
            return Vec::from_iter(value::puzzle(Line { text: &text, ..self.line(list) }, settings));
        }
        let texts: Vec<_> = items.iter().map(|item| row(item).or_else(|| string(item))).collect();
        let mut rows: Vec<Line<'_>> = Vec::new();
        for (item, text) in items.iter().zip(&texts) {
            rows.push(Line { text: text.as_deref().unwrap_or(item.get()), ..self.line(item) });
        }
        let is_row =
            |row: &&Line<'_>| plain::is_grid_line(**row, settings) && row.text.matches(';').count() < MAX_LATIN_SIDE;
        if items.len() >= 3 && texts.iter().all(Option::is_some) && 2 * rows.iter().filter(is_row).count() > items.len()
        {
            return plain::read_rows(&rows, settings);
        }
        // Either this is a list of puzzles, where each item is owed a record, or it is none.
        let found: Vec<_> = items.iter().map(|item| self.search(item, settings)).collect();
        if found.iter().all(Vec::is_empty) {
            return Vec::new();
        }
        let owed =
            |(records, item): (Vec<_>, &&RawValue)| if records.is_empty() { vec![self.nothing(item)] } else { records };
        found.into_iter().zip(items).flat_map(owed).collect()
    }

    fn object(&mut self, object: Line<'_>, mut entries: Vec<(String, &RawValue)>, settings: &Settings) -> Vec<Record> {
        let has = |name: &str| entries.iter().find(|(key, _)| key == name).map(|(_, value)| value);
        // f-puzzles and SudokuPad have an object for each cell.
        let has_objects =
            |grid: &&RawValue| grid.get().chars().filter(|symbol| !symbol.is_whitespace()).take(3).eq("[[{".chars());
        let refuse = |cause| vec![Record::failed(object.error(cause))];
        if has("grid").is_some_and(has_objects) {
            return vec![fpuzzles::read(object, settings)];
        } else if has("cells").is_some_and(has_objects) {
            return refuse(
                "SudokuPad's scl format holds a drawing, and no rules: give the puzzle's f-puzzles link, or type it in",
            );
        } else if has("variables").and(has("constraints")).and(has("solve")).is_some() {
            return refuse(
                "this is JSON FlatZinc, which is no grid puzzle: flatten the model to a .fzn file, and run fzn-dwindle",
            );
        }
        let kind = has("kind").and_then(|name| settings.find(&string(name)?)).filter(|_| settings.kind.is_none());
        entries.retain(|(key, _)| !value::names_solution(key) && (key != "kind" || kind.is_none()));
        let settings = &Settings { kind: settings.kind.or(kind), ..settings.clone() };
        // `clues` is as often their number.
        let mut records =
            match entries.iter().position(|(key, value)| value::names_puzzle(key) && value.get().len() > 8) {
                Some(named) => self.expect(entries.remove(named).1, settings),
                None => self.search_entries(&mut entries, settings),
            };
        for (key, value) in entries {
            self.attach(&mut records, &key, value, settings);
        }
        records
    }

    /// Takes out the entries that hold puzzles. A lone bad one beside good ones stays: it is likelier their regions.
    fn search_entries(&mut self, entries: &mut Vec<(String, &RawValue)>, settings: &Settings) -> Vec<Record> {
        let found: Vec<_> = entries.iter().map(|(_, value)| self.search(value, settings)).collect();
        let has_good = found.iter().flatten().any(Record::is_ok);
        let (mut found, mut records) = (found.into_iter(), Vec::new());
        entries.retain(|(key, value)| {
            let mut own = found.next().unwrap_or_default();
            let stays = own.is_empty() || has_good && matches!(&own[..], [only] if !only.is_ok());
            if !stays {
                let place = self.line(value);
                own.iter_mut().for_each(|record| record.leave(Line { text: key, ..place }));
                records.append(&mut own);
            }
            stays
        });
        records
    }

    /// Attaches an entry to the puzzles beside it.
    fn attach(&mut self, records: &mut [Record], key: &str, value: &RawValue, settings: &Settings) {
        let place = self.line(value);
        if records.is_empty() || value::names_solution(key) || ["null", "[]", "{}"].contains(&place.text) {
            return;
        }
        let text = string(value);
        let numbers =
            place.text.split('"').step_by(2).any(|part| part.contains(|symbol: char| symbol.is_ascii_digit()));
        if let Some(entries) = entries(value) {
            entries.iter().for_each(|(inner, value)| self.attach(records, &format!("{key}.{inner}"), value, settings));
        } else if NO_CLUES.contains(&&*key.to_ascii_lowercase()) {
            records
                .iter_mut()
                .for_each(|record| record.leave(Line { text: &format!("{key}: {:.200}", place.text), ..place }));
        } else if text.is_none() && place.text.starts_with('[') && (numbers || !self.search(value, settings).is_empty())
        {
            let other = self.search(value, settings);
            for record in
                records.iter_mut().filter(|record| !matches!(&other[..], [other] if value::is_same_game(record, other)))
            {
                value::spoil(record, key, place);
            }
        } else {
            let value = Line { text: text.as_deref().unwrap_or(place.text), ..place };
            // A record lists only so much, so the rest is not worth its time.
            for record in records.iter_mut().filter(|record| record.unread().len() < limits::UNREAD) {
                value::attach(record, key, value, settings);
            }
        }
    }
}

/// A list of cells, as a row of text.
fn row(list: &RawValue) -> Option<String> {
    let cell = |item: &RawValue| {
        let text = string(item).unwrap_or_else(|| item.get().to_owned());
        // What would end a field or a row must not, once the cells are joined.
        (!text.starts_with(['[', '{']) && text.len() <= 8).then(|| text.replace([';', '#', '\n'], "?"))
    };
    Some(items(list)?.into_iter().map(cell).collect::<Option<Vec<_>>>()?.join(";"))
}
