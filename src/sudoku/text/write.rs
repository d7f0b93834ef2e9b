//! Boards as plain text that reads back.

use std::fmt;

use super::line::read_field;
use crate::sudoku::Board;
use crate::sudoku::marks::Marks;

impl Board {
    /// The cells on one line in the board's own alphabet, with `.` for a cell that has no single value.
    /// They are numbers with commas between if the alphabet is too short, or could be taken for another.
    pub fn to_line(&self) -> String {
        let number = |marks: Marks| marks.value().map_or(".".into(), |value| value.to_string());
        self.symbols().unwrap_or_else(|| self.marks().map(number).collect::<Vec<_>>().join(","))
    }

    /// One character a cell, if that reads back as the same values. `A` and `G` alone would be 1 and 7.
    fn symbols(&self) -> Option<String> {
        if !self.alphabet().covers(self.size()) {
            return None;
        }
        let values = |board: &Self| board.marks().map(Marks::value).collect::<Vec<_>>();
        let symbol = |marks: Marks| self.alphabet().symbol(marks.value()?);
        let line: String = self.marks().map(|marks| symbol(marks).unwrap_or('.')).collect();
        let is_clear = self.size() <= 9 || read_field(&line).is_ok_and(|read| values(&read) == values(self));
        is_clear.then_some(line)
    }

    /// A value as this board writes it.
    pub(in crate::sudoku) fn label(&self, value: i32) -> String {
        match self.alphabet().symbol(value) {
            Some(symbol) if self.alphabet().covers(self.size()) => symbol.into(),
            _ => value.to_string(),
        }
    }

    fn cell_text(&self, marks: Marks, as_candidates: bool, as_numbers: bool) -> String {
        match marks.value() {
            Some(value) if as_numbers => value.to_string(),
            Some(value) => self.label(value),
            None if marks == Marks::NONE => "?".into(),
            None if as_candidates => marks.values().map(|value| self.label(value)).collect(),
            None => ".".into(),
        }
    }
}

/// A ruled grid, which parses back unless its boxes are whole lines.
/// Pencil marks are shown up to 9x9, and `?` is a cell with none left.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_pencilled = |marks: Marks| marks.value().is_none() && marks != Marks::blank(self.size());
        let as_candidates = self.size() <= 9 && self.marks().any(is_pencilled);
        let as_numbers = self.symbols().is_none();
        let texts: Vec<String> = self.marks().map(|marks| self.cell_text(marks, as_candidates, as_numbers)).collect();
        let width = texts.iter().map(String::len).max().unwrap_or(1);
        let padded: Vec<String> = texts.iter().map(|text| format!(" {text:>width$}")).collect();
        let (box_height, box_width) = (self.shape().box_height(), self.shape().box_width());
        let rule = format!("+{}", "-".repeat(box_width * (width + 1) + 1)).repeat(box_height) + "+";
        f.write_str(&rule)?;
        for band in padded.chunks(self.size() * box_height) {
            for row in band.chunks(self.size()) {
                f.write_str("\n|")?;
                row.chunks(box_width).try_for_each(|cells| write!(f, "{} |", cells.concat()))?;
            }
            write!(f, "\n{rule}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board(\n{self}\n)")
    }
}
