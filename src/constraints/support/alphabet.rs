//! Numbering the values that a constraint mentions, so that sets of them are words.

use super::{all_ones, retain_values};
use crate::engine::{Conflict, Past, Store, Var, ones};

/// Some values, numbered from 0 in ascending order. Each is called a *letter*.
///
/// Small gaps are filled with letters of their own, since a run of consecutive values can be read
/// from the store 64 at a time.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    values: Vec<i32>,
    consecutive: bool,
}

impl Alphabet {
    pub(crate) fn new(values: impl Iterator<Item = i32> + Clone) -> Self {
        let (min, max) = (values.clone().min().unwrap_or(0), values.clone().max().unwrap_or(0));
        let span = max.abs_diff(min) as usize;
        if span >= 64 {
            let mut values: Vec<i32> = values.collect();
            values.sort_unstable();
            values.dedup();
            if span >= 2 * values.len() {
                return Self { values, consecutive: false };
            }
        }
        Self { values: (min..=max).collect(), consecutive: true }
    }

    /// How many letters there are: at least one.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    /// How many words a set of letters takes.
    #[inline]
    pub(crate) fn words(&self) -> usize {
        self.len().div_ceil(64)
    }

    #[inline]
    pub(crate) fn value(&self, letter: usize) -> i32 {
        self.values[letter]
    }

    /// The letter of one of the values given to [`new`](Self::new).
    pub(crate) fn letter(&self, value: i32) -> usize {
        if self.consecutive {
            value.abs_diff(self.values[0]) as usize
        } else {
            self.values.partition_point(|&other| other < value)
        }
    }

    /// Which of the letters `among` are left to `var`, in one word of a set.
    #[inline(always)]
    pub(crate) fn left(&self, store: &Store, var: Var, word: usize, among: u64) -> u64 {
        let values = &self.values[word * 64..];
        if self.consecutive { store.bits(var, values[0]) & among } else { scattered_left(store, var, values, among) }
    }

    /// The letters that `var` had lost.
    pub(crate) fn gone(&self, past: Past<'_>, var: Var) -> impl Iterator<Item = usize> {
        self.values.chunks(64).enumerate().flat_map(move |(word, values)| {
            let left = if self.consecutive {
                past.bits(var, values[0])
            } else {
                values.iter().rev().fold(0, |left, &value| 2 * left + u64::from(past.contains(var, value)))
            };
            ones(!left & !0 >> (64 - values.len())).map(move |bit| word * 64 + bit)
        })
    }

    /// Narrows `var` to a set of letters, all of which it has left.
    #[inline(always)]
    pub(crate) fn retain(&self, store: &mut Store, var: Var, letters: &[u64]) -> Result<(), Conflict> {
        match letters {
            &[word] if self.consecutive => store.retain_bits(var, self.values[0], word),
            _ => self.retain_scattered(store, var, letters),
        }
    }

    fn retain_scattered(&self, store: &mut Store, var: Var, letters: &[u64]) -> Result<(), Conflict> {
        let mut values = all_ones(letters).map(|letter| i64::from(self.values[letter]));
        match letters.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() {
            count if count == store.size(var) => Ok(()),
            1 => values.try_for_each(|value| store.assign(var, value)),
            _ => retain_values(store, var, values),
        }
    }
}

#[inline(never)]
fn scattered_left(store: &Store, var: Var, values: &[i32], among: u64) -> u64 {
    ones(among).fold(0, |left, bit| left | u64::from(store.contains(var, values[bit])) << bit)
}
