//! KenKen, also called Keen or calcudoku.

use std::fmt;

use super::latin;
use crate::grid::{
    Cell, Clues, Flaw, GenerateError, Generator, Grid, Pattern, Picture, Puzzle, PuzzleError, RulesKey, TextError,
    TextReader, Violation, is_blank,
};
use crate::notation::tatham::{self, Dialect, GameId};
use crate::notation::{Genre, cells};
use crate::{Expr, Model, Rng, Var};

/// A Latin square divided into cages, whose values make a target by an operation. A value may repeat in a cage.
///
/// ```
/// use dwindle::grid::{self, Cell, Grid};
/// use dwindle::puzzles::{KenKen, Operation};
///
/// let [a, b, c, d] = [(0, 0), (0, 1), (1, 0), (1, 1)].map(Cell::from);
/// let puzzle = KenKen::new(2, [(vec![a, b, c], Operation::Multiply, 4), (vec![d], Operation::Add, 1)])?;
/// assert_eq!(grid::solve(&puzzle)?, Some(Grid::from_rows([[1, 2], [2, 1]])?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KenKen {
    /// In the order of their first cells.
    cages: Vec<Cage>,
    /// The number of each cell's cage in that list.
    ids: Grid<usize>,
}

/// How the values in a cage of a [`KenKen`] make its target. It displays as its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operation {
    /// Their sum.
    Add,
    /// The larger of two minus the smaller.
    Subtract,
    /// Their product.
    Multiply,
    /// The larger of two divided by the smaller, with no remainder.
    Divide,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Cage {
    /// In reading order, and never empty.
    cells: Vec<Cell>,
    operation: Operation,
    target: u64,
}

impl KenKen {
    /// A puzzle with these cages, each its cells, operation and target. Every cell is in exactly one.
    pub fn new(size: usize, cages: impl IntoIterator<Item = (Vec<Cell>, Operation, u64)>) -> Result<Self, PuzzleError> {
        let mut heads = latin::blank(size)?.map(|_| None);
        let mut checked = Vec::new();
        for (mut cells, operation, target) in cages {
            heads.check_cells(&cells)?;
            cells.sort_unstable();
            let head = *cells.first().ok_or_else(|| PuzzleError::other("a cage has no cells"))?;
            if matches!(operation, Operation::Subtract | Operation::Divide) && cells.len() != 2 {
                return Err(PuzzleError::at(
                    head,
                    format!("the cage {target}{operation} needs 2 cells, not {}", cells.len()),
                ));
            }
            if let Some(&cell) = cells.iter().find(|&&cell| heads[cell].replace(head).is_some()) {
                return Err(PuzzleError::at(cell, "it is in a cage twice"));
            }
            checked.push(Cage { cells, operation, target });
        }
        if let Some((cell, _)) = heads.iter().find(|(_, head)| head.is_none()) {
            return Err(PuzzleError::at(cell, "it is in no cage"));
        }
        checked.sort_unstable_by_key(|cage| cage.cells[0]);
        Ok(Self { cages: checked, ids: heads.region_numbers() })
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.ids.height()
    }

    /// Each cage's cells, operation and target, in reading order.
    pub fn cages(&self) -> impl Iterator<Item = (&[Cell], Operation, u64)> {
        self.cages.iter().map(|cage| (&cage.cells[..], cage.operation, cage.target))
    }
}

