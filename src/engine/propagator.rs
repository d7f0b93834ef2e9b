//! The contract between the engine and a constraint.

use std::fmt;
use std::ops::Deref;

use super::event::{Conflict, Cost, Event};
use super::reason::Reason;
use super::{Literal, Reversible, ReversibleWords, Store, Var};

/// A constraint's filtering algorithm. Post one with [`Model::post`](crate::Model::post).
///
/// A propagator must be *sound*: it removes no value that some solution of its constraint uses.
/// It must be *checking*: once its whole scope is fixed, it fails if the constraint is broken.
/// How much more it removes is its own affair. State that depends on the domains belongs in the
/// store (see [`attach`](Self::attach)), because fields are not restored on backtracking.
///
/// ```
/// use dwindle::{Conflict, Model, Propagator, Solver, Store, Var};
///
/// #[derive(Clone)]
/// struct Less(Var, Var);
///
/// impl Propagator for Less {
///     fn scope(&self) -> Vec<Var> {
///         vec![self.0, self.1]
///     }
///
///     fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
///         store.set_max(self.0, i64::from(store.max(self.1)) - 1)?;
///         store.set_min(self.1, i64::from(store.min(self.0)) + 1)
///     }
/// }
///
/// let mut model = Model::new();
/// let (x, y) = (model.var(1..=3), model.var(1..=3));
/// model.post(Less(x, y));
/// assert_eq!(Solver::new(&model)?.search().count(), 3);
/// # Ok::<(), dwindle::ModelError>(())
/// ```
pub trait Propagator: Send + Sync + 'static {
    /// Every variable that the propagator reads or narrows. One may appear more than once.
    fn scope(&self) -> Vec<Var>;

    /// Narrows the domains. Runs once at the start, then whenever the scope has changed.
    ///
    /// Limits are checked between runs, so return rather than loop for long: a propagator that
    /// narrows its own scope is run again.
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict>;

    /// Tells a search that learns why the constraint has no solution in the domains that `reason` shows: cites
    /// the few facts that rule one out, and returns `true`. The fewer and the weaker, the more search learns.
    ///
    /// Those domains are the ones on which [`propagate`](Self::propagate) failed, or the ones just before
    /// it narrowed a variable, which is then supposed to have only values that it lost. So one question
    /// covers failures and narrowings alike. It may be asked long afterwards, and must not rely on fields
    /// that runs have changed.
    ///
    /// On `false` the engine asks again about fewer values, and at last blames all that the scope has lost,
    /// which is always right.
    ///
    /// ```
    /// # use dwindle::{Conflict, Propagator, Reason, Store, Var};
    /// # #[derive(Clone)]
    /// # struct Less(Var, Var);
    /// # impl Propagator for Less {
    /// # fn scope(&self) -> Vec<Var> { vec![self.0, self.1] }
    /// # fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
    /// #     store.set_max(self.0, i64::from(store.max(self.1)) - 1)?;
    /// #     store.set_min(self.1, i64::from(store.min(self.0)) + 1)
    /// # }
    /// fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
    ///     let least = reason.min(self.0);
    ///     reason.cite_min(self.0, least);
    ///     reason.cite_max(self.1, least);
    ///     reason.max(self.1) <= least
    /// }
    /// # }
    /// # #[cfg(feature = "testing")]
    /// # dwindle::testing::Check::new(2..=2, |model, xs| _ = model.post(Less(xs[0], xs[1])), |xs| xs[0] < xs[1]).run().unwrap();
    /// ```
    fn explain(&mut self, _reason: &mut Reason<'_>) -> bool {
        false
    }

    /// Called once, before the first run, to read the declared domains and allocate reversible state.
    fn attach(&mut self, _setup: &mut Setup<'_>) {}

    /// The kind of change to the variable at this position of the scope that calls for a run.
    fn wakes_on(&self, _position: usize) -> Event {
        Event::Domain
    }

    /// How dear a run is. Cheaper propagators run first.
    fn cost(&self) -> Cost {
        Cost::Medium
    }

    /// Whether a second run straight after the first never removes more, so that the engine need
    /// not make it. Ignored when a variable appears twice in the scope.
    fn is_idempotent(&self) -> bool {
        false
    }

    /// Whether it only speeds up other propagators, and rules out no solution of theirs. A search that learns does
    /// without it, since nogoods soon do its work for less.
    fn is_redundant(&self) -> bool {
        false
    }

    /// The clauses that the constraint amounts to, if it is nothing more. A search that learns keeps those among its
    /// nogoods, where they run faster.
    fn clauses(&self) -> Option<Vec<Vec<Literal>>> {
        None
    }

    /// Pairs of variables of which the constraint keeps the first at most the second, each while a literal holds or
    /// always. With these the solver sees at once a cycle, such as `x < y <= x`, that passes through this constraint.
    fn orderings(&self) -> Vec<([Var; 2], Option<Literal>)> {
        Vec::new()
    }

    /// What statistics and errors call this kind of constraint. By default, the name of the type.
    fn kind(&self) -> &'static str {
        let path = std::any::type_name::<Self>();
        let without_parameters = path.split('<').next().unwrap_or(path);
        without_parameters.rsplit("::").next().unwrap_or(path)
    }
}

/// The store before search: domains can be read, and reversible state allocated.
#[derive(Debug)]
pub struct Setup<'a>(pub(crate) &'a mut Store);

impl Setup<'_> {
    /// Allocates an integer, to be used with [`Store::get`] and [`Store::set`].
    pub fn reversible(&mut self, initial: i64) -> Reversible {
        self.0.words.integer(initial)
    }

    /// Allocates a block of words, to be used with [`Store::words`] and [`Store::words_mut`].
    pub fn reversible_words(&mut self, initial: &[u64]) -> ReversibleWords {
        self.0.words.allocate(initial)
    }
}

impl Deref for Setup<'_> {
    type Target = Store;

    fn deref(&self) -> &Store {
        self.0
    }
}

/// A propagator that can be copied behind a pointer, as models and solvers are.
pub(crate) trait AnyPropagator: Propagator {
    fn boxed_clone(&self) -> Box<dyn AnyPropagator>;
}

impl<P: Propagator + Clone> AnyPropagator for P {
    fn boxed_clone(&self) -> Box<dyn AnyPropagator> {
        Box::new(self.clone())
    }
}

impl dyn AnyPropagator {
    /// The variables of its scope whose changes can call for a run.
    pub(crate) fn inputs(&self) -> Vec<Var> {
        let scope = self.scope().into_iter().enumerate();
        scope.filter(|&(position, _)| self.wakes_on(position) != Event::Never).map(|(_, var)| var).collect()
    }
}

impl Clone for Box<dyn AnyPropagator> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

impl fmt::Debug for dyn AnyPropagator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind())
    }
}
