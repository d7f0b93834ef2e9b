//! The lines that order or space out their values.

use crate::grid::{Cell, Colour, Stroke};
use crate::sudoku::variant::description::{Check, Description, Layout, Number, parts};
use crate::sudoku::variant::poster::{LARGEST_FOR_TABLES, Poster};
use crate::sudoku::variant::{filled::Filled, parts::Parts, rule::Rule};

/// A table of triples, or a table for each two cells of a line, outgrows one of pairs.
const LARGEST_FOR_TRIPLES: i32 = 10;

pub(super) const RULES: &[Description] = &[
    Description {
        name: "thermometer",
        key: "thermometer",
        aliases: &["thermo"],
        make: |line| Rule::Thermometer(line.cells),
        parts: parts!(Rule::Thermometer(ref line) => Parts::on(line)),
        post: |poster, line| steps(line).for_each(|[a, b]| poster.require(poster.cells[a].less_than(poster.cells[b]))),
        check: Check::Holds(|board, line| board.every_step(&line.cells, |a, b| a < b)),
        draw: |artist, line| artist.picture.line("thermometer", &line.cells, Stroke::Thermometer),
        ..Description::USUAL
    },
    Description {
        name: "slow thermometer",
        key: "slowthermometer",
        aliases: &["slow thermo"],
        make: |line| Rule::SlowThermometer(line.cells),
        parts: parts!(Rule::SlowThermometer(ref line) => Parts::on(line)),
        post: |poster, line| {
            for [a, b] in steps(line) {
                let least_rise = i32::from(poster.share_a_house(a, b));
                poster.require((poster.cells[a] + least_rise).at_most(poster.cells[b]));
            }
        },
        check: Check::Holds(|board, line| board.every_step(&line.cells, |a, b| a <= b)),
        draw: |artist, line| {
            artist.picture.line("slow thermometer", &line.cells, Stroke::Thermometer);
            artist.band("slow thermometer", &line.cells, Colour::Orange);
        },
        ..Description::USUAL
    },
    Description {
        name: "palindrome",
        key: "palindrome",
        make: |line| Rule::Palindrome(line.cells),
        parts: parts!(Rule::Palindrome(ref line) => Parts::on(line)),
        post: |poster, Parts { cells, .. }| poster.copy(cells.iter().take(cells.len() / 2).zip(cells.iter().rev())),
        check: Check::Holds(|board, line| board.read(&line.cells).iter().eq(board.read(&line.cells).iter().rev())),
        draw: |artist, line| artist.band("palindrome", &line.cells, Colour::Grey),
        ..Description::USUAL
    },
    Description {
        name: "between line",
        key: "betweenline",
        aliases: &["between"],
        make: |line| Rule::Between(line.cells),
        parts: parts!(Rule::Between(ref line) => Parts::on(line)),
        fault: |line, _| (line.cells.len() < 2).then_some("needs two ends"),
        post: post_between,
        check: Check::Holds(|board, line| {
            let [first, ref middle @ .., last] = board.read(&line.cells)[..] else { return false };
            middle.iter().all(|value| (value - first) * (value - last) < 0)
        }),
        draw: |artist, line| artist.picture.line("between line", &line.cells, Stroke::Between),
        ..Description::USUAL
    },
    Description {
        name: "renban line",
        key: "renban",
        layout: Layout::SetOnLine,
        make: |line| Rule::Renban(line.cells),
        parts: parts!(Rule::Renban(ref line) => Parts::on(line)),
        post: post_renban,
        check: Check::Holds(|board, Parts { cells, .. }| {
            let (low, high) = board.extremes(cells);
            board.are_distinct(cells) && high - low + 1 == cells.len() as i64
        }),
        draw: |artist, line| artist.band("renban", &line.cells, Colour::Purple),
        ..Description::USUAL
    },
    Description {
        name: "nabner line",
        key: "nabner",
        layout: Layout::SetOnLine,
        make: |line| Rule::Nabner(line.cells),
        parts: parts!(Rule::Nabner(ref line) => Parts::on(line)),
        post: post_nabner,
        check: Check::Holds(|board, line| {
            let mut values = board.read(&line.cells);
            values.sort_unstable();
            values.is_sorted_by(|a, b| a + 1 < *b)
        }),
        draw: |artist, line| artist.band("nabner", &line.cells, Colour::Orange),
        ..Description::USUAL
    },
    Description {
        name: "whispers line",
        key: "whispers",
        aliases: &["german whispers", "whispers or more apart"],
        number: Number::Usually(|size| size.div_ceil(2) as i32),
        make: |line| Rule::Whispers { gap: line.number(), line: line.cells },
        parts: parts!(Rule::Whispers { ref line, gap } => Parts::on(line).with([gap])),
        post: |poster, line| steps(line).for_each(|step| poster.keep_apart(step, line.number())),
        check: Check::Holds(|board, line| {
            board.every_step(&line.cells, |a, b| (a - b).abs() >= i64::from(line.number()))
        }),
        draw: |artist, line| {
            artist.band(&format!("whispers, {} or more apart", line.number()), &line.cells, Colour::Green)
        },
        ..Description::USUAL
    },
    Description {
        name: "entropic line",
        key: "entropicline",
        aliases: &["entropic"],
        make: |line| Rule::Entropic(line.cells),
        parts: parts!(Rule::Entropic(ref line) => Parts::on(line)),
        post: |poster, line| {
            // The low and the high values are equally many, and as near a third as can be.
            let (size, third) = (poster.size, (poster.size + 1) / 3);
            take_turns(poster, &line.cells, |value| i32::from(value > third) + i32::from(value > size - third));
        },
        check: Check::Holds(|board, line| {
            // Which third of the scale holds the middle of a value.
            no_class_repeats(board, &line.cells, |value| 3 * (2 * value - 1) / (2 * board.size()))
        }),
        draw: |artist, line| artist.band("entropic line", &line.cells, Colour::Orange),
        ..Description::USUAL
    },
    Description {
        name: "modular line",
        key: "modularline",
        aliases: &["modular"],
        make: |line| Rule::Modular(line.cells),
        parts: parts!(Rule::Modular(ref line) => Parts::on(line)),
        post: |poster, line| take_turns(poster, &line.cells, |value| value % 3),
        check: Check::Holds(|board, line| no_class_repeats(board, &line.cells, |value| value % 3)),
        draw: |artist, line| artist.band("modular line", &line.cells, Colour::Blue),
        ..Description::USUAL
    },
];

