//! Finding the easiest move that supposes nothing.
//!
//! Each *lookout* watches for one kind of move at one place. It is due when one of its variables has changed, and
//! those that are due are tried in the order of their ratings.

use std::collections::{BTreeSet, HashSet};

use super::desk::Desk;
use super::fish::Lattices;
use super::moves::{Change, Kind, Move, Rating};
use crate::grid::Difficulty;
use crate::{ConstraintId, Stopped, Technique, Var};

/// Constraints that bear one name are one rule, unless they have more variables than this and are no clue.
const LARGEST_RULE: usize = 12;

struct Lookout {
    sort: Sort,
    inferences: Vec<usize>,
    /// How many of its variables are not fixed.
    open: usize,
    /// Its place in the queue, if it is due.
    rating: Option<Rating>,
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Rule,
    Combinations,
    Implied,
    /// A rule that has most of the grid for its scope.
    Global,
    HiddenSingle(ConstraintId),
    Set(ConstraintId),
    Overlap,
    Total {
        houses: usize,
    },
    Fish,
}

impl Lookout {
    /// The easiest that it might find.
    fn kind(&self) -> Kind {
        match self.sort {
            Sort::Rule => Kind::Rule(self.open),
            Sort::Combinations => Kind::Combinations(self.open),
            Sort::Implied => Kind::Implied,
            Sort::Global => Kind::Rule(4),
            Sort::HiddenSingle(_) => Kind::HiddenSingle,
            Sort::Set(_) => Kind::NakedSet(2),
            Sort::Overlap => Kind::Pointing,
            Sort::Total { houses } => Kind::Total { houses, terms: self.open },
            Sort::Fish => Kind::Fish(2),
        }
    }
}

pub(super) struct Lookouts {
    all: Vec<Lookout>,
    /// By variable.
    watching: Vec<Vec<usize>>,
    due: BTreeSet<(Rating, usize)>,
    lattices: Lattices,
}

impl Lookouts {
    /// Those for the moves of this grade and the easier ones.
    pub(super) fn new(desk: &Desk<'_>, grade: Difficulty) -> Self {
        let lattices = Lattices::new(desk);
        let mut lookouts = Self { all: Vec::new(), watching: Vec::new(), due: BTreeSet::new(), lattices };
        let mut sorted = rules(desk, grade);
        for (number, inference) in desk.stepper.inferences().iter().enumerate() {
            let sort = match (inference.technique(), inference.constraints()) {
                (Technique::HiddenSingle, ids) => Sort::HiddenSingle(ids[0]),
                (Technique::HallSet, ids) => Sort::Set(ids[0]),
                (Technique::Overlap, _) => Sort::Overlap,
                (Technique::Implied, _) => Sort::Implied,
                (Technique::DerivedSum, ids) => {
                    Sort::Total { houses: ids.iter().filter(|id| desk.groups.contains_key(id)).count() }
                }
                _ => continue,
            };
            sorted.push((sort, vec![number]));
        }
        sorted.push((Sort::Fish, Vec::new()));
        for (sort, inferences) in sorted {
            let vars = match sort {
                Sort::Fish => lookouts.lattices.vars().map(Var::base).collect(),
                _ => scope(desk, &inferences),
            };
            let open = vars.iter().filter(|&&var| !desk.stepper.is_fixed(var)).count();
            let lookout = Lookout { sort, inferences, open, rating: None };
            if lookout.kind().difficulty() <= grade {
                lookouts.add(lookout, &vars);
            }
        }
        lookouts
    }

    fn add(&mut self, lookout: Lookout, vars: &HashSet<Var>) {
        for var in vars {
            self.watching.resize_with(self.watching.len().max(var.index() + 1), Vec::new);
            self.watching[var.index()].push(self.all.len());
        }
        self.all.push(lookout);
        self.wake(self.all.len() - 1);
    }

    /// Hears that a variable has been narrowed.
    pub(super) fn notice(&mut self, var: Var, is_fixed: bool) {
        for position in 0..self.watching.get(var.index()).map_or(0, Vec::len) {
            let number = self.watching[var.index()][position];
            self.all[number].open -= usize::from(is_fixed);
            self.wake(number);
        }
    }

    fn wake(&mut self, number: usize) {
        self.queue(number, self.all[number].kind().rating());
    }

    fn queue(&mut self, number: usize, rating: Rating) {
        match self.all[number].rating.replace(rating) {
            Some(old) if old == rating => return,
            Some(old) => _ = self.due.remove(&(old, number)),
            None => {}
        }
        self.due.insert((rating, number));
    }

    pub(super) fn are_idle(&self) -> bool {
        self.due.is_empty()
    }

