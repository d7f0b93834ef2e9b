//! Element: an array indexed by a variable.

use std::borrow::Borrow;

use super::support::{is_narrow, retain_ranges, runs};
use super::table::Allowed;
use crate::engine::{Conflict, Literal, Past, Propagator, Reason, Store, Var};
use crate::model::{Model, Posted, collect_vars};

const KIND: &str = "element";

impl Model {
    /// `values[index] == result`. The index counts from 0, and must lie within the array.
    /// Domain strength.
    ///
    /// A run costs one pass over the array.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (month, days) = (model.var(1..=12), model.var(1..30));
    /// model.element(month - 1, [31, 28, 31, 30], days);
    /// let solution = Solver::new(&model)?.search().first().expect("there is one");
    /// assert_eq!(solution.value(month), 2);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn element(&mut self, index: Var, values: impl IntoIterator<Item: Borrow<i32>>, result: Var) -> Posted<'_> {
        let cells: Vec<i32> = (0..).zip(values).flat_map(|(place, value)| [place, *value.borrow()]).collect();
        self.post(Allowed::new(KIND, &[index, result], &cells, cells.len() / 2))
    }

    /// `vars[index] == result`. The index counts from 0, and must lie within the array.
    ///
    /// Domain strength, if no variable appears twice.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let array = [model.var(1..=3), model.var(4..=6)];
    /// let (index, five) = (model.var(0..2), model.constant(5));
    /// model.element_var(index, array, five);
    /// let solution = Solver::new(&model)?.search().first().expect("there is one");
    /// assert_eq!(solution.values([index, array[1]]), [1, 5]);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn element_var(&mut self, index: Var, vars: impl IntoIterator<Item: Borrow<Var>>, result: Var) -> Posted<'_> {
        self.post(Element { index, vars: collect_vars(vars), result, candidates: Vec::new(), ranges: Vec::new() })
    }
}

#[derive(Clone)]
struct Element {
    index: Var,
    vars: Vec<Var>,
    result: Var,
    /// Scratch: the variables that the index can choose, and their values.
    candidates: Vec<Var>,
    ranges: Vec<(i64, i64)>,
}

/// Whether two variables can be equal.
fn can_meet(store: &Store, x: Var, y: Var) -> bool {
    if x.base() == y.base() {
        return x == y;
    }
    if is_narrow(store, y) {
        return store.bits(x, store.min(y)) & store.bits(y, store.min(y)) != 0;
    }
    store.ranges(x).any(|run| store.value_from(y, *run.start()).is_some_and(|value| value <= *run.end()))
}

/// Narrows `target` to the values that one of `sources` has.
fn retain_union(store: &mut Store, target: Var, sources: &[Var], ranges: &mut Vec<(i64, i64)>) -> Result<(), Conflict> {
    if is_narrow(store, target) {
        let base = store.min(target);
        let union = sources.iter().fold(0, |union, &var| union | store.bits(var, base));
        return store.retain_bits(target, base, union);
    }
    ranges.clear();
    ranges.extend(sources.iter().flat_map(|&var| runs(store, var)));
    ranges.sort_unstable();
    retain_ranges(store, target, ranges.iter().copied())
}

fn are_apart(past: Past<'_>, x: Var, y: Var) -> bool {
    past.ranges(y).all(|run| past.lacks_range(x, (*run.start()).into(), (*run.end()).into()))
}

/// Why two variables cannot be equal: a line between their bounds, or one lacks the values of the other.
fn explain_apart(reason: &mut Reason<'_>, x: Var, y: Var) -> bool {
    let past = reason.past();
    let rank = |var: Var| (Some(var.index()) != reason.supposed(), past.size(var));
    let (first, second) = if rank(x) < rank(y) { (x, y) } else { (y, x) };
    if x.base() == y.base() {
        return x != y;
    } else if past.max(first) < past.min(second) && reason.is_wide(second) {
        reason.cite_max(first, past.max(first));
        reason.cite_min(second, i64::from(past.max(first)) + 1);
    } else if past.min(first) > past.max(second) && reason.is_wide(second) {
        reason.cite_min(first, past.min(first));
        reason.cite_max(second, i64::from(past.min(first)) - 1);
    } else {
        reason.cite_domain(first);
        past.ranges(first).for_each(|run| reason.cite_removed_range(second, *run.start(), *run.end()));
    }
    are_apart(past, second, first)
}

