//! Nurikabe.

use super::rectangle;
use crate::grid::{self, Adjacency, Clues, Grid, Picture, Puzzle, PuzzleError, TextError, TextReader, Violation};
use crate::notation::{Body, Codec, Genre, cells};
use crate::{Expr, Model, Var};

/// Each white island has one clue, which is its size. The shaded sea (1) is connected, and has no block of 2x2 cells.
///
/// ```
/// use dwindle::grid::{self, Grid};
/// use dwindle::puzzles::Nurikabe;
///
/// let clues = Grid::with_holes(3, 3, |cell| (cell == (1, 1).into()).then_some(Some(1)));
/// assert_eq!(grid::solve(&Nurikabe::new(clues)?)?, Some(Grid::from_rows([[1, 1, 1], [1, 0, 1], [1, 1, 1]])?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nurikabe {
    islands: Grid<Option<i32>>,
}

/// The size of the island at each clue.
struct Sizes(Grid<Var>);

impl Nurikabe {
    /// The cells without a clue are holes. A clue is a size, or `None` for an island of any size.
    pub fn new(islands: Grid<Option<i32>>) -> Result<Self, PuzzleError> {
        grid::check_size(islands.height(), islands.width())?;
        islands.check_range(1..=rectangle::area(&islands))?;
        Ok(Self { islands })
    }

    /// The clues, as [`new`](Self::new) takes them.
    pub fn islands(&self) -> &Grid<Option<i32>> {
        &self.islands
    }
}

impl Puzzle for Nurikabe {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let area = rectangle::area(&self.islands);
        let sizes = self.islands.map(|_| model.var(1..=area));
        // Each cell belongs to the island of one clue, or to none.
        let clues = sizes.cells().count() as i32;
        let owners = self.islands.whole().map(|()| model.var(0..=clues));
        let node = owners.nodes();
        let centres = sizes.iter().map(|(cell, &size)| (node[cell], size));
        model
            .islands(owners.values(), owners.edges(Adjacency::Orthogonal), centres)
            .named("each island growing from its clue to its size, and touching no other");

        let shaded = owners.map(|owner| model.reify(owner.equals(0)));
        let sea = model.var(0..=area);
        model.require((sizes.values().sum::<Expr>() + sea).equals(area)).named("the sea being what the islands leave");
        model
            .connected_up_to(shaded.values(), shaded.edges(Adjacency::Orthogonal), sea)
            .named("keeping the sea connected");
        model.require(shaded.no_2x2()).named("having no 2x2 pool");
        model.stash(Sizes(sizes));
        shaded
    }

    fn clues(&self, clues: &mut Clues) {
        let sizes = &clues.stashed::<Sizes>().0;
        for (cell, size) in self.islands.filled_cells() {
            clues.constraint_on(cell, format_args!("the {size} at {cell}"), |model, _| {
                model.require(sizes[cell].equals(*size));
            });
        }
    }

    fn check(&self, shaded: &Grid<i32>) -> Result<(), Violation> {
        shaded.verify_fills(&self.islands.whole(), 0..=1)?;
        let [white, sea] = [0, 1].map(|wanted| shaded.only(|&value| value == wanted));
        self.islands
            .cells()
            .try_for_each(|cell| Violation::unless(white.contains(cell), "a clue is white", &[cell]))?;
        for island in white.areas(Adjacency::Orthogonal) {
            let clues: Vec<_> = island.cells().iter().filter_map(|&cell| self.islands.get(cell)).collect();
            let fits = matches!(clues[..], [size] if size.is_none_or(|size| size as usize == island.len()));
            Violation::unless(fits, "an island has one clue, which is its size", island.cells())?;
        }
        sea.verify_no_2x2("the sea has no block of 2x2 cells")?;
        sea.verify_connected("the sea is connected")
    }

    fn picture(&self, shaded: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.islands.whole());
        picture.clues(&self.islands);
        picture.shading(shaded);
        picture
    }

    fn value_name(&self, value: i32) -> String {
        if value == 1 { "shaded" } else { "white" }.to_owned()
    }
}

/// A plain grid is one block of numbers, blanks, and `?` for an island of any size.
impl Genre for Nurikabe {
    const NAMES: &[&str] = &["nurikabe"];

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        Ok(Self::new(cells::read_clues(text)?)?)
    }

    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        Self::new(body.read_clues(Codec::HEX)?)
    }

    fn to_link(&self) -> Option<Body> {
        Body::of_clues(Codec::HEX, &self.islands)
    }
}
