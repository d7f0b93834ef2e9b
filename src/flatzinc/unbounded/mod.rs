//! `var int`, whose values may not fit the engine's 32 bits.
//!
//! A final status is given only if it holds over all the integers. Interval arithmetic first bounds what variables it
//! can. Any other is *cut off*: only its values within 32 bits are searched. When that search is complete, it has missed
//! nothing if every solution has a twin within range. Failing that, a second search looks for what it may have missed,
//! in a relaxation where each end of `i32` also stands for all the values beyond it. Every real solution has an image
//! there, so if the relaxation has nothing new, neither have the integers.

mod gaps;
mod inference;
mod intervals;
mod relaxed;
mod span;

use super::post::build;
use super::program::{Constraint, Id, Linear, Program, Relation, Rule, Test, Unbounded, Variable};
use super::{Cause, Error};
use crate::{Domain, Limits, Model, ModelError, Solution, Solver, Var};
use inference::infer;
use relaxed::Relaxed;
use span::Span;

/// How many variables a warning names.
const MOST_NAMED: usize = 3;

/// A file in which some variables are cut off, as it was before any rewriting that relies on 32 bits.
#[derive(Debug)]
pub(super) struct CutOff {
    variables: Vec<Variable>,
    constraints: Vec<Constraint>,
    /// By variable: its bounds over the integers.
    spans: Vec<Span>,
    cut: Vec<Unbounded>,
    outputs: Vec<Id>,
    objective: Option<(Id, bool)>,
    /// Names the variables that are cut off.
    pub(super) warning: String,
}

/// What a complete search within 32 bits has found.
#[derive(Clone, Copy)]
pub(super) enum Verdict {
    /// This many solutions that differ in their outputs, perhaps none.
    Solutions(u64),
    /// The best value of the objective.
    Optimum(i32),
}

/// Narrows the domains of the unbounded variables, and tells if some may still go beyond 32 bits.
pub(super) fn infer_bounds(program: &mut Program) -> Result<Option<CutOff>, Error> {
    // A position or a symbol was confined as it was read.
    let mut cut = std::mem::take(&mut program.unbounded);
    cut.retain(|variable| program.domain(variable.id).size() == 1 << 32);
    if cut.is_empty() {
        return Ok(None);
    }
    let mut spans: Vec<Span> = program.variables.iter().map(|variable| Span::of(&variable.domain)).collect();
    cut.iter().for_each(|variable| spans[variable.id] = Span::ALL);
    let Some(spans) = infer(&program.constraints, &cut, spans) else {
        program.narrow(cut[0].id, &Domain::default());
        return Ok(None);
    };
    for Unbounded { id, name, line } in &cut {
        if spans[*id].misses() {
            return Err(Cause::ForcedOutOfRange.at(*line, &format!("var int: {name}")));
        }
        program.narrow(*id, &spans[*id].clamped().into());
    }
    cut.retain(|variable| !spans[variable.id].fits());
    // The user's own variables are named first.
    cut.sort_by_key(|variable| program.variables[variable.id].is_introduced);
    Ok((!cut.is_empty()).then(|| CutOff {
        variables: program.variables.clone(),
        constraints: program.constraints.clone(),
        spans,
        warning: needs_bounds(cut.iter()),
        cut,
        outputs: program.printed().collect(),
        objective: program.objective,
    }))
}

impl CutOff {
    /// `None` if the verdict is shown, within the limits, to hold over all the integers. Otherwise, a warning that
    /// names the variables at fault.
    pub(super) fn doubt(&self, verdict: Verdict, limits: Limits) -> Result<Option<String>, ModelError> {
        let constraints: Vec<_> = self.constraints.iter().cloned().chain(self.improvement(verdict)).collect();
        let Some(spans) = infer(&constraints, &self.cut, self.spans.clone()) else { return Ok(None) };
        let cut = self.cut.iter().filter(|variable| !spans[variable.id].fits());
        let prints_cut = matches!(verdict, Verdict::Solutions(1..)) && self.outputs.iter().any(|&id| !spans[id].fits());
        if !prints_cut && gaps::can_be_closed(&constraints, &spans) {
            return Ok(None);
        }
        let (model, vars) = self.relaxation(constraints, &spans);
        let var = |id: Id| vars[id].expect("what is cut off or printed is kept");
        let is_at_edge = |id: Id, solution: &Solution| spans[id].edges().any(|edge| solution.value(var(id)) == edge);

        let mut beyond = model.clone();
        beyond.clause(cut.clone().flat_map(|cut| spans[cut.id].edges().map(|edge| var(cut.id).equals(edge))));
        let witness = match Solver::new(&beyond)?.search().limit(limits.clone()).first() {
            Ok(None) => return Ok(None),
            Ok(Some(witness)) => witness,
            Err(_) => return Ok(Some(needs_bounds(cut))),
        };
        // Values beyond 32 bits do no harm to a list of solutions, if they lead to no other outputs.
        if let Verdict::Solutions(listed @ 1..) = verdict {
            let mut solver = Solver::new(&model)?;
            let search = solver.search().distinct_on(self.outputs.iter().map(|&id| var(id)));
            let is_within = |solution: Solution| !self.outputs.iter().any(|&id| is_at_edge(id, &solution));
            // The limit stops the search if there are more.
            if search.limit(limits.solutions(listed + 1)).solutions().all(|found| found.is_ok_and(is_within)) {
                return Ok(None);
            }
        }
        Ok(Some(needs_bounds(cut.filter(|variable| is_at_edge(variable.id, &witness)))))
    }

    /// That the objective is better than the optimum.
    fn improvement(&self, verdict: Verdict) -> Option<Constraint> {
        let (Verdict::Optimum(best), Some((objective, maximises))) = (verdict, self.objective) else { return None };
        let sign = if maximises { -1 } else { 1 };
        let better =
            Linear { terms: vec![(sign, objective)], relation: Relation::AtMost, bound: sign * i64::from(best) - 1 };
        Some(Constraint { rule: Rule::Holds(Test::Linear(better)), strength: None, line: 0 })
    }

    /// The model in which the constraints on variables that are cut off are relaxed, and its variables.
    fn relaxation(&self, constraints: Vec<Constraint>, spans: &[Span]) -> (Model, Vec<Option<Var>>) {
        let reaches_beyond = |constraint: &Constraint| constraint.rule.ids().iter().any(|&id| !spans[id].fits());
        let (relaxed, exact): (Vec<_>, Vec<_>) = constraints.into_iter().partition(reaches_beyond);
        let mut program = Program::default();
        program.variables = self.variables.clone();
        program.constraints = exact;
        program.ids().for_each(|id| program.narrow(id, &spans[id].clamped().into()));
        let read = relaxed.iter().flat_map(|constraint| constraint.rule.ids());
        for id in read.chain(self.cut.iter().map(|variable| variable.id)).chain(self.outputs.iter().copied()) {
            program.variables[id].is_introduced = false;
        }
        let (mut model, vars) = build(&mut program);
        for Constraint { rule, .. } in relaxed {
            model.post(Relaxed::new(rule, |id| vars[id].expect("it is not introduced"), spans));
        }
        (model, vars)
    }
}

fn needs_bounds<'a>(mut variables: impl Iterator<Item = &'a Unbounded>) -> String {
    let named =
        variables.by_ref().take(MOST_NAMED).map(|Unbounded { name, line, .. }| format!("`{name}` (line {line})"));
    let mut names = named.collect::<Vec<_>>().join(", ");
    if let more @ 1.. = variables.count() {
        names += &format!(" and {more} more");
    }
    format!("only values within 32 bits are searched; declare bounds for {names}")
}
