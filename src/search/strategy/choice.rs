//! Which strategy a search gets.

use super::alternation::Alternation;
use super::contract::Strategy;
use super::depth_first::{DepthFirst, Fixpoint, Style};
use super::forward::Forward;
use super::learning::Learning;
use super::lockstep::Lockstep;
use super::quiet::Quiet;
use crate::compile::Method;
use crate::search::brancher::AnyBrancher;
use crate::search::branching::Branching;
use crate::search::context::Context;
use crate::search::lockstep::Chart;
use crate::search::restarts::{Restarter, Restarts};

type Branchers = Vec<Box<dyn AnyBrancher>>;

/// Whether nobody has said how to search.
fn is_default(cx: &Context<'_>, branchers: &Branchers) -> bool {
    cx.overseer.source.options.method == Method::Auto && branchers.is_empty() && cx.overseer.plan.restarts.is_none()
}

/// A strategy that suits the model's structure, and is very cheap while the search is easy.
pub(in crate::search) fn fast_start(cx: &Context<'_>, branchers: &Branchers) -> Option<Box<dyn Strategy>> {
    let plan = cx.overseer.plan;
    let reads_domains = plan.distinct_on.is_some() || plan.objective.is_some();
    let suits = cx.overseer.layout.lone_network().is_some() && is_default(cx, branchers) && !reads_domains;
    if !suits || !plan.hints.is_empty() {
        None
    } else if Chart::suits(cx.overseer.layout) {
        Some(Box::new(Lockstep::default()))
    } else {
        Some(Box::new(Quiet::default()))
    }
}

/// A strategy that can finish any search.
pub(in crate::search) fn general(cx: &Context<'_>, branchers: Branchers) -> Box<dyn Strategy> {
    match cx.overseer.source.options.learning {
        Some(true) => Box::new(Learning::new(cx, branchers)),
        // An observer is promised one tree.
        None if is_default(cx, &branchers) && cx.overseer.observer.is_none() => {
            Box::new(Alternation::new(depth_first(cx, branchers)))
        }
        _ => Box::new(depth_first(cx, branchers)),
    }
}

pub(in crate::search) fn depth_first(cx: &Context<'_>, branchers: Branchers) -> DepthFirst {
    let plan = cx.overseer.plan;
    let restarter = match plan.restarts {
        None if is_default(cx, &branchers) => Restarter::adaptive(),
        chosen => Restarter::following(chosen.unwrap_or(Restarts::never())),
    };
    let style: Box<dyn Style> = match cx.overseer.layout.assigned_last {
        Some(assigned_last) => Box::new(Forward::new(assigned_last)),
        None => Box::new(Fixpoint),
    };
    DepthFirst::new(style, Branching::new(branchers, plan), restarter)
}
