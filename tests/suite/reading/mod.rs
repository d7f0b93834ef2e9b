//! Sudoku files as people have them, through the public reader.

mod other_kinds;
mod saved;
mod unread;
mod variants;

use std::io::{self, Read};

use dwindle::formats::{AnyPuzzle, Kind, Reader, Record, limits};
use dwindle::puzzles::{Killer, Kinds};
use dwindle::sudoku::{Board, Shape};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FIRST: &str = "..........4.7..2..9...1...3.5...........6..8..7...3..12.......6..8.9........4..5.";
const SECOND: &str = "8..2...1...3....7.....5.9...6......4..1.7.3.........2...9..4...5.......8.........";
const FULL: &str = "123456789456789123789123456214365897365897214897214365531642978642978531978531642";

/// A sudoku as one line, another kind by its name, or the line of the error.
fn summary(record: Record) -> String {
    match record.puzzle() {
        Ok(AnyPuzzle::Sudoku(board)) => board.to_line(),
        Ok(other) => other.kind().to_string(),
        Err(error) => format!("line {}", error.line()),
    }
}

fn read(text: &str) -> Vec<String> {
    Reader::new(text.as_bytes()).map(summary).collect()
}

fn cause(text: &str) -> String {
    Reader::new(text.as_bytes()).find_map(|record| record.puzzle().err()).unwrap().cause().into()
}

/// The nine rows, with `between` between cells and `blank` for a blank.
fn rows(puzzle: &str, between: &str, blank: &str) -> Vec<String> {
    let cells: Vec<_> = puzzle.chars().map(|cell| if cell == '.' { blank.into() } else { cell.to_string() }).collect();
    cells.chunks(9).map(|row| row.join(between)).collect()
}

fn banded(rows: &[String], between: &str) -> String {
    rows.chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join(between)
}

fn barred(puzzle: &str, bar: &str, blank: &str) -> Vec<String> {
    rows(puzzle, "", blank).iter().map(|row| [&row[..3], &row[3..6], &row[6..]].join(bar)).collect()
}

fn lists(puzzle: &str, blank: &str, between: &str) -> String {
    format!("[[{}]]", rows(puzzle, ", ", blank).join(&format!("]{between}[")))
}

