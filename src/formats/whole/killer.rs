//! Killer sudoku on one line: SumoCue strings, and the forum form.

use crate::formats::Line;
use crate::grid::read::row::without_comment;
use crate::grid::{Cell, Direction, Grid, PuzzleError, TextError};
use crate::sudoku::{Board, Rule, Shape, Variant};

const SIZE: usize = 9;

/// Whether the text starts like `3x3::k:` or `3x3:d:k:`.
pub(super) fn is_sumocue(text: &str) -> bool {
    let mut fields = text.splitn(4, ':').map(str::trim);
    fields.next().is_some_and(|boxes| matches!(boxes.as_bytes(), [b'1'..=b'9', b'x' | b'X', b'1'..=b'9']))
        && fields.nth(1).is_some_and(|kind| kind.eq_ignore_ascii_case("k"))
}

/// Reads the header, then `sum * 256 + cage id` for each cell. A sum of 0 is no cage.
pub(super) fn read_sumocue(line: Line<'_>) -> Result<Variant, TextError> {
    let text = without_comment(line.text).trim().to_ascii_lowercase();
    let fields: Vec<&str> = text.trim_end_matches(':').split(':').map(str::trim).collect();
    let (mut rules, numbers) = match fields.as_slice() {
        ["3x3", "", "k", numbers @ ..] => (vec![], numbers),
        ["3x3", "d", "k", numbers @ ..] => (vec![Rule::RisingDiagonal, Rule::FallingDiagonal], numbers),
        _ => return Err(line.error("a SumoCue killer starts with 3x3::k: or 3x3:d:k:")),
    };
    line.expect_count("cells", SIZE * SIZE, numbers.len())?;
    let mut cages: Vec<Option<(u8, Vec<Cell>)>> = vec![None; 256];
    for (cell, number) in Grid::filled(SIZE, SIZE, ()).cells().zip(numbers) {
        let not_a_cage = |_| line.error(format_args!("{cell} holds {number:.20?}, not sum * 256 + cage id"));
        let [sum, id] = number.parse::<u16>().map_err(not_a_cage)?.to_be_bytes();
        if sum > 0 {
            let (clue, cells) = cages[usize::from(id)].get_or_insert((sum, Vec::new()));
            if *clue != sum {
                return Err(line.error(PuzzleError::TwoClues(cells[0], cell)));
            }
            cells.push(cell);
        }
    }
    rules.extend(cages.into_iter().flatten().map(|(sum, cells)| Rule::Cage { cells, sum: Some(sum.into()) }));
    killer(line, rules)
}

/// Whether the text looks like the forum form, even with a character lost or mistyped.
pub(super) fn is_forum(word: &str) -> bool {
    let count = |symbols: &[char]| word.matches(symbols).count();
    let is_exact =
        || word.len() == SIZE * SIZE && word.chars().all(|symbol| pointer(symbol).is_some() || sum(symbol).is_some());
    // `v` is a letter too, and other forms have commas and dots, so only some pointers are evidence.
    word.len() > 4 * SIZE && count(&['<', '>', '^', '`']) > word.len() / 4
        || count(&['<', '>', '^', '`', 'v']) > 0 && is_exact()
}

/// Reads a character a cell: a pointer to a neighbour in the same cage, or the cage's sum, with 0 for none.
pub(super) fn read_forum(line: Line<'_>) -> Result<Variant, TextError> {
    let symbols: Vec<char> = line.text.chars().collect();
    line.expect_count("cells", SIZE * SIZE, symbols.len())?;
    let grid = Grid::from_fn(SIZE, SIZE, |cell| symbols[cell.row() * SIZE + cell.column()]);
    let mut cages = grid.map(|_| Vec::new());
    for cell in grid.cells() {
        cages[root(&grid, cell).map_err(|error| line.error(error))?].push(cell);
    }
    let mut rules = Vec::new();
    for (root, cells) in cages.iter().filter(|(_, cells)| !cells.is_empty()) {
        let neither = || {
            line.error(format_args!("{root} holds {:?}, which is neither a sum nor a pointer such as <", grid[root]))
        };
        match sum(grid[root]).ok_or_else(neither)? {
            0 if cells.len() == 1 => {}
            sum => rules.push(Rule::Cage { cells: cells.clone(), sum: (sum > 0).then_some(sum) }),
        }
    }
    killer(line, rules)
}

/// The cell at which the pointers from `start` end.
fn root(grid: &Grid<char>, start: Cell) -> Result<Cell, PuzzleError> {
    let mut cell = start;
    for _ in grid.cells() {
        let Some(direction) = pointer(grid[cell]) else { return Ok(cell) };
        let next = cell.step(direction).filter(|&next| grid.contains(next));
        cell = next.ok_or_else(|| PuzzleError::at(cell, "it points off the grid"))?;
    }
    // The pointers run in a circle.
    Err(PuzzleError::MissingClue(start))
}

