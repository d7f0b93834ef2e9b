//! The easiest move that one rule makes alone. The engine propagates the rule, and its proof says how hard that was.

use std::collections::{BTreeSet, HashSet};

use super::moves::{Change, Fact, Kind, Move, without};
use super::position::Position;
use super::scale::{self, Load};
use super::sums::{self, Total};
use crate::grid::difficulty::Tenths;
use crate::{ConstraintId, Domain, Proof, Stopped, Technique, Var};

/// Constraints that bear one name are one rule, unless they have more variables than this and are no clue.
const LARGEST_RULE: usize = 12;
/// A rule of the whole grid has only so many of its conclusions compared at a time.
const MOST_COMPARED: usize = 12;
/// It also spells out its premises, if they are as few as this.
const MOST_SPELT_OUT: usize = 6;

/// A rule or a clue as a person would count them: a thermometer is one.
struct Rule {
    sort: Sort,
    inferences: Vec<usize>,
    /// The plain variables that it is about.
    vars: Vec<Var>,
    /// Its place in the queue, if one of its variables has changed since it was last found to do nothing.
    due: Option<Tenths>,
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Local,
    /// It has most of the grid for its scope, as a loop has.
    Global,
    Implied,
    LargeSubset,
    /// A sum that so many houses imply.
    Total(usize),
}

/// The rules, and a queue of those that may have something to say, by the least that it could be rated.
pub(super) struct Rules {
    all: Vec<Rule>,
    /// By variable.
    watching: Vec<Vec<usize>>,
    queue: BTreeSet<(Tenths, usize)>,
}

impl Rules {
    pub(super) fn new(position: &Position<'_>) -> Self {
        let mut rules = Self { all: sorted(position), watching: Vec::new(), queue: BTreeSet::new() };
        for number in 0..rules.all.len() {
            for var in scope(position, &rules.all[number].inferences) {
                rules.watching.resize_with(rules.watching.len().max(var.index() + 1), Vec::new);
                rules.watching[var.index()].push(number);
            }
            rules.wake(position, number);
        }
        rules
    }

    /// Hears that a variable has changed.
    pub(super) fn notice(&mut self, position: &Position<'_>, var: Var) {
        for place in 0..self.watching.get(var.index()).map_or(0, Vec::len) {
            self.wake(position, self.watching[var.index()][place]);
        }
    }

    fn wake(&mut self, position: &Position<'_>, number: usize) {
        self.enqueue(number, self.all[number].least_rating(position));
    }

    fn enqueue(&mut self, number: usize, rating: Tenths) {
        match self.all[number].due.replace(rating) {
            Some(old) if old == rating => return,
            Some(old) => _ = self.queue.remove(&(old, number)),
            None => {}
        }
        self.queue.insert((rating, number));
    }

    /// The easiest move below a rating, if there is one. One about a helper variable brings others like it.
    pub(super) fn easiest(&mut self, position: &mut Position<'_>, below: Tenths) -> Result<Vec<Move>, Stopped> {
        while let Some(&(_, number)) = self.queue.first().filter(|first| first.0 < below) {
            self.queue.pop_first();
            self.all[number].due = None;
            // A rule may not use a value that has yet to be placed. Placing it wakes the rule.
            if self.all[number].vars.iter().any(|var| position.singles.contains(var)) {
                continue;
            }
            let moves = self.all[number].apply(position)?;
            let Some(first) = moves.first() else { continue };
            self.enqueue(number, first.rating);
            if first.rating < below && self.queue.first().is_some_and(|next| first.rating <= next.0) {
                return Ok(moves);
            }
        }
        Ok(Vec::new())
    }
}

impl Rule {
    fn least_rating(&self, position: &Position<'_>) -> Tenths {
        match self.sort {
            Sort::Local | Sort::Global => scale::EASIEST,
            Sort::Implied => scale::IMPLIED_RULE,
            Sort::LargeSubset => scale::LARGE_SUBSET,
            Sort::Total(houses) => position.scale.total(houses, self.open(position).count()),
        }
    }

    fn open(&self, position: &Position<'_>) -> impl Iterator<Item = Var> {
        self.vars.iter().copied().filter(|&var| !position.stepper.is_fixed(var))
    }

    /// One move with the rule's easiest conclusions; or else one for each helper variable that it narrows.
    fn apply(&self, position: &mut Position<'_>) -> Result<Vec<Move>, Stopped> {
        let least_rating = self.least_rating(position);
        let narrowed = self.try_out(position)?;
        position.stepper.close();
        if narrowed.is_empty() {
            // Outside a trial the inferences keep what they have worked out, and need not do so in every trial.
            self.inferences.iter().try_for_each(|&inference| position.stepper.apply(inference).map(drop))?;
            return Ok(Vec::new());
        }
        let before: Vec<Fact> = narrowed.iter().map(|&var| position.fact(var)).collect();
        self.try_out(position)?;
        let changes =
            before.into_iter().map(|(var, before)| Change { var, before, after: position.stepper.domain(var) });
        let (named, helpers): (Vec<Change>, Vec<Change>) =
            changes.partition(|change| position.words.is_named(change.var));
        let mut moves: Vec<Move> = if named.is_empty() {
            helpers.iter().map(|change| self.untold(position, change.conclusion(), least_rating)).collect()
        } else {
            vec![self.easiest_of(position, &named, least_rating)]
        };
        position.stepper.close();
        moves.sort_by_key(|each| each.rating);
        Ok(moves)
    }

