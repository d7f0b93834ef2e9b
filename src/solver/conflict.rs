//! Why there is no solution: a minimal set of assumptions and constraints that conflict.

use std::collections::HashMap;
use std::fmt;

use super::search::Search;
use super::series::Series;
use super::state::Solver;
use crate::engine::{Domain, Var};
use crate::model::{ConstraintId, Model};
use crate::search::Solution;
use crate::search::{Limiting, Partial, Stopped};

/// Something that [`Search::conflict`] may blame: an assumption, or some constraints taken together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suspect {
    name: String,
    assumption: Option<(Var, Domain)>,
    constraints: Vec<ConstraintId>,
}

impl Suspect {
    /// The assumption that `var` is one of `values`.
    pub fn assumption(name: impl fmt::Display, var: Var, values: impl Into<Domain>) -> Self {
        Self { name: name.to_string(), assumption: Some((var, values.into())), constraints: Vec::new() }
    }

    /// Some constraints of the model, which stand or fall together.
    pub fn constraints(name: impl fmt::Display, ids: impl IntoIterator<Item = ConstraintId>) -> Self {
        Self { name: name.to_string(), assumption: None, constraints: ids.into_iter().collect() }
    }

    /// One suspect for each name in the model, with all the constraints of that name.
    pub fn named_constraints(model: &Model) -> Vec<Self> {
        let (mut suspects, mut places) = (Vec::new(), HashMap::new());
        for (id, name) in model.constraints().filter_map(|id| Some((id, model.constraint_name(id)?))) {
            let place = *places.entry(name).or_insert_with(|| {
                suspects.push(Self::constraints(name, []));
                suspects.len() - 1
            });
            suspects[place].constraints.push(id);
        }
        suspects
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl<L: Limiting> Search<'_, L> {
    /// The places in `suspects`, ascending, of a set that allows no solution but does without any one of its members.
    /// It is `None` if there is a solution with all the suspects, and empty if there is none even without them.
    ///
    /// Constraints that are no part of a suspect always hold, and so do this search's own assumptions. An
    /// [implied](crate::Posted::implied) constraint holds only while all the others do, so it is never blamed.
    /// Of several conflicts, one among the later suspects is favoured.
    /// The many searches that this takes share the seed and the limits; the other settings do not apply.
    /// If a limit comes first, [`Stopped::conflict`] has the set so far.
    /// It panics if a suspect belongs to another model.
    ///
    /// ```
    /// use dwindle::{Model, Solver, Suspect};
    ///
    /// let mut model = Model::new();
    /// let (start, end) = (model.var(8..=18), model.var(8..=18));
    /// model.require((end - start).at_least(4)).named("takes four hours");
    /// model.require(start.at_least(9)).named("opens at nine");
    /// model.require(end.at_most(17)).named("closes at five");
    ///
    /// let mut suspects = Suspect::named_constraints(&model);
    /// suspects.push(Suspect::assumption("starts after lunch", start, 14..=18));
    /// let conflict = Solver::new(&model)?.search().conflict(&suspects).expect("there is no solution");
    /// let names: Vec<&str> = conflict.iter().map(|&place| suspects[place].name()).collect();
    /// assert_eq!(names, ["takes four hours", "closes at five", "starts after lunch"]);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    ///
    /// Search is slow to see a cause that needs counting. Here six people have four shifts each to give, and seven days
    /// need four each, but no single rule sees that 24 is less than 28. So each person and each day gets a total, and both sets
    /// of totals must add up to the same. That constraint has no name and is not marked as implied, so that it holds
    /// whichever rules are dropped.
    ///
    /// ```
    /// use dwindle::{Expr, Model, Solver, Suspect, Var};
    ///
    /// let mut model = Model::new();
    /// let works = [(); 6].map(|()| model.bools(7));
    /// let given: Vec<Var> = works.iter().map(|days| model.define(days.iter().sum::<Expr>())).collect();
    /// let taken: Vec<Var> = (0..7).map(|day| model.define(works.iter().map(|days| days[day]).sum::<Expr>())).collect();
    /// model.require(given.iter().sum::<Expr>().equals(taken.iter().sum::<Expr>()));
    ///
    /// given.iter().for_each(|shifts| _ = model.require(shifts.at_most(4)).named("four shifts each at most"));
    /// taken.iter().for_each(|staff| _ = model.require(staff.at_least(4)).named("four on duty each day"));
    /// model.require(works[0][6].is_false()).named("Ann is away on Sunday");
    ///
    /// let rules = Suspect::named_constraints(&model);
    /// let conflict = Solver::new(&model)?.search().conflict(&rules).expect("there is no roster");
    /// let names: Vec<&str> = conflict.iter().map(|&place| rules[place].name()).collect();
    /// assert_eq!(names, ["four shifts each at most", "four on duty each day"]);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    #[doc(alias = "MUS", alias = "unsat core")]
    pub fn conflict(mut self, suspects: &[Suspect]) -> L::Answer<Option<Vec<usize>>> {
        let solver = self.solver();
        let series = Series::new(solver);
        let mut trial = Shrinking { series, suspects, whole: solver, reduced: None, latest: None };
        let outcome = trial.conflict();
        trial.series.finish(self.solver());
        L::answer(outcome)
    }
}

#[derive(Clone, Copy)]
enum Means {
    Propagation,
    Search,
}

struct Shrinking<'a> {
    series: Series,
    suspects: &'a [Suspect],
    whole: &'a mut Solver,
    /// The latest solver compiled without some constraints, and which those are.
    reduced: Option<(Vec<ConstraintId>, Solver)>,
    /// The latest solution. It satisfies nearly the same suspects as the next must, so that search begins from it.
    latest: Option<Solution>,
}

