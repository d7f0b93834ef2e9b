//! Describing a check, and running it.

use std::cell::Cell;
use std::fmt;
use std::iter::successors;
use std::ops::RangeInclusive;

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};

use super::case::{Case, recipes};
use super::trial::Trial;
use super::{Consistency, CounterExample, Draw, Flaw};
use crate::{Domain, Model, Options, Search, Var};

/// What proptest takes for `PROPTEST_CASES` when that is not set.
const USUAL_CASES: u32 = 256;

/// Proptest shrinks a case by this many attempts, and the rest is done more directly.
const MOST_SHRINKS: u32 = 256;

type Post<'a, D> = dyn Fn(&mut Model, &[Var], &D) + 'a;
type PostReified<'a, D> = dyn Fn(&mut Model, &[Var], Var, &D) + 'a;
type Predicate<'a, T, D> = dyn Fn(&[T], &D) -> bool + 'a;
type Customize<'a> = dyn for<'s> Fn(Search<'s>, &[Var]) -> Search<'s> + 'a;

/// A constraint, its meaning as a plain predicate, and what is claimed of it.
/// `D` is the type of the constraint's random data, if it has any.
#[must_use = "a check does nothing until it is run"]
pub struct Check<'a, D = ()> {
    arity: RangeInclusive<usize>,
    draw: Box<dyn Fn(&mut Draw<'_>) -> D + 'a>,
    pub(super) post: Box<Post<'a, D>>,
    pub(super) holds: Box<Predicate<'a, i32, D>>,
    pub(super) reified: Option<Box<PostReified<'a, D>>>,
    pub(super) claim: Option<Consistency>,
    pub(super) own_claim: Option<Box<Predicate<'a, Domain, D>>>,
    pub(super) expects_fixpoint: bool,
    pub(super) search: Option<Box<Customize<'a>>>,
    pub(super) options: Options,
    within: Option<Box<dyn Fn(usize, usize) -> Domain + 'a>>,
    cases: u32,
    seed: u64,
}

impl<'a> Check<'a> {
    /// A check of the constraint that `post` puts on a scope whose length is in `arity`.
    /// `holds` gets a value for each position, and tells whether they satisfy the constraint.
    ///
    /// `post` may add variables of its own; solutions are then told apart by the scope alone.
    pub fn new(
        arity: RangeInclusive<usize>,
        post: impl Fn(&mut Model, &[Var]) + 'a,
        holds: impl Fn(&[i32]) -> bool + 'a,
    ) -> Self {
        Self::with_data(arity, |_| (), move |model, vars, ()| post(model, vars), move |values, ()| holds(values))
    }
}

impl<'a, D: fmt::Debug> Check<'a, D> {
    /// As [`new`](Check::new), for a constraint with data, which `draw` makes anew for each case.
    ///
    /// ```
    /// use dwindle::Expr;
    /// use dwindle::testing::{Check, Consistency};
    ///
    /// Check::with_data(
    ///     0..=4,
    ///     |draw| (0..draw.arity()).map(|_| draw.number(-3..=3)).collect::<Vec<_>>(),
    ///     |model, vars, weights| {
    ///         model.require(vars.iter().zip(weights).map(|(&x, &w)| w * x).sum::<Expr>().at_most(5));
    ///     },
    ///     |values, weights| values.iter().zip(weights).map(|(&x, &w)| i64::from(w) * i64::from(x)).sum::<i64>() <= 5,
    /// )
    /// .claim(Consistency::Domain)
    /// .run()?;
    /// # Ok::<(), dwindle::testing::CounterExample>(())
    /// ```
    pub fn with_data(
        arity: RangeInclusive<usize>,
        draw: impl Fn(&mut Draw<'_>) -> D + 'a,
        post: impl Fn(&mut Model, &[Var], &D) + 'a,
        holds: impl Fn(&[i32], &D) -> bool + 'a,
    ) -> Self {
        Self {
            arity,
            draw: Box::new(draw),
            post: Box::new(post),
            holds: Box::new(holds),
            reified: None,
            claim: None,
            own_claim: None,
            expects_fixpoint: true,
            search: None,
            options: Options::new(),
            within: None,
            cases: USUAL_CASES,
            seed: 0,
        }
    }

    /// Claims at least this consistency, in scopes where no variable is repeated.
    pub fn claim(self, consistency: Consistency) -> Self {
        Self { claim: Some(consistency), ..self }
    }

    /// Claims a strength of your own: `test` accepts the domains that propagation leaves at the
    /// positions of the scope, where no variable is repeated.
    pub fn claim_that(self, test: impl Fn(&[Domain], &D) -> bool + 'a) -> Self {
        Self { own_claim: Some(Box::new(test)), ..self }
    }

    /// Whether a second propagation must remove nothing, as by default. Turn it off for a
    /// propagator that sleeps through some changes on purpose.
    pub fn expect_fixpoint(self, expects_fixpoint: bool) -> Self {
        Self { expects_fixpoint, ..self }
    }

    /// Also checks the form that `post` puts on a scope and a Boolean, which is to be 1 exactly
    /// when the constraint holds. The Boolean is fixed before search, during it, or by propagation.
    /// Once it is 1, the claims apply.
    pub fn reified(self, post: impl Fn(&mut Model, &[Var], Var, &D) + 'a) -> Self {
        Self { reified: Some(Box::new(post)), ..self }
    }

    /// Draws the domain at each position from `values(position, arity)`, for a constraint that
    /// wants Booleans or indices, or that random values would seldom satisfy.
    pub fn within<S: Into<Domain>>(self, values: impl Fn(usize, usize) -> S + 'a) -> Self {
        Self { within: Some(Box::new(move |position, arity| values(position, arity).into())), ..self }
    }

    /// Also runs the search that `customize` describes, given the scope. This checks a brancher.
    ///
    /// ```
    /// use dwindle::testing::Check;
    /// use dwindle::{Branch, Restarts, VarChoice};
    ///
    /// Check::new(2..=2, |model, xs| _ = model.require(xs[0].differs_from(xs[1])), |xs| xs[0] != xs[1])
    ///     .search(|search, xs| search.branch(Branch::on(xs).variable(VarChoice::Random)).restarts(Restarts::luby(1)))
    ///     .run()?;
    /// # Ok::<(), dwindle::testing::CounterExample>(())
    /// ```
    pub fn search(self, customize: impl for<'s> Fn(Search<'s>, &[Var]) -> Search<'s> + 'a) -> Self {
        Self { search: Some(Box::new(customize)), ..self }
    }

    /// Compiles with these options. Solutions are still compared under every method.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Tries this many cases instead of 256. Where the environment variable `PROPTEST_CASES` is
    /// set, the number is scaled by its ratio to 256.
    pub fn cases(self, cases: u32) -> Self {
        Self { cases, ..self }
    }

    /// Tries other cases. The default seed is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Runs the check.
    ///
    /// # Errors
    /// The first case that fails, shrunk.
    ///
    /// # Panics
    /// If the range of arities is empty, [`within`](Self::within) allows no value, or drawing
    /// the data panics.
    pub fn run(&self) -> Result<(), CounterExample> {
        assert!(!self.arity.is_empty(), "the range of arities {:?} is empty", self.arity);
        let usual = Config::default();
        let cases = (u64::from(self.cases) * u64::from(usual.cases)).div_ceil(USUAL_CASES.into());
        let mut runner = TestRunner::new(Config {
            cases: cases.try_into().unwrap_or(u32::MAX),
            rng_seed: RngSeed::Fixed(self.seed),
            failure_persistence: None,
            // It prints a complaint on reaching a limit of its own.
            max_shrink_iters: u32::MAX - 1,
            ..usual
        });
        let cases = recipes(self.arity.clone()).prop_map(|recipe| {
            Case::new(recipe, |position, arity| self.within.as_ref().map(|within| within(position, arity)))
        });
        // Shrinking only moves on from one failing case to a simpler one.
        let simplest = Cell::new(None);
        let is_about_a_reason = Cell::new(false);
        let fails = |case: &Case| {
            let Err(example) = self.try_out(case) else { return false };
            // A wrong reason says more than the solution that it goes on to lose.
            let says_as_much = matches!(example.flaw(), Flaw::WrongReason { .. });
            let counts = says_as_much || !is_about_a_reason.get();
            if counts {
                is_about_a_reason.set(says_as_much);
                simplest.set(Some(example));
            }
            counts
        };
        let shrinks = Cell::new(None);
        let outcome = runner.run(&cases, |case| {
            shrinks.set(shrinks.get().map(|shrinks| shrinks + 1));
            if shrinks.get() > Some(MOST_SHRINKS) || !fails(&case) {
                return Ok(());
            }
            shrinks.set(shrinks.get().or(Some(0)));
            Err(TestCaseError::fail("flawed"))
        });
        let Err(error) = outcome else { return Ok(()) };
        if let TestError::Fail(_, case) = &error {
            // Proptest shrinks each part once, but one part may give way only after another has.
            successors(Some(case.clone()), |case| case.simpler().find(fails)).for_each(drop);
        }
        Err(simplest.take().unwrap_or_else(|| panic!("could not make a case: {error}")))
    }

    fn try_out(&self, case: &Case) -> Result<(), CounterExample> {
        let seed = u64::from(case.seed);
        let data = (self.draw)(&mut Draw::new(&case.tape, seed, &case.domains_seen(&case.domains)));
        let trial = Trial { check: self, case, data: &data, is_reified: false, seed };
        trial.run()?;
        if self.reified.is_none() {
            return Ok(());
        }
        let control = [0..=1, 0..=1, 0..=0, 1..=1][usize::from(case.seed % 4)].clone();
        Trial { case: &case.with(control.into()), is_reified: true, ..trial }.run()
    }
}

impl<D> fmt::Debug for Check<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Check").field("arity", &self.arity).field("claim", &self.claim).finish_non_exhaustive()
    }
}
