//! Files, standard input and pasted puzzles, as one stream of records.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::ControlFlow;
use std::path::Path;

use crate::formats::{AnyPuzzle, Batch, Cause, ReadError, Reader, Record};
use crate::grid::{Grid, Picture, Puzzle};

use super::args::Input;
use super::process::printable;
use super::reply::{Replies, Reply, Status};
use super::session::Session;

/// A record, and where it is from.
pub(crate) struct Job<'a> {
    pub(crate) record: Record,
    /// The file's name, or what to call it.
    pub(crate) source: &'a str,
    /// Whether this is the first record, and no other is in sight. Its search may then have every thread.
    is_alone: bool,
}

impl Job<'_> {
    /// The record's puzzle, drawn under its title.
    pub(crate) fn picture(&self, puzzle: &AnyPuzzle, solution: Option<&Grid<i32>>) -> Picture {
        let mut picture = puzzle.as_puzzle().picture(solution);
        if let Some(title) = self.record.title() {
            picture.title(title);
        }
        picture
    }

    /// A message about the record as a whole.
    pub(crate) fn about(&self, message: impl Display) -> String {
        format!("{}: line {}: {message}", self.source, self.record.line())
    }

    /// The reply to a record that could not be read. `text` takes its place in the output.
    pub(crate) fn unreadable(&self, error: &ReadError, text: impl Into<String>) -> Reply {
        let hint = if matches!(error.cause(), Cause::Ambiguous(_)) { ", with --puzzle" } else { "" };
        Reply::new(Status::Invalid, text.into()).saying(format_args!("{}: {error}{hint}", self.source))
    }
}

