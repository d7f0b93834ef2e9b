//! Drawing a solution that is typical of its rules.
//!
//! The first solution that a search meets is typical of a Latin square. Under other rules it is often degenerate: one
//! white cell that happens to be walled in makes all the others shaded. So it is *stirred*: again and again, a small
//! window is drawn afresh at random while the rest stays. Each of those searches is tiny, and together they are a random
//! walk among the solutions, which forgets where it began (block Gibbs sampling).

use super::GenerateError;
use super::settings::{FEWEST_VALUES, exactly, is_large};
use crate::grid::inquiry::Inquiry;
use crate::grid::instance::Instance;
use crate::grid::{Cell, Clues, Grid, Place, Puzzle, PuzzleError};
use crate::{Branch, Budget, Options, Restarts, Rng, Solution, Strength, ValueChoice, Var, VarChoice};

/// The dead ends allowed in drawing a Latin square or its kin.
const MOST_FAILURES: u64 = 200_000;
/// The dead ends after which a small search is given up.
const FEW_FAILURES: u64 = 50;
/// The rows, and the columns, of a window.
const WINDOW: usize = 5;
/// How often each cell is stirred, besides once for every second row, which lets a change cross the grid.
const LEAST_ROUNDS: usize = 8;

/// The puzzle whose solutions are drawn.
#[derive(Clone, Debug, Default)]
pub(super) struct Blank {
    pub(super) instance: Instance,
    binds_whole_lines: bool,
}

impl Blank {
    pub(super) fn load(&mut self, puzzle: &dyn Puzzle) -> Result<(), PuzzleError> {
        self.instance.load(puzzle)?;
        self.binds_whole_lines = binds_whole_lines(&self.instance.clues);
        Ok(())
    }

    pub(super) fn draw(&mut self, rng: &mut Rng, budget: &mut Budget) -> Result<Grid<i32>, GenerateError> {
        let is_easy = self.binds_whole_lines && !is_large(&self.instance.clues);
        let strength = if is_easy { Strength::HiddenSingles } else { Strength::Domain };
        let blank = &mut Inquiry::new(&mut self.instance, budget, exactly(strength));
        let solution = if self.binds_whole_lines { at_random(blank, rng)? } else { stirred(blank, rng)? };
        Ok(blank.clues().read(&solution))
    }
}

/// Whether every cell is in a rule that leaves a window next to no freedom.
fn binds_whole_lines(clues: &Clues) -> bool {
    let model = clues.model();
    let rigid = model.constraints().filter(|&id| matches!(model.constraint_kind(id), "all-different" | "regular"));
    let mut is_bound = vec![false; model.variables().len()];
    rigid.flat_map(|id| model.scope(id)).for_each(|var| is_bound[var.index()] = true);
    clues.answer().all(|(_, var)| is_bound[var.index()])
}

fn at_random(blank: &mut Inquiry<'_>, rng: &mut Rng) -> Result<Solution, GenerateError> {
    let random = |branch: Branch| branch.variable(FEWEST_VALUES).value(ValueChoice::Random);
    let has_hidden_vars = blank.instance.has_hidden_vars();
    let found = blank.ask_briefly(MOST_FAILURES, |search, clues| {
        let mut search = search.branch(random(Branch::on(clues.shown_vars())));
        if has_hidden_vars {
            search = search.branch(random(Branch::on(clues.model().variables())));
        }
        search.seed(rng.next_u64()).restarts(Restarts::luby(100)).first()
    })?;
    found.ok_or(GenerateError::TooHard)?.ok_or(GenerateError::NoSolution)
}

/// The least solution or the greatest, if either is easy to find. Otherwise whichever the default search finds.
fn any(blank: &mut Inquiry<'_>) -> Result<Solution, GenerateError> {
    for value in [ValueChoice::Min, ValueChoice::Max] {
        let found = blank.ask_briefly(FEW_FAILURES, |search, clues| search.branch(in_order(clues, value)).first())?;
        if let Some(solution) = found.flatten() {
            return Ok(solution);
        }
    }
    let mut by_default = Inquiry::new(blank.instance, blank.budget, Options::new());
    by_default.ask(|search, _| search.first())?.ok_or(GenerateError::NoSolution)
}

fn stirred(blank: &mut Inquiry<'_>, rng: &mut Rng) -> Result<Solution, GenerateError> {
    let mut solution = any(blank)?;
    let answer: Vec<(Cell, Var)> = blank.clues().answer().map(|(place, var)| (cell_of(place), var)).collect();
    let (rows, columns) = blank.clues().cells.size();
    for _ in 0..LEAST_ROUNDS + rows.max(columns) / 2 {
        // The windows of a round tile the grid, and are shifted from those of the last.
        let [down, right] = [(); 2].map(|()| rng.below(WINDOW as u64) as usize);
        let window_of = |cell: Cell| Cell::new((cell.row() + down) / WINDOW, (cell.column() + right) / WINDOW);
        let last = window_of(Cell::new(rows - 1, columns - 1));
        let mut windows: Vec<Cell> = Grid::filled(last.row() + 1, last.column() + 1, ()).cells().collect();
        rng.shuffle(&mut windows);
        for window in windows {
            let (free, rest): (Vec<_>, Vec<_>) = answer.iter().partition(|&&(cell, _)| window_of(cell) == window);
            let free =
                Branch::on(free.iter().map(|&(_, var)| var)).variable(VarChoice::Random).value(ValueChoice::Random);
            let rest = rest.iter().map(|&(_, var)| (var, solution.value(var)));
            let found = blank.ask_briefly(FEW_FAILURES, |search, clues| {
                let search = search.assume_all(rest).branch(free).branch(in_order(clues, ValueChoice::Min));
                search.seed(rng.next_u64()).first()
            })?;
            solution = found.flatten().unwrap_or(solution);
        }
    }
    Ok(solution)
}

/// Branches on the answer, and then on the other variables.
fn in_order(clues: &Clues, value: ValueChoice) -> Branch {
    let vars = clues.shown_vars().chain(clues.model().variables().iter().copied());
    Branch::on(vars).variable(VarChoice::InputOrder).value(value)
}

fn cell_of(place: Place) -> Cell {
    match place {
        Place::Cell(cell) => cell,
        Place::Link(link) => link.cells()[0],
        Place::Border(border) => border.as_side().0,
    }
}
