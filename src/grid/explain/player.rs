//! Playing a puzzle: always the easiest move, else a refutation, else a guess.

use std::collections::{HashMap, VecDeque};

use super::chain;
use super::desk::Desk;
use super::direct::Lookouts;
use super::moves::{Fact, Kind, LINK, Move, Rating, of_base, without};
use super::refute::Refuter;
use super::words::Words;
use crate::grid::{Difficulty, SolveError};
use crate::{ConstraintId, Domain, Limits, Solution, Stepper, Stopped, Technique, Var};

/// A refutation of up to this length is preferred to an implied rule.
const REASONABLE: usize = 10 * LINK;

/// Where play starts, and what may be used.
pub(super) struct Position<'a> {
    pub(super) words: &'a Words<'a>,
    /// The clues on cells, and a player's entries.
    pub(super) givens: Vec<Fact>,
    pub(super) solution: &'a Solution,
    pub(super) is_unique: bool,
    /// No harder reasoning is needed, so none is used.
    pub(super) grade: Difficulty,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    NextCell,
    AllCells,
}

struct Player<'a> {
    desk: Desk<'a>,
    lookouts: Lookouts,
    refuter: Refuter,
    groups_of: HashMap<Var, Vec<(ConstraintId, Var)>>,
    /// Variables that crossing out has left one value, of which nothing has been said yet.
    singles: VecDeque<Var>,
    /// Whether a variable with a name has been narrowed since a plain refutation was last sought.
    has_news: bool,
    /// How many of the variables that cells show have yet to be placed.
    open_cells: usize,
    moves: Vec<Move>,
}

/// The moves that reach a goal. Their facts are about plain variables.
pub(super) fn play(position: &Position<'_>, goal: Goal, limits: Limits) -> Result<Vec<Move>, SolveError> {
    let mut player = Player::new(position, limits)?;
    let at_first = player.open_cells;
    while goal == Goal::AllCells || player.open_cells == at_first {
        let Some(next) = player.next_move()? else { break };
        player.make(next);
    }
    Ok(player.moves)
}

impl<'a> Player<'a> {
    fn new(position: &Position<'a>, limits: Limits) -> Result<Self, SolveError> {
        let (words, model) = (position.words, position.words.model());
        let groups = model.constraints().filter_map(|id| Some((id, model.group(id)?))).collect();
        let mut desk = Desk {
            stepper: Stepper::new(model, limits)?,
            words,
            groups,
            solution: position.solution,
            behind: HashMap::new(),
        };
        position.givens.iter().for_each(|(var, values)| desk.stepper.restrict(*var, values, &[]));
        let mut groups_of: HashMap<Var, Vec<_>> = HashMap::new();
        for inference in desk.stepper.inferences().iter().filter(|each| each.technique() == Technique::Singleton) {
            for &var in inference.scope() {
                groups_of.entry(var.base()).or_default().push((inference.constraints()[0], var));
            }
        }
        let (fixed, open): (Vec<Var>, Vec<Var>) =
            model.variables().iter().partition(|&&var| desk.stepper.is_fixed(var));
        let mut player = Self {
            lookouts: Lookouts::new(&desk, position.grade),
            refuter: Refuter::new(&desk, position.is_unique),
            open_cells: open.into_iter().filter(|&var| words.cell(var).is_some()).count(),
            desk,
            groups_of,
            singles: VecDeque::new(),
            has_news: true,
            moves: Vec::new(),
        };
        fixed.into_iter().for_each(|var| player.cross_out(var));
        Ok(player)
    }

    fn next_move(&mut self) -> Result<Option<Move>, Stopped> {
        if let Some(var) = self.singles.pop_front() {
            let (facts, reason) = (vec![self.desk.fact(var)], "the only value left for it".to_owned());
            let (conclusions, premises) = (facts.clone(), facts);
            return Ok(Some(Move { kind: Kind::NakedSingle, conclusions, premises, rules: Vec::new(), reason }));
        }
        let direct = self.lookouts.easiest(&mut self.desk, Kind::Implied.rating())?;
        if direct.is_some() || self.open_cells == 0 {
            return Ok(direct);
        }
        // Implied rules are there for search, and a short refutation is easier to follow.
        if !self.lookouts.are_idle()
            && std::mem::take(&mut self.has_news)
            && let Some(refutation) = self.refuter.plain(&mut self.desk)?
            && refutation.length <= REASONABLE
        {
            return Ok(Some(chain::tell(&self.desk, &refutation)));
        }
        if let Some(implied) = self.lookouts.easiest(&mut self.desk, Rating::MAX)? {
            return Ok(Some(implied));
        }
        Ok(Some(match self.refuter.find(&mut self.desk)? {
            Some(refutation) => chain::tell(&self.desk, &refutation),
            None => self.guess(),
        }))
    }

    fn guess(&self) -> Move {
        let Desk { stepper, words, solution, .. } = &self.desk;
        let open = words.cell_vars().filter(|&var| !stepper.is_fixed(var));
        let var = open.min_by_key(|&var| stepper.size(var)).expect("a cell is open");
        Move {
            kind: Kind::Guess,
            conclusions: vec![(var, solution.value(var).into())],
            premises: vec![self.desk.fact(var)],
            rules: Vec::new(),
            reason: format!("a guess, out of {}", words.values_of(var, &stepper.domain(var), "and")),
        }
    }

    fn make(&mut self, mut next: Move) {
        next.conclusions.iter_mut().chain(&mut next.premises).for_each(|fact| *fact = of_base(fact));
        let mut placed = Vec::new();
        for (var, values) in &next.conclusions {
            let source = next.rules.first().and_then(|&id| self.desk.source(*var, id));
            self.desk.behind.extend(source);
            if self.narrow(*var, values) || next.kind == Kind::NakedSingle {
                placed.push(*var);
            }
        }
        self.moves.push(next);
        for var in placed {
            self.open_cells -= usize::from(self.desk.words.cell(var).is_some());
            self.cross_out(var);
        }
    }

    /// Tells whether that is what fixes the variable.
    fn narrow(&mut self, var: Var, values: &Domain) -> bool {
        if without(&self.desk.stepper.domain(var), values).is_empty() {
            return false;
        }
        self.desk.stepper.restrict(var, values, &[]);
        let is_fixed = self.desk.stepper.is_fixed(var);
        self.lookouts.notice(var, is_fixed);
        self.has_news |= self.desk.words.is_named(var);
        is_fixed
    }

    /// Also names the peers that had lost the value already, since this is the plainest reason for a step to cite.
    fn cross_out(&mut self, var: Var) {
        let (mut conclusions, mut rules) = (Vec::new(), Vec::new());
        for &(id, own) in self.groups_of.get(&var).into_iter().flatten() {
            let (group, value) = (&self.desk.groups[&id], self.desk.stepper.min(own));
            if group.exempt() != Some(value) {
                let peers = group.vars().iter().filter(|peer| peer.base() != var);
                conclusions.extend(peers.map(|&peer| of_base(&(peer, Domain::from(value).complement()))));
                rules.push(id);
            }
        }
        for (peer, values) in &conclusions {
            if self.narrow(*peer, values) {
                self.singles.push_back(*peer);
            }
        }
        let premises = vec![self.desk.fact(var)];
        self.moves.push(Move { kind: Kind::CrossingOut, conclusions, premises, rules, reason: String::new() });
    }
}
