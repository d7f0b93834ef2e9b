//! Allowed rows: a value stays while some live row has it.

use super::rows::{Cells, Changes, Column, Rows};
use super::small;
use crate::constraints::support::{refill, set_bit};
use crate::engine::{Conflict, Propagator, Reason, Setup, Store, Var, ones};

#[derive(Clone)]
pub(crate) struct Allowed {
    kind: &'static str,
    rows: Rows,
    is_small: bool,
    /// By column and letter: the word in which a live row was last found, to be tried first.
    residues: Vec<Vec<u32>>,
    /// Scratch: the letters of one column that a live row has.
    supported: Vec<u64>,
}

impl Allowed {
    /// `cells` has `count` rows, one after another.
    pub(crate) fn new(kind: &'static str, vars: &[Var], cells: &[i32], count: usize) -> Self {
        let rows = Rows::new(vars, cells, count);
        Self { kind, is_small: small::fits(&rows), rows, residues: Vec::new(), supported: Vec::new() }
    }

    fn propagate_large(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let mut changes = Changes::default();
        while let Some(position) = store.next_changed() {
            changes.note(position);
            self.rows.update(store, position);
        }
        let Self { rows, residues, supported, .. } = self;
        if rows.busy(store.words(rows.block)).is_empty() {
            return store.fail();
        }
        changes.filter_harmed(&rows.columns, store, |store, position| {
            Self::filter(rows, &rows.columns[position], &mut residues[position], supported, store)
        })
    }

    #[inline]
    fn filter(
        rows: &Rows,
        column: &Column,
        residues: &mut [u32],
        supported: &mut Vec<u64>,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        let block = store.words(rows.block);
        let letters = column.letters_at..column.letters_at + column.alphabet.words();
        match &column.cells {
            Cells::Masks(masks) => {
                let busy = rows.busy(block);
                let mut is_supported = |letter: usize| {
                    let has_row = |word: u32| masks[letter * rows.words + word as usize] & block[word as usize] != 0;
                    has_row(residues[letter])
                        || busy.iter().find(|&&word| has_row(word)).inspect(|&&word| residues[letter] = word).is_some()
                };
                supported.clear();
                for (word, &left) in block[letters.clone()].iter().enumerate() {
                    let lost = ones(left).filter(|bit| !is_supported(word * 64 + bit));
                    supported.push(lost.fold(left, |left, bit| left ^ 1 << bit));
                }
            }
            Cells::Letters(cells) => {
                refill(supported, letters.len(), 0);
                rows.live(block).for_each(|row| set_bit(supported, cells[row] as usize));
            }
        }
        for (at, &supported) in letters.zip(supported.iter()) {
            if store.words(rows.block)[at] != supported {
                store.words_mut(rows.block)[at] = supported;
            }
        }
        column.alphabet.retain(store, column.var, supported)
    }
}

impl Propagator for Allowed {
    fn scope(&self) -> Vec<Var> {
        self.rows.scope()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.rows.attach(setup);
        if !self.is_small {
            self.residues = self.rows.columns.iter().map(|column| vec![0; column.alphabet.len()]).collect();
        }
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        match self.rows.words {
            _ if !self.is_small => self.propagate_large(store),
            1 => small::propagate::<1>(&self.rows, store),
            2 => small::propagate::<2>(&self.rows, store),
            4 => small::propagate::<4>(&self.rows, store),
            _ => small::propagate::<8>(&self.rows, store),
        }
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        super::reason::explain(&self.rows, reason)
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        self.kind
    }
}
