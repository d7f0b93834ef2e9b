//! The general constraints that several rules are made of.

use super::exemptions::Exemptions;
use crate::grid::{Cell, Grid};
use crate::{Condition, Expr, Model, Var};

/// Up to this size, a table may list a share of all pairs of values. Beyond, it would outweigh its puzzle.
pub(super) const LARGEST_FOR_TABLES: i32 = 16;

/// Posts one rule. Every constraint bears the rule's name.
pub(super) struct Poster<'a> {
    pub(super) model: &'a mut Model,
    pub(super) cells: &'a Grid<Var>,
    pub(super) regions: &'a Grid<usize>,
    pub(super) marks: &'a Exemptions,
    pub(super) size: i32,
    pub(super) name: String,
}

impl Poster<'_> {
    pub(super) fn total(&self, terms: &[Cell]) -> Expr {
        terms.iter().map(|&cell| self.cells[cell]).sum()
    }

    pub(super) fn require(&mut self, condition: Condition) {
        self.model.require(condition).named(&self.name);
    }

    pub(super) fn imply(&mut self, premise: Condition, conclusion: Condition) {
        self.model.implies(premise, conclusion).named(&self.name);
    }

    /// For a rule that no board can meet.
    pub(super) fn fail(&mut self, cell: Cell) {
        self.require(self.cells[cell].equals(0));
    }

    pub(super) fn differ(&mut self, group: &[Cell]) {
        self.model.all_different(self.cells.at(group)).named(&self.name);
    }

    pub(super) fn share_a_house(&self, a: Cell, b: Cell) -> bool {
        a != b && (a.row() == b.row() || a.column() == b.column() || self.regions[a] == self.regions[b])
    }

    pub(super) fn value_pairs(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        let size = self.size;
        (1..=size).flat_map(move |a| (1..=size).map(move |b| [a, b]))
    }

    /// A table prunes all that two cells can tell each other, the more so if it knows that they differ.
    pub(super) fn relate(&mut self, [a, b]: [Cell; 2], holds: impl Fn(i32, i32) -> bool) {
        let differ = self.share_a_house(a, b);
        let rows = self.value_pairs().filter(|&[x, y]| holds(x, y) && !(differ && x == y));
        self.model.table(self.cells.at([a, b]), rows).named(&self.name);
    }

    pub(super) fn keep_apart(&mut self, [a, b]: [Cell; 2], gap: i32) {
        if self.size <= LARGEST_FOR_TABLES {
            return self.relate([a, b], |a, b| (a - b).abs() >= gap);
        }
        let rise = |from: Cell, to: Cell| (self.cells[to] - self.cells[from]).at_least(gap);
        let either = [rise(a, b), rise(b, a)];
        self.model.clause(either).named(&self.name);
    }

    pub(super) fn copy<'c>(&mut self, pairs: impl Iterator<Item = (&'c Cell, &'c Cell)>) {
        pairs.for_each(|(&a, &b)| self.relate([a, b], |a, b| a == b));
    }

    /// Each of these groups adds up to the same.
    pub(super) fn equal_sums(&mut self, groups: &[Vec<Cell>]) {
        let Some(shortest) = groups.iter().min_by_key(|group| group.len()).filter(|_| groups.len() > 1) else { return };
        let sum = match shortest[..] {
            [cell] => self.cells[cell],
            _ => self.model.var(1..=self.size.saturating_mul(shortest.len() as i32)),
        };
        for group in groups.iter().filter(|&group| group.len() > 1 || group != shortest) {
            self.require(self.total(group).equals(sum));
        }
    }
}
