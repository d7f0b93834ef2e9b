//! Two houses that overlap: a value that one has only in the overlap leaves the rest of the other.

use crate::constraints::support::remove_bits;
use crate::engine::{Conflict, Propagator, Reason, Store, Var};
use crate::model::kinds;

/// The part of a house that lies outside the overlap.
#[derive(Clone)]
pub(crate) struct Wing {
    pub(crate) vars: Vec<Var>,
    /// The values of the whole house, as bits from `base`.
    pub(crate) base: i32,
    pub(crate) values: u64,
}

impl Wing {
    /// The values that the house must have in the overlap.
    #[inline]
    fn confined(&self, bits: impl Fn(Var, i32) -> u64) -> u64 {
        self.vars.iter().fold(self.values, |confined, &var| confined & !bits(var, self.base))
    }
}

/// Runs beside the propagators of the two houses.
#[derive(Clone)]
pub(crate) struct Overlap(pub(crate) [Wing; 2]);

impl Propagator for Overlap {
    fn scope(&self) -> Vec<Var> {
        self.0.iter().flat_map(|wing| wing.vars.iter().copied()).collect()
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
                own.vars.iter().for_each(|&var| reason.cite_removed_bits(var, own.base, past.bits(stranded, own.base)));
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
