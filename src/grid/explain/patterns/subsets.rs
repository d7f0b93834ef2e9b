//! Hall's theorem, three ways: N cells with N digits, N digits with N places, and N rows with room in N columns.

use super::digits::Digits;
use super::finding::Finding;
use super::marks::{PencilMarks, Unit, choose};
use super::singles::{self, Rated};
use crate::grid::Cell;
use crate::grid::explain::english::{list, list_of_rules};

// For 2, 3 and 4.
const NAKED: [Rated; 3] = [("naked pair", 3.0), ("naked triple", 3.6), ("naked quad", 5.0)];
const HIDDEN: [Rated; 3] = [("hidden pair", 3.4), ("hidden triple", 4.0), ("hidden quad", 5.4)];
const DIRECT: [Rated; 2] = [("direct hidden pair", 2.0), ("direct hidden triple", 2.5)];
const FISH: [Rated; 3] = [("X-wing", 3.2), ("swordfish", 3.8), ("jellyfish", 5.2)];

pub(super) fn naked<const N: usize>(marks: &PencilMarks) -> Option<Finding> {
    let (name, rating) = NAKED[N - 2];
    marks.units().iter().find_map(|unit| {
        marks.subsets(unit, N, N).into_iter().find_map(|cells| {
            let digits = marks.digits_of(&cells);
            let losers: Vec<Cell> = marks.places(unit, digits).filter(|cell| !cells.contains(cell)).collect();
            (!losers.is_empty()).then(|| {
                let reason = format!("in {unit}, {} use up {}", list(&cells, "and"), marks.name(digits, "and"));
                let finding = Finding::new(name, rating, reason).removing(&losers, digits);
                finding.citing(&cells).citing_unit(unit, Digits::default())
            })
        })
    })
}

pub(super) fn hidden<const N: usize>(marks: &PencilMarks) -> Option<Finding> {
    marks.houses().find_map(|house| hidden_sets(marks, house, N).next())
}

/// A hidden set that leaves another digit one place in its house.
pub(super) fn direct_hidden<const N: usize>(marks: &PencilMarks) -> Option<Finding> {
    let direct =
        |house| hidden_sets(marks, house, N).find_map(|set| singles::left_by(marks, &set, house, DIRECT[N - 2]));
    marks.houses().find_map(direct)
}

fn hidden_sets(marks: &PencilMarks, house: &Unit, size: usize) -> impl Iterator<Item = Finding> {
    let (name, rating) = HIDDEN[size - 2];
    let positions = |digit| {
        let has_digit = house.cells().iter().map(|&cell| marks.digits(cell).contains(digit));
        (digit, has_digit.fold(0, |positions, has_digit| positions << 1 | u64::from(has_digit)))
    };
    choose(marks.digits_of(house.cells()).iter().map(positions), size, size).into_iter().filter_map(move |digits| {
        let digits = Digits::from_iter(digits);
        let cells: Vec<Cell> = marks.places(house, digits).collect();
        let others = Some(marks.digits_of(&cells) - digits).filter(|others| !others.is_empty())?;
        let reason = format!("in {house}, {} must go in {}", marks.name(digits, "and"), list(&cells, "and"));
        Some(Finding::new(name, rating, reason).removing(&cells, others).citing_unit(house, digits))
    })
}

/// If N rows have room for a digit in only N columns, they use it up in those columns; and the other way round.
pub(super) fn fish<const N: usize>(marks: &PencilMarks) -> Option<Finding> {
    let digits: Digits = marks.cells().map(|cell| marks.digits(cell)).collect();
    digits.iter().find_map(|digit| [true, false].into_iter().find_map(|is_row| fish_of::<N>(marks, digit, is_row)))
}

fn fish_of<const N: usize>(marks: &PencilMarks, digit: Digits, is_row: bool) -> Option<Finding> {
    // Where grids overlap, a cell has two rows. Only its first counts, so that no two bases share a place.
    let line = |cell: Cell, is_row| marks.units_of(&[cell]).find(|unit| unit.is_line() && unit.is_row() == is_row);
    let mut covers: Vec<&Unit> = Vec::new();
    let mut room = |base: &Unit| {
        marks.places(base, digit).enumerate().try_fold(0, |room, (count, cell)| {
            let cover = line(cell, !is_row).filter(|_| count < N && line(cell, is_row) == Some(base))?;
            let position = covers.iter().position(|&known| known == cover).unwrap_or_else(|| {
                covers.push(cover);
                covers.len() - 1
            });
            Some(room | 1_u64.checked_shl(position as u32)?)
        })
    };
    let bases = marks.houses().filter_map(|base| Some((base, room(base)?)));
    choose(bases, N, N).into_iter().find_map(|bases| {
        let places: Vec<Cell> = bases.iter().flat_map(|base| marks.places(base, digit)).collect();
        let mut covers: Vec<&Unit> = places.iter().filter_map(|&cell| line(cell, !is_row)).collect();
        covers.sort_by_key(|cover| cover.id);
        covers.dedup();
        let covered = covers.iter().flat_map(|cover| marks.places(cover, digit));
        let losers: Vec<Cell> = covered.filter(|cell| !places.contains(cell)).collect();
        losers.first()?;
        let (name, rating) = FISH[N - 2];
        let value = marks.name(digit, "or");
        let reason = format!("the {value}s of {} must go in {}", list_of_rules(&bases), list_of_rules(&covers));
        let finding = Finding::new(name, rating, reason).removing(&losers, digit);
        let finding = bases.iter().fold(finding, |finding, base| finding.citing_unit(base, digit));
        Some(covers.iter().fold(finding, |finding, cover| finding.citing_unit(cover, Digits::default())))
    })
}
