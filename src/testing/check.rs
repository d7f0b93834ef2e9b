//! Describing a check.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Consistency, Draw};
use crate::{Domain, Model, Options, Search, Var};

/// What proptest takes for `PROPTEST_CASES` when that is not set.
pub(super) const USUAL_CASES: u32 = 256;

type Post<'a, D> = dyn Fn(&mut Model, &[Var], &D) + 'a;
type PostReified<'a, D> = dyn Fn(&mut Model, &[Var], Var, &D) + 'a;
type Predicate<'a, T, D> = dyn Fn(&[T], &D) -> bool + 'a;
type Customize<'a> = dyn for<'s> Fn(Search<'s>, &[Var]) -> Search<'s> + 'a;

/// A constraint, its meaning as a plain predicate, and what is claimed of it.
/// `D` is the type of the constraint's random data, if it has any.
#[must_use = "a check does nothing until it is run"]
pub struct Check<'a, D = ()> {
    pub(super) draw: Box<dyn Fn(&mut Draw<'_>) -> D + 'a>,
    pub(super) post: Box<Post<'a, D>>,
    pub(super) holds: Box<Predicate<'a, i32, D>>,
    pub(super) reified: Option<Box<PostReified<'a, D>>>,
    pub(super) own_claim: Option<Box<Predicate<'a, Domain, D>>>,
    pub(super) settings: Settings<'a>,
}

/// The part of a check that does not depend on the type of its data, so that the harness is compiled only once.
pub(super) struct Settings<'a> {
    pub(super) arity: RangeInclusive<usize>,
    pub(super) claim: Option<Consistency>,
    pub(super) expects_fixpoint: bool,
    pub(super) search: Option<Box<Customize<'a>>>,
    pub(super) options: Options,
    pub(super) within: Option<Box<dyn Fn(usize, usize) -> Domain + 'a>>,
    pub(super) cases: u32,
    pub(super) seed: u64,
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
        let settings = Settings {
            arity,
            claim: None,
            expects_fixpoint: true,
            search: None,
            options: Options::new(),
            within: None,
            cases: USUAL_CASES,
            seed: 0,
        };
        Self {
            draw: Box::new(draw),
            post: Box::new(post),
            holds: Box::new(holds),
            reified: None,
            own_claim: None,
            settings,
        }
    }

    /// Claims at least this consistency, in scopes where no variable is repeated.
    pub fn claim(self, consistency: Consistency) -> Self {
        Self { settings: Settings { claim: Some(consistency), ..self.settings }, ..self }
    }

    /// Claims a strength of your own: `test` accepts the domains that propagation leaves at the
    /// positions of the scope, where no variable is repeated.
    pub fn claim_that(self, test: impl Fn(&[Domain], &D) -> bool + 'a) -> Self {
        Self { own_claim: Some(Box::new(test)), ..self }
    }

    /// Whether a second propagation must remove nothing, as by default. Turn it off for a
    /// propagator that sleeps through some changes on purpose.
    pub fn expect_fixpoint(self, expects_fixpoint: bool) -> Self {
        Self { settings: Settings { expects_fixpoint, ..self.settings }, ..self }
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
        Self {
            settings: Settings {
                within: Some(Box::new(move |position, arity| values(position, arity).into())),
                ..self.settings
            },
            ..self
        }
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
        Self { settings: Settings { search: Some(Box::new(customize)), ..self.settings }, ..self }
    }

    /// Compiles with these options. Solutions are still compared under every method.
    pub fn options(self, options: Options) -> Self {
        Self { settings: Settings { options, ..self.settings }, ..self }
    }

    /// Tries this many cases instead of 256. Where the environment variable `PROPTEST_CASES` is
    /// set, the number is scaled by its ratio to 256.
    pub fn cases(self, cases: u32) -> Self {
        Self { settings: Settings { cases, ..self.settings }, ..self }
    }

    /// Tries other cases. The default seed is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { settings: Settings { seed, ..self.settings }, ..self }
    }
}

impl<D> fmt::Debug for Check<'_, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Settings { arity, claim, .. } = &self.settings;
        f.debug_struct("Check").field("arity", arity).field("claim", claim).finish_non_exhaustive()
    }
}
