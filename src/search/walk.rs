//! One thread's way through a search: the root, then each part in turn, by the strategy that suits.

use std::time::Instant;

use super::answers::{Domains, Solution};
use super::brancher::AnyBrancher;
use super::context::Context;
use super::limits::StopReason;
use super::meter::Meter;
use super::strategy::{self, Outcome, Strategy};
use crate::engine::Literal;

/// What a search keeps between two solutions, beside the solver.
pub(super) struct Progress {
    pub(super) meter: Meter,
    pub(super) walk: Walk,
}

impl Progress {
    pub(super) fn new(branchers: Vec<Box<dyn AnyBrancher>>, started: Instant) -> Self {
        Self { meter: Meter::new(started), walk: Walk { branchers, strategy: None, part: None, parts_taken: 0 } }
    }
}

/// What a search found next.
pub(super) enum Found {
    Solution(Solution),
    /// This many solutions, whose values nobody wants.
    Count(u64),
}

pub(super) struct Walk {
    /// Kept until the general strategy needs them.
    branchers: Vec<Box<dyn AnyBrancher>>,
    strategy: Option<Box<dyn Strategy>>,
    /// The part that the strategy is in, if it is in one.
    part: Option<Vec<Literal>>,
    parts_taken: usize,
}

impl Walk {
    pub(super) fn find(&mut self, cx: &mut Context<'_>, wants_values: bool) -> Result<Option<Found>, StopReason> {
        if !self.advance(cx)? {
            return Ok(None);
        } else if !wants_values && cx.overseer.observer.is_none() {
            return Ok(Some(Found::Count(1)));
        }
        let values = self.strategy.as_ref().expect("it has found the solution").values(cx);
        let solution = Solution { vars: cx.overseer.source.model.vars.clone(), values };
        cx.overseer.tell(|observer| observer.on_solution(&solution));
        Ok(Some(Found::Solution(solution)))
    }

    /// What propagation leaves of the domains under the assumptions, unless it fails.
    pub(super) fn propagate(&mut self, cx: &mut Context<'_>) -> Result<Option<Domains>, StopReason> {
        if !cx.propagate_root()? {
            return Ok(None);
        }
        let mut tree = started(Box::new(strategy::depth_first(cx, std::mem::take(&mut self.branchers))), cx);
        let vars = cx.overseer.source.model.vars.clone();
        Ok(tree
            .enter(cx, &[])?
            .then(|| Domains { domains: vars.iter().map(|&var| cx.store().domain(var)).collect(), vars }))
    }

    /// Moves to the next solution, and tells whether there is one.
    fn advance(&mut self, cx: &mut Context<'_>) -> Result<bool, StopReason> {
        let strategy = match &mut self.strategy {
            Some(strategy) => strategy,
            None if !cx.propagate_root()? => return Ok(false),
            none => {
                let fast_start = strategy::fast_start(cx, &self.branchers);
                none.insert(started(
                    fast_start.unwrap_or_else(|| strategy::general(cx, std::mem::take(&mut self.branchers))),
                    cx,
                ))
            }
        };
        loop {
            let Some(part) = &self.part else {
                let Some(part) = cx.overseer.plan.next_part(self.parts_taken) else { return Ok(false) };
                self.parts_taken += 1;
                self.part = strategy.enter(cx, part)?.then(|| part.to_vec());
                continue;
            };
            match strategy.advance(cx)? {
                Outcome::Solution => return Ok(true),
                Outcome::Exhausted => self.part = None,
                Outcome::Paused => {
                    cx.note_restart();
                    *strategy = started(strategy::general(cx, std::mem::take(&mut self.branchers)), cx);
                    if !strategy.enter(cx, part)? {
                        self.part = None;
                    }
                }
            }
        }
    }
}

pub(super) fn started<S: Strategy + ?Sized>(mut strategy: Box<S>, cx: &mut Context<'_>) -> Box<S> {
    cx.store().backtrack_to(0);
    cx.store().open_level();
    strategy.start(cx);
    strategy
}
