//! Bounds that the constraints put on variables that were declared without any.

use std::collections::{HashMap, VecDeque};

use super::intervals::consequences;
use super::span::Span;
use crate::flatzinc::program::{Constraint, Id, Unbounded};

/// Bounds can creep for ever, so each constraint is looked at no more often than this.
const MOST_VISITS: u8 = 32;

/// Narrows the spans by the constraints on the unbounded variables. `None` if there is no solution.
pub(super) fn infer(constraints: &[Constraint], unbounded: &[Unbounded], mut spans: Vec<Span>) -> Option<Vec<Span>> {
    let mut readers: HashMap<Id, Vec<usize>> = unbounded.iter().map(|variable| (variable.id, Vec::new())).collect();
    let mut queue = VecDeque::new();
    let mut is_queued = vec![false; constraints.len()];
    for (position, constraint) in constraints.iter().enumerate() {
        for id in constraint.rule.ids() {
            readers.entry(id).and_modify(|readers| {
                readers.push(position);
                is_queued[position] = true;
            });
        }
        if is_queued[position] {
            queue.push_back(position);
        }
    }

    let (mut visits, mut changes) = (vec![0; constraints.len()], vec![0_u8; spans.len()]);
    while let Some(position) = queue.pop_front() {
        is_queued[position] = false;
        visits[position] += 1;
        for (id, allowed) in consequences(&constraints[position].rule, &|id| spans[id]) {
            let old = spans[id];
            spans[id] = old.overlap(allowed)?;
            if spans[id] != old && changes[id] < MOST_VISITS {
                changes[id] += 1;
                for &reader in readers.get(&id).into_iter().flatten() {
                    if visits[reader] < MOST_VISITS && !is_queued[reader] {
                        is_queued[reader] = true;
                        queue.push_back(reader);
                    }
                }
            }
        }
    }
    Some(spans)
}
