//! Solutions as MiniZinc reads them.

use std::fmt::Write;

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
                    let written = if first > last { write!(text, "{{}}, ") } else { write!(text, "{first}..{last}, ") };
                    written.expect("a string takes any write");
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

    pub(super) fn vars(&self) -> impl Iterator<Item = Var> {
        self.gaps.iter().map(|gap| gap.var)
    }

    pub(super) fn fill(&self, solution: &Solution, text: &mut String) {
        for gap in &self.gaps {
            text.push_str(&gap.before);
            match (solution.value(gap.var), gap.is_bool) {
                (truth, true) => text.push_str(if truth == 0 { "false" } else { "true" }),
                // Most values are this small, and `write!` costs more than finding a solution can.
                (value @ 0..100, false) => {
                    if value >= 10 {
                        text.push(digit(value / 10));
                    }
                    text.push(digit(value % 10));
                }
                (value, false) => write!(text, "{value}").expect("a string takes any write"),
            }
        }
        text.push_str(&self.ending);
    }
}

fn digit(value: i32) -> char {
    char::from(b'0' + value as u8)
}
