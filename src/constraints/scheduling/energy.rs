//! The tasks that lie between two times have no more energy (duration times demand) than the resource has there.
//!
//! A task that would overload such a window must end after it, and late enough for its energy to fit, or else
//! be left out. That is edge-finding, in the form whose every reason is an overloaded window.

use super::task::Outline;
use crate::engine::{Conflict, Cost, Event, Propagator, Reason, Store, Var};
use crate::model::Resource;

/// Of more deadlines than this, evenly spaced ones are tried, so that a run is not quadratic.
const MOST_DEADLINES: usize = 128;

/// No sum of energies, and no capacity times a time, may come near overflowing.
#[derive(Clone)]
pub(crate) struct Energy {
    resource: Resource,
    /// Scratch: the tasks by earliest start, with their positions; the latest ends, ascending; and by task,
    /// the energy to spare from its earliest start until the deadline.
    tasks: Vec<(Outline, usize)>,
    deadlines: Vec<i64>,
    spares: Vec<i64>,
}

impl Energy {
    pub(crate) fn new(resource: Resource) -> Self {
        Self { resource, tasks: Vec::new(), deadlines: Vec::new(), spares: Vec::new() }
    }

    fn sort(&mut self) {
        self.tasks.sort_unstable_by_key(|(task, _)| task.earliest);
        self.deadlines.clear();
        self.deadlines.extend(self.tasks.iter().map(|(task, _)| task.latest_end()));
        self.deadlines.sort_unstable();
        self.deadlines.dedup();
    }

    fn sweep(&mut self, store: &mut Store, capacity: i64, is_mirrored: bool) -> Result<(), Conflict> {
        self.sort();
        let Self { resource, tasks, deadlines, spares } = self;
        spares.resize(tasks.len(), 0);
        let greatest = tasks.iter().map(|(task, _)| task.duration.max(1) * task.demand.max(1)).max().unwrap_or(0);
        for &deadline in deadlines.iter().rev().step_by(deadlines.len().div_ceil(MOST_DEADLINES).max(1)) {
            let tasks = &tasks[..tasks.partition_point(|(task, _)| task.earliest < deadline)];
            let (mut energy, mut least) = (0, i64::MAX);
            for ((task, _), spare) in tasks.iter().zip(&mut spares[..tasks.len()]).rev() {
                energy += if task.latest_end() <= deadline { task.energy() } else { 0 };
                *spare = capacity * (deadline - task.earliest) - energy;
                least = least.min(if energy > 0 { *spare } else { i64::MAX });
            }
            if least < 0 {
                return store.fail();
            } else if least >= greatest {
                continue;
            }
            let mut spare = i64::MAX;
            for (&(task, at), &from_here) in tasks.iter().zip(&*spares) {
                spare = spare.min(from_here);
                let vars = &resource.tasks[at];
                if task.latest_end() <= deadline {
                    if task.demand == 0 && task.duration > spare {
                        vars.demand.set_max(store, 0)?;
                    }
                } else if task.energy() > spare {
                    let end = deadline + (task.energy() - spare + capacity - 1) / capacity;
                    if is_mirrored {
                        store.set_max(vars.start, -end)?;
                    } else {
                        store.set_min(vars.start, end - task.duration)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The overloaded window with the fewest tasks, as its beginning, its end and its excess of energy.
    fn overload(&self, capacity: i64, least_deadline: i64) -> Option<(i64, i64, i64)> {
        let overload_until = |deadline: i64| {
            let mut energy = 0;
            let inside = self.tasks.iter().rev().filter(|(task, _)| task.latest_end() <= deadline);
            inside.enumerate().find_map(|(count, (task, _))| {
                energy += task.energy();
                let excess = energy - capacity * (deadline - task.earliest);
                (excess > 0).then_some((count, (task.earliest, deadline, excess)))
            })
        };
        let deadlines = self.deadlines.iter().filter(|&&deadline| deadline >= least_deadline);
        let windows = deadlines.take(8 * MOST_DEADLINES).filter_map(|&deadline| overload_until(deadline));
        windows.min().map(|(_, window)| window)
    }
}

impl Propagator for Energy {
    fn scope(&self) -> Vec<Var> {
        self.resource.scope()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let capacity = self.resource.capacity.most(store);
        if capacity == 0 {
            return Ok(());
        }
        self.tasks.clear();
        let may_run = self.resource.tasks.iter().zip(0..).filter(|(task, _)| task.demand.most(store) > 0);
        self.tasks.extend(may_run.map(|(task, at)| (task.outline(store), at)).filter(|(task, _)| task.duration > 0));
        self.sweep(store, capacity, false)?;
        self.tasks.iter_mut().for_each(|(task, _)| *task = task.mirrored());
        self.sweep(store, capacity, true)
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let past = reason.past();
        let capacity = self.resource.capacity.most(&past);
        self.tasks.clear();
        let outlines = self.resource.tasks.iter().map(|task| task.outline(&past));
        self.tasks.extend(outlines.zip(0..).filter(|(task, _)| task.energy() > 0));
        self.sort();
        let supposed = self.tasks.iter().find(|&&(_, at)| self.resource.tasks[at].is_supposed(reason));
        let least_deadline = supposed.map_or(i64::MIN, |(task, _)| task.latest_end());
        let Some((begin, end, excess)) = self.overload(capacity, least_deadline) else { return false };
        // What the window has too much goes to widen it.
        let widening = (excess - 1) / capacity.max(1);
        let (first, last) = (begin - widening / 2, end + widening - widening / 2);
        for &(task, at) in self.tasks.iter().filter(|(task, _)| task.earliest >= begin && task.latest_end() <= end) {
            self.resource.tasks[at].cite(reason, Outline { earliest: first, latest: last - task.duration, ..task });
        }
        self.resource.capacity.cite_max(reason, capacity);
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
