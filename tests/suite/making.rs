//! Making killers, jigsaws and variants, writing them down, and printing them as a book.

use std::collections::HashSet;

use dwindle::formats::{AnyPuzzle, Kind, Reader};
use dwindle::grid::{Adjacency, Cell, Difficulty, GenerateError, Generator, Grid, PuzzleSolver};
use dwindle::puzzles::Jigsaw;
use dwindle::sudoku::{Board, Rule, Shape, Variant};

use crate::command::run;

const UNIQUE: &str = "1.....2..3.....4";

fn blank(size: usize) -> Variant {
    Variant::new(Board::blank(Shape::of_size(size).unwrap()))
}

fn read(text: &str) -> Result<Variant, String> {
    let mut records = Reader::new(text.as_bytes()).kind(Kind::of::<Variant>());
    let puzzle = records.next().unwrap().puzzle().map_err(|error| error.to_string())?;
    assert!(records.next().is_none(), "{text}");
    Ok(puzzle.downcast_ref::<Variant>().unwrap().clone())
}

fn under_blank(rules: &str) -> Result<Variant, String> {
    read(&format!("{}\n{rules}", ".".repeat(81)))
}

fn are_connected<Id: Clone + PartialEq>(ids: &Grid<Id>) -> bool {
    ids.values().all(|id| ids.only(|other| other == id).areas(Adjacency::Orthogonal).count() == 1)
}

#[test]
fn a_killer_has_connected_cages_no_givens_and_its_grade() {
    for (size, &grade) in [5, 9, 6].into_iter().zip(Difficulty::ALL) {
        let killer = blank(size).generate_killer(&mut Generator::new(1).difficulty(grade), 0).unwrap();
        assert_eq!(PuzzleSolver::new().difficulty(&killer), Ok(Some(grade)));
        assert_eq!(killer.board(), blank(size).board());
        let mut owners = Grid::filled(size, size, None);
        for (number, rule) in killer.added_rules().iter().enumerate() {
            let Rule::Cage { cells, sum: Some(_) } = rule else { panic!("{rule}") };
            cells.iter().for_each(|&cell| assert_eq!(owners[cell].replace(number), None));
        }
        assert!(owners.values().all(Option::is_some));
        assert!(are_connected(&owners));
        assert_eq!(read(&AnyPuzzle::new(killer.clone()).to_line().unwrap()), Ok(killer));
    }
}

#[test]
fn a_killer_is_made_harder_until_it_reaches_a_rating() {
    let killer = blank(6).generate_killer(&mut Generator::new(2).rating(2.4..), 0).unwrap();
    assert!(PuzzleSolver::new().rate(&killer).unwrap().unwrap().value() >= 2.4);
}

#[test]
fn a_jigsaw_has_connected_regions_of_its_own_and_its_grade() {
    let mut layouts = HashSet::new();
    for (size, grade) in [(4, Difficulty::Easy), (5, Difficulty::Medium), (6, Difficulty::Easy), (7, Difficulty::Hard)]
    {
        for index in 0..2 {
            let jigsaw = blank(size).generate_jigsaw(&mut Generator::new(1).difficulty(grade), index).unwrap();
            assert_eq!(PuzzleSolver::new().difficulty(&jigsaw), Ok(Some(grade)));
            assert!(are_connected(jigsaw.regions()));
            assert!(layouts.insert(jigsaw.regions().clone()) || size == 4);
            let puzzle = AnyPuzzle::new(jigsaw.clone());
            assert_eq!((puzzle.kind(), read(&puzzle.to_line().unwrap())), (Kind::of::<Jigsaw>(), Ok(jigsaw)));
        }
    }
}

#[test]
fn what_cannot_be_made_is_refused() {
    assert_eq!(blank(9).generate_killer(&mut Generator::new(1).rating(13.0..), 0), Err(GenerateError::Rating));
    for (arguments, cause) in [
        ("--puzzle killer --size 3", "4 to 25 rows"),
        ("--puzzle jigsaw --size 26", "4 to 25 rows"),
        ("--min-clues 82", "81 cells"),
        ("--puzzle kenken --rules anti-king", "not for a kenken"),
        ("--rules anti-kong", "unknown rule"),
        ("--rules anti-king --size 4", "no solution"),
    ] {
        let refused = run(&format!("generate {arguments}"), "");
        assert!(refused.code == 2 && refused.out.is_empty() && refused.err.contains(cause), "{}", refused.err);
    }
    assert!(run("generate --rules -", "diagonals\n\nsnake: r1c1 r1c2").err.contains("line 3: unknown rule"));
}

