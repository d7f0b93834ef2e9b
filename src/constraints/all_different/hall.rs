//! Why some variables cannot all differ: a set of them has fewer values than members. Any set but these two kinds is
//! found by `matching.rs`.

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
