//! The nogood that a conflict leads to, in models made for one step of the analysis each.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dwindle::{
    Brancher, Comparison, Conflict, Cost, Domain, Literal, Model, Node, Nogood, Observer, Options, Propagator, Reason,
    Solver, Store, Var,
};

/// If all its premises hold, a value goes, or else it fails. It cites them just as they are listed.
#[derive(Clone)]
struct Rule {
    premises: Vec<Literal>,
    removes: Option<(Var, i32)>,
    explained: Arc<AtomicUsize>,
}

fn rule(model: &mut Model, premises: &[Literal], removes: Option<(Var, i32)>) -> Arc<AtomicUsize> {
    let explained = Arc::default();
    model.post(Rule { premises: premises.to_vec(), removes, explained: Arc::clone(&explained) });
    explained
}

impl Propagator for Rule {
    fn scope(&self) -> Vec<Var> {
        self.premises.iter().map(|premise| premise.var()).chain(self.removes.map(|(var, _)| var)).collect()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let holds = |premise: &Literal| match premise.comparison() {
            Comparison::AtMost => store.max(premise.var()) <= premise.value(),
            Comparison::GreaterThan => store.min(premise.var()) > premise.value(),
            _ => !store.contains(premise.var(), premise.value()),
        };
        match self.removes {
            _ if !self.premises.iter().all(holds) => Ok(()),
            Some((var, value)) => store.remove(var, value),
            None => store.fail(),
        }
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        self.explained.fetch_add(1, Relaxed);
        self.premises.iter().for_each(|&premise| reason.cite(premise));
        self.removes.into_iter().for_each(|(var, value)| reason.cite(Literal::equal(var, value)));
        true
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }
}

#[derive(Clone)]
struct Script(std::vec::IntoIter<Literal>);

impl Brancher for Script {
    fn choose(&mut self, _node: &mut Node<'_>) -> Option<Literal> {
        self.0.next()
    }
}

struct First(Option<Nogood>);

impl Observer for First {
    fn on_nogood(&mut self, nogood: &Nogood, _depth: usize) {
        self.0.get_or_insert_with(|| nogood.clone());
    }
}

/// What is learnt from the dead end that these decisions lead to.
fn lesson(model: &Model, decisions: Vec<Literal>) -> Vec<(Var, Domain)> {
    let (mut solver, mut first) = (Solver::with_options(model, Options::new().learning(true)).unwrap(), First(None));
    assert!(solver.search().branch(Script(decisions.into_iter())).observe(&mut first).first().is_some());
    first.0.expect("there is a dead end").facts().to_vec()
}

fn is_set(var: Var) -> Literal {
    Literal::greater_than(var, 0)
}

#[test]
fn a_fact_that_follows_from_the_others_is_dropped() {
    let mut model = Model::new();
    let [a, b, c, d] = [(); 4].map(|()| model.bool());
    rule(&mut model, &[is_set(a)], Some((b, 0)));
    rule(&mut model, &[is_set(b)], Some((c, 0)));
    rule(&mut model, &[a, c, d].map(is_set), None);
    assert_eq!(lesson(&model, vec![is_set(a), is_set(d)]), [(a, 1.into()), (d, 1.into())]);
}

#[test]
fn a_narrowing_may_follow_in_part_and_not_in_whole() {
    let mut model = Model::new();
    let ([x, y], [much, some, last]) = ([(); 2].map(|()| model.var(0..=9)), [(); 3].map(|()| model.bool()));
    model.require(x.at_least(y + 2));
    rule(&mut model, &[Literal::greater_than(x, 6)], Some((much, 0)));
    rule(&mut model, &[Literal::greater_than(x, 4)], Some((some, 0)));
    rule(&mut model, &[Literal::greater_than(y, 2), is_set(much), is_set(some), is_set(last)], None);
    let learnt = lesson(&model, vec![Literal::greater_than(y, 4), is_set(last)]);
    assert_eq!(learnt, [(y, (3..=7).into()), (much, 1.into()), (last, 1.into())]);
}

#[test]
fn a_decision_that_makes_two_facts_true_does_not_stand_for_an_earlier_one() {
    let mut model = Model::new();
    let (x, gate) = (model.var(0..=1000), model.bool());
    let decisions = vec![is_set(gate), Literal::at_most(x, 50), Literal::not_equal(x, 50)];
    rule(&mut model, &[Literal::at_most(x, 49), is_set(gate), Literal::not_equal(x, 50)], None);
    assert_eq!(lesson(&model, decisions), [(x, (0..=49).into()), (gate, 1.into())]);
}

#[test]
fn a_hole_that_is_cited_twice_is_explained_once() {
    let mut model = Model::new();
    let (chain, gate) = (model.vars(12, 0..=1000), model.bool());
    let hole = |link: usize| Literal::not_equal(chain[link], 60);
    let link = |link| rule(&mut model, &[hole(link - 1), is_set(gate), hole(link - 1)], Some((chain[link], 60)));
    let explained: Vec<_> = (1..12).map(link).collect();
    rule(&mut model, &[hole(11), hole(0)], None);
    assert_eq!(lesson(&model, vec![is_set(gate), hole(0)]).len(), 2);
    assert_eq!(explained[0].load(Relaxed), 1);
}
