//! The rows of a table, and which of them are *live*: have all their values left.
//!
//! ```text
//! row      0 1 2 3          The reversible block:
//! x        1 1 2 3
//! x = 1    1 1 0 0  mask    | live rows | number of busy words | letters of x | letters of y | ..
//! x = 2    0 0 1 0  mask
//! ```

use std::sync::Arc;

use crate::constraints::support::{Alphabet, distinct, full_words, set_bit};
use crate::engine::{Conflict, ReversibleWords, Setup, Store, Var, ones};

/// Masks take a bit per row and letter, so a column with more letters is read row by row instead.
const MOST_MASKS: usize = 256;

/// Sets of rows with no more words than this are padded to a power of two.
pub(super) const MOST_PADDED: usize = 8;

pub(super) struct Column {
    pub(super) var: Var,
    pub(super) alphabet: Alphabet,
    pub(super) cells: Cells,
    /// Where the block has the column's letters. No live row uses any other.
    pub(super) letters_at: usize,
}

pub(super) enum Cells {
    /// For each letter in turn, the set of rows that have it.
    Masks(Vec<u64>),
    /// By row.
    Letters(Vec<u32>),
}

#[derive(Clone)]
pub(super) struct Rows {
    /// No two have the same variable.
    pub(super) columns: Arc<[Column]>,
    count: usize,
    /// How many words a set of rows takes.
    pub(super) words: usize,
    pub(super) block: ReversibleWords,
    /// Those words, the *busy* ones first: the ones with a live row. Backtracking restores only
    /// their number, which is enough, as no word moves once it is behind them.
    order: Vec<u32>,
}

impl Rows {
    /// Merges the columns of a repeated variable, and drops repeated rows.
    pub(super) fn new(vars: &[Var], cells: &[i32], count: usize) -> Self {
        let (firsts, places) = distinct(vars);
        let sources: Vec<usize> =
            (0..firsts.len()).filter_map(|column| places.iter().position(|&p| p == column)).collect();
        let agrees = |row: &&[i32]| {
            let base = |position: usize| vars[position].to_base(row[position]);
            firsts.len() == vars.len()
                || (0..vars.len()).all(|position| base(position) == base(sources[places[position]]))
        };
        let mut rows: Vec<&[i32]> =
            (0..count).map(|row| &cells[row * vars.len()..][..vars.len()]).filter(agrees).collect();
        rows.sort_unstable();
        rows.dedup();

        let words = rows.len().div_ceil(64);
        let words = if words <= MOST_PADDED { words.next_power_of_two() } else { words };
        let mut next_word = words + 1;
        let columns = firsts.iter().zip(sources).map(|(&var, source)| {
            let values = rows.iter().map(|row| row[source]);
            let alphabet = Alphabet::new(values.clone());
            let letters = values.map(|value| alphabet.letter(value));
            let cells = if alphabet.len() <= MOST_MASKS {
                let mut masks = vec![0; alphabet.len() * words];
                letters.enumerate().for_each(|(row, letter)| set_bit(&mut masks[letter * words..], row));
                Cells::Masks(masks)
            } else {
                Cells::Letters(letters.map(|letter| letter as u32).collect())
            };
            let letters_at = next_word;
            next_word += alphabet.words();
            Column { var, alphabet, cells, letters_at }
        });
        let order = (0..words as u32).collect();
        Self { columns: columns.collect(), count: rows.len(), words, block: ReversibleWords::default(), order }
    }

    pub(super) fn scope(&self) -> Vec<Var> {
        self.columns.iter().map(|column| column.var).collect()
    }

    /// The set of all the rows.
    pub(super) fn all(&self) -> Vec<u64> {
        let mut all: Vec<u64> = full_words(self.count).collect();
        all.resize(self.words, 0);
        all
    }

    pub(super) fn attach(&mut self, setup: &mut Setup<'_>) {
        let letters = self.columns.iter().flat_map(|column| full_words(column.alphabet.len()));
        let mut block = self.all();
        let busy = self.count.div_ceil(64) as u64;
        block.extend([busy].into_iter().chain(letters));
        self.block = setup.reversible_words(&block);
    }

