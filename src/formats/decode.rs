//! From bytes, however they were saved, to clean numbered lines.

use std::borrow::Cow;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::steers_terminal;
use super::line::Line;
use super::utf16::Marked;
use super::{Cause, ReadError, limits};

const BLOCK_BYTES: usize = 64 << 10;

/// The first bytes of files that people mistake for text, and what to call them.
const BINARY_FILES: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "a workbook or a zip archive"),
    (b"\xd0\xcf\x11\xe0", "a workbook or a Word document"),
    (b"\x1f\x8b", "compressed"),
    (b"%PDF", "a PDF"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"{\\rtf", "rich text"),
];

/// Reads a block at a time, and hands on the lines that each block completes.
pub(super) struct Decoder<R> {
    input: DecodeReaderBytes<Marked<Watched<R>>, Vec<u8>>,
    is_drained: Arc<AtomicBool>,
    block: Vec<u8>,
    lines: Lines,
}

/// Notes whether an input gave less than it was asked for, which is all that tells a pause from the end of a block.
struct Watched<R>(R, Arc<AtomicBool>);

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, block: &mut [u8]) -> io::Result<usize> {
        self.0.read(block).inspect(|&length| self.1.store(length < block.len(), Relaxed))
    }
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(input: R) -> Self {
        let is_drained = Arc::default();
        let input = Marked::new(Watched(input, Arc::clone(&is_drained)));
        let input = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { input, is_drained, block: vec![0; BLOCK_BYTES], lines: Lines::default() }
    }

    /// Waits for input once, and calls `take` for each line. Returns whether more may follow.
    pub(super) fn read(&mut self, mut take: impl FnMut(Line<'_>)) -> Result<bool, ReadError> {
        let number = self.lines.finished + 1;
        let block = match self.input.read(&mut self.block) {
            Ok(length) => &self.block[..length],
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            Err(error) => return Err(ReadError::new(number, Cause::Io(error.to_string()))),
        };
        let starts_with = |magic: &[u8]| self.lines.partial.iter().chain(block).take(magic.len()).eq(magic);
        if number == 1
            && let Some((_, what)) = BINARY_FILES.iter().find(|(magic, _)| starts_with(magic))
        {
            let cause = format!("this file is {what}: save it as plain text or CSV");
            return Err(ReadError::new(1, Cause::Malformed(cause)));
        }
        let lacks_line_end = block.is_empty() && !self.lines.partial.is_empty();
        self.lines.split(if lacks_line_end { b"\n" } else { block }, &mut take);
        Ok(!block.is_empty())
    }

    /// Whether the input has nothing more for now, and stops at the end of a line.
    pub(super) fn has_paused(&self) -> bool {
        self.is_drained.load(Relaxed) && self.lines.partial.is_empty()
    }
}

/// Cuts blocks at LF, CR or CRLF.
#[derive(Default)]
struct Lines {
    /// The start of a line that the next block continues. One byte past the limit is kept, to show it was passed.
    partial: Vec<u8>,
    after_carriage_return: bool,
    finished: u64,
}

