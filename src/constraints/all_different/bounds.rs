//! Bounds strength, by Hall intervals: if k variables lie within k values, the others keep out.
//!
//! In order of their maxima, the variables each take the least value that is free. When that fills
//! every value from some point up to the maximum, those values are a Hall interval. The values that
//! get taken are known beforehand, so only they need *slots*, with one more after each run:
//!
//! ```text
//! minima   1 1 2    7
//! slots    1 2 3 4  7 8
//! ```
//!
//! Maxima are narrowed by doing the same with every value negated.

use crate::engine::{Conflict, Cost, Event, Propagator, Reason, Store, Var};
use crate::model::kinds;

#[derive(Clone, Default)]
pub(super) struct HallIntervals {
    vars: Vec<Var>,
    exempt: Option<i32>,
    /// Positions. Their order is kept from run to run, as it changes little.
    by_min: Vec<usize>,
    by_max: Vec<usize>,
    /// Scratch.
    intervals: Vec<Interval>,
    slots: Vec<Slot>,
}

#[derive(Clone, Copy)]
struct Interval {
    /// The minimum and the negated maximum: the lower bound, as each of the two passes sees it.
    lows: [i64; 2],
    narrowed: [i64; 2],
    /// A variable whose bounds enclose the exempt value takes no slot.
    needy: bool,
    first_slot: usize,
}

#[derive(Clone, Copy)]
struct Slot {
    value: i64,
    /// Links that lead to the next slot that is `FREE`, and to the next that is `OPEN`.
    next: [u32; 2],
    /// For a free slot, where the taken slots just before it begin.
    block: u32,
}

/// Not taken; not in a Hall interval.
const FREE: usize = 0;
const OPEN: usize = 1;

/// The first slot from `slot` on that is `FREE`, or `OPEN`.
#[inline]
fn find<const KIND: usize>(slots: &mut [Slot], mut slot: usize) -> usize {
    loop {
        let next = slots[slot].next[KIND] as usize;
        if next == slot {
            return slot;
        }
        slots[slot].next[KIND] = slots[next].next[KIND];
        slot = next;
    }
}

#[inline]
fn lows(store: &Store, var: Var) -> [i64; 2] {
    [store.min(var).into(), -i64::from(store.max(var))]
}

/// Sorts what is nearly sorted.
fn resort(order: &mut [usize], key: impl Fn(usize) -> i64) {
    if order.len() > 200 {
        return order.sort_unstable_by_key(|&position| key(position));
    }
    for sorted in 1..order.len() {
        let (position, mut at) = (order[sorted], sorted);
        while at > 0 && key(order[at - 1]) > key(position) {
            order[at] = order[at - 1];
            at -= 1;
        }
        order[at] = position;
    }
}

/// Raises the lower bounds of one side, given the positions in order of lower and of upper bound.
fn raise<'a, const SIDE: usize>(
    intervals: &mut [Interval],
    slots: &mut Vec<Slot>,
    by_low: impl Iterator<Item = &'a usize>,
    by_high: impl Iterator<Item = &'a usize>,
) -> Result<(), Conflict> {
    let push = |slots: &mut Vec<Slot>, value: i64| {
        let own = slots.len() as u32;
        slots.push(Slot { value, next: [own; 2], block: own });
    };
    slots.clear();
    let mut last = i64::MIN;
    for &position in by_low {
        let interval = &mut intervals[position];
        if interval.needy {
            if last < interval.lows[SIDE] {
                last = interval.lows[SIDE];
                push(slots, last);
            }
            interval.first_slot = slots.len() - 1 - (last - interval.lows[SIDE]) as usize;
            last += 1;
            push(slots, last);
        }
    }

    for &position in by_high {
        let interval = &mut intervals[position];
        let (low, high) = (interval.lows[SIDE], -interval.lows[1 - SIDE]);
        if !interval.needy {
            let Ok(slot) = slots.binary_search_by_key(&low, |slot| slot.value) else { continue };
            interval.first_slot = slot;
        }
        let open = find::<OPEN>(slots, interval.first_slot);
        interval.narrowed[SIDE] = slots[open].value;
        if interval.needy {
            let taken = find::<FREE>(slots, open);
            if slots[taken].value > high {
                return Err(Conflict);
            }
            let free = find::<FREE>(slots, taken + 1);
            let block = slots[taken].block;
            slots[taken].next[FREE] = free as u32;
            slots[free].block = block;
            if slots[free].value > high {
                let mut inside = find::<OPEN>(slots, block as usize);
                while inside < free {
                    slots[inside].next[OPEN] = free as u32;
                    inside = find::<OPEN>(slots, inside + 1);
                }
            }
        }
    }
    Ok(())
}

impl HallIntervals {
    pub(super) fn new(vars: &[Var], exempt: Option<i32>) -> Self {
        let (by_min, by_max) = ((0..vars.len()).collect(), (0..vars.len()).collect());
        Self { vars: vars.to_vec(), exempt, by_min, by_max, ..Self::default() }
    }

    /// Narrows every bound, and tells whether that is final: no bound moved on, by a hole or a view.
    fn narrow(&mut self, store: &mut Store) -> Result<bool, Conflict> {
        let Self { vars, exempt, by_min, by_max, intervals, slots } = self;
        intervals.clear();
        intervals.extend(vars.iter().map(|&var| {
            let lows = lows(store, var);
            let needy = exempt.is_none_or(|exempt| !(store.min(var)..=store.max(var)).contains(&exempt));
            Interval { lows, narrowed: lows, needy, first_slot: 0 }
        }));
        resort(by_min, |position| intervals[position].lows[0]);
        resort(by_max, |position| -intervals[position].lows[1]);
        raise::<0>(intervals, slots, by_min.iter(), by_max.iter())?;
        raise::<1>(intervals, slots, by_max.iter().rev(), by_min.iter().rev())?;

        for (&var, interval) in vars.iter().zip(&*intervals).filter(|(_, interval)| interval.narrowed != interval.lows)
        {
            store.set_min(var, interval.narrowed[0])?;
            store.set_max(var, -interval.narrowed[1])?;
        }
        Ok(vars.iter().zip(intervals).all(|(&var, interval)| lows(store, var) == interval.narrowed))
    }
}

impl Propagator for HallIntervals {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        // Narrowing calls for another run, which is free if this one takes all the changes.
        if store.next_changed().is_some() && self.narrow(store)? {
            while store.next_changed().is_some() {}
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        super::hall::explain_interval(reason, &self.vars, self.exempt)
    }

    fn wakes_on(&self, _position: usize) -> Event {
        Event::Bounds
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn kind(&self) -> &'static str {
        kinds::ALL_DIFFERENT
    }
}