#[test]
fn every_rule_that_is_given_is_kept() {
    let rules = "\u{feff}# mine\r\nfalling diagonal\r\nthermo: r2c1-r2c3\r\n";
    let kept = under_blank("falling diagonal\nthermo: r2c1 r2c2 r2c3").unwrap();
    for (kind, output) in [("sudoku", "grid"), ("sudoku", "line"), ("killer", "grid"), ("jigsaw", "grid")] {
        let made = run(&format!("generate --puzzle {kind} --size 6 --seed 1 -o {output} --rules -"), rules);
        let puzzle = read(&made.out).unwrap();
        assert!(dwindle::grid::verdict(&puzzle).unwrap().is_unique());
        assert!(kept.added_rules().iter().all(|rule| puzzle.added_rules().contains(rule)), "{}", made.out);
        assert_eq!(puzzle.added_rules().len() > 2, kind == "killer");
        assert_eq!(puzzle.regions() != blank(6).regions(), kind == "jigsaw");
    }
}

#[test]
fn a_puzzle_keeps_as_many_clues_as_were_asked() {
    let made = run("generate --min-clues 40 --count 20 --seed 1 -o line", "");
    assert_eq!(Vec::from_iter(made.out.lines().map(|line| line.matches(char::is_numeric).count())), [40; 20]);
    assert_eq!(made.err, "");
    assert!(blank(6).generate_killer(&mut Generator::new(1).min_clues(22), 0).unwrap().added_rules().len() >= 22);
}

#[test]
fn a_run_is_every_cell_between_its_ends() {
    for (short, long) in [
        ("thermo: r1c4-r1c1", "thermo: r1c4 r1c3 r1c2 r1c1"),
        ("whispers: r1c1-r3c3-r3c1", "whispers: r1c1 r2c2 r3c3 r3c2 r3c1"),
        ("cage 20: R1C1-R1C3, r1c3-r2c3", "cage 20: r1c1 r1c2 r1c3 r2c3"),
        ("arrow: r1c1-r1c2 -> r2c1-r4c1", "arrow: r1c1 r1c2 -> r2c1 r3c1 r4c1"),
        ("odd: r1c1-r2c1", "odd: r1c1\nodd: r2c1"),
    ] {
        assert_eq!(under_blank(short), Ok(under_blank(long).unwrap()));
    }
}

#[test]
fn a_line_with_a_gap_is_refused_unless_it_says_so() {
    for (rule, cause) in [
        ("thermo: r1c1 r1c5", "r1c1 and r1c5 do not touch"),
        ("renban: r1c1 r1c2 r3c3", "r1c2 and r3c3 do not touch"),
        ("arrow: r1c1 r1c3 r1c4", "r1c1 and r1c3 do not touch"),
        ("zipper: r1c1 ~ r5c5 r9c9", "r5c5 and r9c9 do not touch"),
        ("thermo: r1c1-r2c3", "must follow a row, a column or a diagonal"),
        ("extra region: r2c2-r4c4", "must follow a row or a column"),
    ] {
        let error = under_blank(rule).unwrap_err();
        assert!(error.starts_with("line 2") && error.contains(cause), "{error}");
    }
    let ends = vec![Cell::new(0, 0), Cell::new(0, 4)];
    assert_eq!(under_blank("thermo: r1c1 ~ r1c5").unwrap().added_rules(), [Rule::Thermometer(ends)]);
}

#[test]
fn regions_boxes_and_pencil_marks_are_written() {
    let jigsaw = blank(10).generate_jigsaw(&mut Generator::new(1).min_clues(80), 0).unwrap();
    for mut variant in [Board::blank(Shape::new(3, 2).unwrap()).into(), blank(5), blank(16), jigsaw] {
        variant.add(Rule::AntiKing).unwrap();
        for text in [variant.to_text().unwrap(), variant.to_fpuzzles_link().unwrap()] {
            let found = read(&text).unwrap();
            assert_eq!((found.regions(), found.added_rules()), (variant.regions(), variant.added_rules()));
            assert_eq!(found.board().clone().with_shape(variant.board().shape()).as_ref(), Ok(variant.board()));
        }
    }
    let mut pencilled = Board::blank(Shape::of_size(6).unwrap());
    pencilled.set_candidates(Cell::new(1, 1), [2, 5]).unwrap();
    let link = Variant::new(pencilled.clone()).to_fpuzzles_link().unwrap();
    assert_eq!(Reader::new(link.as_bytes()).next().unwrap().puzzle(), Ok(AnyPuzzle::Sudoku(pencilled)));
    // A link could only say that every ratio that has a dot is marked.
    let variant = under_blank("negative ratio 3").unwrap();
    assert_eq!((variant.to_text().is_some(), variant.to_fpuzzles_link()), (true, None));
}

