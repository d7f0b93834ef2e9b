//! Reasons, nogoods, and what serves experiments with search.

use std::fmt::{Debug, Display};
use std::ops::{Deref, RangeInclusive, RangeTo};
use std::sync::{Arc, Mutex};

use dwindle::{
    AllDifferent, Branch, Brancher, ConstraintId, Domain, Literal, Model, Narrowing, Node, Nogood, Observer, Options,
    Past, Propagator, Reason, Search, Statistics, Stopped, Store, Trace, Var,
};

fn explains(propagator: &mut dyn Propagator, reason: &mut Reason<'_>) -> bool {
    propagator.explain(reason)
}

fn hears_of_nogoods(observer: &mut dyn Observer, nogood: &Nogood, depth: usize) {
    observer.on_nogood(nogood, depth);
}

implements!(for['a] Reason<'a> => Debug + Deref<Target = Past<'a>>);
methods! { Reason<'_>;
    fn cite(it: &mut Reason<'_>, literal: Literal);
    fn cite_min(it: &mut Reason<'_>, var: Var, min: impl Into<i64>);
    fn cite_max(it: &mut Reason<'_>, var: Var, max: impl Into<i64>);
    fn cite_removed(it: &mut Reason<'_>, var: Var, value: impl Into<i64>);
    fn cite_removed_range(it: &mut Reason<'_>, var: Var, low: impl Into<i64>, high: impl Into<i64>);
    fn cite_removed_bits(it: &mut Reason<'_>, var: Var, base: i32, bits: u64);
    fn cite_domain(it: &mut Reason<'_>, var: Var);
    fn supposed(it: &Reason<'_>) -> Option<usize>;
    fn granted['a](it: &Reason<'a>) -> Past<'a>;
    fn past['a](it: &Reason<'a>) -> Past<'a>;
}

implements!(for['a] Past<'a> => Clone + Copy + Debug);
methods! { Past<'_>;
    fn min(it: &Past<'_>, var: Var) -> i32;
    fn max(it: &Past<'_>, var: Var) -> i32;
    fn size(it: &Past<'_>, var: Var) -> u64;
    fn is_fixed(it: &Past<'_>, var: Var) -> bool;
    fn value(it: &Past<'_>, var: Var) -> Option<i32>;
    fn contains(it: &Past<'_>, var: Var, value: impl Into<i64>) -> bool;
    fn bits(it: &Past<'_>, var: Var, base: i32) -> u64;
    fn ranges['a](it: &'a Past<'a>, var: Var) -> impl Iterator<Item = RangeInclusive<i32>>;
    fn values['a](it: &'a Past<'a>, var: Var) -> impl Iterator<Item = i32>;
    fn domain(it: &Past<'_>, var: Var) -> Domain;
    fn holds(it: &Past<'_>, literal: Literal) -> bool;
}

implements!(Nogood => Clone + Debug + Display + Eq + Send + Sync);
methods! { Nogood;
    fn facts(it: &Nogood) -> &[(Var, Domain)];
}

implements!(Trace => Debug + Deref<Target = Store> + Send + Sync);
methods! { Trace;
    fn suppose(it: &mut Trace, literal: Literal) -> Result<bool, Stopped>;
    fn retract(it: &mut Trace) -> bool;
    fn is_dead_end(it: &Trace) -> bool;
    fn narrowing_count(it: &Trace) -> usize;
    fn narrowing(it: &Trace, number: usize) -> Narrowing;
    fn after(it: &Trace, narrowings: usize) -> Past<'_>;
    fn reason(it: &mut Trace, number: usize, values: &Domain) -> Nogood;
    fn dead_end_reason(it: &mut Trace) -> Option<(ConstraintId, Nogood)>;
}

implements!(Narrowing => Clone + Debug + Eq + Send + Sync);
methods! { Narrowing;
    fn var(it: &Narrowing) -> Var;
    fn cause(it: &Narrowing) -> Option<ConstraintId>;
    fn removed(it: &Narrowing) -> &Domain;
}

methods! { Options;
    fn learning(it: Options, learning: bool) -> Options;
}

methods! { Statistics;
    fn nogoods(it: &Statistics) -> u64;
    fn backjumps(it: &Statistics) -> u64;
}

methods! { Search<'_>;
    fn trace(it: Search<'_>) -> Trace;
    fn warm_start['a](it: Search<'a>, hints: impl IntoIterator<Item = (Var, i32)>) -> Search<'a>;
}

methods! { Node<'_>;
    fn probe[T](it: &mut Node<'_>, literal: Literal, look: impl FnOnce(&Store) -> T) -> Option<T>;
}

methods! { Stopped;
    fn conflict(it: &Stopped) -> Option<&[usize]>;
    fn candidates(it: &Stopped) -> Option<(&[Domain], &[Domain])>;
}

implements!(Arc<Mutex<Branch>> => Brancher + Clone);
implements!(RangeTo<i32> => Into<Domain>);

methods! { Model;
    fn group(it: &Model, id: ConstraintId) -> Option<AllDifferent<'_>>;
}

implements!(for['a] AllDifferent<'a> => Clone + Debug);
methods! { AllDifferent<'_>;
    fn vars['a](it: &AllDifferent<'a>) -> &'a [Var];
    fn exempt(it: &AllDifferent<'_>) -> Option<i32>;
    fn values['a](it: &'a AllDifferent<'_>) -> &'a Domain;
    fn is_house(it: &AllDifferent<'_>) -> bool;
}

#[cfg(feature = "flatzinc")]
methods! { dwindle::flatzinc::Runner;
    fn learning(it: dwindle::flatzinc::Runner, learning: bool) -> dwindle::flatzinc::Runner;
}

#[cfg(feature = "flatzinc")]
methods! { dwindle::flatzinc::Instance;
    fn search_variables(it: &dwindle::flatzinc::Instance) -> &[Var];
}

#[cfg(feature = "testing")]
use dwindle::testing::Flaw;
#[cfg(feature = "testing")]
variants!(Flaw: WrongReason { reason: Nogood, solution: Vec<i32>, .. }, ..);

implements!(for['a] Node<'a> => std::panic::RefUnwindSafe);
