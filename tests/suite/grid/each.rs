//! Puzzles that are asked about together get the answers that they get alone, though perhaps another two of several
//! solutions.

use std::ops::ControlFlow::{Break, Continue};

use dwindle::Verdict;
use dwindle::grid::{Cell, Generator, Puzzle, PuzzleSolver};
use dwindle::notation::Genre;
use dwindle::puzzles::Futoshiki;
use dwindle::sudoku::{Board, Shape};

fn boards() -> Vec<Board> {
    let small = ["1... ..2. .3.. ...4", "1... .... .... ...4", "11.. .... .... ....", "1234 3412 .... ...."];
    let mut boards: Vec<Board> = small.iter().cycle().take(22).map(|text| text.parse().unwrap()).collect();
    for index in 0..3 {
        boards.insert(5, Board::generate(Shape::CLASSIC, &mut Generator::new(1), index).unwrap());
    }
    boards
}

#[test]
fn a_mixture_of_rules_is_answered_in_order() {
    let futoshikis = [0, 1].map(|index| Futoshiki::generate(4, &mut Generator::new(1), index).unwrap());
    let boards = boards();
    let mut puzzles: Vec<&dyn Puzzle> = boards.iter().map(|board| board as _).collect();
    puzzles.splice(2..2, futoshikis.iter().map(|puzzle| puzzle as _));

    let mut alone = PuzzleSolver::new();
    let mut solvers = vec![PuzzleSolver::new()];
    #[cfg(feature = "parallel")]
    solvers.push(PuzzleSolver::new().threads(2));
    for solver in &mut solvers {
        let mut positions = Vec::new();
        _ = solver.verdict_each::<()>(&puzzles, |at, verdict, _| {
            match (verdict.unwrap(), alone.verdict(puzzles[at]).unwrap()) {
                (Verdict::Several(a, b), Verdict::Several(..)) => {
                    assert!(a != b && puzzles[at].check(&a).is_ok() && puzzles[at].check(&b).is_ok());
                }
                (together, alone) => assert_eq!(together, alone),
            }
            positions.push(at);
            Continue(())
        });
        assert!(positions.into_iter().eq(0..puzzles.len()));
        let last = solver.solve_each(&puzzles, |at, solution, _| {
            assert_eq!(solution, alone.solve(puzzles[at]));
            if at < 12 { Continue(()) } else { Break(at) }
        });
        assert_eq!(last, Break(12));
        _ = solver.count_each::<()>(&puzzles[..10], |at, count, cost| {
            assert_eq!((count, Ok(cost.solutions())), (alone.count(puzzles[at]), alone.count(puzzles[at])));
            Continue(())
        });
    }
}

#[test]
fn boards_of_mixed_sizes_get_their_own_verdicts() {
    let boards = boards();
    let verdicts = Board::verdicts(&boards);
    assert_eq!(verdicts.len(), boards.len());
    for (board, verdict) in boards.iter().zip(verdicts) {
        match verdict {
            Verdict::Several(a, b) => {
                let size = board.size();
                let cells = || (0..size * size).map(|at| Cell::new(at / size, at % size));
                let solves = |filled: &Board| {
                    cells().all(|cell| board.value(cell).is_none_or(|given| filled.value(cell) == Some(given)))
                };
                assert!(
                    a != b
                        && [a, b]
                            .iter()
                            .all(|filled| solves(filled) && filled.verdict() == Verdict::Unique(filled.clone()))
                );
            }
            verdict => assert_eq!(verdict, board.verdict()),
        }
    }
}
