//! All the checks, on one case.

use std::cmp::Ordering;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;

use super::case::Case;
use super::dive::{Diver, Visit};
use super::reasons::{Examiner, Refuted};
use super::report::{Place, Report};
use super::{Check, CounterExample, Flaw, oracle};
use crate::{Conflict, Cost, Domain, Method, Model, Options, Propagator, Rng, Search, Solver, Store, Var};

const DIVES: u64 = 2;
const DIVES_FOR_REASONS: u64 = 4;

pub(super) struct Trial<'a, D> {
    pub(super) check: &'a Check<'a, D>,
    pub(super) case: &'a Case,
    pub(super) data: &'a D,
    /// The last variable is then the control.
    pub(super) is_reified: bool,
    pub(super) seed: u64,
}

/// A trial under way.
struct Inquiry<'a, D> {
    trial: &'a Trial<'a, D>,
    /// Plain variables, and the scope that views them.
    vars: Vec<Var>,
    scope: Vec<Var>,
    /// The variables alone.
    bare: Model,
    /// By variable, in lexicographic order.
    solutions: Vec<Vec<i32>>,
    place: Place,
}

impl<D: std::fmt::Debug> Trial<'_, D> {
    pub(super) fn run(&self) -> Result<(), CounterExample> {
        let (bare, scope) = self.case.declare();
        let vars = bare.variables().to_vec();
        let mut inquiry = Inquiry { trial: self, vars, scope, bare, solutions: Vec::new(), place: Place::default() };
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| inquiry.run())).unwrap_or_else(|panic| {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(Flaw::Panicked(message.unwrap_or("no message").to_owned()))
        });
        outcome.map_err(|flaw| {
            let (declared, data) = (self.case.domains_seen(&self.case.domains), format!("{:?}", self.data));
            CounterExample(Box::new(Report { flaw, scope: inquiry.scope, declared, data, place: inquiry.place }))
        })
    }
}

