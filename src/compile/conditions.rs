//! Compiling conditions: required, in clauses, and in equivalences.

use smallvec::SmallVec;

use super::compiler::Compiler;
use crate::constraints::linear;
use crate::constraints::logic::{Clause, Member, MemberAtBounds, Usage};
use crate::engine::{Domain, Literal, Var};
use crate::model::{Condition, ConstraintId, Form, Linear, Strength};

/// A condition in the cheapest form that the declared domains allow.
enum Atom {
    Constant(bool),
    Literal(Literal),
    Member(Member),
    Linear(Linear),
}

impl Compiler<'_> {
    pub(super) fn require(&mut self, id: ConstraintId, condition: &Condition, strength: Option<Strength>) {
        match (&condition.0, strength) {
            (Form::Member(var, set), Some(Strength::Bounds)) => {
                self.emit(id, [Box::new(MemberAtBounds(*var, set.clone())) as _])
            }
            _ => self.enforce(id, self.atom(condition), Usage::Always, strength),
        }
    }

    pub(super) fn equivalence(&mut self, id: ConstraintId, left: &Condition, right: &Condition) {
        let (control, other) = match (self.atom(left), self.atom(right)) {
            (Atom::Constant(truth), _) => return self.settle(id, right, truth),
            (_, Atom::Constant(truth)) => return self.settle(id, left, truth),
            (Atom::Literal(control), other) | (other, Atom::Literal(control)) => (control, other),
            (left, right) => (self.literal(id, left), right),
        };
        self.enforce(id, other, Usage::IfAndOnlyIf(control), None);
    }

    pub(super) fn clause(&mut self, id: ConstraintId, conditions: &[Condition]) {
        let mut atoms = self.disjuncts(conditions);
        if atoms.iter().any(|atom| matches!(atom, Atom::Constant(true))) {
            return;
        }
        atoms.retain(|atom| !matches!(atom, Atom::Constant(false)));
        if atoms.len() > 2 {
            let literals = atoms.into_iter().map(|atom| self.literal(id, atom)).collect();
            return self.emit(id, [Box::new(Clause::new(literals)) as _]);
        }
        // A short clause is an implication, which needs no Boolean for its conclusion.
        atoms.sort_by_key(|atom| !matches!(atom, Atom::Literal(_)));
        let conclusion = atoms.pop().unwrap_or(Atom::Constant(false));
        let usage = atoms.pop().map_or(Usage::Always, |other| Usage::If(!self.literal(id, other)));
        self.enforce(id, conclusion, usage, None);
    }

    /// The atoms of a clause, with those on the same one variable merged.
    fn disjuncts(&self, conditions: &[Condition]) -> Vec<Atom> {
        let (mut atoms, mut members) = (Vec::new(), Vec::new());
        for condition in conditions {
            match &condition.0 {
                Form::Member(var, set) => members.push((*var, set)),
                _ => atoms.push(self.atom(condition)),
            }
        }
        members.sort_by_key(|(var, _)| *var);
        for alike in members.chunk_by(|a, b| a.0 == b.0) {
            let set = Domain::from_ranges(alike.iter().flat_map(|(_, set)| set.ranges()));
            atoms.push(self.membership(alike[0].0, &set));
        }
        atoms
    }

    fn settle(&mut self, id: ConstraintId, condition: &Condition, truth: bool) {
        self.require(id, &if truth { condition.clone() } else { !condition.clone() }, None);
    }

    fn atom(&self, condition: &Condition) -> Atom {
        match &condition.0 {
            Form::Member(var, set) => self.membership(*var, set),
            Form::Linear(linear) => Atom::Linear(linear.clone()),
            Form::Constant(truth) => Atom::Constant(*truth),
            Form::Overflowed => unreachable!("the check refuses it"),
        }
    }

    fn membership(&self, var: Var, set: &Domain) -> Atom {
        let declared = &self.model.domains[var.index()];
        let (inside, outside) = (declared.intersection(set), declared.intersection(&set.complement()));
        let (Some(last_inside), Some(last_outside)) = (inside.max(), outside.max()) else {
            return Atom::Constant(outside.is_empty());
        };
        Atom::Literal(if inside.max() < outside.min() {
            Literal::at_most(var, last_inside)
        } else if outside.max() < inside.min() {
            Literal::greater_than(var, last_outside)
        } else if inside.size() == 1 {
            Literal::equal(var, last_inside)
        } else if outside.size() == 1 {
            Literal::not_equal(var, last_outside)
        } else {
            return Atom::Member(Member(var, inside));
        })
    }

    /// A literal that holds exactly when the atom does.
    fn literal(&mut self, id: ConstraintId, atom: Atom) -> Literal {
        if let Atom::Literal(literal) = atom {
            return literal;
        }
        let control = Literal::greater_than(self.new_bool(), 0);
        self.enforce(id, atom, Usage::IfAndOnlyIf(control), None);
        control
    }

    /// Callers deal with a constant themselves, unless it is required.
    fn enforce(&mut self, id: ConstraintId, atom: Atom, usage: Usage, strength: Option<Strength>) {
        match atom {
            Atom::Constant(true) => {}
            Atom::Constant(false) => self.emit(id, [Box::new(Clause::new(SmallVec::new())) as _]),
            Atom::Literal(literal) => self.emit(id, [usage.of(literal)]),
            Atom::Member(member) => self.emit(id, [usage.of(member)]),
            Atom::Linear(sum) => self.emit(id, linear::propagators(self.model, &sum, usage, strength)),
        }
    }
}
