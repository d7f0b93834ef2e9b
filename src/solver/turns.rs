//! How the members of a portfolio share the work: deficit round robin, with weights that follow what each achieves.

use crate::learning::Policy;

/// The unit tests take many turns on small models.
const SHRINK: u32 = if cfg!(test) { 13 } else { 0 };

/// The first turn takes some milliseconds. On a fused model plain search is much the faster, and the learner needs the
/// model compiled again.
const FIRST_TURN: u64 = 1 << 20 >> SHRINK;
const FIRST_TURN_IF_FUSED: u64 = 1 << 25 >> SHRINK;

/// A round of turns takes at least this many ticks, and grows to this part of all the ticks so far. But it stays within
/// about this many failures of the learner, or else each policy would find its nogoods deleted when its turn came again.
const SHORTEST_ROUND: u64 = 1 << 20 >> SHRINK;
const ROUNDS_IN_THE_WHOLE: u64 = 8;
const MOST_FAILURES_IN_A_ROUND: u64 = 1000;

/// A search is *mature* after about two seconds. What learning saves grows with the size of a search, so by then it
/// gets most of the work, unless its nogoods rest on nearly all the decisions.
const MATURE: u64 = 300 << 20 >> SHRINK;

/// The least and the most of the work that learning gets, and what it gets until it has learnt something.
const LEAST_LEARNING: f64 = if cfg!(test) { 0.5 } else { 0.02 };
const MOST_LEARNING: f64 = 0.92;
const FIRST_LEARNING: f64 = if cfg!(test) { 0.5 } else { 0.1 };

/// After more solutions than this, a search may be listing them.
const FEW_SOLUTIONS: u64 = if cfg!(test) { 1000 } else { 2 };

/// Learning gets half of the work when its [cost](Turns::share_of_learning) is this.
const EVEN_COST: f64 = 0.65;
/// In a fixed order it must be cheaper, since its nogoods only prune and do not also guide the decisions.
const EVEN_COST_IN_A_FIXED_ORDER: f64 = 0.35;

/// [`Policy::WeightedDegree`] joins in after this many failures of the learner, which mark a long search.
const LONG_SEARCH: u64 = 1000;

/// The weights of the members that help VSIDS: each at first, and what it gains as the search matures. While the best
/// solution stands the work is a proof, which their nogoods only dilute, so they then get less and gain it later.
const CHOSEN_WHILE_IMPROVING: (f64, f64) = (0.15, 0.25);
const CHOSEN_WHILE_PROVING: (f64, f64) = (0.01, 0.4);
const NEIGHBOURHOODS_WHILE_IMPROVING: (f64, f64) = (0.3, 0.5);
const NEIGHBOURHOODS_WHILE_PROVING: (f64, f64) = (0.05, 0.5);
/// An optimisation is nearly always satisfiable, and chosen branchers are often the quickest way to its first solution.
const CHOSEN_BEFORE_A_SOLUTION: (f64, f64) = (0.4, 0.6);

/// A member that improves the solution has its weight multiplied by this, which then fades with each turn.
const BOOST: f64 = 4.0;
const FADING: f64 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subsolver {
    Plain,
    Learning(Policy),
}

impl Subsolver {
    fn learns(self) -> bool {
        self != Self::Plain
    }

    fn is_plain(self) -> bool {
        self == Self::Plain
    }
}

/// What the weights depend on, beside the members' own counts.
pub(super) struct Situation {
    pub(super) is_optimising: bool,
    pub(super) has_solution: bool,
    pub(super) may_learn: bool,
    /// See [`Learner::share_of_decisions_blamed`](crate::learning::Learner::share_of_decisions_blamed).
    pub(super) blamed: Option<f64>,
}

struct Member {
    subsolver: Subsolver,
    ticks: u64,
    failures: u64,
    boost: f64,
    /// The ticks that it has been given and has not used. A turn that overruns is made up for by missing others.
    credit: i64,
}

pub(super) struct Turns {
    members: Vec<Member>,
    /// Whose turn it is, once that has begun.
    current: Option<usize>,
    first_turn: u64,
    solutions: u64,
    ticks_at_latest_solution: u64,
}

impl Turns {
    pub(super) fn new(list: Vec<Subsolver>, is_fused: bool) -> Self {
        let member = |subsolver| Member { subsolver, ticks: 0, failures: 0, boost: 1.0, credit: 0 };
        let first_turn = if is_fused { FIRST_TURN_IF_FUSED } else { FIRST_TURN };
        Self {
            members: list.into_iter().map(member).collect(),
            current: None,
            first_turn,
            solutions: 0,
            ticks_at_latest_solution: 0,
        }
    }

    pub(super) fn current(&self) -> Subsolver {
        self.members[self.current.unwrap_or(0)].subsolver
    }

    /// Counts the work that the current member has done since the last call.
    pub(super) fn charge(&mut self, ticks: u64, failures: u64) {
        let member = &mut self.members[self.current.unwrap_or(0)];
        member.ticks += ticks;
        member.failures += failures;
        member.credit -= ticks as i64;
    }

    pub(super) fn note_solution(&mut self, is_optimising: bool) {
        self.solutions += 1;
        self.ticks_at_latest_solution = self.ticks();
        if is_optimising {
            self.members[self.current.unwrap_or(0)].boost = BOOST;
        }
    }

