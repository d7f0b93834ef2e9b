//! Why an automaton accepts no sequence that is left.
//!
//! A pass backwards finds, for each place, the states from which the domains lead to acceptance. A pass
//! forwards then lets each value that is gone back in, unless it leads to one of those; those are cited.

use super::automaton::Compiled;
use crate::engine::{Reason, Var};

pub(super) fn explain(automaton: &Compiled, vars: &[Var], reason: &mut Reason<'_>) -> bool {
    let past = reason.past();
    let granted = reason.granted();
    let words = automaton.start.len();
    let letters =
        || (0..automaton.alphabet.len()).map(|letter| (automaton.alphabet.value(letter), automaton.moves(letter)));
    let meet = |a: &[u64], b: &[u64]| a.iter().zip(b).any(|(a, b)| a & b != 0);

    let mut hopeful = vec![0; vars.len() * words];
    hopeful.extend(&automaton.accepting);
    for (place, &var) in vars.iter().enumerate().rev() {
        let (before, after) = hopeful[place * words..].split_at_mut(words);
        for step in letters().filter(|&(value, _)| past.contains(var, value)).flat_map(|(_, moves)| moves) {
            before[step.from as usize] |= after[step.to as usize].rotate_right(step.distance) & step.mask;
        }
    }
    if meet(&automaton.start, &hopeful) {
        return false;
    }

    let mut states = automaton.start.clone();
    let mut next = vec![0; words];
    let mut led_to = vec![0; words];
    for (&var, hopeful) in vars.iter().zip(hopeful.chunks(words).skip(1)) {
        for (value, moves) in letters() {
            led_to.fill(0);
            for step in moves {
                led_to[step.to as usize] |= (states[step.from as usize] & step.mask).rotate_left(step.distance);
            }
            if meet(&led_to, hopeful) || !granted.contains(var, value) {
                reason.cite_removed(var, value);
            } else {
                for (next, more) in next.iter_mut().zip(&led_to) {
                    *next |= more;
                }
            }
        }
        std::mem::swap(&mut states, &mut next);
        next.fill(0);
    }
    true
}
