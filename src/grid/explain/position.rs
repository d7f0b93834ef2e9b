//! What is known at one point of a solve, both as the engine's domains and as pencil marks.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::moves::{Fact, Kind, Move, of_base, shifted};
use super::patterns::{Digits, Finding, Pattern, PencilMarks, Unit};
use super::scale::{self, Scale};
use super::words::Words;
use crate::grid::difficulty::{Tenths, tenths};
use crate::grid::inquiry::Inquiry;
use crate::grid::{Cell, Puzzle, SolveError};
use crate::{
    AllDifferent, Budget, ConstraintId, Deduction, Domain, Inference, Model, Solution, Stepper, Technique, Var,
};

/// Where a solve starts.
pub(in crate::grid) struct Start<'a> {
    pub(super) words: Words<'a>,
    /// The rules, and the constraint clues that are in force.
    pub(super) model: Model,
    /// The clues on cells, and a player's entries.
    pub(super) givens: Vec<Fact>,
    pub(super) patterns: Vec<Pattern>,
    /// It tells what to guess and what is not worth supposing, and is never a reason.
    pub(super) solution: &'a Solution,
    pub(super) is_unique: bool,
    budget: &'a Budget,
}

impl<'a> Start<'a> {
    /// A puzzle with only the clues that are in force. `is_unique` is false unless that is proved.
    pub(in crate::grid) fn new(
        puzzle: &'a dyn Puzzle,
        inquiry: &'a Inquiry<'_>,
        solution: &'a Solution,
        is_unique: bool,
    ) -> Self {
        let clues = inquiry.clues();
        let Inquiry { instance, budget, in_force, .. } = inquiry;
        let givens = clues.list.iter().zip(in_force).filter_map(|(clue, &counts)| clue.fact().filter(|_| counts));
        let words = Words::new(puzzle, clues);
        let model = instance.model(|number| in_force[number]);
        Self { words, model, givens: givens.collect(), patterns: puzzle.patterns(), solution, is_unique, budget }
    }

    /// The plain variables that are filled in from the start. One that is left a single value by crossing out is not.
    pub(super) fn filled(&self) -> HashSet<Var> {
        let given = self.givens.iter().filter(|(_, values)| values.size() == 1).map(|(var, _)| var.base());
        self.words.answer().iter().copied().filter(|&var| self.words.declared(var).size() == 1).chain(given).collect()
    }
}

pub(super) struct Position<'a> {
    /// Outside a trial, it holds what is known.
    pub(super) stepper: Stepper,
    pub(super) marks: PencilMarks,
    pub(super) words: &'a Words<'a>,
    pub(super) solution: &'a Solution,
    pub(super) scale: Scale,
    /// Every all-different. Those that can be seen in the cells are also units of the marks.
    pub(super) groups: BTreeMap<ConstraintId, AllDifferent<'a>>,
    groups_of: Vec<Vec<ConstraintId>>,
    /// The value of the first digit.
    least: i32,
    /// The variables of the answer that have one value left, and that no step has placed yet.
    pub(super) singles: Vec<Var>,
    /// For a helper variable: how hard the untold deductions behind it are.
    pub(super) untold: HashMap<Var, Tenths>,
}

impl<'a> Position<'a> {
    pub(super) fn new(start: &'a Start<'a>) -> Result<Self, SolveError> {
        let words = &start.words;
        let mut stepper = Stepper::new(&start.model, start.budget.remaining())?;
        start.givens.iter().for_each(|(var, values)| stepper.restrict(*var, values, &[]));
        let singletons = stepper.inferences().iter().filter(|each| each.technique() == Technique::Singleton);
        let ids = singletons.map(|inference| inference.constraints()[0]);
        let groups: BTreeMap<_, _> = ids.filter_map(|id| Some((id, start.model.group(id)?))).collect();
        let mut groups_of = vec![Vec::new(); start.model.variables().len()];
        for (&id, group) in &groups {
            group.vars().iter().for_each(|var| groups_of[var.index()].push(id));
        }
        let (mut marks, least) = blank_marks(words, &groups);
        let other_rules: Vec<_> = stepper.inferences().iter().filter(|each| !marks.account_for(each)).collect();
        let bound: HashSet<Var> = other_rules.iter().flat_map(|each| each.scope()).map(|var| var.base()).collect();
        for cell in marks.units().iter().flat_map(Unit::cells).copied().collect::<Vec<_>>() {
            let var = words.var(cell);
            let has_only_houses = marks.units_of(&[cell]).all(Unit::is_house);
            marks.digits[cell] = Digits(stepper.bits(var, least));
            marks.is_swappable[cell] = start.is_unique && has_only_houses && !bound.contains(&var.base());
        }
        Ok(Self {
            scale: Scale::new(!marks.units().is_empty(), !other_rules.is_empty()),
            solution: start.solution,
            stepper,
            marks,
            words,
            groups,
            groups_of,
            least,
            singles: Vec::new(),
            untold: HashMap::new(),
        })
    }

