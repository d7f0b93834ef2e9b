//! Playing a puzzle: always the easiest move there is, and a guess if there is none.

use std::collections::HashSet;

use super::chain;
use super::moves::{Kind, Move};
use super::patterns::{self, Pattern};
use super::position::{Position, Start};
use super::rating::Rating;
use super::refute::Refuter;
use super::rules::Rules;
use super::scale;
use crate::grid::difficulty::{Tenths, tenths};
use crate::grid::{PuzzleError, SolveError};
use crate::{Stopped, Var};

/// A pattern of this rating or more takes about so much work for each cell. It is given up when refutations are.
const COSTLY_PATTERN: Tenths = 40;
const COSTLY_WORK: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    NextCell,
    AllCells,
}

/// The moves that reach a goal.
pub(super) fn play(start: &Start<'_>, goal: Goal) -> Result<Vec<Move>, SolveError> {
    let mut player = Player::new(start, Some(Vec::new()))?;
    let empty_at_first = player.empty;
    while player.empty > 0 && (goal == Goal::AllCells || player.empty == empty_at_first) {
        player.advance(Tenths::MAX)?;
    }
    Ok(player.record.unwrap_or_default())
}

/// How hard the hardest move is, if that is below a rating. Play stops at the first move that is not.
pub(in crate::grid) fn rate(start: &Start<'_>, below: Tenths) -> Result<Option<Rating>, SolveError> {
    let mut player = Player::new(start, None)?;
    while player.empty > 0 && player.rating.tenths < below {
        player.advance(Tenths::MAX)?;
    }
    Ok((player.rating.tenths < below).then_some(player.rating))
}

/// Whether moves below a rating fill the grid. It takes any single or refutation that will do, and so is quicker than
/// [`rate`], with which it nearly always agrees.
pub(in crate::grid) fn is_solved_below(start: &Start<'_>, below: Tenths) -> Result<bool, SolveError> {
    let mut player = Player::new(start, None)?;
    player.refuter.hurry();
    while player.empty > 0 {
        match player.naked_single().filter(|single| single.rating < below) {
            Some(single) => player.make(single)?,
            None if player.advance(below)? => {}
            None => return Ok(false),
        }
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
    /// The moves so far, if they are wanted. Spelling out what is crossed out makes play half as slow again.
    record: Option<Vec<Move>>,
    /// That of the hardest move that can be told.
    rating: Rating,
}

impl<'a> Player<'a> {
    fn new(start: &'a Start<'a>, record: Option<Vec<Move>>) -> Result<Self, SolveError> {
        let position = Position::new(start)?;
        let mut patterns = [patterns::basic(), start.patterns.clone()].concat();
        patterns.retain(|_| !position.marks.units().is_empty());
        patterns.sort_by_key(|pattern| tenths(pattern.least_rating));
        let mut player = Self {
            rules: Rules::new(&position),
            refuter: Refuter::new(&position, start.is_unique),
            unrefuted_below: 0,
            pencilled: HashSet::new(),
            empty: start.words.answer().len(),
            record,
            rating: Rating::NONE,
            position,
            patterns,
        };
        let fixed = start.words.answer().iter().copied().filter(|&var| player.position.stepper.is_fixed(var));
        let given = start.filled();
        let (filled, singles): (Vec<Var>, _) = fixed.partition(|var| given.contains(var));
        player.position.singles = singles;
        filled.iter().for_each(|&var| player.fill(var));
        Ok(player)
    }

    /// Makes the easiest move below a rating, and tells whether there was one.
    fn advance(&mut self, below: Tenths) -> Result<bool, SolveError> {
        let moves = self.easiest(below)?;
        let is_any = !moves.is_empty();
        moves.into_iter().try_for_each(|next| self.make(next))?;
        Ok(is_any)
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

    fn make(&mut self, next: Move) -> Result<(), PuzzleError> {
        let (position, mut filled) = (&mut self.position, Vec::new());
        for (var, values) in &next.conclusions {
            if position.words.is_named(*var) && !values.contains(position.solution.value(*var)) {
                let fault = format!("a {} rules out a solution: {}", next.kind.name(), next.reason);
                return Err(PuzzleError::Other(fault));
            }
            let is_news = position.narrow(*var, values);
            if position.words.places(*var).next().is_some() && position.stepper.is_fixed(*var) {
                if is_news {
                    position.singles.push(*var);
                }
                if values.size() == 1 && position.singles.contains(var) {
                    filled.push(*var);
                }
            }
            if !position.words.is_named(*var) {
                let untold = position.untold.entry(*var).or_default();
                *untold = next.rating.max(*untold);
            } else if matches!(next.kind, Kind::Rule | Kind::Combinations | Kind::Total) {
                self.pencilled.insert(*var);
            }
            self.rules.notice(position, *var);
        }
        if position.words.is_named(next.conclusions[0].0) {
            // What a step has made use of is known from then on.
            for (var, _) in &next.premises {
                position.untold.remove(var);
            }
            self.unrefuted_below = 0;
            self.rating = self.rating.with(next.rating, next.kind);
        }
        if let Some(record) = &mut self.record {
            record.push(next);
        }
        filled.iter().for_each(|&var| self.fill(var));
        Ok(())
    }

    fn fill(&mut self, var: Var) {
        self.empty -= 1;
        for (peer, rest) in self.position.fill(var) {
            self.position.narrow(peer, &rest);
            self.rules.notice(&self.position, peer);
            if self.position.stepper.is_fixed(peer) {
                self.position.singles.push(peer.base());
            }
        }
        if let Some(record) = &mut self.record {
            record.extend(self.position.crossing_out(var));
        }
    }
}
