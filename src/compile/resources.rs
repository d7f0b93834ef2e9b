//! Choosing the propagators of `cumulative` and `disjunctive`.

use super::compiler::{Compiler, in_force};

use crate::constraints::scheduling::{Energy, TimeTable};
use crate::engine::Domain;
use crate::model::{Amount, Body, Condition, ConstraintId, Expr, Resource, Task};

/// The orders of more tasks than this would be out of proportion to the model.
const MOST_TO_ORDER: usize = 128;

/// Search decides the orders one by one, and each moves many bounds. In a job shop with more pairs than this, deciding
/// the starts alone finds a better schedule sooner.
const MOST_PAIRS_IN_A_MODEL: usize = 10_000;

impl Compiler<'_> {
    /// Whether few enough pairs of tasks exclude each other for each pair to have an order.
    pub(super) fn may_order(&self) -> bool {
        let pairs = in_force(self.model).filter_map(|(_, constraint)| match &constraint.body {
            Body::Resource(resource) => self.exclusive_pairs(&self.simplified(resource)),
            _ => None,
        });
        pairs.map(|pairs| pairs.len()).sum::<usize>() <= MOST_PAIRS_IN_A_MODEL
    }

    /// The pairs of tasks that cannot run together, unless there are too many tasks.
    fn exclusive_pairs(&self, Resource { tasks, capacity, .. }: &Resource) -> Option<Vec<[Task; 2]>> {
        let demands: Vec<i64> = tasks.iter().map(|task| self.least_positive(task.demand)).collect();
        let capacity = self.most(*capacity);
        let pairs = (0..tasks.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let exclusive = pairs.filter(|&(a, b)| demands[a] + demands[b] > capacity).map(|(a, b)| [tasks[a], tasks[b]]);
        (tasks.len() <= MOST_TO_ORDER).then(|| exclusive.collect())
    }

    pub(super) fn resource(&mut self, id: ConstraintId, resource: &Resource, may_order: bool) {
        for amount in resource.amounts() {
            if self.values(amount).min().is_some_and(|least| least < 0) {
                self.require(id, &expr(amount).at_least(0), None);
            }
        }
        let resource = self.simplified(resource);
        let least_capacity = self.values(resource.capacity).min().map_or(0, i64::from);
        for task in &resource.tasks {
            if self.most(task.demand) > least_capacity {
                let fits = expr(task.duration).at_most(0) | expr(task.demand).at_most(expr(resource.capacity));
                self.require(id, &fits, None);
            }
        }

        let pairs = if may_order { self.exclusive_pairs(&resource) } else { None };
        pairs.iter().flatten().for_each(|&pair| self.order(id, pair));

        let tasks = &resource.tasks;
        let capacity = self.most(resource.capacity);
        let mut demands: Vec<i64> = tasks.iter().map(|task| self.least_positive(task.demand)).collect();
        demands.sort_unstable();
        let is_one_at_a_time = demands.first_chunk().is_none_or(|[a, b]| a + b > capacity);
        // The orders of all pairs do all that time-tabling would.
        if !(is_one_at_a_time && pairs.is_some()) {
            self.emit(id, [Box::new(TimeTable::new(resource.clone())) as _]);
        }
        // Where tasks can run together, edge-finding costs more time than it saves.
        if tasks.len() > 2 && self.has_small_energies(&resource) {
            self.emit(id, [Box::new(Energy::new(resource, is_one_at_a_time)) as _]);
        }
    }

    /// With constants for fixed amounts, and without the tasks that never take any of the resource.
    fn simplified(&self, resource: &Resource) -> Resource {
        let plain = |amount: Amount| self.values(amount).value().map_or(amount, Amount::Constant);
        let tasks = resource.tasks.iter().filter(|task| self.most(task.duration) > 0 && self.most(task.demand) > 0);
        let tasks = tasks.map(|&task| Task { duration: plain(task.duration), demand: plain(task.demand), ..task });
        Resource { kind: resource.kind, tasks: tasks.collect(), capacity: plain(resource.capacity) }
    }

    /// If both tasks run, one of them comes first. If either may not, each order needs a Boolean of its own.
    fn order(&mut self, id: ConstraintId, mut pair: [Task; 2]) {
        let amounts = pair.iter().flat_map(|task| [task.duration, task.demand]);
        let optional = amounts.filter(|&amount| self.values(amount).min() < Some(1)).filter_map(Amount::var);
        let both_run: Vec<Condition> = optional.map(|var| var.at_least(1)).collect();
        if (pair[1].start, pair[1].duration) < (pair[0].start, pair[0].duration) {
            pair.reverse();
        }
        if both_run.is_empty() && !self.ordered.insert(pair.map(|task| (task.start, task.duration))) {
            return;
        }
        let first = self.new_bool().is_true();
        let second = if both_run.is_empty() { !&first } else { self.new_bool().is_true() };
        if !both_run.is_empty() {
            let both_run = Condition::all(both_run);
            let needs = (!&first | &both_run) & (!&second | &both_run);
            self.require(id, &(needs & (!both_run | &first | &second) & !(&first & &second)), None);
        }
        for (chosen, earlier, later) in [(first, pair[0], pair[1]), (second, pair[1], pair[0])] {
            self.require(id, &(!&chosen | (earlier.start + expr(earlier.duration)).at_most(later.start)), None);
            // A task that comes first does run, which tells something of its duration before the order is chosen.
            if self.values(earlier.duration).min() < Some(1) {
                let shortest = Expr::from(self.least_positive(earlier.duration));
                self.require(id, &(!chosen | (earlier.start + shortest).at_most(later.start)), None);
            }
        }
    }

    /// Whether [`Energy`] can reckon in `i64`.
    fn has_small_energies(&self, resource: &Resource) -> bool {
        let energy = |task: &Task| i128::from(self.most(task.duration) * self.most(task.demand));
        let longest_window = 1 << 34;
        let supply = i128::from(self.most(resource.capacity)) * longest_window;
        resource.tasks.iter().map(energy).sum::<i128>() + supply < (i64::MAX / 4).into()
    }

    fn values(&self, amount: Amount) -> Domain {
        match amount {
            Amount::Constant(value) => value.into(),
            Amount::Variable(var) => self.model.domain(var),
        }
    }

    fn most(&self, amount: Amount) -> i64 {
        self.values(amount).max().map_or(0, i64::from)
    }

    /// 0 if it has no positive value.
    fn least_positive(&self, amount: Amount) -> i64 {
        self.values(amount).intersection(&(1..=i32::MAX).into()).min().map_or(0, i64::from)
    }
}

fn expr(amount: Amount) -> Expr {
    match amount {
        Amount::Constant(value) => value.into(),
        Amount::Variable(var) => var.into(),
    }
}