    pub(super) fn inference(&self, number: usize) -> &Inference {
        &self.stepper.inferences()[number]
    }

    /// All that is known of a variable.
    pub(super) fn fact(&self, var: Var) -> Fact {
        (var.base(), self.stepper.domain(var.base()))
    }

    /// Keeps only these values of a variable, and tells whether it had others.
    pub(super) fn narrow(&mut self, var: Var, values: &Domain) -> bool {
        let before = self.stepper.size(var);
        self.stepper.restrict(var, values, &[]);
        if let Some((cell, view)) = self.words.cell(var) {
            self.marks.digits[cell] = self.marks.digits[cell] & Digits(self.stepper.bits(view, self.least));
        }
        self.stepper.size(var) < before
    }

    /// Writes a fixed variable in, and returns the empty cells of its units that lose its value, with what they keep.
    pub(super) fn fill(&mut self, var: Var) -> Vec<Fact> {
        self.singles.retain(|&single| single != var);
        let Some((cell, view)) = self.words.cell(var) else { return Vec::new() };
        let digit = self.marks.digits[cell];
        let rest = Domain::from(self.stepper.min(view)).complement();
        self.marks.digits[cell] = Digits::default();
        self.marks.seeing(&[cell], digit).into_iter().map(|peer| (self.words.var(peer), rest.clone())).collect()
    }

    /// The move that takes a fixed variable's value from all its peers. It also names those that had lost the value
    /// already, since this is the plainest reason for a step to cite.
    pub(super) fn crossing_out(&self, var: Var) -> Option<Move> {
        let (cell, view) = self.words.cell(var)?;
        let mut peers: Vec<Cell> = self.marks.units_of(&[cell]).flat_map(Unit::cells).copied().collect();
        peers.retain(|&peer| peer != cell);
        let rest = Domain::from(self.stepper.min(view)).complement();
        (!peers.is_empty()).then(|| Move {
            kind: Kind::CrossingOut,
            rating: scale::EASIEST,
            conclusions: peers.iter().map(|&peer| of_base(self.words.var(peer), &rest)).collect(),
            premises: vec![self.fact(var)],
            rules: self.marks.units_of(&[cell]).map(|unit| unit.id).collect(),
            reason: String::new(),
        })
    }

    /// The move that a pattern has found, unless it would change nothing.
    pub(super) fn move_of(&self, finding: Finding) -> Option<Move> {
        let value = |digit: Digits| self.least + digit.0.trailing_zeros() as i32;
        let has = |cell, digits: Digits| of_base(self.words.var(cell), &digits.iter().map(value).collect());
        let lacks = |cell, digits| {
            let (var, values) = has(cell, digits);
            (var, values.complement())
        };
        let placed = finding.placed.filter(|&(cell, digit)| digit.len() == 1 && !self.marks.digits(cell).is_empty());
        let removed = finding.removed.iter().map(|&(cell, digits)| (cell, digits & self.marks.digits(cell)));
        let removed = removed.filter(|(_, digits)| !digits.is_empty()).map(|(cell, digits)| lacks(cell, digits));
        let conclusions: Vec<Fact> = placed.map(|(cell, digit)| has(cell, digit)).into_iter().chain(removed).collect();
        conclusions.first()?;

        let mut premises: Vec<Fact> = finding.cited.iter().map(|&cell| self.fact(self.words.var(cell))).collect();
        let mut involved: Vec<Var> = conclusions.iter().chain(&premises).map(|fact| fact.0).collect();
        for &(id, digits) in &finding.units {
            for &cell in self.marks.unit(id).into_iter().flat_map(Unit::cells) {
                let lacked = digits - self.marks.digits(cell);
                if !lacked.is_empty() {
                    premises.push(lacks(cell, lacked));
                }
                if lacked != digits {
                    involved.push(self.words.var(cell).base());
                }
            }
        }
        let mut rules = finding.units.iter().map(|&(id, _)| id).collect();
        self.cite_groups_between(&involved, &mut rules);
        let kind = Kind::Pattern(finding.name);
        let rating = tenths(finding.rating);
        Some(Move { kind, rating, conclusions, premises, rules, reason: finding.reason })
    }

