//! A note of the short linear inequalities over wide domains that lowering has met, for the passes after it.

use super::compiler::{Compiler, Inequality};
use crate::constraints::logic::Usage;
use crate::engine::{Literal, Var};
use crate::model::{ConstraintId, Expr, Form, Linear, Relation, Term};

/// A longer one has too many pairs of terms to follow.
const MOST_TERMS: usize = 8;

/// Within narrower domains, bounds cannot creep for long.
const LEAST_SPAN: u32 = 256;

impl Compiler<'_> {
    pub(super) fn note_linear(&mut self, id: ConstraintId, linear: &Linear, usage: Usage) {
        match usage {
            _ if linear.terms.len() > MOST_TERMS => {}
            Usage::Always => self.note_if(id, None, linear),
            Usage::If(condition) => self.note_if(id, Some(condition), linear),
            Usage::IfAndOnlyIf(condition) => {
                self.note_if(id, Some(condition), linear);
                self.note_if(id, Some(!condition), &!linear.clone());
            }
        }
    }

    pub(super) fn note_at_most(&mut self, id: ConstraintId, lesser: Expr, greater: Var, condition: Option<Literal>) {
        if self.is_wide(greater)
            && let Form::Linear(linear) = lesser.at_most(greater).0
        {
            self.note_if(id, condition, &linear);
        }
    }

    fn note_if(&mut self, id: ConstraintId, condition: Option<Literal>, Linear { terms, relation, bound }: &Linear) {
        let signs: &[i64] = match relation {
            Relation::AtMost => &[1],
            Relation::Equal => &[1, -1],
            Relation::NotEqual => &[],
        };
        if terms.iter().filter(|term| self.is_wide(term.var)).count() >= 2 {
            for &sign in signs {
                let terms = terms.iter().map(|term| Term { coefficient: sign * term.coefficient, ..*term }).collect();
                self.inequalities.push(Inequality { id, condition, terms, bound: i128::from(sign) * bound });
            }
        }
    }

    /// Whether a variable's bounds are far enough apart to creep.
    pub(crate) fn is_wide(&self, var: Var) -> bool {
        let bounds = self.model.domains.get(var.index()).and_then(|domain| domain.min().zip(domain.max()));
        bounds.is_some_and(|(min, max)| max.abs_diff(min) >= LEAST_SPAN)
    }
}
