//! No text vanishes, and no prose is judged.

use dwindle::Rng;
use dwindle::formats::{Reader, Record};

use super::other_kinds::OTHERS;
use super::{FIRST, FULL, SECOND, cause, forms, read, rows};

/// A sample of every form.
pub(super) fn samples() -> Vec<String> {
    let manual =
        concat!(include_str!("../../../docs/puzzles.md"), include_str!("samples.md")).split("```text ").skip(1);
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

fn records(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes()).collect()
}

/// All the text that a reader lists as unread.
fn unread(text: &str) -> Vec<String> {
    let mut reader = Reader::new(text.as_bytes());
    let listed = Vec::from_iter(reader.by_ref().flat_map(|record| record.unread().to_vec()));
    listed.iter().chain(reader.unread()).map(|text| text.text().into()).collect()
}

#[test]
fn any_line_put_into_any_sample_changes_it_or_is_refused_or_is_listed() {
    let symbols = Vec::from_iter("abcdefghqrxzABCRXZ0123456789üж数.,;:-+=<()[]\"'/     ".chars());
    let mut rng = Rng::new(1);
    for sample in samples() {
        let puzzles = |text: &str| Vec::from_iter(records(text).iter().map(Record::puzzle));
        let (old, lines) = (puzzles(&sample), Vec::from_iter(sample.lines()));
        assert!(matches!(old[..], [Ok(_)]), "{sample}\n{old:?}");
        // A comment is the one way to have text passed over.
        for place in
            (0..=lines.len()).filter(|&place| !lines[..place].last().is_some_and(|above| above.contains("<!--")))
        {
            let most = [3, 12, 30][rng.below(3) as usize];
            let mut noise =
                || String::from_iter((0..rng.below(most)).map(|_| symbols[rng.below(symbols.len() as u64) as usize]));
            let mark = ["7", "q", "Zq7", "8 8 8 8"][place % 4];
            let line = format!("{}{mark}{}", noise(), noise()).replace("//", "/");
            let text = [&lines[..place], &[&line], &lines[place..]].concat().join("\n");
            assert!(puzzles(&text) != old || unread(&text).iter().any(|text| text.contains(mark)), "{line}\n\n{text}");
        }
    }
}

#[test]
fn a_title_or_a_footer_changes_nothing_and_is_listed() {
    let titles = [
        "Printed on A4, folded to A5",
        "Sandwich Gazette 12 March 24",
        "Page 12, row 2: hard",
        "Rules: Fill the grid so that every row, column and 3x3 square has the digits 1-9.",
        "Fill in 1, 2, 3, 4, 5, 6, 7, 8 and 9",
        "Gleiche Ziffern stehen nie im Rösselsprung zueinander.",
        "Miracle Sudoku",
        "Sudoku X-Wing practice",
        "Puzzle, Solution",
        "Hint: start in r4c5",
        "数独 12",
        "No 2",
        "#12",
        "2024",
        "31.01.2024",
        "10:30pm",
    ];
    let grids = [rows(FIRST, ",", "0").join("\n"), rows(FIRST, "", ".").join("\n")];
    for sample in [FIRST, &grids[0], &grids[1], OTHERS[0].1, OTHERS[1].1, OTHERS[3].1] {
        for title in titles {
            for text in [format!("{title}\n{sample}"), format!("{sample}\n{title}"), format!("{title}\n\n{sample}")] {
                assert_eq!((read(&text), unread(&text)), (read(sample), vec![title.to_owned()]), "{text}");
            }
        }
    }
}

#[test]
fn a_key_a_column_an_attribute_or_the_rest_of_a_line_is_listed() {
    for text in [
        format!("{{\"puzzle\": \"{FIRST}\", \"extra\": \"springer\", \"solution\": \"{FULL}\"}}"),
        format!("{{\"extra\": \"springer\", \"all\": [{{\"grid\": \"{FIRST}\"}}]}}"),
        format!("{{\"puzzle\": \"{FIRST}\", \"options\": {{\"springer\": true}}}}"),
        format!("{{\"springer\": \"{FIRST}\"}}"),
        format!("springer = [[{}]]", rows(FIRST, ",", "0").join("],[")),
        format!("puzzle,springer\n{FIRST},yes"),
        format!("extra;id;puzzle\nspringer;1;{FIRST}"),
        format!("| puzzle | extra |\n|---|---|\n| {FIRST} | springer |"),
        format!("<opensudoku><game data=\"{FIRST}\" extra=\"springer\"/></opensudoku>"),
        format!("<opensudoku>\n<extra>springer</extra>\n<game data=\"{FIRST}\"/>\n</opensudoku>"),
        format!("https://example.org/springer.aspx?bd={FIRST}"),
        format!("{FIRST} springer"),
        format!("9x9 springer\n{}", rows(FIRST, " ", ".").join("\n")),
        format!("[Puzzle]\n{}\n[Rules]\nspringer", rows(FIRST, "", ".").join("\n")),
    ] {
        assert_eq!(read(&text), [FIRST], "{text}");
        assert!(records(&text)[0].unread().iter().any(|text| text.text().contains("springer")), "{text}");
    }
    let cells = format!("[{}]", ["[{}, {}, {}, {}]"; 4].join(","));
    let drawn =
        format!("{{\"size\": 4, \"grid\": {cells}, \"ruleset\": \"No two touch\", \"text\": [{{\"value\": \"!\"}}]}}");
    assert_eq!(unread(&drawn), ["ruleset: No two touch", "text: [{\"value\":\"!\"}]"]);
}

