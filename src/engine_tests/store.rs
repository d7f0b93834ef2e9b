//! What the store keeps beside the domains, and the edges that random domains seldom meet.

use super::store_of;
use crate::engine::{Conflict, Domain, Reversible, ReversibleWords, Setup};

#[test]
fn reversible_integers_return_to_their_value_at_each_level() {
    let (mut store, _) = store_of([0]);
    let [a, b] = [-7, i64::MAX].map(|initial| Setup(&mut store).reversible(initial));
    assert_eq!([store.get(a), store.get(b)], [-7, i64::MAX]);
    store.set(a, i64::MIN);
    for value in [10, 20] {
        store.open_level();
        store.set(a, value - 1);
        store.set(a, value);
    }
    store.set(b, 3);
    for (level, expected) in [(2, [20, 3]), (1, [10, i64::MAX]), (0, [i64::MIN, i64::MAX])] {
        store.backtrack_to(level);
        assert_eq!((store.level(), [store.get(a), store.get(b)]), (level, expected));
    }
}

#[test]
#[should_panic(expected = "must come from `Setup::reversible`")]
fn reading_a_placeholder_integer_panics() {
    let (mut store, _) = store_of([0]);
    Setup(&mut store).reversible(5);
    store.get(Reversible::default());
}

#[test]
fn a_placeholder_block_has_no_words_and_touches_no_other_block() {
    let (mut store, _) = store_of([0]);
    assert!(store.words_mut(ReversibleWords::default()).is_empty());
    let block = Setup(&mut store).reversible_words(&[5, 6]);
    store.open_level();
    assert!(store.words_mut(ReversibleWords::default()).is_empty());
    assert_eq!(store.words(block), [5, 6]);
}

#[test]
fn blocks_of_one_length_are_found_from_the_first() {
    let (mut store, _) = store_of([0]);
    Setup(&mut store).reversible_words(&[9; 4]);
    let blocks = [0, 1, 2, 3].map(|word| Setup(&mut store).reversible_words(&[word; 3]));
    for count in 0..4 {
        assert_eq!(store.words(blocks[0].later(count)), [count as u64; 3]);
    }
}

#[test]
fn freeing_words_spares_the_older_blocks() {
    let (mut store, _) = store_of([0]);
    let lasting = Setup(&mut store).reversible_words(&[5, 6]);
    let allocated = store.words_allocated();
    Setup(&mut store).reversible_words(&[7; 9]);
    assert!(store.words_allocated() > allocated);
    store.free_words_from(allocated);
    assert_eq!((store.words_allocated(), store.words(lasting)), (allocated, &[5, 6][..]));
}

#[test]
fn the_trail_lists_a_variable_once_a_level() {
    let (mut store, [x, y, z]) = store_of([0..=9, 0..=9, 0..=9]);
    store.open_level();
    store.assign(z, 1).unwrap();
    store.remove(y, 1).unwrap();
    store.open_level();
    store.remove(y, 2).unwrap();
    store.assign(y, 3).unwrap();
    store.assign(x, 3).unwrap();
    assert_eq!(Vec::from_iter(store.trailed_from(0)), [2, 1, 1, 0]);
    assert_eq!(Vec::from_iter(store.trailed_from(store.level_start())), [1, 0]);
    store.backtrack_to(1);
    assert_eq!(Vec::from_iter(store.trailed_from(store.level_start())), [2, 1]);
}

/// Every range whose ends are next to a bound or a hole, on each side of the width of a word.
#[test]
fn ranges_are_kept_and_removed_exactly_at_the_edges() {
    for top in [62, 63, 64, 65, 200] {
        let declared = Domain::from_ranges([0..=0, 2..=9, 13..=top - 2, top..=top]);
        let (mut store, [base]) = store_of([declared.shifted(-5)]);
        let x = base + 5;
        let edges = || (-1..=3).chain(9..=13).chain(top - 2..=top + 1);
        for (low, high) in edges().flat_map(|low| edges().map(move |high| (low, high))) {
            for keep in [false, true] {
                store.open_level();
                let (outcome, allowed) = match keep {
                    true => (store.set_bounds(x, low.into(), high.into()), Domain::from(low..=high)),
                    false => (store.remove_range(x, low, high), Domain::from(low..=high).complement()),
                };
                let left = declared.intersection(&allowed);
                let expected = if left.is_empty() { Err(Conflict) } else { Ok((left.size(), left)) };
                assert_eq!(outcome.map(|()| (store.size(x), store.domain(x))), expected, "{low}..={high}");
                store.backtrack_to(0);
            }
        }
    }
}
