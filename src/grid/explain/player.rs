//! Playing a puzzle: always the easiest move there is, and a guess if there is none.

use std::collections::HashSet;

use super::chain;
use super::explanation::Rating;
use super::moves::{Kind, Move};
use super::patterns::{self, Pattern};
use super::position::{Position, Start};
use super::refute::Refuter;
use super::rules::Rules;
use super::scale;
use crate::grid::difficulty::{Tenths, tenths};
use crate::grid::{PuzzleError, SolveError};
use crate::{Limits, Stopped, Var};

/// A pattern of this rating or more takes about so much work for each cell. It is given up when refutations are.
const COSTLY_PATTERN: Tenths = 40;
const COSTLY_WORK: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    NextCell,
    AllCells,
}

/// The moves that reach a goal.
pub(super) fn play(start: &Start<'_>, goal: Goal, limits: Limits) -> Result<Vec<Move>, SolveError> {
    let (mut player, filled) = Player::new(start, patterns::direct(), limits)?;
    let mut moves: Vec<Move> = filled.into_iter().filter_map(|var| player.position.crossing_out(var)).collect();
    let empty_at_first = player.empty;
    while player.empty > 0 && (goal == Goal::AllCells || player.empty == empty_at_first) {
        for next in player.easiest(Tenths::MAX)? {
            let filled = player.make(&next)?;
            moves.push(next);
            moves.extend(filled.into_iter().filter_map(|var| player.position.crossing_out(var)));
        }
    }
    Ok(moves)
}

/// How hard the hardest move is, if that is below a rating. Play stops at the first move that is not.
pub(in crate::grid) fn rate(start: &Start<'_>, below: Tenths, limits: Limits) -> Result<Option<Rating>, SolveError> {
    let (mut player, mut rating) = (Player::new(start, patterns::direct(), limits)?.0, Rating::NONE);
    while player.empty > 0 && rating.tenths < below {
        for next in player.easiest(Tenths::MAX)? {
            player.make(&next)?;
            if player.is_told(&next) {
                rating = rating.with(next.rating, next.kind);
            }
        }
    }
    Ok((rating.tenths < below).then_some(rating))
}

/// Whether moves below a rating fill the grid. It takes any single or refutation that will do, and so is quicker than
/// [`rate`], with which it nearly always agrees.
pub(in crate::grid) fn is_solved_below(start: &Start<'_>, below: Tenths, limits: Limits) -> Result<bool, SolveError> {
    let direct = if below > scale::HIDDEN_TRIPLE { Vec::new() } else { patterns::direct() };
    let (mut player, _) = Player::new(start, direct, limits)?;
    player.refuter.hurry();
    while player.empty > 0 {
        let single = player.naked_single().filter(|single| single.rating < below);
        let moves = if let Some(single) = single { vec![single] } else { player.easiest(below)? };
        if moves.is_empty() {
            return Ok(false);
        }
        moves.iter().try_for_each(|next| player.make(next).map(drop))?;
    }
    Ok(true)
}

/// The easiest moves found so far, and the rating that others would have to be below.
struct Easiest {
    below: Tenths,
    moves: Vec<Move>,
}

impl Easiest {
    fn consider(&mut self, found: impl IntoIterator<Item = Move>) {
        let mut found = found.into_iter().peekable();
        if let Some(first) = found.peek().filter(|first| first.rating < self.below) {
            (self.below, self.moves) = (first.rating, found.collect());
        }
    }
}

struct Player<'a> {
    position: Position<'a>,
    /// The easiest first.
    patterns: Vec<Pattern>,
    rules: Rules,
    refuter: Refuter,
    /// There is no refutation below this. Moves about helpers come in long runs, and seldom change that.
    unrefuted_below: Tenths,
    /// The variables that a rule has narrowed.
    pencilled: HashSet<Var>,
    /// How many variables of the answer have yet to be filled in.
    empty: usize,
}

impl<'a> Player<'a> {
    /// Also returns the variables that are filled from the start.
    fn new(start: &'a Start<'a>, direct: Vec<Pattern>, limits: Limits) -> Result<(Self, Vec<Var>), SolveError> {
        let position = Position::new(start, limits)?;
        let mut patterns = [patterns::basic(), direct, start.patterns.clone()].concat();
        patterns.retain(|_| !position.marks.units().is_empty());
        patterns.sort_by_key(|pattern| tenths(pattern.least_rating));
        let mut player = Self {
            rules: Rules::new(&position),
            refuter: Refuter::new(&position, start.is_unique),
            unrefuted_below: 0,
            pencilled: HashSet::new(),
            empty: start.words.answer().len(),
            position,
            patterns,
        };
        let fixed = start.words.answer().iter().copied().filter(|&var| player.position.stepper.is_fixed(var));
        let given = start.filled();
        let (filled, singles): (Vec<Var>, _) = fixed.partition(|var| given.contains(var));
        player.position.singles = singles;
        filled.iter().for_each(|&var| player.fill(var));
        Ok((player, filled))
    }