/// Each way to write a puzzle that can be repeated down a file.
fn forms(puzzle: &str) -> Vec<String> {
    let zeros = puzzle.replace('.', "0");
    let rule = "+---+---+---+";
    vec![
        puzzle.into(),
        format!("  {}  ", puzzle.replace('.', "X")),
        format!("0a1b2c3d4e5f6789 {zeros}  7.2"),
        format!("{puzzle}:1:{FULL} // hard"),
        format!("3,\"easy, really\",\"{zeros}\",{FULL}"),
        format!("https://example.org/play?grid={zeros}"),
        rows(puzzle, " ", "0").join(" "),
        rows(puzzle, ",", "0").join(","),
        rows(puzzle, "", ".").join(" "),
        rows(puzzle, "", "0").join("\n"),
        rows(puzzle, " ", "-").join("\n"),
        rows(puzzle, "", "*").join("\n") + "\n",
        rows(puzzle, " ", "_").join("\n\n") + "\n",
        rows(puzzle, ",", "").join("\n"),
        rows(puzzle, "\t", "").join("\n"),
        rows(puzzle, ",", "NaN").join("\n"),
        barred(puzzle, ",", "0").join("\n"),
        format!("#12,{zeros}"),
        format!("7\n{}", rows(puzzle, "", "0").join("\n")),
        format!("2024\n{}", rows(puzzle, "", "0").join("\n")),
        format!("Saved at 10:30pm\n21:30:05\n{}", rows(puzzle, "", "0").join("\n")),
        format!("int[][] board = {{\n{{{}}}\n}};", rows(puzzle, ", ", "0").join("},\n{")),
        format!("#N/A,{zeros}"),
        format!("From https://example.org/collections/2024/sudoku-096.txt\n{puzzle}"),
        rows(puzzle, ";", "").join(";\n") + ";",
        format!("\"{}\"", rows(puzzle, "\",\"", "").join("\"\n\"")),
        format!("| {} |", rows(puzzle, " | ", " ").join(" |\n| ")),
        format!("[{}]", rows(puzzle, ", ", "0").join("]\n[")),
        format!("Grid 01\n{}", rows(puzzle, "", "0").join("\n")),
        format!("2024-01-31\n{}\n", rows(puzzle, "", "0").join("\n")),
        format!("No. 12 (hard)\n=============\n{}", banded(&barred(puzzle, " ", "0"), "\n\n")),
        format!("```\n{}\n```", banded(&barred(puzzle, "|", "."), "\n-----------\n")),
        format!(
            "{rule}\n|{}|\n{rule}",
            barred(puzzle, "|", ".")
                .chunks(3)
                .map(|band| band.join("|\n|"))
                .collect::<Vec<_>>()
                .join(&format!("|\n{rule}\n|"))
        ),
        puzzle.parse::<Board>().unwrap().to_string(),
        format!(
            "#A Someone\n[Puzzle]\n{}\n[State]\n{}\n[Colours]\n{}",
            rows(puzzle, "", ".").join("\n"),
            rows(FULL, "", "").join("\n"),
            ".........\n".repeat(9)
        ),
        format!(
            "<?xml version=\"1.0\"?>\n<opensudoku><name>A & B</name><!-- <game\ndata=\"1\"/> -->\n<game\n data='{zeros}'/></opensudoku>"
        ),
        lists(puzzle, "0", ","),
        lists(puzzle, "0", ",").replace('[', "(").replace(']', ")"),
        format!("int[][] board = {};", lists(puzzle, "0", ",\n").replace('[', "{").replace(']', "}")),
        format!("\"{}\"", rows(puzzle, "\",\"", "").join("\",\"")),
        format!("\"a \"\"b\"\", c\";{zeros}"),
        format!("board = np.array({})", lists(puzzle, "None", ",  # a row\n")),
        lists(puzzle, "0", "\n").replace(',', ""),
        format!(
            "{{\"solution\": {}, \"size\": 9,\n \"data\": {},}}",
            lists(FULL, "", ","),
            lists(puzzle, "\"\"", ",\n")
        ),
        format!("{{'id': 7, 'puzzle': '{puzzle}', 'solution': '{FULL}'}}"),
        format!("[\"{}\"]", rows(puzzle, "", ".").join("\", \"")),
        format!("[{}]", rows(puzzle, ",", "null").join(",")),
        rows(puzzle, "", ".").join("/"),
    ]
}

#[test]
fn every_form_is_read_alone_and_in_a_batch() {
    for (first, second) in forms(FIRST).into_iter().zip(forms(SECOND)) {
        assert_eq!(read(&first), [FIRST], "{first}");
        let batch = [first.as_str(), &second, &first].join("\n");
        assert_eq!(read(&batch), [FIRST, SECOND, FIRST], "{batch}");
        assert_eq!(read(&batch.replace('\n', " \r\n")), [FIRST, SECOND, FIRST], "{batch}");
    }
}

/// Gives its text, and then fails where a pipe would wait.
struct Waiting<'a>(&'a [u8]);

impl Read for Waiting<'_> {
    fn read(&mut self, block: &mut [u8]) -> io::Result<usize> {
        assert!(!self.0.is_empty(), "the reader waited for more");
        self.0.read(block)
    }
}

#[test]
fn a_puzzle_is_ready_at_the_empty_line_after_it() {
    // A SadMan file may go on with the player's sections.
    for form in forms(FIRST).into_iter().filter(|form| !form.contains("[Puzzle]")) {
        let text = form + "\n\n";
        assert_eq!(Reader::new(Waiting(text.as_bytes())).next().map(summary).unwrap(), FIRST, "{text}");
    }
}

