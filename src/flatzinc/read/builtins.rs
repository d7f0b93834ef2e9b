//! Constraint items, and the builtins that have reified forms.

use flatzinc::{Annotation, ConstraintItem};

use crate::Strength;
use crate::flatzinc::Cause;
use crate::flatzinc::program::{Constraint, Id, Linear, Program, Relation, Rule, Signed, Test, Value};

impl Program {
    pub(super) fn add_constraint(&mut self, item: ConstraintItem, line: usize) -> Result<(), Cause> {
        let ConstraintItem { id: name, exprs, annos } = item;
        let arguments = exprs.into_iter().map(|expr| self.evaluate(expr)).collect::<Result<Vec<_>, _>>()?;
        let unknown = || {
            if name.contains("float") {
                Cause::Float
            } else {
                Cause::UnknownConstraint { name: name.clone(), arity: arguments.len() }
            }
        };
        let rule = self.rule(&name, &arguments)?.ok_or_else(unknown)?;
        self.constraints.push(Constraint { rule, strength: annos.iter().find_map(strength), line });
        Ok(())
    }

    fn rule(&mut self, name: &str, arguments: &[Value]) -> Result<Option<Rule>, Cause> {
        if let Some(test) = self.test(name, arguments)? {
            return Ok(Some(Rule::Holds(test)));
        }
        let (stem, reify): (_, fn(Id, Test) -> Rule) = match name.rsplit_once('_') {
            Some((stem, "reif")) => (stem, Rule::Iff),
            Some((stem, "imp")) => (stem, Rule::If),
            // These are reified without saying so.
            _ if matches!(name, "bool_and" | "bool_or" | "bool_xor" | "array_bool_and" | "array_bool_or") => {
                (name, Rule::Iff)
            }
            _ => return self.global(name, arguments),
        };
        let Some((control, arguments)) = arguments.split_last() else { return Ok(None) };
        let Some(test) = self.test(stem, arguments)? else { return Ok(None) };
        let control = self.literal(control)?.id;
        Ok(Some(if self.domain(control).value() == Some(1) { Rule::Holds(test) } else { reify(control, test) }))
    }

    fn test(&mut self, name: &str, arguments: &[Value]) -> Result<Option<Test>, Cause> {
        use Relation::{AtMost, Equal, NotEqual};
        Ok(Some(match (name, arguments) {
            ("int_eq" | "bool_eq" | "bool2int", [a, b]) => self.difference(a, b, Equal, 0)?,
            ("int_ne" | "bool_not" | "bool_xor", [a, b]) => self.difference(a, b, NotEqual, 0)?,
            ("int_le" | "bool_le", [a, b]) => self.difference(a, b, AtMost, 0)?,
            ("int_lt" | "bool_lt", [a, b]) => self.difference(a, b, AtMost, -1)?,
            ("int_lin_eq" | "bool_lin_eq", [factors, terms, total]) => self.sum(factors, terms, Equal, total)?,
            ("int_lin_ne", [factors, terms, total]) => self.sum(factors, terms, NotEqual, total)?,
            ("int_lin_le" | "bool_lin_le", [factors, terms, total]) => self.sum(factors, terms, AtMost, total)?,
            ("int_plus", [a, b, total]) => {
                let terms = vec![(1, self.id(a)?), (1, self.id(b)?), (-1, self.id(total)?)];
                Test::Linear(Linear { terms, relation: Equal, bound: 0 })
            }
            ("set_in", [member, set]) => Test::Member(self.id(member)?, set.set()?),
            ("bool_and", [a, b]) => Test::All(vec![self.literal(a)?, self.literal(b)?]),
            ("bool_or", [a, b]) => Test::Any(vec![self.literal(a)?, self.literal(b)?]),
            ("array_bool_and", [booleans]) => Test::All(self.literals(booleans)?),
            ("array_bool_or", [booleans]) => Test::Any(self.literals(booleans)?),
            ("bool_clause", [positive, negative]) => {
                let negative =
                    self.literals(negative)?.into_iter().map(|literal| Signed { is_positive: false, ..literal });
                Test::Any(self.literals(positive)?.into_iter().chain(negative).collect())
            }
            _ => return Ok(None),
        }))
    }

    /// `a - b relation bound`
    fn difference(&mut self, a: &Value, b: &Value, relation: Relation, bound: i64) -> Result<Test, Cause> {
        Ok(Test::Linear(Linear { terms: vec![(1, self.id(a)?), (-1, self.id(b)?)], relation, bound }))
    }

    fn sum(&mut self, factors: &Value, terms: &Value, relation: Relation, total: &Value) -> Result<Test, Cause> {
        let (factors, ids) = (factors.ints()?, self.id_array(terms)?);
        if factors.len() != ids.len() {
            return Err(Cause::Expected("as many coefficients as variables"));
        } else if factors.contains(&i64::MIN) {
            return Err(Cause::OutOfRange(i64::MIN.into()));
        }
        let mut terms: Vec<_> = factors.iter().copied().zip(ids.iter().copied()).collect();
        let bound = if let Value::Var(total) = *total {
            terms.push((-1, total));
            0
        } else {
            total.int()?
        };
        Ok(Test::Linear(Linear { terms, relation, bound }))
    }
}

fn strength(annotation: &Annotation) -> Option<Strength> {
    match annotation.id.trim_end_matches("_propagation") {
        "value" => Some(Strength::Singleton),
        "bounds" => Some(Strength::Bounds),
        "domain" => Some(Strength::Domain),
        _ => None,
    }
}
