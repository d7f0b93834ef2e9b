//! The same puzzles, however a file was saved or a pipe delivers it.

use std::io::{self, Read};

use dwindle::Rng;
use dwindle::formats::{AnyPuzzle, Reader};

use super::other_kinds::OTHERS;
use super::unread::samples;
use super::{FIRST, FULL, SECOND, cause, read, rows, summary};

/// The puzzles of a file, or `None` if any record is refused.
fn puzzles(bytes: &[u8]) -> Option<Vec<AnyPuzzle>> {
    Reader::new(bytes).map(|record| record.puzzle().ok()).collect()
}

#[test]
fn a_heading_says_which_column_is_the_puzzle() {
    assert_eq!(read(&format!("solution,puzzle\n{FULL},{FIRST}\n{FULL},\n{FULL},{SECOND}")), [FIRST, "line 3", SECOND]);
    assert_eq!(read(&format!("Puzzle,12\n{}", OTHERS[7].1)), ["kakuro"]);
    assert_eq!(read(&format!("Puzzle\t12\n{}", OTHERS[4].1.replace(' ', "\t"))), ["nonogram"]);
    assert_eq!(
        read(&format!("id,quiz,answer,level\n1,{FIRST},{FULL},2\nday,gaps,text\n3,64,{SECOND}")),
        [FIRST, SECOND]
    );
    assert_eq!(read(&format!("Answer, page 3\n{FULL} # full, and valid")), [FULL]);
    assert_eq!(read(&format!("answer\tboard\n{FULL}\t{FIRST}")), [FIRST]);
    assert_eq!(read(&format!("puzzle,note\n{FIRST},\"cut\n{SECOND},fine")), [FIRST, SECOND]);
}

#[test]
fn valid_json_is_read_wherever_its_lines_break() {
    let list = |puzzle| format!("[ [ {} ] ]", rows(puzzle, " , ", "0").join(" ] , [ "));
    let documents = [
        (format!("[ {} , {} ]", list(FIRST), list(SECOND)), 2),
        (format!("[ {} ]", rows(FIRST, " , ", "0").join(" , ")), 1),
        (format!("[ {{ \"id\" : \"it's#1]\" , \"puzzle\" : {} }} , {{ \"puzzle\" : \"{SECOND}\" }} ]", list(FIRST)), 2),
    ];
    let mut rng = Rng::new(1);
    for (document, count) in documents {
        let tokens: Vec<_> = document.split(' ').collect();
        for round in 0..tokens.len() {
            let mut gap = |place| if place == round || round % 2 == 0 && rng.below(40) == 0 { "\n" } else { "" };
            let text: String = tokens.iter().enumerate().flat_map(|(place, token)| [*token, gap(place)]).collect();
            assert_eq!(read(&text), [FIRST, SECOND][..count], "{text}");
        }
    }
}

/// What a spreadsheet writes after cutting each line at these characters. It pads rows, and quotes what it must.
fn through_a_spreadsheet(text: &str, cuts: &[char], separator: &str) -> String {
    let rows: Vec<Vec<&str>> =
        text.lines().map(|line| line.split(cuts).filter(|cell| !cell.is_empty()).collect()).collect();
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let quoted = |cell: &str| match cell.contains(separator) || cell.contains('"') {
        true => format!("\"{}\"", cell.replace('"', "\"\"")),
        false => cell.to_owned(),
    };
    let line = |row: &Vec<&str>| Vec::from_iter((0..width).map(|column| quoted(row.get(column).unwrap_or(&""))));
    rows.iter().map(|row| line(row).join(separator) + "\r\n").collect()
}

#[test]
fn a_file_saved_again_is_never_misread() {
    for sample in samples() {
        let clean = puzzles(sample.as_bytes());
        let windows = format!("\u{feff}{}\r\n", sample.replace('\n', "\r\n"));
        let utf16 = |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect();
        let alike: [Vec<u8>; 7] = [
            windows.as_str().into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            sample.replace('\n', "\r").into(),
            sample.replace(' ', "\u{a0}").into(),
            format!("\n\n{}  \n\n\x1a", sample.replace('\n', "  \n")).into(),
            format!("Sunday's\n```\n{sample}\n```\nThanks").into(),
        ];
        for bytes in alike {
            assert_eq!(puzzles(&bytes), clean, "{}", String::from_utf8_lossy(&bytes));
        }
        let sheets = [",", ";", "\t"].into_iter().flat_map(|separator| {
            [&[][..], &[' '], &[' ', ',']].map(|cuts| through_a_spreadsheet(&sample, cuts, separator))
        });
        let typed = [
            sample.replace('\n', "\n\n"),
            sample.replace('\n', "\n    "),
            sample.replace("...", "…").replace("--", "—"),
        ];
        for text in sheets.chain(typed) {
            assert!(
                puzzles(text.as_bytes()).is_none_or(|found| found.is_empty() || Some(found) == clean),
                "{sample}\n{text}"
            );
        }
    }
}

/// Hands out one byte at a time, as a pipe that pauses everywhere does.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, block: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut block[..1])
    }
}

