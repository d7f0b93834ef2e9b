//! The engine as a user meets it.

mod analysis;
mod branchers;
mod faults;
mod gears;
mod learning;
mod limits;
mod lockstep;
mod long;
mod misuse;
mod mixed;
mod pinned;
mod problems;
mod published;
mod singles;

use dwindle::{Model, Rng, Solver, Var};
use proptest::test_runner::Config;

/// Generators with the seeds from 0, `count` of them unless `PROPTEST_CASES` scales that.
fn seeded(count: u64) -> impl Iterator<Item = (u64, Rng)> {
    (0..(count * u64::from(Config::default().cases)).div_ceil(256)).map(|seed| (seed, Rng::new(seed)))
}

fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len() as u64) as usize].clone()
}

fn solver(model: &Model) -> Solver {
    Solver::new(model).expect("the model is well formed")
}

fn count(model: &Model) -> u64 {
    solver(model).search().count()
}

fn queens(size: usize) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let queens = model.vars(size, 0..size as i32);
    for slope in [0, 1, -1] {
        model.all_different(queens.iter().zip(0..).map(|(&queen, row)| queen + slope * row));
    }
    (model, queens)
}
