//! Each move is replayed by search, under only the rules and the facts that it cites.

mod random;
mod sudokus;

use std::collections::BTreeSet;

use super::moves::{Move, without};
use super::narrator::{Knowledge, Narrator};
use super::player::Goal;
use super::position::Start;
use crate::grid::{self, Cell, Generator, Grid, Picture, Puzzle, PuzzleSolver, Violation};
use crate::notation::Genre;
use crate::puzzles::{Akari, Binairo, Cave, Futoshiki, KenKen, Masyu, Skyscrapers, Slitherlink, StarBattle};
use crate::sudoku::{Board, Rule, Shape, Variant};
use crate::{Domain, Model, Search, Solver, Var};

/// Replays the moves to both goals, and returns the names of their kinds.
fn replay(puzzle: &dyn Puzzle) -> BTreeSet<&'static str> {
    let kinds = PuzzleSolver::new().inquire(puzzle, |inquiry| {
        let verdict = inquiry.ask(|search, _| search.verdict())?;
        let start = Start::new(puzzle, inquiry, verdict.first().unwrap(), verdict.is_unique());
        Ok([Goal::NextCell, Goal::AllCells].into_iter().flat_map(|goal| replay_to(&start, goal)).collect())
    });
    kinds.unwrap()
}

fn replay_to(start: &Start<'_>, goal: Goal) -> Vec<&'static str> {
    let narrator = Narrator::new(start, goal).unwrap();
    let (mut known, mut kinds) = (Knowledge::at(start), Vec::new());
    for each in narrator.told() {
        for (var, values) in &each.premises {
            assert!(without(&known.get(*var), values).is_empty(), "{var} in {values} is not yet known: {each:?}");
        }
        match each.kind.name() {
            // The same moves are checked on the way to the other goal.
            "crossing out" if goal == Goal::NextCell => {}
            "guess" => assert!(!start.is_unique, "{each:?}"),
            "unique rectangle" | "unique loop" | "BUG" | "BUG+1" => averts_a_second_solution(start, &known, &each),
            _ => follows(&start.model, &each),
        }
        known.learn(&each);
        kinds.push(each.kind.name());
    }
    let is_right = |&var: &Var| known.get(var).value() == Some(start.solution.value(var));
    assert!(goal == Goal::NextCell || start.words.answer().iter().all(is_right));
    kinds
}

/// The search for a way to meet the premises of a move, and yet not one of its conclusions.
fn denying<'a>(solver: &'a mut Solver, each: &Move, (var, values): &(Var, Domain)) -> Search<'a> {
    let search = each.premises.iter().fold(solver.search(), |search, (var, values)| search.assume_in(*var, values));
    search.assume_in(*var, values.complement())
}

fn follows(model: &Model, each: &Move) {
    let mut solver = Solver::new(&model.filtered(|id| each.rules.contains(&id))).unwrap();
    for conclusion in &each.conclusions {
        assert!(denying(&mut solver, each, conclusion).first().is_none(), "{conclusion:?} does not follow: {each:?}");
    }
}

/// A grid that denies the move has a twin, which differs only in the empty cells that the move cites.
fn averts_a_second_solution(start: &Start<'_>, known: &Knowledge<'_>, each: &Move) {
    assert!(start.is_unique, "{each:?}");
    let may_differ = |var: Var| known.get(var).size() > 1 && each.premises.iter().any(|premise| premise.0 == var);
    let mut solver = Solver::new(&start.model).unwrap();
    for conclusion in &each.conclusions {
        for grid in Vec::from_iter(denying(&mut solver, each, conclusion).solutions().take(3)) {
            let same = start.words.answer().iter().filter(|&&var| !may_differ(var)).map(|&var| (var, grid.value(var)));
            assert!(solver.search().assume_all(same).solutions().nth(1).is_some(), "{each:?}");
        }
    }
}

fn assert_met(kinds: &BTreeSet<&str>, wanted: &[&str]) {
    assert!(wanted.iter().all(|kind| kinds.contains(kind)), "only {kinds:?}");
}

/// Pencil marks that make each pattern the first step. The rest of the grid is blank.
#[test]
fn patterns_have_their_names() {
    let lines = |rows: &[usize], columns: &'static [usize], values: &'static [i32]| {
        let elsewhere =
            |&row: &usize| (0..6).filter(|column| !columns.contains(column)).map(move |column| (row, column));
        let mut puzzle = Marked(Grid::filled(6, 6, (1..=6).into()));
        for cell in rows.iter().flat_map(elsewhere) {
            puzzle.0[cell] = (1..=6).filter(|value| !values.contains(value)).collect();
        }
        puzzle
    };
    let cases = [
        (
            lines(&[0], &[0, 3], &[1, 2]),
            "hidden pair",
            "r1c1 and r1c4 are 1 or 2: in row 1, 1 and 2 must go in r1c1 and r1c4",
        ),
        (
            lines(&[0], &[0, 1, 2, 3], &[1, 2, 3, 4]),
            "naked pair",
            "are not 5 or 6: in row 1, r1c5 and r1c6 use up 5 and 6",
        ),
        (lines(&[0, 3], &[1, 4], &[5]), "X-wing", "are not 5: the 5s of rows 1 and 4 must go in columns 2 and 5"),
        (lines(&[0, 2, 4], &[1, 2, 3], &[5]), "swordfish", "the 5s of rows 1, 3 and 5 must go in columns 2 to 4"),
    ];
    for (puzzle, name, text) in cases {
        let explanation = PuzzleSolver::new().explain(&puzzle).unwrap();
        let named = explanation.steps().iter().find(|step| step.technique_name() == name);
        assert!(named.is_some_and(|step| step.to_string().ends_with(text)), "{name}: {explanation}");
        assert_met(&replay(&puzzle), &[name]);
    }
}

