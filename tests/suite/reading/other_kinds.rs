//! Files that hold more than plain sudokus.

use dwindle::Rng;
use dwindle::formats::{AnyPuzzle, Kind, Reader};
use dwindle::sudoku::Rule;

use super::{FIRST, SECOND, Waiting, cause, read, rows, summary};

/// A puzzle of each form that is not a plain sudoku, with its kind.
pub(super) const OTHERS: [(&str, &str); 8] = [
    ("kenken", "3:_aba_3a,s1m3a7m3  # small"),
    ("kakuro", "3 3\n- 3, 4,\n,3 0 0\n,4 0 0"),
    ("star-battle", "4 4 1\n1 1 1 1\n2 2 2 2\n3 3 3 3\n4 4 4 4"),
    ("kenken", "3 3\n6+ . .\n6* . .\n6+ . .\n\n1 1 1\n2 2 2\n3 3 3"),
    ("nonogram", "title \"Dot\"\nwidth 2\nheight 2\n\nrows\n1\n\n\ncolumns\n1\n0"),
    ("futoshiki", "3:2,0,0,0,0,0,0U,0,0L,"),
    ("kenken", "Game ID: 3:f_6,a6a6a6 easy"),
    ("kakuro", "3,3,\n-,\"3,\",\"4,\"\n\",3\",0,0\n\",4\",0,0"),
];

#[test]
fn kinds_can_be_mixed_in_one_file_and_each_is_ready_at_once() {
    for (first_kind, first) in plain_ones() {
        assert_eq!(Reader::new(Waiting(format!("{first}\n\n").as_bytes())).next().map(summary).unwrap(), first_kind);
        for (second_kind, second) in plain_ones() {
            let text = format!("# Two puzzles\n{first}\n\nThe second\n{second}\n\n{FIRST}");
            assert_eq!(read(&text), [first_kind, second_kind, FIRST], "{text}");
        }
    }
}

#[test]
fn a_plain_grid_that_is_cut_short_spoils_only_itself() {
    for (kind, grid) in &OTHERS[1..4] {
        let short = grid.rsplit_once('\n').unwrap().0;
        let found = read(&format!("{short}\n\n{grid}\n{grid}"));
        assert!(found[0].starts_with("line") && found[1..] == [*kind; 2], "{found:?}");
    }
}

#[test]
fn a_grid_without_its_size_loses_no_row() {
    let puzzles = |text: &str| Vec::from_iter(Reader::new(text.as_bytes()).map(|record| record.puzzle().ok()));
    let (mut rng, mut read_alike) = (Rng::new(1), 0);
    for (kind, cells) in [
        ("akari", &["-", "x", "1", "2"][..]),
        ("slitherlink", &["-", "0", "2", "3"]),
        ("yajilin", &["-", "0n", "1w", "1s"]),
        ("fillomino", &["-", "1", "2", "12"]),
        ("masyu", &["-", "w", "b"]),
    ] {
        for _ in 0..200 {
            let [height, width] = [(); 2].map(|()| 2 + rng.below(4));
            let mut row = |_| Vec::from_iter((0..width).filter_map(|_| rng.pick(cells))).join(" ");
            let rows = Vec::from_iter((0..height).map(&mut row)).join("\n");
            let sized = puzzles(&format!("{kind} {height} {width}\n{rows}"));
            let found = puzzles(&format!("{kind}\n{rows}"));
            let starts_with_a_size = rows.starts_with(&format!("{} {width}\n", height - 1))
                || rows.starts_with(&format!("{} x {width}\n", height - 1));
            assert!(found == sized || found.iter().all(Option::is_none) || starts_with_a_size, "{kind}\n{rows}");
            read_alike += usize::from(found == sized && found[0].is_some());
        }
    }
    assert!(read_alike > 800, "{read_alike}");
    assert_eq!(puzzles("kakuro\n-  4, 6,\n,3 0  0\n,7 0  0"), puzzles("3 3\n-  4, 6,\n,3 0  0\n,7 0  0"));
    for faulty in ["- -", "- oops - 2"] {
        assert_eq!(read(&format!("akari\n- 2 - 1\n- - - -\n{faulty}")), ["line 4"]);
    }
    assert_eq!(read("akari\n- 2 - 1\n- - - -\nSet by Ann Smith\n2024"), ["akari"]);
}

#[test]
fn variant_beside_a_size_names_a_sudoku() {
    for header in ["4 4 variant", "variant 4 4"] {
        assert_eq!(read(&format!("{header}\n. . . .\n. . . .\n. . . .\n. . . 1\ncage 5: r2c4 r3c4")), ["killer"]);
    }
}

