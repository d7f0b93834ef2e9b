//! Finding a short refutation: a supposition, and a chain from it to a dead end.
//!
//! Consequences are followed breadth first, in *waves*, and the proof of a dead end keeps only those that it needs.

use std::collections::{BTreeSet, HashSet, VecDeque};

use super::desk::Desk;
use super::moves::{Fact, LINK};
use crate::{Domain, Inference, Proof, Stopped, Technique, Var};

/// After this much [work](crate::Stepper::work) on a puzzle, no more refutations are sought. Several solutions call
/// for a guess sooner or later, so they get less, and little more after the first.
const MOST_WORK: u64 = 1 << 32;
const MOST_WORK_IF_AMBIGUOUS: u64 = 1 << 26;
const MOST_WORK_AFTER_A_GUESS: u64 = 1 << 20;
/// After this much, the first refutation found will do.
const PATIENCE: u64 = 1 << 28;

/// Near dead ends are looked for first.
const WAVES: [usize; 4] = [3, 7, 16, usize::MAX];
/// A chain that is longer than this is worth trying to beat with harder links.
const LONG: usize = 12 * LINK;
/// So many nested refutations are compared, and they nest so deep.
const NESTED_COMPARED: usize = 4;
const DEEPEST: usize = 2;
/// Of a variable with more values than this, only the least are supposed one by one.
const MOST_VALUES: usize = 12;
/// A rule with more variables than this takes far longer than its work says, and so tries the patience more.
const LARGE_RULE: usize = 40;

pub(super) struct Chain {
    pub(super) supposition: Fact,
    pub(super) proof: Proof,
    /// The refutations within it, in order. Each is a deduction of the proof that has no inference.
    pub(super) lemmas: Vec<Chain>,
    pub(super) length: usize,
}

/// Which links a chain may have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// Singles, and one rule at a time.
    Plain,
    /// Also overlaps, totals and implied rules.
    Wide,
    Sets,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    DeadEnd,
    /// Nothing more follows.
    Survived,
    Unfinished,
}

#[derive(Clone, Copy)]
struct Reader {
    inference: usize,
    reach: Reach,
    needs_a_value: bool,
}

pub(super) struct Refuter {
    /// By variable.
    readers: Vec<Vec<Reader>>,
    reaches: Vec<Reach>,
    /// The variables that can be spoken of.
    vars: Vec<Var>,
    is_unique: bool,
    most_work: u64,
    patience: u64,
    /// Whether any rule is not a group. If not, there is no point in supposing that a value is low, or high.
    has_arithmetic: bool,
    /// Where a search that takes the first refutation goes on.
    cursor: usize,
    /// An inference to do without.
    shunned: Option<usize>,
    /// Scratch.
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
}

impl Refuter {
    pub(super) fn new(desk: &Desk<'_>, is_unique: bool) -> Self {
        let inferences = desk.stepper.inferences();
        let distinct_sums = inferences.iter().filter(|inference| inference.technique() == Technique::DistinctSum);
        let outdone: HashSet<_> = distinct_sums.map(|inference| inference.constraints()[0]).collect();
        let (mut readers, mut reaches) = (Vec::<Vec<Reader>>::new(), vec![Reach::Plain]);
        for (number, inference) in inferences.iter().enumerate() {
            let id = inference.constraints()[0];
            let reach = match inference.technique() {
                Technique::Alone if outdone.contains(&id) => continue,
                Technique::HiddenSingle if !desk.groups[&id].is_house() => Reach::Sets,
                Technique::Alone | Technique::Singleton | Technique::HiddenSingle | Technique::DistinctSum => {
                    Reach::Plain
                }
                Technique::HallSet => Reach::Sets,
                _ => Reach::Wide,
            };
            reaches.push(reach);
            let needs_a_value = inference.technique() == Technique::Singleton;
            for var in inference.scope() {
                readers.resize_with(readers.len().max(var.index() + 1), Vec::new);
                readers[var.index()].push(Reader { inference: number, reach, needs_a_value });
            }
        }
        reaches.sort_unstable();
        reaches.dedup();
        let is_told = |&var: &Var| desk.words.is_named(var) && !desk.words.is_summary(var);
        let vars = desk.words.model().variables().iter().copied().filter(is_told).collect();
        let has_arithmetic = inferences.iter().any(|inference| inference.technique() == Technique::Alone);
        let is_large = |each: &Inference| each.technique() == Technique::Alone && each.scope().len() > LARGE_RULE;
        let is_queued = vec![false; inferences.len()];
        Self {
            readers,
            reaches,
            vars,
            is_unique,
            most_work: if is_unique { MOST_WORK } else { MOST_WORK_IF_AMBIGUOUS },
            has_arithmetic,
            patience: if inferences.iter().any(is_large) { PATIENCE / 16 } else { PATIENCE },
            cursor: 0,
            shunned: None,
            queue: VecDeque::new(),
            is_queued,
        }
    }

