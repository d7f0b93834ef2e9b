//! Futoshiki, also called Unequal, and its adjacent mode.

use super::latin;
use crate::grid::{
    Adjacency, Cell, Clues, Direction, GenerateError, Generator, Grid, Mark, Pattern, Picture, Puzzle, PuzzleError,
    RulesKey, TextError, TextReader, Violation, is_blank, number_or_blank, split_row,
};
use crate::notation::tatham::{self, GameId};
use crate::notation::{Genre, cells};
use crate::{Model, Var};

/// A Latin square with signs between some neighbours.
///
/// ```
/// use dwindle::grid::{self, Cell, Grid};
/// use dwindle::puzzles::Futoshiki;
///
/// let top_left_is_greater = (Cell::new(0, 1), Cell::new(0, 0));
/// let puzzle = Futoshiki::new(Grid::filled(2, 2, None), [top_left_is_greater])?;
/// assert_eq!(grid::solve(&puzzle)?, Some(Grid::from_rows([[2, 1], [1, 2]])?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Futoshiki {
    givens: Grid<Option<i32>>,
    /// In order.
    signs: Vec<(Cell, Cell)>,
    is_adjacent: bool,
}

impl Futoshiki {
    /// A puzzle in which the first of each pair of neighbours is less than the second.
    pub fn new(
        givens: Grid<Option<i32>>,
        less_than: impl IntoIterator<Item = (Cell, Cell)>,
    ) -> Result<Self, PuzzleError> {
        latin::check_givens(&givens)?;
        let mut signs = Vec::from_iter(less_than);
        signs.sort_unstable();
        signs.dedup();
        for &(a, b) in &signs {
            givens.check_cells([a, b])?;
            if a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) != 1 {
                return Err(PuzzleError::at(a, format!("a sign joins it to {b}, which is not next to it")));
            }
        }
        Ok(Self { givens, signs, is_adjacent: false })
    }

    /// A puzzle in which these pairs of neighbours differ by 1, and no other neighbours do.
    pub fn adjacent(
        givens: Grid<Option<i32>>,
        bars: impl IntoIterator<Item = (Cell, Cell)>,
    ) -> Result<Self, PuzzleError> {
        let bars = bars.into_iter().map(|(a, b)| (a.min(b), a.max(b)));
        Ok(Self { is_adjacent: true, ..Self::new(givens, bars)? })
    }

    /// The values that are given.
    pub fn givens(&self) -> &Grid<Option<i32>> {
        &self.givens
    }

    /// The neighbours with a sign between them, the lesser first; or in adjacent mode, those with a bar.
    pub fn signs(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.signs.iter().copied()
    }

    /// Whether it was made by [`adjacent`](Self::adjacent).
    pub fn is_adjacent(&self) -> bool {
        self.is_adjacent
    }

    fn has_sign(&self, first: Cell, second: Cell) -> bool {
        self.signs.binary_search(&(first, second)).is_ok()
    }

    /// In adjacent mode, the lack of a bar is a clue as well.
    fn bars(&self, clues: &mut Clues) {
        let values = 1..self.givens.height() as i32;
        let consecutive: Vec<_> = values.flat_map(|low| [[low, low + 1], [low + 1, low]]).collect();
        for (a, b) in self.givens.pairs(Adjacency::Orthogonal) {
            if self.has_sign(a, b) {
                clues.constraint(format_args!("the bar between {a} and {b}"), |model, cells| {
                    model.table([cells[a], cells[b]], consecutive.iter().copied());
                });
            } else {
                clues.constraint(format_args!("no bar between {a} and {b}"), |model, cells| {
                    let equal = (1..=cells.height() as i32).map(|value| [value, value]);
                    model.forbid([cells[a], cells[b]], consecutive.iter().copied().chain(equal));
                });
            }
        }
    }
}

