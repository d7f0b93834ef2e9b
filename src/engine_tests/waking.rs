//! Which propagators a change wakes, and what they are told of it.

use std::iter::from_fn;
use std::sync::{Arc, Mutex};

use super::{Puppet, engine_of, halt, runs};
use crate::engine::{Engine, Event, Halt, Store, Var};

#[test]
fn a_change_wakes_exactly_those_who_wait_for_its_event() {
    use Event::{Bounds, Domain, Fixed, Max, Min};
    let events = [Fixed, Min, Max, Bounds, Domain];
    for top in [9, 999] {
        let (mut engine, [x, other]) = engine_of([0..=top, 0..=top]);
        events.iter().for_each(|&event| Puppet { event, ..Puppet::on(&[x]) }.join(&mut engine));
        let mut woken_by = |var: Var, removed: &[(i32, i32)]| -> Vec<Event> {
            engine.store.backtrack_to(0);
            engine.store.open_level();
            removed.iter().for_each(|&(low, high)| engine.store.remove_range(var, low, high).unwrap());
            let mut woken = runs(&mut engine);
            woken.sort_unstable();
            woken.into_iter().map(|id| events[id]).collect()
        };
        assert_eq!(woken_by(x, &[(4, 4)]), [Domain]);
        assert_eq!(woken_by(x, &[(0, 0)]), [Min, Bounds, Domain]);
        assert_eq!(woken_by(x, &[(top, top)]), [Max, Bounds, Domain]);
        assert_eq!(woken_by(x, &[(0, 0), (top, top)]), [Min, Max, Bounds, Domain]);
        assert_eq!(woken_by(x, &[(1, top)]), events);
        assert_eq!(woken_by(x, &[(0, top - 1)]), events);
        assert_eq!(woken_by(other, &[(1, top)]), []);
    }
}

#[test]
fn the_loss_of_a_value_wakes_who_waits_for_it_and_few_others() {
    for top in [9, 999] {
        let (mut engine, [x]) = engine_of([-3..=top]);
        let values = [-3, -2, -1, 4, top - 1, top];
        values
            .iter()
            .for_each(|value| Puppet { event: Event::Value(value + 7), ..Puppet::on(&[x + 7]) }.join(&mut engine));
        let mut woken_by = |low: i32, high: i32| -> Vec<i32> {
            engine.store.backtrack_to(0);
            engine.store.open_level();
            engine.store.remove_range(x, low, high).unwrap();
            runs(&mut engine).into_iter().map(|id| values[id]).collect()
        };
        assert_eq!(woken_by(-3, -2), [-3, -2]);
        assert_eq!(woken_by(top, top), [top]);
        assert_eq!(woken_by(-2, top), values);
        assert_eq!(woken_by(4, 4), if top == 9 { &[4] } else { &values[..] });
    }
}

#[test]
fn moving_both_bounds_at_once_raises_both_events() {
    let (mut engine, [x]) = engine_of([0..=9]);
    for event in [Event::Fixed, Event::Min, Event::Max, Event::Bounds] {
        Puppet { event, ..Puppet::on(&[x]) }.join(&mut engine);
    }
    engine.store.set_bounds(x, 2, 7).unwrap();
    assert_eq!(runs(&mut engine), [1, 2, 3]);
}

#[test]
fn a_narrowing_that_removes_nothing_wakes_nobody() {
    for top in [9, 999] {
        let (mut engine, [x, fixed]) = engine_of([0..=top, 5..=5]);
        engine.store.remove_range(x, 3, 5).unwrap();
        Puppet::on(&[x, fixed]).join(&mut engine);
        let store = &mut engine.store;
        store.assign(fixed, 5).unwrap();
        store.set_min(x, 0).unwrap();
        store.set_max(x, top).unwrap();
        store.restrict(x, &(..).into()).unwrap();
        store.retain(x, |_| true).unwrap();
        for (low, high) in [(3, 5), (4, 4), (7, 6), (0, -1), (top + 1, top), (-9, -2), (top + 2, top + 9)] {
            store.remove_range(x, low, high).unwrap();
        }
        assert!(runs(&mut engine).is_empty());
    }
}

/// Adds a propagator that takes its changed positions, and returns a way to collect them.
fn listen(engine: &mut Engine, scope: &[Var]) -> impl Fn() -> Vec<usize> + use<> {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let ear = Arc::clone(&heard);
    let take_changes = move |store: &mut Store| {
        ear.lock().unwrap().extend(from_fn(|| store.next_changed()).take(1000));
        Ok(())
    };
    Puppet::on(scope).doing(take_changes).join(engine);
    move || std::mem::take(&mut *heard.lock().unwrap())
}

