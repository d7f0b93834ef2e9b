//! Files, standard input and pasted puzzles, as one stream of records.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::ControlFlow;
use std::path::Path;

use crate::formats::{AnyPuzzle, Batch, Reader, Record, Unread};
use crate::grid::{Grid, Picture, Puzzle, TextError, printable};

use super::args::{Input, kinds};
use super::reply::{Replies, Reply, Status};
use super::session::Session;

/// How many pieces of unread text a message quotes.
const MOST_QUOTED: usize = 20;

/// A record, and where it is from.
pub(crate) struct Job<'a> {
    pub(crate) record: Record,
    /// The file's name, or what to call it.
    pub(crate) source: &'a str,
    /// How many records came before it, in all the sources.
    pub(crate) number: usize,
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
    pub(crate) fn unreadable(&self, error: &TextError, text: impl Into<String>) -> Reply {
        Reply::new(Status::Invalid, text.into()).saying(format_args!("{}: {error}", self.source))
    }

    /// Whether the puzzle may not be the one that was meant.
    pub(crate) fn is_in_doubt(&self) -> bool {
        self.record.is_kind_assumed() || !self.record.unread().is_empty()
    }

    /// A command that does not solve the puzzle cannot tell whether other text matters, and so always quotes it.
    pub(crate) fn has_only_a_title_unread(&self) -> bool {
        self.record.unread().iter().all(|text| Some(text.text()) == self.record.title())
    }

    /// Why the puzzle may not be the one that was meant.
    pub(crate) fn doubt(&self, puzzle: &AnyPuzzle) -> Option<String> {
        let assumed =
            || format!("the grid names no kind, and was read as a {}: --puzzle chooses another", puzzle.kind());
        let reasons = self.record.is_kind_assumed().then(assumed).into_iter().chain(not_read(self.record.unread()));
        self.is_in_doubt().then(|| self.about(Vec::from_iter(reasons).join("; ")))
    }
}

/// Quotes some unread text, if there is any.
pub(crate) fn not_read(unread: &[Unread]) -> Option<String> {
    let mut quoted: Vec<_> = unread.iter().take(MOST_QUOTED).map(Unread::to_string).collect();
    quoted.extend((unread.len() > MOST_QUOTED).then(|| format!("{} more", unread.len() - MOST_QUOTED)));
    (!unread.is_empty()).then(|| format!("this text was not read, and may state a rule: {}", quoted.join("; ")))
}

/// A job whose record has been read.
pub(crate) type Posed<'a> = (&'a Job<'a>, AnyPuzzle);

