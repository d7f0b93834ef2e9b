//! Linear expressions, written with operators.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use smallvec::SmallVec;

use crate::engine::Var;

/// A linear expression, such as `x + 2 * y - 1` or `xs.iter().sum::<Expr>()`.
///
/// Nothing wraps: a coefficient or constant that outgrows `i64` is reported as a
/// [`ModelError`](crate::ModelError), and the sum itself may be of any size.
#[derive(Clone, Debug, Default)]
pub struct Expr {
    terms: Vec<Term>,
    constant: i64,
    overflowed: bool,
}

/// A multiple of a plain variable; a view's offset moves to the constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    pub(crate) coefficient: i64,
    pub(crate) var: Var,
}

impl Expr {
    /// `coefficient * var`, for a coefficient that may not fit `i32`.
    pub fn term(coefficient: i64, var: Var) -> Self {
        Self::from(var).scaled(coefficient)
    }

    pub(crate) fn constant(&self) -> i64 {
        self.constant
    }

    fn scaled(mut self, factor: i64) -> Self {
        let numbers = self.terms.iter_mut().map(|term| &mut term.coefficient);
        for number in numbers.chain([&mut self.constant]) {
            let overflowed;
            (*number, overflowed) = number.overflowing_mul(factor);
            self.overflowed |= overflowed;
        }
        self
    }

    /// The terms with each variable once and no zero coefficient, unless something overflows.
    pub(crate) fn merged_terms(&self) -> Option<SmallVec<[Term; 2]>> {
        let mut sorted: SmallVec<[Term; 4]> = self.terms.as_slice().into();
        sorted.sort_by_key(|term| term.var);
        let mut merged = SmallVec::new();
        for like in sorted.chunk_by(|a, b| a.var == b.var) {
            let total: i128 = like.iter().map(|term| i128::from(term.coefficient)).sum();
            // The least `i64` is excluded so that a coefficient can always be negated.
            let coefficient = i64::try_from(total).ok().filter(|&total| total != i64::MIN)?;
            if coefficient != 0 {
                merged.push(Term { coefficient, var: like[0].var });
            }
        }
        (!self.overflowed).then_some(merged)
    }
}

impl From<Var> for Expr {
    fn from(var: Var) -> Self {
        Self { terms: vec![Term { coefficient: 1, var: var.base() }], ..var.offset().into() }
    }
}

impl From<&Var> for Expr {
    fn from(var: &Var) -> Self {
        (*var).into()
    }
}

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Self {
        expr.clone()
    }
}

impl From<i64> for Expr {
    fn from(constant: i64) -> Self {
        Self { constant, ..Self::default() }
    }
}

impl From<i32> for Expr {
    fn from(constant: i32) -> Self {
        i64::from(constant).into()
    }
}

impl<T: Into<Expr>> AddAssign<T> for Expr {
    fn add_assign(&mut self, other: T) {
        let other: Expr = other.into();
        let (constant, overflowed) = self.constant.overflowing_add(other.constant);
        self.terms.extend(other.terms);
        self.constant = constant;
        self.overflowed |= overflowed | other.overflowed;
    }
}

impl<T: Into<Expr>> SubAssign<T> for Expr {
    fn sub_assign(&mut self, other: T) {
        *self += other.into().scaled(-1);
    }
}

impl<T: Into<Expr>> Add<T> for Expr {
    type Output = Expr;
    fn add(mut self, other: T) -> Expr {
        self += other;
        self
    }
}

impl<T: Into<Expr>> Sub<T> for Expr {
    type Output = Expr;
    fn sub(mut self, other: T) -> Expr {
        self -= other;
        self
    }
}

impl<T: Into<Expr>> Sum<T> for Expr {
    fn sum<I: Iterator<Item = T>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

macro_rules! operators {
    ($($trait:ident::$method:ident($left:ident: $Left:ty, $right:ident: $Right:ty) = $result:expr;)*) => {$(
        impl $trait<$Right> for $Left {
            type Output = Expr;
            fn $method(self, $right: $Right) -> Expr {
                let $left = self;
                $result
            }
        }
    )*};
}

operators! {
    Add::add(a: Var, b: Var) = Expr::from(a) + b;
    Add::add(a: Var, b: Expr) = Expr::from(a) + b;
    Add::add(a: i32, b: Expr) = b + a;
    Sub::sub(a: Var, b: Var) = Expr::from(a) - b;
    Sub::sub(a: Var, b: Expr) = Expr::from(a) - b;
    Sub::sub(a: i32, b: Var) = Expr::from(a) - b;
    Sub::sub(a: i32, b: Expr) = Expr::from(a) - b;
    Mul::mul(a: Var, b: i32) = Expr::term(b.into(), a);
    Mul::mul(a: i32, b: Var) = Expr::term(a.into(), b);
    Mul::mul(a: Expr, b: i32) = a.scaled(b.into());
    Mul::mul(a: i32, b: Expr) = b.scaled(a.into());
}

impl Neg for Expr {
    type Output = Expr;
    fn neg(self) -> Expr {
        self.scaled(-1)
    }
}

impl Neg for Var {
    type Output = Expr;
    fn neg(self) -> Expr {
        Expr::term(-1, self)
    }
}
