//! `dwindle draw`

use super::args::Draw;
use super::input::answer_all;
use super::reply::Status;
use super::session::Session;

pub(crate) fn run(args: &Draw, session: &Session) {
    answer_all(
        &args.input,
        1,
        session,
        || (),
        |(), job| match job.record.puzzle() {
            Ok(puzzle) => session.showing(Status::Solved, job.picture(&puzzle, None)),
            Err(error) => job.unreadable(&error, args.output.invalid()),
        },
    );
}
