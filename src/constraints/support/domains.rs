//! Reading domains, for code that serves both a run and a reason.

use crate::engine::{Literal, Past, Store, Var};

/// The domains as they are, or as they were. A variable read as a Boolean is false when it is 0.
pub(crate) trait Domains {
    fn bounds(&self, var: Var) -> (i64, i64);

    fn holds(&self, literal: Literal) -> bool;

    #[inline]
    fn is_true(&self, var: Var) -> bool {
        self.holds(Literal::not_equal(var, 0))
    }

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
    fn holds(&self, literal: Literal) -> bool {
        literal.truth(self) == Some(true)
    }
}

impl Domains for Past<'_> {
    #[inline]
    fn bounds(&self, var: Var) -> (i64, i64) {
        (self.min(var).into(), self.max(var).into())
    }

    #[inline]
    fn holds(&self, literal: Literal) -> bool {
        Past::holds(self, literal)
    }
}
