//! All that is drawn within one cell.

use super::{Badge, Colour};
use crate::grid::Direction;

#[derive(Clone, Debug, Default)]
pub(super) struct Square {
    /// From left to right.
    pub(super) contents: Vec<Content>,
    pub(super) is_black: bool,
    pub(super) region: usize,
    /// The number of the cage that has walls around it in text. One that overlaps an earlier cage has none.
    pub(super) cage: Option<usize>,
    pub(super) label: String,
    pub(super) badges: Vec<Badge>,
    pub(super) tints: Vec<Colour>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Content {
    Given(i32),
    Text(String),
    Pearl { is_black: bool },
    Arrow(Direction, i32),
    Sums { down: Option<i32>, across: Option<i32> },
    Solved(i32),
    Candidates(Vec<i32>),
    Star,
    Lamp,
}

impl Square {
    pub(super) fn add(&mut self, content: Content) {
        add_once(&mut self.contents, content);
    }

    /// Takes out what a solver writes, and leaves the clues.
    pub(super) fn erase_answer(&mut self) {
        let is_answer = |content: &Content| {
            matches!(content, Content::Solved(_) | Content::Candidates(_) | Content::Star | Content::Lamp)
        };
        self.contents.retain(|content| !is_answer(content));
    }

    pub(super) fn holds(&self, test: impl Fn(&Content) -> bool) -> bool {
        self.contents.iter().any(test)
    }

    pub(super) fn has_sums(&self) -> bool {
        self.holds(|content| matches!(content, Content::Sums { .. }))
    }

    pub(super) fn is_dark(&self) -> bool {
        self.is_black || self.has_sums()
    }

    pub(super) fn is_blank(&self) -> bool {
        !self.is_black && self.contents.is_empty()
    }

    /// The badge that text draws as brackets, and those brackets. It lists the other badges below the grid.
    pub(super) fn brackets(&self) -> Option<(Badge, [&'static str; 2])> {
        self.badges.iter().find_map(|&badge| match badge {
            Badge::Circle | Badge::Ring => Some((badge, ["(", ")"])),
            Badge::Square => Some((badge, ["[", "]"])),
            Badge::Minimum | Badge::Maximum => None,
        })
    }
}

/// Drawing a thing twice is drawing it once.
pub(super) fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
