//! A variant as text that reads back: its grid, and its rules typed below.

use super::cells::{JUMP, gaps};
use super::{DIAGONALS, side_name};
use crate::formats::{AnyPuzzle, Reader};
use crate::grid::{Cell, Grid};
use crate::sudoku::variant::description::{Layout, Number};
use crate::sudoku::{Rule, Variant};

impl Variant {
    /// The grid, and below it the rules, one a line. A [`Reader`] reads it back as the same puzzle.
    ///
    /// It is `None` if there are custom rules, or pencil marks that a grid cannot show. A link can hold those marks.
    ///
    /// ```
    /// use dwindle::grid::Cell;
    /// use dwindle::sudoku::{Rule, Variant};
    ///
    /// let mut puzzle = Variant::new("1... .... .... ....".parse()?);
    /// puzzle.add(Rule::Cage { cells: vec![Cell::new(0, 1), Cell::new(1, 1)], sum: Some(5) })?;
    /// assert!(puzzle.to_text().unwrap().ends_with("+\ncage 5: r1c2 r2c2"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_text(&self) -> Option<String> {
        let (board, size) = (self.board(), self.board().size());
        let grid = if self.has_boxes() && board.shape().box_height().min(board.shape().box_width()) > 1 {
            board.to_string()
        } else {
            let givens =
                Grid::from_fn(size, size, |cell| board.value(cell).map_or(".".into(), |value| value.to_string()));
            let regions = self.regions().map(|region| (region + 1).to_string());
            format!("{size} {size} jigsaw\n{}\n{}", block(&givens), block(&regions))
        };
        let rules = self.added_rules().iter().map(|rule| format!("\n{}", typed(rule, size)));
        self.if_read_back(grid + &String::from_iter(rules))
    }

    /// The text, if it is read as this puzzle. No form has room for every variant.
    pub(in crate::formats) fn if_read_back(&self, text: String) -> Option<String> {
        let read = match Reader::new(text.as_bytes()).next()?.puzzle().ok()? {
            AnyPuzzle::Sudoku(board) => Self::new(board),
            other => other.downcast_ref::<Self>()?.clone(),
        };
        self.has_same_clues(&read).then_some(text)
    }
}

fn block(cells: &Grid<String>) -> String {
    let width = cells.values().map(String::len).max().unwrap_or(1);
    let rows = cells.rows().map(|row| Vec::from_iter(row.iter().map(|cell| format!("{cell:>width$}"))).join(" "));
    Vec::from_iter(rows).join("\n")
}

fn typed(rule: &Rule, size: usize) -> String {
    let (description, parts) = rule.described();
    let is_usual = matches!(description.number, Number::Usually(usual) if parts.numbers == [usual(size)]);
    let numbers = String::from_iter(parts.numbers.iter().filter(|_| !is_usual).map(|number| format!(" {number}")));
    let gaps = gaps(description.layout, &parts);
    let listed = |cells: &[Cell]| {
        let after = |cell| if gaps.iter().any(|gap| gap[1] == cell) { format!(" {JUMP}") } else { String::new() };
        String::from_iter(cells.iter().map(|&cell| format!("{} {cell}", after(cell))))
    };
    let direction = DIAGONALS.iter().find(|diagonal| Some(diagonal.2) == parts.direction);
    let place = match (description.layout, parts.side, direction) {
        (Layout::Board, ..) => String::new(),
        (Layout::Arrow | Layout::Copy, ..) => format!(":{} ->{}", listed(&parts.cells), listed(&parts.others)),
        (_, Some(side), _) => format!(": {} {}", side_name(side), parts.index() + 1),
        (.., Some((direction, ..))) => format!(":{} {direction}", listed(&parts.cells)),
        _ => format!(":{}", listed(&parts.cells)),
    };
    format!("{}{numbers}{place}", description.name)
}
