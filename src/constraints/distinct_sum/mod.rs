//! A sum that knows which of its terms must differ. Users do not post it: the compiler makes it
//! of an equality and the all-different groups around it. A [combination](crate::Model::combination) is the same, with its own
//! list of sets in place of a total.
//!
//! Values are bit positions, counted from the least value of any term. What a run does depends
//! on the terms that are still open:
//!
//! | Open terms | Filter |
//! |---|---|
//! | up to three | `few`: exact |
//! | all different, of one sign, with few values | `combinations`: the sets of values that fit |
//! | otherwise | `bounds`: the least and greatest sums of different values |

mod bounds;
mod combinations;
mod few;
mod posting;
mod relaxation;
mod terms;
#[cfg(test)]
mod tests;

use crate::engine::{Conflict, Cost, Event, Propagator, Reason, ReversibleWords, Setup, Store, Var, ones};
use crate::model::{Combination, kinds};
use relaxation::Relaxation;
pub(crate) use terms::{Addend, MOST_TERMS};
use terms::{Filtered, Values};

/// The groups that make terms differ have their own propagators, on which this one relies.
#[derive(Clone)]
pub(crate) struct DistinctSum {
    terms: Vec<Addend>,
    /// Variables outside the sum, which lose a value that their peers within it need. They never wake the sum.
    neighbours: Vec<Var>,
    /// The terms, split into sets whose members differ and have one sign, the largest first.
    cliques: Vec<u64>,
    /// The value of bit 0.
    base: i32,
    /// What the signed bit positions add up to.
    total: i32,
    /// For a combination: the sets that take the place of the total, ascending.
    sets: Option<Vec<u16>>,
    /// It only repeats what other constraints say, so it waits for a term to be fixed.
    is_lazy: bool,
    /// Scratch.
    values: Values,
    /// By value: the neighbours that it has been taken from.
    reserved: ReversibleWords,
}

/// The terms that have more than one value.
#[derive(Clone, Copy)]
struct Open {
    terms: u64,
    /// The values that they have between them, and what they must add up to.
    joint: u64,
    total: i32,
}

impl DistinctSum {
    /// `terms = total`, where every term lies in `base..base + 64`. There are at most
    /// [`MOST_TERMS`] terms, all of different plain variables, and at most 64 neighbours.
    pub(crate) fn new(terms: Vec<Addend>, total: i128, base: i32, neighbours: Vec<Var>) -> Self {
        let at_base: i128 = terms.iter().map(|term| i128::from(term.sign()) * i128::from(base)).sum();
        // No sum of positions reaches this far, so the equality means the same.
        let total = (total - at_base).clamp(-1 << 16, 1 << 16) as i32;
        Self {
            cliques: cliques(&terms),
            terms,
            neighbours,
            base,
            total,
            sets: None,
            is_lazy: false,
            values: Values::default(),
            reserved: ReversibleWords::default(),
        }
    }

    /// A combination that knows nothing of the variables around it.
    pub(crate) fn of_combination(combination: &Combination) -> Self {
        let addend = |&var: &Var| Addend { var, negative: false, differs: 0, peers: 0 };
        Self::of_combination_among(combination, combination.vars.iter().map(addend).collect(), Vec::new())
    }

    /// The terms are the combination's variables.
    pub(crate) fn of_combination_among(
        combination: &Combination,
        mut terms: Vec<Addend>,
        neighbours: Vec<Var>,
    ) -> Self {
        let all = (1 << terms.len()) - 1;
        for (position, term) in (0..).zip(&mut terms) {
            term.differs = all & !(1 << position);
        }
        Self { sets: Some(combination.sets.clone()), ..Self::new(terms, 0, combination.base, neighbours) }
    }

    pub(crate) fn lazy(self) -> Self {
        Self { is_lazy: true, ..self }
    }

    /// Whether two terms of one sign differ, without which a plain sum knows as much.
    pub(crate) fn has_clique(&self) -> bool {
        self.cliques.len() < self.terms.len()
    }

