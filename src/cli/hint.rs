//! `dwindle hint`

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::formats::{AnyPuzzle, Reader};
use crate::grid::{Cell, Grid, Hint, Picture, Place, PuzzleError};
use crate::sudoku::Board;
use crate::{Domain, Model};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::json;

use super::answer::{self, ask_each};
use super::args::{self, Output};
use super::convert::as_variant;
use super::input::Job;
use super::reply::{Reply, Status};
use super::session::Session;

type Entries = BTreeMap<Place, i32>;

pub(crate) fn run(args: &args::Hint, session: &Session) {
    let written = match args.entries.as_deref().map(text_or_file).transpose() {
        Ok(written) => written,
        Err(error) => {
            session.print(vec![Reply::fatal(format_args!("--entries: {error}"))]);
            return;
        }
    };
    ask_each((&args.input, &args.effort, args.output), session, |solver, puzzle, job| {
        let game = job.record.saved_game();
        let puzzle = game.map_or(puzzle, |game| game.puzzle());
        let mut model = Model::new();
        let declared = puzzle.as_puzzle().rules(&mut model).map(|&var| model.domain(var));

        let mut entries: Entries =
            game.iter().flat_map(|game| game.entries()).map(|&(cell, value)| (cell.into(), value)).collect();
        if let Some(text) = &written {
            entries.extend(
                read(text, puzzle, &declared).map_err(|fault| PuzzleError::Other(format!("--entries: {fault}")))?,
            );
        }
        let crossed_out = game.iter().flat_map(|game| game.crossed_out());
        let marks = crossed_out.map(|&(cell, value)| (cell.into(), Domain::from(value).complement()));
        let left: Vec<_> = entries.iter().map(|(&place, &value)| (place, value.into())).chain(marks).collect();

        let hint = solver.hint_at(puzzle.as_puzzle(), &left)?;
        let status = if hint.conflict().is_none() { Status::Solved } else { Status::None };
        let text = match args.output {
            Output::Json => json(&hint, status, puzzle, job),
            _ => format!("{}{hint}\n", session.drawn(&picture(puzzle, job, &declared, &entries, &hint))),
        };
        // A hint gives no verdict, and only that shows whether the doubts matter.
        let needs_verdict = status == Status::Solved && job.is_in_doubt();
        let is_sure = needs_verdict && solver.verdict(puzzle.as_puzzle()).is_ok_and(|verdict| verdict.is_unique());
        let reply = Reply { is_sure, ..Reply::new(status, text) };
        Ok(if hint.mistakes().is_empty() { reply } else { Reply { exit_code: Status::None.exit_code(), ..reply } })
    });
}

/// What a file holds, if the argument names one, and otherwise the argument itself.
fn text_or_file(argument: &str) -> io::Result<String> {
    // A line of dots can name a directory.
    if !Path::new(argument).exists() || Path::new(argument).is_dir() {
        return Ok(argument.to_owned());
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(UTF_8)).bom_override(true);
    let mut text = String::new();
    let read = File::open(argument).and_then(|file| decoder.build(file).read_to_string(&mut text));
    read.map_err(|error| io::Error::other(format!("{argument}: {error}")))?;
    Ok(text)
}

/// The sudoku that some text holds in any form, with all that a player has entered if it is a saved game.
fn position_in(text: &str) -> Option<Board> {
    let [record] = &Vec::from_iter(Reader::new(text.as_bytes()).take(2))[..] else { return None };
    let mut board = as_variant(&record.puzzle().ok()?)?.board().clone();
    for &(cell, value) in record.saved_game().iter().flat_map(|game| game.entries()) {
        board.set_candidates(cell, [value]).ok()?;
    }
    Some(board)
}

/// Reads `r1c1=5 r1c2=shaded r2c3-r2c4=1`, or a value or a `.` for every cell, as a solution line or any form of sudoku
/// has them.
fn read(text: &str, puzzle: &AnyPuzzle, declared: &Grid<Domain>) -> Result<Entries, String> {
    let items = || text.split(|c: char| matches!(c, ',' | ';') || c.is_whitespace()).filter(|item| !item.is_empty());
    let mut written: Vec<(Place, String)> = Vec::new();
    if items().all(|item| !item.contains('=')) && items().next().is_some() || position_in(text).is_some() {
        let places = (0..).map(|place| Cell::new(place / declared.width(), place % declared.width()).into());
        written.extend(places.zip(symbols(text, items().collect(), puzzle, declared)?));
    } else {
        for item in items() {
            let pair = item.split_once('=').and_then(|(place, value)| Some((place.parse().ok()?, value.to_owned())));
            written.push(pair.ok_or_else(|| format!("expected an entry such as r1c2=5, not {item:?}"))?);
        }
    }
    let mut entries = Entries::new();
    for (place, symbol) in written.into_iter().filter(|(_, symbol)| symbol != ".") {
        let values = match place {
            Place::Cell(cell) => Some(declared.get(cell).ok_or_else(|| PuzzleError::OffGrid(cell).to_string())?),
            _ => None,
        };
        let is_spelt = |&value: &i32| puzzle.solution_line(&Grid::filled(1, 1, value)).eq_ignore_ascii_case(&symbol);
        // A space would end the entry, so "a star" is entered as "star".
        let is_named =
            |&value: &i32| puzzle.as_puzzle().value_name(value).trim_start_matches("a ").eq_ignore_ascii_case(&symbol);
        let known = values.and_then(|values| values.values().find(|value| is_spelt(value) || is_named(value)));
        match known.or(symbol.parse().ok()) {
            Some(0) if values.is_some_and(|values| !values.contains(0)) => {}
            Some(value) if *entries.entry(place).or_insert(value) == value => {}
            Some(_) => return Err(format!("{place} has two entries")),
            None => return Err(format!("{symbol:?} is not a value for {place}")),
        }
    }
    Ok(entries)
}

