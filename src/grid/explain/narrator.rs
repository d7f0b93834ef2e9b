//! From moves to steps: leaving out what leads nowhere, and putting the rest into words.

use std::collections::{HashMap, HashSet};

use super::moves::{Change, Fact, Kind, Move, of_base, shifted, without};
use super::player::{Goal, Position};
use super::step::Step;
use super::totals::AS;
use super::words::Words;
use crate::grid::Cell;
use crate::{Domain, Var};

/// What the givens and the moves so far have left to each variable.
#[derive(Clone)]
pub(super) struct Knowledge<'a> {
    words: &'a Words<'a>,
    narrowed: HashMap<Var, Domain>,
}

impl<'a> Knowledge<'a> {
    pub(super) fn at(position: &Position<'a>) -> Self {
        let mut known = Self { words: position.words, narrowed: HashMap::new() };
        position.givens.iter().for_each(|given| _ = known.learn(&of_base(given)));
        known
    }

    pub(super) fn get(&self, var: Var) -> Domain {
        match self.narrowed.get(&var.base()) {
            Some(values) => shifted(values, var.offset()),
            None => self.words.declared(var),
        }
    }

    /// Takes in a fact about a plain variable, and returns what is news in it.
    pub(super) fn learn(&mut self, (var, values): &Fact) -> Option<Change> {
        let before = self.get(*var);
        let after = before.intersection(values);
        (after != before).then(|| {
            self.narrowed.insert(*var, after.clone());
            Change { var: *var, before, after }
        })
    }
}

/// Keeps the moves that place something, and those that they rest on. For the next cell, only that one counts.
pub(super) fn trim(position: &Position<'_>, mut moves: Vec<Move>, goal: Goal) -> Vec<Move> {
    let (start, words) = (Knowledge::at(position), position.words);
    let (mut known, mut is_kept) = (start.clone(), Vec::new());
    // By variable: the moves that narrow it, with the values that each leaves.
    let mut sources: HashMap<Var, Vec<(usize, Domain)>> = HashMap::new();
    for (number, each) in moves.iter_mut().enumerate() {
        let is_wanted = |var: Var| if goal == Goal::AllCells { words.is_named(var) } else { words.cell(var).is_some() };
        let mut places = each.kind == Kind::NakedSingle && is_wanted(each.conclusions[0].0);
        for conclusion in &each.conclusions {
            sources.entry(conclusion.0).or_default().push((number, conclusion.1.clone()));
            if let Some(Change { var, after, .. }) = known.learn(conclusion)
                && after.size() == 1
                && each.kind != Kind::CrossingOut
            {
                // To place a value by removing others takes knowing that the rest are gone.
                each.premises.push((var, after.union(&conclusion.1.complement())));
                places |= is_wanted(var);
            }
        }
        // In a hint, what is crossed out after a move is there only if the move is.
        let is_given = || each.premises.iter().all(|(var, _)| start.get(*var).size() == 1);
        is_kept.push(places || each.kind == Kind::CrossingOut && (goal == Goal::AllCells || is_given()));
    }
    // Where the steps run out, it is worth knowing all that they showed.
    if let Some(guess) = moves.iter().position(|each| each.kind == Kind::Guess) {
        is_kept[..guess].fill(true);
    }
    for (number, each) in moves.iter().enumerate().rev() {
        if !is_kept[number] {
            continue;
        }
        for (var, values) in &each.premises {
            let earlier = || sources.get(var).into_iter().flatten().take_while(|source| source.0 < number);
            let mut unexplained = without(&start.get(*var), values);
            for (_, left) in earlier().filter(|source| is_kept[source.0]) {
                unexplained = unexplained.intersection(left);
            }
            for (source, left) in earlier() {
                let rest = unexplained.intersection(left);
                is_kept[*source] |= rest != unexplained;
                unexplained = rest;
            }
        }
    }
    moves.into_iter().zip(is_kept).filter_map(|(each, is_kept)| is_kept.then_some(each)).collect()
}

