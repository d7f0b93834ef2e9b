//! The arithmetic and element builtins, and the predicates of our solver library.

use super::values::range;
use crate::flatzinc::Cause;
use crate::flatzinc::program::{Global, Id, Program, Rule, Value};
use crate::{Automaton, Domain};

impl Program {
    pub(super) fn global(&mut self, name: &str, arguments: &[Value]) -> Result<Option<Rule>, Cause> {
        let (global, ids) = match (name, arguments) {
            ("int_abs", [_, _]) => (Global::Abs, self.scalars(arguments)?),
            ("int_times", [_, _, _]) => (Global::Product, self.scalars(arguments)?),
            ("int_div", [_, _, _]) => (Global::Quotient, self.scalars(arguments)?),
            ("int_mod", [_, _, _]) => (Global::Remainder, self.scalars(arguments)?),
            ("int_pow" | "int_pow_fixed", [_, _, _]) => (Global::Power, self.scalars(arguments)?),
            ("int_min", [_, _, _]) => (Global::Min, self.scalars(arguments)?),
            ("int_max", [_, _, _]) => (Global::Max, self.scalars(arguments)?),
            ("array_int_minimum", [least, array]) => (Global::Min, self.with_result(array, least)?),
            ("array_int_maximum", [greatest, array]) => (Global::Max, self.with_result(array, greatest)?),
            (
                "array_int_element" | "array_bool_element" | "array_var_int_element" | "array_var_bool_element",
                [index, array, result],
            ) => self.element(index, array, result)?,
            ("array_bool_xor", [array]) => (Global::Odd, self.literals(array)?.iter().map(|one| one.id).collect()),
            _ => return self.library_predicate(name, arguments),
        };
        Ok(Some(Rule::Global(global, ids)))
    }

    fn library_predicate(&mut self, name: &str, arguments: &[Value]) -> Result<Option<Rule>, Cause> {
        let (global, ids) = match (name, arguments) {
            ("fzn_all_different_int", [array]) => (Global::AllDifferent(None), self.id_array(array)?.to_vec()),
            ("dwindle_all_different_except", [array, exempt]) => {
                (Global::AllDifferent(Some(exempt.int()?)), self.id_array(array)?.to_vec())
            }
            ("dwindle_count", [array, value, total]) => (Global::Count(value.int()?), self.with_result(array, total)?),
            ("dwindle_cardinality", [array, values, totals]) => {
                let (values, totals) = (values.small_ints()?, self.id_array(totals)?);
                expect(values.len() == totals.len(), "as many totals as values")?;
                (Global::Cardinality(values), [self.id_array(array)?, totals].concat())
            }
            ("dwindle_table", [array, rows]) => {
                let (ids, rows) = (self.id_array(array)?, rows.small_ints()?);
                expect(rows.len().checked_rem(ids.len()) == Some(0), "whole rows, of one column or more")?;
                (Global::Table(rows), ids.to_vec())
            }
            ("dwindle_regular", [array, symbols, next, start, accepting]) => {
                let (ids, symbols) = (self.id_array(array)?, symbols.set()?);
                let automaton = automaton(&symbols, &next.ints()?, start.int()?, &*accepting.set()?)?;
                ids.iter().for_each(|&id| self.narrow(id, &symbols));
                (Global::Regular(automaton.into()), ids.to_vec())
            }
            ("fzn_lex_less_int" | "fzn_lex_less_bool" | "fzn_lex_lesseq_int" | "fzn_lex_lesseq_bool", [a, b]) => {
                let (a, b) = (self.id_array(a)?, self.id_array(b)?);
                (Global::Lex { split: a.len(), is_strict: !name.contains("lesseq") }, [a, b].concat())
            }
            ("dwindle_inverse", [f, f_first, g, g_first]) => {
                let f = self.id_array(f)?;
                let g = self.id_array(g)?;
                let firsts = [f_first.int()?, g_first.int()?];
                self.confine_to_positions(&f, firsts[1], g.len())?;
                self.confine_to_positions(&g, firsts[0], f.len())?;
                (Global::Inverse { split: f.len(), firsts }, [f, g].concat())
            }
            ("dwindle_circuit" | "dwindle_subcircuit", [next, first]) => {
                let (next, first) = (self.id_array(next)?, first.int()?);
                self.confine_to_positions(&next, first, next.len())?;
                let global = if name == "dwindle_circuit" { Global::Circuit } else { Global::Subcircuit };
                (global(first), next.to_vec())
            }
            ("dwindle_cumulative", [starts, durations, demands, capacity]) => {
                let parts = self.parts_of_tasks(&[starts, durations, demands])?;
                (Global::Cumulative, [parts, vec![self.id(capacity)?]].concat())
            }
            ("dwindle_disjunctive", [starts, durations]) => {
                (Global::Disjunctive, self.parts_of_tasks(&[starts, durations])?)
            }
            _ => return Ok(None),
        };
        Ok(Some(Rule::Global(global, ids)))
    }

