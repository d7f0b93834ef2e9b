//! Game IDs, plain grids and `.non` files, through the reader that users have.

use dwindle::formats::{AnyPuzzle, Kind, Reader};
use dwindle::grid::{self, Adjacency, Grid, PuzzleSolver, Side, TextError};
use dwindle::puzzles::{Binairo, Futoshiki, KenKen, Killer, Kinds, Operation, Skyscrapers};
use dwindle::{Limits, Verdict};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn read_all(text: &str, kind: Option<Kind>) -> Vec<Result<AnyPuzzle, TextError>> {
    let reader = Reader::new(text.as_bytes());
    let reader = if let Some(kind) = kind { reader.kind(kind) } else { reader };
    reader.map(|record| record.puzzle()).collect()
}

#[track_caller]
fn read(text: &str, kind: Option<Kind>) -> Result<AnyPuzzle, TextError> {
    let mut records = read_all(text, kind);
    assert_eq!(records.len(), 1, "{text}\n{records:?}");
    records.remove(0)
}

#[track_caller]
fn assert_same(text: &str, clean: &str) {
    let expected = read(clean, None).unwrap();
    for kind in [None, Some(expected.kind())] {
        assert_eq!(format!("{:?}", read(text, kind)), format!("Ok({expected:?})"), "{text}");
    }
}

/// The samples in the manual and some more, each with the kind that its block is labelled with.
fn samples() -> Vec<(Kind, &'static str)> {
    let blocks =
        concat!(include_str!("../../docs/puzzles.md"), include_str!("reading/samples.md")).split("```text ").skip(1);
    let sample = |block: &'static str| {
        let (kind, rest) = block.split_once('\n').unwrap();
        (Kinds::builtin().find(kind.trim()).unwrap(), rest.split_once("```").unwrap().0)
    };
    blocks.map(sample).collect()
}

#[test]
fn every_sample_in_the_manual_is_recognised_and_has_one_solution() {
    for (kind, text) in samples() {
        let puzzle = read(text, None).unwrap();
        assert_eq!(puzzle.kind(), kind, "{text}");
        let Verdict::Unique(solution) = grid::verdict(puzzle.as_puzzle()).unwrap() else { panic!("{text}") };
        puzzle.as_puzzle().check(&solution).unwrap();
        assert_same(&format!("# Monday\r\n{}", text.replace('\n', " \r\n")), text);
    }
    assert!(Kinds::builtin().iter().all(|kind| samples().iter().any(|sample| sample.0 == kind)));
}

#[test]
fn samples_of_every_kind_can_share_a_file() {
    let (kinds, texts): (Vec<_>, Vec<_>) =
        samples().into_iter().filter(|(_, text)| !text.contains("width") && !text.starts_with(['<', '{'])).unzip();
    let found: Vec<_> = read_all(&texts.join("\n"), None).into_iter().map(|puzzle| puzzle.unwrap().kind()).collect();
    assert_eq!(found, kinds);
}

#[test]
fn what_people_type_reads_like_the_clean_form() {
    let kenken = "2 2\n2* -\n2/ -\na a\nb b";
    let kakuro = "3 3\n- 4, 6,\n,3 0 0\n,7 0 0";
    let nonogram = "width 3\nheight 3\nrows\n1,1\n0\n3\ncolumns\n1,1\n1\n1,1";
    for (typed, clean) in [
        ("2 2\n2x .\n2÷ .\n\naa\nbb", kenken),
        ("3,3,\n6×,,\n6+,,\n,,6+\n1,1,1\n2,2,2\n3,3,3", "3:f_6,m6a6a6"),
        ("3\t3\n6X\t-\t-\n6+\t\t-\n-\t-\t6+\nA\tA\tA\nB\tB\tB\nC\tC\tC", "3:f_6,m6a6a6"),
        ("2:B__,M2 D2", "2:b__,m2d2"),
        ("2:b__,m2d2", kenken),
        ("3 3\n\\ 4\\ 6\\\n\\3 0 0\n\\7 0 0", &kakuro.replace('-', ",")),
        ("3;3;\n-;4,;6,\n,3;0;0\n,7;0;0", kakuro),
        ("3,3,\n-,\"4,\",\"6,\"\n\",3\",0,0\n\",7\",0,0", kakuro),
        ("2 2\n->-\nV -\n- 2", "2:0RD,0,0,2,"),
        ("2DE:0rd, 0, 0, 2", "2:0RD,0,0,2,"),
        ("2:0RD,b2", "2:0RD,0,0,2,"),
        ("2 2 Adjacent\n- | -\n| |\n- | 2", "2a:0RD,0DL,0UR,2UL,"),
        ("2 4 unique\n10..\n....", "4x2u:Aag"),
        ("2 2\n2 -\n- -\n- -\n- 1\n1 -\n- -", "2:2///////1,1c"),
        ("https://example.org/puzzles/js/towers.html#2%3A2///////1%2C1c", "2:2///////1,1c"),
        (
            "Title \"9 lives\"\nWIDTH: 3\nHeight 3\n\nColumns\n1 1\n1\n1, 1\n\nRows\n1 1\n\n3\n\ngoal 101000111",
            nonogram,
        ),
        ("3x3:1.1/1/1.1/1.1//3", nonogram),
        ("6:ze_30,a21a21a21a21a21a21", "6:ye_30,a21a21a21a21a21a21"),
    ] {
        assert_same(typed, clean);
    }
}

