//! Digits that have one place left in a house.

use super::digits::Digits;
use super::finding::Finding;
use super::marks::{PencilMarks, Unit};
use crate::grid::Cell;

/// A technique's name, and its rating.
pub(super) type Rated = (&'static str, f64);

pub(super) fn full_house(marks: &PencilMarks) -> Option<Finding> {
    marks.houses().find_map(|house| {
        let mut empty = house.cells().iter().filter(|&&cell| !marks.digits(cell).is_empty());
        let (&cell, None) = (empty.next()?, empty.next()) else { return None };
        let finding = Finding::new("full house", 1.0, format!("the last empty cell of {house}"));
        Some(finding.placing(cell, marks.digits(cell)).citing_unit(house, marks.digits(cell)))
    })
}

/// Boxes are the easiest to scan. A puzzle without any is scanned by its lines.
pub(super) fn hidden_single(marks: &PencilMarks) -> Option<Finding> {
    let boxes = || marks.houses().filter(|house| !house.is_line());
    boxes().find_map(|house| in_house(marks, house, 1.2)).or_else(|| {
        let rating = if boxes().next().is_some() { 1.5 } else { 1.2 };
        marks.houses().filter(|house| house.is_line()).find_map(|house| in_house(marks, house, rating))
    })
}

fn in_house(marks: &PencilMarks, house: &Unit, rating: f64) -> Option<Finding> {
    let (mut once, mut twice) = (Digits::default(), Digits::default());
    for digits in house.cells().iter().map(|&cell| marks.digits(cell)) {
        (once, twice) = (once | digits, twice | once & digits);
    }
    let digit = (once - twice).iter().next()?;
    let reason = format!("the only place for {} in {house}", marks.name(digit, "or"));
    let cell = marks.places(house, digit).next()?;
    Some(Finding::new("hidden single", rating, reason).placing(cell, digit).citing_unit(house, digit))
}

/// The hidden single that a finding would leave in a house. Such a *direct* pattern can be seen without pencil marks,
/// so it has a name and a lower rating of its own.
pub(super) fn left_by(marks: &PencilMarks, finding: &Finding, house: &Unit, (name, rating): Rated) -> Option<Finding> {
    let is_spared = |cell: &Cell| finding.removed.iter().all(|(loser, _)| loser != cell);
    Digits::from_iter(finding.removed.iter().map(|&(_, lost)| lost)).iter().find_map(|digit| {
        let mut left = marks.places(house, digit).filter(is_spared);
        let (cell, None) = (left.next()?, left.next()) else { return None };
        let reason = format!("{}, which leaves one place for {} in {house}", finding.reason, marks.name(digit, "or"));
        let single = Finding { name, rating, reason, removed: Vec::new(), ..finding.clone() };
        Some(single.placing(cell, digit).citing_unit(house, digit))
    })
}
