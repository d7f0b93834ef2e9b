//! Cutting a search into independent subproblems, for shards and for threads.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;
use std::time::Instant;

use super::brancher::AnyBrancher;
use super::context::Context;
use super::limits::StopReason;
use super::meter::Meter;
use super::plan::{Part, Parts};
use super::solver::Solver;
use super::strategy::{self, DepthFirst, Strategy};
use super::walk::started;
use crate::engine::{Literal, Store};

/// Subproblems differ greatly in size, so each shard or thread gets many.
const PARTS_EACH: usize = 128;
const MOST_PARTS: usize = 1 << 20;
/// Each part holds the whole path to it, so a lopsided tree is not followed further down than this.
const MOST_CUTS_IN_A_PART: usize = 200;
/// Taking one value at a time off a larger domain would leave nearly all the work in one part.
const MOST_VALUES_TO_PEEL: u64 = 64;
/// The cuts are the top of every part's tree, so the default search runs for this many nodes first.
const REHEARSAL: usize = 4000;

/// Narrows the solver's plan to its shard, if it names one.
pub(super) fn take_shard(
    solver: &mut Solver,
    branchers: &[Box<dyn AnyBrancher>],
    started: Instant,
) -> Result<(), StopReason> {
    let Some((index, total)) = solver.plan.shard else { return Ok(()) };
    split(solver, branchers, started, total, |position| position % total == index)
}

/// Cuts the plan's parts, or the whole search, into enough parts to share among `takers`, and
/// keeps those at the positions that `keep` accepts.
pub(super) fn split(
    solver: &mut Solver,
    branchers: &[Box<dyn AnyBrancher>],
    started: Instant,
    takers: usize,
    keep: impl Fn(usize) -> bool,
) -> Result<(), StopReason> {
    let roots = solver.plan.parts.take().map_or_else(|| vec![Part::new()], |parts| parts.parts.clone());
    let wanted = takers.saturating_mul(PARTS_EACH).min(MOST_PARTS);
    solver.reset();
    let parts = cut(&mut solver.context(&mut Meter::new(started), None), branchers, roots, wanted)?;
    let parts = (0..).zip(parts).filter_map(|(position, part)| keep(position).then_some(part)).collect();
    solver.plan.parts = Some(Arc::new(Parts { parts, taken: 0.into() }));
    Ok(())
}

/// A subproblem that propagation did not refute.
struct Piece {
    part: Part,
    /// Its root's position, then 0 for each decision and 1 for each refutation: its place in search order.
    place: Vec<usize>,
    next: Option<Literal>,
}

/// Halves the largest subproblem until there are enough, and returns them in search order.
fn cut(
    cx: &mut Context<'_>,
    branchers: &[Box<dyn AnyBrancher>],
    roots: Vec<Part>,
    wanted: usize,
) -> Result<Vec<Part>, StopReason> {
    if !cx.propagate_root()? {
        return Ok(Vec::new());
    }
    let mut tree = started(Box::new(strategy::depth_first(cx, branchers.to_vec())), cx);
    if !tree.enter(cx, &[])? {
        return Ok(Vec::new());
    } else if branchers.is_empty() {
        tree.rehearse(cx, REHEARSAL)?;
    }
    let (mut pieces, mut largest, mut alive) = (Vec::<Option<Piece>>::new(), BinaryHeap::new(), 0);
    let mut fresh: Vec<_> = (0..).zip(roots).map(|(position, part)| (part, vec![position])).collect();
    loop {
        for (part, place) in fresh.drain(..) {
            if tree.enter(cx, &part)? {
                let next = choose(&mut tree, cx)
                    .filter(|_| part.len() < MOST_CUTS_IN_A_PART)
                    .map(|next| halving_if_wide(cx.store(), next));
                largest.extend(next.map(|_| (log_size(cx), Reverse(pieces.len()))));
                pieces.push(Some(Piece { part, place, next }));
                alive += 1;
            }
        }
        // Where most halves fail at once, cutting would become the whole search.
        let is_enough = alive >= wanted || pieces.len() >= 4 * wanted;
        let piece = largest.pop().filter(|_| !is_enough).and_then(|(_, Reverse(at))| pieces[at].take());
        let Some(Piece { part, place, next: Some(decision) }) = piece else { break };
        alive -= 1;
        for (side, literal) in [decision, !decision].into_iter().enumerate() {
            fresh.push(([&part[..], &[literal]].concat(), [&place[..], &[side]].concat()));
        }
    }
    let mut pieces: Vec<Piece> = pieces.into_iter().flatten().collect();
    pieces.sort_unstable_by(|a, b| a.place.cmp(&b.place));
    Ok(pieces.into_iter().map(|piece| piece.part).collect())
}

/// The search's own decision, unless its two sides could share a solution's distinguishing values.
fn choose(tree: &mut DepthFirst, cx: &mut Context<'_>) -> Option<Literal> {
    let (decision, plan) = (tree.choose(cx)?, cx.overseer.plan);
    if plan.distinguishes(decision.var()) {
        return Some(decision);
    }
    let store = &cx.engine.store;
    let open = plan.distinct_on.iter().flatten().filter(|&&var| !store.is_fixed(var));
    open.min_by_key(|&&var| store.size(var)).map(|&var| Literal::equal(var, store.min(var)))
}

fn halving_if_wide(store: &Store, decision: Literal) -> Literal {
    let var = decision.var();
    let size = store.size(var);
    let middle = store.nth_value(var, (size - 1) / 2).filter(|_| size > MOST_VALUES_TO_PEEL);
    middle.map_or(decision, |middle| Literal::at_most(var, middle))
}

/// About the logarithm of the number of assignments left. A float's bits grow as its logarithm
/// does, and unlike `log2` they are the same on every machine.
fn log_size(cx: &Context<'_>) -> u64 {
    let (vars, store) = (&cx.overseer.source.model.vars, &cx.engine.store);
    vars.iter().map(|&var| u64::from((store.size(var) as f32).to_bits() - 1f32.to_bits())).sum()
}
