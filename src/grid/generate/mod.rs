//! Making puzzles: draw a solution, give every clue to it, and take clues away while it stays the only one.
//!
//! A seed must make the same puzzle however the default search is tuned. So that search is only ever asked whether a
//! solution exists. Wherever it matters *which* solution is found, or how soon, the search is spelt out in full.

mod adjust;
mod area;
mod draw;
mod error;
mod flaw;
mod kept;
mod removal;
mod settings;
mod symmetry;
mod together;

use std::ops::RangeBounds;

use draw::Blank;
pub use error::GenerateError;
pub use flaw::Flaw;
pub use kept::Kept;
use removal::Removal;
use settings::Settings;
pub use symmetry::Symmetry;

use super::difficulty::Ratings;
use super::inquiry::Inquiry;
use super::instance::Instance;
use super::{Candidates, Clues, Difficulty, Grid, Puzzle};
use crate::{Budget, Limits, Options, Rng, Verdict};

/// The dead ends allowed for one puzzle, unless the limits allow fewer.
const MOST_FAILURES: u64 = 5_000_000;
/// What all attempts at one puzzle may cost, in clues times cells.
const MOST_EFFORT: usize = 10_000_000;
const MOST_ATTEMPTS: usize = 5_000;
/// So many puzzles of the wrong rating are allowed for each cell. A small grid has few, and soon shows what they are like.
const MOST_MISSES_PER_CELL: usize = 20;
const MOST_MENDINGS: usize = 100;

/// Makes puzzles of any kind, each with exactly one solution.
///
/// They are minimal: taking away any one more clue (with its images, under a symmetry) would allow a second solution,
/// or make the puzzle harder than was asked. [`was_minimal`](Self::was_minimal) has the exceptions.
/// A puzzle depends only on the settings, the seed and its index, so threads can share out the indices.
///
/// ```
/// use dwindle::grid::{Difficulty, Generator, PuzzleSolver, Symmetry};
/// use dwindle::sudoku::{Board, Shape};
///
/// let mut generator = Generator::new(7).difficulty(Difficulty::Medium).symmetry(Symmetry::HalfTurn);
/// let puzzle = Board::generate(Shape::CLASSIC, &mut generator, 0)?;
/// assert_eq!(PuzzleSolver::new().explain(&puzzle)?.difficulty(), Some(Difficulty::Medium));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    seed: u64,
    settings: Settings,
    limits: Limits,
    blank: Blank,
    full: Instance,
    was_minimal: bool,
}

impl Generator {
    /// A generator of minimal puzzles of any difficulty.
    pub fn new(seed: u64) -> Self {
        let (blank, full) = Default::default();
        Self { seed, settings: Settings::default(), limits: Limits::new(), blank, full, was_minimal: false }
    }

    /// Makes only puzzles of this grade, as [`explain`](super::PuzzleSolver::explain) reports it.
    pub fn difficulty(mut self, difficulty: Difficulty) -> Self {
        self.settings.ratings = Some(difficulty.ratings());
        self
    }

    /// Makes only puzzles whose [rating](super::Rating) is in a range, such as `3.0..4.5`. It replaces any grade.
    pub fn rating(mut self, range: impl RangeBounds<f64>) -> Self {
        self.settings.ratings = Some(Ratings::of(range));
        self
    }

    /// The least rating that has been asked for, if any has, so that a kind of puzzle can offer clues to suit.
    pub fn least_rating(&self) -> Option<f64> {
        self.settings.ratings.map(|ratings| f64::from(ratings.from.max(10)) / 10.0)
    }

