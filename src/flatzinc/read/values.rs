//! Looks up names, and checks types and ranges.
//!
//! The crate labels an expression by its first parse, so `[x, y]` is an array of Booleans
//! whatever `x` is. Types come from the symbol table instead.

use std::sync::Arc;

use flatzinc::{Expr, IntExpr, SetLiteralExpr};

use super::items::as_written;
use crate::Domain;
use crate::flatzinc::Cause;
use crate::flatzinc::program::{Id, Program, Signed, Value};

pub(super) fn fit<T: TryFrom<i128>>(number: impl Into<i128>) -> Result<T, Cause> {
    let number = number.into();
    T::try_from(number).or(Err(Cause::OutOfRange(number)))
}

pub(super) fn range(first: i128, last: i128) -> Result<Domain, Cause> {
    Ok(if first > last { Domain::default() } else { (fit(first)?..=fit(last)?).into() })
}

pub(super) fn set_of(values: impl IntoIterator<Item = i128>) -> Result<Domain, Cause> {
    values.into_iter().map(fit::<i32>).collect()
}

impl Value {
    fn is_not(&self, expected: &'static str) -> Cause {
        if matches!(self, Self::Floats) { Cause::Float } else { Cause::Expected(expected) }
    }

    pub(super) fn int<T: TryFrom<i128>>(&self) -> Result<T, Cause> {
        if let Self::Int(number) = *self { fit(number) } else { Err(self.is_not("a constant")) }
    }

    pub(super) fn ints(&self) -> Result<Arc<[i64]>, Cause> {
        if let Self::Ints(numbers) = self { Ok(numbers.clone()) } else { Err(self.is_not("an array of constants")) }
    }

    /// Constants that are all within `i32`.
    pub(super) fn small_ints(&self) -> Result<Arc<[i64]>, Cause> {
        let numbers = self.ints()?;
        numbers.iter().try_for_each(|&number| fit::<i32>(number).map(drop))?;
        Ok(numbers)
    }

    pub(super) fn set(&self) -> Result<Arc<Domain>, Cause> {
        if let Self::Set(set) = self { Ok(set.clone()) } else { Err(self.is_not("a constant set")) }
    }
}

impl Program {
    pub(super) fn evaluate(&mut self, expr: Expr) -> Result<Value, Cause> {
        Ok(match expr {
            Expr::VarParIdentifier(name) => {
                let name = as_written(&name);
                self.symbols.get(name).cloned().ok_or_else(|| Cause::Undeclared(name.into()))?
            }
            Expr::Bool(truth) => Value::Int(truth.into()),
            Expr::Int(number) => Value::Int(fit(number)?),
            Expr::Set(SetLiteralExpr::IntInRange(first, last)) => {
                Value::Set(range(self.number(first)?, self.number(last)?)?.into())
            }
            Expr::Set(SetLiteralExpr::SetInts(members)) => {
                let members: Result<Vec<_>, _> = members.into_iter().map(|member| self.number(member)).collect();
                Value::Set(set_of(members?)?.into())
            }
            Expr::ArrayOfBool(entries) => self.array(entries)?,
            Expr::ArrayOfInt(entries) => self.array(entries)?,
            Expr::ArrayOfSet(_) => Value::Sets,
            Expr::Float(_) | Expr::Set(_) | Expr::ArrayOfFloat(_) => Value::Floats,
        })
    }

    pub(super) fn number(&mut self, expr: IntExpr) -> Result<i128, Cause> {
        self.evaluate(expr.into())?.int()
    }

    fn array(&mut self, entries: Vec<impl Into<Expr>>) -> Result<Value, Cause> {
        let values = entries.into_iter().map(|entry| self.evaluate(entry.into())).collect::<Result<Vec<_>, _>>()?;
        Ok(match values.iter().map(Value::int).collect() {
            Ok(numbers) => Value::Ints(numbers),
            Err(_) => Value::Vars(values.iter().map(|value| self.id(value)).collect::<Result<_, _>>()?),
        })
    }

    pub(super) fn id(&mut self, value: &Value) -> Result<Id, Cause> {
        match *value {
            Value::Var(id) => Ok(id),
            Value::Int(number) => Ok(self.constant(fit(number)?)),
            _ => Err(value.is_not("an integer or a Boolean")),
        }
    }

    pub(super) fn id_array(&mut self, value: &Value) -> Result<Arc<[Id]>, Cause> {
        match value {
            Value::Vars(ids) => Ok(ids.clone()),
            Value::Ints(numbers) => numbers.iter().map(|&number| Ok(self.constant(fit(number)?))).collect(),
            _ => Err(value.is_not("an array of integers or of Booleans")),
        }
    }

    pub(super) fn literal(&mut self, value: &Value) -> Result<Signed, Cause> {
        let id = self.id(value)?;
        self.as_literal(id)
    }

    pub(super) fn literals(&mut self, value: &Value) -> Result<Vec<Signed>, Cause> {
        self.id_array(value)?.iter().map(|&id| self.as_literal(id)).collect()
    }

    fn as_literal(&self, id: Id) -> Result<Signed, Cause> {
        let is_boolean = self.domain(id).ranges().all(|run| *run.start() >= 0 && *run.end() <= 1);
        if is_boolean { Ok(Signed { id, is_positive: true }) } else { Err(Cause::Expected("a Boolean")) }
    }
}
