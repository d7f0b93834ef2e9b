//! Sudoku with further rules.

mod artist;
mod custom;
pub(crate) mod description;
mod exemptions;
mod filled;
mod generate;
pub(crate) mod parts;
mod poster;
mod rule;
pub(crate) mod rules;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::hash::Hash;

pub use custom::CustomRule;
pub use rule::Rule;

use self::artist::Artist;
use self::custom::Shared;
use self::description::Check;
use self::exemptions::Exemptions;
use self::filled::Filled;
use self::poster::Poster;
use super::Board;
use crate::grid::{Clues, Grid, Pattern, Picture, Puzzle, PuzzleError, RulesKey, Violation};
use crate::{Model, Var};

/// A sudoku with further [`Rule`]s, or with jigsaw regions for boxes: killer, thermo, Kropki and the rest.
///
/// It is a [`Puzzle`], so a [`PuzzleSolver`](crate::grid::PuzzleSolver) solves, counts and explains it.
///
/// ```
/// use dwindle::grid::{self, Cell};
/// use dwindle::sudoku::{Rule, Variant};
///
/// let mut puzzle = Variant::new(".... .... .... ....".parse()?);
/// puzzle.add(Rule::Thermometer((0..4).map(|column| Cell::new(0, column)).collect()))?;
/// puzzle.add(Rule::Cage { cells: vec![Cell::new(1, 0), Cell::new(2, 0)], sum: Some(5) })?;
/// puzzle.add(Rule::Even(Cell::new(1, 3)))?;
///
/// let solution = grid::solve(&puzzle)?.expect("it has a solution");
/// assert_eq!(solution.row(1).to_vec(), [3, 4, 1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    board: Board,
    /// The box or jigsaw region of each cell, numbered from 0 in the order of their first cells.
    regions: Grid<usize>,
    rules: Vec<Rule>,
    custom: Vec<Shared>,
}

impl Variant {
    /// These givens, under the ordinary rules alone.
    pub fn new(board: Board) -> Self {
        let regions = Grid::from_fn(board.size(), board.size(), |cell| board.shape().box_of(cell));
        Self { board, regions, rules: Vec::new(), custom: Vec::new() }
    }

    /// Replaces the boxes by jigsaw regions: the sets of cells that share an id. Each is as large as a row.
    pub fn set_regions<Id: Eq + Hash>(&mut self, ids: &Grid<Id>) -> Result<(), PuzzleError> {
        let size = self.board.size();
        ids.check_shape(size, size)?;
        let mut numbers = self.regions.clone();
        for (number, region) in ids.regions(ids).enumerate() {
            if region.len() != size {
                return Err(PuzzleError::RegionSize { cell: region.cells()[0], found: region.len(), expected: size });
            }
            region.cells().iter().for_each(|&cell| numbers[cell] = number);
        }
        self.regions = numbers;
        Ok(())
    }

    /// Adds a rule, unless it is malformed: if it names a cell off the board, say.
    pub fn add(&mut self, rule: Rule) -> Result<(), PuzzleError> {
        rule.validate(&self.regions)?;
        if !(rule.is_global() && self.rules.contains(&rule)) {
            self.rules.push(rule);
        }
        Ok(())
    }

    /// Adds a rule of your own.
    pub fn add_custom(&mut self, rule: impl CustomRule) {
        self.custom.push(Shared::new(rule));
    }

    /// The givens.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The box or jigsaw region of each cell, numbered from 0 in the order of their first cells.
    pub fn regions(&self) -> &Grid<usize> {
        &self.regions
    }

    /// The rules that were added, in order.
    pub fn added_rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Whether another has the same givens, regions and rules, in whatever order.
    pub(crate) fn has_same_clues(&self, other: &Self) -> bool {
        let rules = |variant: &Self| HashSet::<Rule>::from_iter(variant.rules.iter().cloned());
        self.board.marks().eq(other.board.marks())
            && (&self.regions, &self.custom, rules(self)) == (&other.regions, &other.custom, rules(other))
    }

