//! Hitori, a puzzle that is not built in. `docs/new-puzzle.md` explains each part.
//!
//! Shade some cells so that no number shows twice in a row or column, no two shaded cells share a side,
//! and the unshaded cells are connected.
//!
//! `cargo run --example hitori [FILE]`

use std::collections::BTreeSet;
use std::error::Error;
use std::process::ExitCode;

use dwindle::grid::{self, Adjacency, Cell, Clues, Grid, Picture, Puzzle, TextError, TextReader, Violation};
use dwindle::{Expr, Model, Var, Verdict};

const SAMPLE: &str = "
5 5
3 1 1 4 1
1 4 5 1 3
4 3 4 1 2
4 2 3 4 1
4 1 5 3 5
";

struct Hitori {
    numbers: Grid<i32>,
}

impl Hitori {
    fn read(text: &str) -> Result<Self, TextError> {
        let mut reader = TextReader::new(text);
        let (rows, columns) = reader.size()?;
        let numbers = reader.block(rows, columns, str::parse)?;
        reader.finish()?;
        Ok(Self { numbers })
    }
}

impl Puzzle for Hitori {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let white = self.numbers.map(|_| model.bool());
        for (a, b) in white.pairs(Adjacency::Orthogonal) {
            model.clause([white[a].is_true(), white[b].is_true()]).named("keeping shaded cells apart");
        }
        model.connected(white.values(), white.edges(Adjacency::Orthogonal)).named("keeping white cells connected");
        white
    }

    fn clues(&self, clues: &mut Clues) {
        for line in self.numbers.lines() {
            for number in line.iter().collect::<BTreeSet<_>>() {
                let alike: Vec<&Cell> = line.cells().iter().filter(|&&cell| self.numbers[cell] == *number).collect();
                if alike.len() > 1 {
                    clues.constraint(format!("the {number}s in {}", line.name()), |model, white| {
                        model.require(white.at(alike).iter().copied().sum::<Expr>().at_most(1));
                    });
                }
            }
        }
    }

    fn check(&self, white: &Grid<i32>) -> Result<(), Violation> {
        white.verify_fills(&self.numbers, 0..=1)?;
        for (a, b) in white.pairs(Adjacency::Orthogonal) {
            Violation::unless(white[a] + white[b] > 0, "shaded cells do not touch", &[a, b])?;
        }
        // With holes for the shaded cells, only the white ones are left to look at.
        let showing = self.numbers.filter_map(|cell, &number| (white[cell] == 1).then_some(number));
        showing.lines().try_for_each(|line| line.verify_distinct())?;
        Violation::unless(showing.areas(Adjacency::Orthogonal).count() <= 1, "white cells are connected", &[])
    }

    fn picture(&self, white: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.numbers);
        for (cell, &number) in self.numbers.iter() {
            match white {
                Some(white) if white[cell] == 0 => picture.black(cell),
                _ => picture.given(cell, number),
            }
        }
        picture
    }

    fn value_name(&self, value: i32) -> String {
        if value == 1 { "white" } else { "shaded" }.to_owned()
    }
}

fn report(text: &str) -> Result<String, Box<dyn Error>> {
    let puzzle = Hitori::read(text)?;
    let verdict = grid::verdict(&puzzle)?;
    if let Some(solution) = verdict.first() {
        puzzle.check(solution)?;
    }
    let conclusion = match verdict {
        Verdict::None => "It has no solution.",
        Verdict::Unique(_) => "This is the only solution.",
        Verdict::Several(..) => "This is one of several solutions.",
    };
    Ok(format!("{}{conclusion}", puzzle.picture(verdict.first())))
}

fn main() -> ExitCode {
    let text = std::env::args_os().nth(1).map_or(Ok(SAMPLE.to_owned()), std::fs::read_to_string);
    match text.map_err(Box::from).and_then(|text| report(&text)) {
        Ok(report) => {
            println!("{report}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("hitori: {error}");
            ExitCode::from(2)
        }
    }
}

#[cfg(test)]
mod tests {
    use dwindle::Rng;
    use dwindle::grid::PuzzleSolver;

    use super::*;

    #[test]
    fn the_sample_has_one_solution() {
        let report = report(SAMPLE).unwrap();
        assert!(report.ends_with("This is the only solution."));
        assert!(include_str!("../docs/new-puzzle.md").contains(&report), "the tutorial should show\n{report}");
    }

    #[test]
    fn the_tutorial_is_this_program() {
        let blocks = include_str!("../docs/new-puzzle.md").split("```rust,ignore").skip(1);
        let tutorial: String = blocks.filter_map(|block| block.split("```").next()).collect();
        let program = include_str!("hitori.rs").split("#[cfg(test)]").next().unwrap();
        let is_code = |line: &&str| !line.is_empty() && !line.starts_with("//!");
        assert!(tutorial.lines().filter(is_code).eq(program.lines().filter(is_code)));
    }

    #[test]
    fn a_short_row_is_refused_with_its_line() {
        assert_eq!(report("2 2\n1 2\n2 1 1").unwrap_err().to_string(), "line 3: expected 2 cells, found 3");
    }

    #[test]
    fn the_solutions_are_the_shadings_that_the_checker_accepts() {
        let mut rng = Rng::new(1);
        for _ in 0..30 {
            let puzzle = Hitori { numbers: Grid::from_fn(3, 3, |_| rng.below(4) as i32) };
            let shading = |bits: i32| Grid::from_fn(3, 3, |cell| bits >> (cell.row() * 3 + cell.column()) & 1);
            let accepted = (0..512).filter(|&bits| puzzle.check(&shading(bits)).is_ok()).count();
            assert_eq!(PuzzleSolver::new().count(&puzzle), Ok(accepted as u64));
        }
    }
}
