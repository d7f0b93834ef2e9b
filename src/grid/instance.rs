//! A puzzle as the engine sees it, with whatever has been compiled for it.

use std::cell::RefCell;
use std::collections::HashSet;
use std::iter;

use super::positions::positions_where;
use super::{Clues, Grid, Puzzle, PuzzleError, RulesKey};
use crate::{Budget, ConstraintId, Model, ModelError, Options, Search, Solution, Solver, Var};

/// The latest puzzle loaded. Its compiled rules outlive it, for as long as the next has the same key.
#[derive(Clone, Debug)]
pub(super) struct Instance {
    key: Option<RulesKey>,
    pub(super) clues: Clues,
    /// Whether the rules have variables besides the cells and the lines.
    rules_hide_vars: bool,
    solvers: Vec<Compiled>,
    /// Which of them ran the latest search.
    latest: usize,
}

#[derive(Clone, Debug)]
struct Compiled {
    options: Options,
    /// The numbers of the constraint clues that are in force.
    constraints: Vec<usize>,
    solver: Solver,
}

/// Puzzles that one solver may serve. The first is loaded at the start.
pub(super) struct Alike<'a, P> {
    puzzles: &'a [P],
    key: &'a Option<RulesKey>,
    /// Whether the cells are the first variables of the model, in order, as they usually are.
    are_first: bool,
    has_hidden_vars: bool,
    /// The position of one puzzle, and its clues. Few are wanted again, and a list for each would crowd the cache.
    loaded: RefCell<(usize, &'a mut Clues)>,
}

impl<P: Puzzle> Alike<'_, P> {
    /// The positions of the puzzles, for as long as they differ from the first only in clues on cells.
    pub(super) fn positions(&self) -> impl Iterator<Item = usize> {
        let is_alike = |&position: &usize| self.puzzles[position].rules_key() == *self.key && self.load(position);
        iter::once(0).chain((1..self.puzzles.len()).take_while(is_alike))
    }

    /// Narrows a search to the puzzle at one of those positions.
    pub(super) fn describe<'s>(&self, search: Search<'s>, position: usize) -> Search<'s> {
        if self.loaded.borrow().0 != position {
            self.load(position);
        }
        let clues = &self.loaded.borrow().1;
        let search = clues.assume(search, 0..clues.list.len());
        if self.has_hidden_vars { search.distinct_on(clues.shown_vars()) } else { search }
    }

    pub(super) fn read(&self, solution: &Solution) -> Grid<i32> {
        let clues = &self.loaded.borrow().1;
        if self.are_first { clues.cells.refilled(solution.as_slice()) } else { clues.read(solution) }
    }

    /// Tells whether all its clues are on cells.
    fn load(&self, position: usize) -> bool {
        let (loaded, clues) = &mut *self.loaded.borrow_mut();
        *loaded = position;
        clues.replace(|clues| self.puzzles[position].clues(clues)).is_ok() && !clues.has_constraints()
    }
}

impl Default for Instance {
    fn default() -> Self {
        Self::new(None, Model::new(), Grid::with_holes(0, 0, |_| None))
    }
}

impl Instance {
    fn new(key: Option<RulesKey>, rules: Model, cells: Grid<Var>) -> Self {
        let clues = Clues::new(rules, cells);
        let shown: HashSet<Var> = clues.shown_vars().map(Var::base).collect();
        let rules_hide_vars = !clues.rules.variables().iter().all(|var| shown.contains(var));
        Self { key, clues, rules_hide_vars, solvers: Vec::new(), latest: 0 }
    }

    pub(super) fn load(&mut self, puzzle: &dyn Puzzle) -> Result<(), PuzzleError> {
        let key = puzzle.rules_key();
        if key.is_none() || key != self.key {
            let mut rules = Model::new();
            let cells = puzzle.rules(&mut rules);
            *self = Self::new(key, rules, cells);
        } else if self.clues.has_constraints() {
            self.solvers.retain(|compiled| compiled.constraints.is_empty());
        }
        self.clues.replace(|clues| puzzle.clues(clues))
    }

