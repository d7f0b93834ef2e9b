//! A union of disjoint houses, and how the sums lie across its edge.

use smallvec::SmallVec;

use super::equation::Equation;
use crate::model::Term;

/// A union does not grow into a variable's further houses, so that a hub costs little.
const MOST_HOUSES: usize = 8;

pub(super) struct Region<'a> {
    houses: &'a [Equation],
    cages: Vec<Cage<'a>>,
    /// By variable.
    memberships: Vec<Membership>,
    /// The houses that make up the region.
    union: Vec<usize>,
    innies_and_outies: usize,
}

/// A sum that only adds. No two cages share a variable.
struct Cage<'a> {
    sum: &'a Equation,
    /// How many of its terms are in the region.
    inside: usize,
}

#[derive(Clone, Default)]
struct Membership {
    houses: SmallVec<[u32; 4]>,
    cage: Option<usize>,
    is_inside: bool,
}

impl<'a> Region<'a> {
    /// An empty region. Each of `sums` becomes a cage, unless it overlaps an earlier one.
    pub(super) fn new(variables: usize, houses: &'a [Equation], sums: Vec<&'a Equation>) -> Self {
        let mut memberships = vec![Membership::default(); variables];
        let mut cages = Vec::new();
        for (number, house) in (0..).zip(houses) {
            for term in &house.terms {
                let own = &mut memberships[term.var.index()].houses;
                if own.len() < MOST_HOUSES {
                    own.push(number);
                }
            }
        }
        for sum in sums {
            if sum.terms.iter().all(|term| memberships[term.var.index()].cage.is_none()) {
                sum.terms.iter().for_each(|term| memberships[term.var.index()].cage = Some(cages.len()));
                cages.push(Cage { sum, inside: 0 });
            }
        }
        Self { houses, cages, memberships, union: Vec::new(), innies_and_outies: 0 }
    }

    /// Adds a house that is wholly outside.
    pub(super) fn push(&mut self, house: usize) {
        self.union.push(house);
        self.mark(house, true);
    }

    /// Removes the house added last.
    pub(super) fn pop(&mut self) {
        let house = self.union.pop().expect("a house was added");
        self.mark(house, false);
    }

    fn mark(&mut self, house: usize, is_inside: bool) {
        let step = if is_inside { 1 } else { -1 };
        for term in &self.houses[house].terms {
            let membership = &mut self.memberships[term.var.index()];
            membership.is_inside = is_inside;
            if let Some(cage) = membership.cage {
                let cage = &mut self.cages[cage];
                self.innies_and_outies -= cage.smaller_side();
                cage.inside = cage.inside.strict_add_signed(step);
                self.innies_and_outies += cage.smaller_side();
            } else {
                self.innies_and_outies = self.innies_and_outies.strict_add_signed(step);
            }
        }
    }

    /// The fewest terms that subtracting cages can leave.
    pub(super) fn innies_and_outies(&self) -> usize {
        self.innies_and_outies
    }

    /// The houses that are wholly outside, and that a cage reaches from within.
    pub(super) fn adjoining(&self) -> Vec<usize> {
        let outside = self.cages_met().flat_map(|cage| self.outside(cage));
        let mut houses = distinct(outside.flat_map(|term| &self.membership(term).houses).map(|&house| house as usize));
        houses.retain(|&house| self.houses[house].terms.iter().all(|term| !self.membership(term).is_inside));
        houses
    }

    /// The sum of the region less the cages that lie mostly inside it, if any do. The first house gets the blame.
    pub(super) fn less_cages(&self) -> Option<Equation> {
        let subtracts = |cage: &Cage<'_>| 2 * cage.inside > cage.sum.terms.len();
        let mut subtracted = self.cages_met().filter(|cage| subtracts(cage)).peekable();
        subtracted.peek()?;
        let stays = |term: &&Term| self.membership(term).cage.is_none_or(|cage| !subtracts(&self.cages[cage]));
        let mut terms: Vec<Term> = self.members().filter(stays).copied().collect();
        let mut total: i128 = self.union.iter().map(|&house| self.houses[house].total).sum();
        let mut sources = Vec::from_iter(self.union.iter().map(|&house| self.houses[house].id));
        for cage in subtracted {
            sources.push(cage.sum.id);
            terms.extend(self.outside(cage).map(|term| Term { coefficient: -1, ..*term }));
            total -= cage.sum.total;
        }
        let equation = Equation::new(sources[0], terms, total);
        Some(Equation { sources, ..equation })
    }

    fn membership(&self, term: &Term) -> &Membership {
        &self.memberships[term.var.index()]
    }

    fn members(&self) -> impl Iterator<Item = &Term> {
        self.union.iter().flat_map(|&house| &self.houses[house].terms)
    }

    fn cages_met(&self) -> impl Iterator<Item = &Cage<'a>> {
        distinct(self.members().filter_map(|term| self.membership(term).cage)).into_iter().map(|cage| &self.cages[cage])
    }

    fn outside(&self, cage: &Cage<'a>) -> impl Iterator<Item = &'a Term> {
        cage.sum.terms.iter().filter(|term| !self.membership(term).is_inside)
    }
}

impl Cage<'_> {
    fn smaller_side(&self) -> usize {
        self.inside.min(self.sum.terms.len() - self.inside)
    }
}

fn distinct(numbers: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut numbers: Vec<usize> = numbers.collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}
