//! Each rule as general constraints.

use std::collections::{BTreeMap, HashSet};

use super::sandwich::sandwich;
use super::{Rule, Variant};
use crate::grid::{Adjacency, Cell, Grid};
use crate::{Condition, Domain, Expr, Model, Var};

/// The marks that excuse cells from another rule.
#[derive(Default)]
pub(super) struct Exemptions {
    dots: HashSet<[Cell; 2]>,
    xvs: HashSet<[Cell; 2]>,
    minima: HashSet<Cell>,
    maxima: HashSet<Cell>,
}

impl Exemptions {
    pub(super) fn of(rules: &[Rule]) -> Self {
        let mut marks = Self::default();
        for rule in rules {
            match *rule {
                Rule::Difference { cells: [a, b], .. } | Rule::Ratio { cells: [a, b], .. } => {
                    marks.dots.extend([[a, b], [b, a]])
                }
                Rule::X([a, b]) | Rule::V([a, b]) => marks.xvs.extend([[a, b], [b, a]]),
                Rule::Minimum(cell) => marks.minima.extend([cell]),
                Rule::Maximum(cell) => marks.maxima.extend([cell]),
                _ => {}
            }
        }
        marks
    }
}

impl Variant {
    /// The rules, each with whether it is a clue: whether taking it away only loosens the puzzle, and leaves
    /// it the same kind of puzzle. A dot that excuses its cells from a negative rule is not one.
    pub(super) fn classified_rules(&self, marks: &Exemptions) -> impl Iterator<Item = (&Rule, bool)> {
        let all_dots = self.rules.iter().any(|rule| matches!(rule, Rule::NonConsecutive | Rule::NegativeRatio(_)));
        let all_xvs = self.rules.contains(&Rule::NegativeXv);
        let alone = move |cell, marked: &HashSet<Cell>| {
            !self.regions.neighbours(cell, Adjacency::Orthogonal).cells().iter().any(|other| marked.contains(other))
        };
        self.rules.iter().map(move |rule| {
            let is_clue = match *rule {
                Rule::Difference { .. } | Rule::Ratio { .. } => !all_dots,
                Rule::X(_) | Rule::V(_) => !all_xvs,
                Rule::Minimum(cell) => alone(cell, &marks.minima),
                Rule::Maximum(cell) => alone(cell, &marks.maxima),
                _ => !rule.is_global(),
            };
            (rule, is_clue)
        })
    }
}

/// Posts one rule. Every constraint bears the rule's name.
pub(super) fn post(rule: &Rule, model: &mut Model, cells: &Grid<Var>, regions: &Grid<usize>, marks: &Exemptions) {
    let size = cells.height() as i32;
    let mut poster = Poster { model, cells, regions, size, name: rule.to_string() };
    match *rule {
        Rule::FallingDiagonal => poster.differ(cells.diagonals()[0].cells()),
        Rule::RisingDiagonal => poster.differ(cells.diagonals()[1].cells()),
        Rule::DisjointGroups => poster.disjoint_groups(),
        Rule::AntiKnight => poster.differ_at(Adjacency::Knight),
        Rule::AntiKing => poster.differ_at(Adjacency::King),
        Rule::NonConsecutive => poster.ban(&marks.dots, |a, b| a.abs_diff(b) == 1),
        Rule::NegativeRatio(times) => poster.ban(&marks.dots, |a, b| in_ratio(a, b, times)),
        Rule::NegativeXv => poster.ban(&marks.xvs, |a, b| a + b == 5 || a + b == 10),
        Rule::ExtraRegion(ref region) => poster.differ(region),
        Rule::Cage { cells: ref cage, sum } => {
            poster.differ(cage);
            sum.into_iter().for_each(|sum| poster.require(total(cells, cage).equals(sum)));
        }
        Rule::LittleKiller { start, direction, sum } => {
            poster.require(total(cells, cells.ray(start, direction).cells()).equals(sum))
        }
        Rule::Sandwich { side, index, sum } => {
            poster.model.regular(cells.seen_from(side, index), &sandwich(size, sum)).named(&poster.name);
        }
        Rule::Odd(cell) => poster.require(cells[cell].is_in((1..=size).step_by(2).collect::<Domain>())),
        Rule::Even(cell) => poster.require(cells[cell].is_in((2..=size).step_by(2).collect::<Domain>())),
        Rule::Minimum(cell) => poster.extreme(cell, &marks.minima, |own, other| own.less_than(other)),
        Rule::Maximum(cell) => poster.extreme(cell, &marks.maxima, |own, other| own.greater_than(other)),
        Rule::Difference { cells: [a, b], by } => poster.relate(a, b, |a, b| (a - b).abs() == by),
        Rule::Ratio { cells: [a, b], times } => poster.relate(a, b, |a, b| in_ratio(a, b, times)),
        Rule::X([a, b]) => poster.relate(a, b, |a, b| a + b == 10),
        Rule::V([a, b]) => poster.relate(a, b, |a, b| a + b == 5),
        Rule::Thermometer(ref line) => {
            line.windows(2).for_each(|step| poster.require(cells[step[0]].less_than(cells[step[1]])))
        }
        Rule::Arrow { ref bulb, ref shaft } => {
            let digits = bulb.iter().rev().zip(0..).map(|(&cell, place)| Expr::term(10_i64.pow(place), cells[cell]));
            poster.require(total(cells, shaft).equals(digits.sum::<Expr>()));
        }
        Rule::Palindrome(ref line) => poster.copy(line.iter().take(line.len() / 2).zip(line.iter().rev())),
        Rule::Clone { cells: ref original, ref copy } => poster.copy(original.iter().zip(copy)),
        Rule::Between(ref line) => poster.between(line),
        Rule::Renban(ref line) => poster.renban(line),
        Rule::Whispers { ref line, gap } => {
            line.windows(2).for_each(|step| poster.relate(step[0], step[1], |a, b| (a - b).abs() >= gap))
        }
        Rule::Quadruple { cells: ref quad, ref values } => poster.quadruple(quad, values),
    }
}