#[test]
fn unread_cells_or_lists_of_numbers_spoil_their_record() {
    let regions = ["aaabbbccc", "dddeeefff", "ggghhhiii"].map(|row| row.repeat(3)).concat();
    let numbered = ["111222333", "444555666", "777888999"].map(|row| row.repeat(3)).concat();
    let grid = "1 . . .\n. . 2 .\n. 3 . .\n. . . 4";
    for text in [
        format!("{{\"puzzle\": \"{FIRST}\", \"sums\": [10]}}"),
        format!("{{\"puzzle\": \"{FIRST}\", \"shapes\": \"{regions}\"}}"),
        "{\"grid\": \"1.....2..3.....4\", \"layout\": [[0,0,0,1], [2,0,1,1], [2,2,3,1], [2,3,3,3]]}".into(),
        format!("puzzle,shapes\n{FIRST},{numbered}"),
        format!("<opensudoku><game data=\"{FIRST}\" shapes=\"{numbered}\"/></opensudoku>"),
        format!("{FIRST} {SECOND}"),
        format!("{FIRST} {regions}"),
        format!("{FIRST} {}", "j<<<<<<<<".repeat(9)),
        format!("{grid}\nlt 0 0 0 1\ngt 2 2 3 2"),
        format!("{grid}\nSigns:\nlt 0 0 0 1"),
        format!("{grid}\nSigns:\nA1 B1\nC3 C2\nD2 D1"),
        format!("{grid}\nsnake: r1c1 r1c2"),
        format!("4 4 toroidal\n{grid}"),
    ] {
        assert!(matches!(&read(&text)[..], [only] if only.starts_with("line")), "{text}\n{:?}", read(&text));
    }
}

#[test]
fn a_kinds_name_counts_wherever_it_heads_the_grid() {
    let grid = "- - - - -\n- - 4 - 3\n2 - - - -\n- - - - -\n- - 4 - -";
    let clean = records(&format!("5 5 nurikabe\n{grid}"))[0].puzzle();
    for head in [
        "Nurikabe",
        "NURIKABE 5 5",
        "5x5 nurikabe",
        "nurikabe 5 x 5",
        "Nurikabe\n\n5 5",
        "5 5\nnurikabe",
        "Nurikabe 12\nby Ann",
    ] {
        for grid in [grid, &grid.replace(' ', ""), &grid.replace('-', "").replace(' ', ";"), &grid.replace(' ', " | ")]
        {
            let found = records(&format!("{head}\n{grid}\n\n{head}\n{grid}"));
            assert!(
                found.len() == 2 && found.iter().all(|record| record.puzzle() == clean && !record.is_kind_assumed()),
                "{head}\n{grid}\n{found:?}"
            );
        }
    }
    assert_eq!(read(&format!("nurikabe 5x5: {}", grid.replace('\n', " / "))), ["nurikabe"]);
    assert!(records(&format!("5 5\n{grid}"))[0].is_kind_assumed() && records(grid)[0].is_kind_assumed());
    for head in ["5 5 star battle 1", "Star Battle 1", "star-battle\n5 5 1"] {
        assert_eq!(read(&format!("{head}\nbdeea\nbddaa\ndddaa\ndaaaa\ndcaaa")), ["star-battle"], "{head}");
    }
    assert_eq!(read("Heyawake\n1 - -\n- - -\n\nred red blue\nred blue blue"), ["heyawake"]);
    assert_eq!(read("Futoshiki\n- > -\n- -\n- -"), ["futoshiki"]);
}

#[test]
fn a_format_that_is_known_and_not_read_is_refused_by_name() {
    for (text, name) in [
        ("pzprv3\nnurikabe\n2\n2\n. 1\n. .", "pzprv3"),
        ("https://puzz.link/p?pzprv3/nurikabe/2/2", "pzprv3"),
        ("https://example.org/penpa-edit/#m=solve&p=AAAA", "Penpa+"),
        ("https://sudokupad.app/sclN4IgxgpgNlDOIC4DaoAu", "scl"),
        ("{\"cells\": [[{\"value\": 1}]], \"regions\": []}", "scl"),
        ("{\"variables\": {}, \"constraints\": [], \"solve\": {}}", "FlatZinc"),
        (&format!("{FIRST}\n{{\"puzzle\":\n\"{SECOND}\"}}"), "file of its own"),
    ] {
        assert!(cause(text).contains(name), "{text}");
    }
}