/// Works through the input on `threads` threads, and prints the replies in order. `answer` gets neighbouring puzzles
/// together, and `unreadable` each bad record. A reply that is not unique gets its record's doubts.
pub(crate) fn answer_all<S>(
    input: &Input,
    threads: usize,
    session: &Session,
    start: impl Fn() -> S + Sync,
    unreadable: impl Fn(&Job<'_>, &TextError) -> Reply + Sync,
    answer: impl Fn(&mut S, &[Posed<'_>], Replies<'_>) -> ControlFlow<()> + Sync,
) {
    let standard_input = [OsString::from("-")];
    let arguments = if input.files.is_empty() { &standard_input[..] } else { &input.files };
    let sources: Vec<_> = arguments.iter().map(|argument| Source::new(argument, input)).collect();
    if sources.iter().any(|source| matches!(source.place, Place::StandardInput)) && io::stdin().is_terminal() {
        session.print(vec![Reply::note("type or paste puzzles, with an empty line after a grid; Ctrl-D ends")]);
    } else {
        session.show_progress(sources.iter().map(Source::size).sum());
    }
    let answer = |state: &mut S, posed: &[Posed<'_>], replies: Replies<'_>| {
        let mut asked = posed.iter();
        answer(state, posed, &mut |reply| {
            let asked = asked.next().filter(|_| reply.status != Some(Status::Unique) && !reply.is_sure);
            replies(Reply { doubt: asked.and_then(|(job, puzzle)| job.doubt(puzzle)), ..reply })
        })
    };
    let jobs = Jobs { input, session, waiting: sources.iter(), current: None, count: 0 };
    session.run(&Batch::new().threads(threads), jobs, start, |state, jobs, replies| {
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

fn reader<R: Read>(bytes: R, input: &Input) -> Reader<R> {
    let reader = Reader::with_encoding(bytes, input.encoding.unwrap_or_default()).kinds(kinds().clone());
    input.boxes.into_iter().fold(input.puzzle.into_iter().fold(reader, Reader::kind), Reader::boxes)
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
    /// An argument that names no file is pasted if it has a puzzle, good or bad. Otherwise it is a mistyped name.
    fn new(argument: &'a OsStr, input: &Input) -> Self {
        let path = Path::new(argument);
        let (name, place) = match argument.to_str() {
            Some("-") => ("standard input".into(), Place::StandardInput),
            Some(text) if !path.exists() && reader(text.as_bytes(), input).next().is_some() => {
                ("argument".into(), Place::Pasted(text))
            }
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

/// Every record of every source, with a ready reply wherever there is something to say about a source.
struct Jobs<'a> {
    input: &'a Input,
    session: &'a Session,
    waiting: std::slice::Iter<'a, Source<'a>>,
    current: Option<Opened<'a>>,
    /// The records handed out so far.
    count: usize,
}

struct Opened<'a> {
    name: &'a str,
    reader: Reader<Box<dyn Read + Send + 'a>>,
    /// The line of the latest record.
    last_line: Option<u64>,
    /// A record that waits for a word about the one before.
    next: Option<Record>,
}

impl Opened<'_> {
    /// A puzzle of one line is answered before the text below it is seen. That is quoted afterwards, if it matters.
    fn afterword(&self, unread: &[Unread]) -> Option<Reply> {
        Some(Reply::afterword(format!("{}: line {}: {}", self.name, self.last_line?, not_read(unread)?)))
    }

    fn last_word(&self) -> Option<Reply> {
        let first = self.reader.unread().first().map_or(String::new(), |text| format!(", only text such as {text}"));
        match self.last_line {
            Some(_) => self.afterword(self.reader.unread()),
            None => Some(Reply::error(format_args!("{}: no puzzle found{first}", self.name))),
        }
    }
}

impl<'a> Iterator for Jobs<'a> {
    type Item = Result<Job<'a>, Reply>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Some(opened) = &mut self.current else {
                let source = self.waiting.next()?;
                let bytes: Box<dyn Read + Send> = match source.open() {
                    Ok(bytes) => Box::new(self.session.metered(bytes)),
                    Err(error) => return Some(Err(Reply::error(format_args!("{}: {error}", source.name)))),
                };
                self.current =
                    Some(Opened { name: &source.name, reader: reader(bytes, self.input), last_line: None, next: None });
                continue;
            };
            let has_waited = opened.next.is_some();
            let Some(record) = opened.next.take().or_else(|| opened.reader.next()) else {
                match self.current.take()?.last_word() {
                    Some(reply) => return Some(Err(reply)),
                    None => continue,
                }
            };
            let above = &record.unread()[..record.unread().partition_point(|text| text.line() < record.line())];
            let touches_last = above.first().is_some_and(|text| Some(text.line() - 1) == opened.last_line);
            if touches_last
                && !has_waited
                && let Some(reply) = opened.afterword(above)
            {
                opened.next = Some(record);
                return Some(Err(reply));
            }
            opened.last_line = Some(record.line());
            let number = self.count;
            self.count += 1;
            let is_alone = number == 0 && opened.reader.size_hint().0 + self.waiting.len() == 0;
            return Some(Ok(Job { record, source: opened.name, number, is_alone }));
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.current.as_ref().map_or((0, None), |opened| opened.reader.size_hint())
    }
}