impl Puzzle for Futoshiki {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        latin::rules(model, self.givens.height())
    }

    fn clues(&self, clues: &mut Clues) {
        if self.is_adjacent {
            self.bars(clues);
        } else {
            for (less, greater) in self.signs() {
                clues.constraint(format_args!("{less} < {greater}"), |model, cells| {
                    model.require(cells[less].less_than(cells[greater]));
                });
            }
        }
        clues.givens(&self.givens);
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        latin::verify(solution, &self.givens)?;
        solution.verify_keeps(&self.givens)?;
        if self.is_adjacent {
            solution.pairs(Adjacency::Orthogonal).try_for_each(|(a, b)| {
                let agrees = (solution[a].abs_diff(solution[b]) == 1) == self.has_sign(a, b);
                Violation::unless(agrees, "neighbours differ by 1 exactly where there is a bar", &[a, b])
            })
        } else {
            let rule = "a sign points at the smaller value";
            self.signs().try_for_each(|(a, b)| Violation::unless(solution[a] < solution[b], rule, &[a, b]))
        }
    }

    fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.givens);
        for (a, b) in self.signs() {
            picture.between(a, b, if self.is_adjacent { Mark::Bar } else { Mark::Less });
        }
        if self.is_adjacent {
            picture.note("Neighbours differ by 1 exactly where there is a bar.");
        }
        picture.givens(&self.givens);
        picture.solution(solution);
        picture
    }

    fn rules_key(&self) -> Option<RulesKey> {
        Some(RulesKey::of::<Self>(self.givens.height()))
    }

    fn patterns(&self) -> Vec<Pattern> {
        crate::sudoku::patterns()
    }
}

/// What a game ID calls the neighbours that a cell is greater than, or adjacent to.
const DIRECTIONS: [(char, Direction); 4] =
    [('U', Direction::Up), ('R', Direction::Right), ('D', Direction::Down), ('L', Direction::Left)];

/// A sign as it is written, and the cells before and after it.
type Sign = (char, Cell, Cell);

/// A plain grid has rows of cells with signs among them, and between each two a row of the signs that point up and
/// down. With `adjacent` beside its size, the only sign is `|`.
impl Genre for Futoshiki {
    const NAMES: &[&str] = &["futoshiki", "unequal"];
    const IS_DISTINCTIVE: bool = true;
    const GENERATED_SIZE: Option<usize> = Some(6);

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        let size = text.latin_size()?;
        let is_adjacent = text.take_option("adjacent");
        let mut givens = Grid::filled(size, size, None);
        let mut pairs = Vec::new();
        for line in 0..2 * size - 1 {
            let signs = match line % 2 {
                0 => read_row(text.line()?, line / 2, &mut givens).map_err(|error| text.error(error))?,
                _ => read_signs_below(text, line / 2, size)?,
            };
            for (sign, before, after) in signs {
                if is_adjacent != (sign == '|') {
                    return Err(text.error("a puzzle has bars if \"adjacent\" follows its size, and < > ^ v if not"));
                }
                pairs.push(if matches!(sign, '<' | '^') { (before, after) } else { (after, before) });
            }
        }
        Ok(if is_adjacent { Self::adjacent(givens, pairs) } else { Self::new(givens, pairs) }?)
    }

    fn read_id(id: &GameId) -> Result<Self, PuzzleError> {
        let text = id.description();
        id.expect(!text.contains('/') && (text.starts_with(char::is_numeric) || text.matches(',').count() > 1))?;
        let size = id.latin_size("a")?;
        let mut givens = Grid::filled(size, size, None);
        let mut signs = Vec::new();
        let mut position = 0;
        for mut field in text.split_terminator(',') {
            while let Some(blanks) = field.chars().next().and_then(tatham::letter_value) {
                position += blanks;
                field = &field[1..];
            }
            let cell = Cell::new(position / size, position % size);
            position += 1;
            let Some(given) = givens.get_mut(cell) else { continue };
            *given = Some(tatham::number(tatham::take_digits(&mut field))?).filter(|&value| value != 0);
            for symbol in field.chars() {
                let known = DIRECTIONS.iter().find(|(letter, _)| letter.eq_ignore_ascii_case(&symbol));
                let &(_, direction) = known.ok_or_else(|| tatham::unexpected(symbol, "signs"))?;
                let neighbour = cell.step(direction).filter(|&neighbour| givens.contains(neighbour));
                signs.push((neighbour.ok_or_else(|| PuzzleError::at(cell, "its sign points off the grid"))?, cell));
            }
        }
        tatham::expect_count("cells", size * size, position)?;
        if !id.has_flag('a') {
            return Self::new(givens, signs);
        }
        signs.sort_unstable();
        match signs.iter().find(|&&(a, b)| signs.binary_search(&(b, a)).is_err()) {
            Some(&(other, cell)) => {
                Err(PuzzleError::at(cell, format!("it is adjacent to {other}, but not the other way round")))
            }
            None => Self::adjacent(givens, signs),
        }
    }

    fn to_line(&self) -> Option<String> {
        let is_marked = |cell, other| self.has_sign(other, cell) || self.is_adjacent && self.has_sign(cell, other);
        let mut id = format!("{}{}:", self.givens.height(), if self.is_adjacent { "a" } else { "" });
        for (cell, given) in self.givens.iter() {
            id += &given.unwrap_or(0).to_string();
            let signs =
                DIRECTIONS.iter().filter(|(_, way)| cell.step(*way).is_some_and(|other| is_marked(cell, other)));
            id.extend(signs.map(|&(letter, _)| letter).chain([',']));
        }
        Some(id)
    }

    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        let blank = Self::new(latin::blank(size)?, [])?;
        let (full, kept) = generator.generate(index, &blank, |solution, _| {
            let in_order = |(a, b)| if solution[a] < solution[b] { (a, b) } else { (b, a) };
            let signs = solution.pairs(Adjacency::Orthogonal).map(in_order);
            Self::new(solution.map(|&value| Some(value)), signs).expect("it is a Latin square")
        })?;
        let signs = full.signs().enumerate().filter(|&(clue, _)| kept.contains(clue));
        Ok(Self::new(kept.givens(), signs.map(|(_, sign)| sign))?)
    }
}

