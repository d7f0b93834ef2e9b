//! Forbidden rows: a value goes when its live rows are all the combinations that it is in.

use super::rows::{Cells, Column, Rows};
use crate::constraints::support::{all_ones, refill};
use crate::engine::{Conflict, Propagator, Setup, Store, Var};

pub(super) const KIND: &str = "forbid";

#[derive(Clone)]
pub(super) struct Forbidden {
    rows: Rows,
    /// Scratch: by letter of one column, how many live rows have it.
    tallies: Vec<u64>,
}

impl Forbidden {
    /// `cells` has `count` rows, one after another.
    pub(super) fn new(vars: &[Var], cells: &[i32], count: usize) -> Self {
        Self { rows: Rows::new(vars, cells, count), tallies: Vec::new() }
    }
}

fn tally(rows: &Rows, block: &[u64], column: &Column, tallies: &mut Vec<u64>) {
    refill(tallies, column.alphabet.len(), 0);
    match &column.cells {
        Cells::Masks(masks) => {
            for letter in all_ones(&block[column.letters_at..][..column.alphabet.words()]) {
                tallies[letter] = count_live(rows, block, |word| masks[letter * rows.words + word]);
            }
        }
        Cells::Letters(cells) => rows.live(block).for_each(|row| tallies[cells[row] as usize] += 1),
    }
}

fn count_live(rows: &Rows, block: &[u64], mask: impl Fn(usize) -> u64) -> u64 {
    rows.busy(block).iter().map(|&word| u64::from((block[word as usize] & mask(word as usize)).count_ones())).sum()
}

impl Propagator for Forbidden {
    fn scope(&self) -> Vec<Var> {
        self.rows.scope()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.rows.attach(setup);
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        while let Some(position) = store.next_changed() {
            self.rows.update(store, position);
        }
        let rows = &self.rows;
        let live = count_live(rows, store.words(rows.block), |_| !0);
        if live == 0 {
            store.retire();
            return Ok(());
        }
        // If this overflows, then what is left after dividing by any one size is still more than `live`.
        let product = rows.columns.iter().try_fold(1u64, |product, column| product.checked_mul(store.size(column.var)));
        let Some(combinations) = product else { return Ok(()) };
        if combinations == live {
            return store.fail();
        }
        for column in rows.columns.iter() {
            // Narrowing one column changes neither the size of the next nor, until the next run, the rows.
            let others = combinations / store.size(column.var);
            if others <= live {
                tally(rows, store.words(rows.block), column, &mut self.tallies);
                for (letter, _) in self.tallies.iter().enumerate().filter(|&(_, &tally)| tally == others) {
                    store.remove(column.var, column.alphabet.value(letter))?;
                }
            }
        }
        Ok(())
    }

    fn kind(&self) -> &'static str {
        KIND
    }
}
