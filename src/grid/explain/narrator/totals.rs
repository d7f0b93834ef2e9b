//! The "rule of 45": a house has a known total, so its cages give the sum of the cells that they miss or that stick out.
//!
//! The compiler derives more sums than these. Here are only those that one sentence can justify.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::across::Distinct;
use crate::grid::explain::words::list;
use crate::grid::{Cell, Clues};
use crate::{Expr, Model};

/// A person would not work with a longer sum, nor add up more houses.
const MOST_CELLS: usize = 4;
const MOST_HOUSES: usize = 5;

/// Some cells, what they add up to, and why.
struct Total {
    cells: Vec<Cell>,
    sum: i64,
    reason: String,
}

/// Posts the short sums that follow from neighbouring houses, each named by its reason.
pub(super) fn post_totals(model: &mut Model, clues: &Clues, groups: &[Distinct]) {
    if clues.cages.is_empty() {
        return;
    }
    let cages = Cages::new(&clues.cages);
    let houses: Vec<&Distinct> = groups.iter().filter(|group| group.needs.is_some()).collect();
    // Houses that are posted one after another, as rows are, lie side by side.
    let unions = (1..=MOST_HOUSES).flat_map(|count| houses.windows(count));
    let mut seen = HashSet::new();
    for Total { cells, sum, reason } in unions.flat_map(|union| cages.totals(union)) {
        if !(1..=MOST_CELLS).contains(&cells.len()) || !seen.insert(cells.clone()) {
            continue;
        }
        let terms: Vec<String> = cells.iter().map(Cell::to_string).collect();
        let name = if cells.len() == 1 { reason } else { format!("{} = {sum}, as {reason}", terms.join(" + ")) };
        let vars = clues.cells.at(&cells);
        model.require(vars.iter().sum::<Expr>().equals(sum)).named(&name);
        if groups.iter().any(|group| cells.iter().all(|&cell| group.has(cell))) {
            model.all_different(vars).named(&name);
        }
    }
}

/// Cages with their sums, no two of which share a cell.
struct Cages<'a> {
    list: &'a [(Vec<Cell>, i32)],
    numbers: HashMap<Cell, usize>,
}

impl<'a> Cages<'a> {
    /// Leaves out a cage that overlaps an earlier one.
    fn new(list: &'a [(Vec<Cell>, i32)]) -> Self {
        let mut numbers = HashMap::new();
        for (number, (cells, _)) in list.iter().enumerate() {
            if !cells.iter().any(|cell| numbers.contains_key(cell)) {
                numbers.extend(cells.iter().map(|&cell| (cell, number)));
            }
        }
        Self { list, numbers }
    }

    /// What the cages wholly within some houses miss; and, if cages cover the houses, what sticks out.
    fn totals(&self, houses: &[&Distinct]) -> Vec<Total> {
        let area: BTreeSet<Cell> = houses.iter().flat_map(|house| &house.cells).map(|&(cell, _)| cell).collect();
        if area.len() != houses.iter().map(|house| house.cells.len()).sum::<usize>() {
            return Vec::new();
        }
        let values = houses.iter().filter_map(|house| house.needs.as_ref()).flat_map(|needs| needs.values());
        let whole: i64 = values.map(i64::from).sum();
        let names = list(houses.iter().map(|house| &house.name), "and");
        let premise = format!("{names} must add up to {whole}");

        let met: BTreeSet<usize> = area.iter().filter_map(|cell| self.numbers.get(cell).copied()).collect();
        let is_within = |number: &usize| self.list[*number].0.iter().all(|cell| area.contains(cell));
        let within: BTreeSet<usize> = met.iter().copied().filter(is_within).collect();

        let missed = area.iter().copied().filter(|cell| !self.numbers.get(cell).is_some_and(|n| within.contains(n)));
        let reason = format!("{premise}, and the cages inside make {}", self.sum(&within));
        let mut totals = vec![Total { cells: missed.collect(), sum: whole - self.sum(&within), reason }];
        if area.iter().all(|cell| self.numbers.contains_key(cell)) {
            let covered: BTreeSet<Cell> = met.iter().flat_map(|&number| &self.list[number].0).copied().collect();
            let cells = covered.difference(&area).copied().collect();
            let reason = format!("{premise}, and the cages that reach in make {}", self.sum(&met));
            totals.push(Total { cells, sum: self.sum(&met) - whole, reason });
        }
        totals
    }

    fn sum(&self, numbers: &BTreeSet<usize>) -> i64 {
        numbers.iter().map(|&number| i64::from(self.list[number].1)).sum()
    }
}
