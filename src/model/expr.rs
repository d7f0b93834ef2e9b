//! Writing linear expressions with operators.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use smallvec::SmallVec;

use super::{Condition, Expr, Term};
use crate::engine::Var;

impl Expr {
    /// `coefficient * var`, for a coefficient that may not fit `i32`.
    pub fn term(coefficient: i64, var: Var) -> Self {
        Self::from(var).scaled(coefficient)
    }

    pub(crate) fn constant(&self) -> i64 {
        self.constant
    }

    pub(crate) fn counted(&self) -> &[(i64, Condition)] {
        &self.counted
    }

    pub(crate) fn vars(&self) -> Vec<Var> {
        let in_conditions = self.counted.iter().flat_map(|(_, condition)| condition.vars());
        self.terms.iter().map(|term| term.var).chain(in_conditions).collect()
    }

    /// The same sum, with `truth` in the place of each condition.
    pub(super) fn without_conditions(&self, mut truth: impl FnMut(&Condition) -> Self) -> Self {
        let rest = Self { terms: self.terms.clone(), counted: Vec::new(), ..*self };
        self.counted.iter().fold(rest, |sum, (weight, condition)| sum + truth(condition).scaled(*weight))
    }

    /// Whether replacing the conditions by Booleans, or by their opposites, could take a number beyond 64 bits.
    pub(super) fn may_overflow(&self) -> bool {
        let coefficients = self.terms.iter().map(|term| term.coefficient);
        let numbers = coefficients.chain(self.counted.iter().map(|&(weight, _)| weight)).chain([self.constant]);
        numbers.map(|number| i128::from(number).abs()).sum::<i128>() > i64::MAX.into()
            || self.counted.iter().any(|(_, condition)| condition.has_overflowed())
    }

    fn scaled(mut self, factor: i64) -> Self {
        let coefficients = self.terms.iter_mut().map(|term| &mut term.coefficient);
        let weights = self.counted.iter_mut().map(|(weight, _)| weight);
        for number in coefficients.chain(weights).chain([&mut self.constant]) {
            let overflowed;
            (*number, overflowed) = number.overflowing_mul(factor);
            self.overflowed |= overflowed;
        }
        self
    }

    /// The terms with each variable once and no zero coefficient, unless something overflows. The
    /// [`counted`](Self::counted) conditions are not among them.
    pub(crate) fn merged_terms(&self) -> Option<SmallVec<[Term; 2]>> {
        let mut sorted: SmallVec<[Term; 4]> = self.terms.as_slice().into();
        sorted.sort_unstable_by_key(|term| term.var);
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

impl From<Condition> for Expr {
    fn from(condition: Condition) -> Self {
        Self { counted: vec![(1, condition)], ..Self::default() }
    }
}

impl From<&Condition> for Expr {
    fn from(condition: &Condition) -> Self {
        condition.clone().into()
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
        self.counted.extend(other.counted);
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

impl<T: Into<Expr>> Add<T> for Condition {
    type Output = Expr;
    fn add(self, other: T) -> Expr {
        Expr::from(self) + other
    }
}

impl<T: Into<Expr>> Sub<T> for Condition {
    type Output = Expr;
    fn sub(self, other: T) -> Expr {
        Expr::from(self) - other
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
    Add::add(a: Var, b: Condition) = Expr::from(a) + b;
    Add::add(a: i32, b: Expr) = b + a;
    Add::add(a: i32, b: Condition) = b + a;
    Sub::sub(a: Var, b: Var) = Expr::from(a) - b;
    Sub::sub(a: Var, b: Expr) = Expr::from(a) - b;
    Sub::sub(a: Var, b: Condition) = Expr::from(a) - b;
    Sub::sub(a: i32, b: Condition) = Expr::from(a) - b;
    Sub::sub(a: i32, b: Var) = Expr::from(a) - b;
    Sub::sub(a: i32, b: Expr) = Expr::from(a) - b;
    Mul::mul(a: Var, b: i32) = Expr::term(b.into(), a);
    Mul::mul(a: i32, b: Var) = Expr::term(a.into(), b);
    Mul::mul(a: Condition, b: i32) = Expr::from(a) * b;
    Mul::mul(a: i32, b: Condition) = Expr::from(b) * a;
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
