//! The ratings that Sudoku Explainer has no figure for. They go by how much a person must hold in mind.

use crate::grid::difficulty::Tenths;

pub(super) const EASIEST: Tenths = 10;
pub(super) const NAKED_SINGLE: Tenths = 23;
/// A rule has had the cell's few candidates written in, so there is no need to go through all that it sees.
pub(super) const PENCILLED_SINGLE: Tenths = 13;
/// Which cell of a cage has a digit is harder to see than which digits the cage has.
const ORDER: Tenths = 14;
/// A cage that needs a digit takes it from the cells that see its places, as a box does in pointing.
pub(super) const NEEDED_DIGIT: Tenths = 26;
/// A subset of more than four cells.
pub(super) const LARGE_SUBSET: Tenths = 56;
/// A rule that is marked as implied is there for search, and a short refutation is easier to follow.
pub(super) const IMPLIED_RULE: Tenths = 60;
/// What each untold deduction about a helper variable adds to the step that rests on it.
pub(super) const UNTOLD_DEDUCTION: Tenths = 1;
pub(super) const GUESS: Tenths = 120;

/// The length of a refutation counts this much for each simple link.
pub(super) const LINK: usize = 4;

/// What a person must hold in mind to see one conclusion of one rule.
#[derive(Default)]
pub(super) struct Load {
    /// The other cells of the rule that had yet to be decided.
    pub(super) undecided: usize,
    /// The cells of the rule that keep more than two candidates.
    pub(super) wide: usize,
    /// The filled cells that it rests on.
    pub(super) filled: usize,
    /// The empty cells whose candidates it rests on.
    pub(super) pencilled: usize,
    /// Whether it is about which cell has a value, and not only which values the rule has.
    pub(super) is_about_order: bool,
}

/// The scale of one puzzle. No rule alone is rated above the shortest refutation.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) shortest_refutation: Tenths,
    /// What its length can add to a refutation.
    spread: usize,
}

impl Scale {
    /// Where cells have units, patterns name the short arguments, and a refutation begins where they leave off.
    pub(super) fn new(has_units: bool, has_other_rules: bool) -> Self {
        let (shortest_refutation, spread) = match (has_units, has_other_rules) {
            // These follow Sudoku Explainer's figures for chains that branch.
            (true, false) => (75, 27),
            (true, true) => (34, 60),
            (false, _) => (19, 75),
        };
        Self { shortest_refutation, spread }
    }

    pub(super) fn rule(self, Load { undecided, wide, filled, pencilled, is_about_order }: Load) -> Tenths {
        // A rule that is nearly finished is easy, however much of it is filled.
        let reading = between(&[(0, 11), (3, 14), (4, 16), (12, 19)], filled.min(undecided.saturating_add(pencilled)));
        let combining = between(&[(0, 0), (1, 2), (2, 9), (3, 13), (8, 19)], pencilled);
        let listing = between(&[(2, 0), (3, 2), (8, 10)], wide);
        (reading + combining + listing).max(if is_about_order { ORDER } else { EASIEST }).min(self.shortest_refutation)
    }

    /// A sum of so many cells that so many houses imply.
    pub(super) fn total(self, houses: usize, cells: usize) -> Tenths {
        let rating = between(&[(1, 17), (2, 22), (6, 30)], houses) + between(&[(1, 0), (2, 5), (5, 12)], cells);
        rating.min(self.shortest_refutation)
    }

    pub(super) fn refutation(self, length: usize) -> Tenths {
        let percent = [(1, 0), (2, 7), (3, 18), (4, 26), (6, 38), (8, 48), (16, 68), (32, 86), (64, 100)];
        let percent = between(&percent.map(|(links, percent)| (links * LINK, percent)), length);
        let rating = self.shortest_refutation + (self.spread * usize::from(percent) / 100) as Tenths;
        rating.min(nested_refutation(0) - 1)
    }
}

pub(super) fn nested_refutation(length: usize) -> Tenths {
    between(&[(10 * LINK, 95), (100 * LINK, 106), (600 * LINK, 116)], length)
}

/// Reads a figure off the line through some points, which is level beyond them.
fn between(points: &[(usize, u8)], at: usize) -> u8 {
    let next = points.partition_point(|point| point.0 < at).clamp(1, points.len() - 1);
    let ((from, low), (to, high)) = (points[next - 1], points[next]);
    low + (usize::from(high - low) * (at.clamp(from, to) - from) / (to - from)) as u8
}
