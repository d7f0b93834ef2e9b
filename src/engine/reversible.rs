//! The state that propagators and branchers keep, and backtracking restores. The domains' own trail is in `store.rs`.

/// A handle to an integer that backtracking restores, from [`Setup::reversible`](crate::Setup::reversible).
///
/// The default handle is a placeholder for use until then; reading through it panics.
///
/// ```
/// use dwindle::{Conflict, Model, Propagator, Reversible, Setup, Solver, Store, Var};
///
/// /// No two neighbours are equal. It remembers how far the list has been checked.
/// #[derive(Clone)]
/// struct Changing(Vec<Var>, Reversible);
///
/// impl Propagator for Changing {
///     fn scope(&self) -> Vec<Var> {
///         self.0.clone()
///     }
///
///     fn attach(&mut self, setup: &mut Setup<'_>) {
///         self.1 = setup.reversible(0);
///     }
///
///     fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
///         for pair in self.0.windows(2).skip(store.get(self.1) as usize) {
///             let Some(value) = store.value(pair[0]) else { break };
///             store.remove(pair[1], value)?;
///             store.set(self.1, store.get(self.1) + 1);
///         }
///         Ok(())
///     }
/// }
///
/// let mut model = Model::new();
/// let stripes = model.vars(4, 1..=3);
/// model.post(Changing(stripes, Reversible::default()));
/// assert_eq!(Solver::new(&model)?.search().count(), 3 * 2 * 2 * 2);
/// # Ok::<(), dwindle::ModelError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[doc(alias = "trailed", alias = "StateInt")]
pub struct Reversible(pub(super) ReversibleWords);

/// A handle to a block of words that backtracking restores, from
/// [`Setup::reversible_words`](crate::Setup::reversible_words).
///
/// The first write after each decision copies the whole block, so split a large state of which
/// little changes. The default handle is a placeholder with no words.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReversibleWords {
    start: usize,
    end: usize,
}

impl ReversibleWords {
    /// The block allocated `count` after this one, where all between have its length.
    #[inline]
    pub(crate) fn later(self, count: usize) -> Self {
        let distance = count * (self.end - self.start + 1);
        Self { start: self.start + distance, end: self.end + distance }
    }
}

/// Blocks of words, each followed by the level at which it was last saved.
#[derive(Clone, Debug, Default)]
pub(super) struct TrailedWords {
    words: Vec<u64>,
    /// The blocks saved, oldest first, and their old contents in the same order.
    saved: Vec<ReversibleWords>,
    contents: Vec<u64>,
}

impl TrailedWords {
    pub(super) fn integer(&mut self, initial: i64) -> Reversible {
        Reversible(self.allocate(&[initial.cast_unsigned()]))
    }

    pub(super) fn allocate(&mut self, initial: &[u64]) -> ReversibleWords {
        let start = self.words.len();
        self.words.extend_from_slice(initial);
        self.words.push(0);
        ReversibleWords { start, end: start + initial.len() }
    }

    pub(super) fn allocated(&self) -> usize {
        self.words.len()
    }

    /// Frees the blocks allocated since [`allocated`](Self::allocated) returned `size`.
    pub(super) fn free_from(&mut self, size: usize) {
        self.words.truncate(size);
    }

    #[inline]
    pub(super) fn read(&self, block: ReversibleWords) -> &[u64] {
        &self.words[block.start..block.end]
    }

    #[inline]
    pub(super) fn write(&mut self, block: ReversibleWords, level: usize) -> &mut [u64] {
        if block.start < block.end && self.words[block.end] != level as u64 {
            self.saved.push(block);
            match self.words[block.start..=block.end] {
                // A copy of known length needs no call, and most blocks are one integer.
                [value, level] => self.contents.extend_from_slice(&[value, level]),
                ref words => self.contents.extend_from_slice(words),
            }
            self.words[block.end] = level as u64;
        }
        &mut self.words[block.start..block.end]
    }

    pub(super) fn mark(&self) -> usize {
        self.saved.len()
    }

    #[inline]
    pub(super) fn undo_to(&mut self, mark: usize) {
        for block in self.saved.drain(mark..).rev() {
            let words = &mut self.words[block.start..=block.end];
            let rest = self.contents.len() - words.len();
            match (words, &self.contents[rest..]) {
                ([value, level], &[old_value, old_level]) => (*value, *level) = (old_value, old_level),
                (words, old) => words.copy_from_slice(old),
            }
            self.contents.truncate(rest);
        }
    }
}
