//! Finding a short refutation: a supposition, and a chain of consequences from it to a contradiction.
//!
//! Consequences are followed breadth first, and the proof of a contradiction keeps only those that it needs.

use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};

use super::moves::{Fact, without};
use super::position::Position;
use super::scale::{self, LINK};
use crate::grid::difficulty::Tenths;
use crate::{Domain, Inference, Proof, Stopped, Technique, Var};

/// After this much [work](crate::Stepper::work) on a puzzle, no more refutations are sought. Several solutions call
/// for a guess sooner or later, so they get less, and little more after the first.
const MOST_WORK: u64 = 1 << 32;
const MOST_WORK_IF_AMBIGUOUS: u64 = 1 << 26;
const MOST_WORK_AFTER_A_GUESS: u64 = 1 << 20;
/// After this much, the first refutation found will do.
const PATIENCE: u64 = 1 << 28;
/// A rule with more variables than this takes far longer than its work says, and so tries the patience more.
const LARGE_RULE: usize = 40;

/// Near contradictions are looked for first.
const DEPTHS: [usize; 4] = [3, 7, 16, usize::MAX];
/// A chain that is longer than this is worth trying to beat with harder links.
const LONG: usize = 12 * LINK;
/// A link that rests on no more than so many lines, or cells with two values, is seen at a glance.
const GLANCE: usize = 3;
/// So many nested refutations are compared, and they nest so deep.
const NESTED_COMPARED: usize = 4;
const DEEPEST_NESTING: usize = 2;
/// Of a variable with more values than this, only the least are supposed one by one.
const MOST_VALUES: usize = 12;

pub(super) struct Refutation {
    pub(super) supposition: Fact,
    pub(super) proof: Proof,
    /// The refutations within it, in order. Each is a deduction of the proof that has no inference.
    pub(super) lemmas: Vec<Refutation>,
    pub(super) length: usize,
}

/// Which links a chain may have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Links {
    /// Singles, and one rule at a time.
    Simple,
    /// Also locked candidates, totals and implied rules.
    All,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Contradiction,
    /// Nothing more follows.
    Fixpoint,
    Unfinished,
}

/// An inference that may do more when a variable is narrowed.
#[derive(Clone, Copy)]
struct Watcher {
    inference: usize,
    links: Links,
    needs_a_value: bool,
}

pub(super) struct Refuter {
    /// By variable.
    watchers: Vec<Vec<Watcher>>,
    /// The variables that can be spoken of.
    vars: Vec<Var>,
    is_unique: bool,
    has_harder_links: bool,
    /// Whether any rule is not a group. If not, there is no point in supposing that a value is low, or high.
    has_arithmetic: bool,
    most_work: u64,
    patience: u64,
    /// Where a search that takes the first refutation goes on.
    cursor: usize,
    /// Scratch.
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
}

impl Refuter {
    pub(super) fn new(position: &Position<'_>, is_unique: bool) -> Self {
        let inferences = position.stepper.inferences();
        let words = position.words;
        let distinct_sums = inferences.iter().filter(|inference| inference.technique() == Technique::DistinctSum);
        let outdone: HashSet<_> = distinct_sums.map(|inference| inference.constraints()[0]).collect();
        let mut watchers = Vec::<Vec<Watcher>>::new();
        for (number, inference) in inferences.iter().enumerate() {
            let id = inference.constraints()[0];
            let links = match inference.technique() {
                Technique::Alone if outdone.contains(&id) => continue,
                Technique::HiddenSingle if !position.groups[&id].is_house() => continue,
                Technique::HallSet => continue,
                Technique::Overlap | Technique::DerivedSum | Technique::Implied => Links::All,
                _ => Links::Simple,
            };
            let needs_a_value = inference.technique() == Technique::Singleton;
            for var in inference.scope() {
                watchers.resize_with(watchers.len().max(var.index() + 1), Vec::new);
                watchers[var.index()].push(Watcher { inference: number, links, needs_a_value });
            }
        }
        let is_large = |each: &Inference| each.technique() == Technique::Alone && each.scope().len() > LARGE_RULE;
        Self {
            vars: words.model().variables().iter().copied().filter(|&var| words.is_named(var)).collect(),
            is_unique,
            has_harder_links: watchers.iter().flatten().any(|watcher| watcher.links == Links::All),
            has_arithmetic: inferences.iter().any(|inference| inference.technique() == Technique::Alone),
            most_work: if is_unique { MOST_WORK } else { MOST_WORK_IF_AMBIGUOUS },
            patience: if inferences.iter().any(is_large) { PATIENCE / 16 } else { PATIENCE },
            watchers,
            cursor: 0,
            queue: VecDeque::new(),
            is_queued: vec![false; inferences.len()],
        }
    }

