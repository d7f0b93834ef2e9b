//! From a [`Program`] to a [`Model`].

use super::program::{Constraint, Global, Id, Linear, Program, Relation, Rule, Signed, Test};
use super::simplify::{Definitions, Views};
use crate::{Condition, Expr, Model, Posted, Strength, Var};

/// Simplifies the program, and moves its constraints into a model. Returns that, and its variable for each of the
/// program's that has not gone.
pub(super) fn build(program: &mut Program) -> (Model, Vec<Option<Var>>) {
    let views = Views::recover(program);
    let definitions = Definitions::extract(program, &views);

    let mut model = Model::new();
    let vars = declare(&mut model, program, &views, &definitions);
    let poster = Poster { vars: &vars, views: &views, definitions: &definitions };
    for constraint in std::mem::take(&mut program.constraints) {
        poster.post(&mut model, constraint);
    }
    (model, vars)
}

fn declare(model: &mut Model, program: &Program, views: &Views, gone: &Definitions) -> Vec<Option<Var>> {
    let mut vars: Vec<Option<Var>> = Vec::with_capacity(program.variables.len());
    for id in program.ids() {
        // A root is older than its views.
        let (root, offset) = views.get(id);
        let var = if root == id {
            (!gone.is_gone(id)).then(|| model.var(program.domain(id)))
        } else {
            vars[root].map(|root| shifted(root, offset))
        };
        vars.push(var);
    }
    vars
}

/// Two values of `i32` can be further apart than `i32` holds.
fn shifted(mut var: Var, mut distance: i64) -> Var {
    while distance != 0 {
        let step = distance.clamp(i32::MIN.into(), i32::MAX.into());
        var = var + step as i32;
        distance -= step;
    }
    var
}

struct Poster<'a> {
    vars: &'a [Option<Var>],
    views: &'a Views,
    definitions: &'a Definitions,
}

impl Poster<'_> {
    fn post(&self, model: &mut Model, Constraint { rule, strength, line }: Constraint) {
        let name = format!("line {line}");
        let mut post_clauses = |otherwise: Option<Condition>, test: &Test, truth: bool| {
            for clause in self.clauses(test, truth) {
                model.clause(clause.into_iter().chain(otherwise.clone())).named(&name);
            }
        };
        match rule {
            Rule::Holds(test @ (Test::Any(_) | Test::All(_))) => post_clauses(None, &test, true),
            Rule::Holds(test) => {
                let posted = model.require(self.condition(&test)).named(name);
                if let Some(Strength::Domain) = strength {
                    posted.strength(Strength::Domain);
                }
            }
            Rule::If(control, test) => post_clauses(Some(self.var(control).is_false()), &test, true),
            Rule::Iff(control, test @ (Test::Any(_) | Test::All(_))) => {
                post_clauses(Some(self.var(control).is_false()), &test, true);
                post_clauses(Some(self.var(control).is_true()), &test, false);
            }
            Rule::Iff(control, test) => {
                model.iff(self.var(control).is_true(), self.condition(&test)).named(name);
            }
            Rule::Global(global, ids) => {
                let vars: Vec<Var> = ids.iter().map(|&id| self.var(id)).collect();
                let posted = post_global(model, &global, &vars).named(name);
                if let (Global::AllDifferent(_), Some(strength)) = (global, strength) {
                    posted.strength(strength);
                }
            }
        }
    }

    fn var(&self, id: Id) -> Var {
        self.vars[id].expect("a variable that a constraint reads is kept")
    }

    /// The clauses which say that the test has this truth.
    fn clauses(&self, test: &Test, truth: bool) -> Vec<Vec<Condition>> {
        let (parts, needs_all) = match test {
            Test::Any(literals) => (self.literals(literals), !truth),
            Test::All(literals) => (self.literals(literals), truth),
            _ => (vec![self.condition(test)], true),
        };
        let parts = parts.into_iter().map(|part| if truth { part } else { !part });
        if needs_all { parts.map(|part| vec![part]).collect() } else { vec![parts.collect()] }
    }

    fn literals(&self, literals: &[Signed]) -> Vec<Condition> {
        literals.iter().map(|&literal| self.literal(literal)).collect()
    }

    fn literal(&self, Signed { id, is_positive }: Signed) -> Condition {
        let definition = self.definitions.test(self.views.root(id));
        let condition = definition.map_or_else(|| self.var(id).is_true(), |test| self.condition(test));
        if is_positive { condition } else { !condition }
    }

    fn condition(&self, test: &Test) -> Condition {
        match test {
            Test::Member(id, set) => self.var(*id).is_in(&**set),
            Test::Linear(Linear { terms, relation, bound }) => {
                let sum: Expr = terms.iter().map(|&(factor, id)| Expr::term(factor, self.var(id))).sum();
                match relation {
                    Relation::Equal => sum.equals(*bound),
                    Relation::NotEqual => sum.differs_from(*bound),
                    Relation::AtMost => sum.at_most(*bound),
                }
            }
            Test::Any(_) | Test::All(_) => unreachable!("these are posted as clauses"),
        }
    }
}