/// One for each cell, in reading order.
fn symbols(text: &str, items: Vec<&str>, puzzle: &AnyPuzzle, declared: &Grid<Domain>) -> Result<Vec<String>, String> {
    let cells = declared.height() * declared.width();
    let characters: Vec<String> = items.iter().flat_map(|item| item.chars()).map(String::from).collect();
    let spelt_out = match (items.len() == cells, characters.len() == cells) {
        (true, _) => Ok(items.into_iter().map(String::from).collect()),
        (_, true) => Ok(characters),
        _ => Err(format!("expected {cells} cells, with . for an empty one, not {}; or else a file", characters.len())),
    };
    match position_in(text) {
        // To a sudoku, 0 is a blank. To another kind it may be a value.
        Some(board)
            if (board.size(), board.size()) == declared.size() && (puzzle.kind().is_sudoku() || spelt_out.is_err()) =>
        {
            let symbol = |cell| board.value(cell).map_or(".".to_owned(), |value| value.to_string());
            Ok(declared.whole().cells().map(symbol).collect())
        }
        _ => spelt_out,
    }
}

/// The puzzle, with the entries drawn as a solution would be.
fn picture(puzzle: &AnyPuzzle, job: &Job<'_>, declared: &Grid<Domain>, entries: &Entries, hint: &Hint) -> Picture {
    let entry = |cell: Cell| entries.get(&cell.into()).copied().filter(|&value| declared[cell].contains(value));
    let is_solved = hint.steps().is_empty() && hint.candidates().is_some();
    if is_solved && hint.has_lines() && declared.cells().all(|cell| entry(cell).is_some()) {
        return job.picture(puzzle, Some(&declared.filter_map(|cell, _| entry(cell))));
    }
    // A line can lie between an entry and an empty cell, and would then be drawn though nobody has entered it.
    let unmarked = unmarked_value(puzzle, declared).filter(|_| !hint.has_lines());
    let so_far = unmarked.map(|unmarked| declared.filter_map(|cell, _| entry(cell).or(Some(unmarked))));
    let mut picture = job.picture(puzzle, so_far.as_ref());
    // Candidates are drawn only if some have been crossed out. Otherwise they would just hide the clues.
    if let Some(candidates) = hint.candidates()
        && candidates.iter().any(|(cell, values)| *values != declared[cell])
    {
        candidates.iter().for_each(|(cell, values)| picture.candidates(cell, values.values()));
    }
    for (&place, &value) in entries {
        match (place, unmarked) {
            (Place::Cell(cell), Some(unmarked)) if value == unmarked && declared[cell].size() > 1 => {
                picture.sign(cell, '×')
            }
            (Place::Cell(cell), Some(_)) if entry(cell).is_some() => {}
            _ => picture.entry(place, value),
        }
    }
    picture
}

/// The value that a picture shows by leaving its cell as it is, as white is shown in a shading puzzle. It can stand for
/// the cells that are still empty. A puzzle of numbers has none.
fn unmarked_value(puzzle: &AnyPuzzle, declared: &Grid<Domain>) -> Option<i32> {
    let drawn = |solution: Option<&Grid<i32>>| puzzle.as_puzzle().picture(solution).to_string();
    declared.values().find(|values| values.contains(0))?;
    (0..=1).find(|&value| drawn(Some(&declared.map(|_| value))) == drawn(None))
}

fn json(hint: &Hint, status: Status, puzzle: &AnyPuzzle, job: &Job<'_>) -> String {
    let candidates = |left: &Grid<Domain>| answer::by_place(left.iter().map(|(cell, values)| (cell.into(), values)));
    let fields = [
        ("kind", json!(puzzle.kind().name())),
        ("steps", answer::steps(hint.steps())),
        ("candidates", json!(hint.candidates().map(candidates))),
        ("mistakes", hint.mistakes().iter().map(|place| format!("{place:#}")).collect()),
        ("conflict", answer::conflict(hint.conflict())),
    ];
    answer::object(status, job, fields)
}
