//! The store and `Domain` against plain sets.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::engine::{Conflict, Domain, Setup, Store, Var};

type Set = BTreeSet<i32>;

/// Domains lie within this many values of an origin: enough for two words and a wide domain.
const REACH: i32 = 200;

fn config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..ProptestConfig::default() }
}

fn origins() -> impl Strategy<Value = i32> {
    proptest::sample::select(&[0, -100, i32::MIN, i32::MAX - REACH][..])
}

/// Runs, as a start relative to the origin and a length.
fn runs() -> impl Strategy<Value = Vec<(i32, i32)>> {
    vec((0..=REACH, prop_oneof![0..3, 0..70, 0..REACH]), 0..6)
}

fn set_of(origin: i32, runs: &[(i32, i32)]) -> Set {
    runs.iter().flat_map(|&(start, length)| start..=REACH.min(start + length)).map(|step| origin + step).collect()
}

fn domain_of(set: &Set) -> Domain {
    set.iter().copied().collect()
}

#[derive(Clone, Debug)]
enum Step {
    Assign(i64),
    Remove(i64),
    SetMin(i64),
    SetMax(i64),
    RemoveRange(i64, i64),
    RetainBits(i32, u64),
    Restrict(Vec<(i32, i32)>),
    RemoveMultiples(i32),
    Write(usize, u64),
    Open,
    Backtrack(usize),
}

fn steps() -> impl Strategy<Value = Step> {
    let near = || prop_oneof![30 => -3..i64::from(REACH) + 3, 1 => Just(i64::MIN), 1 => Just(i64::MAX)];
    prop_oneof![
        1 => near().prop_map(Step::Assign),
        6 => near().prop_map(Step::Remove),
        2 => near().prop_map(Step::SetMin),
        2 => near().prop_map(Step::SetMax),
        4 => (near(), -1..30i64).prop_map(|(low, length)| Step::RemoveRange(low, low.saturating_add(length))),
        1 => (near(), near()).prop_map(|(low, high)| Step::RemoveRange(low, high)),
        1 => (-70..REACH, any::<u64>()).prop_map(|(base, bits)| Step::RetainBits(base, bits)),
        2 => runs().prop_map(Step::Restrict),
        1 => (2..40).prop_map(Step::RemoveMultiples),
        3 => (0..4usize, any::<u64>()).prop_map(|(at, word)| Step::Write(at, word)),
        6 => Just(Step::Open),
        3 => (0..4usize).prop_map(Step::Backtrack),
    ]
}

/// Makes the same narrowing in the store and in the set.
fn narrow(store: &mut Store, var: Var, set: &mut Set, origin: i32, step: &Step) -> Result<(), Conflict> {
    let at = |distance: i64| distance.saturating_add(origin.into());
    let mut keep = |test: &dyn Fn(i64) -> bool| set.retain(|&value| test(value.into()));
    match *step {
        Step::Assign(to) => (keep(&|v| v == at(to)), store.assign(var, at(to))),
        Step::Remove(gone) => (keep(&|v| v != at(gone)), store.remove(var, at(gone))),
        Step::SetMin(min) => (keep(&|v| v >= at(min)), store.set_min(var, at(min))),
        Step::SetMax(max) => (keep(&|v| v <= at(max)), store.set_max(var, at(max))),
        Step::RemoveRange(low, high) => {
            (keep(&|v| v < at(low) || v > at(high)), store.remove_range(var, at(low), at(high)))
        }
        Step::RetainBits(distance, bits) => {
            let base = origin.saturating_add(distance);
            let has_bit = |bit: i64| (0..64).contains(&bit) && bits >> bit & 1 == 1;
            (keep(&|v| has_bit(v - i64::from(base))), store.retain_bits(var, base, bits))
        }
        Step::Restrict(ref runs) => {
            let allowed = set_of(origin, runs);
            (keep(&|v| allowed.contains(&(v as i32))), store.restrict(var, &domain_of(&allowed)))
        }
        Step::RemoveMultiples(of) => (keep(&|v| v % i64::from(of) != 0), store.retain(var, |v| v % of != 0)),
        Step::Write(..) | Step::Open | Step::Backtrack(_) => ((), Ok(())),
    }
    .1
}