    /// From now on, the first refutation found will do.
    pub(super) fn hurry(&mut self) {
        self.patience = 0;
    }

    /// The shortest refutation that can be found, unless the work is used up. No time goes on any that would not be
    /// rated below `below`.
    pub(super) fn shortest_below(
        &mut self,
        position: &mut Position<'_>,
        below: Tenths,
    ) -> Result<Option<Refutation>, Stopped> {
        if below <= position.scale.shortest_refutation || self.is_spent(position) {
            return Ok(None);
        }
        let is_bounded = below <= position.scale.refutation(usize::MAX);
        let too_long = (0..).take_while(|_| is_bounded).find(|&length| position.scale.refutation(length) >= below);
        let suppositions = self.suppositions(position);
        let too_long = too_long.unwrap_or(usize::MAX);
        let mut best = self.shortest(position, &suppositions, Links::Simple, too_long)?;
        let may_be_beaten = |best: &Refutation| best.length > LONG && self.is_patient(position);
        if self.has_harder_links && too_long > LONG && best.as_ref().is_none_or(may_be_beaten) {
            let too_long = best.as_ref().map_or(too_long, |best| best.length);
            best = self.shortest(position, &suppositions, Links::All, too_long)?.or(best);
        }
        if best.is_some() || below <= scale::nested_refutation(0) {
            Ok(best)
        } else if self.is_unique {
            self.shortest_nested(position, suppositions)
        } else {
            self.most_work = self.most_work.min(position.stepper.work() + MOST_WORK_AFTER_A_GUESS);
            Ok(None)
        }
    }

    pub(super) fn is_spent(&self, position: &Position<'_>) -> bool {
        position.stepper.work() > self.most_work
    }

    fn is_patient(&self, position: &Position<'_>) -> bool {
        position.stepper.work() < self.patience
    }

    /// What is false of the solution. Those come first whose refutation would leave a variable one value.
    fn suppositions(&self, position: &Position<'_>) -> Vec<Fact> {
        let mut placing = Vec::new();
        let mut ranges = Vec::new();
        let mut others = Vec::new();
        for &var in self.vars.iter().filter(|&&var| !position.stepper.is_fixed(var)) {
            let right = position.solution.value(var);
            let wrong = without(&position.stepper.domain(var), &right.into());
            if wrong.size() > 1 {
                let sides = [Domain::from(right..), Domain::from(..=right)].map(|side| without(&wrong, &side));
                let is_range = |side: &Domain| self.has_arithmetic && (2..wrong.size()).contains(&side.size());
                ranges.extend(sides.into_iter().filter(is_range).map(|side| (var, side)));
                let rest = wrong.values().nth(MOST_VALUES).map(|first| wrong.intersection(&(first..).into()));
                ranges.extend(rest.map(|rest| (var, rest)));
                others.extend(wrong.values().take(MOST_VALUES).map(|value| (var, value.into())));
            }
            placing.push((var, wrong));
        }
        placing.sort_by_key(|(_, wrong)| wrong.size() > 1);
        [placing, ranges, others].concat()
    }

