//! The rules on sets of cells.

use std::collections::BTreeMap;

use super::board::DIAGONAL;
use crate::sudoku::variant::description::{Check, Description, Layout, Number, parts};
use crate::sudoku::variant::{artist::Artist, parts::Parts, poster::Poster, rule::Rule};

const SET: Description = Description { layout: Layout::Set, ..Description::USUAL };

pub(super) const RULES: &[Description] = &[
    Description {
        name: "extra region",
        key: "extraregion",
        aliases: &["no repeats in", DIAGONAL],
        make: |region| Rule::ExtraRegion(region.cells),
        parts: parts!(Rule::ExtraRegion(ref cells) => Parts::on(cells)),
        post: |poster, region| poster.differ(&region.cells),
        check: Check::Holds(|board, region| board.are_distinct(&region.cells)),
        draw: |artist, region| artist.tint(&region.cells, |place| format!("No repeats in {place}.")),
        ..SET
    },
    Description {
        name: "cage",
        key: "killercage",
        number: Number::OptionalClue,
        make: |cage| Rule::Cage { sum: cage.numbers.first().copied(), cells: cage.cells },
        parts: parts!(Rule::Cage { ref cells, sum } => Parts::on(cells).with(sum)),
        post: |poster, cage| {
            poster.differ(&cage.cells);
            if let [sum] = cage.numbers[..] {
                poster.require(poster.total(&cage.cells).equals(sum));
            }
        },
        check: Check::Holds(|board, cage| {
            board.are_distinct(&cage.cells) && cage.numbers.iter().all(|&sum| board.sum(&cage.cells) == i64::from(sum))
        }),
        draw: |artist, cage| artist.picture.cage(&cage.cells, listed(&cage.numbers)),
        ..SET
    },
    Description {
        name: "quadruple",
        key: "quadruple",
        number: Number::Values,
        make: |quad| Rule::Quadruple { cells: quad.cells, values: quad.numbers },
        parts: parts!(Rule::Quadruple { ref cells, ref values } => Parts::on(cells).with(values.iter().copied())),
        fault: |quad, size| {
            let is_stray = |value| !(1..=size as i32).contains(value);
            quad.numbers.iter().any(is_stray).then_some("lists a value that the board does not have")
        },
        post: post_quadruple,
        check: Check::Holds(|board, quad| {
            let values = board.read(&quad.cells);
            quad.numbers.iter().all(|&wanted| {
                values.iter().filter(|&&value| value == i64::from(wanted)).count()
                    >= quad.numbers.iter().filter(|&&value| value == wanted).count()
            })
        }),
        draw: draw_quadruple,
        ..SET
    },
    Description {
        name: "clone",
        key: "clone",
        layout: Layout::Copy,
        make: |clone| Rule::Clone { cells: clone.cells, copy: clone.others },
        parts: parts!(Rule::Clone { ref cells, ref copy } => Parts::on(cells).and(copy)),
        post: |poster, clone| poster.copy(clone.cells.iter().zip(&clone.others)),
        check: Check::Holds(|board, clone| board.read(&clone.cells) == board.read(&clone.others)),
        draw: |artist, clone| {
            let (original, copy) = (artist.board.at(&clone.cells), artist.board.at(&clone.others));
            artist.tint(&clone.all_cells(), |_| format!("{} is a clone of {}.", copy.name(), original.name()));
        },
        ..Description::USUAL
    },
];

fn listed(numbers: &[i32]) -> String {
    numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(" ")
}

fn post_quadruple(poster: &mut Poster<'_>, quad: &Parts) {
    let mut needed = BTreeMap::new();
    quad.numbers.iter().for_each(|&value| *needed.entry(value).or_insert(0) += 1);
    let mut totals = Vec::new();
    for (value, times) in needed {
        let total = poster.model.var(0..=quad.cells.len() as i32);
        poster.require(total.at_least(times));
        totals.push((value, total));
    }
    poster.model.cardinality(poster.cells.at(&quad.cells), totals).named(&poster.name);
}

fn draw_quadruple(artist: &mut Artist<'_>, Parts { cells, numbers, .. }: &Parts) {
    let Some(&corner) = cells.iter().min() else { return };
    let in_block = |(down, right)| corner.offset(down, right).is_some_and(|cell| cells.contains(&cell));
    if cells.len() == 4 && [(0, 1), (1, 0), (1, 1)].into_iter().all(in_block) {
        artist.picture.corner(corner, listed(numbers));
    } else {
        artist.picture.note(format_args!("{} include {}.", artist.board.at(cells).name(), listed(numbers)));
    }
}
