//! Sudoku, with and without further rules.

use std::hash::Hash;

use crate::grid::{GenerateError, Generator, Grid, PuzzleError, TextError, TextReader};
use crate::notation::tatham::{self, Dialect, GameId};
use crate::notation::{Body, Codec, Entry, Genre, cells};
use crate::sudoku::{Board, Rule, Shape, Variant, text};

/// A plain grid is one block of givens.
impl Genre for Board {
    const NAMES: &[&str] = &["sudoku"];
    const IS_DISTINCTIVE: bool = true;
    const GENERATED_SIZE: Option<usize> = Some(9);

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        text::read_block(text)
    }

    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        board(
            Shape::of_size(body.latin_size()?).map_err(PuzzleError::other)?,
            &body.read_grid(Codec::HEX)?.map(|&entry| Entry::number(entry)),
        )
    }

    fn to_link(&self) -> Option<Body> {
        let givens = Grid::from_fn(self.size(), self.size(), |cell| self.value(cell));
        Body::of_grid(Codec::HEX, &givens).filter(|_| is_plain(self))
    }

    fn to_line(&self) -> Option<String> {
        // A shorter line would be taken for a title or a row.
        (self.size() >= 4 && is_plain(self)).then(|| self.to_line())
    }

    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        let shape = Shape::of_size(size).map_err(PuzzleError::other)?;
        // A smaller board, written out, could not be told from the start of a larger one.
        if size < 4 {
            return Err(PuzzleError::other(format!("a sudoku needs at least 4 rows, not {size}")).into());
        }
        Self::generate(shape, generator, index)
    }
}

/// Whether a board has the usual boxes and no pencil marks, so that its givens say all.
fn is_plain(board: &Board) -> bool {
    Shape::of_size(board.size()) == Ok(board.shape()) && !board.has_pencil_marks()
}

/// A plain grid is a sudoku's, and the rules are typed below it.
impl Genre for Variant {
    const NAMES: &[&str] = &["variant", "solo"];

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        Board::read(text).map(Self::new)
    }

    /// The IDs of Solo, with or without further rules.
    fn read_id(id: &GameId) -> Result<Self, PuzzleError> {
        let has_numbers = id.sides().1.is_some() && id.description().contains(char::is_numeric);
        let is_alike = !id.description().contains('/') && (has_numbers || "jkx".chars().any(|flag| id.has_flag(flag)));
        read_solo(id).or_else(|error| id.expect(is_alike).and(Err(error)))
    }

    /// An ID of Solo, which can hold regions, both diagonals, and cages that cover the board.
    fn to_line(&self) -> Option<String> {
        let id = write_solo(self)?;
        self.has_same_clues(&read_solo(&GameId::parse(&id).ok()?).ok()?).then_some(id)
    }
}

pub(super) fn blank(size: usize) -> Result<Variant, PuzzleError> {
    Ok(Variant::new(Board::blank(Shape::of_size(size).map_err(PuzzleError::other)?)))
}

/// Givens; then regions, if it is a jigsaw; then cages and their sums, if it is a killer.
fn read_solo(id: &GameId) -> Result<Variant, PuzzleError> {
    id.allow_flags("jxka")?;
    let (box_rows, box_columns) = id.sides();
    let box_columns = box_columns.unwrap_or(if id.has_flag('j') { 1 } else { box_rows });
    let size = box_rows * box_columns;
    let is_jigsaw = id.has_flag('j') || box_columns == 1;
    let is_killer = id.has_flag('k');
    let shape =
        if is_jigsaw { Shape::new(1, size) } else { Shape::new(box_rows, box_columns) }.map_err(PuzzleError::other)?;
    let parts: Vec<&str> = id.description().split(',').collect();
    tatham::expect_count("parts between commas", 1 + usize::from(is_jigsaw) + 2 * usize::from(is_killer), parts.len())?;

    let mut variant = Variant::new(board(shape, &tatham::read_numbers(parts[0], size)?)?);
    if is_jigsaw {
        variant.set_regions(&tatham::read_blocks(parts[1], size, Dialect::Solo)?)?;
    }
    if id.has_flag('x') {
        variant.add(Rule::FallingDiagonal)?;
        variant.add(Rule::RisingDiagonal)?;
    }
    if let (true, [.., cages, sums]) = (is_killer, &parts[..]) {
        add_cages(&mut variant, &tatham::read_numbers(sums, size)?, &tatham::read_blocks(cages, size, Dialect::Solo)?)?;
    }
    Ok(variant)
}

fn write_solo(variant: &Variant) -> Option<String> {
    let (board, size) = (variant.board(), variant.board().size());
    let mut parts = vec![tatham::write_numbers(&Grid::from_fn(size, size, |cell| board.value(cell)))];
    let mut parameters = format!("{}x{}", board.shape().box_height(), board.shape().box_width());
    if !variant.has_boxes() || board.shape().box_width() == 1 {
        parameters = format!("{size}j");
        parts.push(tatham::write_blocks(variant.regions(), Dialect::Solo));
    }
    let (mut cages, mut sums) = (Grid::filled(size, size, 0), Grid::filled(size, size, None));
    for (number, rule) in variant.added_rules().iter().enumerate() {
        match rule {
            Rule::Cage { cells, sum } => {
                cells.iter().for_each(|&cell| cages[cell] = number);
                sums[cells[0]] = *sum;
            }
            Rule::RisingDiagonal => parameters.push('x'),
            Rule::FallingDiagonal => {}
            _ => return None,
        }
    }
    if sums.values().any(Option::is_some) {
        parameters.push('k');
        parts.extend([tatham::write_blocks(&cages, Dialect::Solo), tatham::write_numbers(&sums)]);
    }
    Some(format!("{parameters}:{}", parts.join(",")))
}

pub(super) fn board(shape: Shape, givens: &Grid<Option<i32>>) -> Result<Board, PuzzleError> {
    givens.check_range(1..=shape.size() as i32)?;
    Board::from_values(shape, givens.values().map(|given| given.unwrap_or(0))).map_err(PuzzleError::other)
}

pub(super) fn add_cages<Id: Eq + Hash>(
    variant: &mut Variant,
    sums: &Grid<Option<i32>>,
    ids: &Grid<Id>,
) -> Result<(), PuzzleError> {
    cells::cages(sums, ids)?.into_iter().try_for_each(|(cells, sum)| variant.add(Rule::Cage { cells, sum: Some(sum) }))
}
