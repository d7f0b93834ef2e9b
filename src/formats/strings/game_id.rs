//! A game ID from Simon Tatham's collection, bare or in a link to the game's page.

use super::form::StringForm;
use crate::formats::tatham::{Id, is_id};
use crate::formats::{AnyPuzzle, Cause, Kind, Line, ReadError};

pub(super) const FORM: StringForm = StringForm { recognise: is_id, read };

fn read(line: Line<'_>, wanted: Option<Kind>) -> Result<AnyPuzzle, ReadError> {
    let id = Id::parse(line)?;
    let linked = id.linked_game.as_deref().map(|game| {
        let plays = |kind: &&Kind| kind.description().game_id.as_ref().is_some_and(|known| known.game == game);
        Kind::ALL.iter().find(plays).copied().ok_or_else(|| line.error(Cause::UnknownRule(format!("{game:.40}"))))
    });
    read_as(&id, linked.transpose()?.or(wanted).unwrap_or_else(|| recognise(&id)))
}

fn read_as(id: &Id<'_>, kind: Kind) -> Result<AnyPuzzle, ReadError> {
    match &kind.description().game_id {
        Some(game) => (game.read)(id),
        None => Err(id.line.malformed(format_args!("a {kind} has no game ID"))),
    }
}

/// An ID does not name its game, but no two games write theirs alike.
///
/// This goes by punctuation, so that a damaged ID is reported as what it was meant to be.
fn recognise(id: &Id<'_>) -> Kind {
    let text = &id.description;
    let has_digit = text.contains(|symbol: char| symbol.is_ascii_digit());
    let has_solo_flag = id.has_flag('j') || id.has_flag('k') || id.has_flag('x');
    if text.contains('/') {
        if id.second.is_some() || text.contains('.') { Kind::Nonogram } else { Kind::Skyscrapers }
    } else if has_solo_flag || id.second.is_some() && has_digit || read_as(id, Kind::Sudoku).is_ok() {
        Kind::Sudoku
    } else if id.second.is_some() {
        Kind::Binairo
    } else if text.starts_with(|symbol: char| symbol.is_ascii_digit()) || text.matches(',').count() > 1 {
        Kind::Futoshiki
    } else {
        Kind::KenKen
    }
}
