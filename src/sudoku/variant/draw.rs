//! Each rule as it is usually drawn.

use std::collections::HashSet;

use super::Rule;
use crate::grid::{Badge, Cell, Colour, Grid, Mark, Picture, Stroke};

const TINTS: [Colour; 5] = [Colour::Grey, Colour::Blue, Colour::Orange, Colour::Green, Colour::Purple];

pub(super) fn draw(rules: &[Rule], board: &Grid<usize>, picture: &mut Picture) {
    let mut artist = Artist { picture, shaped: HashSet::new(), tinted: HashSet::new(), tints: 0 };
    rules.iter().for_each(|rule| artist.draw(rule, board));
}

/// A cell shows one badge and one tint. Whatever would hide another is written below the grid.
struct Artist<'a> {
    picture: &'a mut Picture,
    shaped: HashSet<Cell>,
    tinted: HashSet<Cell>,
    tints: usize,
}

impl Artist<'_> {
    fn draw(&mut self, rule: &Rule, board: &Grid<usize>) {
        let picture = &mut *self.picture;
        match *rule {
            Rule::FallingDiagonal => {
                picture.line("no repeats on the diagonal", board.diagonals()[0].cells(), Stroke::Thin)
            }
            Rule::RisingDiagonal => {
                picture.line("no repeats on the diagonal", board.diagonals()[1].cells(), Stroke::Thin)
            }
            Rule::DisjointGroups => picture.note("Cells in the same place in their boxes differ."),
            Rule::AntiKnight => picture.note("Cells a knight's move apart differ."),
            Rule::AntiKing => picture.note("Cells a king's move apart differ."),
            Rule::NonConsecutive => picture.note("Neighbours without a dot are not consecutive."),
            Rule::NegativeRatio(times) => {
                picture.note(format_args!("Neighbours without a dot are not in the ratio 1:{times}."))
            }
            Rule::NegativeXv => picture.note("Neighbours without an X or V add up to neither 10 nor 5."),
            Rule::ExtraRegion(ref cells) => self.tint(cells, |place| format!("No repeats in {place}.")),
            Rule::Cage { ref cells, sum } => picture.cage(cells, sum.map_or(String::new(), |sum| sum.to_string())),
            Rule::LittleKiller { start, direction, sum } => picture.diagonal_clue(start, direction, sum),
            Rule::Sandwich { side, index, sum } => picture.outside(side, index, [sum]),
            Rule::Odd(cell) => self.badge(rule, cell, Badge::Circle),
            Rule::Even(cell) => self.badge(rule, cell, Badge::Square),
            Rule::Minimum(cell) => self.badge(rule, cell, Badge::Minimum),
            Rule::Maximum(cell) => self.badge(rule, cell, Badge::Maximum),
            Rule::Difference { cells: [a, b], by: 1 } => picture.between(a, b, Mark::WhiteDot),
            Rule::Difference { cells: [a, b], by } => picture.between(a, b, Mark::Text(format!("±{by}"))),
            Rule::Ratio { cells: [a, b], times: 2 } => picture.between(a, b, Mark::BlackDot),
            Rule::Ratio { cells: [a, b], times } => picture.between(a, b, Mark::Text(format!("1:{times}"))),
            Rule::X([a, b]) => picture.between(a, b, Mark::Text("X".into())),
            Rule::V([a, b]) => picture.between(a, b, Mark::Text("V".into())),
            Rule::Thermometer(ref line) => picture.line("thermometer", line, Stroke::Thermometer),
            Rule::Arrow { ref bulb, ref shaft } => arrow(picture, bulb, shaft),
            Rule::Palindrome(ref line) => picture.line("palindrome", line, Stroke::Band(Colour::Grey)),
            Rule::Between(ref line) => picture.line("between line", line, Stroke::Between),
            Rule::Renban(ref line) => picture.line("renban", line, Stroke::Band(Colour::Purple)),
            Rule::Whispers { ref line, gap } => {
                picture.line(format_args!("whispers, {gap} or more apart"), line, Stroke::Band(Colour::Green))
            }
            Rule::Clone { ref cells, ref copy } => {
                self.tint(&rule.cells(), |_| {
                    format!("{} is a clone of {}.", board.at(copy).name(), board.at(cells).name())
                });
            }
            Rule::Quadruple { ref cells, ref values } => quadruple(picture, board.at(cells).name(), cells, values),
        }
    }

    fn badge(&mut self, rule: &Rule, cell: Cell, badge: Badge) {
        if self.shaped.insert(cell) {
            self.picture.badge(cell, badge);
        } else {
            self.picture.note(format_args!("Also {rule}."));
        }
    }

    /// `note` says what the tint means, given what to call the cells.
    fn tint(&mut self, cells: &[Cell], note: impl Fn(&str) -> String) {
        match TINTS.get(self.tints) {
            Some(&colour) if !cells.iter().any(|cell| self.tinted.contains(cell)) => {
                cells.iter().for_each(|&cell| self.picture.tint(cell, colour));
                self.tinted.extend(cells);
                self.tints += 1;
                self.picture.note(note(&format!("the {colour:?} cells").to_lowercase()));
            }
            _ => self.picture.note(note(&cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" "))),
        }
    }
}

fn arrow(picture: &mut Picture, bulb: &[Cell], shaft: &[Cell]) {
    let steps = |cell: &&Cell| cell.row().abs_diff(shaft[0].row()) + cell.column().abs_diff(shaft[0].column());
    let line: Vec<Cell> = bulb.iter().min_by_key(steps).into_iter().chain(shaft).copied().collect();
    picture.line("arrow", &line, Stroke::Arrow);
    // Drawn last, it covers the ring that the arrow starts from.
    if bulb.len() > 1 {
        picture.line("arrow's bulb", bulb, Stroke::Pill);
    }
}

fn quadruple(picture: &mut Picture, place: &str, cells: &[Cell], values: &[i32]) {
    let values = values.iter().map(i32::to_string).collect::<Vec<_>>().join(" ");
    let Some(&corner) = cells.iter().min() else { return };
    let in_block = |(down, right)| corner.offset(down, right).is_some_and(|cell| cells.contains(&cell));
    if cells.len() == 4 && [(0, 1), (1, 0), (1, 1)].into_iter().all(in_block) {
        picture.corner(corner, values);
    } else {
        picture.note(format_args!("{place} include {values}."));
    }
}
