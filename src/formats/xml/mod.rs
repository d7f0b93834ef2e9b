//! XML: OpenSudoku's collections, and nonograms. A collection may be of any length, so it is parsed as it comes.
//!
//! Each puzzle is gathered as an [`Element`]. Its reader takes out what it knows, and the rest goes with the record.

mod element;
mod opensudoku;
mod webpbn;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use self::element::Element;
use super::record::named;
use super::records::{Records, Syntax};
use super::{Line, limits, value};
use crate::grid::TextError;

/// Up to this size, a tag that has not ended is tried again at each line. Beyond, only when it has doubled.
const SMALL: usize = 16 << 10;

pub(super) fn opens(text: &str) -> bool {
    ["<?xml", "<!--", "<!DOCTYPE", "<opensudoku", "<game ", "<puzzle"].iter().any(|start| text.starts_with(start))
}

#[derive(Default)]
pub(super) struct Xml {
    /// The input that has not been parsed, the line that it starts on, and its length after the last try.
    pending: String,
    line: u64,
    tried: usize,
    open: Vec<Element>,
    /// The text since the last tag.
    text: String,
    /// The bytes of the puzzle under way, or else of the text.
    bytes: usize,
    /// What was not read outside any puzzle goes with all that follow.
    outside: Vec<Element>,
    /// How much of that some record has.
    attached: usize,
}

impl Syntax for Xml {
    fn push(&mut self, line: Line<'_>, records: &mut Records) {
        if self.pending.is_empty() {
            self.line = line.number;
        }
        self.pending.extend([line.text, "\n"]);
        if (self.pending.len() < SMALL || self.pending.len() > 2 * self.tried)
            && let Err(error) = self.parse(records)
        {
            records.give_up(error);
        }
    }

    fn finish(&mut self, records: &mut Records) {
        if !records.has_given_up
            && let Err(error) = self.parse(records).and_then(|()| self.end(records))
        {
            records.give_up(error);
        }
    }

    fn keeps_markup(&self) -> bool {
        true
    }
}

impl Xml {
    /// Reads the tags that are whole.
    fn parse(&mut self, records: &mut Records) -> Result<(), TextError> {
        let pending = std::mem::take(&mut self.pending);
        let mut events = quick_xml::Reader::from_str(&pending);
        let config = events.config_mut();
        (config.allow_dangling_amp, config.expand_empty_elements) = (true, true);
        // An element may have been opened on an earlier line, which only this reader knows.
        (config.check_end_names, config.allow_unmatched_ends) = (false, true);
        let mut parsed = 0;
        loop {
            let place = Line { number: self.line, text: "" };
            place.within_limit("bytes in a puzzle", limits::RECORD_BYTES, self.bytes.max(self.tried))?;
            match events.read_event() {
                Ok(Event::Eof) | Err(quick_xml::Error::Syntax(_)) => break,
                Ok(Event::Start(tag)) => self.open(place, &tag)?,
                Ok(Event::End(tag)) => self.close(place, tag.local_name().as_ref(), records)?,
                Ok(Event::Text(text)) => self.text += &text,
                Ok(Event::CData(text)) => self.text += &text,
                Ok(Event::GeneralRef(name)) => self.text += &unescaped(&format!("&{};", &*name)),
                Ok(_) => {}
                Err(error) => return Err(place.error(format_args!("bad XML: {error}"))),
            }
            let read = &pending[parsed..events.buffer_position() as usize];
            self.line += read.matches('\n').count() as u64;
            self.bytes = if self.is_in_puzzle() { self.bytes + read.len() } else { self.text.len() };
            parsed += read.len();
        }
        self.pending = pending[parsed..].into();
        self.tried = pending.len() - parsed;
        Ok(())
    }

    fn is_in_puzzle(&self) -> bool {
        self.open.iter().any(Element::is_puzzle)
    }

    /// Files an element that has ended.
    fn add(&mut self, element: Element) {
        let is_in_puzzle = self.is_in_puzzle();
        match self.open.last_mut().filter(|_| is_in_puzzle) {
            Some(_) if element.name.is_empty() && element.text.is_empty() => {}
            Some(parent) => parent.children.push(element),
            None => element.leave(&mut self.outside),
        }
    }

    fn open(&mut self, place: Line<'_>, tag: &BytesStart<'_>) -> Result<(), TextError> {
        let before = std::mem::take(&mut self.text);
        self.add(Element::new(place.number, "", &before));
        let element = Element::new(place.number, tag.local_name().as_ref(), "");
        if element.is_puzzle() && self.is_in_puzzle() {
            return Err(place.error("this puzzle is inside another"));
        }
        self.open.push(element);
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|error| place.error(format_args!("bad XML: {error}")))?;
            let name = ["@", attribute.key.local_name().as_ref()].concat();
            self.add(Element::new(place.number, &name, &unescaped(&attribute.value)));
        }
        place.within_limit("levels of nesting", limits::NESTING, self.open.len())
    }

    fn close(&mut self, place: Line<'_>, name: &str, records: &mut Records) -> Result<(), TextError> {
        let Some(mut element) = self.open.pop().filter(|element| element.name.eq_ignore_ascii_case(name)) else {
            return Err(place.error(format_args!("bad XML: </{name:.40}> does not close the last tag that is open")));
        };
        element.text = std::mem::take(&mut self.text).trim().into();
        let mut record = match &*element.name {
            "game" => opensudoku::game(&mut element, &records.settings),
            "puzzle" => records.settings.admit(Line { number: element.line, ..place }, webpbn::read(&mut element)),
            _ => {
                self.add(element);
                return Ok(());
            }
        };
        self.attached = self.outside.len();
        element.leave(&mut self.outside);
        for text in &self.outside {
            value::attach(&mut record, &text.name, text.place(), &records.settings);
        }
        self.outside.truncate(self.attached);
        records.add(record);
        Ok(())
    }

    fn end(&mut self, records: &mut Records) -> Result<(), TextError> {
        let place = Line { number: self.line - u64::from(self.pending.is_empty()), text: "" };
        if !self.pending.is_empty() {
            return Err(place.error("the XML stops before its end, or has a malformed tag here"));
        } else if !self.open.is_empty() {
            return Err(place.error("the XML stops before its end"));
        }
        self.text.lines().for_each(|text| Element::new(place.number, "", text).leave(&mut self.outside));
        for element in &self.outside[self.attached..] {
            value::leave_after(Line { text: &named(&element.name, &element.text), ..element.place() }, records);
        }
        let cause = "this XML has neither a <game data=\"...\"/> nor a nonogram's <puzzle>";
        if records.has_any { Ok(()) } else { Err(place.error(cause)) }
    }
}

/// An entity that is not known stays as it is written.
fn unescaped(text: &str) -> String {
    unescape(text).map_or_else(|_| text.into(), String::from)
}
