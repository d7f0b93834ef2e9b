//! Time-tabling: the cores of the tasks add up to a profile, and each task must fit on top of it.

use super::profile::{Profile, Stretch};
use super::task::Outline;
use crate::engine::{Conflict, Event, Propagator, Reason, Store, Var};
use crate::model::{Resource, Task};

#[derive(Clone)]
pub(crate) struct TimeTable {
    resource: Resource,
    /// Scratch.
    outlines: Vec<Outline>,
    profile: Profile,
}

/// Moves the start past one stretch at a time, so that one set of tasks is the reason for each move.
#[inline]
fn fit_start(profile: &Profile, store: &mut Store, start: Var, task: Outline, capacity: i64) -> Result<(), Conflict> {
    let blocks =
        |stretch: &Stretch| stretch.height + task.demand > capacity && !task.covers(stretch.begin, stretch.begin);
    let mut end = task.earliest_end();
    for stretch in profile.after(task.earliest) {
        if stretch.begin >= end {
            break;
        } else if blocks(stretch) {
            store.set_min(start, stretch.end)?;
            end = i64::from(store.min(start)) + task.duration;
        }
    }
    let mut begin = task.latest;
    for stretch in profile.before(task.latest_end()).iter().rev() {
        if stretch.end <= begin {
            break;
        } else if blocks(stretch) {
            store.set_max(start, stretch.begin - task.duration)?;
            begin = store.max(start).into();
        }
    }
    Ok(())
}

/// Keeps the demand and the duration from growing into the other cores.
fn fit_size(
    profile: &Profile,
    store: &mut Store,
    task: &Task,
    outline: Outline,
    capacity: i64,
) -> Result<(), Conflict> {
    let longest_end = outline.earliest + task.duration.most(store);
    for stretch in profile.after(outline.latest).iter().take_while(|stretch| stretch.begin < longest_end) {
        let time = stretch.begin.max(outline.latest);
        let own = if outline.covers(stretch.begin, stretch.begin) { outline.demand } else { 0 };
        let room = capacity - stretch.height + own;
        if time < outline.earliest_end() {
            task.demand.set_max(store, room)?;
        } else if outline.demand > room {
            return task.duration.set_max(store, time - outline.earliest);
        }
    }
    Ok(())
}

impl TimeTable {
    pub(crate) fn new(resource: Resource) -> Self {
        Self { resource, outlines: Vec::new(), profile: Profile::default() }
    }

    /// A task without a core runs at some time from `earliest_end - 1` to `latest`. The others may fill all that.
    fn explain_no_gap(&self, reason: &mut Reason<'_>, own: usize, capacity: i64) -> bool {
        let task = self.outlines[own];
        let (first, last) = (task.earliest_end() - 1, task.latest);
        task.energy() > 0 && first < last && self.explain_excess(reason, Some(own), first, last, capacity)
    }

    /// The cores that cover the times from `first` to `last` are too much, with the demand of `own`.
    /// Cites few: what is granted, then the greatest demands.
    fn explain_excess(
        &self,
        reason: &mut Reason<'_>,
        own: Option<usize>,
        first: i64,
        last: i64,
        capacity: i64,
    ) -> bool {
        let Self { resource, outlines, .. } = self;
        let granted = reason.granted();
        let others = (0..outlines.len()).filter(|&at| Some(at) != own && outlines[at].covers(first, last));
        let is_granted = |at: usize| resource.tasks[at].outline(&granted).covers(first, last);
        let mut others: Vec<_> = others.map(|at| (!is_granted(at), -outlines[at].demand, at)).collect();
        others.sort_unstable();
        let mut height = own.map_or(0, |own| outlines[own].demand);
        let mut needed = 0;
        while height <= capacity
            && let Some(&(.., at)) = others.get(needed)
        {
            height += outlines[at].demand;
            needed += 1;
        }
        if height <= capacity {
            return false;
        }
        let mut cite = |at: usize, runs_at: i64, starts_by: i64| {
            let outline = Outline { earliest: runs_at + 1 - outlines[at].duration, latest: starts_by, ..outlines[at] };
            resource.tasks[at].cite(reason, outline);
        };
        if let Some(own) = own {
            cite(own, first, last);
        }
        others[..needed].iter().for_each(|&(.., at)| cite(at, last, first));
        resource.capacity.cite_max(reason, height - 1);
        true
    }
}

impl Propagator for TimeTable {
    fn scope(&self) -> Vec<Var> {
        self.resource.scope()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Self { resource, outlines, profile } = self;
        outlines.clear();
        outlines.extend(resource.tasks.iter().map(|task| task.outline(store)));
        let capacity = resource.capacity.most(store);
        let heaviest = resource.tasks.iter().map(|task| task.demand.most(store)).max().unwrap_or(0);
        profile.build(outlines.iter(), resource.capacity.least(store) - heaviest);
        let Some(peak) = profile.stretches.iter().map(|stretch| stretch.height).max() else { return Ok(()) };
        resource.capacity.set_min(store, peak)?;
        for (task, &outline) in resource.tasks.iter().zip(&*outlines) {
            if outline.earliest < outline.latest && outline.duration > 0 && peak + outline.demand > capacity {
                fit_start(profile, store, task.start, outline, capacity)?;
            }
            if task.demand.most(store) > outline.demand || task.duration.most(store) > outline.duration {
                fit_size(profile, store, task, outline, capacity)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let past = reason.past();
        let capacity = self.resource.capacity.most(&past);
        self.outlines.clear();
        self.outlines.extend(self.resource.tasks.iter().map(|task| task.outline(&past)));
        let own = self.resource.tasks.iter().position(|task| task.is_supposed(reason));
        if own.is_some_and(|own| self.explain_no_gap(reason, own, capacity)) {
            return true;
        }
        self.profile.build(self.outlines.iter(), 0);
        let Some(&Stretch { begin, end, .. }) = self.profile.stretches.iter().find(|stretch| stretch.height > capacity)
        else {
            // Moving some start has failed.
            let is_blocked = |task: &Outline| self.profile.height_at(task.earliest_end() - 1) + task.demand > capacity;
            let mut blocked = (0..self.outlines.len()).filter(|&at| is_blocked(&self.outlines[at]));
            return blocked.any(|at| self.explain_no_gap(reason, at, capacity));
        };
        let time = begin + (end - begin - 1) / 2;
        self.explain_excess(reason, own.filter(|&own| self.outlines[own].covers(time, time)), time, time, capacity)
    }

    fn wakes_on(&self, position: usize) -> Event {
        self.resource.tightened_by(position)
    }

    fn kind(&self) -> &'static str {
        self.resource.kind
    }
}