impl Element {
    /// A change to a variable that the index cannot choose makes no difference.
    fn is_affected(&self, store: &mut Store) -> bool {
        let mut is_affected = false;
        while let Some(position) = store.next_changed() {
            is_affected |= position >= self.vars.len() || store.contains(self.index, position as i64);
        }
        is_affected
    }
}

impl Propagator for Element {
    fn scope(&self) -> Vec<Var> {
        self.vars.iter().copied().chain([self.index, self.result]).collect()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if !self.is_affected(store) {
            return Ok(());
        }
        let Self { index, ref vars, result, ref mut candidates, ref mut ranges } = *self;
        store.set_min(index, 0)?;
        store.set_max(index, vars.len() as i64 - 1)?;
        candidates.clear();
        let mut next = Some(store.min(index));
        while let Some(place) = next {
            if can_meet(store, vars[place as usize], result) {
                candidates.push(vars[place as usize]);
            } else {
                store.remove(index, place)?;
            }
            next = store.value_from(index, i64::from(place) + 1);
        }
        retain_union(store, result, candidates, ranges)?;
        if let Some(place) = store.value(index) {
            let chosen = vars[place as usize];
            retain_union(store, chosen, &[result], ranges)?;
            if store.value(result).is_some_and(|value| store.value(chosen) == Some(value)) {
                store.retire();
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let (past, granted) = (reason.past(), reason.granted());
        let is_settled =
            |var: Var| reason.supposed() == Some(self.result.index()) && are_apart(granted, var, self.result);
        let settled: Vec<bool> = self.vars.iter().map(|&var| is_settled(var)).collect();
        (0..).zip(&self.vars).zip(settled).all(|((place, &var), is_settled): ((i64, _), _)| {
            if is_settled && granted.contains(self.index, place) || past.contains(self.index, place) {
                return explain_apart(reason, var, self.result);
            }
            reason.cite_removed(self.index, place);
            true
        })
    }

    fn orderings(&self) -> Vec<([Var; 2], Option<Literal>)> {
        let both_ways = |(place, &var)| {
            [[var, self.result], [self.result, var]].map(|pair| (pair, Some(Literal::equal(self.index, place))))
        };
        (0..).zip(&self.vars).flat_map(both_ways).collect()
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        KIND
    }
}

#[cfg(test)]
mod tests {
    use crate::constraints::support::probe::{ANY, propagated};
    use crate::testing::{Check, Consistency};
    use crate::{Domain, Model};

    fn get(values: &[i32], index: i32) -> Option<i32> {
        values.get(usize::try_from(index).ok()?).copied()
    }

    #[test]
    fn over_constants_has_domain_strength() {
        let check = || {
            Check::with_data(
                2..=2,
                |draw| draw.list(0..=6, |draw| draw.value_at(1)),
                |model, v, array| _ = model.element(v[0], array, v[1]),
                |v, array| get(array, v[0]) == Some(v[1]),
            )
            .claim(Consistency::Domain)
        };
        check().run().unwrap();
        check().within(|position, _| if position == 0 { -1..=6 } else { -200..=200 }).run().unwrap();
    }

    #[test]
    fn over_variables_has_domain_strength() {
        let check = || {
            Check::new(
                2..=6,
                |model, v| _ = model.element_var(v[0], &v[2..], v[1]),
                |v| get(&v[2..], v[0]) == Some(v[1]),
            )
            .claim(Consistency::Domain)
        };
        check().cases(128).run().unwrap();
        let scattered = [i32::MIN, 0, 1, 2, 70, i32::MAX];
        check()
            .within(|position, _| if position == 0 { Domain::from(-1..=4) } else { scattered.into() })
            .run()
            .unwrap();
    }

    #[test]
    fn joins_wide_domains() {
        let mut model = Model::new();
        let (index, result) = (model.var(ANY), model.var(Domain::from(0).complement()));
        let array = [model.var(i32::MIN..=-5), model.constant(0), model.var(7..=i32::MAX)];
        model.element_var(index, array, result);
        let expected = [[0, 2].into(), Domain::from(-4..=6).complement()];
        assert_eq!(propagated(&model, [index, result]), Some(expected));
    }
}
