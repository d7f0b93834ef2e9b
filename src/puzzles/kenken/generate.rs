//! Making a KenKen: random cages on a random Latin square.

use super::{Cage, KenKen, Operation, latin};
use crate::Rng;
use crate::grid::{Adjacency, Cell, GenerateError, Generator, Grid};

/// The sizes that cages aim for. One that is hemmed in stays smaller.
const CAGE_SIZES: [usize; 8] = [2, 2, 2, 2, 3, 3, 3, 4];
/// Small cages give too much away for an expert.
const EXPERT_CAGE_SIZES: [usize; 4] = [3, 3, 4, 4];

impl KenKen {
    /// The puzzle that `generator` makes for an index, as in [`Futoshiki::generate`](crate::puzzles::Futoshiki::generate).
    ///
    /// Every cage keeps its clue.
    pub fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        let heads = latin::blank(size)?.filter_map(|cell, _| Some(cell));
        let blank = Self { cages: Vec::new(), heads };
        let sizes = if generator.least_rating() < 5.0 { &CAGE_SIZES[..] } else { &EXPERT_CAGE_SIZES };
        let with_cages = |solution: &Grid<i32>, rng: &mut Rng| random_cages(solution, sizes, rng);
        Ok(generator.keeping_constraints(|generator| generator.generate(index, &blank, with_cages))?.0)
    }
}

fn random_cages(solution: &Grid<i32>, sizes: &[usize], rng: &mut Rng) -> KenKen {
    let mut heads: Grid<Option<Cell>> = solution.map(|_| None);
    let mut cages = Vec::new();
    for head in solution.cells() {
        if heads[head].is_some() {
            continue;
        }
        heads[head] = Some(head);
        let mut cells = vec![head];
        for _ in 1..pick(sizes, rng) {
            let around = cells.iter().flat_map(|&cell| heads.neighbours(cell, Adjacency::Orthogonal).cells().to_vec());
            let free: Vec<Cell> = around.filter(|&cell| heads[cell].is_none()).collect();
            if !free.is_empty() {
                let cell = pick(&free, rng);
                heads[cell] = Some(head);
                cells.push(cell);
            }
        }
        cells.sort_unstable();
        let (operation, target) = random_clue(cells.iter().map(|&cell| solution[cell] as u64).collect(), rng);
        cages.push(Cage { cells, operation, target });
    }
    KenKen { cages, heads: heads.filter_map(|_, &head| head) }
}

fn random_clue(mut values: Vec<u64>, rng: &mut Rng) -> (Operation, u64) {
    values.sort_unstable();
    let (sum, product) = ((Operation::Add, values.iter().sum()), (Operation::Multiply, values.iter().product()));
    match values[..] {
        [_] => sum,
        // Few pairs divide, so those that do take their chance twice.
        [low, high] if high.is_multiple_of(low) && rng.below(2) == 0 => (Operation::Divide, high / low),
        [low, high] => pick(&[sum, product, (Operation::Subtract, high - low)], rng),
        _ => pick(&[sum, product], rng),
    }
}

fn pick<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    choices[rng.below(choices.len() as u64) as usize]
}
