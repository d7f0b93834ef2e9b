//! All the checks, on one case.

use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;

use super::case::Case;
use super::check::Settings;
use super::dive::{Diver, Visit};
use super::reasons::Examiner;
use super::report::{Place, Report};
use super::{CounterExample, Flaw, oracle};
use crate::{Domain, Method, Model, Options, Search, Solver, Strength, Var};

const DIVES: u64 = 2;

/// A constraint with the data of one case.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) post: &'a dyn Fn(&mut Model, &[Var]),
    /// On values by position.
    pub(super) holds: &'a dyn Fn(&[i32]) -> bool,
    pub(super) own_claim: &'a dyn Fn(&[Domain]) -> bool,
    pub(super) data: &'a dyn Debug,
    /// The last variable is then the control.
    pub(super) is_reified: bool,
}

struct Trial<'a> {
    check: &'a Settings<'a>,
    case: &'a Case,
    subject: Subject<'a>,
    /// Plain variables, and the scope that views them.
    vars: Vec<Var>,
    scope: Vec<Var>,
    /// The variables alone.
    bare: Model,
    /// Whether the constraint adds variables of its own.
    has_helpers: bool,
    /// By variable, in lexicographic order.
    solutions: Vec<Vec<i32>>,
    place: Place,
}

pub(super) fn run(check: &Settings<'_>, case: &Case, subject: Subject<'_>) -> Result<(), CounterExample> {
    let (bare, scope) = case.declare();
    let vars = bare.variables().to_vec();
    let solutions = Vec::new();
    let place = Place::default();
    let mut trial = Trial { check, case, subject, vars, scope, bare, has_helpers: false, solutions, place };
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| trial.run())).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Flaw::Panicked(message.unwrap_or("no message").to_owned()))
    });
    outcome.map_err(|flaw| {
        let declared = case.domains_seen(&case.domains);
        let data = format!("{:?}", subject.data);
        CounterExample(Box::new(Report { flaw, scope: trial.scope, declared, data, place: trial.place }))
    })
}

impl Trial<'_> {
    fn run(&mut self) -> Result<(), Flaw> {
        let check = self.check;
        let case = self.case;
        let seed = u64::from(self.case.seed);
        self.begin("trying the predicate");
        let is_solution = |values: &Vec<i32>| (self.subject.holds)(&case.values_seen(values));
        self.solutions = oracle::assignments(&case.domains).filter(is_solution).collect();

        self.begin("posting");
        let model = self.posted(self.bare.clone());
        self.has_helpers = model.variables().len() > self.vars.len();
        let mut solver = compile(&model, &check.options)?;
        for dive in 0..DIVES {
            self.dive(&mut solver, seed * DIVES + dive)?;
        }
        self.begin("asking for reasons");
        Examiner::new(&mut solver, case, &self.vars, &self.solutions).run(&mut self.place.path)?;

        if let Some(customize) = &check.search {
            self.begin("searching as the check asks");
            self.compare(self.enumerate(customize(solver.search().seed(seed), &self.scope)))?;
        }
        for &method in Method::ALL {
            // Without any pruning, search would try every value of a helper variable, which can have billions.
            if method != Method::Chronological || !self.has_helpers {
                self.begin(&format!("searching by the method {method}"));
                self.compare(self.enumerate(compile(&model, &check.options.clone().method(method))?.search()))?;
            }
        }
        self.begin("searching with learning");
        self.compare(self.enumerate(compile(&model, &check.options.clone().learning(true))?.search()))
    }

    fn begin(&mut self, activity: &str) {
        let form = if self.subject.is_reified { ", reified" } else { "" };
        self.place = Place { activity: format!("{activity}{form}"), ..Place::default() };
    }

    fn posted(&self, mut model: Model) -> Model {
        (self.subject.post)(&mut model, &self.scope);
        model
    }

    /// The solutions by variable, in lexicographic order.
    fn enumerate(&self, search: Search<'_>) -> Vec<Vec<i32>> {
        let search = if self.has_helpers { search.distinct_on(&self.vars) } else { search };
        let mut found: Vec<_> = search.solutions().map(|solution| solution.values(&self.vars)).collect();
        found.sort_unstable();
        found
    }

    fn compare(&self, found: Vec<Vec<i32>>) -> Result<(), Flaw> {
        let first_missing = |some: &[Vec<i32>], from: &[Vec<i32>]| {
            some.iter().find(|values| from.binary_search(values).is_err()).map(|values| self.case.values_seen(values))
        };
        if let Some(pair) = found.windows(2).find(|pair| pair[0] == pair[1]) {
            Err(Flaw::RepeatedSolution(self.case.values_seen(&pair[0])))
        } else if let Some(values) = first_missing(&found, &self.solutions) {
            Err(Flaw::FalseSolution(values))
        } else {
            first_missing(&self.solutions, &found).map(Flaw::LostSolution).map_or(Ok(()), Err)
        }
    }

    fn dive(&mut self, solver: &mut Solver, seed: u64) -> Result<(), Flaw> {
        const ACTIVITY: &str = "searching at random";
        self.begin(ACTIVITY);
        let (sender, visits) = mpsc::channel();
        let found = self.enumerate(solver.search().seed(seed).branch(Diver::new(&self.vars, sender)));
        for visit in visits.try_iter() {
            self.place.path.clone_from(&visit.path);
            self.place.left = visit.left.as_ref().map(|left| self.case.domains_seen(left));
            self.examine(&visit)?;
        }
        self.begin(ACTIVITY);
        self.compare(found)
    }

    fn examine(&self, visit: &Visit) -> Result<(), Flaw> {
        let Self { check, case, subject: Subject { holds, own_claim, is_reified, .. }, has_helpers, .. } = *self;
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
            if !has_helpers && !holds(&values) {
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
            if let Some((at, value)) = claimed.unsupported(seen, &below, holds) {
                return Err(Flaw::TooWeak { claimed, var: self.scope[at], value });
            }
        }
        if own_claim(plain) { Ok(()) } else { Err(Flaw::BrokenClaim) }
    }

    /// Whether new propagators, woken for their whole scope on these domains, leave them alone.
    fn is_fixpoint(&self, left: &[Domain]) -> Result<bool, Flaw> {
        // Declaring narrower domains instead might have the compiler choose other propagators, and presolve passes over
        // what has a strength. Memberships are cheap, so they have run before the first fixpoint wakes the others.
        let mut model = self.bare.clone();
        for (var, domain) in self.vars.iter().zip(left) {
            model.require(var.is_in(domain)).strength(Strength::Domain);
        }
        let again = compile(&self.posted(model), &self.check.options)?.search().propagate();
        Ok(again.is_some_and(|again| self.vars.iter().zip(left).all(|(&var, domain)| again.get(var) == *domain)))
    }
}

fn compile(model: &Model, options: &Options) -> Result<Solver, Flaw> {
    Solver::with_options(model, options.clone()).map_err(Flaw::Refused)
}
