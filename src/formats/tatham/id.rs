//! Finding a game ID in a line, and reading its parameters.

use super::codec::take_digits;
use crate::formats::{Line, ReadError};
use crate::grid::{MAX_LATIN_SIDE, MAX_SIDE};

/// An ID whose parameters have been read.
#[derive(Debug)]
pub(crate) struct Id<'a> {
    pub(crate) line: Line<'a>,
    /// The game whose web page the ID was a link to.
    pub(crate) linked_game: Option<String>,
    pub(crate) first: usize,
    /// The `B` of `AxB`.
    pub(crate) second: Option<usize>,
    /// The letters that are not options of the generator, in lower case.
    flags: String,
    pub(crate) description: String,
}

/// Whether the text is meant as a game ID, bare or in a link.
pub(crate) fn is_id(text: &str) -> bool {
    split(text).is_some()
}

/// The game that a link names, the parameters, and the rest from the `:` or `#` on.
fn split(text: &str) -> Option<(Option<String>, String, String)> {
    let text = text.trim().trim_matches(['"', '\'', '`', '<', '>']);
    let link = text.split_once(".html#").and_then(|(page, id)| Some((page.rsplit('/').next()?, id)));
    let text = link.map_or(text, |(_, id)| id);
    // Most lines that get here are sudokus, by the million.
    if !text.starts_with(|symbol: char| symbol.is_ascii_digit())
        || !text.bytes().take(24).any(|byte| b":#%".contains(&byte))
    {
        return None;
    }
    let text = unescape(text).replace('×', "x");
    let (parameters, rest) = text.split_at(text.find([':', '#'])?);
    let is_size = parameters.bytes().take_while(u8::is_ascii_digit).count() < 12;
    let are_parameters = is_size && parameters.chars().all(|symbol| symbol.is_ascii_alphanumeric());
    // Neither `1:` in a numbered title nor `12:30` is an ID, and SumoCue's strings have more colons.
    let is_title = text.chars().all(|symbol| symbol.is_ascii_digit() || ":#".contains(symbol));
    let is_id = are_parameters && !is_title && !rest[1..].contains(':');
    is_id.then(|| (link.map(|(game, _)| game.to_ascii_lowercase()), parameters.to_ascii_lowercase(), rest.to_owned()))
}

/// Undoes the escapes that a browser adds to a link.
fn unescape(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
            Some(byte) => plain.extend([char::from(byte)].into_iter().chain(piece[2..].chars())),
            None => plain.extend(["%", piece]),
        }
    }
    plain
}

impl<'a> Id<'a> {
    pub(crate) fn parse(line: Line<'a>) -> Result<Self, ReadError> {
        let (linked_game, parameters, rest) = split(line.text).ok_or_else(|| line.malformed("expected a game ID"))?;
        let Some(description) = rest.strip_prefix(':') else {
            return Err(line.malformed(
                "this is a random seed, which only its own program can turn into a puzzle: copy the game ID",
            ));
        };
        let side = |digits: &str| {
            let side = digits.parse().unwrap_or(usize::MAX);
            line.within_limit("rows or columns", MAX_SIDE, side)?;
            if side == 0 { Err(line.malformed("a grid's size cannot be 0")) } else { Ok(side) }
        };
        let mut options = parameters.as_str();
        let first = side(take_digits(&mut options))?;
        let mut second = None;
        if let Some(rest) = options.strip_prefix('x') {
            options = rest;
            // As in Solo, `3x` is 3x3 and has no diagonals.
            second = Some(match take_digits(&mut options) {
                "" => first,
                digits => side(digits)?,
            });
        }
        Ok(Self {
            line,
            linked_game,
            first,
            second,
            flags: flags(options),
            description: without_spaces(line, description)?,
        })
    }

    pub(crate) fn has_flag(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    /// Refuses a flag that the game does not have: it might be a rule.
    pub(crate) fn allow_flags(&self, known: &str) -> Result<(), ReadError> {
        let unknown = self.flags.chars().find(|&flag| !known.contains(flag));
        unknown.map_or(Ok(()), |flag| Err(self.line.malformed(format_args!("this game has no option {flag:?}"))))
    }

    /// The size of a game that is a Latin square.
    pub(crate) fn latin_size(&self, flags: &str) -> Result<usize, ReadError> {
        self.allow_flags(flags)?;
        if self.second.is_some() {
            return Err(self.line.malformed("this game's size is one number"));
        }
        self.line.within_limit("rows", MAX_LATIN_SIDE, self.first)?;
        Ok(self.first)
    }

    /// So many fields between slashes, and what follows a comma if there is one.
    pub(crate) fn fields_and_givens(&self, count: usize) -> Result<(Vec<&str>, Option<&str>), ReadError> {
        let mut parts = self.description.splitn(2, ',');
        let fields: Vec<_> = parts.next().unwrap_or_default().split('/').collect();
        self.line.expect_count("clues between slashes", count, fields.len())?;
        Ok((fields, parts.next()))
    }

    /// The rows and columns of a game that is a rectangle. Its ID has the width first.
    pub(crate) fn rectangle(&self, flags: &str) -> Result<(usize, usize), ReadError> {
        self.allow_flags(flags)?;
        Ok((self.second.unwrap_or(self.first), self.first))
    }
}

/// Leaves out a difficulty (`d` and one more character) and a symmetry (`r2`, `m4`, `md2`).
fn flags(options: &str) -> String {
    let mut flags = String::new();
    let mut letters = options.chars();
    while let Some(letter) = letters.next() {
        match letter {
            'd' => _ = letters.next(),
            'm' | 'r' | '0'..='9' => {}
            _ => flags.push(letter),
        }
    }
    flags
}

fn without_spaces(line: Line<'_>, description: &str) -> Result<String, ReadError> {
    let mut joined = String::new();
    for word in description.split_whitespace() {
        let is_digit = |symbol: char| symbol.is_ascii_digit();
        if joined.ends_with(is_digit) && word.starts_with(is_digit) {
            return Err(line.malformed("the ID has a space between two digits"));
        }
        joined.push_str(word);
    }
    Ok(joined)
}
