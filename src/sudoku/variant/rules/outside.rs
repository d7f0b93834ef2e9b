//! The clues that stand outside the grid.

use super::sandwich::post_sandwich;
use crate::grid::skyline;
use crate::sudoku::variant::description::{Check, Description, Layout, Number, parts};
use crate::sudoku::variant::{parts::Parts, poster::Poster, rule::Rule};

const OUTSIDE: Description = Description { layout: Layout::Outside, number: Number::Clue, ..Description::USUAL };

pub(super) const RULES: &[Description] = &[
    Description {
        name: "little killer",
        key: "littlekillersum",
        aliases: &["from"],
        layout: Layout::Diagonal,
        make: |clue| Rule::LittleKiller { start: clue.cell(), direction: clue.direction(), sum: clue.number() },
        parts: parts!(Rule::LittleKiller { start, direction, sum } => Parts::diagonal(start, direction).with([sum])),
        post: |poster, clue| {
            let diagonal = poster.cells.ray(clue.cell(), clue.direction());
            poster.require(poster.total(diagonal.cells()).equals(clue.number()));
        },
        check: Check::Holds(|board, clue| {
            let walk = std::iter::successors(Some(clue.cell()), |cell| cell.step(clue.direction()));
            walk.map_while(|cell| board.values.get(cell)).sum::<i32>() == clue.number()
        }),
        draw: |artist, clue| artist.picture.diagonal_clue(clue.cell(), clue.direction(), clue.number()),
        ..OUTSIDE
    },
    Description {
        name: "sandwich",
        key: "sandwichsum",
        make: |clue| Rule::Sandwich { side: clue.side(), index: clue.index(), sum: clue.number() },
        parts: parts!(Rule::Sandwich { side, index, sum } => Parts::outside(side, index).with([sum])),
        post: post_sandwich,
        check: Check::Holds(|board, clue| {
            let line = clue.view(board.values).to_vec();
            let [a, b] = [1, line.len() as i32].map(|crust| line.iter().position(|&value| value == crust));
            let filling = (0..line.len()).filter(|&at| a.min(b) < Some(at) && Some(at) < a.max(b));
            filling.map(|at| line[at]).sum::<i32>() == clue.number()
        }),
        draw: |artist, clue| {
            artist.outside(clue, "A number outside is a sandwich: the sum between the least digit and the greatest.")
        },
        ..OUTSIDE
    },
    Description {
        name: "X-sum",
        key: "xsum",
        make: |clue| Rule::XSum { side: clue.side(), index: clue.index(), sum: clue.number() },
        parts: parts!(Rule::XSum { side, index, sum } => Parts::outside(side, index).with([sum])),
        post: post_x_sum,
        check: Check::Holds(|board, clue| {
            let line = clue.view(board.values).to_vec();
            line.iter().take(line[0] as usize).sum::<i32>() == clue.number()
        }),
        draw: |artist, clue| {
            artist.outside(clue, "A number outside is an X-sum: of the first X cells, where X is the first.")
        },
        ..OUTSIDE
    },
    Description {
        name: "skyscraper clue",
        key: "skyscraper",
        make: |clue| Rule::Skyscraper { side: clue.side(), index: clue.index(), seen: clue.number() },
        parts: parts!(Rule::Skyscraper { side, index, seen } => Parts::outside(side, index).with([seen])),
        post: |poster, clue| {
            if !(1..=poster.size).contains(&clue.number()) {
                return poster.fail(clue.cell());
            }
            let automaton = skyline(poster.size as usize, clue.number() as usize);
            poster.model.regular(clue.view(poster.cells), &automaton).named(&poster.name);
        },
        check: Check::Holds(|board, clue| {
            let line = clue.view(board.values).to_vec();
            let is_seen = |&place: &usize| line[..place].iter().all(|&nearer| nearer < line[place]);
            (0..line.len()).filter(is_seen).count() as i32 == clue.number()
        }),
        draw: |artist, clue| artist.outside(clue, "A number outside counts the skyscrapers seen from there."),
        ..OUTSIDE
    },
];

fn post_x_sum(poster: &mut Poster<'_>, clue: &Parts) {
    let line = clue.view(poster.cells);
    let size = poster.size;
    let sum = clue.number();
    let (line, first) = (line.cells(), poster.cells[line.cells()[0]]);
    for length in 1..=size {
        let (counted, rest) = line.split_at(length as usize);
        let others = || (1..=size).filter(|&value| value != length);
        let least: i32 = others().take(counted.len() - 1).sum();
        let most: i32 = others().rev().take(counted.len() - 1).sum();
        if (length + least..=length + most).contains(&sum) {
            poster.imply(first.equals(length), poster.total(counted).equals(sum));
            // Implied, but where the rest is short it says more.
            poster.imply(first.equals(length), poster.total(rest).equals(size * (size + 1) / 2 - sum));
        } else {
            poster.require(first.differs_from(length));
        }
    }
}
