//! `dwindle draw`

use super::args::Draw;
use super::input::{Job, answer_all};
use super::reply::{Reply, Status};
use super::session::Session;

pub(crate) fn run(args: &Draw, session: &Session) {
    let unreadable = |job: &Job<'_>, error: &_| job.unreadable(error, args.output.invalid());
    answer_all(&args.input, 1, session, <()>::default, unreadable, |(), posed, replies| {
        posed.iter().try_for_each(|(job, puzzle)| {
            // The picture shows what kind it was read as, and its title.
            let is_sure = job.has_only_a_title_unread();
            replies(Reply { is_sure, ..session.showing(Status::Solved, job.picture(puzzle, None)) })
        })
    });
}