#[test]
fn the_command_converts_both_ways() {
    let text = run("convert --puzzle variant", &format!("{UNIQUE}\nsandwich 0: bottom 2")).out;
    assert!(text.ends_with("+\nsandwich 0: bottom 2\n\n"), "{text}");
    let link = run("convert --to link", &text).out;
    assert!(link.starts_with("https://www.f-puzzles.com/?load=N4I"));
    assert_eq!(run("convert", &link).out, text);
    assert_eq!(run("convert --to line", &run("convert --to link", UNIQUE).out).out, format!("{UNIQUE}\n"));
}

#[test]
fn converting_quotes_the_text_that_it_drops_but_for_a_title() {
    assert_eq!(run("convert", &format!("Monday\n{UNIQUE}")).err, "");
    assert!(run("convert", &format!("Monday\n{UNIQUE}\nKnights differ")).err.contains("Knights differ"));
}

#[test]
fn canonical_forms_keep_their_places() {
    let printed = run("canonical", &format!("{:.<81}\n{UNIQUE}\n{:.<81}", "7..4", "2........5"));
    let lines = Vec::from_iter(printed.out.lines());
    assert_eq!(lines, [&format!("{:.>81}", "1..2"), "invalid", &format!("{:.>81}", "12")]);
    assert!(printed.code == 2 && printed.err.contains("line 2: only a classic 9x9"));
}

#[test]
fn a_book_has_its_puzzles_in_order_and_then_their_answers() {
    let kenken = "3:_aba_3a,s1m3a7m3";
    let input = format!("Tom & <b>Jerry</b>\n{UNIQUE}\n\n{:.<16}\n{kenken}\n{UNIQUE}", 1);
    let book = run("book --per-page 2 --title </title>", &input);
    assert!(book.code == 1 && book.err.contains("line 4: this puzzle has several solutions"), "{}", book.err);
    assert!(book.out.contains("<title>&lt;/title&gt;</title>") && book.out.ends_with("</html>\n"));
    let captions = |page: &str| Vec::from_iter(page.split("<figcaption>").skip(1).map(|rest| rest[3..4].to_owned()));
    let pages = Vec::from_iter(book.out.split("<section").skip(1).map(|page| captions(page).concat()));
    assert_eq!(pages, ["12", "3", "123"]);
    assert!(book.out.contains("<b>1</b> <bdi>Tom &amp; &lt;b&gt;Jerry&lt;/b&gt;</bdi> <i>sudoku, easy</i>"));
    assert!(book.out.contains("<b>2</b> <bdi></bdi> <i>kenken, "));
    let (puzzles, answers) = book.out.split_once("Answers").unwrap();
    let solved = |pages: &str| pages.matches("#1a5fb4").count();
    assert_eq!((solved(puzzles), solved(answers)), (0, 12 + 9 + 12));
}

/// The book stops at medium, as a debug build is slow to make harder killers.
#[cfg(unix)]
#[test]
fn the_commands_in_the_manual_run() {
    let page = include_str!("../../docs/making.md").replace('\r', "");
    let script = String::from_iter(page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap()));
    let script = script.replace("medium hard expert;", "medium;").replace("generate", "generate --seed 1");
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("making");
    std::fs::create_dir_all(&folder).unwrap();
    let script = format!("set -e\ndwindle() {{ \"$DWINDLE\" \"$@\"; }}\n{script}");
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", &script])
        .env("DWINDLE", env!("CARGO_BIN_EXE_dwindle"))
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
    let book = std::fs::read_to_string(folder.join("book.html")).unwrap();
    let labels = Vec::from_iter(book.split("<i>").skip(1).map(|rest| rest.split_once("</i>").unwrap().0));
    let of_grade = |grade| ["sudoku", "jigsaw", "killer"].map(|kind| [(); 2].map(|()| format!("{kind}, {grade}")));
    assert_eq!(labels, Vec::from_iter(Difficulty::ALL[..2].iter().flat_map(of_grade).flatten()));
}
