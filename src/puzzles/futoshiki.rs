//! Futoshiki, also called Unequal, and its adjacent mode.

use std::collections::BTreeSet;

use super::latin;
use crate::grid::{Adjacency, Cell, Clues, GenerateError, Generator, Grid, Mark, Picture};
use crate::grid::{Pattern, Puzzle, PuzzleError, RulesKey, Violation};
use crate::{Model, Var};

/// A Latin square with signs between some neighbours.
///
/// ```
/// use dwindle::grid::{self, Cell, Grid};
/// use dwindle::puzzles::Futoshiki;
///
/// let top_left_is_greater = (Cell::new(0, 1), Cell::new(0, 0));
/// let puzzle = Futoshiki::new(Grid::filled(2, 2, None), [top_left_is_greater])?;
/// assert_eq!(grid::solve(&puzzle)?, Some(Grid::from_rows([[2, 1], [1, 2]])?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Futoshiki {
    givens: Grid<Option<i32>>,
    signs: BTreeSet<(Cell, Cell)>,
    is_adjacent: bool,
}

impl Futoshiki {
    /// A puzzle in which the first of each pair of neighbours is less than the second.
    pub fn new(
        givens: Grid<Option<i32>>,
        less_than: impl IntoIterator<Item = (Cell, Cell)>,
    ) -> Result<Self, PuzzleError> {
        latin::check_givens(&givens)?;
        let signs: BTreeSet<_> = less_than.into_iter().collect();
        for &(a, b) in &signs {
            givens.check_cells([a, b])?;
            if a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) != 1 {
                return Err(PuzzleError::at(a, format!("a sign joins it to {b}, which is not next to it")));
            }
        }
        Ok(Self { givens, signs, is_adjacent: false })
    }

    /// A puzzle in which these pairs of neighbours differ by 1, and no other neighbours do.
    pub fn adjacent(
        givens: Grid<Option<i32>>,
        bars: impl IntoIterator<Item = (Cell, Cell)>,
    ) -> Result<Self, PuzzleError> {
        let bars = bars.into_iter().map(|(a, b)| (a.min(b), a.max(b)));
        Ok(Self { is_adjacent: true, ..Self::new(givens, bars)? })
    }

    /// The puzzle that `generator` makes for an index: it has one solution.
    ///
    /// ```
    /// use dwindle::grid::{self, Generator};
    /// use dwindle::{Verdict, puzzles::Futoshiki};
    ///
    /// let puzzle = Futoshiki::generate(4, &mut Generator::new(7), 0)?;
    /// assert!(matches!(grid::verdict(&puzzle)?, Verdict::Unique(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        let blank = Self::new(latin::blank(size)?, [])?;
        let (full, kept) = generator.generate(index, &blank, |solution, _| {
            let in_order = |(a, b)| if solution[a] < solution[b] { (a, b) } else { (b, a) };
            let signs = solution.pairs(Adjacency::Orthogonal).map(in_order).collect();
            Self { givens: solution.map(|&value| Some(value)), signs, is_adjacent: false }
        })?;
        let signs = full.signs().enumerate().filter(|&(clue, _)| kept.contains(clue));
        Ok(Self::new(kept.givens(), signs.map(|(_, sign)| sign))?)
    }

    /// The values that are given.
    pub fn givens(&self) -> &Grid<Option<i32>> {
        &self.givens
    }

    /// The neighbours with a sign between them, the lesser first; or in adjacent mode, those with a bar.
    pub fn signs(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.signs.iter().copied()
    }

    /// Whether it was made by [`adjacent`](Self::adjacent).
    pub fn is_adjacent(&self) -> bool {
        self.is_adjacent
    }

    /// In adjacent mode, the lack of a bar is a clue as well.
    fn bars(&self, clues: &mut Clues) {
        let values = 1..self.givens.height() as i32;
        let consecutive: Vec<_> = values.flat_map(|low| [[low, low + 1], [low + 1, low]]).collect();
        for (a, b) in self.givens.pairs(Adjacency::Orthogonal) {
            if self.signs.contains(&(a, b)) {
                clues.constraint(format_args!("the bar between {a} and {b}"), |model, cells| {
                    model.table([cells[a], cells[b]], consecutive.iter().copied());
                });
            } else {
                clues.constraint(format_args!("no bar between {a} and {b}"), |model, cells| {
                    let equal = (1..=cells.height() as i32).map(|value| [value, value]);
                    model.forbid([cells[a], cells[b]], consecutive.iter().copied().chain(equal));
                });
            }
        }
    }
}

impl Puzzle for Futoshiki {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        latin::rules(model, self.givens.height())
    }

    fn clues(&self, clues: &mut Clues) {
        if self.is_adjacent {
            self.bars(clues);
        } else {
            for (less, greater) in self.signs() {
                clues.constraint(format_args!("{less} < {greater}"), |model, cells| {
                    model.require(cells[less].less_than(cells[greater]));
                });
            }
        }
        clues.givens(&self.givens);
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        latin::verify(solution, &self.givens)?;
        solution.verify_keeps(&self.givens)?;
        if self.is_adjacent {
            solution.pairs(Adjacency::Orthogonal).try_for_each(|(a, b)| {
                let agrees = (solution[a].abs_diff(solution[b]) == 1) == self.signs.contains(&(a, b));
                Violation::unless(agrees, "neighbours differ by 1 exactly where there is a bar", &[a, b])
            })
        } else {
            let rule = "a sign points at the smaller value";
            self.signs().try_for_each(|(a, b)| Violation::unless(solution[a] < solution[b], rule, &[a, b]))
        }
    }

    fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.givens);
        for (a, b) in self.signs() {
            picture.between(a, b, if self.is_adjacent { Mark::Bar } else { Mark::Less });
        }
        if self.is_adjacent {
            picture.note("Neighbours differ by 1 exactly where there is a bar.");
        }
        picture.givens(&self.givens);
        picture.solution(solution);
        picture
    }

    fn rules_key(&self) -> Option<RulesKey> {
        Some(RulesKey::of::<Self>(self.givens.height()))
    }

    fn patterns(&self) -> Vec<Pattern> {
        crate::sudoku::patterns()
    }
}
