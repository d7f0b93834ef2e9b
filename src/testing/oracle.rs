//! What brute force says of a constraint.

use std::fmt;

use super::case::assignments;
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
                    assignments(&hulls) <= MOST_CANDIDATES && !any_assignment(&hulls, &holds)
                }),
        }
    }
}

fn hull(domain: &Domain) -> Domain {
    Domain::from_ranges(domain.min().zip(domain.max()).map(|(min, max)| min..=max))
}

/// The assignments that the predicate accepts, in lexicographic order.
pub(super) fn solutions(domains: &[Domain], holds: impl Fn(&[i32]) -> bool) -> Vec<Vec<i32>> {
    let mut solutions = Vec::new();
    any_assignment(domains, |values| {
        if holds(values) {
            solutions.push(values.to_vec());
        }
        false
    });
    solutions
}

fn any_assignment(domains: &[Domain], mut test: impl FnMut(&[i32]) -> bool) -> bool {
    fn extend(values: &mut Vec<i32>, rest: &[Domain], test: &mut impl FnMut(&[i32]) -> bool) -> bool {
        let Some((next, rest)) = rest.split_first() else { return test(values) };
        next.values().any(|value| {
            values.push(value);
            let found = extend(values, rest, test);
            values.pop();
            found
        })
    }
    extend(&mut Vec::new(), domains, &mut test)
}