    fn scalars(&mut self, values: &[Value]) -> Result<Vec<Id>, Cause> {
        values.iter().map(|value| self.id(value)).collect()
    }

    fn with_result(&mut self, array: &Value, result: &Value) -> Result<Vec<Id>, Cause> {
        Ok([&self.id_array(array)?[..], &[self.id(result)?]].concat())
    }

    fn parts_of_tasks(&mut self, arrays: &[&Value]) -> Result<Vec<Id>, Cause> {
        let parts = arrays.iter().map(|array| self.id_array(array)).collect::<Result<Vec<_>, _>>()?;
        expect(parts.iter().all(|part| part.len() == parts[0].len()), "arrays of the same length")?;
        Ok(parts.concat())
    }

    fn element(&mut self, index: &Value, array: &Value, result: &Value) -> Result<(Global, Vec<Id>), Cause> {
        let index = self.id(index)?;
        if let Value::Ints(entries) = array {
            self.confine_to_positions(&[index], 1, entries.len())?;
            return Ok((Global::Element(array.small_ints()?), vec![index, self.id(result)?]));
        }
        let rest = self.with_result(array, result)?;
        self.confine_to_positions(&[index], 1, rest.len() - 1)?;
        Ok((Global::ElementVar, [vec![index], rest].concat()))
    }

    /// The engine counts positions from 0. Once they are confined, shifting them cannot leave `i32`.
    fn confine_to_positions(&mut self, ids: &[Id], first: i32, count: usize) -> Result<(), Cause> {
        let positions = range(first.into(), i128::from(first) + count as i128 - 1)?;
        ids.iter().for_each(|&id| self.narrow(id, &positions));
        Ok(())
    }
}

fn expect(holds: bool, expected: &'static str) -> Result<(), Cause> {
    if holds { Ok(()) } else { Err(Cause::Expected(expected)) }
}

/// `next` has a row for each state, from 1, and a column for each symbol. State 0 rejects.
fn automaton(symbols: &Domain, next: &[i64], start: i64, accepting: &Domain) -> Result<Automaton, Cause> {
    let width = usize::try_from(symbols.size()).unwrap_or(usize::MAX);
    expect(next.len().checked_rem(width) == Some(0), "a transition for each state and each symbol")?;
    let states = 1..=next.len() / width;
    let is_state = |state: i64| usize::try_from(state).is_ok_and(|state| states.contains(&state));
    expect(is_state(start) && next.iter().all(|&to| to == 0 || is_state(to)), "states that the automaton has")?;
    let transitions = states.clone().zip(next.chunks(width)).flat_map(|(from, row)| {
        symbols.values().zip(row).filter(|&(_, &to)| to != 0).map(move |(symbol, &to)| (from, symbol, to as usize))
    });
    let accepting = states.clone().filter(|&state| i32::try_from(state).is_ok_and(|state| accepting.contains(state)));
    Ok(Automaton::new(start as usize, transitions, accepting))
}
