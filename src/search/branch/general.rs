//! The built-in brancher: a choice of variable, then a choice of value.

use std::borrow::Borrow;
use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use super::choice::{Candidate, TieBreak, ValueChoice, VarChoice};
use super::degrees::Degrees;
use super::phases::FixedList;
use super::tournament::Tournament;
use crate::engine::{Literal, Reversible, Store, Var, mrv};
use crate::model::collect_vars;
use crate::search::brancher::{Brancher, Failure, Node};

/// With more variables than this, keeping them ranked is cheaper than a scan at each node.
pub(super) const MOST_TO_SCAN: usize = 1024;

/// Each failure counts this much more than the one before, so that old ones fade.
const CONFLICT_GROWTH: f64 = 1.0 / 0.999;

/// A [`Brancher`] made of a [`VarChoice`] and a [`ValueChoice`]. Unless told otherwise it takes
/// the first variable with the fewest values, and tries the least.
///
/// ```
/// use dwindle::{Branch, Model, Solver, ValueChoice, VarChoice};
///
/// let mut model = Model::new();
/// let xs = model.vars(3, 1..=3);
/// model.all_different(&xs);
/// let downwards = Branch::on(&xs).variable(VarChoice::InputOrder).value(ValueChoice::Max);
/// let first = Solver::new(&model)?.search().branch(downwards).first();
/// assert_eq!(first.expect("there is one").values(&xs), [3, 2, 1]);
/// # Ok::<(), dwindle::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Branch {
    pub(super) candidates: Vec<Candidate>,
    variable: VarChoice,
    value: ValueChoice,
    /// The user's functions, which take the place of those two.
    key: Option<Function<Key>>,
    decide: Option<Function<Decide>>,
    positions: Positions,
    /// The candidates before this position are fixed.
    first_open: Reversible,
    tournament: Option<Tournament>,
    degrees: Option<Degrees>,
    /// What the next failure adds to a weight.
    bump: f64,
    /// For target phases (Biere and Fleury): the most variables that have been fixed at once since the last restart.
    /// `None` once there is a solution, whose values are the target from then on.
    most_fixed: Option<usize>,
    fixed: FixedList,
    /// By the variable's index: the phase that it starts with.
    first_phases: Vec<Option<i32>>,
}

/// Where each variable is among the candidates, by its index less `least_index`.
#[derive(Clone, Debug, Default)]
struct Positions {
    least_index: usize,
    positions: Vec<Option<u32>>,
}

impl Positions {
    fn new(candidates: &[Candidate]) -> Self {
        let indices = || candidates.iter().map(|candidate| candidate.var.index());
        let least_index = indices().min().unwrap_or(0);
        let mut positions = vec![None; indices().max().map_or(0, |greatest| greatest + 1 - least_index)];
        for (position, index) in (0..).zip(indices()) {
            positions[index - least_index] = Some(position);
        }
        Self { least_index, positions }
    }

    fn of(&self, index: usize) -> Option<usize> {
        let position = (*self.positions.get(index.checked_sub(self.least_index)?)?)?;
        Some(position as usize)
    }
}

type Key = dyn Fn(&Node<'_>, Var) -> f64 + Send + Sync;
type Decide = dyn Fn(&mut Node<'_>, Var) -> Literal + Send + Sync;

struct Function<F: ?Sized>(Arc<F>);

impl<F: ?Sized> Clone for Function<F> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<F: ?Sized> fmt::Debug for Function<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a function")
    }
}

impl Branch {
    /// Branches on these variables. A search panics if one belongs to another model, or is a
    /// view with values beyond `i32`.
    pub fn on(vars: impl IntoIterator<Item: Borrow<Var>>) -> Self {
        let (mut vars, mut seen) = (collect_vars(vars), HashSet::new());
        if !vars.is_sorted_by(|a, b| a.index() < b.index()) {
            vars.retain(|var| seen.insert(var.base()));
        }
        let candidate = |var| Candidate { var, weight: 0.0, phase: None, has_failed: false };
        Self {
            candidates: vars.into_iter().map(candidate).collect(),
            variable: VarChoice::Mrv(TieBreak::First),
            value: ValueChoice::Min,
            key: None,
            decide: None,
            positions: Positions::default(),
            first_open: Reversible::default(),
            tournament: None,
            degrees: None,
            bump: 1.0,
            most_fixed: None,
            fixed: FixedList::default(),
            first_phases: Vec::new(),
        }
    }

