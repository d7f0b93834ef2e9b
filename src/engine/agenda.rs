//! Which propagators are due to run, and what has changed for each.

use std::ops::Range;

use smallvec::SmallVec;

use super::queue::Queue;
use super::{Cost, Event, Var};

/// A set of the ways in which a domain changed.
pub(super) type Change = u8;
pub(super) const SHRANK: Change = 1;
pub(super) const MIN_ROSE: Change = 2;
pub(super) const MAX_FELL: Change = 4;
pub(super) const FIXED: Change = 15;

fn trigger(event: Event) -> Change {
    match event {
        Event::Never => 0,
        Event::Domain => SHRANK,
        Event::Min => MIN_ROSE,
        Event::Max => MAX_FELL,
        Event::Bounds => MIN_ROSE | MAX_FELL,
        Event::Fixed => FIXED & !(SHRANK | MIN_ROSE | MAX_FELL),
    }
}

/// One position of one propagator's scope.
#[derive(Clone, Copy, Debug)]
struct Watch {
    propagator: u32,
    /// Where the position's bit lies in `Agenda::inboxes`.
    word: u32,
    bit: u8,
    trigger: Change,
    /// The propagator's, which is needed before its entry could be read.
    cost: Cost,
}

/// Waking a propagator raises it to at least `Due`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Idle,
    Due,
    Retired,
}

#[derive(Clone, Debug)]
struct Registration {
    status: Status,
    cost: Cost,
    idempotent: bool,
    arity: u32,
    first_word: u32,
}

impl Registration {
    #[inline]
    fn make_due(&mut self, id: u32, queue: &mut Queue) {
        queue.push_if(self.status == Status::Idle, id);
        self.status = self.status.max(Status::Due);
    }

    #[inline]
    fn inbox(&self) -> Range<usize> {
        self.first_word as usize..(self.first_word + self.arity.div_ceil(64)) as usize
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    /// By variable.
    watches: Vec<SmallVec<[Watch; 3]>>,
    /// By propagator.
    entries: Vec<Registration>,
    /// For each propagator, the positions of its scope that changed since it last looked.
    inboxes: Vec<u64>,
    /// One for each cost.
    queues: [Queue; 3],
    running: usize,
    /// The running propagator is idempotent and has not asked to run again, so it will be done.
    will_be_done: bool,
    /// The running propagator, if it has no need to hear of its own changes.
    deaf: Option<u32>,
    /// The trail of retirements.
    retired: Vec<u32>,
}

impl Agenda {
    pub(super) fn new(variables: usize) -> Self {
        Self { watches: vec![SmallVec::new(); variables], ..Self::default() }
    }

    pub(super) fn register(
        &mut self,
        watched: impl ExactSizeIterator<Item = (Var, Event)>,
        cost: Cost,
        mut idempotent: bool,
    ) {
        let (id, first_word) = (self.entries.len() as u32, self.inboxes.len() as u32);
        let arity = watched.len() as u32;
        for (position, (var, event)) in watched.enumerate() {
            if event == Event::Never {
                continue;
            }
            let watches = &mut self.watches[var.index()];
            idempotent &= watches.last().is_none_or(|watch| watch.propagator != id);
            watches.push(Watch {
                propagator: id,
                word: first_word + (position / 64) as u32,
                bit: (position % 64) as u8,
                trigger: trigger(event),
                cost,
            });
        }
        let entry = Registration { status: Status::Idle, cost, idempotent, arity, first_word };
        self.inboxes.resize(entry.inbox().end, 0);
        self.entries.push(entry);
        self.queues[cost as usize].admit();
    }

    /// Wakes the propagators that care about this change to a variable.
    #[inline]
    pub(super) fn notify(&mut self, var: usize, change: Change) {
        let deaf = self.deaf.unwrap_or(u32::MAX);
        for watch in self.watches[var].iter().filter(|watch| watch.propagator != deaf && watch.trigger & change != 0) {
            self.inboxes[watch.word as usize] |= 1 << watch.bit;
            self.entries[watch.propagator as usize].make_due(watch.propagator, &mut self.queues[watch.cost as usize]);
        }
    }

