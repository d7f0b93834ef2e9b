//! The files of SadMan Sudoku: a `[Puzzle]`, and then sections of the player's own.

use super::line::{Kept, is_comment};
use super::records::{Records, Syntax};
use super::{AnyPuzzle, Line, Record, SavedGame, plain, value};

/// The sections whose grids are passed over.
const NOTES: [&str; 4] = ["[pencilmarks]", "[colours]", "[colors]", "[solution]"];

pub(super) fn opens(text: &str) -> bool {
    text.trim_matches([' ', '\t', ',', ';']).eq_ignore_ascii_case("[puzzle]")
}

/// The lines of one game.
#[derive(Default)]
pub(super) struct SadMan(Kept);

impl Syntax for SadMan {
    fn push(&mut self, line: Line<'_>, records: &mut Records) {
        if opens(line.text) {
            self.finish(records);
        }
        if !is_comment(line.text) && !line.text.trim().is_empty() {
            self.0.push(Line { text: line.text.trim_matches(' '), ..line });
        }
    }

    fn finish(&mut self, records: &mut Records) {
        let kept = std::mem::take(&mut self.0);
        let lines = kept.to_vec();
        let mut sections = lines.chunk_by(|_, next| !next.text.starts_with('['));
        let Some([heading, rows @ ..]) = sections.next() else { return };
        let mut found = plain::read_all(rows, &records.settings);
        let mut record = found.pop().unwrap_or_else(|| Record::failed(heading.error("this section holds no puzzle")));
        record.update(|puzzle| kept.within_limit().map(|()| puzzle));
        sections.for_each(|section| read_section(section, &mut record, records));
        found.into_iter().chain([record]).for_each(|record| records.add(record));
    }
}

fn read_section(section: &[Line<'_>], record: &mut Record, records: &Records) {
    let (heading, settings) = (section[0], &records.settings);
    let (rows, prose): (Vec<Line<'_>>, Vec<_>) = section[1..]
        .iter()
        .partition(|&&line| plain::is_grid_line(line, settings) || !line.text.contains(char::is_alphabetic));
    let name = heading.text.trim_end_matches(['\t', ',', ';']).to_ascii_lowercase();
    prose.into_iter().for_each(|line| value::attach(record, &name, line, settings));
    match (name.as_str(), record.puzzle(), &plain::read_all(&rows, settings)[..]) {
        ("[state]", Ok(AnyPuzzle::Sudoku(givens)), [state]) => match state.puzzle() {
            Ok(AnyPuzzle::Sudoku(state)) if state.size() == givens.size() => {
                record.extras().saved_game = SavedGame::new(givens, &state, Vec::new());
            }
            Err(error) => record.refuse(error),
            Ok(_) => value::spoil(record, heading.text, heading),
        },
        (name, Ok(puzzle), _)
            if NOTES.contains(&name) && rows.len() <= puzzle.downcast_ref().map_or(0, crate::sudoku::Board::size) => {}
        _ if rows.is_empty() => record.leave(heading),
        _ => value::spoil(record, heading.text, heading),
    }
}
