//! The order in which propagators run, how often, and what ends it.

use super::{Puppet, engine_of, halt, listing, runs};
use crate::Rng;
use crate::compile::first_fixpoint;
use crate::constraints::support::visit_changed;
use crate::engine::{Conflict, Cost, Halt, Setup, Store, Var};

#[test]
fn the_cheapest_runs_first_and_then_the_longest_waiting() {
    let (mut engine, vars) = engine_of([const { 0..=9 }; 6]);
    for (var, cost) in vars.into_iter().zip([Cost::High, Cost::Medium, Cost::Low].into_iter().cycle()) {
        Puppet { cost, ..Puppet::on(&[var]) }.join(&mut engine);
    }
    for position in [3, 0, 1, 4, 5, 2] {
        engine.store.remove(vars[position], 0).unwrap();
    }
    assert_eq!(runs(&mut engine), [5, 2, 1, 4, 3, 0]);
}

#[test]
fn a_full_queue_loses_and_repeats_nobody_when_all_are_woken_again() {
    for count in 1..=17 {
        let (mut engine, [x]) = engine_of([0..=63]);
        (0..count).for_each(|_| Puppet::on(&[x]).join(&mut engine));
        for round in 0..4 {
            engine.store.set_min(x, 2 * round + 1).unwrap();
            engine.store.set_min(x, 2 * round + 2).unwrap();
            assert_eq!(runs(&mut engine), Vec::from_iter(0..count));
        }
    }
}

/// Takes one value off the top, while that is above 5.
fn nibble(var: Var) -> impl Fn(&mut Store) -> Result<(), Conflict> {
    move |store| store.set_max(var, (store.max(var) - 1).max(5))
}

#[test]
fn a_propagator_wakes_itself_unless_it_is_idempotent_on_distinct_variables() {
    for (idempotent, repeats, expected) in [(false, false, 5), (false, true, 5), (true, false, 1), (true, true, 5)] {
        let (mut engine, [x, y]) = engine_of([0..=9, 0..=9]);
        // That another propagator has the same variable is no repetition.
        Puppet::on(&[y]).join(&mut engine);
        let scope = if repeats { vec![x, x + 1, y] } else { vec![x, y] };
        Puppet { idempotent, ..Puppet::on(&scope).doing(nibble(x)) }.join(&mut engine);
        engine.store.remove(x, 0).unwrap();
        assert_eq!(runs(&mut engine), vec![1; expected]);
        engine.store.remove(x, 1).unwrap();
        assert!(!runs(&mut engine).is_empty());
    }
}

#[test]
fn a_propagator_that_asks_to_run_again_does_so_once() {
    for idempotent in [false, true] {
        let (mut engine, [x]) = engine_of([0..=9]);
        let ask_twice = move |store: &mut Store| {
            if store.max(x) > 5 {
                store.run_again();
                store.run_again();
            }
            nibble(x)(store)
        };
        Puppet { idempotent, ..Puppet::on(&[x]).doing(ask_twice) }.join(&mut engine);
        engine.store.remove(x, 0).unwrap();
        assert_eq!((runs(&mut engine), engine.store.max(x)), (vec![0; 5], 5));
    }
}

#[test]
fn a_conflict_names_its_propagator_and_outranks_a_stop() {
    let (mut engine, [x]) = engine_of([0..=9]);
    Puppet::on(&[x]).join(&mut engine);
    Puppet::on(&[x]).doing(|store| store.fail()).join(&mut engine);
    Puppet::on(&[x]).join(&mut engine);
    for (limit, expected) in [(1, Halt::Stopped(())), (2, Halt::Failed(Some(1))), (9, Halt::Failed(Some(1)))] {
        engine.store.open_level();
        engine.store.remove(x, 0).unwrap();
        assert_eq!(halt(&mut engine, limit), expected);
        engine.store.backtrack_to(0);
        assert!(runs(&mut engine).is_empty());
    }
}

#[test]
fn the_first_fixpoint_runs_everyone_and_sweeps_only_with_the_cheap() {
    let (mut engine, [x]) = engine_of([0..=9]);
    for (cost, scope) in [(Cost::High, &[x][..]), (Cost::Low, &[x]), (Cost::Medium, &[])] {
        Puppet { cost, ..Puppet::on(scope) }.join(&mut engine);
    }
    let mut runs = Vec::new();
    first_fixpoint(&mut engine, listing(&mut runs, 99)).unwrap();
    runs.dedup();
    assert_eq!(runs, [1, 2, 0]);
}

#[test]
fn the_first_fixpoint_settles_a_chain_in_linear_work_whatever_its_order() {
    const LENGTH: usize = 100;
    for seed in 0..4 {
        let (mut engine, vars) = engine_of([const { 0..LENGTH as i32 }; LENGTH]);
        let mut links: Vec<_> = vars.windows(2).map(|pair| (pair[0], pair[1])).collect();
        Rng::new(seed).shuffle(&mut links);
        for (a, b) in links {
            let less = move |store: &mut Store| {
                store.set_max(a, store.max(b) - 1)?;
                store.set_min(b, store.min(a) + 1)
            };
            Puppet { cost: Cost::Low, idempotent: true, ..Puppet::on(&[a, b]).doing(less) }.join(&mut engine);
        }
        assert_eq!(first_fixpoint(&mut engine, listing(&mut Vec::new(), 3 * LENGTH)), Ok(()));
        assert!(vars.iter().zip(0..).all(|(&var, value)| engine.store.value(var) == Some(value)));
    }
}

#[test]
fn a_long_visit_pauses_for_the_limits_and_misses_no_position() {
    for idempotent in [false, true] {
        for (steps_each, expected_runs) in [(1, 1), (1 << 15, 3), (1 << 20, 6)] {
            let (mut engine, vars) = engine_of([const { 0..=9 }; 5]);
            let visited = Setup(&mut engine.store).reversible(0);
            let visit_all = move |store: &mut Store| {
                let is_through = visit_changed(store, steps_each, |store, position| {
                    assert_eq!(store.get(visited), position as i64);
                    store.set(visited, position as i64 + 1);
                    Ok(())
                })?;
                assert!(!is_through || store.get(visited) == 5);
                if is_through {
                    store.retire();
                }
                Ok(())
            };
            Puppet { idempotent, ..Puppet::on(&vars).doing(visit_all) }.join(&mut engine);
            engine.store.queue.schedule_all_changed(0);
            assert_eq!((runs(&mut engine).len(), engine.store.get(visited)), (expected_runs, 5));
            engine.store.queue.schedule_all_changed(0);
            assert!(runs(&mut engine).is_empty());
        }
    }
}