fn post_global<'a>(model: &'a mut Model, global: &Global, vars: &[Var]) -> Posted<'a> {
    // Reading has checked that these fit.
    let small = |numbers: &[i64]| numbers.iter().map(|&number| number as i32).collect::<Vec<_>>();
    let from_zero = |vars: &[Var], first: i32| vars.iter().map(|&var| var - first).collect::<Vec<_>>();
    match (global, vars) {
        (Global::Abs, &[x, result]) => model.abs(x, result),
        (Global::Product, &[x, y, result]) => model.product(x, y, result),
        (Global::Quotient, &[x, y, result]) => model.quotient(x, y, result),
        (Global::Remainder, &[x, y, result]) => model.remainder(x, y, result),
        (Global::Power, &[x, y, result]) => model.power(x, y, result),
        (Global::Min, [others @ .., result]) => model.min(others, *result),
        (Global::Max, [others @ .., result]) => model.max(others, *result),
        (Global::Element(entries), &[index, result]) => model.element(index - 1, small(entries), result),
        (Global::ElementVar, [index, entries @ .., result]) => model.element_var(*index - 1, entries, *result),
        (Global::Count(value), [counted @ .., total]) => model.count(counted, *value, *total),
        (Global::Odd, _) => {
            let pairs = model.var(0..=i32::try_from(vars.len() / 2).unwrap_or(i32::MAX));
            model.require(vars.iter().sum::<Expr>().equals(2 * pairs + 1))
        }
        (Global::AllDifferent(None), _) => model.all_different(vars),
        (Global::AllDifferent(Some(exempt)), _) => model.all_different_except(vars, *exempt),
        (Global::Table(rows), _) => model.table(vars, small(rows).chunks(vars.len())),
        (Global::Regular(automaton), _) => model.regular(vars, automaton),
        (Global::Cardinality(values), _) => {
            let (counted, totals) = vars.split_at(vars.len() - values.len());
            model.cardinality(counted, small(values).into_iter().zip(totals.iter().copied()))
        }
        (&Global::Lex { split, is_strict: true }, _) => model.lex_less(&vars[..split], &vars[split..]),
        (&Global::Lex { split, is_strict: false }, _) => model.lex_at_most(&vars[..split], &vars[split..]),
        (&Global::Inverse { split, firsts: [f_first, g_first] }, _) => {
            model.inverse(from_zero(&vars[..split], g_first), from_zero(&vars[split..], f_first))
        }
        (&Global::Circuit(first), _) => model.circuit(from_zero(vars, first)),
        (&Global::Subcircuit(first), _) => model.subcircuit(from_zero(vars, first)),
        (Global::Cumulative, [parts @ .., capacity]) => {
            let count = parts.len() / 3;
            model.cumulative((0..count).map(|at| (parts[at], parts[count + at], parts[2 * count + at])), *capacity)
        }
        (Global::Disjunctive, _) => {
            let (starts, durations) = vars.split_at(vars.len() / 2);
            model.disjunctive(starts.iter().copied().zip(durations.iter().copied()))
        }
        _ => unreachable!("reading has checked the number of arguments"),
    }
}
