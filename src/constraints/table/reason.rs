//! Why no row of a table is left: for each, one of its values is gone.

use super::rows::{Cells, Column, Rows};
use crate::constraints::support::all_ones;
use crate::engine::{Past, Reason, Var};

/// The rows that the granted domains rule out cost nothing. Then each column in turn cites the values
/// of the rows that are still standing.
pub(super) fn explain(rows: &Rows, reason: &mut Reason<'_>) -> bool {
    let (mut standing, mut blamed) = (rows.all(), Vec::with_capacity(64));
    for domains in [reason.granted(), reason.past()] {
        for column in rows.columns.iter() {
            blamed.clear();
            knock_out(column, domains, &mut standing, &mut blamed);
            cite_gone(reason, domains, column.var, &blamed);
        }
    }
    standing.iter().all(|&word| word == 0)
}

/// Takes out the rows whose value in this column is gone, and lists those values in ascending order.
fn knock_out(column: &Column, domains: Past<'_>, standing: &mut [u64], blamed: &mut Vec<i32>) {
    match &column.cells {
        Cells::Masks(masks) => {
            let words = standing.len();
            column.alphabet.gone(domains, column.var).for_each(|letter| {
                let mut fallen = 0;
                for (rows, mask) in standing.iter_mut().zip(&masks[letter * words..]) {
                    fallen |= *rows & mask;
                    *rows &= !mask;
                }
                if fallen != 0 {
                    blamed.push(column.alphabet.value(letter));
                }
            });
        }
        Cells::Letters(letters) => {
            let value = |row: usize| column.alphabet.value(letters[row] as usize);
            let fallen: Vec<usize> =
                all_ones(standing).filter(|&row| !domains.contains(column.var, value(row))).collect();
            for row in fallen {
                standing[row / 64] ^= 1 << (row % 64);
                blamed.push(value(row));
            }
            blamed.sort_unstable();
            blamed.dedup();
        }
    }
}

/// Each hole of a wide variable is a fact of its own, so it is better told by bounds and by runs.
fn cite_gone(reason: &mut Reason<'_>, domains: Past<'_>, var: Var, mut values: &[i32]) {
    if reason.is_wide(var) {
        let (min, max) = (domains.min(var), domains.max(var));
        let (below, rest) = values.split_at(values.partition_point(|&value| value < min));
        let (between, above) = rest.split_at(rest.partition_point(|&value| value < max));
        if let Some(&value) = below.last() {
            reason.cite_min(var, i64::from(value) + 1);
        }
        if let Some(&value) = above.first() {
            reason.cite_max(var, i64::from(value) - 1);
        }
        values = between;
    }
    for run in values.chunk_by(|&value, &next| value + 1 == next) {
        reason.cite_removed_range(var, run[0], run[run.len() - 1]);
    }
}
