//! A stream of bytes as an iterator of records.

use std::fmt;
use std::io::Read;

use super::decode::Decoder;
use super::split::Splitter;
use super::{Kind, Record};
use crate::sudoku::Shape;

/// Cuts a file or a stream into [`Record`]s, one for each puzzle, good or bad.
///
/// The encoding and the form are recognised from the content. The input needs no buffering, and
/// the reader waits for it only when it holds no finished record.
///
/// ```
/// use dwindle::formats::{Kind, Reader};
///
/// let file = "Monday\n1.|..\n..|2.\n.3|..\n..|.4\n\nTuesday\n1.|..\n..|2\n.3|..\n..|.4\n";
/// let records: Vec<_> = Reader::new(file.as_bytes()).collect();
/// assert_eq!(records[0].title(), Some("Monday"));
/// assert_eq!(records[0].puzzle()?.kind(), Kind::Sudoku);
/// assert_eq!(records[1].puzzle().unwrap_err().line(), 9);
/// # Ok::<(), dwindle::formats::ReadError>(())
/// ```
pub struct Reader<R> {
    /// Absent once the input has ended.
    decoder: Option<Decoder<R>>,
    splitter: Splitter,
}

impl<R: Read> Reader<R> {
    /// A reader that recognises each puzzle's kind.
    pub fn new(input: R) -> Self {
        Self { decoder: Some(Decoder::new(input)), splitter: Splitter::default() }
    }

    /// Reads every puzzle as one of this kind. Some forms do not tell their own.
    #[must_use]
    pub fn kind(mut self, kind: Kind) -> Self {
        self.splitter.context.records.wanted.kind = Some(kind);
        self
    }

    /// Gives these boxes to every sudoku whose form does not state its own.
    #[must_use]
    pub fn boxes(mut self, shape: Shape) -> Self {
        self.splitter.context.records.wanted.boxes = Some(shape);
        self
    }

    /// The first few lines, so far, on which something was passed over that a person may have meant as a puzzle:
    /// a title in the middle of a one-a-line list, a puzzle after `#12` or after another, a link with a long
    /// query, a title that mentions a rule.
    pub fn skipped_lines(&self) -> &[u64] {
        &self.splitter.context.records.skipped
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        while self.splitter.context.records.ready() == 0 {
            let decoder = self.decoder.as_mut()?;
            match decoder.read(|line| self.splitter.push(line)) {
                Ok(true) if decoder.has_paused() => self.splitter.pause(),
                Ok(true) => {}
                end => {
                    self.splitter.finish(end.err());
                    self.decoder = None;
                }
            }
        }
        self.splitter.context.records.queue.pop_front()
    }

    /// The lower bound is the number of records that can be had without waiting for input.
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.splitter.context.records.ready(), None)
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
