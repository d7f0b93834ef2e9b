//! Parameters and variables.

use std::sync::Arc;

use flatzinc::{AnnExpr, Annotation, Expr, IndexSet, ParDeclItem, SetExpr, SetLiteral, SetLiteralExpr, VarDeclItem};

use super::items::as_written;
use super::values::{fit, range, set_of};
use crate::Domain;
use crate::flatzinc::Cause;
use crate::flatzinc::program::{Constraint, Id, Linear, Output, Program, Relation, Rule, Test, Unbounded, Value};

/// What the crate's many forms of variable declaration have in common.
struct Declaration {
    name: String,
    kind: Kind,
    /// The index set of an array.
    length: Option<IndexSet>,
    definition: Option<Expr>,
    annotations: Vec<Annotation>,
}

enum Kind {
    Bool,
    Int(Domain),
    Unbounded,
}

impl Kind {
    fn domain(self) -> Domain {
        match self {
            Self::Bool => (0..=1).into(),
            Self::Int(domain) => domain,
            Self::Unbounded => (..).into(),
        }
    }
}

impl TryFrom<VarDeclItem> for Declaration {
    type Error = Cause;

    fn try_from(item: VarDeclItem) -> Result<Self, Cause> {
        use VarDeclItem::*;
        let (name, annotations, kind, length, definition) = match item {
            Bool { id, annos, expr } => (id, annos, Kind::Bool, None, expr.map(Expr::from)),
            Int { id, annos, expr } => (id, annos, Kind::Unbounded, None, expr.map(Expr::from)),
            IntInRange { id, annos, lb, ub, expr } => {
                (id, annos, Kind::Int(range(lb, ub)?), None, expr.map(Expr::from))
            }
            IntInSet { id, annos, set, expr } => (id, annos, Kind::Int(set_of(set)?), None, expr.map(Expr::from)),
            ArrayOfBool { id, annos, ix, array_expr } => (id, annos, Kind::Bool, Some(ix), array_expr.map(Expr::from)),
            ArrayOfInt { id, annos, ix, array_expr } => {
                (id, annos, Kind::Unbounded, Some(ix), array_expr.map(Expr::from))
            }
            ArrayOfIntInRange { id, annos, lb, ub, ix, array_expr } => {
                (id, annos, Kind::Int(range(lb, ub)?), Some(ix), array_expr.map(Expr::from))
            }
            ArrayOfIntInSet { id, annos, set, ix, array_expr } => {
                (id, annos, Kind::Int(set_of(set)?), Some(ix), array_expr.map(Expr::from))
            }
            Float { .. } | BoundedFloat { .. } | ArrayOfFloat { .. } | ArrayOfBoundedFloat { .. } => {
                return Err(Cause::Float);
            }
            _ => return Err(Cause::SetVariable),
        };
        Ok(Self { name: as_written(&name).into(), kind, length, definition, annotations })
    }
}

impl Program {
    pub(super) fn declare_parameter(&mut self, item: ParDeclItem) -> Result<(), Cause> {
        use ParDeclItem::*;
        let (name, value) = match item {
            Bool { id, bool } => (id, Value::Int(bool.into())),
            Int { id, int } => (id, Value::Int(fit(int)?)),
            SetOfInt { id, set_literal: SetLiteral::IntRange(first, last) } => {
                (id, Value::Set(range(first, last)?.into()))
            }
            SetOfInt { id, set_literal: SetLiteral::SetInts(members) } => (id, Value::Set(set_of(members)?.into())),
            ArrayOfBool { id, ix, v } => {
                check_length(&ix, v.len())?;
                (id, Value::Ints(v.into_iter().map(i64::from).collect()))
            }
            ArrayOfInt { id, ix, v } => {
                check_length(&ix, v.len())?;
                (id, Value::Ints(v.into_iter().map(fit).collect::<Result<_, _>>()?))
            }
            ArrayOfSet { id, .. } => (id, Value::Sets),
            Float { id, .. } | ArrayOfFloat { id, .. } | SetOfInt { id, .. } => (id, Value::Floats),
        };
        self.define(as_written(&name), value)
    }

    pub(super) fn declare_variable(&mut self, item: VarDeclItem, line: usize) -> Result<(), Cause> {
        let Declaration { name, kind, length, definition, annotations } = item.try_into()?;
        let annotation = |wanted: &str| annotations.iter().find(|annotation| annotation.id == wanted);
        let definition = definition.map(|expr| self.evaluate(expr)).transpose()?;
        let (is_bool, is_unbounded) = (matches!(kind, Kind::Bool), matches!(kind, Kind::Unbounded));
        let domain = kind.domain();
        let output = |ids: Arc<[Id]>, dimensions| Output { name: name.as_str().into(), ids, is_bool, dimensions };

        if let Some(length) = length {
            let ids = self.id_array(&definition.ok_or(Cause::Expected("the entries of the array"))?)?;
            check_length(&length, ids.len())?;
            if !is_unbounded {
                ids.iter().for_each(|&id| self.narrow(id, &domain));
            }
            if let Some(annotation) = annotation("output_array") {
                let dimensions = self.dimensions(annotation, ids.len())?;
                self.outputs.push(output(ids.clone(), dimensions));
            }
            return self.define(&name, Value::Vars(ids));
        }

        let id = self.add_variable(domain, annotation("var_is_introduced").is_some());
        if let Some(definition) = definition {
            let terms = vec![(1, id), (-1, self.id(&definition)?)];
            let alias = Test::Linear(Linear { terms, relation: Relation::Equal, bound: 0 });
            self.constraints.push(Constraint { rule: Rule::Holds(alias), strength: None, line });
        }
        if is_unbounded {
            self.unbounded.push(Unbounded { id, name: name.as_str().into(), line });
        }
        self.outputs.extend(annotation("output_var").map(|_| output([id].into(), Vec::new())));
        self.define(&name, Value::Var(id))
    }

    fn define(&mut self, name: &str, value: Value) -> Result<(), Cause> {
        self.symbols.insert(name.into(), value).map_or(Ok(()), |_| Err(Cause::Redeclared(name.into())))
    }

    /// The index sets of an `output_array`.
    fn dimensions(&mut self, annotation: &Annotation, length: usize) -> Result<Vec<(i128, i128)>, Cause> {
        let mismatch = Cause::Expected("ranges in output_array that match the array's length");
        let [AnnExpr::Expr(Expr::ArrayOfSet(sets))] = &annotation.expressions[..] else { return Err(mismatch) };
        let bounds = |set: &SetExpr| match set.clone() {
            SetExpr::Set(SetLiteralExpr::IntInRange(first, last)) => Ok((self.number(first)?, self.number(last)?)),
            SetExpr::Set(SetLiteralExpr::SetInts(members)) if members.is_empty() => Ok((1, 0)),
            _ => Err(mismatch.clone()),
        };
        let dimensions = sets.iter().map(bounds).collect::<Result<Vec<_>, _>>()?;
        let size = dimensions.iter().map(|(first, last)| (last - first + 1).max(0)).fold(1, i128::saturating_mul);
        if size == length as i128 { Ok(dimensions) } else { Err(mismatch) }
    }
}

fn check_length(declared: &IndexSet, length: usize) -> Result<(), Cause> {
    let matches = declared.0.max(0) == length as i128;
    if matches { Ok(()) } else { Err(Cause::Expected("as many entries as the array has indices")) }
}