    /// The shortest refutation that can be found, unless the work is used up.
    pub(super) fn find(&mut self, desk: &mut Desk<'_>) -> Result<Option<Chain>, Stopped> {
        if self.is_spent(desk) {
            return Ok(None);
        }
        let suppositions = self.suppositions(desk);
        let mut best: Option<(Chain, Reach)> = None;
        for reach in self.reaches.clone() {
            let is_patient = desk.stepper.work() < self.patience;
            if best.as_ref().is_some_and(|(best, _)| best.length <= LONG || reach == Reach::Sets || !is_patient) {
                break;
            }
            let found = self.shortest(desk, &suppositions, reach)?.map(|chain| (chain, reach));
            best = best.into_iter().chain(found).min_by_key(|(chain, _)| chain.length);
        }
        match best {
            Some((chain, reach)) => self.shorten(desk, chain, reach).map(Some),
            None if self.is_unique => self.shortest_nested(desk, suppositions),
            None => {
                self.most_work = self.most_work.min(desk.stepper.work() + MOST_WORK_AFTER_A_GUESS);
                Ok(None)
            }
        }
    }

    /// The shortest that has only singles and the puzzle's own rules for links.
    pub(super) fn plain(&mut self, desk: &mut Desk<'_>) -> Result<Option<Chain>, Stopped> {
        let found = self.shortest(desk, &self.suppositions(desk), Reach::Plain)?;
        found.map(|chain| self.shorten(desk, chain, Reach::Plain)).transpose()
    }

    fn is_spent(&self, desk: &Desk<'_>) -> bool {
        desk.stepper.work() > self.most_work
    }

