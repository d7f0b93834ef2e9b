//! Random puzzles, over cells and helper variables, that use every constraint.

use super::{Row, replay};
use crate::{Automaton, Expr, Model, Posted, Rng, Solver, Var};

const RING: [(usize, usize); 4] = [(0, 1), (1, 2), (2, 3), (0, 3)];

/// Each posts one constraint, on some of four numbers from 0 to 3 and four Booleans.
type Post = for<'a> fn(&'a mut Model, [Var; 4], [Var; 4]) -> Posted<'a>;

const CONSTRAINTS: &[Post] = &[
    |model, [a, b, c, _], _| model.all_different([a, b, c]),
    |model, numbers, _| model.all_different(numbers),
    |model, [a, b, c, _], _| model.all_different([a, b + 1, c - 1]),
    |model, numbers, _| model.all_different_except(numbers, 0),
    |model, [a, b, c, _], _| model.require((a + b + c).equals(4)),
    |model, [a, b, c, _], _| model.require((Expr::term(2, a) - b).at_most(c)),
    |model, [a, b, ..], _| model.require(a.differs_from(b + 1)),
    |model, [a, b, c, _], _| model.iff(a.equals(b), b.equals(c)),
    |model, [a, b, c, d], _| model.clause([a.less_than(b), c.less_than(d), a.equals(d)]),
    |model, [a, b, ..], [p, ..]| model.implies(p.is_true(), a.greater_than(b)),
    |model, [a, ..], [p, ..]| model.iff(p.is_true(), a.is_in([0, 2])),
    |model, [a, b, c, _], _| model.combination([a, b, c], [[0, 1, 3], [1, 2, 3]]),
    |model, [a, b, c, d], _| model.count([a, b, c], 1, d),
    |model, [a, b, c, d], [p, ..]| model.cardinality([a, b, c], [(0, d), (2, p)]),
    |model, [a, b, ..], _| model.disjunctive([(a, 2), (b, 1)]),
    |model, [a, b, c, _], [p, ..]| model.cumulative([(a, 2, p + 1), (b, 2, p + 1), (c, 1, p + 1)], 2),
    |model, [a, b, ..], _| model.abs(a - 2, b),
    |model, [a, b, ..], _| model.element(a, [2, 0, 3, 2], b),
    |model, [a, b, c, d], [p, q, ..]| model.element_var(a, [b, c, p, q], d),
    |model, [a, b, c, _], _| model.min([a, b], c),
    |model, [a, b, c, _], _| model.max([a, b], c),
    |model, [a, b, c, _], _| model.product(a, b, c),
    |model, [a, b, c, _], _| model.quotient(a, b, c),
    |model, [a, b, c, _], _| model.remainder(a, b, c),
    |model, [a, b, c, _], _| model.power(a, b, c),
    |model, [a, b, c, d], _| model.lex_less([a, b], [c, d]),
    |model, [a, b, c, d], _| model.lex_at_most([a, b], [c, d]),
    |model, [a, b, c, _], _| model.predicate([a, b, c], |values| values.iter().sum::<i32>() % 3 == 1),
    |model, [a, b, ..], [p, ..]| model.table([a, b, p], [[0, 1, 0], [1, 3, 1], [2, 2, 0], [3, 1, 1]]),
    |model, [a, b, ..], _| model.forbid([a, b], [[0, 0], [0, 1], [1, 1], [2, 3]]),
    |model, _, flags| model.regular(flags, &Automaton::new(0, [(0, 0, 0), (0, 1, 1), (1, 0, 0)], [1])),
    |model, numbers, _| model.circuit(numbers),
    |model, numbers, _| model.subcircuit(numbers),
    |model, [a, b, ..], [p, q, ..]| model.inverse([a, b], [p, q]),
    |model, _, flags| model.connected(flags, RING),
    |model, [a, ..], flags| model.connected_up_to(flags, RING, a),
    |model, _, flags| model.connected_by(4, RING.into_iter().zip(flags).map(|((a, b), line)| (a, b, line))),
    |model, numbers, _| model.areas(numbers.map(|size| size + 1), RING),
    |model, [a, ..], flags| model.areas_around(flags, RING, [(0, a)]),
    |model, [a, ..], flags| model.islands(flags, RING, [(0, a)]),
    |model, _, [p, q, r, s]| model.single_loop([p, q, r], [(0, 1, s), (1, 2, p), (0, 2, q)]),
    |model, _, [p, q, r, s]| model.single_path([p, q, r], [(0, 1, s), (1, 2, q), (0, 2, p)], 0, 1),
];

/// Posts one constraint and then others at random, but none that would leave no solution. Half of them have names.
fn random_rules(model: &mut Model, first: Post, rng: &mut Rng) -> Vec<Var> {
    let (mut numbers, mut flags) = (model.vars(7, 0..=3), model.bools(6));
    let cells = [&numbers[..4], &flags[..3]].concat();
    for turn in 0..14 {
        rng.shuffle(&mut numbers);
        rng.shuffle(&mut flags);
        let post = if turn == 0 { first } else { CONSTRAINTS[rng.below(CONSTRAINTS.len() as u64) as usize] };
        let mut larger = model.clone();
        let posted = post(&mut larger, [0, 1, 2, 3].map(|at| numbers[at]), [0, 1, 2, 3].map(|at| flags[at]));
        if rng.below(2) == 0 {
            posted.named(format!("rule {turn}"));
        }
        if Solver::new(&larger).unwrap().search().first().is_some() {
            *model = larger;
        } else {
            assert!(turn > 0, "a constraint has no solution by itself, and so is never tried");
        }
    }
    cells
}

#[test]
fn random_puzzles_replay() {
    for (seed, &first) in (0..).zip(CONSTRAINTS.iter().cycle().take(3 * CONSTRAINTS.len())) {
        replay(&Row(move |model: &mut Model| random_rules(model, first, &mut Rng::new(seed))));
    }
}
