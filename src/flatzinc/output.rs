//! Solutions as MiniZinc reads them.

use super::program::{Id, Output};
use crate::{Solution, Var};

/// The text of a solution, with a gap for each value. Printing millions must cost little.
#[derive(Clone, Debug)]
pub(super) struct Template {
    gaps: Vec<Gap>,
    ending: String,
}

#[derive(Clone, Debug)]
struct Gap {
    before: String,
    var: Var,
    is_bool: bool,
}

impl Template {
    pub(super) fn new(outputs: &[Output], var: impl Fn(Id) -> Var) -> Self {
        let (mut gaps, mut text) = (Vec::new(), String::new());
        for Output { name, ids, is_bool, dimensions } in outputs {
            text += &format!("{name} = ");
            if !dimensions.is_empty() {
                text += &format!("array{}d(", dimensions.len());
                for (first, last) in dimensions {
                    text += &if first > last { "{}, ".into() } else { format!("{first}..{last}, ") };
                }
                text.push('[');
            }
            for (position, &id) in ids.iter().enumerate() {
                text += if position == 0 { "" } else { ", " };
                gaps.push(Gap { before: std::mem::take(&mut text), var: var(id), is_bool: *is_bool });
            }
            text += if dimensions.is_empty() { ";\n" } else { "]);\n" };
        }
        Self { gaps, ending: text }
    }

    pub(super) fn fill(&self, solution: &Solution, text: &mut String) {
        for gap in &self.gaps {
            text.push_str(&gap.before);
            match (solution.value(gap.var), gap.is_bool) {
                (truth, true) => text.push_str(if truth == 0 { "false" } else { "true" }),
                // `write!` costs more than finding a solution can.
                (value, false) => text.push_str(itoa::Buffer::new().format(value)),
            }
        }
        text.push_str(&self.ending);
    }
}
