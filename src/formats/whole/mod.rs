//! A whole puzzle on one line: a sudoku's cells, a link, a game ID or another code. The rest of the line is left unread.

mod codes;
mod damage;
mod hodoku;
mod killer;

pub(super) use codes::SCL_REFUSAL;
pub(super) use damage::damage;

use super::records::Settings;
use super::{Line, Record};
use crate::grid::read::row::{without_comment, words};
use crate::sudoku::text::cells::is_blank;
use crate::sudoku::text::line::{could_be_tiny, fields, find_field, read_field};

/// How many words may come before a code, as in `Game ID: 3:f_6,a6a6a6`.
const MOST_WORDS: usize = 16;

/// The record of the puzzle that a line holds, good or bad.
pub(super) fn find(line: Line<'_>, settings: &Settings) -> Option<Record> {
    let mut record =
        hodoku::find(line, settings).or_else(|| find_code(line, settings)).or_else(|| find_sudoku(line, settings))?;
    if let (false, Err(error)) = (record.is_ok(), line.expect_text()) {
        record = Record::failed(error);
    }
    Some(record)
}

fn find_code(line: Line<'_>, settings: &Settings) -> Option<Record> {
    // A short word in a sentence, such as `3:hard`, is no damaged code.
    let is_meant = |(code, record): &(&str, Record)| {
        record.is_ok() || code.len() >= 16 || line.text.trim_start_matches([' ', '"']).starts_with(code)
    };
    let read = |code| Some((code, codes::read(Line { text: code, ..line }, settings)?));
    let (mut code, mut record) = candidates(line.text).filter_map(read).find(is_meant)?;
    let (before, rest) = around(line.text, code);
    // A code may have been padded by a spreadsheet, or have a stray space in it.
    let longer = &line.text[before.len()..][..code.len() + without_comment(rest).trim_end().len()];
    // In a link whose `+` has become a space, `//` may follow it and be no comment.
    let longest = line.text[before.len()..].trim_end();
    let others = [code.trim_end_matches([',', ';']), longer, longest].into_iter().filter(|other| *other != code);
    if !record.is_ok()
        && let Some(mended) = others.filter_map(read).find(|(_, other)| other.is_ok())
    {
        (code, record) = mended;
    }
    let (before, after) = around(line.text, code);
    for text in [before, without_comment(after)] {
        // Markdown and HTML may have the link twice.
        let remark = Line { text: &text.replace(code, ""), ..line };
        if candidates(remark.text).any(|text| codes::read(Line { text, ..line }, settings).is_some()) {
            record.refuse(line.error("this line holds more than one puzzle"));
        }
        leave(remark, "", &mut record);
    }
    Some(record)
}

/// The words of a line, each also without the quotes, the brackets or the columns that may be around a code.
fn candidates(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split_whitespace().take(MOST_WORDS).take_while(|word| !["#", "//"].contains(word));
    words
        .filter(|word| word.len() >= 5 && !word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',')))
        .flat_map(|word| {
            let link =
                word.find("http").and_then(|start| word[start..].split([')', '[', ']', '<', '>', '"', '\'']).next());
            let quoted = word
                .split('"')
                .nth(1)
                .or_else(|| ['\'', '`'].iter().find_map(|&quote| word.strip_prefix(quote)?.strip_suffix(quote)));
            // The first columns of a table end before the colon, and the commas of an ID come after it.
            let column = word.split_once(':').and_then(|(start, _)| Some(&word[start.rfind([',', ';'])? + 1..]));
            link.into_iter().chain(quoted).chain([word]).chain(column)
        })
}

fn find_sudoku(line: Line<'_>, settings: &Settings) -> Option<Record> {
    let text =
        if line.text.contains("://") || line.text.starts_with('#') { line.text } else { without_comment(line.text) };
    // With a word beside it, even a tiny puzzle is no row of a large one.
    let tiny = || {
        fields(text)
            .find(|field| could_be_tiny(field))
            .filter(|_| words(text).count() > 1 && !words(text).all(could_be_tiny))
    };
    let wreck = text.contains('+').then(|| fields(text).find(|field| damage::is_scientific(field))).flatten();
    let field = find_field(text).or_else(tiny).into_iter().chain(wreck).min_by_key(|field| field.as_ptr())?;
    if words(text).all(|word| word.len() == words(text).count()) {
        return None;
    }
    let cells = Line { text: field, ..line };
    let mut record = damage(line, field)
        .or_else(|| settings.is_classic(cells).then(|| Record::classic(cells)))
        .unwrap_or_else(|| settings.sudoku(line, read_field(field)));
    let (before, after) = around(text, field);
    leave(Line { text: before, ..line }, field, &mut record);
    leave(Line { text: without_comment(after), ..line }, field, &mut record);
    Some(record)
}

/// Attaches the text beside a puzzle. A sudoku's solution is read, and any other cells spoil the record.
fn leave(remark: Line<'_>, puzzle: &str, record: &mut Record) {
    let is_solution = |other: &&str| {
        let keeps = |(own, given): (u8, u8)| own == given || is_blank(given.into());
        other.len() == puzzle.len()
            && other.bytes().zip(puzzle.bytes()).all(keeps)
            && !other.as_bytes().windows(3).any(|run| run[0] != b'0' && run[0] != b'.' && run == [run[0]; 3])
    };
    let solution =
        (!puzzle.is_empty() && remark.text.len() >= puzzle.len()).then(|| fields(remark.text).find(is_solution));
    let (before, after) = solution.flatten().map_or((remark.text, ""), |solution| around(remark.text, solution));
    for text in [before, after].into_iter().filter(|text| text.contains(char::is_alphanumeric) || text.len() > 16) {
        // A full grid that keeps the rules is no clue, even if it solves another puzzle.
        let is_solved =
            |other: &&str| !other.contains(is_blank) && read_field(other).is_ok_and(|board| board.clash().is_none());
        if let Some(other) = find_field(text)
            .filter(|other| !is_solved(other))
            .or_else(|| words(text).find(|word| killer::is_forum(word)))
        {
            let cause = format!("the cells \"{other:.20}...\" are not the solution of the puzzle beside them");
            record.refuse(remark.error(cause));
        }
        record.leave(Line { text, ..remark });
    }
}

/// The text before and after a part of it.
fn around<'a>(text: &'a str, part: &str) -> (&'a str, &'a str) {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    (&text[..start], &text[start + part.len()..])
}
