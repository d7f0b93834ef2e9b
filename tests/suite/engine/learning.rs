//! What learning gains, and what comes with it for experiments.

use std::sync::{Arc, Mutex};

use dwindle::{
    Branch, Brancher, Limits, Literal, Model, Node, Options, SearchTree, Solver, Suspect, ValueChoice, Var, VarChoice,
};

use super::{queens, solver};

/// Free Booleans, and after them pigeons that have too few holes.
fn pigeons_behind(free: usize, pigeons: usize) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let (shown, hidden) = (model.bools(free), model.vars(pigeons, 1..pigeons as i32));
    for (first, &pigeon) in hidden.iter().enumerate() {
        hidden[..first].iter().for_each(|&other| _ = model.require(pigeon.differs_from(other)));
    }
    (model, shown)
}

#[test]
fn hidden_variables_do_not_make_the_default_search_thrash() {
    let (model, shown) = pigeons_behind(36, 3);
    let limits = || Limits::new().failures(20_000);
    assert_eq!(solver(&model).search().distinct_on(&shown).limit(limits()).count(), Ok(0));
    let mut plain = Solver::with_options(&model, Options::new().learning(false)).unwrap();
    assert!(plain.search().distinct_on(&shown).limit(limits()).count().is_err());
    assert_eq!(plain.statistics().nogoods(), 0);
}

#[test]
fn a_chosen_brancher_learns_only_when_told_to() {
    let (model, _) = pigeons_behind(10, 4);
    let [plain, learning] = [Options::new(), Options::new().learning(true)].map(|options| {
        let (mut solver, mut tree) = (Solver::with_options(&model, options).unwrap(), SearchTree::new(100));
        let in_order = Branch::on(model.variables()).variable(VarChoice::InputOrder);
        assert_eq!(solver.search().branch(in_order).observe(&mut tree).count(), 0);
        assert_eq!(tree.to_dot(&model).contains("nogood"), solver.statistics().nogoods() > 0);
        solver.statistics().clone()
    });
    assert_eq!((plain.failures(), plain.nogoods(), plain.backjumps()), (6 << 10, 0, 0));
    assert!(learning.failures() <= 10 && learning.backjumps() > 0, "{learning}");
}

#[test]
fn learning_keeps_the_lexicographic_order() {
    let (model, queens) = queens(7);
    let [plain, learning] = [false, true].map(|learning| {
        let in_order = Branch::on(&queens).variable(VarChoice::InputOrder).value(ValueChoice::Min);
        let mut solver = Solver::with_options(&model, Options::new().learning(learning)).unwrap();
        solver.search().branch(in_order).solutions().collect::<Vec<_>>()
    });
    assert_eq!((plain.len(), plain), (40, learning));
}

#[test]
fn a_warm_start_is_found_first_and_loses_nothing() {
    let (model, queens) = queens(8);
    for options in [Options::new(), Options::new().learning(true)] {
        let mut solver = Solver::with_options(&model, options).unwrap();
        let known = solver.search().solutions().nth(57).unwrap();
        let hints = || queens.iter().map(|&queen| (queen + 1, known.value(queen) + 1));
        assert_eq!(solver.search().warm_start(hints()).first().as_ref(), Some(&known));
        assert_eq!(solver.statistics().failures(), 0);
        assert_eq!(solver.search().warm_start(queens.iter().map(|&queen| (queen, 3))).count(), 92);
    }
}

/// Takes the value that leaves the least, and counts the values that fail at once.
#[derive(Clone)]
struct Impact(Vec<Var>, usize);

impl Brancher for Impact {
    fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
        let &var = self.0.iter().find(|&&var| !node.is_fixed(var))?;
        let left = |literal: &Literal| {
            let left = node.probe(*literal, |store| self.0.iter().map(|&var| store.size(var)).sum::<u64>());
            self.1 += usize::from(left.is_none());
            left
        };
        let literals: Vec<Literal> = (0..8).map(|value| Literal::equal(var, value)).collect();
        let scores: Vec<_> = literals.iter().map(left).collect();
        let best = scores.into_iter().zip(literals).filter(|(left, _)| left.is_some()).min_by_key(|(left, _)| *left);
        Some(best.map_or(Literal::equal(var, node.min(var)), |(_, literal)| literal))
    }
}

#[test]
fn a_brancher_can_probe_and_be_read_afterwards() {
    let (model, queens) = queens(8);
    for learning in [false, true] {
        let impact = Arc::new(Mutex::new(Impact(queens.clone(), 0)));
        let mut solver = Solver::with_options(&model, Options::new().learning(learning)).unwrap();
        assert_eq!(solver.search().branch(Arc::clone(&impact)).count(), 92);
        assert!(impact.lock().unwrap().1 > 0);
    }
}

#[test]
fn every_observer_hears() {
    let (model, _) = queens(5);
    let (mut first, mut second) = (SearchTree::new(100), SearchTree::new(100));
    solver(&model).search().observe(&mut first).observe(&mut second).count();
    assert!(first.to_dot(&model).contains("solution 10"));
    assert_eq!(first.to_dot(&model), second.to_dot(&model));
}

#[test]
fn a_conflict_does_not_rest_on_an_implied_constraint() {
    let mut model = Model::new();
    let (x, y) = (model.var(0..=9), model.var(0..=9));
    model.require(x.at_most(3)).named("x");
    model.require(y.at_most(3)).named("y");
    model.require((x + y).at_most(6)).implied();
    model.require((x + y).at_least(13)).named("sum");
    let suspects = Suspect::named_constraints(&model);
    assert_eq!(solver(&model).search().conflict(&suspects), Some(vec![1, 2]));
}

#[test]
fn a_stopped_query_gives_what_it_had_found() {
    let mut model = Model::new();
    let vars = model.vars(20, 0..100);
    model.require(vars[0].less_than(vars[1]));
    let mut suspects = vec![Suspect::assumption("high", vars[0], 50..), Suspect::assumption("low", vars[1], ..50)];
    suspects.push(Suspect::assumption("idle", vars[2], 7));
    let stopped = solver(&model).search().limit(Limits::new().decisions(1)).conflict(&suspects).unwrap_err();
    assert_eq!((stopped.conflict(), stopped.candidates()), (Some(&[0, 1][..]), None));

    let stopped = solver(&model).search().limit(Limits::new().decisions(100)).candidates(&vars[..2]).unwrap_err();
    let (seen, possible) = stopped.candidates().unwrap();
    assert_eq!(possible, [(0..99).into(), (1..100).into()]);
    assert!(seen.iter().all(|values| (1..99).contains(&values.size())), "{seen:?}");
}
