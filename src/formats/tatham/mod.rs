//! The game IDs of Simon Tatham's puzzle collection: `PARAMETERS:DESCRIPTION`.

mod codec;
mod id;
mod read;
mod write;

use id::Id;
pub(super) use write::{keen_id, towers_id, unequal_id, unruly_id};

use super::{AnyPuzzle, Kind, Line, ReadError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Game {
    Solo,
    Keen,
    Towers,
    Unequal,
    Pattern,
    Unruly,
}

impl Game {
    fn named(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "solo" => Self::Solo,
            "keen" => Self::Keen,
            "towers" => Self::Towers,
            "unequal" => Self::Unequal,
            "pattern" => Self::Pattern,
            "unruly" => Self::Unruly,
            _ => return None,
        })
    }

    fn of_kind(kind: Kind) -> Option<Self> {
        Some(match kind {
            Kind::Sudoku | Kind::Killer | Kind::Jigsaw | Kind::Variant => Self::Solo,
            Kind::KenKen => Self::Keen,
            Kind::Skyscrapers => Self::Towers,
            Kind::Futoshiki => Self::Unequal,
            Kind::Nonogram => Self::Pattern,
            Kind::Binairo => Self::Unruly,
            Kind::Kakuro | Kind::StarBattle => return None,
        })
    }

    /// An ID does not name its game, but no two games write theirs alike.
    ///
    /// This goes by punctuation, so that a damaged ID is reported as what it was meant to be.
    fn recognise(id: &Id<'_>) -> Self {
        let text = &id.description;
        let has_digit = text.contains(|symbol: char| symbol.is_ascii_digit());
        if text.contains('/') {
            if id.second.is_some() || text.contains('.') { Self::Pattern } else { Self::Towers }
        } else if id.has_flag('j') || id.has_flag('k') || id.has_flag('x') {
            Self::Solo
        } else if id.second.is_some() {
            if has_digit || read::solo(id).is_ok() { Self::Solo } else { Self::Unruly }
        } else if read::solo(id).is_ok() {
            Self::Solo
        } else if text.starts_with(|symbol: char| symbol.is_ascii_digit()) || text.matches(',').count() > 1 {
            Self::Unequal
        } else {
            Self::Keen
        }
    }
}

/// Whether the text is meant as a game ID, bare or in a link.
pub(super) fn is_id(text: &str) -> bool {
    id::split(text).is_some()
}

/// Reads an ID as this kind of puzzle, or as whichever it is.
pub(super) fn read(line: Line<'_>, kind: Option<Kind>) -> Result<AnyPuzzle, ReadError> {
    let id = Id::parse(line)?;
    let game = match kind {
        Some(kind) => Game::of_kind(kind).ok_or_else(|| line.malformed(format_args!("a {kind} has no game ID")))?,
        None => id.linked_game.unwrap_or_else(|| Game::recognise(&id)),
    };
    match game {
        Game::Solo => read::solo(&id),
        Game::Keen => read::keen(&id).map(AnyPuzzle::KenKen),
        Game::Towers => read::towers(&id).map(AnyPuzzle::Skyscrapers),
        Game::Unequal => read::unequal(&id).map(AnyPuzzle::Futoshiki),
        Game::Pattern => read::pattern(&id).map(AnyPuzzle::Nonogram),
        Game::Unruly => read::unruly(&id).map(AnyPuzzle::Binairo),
    }
}
