//! `dwindle rate`

use serde_json::json;

use super::answer::{self, ask_each, status};
use super::args::{Output, Rate};
use super::reply::{Reply, Status};
use super::session::Session;

pub(crate) fn run(args: &Rate, session: &Session) {
    ask_each((&args.input, &args.effort, args.output), session, |solver, puzzle, job| {
        let rating = solver.rate(puzzle.as_puzzle())?;
        let status = if rating.is_some() { Status::Unique } else { status(&solver.verdict(puzzle.as_puzzle())?) };
        let text = match (args.output, rating) {
            (Output::Json, _) => {
                let fields = [
                    ("kind", json!(puzzle.kind().name())),
                    ("rating", json!(rating.map(|rating| rating.value()))),
                    ("grade", json!(rating.map(|rating| rating.difficulty().to_string()))),
                    ("technique", json!(rating.as_ref().map(|rating| rating.technique_name()))),
                ];
                answer::object(status, job, fields)
            }
            (_, Some(rating)) => format!("{rating}\n"),
            (_, None) => format!("{}\n", status.name()),
        };
        Ok(Reply::new(status, text))
    });
}
