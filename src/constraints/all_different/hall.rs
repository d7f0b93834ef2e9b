//! Why some variables cannot all differ: a set of them has fewer values than members.

use crate::constraints::support::cite_among;
use crate::engine::{Reason, Var};

/// The variables all together have too few values. In a house it is enough that one value has no place.
pub(super) fn explain_shortage(reason: &mut Reason<'_>, vars: &[Var]) -> bool {
    let (past, granted) = (reason.past(), reason.granted());
    let Some(base) = vars.iter().map(|&var| granted.min(var)).min() else { return false };
    if vars.iter().any(|&var| granted.max(var).abs_diff(base) >= 64) {
        return false;
    }
    let (left, mut all) =
        vars.iter().fold((0, 0), |(left, all), &var| (left | past.bits(var, base), all | granted.bits(var, base)));
    if left.count_ones() as usize >= vars.len() {
        return false;
    }
    while all.count_ones() as usize >= vars.len() {
        let missing = all & !left;
        all ^= missing & missing.wrapping_neg();
    }
    for &var in vars {
        reason.cite_bounds(var, base.into(), i64::from(base) + 63);
        reason.cite_removed_bits(var, base, !all);
    }
    true
}

/// Some variables lie within an interval that is too short for them. Cites the shortest.
pub(super) fn explain_interval(reason: &mut Reason<'_>, vars: &[Var], exempt: Option<i32>) -> bool {
    let mut bounds: Vec<(i32, i32, Var)> = vars.iter().map(|&var| (reason.max(var), reason.min(var), var)).collect();
    bounds.sort_unstable();
    let overfull = |low: i32| {
        let mut inside = bounds.iter().filter(|bounds| bounds.1 >= low).zip(1..);
        let (&(high, ..), _) = inside.find(|&(bounds, count)| count > i64::from(bounds.0) - i64::from(low) + 1)?;
        exempt.is_none_or(|exempt| !(low..=high).contains(&exempt)).then_some((low, high))
    };
    let Some((low, high)) =
        bounds.iter().filter_map(|bounds| overfull(bounds.1)).min_by_key(|(low, high)| high.abs_diff(*low))
    else {
        return false;
    };
    for &(.., var) in bounds.iter().filter(|bounds| bounds.1 >= low).take(high.abs_diff(low) as usize + 2) {
        reason.cite_bounds(var, low.into(), high.into());
    }
    true
}

/// Matches the variables to values in turn. Those that a failed search for a free value reaches are the set.
pub(super) fn explain_set(reason: &mut Reason<'_>, vars: &[Var], exempt: Option<i32>) -> bool {
    let past = reason.past();
    let is_tight =
        |var: &Var| past.size(*var) < vars.len() as u64 && exempt.is_none_or(|exempt| !past.contains(*var, exempt));
    let mut tight: Vec<Var> = vars.iter().copied().filter(is_tight).collect();
    tight.sort_by_key(|var| Some(var.index()) == reason.supposed());
    let domains: Vec<Vec<i32>> = tight.iter().map(|&var| past.values(var).collect()).collect();
    let mut values = domains.concat();
    values.sort_unstable();
    values.dedup();

    // By value: the variable that has it, and the one whose search last reached it.
    let (mut owners, mut reached) = (vec![None; values.len()], vec![usize::MAX; values.len()]);
    // Each variable reached, the value that it would give up, and the entry that wants that.
    let mut queue: Vec<(usize, usize, usize)> = Vec::new();
    'variables: for start in 0..tight.len() {
        queue.clear();
        queue.push((start, 0, 0));
        let mut entry = 0;
        while let Some(&(node, ..)) = queue.get(entry) {
            for value in &domains[node] {
                let mut slot = values.partition_point(|other| other < value);
                match owners[slot] {
                    _ if std::mem::replace(&mut reached[slot], start) == start => {}
                    Some(owner) => queue.push((owner, slot, entry)),
                    None => loop {
                        owners[slot] = Some(queue[entry].0);
                        if entry == 0 {
                            continue 'variables;
                        }
                        (_, slot, entry) = queue[entry];
                    },
                }
            }
            entry += 1;
        }
        let few: Vec<i32> =
            values.iter().zip(&reached).filter(|&(_, &by)| by == start).map(|(&value, _)| value).collect();
        queue.iter().for_each(|&(node, ..)| cite_among(reason, tight[node], &few));
        return true;
    }
    false
}