#[test]
fn a_lost_spare_or_bad_row_spoils_only_its_own_grid() {
    let damages: [fn(&mut Vec<String>, usize); 5] = [
        |rows, at| _ = rows.remove(at),
        |rows, at| rows.insert(at, rows[at].clone()),
        |rows, at| _ = rows[at].pop(),
        |rows, at| rows[at].push('5'),
        |rows, at| rows[at].replace_range(4..5, "O"),
    ];
    for (band_gap, grid_gap) in [("\n", "\n\n"), ("\n", "\nGrid 02\n"), ("\n\n", "\n\n"), ("\n---+---+---\n", "\n\n")] {
        for (damage, at) in damages.iter().flat_map(|damage| (0..9).map(move |at| (damage, at))) {
            let mut bands: Vec<_> = rows(SECOND, "", "0").chunks(3).map(Vec::from).collect();
            damage(&mut bands[at / 3], at % 3);
            let bad = bands.iter().map(|band| band.join("\n")).collect::<Vec<_>>().join(band_gap);
            let good = banded(&rows(FIRST, "", "0"), band_gap);
            let text = [good.as_str(), &bad, &good, &good].join(grid_gap);
            let found: Vec<_> = read(&text).iter().map(|puzzle| puzzle == FIRST).collect();
            assert_eq!(found, [true, false, true, true], "{text}");
            assert!(read(&text)[1].starts_with("line"), "{text}");
        }
    }
}

#[test]
fn grids_with_no_gaps_are_not_read_out_of_step() {
    let text = [&rows(FIRST, "", "0")[1..], &rows(SECOND, "", "0"), &rows(FIRST, "", "0")].concat().join("\n");
    assert_eq!(read(&text), ["line 1", "line 10", "line 19"]);
}

#[test]
fn a_bad_line_keeps_its_place_in_a_list() {
    let (longer, typo) = (format!("{SECOND}1"), SECOND.replace('7', "?"));
    for bad in [&SECOND[1..], &SECOND[..49], &SECOND[..30], &SECOND[..9], &SECOND[..3], &longer, &typo] {
        assert_eq!(read(&[FIRST, bad, SECOND].join("\n")), [FIRST, "line 2", SECOND], "{bad}");
        let table = [FIRST, bad, "", SECOND].map(|puzzle| format!("7,{puzzle},{FULL}\n")).concat();
        assert_eq!(read(&format!("id,puzzle,solution\n{table},,\n")), [FIRST, "line 3", "line 4", SECOND], "{bad}");
    }
}

#[test]
fn a_bad_item_keeps_its_place_in_json_and_xml() {
    let short = &FIRST[1..];
    assert_eq!(
        read(&format!("[\n\"{FIRST}\",\n\"{short}\",\nnull,\n{{\"puzzle\": \"{SECOND}\"}}]")),
        [FIRST, "line 3", "line 4", SECOND]
    );
    assert_eq!(read(&format!("{{\"z\": \"{FIRST}\", \"a\": \"{SECOND}\"}}")), [FIRST, SECOND]);
    assert_eq!(read(&format!("{{\"a\": \"{FIRST}\",\n\"a\": \"{SECOND}\"}}")), ["line 2"]);
    assert_eq!(read(&format!("{{\"puzzle\": \"{short}\n{{\"puzzle\": \"{SECOND}\"}}")), ["line 1", SECOND]);
    assert!(cause("{\"a\": 1,\nb\n").starts_with("bad JSON") && cause("{\"a\": 1,\n").contains("does not end"));
    assert_eq!(read(&lists(FIRST, "0", ",\n").replace("9, 0, 0, 0, 1", "9, 0, 0, 1")), ["line 3"]);
    assert!(cause(&format!("{{\"grid\": \"{FIRST}\", \"cages\": [[1, 2]]}}")).contains("cages"));
    let xml = format!("<opensudoku>\n<game data=\"{short}\"/>\n<game/>\n<game data=\"{SECOND}\"/>\n");
    assert_eq!(read(&xml), ["line 2", "line 3", SECOND, "line 4"], "the document is cut short");
}

#[test]
fn an_xml_comment_may_hide_many_games() {
    let game = format!("<game data=\"{FIRST}\"/>\n");
    assert_eq!(read(&format!("<opensudoku>\n<!--\n{}-->\n{game}</opensudoku>", game.repeat(200))), [FIRST]);
}

#[test]
fn spreadsheet_damage_is_named() {
    let stripped = FIRST.replace('.', "0").trim_start_matches('0').to_owned();
    let rounded = format!("{:0<81},{:0<81}", &SECOND.replace('.', "0")[..15], &FULL[..15]);
    for row in ["4.07002E+70,1.23457E+80", "4,07002E+70;1,23457E+80", &format!("{stripped},{FULL}"), &rounded] {
        assert!(cause(&format!("puzzle,solution\n{row}")).contains("spreadsheet"), "{row}");
    }
}

