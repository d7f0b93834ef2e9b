//! XML: OpenSudoku's collections, and nonograms. A collection may be of any length, so it is parsed as it comes.

mod opensudoku;
mod webpbn;

use quick_xml::events::{BytesStart, Event};

use super::context::Context;
use super::form::{Form, Gathering, Rivals, Taken};
use crate::formats::harmless::{self, Doubt};
use crate::formats::keys;
use crate::formats::line::{Line, OwnedLine, start_of};
use crate::formats::records::Records;

pub(super) const FORM: Form = Form {
    recognise: |line, _| {
        let starts = ["<?xml", "<!--", "<!DOCTYPE", "<opensudoku", "<game ", "<puzzle"];
        starts.iter().any(|start| line.trim_start().starts_with(start)).then_some(line)
    },
    start: |line, _, context| {
        context.end_list();
        Some(Box::new(Document { first_line: line.number, count_before: context.records.count, ..Document::default() }))
    },
    interrupts: true,
};

/// The longest tag, comment or text.
const TAG_BYTES: usize = 64 << 10;
/// What is still open is parsed again with each line that may close it, so there is a limit to those too.
const FALSE_ENDS: usize = 64;

#[derive(Default)]
struct Document {
    first_line: u64,
    last_line: u64,
    count_before: u64,
    /// The start of a tag that has not ended yet, and its line.
    unread: String,
    unread_line: u64,
    false_ends: usize,
    depth: usize,
    is_over: bool,
    /// The text since the last tag.
    text: String,
    is_in_game: bool,
    nonogram: Option<webpbn::Puzzle>,
    /// What may be a rule of the nonogram under way, or else of every puzzle in the document.
    doubt: Option<Doubt>,
}

impl Gathering for Document {
    fn push(&mut self, line: Line<'_>, _: Rivals, context: &mut Context) -> Taken {
        self.last_line = line.number;
        // A tag that was cut short would swallow the games after it.
        let is_cut_short = self.unread.starts_with("<game") && line.text.trim_start().starts_with('<');
        if is_cut_short || self.unread.len() > TAG_BYTES || self.false_ends > FALSE_ENDS {
            context.records.fail(self.place().malformed("this tag does not end"));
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
            self.read_tags(&mut context.records);
            let is_still_open = !self.unread.is_empty() && self.unread_line == open_since;
            self.false_ends = if is_still_open { self.false_ends + 1 } else { 0 };
        }
        if self.is_over && self.unread.is_empty() { Taken::Last } else { Taken::Yes }
    }

    fn finish(self: Box<Self>, Context { records, .. }: &mut Context) -> Vec<OwnedLine> {
        if self.depth > 0 || !self.unread.is_empty() {
            let last = Line { number: self.unread_line.min(self.last_line), text: "" };
            records.fail(last.malformed("the XML stops before its end"));
        } else if records.count == self.count_before {
            let first = Line { number: self.first_line, text: "" };
            records.fail(first.malformed("this XML has neither a <game data=\"...\"/> nor a nonogram's <puzzle>"));
        }
        Vec::new()
    }

    fn is_verbatim(&self) -> bool {
        true
    }
}

impl Document {
    fn place(&self) -> Line<'static> {
        Line { number: self.unread_line, text: "" }
    }

    fn read_tags(&mut self, records: &mut Records) {
        let text = std::mem::take(&mut self.unread);
        let mut tags = quick_xml::Reader::from_str(&text);
        let config = tags.config_mut();
        (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
        config.expand_empty_elements = true;
        let mut start = 0;
        loop {
            match tags.read_event() {
                Ok(Event::Eof) => return,
                Ok(Event::Start(tag)) => self.open(&tag, records),
                Ok(Event::End(tag)) => self.close(&tag.local_name().as_ref().to_ascii_lowercase(), records),
                Ok(Event::Text(text)) if self.text.len() < TAG_BYTES => self.text.push_str(&text),
                Ok(Event::CData(text)) if self.text.len() < TAG_BYTES => self.text.push_str(&text),
                Ok(_) => {}
                Err(_) => return self.unread = text.get(start..).unwrap_or_default().to_owned(),
            }
            let end = tags.buffer_position() as usize;
            self.unread_line += text.get(start..end).map_or(0, |event| event.matches('\n').count()) as u64;
            start = end;
        }
    }

    fn open(&mut self, tag: &BytesStart<'_>, records: &mut Records) {
        let (line, name) = (self.place(), tag.local_name().as_ref().to_ascii_lowercase());
        (self.depth, self.is_over) = (self.depth + 1, false);
        self.text.clear();
        let attributes = tag.attributes().map(|attribute| {
            let attribute = attribute.ok()?;
            let value = quick_xml::escape::unescape(&attribute.value).map_or(attribute.value.to_string(), String::from);
            Some((attribute.key.local_name().as_ref().to_ascii_lowercase(), value))
        });
        let attributes: Option<Vec<_>> = attributes.collect();
        let is_bad = attributes.is_none();
        let attributes = attributes.unwrap_or_default();
        if name == "game" {
            self.is_in_game = true;
            match attributes.iter().find(|(key, _)| key == "data") {
                Some((_, text)) => records.add(line.number, opensudoku::game(Line { text: text.trim(), ..line })),
                None => records.fail(line.malformed("this game has no data, or a bad attribute")),
            }
            records.doubt_last(self.doubt.clone());
        } else if name == "puzzle" {
            self.nonogram = Some(webpbn::Puzzle::new(line.number));
        } else if is_bad && self.nonogram.is_some() || keys::is_rule(&name) {
            self.cast(harmless::unknown_key(line, &name), records);
        }
        if let Some(nonogram) = &mut self.nonogram {
            nonogram.open(line, &name, &attributes);
        }
        for (key, value) in attributes.iter().filter(|(key, _)| key != "data") {
            if let Some(doubt) = harmless::of_entry(line, key, value) {
                self.cast(doubt, records);
            }
        }
    }

    fn close(&mut self, name: &str, records: &mut Records) {
        let text = std::mem::take(&mut self.text);
        let text = Line { text: text.trim(), ..self.place() };
        self.depth = self.depth.saturating_sub(1);
        self.is_over = self.depth == 0;
        if let Some(doubt) = harmless::of_entry(text, name, text.text).filter(|_| name != "image") {
            self.cast(doubt, records);
        }
        match (name, &mut self.nonogram) {
            ("game", _) => self.is_in_game = false,
            ("title", Some(_)) => records.title = Some(start_of(&text.text.replace('\n', " "), 200).into()),
            (_, Some(nonogram)) => nonogram.close(text, name),
            _ => {}
        }
        if let Some(nonogram) = self.nonogram.take_if(|_| name == "puzzle") {
            records.add(nonogram.line, nonogram.finish());
            records.doubt_last(self.doubt.take());
        }
    }

    /// A doubt inside a puzzle is that puzzle's. Any other falls on all that have not been answered yet.
    fn cast(&mut self, doubt: Doubt, records: &mut Records) {
        if self.is_in_game {
            records.doubt_last(Some(doubt));
        } else if self.doubt.is_none() {
            if self.nonogram.is_none() {
                records.doubt_since(self.count_before, &doubt);
            }
            self.doubt = Some(doubt);
        }
    }
}
