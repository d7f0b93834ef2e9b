//! The sandwich rule, as an automaton that reads a row.

use std::collections::HashMap;

use crate::Automaton;

/// Up to this size the automaton also remembers which values it has added, and so prunes repeats.
/// That takes a state for every subset.
const LARGEST_TO_TRACK: i32 = 10;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum State {
    Before,
    Inside { opening: i32, sum: i32, used: u32 },
    After,
}

/// Accepts the orders of 1 to `size` in which the values between 1 and `size` add up to `target`.
pub(super) fn sandwich(size: i32, target: i32) -> Automaton {
    let step = |state: State, value: i32| {
        let is_crust = value == 1 || value == size;
        let bit = if size <= LARGEST_TO_TRACK { 1 << value } else { 0 };
        match state {
            State::Before if size == 1 => (target == 0).then_some(State::After),
            State::Before if is_crust => Some(State::Inside { opening: value, sum: 0, used: 0 }),
            State::Before | State::After => (!is_crust).then_some(state),
            State::Inside { opening, sum, .. } if is_crust => {
                (value != opening && sum == target).then_some(State::After)
            }
            State::Inside { opening, sum, used } => {
                let fits = used & bit == 0 && sum + value <= target.min(size * size / 2);
                fits.then_some(State::Inside { opening, sum: sum + value, used: used | bit })
            }
        }
    };
    let mut states = vec![State::Before, State::After];
    let mut numbers = HashMap::from([(State::Before, 0), (State::After, 1)]);
    let mut transitions = Vec::new();
    let mut from = 0;
    while let Some(&state) = states.get(from) {
        for (value, next) in (1..=size).filter_map(|value| Some((value, step(state, value)?))) {
            let to = *numbers.entry(next).or_insert_with(|| {
                states.push(next);
                states.len() - 1
            });
            transitions.push((from, value, to));
        }
        from += 1;
    }
    Automaton::new(0, transitions, [1])
}
