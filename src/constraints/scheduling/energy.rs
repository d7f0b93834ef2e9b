//! Between two times the tasks spend no more *energy* (duration times demand) than the resource has there.
//!
//! A window runs from a task's earliest start to a task's latest end. It is charged with the cores, and with what
//! the tasks that cannot start before it must do before its end. A task that would overload it by starting
//! early must start later, or else be left out; mirroring time does the same for its end. That is edge-finding,
//! in a form whose every reason is an overloaded window.

use super::profile::Profile;
use super::task::Outline;
use crate::engine::{Conflict, Cost, Event, Propagator, Reason, Store, Var};
use crate::model::{Resource, Task};

/// Of more deadlines than this, evenly spaced ones are tried, so that a run is not quadratic.
const MOST_DEADLINES: usize = 128;

/// No sum of energies, and no capacity times a time, may come near overflowing.
#[derive(Clone)]
pub(crate) struct Energy {
    resource: Resource,
    /// Otherwise it only checks for overloads.
    finds_edges: bool,
    /// Scratch, from here on.
    outlines: Vec<Outline>,
    profile: Profile,
    /// By earliest start.
    loose: Vec<Loose>,
    /// Ascending, each with its room.
    deadlines: Vec<(i64, i64)>,
}

/// A task that is not all core. The *room* at a time is the energy before it that the cores leave.
#[derive(Clone, Copy)]
struct Loose {
    task: Outline,
    position: usize,
    room_at_earliest: i64,
    /// At its latest, it runs outside its core from this time on.
    free_from: i64,
    /// What the window from its earliest start to the deadline in hand has to spare.
    spare: i64,
}

impl Energy {
    pub(crate) fn new(resource: Resource, finds_edges: bool) -> Self {
        let (outlines, loose, deadlines) = Default::default();
        Self { resource, finds_edges, outlines, profile: Profile::default(), loose, deadlines }
    }

    fn mirror(&mut self) {
        self.outlines.iter_mut().for_each(|task| *task = task.mirrored());
    }

    /// A reason needs more windows than a run does, as the bounds that made an overloaded one may have moved since.
    fn prepare(&mut self, capacity: i64, is_for_reason: bool) {
        let Self { outlines, profile, loose, deadlines, .. } = self;
        profile.build(outlines.iter(), 0);
        loose.clear();
        deadlines.clear();
        for (position, &task) in outlines.iter().enumerate().filter(|(_, task)| task.duration > 0) {
            let is_loose = task.earliest < task.latest || task.demand == 0 || is_for_reason;
            if is_loose {
                let free_from = task.latest.max(task.earliest_end());
                loose.push(Loose { task, position, room_at_earliest: 0, free_from, spare: 0 });
                deadlines.push((task.latest_end(), 0));
            }
            if is_for_reason && task.latest < task.earliest_end() {
                deadlines.push((task.earliest_end(), 0));
            }
        }
        loose.sort_unstable_by_key(|loose| loose.task.earliest);
        deadlines.sort_unstable();
        deadlines.dedup();
        let rooms = || {
            let mut area = profile.areas();
            move |time| capacity * time - area(time)
        };
        let (mut room_at_start, mut room_at_deadline) = (rooms(), rooms());
        loose.iter_mut().for_each(|loose| loose.room_at_earliest = room_at_start(loose.task.earliest));
        deadlines.iter_mut().for_each(|(time, room)| *room = room_at_deadline(*time));
    }

    fn sweep(&mut self, store: &mut Store, capacity: i64, is_mirrored: bool) -> Result<(), Conflict> {
        self.prepare(capacity, false);
        let Self { resource, finds_edges, loose, deadlines, .. } = self;
        let greatest = loose.iter().map(|loose| loose.task.duration * loose.task.demand.max(1)).max().unwrap_or(0);
        let step = deadlines.len().div_ceil(MOST_DEADLINES).max(1);
        for &(deadline, room) in deadlines.iter().rev().step_by(step) {
            let (windows, least) = measure(loose, deadline, room);
            if least < 0 {
                return store.fail();
            } else if least >= greatest || !*finds_edges {
                continue;
            }
            let mut spare = i64::MAX;
            for &Loose { task, position, spare: from_here, .. } in windows {
                spare = spare.min(from_here);
                let [if_early, if_late] =
                    [task.earliest, task.latest].map(|start| (deadline - start).min(task.duration).max(0));
                if task.demand == 0 && if_late > spare {
                    resource.tasks[position].demand.set_max(store, 0)?;
                } else if task.demand * (if_early - if_late) > spare {
                    let start = resource.tasks[position].start;
                    let bound = deadline - if_late - spare / task.demand;
                    if is_mirrored {
                        store.set_max(start, -bound - task.duration)?
                    } else {
                        store.set_min(start, bound)?
                    }
                }
            }
        }
        Ok(())
    }

