//! A nonogram's `<puzzle>`, as webpbn and pbnsolve write it.

use super::element::Element;
use crate::formats::AnyPuzzle;
use crate::grid::TextError;
use crate::puzzles::Nonogram;

pub(super) fn read(puzzle: &mut Element) -> Result<AnyPuzzle, TextError> {
    if let Some(kind) = puzzle.take_text("@type").filter(|kind| kind != "grid") {
        return Err(puzzle.place().unknown(kind));
    }
    let (colours, default) = (puzzle.take("color"), puzzle.take_text("@defaultcolor"));
    if let Some(third) = colours.get(2) {
        return Err(third.place().unknown("color"));
    }
    // With only two colours declared, any that a run names is the ink.
    let ink = (colours.len() < 2).then(|| default.as_deref().unwrap_or("black"));
    let mut axes = [None, None];
    for mut clues in puzzle.take("clues") {
        let axis = match clues.take_text("@type").as_deref() {
            Some("rows") => 0,
            Some("columns") => 1,
            other => return Err(clues.place().unknown(other.unwrap_or("clues"))),
        };
        let lines: Result<Vec<_>, _> = only(&mut clues, "line")?.into_iter().map(|line| runs(line, ink)).collect();
        if axes[axis].replace(lines?).is_some() {
            return Err(clues.place().error("these clues are given twice"));
        }
    }
    puzzle.take("solution");
    let [Some(rows), Some(columns)] = axes else {
        return Err(puzzle.place().error("this puzzle needs <clues type=\"rows\"> and <clues type=\"columns\">"));
    };
    Nonogram::new(rows, columns).map(AnyPuzzle::new).map_err(|error| puzzle.place().error(error))
}

fn runs(mut line: Element, ink: Option<&str>) -> Result<Vec<usize>, TextError> {
    let mut runs = Vec::new();
    for mut count in only(&mut line, "count")? {
        if count.take_text("@color").zip(ink).is_some_and(|(colour, ink)| colour != ink) {
            return Err(count.place().unknown("color"));
        }
        expect_no_more(&count)?;
        runs.push(count.text.parse().map_err(|_| count.place().error("expected a number in <count>"))?);
    }
    runs.retain(|&run| run > 0);
    Ok(runs)
}

/// The children of an element that may hold nothing else.
fn only(parent: &mut Element, name: &str) -> Result<Vec<Element>, TextError> {
    let children = parent.take(name);
    if !parent.text.is_empty() || !parent.take("").is_empty() {
        return Err(parent.place().error("a run is not inside <count>"));
    }
    expect_no_more(parent).map(|()| children)
}

/// Nothing among the clues may go unread, not even an attribute.
fn expect_no_more(element: &Element) -> Result<(), TextError> {
    element.children.first().map_or(Ok(()), |child| Err(child.place().unknown(&child.name)))
}
