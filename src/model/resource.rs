//! Tasks that share a resource.

use crate::engine::Var;

#[derive(Clone, Debug)]
pub(crate) struct Resource {
    pub(crate) kind: &'static str,
    pub(crate) tasks: Vec<Task>,
    pub(crate) capacity: Amount,
}

/// Takes `demand` of the resource from `start` until just before `start + duration`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Task {
    pub(crate) start: Var,
    pub(crate) duration: Amount,
    pub(crate) demand: Amount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Amount {
    Constant(i32),
    Variable(Var),
}

impl Resource {
    /// The starts, then the durations, demands and capacity that are variables.
    pub(crate) fn scope(&self) -> Vec<Var> {
        self.tasks.iter().map(|task| task.start).chain(self.amounts().filter_map(Amount::var)).collect()
    }

    pub(crate) fn amounts(&self) -> impl Iterator<Item = Amount> {
        self.tasks.iter().flat_map(|task| [task.duration, task.demand]).chain([self.capacity])
    }
}

impl Amount {
    pub(crate) fn var(self) -> Option<Var> {
        match self {
            Self::Constant(_) => None,
            Self::Variable(var) => Some(var),
        }
    }
}
