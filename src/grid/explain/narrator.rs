//! From moves to steps: leaving out what leads nowhere, and putting the rest into words.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::english::list;
use super::moves::{Change, Fact, Kind, Move, of_base, shifted, without};
use super::player::{self, Goal};
use super::position::Start;
use super::step::Step;
use super::sums::AS;
use super::words::{UNNAMED, Words};
use crate::grid::{Grid, Place, SolveError};
use crate::{ConstraintId, Domain, Var};

/// A step names at most so many of the rules that it uses only through helper variables, and counts the rest.
const MOST_NAMED: usize = 3;

/// What the givens and the moves so far have left to each variable.
#[derive(Clone)]
pub(super) struct Knowledge<'a> {
    words: &'a Words<'a>,
    narrowed: HashMap<Var, Domain>,
    filled: HashSet<Var>,
}

impl<'a> Knowledge<'a> {
    pub(super) fn at(start: &'a Start<'a>) -> Self {
        let mut known = Self { words: &start.words, narrowed: HashMap::new(), filled: start.filled() };
        for (var, values) in &start.givens {
            known.narrow(&of_base(*var, values));
        }
        known
    }

    pub(super) fn get(&self, var: Var) -> Domain {
        match self.narrowed.get(&var.base()) {
            Some(values) => shifted(values, var.offset()),
            None => self.words.declared(var),
        }
    }

    /// Takes in a move, and returns what it fills in or narrows.
    pub(super) fn learn(&mut self, next: &Move) -> Vec<Change> {
        let news = |fact: &Fact| {
            let change = self.narrow(fact);
            match (fact.1.size(), change.after.size()) {
                (1, _) => self.filled.insert(fact.0).then_some(change),
                _ if change.before == change.after => None,
                // That this leaves one value is for a later step to say.
                (_, 1) => Some(Change { var: fact.0, before: (..).into(), after: change.lost().complement() }),
                _ => Some(change),
            }
        };
        next.conclusions.iter().filter_map(news).collect()
    }

    fn narrow(&mut self, (var, values): &Fact) -> Change {
        let before = self.get(*var);
        let after = before.intersection(values);
        self.narrowed.insert(*var, after.clone());
        Change { var: *var, before, after }
    }
}

/// The moves of a solve, and which of them narrow each variable.
pub(super) struct Narrator<'a> {
    start: Knowledge<'a>,
    moves: Vec<Move>,
    is_kept: Vec<bool>,
    /// By variable: the moves that narrow it, with the values that each leaves.
    sources: HashMap<Var, Vec<(usize, Domain)>>,
}

impl<'a> Narrator<'a> {
    /// Plays to a goal. It keeps the moves that fill something in, and those that they rest on.
    pub(super) fn new(start: &'a Start<'a>, goal: Goal) -> Result<Self, SolveError> {
        let words = &start.words;
        let moves = player::play(start, goal)?;
        let start = Knowledge::at(start);
        let (mut is_kept, mut sources) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (number, each) in moves.iter().enumerate() {
            for (var, left) in &each.conclusions {
                sources.entry(*var).or_default().push((number, left.clone()));
            }
            let fills =
                each.conclusions.iter().any(|(var, left)| left.size() == 1 && words.places(*var).next().is_some());
            is_kept.push(fills || each.kind == Kind::CrossingOut && goal == Goal::AllCells);
        }
        if goal == Goal::AllCells {
            // No easier move could be made, so the hardest is what the puzzle is rated by.
            let told = (0..moves.len()).filter(|&number| words.is_named(moves[number].conclusions[0].0));
            if let Some(number) = told.rev().max_by_key(|&number| moves[number].rating) {
                is_kept[number] = true;
            }
        }
        // What the givens cross out is known to all. Where the steps run out, so is all that they showed.
        let given = moves.iter().take_while(|each| each.kind == Kind::CrossingOut).count();
        is_kept[..moves.iter().position(|each| each.kind == Kind::Guess).unwrap_or(given)].fill(true);

        let mut narrator = Self { start, moves, is_kept, sources };
        for (number, each) in narrator.moves.iter().enumerate().rev() {
            if narrator.is_kept[number] {
                for premise in &each.premises {
                    for &source in narrator.sources_of(premise, number).iter() {
                        narrator.is_kept[source] = true;
                    }
                }
            }
        }
        Ok(narrator)
    }

    /// Some moves before the `number`th that together establish a premise. Those that are kept already are preferred.
    fn sources_of(&self, (var, values): &Fact, number: usize) -> Vec<usize> {
        let earlier = || self.sources.get(var).into_iter().flatten().take_while(|source| source.0 < number);
        let mut unexplained = without(&self.start.get(*var), values);
        let mut needed = Vec::new();
        for (source, left) in earlier().filter(|source| self.is_kept[source.0]).chain(earlier()) {
            let rest = unexplained.intersection(left);
            if rest != unexplained {
                needed.push(*source);
            }
            unexplained = rest;
        }
        needed
    }

