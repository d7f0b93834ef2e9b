//! What a puzzle is.

use std::any::TypeId;
use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::clues::Clue;
use super::{Borders, Clues, Grid, Pattern, Picture, PuzzleError, Violation};
use crate::{Model, Solver, Var};

/// A grid puzzle: rules plus clues. Implement it, and a [`PuzzleSolver`](super::PuzzleSolver) solves, counts and
/// explains it, and a [`Generator`](super::Generator) makes more.
///
/// ```
/// use dwindle::grid::{self, Clues, Grid, Picture, Puzzle, Violation};
/// use dwindle::{Model, Var};
///
/// struct LatinSquare(Grid<Option<i32>>);
///
/// impl Puzzle for LatinSquare {
///     fn rules(&self, model: &mut Model) -> Grid<Var> {
///         let cells = self.0.map(|_| model.var(1..=3));
///         for line in cells.lines() {
///             model.all_different(&line).named(line.name());
///         }
///         cells
///     }
///
///     fn clues(&self, clues: &mut Clues) {
///         clues.givens(&self.0);
///     }
///
///     fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
///         solution.verify_fills(&self.0, 1..=3)?;
///         solution.verify_keeps(&self.0)?;
///         solution.lines().try_for_each(|line| line.verify_distinct())
///     }
///
///     fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
///         let mut picture = Picture::shaped_like(&self.0);
///         picture.givens(&self.0);
///         picture.solution(solution);
///         picture
///     }
/// }
///
/// let mut givens = Grid::filled(3, 3, None);
/// givens[(0, 0)] = Some(1);
/// givens[(1, 1)] = Some(2);
/// let solution = grid::solve(&LatinSquare(givens))?.expect("it has a solution");
/// assert_eq!(solution.row(0).to_vec(), [1, 3, 2]);
/// # Ok::<(), grid::SolveError>(())
/// ```
pub trait Puzzle {
    /// Posts what holds whatever the clues are, and returns the variables that a solution is read from.
    ///
    /// Name the constraints, as "row 3" or "touching cells differ": explanations give the names as reasons.
    /// Any other variables stay out of sight, and two solutions that differ only in them count as one.
    fn rules(&self, model: &mut Model) -> Grid<Var>;

    /// Lists what this puzzle adds to the rules, always in the same order.
    ///
    /// A clue can be taken away alone, which is how a conflict is narrowed down and a puzzle is generated.
    fn clues(&self, _clues: &mut Clues) {}

    /// Says whether a grid of any shape and values is a solution.
    ///
    /// By default this asks the model. One that is written from the printed rules can say which is broken, and catches
    /// mistakes in the model.
    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        let (clues, added) = posed(self);
        added.map_err(|error| Violation::new(error, &[]))?;
        solution.verify_fills(&clues.cells, i32::MIN..=i32::MAX)?;
        let mut solver = Solver::new(clues.model()).map_err(|error| Violation::new(error, &[]))?;
        // The numbers of rooms are no variables, but follow from the walls.
        let walls = clues.has_rooms().then(|| Borders::parting(solution, &0));
        let values: Vec<(Var, i32)> = match walls {
            Some(walls) => clues.borders().iter().map(|(border, &var)| (var, walls[border].into())).collect(),
            None => clues.cells.values().copied().zip(solution.values().copied()).collect(),
        };
        let found = clues.assume(solver.search(), 0..clues.list.len()).assume_all(values).first();
        Violation::unless(
            found.is_some_and(|found| clues.read(&found) == *solution),
            "the rules and the clues hold",
            &[],
        )
    }

    /// Draws the puzzle, blank or with one of its solutions.
    ///
    /// By default this shows the givens and the solution's values, and lists the other clues below the grid.
    fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
        let (clues, _) = posed(self);
        let mut picture = Picture::shaped_like(&clues.cells);
        for clue in &clues.list {
            match clue {
                Clue::Given { cell, value, .. } => picture.given(*cell, *value),
                Clue::Allowed { cell, values, .. } => picture.note(format_args!("{cell} is in {values}")),
                Clue::Constraint { name, .. } => picture.note(name),
            }
        }
        picture.solution(solution);
        picture
    }

    /// Everything that [`rules`](Self::rules) depends on, so that puzzles with equal keys share one compiled model.
    ///
    /// Without a key, the rules are compiled for each puzzle.
    fn rules_key(&self) -> Option<RulesKey> {
        None
    }

    /// What explanations call a value, if not by its number: "B", say, or "shaded".
    fn value_name(&self, value: i32) -> String {
        value.to_string()
    }

    /// The techniques that explanations may use besides singles, subsets and fish, such as
    /// [those of sudoku](crate::sudoku::patterns).
    fn patterns(&self) -> Vec<Pattern> {
        Vec::new()
    }
}

/// A puzzle's rules and clues, and whether every clue is on the grid.
fn posed(puzzle: &(impl Puzzle + ?Sized)) -> (Clues, Result<(), PuzzleError>) {
    let mut model = Model::new();
    let cells = puzzle.rules(&mut model);
    let mut clues = Clues::new(model, cells);
    let added = clues.replace(|clues| puzzle.clues(clues));
    (clues, added)
}

macro_rules! forward_puzzle {
    ($($pointer:ty),*) => {$(
        impl<P: Puzzle + ?Sized> Puzzle for $pointer {
            fn rules(&self, model: &mut Model) -> Grid<Var> {
                P::rules(self, model)
            }

            fn clues(&self, clues: &mut Clues) {
                P::clues(self, clues);
            }

            fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
                P::check(self, solution)
            }

            fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
                P::picture(self, solution)
            }

            fn rules_key(&self) -> Option<RulesKey> {
                P::rules_key(self)
            }

            fn value_name(&self, value: i32) -> String {
                P::value_name(self, value)
            }

            fn patterns(&self) -> Vec<Pattern> {
                P::patterns(self)
            }
        }
    )*};
}

forward_puzzle!(&P, Box<P>);

/// Tells puzzles with the same rules from others: see [`Puzzle::rules_key`].
///
/// ```
/// use dwindle::grid::RulesKey;
///
/// struct Queens;
/// struct Rooks;
/// assert_eq!(RulesKey::of::<Queens>(8), RulesKey::of::<Queens>(8));
/// assert_ne!(RulesKey::of::<Queens>(8), RulesKey::of::<Queens>(9));
/// assert_ne!(RulesKey::of::<Queens>(8), RulesKey::of::<Rooks>(8));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RulesKey {
    kind: TypeId,
    data: Transcript,
}

impl RulesKey {
    /// The key of a puzzle of type `P` whose rules depend only on `data`.
    ///
    /// All that `data` feeds to a hasher is kept, so keys do not collide. Up to 64 bytes allocate nothing.
    pub fn of<P: 'static>(data: impl Hash) -> Self {
        let mut transcript = Transcript::default();
        data.hash(&mut transcript);
        Self { kind: TypeId::of::<P>(), data: transcript }
    }
}

/// A "hasher" that only writes down what it is fed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Transcript(SmallVec<[u8; 64]>);

impl Hasher for Transcript {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        let mut hasher = std::hash::DefaultHasher::new();
        hasher.write(&self.0);
        hasher.finish()
    }
}
