//! XML: OpenSudoku's collections, and nonograms. A collection may be of any length, so it is parsed as it comes.

mod opensudoku;
mod webpbn;

use std::io::{self, BufRead, Read};

use quick_xml::events::{BytesStart, Event};

use super::lines::Lines;
use super::records::Records;
use super::{Line, Record, limits, value};

pub(super) fn opens(text: &str) -> bool {
    ["<?xml", "<!--", "<!DOCTYPE", "<opensudoku", "<game ", "<puzzle"].iter().any(|start| text.starts_with(start))
}

pub(super) struct Xml<R> {
    tags: quick_xml::Reader<Feed<R>>,
    buffer: Vec<u8>,
    document: Document,
}

impl<R: Read> Xml<R> {
    pub(super) fn new(first: Line<'_>, lines: Lines<R>) -> Self {
        let feed = Feed { lines, number: first.number, text: format!("{}\n", first.text), position: 0, unparsed: 0 };
        let mut tags = quick_xml::Reader::from_reader(feed);
        (tags.config_mut().allow_dangling_amp, tags.config_mut().expand_empty_elements) = (true, true);
        Self { tags, buffer: Vec::new(), document: Document::default() }
    }

    /// Whether another tag is likely to come without waiting for input.
    pub(super) fn has_input(&self) -> bool {
        let feed = self.tags.get_ref();
        feed.lines.has_line() && !self.document.open.is_empty() || feed.text[feed.position..].contains('<')
    }

    /// Reads one tag or piece of text. Returns whether the input goes on.
    pub(super) fn step(&mut self, records: &mut Records) -> bool {
        self.buffer.clear();
        self.tags.get_mut().unparsed = 0;
        let event = self.tags.read_event_into(&mut self.buffer);
        let (place, document) = (Line { number: self.tags.get_ref().number, text: "" }, &mut self.document);
        let mut outcome = Ok(());
        match event {
            Ok(Event::Start(tag)) => outcome = document.open(place, &tag, records),
            Ok(Event::End(_)) => document.close(place, records),
            Ok(Event::Text(text)) => document.add_text(&text),
            Ok(Event::CData(text)) => document.add_text(&text),
            Ok(Event::GeneralRef(name)) => {
                let reference = format!("&{};", &*name);
                document.add_text(&quick_xml::escape::unescape(&reference).unwrap_or(reference.as_str().into()));
            }
            Ok(Event::Eof) if document.open.is_empty() => {
                document.finish(place, records);
                return false;
            }
            Ok(Event::Eof) => outcome = Err("the XML stops before its end".into()),
            Ok(_) => {}
            Err(error) => outcome = Err(format!("bad XML: {error}")),
        }
        outcome.map_err(|cause| records.fail(place.error(cause))).is_ok()
    }
}

#[derive(Default)]
struct Document {
    /// The names of the elements that are open.
    open: Vec<String>,
    /// The text since the last tag.
    text: String,
    game: Option<Record>,
    nonogram: Option<webpbn::Puzzle>,
    /// The line, name and value of each element and attribute that was not read. Those outside any puzzle go with all
    /// that follow.
    unread: Vec<(u64, String, String)>,
    /// How many of them are outside the puzzle under way, and how many of those some record has.
    outside: usize,
    attached: usize,
}

impl Document {
    fn add_text(&mut self, text: &str) {
        if self.text.len() < limits::LINE_BYTES {
            self.text += text;
        }
    }

    fn leave(&mut self, place: Line<'_>, name: &str, value: &str) {
        if !value.trim().is_empty() && self.unread.len() < limits::UNREAD && !value::names_solution(name) {
            self.unread.push((place.number, name.into(), value.trim().into()));
        }
    }

