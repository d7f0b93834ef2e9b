//! Variables, literals, the ways to write a domain, and a propagator's defaults.

use super::{Puppet, engine_of, runs, store_of};
use crate::engine::{Comparison, Conflict, Cost, Domain, Event, Literal, Propagator, Store, Var, ones, shift};

#[test]
fn a_view_is_its_base_and_an_offset() {
    let x = Var::fresh(4);
    for (view, offset, text) in [(x, 0, "x4"), (x + 3, 3, "x4+3"), (3 + x, 3, "x4+3"), (x + 2 - 7, -5, "x4-5")] {
        assert_eq!((view.index(), view.offset(), view.base()), (4, offset, x));
        assert_eq!([format!("{view}"), format!("{view:?}")], [text; 2]);
    }
    assert_eq!((x - i32::MIN + i32::MAX).offset(), (1 << 32) - 1);
}

#[test]
fn a_variable_belongs_only_where_it_was_made() {
    let own = [0, 1].map(Var::fresh);
    let candidates = [own[0], own[1] + 3, Var::fresh(1), Var::fresh(2)];
    assert_eq!(candidates.map(|var| var.belongs_to(&own)), [true, true, false, false]);
}

#[test]
#[should_panic(expected = "x0 is a variable of another model")]
fn a_stranger_is_named() {
    Var::fresh(0).assert_belongs_to(&[Var::fresh(0)]);
}

/// Each kind of literal, with what it means.
fn literals(var: Var, value: i32) -> [(Literal, Domain); 4] {
    [
        (Literal::equal(var, value), value.into()),
        (Literal::not_equal(var, value), Domain::from(value).complement()),
        (Literal::at_most(var, value), (..=value).into()),
        (Literal::greater_than(var, value), Domain::from(..=value).complement()),
    ]
}

#[test]
fn a_literal_shows_its_parts() {
    let x = Var::fresh(2) + 1;
    let kinds = [
        (Comparison::Equal, "="),
        (Comparison::NotEqual, "!="),
        (Comparison::AtMost, "<="),
        (Comparison::GreaterThan, ">"),
    ];
    for ((literal, _), (test, sign)) in literals(x, -7).into_iter().zip(kinds) {
        assert_eq!((literal.var(), literal.comparison(), literal.value()), (x, test, -7));
        assert_eq!(literal.to_string(), format!("x2+1 {sign} -7"));
    }
}

#[test]
fn a_literal_is_settled_and_enforced_as_its_meaning_says() {
    let values = [i32::MIN, 1, 2, 3, i32::MAX];
    for subset in 1..1 << values.len() {
        let declared: Domain = ones(subset).map(|bit| values[bit]).collect();
        let (store, [x]) = store_of([&declared]);
        for (literal, meaning) in values.into_iter().flat_map(|value| literals(x, value)) {
            let left = declared.intersection(&meaning);
            let truth = (left.is_empty() || left == declared).then_some(left == declared);
            assert_eq!((literal.truth(&store), (!literal).truth(&store)), (truth, truth.map(|holds| !holds)));
            let mut store = store.duplicate();
            let enforced = literal.enforce(&mut store).map(|()| store.domain(x));
            assert_eq!(enforced, if left.is_empty() { Err(Conflict) } else { Ok(left) }, "{literal} in {declared}");
        }
    }
}

#[test]
fn falsifying_a_literal_raises_the_event_that_it_names() {
    for kind in 0..4 {
        let (mut engine, [x]) = engine_of([0..=9]);
        let (literal, _) = literals(x, 4)[kind];
        Puppet { event: literal.falsified_by(), ..Puppet::on(&[x]) }.join(&mut engine);
        (!literal).enforce(&mut engine.store).unwrap();
        assert_eq!(runs(&mut engine), [0], "{literal}");
    }
}

#[test]
fn every_way_to_write_a_domain_gives_its_values() {
    let values = vec![7, 1, 2, 1];
    for (domain, text) in [
        (Domain::from(-3), "{-3}"),
        ((1..4).into(), "{1..=3}"),
        ((1..=4).into(), "{1..=4}"),
        ((i32::MIN..i32::MIN).into(), "{}"),
        ((5..).into(), "{5..=2147483647}"),
        ((..=5).into(), "{-2147483648..=5}"),
        ((..).into(), "{-2147483648..=2147483647}"),
        ([7, 1, 2, 1].into(), "{1, 2, 7}"),
        (values.as_slice().into(), "{1, 2, 7}"),
        ((&values).into(), "{1, 2, 7}"),
        (values.into(), "{1, 2, 7}"),
    ] {
        assert_eq!([format!("{domain}"), format!("{domain:?}")], [text; 2]);
    }
}

#[test]
fn by_default_a_propagator_is_cautious_and_named_after_its_type() {
    #[derive(Clone)]
    struct Plain<T>(T);

    impl Propagator for Plain<Var> {
        fn scope(&self) -> Vec<Var> {
            vec![self.0]
        }

        fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
            store.fail()
        }
    }

    let plain: &dyn crate::engine::AnyPropagator = &Plain(Var::fresh(0));
    assert_eq!((plain.wakes_on(0), plain.cost(), plain.is_idempotent()), (Event::Domain, Cost::Medium, false));
    assert_eq!([plain.kind(), &format!("{plain:?}")], ["Plain"; 2]);
}

#[test]
fn bits_are_listed_and_shifted_to_the_ends_of_a_word() {
    let word = 1 << 63 | 0b101;
    assert_eq!(Vec::from_iter(ones(word).take(9)), [0, 2, 63]);
    let distances = [i64::MIN, -64, -63, 0, 1, 63, 64, i64::MAX];
    assert_eq!(distances.map(|distance| shift(word, distance)), [0, 0, 1, word, 0b1010, 1 << 63, 0, 0]);
}
