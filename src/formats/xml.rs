//! OpenSudoku collections: XML with one `<game data="..."/>` a puzzle.

use quick_xml::events::{BytesStart, Event};

use super::line::Line;
use super::record::{Body, Records};
use super::{Cause, ReadError};

/// The longest tag or comment.
const TAG_BYTES: usize = 64 << 10;
/// What is still open is parsed again with each line that may close it, so there is a limit to those too.
const FALSE_ENDS: usize = 64;

/// An XML document, read as far as its lines have come.
pub(super) struct Xml {
    first_line: u64,
    /// The start of a tag that has not ended yet, and its line.
    unread: String,
    unread_line: u64,
    false_ends: usize,
    depth: usize,
    has_games: bool,
    is_over: bool,
}

impl Xml {
    pub(super) fn starts(text: &str) -> bool {
        ["<?xml", "<!--", "<!DOCTYPE", "<opensudoku", "<game "].iter().any(|start| text.starts_with(start))
    }

    pub(super) fn new(line: u64) -> Self {
        Self {
            first_line: line,
            unread: String::new(),
            unread_line: line,
            false_ends: 0,
            depth: 0,
            has_games: false,
            is_over: false,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_over
    }

    /// Takes the next line, and makes records of the games that it completes.
    pub(super) fn push(&mut self, line: Line<'_>, records: &mut Records) -> bool {
        // A tag that was cut short would swallow the games after it.
        let is_cut_short = self.unread.starts_with("<game") && line.text.trim_start().starts_with('<');
        if is_cut_short || self.unread.len() > TAG_BYTES || self.false_ends > FALSE_ENDS {
            records.fail(ReadError::new(self.unread_line, Cause::Malformed("this tag does not end".into())));
            self.unread.clear();
        }
        let may_end = match self.unread.as_str() {
            "" => {
                (self.unread_line, self.false_ends) = (line.number, 0);
                true
            }
            open if open.starts_with("<!--") => line.text.contains("-->"),
            open if open.starts_with("<![CDATA[") => line.text.contains("]]>"),
            _ => line.text.contains('>'),
        };
        self.unread.extend([line.text, "\n"]);
        if may_end {
            let open_since = self.unread_line;
            self.read_tags(records);
            let is_still_open = !self.unread.is_empty() && self.unread_line == open_since;
            self.false_ends = if is_still_open { self.false_ends + 1 } else { 0 };
        }
        true
    }

    fn read_tags(&mut self, records: &mut Records) {
        let text = std::mem::take(&mut self.unread);
        let mut tags = quick_xml::Reader::from_str(&text);
        let config = tags.config_mut();
        (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
        let mut start = 0;
        loop {
            match tags.read_event() {
                Ok(Event::Eof) => return,
                Ok(Event::Start(tag)) => {
                    self.depth += 1;
                    self.game(&tag, records);
                }
                Ok(Event::Empty(tag)) => self.game(&tag, records),
                Ok(Event::End(_)) => {
                    self.depth = self.depth.saturating_sub(1);
                    self.is_over = self.depth == 0;
                }
                Ok(_) => {}
                Err(_) => return self.unread = text.get(start..).unwrap_or_default().to_owned(),
            }
            let end = tags.buffer_position() as usize;
            self.unread_line += text.get(start..end).map_or(0, |event| event.matches('\n').count()) as u64;
            start = end;
        }
    }

    fn game(&mut self, tag: &BytesStart<'_>, records: &mut Records) {
        if !tag.local_name().as_ref().eq_ignore_ascii_case("game") {
            return;
        }
        self.has_games = true;
        match tag.try_get_attribute("data") {
            Ok(Some(data)) => records.add(self.unread_line, Body::SudokuLine(data.value.split_whitespace().collect())),
            _ => records.fail(ReadError::new(self.unread_line, Cause::Malformed("this game has no data".into()))),
        }
    }

    pub(super) fn finish(self, records: &mut Records) {
        let (line, message) = match self {
            _ if self.depth > 0 || !self.unread.is_empty() => (self.unread_line, "the XML stops before its end"),
            Self { has_games: false, .. } => (self.first_line, "this XML has no <game data=\"...\"/>"),
            _ => return,
        };
        records.fail(ReadError::new(line, Cause::Malformed(message.into())));
    }
}