    /// Makes a propagator due, with its whole scope marked as changed.
    pub(super) fn wake(&mut self, id: usize) {
        let entry = &mut self.entries[id];
        for (word, first) in self.inboxes[entry.inbox()].iter_mut().zip((0..).step_by(64)) {
            *word = !0 >> (first + 64u32).saturating_sub(entry.arity);
        }
        entry.make_due(id as u32, &mut self.queues[entry.cost as usize]);
    }

    /// Makes the propagators of a variable due, though nothing is marked as changed.
    pub(super) fn rouse_watchers(&mut self, var: usize) {
        for watch in &self.watches[var] {
            self.entries[watch.propagator as usize].make_due(watch.propagator, &mut self.queues[watch.cost as usize]);
        }
    }

    pub(super) fn watchers(&self, var: usize) -> impl Iterator<Item = usize> + '_ {
        self.watches[var].iter().map(|watch| watch.propagator as usize)
    }

    /// No change wakes the propagators that are marked, by their numbers, any more.
    pub(super) fn unsubscribe(&mut self, marked: &[bool]) {
        self.watches.iter_mut().for_each(|watches| watches.retain(|watch| !marked[watch.propagator as usize]));
    }

    /// From now on a change wakes nothing by itself.
    pub(super) fn mute(&mut self) {
        self.watches.iter_mut().flatten().for_each(|watch| watch.trigger = 0);
    }

    pub(super) fn wake_watchers(&mut self, var: usize) {
        for position in 0..self.watches[var].len() {
            self.wake(self.watches[var][position].propagator as usize);
        }
    }

    /// Takes the cheapest propagator that is due, the longest waiting first.
    #[inline]
    pub(super) fn begin_next(&mut self) -> Option<(usize, Cost)> {
        loop {
            let id = self.queues.iter_mut().find_map(Queue::pop)?;
            let entry = &mut self.entries[id];
            if entry.status == Status::Due {
                // An idempotent propagator stays due while it runs, so that it cannot wake itself.
                entry.status = if entry.idempotent { Status::Due } else { Status::Idle };
                (self.running, self.will_be_done) = (id, entry.idempotent);
                return Some((id, entry.cost));
            }
        }
    }

    #[inline]
    pub(super) fn deafen_running(&mut self) {
        self.deaf = Some(self.running as u32);
    }

    #[inline]
    pub(super) fn end_run(&mut self) {
        self.deaf = None;
        if self.will_be_done {
            self.settle(self.running);
        }
    }

    #[inline]
    pub(super) fn repeat_running(&mut self) {
        let entry = &mut self.entries[self.running];
        if std::mem::take(&mut self.will_be_done) {
            entry.status = Status::Idle;
        }
        entry.make_due(self.running as u32, &mut self.queues[entry.cost as usize]);
    }

    /// Forgets all that is due, after a failure.
    pub(super) fn clear(&mut self) {
        self.deaf = None;
        if self.running < self.entries.len() {
            self.settle(self.running);
        }
        while let Some(id) = self.queues.iter_mut().find_map(Queue::pop) {
            self.settle(id);
        }
    }

    #[inline]
    fn settle(&mut self, id: usize) {
        let entry = &mut self.entries[id];
        if entry.status == Status::Due {
            entry.status = Status::Idle;
        }
        match &mut self.inboxes[entry.inbox()] {
            // Most scopes are short, and `fill` is a call.
            [word] => *word = 0,
            [first, second] => (*first, *second) = (0, 0),
            words => words.fill(0),
        }
    }

    #[inline]
    pub(super) fn next_changed(&mut self) -> Option<usize> {
        let inbox = &mut self.inboxes[self.entries[self.running].inbox()];
        let (index, word) = inbox.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let position = index * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(position)
    }

    #[inline]
    pub(super) fn retire_running(&mut self) {
        self.entries[self.running].status = Status::Retired;
        self.retired.push(self.running as u32);
    }

    pub(super) fn mark(&self) -> usize {
        self.retired.len()
    }

    #[inline]
    pub(super) fn undo_to(&mut self, mark: usize) {
        while self.retired.len() > mark {
            let id = self.retired.pop().expect("longer than the mark") as usize;
            self.entries[id].status = Status::Idle;
            self.settle(id);
        }
    }
}