    /// The easiest move below a rating, if there is one. One about a helper variable brings others like it.
    fn easiest(&mut self, below: Tenths) -> Result<Vec<Move>, Stopped> {
        let mut easiest = Easiest { below, moves: Vec::new() };
        easiest.consider(self.naked_single());
        // Rules and patterns take turns, so that no time goes on one that is harder than the move to be made.
        for pattern in &self.patterns {
            let least_rating = tenths(pattern.least_rating);
            easiest.consider(self.rules.easiest(&mut self.position, easiest.below.min(least_rating))?);
            let is_costly = least_rating >= COSTLY_PATTERN;
            if least_rating >= easiest.below || is_costly && self.refuter.is_spent(&self.position) {
                break;
            }
            self.position
                .stepper
                .spend(self.position.words.answer().len() * if is_costly { COSTLY_WORK } else { 1 })?;
            easiest.consider((pattern.find)(&self.position.marks).and_then(|found| self.position.move_of(found)));
        }
        easiest.consider(self.rules.easiest(&mut self.position, easiest.below)?);
        if easiest.below > self.unrefuted_below {
            let refutation = self.refuter.shortest_below(&mut self.position, easiest.below)?;
            easiest.consider(refutation.map(|refutation| chain::to_move(&self.position, &refutation)));
            self.unrefuted_below = easiest.below;
        }
        easiest.consider((scale::GUESS < easiest.below).then(|| self.guess()));
        Ok(easiest.moves)
    }

    fn is_told(&self, next: &Move) -> bool {
        self.position.words.is_named(next.conclusions[0].0)
    }

    fn naked_single(&self) -> Option<Move> {
        let rating = |var| if self.pencilled.contains(&var) { scale::PENCILLED_SINGLE } else { scale::NAKED_SINGLE };
        let var = self.position.singles.iter().copied().min_by_key(|&var| rating(var))?;
        Some(Move {
            kind: Kind::NAKED_SINGLE,
            rating: rating(var),
            conclusions: vec![self.position.fact(var)],
            premises: vec![self.position.fact(var)],
            rules: Vec::new(),
            reason: "the only value left for it".to_owned(),
        })
    }

    fn guess(&self) -> Move {
        let Position { stepper, words, solution, .. } = &self.position;
        let open = words.answer().iter().copied().filter(|&var| !stepper.is_fixed(var));
        let var = open.min_by_key(|&var| stepper.size(var)).expect("a cell is empty, and is no single");
        let view = words.cell(var).map_or(var, |(_, view)| view);
        Move {
            kind: Kind::Guess,
            rating: scale::GUESS,
            conclusions: vec![(var, solution.value(var).into())],
            premises: vec![self.position.fact(var)],
            rules: Vec::new(),
            reason: format!("a guess, out of {}", words.values_of(view, &stepper.domain(view), "and")),
        }
    }

    /// Returns the variables that the move fills in.
    fn make(&mut self, next: &Move) -> Result<Vec<Var>, PuzzleError> {
        let (position, mut filled) = (&mut self.position, Vec::new());
        for (var, values) in &next.conclusions {
            if position.words.is_named(*var) && !values.contains(position.solution.value(*var)) {
                return Err(PuzzleError::Other(format!(
                    "a {} rules out a solution: {}",
                    next.kind.name(),
                    next.reason
                )));
            }
            let is_news = position.narrow(*var, values);
            if position.words.places(*var).next().is_some() && position.stepper.is_fixed(*var) {
                position.singles.extend(is_news.then_some(*var));
                filled.extend((values.size() == 1 && position.singles.contains(var)).then_some(*var));
            }
            if !position.words.is_named(*var) {
                let untold = position.untold.entry(*var).or_default();
                *untold = next.rating.max(*untold);
            } else if matches!(next.kind, Kind::Rule | Kind::Combinations | Kind::Total) {
                self.pencilled.insert(*var);
            }
            self.rules.notice(position, *var);
        }
        // What a step has made use of is known from then on.
        if self.is_told(next) {
            next.premises.iter().for_each(|(var, _)| _ = self.position.untold.remove(var));
            self.unrefuted_below = 0;
        }
        filled.iter().for_each(|&var| self.fill(var));
        Ok(filled)
    }

    fn fill(&mut self, var: Var) {
        self.empty -= 1;
        for (peer, values) in self.position.fill(var) {
            self.position.narrow(peer, &values);
            self.rules.notice(&self.position, peer);
            if self.position.stepper.is_fixed(peer) {
                self.position.singles.push(peer.base());
            }
        }
    }
}
