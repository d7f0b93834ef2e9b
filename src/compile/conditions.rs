//! Compiling conditions. A part of a larger condition is given a Boolean only where a clause or a sum needs one
//! (Tseitin's transformation). The Boolean is equivalent to its part, so the number of solutions stays the same.

use std::ops::Not;

use super::compiler::Compiler;
use crate::constraints::linear;
use crate::constraints::logic::{Clause, Member, MemberAtBounds, Usage};
use crate::engine::{Comparison, Domain, Literal, Var};
use crate::model::{Condition, ConstraintId, Expr, Form, Linear, Strength};

/// A condition in the cheapest form that the declared domains allow.
#[derive(Clone)]
enum Formula {
    Constant(bool),
    Literal(Literal),
    Member(Member),
    Linear(Linear),
    /// Two parts or more, of which none is a constant.
    All(Vec<Formula>),
    /// The same.
    Any(Vec<Formula>),
}

impl Formula {
    fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut open = Vec::new();
        for part in parts {
            match part {
                Self::Constant(true) => return part,
                Self::Constant(false) => {}
                Self::Any(parts) => open.extend(parts),
                _ => open.push(part),
            }
        }
        if open.len() < 2 { open.pop().unwrap_or(Self::Constant(false)) } else { Self::Any(open) }
    }

    fn is_literal(&self) -> bool {
        matches!(self, Self::Literal(_))
    }
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Constant(truth) => Self::Constant(!truth),
            Self::Literal(literal) => Self::Literal(!literal),
            Self::Member(member) => Self::Member(!member),
            Self::Linear(linear) => Self::Linear(!linear),
            Self::All(parts) => Self::Any(parts.into_iter().map(Not::not).collect()),
            Self::Any(parts) => Self::All(parts.into_iter().map(Not::not).collect()),
        }
    }
}

