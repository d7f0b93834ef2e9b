//! A constraint in which each end of `i32` stands for itself and all that lies beyond it.

use std::collections::BTreeMap;

use super::intervals::consequences;
use super::span::Span;
use crate::flatzinc::program::{Id, Rule};
use crate::{Conflict, Propagator, Store, Var};

/// Bounds can creep through billions of values, so a propagator takes only this many steps that leave over half of a
/// domain. It checks its constraint all the same.
const MOST_SMALL_STEPS: u32 = 2_000;

/// Accepts the clamped image of every solution over the integers, and perhaps more.
#[derive(Clone)]
pub(super) struct Relaxed {
    rule: Rule,
    /// Each variable, and its bounds over the integers.
    vars: BTreeMap<Id, (Var, Span)>,
    small_steps: u32,
}

impl Relaxed {
    pub(super) fn new(rule: Rule, var: impl Fn(Id) -> Var, spans: &[Span]) -> Self {
        let vars = rule.ids().into_iter().map(|id| (id, (var(id), spans[id]))).collect();
        Self { rule, vars, small_steps: 0 }
    }

    fn span(&self, id: Id, store: &Store) -> Span {
        let (var, inferred) = self.vars[&id];
        Span::unclamped(store.min(var), store.max(var)).overlap(inferred).expect("the domain lies within its bounds")
    }
}

impl Propagator for Relaxed {
    fn scope(&self) -> Vec<Var> {
        self.vars.values().map(|&(var, _)| var).collect()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        for (id, allowed) in consequences(&self.rule, &|id| self.span(id, store)) {
            let Some(left) = self.span(id, store).overlap(allowed) else { return store.fail() };
            let var = self.vars[&id].0;
            let (min, max) = left.clamped().into_inner();
            let width = max.abs_diff(min);
            let old_width = store.max(var).abs_diff(store.min(var));
            if width > old_width / 2 {
                if width == old_width || self.small_steps == MOST_SMALL_STEPS {
                    continue;
                }
                self.small_steps += 1;
            }
            store.set_min(var, min)?;
            store.set_max(var, max)?;
        }
        Ok(())
    }
}