impl Puzzle for KenKen {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        latin::rules(model, self.size())
    }

    fn clues(&self, clues: &mut Clues) {
        let size = self.size() as i32;
        for cage in &self.cages {
            clues.constraint(format_args!("the cage {cage} at {}", cage.cells[0]), |model, cells| {
                let values = cells.at(&cage.cells);
                // Only a product gets beyond an i32, so this is as far out of reach as anything larger.
                let target = i32::try_from(cage.target).unwrap_or(i32::MAX);
                match cage.operation {
                    Operation::Add => _ = model.require(values.iter().sum::<Expr>().equals(target)),
                    Operation::Subtract => _ = model.table(values, pairs(size, |low| low.checked_add(target))),
                    Operation::Divide => _ = model.table(values, pairs(size, |low| low.checked_mul(target))),
                    Operation::Multiply => latin::require_product(model, &values, size, cage.target),
                }
            });
        }
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        latin::verify(solution, &self.ids)?;
        self.cages.iter().try_for_each(|cage| {
            let mut values: Vec<u64> = cage.cells.iter().map(|&cell| solution[cell] as u64).collect();
            values.sort_unstable();
            let result = match cage.operation {
                Operation::Add => Some(values.iter().sum()),
                Operation::Subtract => Some(values[1] - values[0]),
                Operation::Multiply => values.into_iter().try_fold(1, u64::checked_mul),
                Operation::Divide => values[1].is_multiple_of(values[0]).then(|| values[1] / values[0]),
            };
            Violation::unless(result == Some(cage.target), format_args!("the cage makes {cage}"), &cage.cells)
        })
    }

    fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.ids);
        picture.regions(&self.ids);
        for cage in &self.cages {
            picture.label(cage.cells[0], cage);
        }
        picture.solution(solution);
        picture
    }

    fn rules_key(&self) -> Option<RulesKey> {
        Some(RulesKey::of::<Self>(self.size()))
    }

    fn patterns(&self) -> Vec<Pattern> {
        crate::sudoku::patterns()
    }
}

/// Each value with the larger one that it calls for, either way round.
fn pairs(size: i32, larger: impl Fn(i32) -> Option<i32>) -> Vec<[i32; 2]> {
    let rising = (1..=size).filter_map(|low| Some((low, larger(low).filter(|high| (low..=size).contains(high))?)));
    rising.flat_map(|(low, high)| [[low, high], [high, low]]).collect()
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "×",
            Self::Divide => "÷",
        })
    }
}

/// Its clue, as printed.
impl fmt::Display for Cage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cells.len() {
            1 => write!(f, "{}", self.target),
            _ => write!(f, "{}{}", self.target, self.operation),
        }
    }
}

/// What a game ID calls each operation.
const OPERATIONS: [(char, Operation); 4] =
    [('a', Operation::Add), ('s', Operation::Subtract), ('m', Operation::Multiply), ('d', Operation::Divide)];

/// A plain grid is a block with each cage's clue in one of its cells, and then a block of cages.
impl Genre for KenKen {
    const NAMES: &[&str] = &["kenken", "keen", "calcudoku"];
    const IS_DISTINCTIVE: bool = true;
    const GENERATED_SIZE: Option<usize> = Some(6);

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        let (size, mut cages) = (text.latin_size()?, Vec::new());
        let clues = cells::blank_zeros(text.grid(read_clue)?, (None, 0));
        for (cells, (operation, target)) in cells::cages(&clues, &text.grid(cells::region)?)? {
            let missing = || PuzzleError::at(cells[0], format!("the cage's clue {target} has no operation"));
            let operation = operation.or((cells.len() == 1).then_some(Operation::Add)).ok_or_else(missing)?;
            cages.push((cells, operation, target));
        }
        Ok(Self::new(size, cages)?)
    }

    /// The cages, then a letter and a target for each.
    fn read_id(id: &GameId) -> Result<Self, PuzzleError> {
        id.expect(!id.description().contains('/') && id.description().matches(',').count() < 2)?;
        let size = id.latin_size("")?;
        let (blocks, mut text) = id.description().split_once(',').unwrap_or((id.description(), ""));
        let blocks = tatham::read_blocks(blocks, size, Dialect::Keen)?;
        let mut clues = Vec::new();
        while let Some(symbol) = tatham::take_symbol(&mut text) {
            let known = OPERATIONS.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(&symbol));
            let &(_, operation) = known.ok_or_else(|| tatham::unexpected(symbol, "clues"))?;
            clues.push((operation, tatham::number(tatham::take_digits(&mut text))?));
        }
        let cages: Vec<_> = blocks.regions(&blocks).map(|cage| cage.cells().to_vec()).collect();
        tatham::expect_count("clues", cages.len(), clues.len())?;
        Self::new(size, cages.into_iter().zip(clues).map(|(cells, (operation, target))| (cells, operation, target)))
    }

    /// An ID cannot hold a cage that is in several pieces.
    fn to_line(&self) -> Option<String> {
        if self.ids.rooms(|a, b| self.ids[a] != self.ids[b]) != self.ids {
            return None;
        }
        let mut id = format!("{}:{},", self.size(), tatham::write_blocks(&self.ids, Dialect::Keen));
        for cage in &self.cages {
            let (letter, _) = OPERATIONS.iter().find(|&&(_, operation)| operation == cage.operation)?;
            id += &format!("{letter}{}", cage.target);
        }
        Some(id)
    }

    /// Random cages on a random Latin square. Every cage keeps its clue.
    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        let blank = Self { cages: Vec::new(), ids: latin::blank(size)?.map(|_| 0) };
        let level = usize::from(generator.least_rating().is_none_or(|rating| rating < 5.0));
        if size <= LARGEST_BY_CHANCE || generator.least_rating().is_none() {
            let with_cages = |solution: &Grid<i32>, rng: &mut Rng| random_cages(solution, CAGE_SIZES[level], rng);
            return Ok(generator.keeping_constraints(|generator| generator.generate(index, &blank, with_cages))?.0);
        }
        let mut ease = level * TRIES_OF_EACH;
        generator.generate_by_adjusting(index, &blank, |solution, flaw, rng| {
            ease = if flaw == Some(&Flaw::TooEasy) { ease.saturating_sub(TRIES_OF_EACH) } else { ease + 1 };
            random_cages(solution, CAGE_SIZES[(ease / TRIES_OF_EACH).min(CAGE_SIZES.len() - 1)], rng)
        })
    }
}

