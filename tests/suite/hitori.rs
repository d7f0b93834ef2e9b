//! The example of a user's own kind, through the reader and the solver that its command uses.

#[allow(dead_code, reason = "the example has a main")]
#[path = "../../examples/hitori.rs"]
mod example;

use dwindle::Rng;
use dwindle::formats::{AnyPuzzle, Reader};
use dwindle::grid::{self, Adjacency, Grid, Puzzle, PuzzleSolver, TextError};
use dwindle::puzzles::Kinds;
use example::Hitori;

const ROWS: &str = "3 1 1 4 1\n1 4 5 1 3\n4 3 4 1 2\n4 2 3 4 1\n4 1 5 3 5";
const LINK: &str = "https://puzz.link/p?hitori/5/5/3114114513434124234141535";

fn read(text: &str, kinds: Kinds) -> Result<AnyPuzzle, TextError> {
    Reader::new(text.as_bytes()).kinds(kinds.with::<Hitori>()).next().unwrap().puzzle()
}

#[test]
fn a_users_kind_is_read_in_every_form_and_written_as_a_link() {
    let puzzle = read(LINK, Kinds::new()).unwrap();
    assert_eq!(puzzle.to_line().unwrap(), LINK);
    assert!(grid::verdict(puzzle.as_puzzle()).unwrap().is_unique());
    let lists = format!("[[{}]]", ROWS.replace(' ', ", ").replace('\n', "], ["));
    for text in [ROWS, &format!("5 5\n{ROWS}"), &ROWS.replace(' ', ";"), &ROWS.replace(' ', ""), &lists] {
        assert_eq!(read(text, Kinds::new()).as_ref(), Ok(&puzzle), "{text}");
    }
    for text in [LINK, &format!("Hitori\n{ROWS}"), &format!("{{\"kind\": \"hitori\", \"grid\": {lists}}}")] {
        assert_eq!(read(text, Kinds::builtin()).as_ref(), Ok(&puzzle), "{text}");
    }
    assert_eq!(read("2 2\n1 2\n2 1 1", Kinds::new()).unwrap_err().to_string(), "line 3: expected 2 cells, found 3");
    assert!(read("https://puzz.link/p?hitori/2/2/12@1", Kinds::new()).is_err());
    assert!(read("https://puzz.link/p?slither/2/2/j", Kinds::new()).is_err());
}

#[test]
fn a_question_mark_in_a_link_never_passes_for_a_blank() {
    use dwindle::notation::Entry;
    assert_eq!(Option::<i32>::try_from(Entry::Blank), Ok(None));
    assert_eq!(Option::<i32>::try_from(Entry::Unknown), Err(Entry::Unknown));
}

#[test]
fn the_model_and_the_default_check_agree_with_the_printed_rules() {
    let mut rng = Rng::new(1);
    for _ in 0..4 {
        let numbers = Grid::from_fn(3, 3, |_| 1 + rng.below(3) as i32);
        let puzzle = Hitori(numbers.clone());
        let mut solutions = 0;
        for bits in 0..512 {
            let shaded = Grid::from_fn(3, 3, |cell| bits >> (cell.row() * 3 + cell.column()) & 1);
            let white = numbers.filter_map(|cell, &number| (shaded[cell] == 0).then_some(number));
            let is_solution = shaded.pairs(Adjacency::Orthogonal).all(|(a, b)| shaded[a] + shaded[b] < 2)
                && white.lines().all(|line| line.verify_distinct().is_ok())
                && white.areas(Adjacency::Orthogonal).count() <= 1;
            assert_eq!(puzzle.check(&shaded).is_ok(), is_solution);
            solutions += u64::from(is_solution);
        }
        assert_eq!(PuzzleSolver::new().count(&puzzle), Ok(solutions));
        assert!(puzzle.check(&Grid::filled(2, 2, 0)).is_err() && puzzle.check(&Grid::filled(3, 3, 7)).is_err());
    }
}

#[test]
fn the_tutorial_is_this_program() {
    let blocks = include_str!("../../docs/new-puzzle.md").split("```rust,ignore").skip(1);
    let tutorial: String = blocks.filter_map(|block| block.split("```").next()).collect();
    let is_code = |line: &&str| !line.is_empty() && !line.starts_with("//!");
    assert!(tutorial.lines().filter(is_code).eq(include_str!("../../examples/hitori.rs").lines().filter(is_code)));
}
