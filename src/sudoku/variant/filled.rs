//! A filled board, as the checks of rules see it.

use std::collections::HashSet;

use super::rule::Rule;
use crate::grid::{Cell, Grid};

pub(super) struct Filled<'a> {
    pub(super) values: &'a Grid<i32>,
    pub(super) regions: &'a Grid<usize>,
    pub(super) rules: &'a [Rule],
}

impl Filled<'_> {
    pub(super) fn size(&self) -> i64 {
        self.values.height() as i64
    }

    pub(super) fn at(&self, cell: Cell) -> i64 {
        self.values[cell].into()
    }

    pub(super) fn read(&self, cells: &[Cell]) -> Vec<i64> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    pub(super) fn sum(&self, cells: &[Cell]) -> i64 {
        self.read(cells).iter().sum()
    }

    pub(super) fn are_distinct(&self, cells: &[Cell]) -> bool {
        self.read(cells).iter().collect::<HashSet<_>>().len() == cells.len()
    }

    /// The least and the greatest value.
    pub(super) fn extremes(&self, cells: &[Cell]) -> (i64, i64) {
        self.read(cells).iter().fold((i64::MAX, 0), |(low, high), &value| (low.min(value), high.max(value)))
    }

    /// Whether each value and the next pass a test.
    pub(super) fn every_step(&self, line: &[Cell], holds: impl Fn(i64, i64) -> bool) -> bool {
        line.windows(2).all(|step| holds(self.at(step[0]), self.at(step[1])))
    }

    /// How many cells of its region come before a cell.
    pub(super) fn place_in_region(&self, cell: Cell) -> usize {
        self.regions.iter().filter(|&(other, &id)| other < cell && id == self.regions[cell]).count()
    }

    /// Whether two cells are neighbours with no mark between them. `mark` gives the cells of a rule that is one.
    pub(super) fn are_unmarked(&self, a: Cell, b: Cell, mark: fn(&Rule) -> Option<[Cell; 2]>) -> bool {
        distance(a, b) == 1 && !self.rules.iter().filter_map(mark).any(|pair| pair == [a, b] || pair == [b, a])
    }
}

/// The square of the distance: 1 for neighbours, 2 diagonally, and 5 for a knight's move.
pub(super) fn distance(a: Cell, b: Cell) -> usize {
    a.row().abs_diff(b.row()).pow(2) + a.column().abs_diff(b.column()).pow(2)
}
