//! The log, the past and facts, against plain sets of values.

use super::fact::{Claim, Fact};
use super::reasons::{add_facts, start_of_run};
use crate::Rng;
use crate::engine::{Cause, Domain, Literal, Reason, Store, Var};

/// A bitset variable and a wide one, with the values at which something happens to them.
const SPANS: [(i32, i32); 2] = [(-3, 5), (-100, 5)];
const NEAR: [i32; 8] = [-100, -99, -4, -3, 0, 1, 2, 5];

fn logged(min: i32, max: i32) -> Store {
    let mut store = Store::new(&[(min..=max).into()]);
    store.open_level();
    store.keep_log();
    store
}

fn near(rng: &mut Rng) -> i32 {
    NEAR[rng.below(NEAR.len() as u64) as usize]
}

/// Stores that have lost some ranges, each with its domain before every entry and at the end.
fn histories() -> impl Iterator<Item = (Store, Vec<Domain>)> {
    (0..40).map(|seed| {
        let ((min, max), rng, x) = (SPANS[seed % 2], &mut Rng::new(seed as u64), Var::fresh(0));
        let mut store = logged(min, max);
        let mut domains = vec![store.domain(x)];
        for _ in 0..4 {
            let (low, time) = (near(rng), store.log().now());
            if store.remove_range(x, low, low + rng.below(2) as i32).is_ok() && store.log().now() > time {
                domains.push(store.domain(x));
            }
        }
        (store, domains)
    })
}

fn facts(store: &Store) -> Vec<Fact> {
    let ranges = NEAR.iter().flat_map(|&low| NEAR.iter().map(move |&high| (low.into(), high.into())));
    let gone = ranges.filter_map(|(low, high)| Fact::gone(0, store.log().origin(0), low, high));
    let equal = NEAR.iter().filter_map(|&value| Fact::of(Literal::equal(Var::fresh(0), value), store));
    gone.chain(equal).collect()
}

#[test]
fn the_past_reads_as_the_store_did() {
    let x = Var::fresh(0);
    for (store, domains) in histories() {
        for (time, domain) in (1..).zip(&domains) {
            let past = store.past(time);
            assert_eq!(past.domain(x), *domain);
            assert_eq!((past.value(x), past.is_fixed(x)), (domain.value(), domain.size() == 1));
            for value in NEAR {
                assert_eq!(past.contains(x + 1, value + 1), domain.contains(value));
                assert_eq!(past.lacks_range(x, value.into(), value.into()), !domain.contains(value));
                assert_eq!(past.holds(Literal::not_equal(x, value)), !domain.contains(value));
                assert_eq!(past.holds(Literal::at_most(x, value)), domain.max() <= Some(value));
                assert_eq!(past.holds(Literal::greater_than(x, value)), domain.min() > Some(value));
            }
        }
    }
    let mut store = logged(0, 9);
    store.assign(x, 4).unwrap();
    assert_eq!([1, 2].map(|time| store.past(time).holds(Literal::equal(x, 4))), [false, true]);
    assert!(store.past(2).is_fixed(x));
}

#[test]
fn a_fact_holds_from_when_its_values_are_gone() {
    for (store, domains) in histories() {
        let now = domains.last().unwrap();
        for fact in facts(&store) {
            let allowed = fact.allowed(&store);
            let since = domains.iter().position(|domain| domain.intersection(&allowed) == *domain);
            assert_eq!(fact.holds(&store).then(|| fact.since(&store) as usize), since, "{fact:?} of {domains:?}");
            let seen = match fact.claim() {
                Claim::Lacks(_) => now.clone(),
                Claim::Within(..) | Claim::Outside(..) => (now.min().unwrap()..=now.max().unwrap()).into(),
            };
            let is_out = seen.intersection(&allowed).is_empty();
            assert!(allowed.is_empty() || fact.is_false(&store) == is_out, "{fact:?} of {now}");
        }
    }
}

#[test]
fn two_facts_join_into_what_both_allow() {
    for (min, max) in SPANS {
        let store = logged(min, max);
        let facts = facts(&store);
        for (&a, &b) in facts.iter().flat_map(|a| facts.iter().map(move |b| (a, b))) {
            let both = a.allowed(&store).intersection(&b.allowed(&store));
            match (a.and(b), b.claim()) {
                (Some(joined), _) => assert_eq!(joined.allowed(&store), both, "{a:?} and {b:?}"),
                (None, Claim::Outside(..)) => {}
                (None, _) => assert!(matches!(a.claim(), Claim::Outside(..)), "{a:?} and {b:?}"),
            }
            assert!(a.implies(a) && (!a.implies(b) || a.allowed(&store) == both), "{a:?} and {b:?}");
        }
    }
}

#[test]
fn cited_bits_are_the_values_that_they_stand_for() {
    for (min, max) in SPANS {
        let (store, mut cited, mut facts) = (logged(min, max), Vec::new(), Vec::new());
        Reason::new(store.past(1), 1, &mut cited).cite_removed_bits(Var::fresh(0) + 10, 7, 0b1011_0010);
        add_facts(&store, &cited, &mut facts);
        let left = facts.iter().fold(Domain::from(-3..=5), |left, &fact| left.intersection(&fact.allowed(&store)));
        assert_eq!(left, [-3, -1, 0, 3, 5].into());
    }
}

#[test]
fn a_run_starts_after_another_cause_or_level() {
    let (mut store, x) = (logged(0, 9), Var::fresh(0));
    for (value, cause) in [(1, 7), (2, 8), (3, 8), (4, 8), (5, 8)] {
        if value == 4 {
            store.open_level();
        }
        store.blame(Cause::Propagator(cause));
        store.remove(x, value).unwrap();
    }
    assert_eq!([1, 2, 3, 4, 5].map(|time| start_of_run(&store, time)), [1, 2, 2, 4, 4]);
}

#[test]
fn creeping_bounds_do_not_fill_the_log_nor_disturb_earlier_levels() {
    let (mut store, x) = (logged(0, 5000), Var::fresh(0));
    store.set_max(x, 4000).unwrap();
    store.open_level();
    (1..100).for_each(|min| store.set_min(x, min).unwrap());
    assert_eq!((store.compact_log(), store.log().entry(2).cause), (2, Cause::Forgotten));
    assert_eq!((store.log().now(), store.past(2).domain(x)), (3, (0..=4000).into()));
    store.backtrack_to(1);
    assert_eq!((store.log().now(), store.past(1).max(x)), (2, 5000));
}
