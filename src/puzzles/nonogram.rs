//! Nonograms, also called Pattern, griddlers or paint by numbers.

use crate::grid::{self, Clues, Grid, Picture, Puzzle, PuzzleError, RulesKey, Side, Violation};
use crate::{Automaton, Model, Var};

/// A picture in shaded cells (1) and clear ones (0). A line's clue lists the lengths of its shaded runs, in order.
///
/// ```
/// use dwindle::grid::{self, Grid};
/// use dwindle::puzzles::Nonogram;
///
/// let puzzle = Nonogram::new(vec![vec![1, 1], vec![3]], vec![vec![2], vec![1], vec![2]])?;
/// assert_eq!(grid::solve(&puzzle)?, Some(Grid::from_rows([[1, 0, 1], [1, 1, 1]])?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nonogram {
    rows: Vec<Vec<usize>>,
    columns: Vec<Vec<usize>>,
    givens: Grid<Option<i32>>,
}

impl Nonogram {
    /// A puzzle with these runs in its rows, from the top, and its columns, from the left. A clear line has no runs.
    pub fn new(rows: Vec<Vec<usize>>, columns: Vec<Vec<usize>>) -> Result<Self, PuzzleError> {
        grid::check_size(rows.len(), columns.len())?;
        let puzzle = Self { givens: Grid::filled(rows.len(), columns.len(), None), rows, columns };
        if let Some((line, _)) = puzzle.givens.lines().zip(puzzle.runs()).find(|(_, runs)| runs.contains(&0)) {
            return Err(PuzzleError::Other(format!("{} has a run of length 0", line.name())));
        }
        Ok(puzzle)
    }

    /// The same puzzle with some cells given as shaded (1) or clear (0).
    pub fn with_givens(self, givens: Grid<Option<i32>>) -> Result<Self, PuzzleError> {
        givens.check_shape(self.rows.len(), self.columns.len())?;
        givens.check_range(0..=1)?;
        Ok(Self { givens, ..self })
    }

    /// The runs of each row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[usize]> {
        self.rows.iter().map(Vec::as_slice)
    }

    /// The runs of each column, from the left.
    pub fn columns(&self) -> impl Iterator<Item = &[usize]> {
        self.columns.iter().map(Vec::as_slice)
    }

    /// The cells that are given.
    pub fn givens(&self) -> &Grid<Option<i32>> {
        &self.givens
    }

    /// The clues, in the order of [`Grid::lines`].
    fn runs(&self) -> impl Iterator<Item = &Vec<usize>> {
        self.rows.iter().chain(&self.columns)
    }
}

impl Puzzle for Nonogram {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        self.givens.map(|_| model.bool())
    }

    fn clues(&self, clues: &mut Clues) {
        // Search could take very long to see this. It comes first so that a conflict names lines instead, if it can.
        let [across, down] =
            [&self.rows, &self.columns].map(|lines| lines.iter().flatten().map(|&run| run as u128).sum::<u128>());
        if across != down {
            let name = format_args!("the rows shade {across} cells, and the columns {down}");
            clues.constraint(name, |model, _| _ = model.require(false));
        }
        for (line, runs) in self.givens.lines().zip(self.runs()) {
            clues.constraint(format_args!("the runs {runs:?} of {}", line.name()), |model, cells| {
                model.regular(cells.at(line.cells()), &pattern(runs, line.len()));
            });
        }
        clues.givens(&self.givens);
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        solution.verify_fills(&self.givens, 0..=1)?;
        solution.verify_keeps(&self.givens)?;
        solution.lines().zip(self.runs()).try_for_each(|(line, runs)| {
            let cells = line.to_vec();
            let found = cells.split(|&cell| cell == 0).map(<[i32]>::len).filter(|&length| length > 0);
            let rule = format_args!("{} has the runs {runs:?}", line.name());
            Violation::unless(found.eq(runs.iter().copied()), rule, line.cells())
        })
    }

    fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.givens);
        for (side, lines) in [(Side::Left, &self.rows), (Side::Top, &self.columns)] {
            for (index, runs) in lines.iter().enumerate() {
                picture.outside(side, index, if runs.is_empty() { &[0] } else { &runs[..] });
            }
        }
        // Heavier lines every five cells make long runs easy to count.
        picture.boxes(5, 5);
        picture.alphabet(0, ['×']);
        for (cell, &given) in self.givens.iter() {
            if solution.map(|solution| solution[cell]).or(given) == Some(1) {
                picture.black(cell);
            } else if let Some(clear) = given {
                picture.given(cell, clear);
            }
        }
        picture
    }

    fn rules_key(&self) -> Option<RulesKey> {
        Some(RulesKey::of::<Self>(self.givens.size()))
    }

    fn value_name(&self, value: i32) -> String {
        if value == 1 { "shaded" } else { "clear" }.to_owned()
    }
}

/// Accepts the lines with these runs: `0* 11 0+ 1 0*` for the runs 2 and 1. Its states are a chain.
fn pattern(runs: &[usize], length: usize) -> Automaton {
    let mut steps = vec![(0, 0, 0)];
    let mut last = 0;
    for &run in runs {
        if run > length.saturating_sub(last) {
            // No line fits, and the chain could be far longer than the line.
            return Automaton::new(0, [], []);
        }
        steps.extend((last..last + run).map(|state| (state, 1, state + 1)));
        last += run + 1;
        steps.extend([(last - 1, 0, last), (last, 0, last)]);
    }
    // The last run may touch the edge.
    Automaton::new(0, steps, [last.saturating_sub(1), last])
}
