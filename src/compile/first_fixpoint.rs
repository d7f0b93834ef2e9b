//! The fixpoint before any decision, in which every propagator runs.
//!
//! To schedule them all is enough to be right, but takes quadratic time on `a < b < c < ...`, as the upper bounds creep
//! back one link a round. So the links run first: in reverse breadth-first order, and then forwards. That settles any chain.

use std::mem::take;

use crate::engine::{AnyPropagator, Cost, Engine, Halt, Propagation, Store};

const MOST_VARS_IN_A_LINK: usize = 8;

/// `after_run` is as for [`Engine::fixpoint`].
pub(crate) fn first_fixpoint<Stop>(
    engine: &mut Engine,
    mut after_run: impl FnMut(Propagation, &mut Store) -> Result<(), Stop>,
) -> Result<(), Halt<Stop>> {
    let links = links_breadth_first(engine);
    for &link in links.iter().rev().chain(&links) {
        engine.store.queue.clear();
        engine.store.queue.schedule_all_changed(link);
        engine.run_next(&mut after_run)?;
    }
    engine.schedule_all();
    engine.fixpoint(after_run)
}

fn is_link(propagator: &dyn AnyPropagator) -> bool {
    propagator.cost() == Cost::Low && propagator.inputs().len() <= MOST_VARS_IN_A_LINK
}

/// The links, each after one that it shares a variable with, if there is one.
fn links_breadth_first(engine: &Engine) -> Vec<usize> {
    let mut is_waiting: Vec<bool> = engine.propagators.iter().map(|propagator| is_link(&**propagator)).collect();
    let mut is_unvisited = vec![true; engine.store.var_count()];
    let mut order = Vec::new();
    let mut expanded = 0;
    for root in 0..engine.propagators.len() {
        if take(&mut is_waiting[root]) {
            order.push(root);
        }
        while let Some(&link) = order.get(expanded) {
            for var in engine.propagators[link].inputs() {
                if take(&mut is_unvisited[var.index()]) {
                    let neighbours = engine.store.queue.subscribers(var.index());
                    order.extend(neighbours.filter(|&neighbour| take(&mut is_waiting[neighbour])));
                }
            }
            expanded += 1;
        }
    }
    order
}
