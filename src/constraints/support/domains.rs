//! Reading domains, for code that serves both a run and a reason.

use crate::engine::{Past, Store, Var};

/// The domains as they are, or as they were. A variable read as a Boolean is false when it is 0.
pub(crate) trait Domains {
    fn bounds(&self, var: Var) -> (i64, i64);

    fn is_true(&self, var: Var) -> bool;

    #[inline]
    fn is_false(&self, var: Var) -> bool {
        self.bounds(var) == (0, 0)
    }
}

impl Domains for Store {
    #[inline]
    fn bounds(&self, var: Var) -> (i64, i64) {
        (self.min(var).into(), self.max(var).into())
    }

    #[inline]
    fn is_true(&self, var: Var) -> bool {
        !self.contains(var, 0)
    }
}

impl Domains for Past<'_> {
    #[inline]
    fn bounds(&self, var: Var) -> (i64, i64) {
        (self.min(var).into(), self.max(var).into())
    }

    #[inline]
    fn is_true(&self, var: Var) -> bool {
        !self.contains(var, 0)
    }
}
