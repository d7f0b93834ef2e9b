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
//! | `conflict` | Finds the clues that leave no solution |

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
mod rating;
mod refute;
mod rules;
mod scale;
mod step;
mod sums;
#[cfg(test)]
mod tests;
mod words;

pub use conflict::ConflictingClues;
pub(crate) use english::list;
pub use explanation::Explanation;
pub use hint::Hint;
pub use patterns::{Digits, Finding, Pattern, PencilMarks, Unit};
pub(super) use player::{is_solved_below, rate};
pub(super) use position::Start;
pub use rating::Rating;
pub use step::Step;
use words::Words;

use super::difficulty::Tenths;
use super::inquiry::{Inquiry, is_spare};
use super::{Cell, Difficulty, Place, Puzzle, PuzzleSolver, SolveError};
use crate::{Budget, Domain, SearchTree, Verdict};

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
        self.inquire(puzzle, |inquiry| conflict::find(puzzle, inquiry))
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
        self.inquire(puzzle, |inquiry| Explanation::of(puzzle, inquiry))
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
        self.inquire(puzzle, |inquiry| {
            let Verdict::Unique(solution) = inquiry.ask(|search, _| search.verdict())? else { return Ok(None) };
            rate(&Start::new(puzzle, inquiry, &solution, true), Tenths::MAX)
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
    ///
    /// Where a solution numbers [rooms](super::Borders::rooms), the numbers of two neighbours stand for the wall
    /// between them, and any numbers will do.
    pub fn hint_at(&mut self, puzzle: &dyn Puzzle, entries: &[(Place, Domain)]) -> Result<Hint, SolveError> {
        self.inquire(puzzle, |inquiry| Hint::of(puzzle, inquiry, entries))
    }

    /// The clues, in words, of which any one could go and leave the solution unique; or `None` unless it is unique now.
    pub fn spare_clues(&mut self, puzzle: &dyn Puzzle) -> Result<Option<Vec<String>>, SolveError> {
        self.inquire(puzzle, |inquiry| {
            let Verdict::Unique(_) = inquiry.ask(|search, _| search.verdict())? else { return Ok(None) };
            let mut spare = Vec::new();
            for number in 0..inquiry.in_force.len() {
                inquiry.in_force[number] = false;
                if inquiry.ask(|search, clues| is_spare(search, &clues.list[number]))? {
                    spare.push(number);
                }
                inquiry.in_force[number] = true;
            }
            let words = Words::new(puzzle, inquiry.clues());
            Ok(Some(spare.into_iter().map(|number| words.clue(number)).collect()))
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
    fn inquire<T>(
        &mut self,
        puzzle: &dyn Puzzle,
        question: impl FnOnce(&mut Inquiry<'_>) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let mut budget = Budget::new(self.limits.clone());
        self.instance.load(puzzle)?;
        let answer = question(&mut Inquiry::new(&mut self.instance, &mut budget, self.options.clone()));
        self.total = Some(budget.spent().clone());
        answer
    }
}
