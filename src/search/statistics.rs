//! What a search cost.

use std::fmt;
use std::ops::AddAssign;
use std::time::Duration;

use smallvec::SmallVec;

/// The cost of one search, or with `+=` of several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub(crate) nodes: u64,
    pub(crate) decisions: u64,
    pub(crate) failures: u64,
    pub(crate) solutions: u64,
    pub(crate) restarts: u64,
    pub(crate) nogoods: u64,
    pub(crate) backjumps: u64,
    pub(crate) depth: usize,
    pub(crate) time: Duration,
    pub(crate) by_kind: SmallVec<[KindCounts; 1]>,
}

/// What the propagators of one kind have done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KindCounts {
    kind: &'static str,
    pub(crate) propagations: u64,
    pub(crate) prunings: u64,
}

impl Statistics {
    /// The names of the columns of [`to_csv`](Self::to_csv).
    pub const CSV_HEADER: &str =
        "solutions,nodes,decisions,failures,restarts,nogoods,backjumps,depth,propagations,prunings,seconds";

    /// The nodes of the search tree below its root: one for each branch that search took.
    ///
    /// [`Method::Chronological`](crate::Method::Chronological) and [`Backtrack`](crate::Method::Backtrack) have a branch
    /// for each value that agrees with the earlier assignments, as in the textbooks. The other methods have one for a
    /// decision and one for its refutation, or for the nogood that takes its place.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The guesses made. Taking the opposite of a guess that failed is not a new one.
    pub fn decisions(&self) -> u64 {
        self.decisions
    }

    /// The dead ends met.
    pub fn failures(&self) -> u64 {
        self.failures
    }

    /// The solutions found.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// How often search began again from the top.
    pub fn restarts(&self) -> u64 {
        self.restarts
    }

    /// The nogoods learnt, including those since forgotten.
    pub fn nogoods(&self) -> u64 {
        self.nogoods
    }

    /// How often a nogood took search back over more than one decision.
    pub fn backjumps(&self) -> u64 {
        self.backjumps
    }

    /// The most decisions that were open at once.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The time from the start of the search to its latest answer.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// How many times a propagator ran.
    pub fn propagations(&self) -> u64 {
        self.propagations_by_kind().map(|(_, runs)| runs).sum()
    }

    /// How many times propagators of each [kind](crate::Propagator::kind) ran.
    pub fn propagations_by_kind(&self) -> impl Iterator<Item = (&'static str, u64)> + '_ {
        self.by_kind.iter().map(|counts| (counts.kind, counts.propagations))
    }

    /// How many times a propagator changed a domain. Where fused groups are the whole model, the default search
    /// keeps the domains to itself and counts none.
    pub fn prunings(&self) -> u64 {
        self.prunings_by_kind().map(|(_, prunings)| prunings).sum()
    }

    /// How many times propagators of each [kind](crate::Propagator::kind) changed a domain.
    pub fn prunings_by_kind(&self) -> impl Iterator<Item = (&'static str, u64)> + '_ {
        self.by_kind.iter().map(|counts| (counts.kind, counts.prunings))
    }

    /// The figures as one row of CSV, with no line ending, under [`CSV_HEADER`](Self::CSV_HEADER).
    pub fn to_csv(&self) -> String {
        let Self { solutions, nodes, decisions, failures, restarts, nogoods, backjumps, depth, .. } = self;
        let propagations = self.propagations();
        let prunings = self.prunings();
        let seconds = self.time.as_secs_f64();
        format!(
            "{solutions},{nodes},{decisions},{failures},{restarts},{nogoods},{backjumps},{depth},{propagations},{prunings},{seconds:.6}"
        )
    }

    /// Nothing counted yet, for a model that has these kinds of propagator.
    pub(crate) fn new(kinds: &[&'static str]) -> Self {
        let nothing = |kind| KindCounts { kind, propagations: 0, prunings: 0 };
        let by_kind = match *kinds {
            // The searches that are short enough for this to matter have one kind.
            [kind] => SmallVec::from_buf([nothing(kind)]),
            _ => kinds.iter().copied().map(nothing).collect(),
        };
        Self { by_kind, ..Self::default() }
    }
}

impl AddAssign<&Statistics> for Statistics {
    fn add_assign(&mut self, other: &Statistics) {
        self.nodes += other.nodes;
        self.decisions += other.decisions;
        self.failures += other.failures;
        self.solutions += other.solutions;
        self.restarts += other.restarts;
        self.nogoods += other.nogoods;
        self.backjumps += other.backjumps;
        self.depth = self.depth.max(other.depth);
        self.time += other.time;
        for &counts in &other.by_kind {
            match self.by_kind.iter_mut().find(|own| own.kind == counts.kind) {
                Some(own) => {
                    own.propagations += counts.propagations;
                    own.prunings += counts.prunings;
                }
                None => self.by_kind.push(counts),
            }
        }
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { decisions, failures, solutions, restarts, depth, time, .. } = self;
        write!(f, "solutions {solutions}, decisions {decisions}, failures {failures}, ")?;
        write!(f, "restarts {restarts}, depth {depth}, ")?;
        if self.nogoods > 0 {
            write!(f, "nogoods {}, backjumps {}, ", self.nogoods, self.backjumps)?;
        }
        write!(f, "propagations {}, time {time:.1?}", self.propagations())
    }
}
