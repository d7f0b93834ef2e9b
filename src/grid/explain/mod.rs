//! A solve told as steps that a person can follow, or the reason that there is no solution.

mod conflict;
mod narrator;
mod words;

use std::fmt;

pub use conflict::ConflictingClues;
use narrator::Narrator;
use words::Words;

use super::instance::{all, read};
use super::{Cell, Difficulty, Grid, Puzzle, PuzzleSolver, SolveError};
use crate::{Budget, SearchTree, Verdict};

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
        self.instance.load(puzzle)?;
        let mut budget = Budget::new(self.limits.clone());
        let conflict = conflict::find(puzzle, &self.instance, &self.options, &mut budget);
        self.total = Some(budget.spent().clone());
        conflict
    }

    /// Solves a puzzle as a person would, always with the easiest reasoning that makes progress, and grades it.
    ///
    /// ```
    /// use dwindle::grid::{Difficulty, PuzzleSolver};
    /// use dwindle::sudoku::Board;
    ///
    /// let board: Board = "1234 3412 2143 432.".replace(' ', "").parse()?;
    /// let explanation = PuzzleSolver::new().explain(&board)?;
    /// assert_eq!(explanation.steps()[0].to_string(), "r4c4 = 1: the only value left for it");
    /// assert_eq!(explanation.difficulty(), Some(Difficulty::Easy));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&mut self, puzzle: &dyn Puzzle) -> Result<Explanation, SolveError> {
        let mut budget = Budget::new(self.limits.clone());
        let explanation = self.explain_within(puzzle, &mut budget);
        self.total = Some(budget.spent().clone());
        explanation
    }

    /// The search that reaches the verdict, as Graphviz DOT, with at most so many nodes.
    pub fn search_tree(&mut self, puzzle: &dyn Puzzle, most_nodes: usize) -> Result<String, SolveError> {
        let mut tree = SearchTree::new(most_nodes);
        _ = self.search(puzzle, None)?.0.observe(&mut tree).verdict()?;
        let words = Words::new(puzzle, &self.instance.clues);
        let var_name = |var| words.cell(var).map_or_else(|| format!("{var}"), |(cell, _)| cell.to_string());
        let value_name = |var, value: i32| match words.cell(var) {
            Some((_, view)) => words.value((i64::from(value) + view.offset()) as i32),
            None => value.to_string(),
        };
        Ok(tree.to_dot_with(self.instance.clues.model(), var_name, value_name))
    }

    fn explain_within(&mut self, puzzle: &dyn Puzzle, budget: &mut Budget) -> Result<Explanation, SolveError> {
        self.instance.load(puzzle)?;
        let (search, cells) = self.instance.search(&self.options, all)?;
        let verdict = search.limit(budget.remaining()).verdict();
        let verdict = verdict.map(|verdict| verdict.map(|solution| read(cells, &solution)));
        self.instance.charge(budget);
        let mut explanation =
            Explanation { verdict: verdict?, steps: Vec::new(), grade: Difficulty::Easy, conflict: None };
        match explanation.verdict.first() {
            Some(solution) => {
                let narrator = Narrator::new(puzzle, &self.instance.clues, budget)?;
                (explanation.steps, explanation.grade) = narrator.tell(solution)?;
            }
            None => explanation.conflict = conflict::find(puzzle, &self.instance, &self.options, budget)?,
        }
        Ok(explanation)
    }
}

/// How a puzzle is solved, or why it cannot be. It displays as numbered steps and a conclusion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    verdict: Verdict<Grid<i32>>,
    steps: Vec<Step>,
    grade: Difficulty,
    conflict: Option<ConflictingClues>,
}

impl Explanation {
    /// Whether there is no solution, one, or more.
    pub fn verdict(&self) -> &Verdict<Grid<i32>> {
        &self.verdict
    }

    /// The steps to the verdict's first solution. Every guess is a right one: wrong turns are left out.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The grade of a puzzle that has exactly one solution.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.verdict.is_unique().then_some(self.grade)
    }

    /// Why there is no solution, if there is none.
    pub fn conflict(&self) -> Option<&ConflictingClues> {
        self.conflict.as_ref()
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.steps.len().to_string().len();
        for (number, step) in (1..).zip(&self.steps) {
            writeln!(f, "{number:>digits$}. {step}")?;
        }
        let reasoning = match self.grade {
            Difficulty::Easy => "each step follows directly from one rule",
            Difficulty::Medium => "it needs hidden singles",
            Difficulty::Hard => "it needs pairs, triples or larger sets",
            Difficulty::Expert if self.steps.iter().any(Step::is_guess) => "it needs a guess",
            Difficulty::Expert => "it needs several rules at once",
        };
        match (&self.conflict, self.difficulty()) {
            (Some(conflict), _) => writeln!(f, "No solution, because {conflict}"),
            (None, Some(grade)) => writeln!(f, "One solution. Difficulty: {grade} ({reasoning})"),
            (None, None) => writeln!(f, "More than one solution, so it has no grade. These steps lead to one of them."),
        }
    }
}

/// One deduction or guess. It displays as, for instance, `r4c7 = 5: the only place for 5 in box 6`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    text: String,
    difficulty: Difficulty,
    placed: Vec<(Cell, i32)>,
    is_guess: bool,
}

impl Step {
    /// The kind of reasoning that it takes.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// Whether it is a guess.
    pub fn is_guess(&self) -> bool {
        self.is_guess
    }

    /// The cells that it fills, with their values. A step that only rules values out has none.
    pub fn placed(&self) -> &[(Cell, i32)] {
        &self.placed
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