    /// Opens a trial, propagates, and returns the variables that are narrowed, in the order that they first were.
    fn try_out(&self, position: &mut Position<'_>) -> Result<Vec<Var>, Stopped> {
        let stepper = &mut position.stepper;
        stepper.open();
        loop {
            let before = stepper.narrowed(0).len();
            for &inference in &self.inferences {
                assert!(stepper.apply(inference)?, "a propagator has ruled out a solution");
            }
            if self.sort == Sort::Global || stepper.narrowed(before).len() == 0 {
                let mut seen = HashSet::new();
                return Ok(stepper.narrowed(0).filter(|&var| seen.insert(var)).collect());
            }
        }
    }

    fn untold(&self, position: &mut Position<'_>, conclusion: Fact, least_rating: Tenths) -> Move {
        let proof = position.stepper.prove(std::slice::from_ref(&conclusion));
        let behind = position.untold_behind(proof.premises());
        let deeper = (behind + scale::UNTOLD_DEDUCTION).min(position.scale.shortest_refutation);
        self.to_move(position, vec![conclusion], &proof, least_rating.max(behind).max(deeper))
    }

    fn easiest_of(&self, position: &mut Position<'_>, changes: &[Change], least_rating: Tenths) -> Move {
        // A rule of the whole grid may conclude things that have nothing to do with each other.
        let is_scattered = matches!(self.sort, Sort::Global | Sort::Implied | Sort::LargeSubset);
        let compared = &changes[..changes.len().min(if is_scattered { MOST_COMPARED } else { usize::MAX })];
        let still_used = if is_scattered { Domain::default() } else { self.values_in_use(position) };
        let undecided = self.undecided(position, changes);
        let mut rated: Vec<(Tenths, Proof, Fact)> = Vec::new();
        for change in compared {
            // A value that none of the rule's cells can have is the easier to rule out.
            let lost = change.lost();
            let unused = without(&change.lost(), &still_used);
            let part = (!unused.is_empty() && unused != lost && change.after.size() > 1)
                .then(|| ((change.var, unused.complement()), false));
            for (conclusion, is_about_order) in [(change.conclusion(), unused != lost)].into_iter().chain(part) {
                let proof = position.stepper.prove(std::slice::from_ref(&conclusion));
                let load = Load { undecided, is_about_order, ..self.load(position, change.var, &proof) };
                let is_outside = self.vars.binary_search(&change.var).is_err();
                let rating = position.scale.rule(load).max(position.untold_behind(proof.premises())).max(least_rating);
                rated.push((if is_outside { rating.max(scale::NEEDED_DIGIT) } else { rating }, proof, conclusion));
            }
        }
        let (rating, easiest, _) = rated.iter().min_by_key(|each| each.0).expect("there is a conclusion");
        let is_alike = |each: &&(Tenths, Proof, Fact)| {
            each.0 == *rating && (!is_scattered || each.1.premises() == easiest.premises())
        };
        let mut conclusions: Vec<Fact> = rated.iter().filter(is_alike).map(|each| each.2.clone()).collect();
        conclusions.dedup_by_key(|conclusion| conclusion.0);
        let proof = position.stepper.prove(&conclusions);
        self.to_move(position, conclusions, &proof, *rating)
    }

    /// The values that the rule's cells have left, of those cells that had more than two to choose from.
    fn values_in_use(&self, position: &Position<'_>) -> Domain {
        let digits = self.vars.iter().filter(|&&var| position.words.declared(var).size() > 2);
        Domain::from_ranges(digits.flat_map(|&var| position.stepper.ranges(var)))
    }

    /// See [`Load::undecided`]. Cells that all get the same value, as when a count is reached, are one decision.
    fn undecided(&self, position: &Position<'_>, changes: &[Change]) -> usize {
        let mut filled: Vec<i32> = changes.iter().filter_map(|change| change.after.value()).collect();
        let are_alike = filled.pop().is_none_or(|last| filled.iter().all(|&value| value == last));
        match self.sort {
            Sort::Global => usize::MAX,
            _ => self.open(position).count() + if are_alike { 0 } else { filled.len() },
        }
    }

