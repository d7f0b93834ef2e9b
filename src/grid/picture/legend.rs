//! In words, what a text picture cannot draw.

use std::collections::BTreeMap;

use super::Picture;
use super::canvas::length;
use crate::grid::{Cell, Direction};

pub(super) fn lines(picture: &Picture) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, cells, _) in &picture.lines {
        lines.push(entry(name, cells));
    }
    // A line may be drawn with two strokes.
    lines.dedup();
    for (cell, text) in &picture.corners {
        let opposite = Cell::new(cell.row() + 1, cell.column() + 1);
        lines.push(format!("where {cell} meets {opposite}: {text}"));
    }
    for (first, direction, clue) in &picture.diagonal_clues {
        lines.push(format!("from {first} {}: {clue}", arrow(*direction)));
    }
    let long_marks = picture.marks.iter().filter(|(.., mark)| length(mark.symbol()) != 1);
    lines.extend(long_marks.map(|(first, second, mark)| mark.in_words(*first, *second)));
    let mut kinds: BTreeMap<String, Vec<Cell>> = BTreeMap::new();
    for (cell, square) in picture.squares.iter() {
        let unseen = square.badges.iter().filter(|&&badge| square.brackets().is_none_or(|(drawn, _)| drawn != badge));
        let badges = unseen.map(|badge| format!("{badge:?}"));
        let tints = square.tints.iter().map(|colour| format!("{colour:?} cells"));
        for kind in badges.chain(tints).map(|kind| kind.to_lowercase()) {
            kinds.entry(kind).or_default().push(cell);
        }
    }
    lines.extend(kinds.iter().map(|(kind, cells)| entry(kind, cells)));
    lines
}

pub(super) fn entry(name: &str, cells: &[Cell]) -> String {
    let cells: Vec<String> = cells.iter().map(Cell::to_string).collect();
    format!("{name}: {}", cells.join(" "))
}

pub(super) fn arrow(direction: Direction) -> char {
    match direction {
        Direction::Up => '↑',
        Direction::Down => '↓',
        Direction::Left => '←',
        Direction::Right => '→',
        Direction::UpLeft => '↖',
        Direction::UpRight => '↗',
        Direction::DownLeft => '↙',
        Direction::DownRight => '↘',
    }
}