#[test]
fn bad_input_names_its_line_and_cause() {
    for (text, line, cause) in [
        ("2 2\n3+ 2*\n3+ -\na a\nb b", 2, "two clues"),
        ("2 2\n3+ -\n- -\na a\nb b", 3, "no clue"),
        ("2 2\n3+ -\n3 -\na a\nb b", 3, "no operation"),
        ("2 2\n3+ -\n3? -\na a\nb b", 3, "\"3?\""),
        ("2 2\n3+ -\n3+ -\na a", 4, "expected 2 rows, found 1"),
        ("3 3 jigsaw\n1 - -\n- - -\n- - -\na a a\na b b\nc c c", 5, "4 cells"),
        ("3 3\n- 4, 6,\n,3 0 0\n,7 0 0 0", 4, "expected 3 cells, found 4"),
        ("2 2 futoshiki\n- > - >\n- -\n- -", 2, "not between two cells"),
        ("2 2 futoshiki\n- | -\n^ -\n- -", 2, "adjacent"),
        ("3:f_6,a6a7", 1, "expected 3 clues, found 2"),
        ("3:f_99999999999,a6", 1, "borders"),
        ("2:0,0R,0,0,", 1, "off the grid"),
        ("2a:0R,0,0,0,", 1, "not the other way round"),
        ("2:/1%202//////", 1, "space between two digits"),
        ("4:2/2/1/3/2/2/3/1", 1, "expected 16 clues"),
        ("6x6q:zl", 1, "'q'"),
        ("6dh#12345", 1, "seed"),
        ("width 1\nheight 2\nrows\n1\ncolumns\n1", 3, "expected 2 rows, found 1"),
        ("width 1\nheight 1\nrows\n1a\ncolumns\n1", 4, "\"1a\""),
        ("width 1\nrows\n1\ncolumns\n1", 1, "height"),
    ] {
        let error = read(text, None).unwrap_err();
        assert!(error.line() == line && error.to_string().contains(cause), "{text}\n{error}");
    }
}

#[test]
fn a_grid_that_is_two_kinds_of_puzzle_is_not_guessed() {
    let text = "4 4\n1 - - -\n2 - - -\n3 - - -\n4 - - -\na a a a\nb b b b\nc c c c\nd d d d";
    assert!(read(text, None).unwrap_err().cause().contains("killer or jigsaw"));
    assert_eq!(read(text, Some(Kind::of::<Killer>())).unwrap().kind(), Kind::of::<Killer>());
}

#[test]
fn oversized_grids_are_refused() {
    for (text, kind) in [
        ("99999999 99999999\n0", "kakuro"),
        ("65 65\n-", "kenken"),
        ("99x99:1", "sudoku"),
        ("99999999999:/", "skyscrapers"),
        ("width 99999999999\nheight 1", "nonogram"),
    ] {
        let error = read(text, Kinds::builtin().find(kind)).unwrap_err();
        assert!(["256", "64"].iter().any(|limit| error.cause().contains(limit)), "{text}: {error}");
    }
}

fn assert_round_trip(puzzle: AnyPuzzle) {
    let id = puzzle.to_line().unwrap();
    assert_eq!(format!("{:?}", read(&id, None)), format!("Ok({puzzle:?})"), "{id}");
}

