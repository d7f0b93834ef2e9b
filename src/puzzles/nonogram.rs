//! Nonograms, also called Pattern, griddlers or paint by numbers.

use crate::grid::{self, Clues, Grid, Picture, Puzzle, PuzzleError, Side, TextError, TextReader, Violation};
use crate::notation::tatham::{self, GameId};
use crate::notation::{Body, Codec, Entry, Genre};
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
            return Err(PuzzleError::other(format!("{} has a run of length 0", line.name())));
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

/// A nonogram has no plain grid, but files of its own.
impl Genre for Nonogram {
    const NAMES: &[&str] = &["nonogram", "pattern"];

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        Err(text.error("a nonogram has no plain grid: give it as a .non file, XML, a game ID or a link"))
    }

    /// Each column, then each row, has as many places as it could have runs. Its last run comes first.
    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        let (height, width) = body.size();
        let (in_column, in_row) = (height.div_ceil(2), width.div_ceil(2));
        let places: Vec<Entry> = body.read_list(Codec::HEX, width * in_column + height * in_row)?;
        if places.contains(&Entry::Unknown) {
            return Err(PuzzleError::other("a run of unknown length cannot be read"));
        }
        let runs = |line: &[Entry]| {
            line.iter().rev().filter_map(|run| Some(run.number()? as usize)).filter(|&run| run > 0).collect()
        };
        let (columns, rows) = places.split_at(width * in_column);
        Self::new(rows.chunks(in_row).map(runs).collect(), columns.chunks(in_column).map(runs).collect())
    }

    fn to_link(&self) -> Option<Body> {
        let (height, width) = self.givens.size();
        let mut places = Vec::new();
        for (lines, length) in [(&self.columns, height), (&self.rows, width)] {
            for runs in lines {
                places.extend(runs.iter().rev().map(|&run| Entry::Number(run.try_into().unwrap_or(i32::MAX))));
                places.extend(vec![Entry::Blank; length.div_ceil(2).checked_sub(runs.len())?]);
            }
        }
        Body::new((height, width)).with_list(Codec::HEX, places).filter(|_| self.givens.filled_cells().next().is_none())
    }

    /// The runs of each column, then of each row; then any givens.
    fn read_id(id: &GameId) -> Result<Self, PuzzleError> {
        let text = id.description();
        id.expect(text.contains('/') && (id.sides().1.is_some() || text.contains('.')))?;
        let (height, width) = id.rectangle("")?;
        let (fields, givens) = id.fields_and_givens(width + height)?;
        let runs = |field: &str| match field {
            "" | "0" => Ok(Vec::new()),
            _ => field.split('.').map(tatham::number).collect(),
        };
        let mut columns: Vec<_> = fields.into_iter().map(runs).collect::<Result<_, _>>()?;
        let puzzle = Self::new(columns.split_off(width), columns)?;
        match givens {
            Some(givens) => puzzle.with_givens(tatham::read_bits(givens, (height, width), true)?),
            None => Ok(puzzle),
        }
    }
}