    /// Iterative deepening, over all the suppositions at once.
    fn shortest(
        &mut self,
        position: &mut Position<'_>,
        suppositions: &[Fact],
        links: Links,
        mut too_long: usize,
    ) -> Result<Option<Refutation>, Stopped> {
        let mut open: Vec<(usize, &Fact)> = suppositions.iter().enumerate().collect();
        if !self.is_patient(position) {
            open.rotate_left(self.cursor.min(suppositions.len()));
        }
        let (mut best, mut harmless) = (None, HashSet::new());
        for depth in DEPTHS {
            for (number, supposition) in std::mem::take(&mut open) {
                if self.is_spent(position) || best.is_some() && (too_long <= LINK || !self.is_patient(position)) {
                    return Ok(best);
                } else if supposition.1.value().is_some_and(|value| harmless.contains(&(supposition.0, value))) {
                    continue;
                }
                match self.suppose(position, supposition, links, depth)? {
                    Outcome::Contradiction => {
                        let found = conclude(position, supposition, Vec::new());
                        if found.length < too_long {
                            too_long = found.length;
                            best = Some(found);
                            self.cursor = number;
                        }
                        continue;
                    }
                    Outcome::Fixpoint => harmless.extend(fixed(position)),
                    Outcome::Unfinished => open.push((number, supposition)),
                }
                position.stepper.close();
            }
            // A chain that lies deeper is seldom shorter.
            if too_long / LINK <= depth {
                break;
            }
        }
        Ok(best)
    }

