//! The least or the greatest of some variables.

use std::borrow::Borrow;

use crate::engine::{Conflict, Cost, Event, Literal, Propagator, Reason, Store, Var};
use crate::model::{Model, Posted, collect_vars};

impl Model {
    /// `result` is the least of `vars`, so there is no solution if `vars` is empty.
    ///
    /// Bounds strength, if no variable appears twice.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (dice, five) = (model.vars(2, 1..=6), model.constant(5));
    /// model.min(&dice, five);
    /// assert_eq!(Solver::new(&model)?.search().count(), 3);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn min(&mut self, vars: impl IntoIterator<Item: Borrow<Var>>, result: Var) -> Posted<'_> {
        self.post(Extremum::<false> { vars: collect_vars(vars), result })
    }

    /// `result` is the greatest of `vars`, so there is no solution if `vars` is empty.
    ///
    /// Bounds strength, if no variable appears twice.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (dice, five) = (model.vars(2, 1..=6), model.constant(5));
    /// model.max(&dice, five);
    /// assert_eq!(Solver::new(&model)?.search().count(), 9);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn max(&mut self, vars: impl IntoIterator<Item: Borrow<Var>>, result: Var) -> Posted<'_> {
        self.post(Extremum::<true> { vars: collect_vars(vars), result })
    }
}

/// Written for the maximum. The minimum is the maximum of the negated values.
#[derive(Clone)]
struct Extremum<const MAX: bool> {
    vars: Vec<Var>,
    result: Var,
}

impl<const MAX: bool> Extremum<MAX> {
    fn bounds(store: &Store, var: Var) -> (i64, i64) {
        Self::oriented(store.min(var), store.max(var))
    }

    fn oriented(min: impl Into<i64>, max: impl Into<i64>) -> (i64, i64) {
        if MAX { (min.into(), max.into()) } else { (-max.into(), -min.into()) }
    }

    fn cite(reason: &mut Reason<'_>, var: Var, low: i64, high: i64) {
        let (min, max) = Self::oriented(low, high);
        reason.cite_bounds(var, min, max);
    }

    fn confine(store: &mut Store, var: Var, low: i64, high: i64) -> Result<(), Conflict> {
        let (min, max) = Self::oriented(low, high);
        store.set_min(var, min)?;
        store.set_max(var, max)
    }
}

impl<const MAX: bool> Propagator for Extremum<MAX> {
    fn scope(&self) -> Vec<Var> {
        self.vars.iter().copied().chain([self.result]).collect()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let all_bounds = self.vars.iter().map(|&var| Self::bounds(store, var));
        let Some((floor, ceiling)) = all_bounds.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1))) else {
            return store.fail();
        };
        Self::confine(store, self.result, floor, ceiling)?;
        let (low, high) = Self::bounds(store, self.result);
        if high < ceiling {
            self.vars.iter().try_for_each(|&var| Self::confine(store, var, -i64::MAX, high))?;
        }
        if floor == high {
            store.retire();
            return Ok(());
        }
        let mut contenders = self.vars.iter().copied().filter(|&var| Self::bounds(store, var).1 >= low);
        match contenders.next() {
            Some(first) if contenders.all(|other| other == first) => Self::confine(store, first, low, high),
            Some(_) => Ok(()),
            None => store.fail(),
        }
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let past = reason.past();
        let bounds = |var: Var| Self::oriented(past.min(var), past.max(var));
        let (low, high) = bounds(self.result);
        let is_supposed = reason.supposed() == Some(self.result.index());
        let ceiling = self.vars.iter().map(|&var| bounds(var).1).max().unwrap_or(i64::MIN);
        // The variables and the result lie either side of a line. It is drawn next to what is supposed.
        if let Some(&above) = self
            .vars
            .iter()
            .filter(|&&var| bounds(var).0 > high)
            .min_by_key(|var| Some(var.index()) != reason.supposed())
        {
            let line = if is_supposed { high } else { bounds(above).0 - 1 };
            Self::cite(reason, self.result, -i64::MAX, line);
            Self::cite(reason, above, line + 1, i64::MAX);
        } else if ceiling < low {
            let line = if is_supposed || reason.supposed().is_none() { low - 1 } else { ceiling };
            Self::cite(reason, self.result, line + 1, i64::MAX);
            self.vars.iter().for_each(|&var| Self::cite(reason, var, -i64::MAX, line));
        } else {
            return false;
        }
        true
    }

    fn wakes_on(&self, _position: usize) -> Event {
        Event::Bounds
    }

    fn cost(&self) -> Cost {
        if self.vars.len() <= 3 { Cost::Low } else { Cost::Medium }
    }

    fn orderings(&self) -> Vec<([Var; 2], Option<Literal>)> {
        self.vars.iter().map(|&var| (if MAX { [var, self.result] } else { [self.result, var] }, None)).collect()
    }

    fn kind(&self) -> &'static str {
        if MAX { "max" } else { "min" }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{Check, Consistency};

    #[test]
    fn min_has_bounds_strength() {
        Check::new(1..=5, |model, v| _ = model.min(&v[1..], v[0]), |v| v[1..].iter().min() == Some(&v[0]))
            .claim(Consistency::Bounds)
            .run()
            .unwrap();
    }

    #[test]
    fn max_has_bounds_strength() {
        Check::new(1..=5, |model, v| _ = model.max(&v[1..], v[0]), |v| v[1..].iter().max() == Some(&v[0]))
            .claim(Consistency::Bounds)
            .run()
            .unwrap();
    }
}
