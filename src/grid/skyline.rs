//! The clue that counts the buildings seen along a line, which several puzzles have.

use crate::Automaton;

/// Accepts the orders of the heights 1 to `size` in which `clue` buildings are seen: taller ones hide shorter ones.
///
/// It walks along the line, remembering how many it has seen and the tallest of them. That the heights differ is left to
/// another constraint.
pub fn skyline(size: usize, clue: usize) -> Automaton {
    if clue > size {
        return Automaton::new(0, [], []);
    }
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
