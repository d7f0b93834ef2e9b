//! Digits that have one place left in a house.

use super::digits::Digits;
use super::finding::Finding;
use super::marks::{PencilMarks, Unit};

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