#[test]
fn the_same_bytes_give_the_same_records_however_they_arrive() {
    for sample in samples() {
        let text = format!("Café\n{sample}\nodd: r1c1\nThanks\n\n{sample}").replace('\n', "\r\n");
        let whole = Vec::from_iter(Reader::new(text.as_bytes()));
        assert_eq!(format!("{:?}", Vec::from_iter(Reader::new(Trickle(text.as_bytes())))), format!("{whole:?}"));
    }
}

#[test]
fn another_encoding_spoils_only_cells_and_can_be_named() {
    let latin1 = |text: &str| Vec::from_iter(text.chars().map(|symbol| symbol as u8));
    let grid = rows(FIRST, " ", ".").join("\n");
    assert_eq!(Vec::from_iter(Reader::new(&latin1(&format!("Café\n{grid}"))[..]).map(summary)), [FIRST]);
    let utf16 = Vec::from_iter(grid.encode_utf16().flat_map(u16::to_le_bytes));
    for (bytes, name) in [
        (latin1(&grid.replace('.', "·")), "latin1"),
        (latin1(&grid.replace(' ', "\u{a0}")), "cp1252"),
        (utf16, "UTF-16LE"),
    ] {
        let errors = Vec::from_iter(Reader::new(&bytes[..]).map(|record| record.puzzle().unwrap_err().to_string()));
        assert!(matches!(&errors[..], [only] if only.contains("--encoding")), "{name}: {errors:?}");
        assert_eq!(Vec::from_iter(Reader::with_encoding(&bytes[..], name.parse().unwrap()).map(summary)), [FIRST]);
    }
    assert!(cause("PK\x03\x04\x14\0\x06\0\n").contains("plain text or CSV"));
}

