//! `dwindle draw`

use super::answer::ask_each;
use super::args::{Draw, Effort};
use super::reply::{Reply, Status};
use super::session::Session;

pub(crate) fn run(args: &Draw, session: &Session) {
    ask_each((&args.input, &Effort::default(), args.output), session, |_, puzzle, job| {
        // The picture shows what kind it was read as, and its title.
        let keeps_quiet = job.has_only_a_title_unread();
        Ok(Reply { keeps_quiet, ..session.showing(Status::Solved, job.picture(puzzle, None)) })
    });
}
