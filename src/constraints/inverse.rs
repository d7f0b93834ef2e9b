//! Inverse: two permutations that undo each other.

use std::borrow::Borrow;
use std::iter::from_fn;

use super::support::{distinct, full_words};
use crate::engine::{Conflict, Propagator, Reason, ReversibleWords, Setup, Store, Var, ones};
use crate::model::{Fault, Model, Posted, collect_vars};

const KIND: &str = "inverse";

/// Memory grows with the square of the size, and is 2 GB at this one.
const LARGEST: usize = 1 << 16;

/// About how many values one run looks at.
const STEPS_IN_A_RUN: usize = 1 << 16;

impl Model {
    /// `forward[i] == j` exactly when `backward[j] == i`, and every value is a position, from 0.
    /// So the two are inverse permutations, and there is no solution if their lengths differ.
    ///
    /// Each of these equivalences has domain strength, which gives singles and hidden singles on
    /// both sides. For more, add an [`all_different`](Self::all_different) at domain strength.
    /// More than 65,536 variables on a side are refused, with [`Fault::TooLarge`].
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
        if size > LARGEST {
            return self.reject(KIND, Fault::TooLarge { size, most: LARGEST });
        }
        let has_repeats = distinct(&vars).0.len() < vars.len();
        self.post(Inverse { vars, size, has_repeats, seen: ReversibleWords::default(), pending: Vec::new() })
    }
}

#[derive(Clone)]
struct Inverse {
    /// One side, of `size` variables, then the other.
    vars: Vec<Var>,
    size: usize,
    has_repeats: bool,
    /// The values whose loss has not yet been passed on, by position. This is the first word, and each is a block of
    /// its own, so that losing a value saves no more than a word.
    seen: ReversibleWords,
    /// The positions to pass on from. One that is left over from another node does no harm.
    pending: Vec<usize>,
}

impl Inverse {
    /// A partner that loses a value here has nothing to tell in return, unless that fixes it.
    fn pass_on(&mut self, store: &mut Store, position: usize) -> Result<(), Conflict> {
        let var = self.vars[position];
        let words = self.size.div_ceil(64);
        let place = (position % self.size) as i64;
        let other_side = if position < self.size { self.size } else { 0 };
        store.set_min(var, 0)?;
        store.set_max(var, self.size as i64 - 1)?;
        for word in 0..words {
            let seen = self.seen.later(position * words + word);
            let lost = store.words(seen)[0] & !store.bits(var, word as i32 * 64);
            if lost != 0 {
                store.words_mut(seen)[0] ^= lost;
            }
            for partner in ones(lost).map(|bit| other_side + word * 64 + bit) {
                let was_open = !store.is_fixed(self.vars[partner]);
                store.remove(self.vars[partner], place)?;
                if was_open && store.is_fixed(self.vars[partner]) {
                    self.pending.push(partner);
                }
            }
        }
        let Some(partner) = store.value(var).map(|value| other_side + value as usize) else { return Ok(()) };
        if !store.is_fixed(self.vars[partner]) {
            self.pending.push(partner);
        }
        store.assign(self.vars[partner], place)
    }
}

impl Propagator for Inverse {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        let mut blocks = self.vars.iter().flat_map(|_| full_words(self.size)).map(|all| setup.reversible_words(&[all]));
        self.seen = blocks.next().unwrap_or_default();
        blocks.for_each(drop);
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if self.vars.len() != 2 * self.size {
            return store.fail();
        }
        self.pending.extend(from_fn(|| store.next_changed()));
        if !self.has_repeats {
            store.ignore_own_changes();
        }
        for _ in 0..=STEPS_IN_A_RUN / self.size.max(1) {
            let Some(position) = self.pending.pop() else { return Ok(()) };
            self.pass_on(store, position).inspect_err(|_| self.pending.clear())?;
        }
        // The limits are checked between runs.
        store.run_again();
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        if self.vars.len() != 2 * self.size {
            return true;
        }
        // Some variable has no value whose partner points back.
        let past = reason.past();
        let (forward, backward) = self.vars.split_at(self.size);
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
        KIND
    }
}

#[cfg(test)]
mod tests {
    use crate::constraints::support::probe::count;
    use crate::testing::Check;
    use crate::{Domain, Fault, Model, Solver};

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
    fn an_assignment_takes_a_run_or_two_and_not_one_for_each_few_partners() {
        let mut model = Model::new();
        let (forward, backward) = (model.vars(700, 0..700), model.vars(700, 0..700));
        model.inverse(&forward, &backward);
        let mut solver = Solver::new(&model).unwrap();
        let solution = solver.search().first().unwrap();
        assert!(undoes(&solution.values(&forward), &solution.values(&backward)));
        assert!(solver.statistics().propagations() < 2 * 700, "{}", solver.statistics());
    }

    #[test]
    fn one_that_would_not_fit_in_memory_is_refused() {
        let mut model = Model::new();
        let vars = model.vars(100_000, 0..100_000);
        model.inverse(&vars, &vars);
        assert_eq!(*Solver::new(&model).unwrap_err().fault(), Fault::TooLarge { size: 100_000, most: 65_536 });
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
