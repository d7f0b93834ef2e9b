//! All-different by value consistency, or *singleton propagation*: a fixed variable's value leaves the others.
//! In a sudoku this finds the naked singles. It uses nothing that a propagator of your own could not.

use super::{Conflict, Cost, Event, Propagator, Reason, Store, Var};

pub(crate) const ALL_DIFFERENT: &str = "all-different";

/// After this many removals a run gives way, so that the limits can be checked.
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

/// Cites two variables that have the same value. The one whose pruning is being explained is the first to look at.
pub(crate) fn explain_clash(reason: &mut Reason<'_>, vars: &[Var], exempt: Option<i32>) -> bool {
    let past = reason.past();
    let fixed = vars.iter().filter_map(|&var| Some((past.value(var).filter(|&value| Some(value) != exempt)?, var)));
    let clash = match vars.iter().find(|var| Some(var.index()) == reason.supposed()) {
        Some(&own) => past
            .value(own)
            .and_then(|value| fixed.clone().find(|&other| other.0 == value && other.1 != own))
            .map(|(_, other)| [own, other]),
        None => None,
    };
    let clash = clash.or_else(|| {
        let mut fixed: Vec<(i32, Var)> = fixed.collect();
        fixed.sort_unstable();
        fixed.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| [pair[0].1, pair[1].1])
    });
    for var in clash.into_iter().flatten() {
        reason.cite_domain(var);
    }
    clash.is_some()
}
