//! A step before it is put into words, and how hard each kind is.

use crate::grid::Difficulty;
use crate::{ConstraintId, Domain, Var};

/// That a variable has one of some values.
pub(super) type Fact = (Var, Domain);

/// In hundredths, on the scale of Sudoku Explainer where that has the same pattern.
pub(super) type Rating = u16;

/// The conclusions follow from the premises by the rules alone, unless it is a guess.
#[derive(Clone, Debug)]
pub(super) struct Move {
    pub(super) kind: Kind,
    pub(super) conclusions: Vec<Fact>,
    pub(super) premises: Vec<Fact>,
    pub(super) rules: Vec<ConstraintId>,
    pub(super) reason: String,
}

/// A plain variable, with its values before and after something.
pub(super) struct Change {
    pub(super) var: Var,
    pub(super) before: Domain,
    pub(super) after: Domain,
}

impl Change {
    /// That the variable has its one value, or else that it lacks those that it has lost.
    pub(super) fn conclusion(&self) -> Fact {
        (self.var, if self.after.size() == 1 { self.after.clone() } else { self.lost().complement() })
    }

    pub(super) fn lost(&self) -> Domain {
        without(&self.before, &self.after)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A placed value leaves its groups, which goes without saying.
    CrossingOut,
    NakedSingle,
    HiddenSingle,
    /// One rule, which has so many variables open.
    Rule(usize),
    Combinations(usize),
    Implied,
    Pointing,
    Claiming,
    Total {
        houses: usize,
        terms: usize,
    },
    /// Of this size.
    NakedSet(usize),
    HiddenSet(usize),
    Fish(usize),
    /// Of this length.
    Refutation(usize),
    NestedRefutation(usize),
    Guess,
}

/// The length of a refutation counts this much for each simple link.
pub(super) const LINK: usize = 2;

impl Kind {
    pub(super) fn name(self) -> &'static str {
        let by_size = |size: usize, names: [&'static str; 4]| names[size.clamp(2, 5) - 2];
        match self {
            Self::CrossingOut => "crossing out",
            Self::NakedSingle => "naked single",
            Self::HiddenSingle => "hidden single",
            Self::Rule(_) => "rule",
            Self::Combinations(_) => "combinations",
            Self::Implied => "implied rule",
            Self::Pointing => "pointing",
            Self::Claiming => "claiming",
            Self::Total { .. } => "total",
            Self::NakedSet(size) => by_size(size, ["naked pair", "naked triple", "naked quad", "naked set"]),
            Self::HiddenSet(size) => by_size(size, ["hidden pair", "hidden triple", "hidden quad", "hidden set"]),
            Self::Fish(size) => by_size(size, ["X-wing", "swordfish", "jellyfish", "fish"]),
            Self::Refutation(_) => "refutation",
            Self::NestedRefutation(_) => "nested refutation",
            Self::Guess => "guess",
        }
    }

    /// Whether solvers know it by its name.
    pub(super) fn is_pattern(self) -> bool {
        use Kind::*;
        matches!(self, NakedSingle | HiddenSingle | Pointing | Claiming | NakedSet(_) | HiddenSet(_) | Fish(_))
    }

    pub(super) fn difficulty(self) -> Difficulty {
        match self {
            Self::CrossingOut | Self::NakedSingle | Self::Rule(_) => Difficulty::Easy,
            Self::HiddenSingle => Difficulty::Medium,
            Self::NakedSet(_) | Self::HiddenSet(_) => Difficulty::Hard,
            _ => Difficulty::Expert,
        }
    }

    pub(super) fn rating(self) -> Rating {
        let by_size = |size: usize, ratings: [Rating; 4]| ratings[size.clamp(2, 5) - 2];
        match self {
            Self::CrossingOut | Self::NakedSingle => 100,
            Self::HiddenSingle => 150,
            Self::Rule(open) => between(&[(1, 100), (2, 130), (4, 160), (10, 200), (40, 250)], open),
            Self::Combinations(open) => between(&[(1, 100), (2, 140), (3, 200), (5, 280), (9, 340)], open),
            Self::Pointing => 260,
            Self::Claiming => 280,
            Self::Implied => 700,
            Self::Total { houses, terms } => (190 + 25 * houses.min(6) + 25 * terms.min(6)) as Rating,
            Self::NakedSet(size) => by_size(size, [300, 360, 500, 560]),
            Self::HiddenSet(size) => by_size(size, [340, 400, 540, 580]),
            Self::Fish(size) => by_size(size, [320, 380, 520, 570]),
            Self::Refutation(length) => {
                let links = [(1, 360), (3, 420), (4, 600), (5, 730), (6, 820), (8, 880), (12, 910), (40, 940)];
                between(&links.map(|(links, rating)| (links * LINK, rating)), length)
            }
            Self::NestedRefutation(length) => {
                between(&[(10 * LINK, 950), (100 * LINK, 1060), (600 * LINK, 1160)], length)
            }
            Self::Guess => 1200,
        }
    }
}

/// Reads a rating off the line through some points, which is level beyond them.
fn between(points: &[(usize, Rating)], at: usize) -> Rating {
    let next = points.partition_point(|point| point.0 < at).clamp(1, points.len() - 1);
    let ((from, low), (to, high)) = (points[next - 1], points[next]);
    low + (usize::from(high - low) * (at.clamp(from, to) - from) / (to - from)) as Rating
}

pub(super) fn without(values: &Domain, others: &Domain) -> Domain {
    values.intersection(&others.complement())
}

/// The same fact, of the variable that is viewed.
pub(super) fn of_base((var, values): &Fact) -> Fact {
    (var.base(), shifted(values, -var.offset()))
}

pub(super) fn shifted(values: &Domain, offset: i64) -> Domain {
    let shift = |bound: i32| (i64::from(bound) + offset).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    Domain::from_ranges(values.ranges().map(|range| shift(*range.start())..=shift(*range.end())))
}
