//! Drawing rules so that none could be taken for another.

use super::parts::Parts;
use crate::grid::{Cell, Colour, Grid, Picture, Stroke};

const COLOURS: [Colour; 5] = [Colour::Grey, Colour::Blue, Colour::Orange, Colour::Green, Colour::Purple];

/// A colour or a number outside has one meaning. Whatever does not fit is written below the grid.
pub(super) struct Artist<'a> {
    pub(super) picture: &'a mut Picture,
    pub(super) board: &'a Grid<usize>,
    /// What to call the rule that is being drawn.
    pub(super) rule: String,
    tints: usize,
    bands: Vec<(String, Colour)>,
    /// What the numbers outside the grid are.
    outside: Option<&'static str>,
}

impl<'a> Artist<'a> {
    pub(super) fn new(picture: &'a mut Picture, board: &'a Grid<usize>) -> Self {
        Self { picture, board, rule: String::new(), tints: 0, bands: Vec::new(), outside: None }
    }

    /// `note` says what the tint means, given what to call the cells.
    pub(super) fn tint(&mut self, cells: &[Cell], note: impl Fn(&str) -> String) {
        let Some(&colour) = COLOURS.get(self.tints) else { return self.picture.note(note(&names(cells))) };
        self.tints += 1;
        cells.iter().for_each(|&cell| self.picture.tint(cell, colour));
        self.picture.note(note(&format!("the {colour:?} cells").to_lowercase()));
    }

    /// A broad line, in its usual colour unless another kind of line has that.
    pub(super) fn band(&mut self, name: &str, line: &[Cell], usual: Colour) {
        let suits = |&colour: &Colour| self.bands.iter().all(|(other, used)| (other == name) == (*used == colour));
        let Some(colour) = [usual].into_iter().chain(COLOURS).find(suits) else {
            return self.picture.note(format_args!("{name}: {}", names(line)));
        };
        if !self.bands.iter().any(|(other, _)| other == name) {
            self.bands.push((name.to_owned(), colour));
        }
        self.picture.line(name, line, Stroke::Band(colour));
    }

    /// A number beside a row or column. `meaning` is said once.
    pub(super) fn outside(&mut self, clue: &Parts, meaning: &'static str) {
        if self.outside.is_none() {
            self.picture.note(meaning);
        }
        if *self.outside.get_or_insert(meaning) == meaning {
            self.picture.outside(clue.side(), clue.index(), [clue.number()]);
        } else {
            self.picture.note(format_args!("Also {}, from the {}.", self.rule, clue.side()));
        }
    }
}

fn names(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}
