use super::{BOUND_STEP, FIRST_BOUND, Kind, Nogoods};
use crate::engine::{Literal, Store, Var};
use crate::learning::fact::Fact;

fn booleans<const N: usize>() -> ([Var; N], Store, Nogoods) {
    let mut store = Store::new(&[(); N].map(|()| (0..=1).into()));
    store.open_level();
    store.keep_log();
    (std::array::from_fn(Var::fresh), store, Nogoods::new(N))
}

fn is_set(var: Var) -> Literal {
    Literal::equal(var, 1)
}

#[test]
fn a_new_nogood_narrows_only_once_all_its_other_facts_hold() {
    let ([a, b, c], mut store, mut nogoods) = booleans();
    nogoods.keep(&store, [a, b, c].map(is_set), Some(7));
    nogoods.keep(&store, [Literal::equal(b, 0)], None);
    assert!(nogoods.propagate(&mut store).is_ok());
    assert_eq!([a, b, c].map(|var| store.value(var)), [None, Some(1), None]);
    assert_eq!([0, 1].map(|nogood| nogoods.origin(nogood)), [Some(7), None]);

    store.assign(c, 1).unwrap();
    assert!(nogoods.propagate(&mut store).is_ok());
    assert_eq!(store.value(a), Some(0));
}

#[test]
fn a_nogood_of_one_fact_narrows_again_after_each_backtrack() {
    let ([a], mut store, mut nogoods) = booleans();
    (0..2).for_each(|_| store.open_level());
    nogoods.learn(&store, vec![Fact::of(is_set(a), &store).unwrap()], 1);
    for level in [3, 2, 1] {
        store.backtrack_to(level);
        nogoods.rewind(store.log().now());
        assert!(nogoods.propagate(&mut store).is_ok());
        assert_eq!(store.value(a), Some(0));
    }
}

#[test]
fn the_store_stays_small_and_forgets_nothing_that_is_needed() {
    let ([a, b, c, d, e, f], mut store, mut nogoods) = booleans();
    let facts = |store: &Store, vars: [Var; 2]| Vec::from(vars.map(|var| Fact::of(is_set(var), store).unwrap()));
    nogoods.keep(&store, [a, b].map(is_set), None);
    nogoods.keep_subtree(&store, [a, c].map(is_set));
    store.open_level();
    store.assign(f, 1).unwrap();
    nogoods.learn(&store, facts(&store, [e, f]), 99);
    let needed = [0, 1, 2].map(|number| nogoods.facts(number).to_vec());
    let learn_many = |store: &mut Store, nogoods: &mut Nogoods| {
        for _ in 0..500 {
            assert!(nogoods.propagate(store).is_ok());
            nogoods.learn(store, facts(store, [c, d]), 2);
        }
    };
    learn_many(&mut store, &mut nogoods);
    assert_eq!([0, 1, 2].map(|number| nogoods.facts(number).to_vec()), needed);

    nogoods.release_subtrees();
    learn_many(&mut store, &mut nogoods);
    let learnt = nogoods.nogoods.iter().filter(|nogood| nogood.kind == Kind::Learnt && !nogood.facts.is_empty());
    let learnt = learnt.count();
    assert_eq!((nogoods.learnt, nogoods.learnt_facts), (learnt, 2 * learnt));
    assert_ne!(nogoods.facts(1), needed[1], "one that is released is deleted in its turn");
    assert!((FIRST_BOUND + 30 * BOUND_STEP..100).contains(&nogoods.nogoods.len()), "{}", nogoods.nogoods.len());
}
