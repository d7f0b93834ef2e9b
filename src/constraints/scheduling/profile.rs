//! What the cores of the tasks take of the resource, over time.

use super::task::Outline;

/// From `begin` until just before `end` the same cores are in force, and their demands sum to `height`.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub(super) begin: i64,
    pub(super) end: i64,
    pub(super) height: i64,
}

#[derive(Clone, Default)]
pub(super) struct Profile {
    /// In order of time.
    pub(super) stretches: Vec<Stretch>,
    /// Scratch: a time, and how the height changes there.
    steps: Vec<(i64, i64)>,
}

impl Profile {
    /// Keeps the stretches that are higher than `floor`.
    pub(super) fn build<'a>(&mut self, tasks: impl Iterator<Item = &'a Outline>, floor: i64) {
        self.steps.clear();
        for task in tasks.filter(|task| task.covers(task.latest, task.latest)) {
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
    pub(super) fn after(&self, time: i64) -> &[Stretch] {
        &self.stretches[self.stretches.partition_point(|stretch| stretch.end <= time)..]
    }

    /// The stretches that begin before `time`.
    #[inline]
    pub(super) fn before(&self, time: i64) -> &[Stretch] {
        &self.stretches[..self.stretches.partition_point(|stretch| stretch.begin < time)]
    }

    pub(super) fn height_at(&self, time: i64) -> i64 {
        self.after(time).first().filter(|stretch| stretch.begin <= time).map_or(0, |stretch| stretch.height)
    }

    /// Tells the area under the profile before each of some times, which must not descend.
    pub(super) fn areas(&self) -> impl FnMut(i64) -> i64 {
        let mut rest = self.stretches.iter().peekable();
        let mut area = 0;
        move |time| {
            while let Some(stretch) = rest.next_if(|stretch| stretch.end <= time) {
                area += stretch.height * (stretch.end - stretch.begin);
            }
            area + rest.peek().map_or(0, |stretch| stretch.height * (time - stretch.begin).max(0))
        }
    }
}
