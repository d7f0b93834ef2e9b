//! Defining, drawing, solving, explaining and generating a grid puzzle.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::ControlFlow;
use std::str::FromStr;

use dwindle::grid::{
    Badge, Cell, Clues, Colour, ConflictingClues, Difficulty, Direction, Explanation, GenerateError, Generator, Grid,
    Kept, Mark, Picture, Puzzle, PuzzleError, PuzzleSolutions, PuzzleSolver, RulesKey, Side, SolveError, Step, Stroke,
    Symmetry, Violation, solve, verdict,
};
use dwindle::{Domain, Limits, Model, ModelError, Options, Rng, Statistics, Stopped, Var, Verdict};

implements!(Clues => Clone + Debug + Send + Sync);
methods! { Clues;
    fn given(it: &mut Clues, cell: Cell, value: i32);
    fn givens(it: &mut Clues, givens: &Grid<Option<i32>>);
    fn allow(it: &mut Clues, cell: Cell, values: impl Into<Domain>);
    fn constraint(it: &mut Clues, name: impl Display, post: impl FnOnce(&mut Model, &Grid<Var>));
}

variants!(Difficulty: Easy, Medium, Hard, Expert, ..);
const _: &[Difficulty] = Difficulty::ALL;
implements!(Difficulty => Clone + Copy + Debug + Display + Eq + FromStr<Err = PuzzleError> + Hash + Ord + PartialEq);
implements!(Difficulty => PartialOrd + Send + Sync);

implements!(ConflictingClues => Clone + Debug + Display + Eq + PartialEq + Send + Sync);
methods! { ConflictingClues;
    fn clues(it: &ConflictingClues) -> &[String];
    fn cells(it: &ConflictingClues) -> &[Cell];
    fn rules(it: &ConflictingClues) -> &[String];
}

implements!(Explanation => Clone + Debug + Display + Eq + PartialEq + Send + Sync);
methods! { Explanation;
    fn verdict(it: &Explanation) -> &Verdict<Grid<i32>>;
    fn steps(it: &Explanation) -> &[Step];
    fn difficulty(it: &Explanation) -> Option<Difficulty>;
    fn conflict(it: &Explanation) -> Option<&ConflictingClues>;
}

implements!(Step => Clone + Debug + Display + Eq + PartialEq + Send + Sync);
methods! { Step;
    fn difficulty(it: &Step) -> Difficulty;
    fn is_guess(it: &Step) -> bool;
    fn placed(it: &Step) -> &[(Cell, i32)];
}

variants! { GenerateError:
    NoSolution, NotUnique, Difficulty(Difficulty), TooHard, Stopped(Stopped), Model(ModelError), Puzzle(PuzzleError),
    ..
}
implements!(GenerateError => Clone + Debug + Display + Eq + From<ModelError> + From<PuzzleError> + From<Stopped>);
implements!(GenerateError => PartialEq + Send + Sync + std::error::Error);

implements!(Generator => Clone + Debug + Send + Sync);
methods! { Generator;
    fn new(seed: u64) -> Generator;
    fn difficulty(it: Generator, difficulty: Difficulty) -> Generator;
    fn symmetry(it: Generator, symmetry: Symmetry) -> Generator;
    fn min_clues(it: Generator, min_clues: usize) -> Generator;
    fn keep_constraints(it: Generator, keep: bool) -> Generator;
    fn limit(it: Generator, limits: Limits) -> Generator;
    fn generate[P: Puzzle](
        it: &mut Generator,
        index: u64,
        blank: &dyn Puzzle,
        with_every_clue: impl FnMut(&Grid<i32>, &mut Rng) -> P,
    ) -> Result<(P, Kept), GenerateError>;
    fn was_minimal(it: &Generator) -> bool;
}

implements!(Kept => Clone + Debug + Eq + PartialEq + Send + Sync);
methods! { Kept;
    fn contains(it: &Kept, number: usize) -> bool;
    fn has_given(it: &Kept, cell: Cell) -> bool;
    fn givens(it: &Kept) -> Grid<Option<i32>>;
}

