//! A solve told as steps that a person can follow, or the reason that there is no solution.
//!
//! | File | Job |
//! |---|---|
//! | `player` | Makes the easiest move there is, until the grid is full |
//! | `position` | Holds what is known so far |
//! | `patterns/` | Finds singles, subsets and the like among pencil marks |
//! | `rules`, `sums` | Find what one rule concludes alone |
//! | `refute`, `chain` | Find a refutation, and word it |
//! | `scale` | Rates rules and refutations |
//! | `narrator`, `words` | Drop the moves that lead nowhere, and word the rest |
//! | `conflict`, `spare` | Find the clues that leave no solution, and those that are not needed |

mod chain;
mod conflict;
mod english;
mod explanation;
mod hint;
mod moves;
mod narrator;
mod patterns;
mod player;
mod position;
mod refute;
mod rules;
mod scale;
mod spare;
mod step;
mod sums;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeSet;

pub use conflict::ConflictingClues;
pub(crate) use english::list;
pub use explanation::{Explanation, Rating};
pub use hint::Hint;
use moves::Fact;
use narrator::Narrator;
pub use patterns::{Digits, Finding, Pattern, PencilMarks, Unit};
use player::Goal;
pub(super) use player::{is_solved_below, rate};
pub(super) use position::Start;
pub use step::Step;
use words::Words;

use super::difficulty::Tenths;
use super::instance::all;
use super::{Cell, Difficulty, Place, Puzzle, PuzzleError, PuzzleSolver, SolveError};
use crate::{Budget, Domain, Limited, Options, Search, SearchTree, Solution, Stopped, Suspect, Verdict};

