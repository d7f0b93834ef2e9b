//! Making variants: givens for rules that are fixed, a killer's cages, and a jigsaw's regions.

mod cages;
mod regions;
mod shapes;

use super::Variant;
use super::exemptions::Exemptions;
use super::rule::Rule;
use crate::grid::{GenerateError, Generator, Grid, Kept, PuzzleError};
use crate::sudoku::{Board, Shape};
use cages::Cages;

/// The sizes at which cages and regions are drawn.
const SIZES: std::ops::RangeInclusive<usize> = 4..=25;
/// To bend a jigsaw's regions costs more than to take its givens away in another order.
const ATTEMPTS_PER_LAYOUT: usize = 20;
/// After so many failures in a row to bend them, the rules are taken to forbid it.
const MOST_FAILED_LAYOUTS: usize = 40;

impl Variant {
    /// The `index`-th puzzle that the generator makes under these rules: one with a single solution.
    ///
    /// The givens come from a random solution of `self`. Custom rules and those that cover the whole board
    /// always stay. Cages, lines and marks that the puzzle does not need are taken away too, unless the
    /// generator is told to [keep them](Generator::keep_constraints).
    ///
    /// ```
    /// use dwindle::grid::{self, Generator};
    /// use dwindle::sudoku::{Board, Rule, Shape, Variant};
    /// use dwindle::Verdict;
    ///
    /// let mut rules = Variant::new(Board::blank(Shape::CLASSIC));
    /// rules.add(Rule::AntiKnight)?;
    /// let puzzle = rules.generate(&mut Generator::new(7), 0)?;
    /// assert!(matches!(grid::verdict(&puzzle)?, Verdict::Unique(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate(&self, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        generator.generate(index, self, |solution, _| self.filled(solution)).map(with_only)
    }

    /// The `index`-th killer that the generator makes: `self`, with every cell put in a cage. No givens are added, but
    /// an easy killer has some cages of one cell. The board has 4 to 25 rows.
    ///
    /// ```
    /// use dwindle::grid::{self, Generator};
    /// use dwindle::sudoku::{Board, Shape, Variant};
    ///
    /// let killer = Variant::new(Board::blank(Shape::of_size(6)?)).generate_killer(&mut Generator::new(7), 0)?;
    /// assert!(grid::verdict(&killer)?.is_unique());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate_killer(&self, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        self.expect_size("killer")?;
        if let Some(cage) = self.rules.iter().find(|rule| matches!(rule, Rule::Cage { .. })) {
            return Err(PuzzleError::Other(format!("a killer draws its own cages, but the rules have {cage}")).into());
        }
        let mut cages = Cages::default();
        generator.generate_by_adjusting(index, self, |solution, flaw, rng| {
            cages.adjust(solution, flaw, rng);
            Self { rules: self.rules.iter().cloned().chain(cages.rules(solution)).collect(), ..self.clone() }
        })
    }

    /// As [`generate`](Self::generate), with jigsaw regions drawn afresh for each puzzle. The board has 4 to 25 rows.
    pub fn generate_jigsaw(&self, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        self.expect_size("jigsaw")?;
        let rows = Shape::new(1, self.board.size()).expect("the board has this size");
        let (mut spares, mut failures) = (Vec::new(), 0);
        let with_every_clue = |solution: &Grid<i32>, rng: &mut _| {
            if spares.is_empty() && failures < MOST_FAILED_LAYOUTS {
                let bent = regions::bent(self, solution, rng).map(|(jigsaw, solution)| jigsaw.filled(&solution));
                failures = if bent.is_some() { 0 } else { failures + 1 };
                spares.extend(bent.into_iter().flat_map(|full| std::iter::repeat_n(full, ATTEMPTS_PER_LAYOUT)));
            }
            // A blank board has several solutions, so another attempt follows. A full one ends the search.
            let blank = || Self::new(Board::blank(rows));
            spares.pop().unwrap_or_else(|| if failures < MOST_FAILED_LAYOUTS { blank() } else { self.filled(solution) })
        };
        let made = generator.generate(index, self, with_every_clue).map(with_only);
        if failures == MOST_FAILED_LAYOUTS {
            return Err(
                PuzzleError::Other("these rules leave too little room to draw a jigsaw's regions".into()).into()
            );
        }
        made.map(|jigsaw| Self { board: jigsaw.board.with_shape(rows).expect("the size is the same"), ..jigsaw })
    }

    fn filled(&self, solution: &Grid<i32>) -> Self {
        Self { board: self.board.filled(solution.values().copied()), ..self.clone() }
    }

    fn expect_size(&self, kind: &str) -> Result<(), PuzzleError> {
        let size = self.board.size();
        let least = SIZES.start();
        let most = SIZES.end();
        let misfit = || PuzzleError::Other(format!("a {kind} is made with {least} to {most} rows, not {size}"));
        if SIZES.contains(&size) { Ok(()) } else { Err(misfit()) }
    }
}

fn with_only((mut puzzle, kept): (Variant, Kept)) -> Variant {
    puzzle.board.keep_givens(|cell| kept.has_given(cell));
    // The rules that are clues come first among them.
    let mut numbers = 0..;
    let marks = Exemptions::of(&puzzle.rules);
    let stays = |&(_, is_clue): &(&Rule, bool)| !is_clue || numbers.next().is_some_and(|number| kept.contains(number));
    let rules = puzzle.classified_rules(&marks).filter(stays).map(|(rule, _)| rule.clone()).collect();
    Variant { rules, ..puzzle }
}
