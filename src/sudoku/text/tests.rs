use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::grid::Cell;
use crate::sudoku::{Alphabet, Shape};

const LINE: &str = "..........4.7..2..9...1...3.5...........6..8..7...3..12.......6..8.9........4..5.";

fn rows() -> Vec<String> {
    (0..9).map(|row| LINE[row * 9..][..9].to_owned()).collect()
}

fn spaced(row: &str, gap: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(gap)
}

/// The grid with `bar` between its boxes and `rule` between its bands.
fn framed(bar: &str, rule: &str) -> String {
    let rows: Vec<_> = rows().iter().map(|row| [&row[..3], &row[3..6], &row[6..]].join(bar)).collect();
    rows.chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join(&format!("\n{rule}\n"))
}

fn error(text: &str) -> String {
    text.parse::<Board>().unwrap_err().to_string()
}

#[test]
fn every_form_gives_the_same_board() {
    let lines = [
        format!("\u{feff}  {LINE}\r\n"),
        format!("0123456789abcdef {LINE}  7.2"),
        format!("# No. 12\n{LINE}:1:{} // hard", "1".repeat(81)),
        format!("7,\"{LINE}\",easy"),
        rows().join(" "),
        spaced(LINE, " "),
        spaced(LINE, ","),
    ];
    let grids = [
        rows().join("\n"),
        rows().join("\r"),
        rows().iter().map(|row| spaced(row, "\t") + " # row\r\n").collect(),
        rows().iter().map(|row| spaced(row, ";") + "\n").collect(),
        framed(" ", ""),
        framed("|", "-----------"),
        framed("!", "---!---!---"),
        framed(" | ", "----+-----+----"),
        framed("│", "───┼───┼───"),
    ];
    for text in lines.iter().chain(&grids) {
        for blank in [".", "0", "X", "x", "*", "_", "-"] {
            // Dashes cannot be told from a border that has a row's length.
            if blank != "-" || !text.contains("---!") {
                let text = text.replace('.', blank);
                assert_eq!(text.parse::<Board>().map(|board| board.to_line()).as_deref(), Ok(LINE), "{text}");
            }
        }
    }
    assert_eq!(framed("*", "***********").parse::<Board>().unwrap().to_line(), LINE);
}

#[test]
fn alphabets_are_recognised_and_kept() {
    for (start, blank, alphabet, second) in [
        ("1G", ".", Alphabet::FromOne, 16),
        ("1g", "0", Alphabet::LowerFromOne, 16),
        ("0f", ".", Alphabet::LowerFromZero, 16),
        ("ap", "X", Alphabet::LowerLetters, 16),
        ("1G", "x", Alphabet::FromOne, 16),
        ("0F", ".", Alphabet::FromZero, 16),
        ("AP", "0", Alphabet::Letters, 16),
        ("AB", "X", Alphabet::Letters, 2),
    ] {
        let board: Board = (start.to_owned() + &blank.repeat(254)).parse().unwrap();
        assert_eq!((board.alphabet(), board.value(Cell::new(0, 1))), (alphabet, Some(second)));
        assert_eq!(board.to_line(), start.to_owned() + &".".repeat(254));
    }
    assert!(error(&("01G".to_owned() + &".".repeat(253))).contains("whether 0 is a value"));
    let board: Board = ("X".to_owned() + &".".repeat(624)).parse().unwrap();
    assert_eq!(board.value(Cell::new(0, 0)), Some(24));
}

#[test]
fn pencil_marks_are_kept() {
    let board: Board = ("1.3.....9....5....".to_owned() + &"123456789".repeat(79)).parse().unwrap();
    assert!(board.candidates(Cell::new(0, 0)).eq([1, 3, 9]));
    assert_eq!(board.value(Cell::new(0, 1)), Some(5));
    assert_eq!(board.to_string().parse(), Ok(board));

    let text = ".-------.------.\n| 1234 1234 | 1234 1234 |\n| 1 2 | 34 34 |\n:-----+-----:\n| 2 1 | 3 4 |\n| 34 4 | 1 2 |\n'---'---'";
    assert!(text.parse::<Board>().unwrap().candidates(Cell::new(3, 0)).eq([3, 4]));
}

#[test]
fn errors_say_where() {
    assert_eq!(error(&LINE[1..]), "found 80 cells, but a sudoku needs 81");
    assert!(error(&LINE.replacen('4', "?", 1)).starts_with("r2c2 holds \"?\""));
    assert!(error(&LINE.replacen('4', "A", 1)).starts_with("r2c2 holds \"A\""));
    assert_eq!(error(&rows().join("\n")[1..]), "row 1 has 8 cells, but needs 9");
    assert_eq!(error(&rows()[1..].join("\n")), "the grid has 8 rows, but needs 9");
    assert_eq!(error(&"2........".repeat(81)), "the pencil marks of r1c1 have '2' in the place of 1");
    assert!(error("1 . . .\n. . 10 .\n. . . .\n. . . .").starts_with("r2c3 holds \"10\""));
    assert!(error("1 . . .\n. . 12 13\n. . . .\n. . . .").starts_with("r2c3 holds \"12\""));
    assert!(error(&format!("{} {}", &LINE[1..], "1".repeat(81))).starts_with("found 80 cells"));
    assert!(error(&format!("{} {}", ".".repeat(255), "1".repeat(256))).starts_with("found 255 cells"));
    assert!(error(&format!("{LINE}\n{LINE}")).contains("more lines follow"));
    assert!(error("").contains("not 0"));
}

fn boards() -> impl Strategy<Value = Board> {
    prop::sample::select(vec![4, 5, 6, 8, 9, 12, 16, 25, 36, 49]).prop_flat_map(|size: usize| {
        let values = prop::collection::vec(prop_oneof![Just(0), 1..=size], size);
        values.prop_map(move |values| {
            let cells =
                (0..size * size).map(|index| values[(index + index / size) % size].max(usize::from(index == 0)));
            let mut board = Board::from_values(Shape::of_size(size).unwrap(), cells).unwrap();
            // With letters alone, the alphabet would be another.
            board.set(Cell::new(1, 1), 1).unwrap();
            board
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn boards_read_back(board in boards()) {
        prop_assert_eq!(&board.to_line().parse::<Board>()?, &board);
        prop_assert_eq!(&board.to_string().parse::<Board>()?, &board);
    }

    #[test]
    fn no_text_panics(text in "([0-4.*|,é -]{0,5}\n?){0,20}|\\PC{81}|[0-9A-Z.]{16}") {
        if let Ok(board) = text.parse::<Board>() {
            prop_assert!(board.size() <= 9);
        }
    }
}