    fn open(&mut self, place: Line<'_>, tag: &BytesStart<'_>, records: &Records) -> Result<(), String> {
        let (name, text) = (tag.local_name().as_ref().to_ascii_lowercase(), std::mem::take(&mut self.text));
        self.leave(place, "", &text);
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|error| format!("bad XML: {error}"))?;
            let value = quick_xml::escape::unescape(&attribute.value).map_or(attribute.value.to_string(), String::from);
            attributes.push((attribute.key.local_name().as_ref().to_ascii_lowercase(), value));
        }
        if name == "game" || name == "puzzle" {
            if self.game.is_some() || self.nonogram.is_some() {
                return Err("this puzzle is inside another".into());
            }
            self.outside = self.unread.len();
        }
        if name == "game" {
            let data = attributes.iter().position(|(key, _)| key == "data").map(|place| attributes.remove(place).1);
            let read = |data: String| opensudoku::game(Line { text: data.trim(), ..place }, &records.settings);
            self.game = Some(data.map_or_else(|| Record::failed(place.error("this game has no data")), read));
        } else if name == "puzzle" {
            self.nonogram = Some(webpbn::Puzzle::new(place.number));
        }
        if let Some(nonogram) = &mut self.nonogram {
            nonogram.open(place, &name, &attributes);
        }
        let is_read =
            |key: &str| webpbn::TAGS.contains(&&*name) && (name != "puzzle" || ["type", "defaultcolor"].contains(&key));
        for (key, value) in attributes.iter().filter(|(key, _)| !is_read(key)) {
            self.leave(place, key, value);
        }
        self.open.push(name);
        place.within_limit("levels of nesting", limits::NESTING, self.open.len()).map_err(|error| error.cause().into())
    }

    fn close(&mut self, place: Line<'_>, records: &mut Records) {
        let (name, text) = (self.open.pop().unwrap_or_default(), std::mem::take(&mut self.text));
        match &mut self.nonogram {
            Some(nonogram) if name != "puzzle" && webpbn::TAGS.contains(&&*name) => {
                nonogram.close(Line { text: text.trim(), ..place }, &name)
            }
            _ => self.leave(place, &name, &text),
        }
        let nonogram = self.nonogram.take_if(|_| name == "puzzle");
        let nonogram =
            nonogram.map(|puzzle| records.settings.admit(Line { number: puzzle.line, ..place }, puzzle.finish()));
        if let Some(mut record) = nonogram.or(self.game.take_if(|_| name == "game")) {
            for (number, name, text) in &self.unread {
                value::attach(&mut record, name, Line { number: *number, text }, &records.settings);
            }
            self.unread.truncate(self.outside);
            self.attached = self.outside;
            records.add(record);
        }
    }

    fn finish(&mut self, place: Line<'_>, records: &mut Records) {
        let text = std::mem::take(&mut self.text);
        text.lines().for_each(|text| self.leave(place, "", text));
        for (number, name, text) in self.unread.drain(self.attached..) {
            let text = if name.is_empty() { text } else { format!("{name}: {text}") };
            value::leave_after(Line { number, text: &text }, records);
        }
        if !records.has_any {
            records.fail(place.error("this XML has neither a <game data=\"...\"/> nor a nonogram's <puzzle>"));
        }
    }
}

/// Hands the library one clean line at a time.
struct Feed<R> {
    lines: Lines<R>,
    number: u64,
    text: String,
    position: usize,
    /// The bytes that have been handed over since the last event.
    unparsed: usize,
}

impl<R: Read> BufRead for Feed<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.position == self.text.len()
            && let Some(line) = self.lines.next()
        {
            let fits = |line: Line<'_>| line.within_limit("bytes in a tag", limits::RECORD_BYTES, self.unparsed);
            let line =
                line.and_then(|line| fits(line).map(|()| line)).map_err(|error| io::Error::other(error.cause()))?;
            (self.number, self.text, self.position) = (line.number, format!("{}\n", line.text), 0);
            self.unparsed += self.text.len();
        }
        Ok(&self.text.as_bytes()[self.position..])
    }

    fn consume(&mut self, count: usize) {
        self.position += count;
    }
}

impl<R: Read> Read for Feed<R> {
    fn read(&mut self, block: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(block).inspect(|&count| self.consume(count))
    }
}
