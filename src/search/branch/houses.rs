//! The default brancher where houses cross, as in a Latin square.
//!
//! There a value that has few places in a house is as good a choice as a variable that has few values. And
//! scopes are large, so that blaming all of one in full would drown what is known of each variable.

use std::hint::select_unpredictable;

use super::choice::VarChoice;
use super::general::{Branch, MOST_TO_SCAN};
use super::places::value_of_few_places;
use crate::compile::Metadata;
use crate::engine::{Literal, Store, Var};
use crate::search::brancher::{Brancher, Failure, Node};

/// Larger houses are matched, and the general heuristic does better on them.
const LARGEST_HOUSE: usize = 16;

/// The variables of a constraint that fails share this much blame, where the one just guessed at gets 1.
const BLAME_OF_A_SCOPE: f64 = 5.0;

/// Places are looked at after this many failures. A shorter search would not earn back the time.
const FAILURES_BEFORE_PLACES: u32 = 200;

/// What a choice among places is worth, beside one among as many values.
const WORTH_OF_PLACES: f64 = 0.8;

#[derive(Clone)]
pub(in crate::search) struct HouseBranch {
    /// Keeps the weights.
    branch: Branch,
    failures: u32,
    /// By the number of ways: what a choice is worth for each unit of weight.
    worth: [f64; LARGEST_HOUSE + 1],
}

impl HouseBranch {
    /// The brancher, if each variable is in two small houses.
    pub(in crate::search) fn new(vars: &[Var], metadata: &Metadata) -> Option<Self> {
        let small_houses = |var| {
            metadata
                .groups_of(var)
                .filter(|group| group.has_hidden_singles() && group.vars.len() <= LARGEST_HOUSE)
                .count()
        };
        let worth = |ways: usize| if ways < 2 { 0.0 } else { 1.0 / (ways as f64 * (ways as f64).sqrt()) };
        (vars.len() <= MOST_TO_SCAN && vars.iter().all(|&var| small_houses(var) > 1)).then(|| Self {
            branch: Branch::on(vars).variable(VarChoice::ConflictScore),
            failures: 0,
            worth: std::array::from_fn(worth),
        })
    }

    /// The position of the best open variable, and its worth.
    fn best_variable(&self, store: &Store) -> Option<(usize, f64)> {
        // Numbers that are not negative are in the order of their bits, which compare without a branch.
        let (mut best, mut most) = (0, 0);
        for (position, candidate) in self.branch.candidates.iter().enumerate() {
            let worth = (candidate.weight * self.worth[store.size(candidate.var) as usize]).to_bits();
            best = select_unpredictable(worth > most, position, best);
            most = most.max(worth);
        }
        (most > 0).then_some((best, f64::from_bits(most)))
    }

    /// A guess at a value that has fewer places than `ways`, if that is worth more than `most`.
    fn better_place(&self, node: &Node<'_>, ways: u64, most: f64) -> Option<Literal> {
        let (mut most, mut guess) = (most / WORTH_OF_PLACES, None);
        for candidate in &self.branch.candidates {
            if candidate.weight * self.worth[2] > most
                && !node.is_fixed(candidate.var)
                && let Some((value, places)) = value_of_few_places(node, node.metadata, candidate.var)
                && let worth = candidate.weight * self.worth[places as usize]
                && places < ways
                && worth > most
            {
                most = worth;
                guess = Some(Literal::equal(candidate.var, value));
            }
        }
        guess
    }
}

impl Brancher for HouseBranch {
    fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
        let (position, worth) = self.best_variable(node)?;
        let candidate = &self.branch.candidates[position];
        let ways = node.size(candidate.var);
        if self.failures >= FAILURES_BEFORE_PLACES
            && ways > 2
            && let Some(guess) = self.better_place(node, ways, worth)
        {
            return Some(guess);
        }
        Some(Literal::equal(candidate.var, node.min(candidate.var)))
    }

    fn on_start(&mut self, node: &mut Node<'_>) {
        self.failures = 0;
        self.branch.on_start(node);
    }

    fn on_failure(&mut self, failure: &Failure<'_>) {
        self.failures = self.failures.saturating_add(1);
        self.branch.blame(failure, BLAME_OF_A_SCOPE / failure.scope.len().max(1) as f64);
    }
}