    /// The shortest overloaded window, as its length and its beginning.
    fn overload(&mut self, capacity: i64) -> Option<(i64, i64)> {
        self.prepare(capacity, true);
        let Self { loose, deadlines, .. } = self;
        let step = deadlines.len().div_ceil(8 * MOST_DEADLINES).max(1);
        let windows = deadlines.iter().rev().step_by(step).filter_map(|&(deadline, room)| {
            let begin = measure(loose, deadline, room).0.iter().rfind(|loose| loose.spare < 0)?.task.earliest;
            Some((deadline - begin, begin))
        });
        windows.min()
    }

    /// Cites how long each task runs in an overloaded window. What is too much goes to leave tasks out of the
    /// reason, and the rest to widen the window.
    fn cite_window(&self, reason: &mut Reason<'_>, capacity: i64, begin: i64, end: i64) {
        let granted = reason.granted();
        let energy = |task: &Outline| task.overlap(begin, end) * task.demand;
        let mut excess = -capacity * (end - begin) - 1;
        // Each task, with how much of its energy there is not granted.
        let mut shares = Vec::new();
        for (task, outline) in self.resource.tasks.iter().zip(&self.outlines) {
            if energy(outline) > 0 {
                excess += energy(outline);
                shares.push((energy(outline) - energy(&task.outline(&granted)), task, *outline));
            }
        }
        shares.sort_by_key(|&(gain, ..)| gain);
        for (gain, task, outline) in &mut shares {
            if *gain <= excess {
                excess -= *gain;
                *outline = task.outline(&granted);
            }
        }
        let widening = excess / capacity.max(1);
        let (first, last) = (begin - widening / 2, end + widening - widening / 2);
        for (_, task, outline) in shares {
            let overlap = outline.overlap(begin, end);
            if energy(&outline) > 0 {
                task.cite(
                    reason,
                    Outline { earliest: first + overlap - outline.duration, latest: last - overlap, ..outline },
                );
            }
        }
        self.resource.capacity.cite_max(reason, capacity);
    }
}

/// Notes what each window that ends at the deadline has to spare. Returns the tasks that begin one, and the least.
#[inline]
fn measure(loose: &mut [Loose], deadline: i64, mut room: i64) -> (&[Loose], i64) {
    let count = loose.partition_point(|loose| loose.task.earliest < deadline);
    let mut least = i64::MAX;
    for loose in loose[..count].iter_mut().rev() {
        room -= loose.task.demand * (deadline.min(loose.task.latest_end()) - loose.free_from).max(0);
        loose.spare = room - loose.room_at_earliest;
        least = least.min(loose.spare);
    }
    (&loose[..count], least)
}

impl Propagator for Energy {
    fn scope(&self) -> Vec<Var> {
        self.resource.scope()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let capacity = self.resource.capacity.most(store);
        let outline = |task: &Task| if task.demand.most(store) > 0 { task.outline(store) } else { Outline::default() };
        self.outlines.clear();
        self.outlines.extend(self.resource.tasks.iter().map(outline));
        self.sweep(store, capacity, false)?;
        if self.finds_edges {
            self.mirror();
            self.sweep(store, capacity, true)?;
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let past = reason.past();
        let capacity = self.resource.capacity.most(&past);
        self.outlines.clear();
        self.outlines.extend(self.resource.tasks.iter().map(|task| task.outline(&past)));
        let mut backwards = None;
        if self.finds_edges {
            self.mirror();
            backwards = self.overload(capacity).map(|(length, begin)| (length, -begin - length));
            self.mirror();
        }
        let Some((length, begin)) = self.overload(capacity).into_iter().chain(backwards).min() else { return false };
        self.cite_window(reason, capacity, begin, begin + length);
        true
    }

    fn wakes_on(&self, position: usize) -> Event {
        self.resource.tightened_by(position)
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn kind(&self) -> &'static str {
        self.resource.kind
    }
}
