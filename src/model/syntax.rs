//! Expressions and conditions as trees. Each can hold the other.

use smallvec::SmallVec;

use crate::engine::{Domain, Var};

/// A linear expression, such as `x + 2 * y - 1` or `xs.iter().sum::<Expr>()`. A [`Condition`] in it counts as 1 if it
/// holds, and as 0 if not.
///
/// Nothing wraps: a coefficient or constant that outgrows `i64` is reported as a
/// [`ModelError`](crate::ModelError), and the sum itself may be of any size.
#[derive(Clone, Debug, Default)]
pub struct Expr {
    pub(super) terms: Vec<Term>,
    /// Conditions, each with its coefficient.
    pub(super) counted: Vec<(i64, Condition)>,
    pub(super) constant: i64,
    pub(super) overflowed: bool,
}

/// A multiple of a plain variable; a view's offset moves to the constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    pub(crate) coefficient: i64,
    pub(crate) var: Var,
}

/// Something that is true or false of the variables, such as `x.less_than(y)`.
///
/// Conditions are joined with `&`, `|` and `^`, and negated with `!`. A Boolean variable serves as the condition that
/// it is true. In an [`Expr`], a condition counts as 1 if it holds and as 0 if not.
///
/// It constrains nothing until it is given to [`Model::require`](crate::Model::require),
/// [`clause`](crate::Model::clause), [`implies`](crate::Model::implies),
/// [`iff`](crate::Model::iff) or [`reify`](crate::Model::reify).
///
/// ```
/// use dwindle::{Condition, Model, Solver};
///
/// let mut model = Model::new();
/// let [rain, wind, sun] = [(); 3].map(|()| model.bool());
/// model.require(Condition::count([!rain, !wind, !sun]).equals(2));
/// assert_eq!(Solver::new(&model)?.search().count(), 3);
///
/// model.require(sun | (wind & !rain));
/// assert_eq!(Solver::new(&model)?.search().count(), 2);
/// # Ok::<(), dwindle::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a condition does nothing until it is posted, as with `model.require(..)`"]
pub struct Condition(pub(crate) Form);

#[derive(Clone, Debug)]
pub(crate) enum Form {
    /// A plain variable is in a set. Every condition on one variable takes this form.
    Member(Var, Domain),
    /// A comparison of two variables or more.
    Linear(Linear),
    /// A comparison in which conditions are counted.
    Count(Box<Count>),
    /// A conjunction. None of its parts is one.
    All(Vec<Condition>),
    /// A disjunction. None of its parts is one.
    Any(Vec<Condition>),
    Constant(bool),
    Overflowed,
}

/// `sum = 0` if `exactly`, and otherwise `sum <= 0`; or the opposite of that. It becomes linear when it is compiled,
/// where each counted condition can be given a Boolean.
#[derive(Clone, Debug)]
pub(crate) struct Count {
    pub(super) sum: Expr,
    pub(super) exactly: bool,
    pub(super) is_negated: bool,
}

/// `terms relation bound`. The variables differ, and the coefficients have no common divisor.
#[derive(Clone, Debug)]
pub(crate) struct Linear {
    pub(crate) terms: SmallVec<[Term; 2]>,
    pub(crate) relation: Relation,
    pub(crate) bound: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    NotEqual,
    AtMost,
}
