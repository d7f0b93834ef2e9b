//! IDs for the kinds of puzzle that can be generated.

use super::codec::{write_bits, write_blocks, write_numbers};
use super::read::{DIRECTIONS, OPERATIONS};
use crate::grid::{Grid, Side};
use crate::puzzles::{Binairo, Futoshiki, KenKen, Skyscrapers};

/// The cages must each be in one piece, as generated ones are.
pub(in crate::formats) fn keen_id(puzzle: &KenKen) -> String {
    let mut ids = Grid::filled(puzzle.size(), puzzle.size(), 0);
    let mut clues = String::new();
    for (id, (cells, operation, target)) in puzzle.cages().enumerate() {
        cells.iter().for_each(|&cell| ids[cell] = id);
        clues.extend(OPERATIONS.iter().filter(|&&(_, known)| known == operation).map(|(letter, _)| letter));
        clues += &target.to_string();
    }
    format!("{}:{},{clues}", puzzle.size(), write_blocks(&ids))
}

pub(in crate::formats) fn towers_id(puzzle: &Skyscrapers) -> String {
    let (givens, size) = (puzzle.givens(), puzzle.givens().height());
    let mut fields = Side::ALL.map(|_| vec![String::new(); size]);
    for (side, index, seen) in puzzle.views() {
        fields[side as usize][index] = seen.to_string();
    }
    let id = format!("{size}:{}", fields.concat().join("/"));
    if givens.values().all(Option::is_none) { id } else { format!("{id},{}", write_numbers(givens)) }
}

pub(in crate::formats) fn unequal_id(puzzle: &Futoshiki) -> String {
    let mut marked = puzzle.givens().map(|_| Vec::new());
    for (less, greater) in puzzle.signs() {
        marked[greater].push(Some(less));
        if puzzle.is_adjacent() {
            marked[less].push(Some(greater));
        }
    }
    let mut id = format!("{}{}:", marked.height(), if puzzle.is_adjacent() { "a" } else { "" });
    for (cell, given) in puzzle.givens().iter() {
        id += &given.unwrap_or(0).to_string();
        let signs = DIRECTIONS.iter().filter(|&&(_, direction)| marked[cell].contains(&cell.step(direction)));
        id.extend(signs.map(|&(letter, _)| letter).chain([',']));
    }
    id
}

pub(in crate::formats) fn unruly_id(puzzle: &Binairo) -> String {
    let givens = puzzle.givens();
    let unique = if puzzle.has_unique_lines() { "u" } else { "" };
    format!("{}x{}{unique}:{}", givens.width(), givens.height(), write_bits(givens))
}