    /// What is false of the solution. Those come first whose refutation would leave a variable one value.
    fn suppositions(&self, desk: &Desk<'_>) -> Vec<Fact> {
        let (mut placing, mut ranges, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for &var in self.vars.iter().filter(|&&var| !desk.stepper.is_fixed(var)) {
            let right = desk.solution.value(var);
            let wrong = desk.stepper.domain(var).intersection(&Domain::from(right).complement());
            if wrong.size() > 1 {
                let sides = [Domain::from(right..).complement(), Domain::from(..=right).complement()]
                    .map(|side| wrong.intersection(&side));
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

    fn shortest(&mut self, desk: &mut Desk<'_>, suppositions: &[Fact], reach: Reach) -> Result<Option<Chain>, Stopped> {
        let is_patient = desk.stepper.work() < self.patience;
        let mut open: Vec<(usize, &Fact)> = suppositions.iter().enumerate().collect();
        if !is_patient {
            open.rotate_left(self.cursor.min(suppositions.len()));
        }
        let (mut best, mut harmless): (Option<Chain>, _) = (None, HashSet::new());
        for waves in WAVES {
            for (position, supposition) in std::mem::take(&mut open) {
                let will_do = |best: &Chain| best.length <= LINK || desk.stepper.work() >= self.patience;
                if self.is_spent(desk) || best.as_ref().is_some_and(will_do) {
                    return Ok(best);
                } else if supposition.1.value().is_some_and(|value| harmless.contains(&(supposition.0, value))) {
                    continue;
                }
                match self.suppose(desk, supposition, reach, waves)? {
                    Outcome::DeadEnd => {
                        let chain = conclude(desk, supposition, Vec::new());
                        best = best.into_iter().chain([chain]).min_by_key(|chain| chain.length);
                        self.cursor = position;
                        continue;
                    }
                    Outcome::Survived => harmless.extend(fixed(desk)),
                    Outcome::Unfinished => open.push((position, supposition)),
                }
                desk.stepper.close();
            }
            // A chain that takes more waves has more links than half their number.
            if best.as_ref().is_some_and(|best| best.length / LINK <= waves) {
                break;
            }
        }
        Ok(best)
    }

    /// Breadth first is not always shortest. Doing without one of a chain's inferences may show a better way.
    fn shorten(&mut self, desk: &mut Desk<'_>, mut chain: Chain, reach: Reach) -> Result<Chain, Stopped> {
        let used: Vec<usize> = chain.proof.deductions().iter().filter_map(|each| each.inference()).collect();
        for inference in used.into_iter().collect::<BTreeSet<_>>() {
            if chain.length <= 2 * LINK || desk.stepper.work() >= self.patience {
                break;
            }
            self.shunned = Some(inference);
            if self.suppose(desk, &chain.supposition, reach, usize::MAX)? == Outcome::DeadEnd {
                let other = conclude(desk, &chain.supposition, Vec::new());
                chain = std::cmp::min_by_key(chain, other, |chain| chain.length);
            } else {
                desk.stepper.close();
            }
        }
        self.shunned = None;
        Ok(chain)
    }

    /// The suppositions from which most follows are tried first, as they leave the least to do.
    fn shortest_nested(&mut self, desk: &mut Desk<'_>, suppositions: Vec<Fact>) -> Result<Option<Chain>, Stopped> {
        let mut ranked = Vec::new();
        for supposition in suppositions {
            if self.is_spent(desk) {
                return Ok(None);
            }
            self.suppose(desk, &supposition, Reach::Wide, usize::MAX)?;
            ranked.push((std::cmp::Reverse(desk.stepper.narrowed(0).len()), supposition));
            desk.stepper.close();
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let mut found = Vec::new();
        for depth in 1..=DEEPEST {
            for (_, supposition) in &ranked {
                found.extend(self.refute(desk, supposition, depth, &mut HashSet::new())?);
                if found.len() >= if depth == 1 && desk.stepper.work() < MOST_WORK / 4 { NESTED_COMPARED } else { 1 } {
                    break;
                }
            }
            if !found.is_empty() {
                break;
            }
        }
        Ok(found.into_iter().min_by_key(|chain| chain.length))
    }

    /// Refutes a supposition, with refutations nested at most so deep. Otherwise notes the values that it leads to.
    fn refute(
        &mut self,
        desk: &mut Desk<'_>,
        supposition: &Fact,
        depth: usize,
        harmless: &mut HashSet<(Var, i32)>,
    ) -> Result<Option<Chain>, Stopped> {
        if self.is_spent(desk) {
            return Ok(None);
        }
        let (mut outcome, mut lemmas) = (self.suppose(desk, supposition, Reach::Wide, usize::MAX)?, Vec::new());
        while outcome != Outcome::DeadEnd {
            let Some(lemma) = self.lemma(desk, depth)? else {
                harmless.extend(fixed(desk));
                desk.stepper.close();
                return Ok(None);
            };
            let (seen, (var, refuted)) = (desk.stepper.narrowed(0).len(), &lemma.supposition);
            desk.stepper.restrict(*var, &refuted.complement(), lemma.proof.premises());
            lemmas.push(lemma);
            outcome = self.pursue(desk, seen, Reach::Wide, usize::MAX)?;
        }
        Ok(Some(conclude(desk, supposition, lemmas)))
    }

    /// A refutation within a trial, nested less deep than `depth`. Variables with few values are tried first.
    fn lemma(&mut self, desk: &mut Desk<'_>, depth: usize) -> Result<Option<Chain>, Stopped> {
        for depth in 0..depth {
            let mut open: Vec<Var> = self.vars.iter().copied().filter(|&var| !desk.stepper.is_fixed(var)).collect();
            open.sort_by_key(|&var| desk.stepper.size(var));
            let mut harmless = HashSet::new();
            for var in open {
                for value in desk.stepper.domain(var).values().take(MOST_VALUES) {
                    if !harmless.contains(&(var, value))
                        && let Some(lemma) = self.refute(desk, &(var, value.into()), depth, &mut harmless)?
                    {
                        return Ok(Some(lemma));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Opens a trial, and follows a supposition for so many waves.
    fn suppose(&mut self, desk: &mut Desk<'_>, fact: &Fact, reach: Reach, waves: usize) -> Result<Outcome, Stopped> {
        desk.stepper.open();
        desk.stepper.restrict(fact.0, &fact.1, &[]);
        self.pursue(desk, 0, reach, waves)
    }

    /// Follows the narrowings of a trial, but for the first that have been `seen`.
    fn pursue(
        &mut self,
        desk: &mut Desk<'_>,
        mut seen: usize,
        reach: Reach,
        mut waves: usize,
    ) -> Result<Outcome, Stopped> {
        self.queue.drain(..).for_each(|inference| self.is_queued[inference] = false);
        let mut left_in_wave = 0;
        loop {
            for var in desk.stepper.narrowed(seen) {
                seen += 1;
                let is_fixed = desk.stepper.is_fixed(var);
                for reader in self.readers.get(var.index()).into_iter().flatten() {
                    let is_due = reader.reach <= reach && (is_fixed || !reader.needs_a_value);
                    if is_due && self.shunned != Some(reader.inference) && !self.is_queued[reader.inference] {
                        self.is_queued[reader.inference] = true;
                        self.queue.push_back(reader.inference);
                    }
                }
            }
            if left_in_wave == 0 && !self.queue.is_empty() {
                if waves == 0 {
                    return Ok(Outcome::Unfinished);
                }
                (waves, left_in_wave) = (waves - 1, self.queue.len());
            }
            let Some(inference) = self.queue.pop_front() else { return Ok(Outcome::Survived) };
            (self.is_queued[inference], left_in_wave) = (false, left_in_wave - 1);
            if !desk.stepper.apply(inference)? {
                return Ok(Outcome::DeadEnd);
            }
        }
    }
}

/// The values that a trial has fixed. If it has survived, so would the supposition of any of them.
fn fixed(desk: &Desk<'_>) -> impl Iterator<Item = (Var, i32)> {
    desk.stepper.narrowed(0).filter_map(|var| Some((var, desk.stepper.value(var)?)))
}

/// Closes a trial that is at a dead end.
fn conclude(desk: &mut Desk<'_>, supposition: &Fact, mut lemmas: Vec<Chain>) -> Chain {
    let proof = desk.stepper.prove_dead_end().expect("the trial is at a dead end");
    desk.stepper.close();
    let restrictions =
        || proof.deductions().iter().filter(|each| each.inference().is_none()).filter_map(|each| each.removed());
    lemmas.retain(|lemma| restrictions().any(|(var, lost)| var == lemma.supposition.0 && *lost == lemma.supposition.1));
    let length = length(desk, &proof) + lemmas.iter().map(|lemma| lemma.length + LINK).sum::<usize>();
    Chain { supposition: supposition.clone(), proof, lemmas, length }
}

/// Counts the links that will be told, the harder ones for more.
fn length(desk: &Desk<'_>, proof: &Proof) -> usize {
    let (mut length, mut left, mut latest) = (0, Vec::<(Var, u64)>::new(), None);
    for deduction in proof.deductions() {
        let mut is_fixed = false;
        if let Some((var, lost)) = deduction.removed() {
            let position = left.iter().position(|entry| entry.0 == var).unwrap_or_else(|| {
                left.push((var, desk.stepper.size(var)));
                left.len() - 1
            });
            left[position].1 -= lost.size();
            is_fixed = left[position].1 == 1;
        }
        let Some(inference) = deduction.inference() else { continue };
        let is_repeat = latest.replace(inference) == Some(inference);
        let is_told = deduction.removed().is_none_or(|(var, _)| desk.words.is_named(var));
        length += match desk.inference(inference).technique() {
            Technique::Singleton => LINK * usize::from(is_fixed),
            Technique::HiddenSingle => LINK,
            _ if is_repeat || !is_told => LINK / 2,
            Technique::Alone | Technique::DistinctSum => LINK,
            Technique::DerivedSum => 2 * LINK,
            Technique::HallSet | Technique::Implied => 3 * LINK,
            _ => LINK + LINK / 2,
        };
    }
    length
}