    /// Reads the values of each term, given its position.
    #[inline]
    fn read(&mut self, bits: impl Fn(usize, Var, i32) -> u64) -> Open {
        let mut open = Open { terms: 0, joint: 0, total: self.total };
        for (position, (term, values)) in self.terms.iter().zip(&mut self.values).enumerate() {
            *values = bits(position, term.var, self.base);
            let is_open = u64::from(*values & values.wrapping_sub(1) != 0);
            open.terms |= is_open << position;
            open.joint |= is_open * *values;
            open.total -= (1 - is_open as i32) * term.sign() * values.trailing_zeros() as i32;
        }
        open
    }

    #[inline(always)]
    fn filter(&mut self, Open { terms: open, joint, total }: Open) -> Result<Filtered, Conflict> {
        let (terms, values) = (&self.terms[..], &mut self.values);
        if let Some(sets) = &self.sets {
            return combinations::filter_by_sets(values, (1 << terms.len()) - 1, 0, sets);
        }
        let is_clique = |first: usize| {
            let fits =
                |term: usize| terms[term].negative == terms[first].negative && open & !terms[term].differs == 1 << term;
            open & !self.cliques[0] == 0 || ones(open).all(fits)
        };
        let mut positions = ones(open);
        match [positions.next(), positions.next(), positions.next(), positions.next()] {
            [None, ..] => (total == 0).then_some(Filtered { needed: 0, settled: true }).ok_or(Conflict),
            [Some(x), None, ..] => few::one(terms, values, x, total),
            [Some(x), Some(y), None, _] => few::two(terms, values, [x, y], total),
            [Some(x), Some(y), Some(z), None] => few::three(terms, values, [x, y, z], total),
            [Some(x), ..] if combinations::covers(joint) && is_clique(x) => {
                combinations::filter(values, open, joint, terms[x].sign() * total)
            }
            _ => bounds::filter(terms, &self.cliques, values, open, total),
        }
    }

    /// Whether filtering these values ends in a conflict.
    fn refutes(&mut self, mut values: Values) -> bool {
        let count = self.terms.len();
        loop {
            for (position, term) in self.terms.iter().enumerate() {
                let own = values[position];
                if own.is_power_of_two() {
                    for other in ones(term.differs) {
                        values[other] &= !own;
                    }
                }
            }
            if values[..count].contains(&0) {
                return true;
            }
            let open = self.read(|position, _, _| values[position]);
            if self.filter(open).is_err() {
                return true;
            } else if self.values[..count] == values[..count] {
                return false;
            }
            values = self.values;
        }
    }

    /// Cites the lost values that the conflict needs. A neighbour may have taken one value from its peers.
    fn explain_beside(&mut self, reason: &mut Reason<'_>, neighbour: Option<usize>) -> bool {
        let count = self.terms.len();
        let [mut values, mut taken, mut granted] = [Values::default(); 3];
        for (position, term) in self.terms.iter().enumerate() {
            values[position] = reason.bits(term.var, self.base);
            granted[position] = reason.granted().bits(term.var, self.base);
            if let Some(neighbour) = neighbour.filter(|neighbour| term.peers >> neighbour & 1 == 1) {
                taken[position] = reason.bits(self.neighbours[neighbour], self.base);
            }
        }
        let mut is_refuted = |values: &Values| self.refutes(std::array::from_fn(|term| values[term] & !taken[term]));
        if !is_refuted(&values) {
            return false;
        }
        let mut relaxation = Relaxation { values, is_refuted };
        relaxation.give_back(&granted[..count]);
        let relaxed = relaxation.values;
        for (term, values) in self.terms.iter().zip(relaxed) {
            reason.cite_removed_bits(term.var, self.base, !values);
        }
        if let Some(neighbour) = neighbour {
            reason.cite_domain(self.neighbours[neighbour]);
        }
        true
    }

