//! Nogoods, as users see them.

use std::fmt;

use crate::engine::{Domain, Var};

/// Facts that cannot all hold: one that search has [learnt](crate::Observer::on_nogood), or a
/// [reason](crate::Trace::reason) that a constraint gave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nogood(Vec<(Var, Domain)>);

impl Nogood {
    /// Each fact is that a variable takes one of some values. The variables ascend, are plain, and
    /// may be Booleans that the solver added to stand for conditions of a clause.
    pub fn facts(&self) -> &[(Var, Domain)] {
        &self.0
    }

    pub(crate) fn new(facts: impl IntoIterator<Item = (Var, Domain)>) -> Self {
        let mut facts = Vec::from_iter(facts);
        facts.sort_unstable_by_key(|&(var, _)| var);
        facts.dedup_by(|next, first| {
            if next.0 == first.0 {
                first.1 = first.1.intersection(&next.1);
            }
            next.0 == first.0
        });
        Self(facts)
    }
}

impl fmt::Display for Nogood {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts: Vec<String> = self.0.iter().map(|(var, values)| format!("{var} in {values}")).collect();
        write!(f, "not ({})", facts.join(" and "))
    }
}