#[test]
fn a_saved_game_keeps_the_players_work_apart_from_its_puzzle() {
    let state = format!("3{}", &FIRST[1..]);
    let cells = || FIRST.chars().zip(state.chars().map(|now| if now == '.' { '0' } else { now }));
    let export = |version: u8, notes: &str| {
        let data = String::from_iter(cells().map(|(given, now)| format!("{now}|{notes}|{}|", u8::from(given == '.'))));
        format!("<opensudoku><game data=\"version: {version}&#10;{data}\"/></opensudoku>")
    };
    let objects = Vec::from_iter(cells().map(|(given, now)| format!(r#"{{"value":{now},"given":{}}}"#, given != '.')));
    let grid = Vec::from_iter(objects.chunks(9).map(|row| row.join(","))).join("],[");
    let fpuzzles = format!(r#"{{"size":9,"grid":[[{grid}]]}}"#);
    assert!(Reader::new(fpuzzles.as_bytes()).next().unwrap().unread()[0].text().ends_with("r1c1=3"));
    for (text, crossed_out) in [
        (
            format!("[Puzzle]\n{}\n\n[State]\n{}", rows(FIRST, "", ".").join("\n"), rows(&state, "", ".").join("\n")),
            vec![],
        ),
        (format!(":0000:x:+{state}:712::"), vec![((0, 1).into(), 7)]),
        (export(1, "-"), vec![]),
        (export(5, "0|0|0"), vec![]),
        (fpuzzles, vec![]),
    ] {
        let record = Reader::new(text.as_bytes()).next().unwrap();
        let game = record.saved_game().expect(&text);
        assert_eq!(game.puzzle().to_line().unwrap(), FIRST);
        assert_eq!((game.entries(), game.crossed_out()), (&[((0, 0).into(), 3)][..], &crossed_out[..]));
    }
}

#[test]
fn a_word_in_a_spreadsheets_cell_is_blamed_on_its_own_row() {
    for word in ["#DIV/0!", "about 1", "inf"] {
        let mut sheet = rows(FIRST, ",", "");
        sheet[3] = format!(",,,,{word},,,,");
        assert_eq!(read(&sheet.join("\n")), ["line 4"], "{word}");
    }
    for word in ["#DIV/0!", "about 9", "9.5E+00"] {
        let text = rows(FIRST, ",", "").join("\n").replacen('9', word, 1);
        assert!(cause(&text).starts_with(&format!("r3c1 holds {word:?}")), "{word}: {}", cause(&text));
    }
    assert_eq!(cause("2,3,nurikabe\n-,1,-,7\n-,-,-,7"), "expected 3 cells, found 4");
}

#[test]
fn a_spreadsheet_may_write_a_cell_with_an_exponent() {
    for (blank, nine) in [("", "9E+00"), ("0", "9.00e+00")] {
        assert_eq!(read(&rows(FIRST, ",", blank).join("\n").replace('9', nine)), [FIRST], "{nine}");
    }
    let nurikabe = |clue| puzzles(format!("3;4;nurikabe\n{clue};;;\n;;;\n;;;").as_bytes()).unwrap();
    assert_eq!(nurikabe("1.1E+01"), nurikabe("11"));
}

#[test]
fn grids_are_read_as_numpy_and_r_write_them() {
    let exponent = |cell: char| format!("{}.000000000000000000e+00", if cell == '.' { '0' } else { cell });
    let numpy = rows(FIRST, "", ".").into_iter().map(|row| Vec::from_iter(row.chars().map(exponent)).join(" "));
    assert_eq!(read(&Vec::from_iter(numpy).join("\n")), [FIRST]);

    let heading = String::from_iter((1..=9).map(|column| format!(",\"V{column}\"")));
    let labelled = (1..).zip(rows(FIRST, ",", "NA")).map(|(label, row)| format!("\n\"{label}\",{row}"));
    assert_eq!(read(&format!("\"\"{heading}{}", String::from_iter(labelled))), [FIRST]);

    let columns = Vec::from_iter((0..81).map(|column| format!("c{column}"))).join(",");
    assert_eq!(read(&format!("{columns}\n{}", rows(FIRST, ",", "0").join(","))), [FIRST]);
}

#[test]
fn spare_empty_rows_are_dropped_unless_they_could_be_the_grids_own() {
    let empty = ",,,,,,,,\n";
    let sheet = |puzzle| rows(puzzle, ",", "").join("\n") + "\n";
    assert_eq!(read(&[empty, &sheet(FULL), empty, empty].concat()), [FULL]);
    assert!(cause(&[&sheet(FIRST), empty, empty].concat()).contains("empty rows above and below"));
}

#[test]
fn a_first_row_in_the_shape_of_a_date_is_a_row() {
    for first in ["1234.6.89", "12.4.6789"] {
        let puzzle = format!("{first:.<81}");
        let grid = rows(&puzzle, "", ".").join("\n");
        assert_eq!(read(&grid), [puzzle.as_str()], "{grid}");
        assert_eq!(read(&format!("2024.1.31\n{grid}")), [puzzle.as_str()], "{grid}");
    }
}

#[test]
fn a_column_of_remarks_beside_a_grid_is_left_unread() {
    let remarks = |text: &str| {
        let listed = |record: dwindle::formats::Record| record.unread().len();
        Vec::from_iter(Reader::new(text.as_bytes()).map(listed))
    };
    for (between, blank) in [(",", ""), (";", "0"), ("\t", "")] {
        for every in [1, 4] {
            let sheet = |puzzle| {
                let remark = |row: usize| if row.is_multiple_of(every) { "checked, by Ann" } else { "" };
                let rows = rows(puzzle, between, blank).into_iter().enumerate();
                String::from_iter(rows.map(|(row, cells)| format!("{cells}{between}{}\n", remark(row))))
            };
            let text = sheet(FIRST) + &sheet(FULL);
            assert_eq!(read(&text), [FIRST, FULL], "{text}");
            assert_eq!(remarks(&text), [9_usize.div_ceil(every); 2], "{text}");
        }
    }
    assert_eq!(read(&(super::barred(FIRST, "\t", "0").join("\tchecked\n") + "\tchecked")), [FIRST]);
    for heading in ["A,B,C,D,E,F,G,H,I,Notes", ",,,,,,,,,Notes", "12,3,2024,9,Monday paper"] {
        for blank in ["0", ""] {
            let sheet = format!("{heading}\n{},\n", rows(FIRST, ",", blank).join(",\n"));
            assert_eq!(read(&sheet), [FIRST], "{sheet}");
        }
    }
    let nurikabe = "2,3,nurikabe\n-,1,-,Remarks\n-,-,-,checked";
    assert_eq!((read(nurikabe), remarks(nurikabe)), (vec!["nurikabe".into()], vec![2]));
}

#[test]
fn open_rows_of_pencil_marks_are_no_sudokus_of_their_own() {
    let puzzle = format!("{}{}", ".".repeat(27), &FULL[27..]);
    for (blank, between, gap) in [(".", ",", "\n"), ("0", ";", "\n"), ("-", "", "\n"), ("", ",", "\n\n")] {
        let mark = |cell, value: char| if cell == '.' || cell == value { value.to_string() } else { blank.into() };
        let cells =
            Vec::from_iter(puzzle.chars().map(|cell| String::from_iter(('1'..='9').map(|value| mark(cell, value)))));
        let text = super::banded(&Vec::from_iter(cells.chunks(9).map(|row| row.join(between))), gap);
        assert_eq!(read(&text), [puzzle.as_str()], "{text}");
    }
}

#[test]
fn a_grid_of_candidates_may_have_rows_that_are_all_open() {
    let mut board: dwindle::sudoku::Board = ".".repeat(81).parse().unwrap();
    board.set_candidates((4, 4).into(), [1, 2]).unwrap();
    for text in [board.to_string(), board.to_string().replace(['|', '+', '-'], "").replace("\n\n", "\n")] {
        let puzzles: Vec<_> = Reader::new(text.as_bytes()).map(|record| record.puzzle().unwrap()).collect();
        assert_eq!(puzzles, [dwindle::formats::AnyPuzzle::Sudoku(board.clone())], "{text}");
        assert_eq!(text.parse(), Ok(board.clone()));
    }
}
