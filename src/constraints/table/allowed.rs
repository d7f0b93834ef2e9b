//! Allowed rows: a value stays while some live row has it.

use super::rows::{Cells, Rows};
use crate::constraints::support::{refill, set_bit};
use crate::engine::{Conflict, Propagator, Setup, Store, Var, ones};

#[derive(Clone)]
pub(crate) struct Allowed {
    kind: &'static str,
    rows: Rows,
    /// By column and letter: the word in which a live row was last found, to be tried first.
    residues: Vec<Vec<u32>>,
    /// Scratch: the letters of one column that a live row has.
    supported: Vec<u64>,
}

impl Allowed {
    /// `cells` has `count` rows, one after another.
    pub(crate) fn new(kind: &'static str, vars: &[Var], cells: &[i32], count: usize) -> Self {
        Self { kind, rows: Rows::new(vars, cells, count), residues: Vec::new(), supported: Vec::new() }
    }

    #[inline]
    fn filter(&mut self, store: &mut Store, position: usize) -> Result<(), Conflict> {
        let (rows, column) = (&self.rows, &self.rows.columns[position]);
        let block = store.words(rows.block);
        let letters = column.letters_at..column.letters_at + column.alphabet.words();
        match &column.cells {
            Cells::Masks(masks) => {
                let (busy, residues) = (rows.busy(block), &mut self.residues[position]);
                let mut is_supported = |letter: usize| {
                    let has_row = |word: u32| masks[letter * rows.words + word as usize] & block[word as usize] != 0;
                    has_row(residues[letter])
                        || busy.iter().find(|&&word| has_row(word)).inspect(|&&word| residues[letter] = word).is_some()
                };
                self.supported.clear();
                for (word, &left) in block[letters.clone()].iter().enumerate() {
                    let lost = ones(left).filter(|bit| !is_supported(word * 64 + bit));
                    self.supported.push(lost.fold(left, |left, bit| left ^ 1 << bit));
                }
            }
            Cells::Letters(cells) => {
                refill(&mut self.supported, letters.len(), 0);
                rows.live(block).for_each(|row| set_bit(&mut self.supported, cells[row] as usize));
            }
        }
        for (at, &supported) in letters.zip(&self.supported) {
            if store.words(rows.block)[at] != supported {
                store.words_mut(rows.block)[at] = supported;
            }
        }
        column.alphabet.retain(store, column.var, &self.supported)
    }
}

impl Propagator for Allowed {
    fn scope(&self) -> Vec<Var> {
        self.rows.scope()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.rows.attach(setup);
        self.residues = self.rows.columns.iter().map(|column| vec![0; column.alphabet.len()]).collect();
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (mut changes, mut latest) = (0, 0);
        while let Some(position) = store.next_changed() {
            self.rows.update(store, position);
            (changes, latest) = (changes + 1, position);
        }
        if self.rows.busy(store.words(self.rows.block)).is_empty() {
            return store.fail();
        }
        // If only one variable has changed since the last run, its other values keep their rows.
        let arity = self.rows.columns.len();
        let unharmed = (changes == 1 && arity > 1).then_some(latest);
        let mut open = 0;
        for position in 0..arity {
            let var = self.rows.columns[position].var;
            if !store.is_fixed(var) && Some(position) != unharmed {
                self.filter(store, position)?;
            }
            open += usize::from(!store.is_fixed(var));
        }
        if open <= 1 {
            store.retire();
        }
        Ok(())
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        self.kind
    }
}
