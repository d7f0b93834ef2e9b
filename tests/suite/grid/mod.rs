//! The grid toolkit, used from outside the crate.

mod each;
mod explain;
mod generate;
mod geometry;
mod pictures;
mod reading;
mod solver;

use std::sync::atomic::{AtomicUsize, Ordering};

use dwindle::grid::{Adjacency, Cell, Clues, Grid, Picture, Puzzle, RulesKey, Violation};
use dwindle::{Model, Var};

/// A Latin square with inequalities: a user's puzzle with both kinds of clue.
#[derive(Debug)]
struct Latin {
    givens: Grid<Option<i32>>,
    less: Vec<(Cell, Cell)>,
    times_rules_were_posted: AtomicUsize,
}

impl Latin {
    fn new(givens: Grid<Option<i32>>, less: Vec<(Cell, Cell)>) -> Self {
        Self { givens, less, times_rules_were_posted: 0.into() }
    }

    fn blank(size: usize) -> Self {
        Self::new(Grid::filled(size, size, None), Vec::new())
    }

    fn with_every_clue(solution: &Grid<i32>) -> Self {
        let ordered = |(a, b)| if solution[a] < solution[b] { (a, b) } else { (b, a) };
        Self::new(solution.map(|&value| Some(value)), solution.pairs(Adjacency::Orthogonal).map(ordered).collect())
    }

    /// The same puzzle with only the clues whose names `keep` accepts.
    fn only(&self, keep: impl Fn(&str) -> bool) -> Self {
        let given = |cell, given: &Option<i32>| Some(given.filter(|value| keep(&format!("{cell} = {value}"))));
        let less = self.less.iter().filter(|(a, b)| keep(&format!("{a} < {b}")));
        Self::new(self.givens.filter_map(given), less.copied().collect())
    }

    fn clue_names(&self) -> Vec<String> {
        let givens = self.givens.iter().filter_map(|(cell, given)| Some(format!("{cell} = {}", (*given)?)));
        givens.chain(self.less.iter().map(|(a, b)| format!("{a} < {b}"))).collect()
    }
}

impl Puzzle for Latin {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        self.times_rules_were_posted.fetch_add(1, Ordering::Relaxed);
        let cells = self.givens.map(|_| model.var(1..=self.givens.width() as i32));
        for line in cells.lines() {
            model.all_different(&line).named(line.name());
        }
        cells
    }

    fn clues(&self, clues: &mut Clues) {
        clues.givens(&self.givens);
        for &(a, b) in &self.less {
            clues.constraint(format_args!("{a} < {b}"), |model, cells| {
                // The gap is a variable of the clue's own, which is left loose when the clue is taken away.
                let gap = model.var(1..=9);
                model.require((cells[a] + gap).equals(cells[b]));
            });
        }
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        solution.verify_fills(&self.givens, 1..=self.givens.width() as i32)?;
        solution.verify_keeps(&self.givens)?;
        solution.lines().try_for_each(|line| line.verify_distinct())?;
        self.less.iter().try_for_each(|&(a, b)| Violation::unless(solution[a] < solution[b], "less", &[a, b]))
    }

    fn picture(&self, _: Option<&Grid<i32>>) -> Picture {
        Picture::shaped_like(&self.givens)
    }

    fn rules_key(&self) -> Option<RulesKey> {
        Some(RulesKey::of::<Self>(self.givens.size()))
    }
}

/// A 4x4 puzzle with random clues, which as often as not has no solution.
fn random_latin(rng: &mut dwindle::Rng) -> Latin {
    let givens = Grid::from_fn(4, 4, |_| (rng.below(6) == 0).then(|| 1 + rng.below(4) as i32));
    let less = givens.pairs(Adjacency::Orthogonal).filter(|_| rng.below(8) == 0).collect();
    Latin::new(givens, less)
}

/// The cells named in a text such as "r1c1 r1c2".
fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}
