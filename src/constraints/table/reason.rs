//! Why no row of a table is left: for each, one of its values is gone.

use super::rows::{Cells, Column, Rows};
use crate::constraints::support::all_ones;
use crate::engine::{Past, Reason};

/// The rows that the granted domains rule out cost nothing. Then each column in turn cites the values
/// of the rows that are still standing.
pub(super) fn explain(rows: &Rows, reason: &mut Reason<'_>) -> bool {
    let mut standing = rows.all();
    for domains in [reason.granted(), reason.past()] {
        for column in rows.columns.iter() {
            knock_out(column, domains, &mut standing, reason);
        }
    }
    standing.iter().all(|&word| word == 0)
}

fn knock_out(column: &Column, domains: Past<'_>, standing: &mut [u64], reason: &mut Reason<'_>) {
    let var = column.var;
    let (min, max) = (domains.min(var), domains.max(var));
    // A wide variable is better told by its bounds than by many holes.
    let is_wide = reason.is_wide(var);
    let mut cite = |value: i32| match value {
        _ if is_wide && value < min => reason.cite_min(var, i64::from(value) + 1),
        _ if is_wide && value > max => reason.cite_max(var, i64::from(value) - 1),
        _ => reason.cite_removed(var, value),
    };
    match &column.cells {
        Cells::Masks(masks) => {
            let words = standing.len();
            for letter in column.alphabet.gone(domains, var) {
                let mask = &masks[letter * words..][..words];
                if mask.iter().zip(&*standing).any(|(mask, rows)| mask & rows != 0) {
                    for (rows, mask) in standing.iter_mut().zip(mask) {
                        *rows &= !mask;
                    }
                    cite(column.alphabet.value(letter));
                }
            }
        }
        Cells::Letters(letters) => {
            let value = |row: usize| column.alphabet.value(letters[row] as usize);
            let fallen: Vec<usize> = all_ones(standing).filter(|&row| !domains.contains(var, value(row))).collect();
            for row in fallen {
                standing[row / 64] ^= 1 << (row % 64);
                cite(value(row));
            }
        }
    }
}
