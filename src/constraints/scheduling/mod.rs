//! Tasks that share a resource. `compile/resources.rs` orders pairs of them, and chooses the propagators.

mod energy;

mod profile;
mod task;
#[cfg(test)]
mod tests;
mod time_table;

pub(crate) use energy::Energy;

pub(crate) use time_table::TimeTable;

use crate::engine::Var;
use crate::model::{Amount, Body, Expr, Model, Posted, Resource, Task, Term};

impl Model {
    /// At no time do the running tasks demand more than `capacity`. A task is `(start, duration, demand)`, and
    /// runs from `start` until just before `start + duration`.
    ///
    /// A duration, a demand or the capacity is a number, a variable or an expression, and is never negative.
    /// To make a task optional, let its demand or its duration be 0.
    ///
    /// It keeps tasks clear of the times at which others must run (time-tabling), and checks that the work
    /// that must be done between two times fits there. Tasks too large to run together are ordered as in
    /// [`disjunctive`](Self::disjunctive).
    ///
    /// A run costs up to the square of the number of tasks. Among more than 128 tasks, it checks the work at a sample
    /// of the times.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// // Three workers. The last task needs two of them, and is done only if there is time.
    /// let mut model = Model::new();
    /// let (starts, is_done) = (model.vars(3, 0..=2), model.bool());
    /// model.cumulative([(starts[0], 3, 2.into()), (starts[1], 3, 1.into()), (starts[2], 2, 2 * is_done)], 3);
    /// let best = Solver::new(&model)?.search().maximize(is_done).last().expect("there is one");
    /// assert_eq!(best.values([is_done, starts[0], starts[2]]), [1, 2, 0]);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn cumulative(
        &mut self,
        tasks: impl IntoIterator<Item = (Var, impl Into<Expr>, impl Into<Expr>)>,
        capacity: impl Into<Expr>,
    ) -> Posted<'_> {
        self.resource("cumulative", tasks, capacity)
    }

    /// No two tasks run at once. A task is `(start, duration)`, and runs from `start` until just before
    /// `start + duration`. A duration is a number, a variable or an expression, and is never negative.
    /// A task of duration 0 never runs, so it may start at any time.
    ///
    /// The solver adds a Boolean for the order of each pair of tasks, on which search can decide. It also moves
    /// a task that cannot be done by the time that a set of others must be (edge-finding).
    ///
    /// A run costs up to the square of the number of tasks. There are no Booleans for a resource of more than 128
    /// tasks, nor in a model that would need them for more than 10,000 pairs.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let tasks = [1, 2, 3].map(|duration| (model.var(0..=6 - duration), duration));
    /// model.disjunctive(tasks);
    /// assert_eq!(Solver::new(&model)?.search().count(), 3 * 2);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn disjunctive(&mut self, tasks: impl IntoIterator<Item = (Var, impl Into<Expr>)>) -> Posted<'_> {
        self.resource("disjunctive", tasks.into_iter().map(|(start, duration)| (start, duration, 1)), 1)
    }

    fn resource(
        &mut self,
        kind: &'static str,
        tasks: impl IntoIterator<Item = (Var, impl Into<Expr>, impl Into<Expr>)>,
        capacity: impl Into<Expr>,
    ) -> Posted<'_> {
        let tasks = tasks.into_iter().map(|(start, duration, demand)| Task {
            start,
            duration: self.amount(duration),
            demand: self.amount(demand),
        });
        let resource = Resource { kind, tasks: tasks.collect(), capacity: self.amount(capacity) };
        self.add(Body::Resource(Box::new(resource)))
    }

    fn amount(&mut self, expr: impl Into<Expr>) -> Amount {
        let expr = expr.into();
        match (expr.merged_terms().as_deref(), i32::try_from(expr.constant())) {
            _ if !expr.counted().is_empty() => Amount::Variable(self.define(expr)),
            (Some([]), Ok(constant)) => Amount::Constant(constant),
            (Some(&[Term { coefficient: 1, var }]), _) => Amount::Variable(var.shifted(expr.constant())),
            _ => Amount::Variable(self.define(expr)),
        }
    }
}
