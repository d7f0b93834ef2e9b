//! The clue that counts the buildings seen along a line, which several puzzles have.

use crate::Automaton;

/// Walks along a line, remembering how many buildings it has seen and the tallest of them.
pub(crate) fn skyline(size: usize, clue: usize) -> Automaton {
    let state = |seen: usize, tallest: usize| seen * (size + 1) + tallest;
    // Those seen rise, and so must those still to be seen.
    let heights = |seen: usize| if seen == 0 { 0..=0 } else { seen..=size - (clue - seen) };
    let mut steps = Vec::new();
    for seen in 0..=clue {
        for tallest in heights(seen) {
            let from = state(seen, tallest);
            steps.extend((1..tallest).map(|hidden| (from, hidden as i32, from)));
            if seen < clue {
                let taller = tallest + 1..=*heights(seen + 1).end();
                steps.extend(taller.map(|height| (from, height as i32, state(seen + 1, height))));
            }
        }
    }
    Automaton::new(state(0, 0), steps, [state(clue, size)])
}
