//! Each of sudoku's techniques, on a position that cannot do without it.

use super::{assert_met, replay};
use crate::grid::{Cell, Puzzle, PuzzleSolver};
use crate::sudoku::{Board, Rule, Variant};

const RECTANGLE: &str = "285764391..1538724473129856346952178129873465857416.3.7.264..8.5.839..4...428..1.";
const GRAVE: &str = "589.1..3.3...5.89.7..389.5.238571964915468273476923518147295386653847129892136745";

const RATED: &[(&str, &str)] = &[
    ("2.8.....1...287...7....5829..75..28.62.87....58...2..387.95...29324.85.7..572.9.8", "1.7 medium direct pointing"),
    (
        "685293147172684359934751286398426715751839...426517...269348571517962...843175...",
        "2.0 medium direct hidden pair",
    ),
    ("51..4.962.2..5.341934612785.6..3..7..7.4615.3453.7...639278.....45....3..8.......", "2.3 medium naked single"),
    (
        "918457263347..685.2658.3...6847325..7.9581...5.1..4..8196.78..5453..9.8.872.451..",
        "2.5 hard direct hidden triple",
    ),
    ("....351...31467.9.....913642..6.9..3.697.3.....35.49.63..946.8.478152639...378...", "2.6 hard pointing"),
    ("..1.9...83875426195.9.8.....3596.287978.25.6.6.2.7.9..7.3.1..9...643987.894257136", "2.8 hard claiming"),
    (".3.576192279831564651...78318.62.4........816.46.182...6.15.928.1.38.675....6.341", "3.0 hard naked pair"),
    ("4173...6.28976.43.536.....7142637859768.9.123395182674.7.2.3...953816742.2..7.3..", "3.2 hard X-wing"),
    ("..5.96.1..491.365.61.5.8.9..9...45...6.8.59..5....9.61483957126751..2..9926..1.75", "3.4 hard hidden pair"),
    ("895647231.....25871723........8.91..98.....76.2..3.8..654...9..2395.47.8718....5.", "3.6 hard naked triple"),
    ("42365891716973.8.5587.91.3..5..4.37..7..83..123..7...8.9.327154715.6.283342815769", "4.0 hard skyscraper"),
    ("6178935249435..8..5824617933.9..6..51.49.53..856.3....49125863773.61...226.3..1..", "4.1 hard two-string kite"),
    ("425716938139258476687349....6189.....5467...9.9352.6..312467895578932164946185723", "4.2 hard XY-wing"),
    ("9.64..1...52163....14.7965..976..31..839.1276621.....52.8.94.61165...4.9.49.16.2.", "4.2 hard turbot fish"),
    (
        "967.4..15..5.1967..1.567..93.97.456165419.7..17.63549.8964..1.774...19.65.1976...",
        "4.3 hard grouped turbot fish",
    ),
    ("9136.8.425781426396..9.3...36.517...7.1839..685942617328536...749728.36.13679.28.", "4.4 hard XYZ-wing"),
    (RECTANGLE, "4.5 hard unique rectangle"),
    ("7493.8..28.6.79..3..1..6897974625138..8934..6.6.78195449586.3.16..5....9..7.93..5", "4.6 hard unique loop"),
    (".562318..1439..52..82.453.187452361936.4.927.29....4.3.391527...2789613..183749.2", "5.5 expert WXYZ-wing"),
    ("3925746181658..74.478..1.25.5341826.84...51..62179358428..564.1.14.8..5653614.8.2", "5.5 expert X-chain"),
    (GRAVE, "5.6 expert BUG+1"),
    ("16.28.3....3..6.8.58.34.96.6...2...3315.....8.....36..8.6732...73.5.8..625....837", "5.7 expert X-chain"),
    ("8..2673..4..193...73.485....45812..3317956...2.8734...123548697.8.371.2.574629138", "6.6 expert UVWXYZ-wing"),
    ("..465.137635917428....34659...74.563...3...123.6....942..4..38...9..324...35..976", "6.9 expert XY-chain"),
    ("43.9267..79.418.6.68.3759...5.7621..214539876...8412.5.231846.71..6.3......2.7.1.", "7.1 expert W-wing"),
    (
        "1436975287..5146936..8234714..9...86.......428.174.3592.74..9.5....752.4514269837",
        "7.1 expert alternating chain",
    ),
];

#[test]
fn each_technique_has_its_name_and_its_rating_and_replays() {
    let mut solver = PuzzleSolver::new();
    for &(line, expected) in RATED {
        let board: Board = line.parse().unwrap();
        let rating = solver.rate(&board).unwrap().unwrap();
        assert_eq!(rating.to_string(), expected);
        assert_eq!(solver.explain(&board).unwrap().rating(), Some(rating.value()));
        assert_met(&replay(&board), &[rating.technique_name()]);

        // The same puzzle, transposed and with its digits reversed.
        let mirrored = |place: usize| match line.as_bytes()[place % 9 * 9 + place / 9] {
            b'.' => '.',
            digit => char::from(b'9' - (digit - b'1')),
        };
        let copy: Board = String::from_iter((0..81).map(mirrored)).parse().unwrap();
        assert_eq!(solver.rate(&copy).unwrap().unwrap().value(), rating.value(), "{expected}");
    }
}

#[test]
fn a_chain_that_branches_is_a_refutation() {
    let board: Board =
        "..2.9..3..6.3.2..93.945.2.647.26..53.26.73...93...46278.7.2.3.52931457686...3...2".parse().unwrap();
    assert_met(&replay(&board), &["refutation"]);
}

#[test]
fn uniqueness_is_assumed_only_where_it_is_proved_and_no_other_rule_could_stop_a_swap() {
    let assumes_it =
        |puzzle: &dyn Puzzle| replay(puzzle).iter().any(|name| name.contains("unique") || name.contains("BUG"));
    for line in [RECTANGLE, GRAVE] {
        let board: Board = line.parse().unwrap();
        let solution = crate::grid::solve(&board).unwrap().unwrap();
        let mut variant = Variant::new(board);
        assert!(assumes_it(&variant));

        // This sum says nothing new, but the explainer cannot know that a swap would keep to it.
        for row in 0..9 {
            let cells: Vec<Cell> = solution.row(row).cells().to_vec();
            variant.add(Rule::Cage { cells, sum: Some(45) }).unwrap();
        }
        assert!(!assumes_it(&variant));
    }

    let ambiguous: Board = GRAVE.replacen("589", "5..", 1).replace(['1', '2'], ".").parse().unwrap();
    assert!(!crate::grid::verdict(&ambiguous).unwrap().is_unique() && !assumes_it(&ambiguous));
}