fn pointer(symbol: char) -> Option<Direction> {
    match symbol {
        '<' => Some(Direction::Left),
        '>' => Some(Direction::Right),
        '^' => Some(Direction::Up),
        'v' => Some(Direction::Down),
        '`' => Some(Direction::UpLeft),
        '\'' => Some(Direction::UpRight),
        ',' => Some(Direction::DownLeft),
        '.' => Some(Direction::DownRight),
        _ => None,
    }
}

const SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

fn sum(symbol: char) -> Option<i32> {
    SUMS.find(symbol).map(|sum| sum as i32)
}

fn killer(line: Line<'_>, rules: Vec<Rule>) -> Result<Variant, TextError> {
    let mut killer = Variant::new(Board::blank(Shape::CLASSIC));
    rules.into_iter().try_for_each(|rule| killer.add(rule)).map_err(|error| line.error(error))?;
    Ok(killer)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn line(text: &str) -> Line<'_> {
        Line { number: 7, text }
    }

    #[test]
    fn sumocue_has_diagonals_and_cells_in_no_cage() {
        let text = format!("3X3:D:K:769:769{} # two cells", ":5".repeat(79));
        let cage = Rule::Cage { cells: vec![Cell::new(0, 0), Cell::new(0, 1)], sum: Some(3) };
        assert_eq!(
            read_sumocue(line(&text)).unwrap().added_rules(),
            [Rule::RisingDiagonal, Rule::FallingDiagonal, cage]
        );
    }

    #[test]
    fn forum_pointers_go_every_way() {
        let text = format!("0v0000000>j<0000000^{}", "0".repeat(61));
        let cells = [(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)].map(Cell::from).to_vec();
        assert_eq!(read_forum(line(&text)).unwrap().added_rules(), [Rule::Cage { cells, sum: Some(45) }]);
    }

    #[test]
    fn faults_are_named() {
        let sumocue = |start: &str| read_sumocue(line(&(start.to_owned() + &":0".repeat(79)))).unwrap_err().to_string();
        assert_eq!(sumocue("3x3::k:769"), "line 7: expected 81 cells, found 80");
        assert_eq!(sumocue("3x3::k:769:1025"), "line 7: one cage has two clues, at r1c1 and r1c2");
        assert!(sumocue("3x3::k:769:-1").contains("r1c2 holds \"-1\""));
        assert!(sumocue("3x3:w:k:0:0").contains("starts with"));

        let forum = |start: &str| read_forum(line(&(start.to_owned() + &"1".repeat(79)))).unwrap_err().to_string();
        assert_eq!(forum("><"), "line 7: the cage at r1c1 has no clue");
        assert_eq!(forum("1^"), "line 7: r1c2: it points off the grid");
        assert!(forum("k<").contains("r1c1 holds 'k'"));
        assert!(forum("1").contains("found 80"));
    }

    #[test]
    fn other_forms_are_not_claimed() {
        for text in ["3x3k:zzzc,a_b", "3x3:a1b2", &"1".repeat(81), &"V".repeat(81), "<game data=\"\"/>", "<<<"] {
            assert!(!is_sumocue(text) && !is_forum(text), "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn both_forms_read_back(starts in prop::collection::vec(prop::option::of(1..=45_usize), 81)) {
            let (mut cages, mut sumocue, mut forum) = (Vec::new(), "3x3::k:".to_owned(), String::new());
            for (cell, start) in Grid::filled(SIZE, SIZE, ()).cells().zip(starts) {
                let start = start.or((cell.column() == 0).then_some(9));
                cages.extend(start.map(|sum| (sum, Vec::new())));
                forum.push_str(start.map_or("<", |sum| &SUMS[sum..=sum]));
                let id = cages.len() - 1;
                cages[id].1.push(cell);
                sumocue += &format!("{}:", cages[id].0 * 256 + id);
            }
            let rules: Vec<_> = cages.into_iter().map(|(sum, cells)| Rule::Cage { cells, sum: Some(sum as i32) }).collect();
            prop_assert!(is_sumocue(&sumocue) && is_forum(&forum));
            for killer in [read_sumocue(line(&sumocue))?, read_forum(line(&forum))?] {
                prop_assert_eq!(killer.added_rules(), &rules);
            }
        }

        #[test]
        fn no_text_panics(text in "[<>^v0Aé]{81}|3x3:d?:k(:[0-9]{1,5}){81}|\\PC{0,90}") {
            for error in [read_sumocue(line(&text)).err(), read_forum(line(&text)).err()].into_iter().flatten() {
                prop_assert_eq!(error.line(), 7);
            }
        }
    }
}