fn assert_shows(store: &Store, var: Var, set: &Set, origin: i32) {
    let (min, max) = (*set.first().unwrap(), *set.last().unwrap());
    assert_eq!((store.min(var), store.max(var), store.size(var)), (min, max, set.len() as u64));
    assert_eq!((store.value(var), store.is_fixed(var)), ((min == max).then_some(min), min == max));
    assert!(store.values(var).eq(set.iter().copied()));
    assert!(store.ranges(var).eq(domain_of(set).ranges()));
    for value in (-2..REACH + 2).step_by(7).filter_map(|step| origin.checked_add(step)).chain([min, max]) {
        assert_eq!(store.contains(var, value), set.contains(&value));
        assert_eq!(store.value_from(var, value), set.range(value..).next().copied());
    }
    for rank in [0, set.len() / 2, set.len() - 1, set.len(), usize::MAX] {
        assert_eq!(store.nth_value(var, rank as u64), set.iter().nth(rank).copied());
    }
    for base in [-64, -63, -1, 0, 1, 63, 64].map(|step| min.saturating_add(step)) {
        let bits = set.range(base..=base.saturating_add(63)).fold(0, |bits, value| bits | 1 << (value - base));
        assert_eq!(store.bits(var, base), bits);
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_store_narrows_and_backtracks_as_a_set_would(
        origin in origins(),
        offset in proptest::sample::select(&[0, 0, 1, 77][..]),
        declared in [runs(), runs()],
        steps in vec((0..2usize, steps()), 0..50),
    ) {
        // Towards zero, so that the base variable fits too.
        let offset = if origin < 0 { -offset } else { offset };
        let vars = [Var::fresh(0) + offset, Var::fresh(1)];
        let sets = declared.map(|runs| set_of(origin, &[&runs[..], &[(REACH / 2, 0)]].concat()));
        let mut store = Store::new(&[domain_of(&sets[0]).shifted((-offset).into()), domain_of(&sets[1])]);
        let blocks = [&[0][..], &[0; 3]].map(|words| Setup(&mut store).reversible_words(words));
        let mut now = (sets, [0; 4]);
        let mut saved = vec![now.clone()];
        store.open_level();

        for (which, step) in steps {
            let outcome = narrow(&mut store, vars[which], &mut now.0[which], origin, &step);
            prop_assert_eq!(outcome.is_err(), now.0[which].is_empty());
            let mut undo = outcome.is_err().then_some(0);
            match step {
                Step::Write(at, word) => {
                    now.1[at] = word;
                    store.words_mut(blocks[at.min(1)])[at.max(1) - 1] = word;
                }
                Step::Open => {
                    saved.push(now.clone());
                    store.open_level();
                }
                Step::Backtrack(levels) => undo = Some(levels),
                _ => {}
            }
            if let Some(more) = undo {
                let level = (saved.len() - 1).saturating_sub(more);
                now = saved[level].clone();
                store.backtrack_to(level);
                saved.truncate(level.max(1));
                if level == 0 {
                    store.open_level();
                }
            }
            vars.iter().zip(&now.0).for_each(|(&var, set)| assert_shows(&store, var, set, origin));
            prop_assert_eq!(blocks.map(|block| store.words(block)).concat(), now.1);
        }
    }

    #[test]
    fn a_domain_is_a_set(origin in origins(), a in runs(), b in runs()) {
        let ranges = a.iter().map(|&(start, length)| origin + start..=origin + REACH.min(start + length));
        let (domain, a, b) = (Domain::from_ranges(ranges), set_of(origin, &a), set_of(origin, &b));
        prop_assert!(domain.values().eq(a.iter().copied()));
        prop_assert!(domain.ranges().zip(domain.ranges().skip(1)).all(|(run, next)| run.end() + 1 < *next.start()));
        prop_assert_eq!((domain.min(), domain.max()), (a.first().copied(), a.last().copied()));
        prop_assert_eq!((domain.size(), domain.is_empty()), (a.len() as u64, a.is_empty()));
        prop_assert_eq!(domain.value(), a.first().copied().filter(|_| a.len() == 1));
        prop_assert_eq!(domain.union(&domain_of(&b)), domain_of(&(&a | &b)));
        prop_assert_eq!(domain.intersection(&domain_of(&b)), domain_of(&(&a & &b)));
        let complement = domain.complement();
        prop_assert_eq!(complement.size() + domain.size(), 1 << 32);
        for value in origin..=origin + REACH {
            prop_assert_eq!((domain.contains(value), complement.contains(value)), (a.contains(&value), !a.contains(&value)));
        }
        for distance in [-50, 50] {
            prop_assert_eq!(domain.shifted(distance.into()), a.iter().filter_map(|v| v.checked_add(distance)).collect());
        }
    }
}

#[test]
fn a_domain_of_every_integer_is_counted_and_cut_exactly() {
    let (mut store, x) = (Store::new(&[(..).into()]), Var::fresh(0));
    store.open_level();
    for value in [0, i32::MIN, i32::MAX, 1, i32::MAX - 2] {
        store.remove(x, value).unwrap();
    }
    assert_eq!(store.size(x), (1 << 32) - 5);
    assert_eq!(store.domain(x).to_string(), "{-2147483647..=-1, 2..=2147483644, 2147483646}");
    store.backtrack_to(0);
    assert_eq!(store.size(x), 1 << 32);
}
