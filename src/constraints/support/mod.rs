//! Tools that several constraints share.

mod alphabet;
mod domains;
mod graph;
#[cfg(test)]
pub(super) mod probe;
mod reversible_set;

pub(super) use alphabet::Alphabet;
pub(crate) use domains::Domains;
pub(super) use graph::{Components, Graph, NOBODY};
pub(super) use reversible_set::ReversibleSet;

use crate::engine::{Conflict, Domain, Reason, Store, Var, ones, shift};

/// The positions of the set bits of several words, lowest first.
#[inline]
pub(super) fn all_ones(words: &[u64]) -> impl Iterator<Item = usize> + '_ {
    words.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
}

#[inline]
pub(super) fn set_bit(words: &mut [u64], position: usize) {
    words[position / 64] |= 1 << (position % 64);
}

/// Words in which the first `count` bits are set.
pub(super) fn full_words(count: usize) -> impl Iterator<Item = u64> {
    (0..count).step_by(64).map(move |first| !0 >> (first + 64).saturating_sub(count))
}

/// Makes `scratch` hold `len` copies of `value`.
#[inline]
pub(super) fn refill<T: Copy>(scratch: &mut Vec<T>, len: usize, value: T) {
    scratch.clear();
    scratch.resize(len, value);
}

/// The first view of each variable in `vars`, and for each of `vars` where its first view is.
pub(super) fn distinct(vars: &[Var]) -> (Vec<Var>, Vec<usize>) {
    let mut firsts = Vec::new();
    let mut places = std::collections::HashMap::new();
    let place = |&var: &Var| {
        *places.entry(var.base()).or_insert_with(|| {
            firsts.push(var);
            firsts.len() - 1
        })
    };
    let places = vars.iter().map(place).collect();
    (firsts, places)
}

/// Whether the whole domain fits in the word `store.bits(var, store.min(var))`.
#[inline]
pub(super) fn is_narrow(store: &Store, var: Var) -> bool {
    store.max(var).abs_diff(store.min(var)) < 64
}

/// Removes `base + i` for the bits `i` of `bits`.
#[inline]
pub(crate) fn remove_bits(store: &mut Store, var: Var, base: i32, bits: u64) -> Result<(), Conflict> {
    if is_narrow(store, var) {
        let min = store.min(var);
        return store.retain_bits(var, min, !shift(bits, i64::from(base) - i64::from(min)));
    }
    ones(bits).try_for_each(|bit| store.remove(var, i64::from(base) + bit as i64))
}

/// Cites that `var` has none of these values, and tells whether that is so.
pub(super) fn cite_lacking(reason: &mut Reason<'_>, var: Var, values: &Domain) -> bool {
    values.ranges().all(|run| {
        reason.cite_removed_range(var, *run.start(), *run.end());
        reason.lacks_range(var, (*run.start()).into(), (*run.end()).into())
    })
}

/// Keeps the values in `ranges`, which are inclusive, may overlap, and ascend by their starts.
pub(super) fn retain_ranges(
    store: &mut Store,
    var: Var,
    ranges: impl IntoIterator<Item = (i64, i64)>,
) -> Result<(), Conflict> {
    let mut from = i64::from(store.min(var));
    for (low, high) in ranges {
        if from < low {
            store.remove_range(var, from, low - 1)?;
        }
        from = from.max(high + 1);
    }
    store.set_max(var, from - 1)
}

/// Keeps these values, all of which `var` has left. Unless it [is narrow](is_narrow), they must ascend.
#[inline]
pub(super) fn retain_values(store: &mut Store, var: Var, values: impl Iterator<Item = i64>) -> Result<(), Conflict> {
    if is_narrow(store, var) {
        let min = store.min(var);
        return store.retain_bits(var, min, values.fold(0, |bits, value| bits | 1 << (value - i64::from(min))));
    }
    retain_ranges(store, var, values.map(|value| (value, value)))
}

/// The runs of a domain, in the form that [`retain_ranges`] takes.
pub(super) fn runs(store: &Store, var: Var) -> impl Iterator<Item = (i64, i64)> + '_ {
    store.ranges(var).map(|run| ((*run.start()).into(), (*run.end()).into()))
}

/// Visits the changed positions, at about `steps_each` steps a visit, and tells whether it got through them.
/// If not, the propagator runs again, after the limits have been checked.
#[inline]
pub(crate) fn visit_changed(
    store: &mut Store,
    steps_each: usize,
    mut visit: impl FnMut(&mut Store, usize) -> Result<(), Conflict>,
) -> Result<bool, Conflict> {
    const MOST_STEPS_IN_A_RUN: usize = 1 << 16;
    let mut steps = 0;
    while steps < MOST_STEPS_IN_A_RUN {
        let Some(position) = store.next_changed() else { return Ok(true) };
        visit(store, position)?;
        steps += steps_each;
    }
    store.run_again();
    Ok(false)
}
