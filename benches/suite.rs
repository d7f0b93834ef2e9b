//! `cargo bench`: what each technique is worth, and how cost grows with size, on problems made here from seeds.
//!
//! Each row gives the time of the defaults, and the time with one technique off as a ratio to that, from the same
//! run. `cargo bench -- WORD` runs the rows that contain the word. `benches/compare.py` times other solvers.

use std::time::Duration;

use dwindle::Stopwatch;
use dwindle::grid::{Adjacency, Cell, Direction, Generator, Grid, Puzzle, PuzzleSolver};
use dwindle::puzzles::{Hashi, Slitherlink};
use dwindle::sudoku::{self, Board, Shape};
use dwindle::{Expr, Model, Options, Rng, Search, Solver, Var};

/// A model, and the givens of each puzzle on it.
struct Problem {
    model: Model,
    puzzles: Vec<Vec<(Var, i32)>>,
    ask: fn(Search<'_>) -> u64,
}

fn first_two(search: Search<'_>) -> u64 {
    search.solutions().take(2).count() as u64
}

fn first(search: Search<'_>) -> u64 {
    search.first().is_some().into()
}

fn count(search: Search<'_>) -> u64 {
    search.count()
}

/// Every cell of a random solution, in random order.
fn random_solution(solver: &mut Solver, cells: &Grid<Var>, rng: &mut Rng) -> Vec<(Var, i32)> {
    let mut values: Vec<i32> = (1..=cells.row(0).to_vec().len() as i32).collect();
    rng.shuffle(&mut values);
    let mut vars: Vec<Var> = cells.values().copied().collect();
    rng.shuffle(&mut vars);
    // One of each value cannot clash, but may leave no solution.
    let search = vars.iter().zip(&values).fold(solver.search(), |search, (&var, &value)| search.assume(var, value));
    match search.first() {
        Some(solution) => vars.iter().map(|&var| (var, solution.value(var))).collect(),
        None => random_solution(solver, cells, rng),
    }
}

/// Puzzles with one solution, from which no given can go.
fn minimal(model: Model, cells: &Grid<Var>, puzzles: usize) -> Problem {
    let (mut solver, mut rng) = (Solver::new(&model).expect("a valid model"), Rng::new(1));
    let mut puzzle = || {
        let mut givens = random_solution(&mut solver, cells, &mut rng);
        for position in (0..givens.len()).rev() {
            let (var, value) = givens.swap_remove(position);
            let others = givens.iter().fold(solver.search(), |search, &(var, value)| search.assume(var, value));
            givens.extend(others.assume_not(var, value).first().map(|_| (var, value)));
        }
        givens
    };
    Problem { puzzles: (0..puzzles).map(|_| puzzle()).collect(), model, ask: first_two }
}

fn classic(size: usize) -> (Model, Grid<Var>) {
    let mut model = Model::new();
    let cells = sudoku::rules(&mut model, Shape::of_size(size).expect("a size with boxes"));
    (model, cells)
}

fn latin() -> (Model, Grid<Var>) {
    let mut model = Model::new();
    let cells = Grid::from_fn(9, 9, |_| model.var(1..=9));
    for line in cells.lines() {
        model.all_different(&line);
    }
    (model, cells)
}

fn minimal_sudoku(size: usize, puzzles: usize) -> Problem {
    let (model, cells) = classic(size);
    minimal(model, &cells, puzzles)
}

fn x_sudoku() -> Problem {
    let (mut model, cells) = classic(9);
    model.all_different((0..9).map(|i| cells[(i, i)]));
    model.all_different((0..9).map(|i| cells[(i, 8 - i)]));
    minimal(model, &cells, 500)
}

fn jigsaw() -> Problem {
    let (mut model, cells) = latin();
    // Boxes whose rows are each shifted along by one more cell.
    for region in 0..9 {
        model.all_different((0..9).map(|i| cells[(region / 3 * 3 + i / 3, (region % 3 * 3 + i % 3 + i / 3) % 9)]));
    }
    minimal(model, &cells, 500)
}

fn latin_square() -> Problem {
    let (model, cells) = latin();
    minimal(model, &cells, 500)
}

/// Sudokus with three fifths of their cells given, to be solved once.
fn part_filled(size: usize) -> Problem {
    let ((model, cells), mut rng) = (classic(size), Rng::new(1));
    let side = size.isqrt();
    let mut puzzle = || {
        // A patterned solution, since searching a large blank grid would take longer than the benchmark.
        let mut givens: Vec<(Var, i32)> = (0..size * size)
            .map(|i| (i / size, i % size))
            .map(|(row, column)| (cells[(row, column)], ((row % side * side + row / side + column) % size + 1) as i32))
            .collect();
        rng.shuffle(&mut givens);
        givens.truncate(size * size * 3 / 5);
        givens
    };
    Problem { puzzles: (0..20).map(|_| puzzle()).collect(), model, ask: first }
}

/// A killer sudoku whose cages are dominoes and L-shapes, laid over a generated solution.
fn killer() -> Problem {
    let (mut model, cells) = classic(9);
    let puzzle = Board::generate(Shape::of_size(9).expect("9x9"), &mut Generator::new(1), 0).expect("a puzzle");
    let digits = <[[i32; 9]; 9]>::try_from(&puzzle.solve().expect("a solution")).expect("9x9");
    for (row, column) in (0..8).step_by(2).flat_map(|row| [0, 3, 6].map(|column| (row, column))) {
        for cage in [[(0, 0), (1, 0), (1, 1)], [(0, 1), (0, 2), (1, 2)]] {
            let cage = cage.map(|(down, right)| (row + down, (column + right + row / 2) % 9));
            let total: i32 = cage.iter().map(|&(row, column)| digits[row][column]).sum();
            model.require(cage.iter().map(|&cell| cells[cell]).sum::<Expr>().equals(total));
        }
    }
    Problem { model, puzzles: vec![Vec::new()], ask: count }
}

fn queens(size: i32) -> Problem {
    let mut model = Model::new();
    let queens = model.vars(size as usize, 0..size);
    for slope in [0, 1, -1] {
        model.all_different(queens.iter().zip(0..).map(|(&queen, row)| queen + slope * row));
    }
    Problem { model, puzzles: vec![Vec::new()], ask: count }
}

/// Seven in ten of the numbers around a random loop, which leave it open in many places.
fn slitherlink(size: usize, rng: &mut Rng) -> Box<dyn Puzzle> {
    let mut generator = Generator::new(rng.next_u64()).keep_constraints(true);
    let full = Slitherlink::generate(size, size, &mut generator, 0).expect("a puzzle");
    Box::new(Slitherlink::new(full.numbers().map(|number| number.filter(|_| rng.below(10) < 7))).expect("a puzzle"))
}

/// Islands that grow from the middle, each a few cells from an earlier one. Some bridges close a circle.
fn hashi(size: usize, rng: &mut Rng) -> Box<dyn Puzzle> {
    let (mut bridges, mut is_crossed) = (Grid::filled(size, size, 0), Grid::filled(size, size, false));
    let mut islands = vec![Cell::new(size / 2, size / 2)];
    for _ in 0..6 * size * size {
        let from = islands[rng.below(islands.len() as u64) as usize];
        let ahead = bridges.beyond(from, Direction::ORTHOGONAL[rng.below(4) as usize]).cells().to_vec();
        let Some([water @ .., to]) = ahead.get(..2 + rng.below(4) as usize) else { continue };
        let is_new = bridges[*to] == 0;
        let has_room = if is_new {
            bridges.neighbours(*to, Adjacency::Orthogonal).iter().all(|&n| n == 0)
        } else {
            rng.below(5) == 0
        };
        if has_room && !is_crossed[*to] && water.iter().all(|&cell| bridges[cell] == 0 && !is_crossed[cell]) {
            let count = 1 + rng.below(2) as i32;
            bridges[from] += count;
            bridges[*to] += count;
            water.iter().for_each(|&cell| is_crossed[cell] = true);
            islands.extend(is_new.then_some(*to));
        }
    }
    Box::new(Hashi::new(bridges.only(|&count| count > 0).map(|&count| Some(count))).expect("a puzzle"))
}

/// How the time for a verdict grows from 35 rows to 111, the building of the model included.
fn ten_times_the_cells(name: &str, make: fn(usize, &mut Rng) -> Box<dyn Puzzle>) {
    const PUZZLES: u32 = 5;
    let [small, large] = [35, 111].map(|size| {
        let time = |seed: u32| {
            let (puzzle, started) = (make(size, &mut Rng::new(seed.into())), Stopwatch::start());
            assert!(PuzzleSolver::new().verdict(&puzzle).expect("a verdict").first().is_some());
            started.elapsed()
        };
        (0..PUZZLES).map(time).sum::<Duration>() / PUZZLES
    });
    println!("{name}: {small:.1?} and {large:.1?}, {:.0} times as long", large.div_duration_f64(small));
}

/// The least time of three runs, the decisions taken, and the sum of the answers.
fn measure(problem: &Problem, options: Options) -> (Duration, u64, u64) {
    let mut solver = Solver::with_options(&problem.model, options).expect("a valid model");
    let run = |_| {
        let (started, mut decisions, mut answers) = (Stopwatch::start(), 0, 0);
        for givens in &problem.puzzles {
            answers += (problem.ask)(givens.iter().fold(solver.search(), |search, &(x, v)| search.assume(x, v)));
            decisions += solver.statistics().decisions();
        }
        (started.elapsed(), decisions, answers)
    };
    (0..3).map(run).min().expect("three runs")
}

fn main() {
    let rows: [(&str, &dyn Fn() -> Problem); 13] = [
        ("minimal 9x9", &|| minimal_sudoku(9, 2000)),
        ("minimal 12x12", &|| minimal_sudoku(12, 100)),
        ("minimal X sudoku", &x_sudoku),
        ("minimal jigsaw", &jigsaw),
        ("minimal Latin square", &latin_square),
        ("killer, all solutions", &killer),
        ("queens 11, all solutions", &|| queens(11)),
        ("60% given 4x4", &|| part_filled(4)),
        ("60% given 9x9", &|| part_filled(9)),
        ("60% given 16x16", &|| part_filled(16)),
        ("60% given 25x25", &|| part_filled(25)),
        ("60% given 36x36", &|| part_filled(36)),
        ("60% given 49x49", &|| part_filled(49)),
    ];
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("{:26}{:>10}{:>11}{:>9}{:>9}{:>12}", "", "each", "decisions", "unfused", "no AVX2", "no implied");
    for (name, make) in rows.into_iter().filter(|(name, _)| name.contains(&wanted)) {
        let problem = make();
        let (time, decisions, answers) = measure(&problem, Options::new());
        let without = [Options::new().fuse(false), Options::new().vectorize(false), Options::new().implied(false)];
        let [unfused, portable, plain] = without.map(|options| {
            let (other_time, _, other_answers) = measure(&problem, options);
            assert_eq!(other_answers, answers, "{name}: an option changed the answer");
            other_time.as_secs_f64() / time.as_secs_f64()
        });
        let puzzles = problem.puzzles.len() as u32;
        let (each, decisions) = (time / puzzles, decisions as f64 / f64::from(puzzles));
        println!("{name:26}{each:>10.1?}{decisions:>11.1}{unfused:>9.2}{portable:>9.2}{plain:>12.2}");
    }
    for (name, make) in [("Slitherlink", slitherlink as fn(_, &mut _) -> _), ("Hashi", hashi)] {
        let name = format!("{name} at ten times the cells");
        if name.contains(&wanted) {
            ten_times_the_cells(&name, make);
        }
    }
    if "a hard sudoku, alone and in a batch".contains(&wanted) {
        alone_and_in_a_batch();
    }
    #[cfg(feature = "parallel")]
    if "queens 14 on two threads".contains(&wanted) {
        speed_up_on_two_threads();
    }
}

/// Times `Board::verdict` beside `Board::verdicts`, on relabelled copies of a hard sudoku with its bands rotated.
fn alone_and_in_a_batch() {
    const HARD: &[u8] = b"...46.8..1....2........5..2..........9.....4..476..9..9.....3...16.5..9.5...91..8";
    let (mut rng, mut labels) = (Rng::new(1), *b"123456789");
    let copy = |number: usize| {
        rng.shuffle(&mut labels);
        let relabel = |&symbol: &u8| if symbol == b'.' { '.' } else { char::from(labels[usize::from(symbol - b'1')]) };
        let line: String = HARD.iter().cycle().skip(number % 3 * 27).take(81).map(relabel).collect();
        line.parse().expect("81 cells")
    };
    let boards: Vec<Board> = (0..2000).map(copy).collect();
    let time_each = |count_unique: &dyn Fn() -> usize| {
        let run = |_| {
            let started = Stopwatch::start();
            assert_eq!(count_unique(), boards.len());
            started.elapsed() / boards.len() as u32
        };
        (0..3).map(run).min().expect("three runs")
    };
    let alone = time_each(&|| boards.iter().filter(|board| board.verdict().is_unique()).count());
    let together = time_each(&|| Board::verdicts(&boards).iter().filter(|verdict| verdict.is_unique()).count());
    let ratio = alone.div_duration_f64(together);
    println!("a hard sudoku: {alone:.1?} alone, {together:.1?} in a batch, {ratio:.2} times as long alone");
}

#[cfg(feature = "parallel")]
fn speed_up_on_two_threads() {
    let mut solver = Solver::new(&queens(14).model).expect("a valid model");
    let [one, two] = [1, 2].map(|threads| {
        assert_eq!(solver.search().threads(threads).count(), 365_596);
        solver.statistics().time()
    });
    println!("queens 14: {one:.2?} on one thread, {two:.2?} on two, {:.2} times as fast", one.div_duration_f64(two));
}
