//! The marks on one cell, or between two.

use std::collections::HashSet;

use crate::grid::{Adjacency, Badge, Cell, Colour, Mark};
use crate::sudoku::variant::description::{Check, Description, Layout, Number, parts};
use crate::sudoku::variant::filled::{Filled, distance};
use crate::sudoku::variant::{artist::Artist, parts::Parts, poster::Poster, rule::Rule};
use crate::{Condition, Domain, Var};

const CELL: Description = Description { layout: Layout::Cell, ..Description::USUAL };
const PAIR: Description = Description { layout: Layout::Pair, ..Description::USUAL };

pub(super) const RULES: &[Description] = &[
    Description {
        name: "odd cell",
        key: "odd",
        make: |mark| Rule::Odd(mark.cell()),
        parts: parts!(Rule::Odd(cell) => Parts::on(&[cell])),
        post: |poster, mark| every_other_value(poster, mark.cell(), 1),
        check: Check::Holds(|board, mark| board.at(mark.cell()) % 2 == 1),
        draw: |artist, mark| artist.picture.badge(mark.cell(), Badge::Circle),
        ..CELL
    },
    Description {
        name: "even cell",
        key: "even",
        make: |mark| Rule::Even(mark.cell()),
        parts: parts!(Rule::Even(cell) => Parts::on(&[cell])),
        post: |poster, mark| every_other_value(poster, mark.cell(), 2),
        check: Check::Holds(|board, mark| board.at(mark.cell()) % 2 == 0),
        draw: |artist, mark| artist.picture.badge(mark.cell(), Badge::Square),
        ..CELL
    },
    Description {
        name: "minimum",
        key: "minimum",
        make: |mark| Rule::Minimum(mark.cell()),
        parts: parts!(Rule::Minimum(cell) => Parts::on(&[cell])),
        post: |poster, mark| {
            beat_neighbours(poster, mark.cell(), &poster.marks.minima, |own, other| own.less_than(other))
        },
        check: Check::Holds(|board, mark| {
            rivals(board, mark.cell(), Rule::Minimum).all(|rival| board.at(mark.cell()) < rival)
        }),
        draw: |artist, mark| artist.picture.badge(mark.cell(), Badge::Minimum),
        ..CELL
    },
    Description {
        name: "maximum",
        key: "maximum",
        make: |mark| Rule::Maximum(mark.cell()),
        parts: parts!(Rule::Maximum(cell) => Parts::on(&[cell])),
        post: |poster, mark| {
            beat_neighbours(poster, mark.cell(), &poster.marks.maxima, |own, other| own.greater_than(other))
        },
        check: Check::Holds(|board, mark| {
            rivals(board, mark.cell(), Rule::Maximum).all(|rival| board.at(mark.cell()) > rival)
        }),
        draw: |artist, mark| artist.picture.badge(mark.cell(), Badge::Maximum),
        ..CELL
    },
    Description {
        name: "row indexer",
        key: "rowindexer",
        spans_a_house: true,
        make: |mark| Rule::RowIndexer(mark.cell()),
        parts: parts!(Rule::RowIndexer(cell) => Parts::on(&[cell])),
        post: |poster, mark| index(poster, mark.cell(), poster.cells.column(mark.cell().column()).cells()),
        check: Check::Holds(|board, mark| {
            let cell = mark.cell();
            board.at(Cell::new(board.at(cell) as usize - 1, cell.column())) == cell.row() as i64 + 1
        }),
        draw: |artist, mark| artist.band("row indexer", &mark.cells, Colour::Blue),
        ..CELL
    },
    Description {
        name: "column indexer",
        key: "columnindexer",
        spans_a_house: true,
        make: |mark| Rule::ColumnIndexer(mark.cell()),
        parts: parts!(Rule::ColumnIndexer(cell) => Parts::on(&[cell])),
        post: |poster, mark| index(poster, mark.cell(), poster.cells.row(mark.cell().row()).cells()),
        check: Check::Holds(|board, mark| {
            let cell = mark.cell();
            board.at(Cell::new(cell.row(), board.at(cell) as usize - 1)) == cell.column() as i64 + 1
        }),
        draw: |artist, mark| artist.band("column indexer", &mark.cells, Colour::Orange),
        ..CELL
    },
    Description {
        name: "box indexer",
        key: "boxindexer",
        spans_a_house: true,
        needs_regions: true,
        make: |mark| Rule::BoxIndexer(mark.cell()),
        parts: parts!(Rule::BoxIndexer(cell) => Parts::on(&[cell])),
        post: |poster, mark| {
            let regions = poster.regions;
            let region: Vec<Cell> = regions.cells().filter(|&cell| regions[cell] == regions[mark.cell()]).collect();
            index(poster, mark.cell(), &region);
        },
        check: Check::Holds(|board, mark| {
            let cell = mark.cell();
            let mut region = board.regions.iter().filter(|&(_, &id)| id == board.regions[cell]);
            let target = region.nth(board.at(cell) as usize - 1);
            target.is_some_and(|(target, _)| board.at(target) == board.place_in_region(cell) as i64 + 1)
        }),
        draw: |artist, mark| artist.band("box indexer", &mark.cells, Colour::Green),
        ..CELL
    },
    Description {
        name: "white dot",
        key: "difference",
        number: Number::Usually(|_| 1),
        make: |dot| Rule::Difference { cells: dot.pair(), by: dot.number() },
        parts: parts!(Rule::Difference { cells, by } => Parts::on(&cells).with([by])),
        post: |poster, dot| poster.relate(dot.pair(), |a, b| (a - b).abs() == dot.number()),
        check: Check::Holds(|board, dot| {
            let (low, high) = board.extremes(&dot.cells);
            high - low == i64::from(dot.number())
        }),
        draw: |artist, dot| match dot.number() {
            1 => between(artist, dot, Mark::WhiteDot),
            by => between(artist, dot, Mark::Text(format!("±{by}"))),
        },
        ..PAIR
    },
    Description {
        name: "black dot",
        key: "ratio",
        number: Number::Usually(|_| 2),
        make: |dot| Rule::Ratio { cells: dot.pair(), times: dot.number() },
        parts: parts!(Rule::Ratio { cells, times } => Parts::on(&cells).with([times])),
        fault: |dot, _| (dot.number() < 1).then_some("needs a ratio of 1 or more"),
        post: |poster, dot| poster.relate(dot.pair(), |a, b| in_ratio(a, b, dot.number())),
        check: Check::Holds(|board, dot| {
            let (low, high) = board.extremes(&dot.cells);
            high == low * i64::from(dot.number())
        }),
        draw: |artist, dot| match dot.number() {
            2 => between(artist, dot, Mark::BlackDot),
            times => between(artist, dot, Mark::Text(format!("1:{times}"))),
        },
        ..PAIR
    },
    Description {
        name: "X",
        make: |mark| Rule::X(mark.pair()),
        parts: parts!(Rule::X(cells) => Parts::on(&cells)),
        post: |poster, mark| poster.relate(mark.pair(), |a, b| a + b == 10),
        check: Check::Holds(|board, mark| board.sum(&mark.cells) == 10),
        draw: |artist, mark| between(artist, mark, Mark::Text("X".into())),
        ..PAIR
    },
    Description {
        name: "V",
        make: |mark| Rule::V(mark.pair()),
        parts: parts!(Rule::V(cells) => Parts::on(&cells)),
        post: |poster, mark| poster.relate(mark.pair(), |a, b| a + b == 5),
        check: Check::Holds(|board, mark| board.sum(&mark.cells) == 5),
        draw: |artist, mark| between(artist, mark, Mark::Text("V".into())),
        ..PAIR
    },
];