impl Compiler<'_> {
    pub(crate) fn require(&mut self, id: ConstraintId, condition: &Condition, strength: Option<Strength>) {
        if let (Form::Member(var, set), Some(Strength::Bounds)) = (&condition.0, strength) {
            return self.emit(id, [Box::new(MemberAtBounds(*var, set.clone())) as _]);
        }
        match self.formula(id, condition) {
            Formula::Linear(sum) => self.linear(id, &sum, Usage::Always, strength),
            formula => self.enforce(id, formula, Usage::Always),
        }
    }

    pub(super) fn equivalence(&mut self, id: ConstraintId, left: &Condition, right: &Condition) {
        let (formula, usage) = match (self.formula(id, left), self.formula(id, right)) {
            (Formula::Constant(true), other) | (other, Formula::Constant(true)) => (other, Usage::Always),
            (Formula::Constant(false), other) | (other, Formula::Constant(false)) => (!other, Usage::Always),
            (Formula::Literal(control), other) | (other, Formula::Literal(control)) => {
                (other, Usage::IfAndOnlyIf(control))
            }
            (left, right) => (right, Usage::IfAndOnlyIf(self.literal(id, left))),
        };
        self.enforce(id, formula, usage);
    }

    fn formula(&mut self, id: ConstraintId, condition: &Condition) -> Formula {
        match &condition.0 {
            Form::Member(var, set) => self.membership(*var, set),
            Form::Linear(linear) => Formula::Linear(linear.clone()),
            Form::Count(count) => {
                let linear = count.linear(|counted| self.truth(id, counted));
                self.formula(id, &linear)
            }
            Form::All(parts) => !self.disjunction(id, &parts.iter().map(Not::not).collect::<Vec<_>>()),
            Form::Any(parts) => self.disjunction(id, parts),
            Form::Constant(truth) => Formula::Constant(*truth),
            Form::Overflowed => unreachable!("the check refuses it"),
        }
    }

    /// The parts that are on the same one variable are merged.
    fn disjunction(&mut self, id: ConstraintId, conditions: &[Condition]) -> Formula {
        let (mut parts, mut members) = (Vec::new(), Vec::new());
        for condition in conditions {
            match &condition.0 {
                Form::Member(var, set) => members.push((*var, set)),
                _ => parts.push(self.formula(id, condition)),
            }
        }
        members.sort_unstable_by_key(|(var, _)| *var);
        for alike in members.chunk_by(|a, b| a.0 == b.0) {
            let set = Domain::from_ranges(alike.iter().flat_map(|(_, set)| set.ranges()));
            parts.push(self.membership(alike[0].0, &set));
        }
        Formula::any(parts)
    }

    /// An expression that is 1 if the condition holds, and 0 if not. A condition on one Boolean needs no other.
    fn truth(&mut self, id: ConstraintId, condition: &Condition) -> Expr {
        let literal = match self.formula(id, condition) {
            Formula::Constant(truth) => return i32::from(truth).into(),
            Formula::Literal(literal) if self.is_boolean(literal.var()) => literal,
            formula => self.reified(id, formula),
        };
        if literal.comparison() == Comparison::GreaterThan { literal.var().into() } else { 1 - literal.var() }
    }

    fn is_boolean(&self, var: Var) -> bool {
        self.model.domains.get(var.index()).is_none_or(|domain| (domain.min(), domain.max()) == (Some(0), Some(1)))
    }

    fn membership(&self, var: Var, set: &Domain) -> Formula {
        let added = Domain::from(0..=1);
        let declared = self.model.domains.get(var.index()).unwrap_or(&added);
        let (inside, outside) = (declared.intersection(set), declared.intersection(&set.complement()));
        let (Some(last_inside), Some(last_outside)) = (inside.max(), outside.max()) else {
            return Formula::Constant(outside.is_empty());
        };
        Formula::Literal(if inside.max() < outside.min() {
            Literal::at_most(var, last_inside)
        } else if outside.max() < inside.min() {
            Literal::greater_than(var, last_outside)
        } else if inside.size() == 1 {
            Literal::equal(var, last_inside)
        } else if outside.size() == 1 {
            Literal::not_equal(var, last_outside)
        } else {
            return Formula::Member(Member(var, inside));
        })
    }

    /// A literal that holds exactly when the formula does.
    fn literal(&mut self, id: ConstraintId, formula: Formula) -> Literal {
        if let Formula::Literal(literal) = formula { literal } else { self.reified(id, formula) }
    }

    /// The same, on a new Boolean.
    fn reified(&mut self, id: ConstraintId, formula: Formula) -> Literal {
        let control = Literal::greater_than(self.new_bool(), 0);
        self.enforce(id, formula, Usage::IfAndOnlyIf(control));
        control
    }

    fn enforce(&mut self, id: ConstraintId, formula: Formula, usage: Usage) {
        match (formula, usage) {
            (Formula::Literal(literal), _) => self.emit(id, [usage.of(literal)]),
            (Formula::Member(member), _) => self.emit(id, [usage.of(member)]),
            (Formula::Linear(sum), _) => self.linear(id, &sum, usage, None),
            (Formula::Constant(true), Usage::Always) => {}
            (Formula::Constant(false), Usage::Always) => self.clause(id, Vec::new()),
            (Formula::Any(parts), Usage::Always) => self.clause(id, parts),
            (Formula::All(parts), Usage::Always) => parts.into_iter().for_each(|part| self.enforce(id, part, usage)),
            (formula, Usage::If(control)) => {
                self.enforce(id, Formula::any([Formula::Literal(!control), formula]), Usage::Always);
            }
            (Formula::Any(parts), Usage::IfAndOnlyIf(control)) => {
                let any =
                    Formula::Any(parts.into_iter().map(|part| Formula::Literal(self.literal(id, part))).collect());
                self.enforce(id, any.clone(), Usage::If(control));
                self.enforce(id, !any, Usage::If(!control));
            }
            (all @ Formula::All(_), Usage::IfAndOnlyIf(control)) => {
                self.enforce(id, !all, Usage::IfAndOnlyIf(!control))
            }
            (Formula::Constant(truth), Usage::IfAndOnlyIf(control)) => {
                self.enforce(id, Formula::Literal(if truth { control } else { !control }), Usage::Always);
            }
        }
    }

    fn linear(&mut self, id: ConstraintId, sum: &Linear, usage: Usage, strength: Option<Strength>) {
        self.note_linear(id, sum, usage);
        self.emit(id, linear::propagators(self.model, sum, usage, strength));
    }

    /// At least one of the parts holds.
    fn clause(&mut self, id: ConstraintId, mut parts: Vec<Formula>) {
        // Beside literals, a conjunction needs no Boolean: `a | (b & c)` is `a | b` and `a | c`.
        if parts.iter().filter(|part| !part.is_literal()).count() == 1
            && let Some(Formula::All(conjuncts)) = parts.iter().find(|part| !part.is_literal())
        {
            let literals = parts.iter().filter(|part| part.is_literal());
            for conjunct in conjuncts {
                self.enforce(id, Formula::any(literals.clone().chain([conjunct]).cloned()), Usage::Always);
            }
        } else if let [_, _] = parts[..] {
            // A short clause is an implication, which needs no Boolean for its conclusion.
            if parts[1].is_literal() && !parts[0].is_literal() {
                parts.swap(0, 1);
            }
            let (conclusion, other) = (parts.remove(1), parts.remove(0));
            let premise = !self.literal(id, other);
            self.enforce(id, conclusion, Usage::If(premise));
        } else {
            let literals = parts.into_iter().map(|part| self.literal(id, part)).collect();
            self.emit(id, [Box::new(Clause::new(literals)) as _]);
        }
    }
}