#[test]
fn a_spreadsheets_labels_and_empty_rows_are_not_cells() {
    let labelled =
        rows(FIRST, ",", "0").iter().enumerate().map(|(label, row)| format!("{label},{row}\n")).collect::<String>();
    assert_eq!(read(&format!(",0,1,2,3,4,5,6,7,8\n{labelled}")), [FIRST]);
    let (first, second) = (rows(FIRST, ",", "").join("\n"), rows(SECOND, ",", "").join("\n"));
    assert_eq!(read(&format!("Easy,,,,,,,,\n{first}\n,,,,,,,,\n{second}")), [FIRST, SECOND]);
    assert_eq!(read(&format!("sep=,\n{}\n,,,,,,,,\n,,,,,,,,", rows(FULL, ",", "").join("\n"))), [FULL]);
}

#[test]
fn labels_may_be_letters_and_a_grid_need_not_start_in_the_corner() {
    let labelled = |between: &str, blank| {
        let rows =
            rows(FIRST, between, blank).into_iter().zip('A'..).map(|(row, label)| format!("{label}{between}{row}\n"));
        format!("{between}{}\n{}", "1 2 3 4 5 6 7 8 9".replace(' ', between), rows.collect::<String>())
    };
    for text in [labelled(" ", "."), labelled(";", ""), labelled("\t", "")] {
        assert_eq!(read(&text), [FIRST], "{text}");
    }
    for (top, left) in [(0, 1), (1, 1), (2, 1), (2, 2)] {
        let empty = (",".repeat(8 + left) + "\n").repeat(top);
        let grid: String = rows(FIRST, ",", "").iter().map(|row| format!("{}{row}\n", ",".repeat(left))).collect();
        assert_eq!(read(&(empty + &grid)), [FIRST], "{top} {left}");
    }
}

#[test]
fn wrapped_pencil_marks_are_one_puzzle() {
    let place = |cell, value| if cell == '.' || cell == value { value } else { '.' };
    let marks: String = FIRST.chars().flat_map(|cell| ('1'..='9').map(move |value| place(cell, value))).collect();
    let wrapped =
        |width| marks.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap().to_owned()).collect::<Vec<_>>();
    for width in [9, 27, 72, 80, 81, 243] {
        let text = wrapped(width).join("\n");
        assert_eq!(read(&format!("{text}\n{text}\n{SECOND}")), [FIRST, FIRST, SECOND], "{width}");
    }
    let lines = wrapped(81);
    assert_eq!(read(&banded(&lines, "\n---+---\n")), [FIRST]);
    assert_eq!(read(&format!("{}\n\n{}", lines[1..].join("\n"), lines.join("\n"))), ["line 1", FIRST]);
    assert_eq!(read(&format!("{}\n{SECOND}", lines[0])), [&lines[0], SECOND]);
}

#[test]
fn small_boards_are_read_in_the_forms_of_large_ones() {
    for puzzle in ["1..4.4..2......3", "1..4.6.5..2.2.......6.3.3......4..1."] {
        let size = puzzle.len().isqrt();
        let grid = |text: &str, between: &str| {
            let cells: Vec<_> = text.chars().map(String::from).collect();
            cells.chunks(size).map(|row| row.join(between)).collect::<Vec<_>>()
        };
        let numbers = grid(&puzzle.replace('.', "0"), ", ");
        for text in [format!("[[{}]]", numbers.join("], [")), numbers.join(", "), format!("[{}]", numbers.join(", "))] {
            assert_eq!(read(&text), [puzzle], "{text}");
        }
        for first in [b'A', b'a'] {
            let letter = |cell: u8| if cell == b'.' { '.' } else { char::from(cell - b'1' + first) };
            let letters: String = puzzle.bytes().map(letter).collect();
            for text in [letters.clone(), grid(&letters, "").join("\n"), grid(&letters, " ").join("\n")] {
                assert_eq!(read(&text), [letters.as_str()], "{text}");
            }
        }
    }
}

