//! What brute force says of a constraint.

use std::fmt;

use crate::Domain;

/// A bound's support may lie in holes. Among more candidates than this, it is taken on trust.
const MOST_CANDIDATES: u64 = 5000;

/// How much propagation is claimed to remove, for [`Check::claim`](super::Check::claim).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Consistency {
    /// Once only one variable is open, every value left to it is a solution.
    Forward,
    /// The least and the greatest value of each variable satisfy the constraint together with
    /// some integers within the other variables' bounds.
    Bounds,
    /// Every value left is used by some solution.
    Domain,
}

impl fmt::Display for Consistency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Forward => "forward checking",
            Self::Bounds => "bounds consistency",
            Self::Domain => "domain consistency",
        })
    }
}

impl Consistency {
    /// A position, and a value there that should have been removed. No variable is repeated.
    pub(super) fn unsupported(
        self,
        domains: &[Domain],
        solutions: &[Vec<i32>],
        holds: impl Fn(&[i32]) -> bool,
    ) -> Option<(usize, i32)> {
        let mut values = domains.iter().enumerate().flat_map(|(at, domain)| domain.values().map(move |v| (at, v)));
        let is_unused = |&(at, value): &(usize, i32)| solutions.iter().all(|solution| solution[at] != value);
        match self {
            Self::Forward if domains.iter().filter(|domain| domain.size() > 1).count() > 1 => None,
            Self::Forward | Self::Domain => values.find(is_unused),
            Self::Bounds => values
                .filter(|&(at, value)| [domains[at].min(), domains[at].max()].contains(&Some(value)))
                .filter(is_unused)
                .find(|&(at, value)| {
                    let mut hulls: Vec<Domain> = domains.iter().map(hull).collect();
                    hulls[at] = value.into();
                    count_assignments(&hulls) <= MOST_CANDIDATES && !assignments(&hulls).any(|values| holds(&values))
                }),
        }
    }
}

fn hull(domain: &Domain) -> Domain {
    Domain::from_ranges(domain.min().zip(domain.max()).map(|(min, max)| min..=max))
}

pub(super) fn count_assignments(domains: &[Domain]) -> u64 {
    domains.iter().fold(1, |product, domain| product.saturating_mul(domain.size()))
}

/// Every assignment, in lexicographic order.
pub(super) fn assignments(domains: &[Domain]) -> Box<dyn Iterator<Item = Vec<i32>> + '_> {
    let Some((last, others)) = domains.split_last() else { return Box::new(std::iter::once(Vec::new())) };
    Box::new(assignments(others).flat_map(|start| last.values().map(move |value| [&start[..], &[value]].concat())))
}
