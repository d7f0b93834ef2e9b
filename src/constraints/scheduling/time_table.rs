//! Time-tabling: the cores of the tasks add up to a profile, and each task must fit on top of it.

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

/// From `begin` until just before `end` the same cores are in force, and their demands sum to `height`.
#[derive(Clone, Copy)]
struct Stretch {
    begin: i64,
    end: i64,
    height: i64,
}

#[derive(Clone, Default)]
struct Profile {
    /// In order of time.
    stretches: Vec<Stretch>,
    /// Scratch: a time, and how the height changes there.
    steps: Vec<(i64, i64)>,
}

impl Profile {
    /// Keeps the stretches that are higher than `floor`.
    fn build(&mut self, outlines: &[Outline], floor: i64) {
        self.steps.clear();
        for task in outlines.iter().filter(|task| task.covers(task.latest, task.latest)) {
            self.steps.extend([(task.latest, task.demand), (task.earliest_end(), -task.demand)]);
        }
        self.steps.sort_unstable_by_key(|&(time, _)| time);
        self.stretches.clear();
        let mut height = 0;
        for pair in self.steps.windows(2) {
            height += pair[0].1;
            if pair[0].0 < pair[1].0 && height > floor.max(0) {
                self.stretches.push(Stretch { begin: pair[0].0, end: pair[1].0, height });
            }
        }
    }

    /// The stretches that end after `time`.
    #[inline]
    fn after(&self, time: i64) -> &[Stretch] {
        &self.stretches[self.stretches.partition_point(|stretch| stretch.end <= time)..]
    }

    /// The stretches that begin before `time`.
    #[inline]
    fn before(&self, time: i64) -> &[Stretch] {
        &self.stretches[..self.stretches.partition_point(|stretch| stretch.begin < time)]
    }

    /// Moves the start past one stretch at a time, so that one set of tasks is the reason for each move.
    #[inline]
    fn fit_start(&self, store: &mut Store, start: Var, task: Outline, capacity: i64) -> Result<(), Conflict> {
        let blocks =
            |stretch: &Stretch| stretch.height + task.demand > capacity && !task.covers(stretch.begin, stretch.begin);
        let mut end = task.earliest_end();
        for stretch in self.after(task.earliest) {
            if stretch.begin >= end {
                break;
            } else if blocks(stretch) {
                store.set_min(start, stretch.end)?;
                end = i64::from(store.min(start)) + task.duration;
            }
        }
        let mut begin = task.latest;
        for stretch in self.before(task.latest_end()).iter().rev() {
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
    fn fit_size(&self, store: &mut Store, task: &Task, outline: Outline, capacity: i64) -> Result<(), Conflict> {
        let longest_end = outline.earliest + task.duration.most(store);
        for stretch in self.after(outline.latest).iter().take_while(|stretch| stretch.begin < longest_end) {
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
}

impl TimeTable {
    pub(crate) fn new(resource: Resource) -> Self {
        Self { resource, outlines: Vec::new(), profile: Profile::default() }
    }

    /// A task without a core runs at some time from `earliest_end - 1` to `latest`. The others may fill all that.
    fn explain_no_gap(&self, reason: &mut Reason<'_>, own: usize, capacity: i64) -> bool {
        let task = self.outlines[own];
        task.energy() > 0 && self.explain_excess(reason, Some(own), task.earliest_end() - 1, task.latest, capacity)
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
        let needed = others.iter().take_while(|&&(.., at)| {
            let is_needed = height <= capacity;
            height += if is_needed { outlines[at].demand } else { 0 };
            is_needed
        });
        let needed = needed.count();
        if height <= capacity {
            return false;
        }
        let mut cite = |at: usize, runs_at: i64, starts_by: i64| {
            let outline = Outline { earliest: runs_at + 1 - outlines[at].duration, latest: starts_by, ..outlines[at] };
            resource.tasks[at].cite(reason, outline);
        };
        own.into_iter().for_each(|own| cite(own, first, last));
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
        profile.build(outlines, resource.capacity.least(store) - heaviest);
        let Some(peak) = profile.stretches.iter().map(|stretch| stretch.height).max() else { return Ok(()) };
        resource.capacity.set_min(store, peak)?;
        for (task, &outline) in resource.tasks.iter().zip(&*outlines) {
            if outline.earliest < outline.latest && outline.duration > 0 && peak + outline.demand > capacity {
                profile.fit_start(store, task.start, outline, capacity)?;
            }
            if task.demand.most(store) > outline.demand || task.duration.most(store) > outline.duration {
                profile.fit_size(store, task, outline, capacity)?;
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
        if let Some(own) = own.filter(|&own| self.outlines[own].earliest_end() <= self.outlines[own].latest)
            && self.explain_no_gap(reason, own, capacity)
        {
            return true;
        }
        self.profile.build(&self.outlines, capacity);
        let Some(&Stretch { begin, end, .. }) = self.profile.stretches.first() else {
            // Moving a start failed, which leaves it just such a range.
            let lacks_core = |&at: &usize| self.outlines[at].earliest_end() <= self.outlines[at].latest;
            return (0..self.outlines.len()).filter(lacks_core).any(|at| self.explain_no_gap(reason, at, capacity));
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