/// Fills in one row of the givens, and returns the signs among them.
fn read_row(line: &str, row: usize, givens: &mut Grid<Option<i32>>) -> Result<Vec<Sign>, String> {
    const SIGNS: [char; 3] = ['<', '>', '|'];
    let size = givens.width();
    let unsigned = line.replace(SIGNS, " ");
    let words = split_row(&unsigned, size).ok_or_else(|| format!("expected {size} cells, and signs between them"))?;
    for (column, word) in words.iter().enumerate() {
        givens[(row, column)] = number_or_blank(word).map_err(|cause| format!("cell {}: {cause}", column + 1))?;
    }
    let own = cells::blank_zeros(givens.within(Cell::new(row, 0), 1, size), 0);
    own.iter().for_each(|(cell, &given)| givens[cell] = given);
    givens.check_range(1..=size as i32).map_err(|error| error.to_string())?;
    let mut signs: Vec<Sign> = Vec::new();
    for (place, sign) in line.char_indices().filter(|(_, symbol)| SIGNS.contains(symbol)) {
        let before = words.iter().filter(|word| word.as_ptr() < unsigned[place..].as_ptr()).count();
        if before % size == 0 || signs.last().is_some_and(|last| last.2.column() == before) {
            return Err(format!("a {sign} is not between two cells"));
        }
        signs.push((sign, Cell::new(row, before - 1), Cell::new(row, before)));
    }
    Ok(signs)
}

fn read_signs_below(text: &mut TextReader<'_>, row: usize, size: usize) -> Result<Vec<Sign>, TextError> {
    let signs = text.row(size, vertical_sign)?.into_iter().enumerate();
    Ok(signs.filter_map(|(column, sign)| Some((sign?, Cell::new(row, column), Cell::new(row + 1, column)))).collect())
}

fn vertical_sign(text: &str) -> Result<Option<char>, &'static str> {
    match text {
        "^" | "∧" => Ok(Some('^')),
        "v" | "V" | "∨" => Ok(Some('v')),
        "|" => Ok(Some('|')),
        _ if is_blank(text) => Ok(None),
        _ => Err("expected a sign between two rows (^ or v), or - for none"),
    }
}
