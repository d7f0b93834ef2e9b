use crate::constraints::support::probe::{ANY, count, propagated};
use crate::testing::{Check, Consistency, Draw};
use crate::{Automaton, Model, Solver};

#[derive(Debug)]
struct Machine {
    transitions: Vec<(usize, i32, usize)>,
    accepting: Vec<usize>,
}

impl Machine {
    fn draw(draw: &mut Draw<'_>, states: usize) -> Self {
        let transitions = draw.list(states..=6 * states, |draw| (draw.below(states), draw.value(), draw.below(states)));
        Self { transitions, accepting: draw.list(0..=states, |draw| draw.below(states)) }
    }

    fn accepts(&self, values: &[i32]) -> bool {
        let step = |states: Vec<usize>, value: &i32| {
            let taken = self.transitions.iter().filter(|(from, on, _)| on == value && states.contains(from));
            taken.map(|&(_, _, to)| to).collect()
        };
        values.iter().fold(vec![0], step).iter().any(|state| self.accepting.contains(state))
    }
}

fn check(states: usize) -> Check<'static, Machine> {
    Check::with_data(
        0..=6,
        move |draw| Machine::draw(draw, states),
        |model, vars, machine| {
            model.regular(vars, &Automaton::new(0, machine.transitions.clone(), machine.accepting.clone()));
        },
        |values, machine| machine.accepts(values),
    )
    .claim(Consistency::Domain)
}

#[test]
fn has_domain_strength() {
    check(3).cases(128).run().unwrap();
    check(4).within(|_, _| -1..=1).run().unwrap();
}

#[test]
fn has_domain_strength_with_a_few_moves() {
    check(1).cases(128).run().unwrap();
    check(2).within(|_, _| 0..=1).cases(256).run().unwrap();
}

#[test]
fn a_few_moves_accept_the_same_at_any_length() {
    let exactly_one_set = Automaton::new(0, [(0, 0, 0), (0, 1, 1), (1, 0, 1)], [1]);
    for length in [1, 64, 65] {
        let mut model = Model::new();
        let vars = model.vars(length, -1..=2);
        model.regular(&vars, &exactly_one_set);
        assert_eq!(count(&model), length as u64);
    }
}

#[test]
fn has_domain_strength_with_several_words_of_states() {
    for states in [100, 180] {
        check(states).within(|_, _| 0..=1).cases(32).run().unwrap();
    }
}

#[test]
fn reads_several_words_of_letters() {
    // The state is the value read last, and values ascend.
    for step in [1, 1000] {
        let ascents = (1..=70).flat_map(|to| (0..to).map(move |from| (from, to as i32 * step, to)));
        let mut model = Model::new();
        let vars = model.vars(2, ANY);
        model.regular(&vars, &Automaton::new(0, ascents, 0..=70));
        let mut solver = Solver::new(&model).unwrap();
        assert_eq!(solver.search().count(), 70 * 69 / 2);
        assert_eq!(solver.statistics().failures(), 0);
    }
}

#[test]
fn states_and_values_may_be_any_numbers() {
    let automaton = Automaton::new(usize::MAX, [(usize::MAX, i32::MIN, 7), (7, i32::MAX, 1 << 30)], [1 << 30, 5]);
    let mut model = Model::new();
    let vars = [model.var(ANY), model.var(ANY)];
    model.regular(vars, &automaton);
    assert_eq!(propagated(&model, vars), Some([i32::MIN.into(), i32::MAX.into()]));
}

#[test]
fn without_transitions_only_the_empty_sequence_is_accepted() {
    let answers = [0, 1].map(|length| {
        let mut model = Model::new();
        let vars = model.bools(length);
        model.regular(&vars, &Automaton::new(3, [], [3]));
        count(&model)
    });
    assert_eq!(answers, [1, 0]);
}
