//! Every rule's model against its checker, and both against values worked out on paper.

use std::collections::HashSet;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use super::*;
use crate::grid::{Cell, Direction, PuzzleSolver, Side};
use crate::sudoku::Shape;

fn blank(size: usize) -> Variant {
    Variant::new(Board::blank(Shape::of_size(size).unwrap()))
}

fn with_rules(mut variant: Variant, rules: impl IntoIterator<Item = Rule>) -> Variant {
    rules.into_iter().for_each(|rule| variant.add(rule).unwrap());
    variant
}

fn solutions(variant: &Variant) -> Vec<Grid<i32>> {
    PuzzleSolver::new().solutions(variant).unwrap().map(Result::unwrap).collect()
}

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

/// A variant with few enough solutions to try them all.
#[derive(Debug)]
struct Base(Variant, Vec<Grid<i32>>);

static BASES: LazyLock<[Base; 3]> = LazyLock::new(|| {
    let mut jigsaw = blank(4);
    jigsaw.set_regions(&Grid::from_rows(["aaab", "acbb", "cccb", "dddd"].map(str::chars)).unwrap()).unwrap();
    let six = Variant::new("1..... ...... ..4.6. .6...4 3.2... ....1.".parse().unwrap());
    [blank(4), jigsaw, six].map(|variant| Base(variant.clone(), solutions(&variant)))
});