fn total(cells: &Grid<Var>, terms: &[Cell]) -> Expr {
    terms.iter().map(|&cell| cells[cell]).sum()
}

fn in_ratio(a: i32, b: i32, times: i32) -> bool {
    a.min(b).saturating_mul(times) == a.max(b)
}

struct Poster<'a> {
    model: &'a mut Model,
    cells: &'a Grid<Var>,
    regions: &'a Grid<usize>,
    size: i32,
    name: String,
}

impl Poster<'_> {
    fn require(&mut self, condition: Condition) {
        self.model.require(condition).named(&self.name);
    }

    fn differ(&mut self, group: &[Cell]) {
        self.model.all_different(self.cells.at(group)).named(&self.name);
    }

    fn share_a_house(&self, a: Cell, b: Cell) -> bool {
        a != b && (a.row() == b.row() || a.column() == b.column() || self.regions[a] == self.regions[b])
    }

    fn value_pairs(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        let size = self.size;
        (1..=size).flat_map(move |a| (1..=size).map(move |b| [a, b]))
    }

    /// A table prunes all that two cells can tell each other, the more so if it knows that they differ.
    fn relate(&mut self, a: Cell, b: Cell, holds: impl Fn(i32, i32) -> bool) {
        let differ = self.share_a_house(a, b);
        let rows = self.value_pairs().filter(|&[x, y]| holds(x, y) && !(differ && x == y));
        self.model.table(self.cells.at([a, b]), rows).named(&self.name);
    }

    fn ban(&mut self, exempt: &HashSet<[Cell; 2]>, banned: impl Fn(i32, i32) -> bool) {
        let rows: Vec<_> = self.value_pairs().filter(|&[x, y]| x == y || banned(x, y)).collect();
        for (a, b) in self.cells.pairs(Adjacency::Orthogonal).filter(|&(a, b)| !exempt.contains(&[a, b])) {
            self.model.forbid(self.cells.at([a, b]), &rows).named(format!("{} between {a} and {b}", self.name));
        }
    }

    fn differ_at(&mut self, adjacency: Adjacency) {
        for (a, b) in self.cells.pairs(adjacency) {
            if !self.share_a_house(a, b) {
                self.model.all_different(self.cells.at([a, b])).named(format!("{} between {a} and {b}", self.name));
            }
        }
    }

    fn disjoint_groups(&mut self) {
        let regions: Vec<Vec<Var>> = self.cells.regions(self.regions).map(|region| region.to_vec()).collect();
        for place in 0..regions.len() {
            let group = regions.iter().map(|region| region[place]);
            self.model.all_different(group).named(format!("disjoint group {}", place + 1));
        }
    }

    fn extreme(&mut self, cell: Cell, marked: &HashSet<Cell>, beats: impl Fn(Var, Var) -> Condition) {
        let cells = self.cells;
        for &other in cells.neighbours(cell, Adjacency::Orthogonal).cells() {
            if !marked.contains(&other) {
                self.require(beats(cells[cell], cells[other]));
            }
        }
    }

    fn copy<'c>(&mut self, pairs: impl Iterator<Item = (&'c Cell, &'c Cell)>) {
        pairs.for_each(|(&a, &b)| self.relate(a, b, |a, b| a == b));
    }

    fn between(&mut self, line: &[Cell]) {
        let [first, middle @ .., last] = line else { return };
        let inside = |[a, b]: [i32; 2]| (a.min(b) + 1..a.max(b)).map(move |value| [a, value, b]);
        let rows: Vec<_> = self.value_pairs().flat_map(inside).collect();
        for cell in middle {
            self.model.table(self.cells.at([first, cell, last]), &rows).named(&self.name);
        }
    }

    fn renban(&mut self, line: &[Cell]) {
        let length = line.len() as i32;
        let lowest = self.model.var(1..=self.size);
        self.differ(line);
        let rows: Vec<_> = self
            .value_pairs()
            .filter(|&[low, value]| (low..low + length).contains(&value) && low + length <= self.size + 1)
            .collect();
        for &cell in line {
            self.model.table([lowest, self.cells[cell]], &rows).named(&self.name);
        }
        // Implied, but it lets the compiler see which values the line must hold.
        self.require(total(self.cells, line).equals(length * lowest + length * (length - 1) / 2));
    }

    fn quadruple(&mut self, quad: &[Cell], values: &[i32]) {
        let mut needed = BTreeMap::new();
        values.iter().for_each(|&value| *needed.entry(value).or_insert(0) += 1);
        let mut totals = Vec::new();
        for (value, times) in needed {
            let total = self.model.var(0..=quad.len() as i32);
            self.require(total.at_least(times));
            totals.push((value, total));
        }
        self.model.cardinality(self.cells.at(quad), totals).named(&self.name);
    }
}
