//! Cave, also called Corral or Bag.

use crate::grid::{
    self, Adjacency, Cell, Clues, Direction, GenerateError, Generator, Grid, Picture, Puzzle, PuzzleError, RulesKey,
    TextError, TextReader, Violation,
};
use crate::notation::{Body, Codec, Genre, cells};
use crate::{Model, Var};

/// The white cells, which include the clues, are connected. Shaded cells (1) join each shaded cell to the edge. A number
/// counts the white cells that are seen from it along its row and column, itself included.
///
/// ```
/// use dwindle::grid::{self, Cell, Grid};
/// use dwindle::puzzles::Cave;
///
/// let clues = Grid::with_holes(2, 2, |cell| (cell.row() == 0).then_some(Some(2)));
/// assert_eq!(grid::solve(&Cave::new(clues)?)?, Some(Grid::from_rows([[0, 0], [1, 1]])?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cave {
    numbers: Grid<Option<i32>>,
}

impl Cave {
    /// The cells without a clue are holes. A clue is a number, or `None` for a white cell that may see any.
    pub fn new(numbers: Grid<Option<i32>>) -> Result<Self, PuzzleError> {
        grid::check_size(numbers.height(), numbers.width())?;
        numbers.check_range(1..=(numbers.height() + numbers.width() - 1) as i32)?;
        Ok(Self { numbers })
    }

    /// The clues, as [`new`](Self::new) takes them.
    pub fn numbers(&self) -> &Grid<Option<i32>> {
        &self.numbers
    }
}

/// How many cells are seen from one, in a grid whose shaded cells are holes.
fn view(white: &Grid<i32>, cell: Cell) -> i32 {
    1 + Direction::ORTHOGONAL.iter().map(|&direction| white.beyond(cell, direction).len() as i32).sum::<i32>()
}

impl Puzzle for Cave {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let shaded = self.numbers.whole().map(|()| model.bool());
        shaded.map(|cell| !cell).connected(model).named("keeping the cave connected");
        shaded.connected_to_edge(model).named("joining shaded cells to the edge");
        // On a chequerboard, one pair could be joined only by a path that cuts the other pair off from each other.
        for block in shaded.windows(2, 2) {
            let [a, b, c, d] = block.to_vec()[..] else { unreachable!("a block has four cells") };
            model
                .require((a | !b | !c | d) & (!a | b | c | !d))
                .named(format_args!("no chequerboard in {}", block.name()));
        }
        shaded
    }

    fn clues(&self, clues: &mut Clues) {
        for (cell, &number) in self.numbers.iter() {
            let Some(number) = number else {
                clues.given(cell, 0);
                continue;
            };
            clues.constraint_on(cell, format_args!("the {number} at {cell}"), |model, shaded| {
                let view = shaded.view_from(model, cell);
                model.require(!shaded[cell] & view.equals(number));
            });
        }
    }

    fn check(&self, shaded: &Grid<i32>) -> Result<(), Violation> {
        shaded.verify_fills(&self.numbers.whole(), 0..=1)?;
        let white = shaded.only(|&value| value == 0);
        white.verify_connected("the white cells are connected")?;
        for rock in shaded.only(|&value| value == 1).areas(Adjacency::Orthogonal) {
            let is_joined = rock.cells().iter().any(|&cell| shaded.neighbours(cell, Adjacency::Orthogonal).len() < 4);
            Violation::unless(is_joined, "shaded cells are joined to the edge", rock.cells())?;
        }
        self.numbers.iter().try_for_each(|(cell, number)| {
            Violation::unless(white.contains(cell), "a clue is white", &[cell])?;
            let is_right = number.is_none_or(|number| number == view(&white, cell));
            Violation::unless(is_right, "a number counts the white cells seen from it", &[cell])
        })
    }

    fn picture(&self, shaded: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::new(self.numbers.height(), self.numbers.width());
        picture.clues(&self.numbers);
        picture.shading(shaded);
        picture
    }

    fn rules_key(&self) -> Option<RulesKey> {
        Some(RulesKey::of::<Self>(self.numbers.size()))
    }

    fn value_name(&self, value: i32) -> String {
        if value == 1 { "shaded" } else { "white" }.to_owned()
    }
}

/// A plain grid is one block of numbers, blanks, and `?` for a white cell that may see any number.
impl Genre for Cave {
    const NAMES: &[&str] = &["cave", "bag", "corral"];
    const GENERATED_SIZE: Option<usize> = Some(10);

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        Ok(Self::new(cells::read_clues(text)?)?)
    }

    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        Self::new(body.read_clues(Codec::HEX)?)
    }

    fn to_link(&self) -> Option<Body> {
        Body::of_clues(Codec::HEX, &self.numbers)
    }

    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        grid::check_size(size, size)?;
        let blank = Self { numbers: Grid::with_holes(size, size, |_| None) };
        let (full, kept) = generator.generate(index, &blank, |shaded, _| {
            let white = shaded.only(|&value| value == 0);
            Self { numbers: white.filter_map(|cell, _| Some(Some(view(&white, cell)))) }
        })?;
        Ok(Self { numbers: kept.of(&full.numbers).only(Option::is_some) })
    }
}
