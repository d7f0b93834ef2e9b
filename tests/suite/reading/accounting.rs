//! Nothing that could be a clue or a rule is dropped, however a file was saved.

use dwindle::Rng;
use dwindle::formats::{AnyPuzzle, Reader};

use super::other_kinds::OTHERS;
use super::{FIRST, FULL, SECOND, forms, read, rows};

/// The puzzles of a file, or `None` if any record is refused.
fn puzzles(bytes: &[u8]) -> Option<Vec<AnyPuzzle>> {
    Reader::new(bytes).map(|record| record.puzzle().ok()).collect()
}

/// Whether some record still gives what the file gave before it was changed.
fn gives(text: &str, old: &AnyPuzzle) -> bool {
    Reader::new(text.as_bytes()).any(|record| record.puzzle().as_ref() == Ok(old))
}

/// A sample of every form.
pub(super) fn samples() -> Vec<String> {
    let manual = include_str!("../../../docs/puzzles.md").split("```text ").skip(1);
    let manual = manual.map(|block| block.split_once('\n').unwrap().1.split_once("\n```").unwrap().0.to_owned());
    let export: String =
        FIRST.chars().map(|cell| if cell == '.' { "7|-|1|".into() } else { format!("{cell}|-|0|") }).collect();
    let more = [
        format!(":0000:x:{}:::", FIRST.replace('4', "+4")),
        format!("<opensudoku><game state=\"1\" data=\"version: 1&#10;{export}\"/></opensudoku>"),
        format!("solution,level,puzzle\n{FULL},easy,{FIRST}"),
        format!("id,puzzle,comment\n1,\"{}\",\"two\nlines\"", rows(FIRST, "", ".").join("\n")),
    ];
    forms(FIRST).into_iter().chain(OTHERS.map(|(_, text)| text.into())).chain(manual).chain(more).collect()
}

#[test]
fn a_line_that_would_be_a_rule_never_leaves_the_old_puzzle() {
    let mut rng = Rng::new(1);
    for sample in samples() {
        let [old] = &puzzles(sample.as_bytes()).expect(&sample)[..] else { panic!("{sample}") };
        let [a, b, sum] = [0; 3].map(|_| 1 + rng.below(3));
        let cells = format!("r{a}c{b} r{a}c{}", b + 1);
        let mut rules = vec![
            format!("thermometer: {cells}"),
            format!("Lockout line {}", cells.to_uppercase()),
            format!("{} = {sum}", cells.replace(' ', " + ")),
            format!("cage {sum}: ({a},{b}) ({a},4)"),
            format!("A{a} < B{b}"),
            format!("Even: A{a}"),
            format!("sandwich {sum}: left {a}"),
            format!("Row {a} adds up to {sum}"),
            format!("cages = [[{a}, {b}]]"),
        ];
        if matches!(old, AnyPuzzle::Sudoku(_)) {
            let names =
                ["anti-knight", "Diagonal Sudoku", "Windoku", "Variant: XV", "Type: killer", "Rules:\nNo two touch."];
            rules.extend(names.into_iter().chain(["Digits may not repeat on the diagonals."]).map(String::from));
        }
        for rule in rules {
            for between in ["\n", "\n\n"] {
                for text in [[sample.as_str(), &rule].join(between), [rule.as_str(), &sample].join(between)] {
                    assert!(!gives(&text, old), "{text}");
                }
            }
        }
    }
}

#[test]
fn a_key_a_column_or_an_attribute_that_would_be_a_rule_is_refused() {
    let regions = ["aaabbbccc", "dddeeefff", "ggghhhiii"].map(|row| row.repeat(3)).concat();
    let entries = [
        ("diagonal", "true"),
        ("antiKnight", "1"),
        ("toroidal", "true"),
        ("boxes", "false"),
        ("type", "\"killer\""),
        ("variant", "\"odd-even\""),
        ("rules", "\"touching cells differ\""),
        ("extra", "\"r1c1 r1c2\""),
        ("shapes", &format!("\"{regions}\"")),
        ("zones", "[1]"),
        ("sums", "[10]"),
    ];
    for (key, value) in entries {
        let bare = value.trim_matches('"');
        let mut texts = vec![
            format!("{{\"puzzle\": \"{FIRST}\", \"{key}\": {value}}}"),
            format!("{{\"{key}\": {value}, \"all\": [{{\"grid\": \"{FIRST}\"}}]}}"),
            format!("{{\"board\": \"{FIRST}\", \"options\": {{\"{key}\": {value}}}}}"),
            format!("puzzle,{key}\n{FIRST},{value}"),
            format!("{key};id;puzzle\n{value};1;{FIRST}"),
            format!("| puzzle | {key} |\n|---|---|\n| {FIRST} | {bare} |"),
        ];
        if key != "sums" {
            texts.push(format!("<opensudoku><game data=\"{FIRST}\" {key}=\"{bare}\"/></opensudoku>"));
            texts.push(format!("<opensudoku>\n<{key}>{bare}</{key}>\n<game data=\"{FIRST}\"/>\n</opensudoku>"));
        }
        for text in texts {
            assert!(matches!(&read(&text)[..], [only] if only.starts_with("line")), "{text}");
        }
    }
    for remark in ["diagonal", "hard anti-knight", "thermometer r1c1 r1c2", &regions, &"j<<<<<<<<".repeat(9)] {
        assert_eq!(read(&format!("{FIRST} {remark}")), ["line 1"], "{remark}");
    }
}

