//! Sums in words, and the "rule of 45". The sums themselves are the compiler's.

use super::moves::shifted;
use super::position::Position;
use crate::{ConstraintId, Deduction, Domain, Var};

/// What stands between a sum and its grounds, in a step.
pub(super) const AS: &str = ", as ";

/// A sum that houses imply.
pub(super) struct Total {
    /// "r1c3 + r1c4 = 7", unless its variables are not simply cells.
    equation: Option<String>,
    /// "row 1 must add up to 45, and the cages inside make 38".
    grounds: String,
    houses: String,
    terms: usize,
}

impl Total {
    pub(super) fn of(position: &Position<'_>, inference: usize) -> Self {
        let inference = position.inference(inference);
        let words = position.words;
        let (mut ids, sums): (Vec<ConstraintId>, Vec<_>) =
            inference.constraints().iter().partition(|id| position.groups.contains_key(id));
        ids.sort_unstable();
        let members: Vec<Var> = ids.iter().flat_map(|id| position.groups[id].vars()).copied().collect();
        let houses = words.constraints(ids);
        let terms = inference.scope().len();
        let is_plain = |var: &Var| var.offset() == 0 && words.cell(*var).is_some_and(|(_, shown)| shown == *var);
        if terms == 0 || !members.iter().chain(inference.scope()).all(is_plain) {
            let grounds = format!("the total of {houses}, less {}", words.constraints(sums));
            return Self { equation: None, grounds, houses, terms };
        }

        // These sums are the same in every solution, so they can be read from one.
        let sum = |vars: &[Var]| vars.iter().map(|&var| i64::from(position.solution.value(var))).sum::<i64>();
        let (missed, stick_out): (Vec<Var>, Vec<Var>) = inference.scope().iter().partition(|var| members.contains(var));
        let whole = sum(&members);
        let rest = sum(&missed) - sum(&stick_out);
        let added = |vars: &[Var]| vars.iter().map(|&var| words.names([var])).collect::<Vec<_>>().join(" + ");
        let (inner, outer) = (added(&missed), added(&stick_out));
        let equation = match (missed.len(), stick_out.len(), rest) {
            (_, 0, _) => format!("{inner} = {rest}"),
            (0, ..) => format!("{outer} = {}", -rest),
            (.., 0) => format!("{inner} = {outer}"),
            (.., 1..) => format!("{inner} = {outer} + {rest}"),
            _ => format!("{outer} = {inner} + {}", -rest),
        };
        let which = match (missed.len(), stick_out.len()) {
            (_, 0) => "inside",
            (0, _) => "that reach in",
            _ => "mostly inside",
        };
        let grounds = format!("{houses} must add up to {whole}, and the cages {which} make {}", whole - rest);
        Self { equation: Some(equation), grounds, houses, terms }
    }

    /// For a step. `remark` is about the equation.
    pub(super) fn in_full(&self, remark: &str) -> String {
        match self.equation.as_ref().filter(|_| self.terms > 1) {
            Some(equation) => format!("{equation}{remark}{AS}{}", self.grounds),
            None => self.grounds.clone(),
        }
    }

    /// For a link of a chain.
    pub(super) fn in_brief(&self) -> String {
        match &self.equation {
            Some(equation) => format!("{equation} from {}", self.houses),
            None => self.grounds.clone(),
        }
    }
}

/// ", which must hold 5", if some deductions narrow a cell outside their sum. They do so only by needing a value.
pub(super) fn needed_values(position: &Position<'_>, deductions: &[Deduction]) -> String {
    let mut needed = Domain::default();
    for deduction in deductions {
        if let Some((inference, (var, lost))) = deduction.inference().zip(deduction.removed())
            && let Some((_, view)) = position.words.cell(var)
            && !position.own_vars(inference).contains(&var)
        {
            needed = needed.union(&shifted(lost, view.offset()));
        }
    }
    if needed.is_empty() {
        String::new()
    } else {
        format!(", which must hold {}", position.words.values(&needed, "and"))
    }
}
