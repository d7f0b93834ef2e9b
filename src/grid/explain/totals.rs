//! The "rule of 45" in words. The sums themselves are the compiler's.

use super::desk::Desk;
use crate::{ConstraintId, Var};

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
    pub(super) fn of(desk: &Desk<'_>, inference: usize) -> Self {
        let (inference, words) = (desk.inference(inference), desk.words);
        let (mut ids, sums): (Vec<ConstraintId>, Vec<_>) =
            inference.constraints().iter().partition(|id| desk.groups.contains_key(id));
        ids.sort_unstable();
        let members: Vec<Var> = ids.iter().flat_map(|id| desk.groups[id].vars()).copied().collect();
        let (houses, terms) = (words.constraints(ids), inference.scope().len());
        let is_plain = |var: &Var| var.offset() == 0 && words.cell(*var).is_some_and(|(_, shown)| shown == *var);
        if terms == 0 || !members.iter().chain(inference.scope()).all(is_plain) {
            let grounds = format!("the total of {houses}, less {}", words.constraints(sums));
            return Self { equation: None, grounds, houses, terms };
        }

        // These sums are the same in every solution, so they can be read from one.
        let sum = |vars: &[Var]| vars.iter().map(|&var| i64::from(desk.solution.value(var))).sum::<i64>();
        let (missed, stick_out): (Vec<Var>, Vec<Var>) = inference.scope().iter().partition(|var| members.contains(var));
        let (whole, rest) = (sum(&members), sum(&missed) - sum(&stick_out));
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
