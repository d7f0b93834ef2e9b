//! Locked candidates: a value that one house has only where it overlaps another leaves the rest of the other.

use crate::compile::{BitsetGroup, Compiler, Pass, Technique};
use crate::constraints::support::remove_bits;
use crate::engine::{Conflict, Propagator, Reason, Store, Var};
use crate::model::kinds;

pub(crate) struct LockedCandidates;

impl Pass for LockedCandidates {
    fn run(&mut self, compiler: &mut Compiler<'_>) {
        let (groups, overlaps) = (compiler.groups.clone(), compiler.overlaps.clone());
        for [a, b] in overlaps.iter().map(|pair| pair.map(|group| &groups[group])) {
            // Whoever has claimed both houses reasons about their overlap too.
            if !(compiler.is_claimed(a.id) && compiler.is_claimed(b.id)) {
                let overlap = Box::new(Overlap([Remainder::of(a, b), Remainder::of(b, a)]));
                compiler.derive(Technique::Overlap, &[a.id, b.id], |compiler| compiler.emit(a.id, [overlap as _]));
            }
        }
    }
}

/// The part of a house that lies outside the overlap.
#[derive(Clone)]
struct Remainder {
    vars: Vec<Var>,
    /// The values of the whole house, as bits from `base`.
    base: i32,
    values: u64,
}

impl Remainder {
    fn of(house: &BitsetGroup, other: &BitsetGroup) -> Self {
        let vars = house.vars.iter().copied().filter(|var| !other.vars.contains(var)).collect();
        Self { vars, base: house.base, values: house.bits(house.base) }
    }

    /// The values that the house must have in the overlap.
    #[inline]
    fn confined(&self, bits: impl Fn(Var, i32) -> u64) -> u64 {
        self.vars.iter().fold(self.values, |confined, &var| confined & !bits(var, self.base))
    }
}

/// Runs beside the propagators of the two houses.
#[derive(Clone)]
struct Overlap([Remainder; 2]);

impl Propagator for Overlap {
    fn scope(&self) -> Vec<Var> {
        self.0.iter().flat_map(|remainder| remainder.vars.iter().copied()).collect()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        for (own, other) in [(&self.0[0], &self.0[1]), (&self.0[1], &self.0[0])] {
            let confined = own.confined(|var, base| store.bits(var, base));
            for &var in &other.vars {
                if store.bits(var, own.base) & confined != 0 {
                    remove_bits(store, var, own.base, confined)?;
                }
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let past = reason.past();
        for (own, other) in [(&self.0[0], &self.0[1]), (&self.0[1], &self.0[0])] {
            let confined = own.confined(|var, base| past.bits(var, base));
            let is_stranded =
                |&&var: &&Var| u64::from((past.bits(var, own.base) & confined).count_ones()) == past.size(var);
            if let Some(&stranded) = other.vars.iter().find(is_stranded) {
                reason.cite_domain(stranded);
                for &var in &own.vars {
                    reason.cite_removed_bits(var, own.base, past.bits(stranded, own.base));
                }
                return true;
            }
        }
        false
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        kinds::ALL_DIFFERENT
    }
}
