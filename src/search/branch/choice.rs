//! The heuristics that a [`Branch`](super::Branch) is made of.

use super::places::scarcest_value;
use crate::engine::{Literal, Var};
use crate::search::brancher::Node;

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) var: Var,
    /// The variable's degree, in the sense that the [`VarChoice`] gives that.
    pub(super) weight: f64,
    /// The value to try first, if it is left.
    pub(super) phase: Option<i32>,
    /// A guess at this variable has failed.
    pub(super) has_failed: bool,
}

/// Which open variable to branch on. Ties go to the first, unless said otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VarChoice {
    /// The first.
    InputOrder,
    /// Minimum remaining values: the one with the fewest, holes counted.
    Mrv(TieBreak),
    /// dom/ddeg: the least ratio of values to dynamic degree, which is the number of the variable's constraints that
    /// have another unfixed variable.
    DomDdeg,
    /// Boussemart's dom/wdeg: as `DomDdeg`, but each of those constraints counts once more for each time that it has
    /// failed. Both of these read every constraint at every node.
    DomWdeg,
    /// A dom/wdeg with decay, which is quick on large models. The weights are on the variables: each failure raises
    /// those of its constraint and of the variable just guessed at, and old failures fade. The default search uses this.
    ConflictScore,
    /// Any, with equal chances.
    Random,
}

/// Which of the variables with the fewest values [`VarChoice::Mrv`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TieBreak {
    /// The first.
    First,
    /// The one in the most constraints.
    Degree,
    /// The one with the greatest weighted degree, as in [`VarChoice::DomWdeg`].
    WeightedDegree,
    /// Any, with equal chances.
    Random,
}

/// What to try first for the chosen variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueChoice {
    /// The least value.
    Min,
    /// The greatest value.
    Max,
    /// The lower half of the range.
    Split,
    /// The upper half of the range.
    ReverseSplit,
    /// Any value, with equal chances.
    Random,
    /// The value that the variable last had, if that is left, and otherwise the least.
    SavedPhase,
    /// What the default search does, which may change as it is tuned. It tries a value that has two
    /// places left in a house, or the value from the latest solution, or before that from the fullest assignment so far; failing that, the one
    /// with the fewest places in a house, or the least. A wide domain is halved instead
    /// once a guess in it has failed.
    Auto,
}

impl VarChoice {
    /// Lower is better, and a fixed variable scores infinity.
    #[inline]
    pub(super) fn score(self, candidate: &Candidate, node: &mut Node<'_>) -> f64 {
        if node.is_fixed(candidate.var) {
            return f64::INFINITY;
        }
        let size = node.size(candidate.var).cast_signed() as f64;
        match self {
            Self::InputOrder => 0.0,
            Self::Mrv(TieBreak::First) => size,
            Self::Mrv(TieBreak::Degree | TieBreak::WeightedDegree) => size + 0.5 / (1.0 + candidate.weight),
            Self::Mrv(TieBreak::Random) => size + node.rng().fraction(),
            Self::DomDdeg | Self::DomWdeg | Self::ConflictScore => size / candidate.weight,
            Self::Random => node.rng().fraction(),
        }
    }

    pub(super) fn uses_dynamic_degrees(self) -> bool {
        matches!(self, Self::DomDdeg | Self::DomWdeg | Self::Mrv(TieBreak::WeightedDegree))
    }

    /// Whether a score changes only with the variable's own domain and weight.
    pub(super) fn is_stable(self) -> bool {
        matches!(self, Self::ConflictScore | Self::Mrv(TieBreak::First | TieBreak::Degree))
    }
}

/// Refuting more values than this one at a time is slower than halving.
const MOST_TO_TRY_IN_TURN: u64 = 64;

impl ValueChoice {
    pub(super) fn literal(self, candidate: &Candidate, node: &mut Node<'_>) -> Literal {
        let var = candidate.var;
        let (min, max) = (node.min(var), node.max(var));
        let lower_half = Literal::at_most(var, min.wrapping_add_unsigned(max.abs_diff(min) / 2));
        let phase = candidate.phase.filter(|&phase| node.contains(var, phase));
        match self {
            Self::Min => Literal::equal(var, min),
            Self::Max => Literal::equal(var, max),
            Self::Split => lower_half,
            Self::ReverseSplit => !lower_half,
            Self::Random => Literal::equal(var, random_value(node, var)),
            Self::Auto if phase.is_none() && candidate.has_failed && node.size(var) > MOST_TO_TRY_IN_TURN => lower_half,
            Self::Auto => {
                let may_differ = phase.is_none() || node.size(var) > 2;
                let scarcest = may_differ.then(|| scarcest_value(node, node.metadata, var, phase.is_some())).flatten();
                // With two places for the value, the refutation settles it as well.
                let value = match (scarcest, phase) {
                    (Some((value, 2)), _) | (Some((value, _)), None) | (_, Some(value)) => value,
                    (None, None) => min,
                };
                Literal::equal(var, value)
            }
            Self::SavedPhase => Literal::equal(var, phase.unwrap_or(min)),
        }
    }

    pub(super) fn uses_phases(self) -> bool {
        matches!(self, Self::SavedPhase | Self::Auto)
    }
}

fn random_value(node: &mut Node<'_>, var: Var) -> i32 {
    let size = node.size(var);
    let rank = node.rng().below(size);
    node.nth_value(var, rank).expect("the rank is below the size")
}
