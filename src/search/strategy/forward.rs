//! Forward checking: a variable wakes its constraints once, when search assigns it. A narrowing wakes
//! nothing, so a variable with one value left is still unassigned.

use super::depth_first::Style;
use crate::engine::{Literal, Reversible, ReversibleWords, Setup, Store, Var};
use crate::search::branching::Branching;
use crate::search::context::{Context, Stepped};

pub(super) struct Forward {
    /// The set of variables that search has assigned: the first of a row of one-word blocks, so that
    /// a level saves one word and not the whole set.
    assigned: ReversibleWords,
    assigned_last: Reversible,
}

impl Forward {
    pub(super) fn new(assigned_last: Reversible) -> Self {
        Self { assigned: ReversibleWords::default(), assigned_last }
    }

    fn is_assigned(&self, store: &Store, var: Var) -> bool {
        store.words(self.assigned.later(var.index() / 64))[0] >> (var.index() % 64) & 1 == 1
    }

    /// Marks a fixed variable as assigned, and wakes its constraints.
    fn assign(&self, store: &mut Store, var: Var) {
        store.words_mut(self.assigned.later(var.index() / 64))[0] |= 1 << (var.index() % 64);
        store.set(self.assigned_last, var.index() as i64);
        store.wake_on(var);
    }

    /// The first unassigned variable with the fewest values.
    fn fewest_values(&self, store: &Store, vars: &[Var]) -> Option<Var> {
        let mut best = (u64::MAX, None);
        for &var in vars.iter().filter(|&&var| !self.is_assigned(store, var)) {
            let size = store.size(var);
            if size < best.0 {
                best = (size, Some(var));
            }
            if size == 1 {
                break;
            }
        }
        best.1
    }
}

impl Style for Forward {
    fn start(&mut self, store: &mut Store, variables: usize) {
        let blocks: Vec<_> = (0..=variables / 64).map(|_| Setup(store).reversible_words(&[0])).collect();
        self.assigned = blocks[0];
    }

    /// What is fixed from the start counts as assigned.
    fn give<'a>(&self, cx: &mut Context<'a>, part: &[Literal]) -> Stepped<'a> {
        let mut failure = cx.give(part)?;
        let mut givens = cx.overseer.layout.vars.clone();
        givens.retain(|&var| cx.engine.store.is_fixed(var));
        for var in givens {
            if failure.is_none() {
                self.assign(cx.store(), var);
                failure = cx.step(None, |_| Ok(()))?;
            }
        }
        Ok(failure)
    }

    fn choose(&self, cx: &mut Context<'_>, branching: &mut Branching) -> Option<Literal> {
        let var = self.fewest_values(&cx.engine.store, &cx.overseer.layout.vars);
        let own = var.map(|var| Literal::equal(var, cx.engine.store.min(var)));
        // A brancher passes over a variable with one value, which would leave it unchecked until last.
        if var.is_some_and(|var| cx.engine.store.is_fixed(var)) { own } else { branching.ask(cx).or(own) }
    }

    fn decide<'a>(&self, cx: &mut Context<'a>, decision: Literal) -> Stepped<'a> {
        cx.step(Some(decision), |store| {
            decision.enforce(store)?;
            if store.is_fixed(decision.var()) {
                self.assign(store, decision.var());
            }
            Ok(())
        })
    }
}
