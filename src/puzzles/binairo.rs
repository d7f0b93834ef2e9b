//! Binairo, also called Takuzu, Unruly or the binary puzzle.

use super::rectangle;
use crate::grid::{
    self, Clues, GenerateError, Generator, Grid, Group, Picture, Puzzle, PuzzleError, RulesKey, TextError, TextReader,
    Violation, number_or_blank,
};
use crate::notation::Genre;
use crate::notation::tatham::{GameId, read_bits, write_bits};
use crate::{Automaton, Expr, Model, Var};

/// The most binary digits that a variable's value can hold.
const DIGITS_PER_NUMBER: usize = 30;

/// Zeros and ones: each row and column has equally many of each, and never three alike side by side.
///
/// ```
/// use dwindle::grid::{self, Grid};
/// use dwindle::puzzles::Binairo;
///
/// let puzzle = Binairo::new(Grid::from_rows([[Some(1), Some(1), None, None], [None; 4]])?)?;
/// assert_eq!(grid::solve(&puzzle)?, Some(Grid::from_rows([[1, 1, 0, 0], [0, 0, 1, 1]])?));
/// assert_eq!(grid::solve(&puzzle.with_unique_lines())?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Binairo {
    givens: Grid<Option<i32>>,
    has_unique_lines: bool,
}

impl Binairo {
    /// A puzzle with these givens, each 0 or 1, on even numbers of rows and of columns.
    pub fn new(givens: Grid<Option<i32>>) -> Result<Self, PuzzleError> {
        rectangle::check(&givens)?;
        let (rows, columns) = givens.size();
        if rows % 2 == 1 || columns % 2 == 1 {
            return Err(PuzzleError::other(format!("a binairo's sides are even, not {rows}x{columns}")));
        }
        givens.check_range(0..=1)?;
        Ok(Self { givens, has_unique_lines: false })
    }

    /// Adds the rule that no two rows are the same, and no two columns.
    #[must_use]
    pub fn with_unique_lines(self) -> Self {
        Self { has_unique_lines: true, ..self }
    }

    /// The digits that are given.
    pub fn givens(&self) -> &Grid<Option<i32>> {
        &self.givens
    }

    /// Whether the rule of [`with_unique_lines`](Self::with_unique_lines) applies.
    pub fn has_unique_lines(&self) -> bool {
        self.has_unique_lines
    }
}

impl Puzzle for Binairo {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let cells = self.givens.map(|_| model.bool());
        for lines in [Vec::from_iter(cells.rows()), Vec::from_iter(cells.columns())] {
            let pattern = balanced_without_triples(lines[0].len());
            for line in &lines {
                model.regular(line, &pattern).named(format!("{} (half ones, no three alike)", line.name()));
            }
            if self.has_unique_lines {
                no_two_the_same(model, &lines);
            }
        }
        cells
    }

    fn clues(&self, clues: &mut Clues) {
        clues.givens(&self.givens);
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        solution.verify_fills(&self.givens, 0..=1)?;
        solution.verify_keeps(&self.givens)?;
        for line in solution.lines() {
            let ones = line.iter().filter(|&&digit| digit == 1).count();
            Violation::unless(2 * ones == line.len(), "half of a line is ones", line.cells())?;
        }
        for three in solution.windows(1, 3).chain(solution.windows(3, 1)) {
            Violation::unless(matches!(three.iter().sum(), 1 | 2), "no three in a line are alike", three.cells())?;
        }
        if self.has_unique_lines {
            for lines in [Vec::from_iter(solution.rows()), Vec::from_iter(solution.columns())] {
                for (index, line) in lines.iter().enumerate() {
                    let is_new = lines[..index].iter().all(|earlier| earlier.iter().ne(line));
                    Violation::unless(is_new, "no two rows or columns are the same", line.cells())?;
                }
            }
        }
        Ok(())
    }

    fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.givens);
        if self.has_unique_lines {
            picture.note("No two rows or columns are the same.");
        }
        picture.givens(&self.givens);
        picture.solution(solution);
        picture
    }

    fn rules_key(&self) -> Option<RulesKey> {
        Some(RulesKey::of::<Self>((self.givens.size(), self.has_unique_lines)))
    }
}

/// Both rules of a line at once, which sees further than each alone.
///
/// It remembers the ones so far and how the line ends: in 0, 00, 1 or 11.
fn balanced_without_triples(length: usize) -> Automaton {
    const START: usize = 0;
    let state = |ones: usize, last: usize, is_pair: bool| 1 + 4 * ones + 2 * last + usize::from(is_pair);
    let mut steps = vec![(START, 0, state(0, 0, false)), (START, 1, state(1, 1, false))];
    let endings = [(0, false), (0, true), (1, false), (1, true)];
    for ones in 0..=length / 2 {
        for (last, is_pair) in endings {
            for digit in (0..=1).filter(|&digit| !(is_pair && digit == last) && ones + digit <= length / 2) {
                steps.push((state(ones, last, is_pair), digit as i32, state(ones + digit, digit, digit == last)));
            }
        }
    }
    Automaton::new(START, steps, endings.map(|(last, is_pair)| state(length / 2, last, is_pair)))
}

/// Reads each line as a binary number, or as several if it is long, so that a pair of lines needs one comparison.
fn no_two_the_same(model: &mut Model, lines: &[Group<'_, Var>]) {
    let mut number = |digits: &[Var]| {
        let terms = digits.iter().enumerate().map(|(place, &digit)| Expr::term(1 << place, digit));
        model.define(terms.sum::<Expr>())
    };
    let numbers: Vec<Vec<Var>> =
        lines.iter().map(|line| line.to_vec().chunks(DIGITS_PER_NUMBER).map(&mut number).collect()).collect();
    for second in 0..lines.len() {
        for first in 0..second {
            let differences = numbers[first].iter().zip(&numbers[second]).map(|(&a, &b)| a.differs_from(b));
            model.clause(differences).named(format!("{} differs from {}", lines[first].name(), lines[second].name()));
        }
    }
}

/// A plain grid is one block of zeros, ones and blanks, with `unique` beside its size if no two lines may be the same.
impl Genre for Binairo {
    const NAMES: &[&str] = &["binairo", "unruly", "takuzu"];
    const IS_DISTINCTIVE: bool = true;
    const GENERATED_SIZE: Option<usize> = Some(10);

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        Ok(Self { has_unique_lines: text.take_option("unique"), ..Self::new(text.grid(number_or_blank)?)? })
    }

    fn read_id(id: &GameId) -> Result<Self, PuzzleError> {
        id.expect(id.sides().1.is_some() && id.description().chars().all(char::is_alphabetic))?;
        let givens = read_bits(id.description(), id.rectangle("u")?, false)?;
        Ok(Self { has_unique_lines: id.has_flag('u'), ..Self::new(givens)? })
    }

    fn to_line(&self) -> Option<String> {
        let (rows, columns) = self.givens.size();
        let unique = if self.has_unique_lines { "u" } else { "" };
        Some(format!("{columns}x{rows}{unique}:{}", write_bits(&self.givens)))
    }

    /// It has unique lines, as those in newspapers do.
    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        grid::check_size(size, size)?;
        let blank = Self::new(Grid::filled(size, size, None))?.with_unique_lines();
        let (_, kept) = generator
            .generate(index, &blank, |solution, _| Self { givens: solution.map(|&digit| Some(digit)), ..blank })?;
        Ok(Self { givens: kept.givens(), ..blank })
    }
}
