//! Branching on the places of a value in a house.

use crate::compile::{Layout, NarrowGroup};
use crate::engine::{Store, Var, ones};

/// The value of `var` that has the fewest places in one of its groups, or only of its houses, and how many they are.
pub(super) fn scarcest_value(store: &Store, layout: &Layout, var: Var, only_houses: bool) -> Option<(i32, u32)> {
    let in_group = |NarrowGroup { vars, base, .. }: &NarrowGroup| {
        // By bit of the count: the values that have it set in their number of places.
        let mut counts = [0; 7];
        for &member in vars {
            let mut carry = store.bits(member, *base);
            for count in &mut counts {
                (*count, carry) = (*count ^ carry, *count & carry);
            }
        }
        let own = store.bits(var.base(), *base);
        let fewest =
            counts.iter().rev().fold(own, |left, &count| if left & !count == 0 { left } else { left & !count });
        let bit = ones(fewest).next()?;
        let places = counts.iter().rev().fold(0, |places, count| 2 * places + (count >> bit & 1) as u32);
        Some((var.show(base + bit as i32), places))
    };
    layout
        .groups_of(var)
        .filter(|group| group.is_house || !only_houses)
        .filter_map(in_group)
        .min_by_key(|&(value, places)| (places, value))
}
