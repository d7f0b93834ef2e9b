//! Locked candidates: a house has a digit only where it meets another unit, so the rest of that unit loses it.
//! From a box it is called pointing, and from a line claiming.

use smallvec::SmallVec;

use super::digits::Digits;
use super::finding::Finding;
use super::marks::{PencilMarks, Unit};
use crate::grid::Cell;

struct Lock<'a> {
    house: &'a Unit,
    other: &'a Unit,
    digit: Digits,
    losers: Vec<Cell>,
}

pub(super) fn locked_candidates(marks: &PencilMarks) -> Option<Finding> {
    let lock = locks(marks).next()?;
    let (name, rating) = if lock.house.is_line() { ("claiming", 2.8) } else { ("pointing", 2.6) };
    Some(lock.finding(name, rating, lock.reason(marks)).removing(&lock.losers, lock.digit))
}

/// A lock that leaves its digit one place in a house like the first. It can be seen without pencil marks.
pub(super) fn direct(marks: &PencilMarks) -> Option<Finding> {
    locks(marks).find_map(|lock| {
        let is_alike = |unit: &&Unit| (unit.is_line(), unit.is_row()) == (lock.house.is_line(), lock.house.is_row());
        let houses = lock.losers.chunks(1).flat_map(|loser| marks.units_of(loser)).filter(|unit| unit.is_house());
        houses.filter(is_alike).find_map(|house| {
            let mut left = marks.places(house, lock.digit).filter(|cell| !lock.losers.contains(cell));
            let (cell, None) = (left.next()?, left.next()) else { return None };
            let (name, rating) = if house.is_line() { ("direct claiming", 1.9) } else { ("direct pointing", 1.7) };
            let reason = format!("{}, which leaves it one place in {house}", lock.reason(marks));
            Some(lock.finding(name, rating, reason).placing(cell, lock.digit).citing_unit(house, lock.digit))
        })
    })
}

/// Every lock that removes something, those of boxes first.
fn locks(marks: &PencilMarks) -> impl Iterator<Item = Lock<'_>> {
    let houses = marks.houses().filter(|house| !house.is_line()).chain(marks.houses().filter(|house| house.is_line()));
    houses.flat_map(|house| locks_of(marks, house))
}

fn locks_of<'a>(marks: &'a PencilMarks, house: &'a Unit) -> Vec<Lock<'a>> {
    let mut locks = Vec::new();
    for digit in marks.digits_of(house.cells()).iter() {
        let places: SmallVec<[Cell; 16]> = marks.places(house, digit).collect();
        for other in marks.units_of(&places).filter(|&other| other != house) {
            let losers: Vec<Cell> = marks.places(other, digit).filter(|cell| !places.contains(cell)).collect();
            locks.extend((!losers.is_empty()).then_some(Lock { house, other, digit, losers }));
        }
    }
    locks
}

impl Lock<'_> {
    fn reason(&self, marks: &PencilMarks) -> String {
        format!("the {} of {} must go in {}", marks.name(self.digit, "or"), self.house, self.other)
    }

    fn finding(&self, name: &'static str, rating: f64, reason: String) -> Finding {
        Finding::new(name, rating, reason)
            .citing_unit(self.house, self.digit)
            .citing_unit(self.other, Digits::default())
    }
}
