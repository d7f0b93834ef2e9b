//! The rules of sudoku, and a board as a [`Puzzle`].

use super::marks::Marks;
use super::{Board, Shape};
use crate::grid::{Clues, Grid, Pattern, Picture, Puzzle, RulesKey, Violation};
use crate::{Domain, Model, Var};

/// Posts the rules of sudoku, and returns the cells' variables.
///
/// ```
/// use dwindle::sudoku::{self, Shape};
/// use dwindle::{Model, Solver};
///
/// let mut model = Model::new();
/// let cells = sudoku::rules(&mut model, Shape::of_size(4)?);
/// let mut solver = Solver::new(&model)?;
/// assert_eq!(solver.search().count(), 288);
/// assert_eq!(solver.search().assume(cells[(0, 0)], 1).count(), 72);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rules(model: &mut Model, shape: Shape) -> Grid<Var> {
    let size = shape.size();
    let cells = Grid::from_fn(size, size, |_| model.var(1..=size as i32));
    let boxes = cells.boxes(shape.box_height(), shape.box_width());
    for group in cells.rows().chain(cells.columns()).chain(boxes) {
        model.all_different(&group).named(group.name());
    }
    cells
}

impl Puzzle for Board {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        rules(model, self.shape())
    }

    fn clues(&self, clues: &mut Clues) {
        for (position, marks) in self.marked() {
            let cell = self.shape().cell(position);
            match marks.value() {
                Some(value) => clues.given(cell, value),
                None => clues.allow(cell, marks.values().collect::<Domain>()),
            }
        }
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        self.check_all_but_boxes(solution)?;
        let mut boxes = solution.boxes(self.shape().box_height(), self.shape().box_width());
        boxes.try_for_each(|group| group.verify_distinct())
    }

    fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::new(self.size(), self.size());
        picture.boxes(self.shape().box_height(), self.shape().box_width());
        if self.alphabet().covers(self.size()) {
            picture.alphabet(1, (1..).map_while(|value| self.alphabet().symbol(value)));
        }
        for (cell, marks) in self.shape().cells().zip(self.marks()) {
            match marks.value() {
                Some(value) => picture.given(cell, value),
                None if marks != Marks::blank(self.size()) => picture.candidates(cell, marks.values()),
                None => {}
            }
        }
        picture.solution(solution);
        picture
    }

    fn rules_key(&self) -> Option<RulesKey> {
        Some(RulesKey::of::<Self>(self.shape()))
    }

    fn value_name(&self, value: i32) -> String {
        self.label(value)
    }

    fn patterns(&self) -> Vec<Pattern> {
        super::patterns()
    }
}

impl Board {
    /// The part of the check that holds for jigsaw regions too.
    pub(super) fn check_all_but_boxes(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        solution.verify_fills(&Grid::filled(self.size(), self.size(), ()), 1..=self.shape().largest())?;
        for (cell, &value) in solution.iter() {
            let allowed = self.candidates(cell).any(|candidate| candidate == value);
            Violation::unless(allowed, "a cell keeps to its given or its pencil marks", &[cell])?;
        }
        solution.lines().try_for_each(|line| line.verify_distinct())
    }
}