    /// Takes each needed value from the neighbours that differ from all of its places.
    #[inline]
    fn reserve(&self, store: &mut Store, open: u64, needed: u64) -> Result<(), Conflict> {
        for bit in ones(needed) {
            // A term without the value rules no neighbour out.
            let peers = |term: usize| self.terms[term].peers | (self.values[term] >> bit & 1).wrapping_sub(1);
            let common = ones(open).fold(!store.words(self.reserved)[bit], |common, term| common & peers(term));
            if common != 0 {
                store.words_mut(self.reserved)[bit] |= common;
                ones(common).try_for_each(|peer| store.remove(self.neighbours[peer], self.base + bit as i32))?;
            }
        }
        Ok(())
    }
}

/// Splits the terms greedily, the largest clique first.
fn cliques(terms: &[Addend]) -> Vec<u64> {
    let grow = |seed: usize, left: u64| {
        let fits = |clique: u64, term: &Addend| clique & !term.differs == 0 && term.negative == terms[seed].negative;
        ones(left).fold(1 << seed, |clique, next| clique | u64::from(fits(clique, &terms[next])) << next)
    };
    let mut cliques = Vec::new();
    let mut left = (1 << terms.len()) - 1;
    while let Some(clique) = ones(left).map(|seed| grow(seed, left)).max_by_key(|clique| clique.count_ones()) {
        cliques.push(clique);
        left &= !clique;
    }
    cliques
}

impl Propagator for DistinctSum {
    fn scope(&self) -> Vec<Var> {
        self.terms.iter().map(|term| term.var).chain(self.neighbours.iter().copied()).collect()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        store.ignore_own_changes();
        loop {
            let open = self.read(|_, var, base| store.all_bits(var, base));
            let Filtered { needed, settled } = self.filter(open)?;
            let mut narrowed = 0;
            let mut fixed = 0;
            let mut is_solved = true;
            for (term, (&values, addend)) in self.values.iter().zip(&self.terms).enumerate() {
                let is_fixed = values & values.wrapping_sub(1) == 0;
                narrowed |= u64::from(values != store.all_bits(addend.var, self.base)) << term;
                fixed |= u64::from(is_fixed) * values;
                is_solved &= is_fixed;
            }
            ones(narrowed)
                .try_for_each(|term| store.retain_of_all_bits(self.terms[term].var, self.base, self.values[term]))?;
            // The groups take a fixed value from the neighbours.
            self.reserve(store, open.terms, needed & !fixed)?;
            if settled {
                if is_solved {
                    store.retire();
                }
                return Ok(());
            }
        }
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let supposed = reason.supposed();
        let beside = self.neighbours.iter().position(|var| Some(var.index()) == supposed);
        // A failure may have come of narrowing a neighbour.
        let mut suspects = if supposed.is_none() { 0..self.neighbours.len() } else { 0..0 };
        self.explain_beside(reason, beside)
            || suspects.any(|at| reason.is_fixed(self.neighbours[at]) && self.explain_beside(reason, Some(at)))
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        let joint = self.terms.iter().fold(1, |joint, term| joint | setup.bits(term.var, self.base));
        self.reserved = setup.reversible_words(&[0; 64][..=joint.ilog2() as usize]);
    }

    /// A long sum of several cliques mostly reasons on bounds, so holes are not worth a run.
    fn wakes_on(&self, position: usize) -> Event {
        match self.terms.len() {
            terms if position >= terms => Event::Never,
            ..=3 => Event::Domain,
            _ if self.is_lazy => Event::Fixed,
            _ if self.cliques.len() > 1 => Event::Bounds,
            _ => Event::Domain,
        }
    }

    fn cost(&self) -> Cost {
        if self.terms.len() <= 3 && self.sets.is_none() { Cost::Low } else { Cost::Medium }
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        if self.sets.is_some() { kinds::COMBINATION } else { "distinct-sum" }
    }
}