    /// The words that have a live row, in an order on which nothing may depend.
    #[inline]
    pub(super) fn busy(&self, block: &[u64]) -> &[u32] {
        &self.order[..block[self.words] as usize]
    }

    pub(super) fn live<'a>(&'a self, block: &'a [u64]) -> impl Iterator<Item = usize> + 'a {
        self.busy(block).iter().flat_map(|&word| ones(block[word as usize]).map(move |bit| word as usize * 64 + bit))
    }

    /// Kills the rows whose value in this column has gone.
    #[inline]
    pub(super) fn update(&mut self, store: &mut Store, position: usize) {
        let Column { var, ref alphabet, ref cells, letters_at } = self.columns[position];
        let (order, words) = (&mut self.order, self.words);
        match cells {
            Cells::Masks(masks) => {
                for word in 0..alphabet.words() {
                    let before = store.words(self.block)[letters_at + word];
                    let left = alphabet.left(store, var, word, before);
                    if left == before {
                        continue;
                    }
                    let lost = before & !left;
                    // Work from what is left if that is less, and no other word has any letters.
                    let from_left = alphabet.words() == 1 && left.count_ones() < lost.count_ones();
                    let (letters, flip) = if from_left { (left, 0) } else { (lost, !0) };
                    let block = store.words_mut(self.block);
                    let masks = &masks[word * 64 * words..];
                    block[letters_at + word] = left;
                    intersect(block, order, |at| {
                        ones(letters).fold(0, |rows, bit| rows | masks[bit * words + at]) ^ flip
                    });
                }
            }
            Cells::Letters(letters) => {
                for busy in (0..store.words(self.block)[words] as usize).rev() {
                    let at = order[busy] as usize;
                    let is_dead = |&bit: &usize| !store.contains(var, alphabet.value(letters[at * 64 + bit] as usize));
                    let dead = ones(store.words(self.block)[at]).filter(is_dead).fold(0, |dead, bit| dead | 1 << bit);
                    if dead != 0 {
                        keep(store.words_mut(self.block), order, busy, !dead);
                    }
                }
            }
        }
    }
}

/// Keeps the live rows that are in `mask(word)`.
#[inline]
fn intersect(block: &mut [u64], order: &mut [u32], mask: impl Fn(usize) -> u64) {
    for busy in (0..block[order.len()] as usize).rev() {
        keep(block, order, busy, mask(order[busy] as usize));
    }
}

/// Intersects one busy word with `mask`, and moves it behind the others if it is left empty.
#[inline]
fn keep(block: &mut [u64], order: &mut [u32], busy: usize, mask: u64) {
    let live = &mut block[order[busy] as usize];
    *live &= mask;
    if *live == 0 {
        block[order.len()] -= 1;
        order.swap(busy, block[order.len()] as usize);
    }
}

/// The columns that have changed since the last run.
#[derive(Default)]
pub(super) struct Changes {
    count: usize,
    latest: usize,
}

impl Changes {
    #[inline]
    pub(super) fn note(&mut self, position: usize) {
        *self = Self { count: self.count + 1, latest: position };
    }

    /// Filters the columns that may have lost support, and retires if at most one is left open.
    #[inline]
    pub(super) fn filter_harmed(
        self,
        columns: &[Column],
        store: &mut Store,
        mut filter: impl FnMut(&mut Store, usize) -> Result<(), Conflict>,
    ) -> Result<(), Conflict> {
        // If only one has changed, and this is not the first run, its other values keep their rows.
        let unharmed = (self.count == 1 && columns.len() > 1).then_some(self.latest);
        let mut open = 0;
        for (position, column) in columns.iter().enumerate() {
            if !store.is_fixed(column.var) && Some(position) != unharmed {
                filter(store, position)?;
            }
            open += usize::from(!store.is_fixed(column.var));
        }
        if open <= 1 {
            store.retire();
        }
        Ok(())
    }
}
