//! `dwindle hint`

use crate::formats::AnyPuzzle;
use crate::grid::{Cell, Grid, Hint, Picture, PuzzleError};
use crate::{Domain, Model};
use serde_json::json;

use super::answer::{self, ask_each};
use super::args::{self, Output};
use super::input::Job;
use super::reply::{Reply, Status};
use super::session::Session;

pub(crate) fn run(args: &args::Hint, session: &Session) {
    ask_each((&args.input, &args.effort, args.output), session, |solver, puzzle, job| {
        let mut model = Model::new();
        let declared = puzzle.as_puzzle().rules(&mut model).map(|&var| model.domain(var));
        let entries = args.entries.as_ref().map_or(Ok(Vec::new()), |text| entries(text, puzzle, &declared));
        let entries = entries.map_err(|fault| PuzzleError::Other(format!("--entries: {fault}")))?;
        let hint = solver.hint(puzzle.as_puzzle(), &entries)?;
        let is_solvable = hint.candidates().is_some() || !hint.mistakes().is_empty();
        let status = if is_solvable { Status::Solved } else { Status::None };
        let text = match args.output {
            Output::Json => json(&hint, status, puzzle, job),
            _ => format!("{}{hint}\n", session.drawn(&picture(job.picture(puzzle, None), &declared, &entries, &hint))),
        };
        let reply = Reply::new(status, text);
        Ok(if hint.mistakes().is_empty() { reply } else { Reply { exit_code: Status::None.exit_code(), ..reply } })
    });
}

/// Reads `r1c1=5 r2c3=4`, or a value or a `.` for every cell, as a solution line has them.
fn entries(text: &str, puzzle: &AnyPuzzle, declared: &Grid<Domain>) -> Result<Vec<(Cell, i32)>, String> {
    let items = || text.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty());
    let mut written: Vec<(Cell, String)> = Vec::new();
    if text.contains('=') {
        for item in items() {
            let pair = item.split_once('=').and_then(|(cell, value)| Some((cell.parse().ok()?, value.to_owned())));
            written.push(pair.ok_or_else(|| format!("expected an entry such as r1c2=5, not {item:?}"))?);
        }
    } else {
        let (rows, columns) = declared.size();
        let symbols: Vec<String> = match items().count() == rows * columns {
            true => items().map(String::from).collect(),
            false => items().flat_map(str::chars).map(String::from).collect(),
        };
        if symbols.len() != rows * columns {
            return Err(format!("expected {} cells, with . for an empty one, not {}", rows * columns, symbols.len()));
        }
        written.extend((0..).map(|place| Cell::new(place / columns, place % columns)).zip(symbols));
    }
    let mut entries = Vec::new();
    for (cell, symbol) in written.into_iter().filter(|(_, symbol)| symbol != ".") {
        let values = declared.get(cell).ok_or_else(|| PuzzleError::OffGrid(cell).to_string())?;
        let is_spelt = |&value: &i32| puzzle.solution_line(&Grid::filled(1, 1, value)).eq_ignore_ascii_case(&symbol);
        match values.values().find(is_spelt).or(symbol.parse().ok()) {
            Some(0) if !values.contains(0) => {}
            Some(value) => entries.push((cell, value)),
            None => return Err(format!("{symbol:?} is not a value for {cell}")),
        }
    }
    Ok(entries)
}

/// Candidates are drawn only if some have been crossed out. Otherwise they would just hide the clues.
fn picture(mut picture: Picture, declared: &Grid<Domain>, entries: &[(Cell, i32)], hint: &Hint) -> Picture {
    let entry = |cell: Cell, _: &Domain| entries.iter().find(|entry| entry.0 == cell).map(|entry| entry.1);
    let entered = declared.filter_map(entry);
    if let Some(candidates) = hint.candidates()
        && candidates.iter().any(|(cell, values)| *values != declared[cell])
    {
        candidates.iter().for_each(|(cell, values)| picture.candidates(cell, values.values()));
    }
    picture.solution(Some(&entered));
    picture
}

fn json(hint: &Hint, status: Status, puzzle: &AnyPuzzle, job: &Job<'_>) -> String {
    let fields = [
        ("kind", json!(puzzle.kind().name())),
        ("steps", answer::steps(hint.steps())),
        (
            "candidates",
            json!(
                hint.candidates()
                    .map(|candidates| answer::by_place(candidates.iter().map(|(cell, values)| (cell.into(), values))))
            ),
        ),
        ("mistakes", hint.mistakes().iter().map(|place| format!("{place:#}")).collect()),
        ("conflict", answer::conflict(hint.conflict())),
    ];
    answer::object(status, job, fields)
}
