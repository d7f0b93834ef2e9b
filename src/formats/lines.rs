//! From bytes to clean numbered lines.

use std::io::{self, Read};
use std::str::FromStr;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Line, limits};
use crate::grid::TextError;
use crate::grid::printable;

const BLOCK_BYTES: usize = 64 << 10;

/// How an input's bytes stand for text, unless it starts with a byte-order mark. The default is UTF-8.
///
/// It is parsed from any name that a web browser knows, such as `latin1`, `utf-16le` or `shift_jis`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        encoding.map(Self).ok_or("expected the name of an encoding, such as latin1 or utf-16le")
    }
}

/// Reads a block at a time, and cuts it at LF, CR or CRLF.
pub(super) struct Lines<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    block: Vec<u8>,
    /// The start of a line whose end has not come.
    pending: String,
    is_after_carriage_return: bool,
    count: u64,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R, encoding: Encoding) -> Self {
        let mut builder = DecodeReaderBytesBuilder::new();
        let input =
            builder.encoding(Some(encoding.0)).bom_override(true).build_with_buffer(input, vec![0; BLOCK_BYTES]);
        let input = input.expect("the buffer is large enough");
        Self { input, block: vec![0; BLOCK_BYTES], pending: String::new(), is_after_carriage_return: false, count: 0 }
    }

    /// Waits for input once, and hands over the lines that are then whole. Returns whether the input goes on.
    pub(super) fn read_block(&mut self, take: &mut dyn FnMut(Line<'_>)) -> Result<bool, TextError> {
        let length = match self.input.read(&mut self.block) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            length => length.map_err(|error| TextError::new(self.count + 1, error))?,
        };
        let mut block = str::from_utf8(&self.block[..length]).expect("the decoder writes whole characters");
        if std::mem::replace(&mut self.is_after_carriage_return, block.ends_with('\r')) {
            block = block.strip_prefix('\n').unwrap_or(block);
        }
        let (whole, rest) = block.split_at(block.rfind(['\n', '\r']).map_or(0, |last| last + 1));
        if !whole.is_empty() || length == 0 {
            self.pending.extend([whole, if whole.ends_with('\r') { "\n" } else { "" }]);
            cut(&self.pending, &mut self.count, take)?;
            self.pending.clear();
        }
        // Enough of a line is kept to show that it passes the limit.
        if self.pending.len() <= limits::LINE_BYTES {
            self.pending += rest;
        }
        Ok(length > 0)
    }
}

/// Hands over the lines of some text, and counts them.
fn cut(text: &str, count: &mut u64, take: &mut dyn FnMut(Line<'_>)) -> Result<(), TextError> {
    for text in text.lines() {
        // With no early exit, the compiler tests many bytes at once.
        if text.bytes().fold(true, |is_clean, byte| is_clean & matches!(byte, b' '..=b'~' | b'\t')) {
            *count += 1;
            take(Line { number: *count, text });
            continue;
        }
        for text in text.split('\r') {
            *count += 1;
            if text.trim_end_matches('\0').contains('\0') {
                let advice = "save it as plain text or CSV, or name its encoding with --encoding";
                return Err(TextError::new(*count, format_args!("this file is not UTF-8 text: {advice}")));
            }
            // Cleaning must not hide that a line has been cut short.
            let cleaned = if text.len() > limits::LINE_BYTES { text.into() } else { clean(text) };
            take(Line { number: *count, text: &cleaned });
        }
    }
    Ok(())
}

/// Undoes what word processors, web pages and terminals do to text.
fn clean(line: &str) -> String {
    // Among straight quotes, as in JSON or CSV, any other kind is text.
    let has_quotes = line.contains('"');
    let mut symbols = line.chars().peekable();
    let mut text = String::with_capacity(line.len());
    while let Some(symbol) = symbols.next() {
        match symbol {
            '\t' => text.push('\t'),
            // A colour code, up to its letter.
            '\x1b' if symbols.peek() == Some(&'[') => _ = symbols.find(char::is_ascii_alphabetic),
            // Padding, the DOS end of file, a soft hyphen, marks of no width, a byte-order mark.
            '\0' | '\x1a' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '…' => text.push_str("..."),
            '‐'..='―' | '−' => text.push('-'),
            '‘' | '’' => text.push('\''),
            '“' | '”' | '＂' | '＼' if has_quotes => text.push(symbol),
            '“' | '”' => text.push('"'),
            // The full-width twins of ASCII.
            '！'..='～' => text.push(char::from((u32::from(symbol) - 0xfee0) as u8)),
            _ if symbol.is_whitespace() => text.push(' '),
            _ => text.push(symbol),
        }
    }
    printable(&text)
}

/// A line without the `> ` of a quotation, and without the tags of a block of code at either end.
#[inline]
pub(super) fn without_markup(mut text: &str) -> &str {
    const MOST_LAYERS: usize = 16;
    for _ in 0..MOST_LAYERS {
        if !text.starts_with(['>', '[', '<']) && !text.ends_with(['>', ']']) {
            break;
        }
        let tags = ["[code]", "[/code]", "<pre>", "</pre>", "<code>", "</code>"];
        match without_quote(text).or_else(|| tags.iter().find_map(|tag| without_tag(text, tag))) {
            Some(inside) => text = inside,
            None => break,
        }
    }
    text
}

/// A killer may start with `>` too, but never has a space after it.
fn without_quote(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches('>');
    (rest.len() < text.len()).then(|| rest.strip_prefix(' ').or(rest.is_empty().then_some(rest)))?
}

fn without_tag<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    let (start, after) = text.split_at_checked(tag.len()).unwrap_or_default();
    let (before, end) = text.split_at_checked(text.len().checked_sub(tag.len())?).unwrap_or_default();
    start.eq_ignore_ascii_case(tag).then_some(after).or(end.eq_ignore_ascii_case(tag).then_some(before))
}
