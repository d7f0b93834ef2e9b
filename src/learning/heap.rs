//! Numbered items, ranked by scores that can rise.

const ABSENT: u32 = u32::MAX;

/// A binary heap that knows where each item is.
#[derive(Default)]
pub(super) struct Heap {
    /// By item.
    scores: Vec<f64>,
    places: Vec<u32>,
    /// No item scores more than its parent.
    tree: Vec<u32>,
}

impl Heap {
    /// Adds the next item.
    pub(super) fn add(&mut self, score: f64) {
        self.scores.push(score);
        self.places.push(ABSENT);
        self.put_back(self.scores.len() - 1);
    }

    pub(super) fn best(&self) -> Option<usize> {
        self.tree.first().map(|&item| item as usize)
    }

    #[inline]
    pub(super) fn put_back(&mut self, item: usize) {
        self.tree.push(item as u32);
        self.sift_up(self.tree.len() - 1);
    }

    /// Adds to an item's score, if it is in the heap or not.
    #[inline]
    pub(super) fn raise(&mut self, item: usize, gain: f64) {
        self.scores[item] += gain;
        if self.places[item] != ABSENT {
            self.sift_up(self.places[item] as usize);
        }
    }

    pub(super) fn divide_scores(&mut self, divisor: f64) {
        self.scores.iter_mut().for_each(|score| *score /= divisor);
    }

    pub(super) fn remove_best(&mut self) {
        self.places[self.tree.swap_remove(0) as usize] = ABSENT;
        let Some(&item) = self.tree.first() else { return };
        let mut place = 0;
        loop {
            let score_at = |place: usize| self.tree.get(place).map_or(-1.0, |&item| self.scores[item as usize]);
            let child = 2 * place + 1 + usize::from(score_at(2 * place + 2) > score_at(2 * place + 1));
            if score_at(child) <= self.scores[item as usize] {
                return self.put(place, item);
            }
            self.put(place, self.tree[child]);
            place = child;
        }
    }

    #[inline]
    fn sift_up(&mut self, mut place: usize) {
        let item = self.tree[place];
        while place > 0 && self.scores[self.tree[(place - 1) / 2] as usize] < self.scores[item as usize] {
            self.put(place, self.tree[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, item);
    }

    #[inline]
    fn put(&mut self, place: usize, item: u32) {
        self.tree[place] = item;
        self.places[item as usize] = place as u32;
    }
}