#[test]
fn a_propagator_hears_of_every_position_at_first_and_then_of_those_that_changed() {
    let (mut engine, vars) = engine_of([const { 0..=9 }; 200]);
    let arities = [0, 1, 63, 64, 65, 128, 129, 200];
    let listeners = arities.map(|arity| listen(&mut engine, &vars[..arity]));
    let assert_heard = |engine: &mut Engine, changed: &[usize]| {
        runs(engine);
        for (heard, arity) in listeners.iter().zip(arities) {
            assert_eq!(heard(), Vec::from_iter(changed.iter().copied().filter(|&position| position < arity)));
        }
    };
    // Waking marks the whole scope, even if part of it is marked already.
    engine.store.remove(vars[0], 0).unwrap();
    (0..arities.len()).for_each(|id| engine.store.queue.schedule_all_changed(id));
    assert_heard(&mut engine, &Vec::from_iter(0..200));

    // What a backtrack undoes is never heard of.
    engine.store.open_level();
    vars.iter().for_each(|&var| engine.store.remove(var, 1).unwrap());
    engine.store.backtrack_to(0);
    assert!(runs(&mut engine).is_empty());

    let changed = [0, 2, 62, 63, 64, 70, 127, 128, 199];
    for value in [4, 5] {
        changed.iter().for_each(|&position| engine.store.remove(vars[position], value).unwrap());
    }
    assert_heard(&mut engine, &changed);
}

#[test]
fn a_variable_that_appears_twice_is_heard_of_at_both_positions() {
    let (mut engine, [x, y]) = engine_of([0..=9, 0..=9]);
    let heard = listen(&mut engine, &[x, y, x + 1]);
    engine.store.remove(x, 4).unwrap();
    assert_eq!((runs(&mut engine), heard()), (vec![0], vec![0, 2]));
}

#[test]
fn a_propagator_hears_of_its_own_change_behind_the_positions_that_it_has_taken() {
    let (mut engine, vars) = engine_of([const { 0..=9 }; 200]);
    let narrow_the_first = move |store: &mut Store| {
        if store.contains(vars[0], 0) {
            assert_eq!(from_fn(|| store.next_changed()).count(), 200);
            store.remove(vars[0], 0)?;
            assert_eq!([store.next_changed(), store.next_changed()], [Some(0), None]);
        }
        Ok(())
    };
    Puppet::on(&vars).doing(narrow_the_first).join(&mut engine);
    engine.schedule_all();
    assert_eq!(runs(&mut engine), [0, 0]);
}

#[test]
fn a_failed_propagator_forgets_the_changes_it_did_not_take() {
    for idempotent in [false, true] {
        let (mut engine, [x, y]) = engine_of([0..=9, 0..=9]);
        let refuse_x = move |store: &mut Store| {
            if store.is_fixed(x) {
                return store.fail();
            }
            assert_eq!([store.next_changed(), store.next_changed()], [Some(1), None]);
            Ok(())
        };
        Puppet { idempotent, ..Puppet::on(&[x, y]).doing(refuse_x) }.join(&mut engine);
        engine.store.open_level();
        engine.store.assign(x, 1).unwrap();
        assert_eq!(halt(&mut engine, 9), Halt::Failed(Some(0)));
        engine.store.backtrack_to(0);
        engine.store.assign(y, 1).unwrap();
        assert_eq!(runs(&mut engine), [0]);
    }
}

#[test]
fn a_retired_propagator_sleeps_until_search_backtracks_past_its_retirement() {
    for idempotent in [false, true] {
        let (mut engine, [x, y]) = engine_of([0..=9, 0..=9]);
        for var in [x, y] {
            let retire = move |store: &mut Store| {
                store.retire();
                store.set_max(var, store.max(var) - 1)
            };
            Puppet { idempotent, ..Puppet::on(&[var]).doing(retire) }.join(&mut engine);
        }
        let mut woken_above = |level: usize, vars: &[Var]| {
            engine.store.backtrack_to(level);
            engine.store.open_level();
            vars.iter().for_each(|&var| engine.store.remove(var, engine.store.min(var)).unwrap());
            runs(&mut engine)
        };
        assert_eq!(woken_above(0, &[x]), [0]);
        assert_eq!(woken_above(1, &[x, y]), [1]);
        assert!(woken_above(2, &[x, y]).is_empty());
        assert!(woken_above(2, &[x, y]).is_empty());
        assert_eq!(woken_above(1, &[x, y]), [1]);
        assert_eq!(woken_above(0, &[x, y]), [0, 1]);
    }
}

#[test]
fn a_propagator_without_subscriptions_runs_only_on_request() {
    let (mut engine, [x, y, z]) = engine_of([0..=9, 0..=9, 0..=9]);
    let heard = [[x, y], [y, z], [z, x]].map(|scope| listen(&mut engine, &scope));
    engine.store.queue.unsubscribe(|_| true);
    engine.store.assign(z, 3).unwrap();
    assert!(runs(&mut engine).is_empty());
    [1, 2].into_iter().for_each(|id| engine.store.queue.schedule_all_changed(id));
    assert_eq!(runs(&mut engine), [1, 2]);
    assert_eq!(heard.map(|heard| heard()), [vec![], vec![0, 1], vec![0, 1]]);
}
