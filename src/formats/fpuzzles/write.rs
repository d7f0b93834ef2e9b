//! A variant as a link to f-puzzles. As in reading, a clue's fields follow from its rule's layout and number.

use serde_json::{Value, json};

use crate::grid::{Cell, Direction, Side};
use crate::sudoku::variant::description::{Description, Layout, Number};
use crate::sudoku::variant::parts::Parts;
use crate::sudoku::{Rule, Shape, Variant};

impl Variant {
    /// A link that opens the puzzle in f-puzzles, and that a [`Reader`](crate::formats::Reader) reads back.
    /// The site needs its users' scripts to show the rules that it lacks, such as renban and whispers lines.
    ///
    /// It is `None` if that form has no room for the puzzle: for a custom rule, say, or a line of one cell.
    ///
    /// ```
    /// use dwindle::formats::{AnyPuzzle, Reader};
    /// use dwindle::sudoku::{Rule, Variant};
    ///
    /// let mut puzzle = Variant::new("1... .... .... ....".parse()?);
    /// puzzle.add(Rule::AntiKnight)?;
    /// let link = puzzle.to_fpuzzles_link().unwrap();
    /// assert_eq!(Reader::new(link.as_bytes()).next().unwrap().puzzle()?, AnyPuzzle::Variant(puzzle));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_fpuzzles_link(&self) -> Option<String> {
        let size = self.board().size();
        let boxes = Shape::of_size(size).ok()?;
        let row = |row| Value::from_iter((0..size).map(|column| self.cell_to_json(Cell::new(row, column), boxes)));
        let mut puzzle = json!({ "size": size, "grid": Value::from_iter((0..size).map(row)) });
        for rule in self.added_rules() {
            let (description, parts) = rule.described();
            let (key, item) = match rule {
                Rule::NegativeXv => ("negative", json!("xv")),
                Rule::NegativeRatio(_) => ("negative", json!("ratio")),
                Rule::X(cells) | Rule::V(cells) => ("xv", json!({ "cells": names(cells), "value": description.name })),
                _ if description.layout == Layout::Board => {
                    puzzle[description.key] = json!(true);
                    continue;
                }
                _ => (description.key, clue(description, &parts, size)),
            };
            match &mut puzzle[key] {
                Value::Array(items) => items.push(item),
                absent => *absent = json!([item]),
            }
        }
        let payload = lz_str::compress_to_base64(puzzle.to_string().as_str());
        self.if_read_back(format!("https://www.f-puzzles.com/?load={payload}"))
    }

    fn cell_to_json(&self, cell: Cell, boxes: Shape) -> Value {
        let mut fields = match Vec::from_iter(self.board().candidates(cell))[..] {
            [value] => json!({ "value": value, "given": true }),
            ref values if values.len() < boxes.size() => json!({ "givenPencilMarks": values }),
            _ => json!({}),
        };
        if self.regions()[cell] != boxes.box_of(cell) {
            fields["region"] = json!(self.regions()[cell]);
        }
        fields
    }
}

fn clue(rule: &Description, parts: &Parts, size: usize) -> Value {
    let Parts { cells, others, numbers, .. } = parts;
    let mut clue = match rule.layout {
        // The scripts that add the indexers list their cells.
        Layout::Cell if !rule.spans_a_house => json!({ "cell": beyond(cells[0], (0, 0)) }),
        Layout::Board | Layout::Cell | Layout::Pair | Layout::Set => json!({ "cells": names(cells) }),
        Layout::Line | Layout::SetOnLine => json!({ "lines": [names(cells)] }),
        Layout::Arrow => json!({ "cells": names(cells), "lines": [names(&parts.arrow())] }),
        Layout::Copy => json!({ "cells": names(cells), "cloneCells": names(others) }),
        Layout::Outside => {
            let offset = match parts.side() {
                Side::Top => (-1, 0),
                Side::Bottom => (size as isize, 0),
                Side::Left => (0, -1),
                Side::Right => (0, size as isize),
            };
            json!({ "cell": beyond(cells[0], offset) })
        }
        Layout::Diagonal => along_diagonal(cells[0], parts.direction(), size),
    };
    match (rule.number, &numbers[..]) {
        (Number::Values, _) => clue["values"] = json!(numbers),
        (Number::Usually(usual), &[number]) if number == usual(size) => {}
        (_, [number]) => clue["value"] = json!(number.to_string()),
        _ => {}
    }
    clue
}

fn along_diagonal(start: Cell, direction: Direction, size: usize) -> Value {
    let (down, right) = direction.offset();
    let next = |cell: &Cell| cell.step(direction).filter(|cell| cell.row().max(cell.column()) < size);
    json!({
        "cell": beyond(start, (-down, -right)),
        "cells": names(&Vec::from_iter(std::iter::successors(Some(start), next))),
        "direction": format!("{}{}", if down < 0 { 'U' } else { 'D' }, if right < 0 { 'L' } else { 'R' }),
    })
}

/// The name of the place at some distance from a cell, which may be just outside the grid.
fn beyond(cell: Cell, (down, right): (isize, isize)) -> String {
    format!("R{}C{}", cell.row() as isize + 1 + down, cell.column() as isize + 1 + right)
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| beyond(cell, (0, 0))).collect()
}