    /// Chooses which variable to branch on.
    pub fn variable(self, variable: VarChoice) -> Self {
        Self { variable, key: None, ..self }
    }

    /// Branches on the first open variable for which this function is least.
    ///
    /// ```
    /// use dwindle::{Branch, Literal, Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let jobs = model.vars(3, 1..=3);
    /// model.all_different(&jobs);
    /// let urgency = [2.0, 9.0, 5.0];
    /// let most_urgent_gets_last = Branch::on(&jobs)
    ///     .variable_by(move |_, job| -urgency[job.index()])
    ///     .value_by(|node, job| Literal::equal(job, node.max(job)));
    /// let first = Solver::new(&model)?.search().branch(most_urgent_gets_last).first();
    /// assert_eq!(first.expect("there is one").values(&jobs), [1, 3, 2]);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn variable_by(self, key: impl Fn(&Node<'_>, Var) -> f64 + Send + Sync + 'static) -> Self {
        Self { variable: VarChoice::InputOrder, key: Some(Function(Arc::new(key))), ..self }
    }

    /// Chooses what to try first.
    pub fn value(self, value: ValueChoice) -> Self {
        Self { value, decide: None, ..self }
    }

    /// Tries first the literal that this function makes for the chosen variable.
    pub fn value_by(self, decide: impl Fn(&mut Node<'_>, Var) -> Literal + Send + Sync + 'static) -> Self {
        Self { value: ValueChoice::Min, decide: Some(Function(Arc::new(decide))), ..self }
    }

    pub(crate) fn first_phases(self, first_phases: Vec<Option<i32>>) -> Self {
        Self { first_phases, ..self }
    }

    fn select(&mut self, node: &mut Node<'_>) -> Option<usize> {
        let start = node.get(self.first_open) as usize;
        let open = self.candidates[start..].iter().position(|candidate| !node.is_fixed(candidate.var));
        let first = open.map_or(self.candidates.len(), |skipped| start + skipped);
        if first != start {
            node.set(self.first_open, first as i64);
        }
        if open.is_none() || self.variable == VarChoice::InputOrder && self.key.is_none() {
            return open.and(Some(first));
        }
        if let Some(mut tournament) = self.tournament.take() {
            let score = |position: usize, node: &mut Node<'_>| self.variable.score(&self.candidates[position], node);
            let winner = tournament.winner(node, |index| self.positions.of(index), score);
            self.tournament = Some(tournament);
            return Some(winner);
        }
        if self.variable == VarChoice::Mrv(TieBreak::First) && node.assigned.is_none() {
            return mrv(node, self.candidates[first..].iter().map(|candidate| candidate.var))
                .map(|skipped| first + skipped);
        }
        if let Some(degrees) = &self.degrees {
            self.candidates.iter_mut().for_each(|candidate| candidate.weight = 0.0);
            degrees.add_up(node, |var, weight| {
                if let Some(position) = self.positions.of(var.index()) {
                    self.candidates[position].weight += weight;
                }
            });
        }
        let mut best = (f64::INFINITY, first);
        for (position, candidate) in self.candidates.iter().enumerate().skip(first) {
            let score = match &self.key {
                Some(Function(key)) if !node.is_fixed(candidate.var) => key(node, candidate.var),
                _ => self.variable.score(candidate, node),
            };
            if score < best.0 {
                best = (score, position);
            }
        }
        Some(best.1)
    }

    /// Notes the values of the fixed variables, if this assignment is one to return to.
    fn save_phases(&mut self, node: &mut Node<'_>) {
        if !self.value.uses_phases() || self.value == ValueChoice::Auto && self.most_fixed.is_none() {
            return;
        }
        let count = self.fixed.update(node, |index| self.positions.of(index));
        if self.value == ValueChoice::SavedPhase || Some(count) > self.most_fixed {
            self.most_fixed = Some(count);
            for &position in self.fixed.take_new() {
                self.candidates[position].phase = node.value(self.candidates[position].var);
            }
        }
    }

    /// Each variable of the failure's scope takes this share of a bump.
    pub(super) fn blame(&mut self, failure: &Failure<'_>, share: f64) {
        let guessed = failure.decision.map(Literal::var);
        if let Some(position) = guessed.and_then(|var| self.positions.of(var.index())) {
            self.candidates[position].has_failed = true;
        }
        if let (Some(degrees), Some(constraint)) = (&mut self.degrees, failure.constraint)
            && self.variable != VarChoice::DomDdeg
        {
            degrees.note_failure(constraint);
        }
        if self.variable == VarChoice::ConflictScore {
            failure.scope.iter().chain(failure.added).for_each(|&var| self.raise_weight(var, share));
            if let Some(var) = guessed {
                self.raise_weight(var, 1.0);
            }
            self.fade_weights();
        }
    }

    fn raise_weight(&mut self, var: Var, share: f64) {
        if let Some(position) = self.positions.of(var.index()) {
            self.candidates[position].weight += share * self.bump;
            if let Some(tournament) = &mut self.tournament {
                tournament.rescore(position);
            }
        }
    }

    fn fade_weights(&mut self) {
        self.bump *= CONFLICT_GROWTH;
        if self.bump > 1e100 {
            let rescaled = |weight: f64| (weight / self.bump).max(1e-100);
            self.candidates.iter_mut().for_each(|candidate| candidate.weight = rescaled(candidate.weight));
            self.bump = 1.0;
            if let Some(tournament) = &mut self.tournament {
                tournament.rescore_all();
            }
        }
    }
}

