//! Addresses of puzz.link, each against the same puzzle in another form.

use dwindle::formats::{AnyPuzzle, Kind, Reader};
use dwindle::grid::{Generator, PuzzleSolver, TextError};
use dwindle::notation::{Body, Codec, Entry};
use dwindle::puzzles::{Masyu, Slitherlink};

#[track_caller]
fn read(text: &str) -> Result<AnyPuzzle, TextError> {
    let mut records: Vec<_> = Reader::new(text.as_bytes()).map(|record| record.puzzle()).collect();
    assert_eq!(records.len(), 1, "{text}\n{records:?}");
    records.remove(0)
}

fn link(query: &str) -> Result<AnyPuzzle, TextError> {
    read(&format!("https://puzz.link/p?{query}"))
}

const PAIRS: [(&str, &str); 17] = [
    ("slither/3/2/27.d", "2 3 slitherlink\n2 2 -\n- 3 -"),
    ("mashu/2/2/b9", "2 2\nw -\nb w"),
    ("yajilin/b/3/2/21a4.a910a", "2 3\n1s - x\n- 16e -"),
    ("hashikake_edit/3/2/2g.i", "2 3 hashi\n2 - ?\n- - -"),
    ("nurikabe/5/4/-10x./", "4 5 nurikabe\n16 - - - -\n- - - - -\n- - - - -\n- - - - ?"),
    ("fillomino/3/2/3.h12", "2 3 fillomino\n3 - -\n- 1 2"),
    ("heyawacky/3/2/m40g1", "2 3 heyawake\n0 - -\n- - 1\na b b\na b c"),
    ("lightup/3/2/.bh", "2 3 akari\nx 1 -\n- - -"),
    ("bag/3/2/g4h.g", "2 3 cave\n- 4 -\n- ? -"),
    ("shikaku/3/2/2j4", "2 3 shikaku\n2 - -\n- - 4"),
    ("lits/c/3/2/m4", "2 3 lits\na b b\na b c"),
    ("starbattle/2/2/1/o0", "2 2 1\na b\na b"),
    ("sudoku/4/4/1t4", "1... .... .... ...4"),
    ("skyscrapers/2/2/2l1", "2:2///////1"),
    ("skyscrapers/2/2/2l11i", "2:2///////1,1c"),
    ("nonogram/3/3/21h1g3g1g1g", "3x3:1.2//1/3/1/1"),
    ("kakuro/3/2/m-al4-6A", "3 4\n- 4, - 6,\n,20 0 0 0\n- ,10 0 0"),
];

#[test]
fn the_smallest_puzzles_are_written_so_that_they_read_back() {
    for query in ["starbattle/1/1/1/", "sudoku/1/1/1", "sudoku/2/2/1i", "sudoku/3/3/1n"] {
        let puzzle = link(query).unwrap_or_else(|error| panic!("{query}: {error}"));
        assert_eq!(read(&puzzle.to_line().expect(query)), Ok(puzzle), "{query}");
    }
}

#[test]
fn a_link_is_the_puzzle_that_it_spells_and_can_be_written() {
    for (query, other) in PAIRS {
        let expected = read(other).unwrap_or_else(|error| panic!("{other}: {error}"));
        assert_eq!(link(query), Ok(expected.clone()), "{query}");
        assert_eq!(link(&format!("type=editor&{query}")), Ok(expected.clone()), "{query}");
        assert_eq!(read(&expected.to_link().expect(query)), Ok(expected.clone()), "{query}");
        assert_eq!(read(&format!("<http://pzv.jp/p.html?{query}>")), Ok(expected), "{query}");
    }
}

#[test]
fn a_link_that_is_cut_short_or_too_long_is_an_error() {
    for (query, _) in PAIRS {
        let query = query.trim_end_matches('/');
        // Without its givens, the second skyscrapers is the first.
        for part in (1..query.len()).map(|end| &query[..end]).filter(|part| *part != "skyscrapers/2/2/2l1") {
            assert!(link(part).is_err(), "{part}");
        }
        for extra in ["1", "é1", "/1"] {
            assert!(link(&format!("{query}{extra}")).is_err(), "{query}{extra}");
        }
    }
}

#[test]
fn other_kinds_and_rules_are_refused_by_name() {
    for (query, name) in
        [("tapa/2/2/00", "tapa"), ("masyu/f/2/2/00", "f"), ("yajilin/ob/2/2/d", "o"), ("slither/v:/2/2/j", "v:")]
    {
        assert!(link(query).unwrap_err().cause().contains(&format!("{name:?}")), "{query}");
    }
    assert!(link("nurikabe/999/2/j").unwrap_err().cause().contains("256"));
    assert!(link("heyawake/2/2/g0g").unwrap_err().to_string().contains("same room on both sides"));
}

#[test]
fn a_generated_loop_reads_back_from_its_link() {
    for kind in [Kind::of::<Slitherlink>(), Kind::of::<Masyu>()] {
        let puzzle = AnyPuzzle::generate(kind, 4, &mut Generator::new(1), 0).unwrap();
        assert_eq!(read(&puzzle.to_line().unwrap()), Ok(puzzle));
    }
    let sparse = "slither/9/5/zz3h8";
    assert_eq!(link(sparse).unwrap().to_line().unwrap(), "https://puzz.link/p?slither/9/5/zzd8");
}

#[test]
fn a_yajilin_number_with_no_arrow_is_refused() {
    assert_eq!(link("yajilin/3/3/d02d").unwrap_err().cause(), "r2c2: the 2 has no arrow");
}

#[test]
fn a_fillomino_keeps_its_given_walls() {
    let count = |query| PuzzleSolver::new().count(link(query).unwrap().as_puzzle()).unwrap();
    // Three cells in a row are 333, 122 or 221. A wall after the first leaves the second of these.
    assert_eq!([count("fillomino/3/1/i"), count("fillomino/3/1/ig")], [3, 1]);
    let walled = link("fillomino/3/1/ig").unwrap();
    assert_eq!(walled.to_link().unwrap(), "https://puzz.link/p?fillomino/3/1/ig");
    assert!(walled.as_puzzle().check(&dwindle::grid::Grid::filled(1, 3, 3)).is_err());
}

#[test]
fn every_code_reads_what_it_writes() {
    let mut rng = dwindle::Rng::new(1);
    for round in 0..300 {
        let (codec, most): (fn() -> Codec<Entry>, u64) = match round % 3 {
            0 => (|| Codec::HEX, 1 << (round % 21)),
            1 => (|| Codec::UP_TO_FOUR, 5),
            _ => (|| Codec::BASE_36, 1296),
        };
        let entry = |_| match rng.below(3 + round / 4) {
            0 => Entry::Unknown,
            1 | 2 => Entry::Number(rng.below(most) as i32),
            _ => Entry::Blank,
        };
        let entries: Vec<Entry> = (0..round / 3).map(entry).collect();
        let written = Body::new((1, 1)).with_list(codec(), entries.clone()).unwrap().to_string();
        let mut body = Body::parse(&written).unwrap();
        assert_eq!((body.read_list(codec(), entries.len()), body.finish()), (Ok(entries), Ok(())), "{written}");
    }
}