    /// Takes the clues on cells away in groups, so that those left have this symmetry.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.settings.symmetry = symmetry;
        self
    }

    /// Leaves at least this many clues, if there were as many.
    pub fn min_clues(mut self, min_clues: usize) -> Self {
        self.settings.min_clues = min_clues;
        self
    }

    /// Whether to keep every constraint clue, and take away only the clues on cells. Those go first in any case.
    pub fn keep_constraints(mut self, keep: bool) -> Self {
        self.settings.keep_constraints = keep;
        self
    }

    /// Limits the work on each puzzle. Even without limits, a request that cannot be met ends in an error.
    pub fn limit(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Those limits, from now. A kind that takes long to draw a solution by itself may stop once a
    /// [check](Budget::check) fails, and the generator then reports the limit.
    pub fn budget(&self) -> Budget {
        Budget::new(self.limits.clone())
    }

    /// Makes puzzle number `index` of this seed.
    ///
    /// It draws a typical solution of `blank`, and `with_every_clue` turns that into the puzzle with all the clues that
    /// the solution offers. The result is that puzzle, and which of its clues to keep.
    /// An attempt that is not unique, or has the wrong grade, is followed by another.
    ///
    /// ```
    /// use dwindle::grid::Generator;
    /// use dwindle::puzzles::Futoshiki;
    /// # use dwindle::grid::{self, Grid};
    ///
    /// // With no signs, a futoshiki is a plain Latin square.
    /// let square = |givens| Futoshiki::new(givens, []).expect("the givens are in range");
    /// let blank = square(Grid::filled(5, 5, None));
    /// let (_, kept) = Generator::new(7).generate(0, &blank, |solution, _| square(solution.map(|&value| Some(value))))?;
    /// assert!(grid::verdict(&square(kept.givens()))?.is_unique());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate<P: Puzzle>(
        &mut self,
        index: u64,
        blank: &dyn Puzzle,
        mut with_every_clue: impl FnMut(&Grid<i32>, &mut Rng) -> P,
    ) -> Result<(P, Kept), GenerateError> {
        self.was_minimal = false;
        self.blank.load(blank)?;
        self.attempt(index, |generator, rng, budget| Ok(with_every_clue(&generator.blank.draw(rng, budget)?, rng)))
    }

    /// As [`generate`](Self::generate), for a puzzle that has a better way to draw a solution than to search for one.
    /// `with_every_clue` draws one, and returns the puzzle with all the clues that it offers.
    pub fn generate_from<P: Puzzle>(
        &mut self,
        index: u64,
        mut with_every_clue: impl FnMut(&mut Rng) -> P,
    ) -> Result<(P, Kept), GenerateError> {
        self.attempt(index, |_, rng, _| Ok(with_every_clue(rng)))
    }

    /// As [`generate_from`](Self::generate_from), for a kind whose puzzles are often ambiguous even with every clue.
    /// `with_every_clue` is first given `None`. While the puzzle that it returns has several solutions, it is asked again
    /// with that puzzle's candidates, so that it can change the layout where they differ.
    pub fn generate_by_mending<P: Puzzle>(
        &mut self,
        index: u64,
        mut with_every_clue: impl FnMut(Option<&Candidates>, &mut Rng) -> P,
    ) -> Result<(P, Kept), GenerateError> {
        self.attempt(index, |generator, rng, budget| {
            let mut puzzle = with_every_clue(None, rng);
            for _ in 0..MOST_MENDINGS {
                generator.full.load(&puzzle)?;
                let mut inquiry = Inquiry::new(&mut generator.full, budget, Options::new());
                let found = inquiry.ask(|search, clues| search.candidates(clues.shown_vars()))?;
                let Some(domains) = found.filter(|found| found.iter().any(|values| values.size() > 1)) else { break };
                puzzle = with_every_clue(Some(&Candidates::new(inquiry.clues(), &domains)), rng);
            }
            Ok(puzzle)
        })
    }

    /// Sets out to make a puzzle, and returns its random numbers and its budget.
    fn begin(&mut self, index: u64) -> Result<(Rng, Budget), GenerateError> {
        self.was_minimal = false;
        if self.settings.ratings.is_some_and(Ratings::is_empty) {
            return Err(GenerateError::Rating);
        }
        let rng = Rng::new(Rng::new(Rng::new(self.seed).next_u64() ^ index).next_u64());
        Ok((rng, Budget::new(self.limits.clone()).at_most_failures(MOST_FAILURES)))
    }

    fn attempt<P: Puzzle>(
        &mut self,
        index: u64,
        mut with_every_clue: impl FnMut(&mut Self, &mut Rng, &mut Budget) -> Result<P, GenerateError>,
    ) -> Result<(P, Kept), GenerateError> {
        let (mut rng, mut budget) = self.begin(index)?;
        let mut effort = 0;
        let mut misses = 0;
        let mut error = GenerateError::NotUnique;
        while effort < MOST_EFFORT && misses <= MOST_MISSES_PER_CELL * self.full.clues.cells.values().count() {
            let full = with_every_clue(self, &mut rng, &mut budget)?;
            // Building a large model takes seconds, and cannot be interrupted.
            budget.check().map_err(GenerateError::Stopped)?;
            self.full.load(&full)?;
            self.settings.symmetry.check(self.full.clues.cells.size())?;
            effort += cost_of_attempt(&self.full.clues, self.settings);
            let mut removal = Removal::new(&mut self.full, self.settings, &mut budget);
            match removal.verdict()? {
                Some(Verdict::Unique(solution)) if removal.run(&full, &solution, &mut rng)? => {
                    self.was_minimal = removal.is_minimal;
                    return Ok((full, removal.kept()));
                }
                Some(Verdict::Unique(_)) => {
                    misses += 1;
                    error = self.settings.ratings.map_or(error, GenerateError::for_want_of);
                }
                None if error == GenerateError::NotUnique => error = GenerateError::TooHard,
                _ => {}
            }
        }
        Err(error)
    }

    /// Whether, in the latest puzzle made, every clue that could have gone was proved to be needed.
    ///
    /// That is so unless [`min_clues`](Self::min_clues) held one back, or the grid has more than 256 cells (100,
    /// if constraint clues are taken away) and no difficulty below hard was asked.
    /// There, a clue stays if a short search cannot show that it may go.
    /// It is false before the first puzzle, and after an error.
    ///
    /// ```
    /// use dwindle::grid::Generator;
    /// use dwindle::sudoku::{Board, Shape};
    ///
    /// let mut generator = Generator::new(7).min_clues(12);
    /// Board::generate(Shape::of_size(4)?, &mut generator, 0)?;
    /// assert!(!generator.was_minimal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn was_minimal(&self) -> bool {
        self.was_minimal
    }

    /// Works under [`keep_constraints`](Self::keep_constraints), for a kind of puzzle that cannot do without any.
    pub fn keeping_constraints<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let chosen = std::mem::replace(&mut self.settings.keep_constraints, true);
        let made = work(self);
        self.settings.keep_constraints = chosen;
        made
    }
}

fn cost_of_attempt(clues: &Clues, settings: Settings) -> usize {
    // Testing a constraint clue means compiling, which takes far longer than assuming.
    let tests: usize =
        clues.list.iter().map(|clue| if clue.cell().is_some() || settings.keep_constraints { 1 } else { 50 }).sum();
    tests.saturating_mul(clues.cells.values().count()).clamp(MOST_EFFORT / MOST_ATTEMPTS, MOST_EFFORT / 4)
}
