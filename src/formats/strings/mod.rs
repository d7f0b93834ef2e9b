//! The forms that are one string. One may stand on a line, in a field of a table, or in JSON.

mod form;
mod fpuzzles_link;
mod game_id;
mod killer;
mod puzzlink;

pub(super) use form::StringForm;

use crate::grid::without_comment;
use crate::sudoku::text::is_time;

/// In the order in which they are tried.
const FORMS: &[StringForm] = &[killer::SUMOCUE, puzzlink::FORM, fpuzzles_link::FORM, game_id::FORM, killer::FORUM];

/// The form that a word is in.
pub(super) fn recognise(word: &str) -> Option<&'static StringForm> {
    FORMS.iter().find(|form| (form.recognise)(word)).filter(|_| !is_time(word))
}

/// A string in some text.
pub(super) struct Found<'a> {
    pub(super) form: &'static StringForm,
    pub(super) text: String,
    /// What follows it, up to any comment.
    pub(super) remark: &'a str,
}

/// The string that some text starts with, or a link that it has in brackets.
pub(super) fn find(text: &str) -> Option<Found<'_>> {
    let text = text.trim_start();
    if let Some(found) = bracketed_link(text) {
        return Some(found);
    }
    // A link has `//` and `#` of its own, so only a space or a quote ends the string.
    let (word, rest) = match text.split_at_checked(1) {
        Some(("\"", quoted)) => (quoted.split('"').next()?, ""),
        // A killer may have these among its cells.
        Some((quote @ ("'" | "`"), quoted)) => {
            let word = quoted.split([' ', '\t']).next()?;
            (word.rsplit_once(quote).map_or(word, |(inside, _)| inside), "")
        }
        _ => text.split_once([' ', '\t']).unwrap_or((text, "")),
    };
    let form = recognise(word)?;
    // What follows may be the rest of a string that has a stray space in it.
    let rest = without_comment(rest).trim();
    let next = rest.split_whitespace().next().unwrap_or_default();
    let is_word =
        next.len() >= 4 && next.chars().skip(1).all(char::is_lowercase) && next.contains(['a', 'e', 'i', 'o', 'u']);
    let is_remark = rest.is_empty() || rest.starts_with(['(', '[', '"']) || is_word;
    let (text, remark) = if is_remark { (word.to_owned(), rest) } else { (format!("{word} {rest}"), "") };
    Some(Found { form, text, remark })
}

/// As Markdown, HTML, a forum or an e-mail writes one.
fn bracketed_link(text: &str) -> Option<Found<'_>> {
    let starts = text.match_indices('h').map(|(start, _)| start).filter(|&start| text[start..].starts_with("http"));
    let is_opened = |&start: &usize| {
        ["(", "[", "<", "[url]", "[url=", "=\"", "='"].iter().any(|open| text[..start].ends_with(open))
    };
    starts.filter(is_opened).take(8).find_map(|start| {
        let rest = &text[start..];
        let (link, remark) = rest.split_at(rest.find([')', '[', ']', '<', '>', '"', '\'', ' ']).unwrap_or(rest.len()));
        Some(Found { form: recognise(link)?, text: link.replace("&amp;", "&"), remark })
    })
}

/// The rest of some text, from where a string starts after a number or a few words.
pub(super) fn after_label(text: &str) -> Option<&str> {
    // The first column of a table ends before the colon, and the commas of an ID come after it.
    let colon = text.find(':').unwrap_or(0);
    let start = |(place, symbol): (usize, char)| match symbol {
        ' ' | '\t' | '"' => Some(&text[place..]),
        ',' | ';' if place < colon => Some(&text[place + 1..]),
        _ => None,
    };
    let starts = text.char_indices().filter_map(start).take(8);
    let is_long = |rest: &&str| rest.split_whitespace().next().is_some_and(|word| word.len() >= 10);
    starts.filter(is_long).find(|rest| find(rest).is_some())
}
