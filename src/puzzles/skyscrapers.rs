//! Skyscrapers, also called Towers.

use super::latin;
use crate::grid::{
    Clues, GenerateError, Generator, Grid, Pattern, Picture, Puzzle, PuzzleError, RulesKey, Side, TextError,
    TextReader, Violation, number_or_blank, skyline,
};
use crate::notation::tatham::{self, GameId};
use crate::notation::{Body, Codec, Entry, Genre, cells};
use crate::{Model, Var};

/// A Latin square of heights. A clue at the edge counts the buildings seen from there: taller ones hide shorter ones.
///
/// ```
/// use dwindle::grid::{self, Grid, Side};
/// use dwindle::puzzles::Skyscrapers;
///
/// let puzzle = Skyscrapers::new(Grid::filled(3, 3, None), [(Side::Left, 0, 3), (Side::Top, 0, 3)])?;
/// assert_eq!(grid::solve(&puzzle)?, Some(Grid::from_rows([[1, 2, 3], [2, 3, 1], [3, 1, 2]])?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Skyscrapers {
    givens: Grid<Option<i32>>,
    /// The clue in each of the [`edge_places`].
    edge: Vec<Option<i32>>,
}

impl Skyscrapers {
    /// Each view is a side, a row or column counted from 0, and how many buildings are seen along it from that side.
    pub fn new(
        givens: Grid<Option<i32>>,
        views: impl IntoIterator<Item = (Side, usize, usize)>,
    ) -> Result<Self, PuzzleError> {
        latin::check_givens(&givens)?;
        let size = givens.height();
        let mut puzzle = Self { givens, edge: vec![None; 4 * size] };
        for (side, index, seen) in views {
            let fault = if index >= size {
                "is beyond the grid".to_owned()
            } else if !(1..=size).contains(&seen) {
                format!("is {seen}, but clues run from 1 to {size}")
            } else if puzzle.edge[side as usize * size + index].replace(seen as i32).is_some() {
                "is given twice".to_owned()
            } else {
                continue;
            };
            return Err(PuzzleError::other(format!("{side} clue {} {fault}", index.saturating_add(1))));
        }
        Ok(puzzle)
    }

    /// The heights that are given.
    pub fn givens(&self) -> &Grid<Option<i32>> {
        &self.givens
    }

    /// The clues at the edges, as [`new`](Self::new) takes them.
    pub fn views(&self) -> impl Iterator<Item = (Side, usize, usize)> {
        views(self.givens.height(), &self.edge)
    }
}

impl Puzzle for Skyscrapers {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        latin::rules(model, self.givens.height())
    }

    fn clues(&self, clues: &mut Clues) {
        for (side, index, seen) in self.views() {
            let line = self.givens.seen_from(side, index);
            clues.constraint(format_args!("{seen} seen in {}", line.name()), |model, heights| {
                model.regular(heights.seen_from(side, index), &skyline(heights.height(), seen));
            });
        }
        clues.givens(&self.givens);
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        latin::verify(solution, &self.givens)?;
        solution.verify_keeps(&self.givens)?;
        self.views().try_for_each(|(side, index, seen)| {
            let line = solution.seen_from(side, index);
            let rule = format_args!("{seen} seen in {}", line.name());
            Violation::unless(count_seen(solution, side, index) == seen, rule, line.cells())
        })
    }

    fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.givens);
        for (side, index, seen) in self.views() {
            picture.outside(side, index, [seen]);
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

fn count_seen(solution: &Grid<i32>, side: Side, index: usize) -> usize {
    let heights = solution.seen_from(side, index).to_vec();
    let is_seen = |&place: &usize| heights[..place].iter().all(|&nearer| nearer < heights[place]);
    (0..heights.len()).filter(is_seen).count()
}

/// Every form has the clues at the top, bottom, left and right, and then the givens. A plain grid has a line for each
/// side.
impl Genre for Skyscrapers {
    const NAMES: &[&str] = &["skyscrapers", "skyscraper", "towers", "building"];
    const IS_DISTINCTIVE: bool = true;
    const GENERATED_SIZE: Option<usize> = Some(6);

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        let (size, mut edge) = (text.latin_size()?, Vec::new());
        for _ in Side::ALL {
            edge.extend(cells::blank_zeros(text.block(1, size, number_or_blank)?, 0).values());
            // Trying each side's clues as they come puts an error on their own line.
            Self::new(latin::blank(size)?, views(size, &edge)).map_err(|error| text.error(error))?;
        }
        Self::new(cells::read_numbers(text)?, views(size, &edge)).map_err(|error| text.locate(Side::ALL.len(), &error))
    }

    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        let size = body.latin_size()?;
        let edge = Vec::from_iter(body.read_list(Codec::HEX, 4 * size)?.into_iter().map(Entry::number));
        let givens = match body.peek() {
            Some(_) => body.read_grid(Codec::HEX)?.map(|&entry| Entry::number(entry)),
            None => latin::blank(size)?,
        };
        Self::new(givens, views(size, &edge))
    }

    fn to_link(&self) -> Option<Body> {
        let body = Body::new(self.givens.size()).with_list(Codec::HEX, self.edge.clone())?;
        if self.givens.values().all(Option::is_none) { Some(body) } else { body.with_grid(Codec::HEX, &self.givens) }
    }

    fn read_id(id: &GameId) -> Result<Self, PuzzleError> {
        id.expect(id.description().contains('/') && !id.description().contains('.'))?;
        let size = id.latin_size("")?;
        let (fields, givens) = id.fields_and_givens(4 * size)?;
        let clue = |field: &str| (!field.is_empty()).then(|| tatham::number(field)).transpose();
        let edge: Vec<_> = fields.into_iter().map(clue).collect::<Result<_, _>>()?;
        let givens = givens.map_or_else(|| latin::blank(size), |text| tatham::read_numbers(text, size))?;
        Self::new(givens, views(size, &edge))
    }

    fn to_line(&self) -> Option<String> {
        let fields: Vec<_> = self.edge.iter().map(|seen| seen.map_or(String::new(), |seen| seen.to_string())).collect();
        let mut id = format!("{}:{}", self.givens.height(), fields.join("/"));
        if self.givens.values().any(Option::is_some) {
            id += &format!(",{}", tatham::write_numbers(&self.givens));
        }
        Some(id)
    }

    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        let blank = Self::new(latin::blank(size)?, [])?;
        let (full, kept) = generator.generate(index, &blank, |solution, _| {
            let edge = edge_places(size).map(|(side, index)| Some(count_seen(solution, side, index) as i32)).collect();
            Self { givens: solution.map(|&height| Some(height)), edge }
        })?;
        let views = full.views().enumerate().filter(|&(clue, _)| kept.contains(clue));
        Ok(Self::new(kept.givens(), views.map(|(_, view)| view))?)
    }
}

fn views(size: usize, edge: &[Option<i32>]) -> impl Iterator<Item = (Side, usize, usize)> {
    edge_places(size).zip(edge).filter_map(|((side, index), &seen)| Some((side, index, seen? as usize)))
}

fn edge_places(size: usize) -> impl Iterator<Item = (Side, usize)> {
    Side::ALL.into_iter().flat_map(move |side| (0..size).map(move |index| (side, index)))
}