/// Rules on the top left 4x4 cells, in numbers that often can be met.
fn rules() -> impl Strategy<Value = Rule> {
    let all: Vec<Cell> = Grid::filled(4, 4, ()).cells().collect();
    let cell = || select(all.clone());
    let line = |lengths| prop::collection::vec(cell(), lengths);
    let set = |lengths| subsequence(all.clone(), lengths).prop_shuffle();
    let neighbours: Vec<[Cell; 2]> =
        Grid::filled(4, 4, ()).pairs(crate::grid::Adjacency::Orthogonal).map(|(a, b)| [b, a]).collect();
    let pair = || prop_oneof![select(neighbours.clone()), set(2..=2).prop_map(|cells| [cells[0], cells[1]])];
    use Rule::*;
    prop_oneof![
        select(vec![RisingDiagonal, FallingDiagonal, DisjointGroups, AntiKnight, AntiKing]),
        select(vec![NonConsecutive, NegativeRatio(2), NegativeRatio(4), NegativeXv]),
        set(1..=5).prop_map(ExtraRegion),
        (set(1..=3), prop::option::of(0..11)).prop_map(|(cells, sum)| Cage { cells, sum }),
        (0..4_usize, select(vec![Direction::DownLeft, Direction::DownRight]), 2..13)
            .prop_map(|(column, direction, sum)| LittleKiller { start: Cell::new(0, column), direction, sum }),
        (select(&Side::ALL[..]), 0..4_usize, 0..8).prop_map(|(side, index, sum)| Sandwich { side, index, sum }),
        (select(vec![Odd as fn(Cell) -> Rule, Even, Minimum, Maximum]), cell()).prop_map(|(mark, cell)| mark(cell)),
        (select(vec![RowIndexer as fn(Cell) -> Rule, ColumnIndexer, BoxIndexer]), cell())
            .prop_map(|(mark, cell)| mark(cell)),
        (select(&Side::ALL[..]), 0..4_usize, 0..14).prop_map(|(side, index, sum)| XSum { side, index, sum }),
        (select(&Side::ALL[..]), 0..4_usize, 0..6).prop_map(|(side, index, seen)| Skyscraper { side, index, seen }),
        line(1..=4).prop_map(SlowThermometer),
        set(1..=3).prop_map(Nabner),
        line(1..=5).prop_map(Entropic),
        line(1..=5).prop_map(Modular),
        line(1..=5).prop_map(RegionSum),
        line(2..=5).prop_map(|line| RegionSum([&line[..], &line[..1]].concat())),
        line(1..=6).prop_map(Zipper),
        line(3..=5).prop_map(DoubleArrow),
        (pair(), 0..4).prop_map(|(cells, by)| Difference { cells, by }),
        (pair(), 1..4).prop_map(|(cells, times)| Ratio { cells, times }),
        pair().prop_map(X),
        pair().prop_map(V),
        line(1..=4).prop_map(Thermometer),
        (line(1..=1), line(1..=3)).prop_map(|(bulb, shaft)| Arrow { bulb, shaft }),
        (line(2..=2), line(4..=7)).prop_map(|(bulb, shaft)| Arrow { bulb, shaft }),
        line(1..=5).prop_map(Palindrome),
        line(2..=4).prop_map(Between),
        set(1..=5).prop_map(Renban),
        (line(1..=4), 0..4).prop_map(|(line, gap)| Whispers { line, gap }),
        (line(2..=2), line(2..=2)).prop_map(|(cells, copy)| Clone { cells, copy }),
        (set(1..=4), prop::collection::vec(1..=4, 0..=4)).prop_map(|(cells, values)| Quadruple { cells, values }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_model_and_the_checker_agree(base in 0..3_usize, rules in prop::collection::vec(rules(), 1..=2)) {
        let Base(variant, candidates) = &BASES[base];
        let variant = with_rules(variant.clone(), rules);
        let found = solutions(&variant);
        let accepted: HashSet<_> = candidates.iter().filter(|grid| variant.check(grid).is_ok()).collect();
        prop_assert_eq!(found.len(), accepted.len());
        prop_assert!(found.iter().collect::<HashSet<_>>() == accepted);
        prop_assert!(variant.picture(found.first()).to_svg().contains("</svg>"));
    }

    #[test]
    fn every_rule_shows_in_the_picture(rule in rules()) {
        let (plain, drawn) = (blank(4).picture(None), with_rules(blank(4), [rule]).picture(None));
        prop_assert_ne!(plain.to_svg(), drawn.to_svg());
    }

    #[cfg(feature = "formats")]
    #[test]
    fn every_rule_is_written_so_that_it_reads_back(base in 0..3_usize, rules in prop::collection::vec(rules(), 1..=3)) {
        let variant = with_rules(BASES[base].0.clone(), rules);
        let assert_reads_back = |text: Option<String>| {
            let text = text.unwrap_or_else(|| panic!("{:?}", variant.rules));
            let read = crate::formats::Reader::new(text.as_bytes()).next().unwrap().puzzle().unwrap();
            assert_eq!(solutions(read.downcast_ref().unwrap()).len(), solutions(&variant).len(), "{text}");
        };
        assert_reads_back(variant.to_text());
        // To f-puzzles, a sum of 0 is none, a line of one cell is a slip, and the dots show which ratios are negative.
        let has_no_link = |rule: &Rule| {
            let (description, parts) = rule.described();
            let is_line = matches!(description.layout, description::Layout::Line | description::Layout::SetOnLine);
            matches!(rule, Rule::Cage { sum: Some(0), .. } | Rule::NegativeRatio(_)) || is_line && parts.cells.len() == 1
        };
        if !variant.rules.iter().any(has_no_link) {
            assert_reads_back(variant.to_fpuzzles_link());
        }
    }

    /// Negative rules leave few small boards, so each board here gets the marks that it calls for, but one.
    #[test]
    fn marks_excuse_their_cells(grid in select(&BASES[2].1[..]), lost in 0..40_usize) {
        let mut marks = Vec::new();
        for (a, b) in grid.pairs(crate::grid::Adjacency::Orthogonal) {
            let (low, high, cells) = (grid[a].min(grid[b]), grid[a].max(grid[b]), [b, a]);
            marks.extend(match () {
                () if high == 2 * low => Some(Rule::Ratio { cells, times: 2 }),
                () => (high == low + 1).then_some(Rule::Difference { cells, by: 1 }),
            });
            marks.extend((low + high == 5).then_some(Rule::V(cells)).or((low + high == 10).then_some(Rule::X(cells))));
        }
        let complete = lost >= marks.len() || { marks.remove(lost); false };
        marks.extend([Rule::NonConsecutive, Rule::NegativeRatio(2), Rule::NegativeXv]);
        let variant = with_rules(BASES[2].0.clone(), marks);
        prop_assert_eq!(variant.check(&grid).is_ok(), complete);
        prop_assert_eq!(solutions(&variant).contains(&grid), complete);
    }
}

#[test]
fn the_bases_are_worth_trying() {
    assert_eq!(BASES[0].1.len(), 288);
    for Base(variant, grids) in BASES.iter() {
        assert!((50..600).contains(&grids.len()), "{}", grids.len());
        assert!(grids.iter().all(|grid| variant.check(grid).is_ok()));
    }
}

#[test]
fn known_counts() {
    let [a, b] = [(0, 0), (0, 1)].map(Cell::from);
    for (rules, count) in [
        (vec![Rule::RisingDiagonal, Rule::FallingDiagonal], 48),
        (vec![Rule::DisjointGroups], 168),
        (vec![Rule::AntiKnight], 24),
        (vec![Rule::AntiKing], 0),
        // By symmetry each order of a row is in 12 of the 288 grids.
        (vec![Rule::Thermometer(cells("r1c1 r1c2 r1c3 r1c4"))], 12),
        (vec![Rule::Sandwich { side: Side::Left, index: 0, sum: 5 }], 4 * 12),
        (vec![Rule::Sandwich { side: Side::Left, index: 0, sum: i32::MAX }], 0),
        (vec![Rule::Arrow { bulb: vec![a], shaft: cells("r1c2 r1c3") }], 4 * 12),
        (vec![Rule::Ratio { cells: [a, b], times: i32::MAX }], 0),
        // 13, 14 or 24 either way round, and the other two values likewise.
        (vec![Rule::Nabner(vec![a, b])], 3 * 2 * 2 * 12),
        // 1, then 2 or 3, then 4, in any order.
        (vec![Rule::Entropic(cells("r1c1 r1c2 r1c3"))], 2 * 6 * 12),
        // 1423 and its kin: the two boxes share the row's 10.
        (vec![Rule::RegionSum(cells("r1c1 r1c2 r1c3 r1c4"))], 8 * 12),
        (vec![Rule::Zipper(cells("r1c1 r1c2 r1c3"))], 4 * 12),
        (vec![Rule::DoubleArrow(cells("r1c1 r1c2 r1c3 r1c4"))], 8 * 12),
        // 2413, 2431, 3124 and 3214.
        (vec![Rule::XSum { side: Side::Left, index: 0, sum: 6 }], (2 + 2) * 12),
        (vec![Rule::XSum { side: Side::Left, index: 0, sum: i32::MAX }], 0),
        (vec![Rule::Skyscraper { side: Side::Right, index: 0, seen: 2 }], 11 * 12),
        // The ten orders that are their own inverses.
        (cells("r1c1 r1c2 r1c3 r1c4").into_iter().map(Rule::ColumnIndexer).collect(), 10 * 12),
    ] {
        assert_eq!(solutions(&with_rules(blank(4), rules.clone())).len(), count, "{rules:?}");
    }
}

#[test]
fn like_extremes_are_not_compared_with_each_other() {
    let variant = with_rules(blank(4), cells("r1c1 r1c2").into_iter().map(Rule::Maximum));
    let found = solutions(&variant);
    assert!(
        found.iter().any(|grid| grid[(0, 0)] < grid[(0, 1)]) && found.iter().any(|grid| grid[(0, 0)] > grid[(0, 1)])
    );
    assert_eq!(found.len(), BASES[0].1.iter().filter(|grid| variant.check(grid).is_ok()).count());
}

#[test]
fn a_sandwich_works_on_the_smallest_and_on_large_boards() {
    for (size, sum) in [(1, 0), (2, 0), (12, 40)] {
        let variant = with_rules(blank(size), [Rule::Sandwich { side: Side::Top, index: 0, sum }]);
        assert_eq!(variant.check(&crate::grid::solve(&variant).unwrap().unwrap()), Ok(()));
    }
}

/// Past the size for tables, these rules have other models.
#[test]
fn lines_on_a_large_board_allow_just_what_they_should() {
    const SIZE: usize = 20;
    let pattern =
        Grid::from_fn(SIZE, SIZE, |cell| ((cell.row() % 4 * 5 + cell.row() / 4 + cell.column()) % SIZE + 1) as i32);
    let board = Board::from_values(Shape::of_size(SIZE).unwrap(), pattern.values().copied()).unwrap();
    let mut verdicts = HashSet::new();
    for line in ["r1c3 r1c1 r1c2", "r1c1 r1c3 r1c5", "r1c9 r1c5 r1c3", "r1c1 r1c3 r1c2", "r1c2 r5c1 r1c9"].map(cells) {
        let whispers = Rule::Whispers { line: line.clone(), gap: 2 };
        let rules = [Rule::Between, Rule::Renban, Rule::Nabner].map(|rule| rule(line.clone()));
        for (number, rule) in rules.into_iter().chain([whispers]).enumerate() {
            let variant = with_rules(Variant::new(board.clone()), [rule]);
            let holds = variant.check(&pattern).is_ok();
            assert_eq!(solutions(&variant).len(), usize::from(holds), "{:?}", variant.added_rules());
            verdicts.insert((number, holds));
        }
    }
    assert_eq!(verdicts.len(), 8, "each rule is both met and broken");
}

#[test]
fn a_conflict_names_only_the_rules_at_fault() {
    let cage = |names, sum| Rule::Cage { cells: cells(names), sum: Some(sum) };
    let variant = with_rules(blank(4), [cage("r1c1 r1c2", 3), cage("r4c1 r4c2", 5), cage("r1c3 r1c4", 6)]);
    let conflict = PuzzleSolver::new().conflict(&variant).unwrap().unwrap();
    assert_eq!(conflict.clues(), ["the cage of 3 at r1c1", "the cage of 6 at r1c3"]);
}

#[test]
fn malformed_rules_are_refused() {
    for (rule, message) in [
        (Rule::Odd(Cell::new(4, 0)), "r5c1 is not in the grid"),
        (Rule::Sandwich { side: Side::Top, index: 4, sum: 0 }, "r1c5 is not in the grid"),
        (Rule::Thermometer(vec![]), "the thermometer has no cells"),
        (Rule::Cage { cells: cells("r2c2 r2c2"), sum: None }, "r2c2: the cage names a cell twice"),
        (Rule::Cage { cells: cells("r2c2"), sum: Some(-1) }, "r2c2: the cage has a negative number"),
        (Rule::NegativeRatio(0), "needs a ratio of 1 or more"),
        (Rule::LittleKiller { start: Cell::new(1, 1), direction: Direction::DownRight, sum: 6 }, "from an edge"),
        (Rule::Arrow { bulb: cells("r1c1"), shaft: vec![] }, "needs a bulb and a shaft"),
        (Rule::Clone { cells: cells("r1c1 r1c2"), copy: cells("r3c3") }, "differ in size"),
        (Rule::Quadruple { cells: cells("r1c1"), values: vec![5] }, "a value that the board does not have"),
    ] {
        let error = blank(4).add(rule).unwrap_err().to_string();
        assert!(error.ends_with(message), "{error}");
    }
    let lopsided = Grid::from_fn(4, 4, |cell| cell.row().min(2));
    assert_eq!(blank(4).set_regions(&lopsided).unwrap_err().to_string(), "the region at r3c1 has 8 cells, not 4");
}