#[test]
fn a_word_in_a_row_of_a_table_is_a_fault_of_that_row() {
    for word in ["#N/A", "five", "n/a"] {
        assert_eq!(read(&rows(FIRST, ",", "").join("\n").replacen('7', word, 1)), ["line 2"], "{word}");
    }
}

#[test]
fn sixteen_characters_are_a_puzzle_or_a_row_as_their_neighbours_show() {
    let small = ["1.....2..3.....4", "12.....1........", "4..............."];
    assert_eq!(read(&small.join("\n")), small);
    let large = [small[0], "G..............."].repeat(8);
    assert_eq!(read(&large.join("\n")), [large.concat()]);
}

#[test]
fn a_list_may_be_numbered_and_a_list_of_tiny_puzzles_keeps_its_places() {
    assert_eq!(read(&format!("1\n{FIRST}\n\n2\n{SECOND}\n3\n{FIRST}")), [FIRST, SECOND, FIRST]);
    assert_eq!(read(&format!("3\n{FIRST}\n530070000\n{SECOND}")), [FIRST, "line 3", SECOND]);
    let tiny = "1.....2..3.....4";
    assert_eq!(read(&[tiny, &tiny[1..], tiny].join("\n")), [tiny, "line 2", tiny]);
}

#[test]
fn a_tables_heading_is_not_a_row() {
    let body = format!("|{}\n| {} |", "---|".repeat(9), rows(FIRST, " | ", " ").join(" |\n| "));
    for heading in ["         ", "ABCDEFGHI", "123456789"] {
        let heading: String = heading.chars().map(|label| format!("| {label} ")).collect();
        assert_eq!(read(&format!("{heading}|\n{body}")), [FIRST], "{heading}");
        assert_eq!(read(&format!("{heading}|\n{}", body.replace("---", "-"))), [FIRST], "{heading}");
    }
    let named = format!("c1,c2,c3,c4,c5,c6,c7,c8,c9\n{}\n", rows(FIRST, ",", "0").join("\n"));
    assert_eq!(read(&named.repeat(2)), [FIRST; 2]);
    assert_eq!(read("1 2 3 4\n3 . 1 .\n. 1 . .\n. . . 1\n. . . ."), ["line 1"]);
    assert_eq!(read(&format!("0,1,2,3,4,5,6,7,8\n{}", rows(FIRST, ",", "0").join("\n"))), [FIRST]);
}

#[test]
fn bars_between_all_cells_say_nothing_of_boxes() {
    let mut rng = dwindle::Rng::new(1);
    for _ in 0..40 {
        let values: Vec<i32> = (0..256).map(|_| (rng.below(26) as i32 - 9).max(0)).collect();
        let cell = |&value: &i32| if value == 0 { "  |".into() } else { format!("{value:>2}|") };
        let table: String =
            values.chunks(16).map(|row| format!("|{}\n", row.iter().map(cell).collect::<String>())).collect();
        let board = Board::from_values(Shape::of_size(16).unwrap(), values).unwrap();
        assert_eq!(
            Vec::from_iter(Reader::new(table.as_bytes()).kind(Kind::Sudoku).map(summary)),
            [board.to_line()],
            "{table}"
        );
    }
}

#[test]
fn a_frame_shows_the_boxes() {
    for shape in [Shape::new(3, 2), Shape::new(2, 3), Shape::new(6, 2)].map(Result::unwrap) {
        let board = Board::from_values(shape, (0..shape.size().pow(2)).map(|cell| i32::from(cell == 0))).unwrap();
        let puzzle = Reader::new(board.to_string().as_bytes()).next().unwrap().puzzle();
        assert_eq!(puzzle.unwrap(), AnyPuzzle::Sudoku(board));
    }
}

#[test]
fn the_kind_and_the_boxes_can_be_given() {
    let first = |reader: Reader<&[u8]>| reader.into_iter().next().unwrap().puzzle();
    let (tall, six) = (Shape::new(3, 2).unwrap(), ".".repeat(36));
    assert!(
        matches!(first(Reader::new(six.as_bytes()).boxes(tall)), Ok(AnyPuzzle::Sudoku(board)) if board.shape() == tall)
    );
    assert!(first(Reader::new(FIRST.as_bytes()).boxes(tall)).is_err());
    assert!(first(Reader::new(FIRST.as_bytes()).kind(Kind::of::<Killer>())).is_err());
    let headed = format!("9 9\n{}", rows(FIRST, " ", "-").join("\n"));
    assert_eq!(Reader::new(headed.as_bytes()).kind(Kind::Sudoku).map(summary).collect::<Vec<_>>(), [FIRST]);
}

