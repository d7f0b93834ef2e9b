//! Inverse: two permutations that undo each other.

use std::borrow::Borrow;

use super::support::full_words;
use crate::engine::{Conflict, Propagator, Reason, ReversibleWords, Setup, Store, Var, ones};
use crate::model::{Model, Posted, collect_vars};

impl Model {
    /// `forward[i] == j` exactly when `backward[j] == i`, and every value is a position, from 0.
    /// So the two are inverse permutations, and there is no solution if their lengths differ.
    ///
    /// Each of these equivalences has domain strength, which gives singles and hidden singles on
    /// both sides. For more, add an [`all_different`](Self::all_different) at domain strength.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let seat_of = [model.constant(2), model.constant(0), model.var(0..3)];
    /// let guest_at = model.vars(3, 0..3);
    /// model.inverse(seat_of, &guest_at);
    /// let solution = Solver::new(&model)?.search().first().expect("there is one");
    /// assert_eq!(solution.values(&guest_at), [1, 2, 0]);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn inverse(
        &mut self,
        forward: impl IntoIterator<Item: Borrow<Var>>,
        backward: impl IntoIterator<Item: Borrow<Var>>,
    ) -> Posted<'_> {
        let mut vars = collect_vars(forward);
        let size = vars.len();
        vars.extend(collect_vars(backward));
        self.post(Inverse { vars, size, seen: Vec::new() })
    }
}

#[derive(Clone)]
struct Inverse {
    /// One side, of `size` variables, then the other.
    vars: Vec<Var>,
    size: usize,
    /// By position: the values whose loss has not yet been passed on.
    seen: Vec<ReversibleWords>,
}

impl Inverse {
    fn pass_on(&self, store: &mut Store, position: usize) -> Result<(), Conflict> {
        let (var, seen) = (self.vars[position], self.seen[position]);
        let (forward, backward) = self.vars.split_at(self.size);
        let (place, partners) = position.checked_sub(self.size).map_or((position, backward), |place| (place, forward));
        store.set_min(var, 0)?;
        store.set_max(var, self.size as i64 - 1)?;
        for (word, partners) in partners.chunks(64).enumerate() {
            let lost = store.words(seen)[word] & !store.bits(var, word as i32 * 64);
            if lost != 0 {
                store.words_mut(seen)[word] ^= lost;
                ones(lost).try_for_each(|bit| store.remove(partners[bit], place as i64))?;
            }
        }
        store.value(var).map_or(Ok(()), |value| store.assign(partners[value as usize], place as i64))
    }
}

impl Propagator for Inverse {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        let all: Vec<u64> = full_words(self.size).collect();
        self.seen = self.vars.iter().map(|_| setup.reversible_words(&all)).collect();
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if self.vars.len() != 2 * self.size {
            return store.fail();
        }
        store.visit_changed(self.size, |store, position| self.pass_on(store, position)).map(drop)
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        if self.vars.len() != 2 * self.size {
            return true;
        }
        // Some variable has no value whose partner points back.
        let (past, (forward, backward)) = (reason.past(), self.vars.split_at(self.size));
        let all =
            (0..).zip(forward).map(|each| (each, backward)).chain((0..).zip(backward).map(|each| (each, forward)));
        let is_stranded = |&((place, &var), partners): &((i64, &Var), &[Var])| {
            let mut values = past.values(var).map_while(|value| partners.get(value as usize));
            past.min(var) >= 0 && values.all(|&partner| !past.contains(partner, place))
        };
        let supposed = all.clone().filter(|((_, var), _)| Some(var.index()) == reason.supposed());
        let Some(((place, &var), partners)) = supposed.chain(all).find(is_stranded) else { return false };
        for (value, &partner) in (0_i64..).zip(partners) {
            if past.contains(var, value) {
                reason.cite_removed(partner, place)
            } else {
                reason.cite_removed(var, value)
            }
        }
        true
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        "inverse"
    }
}

#[cfg(test)]
mod tests {
    use crate::constraints::support::probe::count;
    use crate::testing::Check;
    use crate::{Domain, Model};

    fn undoes(one: &[i32], other: &[i32]) -> bool {
        (0..).zip(one).all(|(place, &value)| usize::try_from(value).is_ok_and(|value| other.get(value) == Some(&place)))
    }

    fn mirrors(one: &[Domain], other: &[Domain]) -> bool {
        (0..).zip(one).all(|(place, domain)| {
            domain
                .values()
                .map(|value| &other[value as usize])
                .all(|partner| partner.contains(place) && (domain.size() > 1 || partner.size() == 1))
        })
    }

    fn both_ways<T>(items: &[T], test: fn(&[T], &[T]) -> bool) -> bool {
        let (forward, backward) = items.split_at(items.len() / 2);
        test(forward, backward) && test(backward, forward)
    }

    #[test]
    fn keeps_each_equivalence_at_domain_strength() {
        let check = || {
            Check::new(
                0..=6,
                |model, vars| _ = model.inverse(&vars[..vars.len() / 2], &vars[vars.len() / 2..]),
                |values| both_ways(values, undoes),
            )
            .claim_that(|domains, ()| both_ways(domains, mirrors))
        };
        check().cases(128).run().unwrap();
        check().within(|_, arity| 0..(arity as i32 / 2).max(1)).cases(512).run().unwrap();
    }

    #[test]
    fn a_permutation_that_is_its_own_inverse() {
        let mut model = Model::new();
        let vars = model.vars(7, -1..=7);
        model.inverse(&vars, &vars);
        assert_eq!(count(&model), 232);
    }

    #[test]
    fn spans_several_words() {
        // Steps of 5 make five cycles, each of which stays or turns as a whole.
        let mut model = Model::new();
        let forward: Vec<_> = (0..130).map(|place| model.var([place, (place + 5) % 130])).collect();
        let backward = model.vars(130, 0..130);
        model.inverse(&forward, &backward);
        assert_eq!(count(&model), 32);
    }
}