variants!(Symmetry: None, HalfTurn, QuarterTurn, Mirror, Diagonal, ..);
const _: &[Symmetry] = Symmetry::ALL;
implements!(Symmetry => Clone + Copy + Debug + Default + Display + Eq + FromStr<Err = PuzzleError> + Hash + PartialEq);
implements!(Symmetry => Send + Sync);

variants!(Badge: Circle, Square, Minimum, Maximum, ..);
implements!(Badge => Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Sync);

variants!(Colour: Grey, Green, Purple, Blue, Orange, ..);
implements!(Colour => Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Sync);

variants!(Mark: Less, WhiteDot, BlackDot, Bar, Text(String), ..);
implements!(Mark => Clone + Debug + Eq + Hash + PartialEq + Send + Sync);

implements!(Picture => Clone + Debug + Display + Send + Sync);
methods! { Picture;
    fn to_svg(it: &Picture) -> String;
    fn sheet_to_svg(pictures: &[Picture], abreast: usize) -> String;
    fn to_ansi(it: &Picture) -> String;
    fn new(rows: usize, columns: usize) -> Picture;
    fn shaped_like[T](grid: &Grid<T>) -> Picture;
    fn title(it: &mut Picture, title: impl Display);
    fn note(it: &mut Picture, note: impl Display);
    fn alphabet(it: &mut Picture, first: i32, symbols: impl IntoIterator<Item = char>);
    fn given(it: &mut Picture, cell: Cell, value: i32);
    fn givens(it: &mut Picture, givens: &Grid<Option<i32>>);
    fn solution(it: &mut Picture, solution: Option<&Grid<i32>>);
    fn candidates(it: &mut Picture, cell: Cell, values: impl IntoIterator<Item = i32>);
    fn differences(it: &mut Picture, candidates: &Grid<Domain>);
    fn black(it: &mut Picture, cell: Cell);
    fn black_with(it: &mut Picture, cell: Cell, clue: i32);
    fn star(it: &mut Picture, cell: Cell);
    fn sums(it: &mut Picture, cell: Cell, down: Option<i32>, across: Option<i32>);
    fn regions[Id: Eq + Hash](it: &mut Picture, ids: &Grid<Id>);
    fn boxes(it: &mut Picture, rows: usize, columns: usize);
    fn label(it: &mut Picture, cell: Cell, label: impl Display);
    fn cage(it: &mut Picture, cells: &[Cell], label: impl Display);
    fn badge(it: &mut Picture, cell: Cell, badge: Badge);
    fn tint(it: &mut Picture, cell: Cell, colour: Colour);
    fn between(it: &mut Picture, first: Cell, second: Cell, mark: Mark);
    fn corner(it: &mut Picture, cell: Cell, text: impl Display);
    fn line(it: &mut Picture, name: impl Display, cells: &[Cell], stroke: Stroke);
    fn outside(it: &mut Picture, side: Side, index: usize, clues: impl IntoIterator<Item: Display>);
    fn diagonal_clue(it: &mut Picture, first: Cell, direction: Direction, clue: impl Display);
}

variants!(Stroke: Thermometer, Arrow, Pill, Between, Thin, Band(Colour), ..);
implements!(Stroke => Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Sync);

implementable! { Puzzle;
    required {
        fn rules(&self, model: &mut Model) -> Grid<Var>;
        fn check(&self, solution: &Grid<i32>) -> Result<(), Violation>;
        fn picture(&self, solution: Option<&Grid<i32>>) -> Picture;
    }
    provided {
        fn clues(&self, clues: &mut Clues);
        fn rules_key(&self) -> Option<RulesKey>;
        fn value_name(&self, value: i32) -> String;
    }
}

const _: fn(Vec<u8>) -> RulesKey = RulesKey::of::<Cell>;
implements!(RulesKey => Clone + Debug + Eq + PartialEq + Send + Sync);

