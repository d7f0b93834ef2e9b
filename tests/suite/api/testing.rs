//! The harness for propagators.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;

use dwindle::testing::{Check, Consistency, CounterExample, Draw, Flaw};
use dwindle::{Domain, Literal, Model, ModelError, Options, Search, Var};

implements!(for[D] Check<'_, D> => Debug);
methods! { Check<'a>;
    fn new['a](
        arity: RangeInclusive<usize>,
        post: impl Fn(&mut Model, &[Var]) + 'a,
        holds: impl Fn(&[i32]) -> bool + 'a,
    ) -> Check<'a>;
}
methods! { Check<'a, D>;
    fn with_data['a, D: Debug](
        arity: RangeInclusive<usize>,
        draw: impl Fn(&mut Draw<'_>) -> D + 'a,
        post: impl Fn(&mut Model, &[Var], &D) + 'a,
        holds: impl Fn(&[i32], &D) -> bool + 'a,
    ) -> Check<'a, D>;
    fn claim['a, D: Debug](it: Check<'a, D>, consistency: Consistency) -> Check<'a, D>;
    fn claim_that['a, D: Debug](it: Check<'a, D>, test: impl Fn(&[Domain], &D) -> bool + 'a) -> Check<'a, D>;
    fn expect_fixpoint['a, D: Debug](it: Check<'a, D>, expects_fixpoint: bool) -> Check<'a, D>;
    fn reified['a, D: Debug](it: Check<'a, D>, post: impl Fn(&mut Model, &[Var], Var, &D) + 'a) -> Check<'a, D>;
    fn within['a, D: Debug, S: Into<Domain>](it: Check<'a, D>, values: impl Fn(usize, usize) -> S + 'a) -> Check<'a, D>;
    fn search['a, D: Debug](
        it: Check<'a, D>,
        customize: impl for<'s> Fn(Search<'s>, &[Var]) -> Search<'s> + 'a,
    ) -> Check<'a, D>;
    fn options['a, D: Debug](it: Check<'a, D>, options: Options) -> Check<'a, D>;
    fn cases['a, D: Debug](it: Check<'a, D>, cases: u32) -> Check<'a, D>;
    fn seed['a, D: Debug](it: Check<'a, D>, seed: u64) -> Check<'a, D>;
    fn run['a, D: Debug](it: &Check<'a, D>) -> Result<(), CounterExample>;
}

implements!(for['a] Draw<'a> => Debug + Send + Sync);
methods! { Draw<'a>;
    fn domains['a](it: &Draw<'a>) -> &'a [Domain];
    fn arity['a](it: &Draw<'a>) -> usize;
    fn below['a](it: &mut Draw<'a>, bound: usize) -> usize;
    fn flip['a](it: &mut Draw<'a>) -> bool;
    fn number['a](it: &mut Draw<'a>, range: RangeInclusive<i32>) -> i32;
    fn pick['a, T: Clone](it: &mut Draw<'a>, items: &[T]) -> T;
    fn value_at['a](it: &mut Draw<'a>, position: usize) -> i32;
    fn value['a](it: &mut Draw<'a>) -> i32;
    fn list['a, T](it: &mut Draw<'a>, length: RangeInclusive<usize>, item: impl FnMut(&mut Draw<'a>) -> T) -> Vec<T>;
}

variants!(Consistency: Forward, Bounds, Domain, ..);
implements!(Consistency => Clone + Copy + Debug + Display + Eq + Hash + PartialEq + Send + Sync);

implements!(CounterExample => Clone + Debug + Display + Send + Sync + std::error::Error);
methods! { CounterExample;
    fn flaw(it: &CounterExample) -> &Flaw;
    fn scope(it: &CounterExample) -> &[Var];
    fn domains(it: &CounterExample) -> &[Domain];
    fn path(it: &CounterExample) -> &[Literal];
}

variants! { Flaw:
    LostSolution(Vec<i32>), FalseSolution(Vec<i32>), RepeatedSolution(Vec<i32>), NotAtFixpoint,
    TooWeak { claimed: Consistency, var: Var, value: i32, .. }, BrokenClaim, OpenControl, Refused(ModelError),
    Panicked(String), ..
}
implements!(Flaw => Clone + Debug + Display + Eq + PartialEq + Send + Sync + std::error::Error);
