//! Typed variants, and drawings read back.

use dwindle::Rng;
use dwindle::formats::{AnyPuzzle, Kind, Reader};
use dwindle::grid::{Cell, Direction, Generator, Grid, Puzzle, Side};
use dwindle::puzzles::Kinds;
use dwindle::sudoku::{Board, Rule, Shape, Variant};

use super::unread::samples;
use super::{FIRST, cause, read, summary};

const GRID: &str = "1...\n..2.\n.3..\n....";

fn rules(text: &str) -> Vec<Rule> {
    match Reader::new(text.as_bytes()).kind(Kind::of::<Variant>()).next().unwrap().puzzle() {
        Ok(AnyPuzzle::Variant(variant)) => variant.added_rules().to_vec(),
        other => panic!("{text}\n{other:?}"),
    }
}

#[test]
fn rules_are_typed_below_a_grid() {
    let [a, b, c] = [(0, 0), (0, 1), (1, 1)].map(Cell::from);
    for (line, expected) in [
        ("thermometer: r1c1 r1c2 r2c2", vec![Rule::Thermometer(vec![a, b, c])]),
        ("Killer cage 3:R1C1,R1C2  # small", vec![Rule::Cage { cells: vec![a, b], sum: Some(3) }]),
        ("Anti-Knight", vec![Rule::AntiKnight]),
        ("diagonals", vec![Rule::RisingDiagonal, Rule::FallingDiagonal]),
        ("diagonal-", vec![Rule::FallingDiagonal]),
        ("odd: r1c1 r1c2", vec![Rule::Odd(a), Rule::Odd(b)]),
        ("whispers: r1c1 r1c2", vec![Rule::Whispers { line: vec![a, b], gap: 2 }]),
        ("arrow: r1c1 r1c2 -> r2c2", vec![Rule::Arrow { bulb: vec![a, b], shaft: vec![c] }]),
        ("x-sum 6: bottom 2", vec![Rule::XSum { side: Side::Bottom, index: 1, sum: 6 }]),
        ("from r1c2 ↙: 5", vec![Rule::LittleKiller { start: b, direction: Direction::DownLeft, sum: 5 }]),
    ] {
        for between in ["\n", "\n\n", "\n\nRules:\n"] {
            assert_eq!(rules(&format!("{GRID}{between}{line}")), expected);
        }
    }
    assert_eq!(rules(&format!("{FIRST}\nX: r1c1 r1c2\nnegative xv")), [Rule::X([a, b]), Rule::NegativeXv]);
}

#[test]
fn a_faulty_rule_spoils_its_own_puzzle_on_its_own_line() {
    for line in [
        "thermometer 3: r1c1 r1c2",
        "thermometer: r1c1 r1c4",
        "X: r1c1",
        "odd: r5c1",
        "sandwich: left 1",
        "snake: r1c1 r1c2",
    ] {
        assert_eq!(read(&format!("{GRID}\nodd: r1c1\n{line}\n\n{FIRST}")), ["line 6", FIRST], "{line}");
    }
    assert!(cause(&format!("{GRID}\nclone: r1c1 r1c2")).to_string().contains("r1c1 r1c2 -> r3c3 r3c4"));
}

#[test]
fn rules_stay_with_their_grid_wherever_a_block_of_input_ends() {
    // Each puzzle and its gap take 32 bytes, and the title moves the end of a grid to the end of every block.
    let text = format!("{:11}\n{}", "Many", format!("{GRID}\nodd: r1c1 \n\n").repeat(5000));
    let utf16: Vec<u8> = format!("\u{feff}{}", &text[1..]).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(Reader::new(bytes).map(summary).collect::<Vec<_>>(), ["variant"; 5000]);
    }
}

#[test]
fn a_variant_with_too_many_rules_is_refused() {
    let text = format!("{}\n{}", super::rows(FIRST, "", ".").join("\n"), "sandwich 5: left 1\n".repeat(500));
    assert!(cause(&text).contains("limit"));
}

/// Returns whether the drawing was read.
fn assert_reads_back_or_is_refused(puzzle: &dyn Puzzle) -> bool {
    let drawing = puzzle.picture(None).to_string();
    let records: Vec<_> = Reader::new(drawing.as_bytes()).map(|record| record.puzzle()).collect();
    assert!(!records.is_empty(), "{drawing}");
    for found in records.iter().flatten() {
        let solutions = |puzzle| dwindle::grid::PuzzleSolver::new().count(puzzle).unwrap();
        assert!(found.kind().name().contains("sudoku") || found.kind() == Kind::of::<Variant>(), "{drawing}");
        assert_eq!((records.len(), solutions(found.as_puzzle())), (1, solutions(puzzle)), "{drawing}");
    }
    records[0].is_ok()
}

