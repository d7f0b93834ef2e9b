//! Splits a file into items, and spells each as the `flatzinc` crate needs it.
//!
//! The crate parses one item at a time. It is strict about spaces, reads `true_cost` as `true`,
//! misreads `0x10`, and recurses into nested annotations, not all of which it knows. So here
//! comments and unused annotations go, sequences of them are flattened, and spacing is made regular.

use std::io::{self, BufReader, Bytes, Read, Write};

use crate::flatzinc::{Cause, Error};

/// No annotation that we use has brackets deeper than this.
const DEEPEST: usize = 3;

/// The annotations that mean something to us, outside the `solve` item.
const USED: [&[u8]; 8] = [
    b"output_var",
    b"output_array",
    b"var_is_introduced",
    b"domain",
    b"bounds",
    b"domain_propagation",
    b"bounds_propagation",
    b"value_propagation",
];

pub(super) struct Items<R> {
    input: Bytes<BufReader<R>>,
    /// The line that reading has reached.
    line: usize,
    /// The latest item as it was written, less its comments, and the line on which it starts.
    written: Vec<u8>,
    start: usize,
    spelt: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Code,
    Comment,
    String,
    Escape,
}

impl<R: Read> Items<R> {
    pub(super) fn new(input: R) -> Self {
        let input = BufReader::with_capacity(1 << 16, input).bytes();
        Self { input, line: 1, written: Vec::new(), start: 1, spelt: Vec::new() }
    }

    /// The next item that is not a predicate declaration, and its line.
    pub(super) fn next(&mut self) -> Result<Option<(usize, &str)>, Error> {
        loop {
            let is_finished = self.read_to_semicolon()?;
            match Tokens(&self.written).next() {
                None => return Ok(None),
                Some(_) if !is_finished => return Err(self.blame(Cause::Unfinished)),
                Some(b"predicate") => {}
                Some(first) => {
                    self.spelt.clear();
                    let spelt = respell(Tokens(&self.written), first == b"solve", &mut self.spelt);
                    let text = spelt.and_then(|()| str::from_utf8(&self.spelt).ok());
                    return text.map(|text| Some((self.start, text))).ok_or_else(|| self.blame(Cause::Syntax));
                }
            }
        }
    }

    /// An error in the latest item.
    pub(super) fn blame(&self, cause: Cause) -> Error {
        cause.at(self.start, &String::from_utf8_lossy(&self.written))
    }

    /// Tells whether there was a semicolon before the end.
    fn read_to_semicolon(&mut self) -> io::Result<bool> {
        self.written.clear();
        let mut within = Within::Code;
        for byte in &mut self.input {
            let byte = byte?;
            self.line += usize::from(byte == b'\n');
            within = match (within, byte) {
                (Within::Code, b'%') => Within::Comment,
                (Within::Code, b'"') | (Within::Escape, _) => Within::String,
                (Within::Comment, b'\n') | (Within::String, b'"') => Within::Code,
                (Within::String, b'\\') => Within::Escape,
                _ => within,
            };
            if within == Within::Comment || self.written.is_empty() && byte.is_ascii_whitespace() {
                continue;
            } else if self.written.is_empty() {
                self.start = self.line;
            }
            self.written.push(byte);
            if self.line == 1 && self.written == "\u{feff}".as_bytes() {
                self.written.clear();
            } else if within == Within::Code && byte == b';' {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Words, numbers, strings, `::`, and single marks.
#[derive(Clone)]
struct Tokens<'a>(&'a [u8]);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let text = self.0.trim_ascii_start();
        let length = match text {
            [] => return None,
            [b':', b':', ..] => 2,
            [b'"', ..] => {
                let mut end = 1;
                while text.get(end).is_some_and(|&byte| byte != b'"') {
                    end += if text[end] == b'\\' { 2 } else { 1 };
                }
                text.len().min(end + 1)
            }
            _ => text.iter().take_while(|&&byte| is_word(byte)).count().max(1),
        };
        let token;
        (token, self.0) = text.split_at(length);
        Some(token)
    }
}

impl Tokens<'_> {
    /// Passes the next token if it is this one.
    fn pass(&mut self, expected: &[u8]) -> bool {
        let mut rest = self.clone();
        let found = rest.next() == Some(expected);
        if found {
            *self = rest;
        }
        found
    }