impl Shrinking<'_> {
    /// Most conflicts show by propagation alone. Narrowing them down by that first is quick, leaves one that a person
    /// can follow, and spares the hard refutations that a few loose assumptions can need.
    fn conflict(&mut self) -> Result<Option<Vec<usize>>, Stopped> {
        let mut held: Vec<usize> = (0..self.suspects.len()).collect();
        let proofs: &[Means] = if self.refutes(&held, Means::Propagation)? {
            &[Means::Propagation, Means::Search]
        } else if self.refutes(&held, Means::Search)? {
            &[Means::Search]
        } else {
            return Ok(None);
        };
        match proofs.iter().try_for_each(|&proof| self.shrink(&mut held, proof)) {
            Ok(()) => Ok(Some(held)),
            Err(stopped) => Err(stopped.having(Partial::Conflict(held))),
        }
    }

    /// Drops runs of suspects, longer after a success and shorter after a failure, until each left is needed.
    fn shrink(&mut self, held: &mut Vec<usize>, proof: Means) -> Result<(), Stopped> {
        let (mut needed, mut run) = (0, 1);
        while needed < held.len() {
            run = run.min(held.len() - needed);
            let rest = [&held[..needed], &held[needed + run..]].concat();
            if self.refutes(&rest, proof)? {
                *held = rest;
                run *= 2;
            } else if run > 1 {
                run /= 2;
            } else {
                needed += 1;
            }
        }
        Ok(())
    }

    fn refutes(&mut self, held: &[usize], proof: Means) -> Result<bool, Stopped> {
        let dropped = self.constraints_outside(held);
        let solver = match &mut self.reduced {
            _ if dropped.is_empty() => &mut *self.whole,
            Some((same, solver)) if *same == dropped => solver,
            reduced => {
                let model = self.whole.model();
                let model =
                    model.filtered(|id| dropped.binary_search(&id).is_err() && !model.constraint(id).is_implied);
                let solver = Solver::with_options(&model, self.whole.problem.metadata.options.clone());
                &mut reduced.insert((dropped, solver.expect("the whole model has compiled"))).1
            }
        };
        let assumptions = held.iter().filter_map(|&place| self.suspects[place].assumption.as_ref());
        self.series.ask(solver, |search| {
            let search = assumptions.fold(search, |search, (var, values)| search.assume_in(*var, values));
            Ok(match proof {
                Means::Propagation => search.propagate()?.is_none(),
                Means::Search => {
                    let hints = self
                        .latest
                        .iter()
                        .flat_map(|latest| latest.vars.iter().copied().zip(latest.values.iter().copied()));
                    search.warm_start(hints).first()?.map(|solution| self.latest = Some(solution)).is_none()
                }
            })
        })
    }

    /// The constraints, ascending, that belong to some suspect but to none of those held.
    fn constraints_outside(&self, held: &[usize]) -> Vec<ConstraintId> {
        let mut is_dropped = vec![false; self.whole.model().constraints().len()];
        let all = self.suspects.iter().map(|suspect| (suspect, true));
        for (suspect, dropped) in all.chain(held.iter().map(|&place| (&self.suspects[place], false))) {
            for &id in &suspect.constraints {
                is_dropped[self.whole.model().constraint(id).id.index()] = dropped;
            }
        }
        self.whole.model().constraints().filter(|id| is_dropped[id.index()]).collect()
    }
}
