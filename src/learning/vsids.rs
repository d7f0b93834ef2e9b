//! Chaff's VSIDS: deciding on what the latest conflicts were about. Values come from phase saving, and once there is a
//! solution from that (solution-guided search, by Demirović, Chu and Stuckey).
//!
//! Each fact that a conflict's analysis meets raises the score of some *atoms*, and old scores decay. A variable
//! of a few values has two atoms for each: `x = v` and `x <= v`. So a value that has few places left in a house is
//! guessed at as readily as a variable that has few values. A Boolean or a wide variable is one atom.

use super::fact::{Claim, Fact};
use super::heap::Heap;
use crate::compile::Metadata;
use crate::engine::{Comparison, Literal, Store, Var, ones};

/// Each conflict counts this much more than the one before.
const GROWTH: f64 = 1.0 / 0.93;

/// Its one atom gathers the increments of all its bounds, and would otherwise crowd out the orderings of a schedule.
const SHARE_OF_A_WIDE_VARIABLE: f64 = 0.3;

#[derive(Default)]
pub(super) struct Vsids {
    /// The first atoms are the variables, and the rest are the `literals`.
    heap: Heap,
    variables: Vec<Variable>,
    literals: Vec<Literal>,
    /// By atom: the conflict that last raised it, as one raises it only once.
    raised_by: Vec<u64>,
    /// The atoms that have left the heap, each with a level at which it was settled.
    settled: Vec<(u32, usize)>,
    conflict: u64,
    increment: f64,
    /// Whether to try the values that are best for the objective before those of the best solution.
    pub(super) is_greedy: bool,
}

struct Variable {
    var: Var,
    /// The first of its literals' atoms, or 0 until it has been in a conflict.
    first_atom: u32,
    /// Its value in the best solution, and when it was last fixed.
    best: Option<i32>,
    phase: Option<i32>,
    /// The value that would be best for the objective, if that is known.
    best_end: Option<i32>,
}

impl Vsids {
    pub(super) fn new(store: &Store, metadata: &Metadata) -> Self {
        let mut vsids = Self { conflict: 1, increment: 1.0, ..Self::default() };
        for &var in &metadata.vars {
            vsids.variables.push(Variable { var, first_atom: 0, best: None, phase: None, best_end: None });
            // Far less than any conflict will add.
            vsids.add_atom(1e-6 * f64::from(metadata.degrees[var.index()]) / store.size(var) as f64);
        }
        vsids
    }

    fn add_atom(&mut self, score: f64) {
        self.heap.add(score);
        self.raised_by.push(0);
    }

    /// The fact has a part in the current conflict.
    #[inline]
    pub(super) fn bump(&mut self, store: &Store, fact: Fact) {
        match fact.as_bits(store).filter(|(_, all, _)| all.count_ones() > 2) {
            Some((least, all, gone)) => self.bump_literals(fact.var(), least, all, gone),
            None if matches!(fact.claim(), Claim::Lacks(_)) => self.raise(fact.var()),
            None => self.raise_by(fact.var(), SHARE_OF_A_WIDE_VARIABLE),
        }
    }

    /// Raises the literals that spell a fact: one value, or else bounds and holes. The bits count from `least`.
    fn bump_literals(&mut self, index: usize, least: i32, all: u64, gone: u64) {
        let Variable { var, first_atom, .. } = self.variables[index];
        if first_atom == 0 {
            self.variables[index].first_atom = self.raised_by.len() as u32;
            for value in least..=least + all.ilog2() as i32 {
                self.literals.extend([Literal::equal(var, value), Literal::at_most(var, value)]);
                self.add_atom(0.0);
                self.add_atom(0.0);
            }
        }
        let first = self.variables[index].first_atom as usize;
        let left = all & !gone;
        let (low, high) = (left.trailing_zeros() as usize, left.ilog2() as usize);
        if left.is_power_of_two() {
            return self.raise(first + 2 * low);
        } else if gone.is_power_of_two() {
            return self.raise(first + 2 * gone.ilog2() as usize);
        }
        if low > 0 {
            self.raise(first + 2 * (low - 1) + 1);
        }
        if high < all.ilog2() as usize {
            self.raise(first + 2 * high + 1);
        }
        ones(gone & !0 << low & !0 >> (63 - high)).for_each(|hole| self.raise(first + 2 * hole));
    }

    #[inline]
    fn raise(&mut self, atom: usize) {
        self.raise_by(atom, 1.0);
    }

    #[inline]
    fn raise_by(&mut self, atom: usize, share: f64) {
        if std::mem::replace(&mut self.raised_by[atom], self.conflict) != self.conflict {
            self.heap.raise(atom, share * self.increment);
        }
    }

    /// The current conflict is over.
    pub(super) fn decay(&mut self) {
        self.conflict += 1;
        self.increment *= GROWTH;
        if self.increment > 1e100 {
            self.heap.divide_scores(self.increment);
            self.increment = 1.0;
        }
    }

    pub(super) fn set_best_ends(&mut self, ends: Vec<Option<i32>>) {
        for (variable, end) in self.variables.iter_mut().zip(ends) {
            variable.best_end = end;
        }
    }

    /// Later decisions lean towards this solution.
    pub(super) fn follow_solution(&mut self, values: &[i32]) {
        for (variable, &value) in self.variables.iter_mut().zip(values) {
            variable.best = Some(value);
        }
    }

    /// Search is about to backtrack to this level.
    pub(super) fn note_undoing(&mut self, store: &Store, level: usize) {
        let log = store.log();
        for entry in (1..log.now()).rev().map(|time| log.entry(time)).take_while(|entry| entry.level as usize > level) {
            let variable = &mut self.variables[entry.var as usize];
            variable.phase = store.value(variable.var).or(variable.phase);
        }
        while let Some((atom, _)) = self.settled.pop_if(|settled| settled.1 > level) {
            self.heap.put_back(atom as usize);
        }
    }

    /// A decision on the open atom that scores most, or `None` at a solution.
    pub(super) fn choose(&mut self, store: &Store) -> Option<Literal> {
        loop {
            let atom = self.heap.best()?;
            match atom.checked_sub(self.variables.len()).map(|position| self.literals[position]) {
                Some(literal) if literal.truth(store).is_none() => return Some(self.side_of(literal)),
                None if !store.is_fixed(self.variables[atom].var) => return Some(self.decide_on(store, atom)),
                _ => {}
            }
            self.heap.remove_best();
            self.settled.push((atom as u32, store.level()));
        }
    }

    fn target(&self, index: usize) -> Option<i32> {
        let Variable { best, phase, best_end, .. } = self.variables[index];
        if self.is_greedy { best_end.or(best).or(phase) } else { best.or(phase).or(best_end) }
    }

    /// An equality is guessed to be true, which removes far more. A bound leans towards the target.
    fn side_of(&self, literal: Literal) -> Literal {
        let is_above = self.target(literal.var().index()).is_some_and(|target| target > literal.value());
        if literal.comparison() == Comparison::AtMost && is_above { !literal } else { literal }
    }

    /// Guesses the target, or else the end that is nearer to it.
    fn decide_on(&self, store: &Store, index: usize) -> Literal {
        let var = self.variables[index].var;
        let value = match self.target(index) {
            Some(target) if store.contains(var, target) => target,
            Some(target) if target > store.max(var) => store.max(var),
            _ => store.min(var),
        };
        Literal::equal(var, value)
    }
}