    /// The easiest move, if there is one below this rating.
    pub(super) fn easiest(&mut self, desk: &mut Desk<'_>, below: Rating) -> Result<Option<Move>, Stopped> {
        while let Some(&(rating, number)) = self.due.first().filter(|first| first.0 < below) {
            self.due.pop_first();
            self.all[number].rating = None;
            let Some(found) = self.look(desk, &self.all[number])? else { continue };
            if found.kind.rating() <= rating {
                self.wake(number);
                return Ok(Some(found));
            }
            self.queue(number, found.kind.rating());
        }
        Ok(None)
    }

    fn look(&self, desk: &mut Desk<'_>, lookout: &Lookout) -> Result<Option<Move>, Stopped> {
        if lookout.sort == Sort::Fish {
            return Ok(self.lattices.find(desk));
        }
        let narrowed = try_out(desk, lookout)?;
        desk.stepper.close();
        if narrowed.is_empty() {
            // Outside a trial the inferences keep what they have worked out, and need not do so in every trial.
            lookout.inferences.iter().try_for_each(|&inference| desk.stepper.apply(inference).map(drop))?;
            return Ok(None);
        }
        let before: Vec<_> = narrowed.iter().map(|&var| desk.fact(var)).collect();
        try_out(desk, lookout)?;
        let changes = before.into_iter().map(|(var, before)| Change { var, before, after: desk.stepper.domain(var) });
        let changes: Vec<Change> = changes.collect();
        let found = match lookout.sort {
            Sort::Global => desk.part_of_rule(&changes),
            Sort::HiddenSingle(id) => desk.hidden_single(id, &changes[0]),
            Sort::Set(id) => desk.set(id, &changes),
            Sort::Overlap => desk.overlap(lookout.inferences[0], &changes),
            Sort::Total { .. } => desk.total(lookout.inferences[0], &changes, lookout.kind()),
            _ => desk.rule(&changes, lookout.open),
        };
        desk.stepper.close();
        Ok(Some(found))
    }
}

/// Opens a trial, applies a lookout's inferences, and returns the variables that they narrow.
fn try_out(desk: &mut Desk<'_>, lookout: &Lookout) -> Result<Vec<Var>, Stopped> {
    desk.stepper.open();
    loop {
        let before = desk.stepper.narrowed(0).len();
        for &inference in &lookout.inferences {
            assert!(desk.stepper.apply(inference)?, "a propagator has ruled out a solution");
        }
        let is_whole_rule = matches!(lookout.sort, Sort::Rule | Sort::Combinations | Sort::Total { .. });
        if !is_whole_rule || desk.stepper.narrowed(before).len() == 0 {
            return Ok(desk.narrowed());
        }
    }
}

/// The inferences of each of the puzzle's rules and clues, as a person would count them: a thermometer is one.
fn rules(desk: &Desk<'_>, grade: Difficulty) -> Vec<(Sort, Vec<usize>)> {
    let (inferences, words) = (desk.stepper.inferences(), desk.words);
    let (technique, id) =
        (|number: usize| inferences[number].technique(), |number: usize| inferences[number].constraints()[0]);
    let is_part = |&number: &usize| match technique(number) {
        Technique::Alone | Technique::Singleton => true,
        technique => technique == Technique::DistinctSum && grade == Difficulty::Expert,
    };
    let mut parts: Vec<usize> = (0..inferences.len()).filter(is_part).collect();
    parts.sort_by_key(|&number| id(number));
    let mut rules = Vec::new();
    for namesakes in parts.chunk_by(|&a, &b| words.name(id(a)) == words.name(id(b))) {
        let is_one = words.is_clue(id(namesakes[0])) || scope(desk, namesakes).len() <= LARGEST_RULE;
        let is_one = is_one && words.name(id(namesakes[0])).is_some();
        for rule in namesakes.chunk_by(|&a, &b| is_one || id(a) == id(b)) {
            let has = |wanted| rule.iter().any(|&number| technique(number) == wanted);
            let size = scope(desk, rule).len();
            if has(Technique::DistinctSum) {
                rules.push((Sort::Combinations, rule.to_vec()));
            } else if has(Technique::Alone) && size > LARGEST_RULE && 2 * size > words.cell_count() {
                rules.extend(rule.iter().map(|&number| (Sort::Global, vec![number])));
            } else if has(Technique::Alone) {
                rules.push((Sort::Rule, rule.to_vec()));
            }
        }
    }
    rules
}

fn scope(desk: &Desk<'_>, inferences: &[usize]) -> HashSet<Var> {
    inferences.iter().flat_map(|&number| desk.inference(number).scope()).map(|var| var.base()).collect()
}
