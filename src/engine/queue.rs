//! The propagation queue: which propagators are scheduled to run, and what has changed for each.

use std::ops::Range;

use smallvec::SmallVec;

use super::ring::Ring;
use super::{Cost, Event, PackedDomain, Var};

/// A set of the ways in which a domain changed.
type Change = u8;
const SHRANK: Change = 1;
const MIN_ROSE: Change = 2;
const MAX_FELL: Change = 4;
const ONE_LEFT: Change = 8;
/// Becoming fixed counts as every change.
const FIXED: Change = SHRANK | MIN_ROSE | MAX_FELL | ONE_LEFT;

#[inline]
pub(super) fn change_between(old: PackedDomain, new: PackedDomain) -> Change {
    let when = |happened: bool, change: Change| u8::from(happened) * change;
    SHRANK | when(new.min != old.min, MIN_ROSE) | when(new.max != old.max, MAX_FELL) | when(new.min == new.max, FIXED)
}

fn changes_raising(event: Event) -> Change {
    match event {
        Event::Never => 0,
        Event::Domain => SHRANK,
        Event::Min => MIN_ROSE,
        Event::Max => MAX_FELL,
        Event::Bounds => MIN_ROSE | MAX_FELL,
        Event::Fixed | Event::Value(_) => ONE_LEFT,
    }
}

/// One position of one propagator's scope.
#[derive(Clone, Copy, Debug)]
struct Subscription {
    propagator: u32,
    /// Where the position's bit lies in `Queue::deltas`.
    word: u32,
    bit: u8,
    changes: Change,
    /// For [`Event::Value`], the value modulo 64. Otherwise 64, which no loss matches.
    residue: u8,
    /// A copy of the propagator's, so that its ring is known without waiting for its state to load.
    cost: Cost,
}

/// Waking a propagator raises it to at least `Scheduled`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Idle,
    Scheduled,
    Entailed,
}

#[derive(Clone, Debug)]
struct PropagatorState {
    status: Status,
    cost: Cost,
    idempotent: bool,
    arity: u32,
    first_word: u32,
}

impl PropagatorState {
    #[inline]
    fn schedule(&mut self, id: u32, ring: &mut Ring) {
        ring.push_if(self.status == Status::Idle, id);
        self.status = self.status.max(Status::Scheduled);
    }

