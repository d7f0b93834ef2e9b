//! A nonogram's `<puzzle>`, as webpbn and pbnsolve write it.

use crate::formats::{AnyPuzzle, Line};
use crate::grid::{MAX_SIDE, TextError};
use crate::puzzles::Nonogram;

/// The tags that a puzzle reads, with their attributes and text. The last two hold its answer.
pub(super) const TAGS: [&str; 7] = ["puzzle", "clues", "line", "count", "color", "solution", "image"];

/// One puzzle, as far as its tags have come.
#[derive(Default)]
pub(super) struct Puzzle {
    pub(super) line: u64,
    /// The runs of the rows, and of the columns.
    clues: [Option<Vec<Vec<usize>>>; 2],
    /// Which of those is being read.
    axis: Option<usize>,
    colours: usize,
    ink: String,
    error: Option<TextError>,
}

impl Puzzle {
    pub(super) fn new(line: u64) -> Self {
        Self { line, ink: "black".into(), ..Self::default() }
    }

    pub(super) fn open(&mut self, line: Line<'_>, tag: &str, attributes: &[(String, String)]) {
        let attribute = |name: &str| attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str());
        let outcome = match (tag, attribute("type")) {
            _ if self.error.is_some() => return,
            ("puzzle", None | Some("grid")) => {
                self.ink = attribute("defaultcolor").unwrap_or("black").into();
                Ok(())
            }
            ("clues", Some(axis @ ("rows" | "columns"))) => {
                let axis = *self.axis.insert(usize::from(axis == "columns"));
                self.clues[axis].replace(Vec::new()).map_or(Ok(()), |_| Err(line.error("these clues are given twice")))
            }
            ("puzzle" | "clues", other) => Err(line.unknown(other.unwrap_or(tag))),
            ("color", _) => {
                self.colours += 1;
                if self.colours > 2 { Err(line.unknown("color")) } else { Ok(()) }
            }
            // With only two colours declared, any that a run names is the ink.
            ("count", _) if self.colours != 2 && attribute("color").is_some_and(|colour| colour != self.ink) => {
                Err(line.unknown("color"))
            }
            ("line", _) => self.lines(line).and_then(|lines| {
                lines.push(Vec::new());
                line.within_limit("rows or columns", MAX_SIDE, lines.len())
            }),
            ("count", _) => Ok(()),
            _ if self.axis.is_some() => Err(line.unknown(tag)),
            _ => Ok(()),
        };
        self.error = outcome.err();
    }

    /// Takes the end of a tag, and the text before it.
    pub(super) fn close(&mut self, text: Line<'_>, tag: &str) {
        let outcome = match tag {
            _ if self.error.is_some() => return,
            "count" => self.count(text),
            "line" | "clues" if !text.text.is_empty() => Err(text.error("a run is not inside <count>")),
            _ => Ok(()),
        };
        self.axis = self.axis.filter(|_| tag != "clues");
        self.error = outcome.err();
    }

    fn lines(&mut self, line: Line<'_>) -> Result<&mut Vec<Vec<usize>>, TextError> {
        self.axis.and_then(|axis| self.clues[axis].as_mut()).ok_or_else(|| line.error("this tag is outside <clues>"))
    }

    fn count(&mut self, text: Line<'_>) -> Result<(), TextError> {
        let run: usize = text.text.parse().map_err(|_| text.error("expected a number in <count>"))?;
        let runs = self.lines(text)?.last_mut().ok_or_else(|| text.error("this count is outside <line>"))?;
        if run > 0 {
            runs.push(run);
        }
        text.within_limit("runs in a line", MAX_SIDE, runs.len())
    }

    pub(super) fn finish(self) -> Result<AnyPuzzle, TextError> {
        let line = Line { number: self.line, text: "" };
        match (self.error, self.clues) {
            (Some(error), _) => Err(error),
            (None, [Some(rows), Some(columns)]) => {
                Nonogram::new(rows, columns).map(AnyPuzzle::new).map_err(|error| line.error(error))
            }
            _ => Err(line.error("this puzzle needs <clues type=\"rows\"> and <clues type=\"columns\">")),
        }
    }
}