#[test]
fn what_passes_a_limit_is_refused_and_the_rest_is_read() {
    let wide = ("0 ".repeat(65) + "\n").repeat(65);
    for large in ["1".repeat(limits::LINE_BYTES + 1), "[".repeat(1000) + &"]".repeat(1000), wide] {
        let text = format!("{large}\n{}", if large.starts_with('[') { format!("[\"{FIRST}\"]") } else { FIRST.into() });
        assert!(cause(&text).contains("limit of"), "{large:.40}");
        assert_eq!(read(&text).last().unwrap(), FIRST);
    }
}

/// Pieces of every form, so that a random mixture reaches far into the readers.
fn scraps() -> impl Strategy<Value = Vec<u8>> {
    let others = [
        "3:_aba_3a,s1m3a7m3",
        "3 3\n- 3, 3,\n,3 0 0\n,3 0 0",
        "width 2\nheight 1\nrows\n1\ncolumns\n1\n0",
        "3x3::k:",
        "é│…\t,",
    ];
    let texts: Vec<String> = forms(FIRST).into_iter().chain(others.map(String::from)).collect();
    let scrap = (
        prop::sample::select(texts),
        0..300_usize,
        0..400_usize,
        prop::collection::vec(any::<u8>(), 0..3),
        any::<bool>(),
    );
    let cut = |(text, from, length, noise, ends): (String, usize, usize, Vec<u8>, bool)| {
        text.bytes()
            .skip(from.saturating_sub(150))
            .take(length)
            .chain(noise)
            .chain(ends.then_some(b'\n'))
            .collect::<Vec<_>>()
    };
    prop::collection::vec(scrap.prop_map(cut), 0..6).prop_map(|scraps| scraps.concat())
}

#[test]
fn a_first_row_that_reads_as_a_header_is_refused_and_not_guessed_at() {
    let puzzle = format!("99.......{}", &FULL[9..]);
    assert_eq!(read(&rows(&puzzle, ",", "").join("\n")), ["line 9"]);
    let no_header = format!("99.1.....{}", &FULL[9..]);
    assert_eq!(read(&rows(&no_header, ",", "").join("\n")), [no_header]);
}

#[test]
fn a_later_row_is_no_header_though_each_ends_in_a_separator() {
    let puzzle = format!("{}99.......{}", &FULL[..36], &FULL[45..]);
    assert_eq!(read(&(rows(&puzzle, ";", "").join(";\n") + ";")), [puzzle]);
}

#[test]
fn a_grid_of_nothing_but_dashes_is_blank() {
    let text = format!("1 - - -\n- 3 - -\n- - - -\n- - - 2\n{}", "- - - -\n".repeat(4));
    assert_eq!(read(&text), ["1....3.........2", "................"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_board_survives_every_form(mask in "[1.]{20,81}", shift in 0..81_usize, form in any::<prop::sample::Index>()) {
        let mask = format!("{mask:.<81}");
        let mask = mask[shift..].chars().chain(mask[..shift].chars());
        let puzzle: String = mask.zip(FULL.chars()).map(|(mask, digit)| if mask == '.' { mask } else { digit }).collect();
        let text = form.get(&forms(&puzzle)).clone();
        prop_assert_eq!(read(&text), [puzzle], "{}", text);
    }

    #[test]
    fn no_bytes_cause_a_panic(bytes in prop_oneof![1 => any::<Vec<u8>>(), 9 => scraps()], kind in prop::option::of(prop::sample::select(Vec::from_iter(Kinds::builtin().iter())))) {
        let lines = 1 + bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count() as u64;
        for record in kind.into_iter().fold(Reader::new(&bytes[..]), Reader::kind) {
            let line = record.puzzle().map_or_else(|error| error.line(), |_| record.line());
            prop_assert!((1..=lines + 1).contains(&line));
        }
    }
}