pub(super) fn in_ratio(a: i32, b: i32, times: i32) -> bool {
    a.min(b).saturating_mul(times) == a.max(b)
}

fn every_other_value(poster: &mut Poster<'_>, cell: Cell, first: i32) {
    poster.require(poster.cells[cell].is_in((first..=poster.size).step_by(2).collect::<Domain>()));
}

fn beat_neighbours(poster: &mut Poster<'_>, cell: Cell, marked: &HashSet<Cell>, beats: fn(Var, Var) -> Condition) {
    let cells = poster.cells;
    for &other in cells.neighbours(cell, Adjacency::Orthogonal).cells() {
        if !marked.contains(&other) {
            poster.require(beats(cells[cell], cells[other]));
        }
    }
}

/// The cell's value says where, in one of its houses, its own place in that house is written.
fn index(poster: &mut Poster<'_>, cell: Cell, house: &[Cell]) {
    let own_place = 1 + house.iter().take_while(|&&other| other != cell).count() as i32;
    for (place, &target) in (1..).zip(house).filter(|&(_, &target)| target != cell) {
        poster.model.iff(poster.cells[cell].equals(place), poster.cells[target].equals(own_place)).named(&poster.name);
    }
}

/// The values of the neighbours that do not have the same mark.
fn rivals(board: &Filled<'_>, cell: Cell, mark: fn(Cell) -> Rule) -> impl Iterator<Item = i64> {
    let neighbours = board.values.cells().filter(move |&other| distance(cell, other) == 1);
    neighbours.filter(move |&other| !board.rules.contains(&mark(other))).map(|other| board.at(other))
}

fn between(artist: &mut Artist<'_>, pair: &Parts, mark: Mark) {
    artist.picture.between(pair.cells[0], pair.cells[1], mark);
}