    /// What the proof of one conclusion has to do with.
    fn load(&self, position: &Position<'_>, narrowed: Var, proof: &Proof) -> Load {
        let cited = proof.premises().iter().map(|premise| premise.0).filter(|&var| var != narrowed);
        let on_the_way = proof.deductions().iter().filter_map(|deduction| Some(deduction.removed()?.0));
        let is_open = |&var: &Var| var != narrowed && !position.stepper.is_fixed(var);
        let is_wide = |&var: &Var| self.sort != Sort::Global && position.stepper.size(var) > 2;
        Load {
            filled: cited.clone().filter(|&var| position.stepper.is_fixed(var)).count(),
            pencilled: cited.chain(on_the_way).filter(is_open).collect::<BTreeSet<_>>().len(),
            wide: self.vars.iter().copied().filter(is_wide).count(),
            ..Load::default()
        }
    }

    fn to_move(&self, position: &Position<'_>, conclusions: Vec<Fact>, proof: &Proof, rating: Tenths) -> Move {
        let (words, deductions) = (position.words, proof.deductions());
        let rules = position.rules_of(deductions);
        let name = words.constraint(self.id(position));
        let uses_combinations = (deductions.iter().filter_map(|deduction| deduction.inference()))
            .any(|number| position.inference(number).technique() == Technique::DistinctSum);
        let needed = sums::needed_values(position, deductions);
        let is_other = |premise: &&Fact| conclusions.iter().all(|conclusion| conclusion.0 != premise.0);
        let cited: Vec<Fact> = proof.premises().iter().filter(is_other).cloned().collect();
        let is_brief = (1..=MOST_SPELT_OUT).contains(&cited.len()) && cited.iter().all(|(var, _)| words.is_named(*var));
        let (kind, reason) = match self.sort {
            Sort::Local if uses_combinations => {
                (Kind::Combinations, format!("the combinations left for {name}{needed}"))
            }
            Sort::Global if is_brief => (Kind::Rule, format!("{name}, as {}", words.facts(&cited))),
            Sort::Local | Sort::Global => (Kind::Rule, name),
            Sort::Implied => (Kind::ImpliedRule, name),
            Sort::LargeSubset => {
                let members = words.names(cited.iter().map(|member| member.0));
                (Kind::Pattern("naked set"), format!("in {name}, {members} use up as many values"))
            }
            Sort::Total(_) => (Kind::Total, Total::of(position, self.inferences[0]).in_full(&needed)),
        };
        Move { kind, rating, conclusions, premises: proof.premises().to_vec(), rules, reason }
    }

    fn id(&self, position: &Position<'_>) -> ConstraintId {
        position.inference(self.inferences[0]).constraints()[0]
    }
}

/// Sorts the inferences into rules. What patterns see in units is left to them.
fn sorted(position: &Position<'_>) -> Vec<Rule> {
    let words = position.words;
    let mut rules = Vec::new();
    let mut parts = Vec::new();
    let mut add = |sort, inferences: &[usize]| {
        let vars: BTreeSet<Var> = inferences.iter().flat_map(|&number| position.own_vars(number)).collect();
        rules.push(Rule { sort, inferences: inferences.to_vec(), vars: vars.into_iter().collect(), due: None });
    };
    for (number, inference) in position.stepper.inferences().iter().enumerate() {
        let houses = inference.constraints().iter().filter(|id| position.groups.contains_key(id));
        match (inference.technique(), position.marks.account_for(inference)) {
            (Technique::HallSet, true) => add(Sort::LargeSubset, &[number]),
            (Technique::HallSet, false) => add(Sort::Local, &[number]),
            (Technique::Implied, _) => add(Sort::Implied, &[number]),
            (Technique::DerivedSum, _) => add(Sort::Total(houses.count()), &[number]),
            (Technique::Alone | Technique::DistinctSum | Technique::Singleton, false) => parts.push(number),
            _ => {}
        }
    }
    // A sum tries its bounds before its combinations.
    let id = |number: usize| position.inference(number).constraints()[0];
    parts.sort_by_key(|&number| (id(number), position.inference(number).technique() == Technique::DistinctSum));
    for namesakes in parts.chunk_by(|&a, &b| words.name(id(a)) == words.name(id(b))) {
        let is_small = words.is_clue(id(namesakes[0])) || scope(position, namesakes).len() <= LARGEST_RULE;
        let is_one = is_small && words.name(id(namesakes[0])).is_some();
        for rule in namesakes.chunk_by(|&a, &b| is_one || id(a) == id(b)) {
            let size = rule.iter().flat_map(|&number| position.own_vars(number)).collect::<HashSet<_>>().len();
            if size > LARGEST_RULE && 2 * size > words.answer().len() {
                rule.chunks(1).for_each(|part| add(Sort::Global, part));
            } else {
                add(Sort::Local, rule);
            }
        }
    }
    rules
}

fn scope(position: &Position<'_>, inferences: &[usize]) -> BTreeSet<Var> {
    inferences.iter().flat_map(|&number| position.inference(number).scope()).map(|var| var.base()).collect()
}
