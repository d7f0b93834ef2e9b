//! Branching on the places of a value in a house.

use crate::compile::{BitsetGroup, Metadata};
use crate::engine::{Store, Var, ones};

/// The value of `var` that has the fewest places in one of its groups, or only of its houses, and how many they are.
pub(super) fn scarcest_value(store: &Store, metadata: &Metadata, var: Var, only_houses: bool) -> Option<(i32, u32)> {
    let in_group = |BitsetGroup { vars, base, .. }: &BitsetGroup| {
        // By bit of the count: the values that have it set in their number of places.
        let mut counts = [0; 7];
        for &member in vars {
            let mut carry = store.all_bits(member, *base);
            for count in &mut counts {
                (*count, carry) = (*count ^ carry, *count & carry);
            }
        }
        let own = store.all_bits(var.base(), *base);
        let fewest =
            counts.iter().rev().fold(own, |left, &count| if left & !count == 0 { left } else { left & !count });
        let bit = ones(fewest).next()?;
        let places = counts.iter().rev().fold(0, |places, count| 2 * places + (count >> bit & 1) as u32);
        Some((var.view_value(base + bit as i32), places))
    };
    metadata
        .groups_of(var)
        .filter(|group| group.has_hidden_singles() || !only_houses)
        .filter_map(in_group)
        .min_by_key(|&(value, places)| (places, value))
}

/// A value of a variable that has two, three or four places in one of its houses, the fewest first; and how many.
#[inline]
pub(super) fn value_of_few_places(store: &Store, metadata: &Metadata, var: Var) -> Option<(i32, u64)> {
    let in_house = |BitsetGroup { vars, base, .. }: &BitsetGroup| {
        // The values that have more than one place, more than two, and so on.
        let (mut seen, mut beyond) = (0, [0; 4]);
        for &member in vars {
            let values = store.all_bits(member, *base);
            let [one, two, three, four] = beyond;
            beyond = [one | seen & values, two | one & values, three | two & values, four | three & values];
            seen |= values;
        }
        let own = store.all_bits(var.base(), *base);
        let (places, values) =
            (2..).zip(&beyond[1..]).map(|(places, more)| (places, own & !more)).find(|few| few.1 != 0)?;
        Some((var.view_value(base + values.trailing_zeros() as i32), places))
    };
    metadata
        .groups_of(var)
        .filter(|group| group.has_hidden_singles())
        .filter_map(in_house)
        .min_by_key(|&(_, places)| places)
}