    /// A search under the rules and the clues whose numbers `in_force` accepts, and the puzzle that it is about.
    pub(super) fn search(
        &mut self,
        options: &Options,
        in_force: impl Fn(usize) -> bool,
    ) -> Result<(Search<'_>, &Clues), ModelError> {
        self.latest = self.compile(options, &in_force)?;
        let has_hidden_vars = self.has_hidden_vars();
        let numbers = positions_where(self.clues.list.len(), &in_force);
        let mut search = self.clues.assume(self.solvers[self.latest].solver.search(), numbers);
        if has_hidden_vars {
            search = search.distinct_on(self.clues.shown_vars());
        }
        Ok((search, &self.clues))
    }

    /// The solver of the puzzle that is loaded, and the means to give it others like it. Afterwards none is loaded.
    pub(super) fn alike<'a, P: Puzzle>(
        &'a mut self,
        puzzles: &'a [P],
        options: &Options,
    ) -> Result<(&'a mut Solver, Alike<'a, P>), ModelError> {
        self.latest = self.compile(options, all)?;
        let has_hidden_vars = self.has_hidden_vars();
        let Self { key, clues, solvers, latest, .. } = self;
        let puzzles = if key.is_none() || clues.has_constraints() { &puzzles[..1] } else { puzzles };
        let first_vars = clues.rules.variables().get(..clues.cells.height() * clues.cells.width());
        let are_first = !clues.has_rooms() && first_vars.is_some_and(|first_vars| clues.cells.values().eq(first_vars));
        let alike = Alike { puzzles, key, are_first, has_hidden_vars, loaded: RefCell::new((0, clues)) };
        Ok((&mut solvers[*latest].solver, alike))
    }

    /// The default solver of the rules, without the clues.
    pub(super) fn solver_of_the_rules(&mut self) -> Result<&mut Solver, ModelError> {
        self.latest = self.compile(&Options::new(), |_| false)?;
        Ok(&mut self.solvers[self.latest].solver)
    }

    /// Whether the rules or the clues have variables besides the cells.
    pub(super) fn has_hidden_vars(&self) -> bool {
        self.rules_hide_vars || self.clues.model().variables().len() > self.clues.rules.variables().len()
    }

    /// The solver of the latest search, if it is still held.
    pub(super) fn latest_solver(&self) -> Option<&Solver> {
        self.solvers.get(self.latest).map(|compiled| &compiled.solver)
    }

    /// Takes the cost of the latest search from a budget.
    pub(super) fn charge(&self, budget: &mut Budget) {
        if let Some(solver) = self.latest_solver() {
            budget.charge(solver.statistics());
        }
    }

    /// The rules, and the constraint clues whose numbers `in_force` accepts.
    pub(super) fn model(&self, in_force: impl Fn(usize) -> bool) -> Model {
        let dropped = self.clues.list.iter().enumerate().filter(|&(number, _)| !in_force(number));
        let dropped: Vec<ConstraintId> = dropped.flat_map(|(_, clue)| clue.constraints()).copied().collect();
        self.clues.model().filtered(|id| dropped.binary_search(&id).is_err())
    }

    /// Finds or makes a solver, and returns its place.
    fn compile(&mut self, options: &Options, in_force: impl Fn(usize) -> bool) -> Result<usize, ModelError> {
        let mut constraints = Vec::new();
        if self.clues.has_constraints() {
            let list = &self.clues.list;
            constraints.extend((0..list.len()).filter(|&number| list[number].cell().is_none() && in_force(number)));
        }
        let suits = |compiled: &Compiled| compiled.options == *options && compiled.constraints.iter().eq(&constraints);
        if let Some(place) = self.solvers.iter().position(suits) {
            return Ok(place);
        }
        // Removing clues would otherwise pile up a solver for each.
        self.solvers.retain(|compiled| compiled.constraints.is_empty() || compiled.constraints == constraints);
        let model = if constraints.is_empty() { self.clues.rules.clone() } else { self.model(in_force) };
        let solver = Solver::with_options(&model, options.clone())?;
        self.solvers.push(Compiled { options: options.clone(), constraints, solver });
        Ok(self.solvers.len() - 1)
    }
}

/// Accepts every clue.
pub(super) fn all(_number: usize) -> bool {
    true
}
