//! Describing a search, and asking it a question.

use std::borrow::Borrow;
use std::fmt;
use std::marker::PhantomData;

use super::iterators::{Improvements, Solutions};
use super::run::{Held, Run};
use super::state::Solver;
use crate::engine::{Domain, Literal, Var};
use crate::learning::Trace;
use crate::search::{
    Brancher, Branchers, Domains, Freedom, Limited, Limiting, Limits, Objective, Observer, Parameters, Restarts,
    Solution, Stopped, Stopwatch, Unlimited, Verdict,
};

/// A search that has not begun: first its settings, then one question.
///
/// Without limits each answer is a plain value. After [`limit`](Self::limit) it is a
/// `Result<_, Stopped>`, which the signatures below write as `L::Answer<_>`.
///
/// Any method that takes a variable panics if it belongs to another model.
///
/// ```
/// use dwindle::{Limits, Model, Solver};
/// use std::time::Duration;
///
/// let mut model = Model::new();
/// let (x, y) = (model.var(1..=9), model.var(1..=9));
/// model.require((x + y).equals(10));
/// let mut solver = Solver::new(&model)?;
///
/// assert!(solver.search().assume(x, 3).verdict().is_unique());
/// let within_a_minute = Limits::new().time(Duration::from_secs(60));
/// assert_eq!(solver.search().assume_in(y, 1..=4).limit(within_a_minute).count(), Ok(4));
/// # Ok::<(), dwindle::ModelError>(())
/// ```
#[must_use = "a search does nothing until it is asked a question"]
pub struct Search<'a, L = Unlimited> {
    solver: Held<'a>,
    branchers: Branchers,
    observers: Vec<&'a mut dyn Observer>,
    limiting: PhantomData<L>,
}

impl Solver {
    /// Begins to describe a search.
    pub fn search(&mut self) -> Search<'_> {
        Search::new(Held::Borrowed(self))
    }

    /// As [`search`](Self::search), but the search owns the solver, so a function can return its
    /// solutions.
    pub fn into_search(self) -> Search<'static> {
        Search::new(Held::Owned(Box::new(self)))
    }
}

impl<'a> Search<'a> {
    fn new(mut solver: Held<'a>) -> Self {
        solver.parameters = Parameters::reusing(std::mem::take(&mut solver.parameters.assumed));
        Self { solver, branchers: Vec::new(), observers: Vec::new(), limiting: PhantomData }
    }

    /// Lets the search stop early. From here on its answers are `Result<_, Stopped>`.
    pub fn limit(self, limits: Limits) -> Search<'a, Limited> {
        let Self { mut solver, branchers, observers, .. } = self;
        solver.parameters.limits = limits;
        Search { solver, branchers, observers, limiting: PhantomData }
    }
}

impl<'a, L: Limiting> Search<'a, L> {
    /// Looks only at solutions in which `var` is `value`.
    #[inline(always)]
    #[track_caller]
    pub fn assume(self, var: Var, value: i32) -> Self {
        self.assume_literal(Literal::equal(var, value))
    }

    /// Looks only at solutions in which each of these variables has its value.
    #[inline]
    #[track_caller]
    pub fn assume_all(mut self, values: impl IntoIterator<Item = (Var, i32)>) -> Self {
        // Out of the solver, both lists can be held in registers.
        let mut assumed = std::mem::take(&mut self.solver.parameters.assumed);
        let vars = &self.solver.model().vars[..];
        for (var, value) in values {
            var.assert_belongs_to(vars);
            assumed.push(Literal::equal(var, value));
        }
        self.solver.parameters.assumed = assumed;
        self
    }

    /// Looks only at solutions in which `var` is not `value`.
    #[inline]
    #[track_caller]
    pub fn assume_not(self, var: Var, value: i32) -> Self {
        self.assume_literal(Literal::not_equal(var, value))
    }

    /// Looks only at solutions in which `var` is one of `values`.
    #[track_caller]
    pub fn assume_in(mut self, var: Var, values: impl Into<Domain>) -> Self {
        let var = self.own(var);
        self.solver.parameters.assume_in(var, &values.into());
        self
    }

    #[inline(always)]
    #[track_caller]
    fn assume_literal(mut self, literal: Literal) -> Self {
        self.own(literal.var());
        self.solver.parameters.assumed.push(literal);
        self
    }

    #[inline]
    #[track_caller]
    fn own(&self, var: Var) -> Var {
        var.assert_belongs_to(&self.solver.model().vars);
        var
    }

    /// Counts solutions as different only if they differ in one of these variables.
    /// It has no effect on optimising, and a second call replaces the first.
    ///
    /// If a brancher does not fix these variables first, the search has to remember its solutions.
    #[doc(alias = "projection")]
    #[track_caller]
    pub fn distinct_on(mut self, vars: impl IntoIterator<Item: Borrow<Var>>) -> Self {
        let mut vars: Vec<Var> = vars.into_iter().map(|var| self.own(*var.borrow()).base()).collect();
        vars.sort_unstable();
        vars.dedup();
        self.solver.parameters.distinct_on = Some(vars);
        self
    }