/// Calls `answer` on each record of the input, on `threads` threads, and prints the replies in order.
pub(crate) fn answer_all<S>(
    input: &Input,
    threads: usize,
    session: &Session,
    start: impl Fn() -> S + Sync,
    answer: impl Fn(&mut S, &Job<'_>) -> Reply + Sync,
) {
    run(input, threads, session, start, |state, jobs, replies| {
        jobs.iter().try_for_each(|job| replies(job.as_ref().map_or_else(Reply::clone, |job| answer(state, job))))
    });
}

/// A job whose record has been read.
pub(crate) type Posed<'a> = (&'a Job<'a>, AnyPuzzle);

/// As [`answer_all`], but `answer` gets neighbouring puzzles together, and `unreadable` each bad record.
pub(crate) fn answer_together<S>(
    input: &Input,
    threads: usize,
    session: &Session,
    start: impl Fn() -> S + Sync,
    unreadable: impl Fn(&Job<'_>, &ReadError) -> Reply + Sync,
    answer: impl Fn(&mut S, &[Posed<'_>], Replies<'_>) -> ControlFlow<()> + Sync,
) {
    run(input, threads, session, start, |state, jobs, replies| {
        let mut posed = Vec::with_capacity(jobs.len());
        for job in jobs {
            let read = job.as_ref().map_err(Reply::clone).and_then(|job| match job.record.puzzle() {
                Ok(puzzle) => Ok((job, puzzle)),
                Err(error) => Err(unreadable(job, &error)),
            });
            match read {
                Ok(next) => posed.push(next),
                Err(reply) => {
                    answer(state, &posed, replies)?;
                    posed.clear();
                    replies(reply)?;
                }
            }
        }
        answer(state, &posed, replies)
    });
}

pub(crate) fn puzzles_of<'a>(posed: &'a [Posed<'_>]) -> Vec<&'a dyn Puzzle> {
    posed.iter().map(|(_, puzzle)| puzzle.as_puzzle()).collect()
}

/// Whether these puzzles may have every thread to themselves.
pub(crate) fn is_alone(posed: &[Posed<'_>]) -> bool {
    matches!(posed, [(job, _)] if job.is_alone)
}

fn run<S>(
    input: &Input,
    threads: usize,
    session: &Session,
    start: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &[Result<Job<'_>, Reply>], Replies<'_>) -> ControlFlow<()> + Sync,
) {
    let standard_input = [OsString::from("-")];
    let arguments = if input.files.is_empty() { &standard_input[..] } else { &input.files };
    let sources: Vec<_> = arguments.iter().map(|argument| Source::new(argument)).collect();
    if sources.iter().any(|source| matches!(source.place, Place::StandardInput)) && io::stdin().is_terminal() {
        session.print(vec![Reply::note("type or paste puzzles; Ctrl-D ends")]);
    } else {
        session.show_progress(sources.iter().map(Source::size).sum());
    }
    let jobs = Jobs { input, session, waiting: sources.iter(), current: None, is_first: true };
    session.run(&Batch::new().threads(threads), jobs, start, work);
}

struct Source<'a> {
    name: String,
    place: Place<'a>,
}

#[derive(Clone, Copy)]
enum Place<'a> {
    StandardInput,
    File(&'a Path),
    Pasted(&'a str),
}

impl<'a> Source<'a> {
    fn new(argument: &'a OsStr) -> Self {
        let path = Path::new(argument);
        let (name, place) = match argument.to_str() {
            Some("-") => ("standard input".into(), Place::StandardInput),
            Some(text) if !path.exists() && is_pasted(text) => ("argument".into(), Place::Pasted(text)),
            _ => (printable(&path.to_string_lossy()).replace('\n', "?"), Place::File(path)),
        };
        Self { name, place }
    }

    fn size(&self) -> Option<u64> {
        let Place::File(path) = self.place else { return None };
        path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
    }

    fn open(&self) -> io::Result<Box<dyn Read + Send + 'a>> {
        Ok(match self.place {
            Place::StandardInput => Box::new(io::stdin()),
            Place::File(path) if path.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Place::File(path) => Box::new(File::open(path)?),
            Place::Pasted(text) => Box::new(text.as_bytes()),
        })
    }
}

/// Whether an argument that names no file is a puzzle, good or bad, and not a mistyped name.
fn is_pasted(text: &str) -> bool {
    let has_extension = text
        .rsplit_once('.')
        .is_some_and(|(_, end)| end.len() >= 3 && end.chars().all(|letter| letter.is_ascii_lowercase()));
    let is_mostly_words = text.matches(char::is_lowercase).count() > text.len() / 2;
    let is_like_a_puzzle = !has_extension
        && !text.contains(":\\")
        && (text.contains([':', '\n']) || text.len() >= 16 && !is_mostly_words && !text.contains('/'));
    is_like_a_puzzle || Reader::new(text.as_bytes()).any(|record| record.puzzle().is_ok())
}

/// Every record of every source, with a ready reply wherever there is something to say about a source.
struct Jobs<'a> {
    input: &'a Input,
    session: &'a Session,
    waiting: std::slice::Iter<'a, Source<'a>>,
    current: Option<Opened<'a>>,
    is_first: bool,
}

struct Opened<'a> {
    name: &'a str,
    reader: Reader<Box<dyn Read + Send + 'a>>,
    is_empty: bool,
}

impl<'a> Jobs<'a> {
    fn open(&self, source: &'a Source<'a>) -> io::Result<Opened<'a>> {
        let mut reader: Reader<Box<dyn Read + Send>> = Reader::new(Box::new(self.session.metered(source.open()?)));
        if let Some(kind) = self.input.puzzle {
            reader = reader.kind(kind);
        }
        if let Some(boxes) = self.input.boxes {
            reader = reader.boxes(boxes);
        }
        Ok(Opened { name: &source.name, reader, is_empty: true })
    }
}

impl Opened<'_> {
    fn last_word(&self) -> Option<Reply> {
        if self.is_empty {
            return Some(Reply::error(format_args!("{}: no puzzle found", self.name)));
        }
        let lines: Vec<_> = self.reader.skipped_lines().iter().map(u64::to_string).collect();
        let note = || {
            Reply::note(format_args!(
                "{}: some text was not read as a puzzle, starting with line {}",
                self.name,
                lines.join(", ")
            ))
        };
        (!lines.is_empty()).then(note)
    }
}

impl<'a> Iterator for Jobs<'a> {
    type Item = Result<Job<'a>, Reply>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Some(opened) = &mut self.current else {
                let source = self.waiting.next()?;
                match self.open(source) {
                    Ok(opened) => self.current = Some(opened),
                    Err(error) => return Some(Err(Reply::error(format_args!("{}: {error}", source.name)))),
                }
                continue;
            };
            if let Some(record) = opened.reader.next() {
                opened.is_empty = false;
                let is_alone =
                    std::mem::take(&mut self.is_first) && opened.reader.size_hint().0 + self.waiting.len() == 0;
                return Some(Ok(Job { record, source: opened.name, is_alone }));
            }
            if let Some(reply) = self.current.take()?.last_word() {
                return Some(Err(reply));
            }
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.current.as_ref().map_or((0, None), |opened| opened.reader.size_hint())
    }
}
