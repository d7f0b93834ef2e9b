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
    /// Absent once it has ended or failed.
    input: Option<DecodeReaderBytes<R, Vec<u8>>>,
    buffer: Vec<u8>,
    /// Where the next line starts.
    start: usize,
    /// Where the last whole line ends.
    end: usize,
    /// Where the bytes read so far end.
    filled: usize,
    is_after_carriage_return: bool,
    number: u64,
    cleaned: String,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R, encoding: Encoding) -> Self {
        let mut builder = DecodeReaderBytesBuilder::new();
        let input =
            builder.encoding(Some(encoding.0)).bom_override(true).build_with_buffer(input, vec![0; BLOCK_BYTES]);
        let input = Some(input.expect("the buffer is large enough"));
        Self {
            input,
            buffer: vec![0; BLOCK_BYTES],
            start: 0,
            end: 0,
            filled: 0,
            is_after_carriage_return: false,
            number: 0,
            cleaned: String::new(),
        }
    }

    /// Whether the next line can be had without waiting for input.
    pub(super) fn has_line(&self) -> bool {
        self.start < self.end
    }

    #[inline]
    pub(super) fn next(&mut self) -> Option<Result<Line<'_>, TextError>> {
        while !self.has_line() {
            if let Err(error) = self.read_block()? {
                self.input = None;
                return Some(Err(TextError::new(self.number + 1, error)));
            }
        }
        let (start, rest) = (self.start, &self.buffer[self.start..self.end]);
        let plain = printable_prefix(rest);
        let length = plain + rest[plain..].iter().position(is_line_end)?;
        self.start += length + if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        self.number += 1;
        let (bytes, place) = (&self.buffer[start..start + length], Line { number: self.number, text: "" });
        if let Err(error) = place.within_limit("bytes in a line", limits::LINE_BYTES, length) {
            return Some(Err(error));
        }
        if let (true, Ok(text)) = (plain == length, str::from_utf8(bytes)) {
            return Some(Ok(Line { text, ..place }));
        }
        let text = String::from_utf8_lossy(bytes);
        if text.trim_end_matches('\0').contains('\0') {
            (self.input, self.end) = (None, 0);
            let cause =
                "this file is not UTF-8 text: save it as plain text or CSV, or name its encoding with --encoding";
            return Some(Err(place.error(cause)));
        }
        self.cleaned = clean(&text);
        Some(Ok(Line { text: &self.cleaned, ..place }))
    }

    /// Waits for input once. `None` if it has ended.
    fn read_block(&mut self) -> Option<io::Result<()>> {
        let input = self.input.as_mut()?;
        // One byte past the limit is kept, to show that it was passed.
        let kept = (self.filled - self.start).min(limits::LINE_BYTES + 1);
        self.buffer.copy_within(self.start..self.start + kept, 0);
        self.buffer.resize(self.buffer.len().max(kept + BLOCK_BYTES / 2), 0);
        (self.start, self.end, self.filled) = (0, 0, kept);
        match input.read(&mut self.buffer[kept..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Some(Ok(())),
            Err(error) => return Some(Err(error)),
            Ok(0) => {
                (self.input, self.buffer[kept]) = (None, b'\n');
                self.filled += usize::from(kept > 0);
            }
            Ok(length) => {
                self.start = usize::from(self.is_after_carriage_return && self.buffer[0] == b'\n');
                self.filled += length;
            }
        }
        self.is_after_carriage_return = self.buffer[..self.filled].ends_with(b"\r");
        self.end = self.buffer[kept..self.filled].iter().rposition(is_line_end).map_or(0, |last| kept + last + 1);
        Some(Ok(()))
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// How many bytes at the start are printable ASCII, and so need no cleaning.
fn printable_prefix(bytes: &[u8]) -> usize {
    let is_printable = |byte: &u8| (b' '..=b'~').contains(byte);
    // With no early exit inside a chunk, the compiler tests all of it at once.
    let chunks = bytes.as_chunks::<16>().0.iter();
    let whole = 16 * chunks.take_while(|chunk| chunk.iter().fold(true, |all, byte| all & is_printable(byte))).count();
    whole + bytes[whole..].iter().take_while(|byte| is_printable(byte)).count()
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
