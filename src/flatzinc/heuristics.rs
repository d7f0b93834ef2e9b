//! MiniZinc's choices of variable and of value.

use crate::{Branch, Literal, Node, TieBreak, ValueChoice, Var, VarChoice};

/// Sets one half of a brancher.
pub(super) type Heuristic = fn(Branch) -> Branch;

pub(super) fn variable(name: &str) -> Option<Heuristic> {
    Some(match name {
        "input_order" => |branch| branch.variable(VarChoice::InputOrder),
        "first_fail" => |branch| branch.variable(VarChoice::Mrv(TieBreak::First)),
        "most_constrained" => |branch| branch.variable(VarChoice::Mrv(TieBreak::Degree)),
        "dom_w_deg" => |branch| branch.variable(VarChoice::ConflictScore),
        "anti_first_fail" => |branch| branch.variable_by(|node, var| -(node.size(var) as f64)),
        "smallest" => |branch| branch.variable_by(|node, var| node.min(var).into()),
        "largest" => |branch| branch.variable_by(|node, var| -f64::from(node.max(var))),
        "occurrence" => |branch| branch.variable_by(|node, var| -(node.degree(var) as f64)),
        "max_regret" => |branch| {
            branch.variable_by(|node, var| {
                f64::from(node.min(var)) - f64::from(nth(node, var, 1.min(node.size(var) - 1)))
            })
        },
        _ => return None,
    })
}

pub(super) fn value(name: &str) -> Option<Heuristic> {
    Some(match name {
        "indomain" | "indomain_min" => |branch| branch.value(ValueChoice::Min),
        "indomain_max" => |branch| branch.value(ValueChoice::Max),
        "indomain_random" => |branch| branch.value(ValueChoice::Random),
        "indomain_split" => |branch| branch.value(ValueChoice::Split),
        "indomain_reverse_split" => |branch| branch.value(ValueChoice::ReverseSplit),
        "indomain_middle" => |branch| branch.value_by(|node, var| Literal::equal(var, middle(node, var))),
        "indomain_median" => |branch| branch.value_by(|node, var| Literal::equal(var, median(node, var))),
        "indomain_split_random" => |branch| branch.value_by(random_half),
        "indomain_interval" => |branch| branch.value_by(first_interval),
        "outdomain_min" => |branch| branch.value_by(|node, var| Literal::not_equal(var, node.min(var))),
        "outdomain_max" => |branch| branch.value_by(|node, var| Literal::not_equal(var, node.max(var))),
        "outdomain_median" => |branch| branch.value_by(|node, var| Literal::not_equal(var, median(node, var))),
        "outdomain_random" => |branch| branch.value_by(|node, var| Literal::not_equal(var, random(node, var))),
        _ => return None,
    })
}

/// The value that has `rank` others below it.
fn nth(node: &Node<'_>, var: Var, rank: u64) -> i32 {
    node.nth_value(var, rank).expect("the rank is below the size")
}

fn median(node: &Node<'_>, var: Var) -> i32 {
    nth(node, var, (node.size(var) - 1) / 2)
}

fn random(node: &mut Node<'_>, var: Var) -> i32 {
    let size = node.size(var);
    let rank = node.rng().below(size);
    nth(node, var, rank)
}

/// The mean of the bounds, rounded down.
fn midpoint(node: &Node<'_>, var: Var) -> i32 {
    node.min(var).wrapping_add_unsigned(node.max(var).abs_diff(node.min(var)) / 2)
}

/// The value nearest the mean of the bounds; the lower of two as near.
fn middle(node: &Node<'_>, var: Var) -> i32 {
    let twice_mean = i64::from(node.min(var)) + i64::from(node.max(var));
    let nearest_of_each = node.ranges(var).map(|run| midpoint(node, var).clamp(*run.start(), *run.end()));
    nearest_of_each.min_by_key(|&value| (2 * i64::from(value)).abs_diff(twice_mean)).expect("a domain has a value")
}

fn random_half(node: &mut Node<'_>, var: Var) -> Literal {
    let lower_half = Literal::at_most(var, midpoint(node, var));
    if node.rng().below(2) == 0 { lower_half } else { !lower_half }
}

/// The first run of consecutive values, or the lower half of the only one.
fn first_interval(node: &mut Node<'_>, var: Var) -> Literal {
    let end = node.ranges(var).next().map(|run| *run.end()).filter(|&end| end < node.max(var));
    Literal::at_most(var, end.unwrap_or(midpoint(node, var)))
}
