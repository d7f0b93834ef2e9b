//! One filter for each kind of condition serves it required, implied and reified.

use std::ops::Not;

use crate::engine::{AnyPropagator, Conflict, Cost, Event, Literal, Propagator, Reason, Store, Var};

/// A condition that can be enforced and tested.
pub(crate) trait Filter: Not<Output = Self> + Clone + Send + Sync + 'static {
    const KIND: &'static str;

    fn vars(&self) -> Vec<Var>;

    /// Removes all that it can, or else asks to run again.
    fn enforce(&self, store: &mut Store) -> Result<Enforced, Conflict>;

    /// Whether the condition holds. It must tell once all its variables are fixed.
    fn truth(&self, store: &Store) -> Option<bool>;

    /// See [`Propagator::explain`].
    fn explain(&self, reason: &mut Reason<'_>) -> bool;

    /// The event after which `enforce` may have more to do.
    fn wakes_on(&self, position: usize) -> Event;

    /// The event after which that is so, or `truth` may find the condition false.
    fn refuted_on(&self, position: usize) -> Event {
        self.wakes_on(position)
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    /// The condition as a literal, if it is one.
    fn literal(&self) -> Option<Literal> {
        None
    }
}

/// For how long an enforced condition is known to hold.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Enforced {
    ForNow,
    ForGood,
}

impl Enforced {
    pub(crate) fn for_good_if(entailed: bool) -> Self {
        if entailed { Self::ForGood } else { Self::ForNow }
    }
}

/// When a condition must hold.
#[derive(Clone, Copy)]
pub(crate) enum Usage {
    Always,
    If(Literal),
    IfAndOnlyIf(Literal),
}

impl Usage {
    pub(crate) fn of<F: Filter>(self, filter: F) -> Box<dyn AnyPropagator> {
        match self {
            Self::Always => Box::new(Required(filter)),
            Self::If(control) => Box::new(Reified { control, filter, negation: None }),
            Self::IfAndOnlyIf(control) => Box::new(Reified { control, negation: Some(!filter.clone()), filter }),
        }
    }
}

#[inline]
fn enforce(filter: &impl Filter, store: &mut Store) -> Result<(), Conflict> {
    if filter.enforce(store)? == Enforced::ForGood {
        store.retire();
    }
    Ok(())
}

#[derive(Clone)]
struct Required<F>(F);

impl<F: Filter> Propagator for Required<F> {
    fn scope(&self) -> Vec<Var> {
        self.0.vars()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        enforce(&self.0, store)
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        self.0.explain(reason)
    }

    fn wakes_on(&self, position: usize) -> Event {
        self.0.wakes_on(position)
    }

    fn cost(&self) -> Cost {
        self.0.cost()
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        F::KIND
    }
}

#[derive(Clone)]
struct Reified<F> {
    control: Literal,
    filter: F,
    /// What holds when the control is false; nothing, for an implication.
    negation: Option<F>,
}

impl<F: Filter> Propagator for Reified<F> {
    fn scope(&self) -> Vec<Var> {
        [vec![self.control.var()], self.filter.vars()].concat()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        match (self.control.truth(store), &self.negation) {
            (Some(true), _) => return enforce(&self.filter, store),
            (Some(false), Some(negation)) => return enforce(negation, store),
            (Some(false), None) => {}
            (None, negation) => match self.filter.truth(store) {
                None => return Ok(()),
                Some(false) => (!self.control).enforce(store)?,
                Some(true) if negation.is_some() => self.control.enforce(store)?,
                Some(true) => {}
            },
        }
        store.retire();
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let (control, filter) = match &self.negation {
            Some(negation) if reason.holds(!self.control) => (!self.control, negation),
            _ => (self.control, &self.filter),
        };
        reason.cite(control);
        reason.holds(control) && filter.explain(reason)
    }

    fn wakes_on(&self, position: usize) -> Event {
        let (for_filter, for_negation) = match position.checked_sub(1) {
            None => ((!self.control).falsified_by(), self.control.falsified_by()),
            Some(position) => {
                let negation = self.negation.as_ref().unwrap_or(&self.filter);
                (self.filter.refuted_on(position), negation.refuted_on(position))
            }
        };
        match (for_filter, for_negation) {
            _ if self.negation.is_none() || for_filter == for_negation => for_filter,
            (Event::Fixed, other) | (other, Event::Fixed) => other,
            (Event::Domain, _) | (_, Event::Domain) => Event::Domain,
            _ => Event::Bounds,
        }
    }

    fn cost(&self) -> Cost {
        self.filter.cost()
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn clauses(&self) -> Option<Vec<Vec<Literal>>> {
        let literal = self.filter.literal()?;
        let converse = self.negation.as_ref().map(|_| vec![self.control, !literal]);
        Some([vec![!self.control, literal]].into_iter().chain(converse).collect())
    }

    fn kind(&self) -> &'static str {
        "reification"
    }
}