impl Lines {
    fn split(&mut self, mut block: &[u8], take: &mut impl FnMut(Line<'_>)) {
        while !block.is_empty() {
            // UTF-32 comes out of the transcoder with a NUL after each character, and so between CR and LF.
            if block[0] == 0 || std::mem::take(&mut self.after_carriage_return) && block[0] == b'\n' {
                block = &block[1..];
                continue;
            }
            let printable = printable_prefix(block);
            let Some(more) = block[printable..].iter().position(|byte| matches!(byte, b'\n' | b'\r')) else {
                return self.keep(block);
            };
            let (bytes, rest) = block.split_at(printable + more);
            self.finished += 1;
            let number = self.finished;
            match str::from_utf8(bytes) {
                Ok(text) if more == 0 && self.partial.is_empty() => take(Line { number, text }),
                _ => {
                    self.keep(bytes);
                    let text = match self.partial.len() {
                        length @ ..=limits::LINE_BYTES => clean(&self.partial[..length]),
                        length => "?".repeat(length),
                    };
                    take(Line { number, text: &text });
                    self.partial.clear();
                }
            }
            self.after_carriage_return = rest[0] == b'\r';
            block = &rest[1..];
        }
    }

    fn keep(&mut self, bytes: &[u8]) {
        let room = limits::LINE_BYTES + 1 - self.partial.len();
        self.partial.extend_from_slice(&bytes[..bytes.len().min(room)]);
    }
}

/// How many bytes at the start are printable ASCII, and so need no cleaning.
fn printable_prefix(bytes: &[u8]) -> usize {
    let is_printable = |byte: &u8| (b' '..=b'~').contains(byte);
    // With no early exit inside a chunk, the compiler tests all of it at once.
    let chunks = bytes.as_chunks::<16>().0.iter();
    let whole = 16 * chunks.take_while(|chunk| chunk.iter().fold(true, |all, byte| all & is_printable(byte))).count();
    whole + bytes[whole..].iter().take_while(|byte| is_printable(byte)).count()
}

/// Decodes a line, and undoes what word processors, web pages and terminals do to text.
fn clean(bytes: &[u8]) -> String {
    // Windows-1252 is Latin-1 with more punctuation.
    let decoded = str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from);
    // Among straight quotes, as in JSON or CSV, any other kind is text.
    let has_quotes = decoded.contains('"');
    let mut symbols = decoded.chars().peekable();
    let mut text = String::with_capacity(bytes.len());
    while let Some(symbol) = symbols.next() {
        match symbol {
            '\t' => text.push('\t'),
            // A colour code, up to its letter.
            '\x1b' if symbols.peek() == Some(&'[') => _ = symbols.find(char::is_ascii_alphabetic),
            // NUL, the DOS end of file, a soft hyphen, marks of no width, a byte-order mark.
            '\0' | '\x1a' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '…' => text.push_str("..."),
            '‐'..='―' | '−' => text.push('-'),
            '‘' | '’' => text.push('\''),
            '“' | '”' | '＂' | '＼' if has_quotes => text.push(symbol),
            '“' | '”' => text.push('"'),
            // The full-width twins of ASCII.
            '！'..='～' => text.push(char::from((u32::from(symbol) - 0xfee0) as u8)),
            _ if symbol.is_whitespace() => text.push(' '),
            _ if steers_terminal(symbol) => text.push(char::REPLACEMENT_CHARACTER),
            _ => text.push(symbol),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands out one byte at a time, so that every boundary falls between two blocks.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, block: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut block[..1])
        }
    }

    fn lines(input: impl Read) -> Result<Vec<String>, ReadError> {
        let (mut decoder, mut lines) = (Decoder::new(input), Vec::new());
        while decoder.read(|line| lines.push(format!("{} {}", line.number, line.text)))? {}
        Ok(lines)
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        let text = "Caf\u{e9} \u{201c}1\u{201d}\r\n1\u{a0}2\u{2026}\r\r\n3\t4\n5";
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let marked = format!("\u{feff}{text}");
        let saved: [Vec<u8>; 7] = [
            text.into(),
            marked.as_str().into(),
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            b"Caf\xe9 \x931\x94\r\n1\xa02\x85\r\r\n3\t4\n5".into(),
        ];
        for bytes in saved {
            let expected = ["1 Caf\u{e9} \"1\"", "2 1 2...", "3 ", "4 3\t4", "5 5"];
            assert_eq!(lines(&bytes[..]).unwrap(), expected);
            assert_eq!(lines(Trickle(&bytes)).unwrap(), expected);
        }
    }

    #[test]
    fn utf16_needs_no_mark() {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = "Caf\u{e9}\r\n\r\n1 2\r\n".encode_utf16().flat_map(order).collect();
            assert_eq!(lines(&bytes[..]).unwrap(), ["1 Caf\u{e9}", "2 ", "3 1 2"]);
            assert_eq!(lines(Trickle(&bytes)).unwrap(), ["1 Caf\u{e9}", "2 ", "3 1 2"]);
        }
    }

    #[test]
    fn utf16_needs_no_mark_whatever_it_starts_with() {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = "数独\r\n\r\n1 2 │ 3 4\r\n".encode_utf16().flat_map(order).collect();
            assert_eq!(lines(&bytes[..]).unwrap(), ["1 数独", "2 ", "3 1 2 │ 3 4"]);
        }
    }

    #[test]
    fn no_control_character_survives() {
        assert_eq!(clean("\x1b[1;34m5\x1b[0m\x1b]\x07\u{202e}３".as_bytes()), "5\u{fffd}]\u{fffd}\u{fffd}3");
    }

    #[test]
    fn a_workbook_is_named() {
        assert!(lines(&b"PK\x03\x04\n"[..]).unwrap_err().to_string().contains("workbook"));
    }
}
