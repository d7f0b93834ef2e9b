//! Lexicographic order between two sequences.

use std::borrow::Borrow;

use super::support::Domains;
use crate::engine::{Conflict, Event, Propagator, Reason, Reversible, Setup, Store, Var};
use crate::model::{Model, Posted, collect_vars};

impl Model {
    /// `left` comes before `right` in dictionary order, as slices do: a proper prefix comes first.
    ///
    /// Domain strength, if no variable appears twice.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (left, right) = (model.bools(2), model.bools(2));
    /// model.lex_less(&left, &right);
    /// assert_eq!(Solver::new(&model)?.search().count(), 6);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn lex_less(
        &mut self,
        left: impl IntoIterator<Item: Borrow<Var>>,
        right: impl IntoIterator<Item: Borrow<Var>>,
    ) -> Posted<'_> {
        let (left, right) = (collect_vars(left), collect_vars(right));
        self.post(Lex { may_tie: left.len() < right.len(), left, right, tied: Reversible::default() })
    }

    /// As [`lex_less`](Self::lex_less), but the sequences may also be equal.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (left, right) = (model.bools(2), model.bools(2));
    /// model.lex_at_most(&left, &right);
    /// assert_eq!(Solver::new(&model)?.search().count(), 10);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn lex_at_most(
        &mut self,
        left: impl IntoIterator<Item: Borrow<Var>>,
        right: impl IntoIterator<Item: Borrow<Var>>,
    ) -> Posted<'_> {
        let (left, right) = (collect_vars(left), collect_vars(right));
        self.post(Lex { may_tie: left.len() <= right.len(), left, right, tied: Reversible::default() })
    }
}

#[derive(Clone)]
struct Lex {
    left: Vec<Var>,
    right: Vec<Var>,
    /// Whether the constraint holds when the sequences agree as far as both go.
    may_tie: bool,
    /// How many pairs at the front are known to be equal.
    tied: Reversible,
}

impl Lex {
    fn pairs_from(&self, position: usize) -> impl Iterator<Item = (Var, Var)> + '_ {
        self.left[position..].iter().copied().zip(self.right[position..].iter().copied())
    }

    /// Whether the pairs from `position` on can be in order.
    fn can_hold_from(&self, store: &Store, position: usize) -> bool {
        let mut leads = self.pairs_from(position).map(|(x, y)| greatest_lead(store, x, y));
        leads.find(|&lead| lead != 0).map_or(self.may_tie, |lead| lead > 0)
    }
}

/// The most that `y - x` can be.
fn greatest_lead(domains: &impl Domains, x: Var, y: Var) -> i64 {
    if x.base() == y.base() { y.offset() - x.offset() } else { domains.bounds(y).1 - domains.bounds(x).0 }
}

/// Enforces `x + gap <= y`.
fn order(store: &mut Store, x: Var, y: Var, gap: i64) -> Result<(), Conflict> {
    if greatest_lead(store, x, y) < gap {
        return store.fail();
    }
    store.set_max(x, i64::from(store.max(y)) - gap)?;
    store.set_min(y, i64::from(store.min(x)) + gap)
}

impl Propagator for Lex {
    fn scope(&self) -> Vec<Var> {
        [&self.left[..], &self.right[..]].concat()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.tied = setup.reversible(0);
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let tied = store.get(self.tied) as usize;
        for (position, (x, y)) in (tied..).zip(self.pairs_from(tied)) {
            order(store, x, y, 0)?;
            if greatest_lead(store, x, y) == 0 {
                store.set(self.tied, position as i64 + 1);
                continue;
            }
            if !self.can_hold_from(store, position + 1) {
                order(store, x, y, 1)?;
            }
            if greatest_lead(store, y, x) < 0 {
                store.retire();
            }
            return Ok(());
        }
        if self.may_tie { Ok(()) } else { store.fail() }
    }

    /// Cites `x >= y` for each pair, up to the first for which it can cite `x > y`.
    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let past = reason.past();
        for (x, y) in self.pairs_from(0) {
            let lead = greatest_lead(&past, x, y);
            if lead > 0 {
                return false;
            } else if x.base() != y.base() {
                // Any slack goes to the variable that is not supposed.
                let gap = i64::from(lead < 0);
                let is_y_supposed = reason.supposed() == Some(y.index());
                let threshold = if is_y_supposed { past.bounds(y).1 + gap } else { past.bounds(x).0 };
                reason.cite_min(x, threshold);
                reason.cite_max(y, threshold - gap);
            }
            if lead < 0 {
                return true;
            }
        }
        !self.may_tie
    }

    fn wakes_on(&self, _position: usize) -> Event {
        Event::Bounds
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        "lex"
    }
}

#[cfg(test)]
mod tests {
    use crate::constraints::support::probe::reason;
    use crate::testing::{Check, Consistency};
    use crate::{Literal, Model};

    #[test]
    fn orders_as_slices_do_with_domain_strength() {
        let check = || {
            Check::with_data(
                0..=7,
                |draw| ((draw.arity() / 2 + draw.below(2)).min(draw.arity()), draw.flip()),
                |model, vars, &(middle, strict)| {
                    let (left, right) = vars.split_at(middle);
                    if strict {
                        model.lex_less(left, right)
                    } else {
                        model.lex_at_most(left, right)
                    };
                },
                |values, &(middle, strict)| {
                    let (left, right) = values.split_at(middle);
                    if strict { left < right } else { left <= right }
                },
            )
            .claim(Consistency::Domain)
        };
        check().cases(128).run().unwrap();
        check().within(|_, _| 0..=2).run().unwrap();
        check().within(|_, _| [i32::MIN, 0, 1, i32::MAX]).run().unwrap();
    }

    #[test]
    fn cites_nothing_after_the_pair_that_decides() {
        let mut model = Model::new();
        let (left, right) = (model.vars(3, 0..=9), model.vars(3, 0..=9));
        model.lex_at_most(&left, &right);
        let supposed = [(left[2], 1), (left[0], 4), (right[0], 4), (right[1], 6)].map(|(x, v)| Literal::equal(x, v));
        assert_eq!(
            reason(&model, &supposed, left[1], 7..=9),
            "not (x0 in {4..=9} and x1 in {7..=9} and x3 in {0..=4} and x4 in {0..=6})"
        );
    }
}