impl<D> Inquiry<'_, D> {
    fn run(&mut self) -> Result<(), Flaw> {
        let Trial { check, case, seed, .. } = *self.trial;
        self.begin("trying the predicate");
        self.solutions = oracle::solutions(&case.domains, |values| self.holds(&case.values_seen(values)));

        self.begin("posting");
        let model = self.posted(self.bare.clone());
        let mut solver = compile(&model, &check.options)?;
        for dive in 0..DIVES {
            self.dive(&mut solver, seed * DIVES + dive)?;
        }
        self.examine_reasons(&mut solver)?;
        if let Some(customize) = &check.search {
            self.begin("searching as the check asks");
            self.compare(self.enumerate(&model, customize(solver.search().seed(seed), &self.scope)))?;
        }
        // Without any pruning, search would try every value of a helper variable, which can have billions.
        let has_helpers = model.variables().len() > self.vars.len();
        for &method in Method::ALL.iter().filter(|&&method| method != Method::Chronological || !has_helpers) {
            self.begin(&format!("searching by the method {method}"));
            let mut solver = compile(&model, &check.options.clone().method(method))?;
            self.compare(self.enumerate(&model, solver.search()))?;
        }
        self.begin("searching with learning");
        let mut solver = compile(&model, &check.options.clone().learning(true))?;
        self.compare(self.enumerate(&model, solver.search()))
    }

    fn examine_reasons(&mut self, solver: &mut Solver) -> Result<(), Flaw> {
        self.begin("asking for reasons");
        let (mut examiner, rng) = (Examiner::new(solver, &self.vars, &self.solutions), &mut Rng::new(self.trial.seed));
        let outcome =
            examiner.examine_root(rng).and_then(|()| (0..DIVES_FOR_REASONS).try_for_each(|_| examiner.dive(rng)));
        self.place.path = examiner.path;
        outcome.map_err(|Refuted(reason, values)| Flaw::WrongReason {
            reason,
            solution: self.trial.case.values_seen(values),
        })
    }

    fn begin(&mut self, activity: &str) {
        let form = if self.trial.is_reified { ", reified" } else { "" };
        self.place = Place { activity: format!("{activity}{form}"), ..Place::default() };
    }

    /// The predicate, on values by position.
    fn holds(&self, values: &[i32]) -> bool {
        let Trial { check, data, is_reified, .. } = *self.trial;
        match values.split_last().filter(|_| is_reified) {
            Some((&control, values)) => (check.holds)(values, data) == (control == 1),
            None => (check.holds)(values, data),
        }
    }

    fn posted(&self, mut model: Model) -> Model {
        let Trial { check, data, is_reified, .. } = *self.trial;
        match check.reified.as_ref().filter(|_| is_reified).zip(self.scope.split_last()) {
            Some((post, (&control, scope))) => post(&mut model, scope, control, data),
            None => (check.post)(&mut model, &self.scope, data),
        }
        model
    }

    /// The solutions by variable, in lexicographic order.
    fn enumerate(&self, model: &Model, search: Search<'_>) -> Vec<Vec<i32>> {
        let has_helpers = model.variables().len() > self.vars.len();
        let search = if has_helpers { search.distinct_on(&self.vars) } else { search };
        let mut found: Vec<_> = search.solutions().map(|solution| solution.values(&self.vars)).collect();
        found.sort_unstable();
        found
    }

    fn compare(&self, found: Vec<Vec<i32>>) -> Result<(), Flaw> {
        let seen = |values: &[i32]| self.trial.case.values_seen(values);
        if let Some(pair) = found.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Flaw::RepeatedSolution(seen(&pair[0])));
        }
        let common = found.iter().zip(&self.solutions).take_while(|(found, wanted)| found == wanted).count();
        match (found.get(common), self.solutions.get(common)) {
            (Some(found), wanted) if wanted.is_none_or(|wanted| found.cmp(wanted) == Ordering::Less) => {
                Err(Flaw::FalseSolution(seen(found)))
            }
            (_, Some(wanted)) => Err(Flaw::LostSolution(seen(wanted))),
            _ => Ok(()),
        }
    }

    fn dive(&mut self, solver: &mut Solver, seed: u64) -> Result<(), Flaw> {
        const ACTIVITY: &str = "searching at random";
        self.begin(ACTIVITY);
        let ((sender, visits), model) = (mpsc::channel(), solver.model().clone());
        let found = self.enumerate(&model, solver.search().seed(seed).branch(Diver::new(&self.vars, sender)));
        for visit in visits.try_iter() {
            self.place.path.clone_from(&visit.path);
            self.place.left = visit.left.as_ref().map(|left| self.trial.case.domains_seen(left));
            self.examine(&visit, model.variables().len() > self.vars.len())?;
        }
        self.begin(ACTIVITY);
        self.compare(found)
    }

    fn examine(&self, visit: &Visit, has_helpers: bool) -> Result<(), Flaw> {
        let Trial { check, case, data, is_reified, .. } = *self.trial;
        let below = self.solutions.iter().filter(|values| visit.leads_to(values));
        let is_left = |values: &[i32]| {
            visit.left.as_ref().is_some_and(|left| left.iter().zip(values).all(|(set, &value)| set.contains(value)))
        };
        if let Some(lost) = below.clone().find(|values| !is_left(values)) {
            return Err(Flaw::LostSolution(case.values_seen(lost)));
        }
        let (Some(left), Some(seen)) = (&visit.left, &self.place.left) else { return Ok(()) };

        let is_fixed = |domain: &Domain| domain.size() == 1;
        if let Some(values) = seen.iter().map(Domain::value).collect::<Option<Vec<_>>>() {
            if !has_helpers && !self.holds(&values) {
                return Err(Flaw::FalseSolution(values));
            }
        } else if is_reified && seen[..seen.len() - 1].iter().all(is_fixed) {
            return Err(Flaw::OpenControl);
        }
        if check.expects_fixpoint && !self.is_fixpoint(left)? {
            return Err(Flaw::NotAtFixpoint);
        }

        // A reified form owes the claims only once its control is true.
        let (plain, control) = seen.split_at(seen.len() - usize::from(is_reified));
        if case.has_repeats() || control.iter().any(|control| control.value() != Some(1)) {
            return Ok(());
        }
        if let Some(claimed) = check.claim {
            let below: Vec<_> = below.map(|values| case.values_seen(values)).collect();
            if let Some((at, value)) = claimed.unsupported(seen, &below, |values| self.holds(values)) {
                return Err(Flaw::TooWeak { claimed, var: self.scope[at], value });
            }
        }
        if check.own_claim.as_ref().is_none_or(|claim| claim(plain, data)) { Ok(()) } else { Err(Flaw::BrokenClaim) }
    }

    /// Whether new propagators, woken for their whole scope on these domains, leave them alone.
    fn is_fixpoint(&self, left: &[Domain]) -> Result<bool, Flaw> {
        // Declaring narrower domains instead might have the compiler choose other propagators.
        let mut model = self.bare.clone();
        model.post(Restriction(self.vars.iter().copied().zip(left.iter().cloned()).collect()));
        let again = compile(&self.posted(model), &self.trial.check.options)?.search().propagate();
        Ok(again.is_some_and(|again| self.vars.iter().zip(left).all(|(&var, domain)| again.get(var) == *domain)))
    }
}

fn compile(model: &Model, options: &Options) -> Result<Solver, Flaw> {
    Solver::with_options(model, options.clone()).map_err(Flaw::Refused)
}

/// Cheap, so that it has run by the time that the first fixpoint wakes every propagator.
#[derive(Clone)]
struct Restriction(Vec<(Var, Domain)>);

impl Propagator for Restriction {
    fn scope(&self) -> Vec<Var> {
        self.0.iter().map(|(var, _)| *var).collect()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.0.iter().try_for_each(|(var, domain)| store.restrict(*var, domain))
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }
}
