//! Drawing a solution that is typical of its rules.
//!
//! The first solution that a search meets is typical of a Latin square. Under other rules it is often degenerate: one
//! white cell that happens to be walled in makes all the others shaded. So it is *stirred*: again and again, a small
//! window is drawn afresh at random while the rest stays. Each of those searches is tiny, and together they are a random
//! walk among the solutions, which forgets where it began (block Gibbs sampling).

use super::GenerateError;
use super::settings::{FEWEST_VALUES, exactly, is_large};
use crate::grid::instance::{Instance, all};
use crate::grid::{Cell, Clues, Grid, Place};
use crate::{
    Branch, Budget, Options, Restarts, Rng, Search, Solution, StopReason, Strength, ValueChoice, Var, VarChoice,
};

/// The dead ends allowed in drawing a Latin square or its kin.
const MOST_FAILURES: u64 = 200_000;
/// The dead ends after which a small search is given up.
const FEW_FAILURES: u64 = 50;
/// The rows, and the columns, of a window.
const WINDOW: usize = 5;
/// How often each cell is stirred, besides once for every second row, which lets a change cross the grid.
const LEAST_ROUNDS: usize = 8;

pub(super) fn solution(blank: &mut Instance, rng: &mut Rng, budget: &mut Budget) -> Result<Grid<i32>, GenerateError> {
    let solution = if binds_whole_lines(&blank.clues) {
        at_random(blank, rng, budget)?
    } else {
        let first = any(blank, budget)?;
        stir(blank, first, rng, budget)?
    };
    Ok(blank.clues.read(&solution))
}

/// Whether every cell is in a rule that leaves a window next to no freedom.
fn binds_whole_lines(clues: &Clues) -> bool {
    let model = clues.model();
    let rigid = model.constraints().filter(|&id| matches!(model.constraint_kind(id), "all-different" | "regular"));
    let mut is_bound = vec![false; model.variables().len()];
    rigid.flat_map(|id| model.scope(id)).for_each(|var| is_bound[var.index()] = true);
    clues.answer().all(|(_, var)| is_bound[var.index()])
}

fn at_random(blank: &mut Instance, rng: &mut Rng, budget: &mut Budget) -> Result<Solution, GenerateError> {
    let strength = if is_large(&blank.clues) { Strength::Domain } else { Strength::HiddenSingles };
    let random = |branch: Branch| branch.variable(FEWEST_VALUES).value(ValueChoice::Random);
    let hidden = blank.has_hidden_vars().then(|| random(Branch::on(blank.clues.model().variables())));
    let (search, clues) = blank.search(&exactly(strength), all)?;
    let search = hidden.into_iter().fold(search.branch(random(Branch::on(clues.shown_vars()))), Search::branch);
    let limits = budget.clone().at_most_failures(MOST_FAILURES).remaining();
    let found = search.seed(rng.next_u64()).restarts(Restarts::luby(100)).limit(limits).first();
    blank.charge(budget);
    found?.ok_or(GenerateError::NoSolution)
}

/// The least solution or the greatest, if either is easy to find. Otherwise whichever the default search finds.
fn any(blank: &mut Instance, budget: &mut Budget) -> Result<Solution, GenerateError> {
    for value in [ValueChoice::Min, ValueChoice::Max] {
        if let Some(solution) = briefly(blank, budget, value, |search| search)? {
            return Ok(solution);
        }
    }
    let found = blank.search(&Options::new(), all)?.0.limit(budget.remaining()).first();
    blank.charge(budget);
    found?.ok_or(GenerateError::NoSolution)
}

fn stir(
    blank: &mut Instance,
    mut solution: Solution,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Solution, GenerateError> {
    let answer: Vec<(Cell, Var)> = blank.clues.answer().map(|(place, var)| (cell_of(place), var)).collect();
    let (rows, columns) = blank.clues.cells.size();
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
            let (rest, seed) = (rest.iter().map(|&(_, var)| (var, solution.value(var))), rng.next_u64());
            let found =
                briefly(blank, budget, ValueChoice::Min, |search| search.assume_all(rest).branch(free).seed(seed))?;
            solution = found.unwrap_or(solution);
        }
    }
    Ok(solution)
}

/// A solution, if a small search finds one. It tries `value` first for the variables that `prepare` leaves to it.
fn briefly(
    blank: &mut Instance,
    budget: &mut Budget,
    value: ValueChoice,
    prepare: impl FnOnce(Search<'_>) -> Search<'_>,
) -> Result<Option<Solution>, GenerateError> {
    let (search, clues) = blank.search(&exactly(Strength::Domain), all)?;
    let [shown, hidden] = [Branch::on(clues.shown_vars()), Branch::on(clues.model().variables())]
        .map(|branch| branch.variable(VarChoice::InputOrder).value(value));
    let limits = budget.clone().at_most_failures(FEW_FAILURES).remaining();
    let found = prepare(search).branch(shown).branch(hidden).limit(limits).first();
    let before = budget.spent().failures();
    blank.charge(budget);
    // A search that stopped sooner met the user's limit, which must not change the puzzle.
    let was_cut_short = budget.spent().failures() - before >= FEW_FAILURES;
    match found {
        Err(stopped) if was_cut_short && stopped.reason() == StopReason::Failures => Ok(None),
        found => Ok(found?),
    }
}

fn cell_of(place: Place) -> Cell {
    match place {
        Place::Cell(cell) => cell,
        Place::Link(link) => link.cells()[0],
        Place::Border(border) => border.as_side().0,
    }
}
