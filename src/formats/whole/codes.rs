//! The forms in which a puzzle is one word that tells what it is: links, game IDs and killer strings.

use super::killer;
use crate::formats::records::Settings;
use crate::formats::{AnyPuzzle, Line, Record, fpuzzles};
use crate::grid::{PuzzleError, TextError};
use crate::notation::Body;
use crate::notation::tatham::GameId;

pub(in crate::formats) const SCL_REFUSAL: &str =
    "SudokuPad's scl format holds a drawing, and no rules: give the puzzle's f-puzzles link, or type it in";

/// The record of a word that is meant as a code, even if it is damaged.
pub(super) fn read(word: Line<'_>, settings: &Settings) -> Option<Record> {
    let text = word.text;
    let puzzle = if let Some(cause) = refusal(text) {
        Err(word.error(cause))
    } else if killer::is_sumocue(text) {
        killer::read_sumocue(word).map(AnyPuzzle::new)
    } else if let Some(query) = puzzlink_query(text) {
        read_puzzlink(Line { text: query, ..word }, settings)
    } else if fpuzzles::is_link(text) {
        return Some(fpuzzles::read_link(word, settings));
    } else if let Some((game, id)) = game_id(text) {
        read_id(Line { text: &id, ..word }, game, settings)
    } else if killer::is_forum(text) && !text.contains('"') {
        killer::read_forum(word).map(AnyPuzzle::new)
    } else {
        return None;
    };
    Some(settings.admit(word, puzzle))
}

/// What to do instead, for a format that is known and not read.
fn refusal(text: &str) -> Option<&'static str> {
    let last = text.rsplit(['/', '=']).next().unwrap_or(text);
    let is_scl = |code: &str| ["sclN4I", "ctcN4I"].iter().any(|start| code.contains(start));
    if text.contains("penpa") && text.contains("p=") {
        Some("a Penpa+ link holds a drawing, and no rules: type the puzzle in, or give its puzz.link or f-puzzles link")
    } else if is_scl(text) || text.contains("sudokupad.app/") && last.starts_with("scl") {
        Some(SCL_REFUSAL)
    } else if puzzlink_query(text).is_some_and(|query| query.starts_with("pzprv3")) {
        Some("a link to a pzprv3 file cannot be read: in the editor, export the puzzle as a link")
    } else {
        None
    }
}

/// What follows the `?` and any settings such as `type=editor&`. The editor's page is `p` on every host.
fn puzzlink_query(text: &str) -> Option<&str> {
    let (page, mut query) = text.split_once('?')?;
    while let Some((_, rest)) =
        query.split_once('&').filter(|(setting, _)| setting.contains('=') && !setting.contains('/'))
    {
        query = rest;
    }
    (page.ends_with("/p") || page.ends_with("/p.html")).then_some(query)
}

fn read_puzzlink(query: Line<'_>, settings: &Settings) -> Result<AnyPuzzle, TextError> {
    let (name, body) = query.text.split_once('/').unwrap_or((query.text, ""));
    let name = ["_edit", "_play"].iter().find_map(|mode| name.strip_suffix(mode)).unwrap_or(name);
    let kind = settings.find(name).ok_or_else(|| unknown_kind(query, name))?;
    Body::parse(body).and_then(|body| kind.read_link(body)).map_err(|error| query.error(error))
}

fn unknown_kind(place: Line<'_>, name: &str) -> TextError {
    place.error(format_args!("\"{name:.40}\" is not among the kinds that can be read"))
}

/// The game that a link to Simon Tatham's collection names, and the ID, which may also be bare.
fn game_id(text: &str) -> Option<(Option<&str>, String)> {
    let link = text.split_once(".html#").and_then(|(page, id)| Some((page.rsplit('/').next()?, id)));
    let id = link.map_or(text, |(_, id)| id);
    if !id.starts_with(|first: char| first.is_ascii_digit()) || !id.bytes().take(24).any(|byte| b":#%".contains(&byte))
    {
        return None;
    }
    let id = unescape(id).replace('×', "x");
    let (parameters, rest) = id.split_once([':', '#'])?;
    let is_size = parameters.bytes().take_while(u8::is_ascii_digit).count() < 12;
    // Neither `9x9:` in a title nor `10:30pm` is an ID, and SumoCue's strings have more colons.
    let is_number =
        rest.trim_end_matches(|symbol| "apmAPM.,)".contains(symbol)).bytes().all(|byte| byte.is_ascii_digit());
    let is_title = rest.is_empty()
        || is_number && rest.starts_with(char::is_numeric) && parameters.parse::<u64>().is_ok() && rest.len() < 8;
    let is_id =
        is_size && parameters.chars().all(|symbol| symbol.is_ascii_alphanumeric()) && !is_title && !rest.contains(':');
    is_id.then(|| (link.map(|(game, _)| game), id.clone()))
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

/// A bare ID does not name its game, but no two games write theirs alike.
fn read_id(text: Line<'_>, game: Option<&str>, settings: &Settings) -> Result<AnyPuzzle, TextError> {
    let id = GameId::parse(text.text).map_err(|error| text.error(error))?;
    let linked = game.map(|game| settings.find(game).ok_or_else(|| unknown_kind(text, game))).transpose()?;
    let mut fault = None;
    for kind in linked.or(settings.kind).into_iter().chain(settings.kinds.iter().filter(|_| linked.is_none())) {
        match kind.read_id(&id) {
            Ok(puzzle) => return Ok(puzzle),
            Err(error) if error == GameId::of_another_game() => {}
            Err(_) if fault.is_some() => {}
            Err(error) if linked.or(settings.kind) == Some(kind) => fault = Some(error),
            Err(error) => {
                let doubt = format_args!("{error} (read as a {kind}; it may be of a game that cannot be read)");
                fault = Some(PuzzleError::other(doubt));
            }
        }
    }
    Err(text.error(fault.unwrap_or_else(GameId::of_another_game)))
}
