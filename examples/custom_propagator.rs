//! Queens again, with a propagator and a brancher of our own, and what the brancher changes.

use dwindle::{
    Branch, Brancher, Conflict, Cost, Event, Limits, Literal, Model, ModelError, Node, Propagator, Solver, Store, Var,
};

const SIZE: i32 = 80;

/// Two queens, this many rows apart, share no column and no diagonal.
#[derive(Clone)]
struct NoAttack {
    queens: [Var; 2],
    rows_apart: i32,
}

impl Propagator for NoAttack {
    fn scope(&self) -> Vec<Var> {
        self.queens.to_vec()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let [a, b] = self.queens;
        for (placed, other) in [(a, b), (b, a)] {
            if let Some(column) = store.value(placed) {
                for slope in [-1, 0, 1] {
                    store.remove(other, i64::from(column) + slope * i64::from(self.rows_apart))?;
                }
                store.retire();
                break;
            }
        }
        Ok(())
    }

    fn wakes_on(&self, _position: usize) -> Event {
        Event::Fixed
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }
}

/// The queen with the fewest columns left goes as near the middle of the board as she can.
#[derive(Clone)]
struct MiddleOut(Vec<Var>);

impl Brancher for MiddleOut {
    fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
        let open = self.0.iter().zip(0..).filter(|&(&queen, _)| !node.is_fixed(queen));
        let (&queen, _) = open.min_by_key(|&(&queen, row)| (node.size(queen), i32::abs_diff(row, SIZE / 2)))?;
        let column = node.values(queen).min_by_key(|column| column.abs_diff(SIZE / 2))?;
        Some(Literal::equal(queen, column))
    }
}

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let queens = model.vars(SIZE as usize, 0..SIZE);
    for (row, &upper) in queens.iter().enumerate() {
        for (&lower, rows_apart) in queens[row + 1..].iter().zip(1..) {
            model.post(NoAttack { queens: [upper, lower], rows_apart });
        }
    }

    let mut solver = Solver::new(&model)?;
    report("fewest values", &mut solver, Branch::on(&queens));
    report("middle out", &mut solver, MiddleOut(queens));
    Ok(())
}

fn report(name: &str, solver: &mut Solver, brancher: impl Brancher + Clone) {
    let outcome = solver.search().branch(brancher).limit(Limits::new().failures(100_000)).first();
    println!("{name}: {}\n  {}", if outcome.is_ok() { "solved" } else { "gave up" }, solver.statistics());
}
