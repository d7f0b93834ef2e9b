//! Each rule as a test of a filled board. Nothing here is shared with the model.

use std::collections::HashSet;

use super::{Rule, Variant};
use crate::grid::{Cell, Grid, Side, Violation};

impl Variant {
    /// The board must be of the right size.
    pub(super) fn check_rule(&self, rule: &Rule, board: &Grid<i32>) -> Result<(), Violation> {
        let last = board.height() - 1;
        let is_dot = |rule: &Rule| matches!(rule, Rule::Difference { .. } | Rule::Ratio { .. });
        let is_xv = |rule: &Rule| matches!(rule, Rule::X(_) | Rule::V(_));
        let unmarked = |a: Cell, b: Cell, is_mark: &dyn Fn(&Rule) -> bool| {
            let joins = |rule: &Rule| rule.cells() == [a, b] || rule.cells() == [b, a];
            distance(a, b) == 1 && !self.rules.iter().any(|rule| is_mark(rule) && joins(rule))
        };
        let place =
            |cell: Cell| self.regions.iter().filter(|&(other, &id)| other < cell && id == self.regions[cell]).count();
        let breaks = |a: Cell, b: Cell| {
            let (x, y) = (i64::from(board[a]), i64::from(board[b]));
            match *rule {
                Rule::FallingDiagonal => x == y && a.row() == a.column() && b.row() == b.column(),
                Rule::RisingDiagonal => x == y && a.row() + a.column() == last && b.row() + b.column() == last,
                Rule::DisjointGroups => x == y && place(a) == place(b),
                Rule::AntiKnight => x == y && distance(a, b) == 5,
                Rule::AntiKing => x == y && distance(a, b) <= 2,
                Rule::NonConsecutive => x + 1 == y && unmarked(a, b, &is_dot),
                Rule::NegativeRatio(times) => x * i64::from(times) == y && unmarked(a, b, &is_dot),
                Rule::NegativeXv => matches!(x + y, 5 | 10) && unmarked(a, b, &is_xv),
                _ => false,
            }
        };
        if !rule.is_global() {
            return Violation::unless(self.obeys(rule, board), rule, &rule.cells());
        }
        let mut pairs = board.cells().flat_map(|a| board.cells().map(move |b| [a, b]));
        pairs.find(|&[a, b]| a != b && breaks(a, b)).map_or(Ok(()), |pair| Err(Violation::new(rule, &pair)))
    }

    fn obeys(&self, rule: &Rule, board: &Grid<i32>) -> bool {
        let read = |cells: &[Cell]| -> Vec<i64> { cells.iter().map(|&cell| board[cell].into()).collect() };
        let add = |cells: &[Cell]| read(cells).iter().sum::<i64>();
        let values = read(&rule.cells());
        let (low, high) = (*values.iter().min().unwrap_or(&0), *values.iter().max().unwrap_or(&0));
        let distinct = values.iter().collect::<HashSet<_>>().len() == values.len();
        let rivals = |cell: Cell, mark: fn(Cell) -> Rule| {
            let neighbours = board.iter().filter(move |&(other, _)| distance(cell, other) == 1);
            neighbours.filter(move |&(other, _)| !self.rules.contains(&mark(other))).map(|(_, &value)| value)
        };
        match *rule {
            Rule::ExtraRegion(_) => distinct,
            Rule::Cage { ref cells, sum } => distinct && sum.is_none_or(|sum| add(cells) == i64::from(sum)),
            Rule::LittleKiller { start, direction, sum } => {
                let walk = std::iter::successors(Some(start), |cell| cell.step(direction));
                walk.map_while(|cell| board.get(cell)).sum::<i32>() == sum
            }
            Rule::Sandwich { side, index, sum } => {
                let line =
                    if matches!(side, Side::Left | Side::Right) { board.row(index) } else { board.column(index) }
                        .to_vec();
                let [a, b] = [1, line.len() as i32].map(|crust| line.iter().position(|&value| value == crust));
                (0..line.len()).filter(|&at| a.min(b) < Some(at) && Some(at) < a.max(b)).map(|at| line[at]).sum::<i32>()
                    == sum
            }
            Rule::Odd(_) => low % 2 == 1,
            Rule::Even(_) => low % 2 == 0,
            Rule::Minimum(cell) => rivals(cell, Rule::Minimum).all(|value| board[cell] < value),
            Rule::Maximum(cell) => rivals(cell, Rule::Maximum).all(|value| board[cell] > value),
            Rule::Difference { by, .. } => high - low == i64::from(by),
            Rule::Ratio { times, .. } => high == low * i64::from(times),
            Rule::X(_) => low + high == 10,
            Rule::V(_) => low + high == 5,
            Rule::Thermometer(_) => values.is_sorted_by(|a, b| a < b),
            Rule::Arrow { ref bulb, ref shaft } => {
                read(bulb).iter().fold(0, |number, digit| number * 10 + digit) == add(shaft)
            }
            Rule::Palindrome(_) => values.iter().eq(values.iter().rev()),
            Rule::Between(_) => {
                let (first, last) = (values[0], values[values.len() - 1]);
                values[1..values.len() - 1].iter().all(|value| (value - first) * (value - last) < 0)
            }
            Rule::Renban(_) => distinct && high - low + 1 == values.len() as i64,
            Rule::Whispers { gap, .. } => values.windows(2).all(|step| (step[0] - step[1]).abs() >= i64::from(gap)),
            Rule::Clone { ref cells, ref copy } => read(cells) == read(copy),
            Rule::Quadruple { values: ref wanted, .. } => wanted.iter().all(|&one| {
                values.iter().filter(|&&value| value == i64::from(one)).count()
                    >= wanted.iter().filter(|&&value| value == one).count()
            }),
            _ => unreachable!("a global rule is checked pair by pair"),
        }
    }
}

/// The square of the distance: 1 for neighbours, 2 diagonally, and 5 for a knight's move.
fn distance(a: Cell, b: Cell) -> usize {
    a.row().abs_diff(b.row()).pow(2) + a.column().abs_diff(b.column()).pow(2)
}
