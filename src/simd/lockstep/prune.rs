//! The first half of an iteration: removing values. No step looks for failure, which the second half does once.

use super::tables::{MOST_VALUES, Tables};
use crate::simd::vector::{ShortVector, Shorts};

/// How often an iteration visits each group. More would be wasted on the nodes that fail or settle early, and with
/// fewer the rest of an iteration would outweigh them.
const ROUNDS: usize = 3;

/// What is known of the values in an intersection.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Intersection {
    possible: Shorts,
    certain: Shorts,
    banned: Shorts,
}

/// The values that have been seen at least once, and at least twice.
#[derive(Clone, Copy)]
pub(super) struct Seen<V> {
    pub(super) once: V,
    pub(super) twice: V,
}

impl<V: ShortVector> Seen<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { once: V::splat(0), twice: V::splat(0) }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, values: V) {
        self.twice = self.twice.or(self.once.and(values));
        self.once = self.once.or(values);
    }
}

#[inline(always)]
pub(super) fn prune<V: ShortVector>(tables: &Tables, domains: &mut [Shorts], intersections: &mut [Intersection]) {
    for round in 1..=ROUNDS {
        // Late, so that they have the singles to work from; but with a round left to follow them up.
        if round == ROUNDS {
            survey_intersections::<V>(tables, domains, intersections);
            confine_to_intersections::<V>(tables, intersections);
            ban_outside_intersections::<V>(tables, domains, intersections);
        }
        tables.groups.for_each(
            #[inline(always)]
            |number, group| place_singles(group, V::splat(tables.needed[number]), domains),
        );
    }
}

/// Takes the value of each fixed variable from the rest of its group, and leaves a variable only the needed values
/// that have no other place.
#[inline(always)]
fn place_singles<V: ShortVector>(group: &[u32], needed: V, domains: &mut [Shorts]) {
    let (mut seen, mut taken) = (Seen::new(), V::splat(0));
    let mut own = [V::splat(0); MOST_VALUES];
    // Striking as we go would find a little more, but make each variable wait for the one before.
    for (position, &var) in group.iter().enumerate() {
        let values = V::load(&domains[var as usize]);
        own[position] = values.singletons();
        taken = taken.or(own[position]);
        seen.add(values);
    }
    let hidden = needed.without(seen.twice);
    for (position, &var) in group.iter().enumerate() {
        let values = V::load(&domains[var as usize]);
        let forced = values.and(hidden);
        let left = values.without(taken).or(own[position]);
        domains[var as usize] = forced.where_zero().select(left, forced).shorts();
    }
}

/// Gathers the values of each intersection. If they are no more than its variables, it holds them all.
#[inline(always)]
fn survey_intersections<V: ShortVector>(tables: &Tables, domains: &[Shorts], intersections: &mut [Intersection]) {
    tables.intersections.for_each(
        #[inline(always)]
        |number, vars| {
            let mut possible = V::splat(0);
            for &var in vars {
                possible = possible.or(V::load(&domains[var as usize]));
            }
            let mut spare = possible;
            for _ in vars {
                spare = spare.without_lowest_bit();
            }
            let certain = possible.and(spare.where_zero()).shorts();
            intersections[number] = Intersection { possible: possible.shorts(), certain, banned: Shorts::default() };
        },
    );
}

/// A value that only one intersection of a house can hold is certain to be there.
#[inline(always)]
fn confine_to_intersections<V: ShortVector>(tables: &Tables, intersections: &mut [Intersection]) {
    tables.partitions.for_each(
        #[inline(always)]
        |_, partition| {
            let mut seen = Seen::new();
            for &number in partition {
                seen.add(V::load(&intersections[number as usize].possible));
            }
            for &number in partition {
                let Intersection { possible, certain, .. } = &mut intersections[number as usize];
                *certain = V::load(possible).without(seen.twice).or(V::load(certain)).shorts();
            }
        },
    );
}

/// A value that is certain to be in an intersection leaves the rest of each house that the intersection is in.
#[inline(always)]
fn ban_outside_intersections<V: ShortVector>(
    tables: &Tables,
    domains: &mut [Shorts],
    intersections: &mut [Intersection],
) {
    tables.partitions.for_each(
        #[inline(always)]
        |_, partition| {
            let mut claimed = V::splat(0);
            for &number in partition {
                claimed = claimed.or(V::load(&intersections[number as usize].certain));
            }
            for &number in partition {
                let Intersection { certain, banned, .. } = &mut intersections[number as usize];
                *banned = claimed.without(V::load(certain)).or(V::load(banned)).shorts();
            }
        },
    );
    tables.intersections.for_each(
        #[inline(always)]
        |number, vars| {
            let banned = V::load(&intersections[number].banned);
            for &var in vars {
                domains[var as usize] = V::load(&domains[var as usize]).without(banned).shorts();
            }
        },
    );
}
