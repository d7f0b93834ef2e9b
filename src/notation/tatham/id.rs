//! Reading the parameters of a game ID.

use super::codec::{expect_count, take_digits};
use crate::grid::read::latin_side;
use crate::grid::{PuzzleError, check_size};

/// A game ID whose parameters have been read: `4`, `3x3k` or `6x8u`, say.
#[derive(Clone, Debug)]
pub struct GameId {
    first: usize,
    second: Option<usize>,
    /// The letters that are not options of the generator, in lower case.
    flags: String,
    description: String,
}

impl GameId {
    /// Reads the parameters, and sets the description aside.
    pub fn parse(text: &str) -> Result<Self, PuzzleError> {
        let seed = "this is a random seed, which only its own program can turn into a puzzle: copy the game ID";
        let (parameters, description) = text.split_once(':').ok_or_else(|| PuzzleError::other(seed))?;
        let parameters = parameters.to_ascii_lowercase();
        let mut options = parameters.as_str();
        let side = |digits: &str| digits.parse().unwrap_or(usize::MAX);
        let first = side(take_digits(&mut options));
        let mut second = None;
        if let Some(rest) = options.strip_prefix('x') {
            options = rest;
            // As in Solo, `3x` is 3x3 and has no diagonals.
            second = Some(match take_digits(&mut options) {
                "" => first,
                digits => side(digits),
            });
        }
        check_size(second.unwrap_or(first), first)?;
        Ok(Self { first, second, flags: flags(options), description: without_spaces(description)? })
    }

    /// What a kind answers to an ID that is not punctuated as its own are. An ID does not name its game, so this lets
    /// the reader report a damaged one as what it was meant to be.
    pub fn of_another_game() -> PuzzleError {
        PuzzleError::other("this is not a game ID of a kind that can be read")
    }

    /// Refuses the ID as one [of another game](Self::of_another_game), unless it is alike.
    pub fn expect(&self, is_alike: bool) -> Result<(), PuzzleError> {
        if is_alike { Ok(()) } else { Err(Self::of_another_game()) }
    }

    /// The `A` of the parameters, and the `B` if they are `AxB`.
    pub fn sides(&self) -> (usize, Option<usize>) {
        (self.first, self.second)
    }

    /// What follows the colon.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Whether the parameters have this letter.
    pub fn has_flag(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    /// Refuses any other flag, since it might be a rule.
    pub fn allow_flags(&self, known: &str) -> Result<(), PuzzleError> {
        let unknown = self.flags.chars().find(|&flag| !known.contains(flag));
        unknown.map_or(Ok(()), |flag| Err(PuzzleError::other(format!("this game has no option {flag:?}"))))
    }

    /// The size of a game that is a Latin square, and has only these flags.
    pub fn latin_size(&self, flags: &str) -> Result<usize, PuzzleError> {
        self.expect(self.second.is_none())?;
        self.allow_flags(flags)?;
        latin_side(self.first, self.first)
    }

    /// The rows and columns of a game that is a rectangle, and has only these flags. Its ID has the width first.
    pub fn rectangle(&self, flags: &str) -> Result<(usize, usize), PuzzleError> {
        self.allow_flags(flags)?;
        Ok((self.second.unwrap_or(self.first), self.first))
    }

    /// So many fields between slashes, and what follows a comma if there is one.
    pub fn fields_and_givens(&self, count: usize) -> Result<(Vec<&str>, Option<&str>), PuzzleError> {
        let mut parts = self.description.splitn(2, ',');
        let fields: Vec<_> = parts.next().unwrap_or_default().split('/').collect();
        expect_count("clues between slashes", count, fields.len())?;
        Ok((fields, parts.next()))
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

fn without_spaces(description: &str) -> Result<String, PuzzleError> {
    let mut joined = String::new();
    for word in description.split_whitespace() {
        let is_digit = |symbol: char| symbol.is_ascii_digit();
        if joined.ends_with(is_digit) && word.starts_with(is_digit) {
            return Err(PuzzleError::other("the ID has a space between two digits"));
        }
        joined.push_str(word);
    }
    Ok(joined)
}