    /// The rules, each with whether it is a clue: whether taking it away only loosens the puzzle, and leaves
    /// it the same kind of puzzle. A dot that excuses its cells from a negative rule is not one.
    fn classified_rules(&self, marks: &Exemptions) -> impl Iterator<Item = (&Rule, bool)> {
        self.rules.iter().map(|rule| (rule, !rule.is_global() && !marks.depend_on(rule, &self.regions)))
    }

    fn post(&self, rule: &Rule, model: &mut Model, cells: &Grid<Var>, marks: &Exemptions) {
        let (description, parts) = rule.described();
        let regions = &self.regions;
        let size = self.board.shape().largest();
        (description.post)(&mut Poster { model, cells, regions, marks, size, name: rule.to_string() }, &parts);
    }

    /// The board must be of the right size, with values in range.
    fn check_rule(&self, rule: &Rule, values: &Grid<i32>) -> Result<(), Violation> {
        let (description, parts) = rule.described();
        let board = Filled { values, regions: &self.regions, rules: &self.rules };
        match description.check {
            Check::Holds(holds) => Violation::unless(holds(&board, &parts), rule, &parts.all_cells()),
            Check::BrokenBy(breaks) => {
                let mut pairs = values.cells().flat_map(|a| values.cells().map(move |b| [a, b]));
                let broken = pairs.find(|&[a, b]| a != b && breaks(&board, &parts, a, b));
                broken.map_or(Ok(()), |pair| Err(Violation::new(rule, &pair)))
            }
        }
    }

    fn draw_rules(&self, picture: &mut Picture) {
        let mut artist = Artist::new(picture, &self.regions);
        for rule in &self.rules {
            let (description, parts) = rule.described();
            artist.rule = rule.to_string();
            (description.draw)(&mut artist, &parts);
            if !description.sentence.is_empty() {
                let number = parts.numbers.first().map_or(String::new(), i32::to_string);
                artist.picture.note(description.sentence.replace("{}", &number));
            }
        }
    }

    /// Whether the regions are the boxes of the board.
    pub fn has_boxes(&self) -> bool {
        self.regions.iter().all(|(cell, &region)| region == self.board.shape().box_of(cell))
    }
}

impl From<Board> for Variant {
    fn from(board: Board) -> Self {
        Self::new(board)
    }
}

impl Puzzle for Variant {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let cells = if self.has_boxes() {
            self.board.rules(model)
        } else {
            let cells = self.regions.map(|_| model.var(1..=self.board.shape().largest()));
            for group in cells.lines().chain(cells.regions(&self.regions)) {
                model.all_different(&group).named(group.name());
            }
            cells
        };
        let marks = Exemptions::of(&self.rules);
        for (rule, _) in self.classified_rules(&marks).filter(|&(_, is_clue)| !is_clue) {
            self.post(rule, model, &cells, &marks);
        }
        self.custom.iter().for_each(|own| own.rule.post(model, &cells));
        cells
    }

    fn clues(&self, clues: &mut Clues) {
        let marks = Exemptions::of(&self.rules);
        for (rule, _) in self.classified_rules(&marks).filter(|&(_, is_clue)| is_clue) {
            clues.constraint(rule, |model, cells| self.post(rule, model, cells, &marks));
        }
        self.board.clues(clues);
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        self.board.check_all_but_boxes(solution)?;
        solution.regions(&self.regions).try_for_each(|region| region.verify_distinct())?;
        self.rules.iter().try_for_each(|rule| self.check_rule(rule, solution))?;
        self.custom.iter().try_for_each(|own| own.rule.check(solution))
    }

    fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
        let mut picture = self.board.picture(solution);
        picture.regions(&self.regions);
        self.draw_rules(&mut picture);
        self.custom.iter().for_each(|own| own.rule.draw(&mut picture));
        picture
    }

    fn rules_key(&self) -> Option<RulesKey> {
        let marks = Exemptions::of(&self.rules);
        let rules: Vec<_> = self.classified_rules(&marks).filter(|&(_, is_clue)| !is_clue).collect();
        Some(RulesKey::of::<Self>((self.has_boxes(), &self.regions, rules, &self.custom)))
    }

    fn value_name(&self, value: i32) -> String {
        self.board.value_name(value)
    }

    fn patterns(&self) -> Vec<Pattern> {
        crate::sudoku::patterns()
    }
}