impl PuzzleSolver {
    /// A minimal set of clues that conflict, or `None` if the puzzle has a solution.
    ///
    /// ```
    /// use dwindle::grid::PuzzleSolver;
    /// use dwindle::sudoku::Board;
    ///
    /// let board: Board = "1..1 .3.. ..2. ....".replace(' ', "").parse()?;
    /// let conflict = PuzzleSolver::new().conflict(&board)?.expect("it has no solution");
    /// assert_eq!(conflict.clues(), ["r1c1 = 1", "r1c4 = 1"]);
    /// assert_eq!(conflict.rules(), ["row 1"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn conflict(&mut self, puzzle: &dyn Puzzle) -> Result<Option<ConflictingClues>, SolveError> {
        self.within_budget(puzzle, |solver, budget| conflict::find(puzzle, &solver.instance, &solver.options, budget))
    }

    /// Solves a puzzle as a person would, always with the easiest reasoning that makes progress, and rates it.
    ///
    /// ```
    /// use dwindle::grid::{Difficulty, PuzzleSolver};
    /// use dwindle::sudoku::Board;
    ///
    /// let board: Board = "1234 3412 2143 432.".replace(' ', "").parse()?;
    /// let explanation = PuzzleSolver::new().explain(&board)?;
    /// assert_eq!(explanation.steps()[0].to_string(), "r4c4 = 1: the last empty cell of row 4");
    /// assert_eq!(explanation.difficulty(), Some(Difficulty::Easy));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&mut self, puzzle: &dyn Puzzle) -> Result<Explanation, SolveError> {
        self.within_budget(puzzle, |solver, budget| solver.explain_within(puzzle, budget))
    }

    /// The rating that [`explain`](Self::explain) would give, if there is exactly one solution. It costs less.
    ///
    /// ```
    /// use dwindle::grid::PuzzleSolver;
    /// use dwindle::sudoku::Board;
    ///
    /// let board: Board = "1... ..2. .3.. ...4".parse()?;
    /// let rating = PuzzleSolver::new().rate(&board)?.expect("it has one solution");
    /// assert_eq!(rating.to_string(), "1.2 easy hidden single");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate(&mut self, puzzle: &dyn Puzzle) -> Result<Option<Rating>, SolveError> {
        self.within_budget(puzzle, |solver, budget| {
            let Verdict::Unique(solution) = solver.verdict_given(&[], budget)? else { return Ok(None) };
            rate(&Start::new(puzzle, &solver.instance, all, &solution, true), Tenths::MAX, budget.remaining())
        })
    }

    /// The grade that the [rating](Self::rate) falls in.
    pub fn difficulty(&mut self, puzzle: &dyn Puzzle) -> Result<Option<Difficulty>, SolveError> {
        Ok(self.rate(puzzle)?.map(Rating::difficulty))
    }

    /// Only the steps that lead to the next cell, given what a player has entered; or the entries that are wrong.
    ///
    /// ```
    /// use dwindle::grid::{Cell, PuzzleSolver};
    /// use dwindle::sudoku::Board;
    ///
    /// let board: Board = "1234 3412 21.. 43.1".replace(' ', "").parse()?;
    /// let mut solver = PuzzleSolver::new();
    /// assert_eq!(solver.hint(&board, &[(Cell::new(2, 2), 4)])?.steps().len(), 1);
    /// assert_eq!(solver.hint(&board, &[(Cell::new(2, 2), 3)])?.to_string(), "The entry in r3c3 is wrong.\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&mut self, puzzle: &dyn Puzzle, entries: &[(Cell, i32)]) -> Result<Hint, SolveError> {
        self.hint_at(puzzle, &Vec::from_iter(entries.iter().map(|&(cell, value)| (cell.into(), value.into()))))
    }

    /// As [`hint`](Self::hint), where each entry is the values that a player has left to a cell, a line or a wall.
    /// One value fills it in. To cross a value out, leave its [complement](Domain::complement).
    pub fn hint_at(&mut self, puzzle: &dyn Puzzle, entries: &[(Place, Domain)]) -> Result<Hint, SolveError> {
        self.within_budget(puzzle, |solver, budget| solver.hint_within(puzzle, entries, budget))
    }

    /// The clues, in words, of which any one could go and leave the solution unique; or `None` unless it is unique now.
    pub fn spare_clues(&mut self, puzzle: &dyn Puzzle) -> Result<Option<Vec<String>>, SolveError> {
        self.within_budget(puzzle, |solver, budget| {
            let is_unique = solver.verdict_given(&[], budget)?.is_unique();
            is_unique.then(|| spare::find(puzzle, &mut solver.instance, &solver.options, budget)).transpose()
        })
    }

    /// The search that reaches the verdict, as Graphviz DOT, with at most so many nodes.
    pub fn search_tree(&mut self, puzzle: &dyn Puzzle, most_nodes: usize) -> Result<String, SolveError> {
        let mut tree = SearchTree::new(most_nodes);
        _ = self.search_for(puzzle)?.0.observe(&mut tree).verdict()?;
        let words = Words::new(puzzle, &self.instance.clues);
        let var_name = |var| if words.is_named(var) { words.names([var]) } else { format!("{var}") };
        let value_name = |var, value: i32| match words.places(var).next() {
            Some((_, view)) => words.value_of(view, (i64::from(value) + view.offset()) as i32),
            None => words.value_of(var, value),
        };
        Ok(tree.to_dot_with(self.instance.clues.model(), var_name, value_name))
    }

    /// Loads a puzzle, and answers a question that takes several searches, which share the limits.
    fn within_budget<T>(
        &mut self,
        puzzle: &dyn Puzzle,
        question: impl FnOnce(&mut Self, &mut Budget) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let mut budget = Budget::new(self.limits.clone());
        self.instance.load(puzzle)?;
        let answer = question(self, &mut budget);
        self.total = Some(budget.spent().clone());
        answer
    }

    /// One search, under the clues and a player's entries.
    fn ask_given<T>(
        &mut self,
        options: &Options,
        entries: &[Fact],
        budget: &mut Budget,
        question: impl FnOnce(Search<'_, Limited>) -> Result<T, Stopped>,
    ) -> Result<T, SolveError> {
        let search = self.instance.search(options, all)?.0;
        let search = entries.iter().fold(search, |search, (var, values)| search.assume_in(*var, values));
        let answer = question(search.limit(budget.remaining()));
        self.instance.charge(budget);
        Ok(answer?)
    }

    fn verdict_given(&mut self, entries: &[Fact], budget: &mut Budget) -> Result<Verdict<Solution>, SolveError> {
        self.ask_given(&self.options.clone(), entries, budget, |search| search.verdict())
    }

    fn explain_within(&mut self, puzzle: &dyn Puzzle, budget: &mut Budget) -> Result<Explanation, SolveError> {
        let verdict = self.verdict_given(&[], budget)?;
        let (steps, conflict) = match verdict.first() {
            Some(solution) => {
                let start = Start::new(puzzle, &self.instance, all, solution, verdict.is_unique());
                let moves = player::play(&start, Goal::AllCells, budget.remaining())?;
                (Narrator::new(&start, moves, Goal::AllCells).steps(), None)
            }
            None => (Vec::new(), conflict::find(puzzle, &self.instance, &self.options, budget)?),
        };
        let verdict = verdict.map(|solution| self.instance.clues.read(&solution));
        Ok(Explanation { verdict, steps, conflict })
    }

    fn hint_within(
        &mut self,
        puzzle: &dyn Puzzle,
        entries: &[(Place, Domain)],
        budget: &mut Budget,
    ) -> Result<Hint, SolveError> {
        let fact = |(place, values): &(Place, Domain)| Ok((self.instance.clues.var_at(*place)?, values.clone()));
        let facts: Vec<Fact> = entries.iter().map(fact).collect::<Result<_, PuzzleError>>()?;
        let mut hint = Hint {
            steps: Vec::new(),
            candidates: None,
            mistakes: Vec::new(),
            wrong_lines: Vec::new(),
            is_each_wrong: true,
            conflict: None,
        };
        let verdict = self.verdict_given(&facts, budget)?;
        if let Some(solution) = verdict.first() {
            let mut start = Start::new(puzzle, &self.instance, all, solution, verdict.is_unique());
            start.givens.extend(facts);
            let narrator =
                Narrator::new(&start, player::play(&start, Goal::NextCell, budget.remaining())?, Goal::NextCell);
            return Ok(Hint { steps: narrator.steps(), candidates: Some(narrator.candidates()), ..hint });
        }

        let verdict = self.verdict_given(&[], budget)?;
        let Some(solution) = verdict.first() else {
            return Ok(Hint { conflict: conflict::find(puzzle, &self.instance, &self.options, budget)?, ..hint });
        };
        let mut mistakes = BTreeSet::new();
        for ((place, values), fact) in entries.iter().zip(&facts) {
            if !values.contains(solution.value(fact.0))
                && (verdict.is_unique() || self.verdict_given(std::slice::from_ref(fact), budget)?.first().is_none())
            {
                mistakes.insert(*place);
            }
        }
        if mistakes.is_empty() {
            let suspects: Vec<_> = facts.iter().map(|(var, values)| Suspect::assumption("", *var, values)).collect();
            let guilty = self.ask_given(&self.options.clone(), &[], budget, |search| search.conflict(&suspects))?;
            mistakes.extend(guilty.into_iter().flatten().map(|number| entries[number].0));
            hint.is_each_wrong = false;
        }
        for place in mistakes {
            match place {
                Place::Cell(cell) => hint.mistakes.push(cell),
                line => hint.wrong_lines.push(line),
            }
        }
        Ok(hint)
    }
}
