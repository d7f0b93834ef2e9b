//! All-different by value consistency, or *singleton propagation*: a fixed variable's value leaves the others.
//! In a sudoku this finds the naked singles. It uses nothing that a propagator of your own could not.

use super::{Conflict, Cost, Event, Propagator, Reason, Store, Var};

pub(crate) const ALL_DIFFERENT: &str = "all-different";

/// After trying about this many removals, a run ends and asks for another, so that a time limit can be checked between.
const LONGEST_RUN: usize = 1 << 16;

#[derive(Clone)]
pub(crate) struct AllDifferentByValue {
    pub(crate) vars: Vec<Var>,
    /// A value that any number of them may take.
    pub(crate) exempt: Option<i32>,
}

impl Propagator for AllDifferentByValue {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let mut removals = 0;
        while let Some(position) = store.next_changed() {
            if let Some(value) = store.value(self.vars[position])
                && Some(value) != self.exempt
            {
                for others in [&self.vars[..position], &self.vars[position + 1..]] {
                    others.iter().try_for_each(|&other| store.remove(other, value))?;
                }
                removals += self.vars.len();
            }
            if removals >= LONGEST_RUN {
                store.run_again();
                break;
            }
        }
        Ok(())
    }

    fn wakes_on(&self, _position: usize) -> Event {
        Event::Fixed
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    /// A variable that this run fixes comes back through `next_changed`, so the run finishes the cascade.
    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        ALL_DIFFERENT
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        explain_clash(reason, &self.vars, self.exempt)
    }
}

/// Cites two variables that have the same value, and tells whether there are any.
pub(crate) fn explain_clash(reason: &mut Reason<'_>, vars: &[Var], exempt: Option<i32>) -> bool {
    let past = reason.past();
    let taken_by = |var: Var| past.value(var).filter(|&value| Some(value) != exempt);
    // The variable whose pruning is being explained is nearly always one of the two.
    let clash_with_supposed = || {
        let own = *vars.iter().find(|var| Some(var.index()) == reason.supposed())?;
        let value = taken_by(own)?;
        let other = *vars.iter().find(|&&other| other != own && taken_by(other) == Some(value))?;
        Some([own, other])
    };
    let any_clash = || {
        let mut taken: Vec<(i32, Var)> = vars.iter().filter_map(|&var| Some((taken_by(var)?, var))).collect();
        taken.sort_unstable();
        taken.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| [pair[0].1, pair[1].1])
    };
    let Some([first, second]) = clash_with_supposed().or_else(any_clash) else { return false };
    reason.cite_domain(first);
    reason.cite_domain(second);
    true
}
