//! `dwindle candidates`

use std::collections::BTreeSet;

use crate::formats::AnyPuzzle;
use crate::grid::{Candidates, Grid, Picture, Place, Puzzle, PuzzleSolver, SolveError};
use crate::{Budget, Domain};
use serde_json::json;

use super::answer::{self, ask_each, by_place};
use super::args::{self, Output};
use super::input::Job;
use super::reply::{Reply, Status};
use super::session::Session;

/// More undecided values than this are counted, and not listed.
const MOST_LISTED: u64 = 20;

/// What was found out about a puzzle in the time.
struct Survey {
    status: Status,
    /// Something to draw the settled cells from.
    solution: Option<Grid<i32>>,
    /// The values seen in a solution.
    seen: Option<Candidates>,
    /// The values that are not ruled out, if the search for candidates was stopped.
    possible: Option<Candidates>,
    spare_clues: Option<Vec<String>>,
    is_finished: bool,
}

impl Survey {
    /// The values neither seen nor ruled out, in the places that have any.
    fn undecided(&self) -> Vec<(Place, Domain)> {
        let (Some(seen), Some(possible)) = (&self.seen, &self.possible) else { return Vec::new() };
        let unseen =
            |((place, seen), (_, all)): ((Place, &Domain), (_, &Domain))| (place, all.intersection(&seen.complement()));
        seen.places().zip(possible.places()).map(unseen).filter(|(_, values)| !values.is_empty()).collect()
    }
}

pub(crate) fn run(args: &args::Candidates, session: &Session) {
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
        Survey { status: Status::None, seen: None, possible: None, solution, spare_clues: None, is_finished: true };
    if survey.solution.is_none() {
        return Ok(survey);
    }
    renew(solver);
    match solver.candidates(puzzle) {
        Ok(seen) => survey.seen = seen,
        Err(SolveError::Stopped(stopped)) => {
            let Some((seen, possible)) = solver.candidates_so_far(&stopped) else { return Err(stopped.into()) };
            survey.seen = Some(seen);
            survey.possible = Some(possible);
            survey.is_finished = false;
        }
        Err(error) => return Err(error),
    }
    let has_a_choice = survey.seen.iter().flat_map(Candidates::places).any(|(_, values)| values.size() > 1);
    survey.status = match (has_a_choice, survey.is_finished) {
        (true, _) => Status::Multiple,
        (false, true) => Status::Unique,
        (false, false) => Status::Solved,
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
    if let Some(candidates) = survey.possible.as_ref().or(survey.seen.as_ref()) {
        picture.differences(candidates);
    }
    match (&survey.possible, survey.status) {
        (Some(_), _) => {
            picture.note("Unfinished: the search was stopped. The picture shows all that is not ruled out.");
            picture.note(not_yet_seen(&survey.undecided(), puzzle.as_puzzle()));
        }
        (None, Status::None) => picture.note("No solution. `dwindle explain` says why."),
        (None, Status::Unique) => picture.note("One solution."),
        (None, _) => survey.seen.iter().for_each(|seen| picture.note(key_to(seen))),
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

/// What a picture of the differences between solutions shows.
pub(super) fn key_to(candidates: &Candidates) -> String {
    let key = |(place, values): (Place, &Domain)| match place {
        Place::Cell(_) => " Where they differ, a cell shows each value that it can take.",
        _ if values.contains(0) => " A dotted line is in only some of them.",
        _ => " A line that is marked with a ? or with dots has a twin in some of them.",
    };
    let keys: BTreeSet<&str> = candidates.places().filter(|(_, values)| values.size() > 1).map(key).collect();
    ["More than one solution."].into_iter().chain(keys).collect()
}

fn not_yet_seen(undecided: &[(Place, Domain)], puzzle: &dyn Puzzle) -> String {
    let count: u64 = undecided.iter().map(|(_, values)| values.size()).sum();
    if count == 0 || count > MOST_LISTED {
        return format!("Of these, {count} have not yet been seen in a solution. `--output json` says which.");
    }
    let entry = |place: Place, value: i32| match place {
        Place::Cell(cell) => format!("{cell} = {}", puzzle.value_name(value)),
        _ => format!("{place:#} = {value}"),
    };
    let values = undecided.iter().flat_map(|(place, values)| values.values().map(|value| entry(*place, value)));
    format!("Not yet seen in a solution: {}.", values.collect::<Vec<_>>().join(", "))
}

fn json(survey: &Survey, puzzle: &AnyPuzzle, job: &Job<'_>) -> String {
    let fields = [
        ("kind", json!(puzzle.kind().name())),
        ("finished", json!(survey.is_finished)),
        ("candidates", json!(survey.seen.as_ref().map(|seen| by_place(seen.places())))),
        ("undecided", by_place(survey.undecided().iter().map(|(place, values)| (*place, values)))),
        ("spare_clues", json!(survey.spare_clues)),
    ];
    answer::object(survey.status, job, fields)
}