    /// Tries these values first, in this order: a known solution, or some of one. Unlike an assumption,
    /// a hint that is wrong costs only time. With [`distinct_on`](Self::distinct_on), only hints for those
    /// variables count.
    ///
    /// To solve again after a change, post it on a clone of the model, which accepts the old variables, and start from
    /// the old solution:
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let rooms = model.vars(6, 1..=8);
    /// model.all_different(&rooms);
    /// let old = Solver::new(&model)?.search().first().expect("there is one");
    ///
    /// let mut changed = model.clone();
    /// changed.require(rooms[5].differs_from(old.value(rooms[5])));
    /// let hints = rooms.iter().map(|&room| (room, old.value(room)));
    /// let new = Solver::new(&changed)?.search().warm_start(hints).first().expect("there is one");
    /// assert_eq!(new.values(&rooms[..5]), old.values(&rooms[..5]));
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    #[track_caller]
    pub fn warm_start(mut self, hints: impl IntoIterator<Item = (Var, i32)>) -> Self {
        for (var, value) in hints {
            self.own(var);
            self.solver.parameters.hints.push((var, value));
        }
        self
    }

    /// Adds a brancher, which is asked when those added before it have nothing to choose.
    pub fn branch(mut self, brancher: impl Brancher + Clone) -> Self {
        self.branchers.push(Box::new(brancher));
        self
    }

    /// Lets the solver depart from the chosen branchers and restarts. That has no effect on a search that is observed,
    /// or whose [`Method`](crate::Method) is not `Auto`. [`Node::probe`](crate::Node::probe) may then remove less.
    pub fn freedom(mut self, freedom: Freedom) -> Self {
        self.solver.parameters.freedom = freedom;
        self
    }

    /// Names the variables that large neighbourhood search works on: it keeps some of them as they are in the best
    /// solution, at first the share `kept` of them, and searches the rest for a better one.
    ///
    /// The default search has neighbourhoods of its own, and adds these. With chosen branchers it needs some
    /// [`freedom`](Self::freedom).
    ///
    /// ```
    /// use dwindle::{Expr, Limits, Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let jobs = model.vars(30, 0..30);
    /// model.all_different(&jobs);
    /// let cost = model.define(jobs.iter().zip(0..).map(|(&job, weight)| weight * job).sum::<Expr>());
    ///
    /// let mut solver = Solver::new(&model)?;
    /// let search = solver.search().neighbourhoods(&jobs, 0.8).limit(Limits::new().failures(20_000));
    /// let best = search.minimize(cost).flatten().last().expect("there is one");
    /// assert!(best.value(cost) < 4500);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    #[doc(alias = "LNS", alias = "relax_and_reconstruct")]
    #[track_caller]
    pub fn neighbourhoods(mut self, vars: impl IntoIterator<Item: Borrow<Var>>, kept: f64) -> Self {
        let vars = vars.into_iter().map(|var| self.own(*var.borrow()).base()).collect();
        self.solver.parameters.neighbourhoods = Some((vars, kept));
        self
    }

    /// Chooses when to restart. The default search has a schedule of its own; with a brancher,
    /// or a [`Method`](crate::Method) other than `Auto`, the default is never.
    pub fn restarts(mut self, restarts: Restarts) -> Self {
        self.solver.parameters.restarts = Some(restarts);
        self
    }

