//! Deriving sums from houses.
//!
//! A house has a known total, and so has a union of disjoint houses. Subtracting the sums that lie
//! mostly within it leaves a sum of what they miss, less what sticks out:
//!
//! ```text
//! house {a b c d e} = 15,   a + b = 6,   c + d + x = 10    imply    e - x = -1
//! ```
//!
//! Unions grow by a house at a time, along the sums that stick out. The one that leaves the
//! shortest sum grows first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use smallvec::{SmallVec, smallvec};

use super::equation::Equation;
use super::region::Region;
use crate::model::Model;

/// A longer sum costs more time than it saves.
const LONGEST: usize = 5;

// These keep the pass linear in the size of the model.
const LARGEST_UNION: usize = 16;
const VISITS_PER_HOUSE: usize = 5;
const MOST_UNIONS: usize = 8192;

/// The numbers of disjoint houses, ascending.
type Union = SmallVec<[usize; 4]>;

/// Short sums that follow from the houses and the equations. Some may be the same.
pub(super) fn sums(model: &Model, houses: &[Equation], equations: &[Equation]) -> Vec<Equation> {
    let only_adds = |sum: &&Equation| sum.terms.iter().all(|term| term.coefficient == 1);
    let cages = equations.iter().filter(only_adds).collect();
    let mut region = Region::new(model.vars.len(), houses, cages);

    let mut due: BinaryHeap<_> = (0..houses.len()).map(|house| Reverse((None, smallvec![house]))).collect();
    let (mut sums, mut seen) = (Vec::new(), HashSet::<Union>::new());
    for _ in 0..houses.len() * VISITS_PER_HOUSE {
        let Some(Reverse((_, union))): Option<Reverse<(_, Union)>> = due.pop() else { break };
        union.iter().for_each(|&house| region.push(house));
        if region.innies_and_outies() <= LONGEST {
            sums.extend(region.less_cages());
        }
        if union.len() < LARGEST_UNION && seen.len() < MOST_UNIONS {
            for house in region.adjoining() {
                let mut larger = union.clone();
                larger.insert(union.partition_point(|&other| other < house), house);
                if seen.insert(larger.clone()) {
                    region.push(house);
                    due.push(Reverse((Some(region.innies_and_outies()), larger)));
                    region.pop();
                }
            }
        }
        union.iter().for_each(|_| region.pop());
    }
    sums
}