    /// The suppositions from which most follows are tried first, as they leave the least to do.
    fn shortest_nested(
        &mut self,
        position: &mut Position<'_>,
        suppositions: Vec<Fact>,
    ) -> Result<Option<Refutation>, Stopped> {
        let mut ranked = Vec::new();
        for supposition in suppositions {
            if self.is_spent(position) {
                return Ok(None);
            }
            self.suppose(position, &supposition, Links::All, usize::MAX)?;
            ranked.push((Reverse(position.stepper.narrowed(0).len()), supposition));
            position.stepper.close();
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let mut found = Vec::new();
        for nesting in 1..=DEEPEST_NESTING {
            for (_, supposition) in &ranked {
                found.extend(self.refute(position, supposition, nesting, &mut HashSet::new())?);
                let can_compare = nesting == 1 && position.stepper.work() < MOST_WORK / 4;
                if found.len() >= if can_compare { NESTED_COMPARED } else { 1 } {
                    break;
                }
            }
            if !found.is_empty() {
                break;
            }
        }
        Ok(found.into_iter().min_by_key(|refutation| refutation.length))
    }

    /// Refutes a supposition, with refutations nested at most so deep. Otherwise notes the values that it leads to.
    fn refute(
        &mut self,
        position: &mut Position<'_>,
        supposition: &Fact,
        nesting: usize,
        harmless: &mut HashSet<(Var, i32)>,
    ) -> Result<Option<Refutation>, Stopped> {
        if self.is_spent(position) {
            return Ok(None);
        }
        let mut outcome = self.suppose(position, supposition, Links::All, usize::MAX)?;
        let mut lemmas = Vec::new();
        while outcome != Outcome::Contradiction {
            let Some(lemma) = self.lemma(position, nesting)? else {
                harmless.extend(fixed(position));
                position.stepper.close();
                return Ok(None);
            };
            let seen = position.stepper.narrowed(0).len();
            let (var, refuted) = &lemma.supposition;
            position.stepper.restrict(*var, &refuted.complement(), lemma.proof.premises());
            lemmas.push(lemma);
            outcome = self.propagate(position, seen, Links::All, usize::MAX)?;
        }
        Ok(Some(conclude(position, supposition, lemmas)))
    }

    /// A refutation within a trial, nested less deep than `nesting`. Variables with few values are tried first.
    fn lemma(&mut self, position: &mut Position<'_>, nesting: usize) -> Result<Option<Refutation>, Stopped> {
        for nesting in 0..nesting {
            let mut open: Vec<Var> = self.vars.iter().copied().filter(|&var| !position.stepper.is_fixed(var)).collect();
            open.sort_by_key(|&var| position.stepper.size(var));
            let mut harmless = HashSet::new();
            for var in open {
                for value in position.stepper.domain(var).values().take(MOST_VALUES) {
                    if !harmless.contains(&(var, value))
                        && let Some(lemma) = self.refute(position, &(var, value.into()), nesting, &mut harmless)?
                    {
                        return Ok(Some(lemma));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Opens a trial, and follows a supposition so deep.
    fn suppose(
        &mut self,
        position: &mut Position<'_>,
        (var, values): &Fact,
        links: Links,
        depth: usize,
    ) -> Result<Outcome, Stopped> {
        position.stepper.open();
        position.stepper.restrict(*var, values, &[]);
        self.propagate(position, 0, links, depth)
    }

    /// Follows the narrowings of a trial breadth first, but for the first that have been `seen`.
    fn propagate(
        &mut self,
        position: &mut Position<'_>,
        mut seen: usize,
        links: Links,
        mut depth: usize,
    ) -> Result<Outcome, Stopped> {
        self.queue.drain(..).for_each(|inference| self.is_queued[inference] = false);
        let stepper = &mut position.stepper;
        let mut left_at_this_depth = 0;
        loop {
            for var in stepper.narrowed(seen) {
                seen += 1;
                let is_fixed = stepper.is_fixed(var);
                for watcher in self.watchers.get(var.index()).into_iter().flatten() {
                    let is_due = watcher.links <= links && (is_fixed || !watcher.needs_a_value);
                    if is_due && !self.is_queued[watcher.inference] {
                        self.is_queued[watcher.inference] = true;
                        self.queue.push_back(watcher.inference);
                    }
                }
            }
            if left_at_this_depth == 0 && !self.queue.is_empty() {
                if depth == 0 {
                    return Ok(Outcome::Unfinished);
                }
                depth -= 1;
                left_at_this_depth = self.queue.len();
            }
            let Some(inference) = self.queue.pop_front() else { return Ok(Outcome::Fixpoint) };
            self.is_queued[inference] = false;
            left_at_this_depth -= 1;
            if !stepper.apply(inference)? {
                return Ok(Outcome::Contradiction);
            }
        }
    }
}

/// The values that a trial has fixed. If it has reached a fixpoint, so would the supposition of any of them.
fn fixed(position: &Position<'_>) -> impl Iterator<Item = (Var, i32)> {
    position.stepper.narrowed(0).filter_map(|var| Some((var, position.stepper.value(var)?)))
}

/// Closes a trial that has come to a contradiction.
fn conclude(position: &mut Position<'_>, supposition: &Fact, mut lemmas: Vec<Refutation>) -> Refutation {
    let proof = position.stepper.prove_dead_end().expect("the trial is at a dead end");
    position.stepper.close();
    let restrictions =
        || proof.deductions().iter().filter(|each| each.inference().is_none()).filter_map(|each| each.removed());
    lemmas.retain(|lemma| restrictions().any(|(var, lost)| var == lemma.supposition.0 && *lost == lemma.supposition.1));
    let length = length(position, &proof) + lemmas.iter().map(|lemma| lemma.length + LINK).sum::<usize>();
    Refutation { supposition: supposition.clone(), proof, lemmas, length }
}

/// Counts the links that will be told, the harder ones for more.
fn length(position: &Position<'_>, proof: &Proof) -> usize {
    let mut length = 0;
    let mut left = Vec::<(Var, u64)>::new();
    let mut latest = None;
    for deduction in proof.deductions() {
        let mut is_fixed = false;
        if let Some((var, lost)) = deduction.removed() {
            let place = left.iter().position(|entry| entry.0 == var).unwrap_or_else(|| {
                left.push((var, position.stepper.size(var)));
                left.len() - 1
            });
            left[place].1 -= lost.size();
            is_fixed = left[place].1 == 1;
        }
        let Some(inference) = deduction.inference() else { continue };
        let is_repeat = latest.replace(inference) == Some(inference);
        let is_told = deduction.removed().is_none_or(|(var, _)| position.words.is_named(var));
        let is_on_or_off = |(var, _): &Fact| position.words.declared(*var).size() == 2;
        let is_glance = deduction.premises().len() <= GLANCE && deduction.premises().iter().all(is_on_or_off);
        let of_rule = if is_glance { LINK / 2 } else { LINK };
        length += match position.inference(inference).technique() {
            Technique::Singleton => LINK * usize::from(is_fixed),
            Technique::HiddenSingle => LINK,
            _ if is_repeat || !is_told => of_rule / 2,
            Technique::Alone | Technique::DistinctSum => of_rule,
            Technique::DerivedSum => 2 * LINK,
            Technique::Implied => 3 * LINK,
            _ => LINK + LINK / 2,
        };
    }
    length
}
