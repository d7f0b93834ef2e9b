//! Files, standard input and pasted puzzles, as one stream of records.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use crate::formats::{AnyPuzzle, Reader, Record, Unread};
use crate::grid::{Grid, Picture, printable};

use super::args::{Input, kinds};
use super::reply::Reply;
use super::session::Session;

/// How many pieces of unread text a message quotes.
const MOST_QUOTED: usize = 20;

/// A record, and where it is from.
pub(crate) struct Job<'a> {
    pub(crate) record: Record,
    /// The file's name, or what to call it. A thin reference keeps a job small enough to be moved without a call.
    pub(crate) source: &'a String,
    /// How many records came before it, in all the sources.
    pub(crate) number: usize,
    /// Whether this is the first record, and no other is in sight. Its search may then have every thread.
    pub(crate) is_alone: bool,
    /// Whether the text above it touches the record before, which does not list that text.
    has_footer_of_last: bool,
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

    /// Whether the puzzle may not be the one that was meant.
    pub(crate) fn is_in_doubt(&self) -> bool {
        self.record.is_kind_assumed() || !self.record.unread().is_empty()
    }

    /// Whether nothing was left unread, but for a title.
    pub(crate) fn has_only_a_title_unread(&self) -> bool {
        self.record.unread().iter().all(|text| Some(text.text()) == self.record.title())
    }

    /// Why it is in doubt.
    pub(crate) fn doubt(&self, puzzle: &AnyPuzzle) -> String {
        let assumed =
            || format!("the grid names no kind, and was read as a {}: --puzzle chooses another", puzzle.kind());
        let reasons = self.record.is_kind_assumed().then(assumed).into_iter().chain(not_read(self.record.unread()));
        self.about(Vec::from_iter(reasons).join("; "))
    }

    /// The doubt that the text above this record casts on the one before.
    pub(crate) fn afterword(&self) -> Option<Box<str>> {
        let unread = self.has_footer_of_last.then(|| self.record.unread())?;
        let above = &unread[..unread.partition_point(|text| text.line() < self.record.line())];
        afterword(self.source, above.first()?.line() - 1, above)
    }
}

/// A puzzle of one line is answered before the text below it is seen. That is quoted afterwards, if it matters.
fn afterword(source: &str, line: u64, below: &[Unread]) -> Option<Box<str>> {
    Some(format!("{source}: line {line}: {}", not_read(below)?).into())
}

/// Quotes some unread text, if there is any.
pub(crate) fn not_read(unread: &[Unread]) -> Option<String> {
    let mut quoted: Vec<_> = unread.iter().take(MOST_QUOTED).map(Unread::to_string).collect();
    if unread.len() > MOST_QUOTED {
        quoted.push(format!("{} more", unread.len() - MOST_QUOTED));
    }
    (!unread.is_empty()).then(|| format!("this text was not read, and may state a rule: {}", quoted.join("; ")))
}

/// The sources that the arguments name. It asks for a progress bar, or for puzzles if they are to be typed.
pub(crate) fn sources<'a>(input: &'a Input, session: &Session) -> Vec<Source<'a>> {
    let mut sources = Vec::from_iter(input.files.iter().map(|argument| Source::new(argument, input)));
    if sources.is_empty() {
        sources.push(Source::new("-".as_ref(), input));
    }
    if sources.iter().any(|source| matches!(source.place, Place::StandardInput)) && io::stdin().is_terminal() {
        session.print(vec![Reply::note("type or paste puzzles, with an empty line after a grid; Ctrl-D ends")]);
    } else {
        session.show_progress(sources.iter().map(Source::size).sum());
    }
    sources
}

fn reader<R: Read>(bytes: R, input: &Input) -> Reader<R> {
    let mut reader = Reader::with_encoding(bytes, input.encoding.unwrap_or_default()).kinds(kinds().clone());
    if let Some(kind) = input.puzzle {
        reader = reader.kind(kind);
    }
    if let Some(shape) = input.boxes {
        reader = reader.boxes(shape);
    }
    reader
}

pub(crate) struct Source<'a> {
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
pub(crate) struct Jobs<'a> {
    input: &'a Input,
    session: &'a Session,
    waiting: std::slice::Iter<'a, Source<'a>>,
    current: Option<Opened<'a>>,
    /// The records handed out so far.
    count: usize,
}

struct Opened<'a> {
    name: &'a String,
    reader: Reader<Box<dyn Read + Send + 'a>>,
    /// The line of the latest record, and whether that lists any text below it.
    latest: Option<(u64, bool)>,
}

impl<'a> Jobs<'a> {
    pub(crate) fn new(sources: &'a [Source<'a>], input: &'a Input, session: &'a Session) -> Self {
        Self { input, session, waiting: sources.iter(), current: None, count: 0 }
    }
}

impl Opened<'_> {
    fn last_word(&self) -> Option<Reply> {
        let unread = self.reader.unread();
        let first = unread.first().map_or(String::new(), |text| format!(", only text such as {text}"));
        match self.latest {
            Some((line, _)) => afterword(self.name, line, unread).map(Reply::afterword),
            None => Some(Reply::error(format_args!("{}: no puzzle found{first}", self.name))),
        }
    }
}

impl<'a> Iterator for Jobs<'a> {
    type Item = Result<Job<'a>, Reply>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.session.is_interrupted() {
            let Some(opened) = &mut self.current else {
                let source = self.waiting.next()?;
                let bytes: Box<dyn Read + Send> = match source.open() {
                    Ok(bytes) => Box::new(self.session.metered(bytes)),
                    Err(error) => return Some(Err(Reply::error(format_args!("{}: {error}", source.name)))),
                };
                self.current = Some(Opened { name: &source.name, reader: reader(bytes, self.input), latest: None });
                continue;
            };
            match opened.reader.next() {
                // Ctrl-C also ends the program that feeds this one, perhaps in mid-line.
                _ if self.session.is_interrupted() => {}
                Some(record) => {
                    let (line, unread) = (record.line(), record.unread());
                    let before = opened.latest.replace((line, unread.last().is_some_and(|text| text.line() > line)));
                    let has_footer_of_last =
                        unread.first().is_some_and(|text| before == Some((text.line() - 1, false)));
                    let is_alone = self.count == 0 && opened.reader.size_hint().0 + self.waiting.len() == 0;
                    self.count += 1;
                    return Some(Ok(Job {
                        record,
                        source: opened.name,
                        number: self.count - 1,
                        is_alone,
                        has_footer_of_last,
                    }));
                }
                None if let Some(reply) = self.current.take()?.last_word() => return Some(Err(reply)),
                None => {}
            }
        }
        None
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.current.as_ref().map_or((0, None), |opened| opened.reader.size_hint())
    }
}
