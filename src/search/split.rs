//! Cutting a search into independent subproblems, for shards and for threads. This is the embarrassingly parallel
//! search (EPS) of Régin, Rezgui and Malapert.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::context::Context;
use super::limits::StopReason;
use super::parameters::{Subproblem, Subproblems};
use super::strategy::Strategy;
use super::tree_search::TreeSearch;
use crate::compile::Problem;
use crate::engine::{Literal, Store, mrv};

/// Subproblems differ greatly in size, so each shard or thread gets many.
const SUBPROBLEMS_EACH: usize = 128;
const MOST_SUBPROBLEMS: usize = 1 << 20;
/// Each subproblem holds the whole path to it, so a lopsided tree is not followed further down than this.
const LONGEST_PATH: usize = 200;
/// Taking one value at a time off a larger domain would leave nearly all the work in one subproblem.
const MOST_VALUES_TO_PEEL: u64 = 64;
/// The splits are the top of every subproblem's tree, so the default heuristic first learns for this many ticks.
const WARM_UP: u64 = 1 << 21;

/// Splits the subproblems of a search, or the whole of it, into enough to share among `takers`, and keeps those at the
/// positions that `keep` accepts. The splits are the decisions of `tree`.
pub(crate) fn make_subproblems(
    tree: &mut TreeSearch,
    problem: &mut Problem,
    cx: &mut Context<'_>,
    takers: usize,
    keep: impl Fn(usize) -> bool,
) -> Result<(), StopReason> {
    let roots = cx.parameters.subproblems.take().map_or_else(|| vec![Subproblem::new()], |roots| roots.all.clone());
    let all = halve(tree, problem, cx, roots, takers.saturating_mul(SUBPROBLEMS_EACH).min(MOST_SUBPROBLEMS))?;
    let all = (0..).zip(all).filter_map(|(position, subproblem)| keep(position).then_some(subproblem)).collect();
    cx.parameters.subproblems = Some(Arc::new(Subproblems { all, taken: 0.into() }));
    Ok(())
}

/// A subproblem that propagation did not refute.
struct Piece {
    path: Subproblem,
    /// Its root's position, then 0 for each decision and 1 for each refutation: its place in search order.
    place: Vec<usize>,
    next: Option<Literal>,
}

/// Halves the largest subproblem until there are enough, and returns them in search order.
fn halve(
    tree: &mut TreeSearch,
    problem: &mut Problem,
    cx: &mut Context<'_>,
    roots: Vec<Subproblem>,
    wanted: usize,
) -> Result<Vec<Subproblem>, StopReason> {
    if !tree.enter(problem, cx, &[])? {
        return Ok(Vec::new());
    } else if !tree.tree.branching.is_chosen {
        tree.warm_up(problem, cx, WARM_UP)?;
    }
    let mut pieces = Vec::<Option<Piece>>::new();
    let mut largest = BinaryHeap::new();
    let mut alive = 0;
    let mut fresh: Vec<_> = (0..).zip(roots).map(|(position, path)| (path, vec![position])).collect();
    loop {
        for (path, place) in fresh.drain(..) {
            if tree.enter(problem, cx, &path)? {
                let next = choose(tree, problem, cx)
                    .filter(|_| path.len() < LONGEST_PATH)
                    .map(|next| halving_if_wide(&problem.engine.store, next));
                largest.extend(next.map(|_| (log_size(problem), Reverse(pieces.len()))));
                pieces.push(Some(Piece { path, place, next }));
                alive += 1;
            }
        }
        // Where most halves fail at once, splitting would become the whole search.
        let is_enough = alive >= wanted || pieces.len() >= 4 * wanted;
        let piece = largest.pop().filter(|_| !is_enough).and_then(|(_, Reverse(at))| pieces[at].take());
        let Some(Piece { path, place, next: Some(decision) }) = piece else { break };
        alive -= 1;
        for (side, literal) in [decision, !decision].into_iter().enumerate() {
            fresh.push(([&path[..], &[literal]].concat(), [&place[..], &[side]].concat()));
        }
    }
    let mut pieces: Vec<Piece> = pieces.into_iter().flatten().collect();
    pieces.sort_unstable_by(|a, b| a.place.cmp(&b.place));
    Ok(pieces.into_iter().map(|piece| piece.path).collect())
}

/// The search's own decision, unless its two sides could share a solution's projection.
fn choose(tree: &mut TreeSearch, problem: &mut Problem, cx: &mut Context<'_>) -> Option<Literal> {
    let decision = tree.tree.branching.choose(&mut problem.engine, &problem.metadata, cx)?;
    if cx.parameters.projects_on(decision.var()) {
        return Some(decision);
    }
    let store = &problem.engine.store;
    let projection = cx.parameters.distinct_on.as_ref()?;
    let var = projection[mrv(store, projection.iter().copied())?];
    Some(Literal::equal(var, store.min(var)))
}

fn halving_if_wide(store: &Store, decision: Literal) -> Literal {
    let var = decision.var();
    let size = store.size(var);
    let middle = store.nth_value(var, (size - 1) / 2).filter(|_| size > MOST_VALUES_TO_PEEL);
    middle.map_or(decision, |middle| Literal::at_most(var, middle))
}

/// About the logarithm of the number of assignments left. A float's bits grow as its logarithm
/// does, and unlike `log2` they are the same on every machine.
fn log_size(problem: &Problem) -> u64 {
    let vars = &problem.metadata.model.vars;
    let store = &problem.engine.store;
    vars.iter().map(|&var| u64::from((store.size(var) as f32).to_bits() - 1f32.to_bits())).sum()
}
