//! The values that variables take in at least one solution.

use std::borrow::Borrow;

use super::search::Search;
use super::series::Series;
use super::state::Solver;
use crate::engine::{Domain, Var};
use crate::model::collect_vars;
use crate::search::Solution;
use crate::search::{Limiting, Partial, Stopped};

impl<L: Limiting> Search<'_, L> {
    /// For each of `vars`, the values that it takes in at least one solution; or `None` if there is no solution.
    ///
    /// This takes up to one search for each value and one for each variable, however many solutions there are.
    /// They share the assumptions, the seed and the limits, but for one on solutions; the other settings do not apply.
    /// If a limit comes first, [`Stopped::candidates`] has what was known by then.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(0..=5), model.var(0..=9));
    /// model.require((2 * x + 3 * y).equals(12));
    ///
    /// let candidates = Solver::new(&model)?.search().candidates([x, y]);
    /// assert_eq!(candidates, Some(vec![[0, 3].into(), [2, 4].into()]));
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn candidates(mut self, vars: impl IntoIterator<Item: Borrow<Var>>) -> L::Answer<Option<Vec<Domain>>> {
        let mut series = Series::new(self.solver());
        let outcome = candidates(&mut series, self.solver(), &collect_vars(vars));
        series.finish(self.solver());
        L::answer(outcome)
    }
}

fn candidates(series: &mut Series, solver: &mut Solver, vars: &[Var]) -> Result<Option<Vec<Domain>>, Stopped> {
    let Some(possible) = series.ask(solver, |search| search.propagate())? else { return Ok(None) };
    let mut sifting = Sifting {
        vars,
        seen: vec![Domain::default(); vars.len()],
        possible: vars.iter().map(|&var| possible.get(var)).collect(),
    };
    match sifting.run(series, solver) {
        Ok(has_solution) => Ok(has_solution.then_some(sifting.seen)),
        Err(stopped) => Err(stopped.having(Partial::Candidates { seen: sifting.seen, possible: sifting.possible })),
    }
}

struct Sifting<'a> {
    vars: &'a [Var],
    /// By variable: the values that a solution has shown, and those that are not ruled out.
    seen: Vec<Domain>,
    possible: Vec<Domain>,
}

impl Sifting<'_> {
    /// Tells whether there is a solution.
    fn run(&mut self, series: &mut Series, solver: &mut Solver) -> Result<bool, Stopped> {
        let mut first_two = 0;
        series.ask(solver, |search| {
            search.distinct_on(self.vars).solutions().take(2).try_for_each(|found| {
                first_two += 1;
                found.map(|solution| self.record(&solution))
            })
        })?;
        if first_two < 2 {
            return Ok(first_two == 1);
        }
        for (place, &var) in self.vars.iter().enumerate() {
            while !self.unseen(place).is_empty() {
                // One solution can show a new value of every variable.
                let hints = (0..).zip(self.vars).filter_map(|(other, &var)| Some((var, self.unseen(other).min()?)));
                match series
                    .ask(solver, |search| search.assume_in(var, self.unseen(place)).warm_start(hints).first())?
                {
                    Some(solution) => self.record(&solution),
                    None => {
                        self.possible[place] = self.seen[place].clone();
                        series.assume_in(var, &self.seen[place]);
                    }
                }
            }
        }
        Ok(true)
    }

    fn unseen(&self, place: usize) -> Domain {
        self.possible[place].intersection(&self.seen[place].complement())
    }

    fn record(&mut self, solution: &Solution) {
        for (values, &var) in self.seen.iter_mut().zip(self.vars) {
            *values = values.union(&solution.value(var).into());
        }
    }
}
