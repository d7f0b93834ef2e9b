//! Allowed rows, where there are few. Every set of rows is an array of a size known when compiling,
//! and doing all of its words without a branch is faster than skipping the empty ones.

use std::array::from_fn;

use super::rows::{Cells, Changes, Column, MOST_PADDED, Rows};
use crate::engine::{Conflict, Store, ones};

/// Whether [`propagate`] can serve these rows.
pub(super) fn fits(rows: &Rows) -> bool {
    rows.words <= MOST_PADDED && rows.columns.iter().all(|column| column.alphabet.words() == 1)
}

#[inline]
fn masks<const WORDS: usize>(column: &Column) -> &[[u64; WORDS]] {
    match &column.cells {
        Cells::Masks(masks) => masks.as_chunks().0,
        Cells::Letters(_) => unreachable!("one word of letters always has masks"),
    }
}

#[inline]
fn intersects<const WORDS: usize>(a: &[u64; WORDS], b: &[u64; WORDS]) -> bool {
    a.iter().zip(b).fold(0, |common, (a, b)| common | a & b) != 0
}

pub(super) fn propagate<const WORDS: usize>(rows: &Rows, store: &mut Store) -> Result<(), Conflict> {
    let mut live: [u64; WORDS] = *store.words(rows.block).first_chunk().expect("the block starts with the rows");
    let mut changes = Changes::default();
    while let Some(position) = store.next_changed() {
        changes.note(position);
        let column = &rows.columns[position];
        let before = store.words(rows.block)[column.letters_at];
        let left = column.alphabet.left(store, column.var, 0, before);
        if left != before {
            let masks = masks::<WORDS>(column);
            let kept = ones(left).fold([0; WORDS], |kept, letter| from_fn(|word| kept[word] | masks[letter][word]));
            live = from_fn(|word| live[word] & kept[word]);
            let block = store.words_mut(rows.block);
            block[..WORDS].copy_from_slice(&live);
            block[column.letters_at] = left;
        }
    }
    if live == [0; WORDS] {
        return store.fail();
    }
    changes.filter_harmed(&rows.columns, store, |store, position| {
        let column = &rows.columns[position];
        let masks = masks::<WORDS>(column);
        let left = store.words(rows.block)[column.letters_at];
        let supported = ones(left).fold(0, |set, letter| set | u64::from(intersects(&masks[letter], &live)) << letter);
        if supported != left {
            store.words_mut(rows.block)[column.letters_at] = supported;
        }
        column.alphabet.retain(store, column.var, &[supported])
    })
}
