//! The rules that cover the whole board.

use std::collections::HashSet;

use super::marks::in_ratio;
use crate::Var;
use crate::grid::{Adjacency, Cell, Stroke};
use crate::sudoku::variant::description::{Check, Description, Layout, Number, parts};
use crate::sudoku::variant::filled::distance;
use crate::sudoku::variant::{parts::Parts, poster::Poster, rule::Rule};

const BOARD: Description = Description { layout: Layout::Board, ..Description::USUAL };

pub(super) const RULES: &[Description] = &[
    Description {
        name: "rising diagonal",
        key: "diagonal+",
        aliases: &["diagonal", "diagonals"],
        make: |_| Rule::RisingDiagonal,
        parts: parts!(Rule::RisingDiagonal => Parts::default()),
        post: |poster, _| poster.differ(poster.cells.diagonals()[1].cells()),
        check: Check::BrokenBy(|board, _, a, b| {
            board.at(a) == board.at(b)
                && [a, b].iter().all(|cell| (cell.row() + cell.column() + 1) as i64 == board.size())
        }),
        draw: |artist, _| artist.picture.line(DIAGONAL, artist.board.diagonals()[1].cells(), Stroke::Thin),
        ..BOARD
    },
    Description {
        name: "falling diagonal",
        key: "diagonal-",
        aliases: &["diagonal", "diagonals"],
        make: |_| Rule::FallingDiagonal,
        parts: parts!(Rule::FallingDiagonal => Parts::default()),
        post: |poster, _| poster.differ(poster.cells.diagonals()[0].cells()),
        check: Check::BrokenBy(|board, _, a, b| {
            board.at(a) == board.at(b) && a.row() == a.column() && b.row() == b.column()
        }),
        draw: |artist, _| artist.picture.line(DIAGONAL, artist.board.diagonals()[0].cells(), Stroke::Thin),
        ..BOARD
    },
    Description {
        name: "disjoint groups rule",
        key: "disjointgroups",
        sentence: "Cells in the same place in their boxes differ.",
        needs_regions: true,
        make: |_| Rule::DisjointGroups,
        parts: parts!(Rule::DisjointGroups => Parts::default()),
        post: |poster, _| {
            let regions: Vec<Vec<Var>> = poster.cells.regions(poster.regions).map(|region| region.to_vec()).collect();
            for place in 0..regions.len() {
                let group = regions.iter().map(|region| region[place]);
                poster.model.all_different(group).named(format!("disjoint group {}", place + 1));
            }
        },
        check: Check::BrokenBy(|board, _, a, b| {
            board.at(a) == board.at(b) && board.place_in_region(a) == board.place_in_region(b)
        }),
        ..BOARD
    },
    Description {
        name: "anti-knight rule",
        key: "antiknight",
        sentence: "Cells a knight's move apart differ.",
        make: |_| Rule::AntiKnight,
        parts: parts!(Rule::AntiKnight => Parts::default()),
        post: |poster, _| differ_at(poster, Adjacency::Knight),
        check: Check::BrokenBy(|board, _, a, b| board.at(a) == board.at(b) && distance(a, b) == 5),
        ..BOARD
    },
    Description {
        name: "anti-king rule",
        key: "antiking",
        sentence: "Cells a king's move apart differ.",
        make: |_| Rule::AntiKing,
        parts: parts!(Rule::AntiKing => Parts::default()),
        post: |poster, _| differ_at(poster, Adjacency::King),
        check: Check::BrokenBy(|board, _, a, b| board.at(a) == board.at(b) && distance(a, b) <= 2),
        ..BOARD
    },
    Description {
        name: "non-consecutive rule",
        key: "nonconsecutive",
        sentence: "Neighbours without a dot are not consecutive.",
        make: |_| Rule::NonConsecutive,
        parts: parts!(Rule::NonConsecutive => Parts::default()),
        post: |poster, _| ban(poster, &poster.marks.dots, |a, b| a.abs_diff(b) == 1),
        check: Check::BrokenBy(|board, _, a, b| board.at(a) + 1 == board.at(b) && board.are_unmarked(a, b, dot)),
        ..BOARD
    },
    Description {
        name: "negative ratio rule",
        aliases: &["negative ratio"],
        sentence: "Neighbours without a dot are not in the ratio 1:{}.",
        number: Number::Usually(|_| 2),
        make: |rule| Rule::NegativeRatio(rule.number()),
        parts: parts!(Rule::NegativeRatio(times) => Parts::default().with([times])),
        fault: |rule, _| (rule.number() < 1).then_some("needs a ratio of 1 or more"),
        post: |poster, rule| ban(poster, &poster.marks.dots, |a, b| in_ratio(a, b, rule.number())),
        check: Check::BrokenBy(|board, rule, a, b| {
            board.at(a) * i64::from(rule.number()) == board.at(b) && board.are_unmarked(a, b, dot)
        }),
        ..BOARD
    },
    Description {
        name: "negative XV rule",
        aliases: &["negative xv"],
        sentence: "Neighbours without an X or V add up to neither 10 nor 5.",
        make: |_| Rule::NegativeXv,
        parts: parts!(Rule::NegativeXv => Parts::default()),
        post: |poster, _| ban(poster, &poster.marks.xvs, |a, b| a + b == 5 || a + b == 10),
        check: Check::BrokenBy(|board, _, a, b| {
            matches!(board.at(a) + board.at(b), 5 | 10) && board.are_unmarked(a, b, x_or_v)
        }),
        ..BOARD
    },
];

/// What a drawing calls either diagonal.
pub(super) const DIAGONAL: &str = "no repeats on the diagonal";

fn differ_at(poster: &mut Poster<'_>, adjacency: Adjacency) {
    for (a, b) in poster.cells.pairs(adjacency) {
        if !poster.share_a_house(a, b) {
            poster.model.all_different(poster.cells.at([a, b])).named(format!("{} between {a} and {b}", poster.name));
        }
    }
}

fn ban(poster: &mut Poster<'_>, exempt: &HashSet<[Cell; 2]>, banned: impl Fn(i32, i32) -> bool) {
    let rows: Vec<_> = poster.value_pairs().filter(|&[x, y]| x == y || banned(x, y)).collect();
    for (a, b) in poster.cells.pairs(Adjacency::Orthogonal).filter(|&(a, b)| !exempt.contains(&[a, b])) {
        poster.model.forbid(poster.cells.at([a, b]), &rows).named(format!("{} between {a} and {b}", poster.name));
    }
}

fn dot(rule: &Rule) -> Option<[Cell; 2]> {
    if let Rule::Difference { cells, .. } | Rule::Ratio { cells, .. } = *rule { Some(cells) } else { None }
}

fn x_or_v(rule: &Rule) -> Option<[Cell; 2]> {
    if let Rule::X(cells) | Rule::V(cells) = *rule { Some(cells) } else { None }
}
