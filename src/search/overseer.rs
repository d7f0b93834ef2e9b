//! Everything that looks on while search runs: statistics, limits, the count of work, and the observer.

use std::sync::Arc;

use super::core::Source;
use super::limits::StopReason;
use super::meter::Meter;
use super::observer::Observer;
use super::plan::Plan;
use super::statistics::Statistics;
use crate::compile::Layout;
use crate::engine::{Cost, Monitor, Store};

pub(super) struct Overseer<'a> {
    pub(super) statistics: &'a mut Statistics,
    pub(super) observer: Option<&'a mut dyn Observer>,
    pub(super) meter: &'a mut Meter,
    pub(super) plan: &'a Plan,
    pub(super) source: &'a Source,
    pub(super) layout: &'a Arc<Layout>,
}

impl Overseer<'_> {
    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Result<(), StopReason> {
        self.meter.spend(work, self.plan)
    }

    pub(super) fn poll(&mut self) -> Result<(), StopReason> {
        self.meter.poll(self.plan)
    }

    #[inline]
    pub(super) fn tell(&mut self, news: impl FnOnce(&mut dyn Observer)) {
        if let Some(observer) = &mut self.observer {
            news(&mut **observer);
        }
    }

    /// The same overseer, for a while and for another core.
    pub(super) fn of<'b>(&'b mut self, layout: &'b Arc<Layout>) -> Overseer<'b> {
        let observer = self.observer.as_mut().map(|observer| &mut **observer as &mut dyn Observer);
        Overseer {
            statistics: self.statistics,
            observer,
            meter: self.meter,
            plan: self.plan,
            source: self.source,
            layout,
        }
    }

    #[cold]
    fn tell_narrowings(&mut self, propagator: usize, store: &Store) {
        let (cause, log) = (self.layout.origins[propagator].constraint, store.log());
        let mut narrowed: Vec<u32> = (log.run_began..log.now()).map(|time| log.entry(time).var).collect();
        narrowed.sort_unstable();
        narrowed.dedup();
        let vars = &self.source.model.vars;
        for &var in narrowed.iter().filter_map(|&index| vars.get(index as usize)) {
            self.tell(|observer| observer.on_narrowing(var, cause, store));
        }
    }
}

impl Monitor for Overseer<'_> {
    type Stop = StopReason;

    #[inline]
    fn ran(&mut self, propagator: usize, cost: Cost, store: &mut Store) -> Result<(), StopReason> {
        let origin = &self.layout.origins[propagator];
        self.statistics.propagations[origin.kind].1 += 1;
        if self.observer.is_some() {
            self.tell_narrowings(propagator, store);
        }
        self.meter.spend_on_run(cost, origin.scope.len(), self.plan)
    }
}