    /// The moves that are kept, but for those about helpers. Each has taken in the premises and the rules of the untold
    /// moves that it rests on, so that it follows from what it cites.
    pub(super) fn told(&self) -> impl Iterator<Item = Move> {
        let is_told = |&number: &usize| {
            let each = &self.moves[number];
            self.is_kept[number] && (each.kind == Kind::CrossingOut || self.start.words.is_named(each.conclusions[0].0))
        };
        (0..self.moves.len()).filter(is_told).map(|number| {
            let mut whole = Move { premises: Vec::new(), rules: Vec::new(), ..self.moves[number].clone() };
            let mut due = BTreeSet::from([number]);
            while let Some(part) = due.pop_last() {
                whole.rules.extend(&self.moves[part].rules);
                for premise in &self.moves[part].premises {
                    if self.start.words.is_named(premise.0) {
                        whole.premises.push(premise.clone());
                    } else {
                        due.extend(self.sources_of(premise, part));
                        let given = self.start.narrowed.get(&premise.0);
                        whole.premises.extend(given.map(|given| (premise.0, given.clone())));
                    }
                }
            }
            whole.reason = self.reason(&self.moves[number], &whole.rules);
            whole
        })
    }

    /// A move's own reason, and the other named rules that are behind it.
    fn reason(&self, own: &Move, rules: &[ConstraintId]) -> String {
        let mut others = names(self.start.words, rules).split_off(names(self.start.words, &own.rules).len());
        others.retain(|name| name != UNNAMED);
        if others.len() > MOST_NAMED {
            let rest = others.drain(MOST_NAMED - 1..).count();
            others.push(format!("{rest} more rules"));
        }
        match (&*own.reason, list(others, "and")) {
            (reason, others) if others.is_empty() => reason.to_owned(),
            (UNNAMED, others) => others,
            (reason, others) => format!("{reason}, together with {others}"),
        }
    }

    pub(super) fn steps(&self) -> Vec<Step> {
        // For the grounds of a total: the step that first gave them.
        let mut known = self.start.clone();
        let mut steps = Vec::new();
        let mut grounds = HashMap::new();
        for mut each in self.told() {
            let changes = known.learn(&each);
            if each.kind == Kind::CrossingOut || changes.is_empty() {
                continue;
            }
            if let (Kind::Total, Some((sum, why))) = (each.kind, each.reason.split_once(AS)) {
                let first = *grounds.entry(why.to_owned()).or_insert(steps.len());
                if first < steps.len() {
                    each.reason = format!("{sum}{AS}in step {}", first + 1);
                }
            }
            steps.push(step(self.start.words, &each, &changes));
        }
        steps
    }

    /// What the empty cells have left once the givens have been crossed out of their units.
    pub(super) fn candidates(&self) -> Grid<Domain> {
        let mut known = self.start.clone();
        for each in self.moves.iter().take_while(|each| each.kind == Kind::CrossingOut) {
            known.learn(each);
        }
        let is_empty = |var: Var| known.words.cell(var).is_some() && !known.filled.contains(&var.base());
        known.words.grid().filter_map(|_, &var| is_empty(var).then(|| known.get(var)))
    }
}

fn step(words: &Words<'_>, own: &Move, changes: &[Change]) -> Step {
    let mut cited = Knowledge { words, narrowed: HashMap::new(), filled: HashSet::new() };
    for premise in &own.premises {
        cited.narrow(premise);
    }
    cited.narrowed.retain(|&var, values| *values != words.declared(var));
    let (filled, narrowed) = changes.iter().partition::<Vec<_>, _>(|change| change.after.size() == 1);
    let filled = by_place(words, filled.iter().map(|change| (change.var, change.after.clone())).collect());
    Step {
        text: format!("{}: {}", words.changes(changes, "; "), own.reason),
        kind: own.kind,
        rating: own.rating,
        placed: filled.into_iter().filter_map(|(place, values)| Some((place, values.value()?))).collect(),
        removed: by_place(words, narrowed.iter().map(|change| (change.var, change.lost())).collect()),
        premises: by_place(words, cited.narrowed.into_iter().collect()),
        rules: names(words, &own.rules),
    }
}

/// The names of some rules, each once.
fn names(words: &Words<'_>, rules: &[ConstraintId]) -> Vec<String> {
    let mut seen = HashSet::new();
    rules.iter().filter(|&&id| seen.insert(words.name(id))).map(|&id| words.constraint(id)).collect()
}

/// Values of plain variables, as the places of the answer show them, in order.
fn by_place(words: &Words<'_>, facts: Vec<Fact>) -> Vec<(Place, Domain)> {
    let mut shown = Vec::new();
    for (var, values) in facts {
        shown.extend(words.places(var).map(|(place, view)| (place, shifted(&values, view.offset()))));
    }
    shown.sort_unstable_by_key(|&(place, _)| place);
    shown
}
