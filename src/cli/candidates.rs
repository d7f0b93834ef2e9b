//! `dwindle candidates`

use crate::formats::AnyPuzzle;
use crate::grid::{Grid, Picture, Puzzle, PuzzleSolver, SolveError};
use crate::{Budget, Domain};
use serde_json::json;

use super::answer::{self, ask_each, by_cell};
use super::args::{Candidates, Output};
use super::input::Job;
use super::reply::{Reply, Status};
use super::session::Session;

/// More undecided values than this are counted, and not listed.
const MOST_LISTED: u64 = 20;

/// What was found out about a puzzle in the time.
struct Survey {
    status: Status,
    /// The values seen in a solution.
    seen: Option<Grid<Domain>>,
    /// The values neither seen nor ruled out, in the cells that have any.
    undecided: Option<Grid<Domain>>,
    /// Something to draw the settled cells from.
    solution: Option<Grid<i32>>,
    spare_clues: Option<Vec<String>>,
    is_finished: bool,
}

pub(crate) fn run(args: &Candidates, session: &Session) {
    ask_each((&args.input, &args.effort, args.output), session, |solver, puzzle, job| {
        let survey = survey(solver, puzzle.as_puzzle(), args.spare_clues, &Budget::new(session.limits(&args.effort)))?;
        let reply = match args.output {
            Output::Json => Reply::new(survey.status, json(&survey, puzzle, job)),
            _ => session.showing(survey.status, picture(&survey, puzzle, job, args.spare_clues)),
        };
        Ok(if survey.is_finished { reply } else { Reply { exit_code: Status::Unknown.exit_code(), ..reply } })
    });
}

fn survey(
    solver: &mut PuzzleSolver,
    puzzle: &dyn Puzzle,
    wants_spare: bool,
    time: &Budget,
) -> Result<Survey, SolveError> {
    let renew = |solver: &mut PuzzleSolver| *solver = std::mem::take(solver).limit(time.remaining());
    renew(solver);
    let solution = solver.solve(puzzle)?;
    let mut survey =
        Survey { status: Status::None, seen: None, undecided: None, solution, spare_clues: None, is_finished: true };
    if survey.solution.is_none() {
        return Ok(survey);
    }
    renew(solver);
    match solver.candidates(puzzle) {
        Ok(seen) => survey.seen = seen,
        Err(SolveError::Stopped(stopped)) => {
            let Some((seen, possible)) = stopped.candidates() else { return Err(stopped.into()) };
            let (solution, mut found) = (survey.solution.as_ref().expect("there is one"), seen.iter().zip(possible));
            let both = solution.filter_map(|_, &own| found.next().map(|(seen, all)| (seen.union(&own.into()), all)));
            let undecided = both.map(|(seen, all)| all.intersection(&seen.complement()));
            survey.undecided = Some(undecided.filter_map(|_, values| (!values.is_empty()).then(|| values.clone())));
            (survey.seen, survey.is_finished) = (Some(both.map(|(seen, _)| seen.clone())), false);
        }
        Err(error) => return Err(error),
    }
    survey.status = match survey.seen.iter().flat_map(Grid::values).any(|values| values.size() > 1) {
        true => Status::Multiple,
        false if survey.is_finished => Status::Unique,
        false => Status::Solved,
    };
    if wants_spare && survey.status == Status::Unique {
        renew(solver);
        match solver.spare_clues(puzzle) {
            Err(SolveError::Stopped(_)) => survey.is_finished = false,
            spare => survey.spare_clues = spare?,
        }
    }
    Ok(survey)
}

fn picture(survey: &Survey, puzzle: &AnyPuzzle, job: &Job<'_>, wants_spare: bool) -> Picture {
    let mut picture = job.picture(puzzle, survey.solution.as_ref());
    let undecided = |cell| survey.undecided.as_ref().and_then(|undecided| undecided.get(cell)).cloned();
    if let Some(seen) = &survey.seen {
        picture.differences(&seen.filter_map(|cell, seen| Some(seen.union(&undecided(cell).unwrap_or_default()))));
    }
    match (&survey.undecided, survey.status) {
        (Some(undecided), _) => {
            picture.note("Unfinished: the search was stopped. Each cell shows the values that are not ruled out.");
            picture.note(not_yet_seen(undecided, puzzle.as_puzzle()));
        }
        (None, Status::None) => picture.note("No solution. `dwindle explain` says why."),
        (None, Status::Unique) => picture.note("One solution."),
        (None, _) => picture.note("More than one solution. Each cell shows the values that it takes in them."),
    }
    match survey.spare_clues.as_deref() {
        Some([]) => picture.note("Every clue is needed."),
        Some(clues) => picture.note(format_args!("Any one of these clues can go: {}.", clues.join("; "))),
        None if !wants_spare => {}
        None if survey.status == Status::Unique => picture.note("Unfinished: the search for spare clues was stopped."),
        None => picture.note("Spare clues are listed only once there is exactly one solution."),
    }
    picture
}

fn not_yet_seen(undecided: &Grid<Domain>, puzzle: &dyn Puzzle) -> String {
    let count: u64 = undecided.values().map(Domain::size).sum();
    if count == 0 || count > MOST_LISTED {
        return format!("Of these, {count} have not yet been seen in a solution. `--output json` says which.");
    }
    let values = undecided.iter().flat_map(|(cell, values)| values.values().map(move |value| (cell, value)));
    let values: Vec<String> = values.map(|(cell, value)| format!("{cell} = {}", puzzle.value_name(value))).collect();
    format!("Not yet seen in a solution: {}.", values.join(", "))
}

fn json(survey: &Survey, puzzle: &AnyPuzzle, job: &Job<'_>) -> String {
    let fields = [
        ("kind", json!(puzzle.kind().name())),
        ("finished", json!(survey.is_finished)),
        ("candidates", json!(survey.seen.as_ref().map(|seen| by_cell(seen.iter())))),
        ("undecided", by_cell(survey.undecided.iter().flat_map(Grid::iter))),
        ("spare_clues", json!(survey.spare_clues)),
    ];
    answer::object(survey.status, job, fields)
}