/// A Latin square with pencil marks.
struct Marked(Grid<Domain>);

impl Puzzle for Marked {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let cells = self.0.map(|_| model.var(1..=6));
        cells.lines().for_each(|line| _ = model.all_different(&line).named(line.name()));
        cells
    }

    fn clues(&self, clues: &mut grid::Clues) {
        self.0.iter().for_each(|(cell, values)| clues.allow(cell, values));
    }

    fn check(&self, _: &Grid<i32>) -> Result<(), Violation> {
        unreachable!("explaining does not check")
    }

    fn picture(&self, _: Option<&Grid<i32>>) -> Picture {
        unreachable!("explaining does not draw")
    }
}

#[test]
fn killers_replay() {
    let mut puzzle = Variant::new(Board::blank(Shape::of_size(6).unwrap()));
    for (cells, sum) in [("r1c1 r1c2 r1c3", 10), ("r2c1 r2c2 r3c1", 15), ("r1c4 r1c5", 7), ("r4c1 r4c2 r5c2", 7)] {
        let cells: Vec<Cell> = cells.split(' ').map(|cell| cell.parse().unwrap()).collect();
        puzzle.add(Rule::Cage { cells, sum: Some(sum) }).unwrap();
    }
    assert_met(&replay(&puzzle), &["combinations", "total", "refutation"]);
}

#[test]
fn other_kinds_replay() {
    let generator = &mut Generator::new(3);
    let regions = Grid::from_rows(["bdeea", "bddaa", "dddaa", "daaaa", "dcaaa"].map(str::chars)).unwrap();
    let puzzles: [Box<dyn Puzzle>; 9] = [
        Box::new(Akari::generate(5, generator, 0).unwrap()),
        Box::new(Cave::generate(5, generator, 0).unwrap()),
        Box::new(Binairo::generate(6, generator, 0).unwrap().with_unique_lines()),
        Box::new(Futoshiki::generate(5, generator, 0).unwrap()),
        Box::new(KenKen::generate(5, generator, 0).unwrap()),
        Box::new(Skyscrapers::generate(5, generator, 0).unwrap()),
        Box::new(Masyu::generate(5, 5, generator, 0).unwrap()),
        Box::new(Slitherlink::generate(4, 4, generator, 0).unwrap()),
        Box::new(StarBattle::new(&regions, 1).unwrap()),
    ];
    assert_met(&puzzles.iter().flat_map(|puzzle| replay(puzzle)).collect(), &["rule", "refutation"]);
}

/// A puzzle of one row, whose rules are a function.
struct Row<F>(F);

impl<F: Fn(&mut Model) -> Vec<Var>> Puzzle for Row<F> {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        Grid::from_rows([self.0(model)]).unwrap()
    }

    fn check(&self, _: &Grid<i32>) -> Result<(), Violation> {
        unreachable!("explaining does not check")
    }

    fn picture(&self, _: Option<&Grid<i32>>) -> Picture {
        unreachable!("explaining does not draw")
    }
}

/// Either each pigeon is in its own hole, or they are all in one hole fewer. No group says that they differ.
fn pigeons<const COUNT: i32>(model: &mut Model) -> Vec<Var> {
    let (pigeons, is_crowded) = (model.vars(COUNT as usize, 1..=COUNT), model.bool());
    for (own, &pigeon) in (1..).zip(&pigeons) {
        model.clause([is_crowded.is_true(), pigeon.equals(own)]).named(format!("the home of pigeon {own}"));
        model.clause([is_crowded.is_false(), pigeon.less_than(COUNT)]).named(format!("the crowding of pigeon {own}"));
        for (number, &other) in (1..own).zip(&pigeons) {
            model.require(pigeon.differs_from(other)).named(format!("pigeons {number} and {own}"));
        }
    }
    pigeons
}

#[test]
fn refutations_nest_only_when_they_must() {
    let is_nested = |rules: fn(&mut Model) -> Vec<Var>| replay(&Row(rules)).contains("nested refutation");
    assert_eq!([pigeons::<3>, pigeons::<4>, pigeons::<5>].map(is_nested), [false, true, true]);
}

#[test]
fn a_group_with_an_exempt_value_is_no_house() {
    // There are three values for three cells, but 2 need not occur.
    let loose = Row(|model: &mut Model| {
        let cells = vec![model.var(0..=2), model.var(0..=1), model.var(0..=1), model.var(0..=2), model.var(0..=2)];
        model.all_different_except(&cells[..3], 0).named("the left");
        model.all_different_except([cells[0], cells[3], cells[4]], 0).named("the right");
        cells
    });
    let kinds = replay(&loose);
    assert!(kinds.contains("guess") && !kinds.contains("hidden single"), "{kinds:?}");
}

#[test]
fn groups_of_views_replay() {
    let queens = Row(|model: &mut Model| {
        let queens = model.vars(6, 0..6);
        for (name, slope) in [("the columns", 0), ("the rising diagonals", 1), ("the falling diagonals", -1)] {
            model.all_different(queens.iter().zip(0..).map(|(&queen, row)| queen + slope * row)).named(name);
        }
        model.require(queens[0].at_most(1)).named("the corner");
        queens.into_iter().map(|queen| queen + 1).collect()
    });
    assert_met(&replay(&queens), &["refutation"]);
}
