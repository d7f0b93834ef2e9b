//! Variables, domains and propagators.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, Deref, Mul, Neg, Not, Range, RangeFrom, RangeFull, RangeInclusive, RangeToInclusive, Sub};

use dwindle::{
    Comparison, Condition, Conflict, Cost, Domain, Event, Expr, Literal, Propagator, Reversible, ReversibleWords,
    Setup, Store, Var,
};

implements!(Conflict => Clone + Debug + Display + Eq + PartialEq + Send + Sync + std::error::Error);

variants!(Cost: Low, Medium, High, ..);
implements!(Cost => Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + Send + Sync);

implements!(Domain => Clone + Debug + Default + Display + Eq + From<Range<i32>> + From<RangeFrom<i32>>);
implements!(Domain => From<RangeFull> + From<RangeInclusive<i32>> + From<RangeToInclusive<i32>> + From<Vec<i32>>);
implements!(Domain => From<i32> + FromIterator<i32> + Hash + PartialEq + Send + Sync);
implements!(for['r] Domain => From<&'r Domain> + From<&'r Vec<i32>> + From<&'r [i32]>);
implements!(for[const N: usize] Domain => From<[i32; N]>);
methods! { Domain;
    fn from_ranges(ranges: impl IntoIterator<Item = RangeInclusive<i32>>) -> Domain;
    fn ranges(it: &Domain) -> impl DoubleEndedIterator<Item = RangeInclusive<i32>> + '_;
    fn values(it: &Domain) -> impl DoubleEndedIterator<Item = i32> + '_;
    fn size(it: &Domain) -> u64;
    fn is_empty(it: &Domain) -> bool;
    fn min(it: &Domain) -> Option<i32>;
    fn max(it: &Domain) -> Option<i32>;
    fn value(it: &Domain) -> Option<i32>;
    fn contains(it: &Domain, value: i32) -> bool;
    fn union(it: &Domain, other: &Domain) -> Domain;
    fn intersection(it: &Domain, other: &Domain) -> Domain;
    fn complement(it: &Domain) -> Domain;
}

variants!(Event: Fixed, Min, Max, Bounds, Domain, ..);
implements!(Event => Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Sync);

implements!(Literal => Clone + Copy + Debug + Display + Eq + Hash + Not<Output = Literal> + PartialEq + Send + Sync);
methods! { Literal;
    fn equal(var: Var, value: i32) -> Literal;
    fn not_equal(var: Var, value: i32) -> Literal;
    fn at_most(var: Var, value: i32) -> Literal;
    fn greater_than(var: Var, value: i32) -> Literal;
    fn var(it: Literal) -> Var;
    fn comparison(it: Literal) -> Comparison;
    fn value(it: Literal) -> i32;
}

implementable! { Propagator;
    required {
        fn scope(&self) -> Vec<Var>;
        fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict>;
    }
    provided {
        fn attach(&mut self, setup: &mut Setup<'_>);
        fn wakes_on(&self, position: usize) -> Event;
        fn cost(&self) -> Cost;
        fn is_idempotent(&self) -> bool;
        fn kind(&self) -> &'static str;
        fn explain(&mut self, reason: &mut dwindle::Reason<'_>) -> bool;
    }
}

implements!(Reversible => Clone + Copy + Debug + Default + Send + Sync);

implements!(ReversibleWords => Clone + Copy + Debug + Default + Send + Sync);

implements!(for['a] Setup<'a> => Debug + Send + Sync);
implements!(Setup<'_> => Deref<Target = Store>);
methods! { Setup<'_>;
    fn reversible(it: &mut Setup<'_>, initial: i64) -> Reversible;
    fn reversible_words(it: &mut Setup<'_>, initial: &[u64]) -> ReversibleWords;
}

implements!(Store => Debug + Send + Sync);
methods! { Store;
    fn fail[T](it: &Store) -> Result<T, Conflict>;
    fn assign(it: &mut Store, var: Var, value: impl Into<i64>) -> Result<(), Conflict>;
    fn remove(it: &mut Store, var: Var, value: impl Into<i64>) -> Result<(), Conflict>;
    fn set_min(it: &mut Store, var: Var, min: impl Into<i64>) -> Result<(), Conflict>;
    fn set_max(it: &mut Store, var: Var, max: impl Into<i64>) -> Result<(), Conflict>;
    fn remove_range(it: &mut Store, var: Var, low: impl Into<i64>, high: impl Into<i64>) -> Result<(), Conflict>;
    fn retain_bits(it: &mut Store, var: Var, base: i32, bits: u64) -> Result<(), Conflict>;
    fn restrict(it: &mut Store, var: Var, allowed: &Domain) -> Result<(), Conflict>;
    fn retain(it: &mut Store, var: Var, keep: impl FnMut(i32) -> bool) -> Result<(), Conflict>;
    fn min(it: &Store, var: Var) -> i32;
    fn max(it: &Store, var: Var) -> i32;
    fn size(it: &Store, var: Var) -> u64;
    fn is_fixed(it: &Store, var: Var) -> bool;
    fn value(it: &Store, var: Var) -> Option<i32>;
    fn contains(it: &Store, var: Var, value: impl Into<i64>) -> bool;
    fn bits(it: &Store, var: Var, base: i32) -> u64;
    fn ranges(it: &Store, var: Var) -> impl Iterator<Item = RangeInclusive<i32>> + '_;
    fn value_from(it: &Store, var: Var, from: impl Into<i64>) -> Option<i32>;
    fn nth_value(it: &Store, var: Var, rank: u64) -> Option<i32>;
    fn values(it: &Store, var: Var) -> impl Iterator<Item = i32> + '_;
    fn domain(it: &Store, var: Var) -> Domain;
    fn get(it: &Store, integer: Reversible) -> i64;
    fn set(it: &mut Store, integer: Reversible, value: i64);
    fn words(it: &Store, block: ReversibleWords) -> &[u64];
    fn words_mut(it: &mut Store, block: ReversibleWords) -> &mut [u64];
    fn next_changed(it: &mut Store) -> Option<usize>;
    fn retire(it: &mut Store);
}

variants!(Comparison: Equal, NotEqual, AtMost, GreaterThan, ..);
implements!(Comparison => Clone + Copy + Debug + Display + Eq + Hash + PartialEq + Send + Sync);

implements!(Var => Add<Expr, Output = Expr> + Add<Output = Expr> + Add<i32, Output = Var> + Clone + Copy + Debug);
implements!(Var => Display + Eq + Hash + Mul<i32, Output = Expr> + Neg<Output = Expr> + Ord + PartialEq + PartialOrd);
implements!(Var => Send + Sub<Expr, Output = Expr> + Sub<Output = Expr> + Sub<i32, Output = Var> + Sync);
implements!(i32 => Add<Var, Output = Var> + Mul<Var, Output = Expr> + Sub<Var, Output = Expr>);
methods! { Var;
    fn index(it: Var) -> usize;
    fn offset(it: Var) -> i64;
    fn base(it: Var) -> Var;
    fn equals(it: Var, other: impl Into<Expr>) -> Condition;
    fn differs_from(it: Var, other: impl Into<Expr>) -> Condition;
    fn at_most(it: Var, other: impl Into<Expr>) -> Condition;
    fn at_least(it: Var, other: impl Into<Expr>) -> Condition;
    fn less_than(it: Var, other: impl Into<Expr>) -> Condition;
    fn greater_than(it: Var, other: impl Into<Expr>) -> Condition;
    fn is_in(it: Var, values: impl Into<Domain>) -> Condition;
    fn is_true(it: Var) -> Condition;
    fn is_false(it: Var) -> Condition;
}