fn steps(line: &Parts) -> impl Iterator<Item = [Cell; 2]> {
    line.cells.array_windows().copied()
}

fn post_between(poster: &mut Poster<'_>, line: &Parts) {
    let [first, middle @ .., last] = &line.cells[..] else { return };
    if poster.size <= LARGEST_FOR_TRIPLES {
        let inside = |[a, b]: [i32; 2]| (a.min(b) + 1..a.max(b)).map(move |value| [a, value, b]);
        let rows: Vec<_> = poster.value_pairs().flat_map(inside).collect();
        for cell in middle {
            poster.model.table(poster.cells.at([first, cell, last]), &rows).named(&poster.name);
        }
        return;
    }
    let ends = [poster.cells[*first], poster.cells[*last]];
    let [low, high] = ends.map(|_| poster.model.var(1..=poster.size));
    poster.model.min(ends, low).named(&poster.name);
    poster.model.max(ends, high).named(&poster.name);
    for &cell in middle {
        poster.require(low.less_than(poster.cells[cell]));
        poster.require(high.greater_than(poster.cells[cell]));
    }
}

fn post_renban(poster: &mut Poster<'_>, Parts { cells: line, .. }: &Parts) {
    let (length, size) = (line.len() as i32, poster.size);
    let lowest = poster.model.var(1..=size);
    poster.differ(line);
    let fits = |&[low, value]: &[i32; 2]| (low..low + length).contains(&value) && low + length <= size + 1;
    let rows: Option<Vec<_>> = (size <= LARGEST_FOR_TABLES).then(|| poster.value_pairs().filter(fits).collect());
    for value in poster.cells.at(line).to_vec() {
        if let Some(rows) = &rows {
            poster.model.table([lowest, value], rows).named(&poster.name);
        } else {
            poster.require(value.at_least(lowest));
            poster.require(value.less_than(lowest + length));
        }
    }
    // This follows too, but it is not marked so: the grades and a seed's puzzles rest on it.
    poster.require(poster.total(line).equals(length * lowest + length * (length - 1) / 2));
    if size <= LARGEST_FOR_TABLES && length <= size {
        let runs = (1..=size - length + 1).map(|low| low..low + length);
        poster.model.combination(poster.cells.at(line), runs).named(&poster.name).implied();
    }
}

fn post_nabner(poster: &mut Poster<'_>, Parts { cells: line, .. }: &Parts) {
    if 2 * line.len() > poster.size as usize + 1 {
        return poster.fail(line[0]);
    }
    // No two values are equal or consecutive just if the values and their successors all differ.
    let values = poster.cells.at(line).to_vec();
    poster.model.all_different(values.iter().flat_map(|&value| [value, value + 1])).named(&poster.name);
    poster.differ(line);
    if poster.size <= LARGEST_FOR_TRIPLES {
        for (place, &later) in line.iter().enumerate() {
            line[..place].iter().for_each(|&earlier| poster.keep_apart([earlier, later], 2));
        }
    }
}

/// Three classes of values take turns along the line, so every third cell has the same one.
fn take_turns(poster: &mut Poster<'_>, line: &[Cell], class: impl Fn(i32) -> i32) {
    let turns = poster.model.vars(line.len().min(3), 0..3);
    poster.model.all_different(&turns).named(&poster.name);
    let rows: Vec<_> = (1..=poster.size).map(|value| [value, class(value)]).collect();
    for (&cell, &turn) in line.iter().zip(turns.iter().cycle()) {
        poster.model.table([poster.cells[cell], turn], &rows).named(&poster.name);
    }
}

/// Whether no class occurs twice among any three cells in a row.
fn no_class_repeats(board: &Filled<'_>, line: &[Cell], class: impl Fn(i64) -> i64) -> bool {
    let classes: Vec<_> = board.read(line).into_iter().map(class).collect();
    (0..classes.len()).all(|place| !classes[place.saturating_sub(2)..place].contains(&classes[place]))
}
