//! Deadly patterns: cells with two digits each, in which every digit occurs twice in each house.
//!
//! Such cells could all swap their digits and make a second solution. If there is only one, then some digit that the
//! cells have besides, a *guardian*, must be true.

use crate::grid::{Cell, Digits, Finding, PencilMarks, list};

/// The most cells of a unique loop.
const LONGEST_LOOP: usize = 10;

struct Deadly {
    cells: Vec<Cell>,
    guardians: Vec<(Cell, Digits)>,
    /// What would be so without a guardian.
    threat: String,
    name: &'static str,
    /// Its rating, unless it also takes a subset.
    tenths: usize,
}

/// A unique rectangle, or a longer loop of cells with the same two digits.
pub(super) fn unique_loop(marks: &PencilMarks) -> Option<Finding> {
    let mut found = Vec::new();
    for first in marks.cells().filter(|&cell| marks.digits(cell).len() == 2 && marks.is_swappable(cell)) {
        let pair = marks.digits(first);
        for_each_loop(marks, pair, &mut vec![first], &mut |cells| {
            let mut cells = cells.to_vec();
            cells.sort_unstable();
            let threat = format!("{} could swap {}", list(&cells, "and"), marks.name(pair, "and"));
            let (name, tenths) = match cells.len() {
                4 => ("unique rectangle", 45),
                6 => ("unique loop", 46),
                8 => ("unique loop", 47),
                _ => ("unique loop", 50),
            };
            let guardians = guardians(marks, &cells, |_| pair);
            found.extend(Deadly { cells, guardians, threat, name, tenths }.escape(marks));
        });
    }
    found.into_iter().min_by(|a, b| a.rating().total_cmp(&b.rating()))
}

/// Adds cells that have both digits, until each of their houses holds two of them.
fn for_each_loop(marks: &PencilMarks, pair: Digits, cells: &mut Vec<Cell>, visit: &mut impl FnMut(&[Cell])) {
    let guardians = guardians(marks, cells, |_| pair);
    let digits: Digits = guardians.iter().map(|guardian| guardian.1).collect();
    let held: Vec<_> = (cells.chunks(1).flat_map(|cell| marks.units_of(cell)))
        .map(|house| (house, cells.iter().filter(|cell| house.cells().contains(cell)).count()))
        .collect();
    if guardians.len() > 2 && digits.len() > 1 || held.iter().any(|&(_, count)| count > 2) {
        return;
    }
    let Some(&(house, _)) = held.iter().find(|&&(_, count)| count == 1) else { return visit(cells) };
    for &next in house.cells().iter().filter(|&&next| marks.digits(next).contains(pair) && marks.is_swappable(next)) {
        // A loop is found from the first of its cells that has just the pair.
        let is_found_sooner = next < cells[0] && marks.digits(next) == pair;
        if cells.len() < LONGEST_LOOP && !cells.contains(&next) && !is_found_sooner {
            cells.push(next);
            for_each_loop(marks, pair, cells, visit);
            cells.pop();
        }
    }
}

/// A bivalue universal grave: all the empty cells make one deadly pattern.
pub(super) fn bug(marks: &PencilMarks) -> Option<Finding> {
    let cells: Vec<Cell> = marks.cells().collect();
    let deadly_pair = |cell: Cell| {
        let is_rare = |&digit: &Digits| marks.units_of(&[cell]).any(|house| marks.places(house, digit).count() == 2);
        if marks.digits(cell).len() == 2 {
            marks.digits(cell)
        } else {
            marks.digits(cell).iter().filter(is_rare).collect()
        }
    };
    let has_each_twice = |cells: &[Cell]| {
        let count = |digit| cells.iter().filter(|&&cell| deadly_pair(cell).contains(digit)).count();
        marks.digits_of(cells).iter().all(|digit| count(digit) == 2)
    };
    let is_deadly = cells.iter().all(|&cell| marks.is_swappable(cell) && deadly_pair(cell).len() == 2)
        && marks.houses().all(|house| has_each_twice(house.cells()));
    let threat = "every empty cell could swap its two digits".to_owned();
    let guardians = is_deadly.then(|| guardians(marks, &cells, deadly_pair))?;
    let (name, tenths) = if guardians.len() == 1 { ("BUG+1", 56) } else { ("BUG", 57) };
    Deadly { cells, guardians, threat, name, tenths }.escape(marks)
}

fn guardians(marks: &PencilMarks, cells: &[Cell], pair: impl Fn(Cell) -> Digits) -> Vec<(Cell, Digits)> {
    let besides = cells.iter().map(|&cell| (cell, marks.digits(cell) - pair(cell)));
    besides.filter(|(_, digits)| !digits.is_empty()).collect()
}

impl Deadly {
    /// The easiest thing that follows from a guardian being true. These are the four types of Sudoku Explainer.
    fn escape(&self, marks: &PencilMarks) -> Option<Finding> {
        let cells: Vec<Cell> = self.guardians.iter().map(|guardian| guardian.0).collect();
        let digits: Digits = self.guardians.iter().map(|guardian| guardian.1).collect();
        let finding = |subset: usize, more: &str| {
            let (cells, digits) = (list(&cells, "or"), marks.name(digits, "or"));
            let reason = format!("{cells} is {digits}, or else {}, for a second solution{more}", self.threat);
            Finding::new(self.name, (self.tenths + subset) as f64 / 10.0, reason).citing(&self.cells)
        };
        if let [cell] = cells[..] {
            return Some(finding(0, "").removing(&cells, marks.digits(cell) - digits));
        }
        let losers = marks.seeing(&cells, digits);
        if digits.len() == 1 && !losers.is_empty() {
            return Some(finding(0, "").removing(&losers, digits));
        }
        // Two cells have the guardians, and the only places for a digit.
        if let [(a, a_guards), (b, b_guards)] = self.guardians[..] {
            let shared = (marks.digits(a) - a_guards) & (marks.digits(b) - b_guards);
            for house in marks.units_of(&cells) {
                if let Some(digit) = shared.iter().find(|&digit| marks.places(house, digit).count() == 2) {
                    let more = format!("; and the other is the {} of {house}", marks.name(digit, "or"));
                    let finding = finding(0, &more).removing(&[a], marks.digits(a) - a_guards - digit);
                    return Some(finding.removing(&[b], marks.digits(b) - b_guards - digit).citing_unit(house, digit));
                }
            }
        }
        // The guardians of one unit count as a cell, and make a naked subset with others.
        (digits.len().max(2) - 1..=4).find_map(|size| {
            marks.units_of(&cells).find_map(|house| {
                let sets = [size + 1, size].into_iter().flat_map(|width| marks.subsets(house, size, width));
                sets.filter(|set| set.iter().all(|cell| !cells.contains(cell))).find_map(|set| {
                    let used = Some(marks.digits_of(&set) | digits).filter(|used| used.len() == size + 1)?;
                    let is_outside = |cell: &Cell| !cells.contains(cell) && !set.contains(cell);
                    let losers: Vec<Cell> = marks.places(house, used).filter(is_outside).collect();
                    losers.first()?;
                    let more =
                        format!("; and with {} it uses up {} in {house}", list(&set, "and"), marks.name(used, "and"));
                    Some(
                        finding(size, &more).removing(&losers, used).citing(&set).citing_unit(house, Digits::default()),
                    )
                })
            })
        })
    }
}