implements!(PuzzleSolver => Clone + Debug + Default + Send + Sync);
methods! { PuzzleSolver;
    fn conflict(it: &mut PuzzleSolver, puzzle: &dyn Puzzle) -> Result<Option<ConflictingClues>, SolveError>;
    fn explain(it: &mut PuzzleSolver, puzzle: &dyn Puzzle) -> Result<Explanation, SolveError>;
    fn search_tree(it: &mut PuzzleSolver, puzzle: &dyn Puzzle, most_nodes: usize) -> Result<String, SolveError>;
    fn new() -> PuzzleSolver;
    fn options(it: PuzzleSolver, options: Options) -> PuzzleSolver;
    fn limit(it: PuzzleSolver, limits: Limits) -> PuzzleSolver;
    #[cfg(feature = "parallel")]
    fn threads(it: PuzzleSolver, threads: usize) -> PuzzleSolver;
    fn shard(it: PuzzleSolver, number: usize, total: usize) -> PuzzleSolver;
    fn solve(it: &mut PuzzleSolver, puzzle: &dyn Puzzle) -> Result<Option<Grid<i32>>, SolveError>;
    fn verdict(it: &mut PuzzleSolver, puzzle: &dyn Puzzle) -> Result<Verdict<Grid<i32>>, SolveError>;
    fn solve_each[B](
        it: &mut PuzzleSolver,
        puzzles: &[impl Puzzle],
        answered: impl FnMut(usize, Result<Option<Grid<i32>>, SolveError>, &Statistics) -> ControlFlow<B>,
    ) -> ControlFlow<B>;
    fn verdict_each[B](
        it: &mut PuzzleSolver,
        puzzles: &[impl Puzzle],
        answered: impl FnMut(usize, Result<Verdict<Grid<i32>>, SolveError>, &Statistics) -> ControlFlow<B>,
    ) -> ControlFlow<B>;
    fn count_each[B](
        it: &mut PuzzleSolver,
        puzzles: &[impl Puzzle],
        answered: impl FnMut(usize, Result<u64, SolveError>, &Statistics) -> ControlFlow<B>,
    ) -> ControlFlow<B>;
    fn count(it: &mut PuzzleSolver, puzzle: &dyn Puzzle) -> Result<u64, SolveError>;
    fn solutions['a](it: &'a mut PuzzleSolver, puzzle: &dyn Puzzle) -> Result<PuzzleSolutions<'a>, SolveError>;
    fn candidates(it: &mut PuzzleSolver, puzzle: &dyn Puzzle) -> Result<Option<Grid<Domain>>, SolveError>;
    fn statistics(it: &PuzzleSolver) -> &Statistics;
}

variants!(SolveError: Stopped(Stopped), Model(ModelError), Puzzle(PuzzleError), ..);
implements!(SolveError => Clone + Debug + Display + Eq + From<ModelError> + From<PuzzleError> + From<Stopped>);
implements!(SolveError => PartialEq + Send + Sync + std::error::Error);

function! {
    fn solve(puzzle: &dyn Puzzle) -> Result<Option<Grid<i32>>, SolveError>;
}

function! {
    fn verdict(puzzle: &dyn Puzzle) -> Result<Verdict<Grid<i32>>, SolveError>;
}

implements!(PuzzleSolutions<'_> => Debug + std::iter::FusedIterator<Item = Result<Grid<i32>, Stopped>> + Send);
methods! { PuzzleSolutions<'_>;
    fn count(it: PuzzleSolutions<'_>) -> Result<u64, Stopped>;
}

implements!(Box<dyn Puzzle> => Puzzle);
implements!(&dyn Puzzle => Puzzle);

methods! { Generator;
    fn generate_each[P: Puzzle](
        it: &mut Generator,
        indices: impl IntoIterator<Item = u64>,
        blank: &dyn Puzzle,
        with_every_clue: impl FnMut(&Grid<i32>, &mut Rng) -> P,
    ) -> Vec<Result<(P, Kept), GenerateError>>;
}