/// A square of mostly blanks, so that long runs of them occur.
fn square() -> impl Strategy<Value = Grid<Option<i32>>> {
    (2..=12_usize, 0.01..0.9_f64).prop_flat_map(|(size, density)| {
        vec(vec(prop::option::weighted(density, 1..=size as i32), size), size)
            .prop_map(|rows| Grid::from_rows(rows).unwrap())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn ids_read_back(givens in square()) {
        let size = givens.height();
        let pairs = || givens.pairs(Adjacency::Orthogonal).filter(|&(a, b)| givens[a] != givens[b]);
        let signs = pairs().map(|(a, b)| if givens[a] < givens[b] { (a, b) } else { (b, a) });
        assert_round_trip(AnyPuzzle::new(Futoshiki::new(givens.clone(), signs).unwrap()));
        assert_round_trip(AnyPuzzle::new(Futoshiki::adjacent(givens.clone(), pairs()).unwrap()));

        let views = Side::ALL.into_iter().flat_map(|side| (0..size).map(move |index| (side, index)));
        let views = views.zip(givens.values()).filter_map(|((side, index), &seen)| Some((side, index, seen? as usize)));
        assert_round_trip(AnyPuzzle::new(Skyscrapers::new(givens.clone(), views).unwrap()));

        let bits = Grid::from_fn(size / 2 * 2, 2 * size, |cell| givens[(cell.row(), cell.column() / 2)].map(|value| value % 2));
        assert_round_trip(AnyPuzzle::new(Binairo::new(bits).unwrap().with_unique_lines()));

        // Each given starts a cage, and so does each row.
        let mut id = 0;
        let ids = givens.filter_map(|cell, given| {
            id += u64::from(given.is_some() || cell.column() == 0);
            Some(id)
        });
        let cages = ids.regions(&ids).map(|cage| (cage.cells().to_vec(), Operation::Multiply, ids[cage.cells()[0]] << 40));
        assert_round_trip(AnyPuzzle::new(KenKen::new(size, cages).unwrap()));
    }

    #[test]
    fn damaged_samples_never_panic(
        (kind, text) in prop::sample::select(samples()),
        edits in vec((any::<prop::sample::Index>(), 0..3_usize, "[-0-9a-zA-Z_,/.:#%<>^|+*×\\\\\t \n]{0,3}|9{5,22}|\\PC"), 1..4),
    ) {
        let mut symbols: Vec<char> = text.chars().collect();
        for (place, removed, added) in edits {
            let start = place.index(symbols.len());
            symbols.splice(start..symbols.len().min(start + removed), added.chars());
        }
        let text = String::from_iter(symbols);
        for record in [None, Some(kind)].into_iter().flat_map(|kind| read_all(&text, kind)) {
            match record {
                Ok(puzzle) => prop_assert!(!puzzle.as_puzzle().picture(None).to_string().is_empty()),
                Err(error) => prop_assert!((1..=text.lines().count() as u64).contains(&error.line())),
            }
        }
    }

    #[test]
    fn arbitrary_ids_and_grids_never_panic(text in "[1-4](x[1-4])?[jkxau]{0,2}:[a-cyzA-DLRU0-4_,/.é]{0,30}|[1-3] [1-3]( [12])?(\n[-0-3,<>|v+ é]{1,6}){0,7}") {
        for kind in Kinds::builtin().iter().map(Some).chain([None]) {
            prop_assert!(read_all(&text, kind).len() <= text.lines().count());
        }
    }
}

#[test]
fn a_large_loose_puzzle_does_not_hold_search_at_one_tight_spot() {
    let kakuro = read(include_str!("loose_kakuro.txt"), None).unwrap();
    let solution = PuzzleSolver::new().limit(Limits::new().failures(50_000)).solve(kakuro.as_puzzle());
    assert_eq!(kakuro.as_puzzle().check(&solution.unwrap().unwrap()), Ok(()));
}

#[test]
fn a_whole_number_in_json_may_have_a_point() {
    let (_, json) = samples().into_iter().find(|(_, text)| text.contains("\"size\": 4,")).unwrap();
    assert_same(&json.replace("\"size\": 4,", "\"size\": 4.0,").replace("\"value\": 1,", "\"value\": 1.0,"), json);
}