/// A target, with its operation unless it is bare.
type Clue = (Option<Operation>, u64);

fn read_clue(text: &str) -> Result<Option<Clue>, &'static str> {
    const EXPECTED: &str = "expected a clue such as 7+, 3-, 24* or 2/, or - for a blank";
    if is_blank(text) {
        return Ok(None);
    }
    let mut sign = text;
    let target = tatham::take_digits(&mut sign);
    let operation = match sign {
        "" => None,
        "+" => Some(Operation::Add),
        "-" => Some(Operation::Subtract),
        "*" | "x" | "X" | "×" | "·" => Some(Operation::Multiply),
        "/" | "÷" | ":" => Some(Operation::Divide),
        _ => return Err(EXPECTED),
    };
    let target =
        target.parse().map_err(|_| if target.is_empty() { EXPECTED } else { "expected a target below 2^64" })?;
    Ok(Some((operation, target)))
}

/// The sizes that cages aim for: for an expert, to whom small cages give too much away; then the usual ones; and then
/// those of ever easier puzzles.
const CAGE_SIZES: [&[usize]; 6] =
    [&[3, 3, 4, 4], &[2, 2, 2, 2, 3, 3, 3, 4], &[2, 2, 2, 3], &[1, 2, 2, 2, 2, 3], &[1, 2, 2], &[1]];
/// In a larger grid few layouts have one solution, and hardly any is easy, so the cages are sized to suit the grade.
const LARGEST_BY_CHANCE: usize = 9;
/// How many layouts must be ambiguous or too hard before the next sizes are tried.
const TRIES_OF_EACH: usize = 4;

fn random_cages(solution: &Grid<i32>, sizes: &[usize], rng: &mut Rng) -> KenKen {
    let mut heads: Grid<Option<Cell>> = solution.map(|_| None);
    let mut cages = Vec::new();
    for head in solution.cells() {
        if heads[head].is_some() {
            continue;
        }
        let size = rng.pick(sizes).unwrap_or(1);
        let mut cells = solution.grow(head, size, rng, |cell, _| heads[cell].is_none());
        cells.iter().for_each(|&cell| heads[cell] = Some(head));
        cells.sort_unstable();
        let (operation, target) = random_clue(cells.iter().map(|&cell| solution[cell] as u64).collect(), rng);
        cages.push(Cage { cells, operation, target });
    }
    KenKen { cages, ids: heads.region_numbers() }
}

fn random_clue(mut values: Vec<u64>, rng: &mut Rng) -> (Operation, u64) {
    values.sort_unstable();
    let sum = (Operation::Add, values.iter().sum());
    let product = (Operation::Multiply, values.iter().product());
    match values[..] {
        [_] => sum,
        // Few pairs divide, so those that do take their chance twice.
        [low, high] if high.is_multiple_of(low) && rng.below(2) == 0 => (Operation::Divide, high / low),
        [low, high] => rng.pick(&[sum, product, (Operation::Subtract, high - low)]).unwrap_or(sum),
        _ => rng.pick(&[sum, product]).unwrap_or(sum),
    }
}