#[test]
fn a_tiny_game_id_is_read_from_json() {
    assert_eq!(read(r#"{"kind":"binairo","puzzle":"2x2u:Da","at":"10:30"}"#), ["binairo"]);
}

#[test]
fn a_nonogram_has_its_title_wherever_that_stands() {
    let clues = "rows\n1\ncolumns\n1";
    for keys in [
        "title \"Dot\"\nby \"Someone\"\nwidth 1\nheight 1",
        "title Dot\nby Someone\nwidth 1\nheight 1",
        "by Someone\nwidth 1\nheight 1\ntitle \"Dot\"\ncopyright \"2024\"",
    ] {
        let record = Reader::new(format!("{keys}\n{clues}").as_bytes()).next().unwrap();
        assert_eq!((record.title(), record.puzzle().unwrap().kind().name()), (Some("Dot"), "nonogram"), "{keys}");
    }
}

#[test]
fn a_killers_diagonal_pointers_are_not_quotes_or_separators() {
    let cells = format!(".0,000000 0P0000000 '0`000000 {} 000000030 00000000`", "0".repeat(36)).replace(' ', "");
    let cage = |cells: &[(usize, usize)], sum| Rule::Cage {
        cells: cells.iter().map(|&cell| cell.into()).collect(),
        sum: Some(sum),
    };
    let cages = [cage(&[(0, 0), (0, 2), (1, 1), (2, 0), (2, 2)], 25), cage(&[(7, 7), (8, 8)], 3)];
    for quote in ["", "\"", "'", "`"] {
        let text = format!("{quote}{cells}{quote}  # it's small");
        let puzzle = Reader::new(text.as_bytes()).next().unwrap().puzzle();
        assert!(matches!(puzzle, Ok(AnyPuzzle::Variant(killer)) if killer.added_rules() == cages), "{text}");
    }
}

#[test]
fn other_kinds_survive_a_spreadsheet() {
    for (kind, text) in [
        ("nonogram", "width,2\nheight,2\n,\nrows,\n1,\n,\ncolumns,\n1,\n0,"),
        ("nonogram", "\"width\",\"1\"\n\"height\",\"1\"\n\"rows\",\"\"\n\"1\",\"\"\n\"columns\",\"\"\n\"1\",\"\""),
        ("jigsaw", "4\t4\t\t\n1\t\t\t\n\t\t\t\n\t\t\t\n\t\t\t2\na\ta\ta\tb\nc\ta\tb\tb\nc\tc\td\tb\nc\td\td\td"),
        ("kenken", "3,3,\n6+,,\n6*,,\n6+,,\n,,\na,a,a\nb,b,b\nc,c,c\n,,"),
        ("killer", &format!("1,\"{}\",easy", "j<<<<<<<<".repeat(9))),
        ("binairo", "id,game\n1,6x6u:AbcAAidMc"),
    ] {
        assert_eq!(read(text), [kind], "{text}");
    }
}

#[test]
fn what_follows_a_whole_puzzle_is_neither_lost_nor_spoils_it() {
    for (kind, text) in plain_ones() {
        assert_eq!(read(&format!("{text}\n{FIRST}")), [kind, FIRST], "{text}");
        for closing in ["~~~", "[/code]", "-----", "-- \nBob", "No 2"] {
            assert_eq!(read(&format!("{text}\n{closing}\n\n{FIRST}")), [kind, FIRST], "{text}\n{closing}");
        }
    }
    for picture in ["X-\n--", "1,0\n0,0", "@.\n.."] {
        assert_eq!(read(&format!("{}\ngoal\n{picture}", OTHERS[4].1)), ["nonogram"], "{picture}");
    }
    assert_eq!(read(&format!("{0}\ngoal 1000\n{0}", OTHERS[4].1)), ["nonogram"; 2]);
    assert!(read(&format!("{}\n{SECOND}", OTHERS[4].1))[0].starts_with("line"));
}

#[test]
fn a_record_that_never_ends_does_not_swallow_a_list() {
    for damaged in ["500 500\n1 2 3 4\n", "9 9 nurikabe\n1 2"] {
        assert_eq!(read(&format!("{damaged}\n{FIRST}\n{FIRST}"))[1..], [FIRST; 2], "{damaged}");
    }
}

#[test]
fn a_quoted_puzzle_of_any_kind_is_read() {
    let grid = rows(FIRST, " ", ".").join("\n");
    for (kind, text) in OTHERS.into_iter().chain([(FIRST, grid.as_str())]) {
        let quoted = |mark: &str| text.lines().map(|line| format!("{mark}{line}\n")).collect::<String>();
        for wrapped in
            [quoted("> "), quoted(">> "), quoted("> > "), format!("<pre>{text}</PRE>"), format!("[code]{text}[/code]")]
        {
            assert_eq!(read(&wrapped), [kind], "{wrapped}");
        }
    }
    assert_eq!(read("[this](https://example.org/keen.html#3:_aba_3a,s1m3a7m3)"), ["kenken"]);
}

const GIVENS: &str = "1 - 4 -\n- - 2 -\n- - - -\n- - - 2";
const REGIONS: &str = "a a a b\nc a b b\nc c d b\nc d d d";

#[test]
fn a_jigsaw_is_never_solved_as_a_plain_sudoku() {
    let numbered = REGIONS.replace('a', "1").replace('b', "2").replace('c', "3").replace('d', "4");
    let jigsaw = Reader::new(format!("4 4\n{GIVENS}\n{REGIONS}").as_bytes()).next().unwrap().puzzle().unwrap();
    for regions in [REGIONS, &numbered] {
        assert_eq!(read(&format!("4 4 jigsaw\n{GIVENS}\n{regions}")), ["jigsaw"]);
    }
    for title in ["4x4", "4", "Jigsaw"] {
        assert_eq!(read(&format!("{title}\n{GIVENS}\n{REGIONS}")), ["jigsaw"], "{title}");
        assert_eq!(read(&format!("{title}\n{GIVENS}\n{}", REGIONS.replace(' ', ""))), ["jigsaw"], "{title}");
    }
    for regions in [REGIONS, &numbered] {
        // After a gap the givens have been answered, but the regions are not passed over.
        for regions in [regions, &regions.replace(' ', "")] {
            assert_eq!(read(&format!("{GIVENS}\n\n{regions}"))[1..], ["line 6"], "{regions}");
        }
    }
    let padded: String = format!("4 4 - -\n{GIVENS}\n{REGIONS}")
        .lines()
        .map(|row| row.replace('-', "").replace(' ', ",") + ",,\n")
        .collect();
    assert_eq!(read(&padded), ["jigsaw"]);
    assert_eq!(read(&jigsaw.as_puzzle().picture(None).to_string()).len(), 1);
    assert!(cause(&jigsaw.as_puzzle().picture(None).to_string()).to_string().contains("no boxes"));

    let regions = ["111222333", "444555666", "777888999"].map(|row| row.repeat(3)).concat();
    for text in [
        format!("puzzle,regions\n{FIRST},{regions}"),
        format!("{{\"puzzle\": \"{FIRST}\", \"areas\": \"{regions}\"}}"),
        format!("{{\"kind\": \"jigsaw\", \"puzzle\": \"{FIRST}\"}}"),
    ] {
        assert!(read(&text).len() == 1 && read(&text)[0].starts_with("line"), "{text}");
    }
}

#[test]
fn a_grid_with_no_header_is_not_taken_for_titles() {
    assert_eq!(read(&format!("Small\n- 4, 6,\n,3 0 0\n,7 0 0\n\n{FIRST}")), ["line 2", FIRST]);
    assert_eq!(read(&format!("n = 9\nm = 3\nk = 2\nBook\nPuzzle\nMiller\nHarris\nby A N O\n{FIRST}")), [FIRST]);
}

#[test]
fn a_star_battle_with_no_number_of_stars_is_not_an_impossible_sudoku() {
    for regions in [REGIONS, "1 1 1 1\n3 1 2 2\n3 3 4 2\n3 4 4 4"] {
        assert!(cause(&format!("4 4\n{regions}")).contains("--puzzle"), "{regions}");
    }
}

#[test]
fn a_header_may_have_an_x_and_name_its_kind() {
    let killer = "3 - 9 -\n9 4 - -\n- 5 6 -\n- - 4 -\na a b b\nc d d b\nc e f f\nc e g g";
    for header in ["4x4", "4×4 killer", "4 4 Killer Sudoku"] {
        assert_eq!(read(&format!("{header}\n{killer}")), ["killer"], "{header}");
    }
    assert_eq!(read(&format!("4 4\n{killer}").replace(' ', ", ")), ["killer"]);
    assert_eq!(read(&format!("9x9\n{0}\n\n{0}", rows(FIRST, " ", ".").join("\n"))), [FIRST; 2]);
    for header in ["4 4 toroidal", "5 5 sudoku", "4 4 kakuro"] {
        assert!(read(&format!("{header}\n{GIVENS}"))[0].starts_with("line"), "{header}");
    }
}

#[test]
fn a_skyscrapers_under_a_bare_size_is_not_two_sudokus() {
    let (views, givens) = ("- - - -\n- 3 - -\n1 - - -\n2 2 - -", "- - - -\n- 1 - -\n- - - -\n- - - -");
    for between in ["\n", "\n\n"] {
        let text = format!("4x4\n{views}{between}{givens}\n\n{FIRST}");
        assert_eq!(read(&text), ["line 1", FIRST]);
        assert!(cause(&text).contains("skyscrapers or"));
        let larger = format!("5x5\n{}{between}{}", ["2 - 1 - 3"; 4].join("\n"), "1 - - - -\n".repeat(5));
        assert_eq!(read(&larger), ["skyscrapers"]);
    }
    assert_eq!(read(&format!("Skyscrapers\n{views}\n{givens}")), ["skyscrapers"]);
    assert_eq!(read(&format!("Skyscrapers\n{}", rows(FIRST, " ", ".").join("\n"))), [FIRST]);
}

#[test]
fn a_size_over_boxes_of_cells_with_commas_is_a_title() {
    let boxed = rows(FIRST, ",", "0").into_iter().map(|row| [&row[..6], &row[6..12], &row[12..]].join(" "));
    assert_eq!(read(&format!("9x9\n{}", Vec::from_iter(boxed).join("\n"))), [FIRST]);
}

#[test]
fn another_kinds_numbers_are_not_an_impossible_sudoku() {
    let views = "4 4\n1 2 2 3\n3 2 2 1\n1 2 2 3\n3 2 2 1";
    for text in [views, "2 2 1 2\n0 2 2 2\n2 2 2 0\n2 1 2 2", &format!("1112\n3122\n3342\n3444\n{GIVENS}")] {
        assert!(read(text).iter().all(|found| found.starts_with("line")) && !read(text).is_empty(), "{text}");
    }
    assert_eq!(read(&format!("{REGIONS}\n\n{GIVENS}")), ["line 1", "1.4...2........2"]);
    assert!(Reader::new(views.as_bytes()).kind(Kind::Sudoku).all(|record| record.puzzle().is_ok()));
}

#[test]
fn a_link_may_be_in_brackets() {
    let link = "https://example.org/keen.html#3:_aba_3a,s1m3a7m3";
    for form in [
        "Try [this one](@).",
        "<@>",
        "(see also) (@)",
        "[url]@[/url]",
        "[url=@]it[/url]",
        "<a href=\"@\">it</a>",
        "[1](@)",
    ] {
        assert_eq!(read(&form.replace('@', link)), ["kenken"], "{form}");
    }
}

#[test]
fn hodokus_deleted_candidates_are_part_of_the_puzzle() {
    let line = format!(":0100:1:+3{}:112 212:913::", &FIRST[1..]);
    let Ok(AnyPuzzle::Sudoku(board)) = Reader::new(line.as_bytes()).next().unwrap().puzzle() else { panic!() };
    assert_eq!(board.to_line(), format!("3{}", &FIRST[1..]));
    assert!(board.candidates((0, 1).into()).eq(3..=9) && board.candidates((0, 2).into()).eq(1..=9));
    assert_eq!(read(&line.replace("212", "2120")), ["line 1"]);
}

#[test]
fn a_nonogram_in_xml_or_with_remarks_is_the_same_puzzle() {
    let puzzle = |text: &str| Reader::new(text.as_bytes()).next().unwrap().puzzle();
    let clean = puzzle("width 3\nheight 2\nrows\n1,1\n0\ncolumns\n1\n0\n1");
    let xml = "<puzzleset><puzzle><title>Eyes</title><color name=\"white\">fff</color><color name=\"black\">000</color>
        <clues type=\"columns\"><line><count>1</count></line><line/><line><count\n>1\n</count></line></clues>
        <clues type=\"rows\"><line><count>1</count><count>1</count></line><line></line></clues></puzzle></puzzleset>";
    assert!(clean.is_ok());
    assert_eq!(puzzle(xml), clean);
    assert_eq!(puzzle("width 3\nheight 2\n; a remark\nmood calm\nrows\n1,1\n-- next\n0\ncolumns\n1\n0\n1"), clean);
    for (old, new) in [
        ("<line>", "<line wraps=\"yes\">"),
        ("<clues", "<color name=\"red\"/><clues"),
        ("<puzzle>", "<puzzle type=\"triddler\">"),
    ] {
        assert!(cause(&xml.replacen(old, new, 1)).contains("unknown rule"), "{new}");
    }
}

/// Those that are plain text, and so can share a file.
fn plain_ones() -> impl Iterator<Item = (&'static str, &'static str)> {
    OTHERS.into_iter().filter(|(kind, _)| *kind != "nonogram")
}

#[test]
fn a_large_grid_is_not_read_again_for_each_row() {
    let row = format!("w{}\n\n", " -".repeat(199));
    assert_eq!(read(&format!("200 200\n{}", row.repeat(200))), ["masyu"]);
    assert!(cause(&format!("nurikabe\n{}", "1 - - - -\n".repeat(20_000))).contains("256"));
}