    /// The plain variables that an inference is about. A sum may also narrow their neighbours.
    pub(super) fn own_vars(&self, number: usize) -> Vec<Var> {
        let inference = self.inference(number);
        let vars = match inference.technique() {
            Technique::DistinctSum => self.words.model().scope(inference.constraints()[0]),
            _ => inference.scope().to_vec(),
        };
        vars.into_iter().map(Var::base).collect()
    }

    /// The constraints that some deductions follow from.
    pub(super) fn rules_of(&self, deductions: &[Deduction]) -> Vec<ConstraintId> {
        let mut rules = Vec::new();
        for (number, deduction) in deductions.iter().filter_map(|each| Some((each.inference()?, each))) {
            rules.extend(self.inference(number).constraints());
            // A sum takes it as read that the cells of a group differ.
            if matches!(self.inference(number).technique(), Technique::DistinctSum | Technique::DerivedSum) {
                let mut vars = self.own_vars(number);
                vars.extend(deduction.removed().map(|(var, _)| var));
                self.cite_groups_between(&vars, &mut rules);
            }
        }
        rules
    }

    /// Adds to some rules the groups by which any two of these plain variables differ, unless the rules say so already.
    fn cite_groups_between(&self, vars: &[Var], rules: &mut Vec<ConstraintId>) {
        let groups_of = |var: &Var| self.groups_of.get(var.index()).map_or(&[][..], |groups| groups);
        for (position, a) in vars.iter().enumerate() {
            for b in vars[..position].iter().filter(|&b| b != a) {
                let mut shared = groups_of(a).iter().filter(|id| groups_of(b).contains(id));
                if !shared.clone().any(|id| rules.contains(id) && self.marks.unit(*id).is_some()) {
                    rules.extend(shared.clone().filter(|&&id| self.marks.unit(id).is_none()));
                    rules.extend(shared.find(|&&id| self.marks.unit(id).is_some()));
                }
            }
        }
    }

    /// How hard the untold deductions behind some premises are.
    pub(super) fn untold_behind(&self, premises: &[Fact]) -> Tenths {
        premises.iter().filter_map(|(var, _)| self.untold.get(var).copied()).max().unwrap_or(scale::EASIEST)
    }
}

/// Marks whose units are the groups that can be seen in the cells, and the value of the first digit.
fn blank_marks(words: &Words<'_>, groups: &BTreeMap<ConstraintId, AllDifferent<'_>>) -> (PencilMarks, i32) {
    let mut visible: Vec<_> = groups.iter().filter_map(|(&id, group)| Some((id, as_shown(words, group)?))).collect();
    let least = visible.iter().filter_map(|(_, (_, values))| values.min()).min().unwrap_or(0);
    visible.retain(|(_, (_, values))| values.max().is_some_and(|greatest| greatest.abs_diff(least) < u64::BITS));
    let mut names = vec![String::new(); u64::BITS as usize];
    for value in Domain::from_ranges(visible.iter().flat_map(|(_, (_, values))| values.ranges())).values() {
        names[value.abs_diff(least) as usize] = words.value(value);
    }
    let units =
        visible.into_iter().map(|(id, (cells, _))| Unit::new(id, words.constraint(id), cells, groups[&id].is_house()));
    (PencilMarks::new(words.grid(), units.collect(), names), least)
}

/// The cells of a group and the values that they show, if all that the group says is that those differ.
fn as_shown(words: &Words<'_>, group: &AllDifferent<'_>) -> Option<(Vec<Cell>, Domain)> {
    let first = *group.vars().first().filter(|_| group.exempt().is_none())?;
    let shift = words.cell(first)?.1.offset() - first.offset();
    let cell = |&var: &Var| Some(words.cell(var).filter(|(_, view)| view.offset() - var.offset() == shift)?.0);
    Some((group.vars().iter().map(cell).collect::<Option<_>>()?, shifted(group.values(), shift)))
}
