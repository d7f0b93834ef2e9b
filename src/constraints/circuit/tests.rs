use std::iter::successors;

use crate::constraints::support::probe::{ANY, count, propagated};
use crate::testing::Check;
use crate::{Domain, Model, Options, Solver};

fn is_circuit(next: &[i32]) -> bool {
    let walk = successors(next.first(), |&&node| next.get(usize::try_from(node).ok()?));
    next.is_empty() || walk.take(next.len()).position(|&node| node == 0) == Some(next.len() - 1)
}

fn is_strongly_connected(next: &[Domain]) -> bool {
    (0..next.len() as i32).all(|start| {
        let step =
            |reached: Domain, _| reached.values().fold(reached.clone(), |all, node| all.union(&next[node as usize]));
        next.iter().fold(Domain::from(start), step).size() == next.len() as u64
    })
}

/// Whether no successor is taken already, or closes a short cycle.
fn has_no_bad_successor(next: &[Domain]) -> bool {
    (0..).zip(next).all(|(node, domain)| {
        domain.values().all(|value| {
            let is_taken = (0..).zip(next).any(|(other, domain)| other != node && domain.value() == Some(value));
            let chain = successors(Some(value), |&at| next[at as usize].value());
            !is_taken && chain.take(next.len() - 1).all(|at| at != node)
        })
    })
}

#[test]
fn prunes_subtours_and_checks_reachability() {
    let check = || {
        Check::new(0..=6, |model, vars| _ = model.circuit(vars), is_circuit)
            .claim_that(|next, ()| has_no_bad_successor(next) && is_strongly_connected(next))
    };
    check().cases(64).run().unwrap();
    check().within(|_, arity| 0..arity as i32).cases(512).run().unwrap();
}

#[test]
fn counts_the_tours_of_a_complete_graph() {
    let mut model = Model::new();
    let next = model.vars(7, ANY);
    model.circuit(&next);
    assert_eq!(count(&model), 720);
}

#[test]
fn fails_at_once_if_there_is_no_way_back() {
    let mut model = Model::new();
    let next = [model.vars(70, 0..140), model.vars(70, 70..140)].concat();
    model.circuit(&next);
    assert_eq!(propagated(&model, []), None);
}

#[test]
fn goes_round_a_long_ring_both_ways() {
    let mut model = Model::new();
    let next: Vec<_> = (0..200).map(|node| model.var([(node + 1) % 200, (node + 199) % 200])).collect();
    model.circuit(&next);
    assert_eq!(count(&model), 2);
}

fn is_subcircuit(next: &[i32]) -> bool {
    let visited: Vec<i32> = (0..).zip(next).filter(|&(node, &next)| node != next).map(|(node, _)| node).collect();
    let renumbered = visited.iter().map(|&node| Some(visited.binary_search(&next[node as usize]).ok()? as i32));
    renumbered.collect::<Option<Vec<_>>>().is_some_and(|next| is_circuit(&next))
}

/// Whether each node that may be visited reaches each that must be, and is reached by it.
fn is_within_reach(next: &[Domain]) -> bool {
    let reached = |start: i32| {
        let step =
            |reached: Domain, _| reached.values().fold(reached.clone(), |all, node| all.union(&next[node as usize]));
        next.iter().fold(Domain::from(start), step)
    };
    let mut required = (0..).zip(next).filter(|(node, next)| !next.contains(*node));
    required.all(|(a, _)| {
        (0..).zip(next).all(|(b, next)| next.value() == Some(b) || reached(a).contains(b) && reached(b).contains(a))
    })
}

#[test]
fn a_subcircuit_leaves_out_what_is_beyond_reach() {
    let check = || {
        Check::new(0..=6, |model, vars| _ = model.subcircuit(vars), is_subcircuit)
            .claim_that(|next, ()| is_within_reach(next))
    };
    check().cases(64).run().unwrap();
    check().within(|_, arity| 0..arity as i32).cases(192).run().unwrap();
}

#[test]
fn a_long_sparse_subcircuit_takes_any_one_loop() {
    // A hundred triangles, each of which can be gone round one way.
    let mut model = Model::new();
    let next: Vec<_> = (0..300).map(|node| model.var([node, node / 3 * 3 + (node + 1) % 3])).collect();
    model.subcircuit(&next);
    assert_eq!(count(&model), 101);
    assert_eq!(Solver::with_options(&model, Options::new().learning(true)).unwrap().search().count(), 101);
}

#[test]
fn propagates_a_huge_complete_graph() {
    let mut model = Model::new();
    let next = model.vars(50_000, 0..50_000);
    model.circuit(&next);
    assert_eq!(propagated(&model, [next[0]]), Some([(1..50_000).into()]));
}
