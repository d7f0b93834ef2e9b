//! `src/engine/` is a whole solver: this compiles it with nothing else of the crate, and solves a sudoku with it.

#[allow(dead_code, unused_imports, unreachable_pub, reason = "the rest of the crate uses more of it")]
#[path = "../src/engine/mod.rs"]
mod engine;

use std::convert::Infallible;

use engine::{AllDifferentByValue, DepthFirst, Domain, Engine, Guide, Literal, Store, Var, mrv};

const PUZZLE: &str = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
const ANSWER: &str = "174385962293467158586192734451923876928674315367851249719548623635219487842736591";

/// Guesses the least value of the cell that has the fewest.
struct FewestValues<'a>(&'a [Var]);

impl Guide for FewestValues<'_> {
    type Stop = Infallible;

    fn choose(&mut self, engine: &mut Engine) -> Result<Option<Literal>, Infallible> {
        let cell = mrv(&engine.store, self.0.iter().copied()).map(|position| self.0[position]);
        Ok(cell.map(|cell| Literal::equal(cell, engine.store.min(cell))))
    }
}

#[test]
fn the_engine_solves_a_sudoku_and_proves_it_unique() {
    let domain = |symbol: char| symbol.to_digit(10).map_or(Domain::from(1..=9), |given| Domain::from(given as i32));
    let mut engine = Engine::new(Store::new(&PUZZLE.chars().map(domain).collect::<Vec<_>>()));
    let cells: Vec<Var> = (0..81).map(Var::fresh).collect();
    for group in 0..9 {
        let row = (0..9).map(|at| cells[group * 9 + at]).collect();
        let column = (0..9).map(|at| cells[at * 9 + group]).collect();
        let square = (0..9).map(|at| cells[(group / 3 * 3 + at / 3) * 9 + group % 3 * 3 + at % 3]).collect();
        for vars in [row, column, square] {
            engine.add(Box::new(AllDifferentByValue { vars, exempt: None }));
        }
    }
    // Propagate the givens. The closure could stop that early, but never does.
    engine.schedule_all();
    assert_eq!(engine.fixpoint::<Infallible>(|_, _| Ok(())), Ok(()));

    let (mut search, mut guide) = (DepthFirst::default(), FewestValues(&cells));
    assert_eq!(search.next_solution(&mut engine, &mut guide), Ok(true));
    assert_eq!(cells.iter().map(|&cell| engine.store.min(cell).to_string()).collect::<String>(), ANSWER);
    assert_eq!(search.next_solution(&mut engine, &mut guide), Ok(false));
}
