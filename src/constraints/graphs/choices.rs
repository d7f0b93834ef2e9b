//! Which nodes of a graph are chosen.

use super::graph::Labels;
use crate::constraints::support::Domains;
use crate::engine::{Conflict, Reason, Store, Var};
use crate::model::{Condition, Form, Model};

/// Each of the first nodes has a variable, and is chosen if that is true; or, where it is negated, if that is false.
/// The other nodes are always chosen.
#[derive(Debug)]
pub(super) struct Choices {
    labels: Labels,
    is_negated: Vec<bool>,
}

impl Choices {
    pub(super) fn new(vars: Vec<Var>) -> Self {
        Self { is_negated: vec![false; vars.len()], labels: Labels::new(vars) }
    }

    /// `x = c` and `x != c` need only a view of `x`. Any other condition gets a Boolean.
    pub(super) fn of_conditions(model: &mut Model, conditions: impl IntoIterator<Item: Into<Condition>>) -> Self {
        let choice = |condition: Condition| {
            if let Form::Member(var, set) = &condition.0
                && let Some(value) = set.value().or_else(|| set.complement().value())
                && (value == 0 || model.check_var(*var - value).is_ok())
            {
                return (*var - value, set.contains(value));
            }
            (model.reify(condition), false)
        };
        let (vars, is_negated) = conditions.into_iter().map(Into::into).map(choice).unzip();
        Self { labels: Labels::new(vars), is_negated }
    }

    pub(super) fn vars(&self) -> &[Var] {
        &self.labels.vars
    }

    /// The node that a reason supposes something of.
    pub(super) fn supposed(&self, reason: &Reason<'_>) -> Option<usize> {
        self.labels.supposed(reason)
    }

    #[inline]
    pub(super) fn is_chosen(&self, domains: &impl Domains, node: usize) -> bool {
        let is_chosen = |&var| if self.is_negated[node] { domains.is_false(var) } else { domains.is_true(var) };
        self.vars().get(node).is_none_or(is_chosen)
    }

    #[inline]
    pub(super) fn is_dropped(&self, domains: &impl Domains, node: usize) -> bool {
        let is_dropped = |&var| if self.is_negated[node] { domains.is_true(var) } else { domains.is_false(var) };
        self.vars().get(node).is_some_and(is_dropped)
    }

    /// Chooses a node, or drops it.
    pub(super) fn decide(&self, store: &mut Store, node: usize, is_chosen: bool) -> Result<(), Conflict> {
        match self.vars().get(node) {
            Some(&var) if is_chosen == self.is_negated[node] => store.assign(var, 0),
            Some(&var) => store.remove(var, 0),
            None if is_chosen => Ok(()),
            None => Err(Conflict),
        }
    }
}
