//! The values that variables take in at least one solution.

use std::borrow::Borrow;

use super::Series;
use crate::engine::{Domain, Var};
use crate::model::collect_vars;
use crate::search::{Limiting, Search, Solution, Solver, Stopped, Verdict};

impl<L: Limiting> Search<'_, L> {
    /// For each of `vars`, the values that it takes in at least one solution; or `None` if there is no solution.
    ///
    /// This takes up to one search for each value and one for each variable, however many solutions there are.
    /// They share the assumptions, the seed and the limits, but for one on solutions; the other settings do not apply.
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
    let mut seen = vec![Domain::default(); vars.len()];
    let record = |seen: &mut [Domain], solution: Solution| {
        for (values, &var) in seen.iter_mut().zip(vars) {
            *values = values.union(&solution.value(var).into());
        }
    };
    match series.ask(solver, |search| search.distinct_on(vars).verdict())? {
        Verdict::None => return Ok(None),
        Verdict::Unique(only) => record(&mut seen, only),
        Verdict::Several(first, second) => {
            record(&mut seen, first);
            record(&mut seen, second);
            for (index, &var) in vars.iter().enumerate() {
                while let Some(new) =
                    series.ask(solver, |search| search.assume_in(var, seen[index].complement()).first())?
                {
                    record(&mut seen, new);
                }
            }
        }
    }
    Ok(Some(seen))
}
