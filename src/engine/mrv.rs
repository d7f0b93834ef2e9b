//! Minimum remaining values (MRV), also called first-fail (Haralick and Elliott, 1980): branch on the variable that
//! has the fewest values left, since a wrong guess there is the soonest found out.

use std::hint::select_unpredictable;

use super::{Store, Var};

/// The position of the first variable that has the fewest values, of those that are not fixed.
#[inline]
pub(crate) fn mrv(store: &Store, vars: impl IntoIterator<Item = Var>) -> Option<usize> {
    let (mut best, mut fewest) = (0, u64::MAX);
    for (position, var) in vars.into_iter().enumerate() {
        let size = store.size(var);
        if size == 2 {
            // No unfixed variable has fewer.
            return Some(position);
        }
        // Which variable wins is hard for the CPU to predict, so this chooses without a jump.
        let is_better = (size > 1) & (size < fewest);
        best = select_unpredictable(is_better, position, best);
        fewest = select_unpredictable(is_better, size, fewest);
    }
    (fewest < u64::MAX).then_some(best)
}