/// A step for each move that says something of a variable with a name.
pub(super) fn tell(position: &Position<'_>, moves: &[Move]) -> Vec<Step> {
    let (words, mut known) = (position.words, Knowledge::at(position));
    // For a variable without a name: the hardest of the untold moves behind it.
    let mut untold: HashMap<Var, &Move> = HashMap::new();
    let hardness = |each: &&Move| (each.kind.difficulty(), each.kind.rating());
    // For the grounds of a total: the step that first gave them.
    let (mut steps, mut grounds) = (Vec::new(), HashMap::new());
    for each in moves {
        let mut changes: Vec<Change> = each.conclusions.iter().filter_map(|fact| known.learn(fact)).collect();
        match (each.kind, &each.conclusions[..]) {
            (Kind::CrossingOut, _) => changes.retain(|change| !words.is_named(change.var)),
            (Kind::NakedSingle, [(var, value)]) => {
                changes = vec![Change { var: *var, before: value.clone(), after: value.clone() }]
            }
            _ => {}
        }
        let behind = each.premises.iter().filter_map(|(var, _)| untold.get(var).copied());
        let hardest = behind.chain([each]).max_by_key(hardness).unwrap_or(each);
        for change in changes.extract_if(.., |change| !words.is_named(change.var)) {
            let earlier = untold.entry(change.var).or_insert(hardest);
            *earlier = std::cmp::max_by_key(*earlier, hardest, hardness);
        }
        if !each.rules.iter().any(|&id| words.is_clue(id)) {
            changes.retain(|change| change.after.size() == 1 || !words.is_summary(change.var));
        }
        if !changes.is_empty() {
            let mut reason = each.reason.clone();
            if let (Kind::Total { .. }, Some((sum, why))) = (each.kind, each.reason.split_once(AS)) {
                let first = *grounds.entry(why).or_insert(steps.len());
                if first < steps.len() {
                    reason = format!("{sum}{AS}in step {}", first + 1);
                }
            }
            steps.push(step(words, each, hardest, changes, reason));
        }
    }
    steps
}

/// A step is as hard as the `hardest` of its own move and the untold ones behind it.
fn step(words: &Words<'_>, own: &Move, hardest: &Move, changes: Vec<Change>, reason: String) -> Step {
    let (mut placed, mut removed) = (Vec::new(), Vec::new());
    for Change { var, before, after } in &changes {
        match after.value() {
            Some(_) => placed.extend(on_cells(words, *var, after).filter_map(|(cell, own)| Some((cell, own.value()?)))),
            None => removed.extend(on_cells(words, *var, &without(before, after))),
        }
    }
    placed.sort_unstable();
    removed.sort_by_key(|&(cell, _)| cell);
    let mut cited = Knowledge { words, narrowed: HashMap::new() };
    own.premises.iter().for_each(|premise| _ = cited.learn(premise));
    let mut premises: Vec<_> = cited.narrowed.iter().flat_map(|(&var, values)| on_cells(words, var, values)).collect();
    premises.sort_by_key(|&(cell, _)| cell);
    let mut seen = HashSet::new();
    let rules = own.rules.iter().map(|&id| words.constraint(id)).filter(|name| seen.insert(name.clone())).collect();

    let is_borrowed = hardest.kind.difficulty() > own.kind.difficulty() && hardest.reason != own.reason;
    let reason = match is_borrowed {
        true => format!("several rules together, from {} to {}", hardest.reason, reason),
        false => reason,
    };
    Step {
        text: format!("{}: {reason}", words.changes(&changes, "; ")),
        kind: if is_borrowed { hardest.kind } else { own.kind },
        difficulty: hardest.kind.difficulty(),
        rating: hardest.kind.rating().max(own.kind.rating()),
        placed,
        removed,
        premises,
        rules,
    }
}

fn on_cells(words: &Words<'_>, var: Var, values: &Domain) -> impl Iterator<Item = (Cell, Domain)> {
    words.cells(var).map(move |(cell, view)| (cell, shifted(values, view.offset())))
}