#[test]
fn a_drawing_reads_back_as_its_puzzle_or_is_refused() {
    for text in samples() {
        let puzzle = Reader::new(text.as_bytes()).next().unwrap().puzzle().unwrap();
        if puzzle.kind() != Kind::Sudoku {
            assert_reads_back_or_is_refused(puzzle.as_puzzle());
        }
    }
    for (kind, size) in Kinds::builtin().iter().flat_map(|kind| [(kind, 4), (kind, 5)]) {
        if let Ok(puzzle) = AnyPuzzle::generate(kind, size, &mut Generator::new(1), 0) {
            assert_eq!(assert_reads_back_or_is_refused(puzzle.as_puzzle()), kind == Kind::Sudoku, "{kind}");
        }
    }
    let blank = Variant::new(Board::blank(Shape::of_size(4).unwrap()));
    for regions in ["aaaabbbbccccdddd", "abcdabcdabcdabcd", "aaababbbccddccdd", "aabbaabbcccdcddd"] {
        let mut jigsaw = blank.clone();
        jigsaw.set_regions(&Grid::from_rows(regions.as_bytes().chunks(4)).unwrap()).unwrap();
        assert!(!assert_reads_back_or_is_refused(&jigsaw));
    }
    let readable = "thermometer,slow thermometer,renban,whispers,palindrome,between line,arrow,double arrow,zipper,\
                    region sum,entropic,modular,nabner,minimum,row indexer";
    let mut rng = Rng::new(1);
    for round in 0..12 {
        let [row, column] = [1 + rng.below(3), 1 + rng.below(3)];
        let [a, b, c, d] =
            [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, right)| format!("r{}c{}", row + down, column + right));
        let side = ["top", "bottom", "left", "right"][round % 4];
        let lines = readable.split(',').map(|name| format!("{name}: {a} {b} {c}"));
        let lines = lines.chain(["anti-knight", "diagonal+", "disjoint groups", "negative ratio 3"].map(String::from));
        for line in lines.skip(round % 4).step_by(4) {
            let puzzle = Reader::new(format!("{GRID}\n{line}").as_bytes()).next().unwrap().puzzle().unwrap();
            assert!(assert_reads_back_or_is_refused(puzzle.as_puzzle()), "{line}");
        }
        for line in [
            format!("cage: {a} {b} {c}"),
            format!("cage 5: {a} {d}"),
            format!("extra region: {a} {c}"),
            format!("even: {b}"),
            format!("V: {a} {b}"),
            format!("X: {a} {d}"),
            format!("white dot: {a} {c}"),
            format!("black dot 3: {b} {c}"),
            format!("quadruple 4: {a} {b} {c} {d}"),
            format!("clone: {a} -> {c}"),
            format!("sandwich 2: {side} {row}"),
            Vec::from_iter((1..=4).map(|index| format!("skyscraper {}: {side} {index}", [index, 2][round / 4 % 2])))
                .join("\n"),
        ] {
            let puzzle = Reader::new(format!("{GRID}\n{line}").as_bytes()).next().unwrap().puzzle().unwrap();
            assert_reads_back_or_is_refused(puzzle.as_puzzle());
        }
    }
}

#[test]
fn a_rule_that_could_belong_to_either_puzzle_is_not_guessed_at() {
    assert_eq!(read(&format!("{GRID}\nanti-king\n\n{FIRST}")), ["variant", FIRST]);
    assert_eq!(read(&format!("{GRID}\nodd: r1c1\n{GRID}\nodd: r1c1")), ["variant"; 2]);
    assert!(cause(&format!("{GRID}\nDiagonal\n{GRID}")).starts_with("this may be a rule of the puzzle above"));
    assert!(cause(&format!("{GRID}\n\nanti-king")).starts_with("a rule goes straight below its grid"));
    assert_eq!(read(&format!("Diagonal\n\n{FIRST}")), [FIRST]);
}

#[test]
fn a_rule_that_comes_after_the_answer_is_refused_unless_a_variant_is_awaited() {
    for (text, line) in
        [(format!("{FIRST}\nodd: r1c1\nodd: r1c2"), "line 2"), (format!("{GRID}\n\nodd: r1c1"), "line 6")]
    {
        assert_eq!(read(&text)[1..], [line]);
        assert!(cause(&text).contains("--puzzle variant"));
        assert_eq!(Vec::from_iter(Reader::new(text.as_bytes()).kind(Kind::of::<Variant>()).map(summary)), ["variant"]);
    }
}