    /// Passes the bracketed arguments that come next, if any do.
    fn skip_arguments(&mut self) -> Option<()> {
        let mut depth = usize::from(self.pass(b"("));
        while depth > 0 {
            match self.next()? {
                b"(" => depth += 1,
                b")" => depth -= 1,
                _ => {}
            }
        }
        Some(())
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Fails on what is certainly a syntax error.
fn respell(mut tokens: Tokens<'_>, is_solve: bool, text: &mut Vec<u8>) -> Option<()> {
    let (mut depth, mut open_sequences) = (0_usize, 0_usize);
    // Whether the outermost sequence is a `seq_search`, in which a warm start waits for its turn.
    let mut is_in_order = false;
    while let Some(token) = tokens.next() {
        let in_sequence = depth == 0 && open_sequences > 0;
        if in_sequence && token == b"]" {
            tokens.pass(b")").then_some(())?;
            open_sequences -= 1;
        } else if in_sequence && token == b"," {
        } else if in_sequence || depth == 0 && token == b"::" {
            let name = if in_sequence { token } else { tokens.next()? };
            if is_solve && matches!(name, b"seq_search" | b"warm_start_array") {
                (tokens.pass(b"(") && tokens.pass(b"[")).then_some(())?;
                is_in_order = if in_sequence { is_in_order } else { name == b"seq_search" };
                open_sequences += 1;
                continue;
            } else if in_sequence && is_in_order && name == b"warm_start" {
                spell(b"::warm_start_in_turn", text);
            } else if is_solve && is_word(name[0]) || USED.contains(&name) {
                spell(b"::", text);
                spell(name, text);
            }
            let steers_search =
                matches!(name, b"int_search" | b"bool_search" | b"warm_start" | b"relax_and_reconstruct")
                    || name.starts_with(b"restart_");
            if !(is_solve && steers_search || name == b"output_array") {
                tokens.skip_arguments()?;
            } else if tokens.pass(b"(") {
                spell(b"(", text);
                depth = 1;
            }
        } else {
            match token {
                b"(" | b"[" | b"{" => depth = Some(depth + 1).filter(|&depth| depth <= DEEPEST)?,
                b")" | b"]" | b"}" => depth = depth.checked_sub(1)?,
                _ => {}
            }
            spell(token, text);
            // An annotation inside a search, such as `lds(2)`, is known by its name alone.
            if is_solve && depth > 0 && is_word(token[0]) {
                tokens.skip_arguments()?;
            }
        }
    }
    Some(())
}

fn spell(token: &[u8], text: &mut Vec<u8>) {
    if is_word(token[0]) && text.last().is_some_and(|&last| is_word(last)) || token == b"of" {
        text.push(b' ');
    }
    if let Some(number) = non_decimal(token) {
        return write!(text, "{number}").expect("a vector takes any write");
    } else if let [b't', b'r', b'u', b'e', _, ..] | [b'f', b'a', b'l', b's', b'e', _, ..] | [b'_', ..] = token {
        text.push(b'_');
    }
    text.extend_from_slice(token);
    if let b"var" | b"array" | b"solve" | b"minimize" | b"maximize" | b"of" = token {
        text.push(b' ');
    }
}

fn non_decimal(token: &[u8]) -> Option<i128> {
    let (radix, digits) = match token {
        [b'0', b'x', digits @ ..] => (16, digits),
        [b'0', b'o', digits @ ..] => (8, digits),
        _ => return None,
    };
    i128::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()
}

/// A name as the file has it, without the `_` that `spell` may have put before it.
pub(super) fn as_written(name: &str) -> &str {
    name.strip_prefix('_').unwrap_or(name)
}
