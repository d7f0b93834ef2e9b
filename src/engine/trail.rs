//! Backtracking. Each guess opens a *level*, and the *trail* keeps the old domains, so that a level can be undone.
//!
//! ```text
//! trail    x was {1..=9}   y was {1..=9} | x was {4, 5}   z was {0, 1}
//! levels   1 begins here                   2 begins here
//! ```
//!
//! A variable is saved once a level, before its first change there.

use super::packed::PackedDomain;
use super::queue;
use super::store::{Level, Slot, Store};

impl Store {
    /// How many levels are open. What changes at level 0 is for good.
    pub(crate) fn level(&self) -> usize {
        self.levels.len()
    }

    #[inline]
    pub(crate) fn open_level(&mut self) {
        self.levels.push(Level {
            domains: self.trail.len(),
            holes: self.hole_trail.len(),
            words: self.words.mark(),
            entailed: self.queue.mark(),
        });
    }

    /// Every change to a domain ends here: save the old one, write the new one, and schedule the propagators that care.
    #[inline(always)]
    pub(super) fn update(&mut self, index: usize, new: PackedDomain) {
        // Passed as three numbers, the domain travels in registers.
        self.update_in_parts(index, new.min, new.max, new.word);
    }

    #[inline]
    fn update_in_parts(&mut self, index: usize, min: i32, max: i32, word: u64) {
        let new = PackedDomain { min, max, word };
        let level = self.levels.len() as u32;
        let old = std::mem::replace(&mut self.slots[index], Slot { domain: new, saved_at_level: level });
        if old.saved_at_level != level {
            self.trail.push((index as u32, old));
        }
        self.prunings += 1;
        if let Some(log) = &mut self.log {
            log.record(index, old.domain, level);
        }
        self.queue.notify(index, queue::change_between(old.domain, new), old.domain.lost_residues(new));
    }

    /// Undoes all that was done above `level`, and forgets the propagators that were scheduled.
    pub(crate) fn backtrack_to(&mut self, level: usize) {
        self.queue.clear();
        let Some(&start) = self.levels.get(level) else { return };
        self.levels.truncate(level);
        for (index, slot) in self.trail.drain(start.domains..).rev() {
            self.slots[index as usize] = slot;
        }
        for (index, position) in self.hole_trail.drain(start.holes..).rev() {
            self.holes[index as usize].remove(position as usize);
        }
        self.words.undo_to(start.words);
        self.queue.undo_to(start.entailed);
        if let Some(log) = &mut self.log {
            log.undo_to(level);
        }
    }

    /// The variables on the trail from `position` on.
    pub(crate) fn trailed_from(&self, position: usize) -> impl Iterator<Item = usize> + '_ {
        self.trail[position..].iter().map(|&(index, _)| index as usize)
    }

    /// Where the current level begins on the trail.
    pub(crate) fn level_start(&self) -> usize {
        self.levels.last().map_or(0, |level| level.domains)
    }
}