    /// Moves on to the next member that has credit, and returns the ticks of its turn.
    pub(super) fn begin_next(&mut self, situation: &Situation) -> u64 {
        let Some(mut current) = self.current else {
            self.members[0].credit = self.first_turn as i64;
            self.current = Some(0);
            return self.first_turn;
        };
        self.members[current].boost = (self.members[current].boost * FADING).max(1.0);
        let mut weights: Vec<f64> =
            self.members.iter().map(|member| member.boost * self.weight(member.subsolver, situation)).collect();
        if weights.iter().all(|&weight| weight == 0.0) {
            weights[0] = 1.0;
        }
        let longest = MOST_FAILURES_IN_A_ROUND as f64 * self.ticks_per_failure(Subsolver::learns);
        let round = ((self.ticks() / ROUNDS_IN_THE_WHOLE) as f64).min(longest).max(SHORTEST_ROUND as f64);
        let ticks_per_weight = round / weights.iter().sum::<f64>();
        loop {
            current = (current + 1) % weights.len();
            let credit = &mut self.members[current].credit;
            *credit = (*credit).min(0) + (weights[current] * ticks_per_weight).ceil() as i64;
            if *credit > 0 {
                self.current = Some(current);
                return *credit as u64;
            }
        }
    }

    /// How long a member's turns are beside the others', or 0 if it is to have none for now.
    fn weight(&self, subsolver: Subsolver, situation: &Situation) -> f64 {
        let learning = self.share_of_learning(situation.blamed);
        let Subsolver::Learning(policy) = subsolver else { return 1.0 - learning };
        let has_lately_solved = |part: u64| self.ticks() - self.ticks_at_latest_solution < self.ticks() / part;
        // There is nothing to learn before the first failure, or while solutions are being listed quickly.
        let is_easy = !situation.has_solution && self.members.iter().all(|member| member.failures == 0);
        let is_listing = !situation.is_optimising && self.solutions > FEW_SOLUTIONS && has_lately_solved(4);
        if !situation.may_learn || is_easy || is_listing {
            return 0.0;
        }
        let (chosen, neighbourhoods, age) = if situation.has_solution && !has_lately_solved(2) {
            (CHOSEN_WHILE_PROVING, NEIGHBOURHOODS_WHILE_PROVING, self.maturity() * self.maturity())
        } else if situation.is_optimising && !situation.has_solution {
            (CHOSEN_BEFORE_A_SOLUTION, (0.0, 0.0), self.maturity())
        } else {
            (CHOSEN_WHILE_IMPROVING, NEIGHBOURHOODS_WHILE_IMPROVING, self.maturity())
        };
        let grown = |(first, gain): (f64, f64)| first + gain * age;
        match policy {
            Policy::Chosen if self.has_vsids() => learning * grown(chosen),
            Policy::Vsids | Policy::Chosen => learning,
            Policy::WeightedDegree if self.total(Subsolver::learns, |member| member.failures) > LONG_SEARCH => learning,
            Policy::Neighbourhood if situation.has_solution => grown(neighbourhoods),
            Policy::WeightedDegree | Policy::Neighbourhood => 0.0,
        }
    }

    /// The *cost* of learning is how many times as much a failure costs it as plain search, discounted steeply by the
    /// share of the decisions that its nogoods rest on: the fewer, the more of the tree each of them rules out.
    fn share_of_learning(&self, blamed: Option<f64>) -> f64 {
        if self.members.iter().all(|member| member.subsolver.learns()) {
            return MOST_LEARNING;
        }
        let Some(blamed) = blamed else { return self.maturity().clamp(FIRST_LEARNING, MOST_LEARNING) };
        let even = if self.has_vsids() { EVEN_COST } else { EVEN_COST_IN_A_FIXED_ORDER };
        let cost = self.ticks_per_failure(Subsolver::learns) / self.ticks_per_failure(Subsolver::is_plain)
            * (blamed * blamed * blamed)
            / even;
        let for_its_cost = 1.0 / (1.0 + (cost * cost) * (cost * cost));
        let for_its_age = self.maturity() * (10.0 * (1.0 - blamed)).clamp(0.1, 1.0);
        for_its_cost.max(for_its_age).clamp(LEAST_LEARNING, MOST_LEARNING)
    }

    fn has_vsids(&self) -> bool {
        self.members.iter().any(|member| member.subsolver == Subsolver::Learning(Policy::Vsids))
    }

    /// Rises from 0, slowly at first, to 1.
    fn maturity(&self) -> f64 {
        let age = (self.ticks() as f64 / MATURE as f64).min(1.0);
        age * age
    }

    fn ticks(&self) -> u64 {
        self.members.iter().map(|member| member.ticks).sum()
    }

    fn ticks_per_failure(&self, among: fn(Subsolver) -> bool) -> f64 {
        let [ticks, failures] = [self.total(among, |member| member.ticks), self.total(among, |member| member.failures)];
        ticks.max(1) as f64 / failures.max(1) as f64
    }

    fn total(&self, among: fn(Subsolver) -> bool, count: impl Fn(&Member) -> u64) -> u64 {
        self.members.iter().filter(|member| among(member.subsolver)).map(count).sum()
    }
}
