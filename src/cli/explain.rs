//! `dwindle explain`

use crate::formats::AnyPuzzle;
use crate::grid::Explanation;
use serde_json::json;

use super::answer::{self, ask_each, status};
use super::args::{Explain, Output};
use super::input::Job;
use super::reply::Reply;
use super::session::Session;

pub(crate) fn run(args: &Explain, session: &Session) {
    // As with a picture, nothing takes the place of a tree that cannot be drawn.
    let form = if args.dot { Output::Svg } else { args.output };
    ask_each((&args.input, &args.effort, form), session, |solver, puzzle, job| {
        if args.dot {
            let verdict = solver.verdict(puzzle.as_puzzle())?;
            return Ok(Reply::new(status(&verdict), solver.search_tree(puzzle.as_puzzle(), args.nodes)?));
        }
        let explanation = solver.explain(puzzle.as_puzzle())?;
        let text = match args.output {
            Output::Json => json(&explanation, puzzle, job),
            _ => format!("{}{explanation}\n", session.drawn(&job.picture(puzzle, None))),
        };
        Ok(Reply::new(status(explanation.verdict()), text))
    });
}

fn json(explanation: &Explanation, puzzle: &AnyPuzzle, job: &Job<'_>) -> String {
    let fields = [
        ("solution", json!(explanation.verdict().first().map(|solution| puzzle.solution_line(solution)))),
        ("kind", json!(puzzle.kind().name())),
        ("grade", json!(explanation.difficulty().map(|grade| grade.to_string()))),
        ("rating", json!(explanation.rating())),
        ("guesses", json!(explanation.steps().iter().filter(|step| step.is_guess()).count())),
        ("steps", answer::steps(explanation.steps())),
        ("conflict", answer::conflict(explanation.conflict())),
    ];
    answer::object(status(explanation.verdict()), job, fields)
}
