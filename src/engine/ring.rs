//! A first-in, first-out queue of propagators.

/// A ring of propagators' numbers, with room for each of them once.
#[derive(Clone, Debug, Default)]
pub(super) struct Ring {
    /// Its length is a power of two, and more than `members`.
    ring: Vec<u32>,
    members: usize,
    /// How many have ever been taken, and ever been added.
    head: usize,
    tail: usize,
}

impl Ring {
    /// Makes room for one more propagator. The ring must be empty.
    pub(super) fn admit(&mut self) {
        self.members += 1;
        self.ring.resize((self.members + 1).next_power_of_two(), 0);
    }

    /// Whether a propagator is already scheduled is hard to predict, so this does not branch on it.
    #[inline]
    pub(super) fn push_if(&mut self, wanted: bool, propagator: u32) {
        let at = self.tail & (self.ring.len() - 1);
        self.ring[at] = propagator;
        self.tail = self.tail.wrapping_add(wanted.into());
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<usize> {
        if self.head == self.tail {
            return None;
        }
        let propagator = self.ring[self.head & (self.ring.len() - 1)];
        self.head = self.head.wrapping_add(1);
        Some(propagator as usize)
    }
}