    /// Seeds the random choices. The default seed is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.solver.parameters.seed = seed;
        self
    }

    /// Tells the observer of each step, after any that were attached before it.
    ///
    /// The search then runs on one thread and unfused, so that
    /// every narrowing has a cause; the default search may take another path for that. A solver
    /// compiles the model again for its first observed search, which no limit interrupts.
    pub fn observe(mut self, observer: &'a mut dyn Observer) -> Self {
        self.observers.push(observer);
        self
    }

    /// Runs the search on this many threads; 0 means one for each core, and no more than four a core are used.
    ///
    /// When the default search optimises, its strategies run side by side. Any other search is split into many
    /// subproblems. Counts and optima are the same as on one thread, but solutions come in no promised order.
    #[cfg(feature = "parallel")]
    pub fn threads(mut self, threads: usize) -> Self {
        self.solver.parameters.threads = Some(threads);
        self
    }

    /// Searches only part `number`, from 1, of `total` parts that between them hold every
    /// solution once. The same release, model and settings give the same parts on every machine
    /// and at every thread count.
    ///
    /// An optimising search finds the best solution of its own part.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let seats = model.vars(6, 1..=6);
    /// model.all_different(&seats);
    ///
    /// let mut solver = Solver::new(&model)?;
    /// assert_eq!((1..=3).map(|k| solver.search().shard(k, 3).count()).sum::<u64>(), 720);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    ///
    /// # Panics
    /// Unless `number` is in `1..=total`.
    #[track_caller]
    pub fn shard(mut self, number: usize, total: usize) -> Self {
        assert!((1..=total).contains(&number), "there is no shard {number} of {total}");
        self.solver.parameters.shard = (total > 1).then_some((number - 1, total));
        self
    }

    /// Every solution, each once, found as it is asked for.
    pub fn solutions(self) -> Solutions<'a, L> {
        Solutions::new(self.run())
    }

    /// A solution, if there is one.
    pub fn first(self) -> L::Answer<Option<Solution>> {
        L::answer(self.solutions().next_solution())
    }

    /// The number of solutions.
    pub fn count(self) -> L::Answer<u64> {
        L::answer(self.solutions().count_rest())
    }

    /// Whether there is no solution, one, or more.
    pub fn verdict(self) -> L::Answer<Verdict> {
        let mut solutions = self.solutions();
        let mut verdict = || {
            let Some(first) = solutions.next_solution()? else { return Ok(Verdict::None) };
            Ok(match solutions.next_solution()? {
                None => Verdict::Unique(first),
                Some(second) => Verdict::Several(first, second),
            })
        };
        L::answer(verdict())
    }

    /// Solutions in which `objective` is ever smaller, until the least is proved.
    ///
    /// For soft constraints, minimise the weight of the wishes that are broken:
    ///
    /// ```
    /// use dwindle::{Expr, Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (ann, bob) = (model.var(1..=3), model.var(1..=3));
    /// model.require(ann.differs_from(bob));
    /// let wishes = [(5, ann.equals(1)), (3, bob.equals(1)), (1, bob.less_than(ann))];
    /// let regrets: Expr = wishes.into_iter().map(|(weight, wish)| weight * model.reify(!wish)).sum();
    /// let regret = model.define(regrets);
    ///
    /// let best = Solver::new(&model)?.search().minimize(regret).last().expect("there is one");
    /// assert_eq!((best.value(regret), best.value(ann)), (4, 1));
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    ///
    /// For several objectives in order, optimise each in turn, assuming the optima so far:
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (late, cost) = (model.var(0..=9), model.var(0..=9));
    /// model.require((2 * late + cost).at_least(13));
    ///
    /// let (mut solver, mut optima) = (Solver::new(&model)?, Vec::new());
    /// for objective in [late, cost] {
    ///     let search = optima.iter().fold(solver.search(), |search, &(var, value)| search.assume(var, value));
    ///     optima.push((objective, search.minimize(objective).last().expect("there is one").value(objective)));
    /// }
    /// assert_eq!(optima, [(late, 2), (cost, 9)]);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    #[track_caller]
    pub fn minimize(self, objective: Var) -> Improvements<'a, L> {
        self.optimize(objective, false)
    }

    /// Solutions in which `objective` is ever greater, until the greatest is proved.
    #[track_caller]
    pub fn maximize(self, objective: Var) -> Improvements<'a, L> {
        self.optimize(objective, true)
    }

    #[track_caller]
    fn optimize(mut self, objective: Var, maximize: bool) -> Improvements<'a, L> {
        self.solver.parameters.objective = Some(Objective::new(self.own(objective), maximize));
        self.solver.parameters.distinct_on = None;
        Improvements::new(self.solutions(), objective.offset())
    }

    /// What propagation alone leaves of the domains, or `None` if it finds a conflict.
    pub fn propagate(self) -> L::Answer<Option<Domains>> {
        L::answer(self.run().propagate().map_err(Stopped::new))
    }

    /// Propagates the model and the assumptions, and keeps every step of that. The limits on time go on to
    /// apply to the trace; the other settings do not apply.
    pub fn trace(self) -> L::Answer<Trace> {
        L::answer(Trace::over(self.solver.unfused().problem, &self.solver.parameters))
    }

    pub(super) fn solvable(self) -> L::Answer<bool> {
        L::answer(self.solutions().next_solution().map(|first| first.is_some()))
    }

    /// Whether it is the default search of all that its assumptions allow, with nobody looking on.
    pub(super) fn has_only_assumptions(&self) -> bool {
        let Parameters { restarts, distinct_on, shard, .. } = &self.solver.parameters;
        let is_default = self.branchers.is_empty() && restarts.is_none() && self.solver.parameters.hints.is_empty();
        is_default && distinct_on.is_none() && shard.is_none() && self.observers.is_empty()
    }

    pub(super) fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }

    fn run(self) -> Run<'a> {
        Run::new(self.solver, self.branchers, self.observers, Stopwatch::start())
    }
}

impl<L> fmt::Debug for Search<'_, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Search").field(&self.solver.parameters).finish()
    }
}
