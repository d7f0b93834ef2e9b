//! A table of two variables with few values: each value of the first has a word of its partners.
//!
//! ```text
//! |x - y| = 1     y  1 2 3 4
//!             x = 1  0 1 0 0
//!             x = 2  1 0 1 0       x keeps a value whose word meets y, and y keeps the union of the words
//!             x = 3  0 1 0 1
//! ```

use crate::engine::{Conflict, Cost, Propagator, Reason, Store, Var, ones};
use crate::model::Model;

#[derive(Clone)]
pub(super) struct Pair {
    kind: &'static str,
    /// Not views.
    vars: [Var; 2],
    /// The values that bit 0 stands for.
    bases: [i32; 2],
    /// By value of the first variable.
    partners: Vec<u64>,
}

impl Pair {
    /// The relation whose rows, allowed or else forbidden, are in `cells`; if the variables suit it.
    pub(super) fn new(kind: &'static str, model: &Model, vars: &[Var], cells: &[i32], allowed: bool) -> Option<Self> {
        let [x, y] = <[Var; 2]>::try_from(vars).ok().filter(|[x, y]| x.index() != y.index())?;
        let narrow_bounds = |var: Var| {
            model.check_var(var).ok()?;
            let domain = model.domain(var);
            domain.min().zip(domain.max()).filter(|&(min, max)| max.abs_diff(min) < 64)
        };
        let ((x_min, x_max), (y_min, y_max)) = (narrow_bounds(x)?, narrow_bounds(y)?);
        let mut partners = vec![0_u64; (x_max - x_min) as usize + 1];
        for &[a, b] in cells.as_chunks().0 {
            if (x_min..=x_max).contains(&a) && (y_min..=y_max).contains(&b) {
                partners[(a - x_min) as usize] |= 1 << (b - y_min);
            }
        }
        if !allowed {
            partners.iter_mut().for_each(|partners| *partners = !*partners);
        }
        let bases = [x.to_base(x_min) as i32, y.to_base(y_min) as i32];
        Some(Self { kind, vars: [x.base(), y.base()], bases, partners })
    }

    /// The values of the second variable that go with one of `xs`.
    fn partners_of(&self, xs: u64) -> u64 {
        ones(xs).fold(0, |ys, x| ys | self.partners[x])
    }

    /// The values of the first variable that go with one of `ys`.
    fn partnered_by(&self, ys: u64) -> u64 {
        self.partners.iter().rev().fold(0, |xs, partners| 2 * xs + u64::from(partners & ys != 0))
    }
}

impl Propagator for Pair {
    fn scope(&self) -> Vec<Var> {
        self.vars.to_vec()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let ([x, y], [x_base, y_base]) = (self.vars, self.bases);
        let (xs, ys) = (store.all_bits(x, x_base), store.all_bits(y, y_base));
        let mut kept_xs = 0;
        let mut kept_ys = 0;
        let mut shared_ys = ys;
        for value in ones(xs) {
            let partners = self.partners[value] & ys;
            kept_xs |= u64::from(partners != 0) << value;
            kept_ys |= partners;
            shared_ys &= partners;
        }
        store.ignore_own_changes();
        if kept_xs != xs {
            store.retain_of_all_bits(x, x_base, kept_xs)?;
        }
        if kept_ys != ys {
            store.retain_of_all_bits(y, y_base, kept_ys)?;
        }
        if shared_ys == kept_ys || kept_xs.is_power_of_two() || kept_ys.is_power_of_two() {
            store.retire();
        }
        Ok(())
    }

    /// One side, the supposed one if either is, has no partner left. It may have any other such value too.
    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let ([x, y], [x_base, y_base]) = (self.vars, self.bases);
        let (xs, ys) = (reason.bits(x, x_base), reason.bits(y, y_base));
        if self.partners_of(xs) & ys != 0 {
            return false;
        }
        let (gone_xs, gone_ys) = if reason.supposed() == Some(y.index()) {
            let gone_xs = self.partnered_by(ys);
            (gone_xs, self.partners_of(self.partnered_by(!0) & !gone_xs))
        } else {
            let gone_ys = self.partners_of(xs);
            (self.partnered_by(!gone_ys), gone_ys)
        };
        reason.cite_removed_bits(x, x_base, gone_xs);
        reason.cite_removed_bits(y, y_base, gone_ys);
        true
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        self.kind
    }
}