    #[inline]
    fn delta(&self) -> Range<usize> {
        self.first_word as usize..(self.first_word + self.arity.div_ceil(64)) as usize
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Queue {
    /// By variable.
    subscriptions: Vec<SmallVec<[Subscription; 3]>>,
    /// By propagator.
    states: Vec<PropagatorState>,
    /// For each propagator, its *delta*: the positions of its scope that changed since it last looked.
    deltas: Vec<u64>,
    /// One for each cost.
    rings: [Ring; 3],
    running: usize,
    /// The running propagator's delta is empty before this word. Without it, a long scope would take quadratic time.
    words_read: usize,
    /// The running propagator is idempotent and has not asked to run again, so it will be done.
    will_be_done: bool,
    /// The running propagator, if it has no need to hear of its own changes.
    skipped: Option<u32>,
    /// The trail of the propagators that are entailed.
    entailed: Vec<u32>,
}

impl Queue {
    pub(super) fn add_var(&mut self) {
        self.subscriptions.push(SmallVec::new());
    }

    pub(super) fn register(
        &mut self,
        events: impl ExactSizeIterator<Item = (Var, Event)>,
        cost: Cost,
        mut idempotent: bool,
    ) {
        let (id, first_word) = (self.states.len() as u32, self.deltas.len() as u32);
        let arity = events.len() as u32;
        for (position, (var, event)) in events.enumerate() {
            if event == Event::Never {
                continue;
            }
            let subscriptions = &mut self.subscriptions[var.index()];
            idempotent &= subscriptions.last().is_none_or(|subscription| subscription.propagator != id);
            subscriptions.push(Subscription {
                propagator: id,
                word: first_word + (position / 64) as u32,
                bit: (position % 64) as u8,
                changes: changes_raising(event),
                residue: if let Event::Value(value) = event { var.to_base(value).rem_euclid(64) as u8 } else { 64 },
                cost,
            });
        }
        let state = PropagatorState { status: Status::Idle, cost, idempotent, arity, first_word };
        self.deltas.resize(state.delta().end, 0);
        self.states.push(state);
        self.rings[cost as usize].admit();
    }

    /// Schedules the propagators that care about this change to a variable. Bit `v % 64` of `lost` is set if the value
    /// `v` may have gone, which only [`Event::Value`] needs to know.
    #[inline]
    pub(super) fn notify(&mut self, var: usize, change: Change, lost: u64) {
        self.words_read = 0;
        let skipped = self.skipped.unwrap_or(u32::MAX);
        let cares = |subscription: &&Subscription| {
            let is_raised =
                subscription.changes & change != 0 || lost.unbounded_shr(subscription.residue.into()) & 1 != 0;
            is_raised && subscription.propagator != skipped
        };
        for subscription in self.subscriptions[var].iter().filter(cares) {
            self.deltas[subscription.word as usize] |= 1 << subscription.bit;
            self.states[subscription.propagator as usize]
                .schedule(subscription.propagator, &mut self.rings[subscription.cost as usize]);
        }
    }

    /// Schedules a propagator, though nothing may have changed.
    pub(crate) fn schedule(&mut self, id: usize) {
        let state = &mut self.states[id];
        state.schedule(id as u32, &mut self.rings[state.cost as usize]);
    }

    /// Schedules a propagator as if its whole scope had changed.
    pub(crate) fn schedule_all_changed(&mut self, id: usize) {
        let state = &self.states[id];
        for (word, first) in self.deltas[state.delta()].iter_mut().zip((0..).step_by(64)) {
            *word = !0 >> (first + 64u32).saturating_sub(state.arity);
        }
        self.schedule(id);
    }

    pub(crate) fn subscribers(&self, var: usize) -> impl Iterator<Item = usize> + '_ {
        self.subscriptions[var].iter().map(|subscription| subscription.propagator as usize)
    }

    /// From now on, no change schedules the propagators that `is_dropped` accepts.
    pub(crate) fn unsubscribe(&mut self, is_dropped: impl Fn(usize) -> bool) {
        for subscriptions in &mut self.subscriptions {
            subscriptions.retain(|subscription| !is_dropped(subscription.propagator as usize));
        }
    }

    /// Takes the cheapest propagator that is scheduled, the longest waiting first.
    #[inline]
    pub(super) fn begin_next(&mut self) -> Option<usize> {
        loop {
            let id = self.rings.iter_mut().find_map(Ring::pop)?;
            let state = &mut self.states[id];
            if state.status == Status::Scheduled {
                // An idempotent propagator stays scheduled while it runs, so that it cannot wake itself.
                state.status = if state.idempotent { Status::Scheduled } else { Status::Idle };
                (self.running, self.will_be_done) = (id, state.idempotent);
                self.words_read = 0;
                return Some(id);
            }
        }
    }

    #[inline]
    pub(super) fn skip_own_events(&mut self) {
        self.skipped = Some(self.running as u32);
    }

    #[inline]
    pub(super) fn end_run(&mut self) {
        self.skipped = None;
        if self.will_be_done {
            self.make_idle(self.running);
        }
    }

    #[inline]
    pub(super) fn repeat_running(&mut self) {
        let state = &mut self.states[self.running];
        if std::mem::take(&mut self.will_be_done) {
            state.status = Status::Idle;
        }
        state.schedule(self.running as u32, &mut self.rings[state.cost as usize]);
    }

    /// Forgets all that is scheduled, as backtracking must.
    pub(crate) fn clear(&mut self) {
        self.skipped = None;
        if self.running < self.states.len() {
            self.make_idle(self.running);
        }
        while let Some(id) = self.rings.iter_mut().find_map(Ring::pop) {
            self.make_idle(id);
        }
    }

    #[inline]
    fn make_idle(&mut self, id: usize) {
        let state = &mut self.states[id];
        if state.status == Status::Scheduled {
            state.status = Status::Idle;
        }
        match &mut self.deltas[state.delta()] {
            // Most scopes are short, and `fill` is a call.
            [word] => *word = 0,
            [first, second] => (*first, *second) = (0, 0),
            words => words.fill(0),
        }
    }

    #[inline]
    pub(super) fn next_changed(&mut self) -> Option<usize> {
        let delta = &mut self.deltas[self.states[self.running].delta()];
        self.words_read += delta[self.words_read..].iter().position(|&word| word != 0)?;
        let word = &mut delta[self.words_read];
        let position = self.words_read * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(position)
    }

    #[inline]
    pub(super) fn retire_running(&mut self) {
        self.states[self.running].status = Status::Entailed;
        self.entailed.push(self.running as u32);
    }

    pub(super) fn mark(&self) -> usize {
        self.entailed.len()
    }

    #[inline]
    pub(super) fn undo_to(&mut self, mark: usize) {
        while self.entailed.len() > mark {
            let id = self.entailed.pop().expect("longer than the mark") as usize;
            self.states[id].status = Status::Idle;
            self.make_idle(id);
        }
    }
}
