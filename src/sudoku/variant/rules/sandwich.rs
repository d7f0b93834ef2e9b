//! The sandwich rule: an automaton that reads a row, and a choice among the ways to lay the row out.

use std::collections::HashSet;

use crate::Automaton;
use crate::sudoku::variant::{parts::Parts, poster::Poster};

/// Up to this size the automaton also remembers which values it has added, and so prunes repeats.
/// That takes a state for every subset.
const LARGEST_TO_TRACK: i32 = 10;

pub(super) fn post_sandwich(poster: &mut Poster<'_>, clue: &Parts) {
    let line = clue.view(poster.cells).to_vec();
    let size = poster.size;
    poster.model.regular(&line, &sandwich(size, clue.number())).named(&poster.name);
    // The automaton does not see that the cells outside the crusts lack the filling's values.
    let layouts = if (2..=LARGEST_TO_TRACK).contains(&size) { layouts(size, clue.number()) } else { Vec::new() };
    if !layouts.is_empty() {
        let chosen = poster.model.var(0..layouts.len() as i32);
        for (place, &cell) in line.iter().enumerate() {
            let rows = (0..).zip(&layouts).flat_map(|(number, layout)| {
                (1..=size).filter(move |&value| layout.allows(place, value, size)).map(move |value| [value, number])
            });
            poster.model.table([cell, chosen], rows).named(&poster.name).implied();
        }
    }
}

struct Layout {
    crusts: [usize; 2],
    /// A bit for each value between them.
    filling: u32,
}

impl Layout {
    fn allows(&self, place: usize, value: i32, size: i32) -> bool {
        let is_inside = self.crusts[0] < place && place < self.crusts[1];
        self.crusts.contains(&place) == (value == 1 || value == size) && is_inside == (self.filling >> value & 1 == 1)
    }
}

fn layouts(size: i32, target: i32) -> Vec<Layout> {
    let sum = |filling: u32| (2..size).filter(|value| filling >> value & 1 == 1).sum::<i32>();
    let placed = |filling: u32| {
        let distance = filling.count_ones() as usize + 1;
        (0..size as usize - distance).map(move |first| Layout { crusts: [first, first + distance], filling })
    };
    (0..1 << size).step_by(4).filter(|&filling| sum(filling) == target).flat_map(placed).collect()
}

#[derive(Clone, Copy)]
enum State {
    Before,
    Inside { opening: i32, sum: i32, used: u32 },
    After,
}

impl State {
    /// Adding a value leads equally far from every state, which makes the automaton fast.
    fn number(self, size: i32) -> usize {
        let fillings = if size <= LARGEST_TO_TRACK { 1 << (size - 2).max(0) } else { size * size / 2 + 1 } as usize;
        match self {
            Self::Inside { opening, sum, used } => {
                let filling = if size <= LARGEST_TO_TRACK { used as usize >> 2 } else { sum as usize };
                2 * filling + usize::from(opening == size)
            }
            Self::Before => 2 * fillings,
            Self::After => 2 * fillings + 1,
        }
    }
}

/// Accepts the orders of 1 to `size` in which the values between 1 and `size` add up to `target`.
fn sandwich(size: i32, target: i32) -> Automaton {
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
    let mut waiting = vec![State::Before];
    let mut met = HashSet::from([State::Before.number(size)]);
    let mut transitions = Vec::new();
    while let Some(state) = waiting.pop() {
        for (value, next) in (1..=size).filter_map(|value| Some((value, step(state, value)?))) {
            transitions.push((state.number(size), value, next.number(size)));
            if met.insert(next.number(size)) {
                waiting.push(next);
            }
        }
    }
    Automaton::new(State::Before.number(size), transitions, [State::After.number(size)])
}
