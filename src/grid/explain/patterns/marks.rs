//! A position as a sudoku player sees it.

use std::fmt;

use smallvec::SmallVec;

use super::digits::Digits;
use crate::grid::explain::english::list;
use crate::grid::{Cell, Grid};
use crate::{ConstraintId, Inference};

/// Cells that must all differ, such as a row, a box or a killer's cage. It displays as its name.
#[derive(Clone, Debug)]
pub struct Unit {
    pub(in crate::grid::explain) id: ConstraintId,
    name: String,
    cells: Vec<Cell>,
    is_house: bool,
    is_row: bool,
    is_column: bool,
}

impl Unit {
    pub(in crate::grid::explain) fn new(id: ConstraintId, name: String, cells: Vec<Cell>, is_house: bool) -> Self {
        let is_row = cells.iter().all(|cell| cell.row() == cells[0].row());
        let is_column = cells.iter().all(|cell| cell.column() == cells[0].column());
        Self { id, name, cells, is_house, is_row, is_column }
    }

    /// Its cells, the filled ones too.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether it must hold each of its digits, as a row must.
    pub fn is_house(&self) -> bool {
        self.is_house
    }

    /// Whether it lies in one row.
    pub fn is_row(&self) -> bool {
        self.is_row
    }

    /// Whether it lies in one row or in one column.
    pub fn is_line(&self) -> bool {
        self.is_row || self.is_column
    }
}

impl PartialEq for Unit {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

/// The digits that each empty cell has left, and the units in which they must differ. A [`Pattern`](super::Pattern)
/// reads these.
#[derive(Clone, Debug)]
pub struct PencilMarks {
    units: Vec<Unit>,
    units_of: Grid<SmallVec<[usize; 4]>>,
    /// What each bit of a set of digits is called.
    names: Vec<String>,
    pub(in crate::grid::explain) digits: Grid<Digits>,
    pub(in crate::grid::explain) is_swappable: Grid<bool>,
}

impl PencilMarks {
    /// Marks with no digits yet.
    pub(in crate::grid::explain) fn new<T>(grid: &Grid<T>, units: Vec<Unit>, names: Vec<String>) -> Self {
        let mut units_of = grid.map(|_| SmallVec::new());
        for (number, unit) in units.iter().enumerate() {
            unit.cells.iter().for_each(|&cell| units_of[cell].push(number));
        }
        Self { units, units_of, names, digits: grid.map(|_| Digits::default()), is_swappable: grid.map(|_| false) }
    }

    /// The unit that a constraint is, if it is one.
    pub(in crate::grid::explain) fn unit(&self, id: ConstraintId) -> Option<&Unit> {
        self.units.binary_search_by_key(&id, |unit| unit.id).ok().map(|position| &self.units[position])
    }

    /// Whether an inference knows only that the cells of units differ.
    pub(in crate::grid::explain) fn account_for(&self, inference: &Inference) -> bool {
        inference.constraints().iter().all(|&id| self.unit(id).is_some())
    }

    /// The empty cells that are in some unit, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.digits.iter().filter(|(_, digits)| !digits.is_empty()).map(|(cell, _)| cell)
    }

    /// What a cell has left. A filled cell has nothing.
    pub fn digits(&self, cell: Cell) -> Digits {
        self.digits.get(cell).copied().unwrap_or_default()
    }

    /// What any of these cells has left.
    pub fn digits_of(&self, cells: &[Cell]) -> Digits {
        cells.iter().map(|&cell| self.digits(cell)).collect()
    }

    /// "1, 2 or 5", with the last word chosen.
    pub fn name(&self, digits: Digits, last_word: &str) -> String {
        list(digits.iter().map(|digit| &self.names[digit.0.trailing_zeros() as usize]), last_word)
    }

    /// Every unit.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The units that must hold each of their digits.
    pub fn houses(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.is_house)
    }

    /// The units that hold all of these cells. There are none if there are no cells.
    pub fn units_of(&self, cells: &[Cell]) -> impl Iterator<Item = &Unit> {
        let numbers = |cell: &Cell| self.units_of.get(*cell).map_or(&[][..], |numbers| numbers);
        let holds_the_rest = move |number: &&usize| cells[1..].iter().all(|cell| numbers(cell).contains(number));
        cells.first().into_iter().flat_map(numbers).filter(holds_the_rest).map(|&number| &self.units[number])
    }

    /// Whether two cells must differ, since they share a unit.
    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        let (Some(of_a), Some(of_b)) = (self.units_of.get(a), self.units_of.get(b)) else { return false };
        a != b && of_a.iter().any(|a| of_b.iter().any(|b| a == b))
    }

    /// The empty cells of a unit that have any of these digits.
    pub fn places(&self, unit: &Unit, digits: Digits) -> impl Iterator<Item = Cell> {
        unit.cells.iter().copied().filter(move |&cell| !(self.digits(cell) & digits).is_empty())
    }

    /// The cells that have a digit and see all of these, in reading order.
    pub fn seeing(&self, cells: &[Cell], digit: Digits) -> Vec<Cell> {
        let peers = self.units_of(&cells[..cells.len().min(1)]).flat_map(|unit| self.places(unit, digit));
        let mut seeing: Vec<Cell> = peers.filter(|&peer| cells.iter().all(|&cell| self.sees(peer, cell))).collect();
        seeing.sort_unstable();
        seeing.dedup();
        seeing
    }

    /// Each set of so many empty cells of a unit that have exactly so many digits between them.
    pub fn subsets(&self, unit: &Unit, cells: usize, digits: usize) -> Vec<Vec<Cell>> {
        let marked = unit.cells.iter().map(|&cell| (cell, self.digits(cell).0));
        choose(marked, cells, digits)
    }

    /// Whether one may argue that swapping this cell's digit would make a second solution: the puzzle is proved to have
    /// only one, and no rule but its houses bears on the cell.
    pub fn is_swappable(&self, cell: Cell) -> bool {
        self.is_swappable.get(cell) == Some(&true)
    }
}

/// Each way to choose `count` items, none with an empty set, whose sets have exactly `width` members between them.
pub(super) fn choose<T: Copy>(items: impl Iterator<Item = (T, u64)>, count: usize, width: usize) -> Vec<Vec<T>> {
    let items: SmallVec<[(T, u64); 16]> =
        items.filter(|(_, set)| (1..=width).contains(&(set.count_ones() as usize))).collect();
    let mut choices = Vec::new();
    extend(&items, (count, width), (&mut SmallVec::new(), 0), &mut choices);
    choices
}

fn extend<T: Copy>(
    items: &[(T, u64)],
    (count, width): (usize, usize),
    (chosen, union): (&mut SmallVec<[T; 8]>, u64),
    choices: &mut Vec<Vec<T>>,
) {
    if chosen.len() == count {
        if union.count_ones() as usize == width {
            choices.push(chosen.to_vec());
        }
        return;
    }
    for (position, &(item, set)) in items.iter().enumerate() {
        if (union | set).count_ones() as usize <= width {
            chosen.push(item);
            extend(&items[position + 1..], (count, width), (chosen, union | set), choices);
            chosen.pop();
        }
    }
}
