//! Which nogoods wait for which change.

use crate::engine::Store;
use crate::learning::fact::Fact;
use crate::learning::watch_key;

#[derive(Clone, Copy)]
pub(super) struct Watcher {
    pub(super) fact: Fact,
    /// Another fact of the nogood. While that is false, the nogood need not be read.
    pub(super) blocker: Fact,
    pub(super) nogood: u32,
    /// It has no other facts than these two, so it need never be read.
    pub(super) is_binary: bool,
}

/// A list for each watch key of each variable that has ever been watched.
#[derive(Default)]
pub(super) struct Watches {
    /// By variable: the number of its first list, or 0.
    firsts: Vec<u32>,
    pub(super) lists: Vec<Vec<Watcher>>,
}

impl Watches {
    pub(super) fn new(variables: usize) -> Self {
        Self { firsts: vec![0; variables], lists: vec![Vec::new()] }
    }

    #[inline]
    pub(super) fn first_list(&self, var: usize) -> Option<usize> {
        Some(self.firsts[var] as usize).filter(|&first| first > 0)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, store: &Store, watcher: Watcher) {
        let var = watcher.fact.var();
        let first = self.first_list(var).unwrap_or_else(|| self.make_lists(store, var));
        self.lists[first + watch_key::awaited_by(store, watcher.fact)].push(watcher);
    }

    #[cold]
    fn make_lists(&mut self, store: &Store, var: usize) -> usize {
        let first = self.lists.len();
        self.firsts[var] = first as u32;
        self.lists.resize(first + watch_key::count(store, var), Vec::new());
        first
    }

    pub(super) fn retain(&mut self, is_kept: impl Fn(u32) -> bool) {
        for list in &mut self.lists {
            list.retain(|watcher| is_kept(watcher.nogood));
            list.shrink_to(4 * list.len() + 16);
        }
    }
}