#[test]
fn what_is_plainly_harmless_changes_nothing() {
    for text in [
        format!("Killer\nThe Times, 3 May (a1)\nSymmetry: diagonal\nVariant: classic\n{FIRST}\nEnjoy!"),
        format!("Fill each row, column and region with 1 to 9.\n# thermometer: r1c1 r1c2\n{FIRST} hard;H1;x"),
        format!("9x9 Sudoku\n{}", rows(FIRST, " ", ".").join("\n")),
        format!("9 9 easy\n{}", rows(FIRST, " ", ".").join("\n")),
        format!("9x9\n{FIRST}"),
        format!("4x4\n{}", rows(FIRST, "", "0").join("\n")),
        format!("\t9x9\n{FIRST}"),
        format!("9x9\n9 9\n{}", rows(FIRST, " ", ".").join("\n")),
        format!("Region: Europe\nPuzzle,Givens,Box/Line Intersections,isValid,\n{FIRST},17,2,true,"),
        format!("{{\"title\": \"“Arrow” r1c1\", \"puzzle\": \"{FIRST}\", \"cages\": [], \"rules\": \"Normal sudoku rules apply.\",
                   \"mood\": \"calm\", \"meta\": {{\"wins\": 3}}, \"kind\": [\"http://ipuz.org/sudoku#1\"], \"boxes\": true}}"),
        format!("id,diagonal,puzzle,clues,mood\n1,no,{FIRST},17,calm"),
    ] {
        assert_eq!(read(&text), [FIRST], "{text}");
    }
}

#[test]
fn a_title_that_names_no_rule_may_stand_anywhere() {
    let titles = [
        "Arrowhead Times, 3 May 24",
        "The Daily Arrow, No. 12",
        "Mr Knight, 12 May",
        "Puzzle A1, Book B2",
        "Series S1 E2, second part",
        "Larger digits for easy reading",
        "Weekly column 7 by Ann",
        "Hint: start in row 4",
        "Hyperion: chapter 3",
        "Timezone: CET",
        "Region: UK",
        "Killer level",
        "Box 1",
        "Sudoku 9 x 9",
        "Sudoku X-Wing practice",
        "Even beginners can fill these cells",
        "Puzzle, Solution\nBook 2, page 14",
        "Rules: Fill each row, column and 3x3 box with the digits 1 to 9.",
        "No number may appear twice, and the numbers need not add up to anything.",
    ];
    for sample in [FIRST, &rows(FIRST, ",", "0").join("\n"), OTHERS[0].1, &format!("{}\n", OTHERS[1].1), OTHERS[4].1] {
        let clean = puzzles(sample.as_bytes());
        for title in titles {
            for text in [format!("{title}\n{sample}"), format!("{sample}\n{title}")] {
                assert_eq!(puzzles(text.as_bytes()), clean, "{text}");
            }
        }
    }
}

#[test]
fn a_rule_in_words_or_in_a_private_layout_is_refused() {
    for rule in [
        "Grey cells hold even digits.",
        "Neighbouring cells must differ by at least 2.",
        "No two touching cells contain the same digit.",
        "The circled digits sum to 10",
        "Both diagonals too.",
        "Note: the diagonals must also contain 1 to 9",
        "Anti-knight sudoku by Ann",
        "Sudoku X (hard)",
        "Thermo Sudoku",
        "Row 4 is increasing",
        "top: 1 2 2 3",
        "odd 11 23",
        "Boxes: none",
        "Ruleset: toroidal",
    ] {
        assert_eq!(read(&format!("{rule}\n{FIRST}")), ["line 1"], "{rule}");
    }
    for text in [
        format!("{FIRST} A1<A2"),
        format!("{{\"puzzle\": \"{FIRST}\", \"description\": \"Digits may not repeat on a diagonal.\"}}"),
        format!("{{\"puzzle\": \"{FIRST}\", \"less\": [\"A1\", \"A2\"]}}"),
        format!("{{\"puzzle\": \"{FIRST}\", \"even\": \"{:0<81}\"}}", "01"),
        format!("{{\"grid\": \"{FIRST}\", \"game\": \"futoshiki\"}}"),
        format!("{{\"diagonal\": {{\"grid\": \"{FIRST}\"}}}}"),
        "{\"grid\": \"1.....2..3.....4\", \"layout\": [[0,0,0,1], [2,0,1,1], [2,2,3,1], [2,3,3,3]]}".into(),
    ] {
        assert_eq!(read(&text), ["line 1"], "{text}");
    }
    assert_eq!(read(&format!("id,diagonal\n1,{FIRST}")), ["line 2"]);
}

#[test]
fn what_is_true_of_a_puzzle_may_be_said_of_it() {
    let (killer, six) = ("j<<<<<<<<".repeat(9), format!("{:.<36}", "1"));
    assert_eq!(read(&format!("The digits in a cage must add up to its total.\n{killer}")), ["killer"]);
    assert_eq!(read(&format!("id,killer\n1,{killer}")), ["killer"]);
    let with_boxes =
        |height, width| read(&format!("{{\"puzzle\": \"{six}\", \"box_rows\": {height}, \"boxWidth\": {width}}}"));
    assert_eq!(with_boxes(2, 3), [six.as_str()]);
    assert_eq!([with_boxes(3, 2), with_boxes(3, 3)], [["line 1"]; 2]);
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
    assert_eq!(read(&format!("puzzle,note\n{FIRST},\"cut\n{SECOND},fine")), ["line 2", SECOND]);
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