impl Brancher for Branch {
    fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
        self.save_phases(node);
        let position = self.select(node)?;
        let candidate = &self.candidates[position];
        Some(match &self.decide {
            Some(Function(decide)) if node.size(candidate.var) > 1 => decide(node, candidate.var),
            _ => self.value.literal(candidate, node),
        })
    }

    fn on_start(&mut self, node: &mut Node<'_>) {
        let count = self.candidates.len();
        // An assignment of a last value leaves no trace on the trail, which the tournament follows.
        let ranks = count > MOST_TO_SCAN && self.variable.is_stable() && node.assigned.is_none();
        self.tournament = ranks.then(|| Tournament::new(count, node));
        self.first_open = node.reversible(0);
        if self.value.uses_phases() {
            self.fixed = FixedList::new(count, node);
        }
        (self.bump, self.most_fixed) = (1.0, Some(0));
        for Candidate { var, weight, phase, has_failed } in &mut self.candidates {
            var.assert_belongs_to(&node.metadata.vars);
            let fits = |end: i32| i32::try_from(var.offset().saturating_add(end.into())).is_ok();
            assert!(fits(node.min(var.base())) && fits(node.max(var.base())), "the view {var} has values beyond `i32`");
            *weight = node.degree(*var).max(1) as f64;
            *phase = self.first_phases.get(var.index()).copied().flatten();
            *has_failed = false;
        }
        self.degrees = self.variable.uses_dynamic_degrees().then(|| Degrees::new(node));
        if self.variable == VarChoice::ConflictScore || ranks || self.degrees.is_some() || self.value.uses_phases() {
            self.positions = Positions::new(&self.candidates);
        }
    }

    fn on_failure(&mut self, failure: &Failure<'_>) {
        self.blame(failure, 1.0);
    }

    fn on_restart(&mut self) {
        self.most_fixed = self.most_fixed.and(Some(0));
    }

    fn on_solution(&mut self, store: &Store) {
        self.most_fixed = None;
        if self.value.uses_phases() {
            self.candidates.iter_mut().for_each(|candidate| candidate.phase = store.value(candidate.var));
        }
    }
}
