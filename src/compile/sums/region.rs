//! A union of disjoint houses, and how the sums lie across its edge.

use smallvec::SmallVec;

use super::equation::Equation;
use crate::model::Term;

/// A union does not grow into a variable's further houses, so that a hub costs little.
const MOST_HOUSES: usize = 8;

pub(super) struct Region<'a> {
    houses: &'a [Equation],
    tiles: Vec<Tile<'a>>,
    /// By variable.
    memberships: Vec<Membership>,
    /// The houses that make up the region.
    union: Vec<usize>,
    raggedness: usize,
}

/// A sum that only adds. No two tiles share a variable.
struct Tile<'a> {
    sum: &'a Equation,
    /// How many of its terms are in the region.
    inside: usize,
}

#[derive(Clone, Default)]
struct Membership {
    houses: SmallVec<[u32; 4]>,
    tile: Option<usize>,
    is_inside: bool,
}

impl<'a> Region<'a> {
    /// An empty region. Each of `sums` becomes a tile, unless it overlaps an earlier one.
    pub(super) fn new(variables: usize, houses: &'a [Equation], sums: Vec<&'a Equation>) -> Self {
        let (mut memberships, mut tiles) = (vec![Membership::default(); variables], Vec::new());
        for (number, house) in (0..).zip(houses) {
            for term in &house.terms {
                let own = &mut memberships[term.var.index()].houses;
                if own.len() < MOST_HOUSES {
                    own.push(number);
                }
            }
        }
        for sum in sums {
            if sum.terms.iter().all(|term| memberships[term.var.index()].tile.is_none()) {
                sum.terms.iter().for_each(|term| memberships[term.var.index()].tile = Some(tiles.len()));
                tiles.push(Tile { sum, inside: 0 });
            }
        }
        Self { houses, tiles, memberships, union: Vec::new(), raggedness: 0 }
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
            if let Some(tile) = membership.tile {
                let tile = &mut self.tiles[tile];
                self.raggedness -= tile.smaller_side();
                tile.inside = tile.inside.strict_add_signed(step);
                self.raggedness += tile.smaller_side();
            } else {
                self.raggedness = self.raggedness.strict_add_signed(step);
            }
        }
    }

    /// The fewest terms that subtracting tiles can leave.
    pub(super) fn raggedness(&self) -> usize {
        self.raggedness
    }

    /// The houses that are wholly outside, and that a tile reaches from within.
    pub(super) fn adjoining(&self) -> Vec<usize> {
        let outside = self.tiles_met().flat_map(|tile| self.outside(tile));
        let mut houses = distinct(outside.flat_map(|term| &self.membership(term).houses).map(|&house| house as usize));
        houses.retain(|&house| self.houses[house].terms.iter().all(|term| !self.membership(term).is_inside));
        houses
    }

    /// The sum of the region less the tiles that lie mostly inside it, if any do. The first house gets the blame.
    pub(super) fn less_tiles(&self) -> Option<Equation> {
        let subtracts = |tile: &Tile<'_>| 2 * tile.inside > tile.sum.terms.len();
        let mut subtracted = self.tiles_met().filter(|tile| subtracts(tile)).peekable();
        subtracted.peek()?;
        let stays = |term: &&Term| self.membership(term).tile.is_none_or(|tile| !subtracts(&self.tiles[tile]));
        let mut terms: Vec<Term> = self.members().filter(stays).copied().collect();
        let mut total: i128 = self.union.iter().map(|&house| self.houses[house].total).sum();
        let mut sources = Vec::from_iter(self.union.iter().map(|&house| self.houses[house].id));
        for tile in subtracted {
            sources.push(tile.sum.id);
            terms.extend(self.outside(tile).map(|term| Term { coefficient: -1, ..*term }));
            total -= tile.sum.total;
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

    fn tiles_met(&self) -> impl Iterator<Item = &Tile<'a>> {
        distinct(self.members().filter_map(|term| self.membership(term).tile)).into_iter().map(|tile| &self.tiles[tile])
    }

    fn outside(&self, tile: &Tile<'a>) -> impl Iterator<Item = &'a Term> {
        tile.sum.terms.iter().filter(|term| !self.membership(term).is_inside)
    }
}

impl Tile<'_> {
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
