//! The marks that excuse cells from another rule.

use std::collections::HashSet;

use super::rule::Rule;
use crate::grid::{Adjacency, Cell, Grid};

#[derive(Default)]
pub(super) struct Exemptions {
    pub(super) dots: HashSet<[Cell; 2]>,
    pub(super) xvs: HashSet<[Cell; 2]>,
    pub(super) minima: HashSet<Cell>,
    pub(super) maxima: HashSet<Cell>,
    has_all_dots: bool,
    has_all_xvs: bool,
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
                Rule::NonConsecutive | Rule::NegativeRatio(_) => marks.has_all_dots = true,
                Rule::NegativeXv => marks.has_all_xvs = true,
                _ => {}
            }
        }
        marks
    }

    /// Whether a rule is such a mark, so that taking it away would tighten another.
    pub(super) fn depend_on<T>(&self, rule: &Rule, board: &Grid<T>) -> bool {
        let has_like_neighbour = |cell, marked: &HashSet<Cell>| {
            board.neighbours(cell, Adjacency::Orthogonal).cells().iter().any(|other| marked.contains(other))
        };
        match *rule {
            Rule::Difference { .. } | Rule::Ratio { .. } => self.has_all_dots,
            Rule::X(_) | Rule::V(_) => self.has_all_xvs,
            Rule::Minimum(cell) => has_like_neighbour(cell, &self.minima),
            Rule::Maximum(cell) => has_like_neighbour(cell, &self.maxima),
            _ => false,
        }
    }
}
