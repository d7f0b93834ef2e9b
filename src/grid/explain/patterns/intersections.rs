//! Locked candidates: a house has a digit only where it meets another unit, so the rest of that unit loses it.
//! From a box it is called pointing, and from a line claiming.

use smallvec::SmallVec;

use super::digits::Digits;
use super::finding::Finding;
use super::marks::{PencilMarks, Unit};
use super::singles;
use crate::grid::Cell;

pub(super) fn locked_candidates(marks: &PencilMarks) -> Option<Finding> {
    boxes_first(marks).find_map(|house| locks(marks, house).into_iter().next())
}

/// A lock that leaves its digit one place in a house like the first.
pub(super) fn direct(marks: &PencilMarks) -> Option<Finding> {
    boxes_first(marks).find_map(|house| {
        let direct = if house.is_line() { ("direct claiming", 1.9) } else { ("direct pointing", 1.7) };
        let is_alike = |unit: &&Unit| (unit.is_line(), unit.is_row()) == (house.is_line(), house.is_row());
        locks(marks, house).iter().find_map(|lock| {
            let units = lock.removed.iter().flat_map(|(loser, _)| marks.units_of(std::slice::from_ref(loser)));
            let mut others = units.filter(|unit| unit.is_house()).filter(is_alike);
            others.find_map(|other| singles::left_by(marks, lock, other, direct))
        })
    })
}

fn boxes_first(marks: &PencilMarks) -> impl Iterator<Item = &Unit> {
    marks.houses().filter(|house| !house.is_line()).chain(marks.houses().filter(|house| house.is_line()))
}

/// Every lock of a house that removes something.
fn locks(marks: &PencilMarks, house: &Unit) -> Vec<Finding> {
    let (name, rating) = if house.is_line() { ("claiming", 2.8) } else { ("pointing", 2.6) };
    let mut locks = Vec::new();
    for digit in marks.digits_of(house.cells()).iter() {
        let places: SmallVec<[Cell; 16]> = marks.places(house, digit).collect();
        for other in marks.units_of(&places).filter(|&other| other != house) {
            let losers: Vec<Cell> = marks.places(other, digit).filter(|cell| !places.contains(cell)).collect();
            if !losers.is_empty() {
                let reason = format!("the {} of {house} must go in {other}", marks.name(digit, "or"));
                let lock = Finding::new(name, rating, reason).removing(&losers, digit);
                locks.push(lock.citing_unit(house, digit).citing_unit(other, Digits::default()));
            }
        }
    }
    locks
}
