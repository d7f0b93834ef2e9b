//! The lines whose parts add up to the same.

use crate::Expr;
use crate::grid::{Cell, Colour, Stroke};
use crate::sudoku::variant::description::{Check, Description, Layout, parts};
use crate::sudoku::variant::{artist::Artist, filled::Filled, parts::Parts, poster::Poster, rule::Rule};

const LONGEST_BULB: usize = 4;

pub(super) const RULES: &[Description] = &[
    Description {
        name: "arrow",
        key: "arrow",
        layout: Layout::Arrow,
        make: |arrow| Rule::Arrow { bulb: arrow.cells, shaft: arrow.others },
        parts: parts!(Rule::Arrow { ref bulb, ref shaft } => Parts::on(bulb).and(shaft)),
        fault: |arrow, size| match arrow.cells.len() {
            bulb if bulb > LONGEST_BULB => Some("has more than four cells in its bulb"),
            2.. if size > 9 => Some("cannot spell a decimal number with values past 9"),
            _ => None,
        },
        post: |poster, arrow| {
            let digit = |(&cell, place)| Expr::term(10_i64.pow(place), poster.cells[cell]);
            let number: Expr = arrow.cells.iter().rev().zip(0..).map(digit).sum();
            poster.require(poster.total(&arrow.others).equals(number));
        },
        check: Check::Holds(|board, arrow| {
            board.read(&arrow.cells).iter().fold(0, |number, digit| number * 10 + digit) == board.sum(&arrow.others)
        }),
        draw: draw_arrow,
        ..Description::USUAL
    },
    Description {
        name: "double arrow",
        key: "doublearrow",
        make: |line| Rule::DoubleArrow(line.cells),
        parts: parts!(Rule::DoubleArrow(ref line) => Parts::on(line)),
        fault: |line, _| (line.cells.len() < 3).then_some("needs a cell between its two ends"),
        post: |poster, line| {
            let [first, ref middle @ .., last] = line.cells[..] else { return };
            poster.require(poster.total(middle).equals(poster.total(&[first, last])));
        },
        check: Check::Holds(|board, Parts { cells, .. }| {
            2 * (board.at(cells[0]) + board.at(cells[cells.len() - 1])) == board.sum(cells)
        }),
        draw: |artist, line| {
            artist.band("double arrow", &line.cells, Colour::Grey);
            artist.picture.line("double arrow", &line.cells, Stroke::Between);
        },
        ..Description::USUAL
    },
    Description {
        name: "region sum line",
        key: "regionsumline",
        aliases: &["region sum"],
        needs_regions: true,
        make: |line| Rule::RegionSum(line.cells),
        parts: parts!(Rule::RegionSum(ref line) => Parts::on(line)),
        post: post_region_sum,
        check: Check::Holds(has_equal_stretches),
        draw: |artist, line| artist.band("region sum line", &line.cells, Colour::Blue),
        ..Description::USUAL
    },
    Description {
        name: "zipper line",
        key: "zipperline",
        aliases: &["zipper"],
        make: |line| Rule::Zipper(line.cells),
        parts: parts!(Rule::Zipper(ref line) => Parts::on(line)),
        post: |poster, Parts { cells, .. }| {
            let pair = |(&a, &b): (&Cell, &Cell)| vec![a, b];
            let mut groups: Vec<_> = cells.iter().zip(cells.iter().rev()).take(cells.len() / 2).map(pair).collect();
            if cells.len() % 2 == 1 {
                groups.push(vec![cells[cells.len() / 2]]);
            }
            poster.equal_sums(&groups);
        },
        check: Check::Holds(|board, line| {
            let values = board.read(&line.cells);
            let last = line.cells.len() - 1;
            let sum =
                |place: usize| if 2 * place == last { values[place] } else { values[place] + values[last - place] };
            (0..=last).all(|place| sum(place) == sum(0))
        }),
        draw: |artist, line| artist.band("zipper line", &line.cells, Colour::Purple),
        ..Description::USUAL
    },
];

fn post_region_sum(poster: &mut Poster<'_>, line: &Parts) {
    let stretches = line.cells.chunk_by(|&a, &b| poster.regions[a] == poster.regions[b]);
    let mut stretches: Vec<_> = stretches.map(<[Cell]>::to_vec).collect();
    // A line that ends where it began is a loop, and its last stretch runs on into its first.
    if let [first, .., last] = &mut stretches[..]
        && first.first() == last.last()
    {
        first.extend(&last[..last.len() - 1]);
        stretches.pop();
    }
    poster.equal_sums(&stretches);
}

fn has_equal_stretches(board: &Filled<'_>, Parts { cells, .. }: &Parts) -> bool {
    let mut sums = vec![board.at(cells[0])];
    for &[before, cell] in cells.array_windows() {
        match sums.last_mut() {
            Some(sum) if board.regions[before] == board.regions[cell] => *sum += board.at(cell),
            _ => sums.push(board.at(cell)),
        }
    }
    if sums.len() > 1 && cells.first() == cells.last() {
        sums[0] += sums.pop().unwrap_or(0) - board.at(cells[0]);
    }
    sums.iter().all(|&sum| sum == sums[0])
}

fn draw_arrow(artist: &mut Artist<'_>, arrow: &Parts) {
    artist.picture.line("arrow", &arrow.arrow(), Stroke::Arrow);
    // Drawn last, it covers the ring that the arrow starts from.
    if arrow.cells.len() > 1 {
        artist.picture.line("arrow's bulb", &arrow.cells, Stroke::Pill);
    }
}
